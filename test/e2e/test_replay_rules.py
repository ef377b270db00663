"""What the replay page, trace and --explain say of the rule that is obeyed, and of its senses."""

import itertools
import re

import pytest
from browsing import SEED, decisions, find, place, press, show, text, texts, trace
from harness import AGENTS, ROOT, marevo
from selenium.webdriver import Keys

SEEN_THROUGH = {"keeping_goal", "finishing_jump"}
FALLEN_BACK = {"nothing_to_do", "over_pit", "escaping_pit"}
LEVELS = range(1, 13)


def written(folder, rules):
    path = folder / "agent.rules"
    path.write_text(rules)
    return path


def fields(lines):
    return [dict(re.findall(r"(\w+)=(\S+)", line)) for line in lines[:-1]]


@pytest.mark.parametrize(
    ("agent", "level", "step", "rule", "words", "matched"),
    [
        ("hand-v3", 12, 358, "3", "go back far enough for a run-up.", "6"),
        ("hand-v2", 3, 329, "4", "head for the right edge of the view.", "2"),
    ],
)
def test_the_rule_that_he_obeys_is_lit(browser, visit, agent, level, step, rule, words, matched):
    visit(agent, level, step)
    assert texts(browser, "tr.firing button") == [rule]
    assert text(browser, "#rule-words").endswith(words)
    assert re.fullmatch(f"Seen through: .* rule {matched} matches now.", text(browser, "#conduct"))
    made = decisions(agent, level)[step - 1]
    assert (made["rule"], made["matched"]) == (rule, matched)


def test_a_hybrid_rule_is_seen_through_until_a_reflex_takes_over(browser, page, tmp_path):
    rules = "if on_ground and speed_x >= 8 then backtrack 512\notherwise progress 256\n"
    agent = written(tmp_path, rules)
    made = fields(trace(agent, "--time-limit", 10))
    kept = [i for i, each in enumerate(made) if each.get("matched") == "2"]
    assert kept
    assert all(made[i]["rule"] == made[i - 1]["rule"] == "1" for i in kept)
    show(browser, page, agent, "--time-limit", 10, fragment=f"step={kept[0] + 1}")
    assert text(browser, "#rule-name") == "Rule 1"
    assert text(browser, "#conduct").endswith("rule 2 matches now and sets the budget.")

    agent = written(tmp_path, f"if speed_x <= -5 then down\n{rules}")
    made = fields(trace(agent, "--time-limit", 10))
    after = [b for a, b in itertools.pairwise(made) if "conduct" in a and b["keys"] == "4"]
    assert after
    assert all(each["rule"] == "1" and "conduct" not in each for each in after)


@pytest.mark.parametrize(
    "rules",
    [
        "size ul ur ll lr bricks powerups | action\n- - - - - - - | {}\n",
        "size enemy loot pit dead_end stuck tried | action\n- - - - - - - | {}\n",
        "otherwise {} 512 nodes\n",
    ],
    ids=["v2", "v3", "hybrid"],
)
def test_an_action_with_nothing_to_do_is_said_to_fall_back(browser, page, tmp_path, rules):
    """So long as it is said to, he must play just as he does under `progress`."""
    options = [*SEED, "--mode", "small", "--time-limit", 20]
    onward = fields(trace(written(tmp_path, rules.format("progress")), *options))
    agent = written(tmp_path, rules.format("attack"))
    made = fields(trace(agent, *options))
    own = next(i for i, each in enumerate(made) if "conduct" not in each)
    assert own > 0
    assert [each["goal"] for each in made[:own]] == [each["goal"] for each in onward[:own]]
    assert made[own]["goal"] != onward[own]["goal"]
    assert not any(each.get("conduct") in ("nothing_to_do", "over_pit") for each in onward)

    show(browser, page, agent, *options, "--difficulties", 1, "--types", 0, fragment=f"step={own}")
    assert text(browser, "#conduct").startswith("Fallen back: the action finds nothing to do")
    press(browser, Keys.RIGHT)
    assert text(browser, "#conduct") == ""


@pytest.mark.parametrize("agent", ["hand-v2", "hand-v3"])
def test_explain_counts_as_the_trace_and_the_page_do(browser, visit, agent):
    made = [each for level in LEVELS for each in decisions(agent, level)]
    report = marevo("rules", agent, "--explain", "--level-seeds", SEED[1]).stdout
    share = r" +(never|[\d.]+%)"
    shares, departures = (
        {
            rule: [float(each.strip("%").replace("never", "0")) for each in rest]
            for rule, *rest in rows
        }
        for rows in (
            re.findall(rf"^ +(\d+){share}{share}", part, re.M) for part in report.split("own steps")
        )
    )
    assert any("matched" in each for each in made)
    for rule, (of_steps, _) in shares.items():
        own = [each.get("conduct") for each in made if each["rule"] == rule]
        assert of_steps == pytest.approx(100 * len(own) / len(made), abs=0.01)
        counts = [sum(each in kind for each in own) for kind in (SEEN_THROUGH, FALLEN_BACK)]
        expected = [100 * count / max(1, len(own)) for count in counts]
        assert departures.get(rule, [0, 0]) == pytest.approx(expected, abs=0.01)

    visit(agent, 12)
    rules = [each["rule"] for each in decisions(agent, 12)]
    busiest = max(rules, key=rules.count)
    shown = text(browser, f"tbody tr:nth-child({busiest}) > :last-child")
    assert shown == f"{rules.count(busiest) / len(rules):.0%}"


def test_senses_are_said_when_all_are_0(browser, visit):
    agent = AGENTS / "evolved.table"
    first = decisions(agent, 1)[0]
    assert first["rule"] == "0"
    visit(agent)
    said = texts(browser, "#sensed .phrase")
    assert (len(said), all(said)) == (9, True)
    assert "he is in the air" in said
    for other in ("hand-v1", "hand-reflex"):
        visit(other)
        assert "he is in the air" in find(browser, "#sensed").text


def test_the_key_shows_each_enemy_under_the_name_that_endings_use(browser, page):
    show(browser, page, "forward-jump", "--mode", "small", "--level-seed", 1)
    icons = browser.execute_script("""
        const icons = (parent) => [...parent.querySelectorAll("canvas")].map((c) => c.toDataURL());
        const key = [...byId("legend").children].map((item) => [item.textContent, icons(item)]);
        const endings = player.recording.levels.map((_, i) => {
          player.setScene(new Scene(player.recording, i, 0));
          return [byId("ending-words").textContent, icons(byId("ending"))];
        });
        return { key, endings };""")
    key = dict(icons["key"])
    assert {"goomba", "koopa", "spiky", "plant", "bullet", "shell", "coin", "pipe"} <= set(key)
    drawn = [icon for each in key.values() for icon in each]
    assert len(set(drawn)) == len(drawn)
    hits = {
        m[1]: own for words, own in icons["endings"] if (m := re.search(r"Hit by a (\w+)", words))
    }
    assert "plant" in hits
    assert hits == {name: key[name][:1] for name in hits}
    assert find(browser, "#legend").is_displayed()


def test_a_click_on_a_rule_goes_to_where_it_next_fires_on_any_level(browser, visit):
    starts = [
        (level, i + 1)
        for level in LEVELS
        for rules in [[each["rule"] for each in decisions("hand-v3", level)]]
        for i, rule in enumerate(rules)
        if rule == "2" and (i == 0 or rules[i - 1] != "2")
    ]
    assert len({level for level, _ in starts}) > 1
    visit("hand-v3", 1)
    assert text(browser, "tbody tr:nth-child(2) > :last-child") == f"level {starts[0][0]}"
    for expected in [*starts, starts[0]]:
        browser.execute_script("document.querySelectorAll('tbody tr')[1].click()")
        assert place(browser) == expected
    assert text(browser, "tbody tr:nth-child(1) > :last-child") == "never"


def test_a_numeric_rule_shows_each_reading_against_its_bounds(browser, visit):
    made = decisions("hand-reflex", 3)
    step = [each["rule"] for each in made].index("1") + 1
    visit("hand-reflex", 3, step)
    gauge = "#sensed .stack > :first-child .gauge:nth-child(2)"
    reading = int(made[step - 1]["pit_distance"])
    assert texts(browser, f"{gauge} > *") == ["pit_distance <= 12", "", str(reading), "pixels"]
    style = find(browser, f"{gauge} .bar").get_attribute("style")
    places = {name: float(value) for name, value in re.findall(r"--(\w+): ([\d.]+)%", style)}
    expected = {"from": -64, "to": 13, "at": reading + 0.5}
    assert places == pytest.approx({name: (at + 64) / 2.56 for name, at in expected.items()})
    assert "pit_distance <= 12" in texts(browser, "#rules .met span")
    press(browser, Keys.HOME)
    assert "pit_distance <= 12" not in texts(browser, "#rules .met span")


# For each sensor: its marks, and those of them that end elsewhere than at what it is about.
MISSES = """
const misses = {};
for (const level of player.recording.levels.keys()) {
  const scene = new Scene(player.recording, level, 0), { episode } = scene;
  episode.decisions.forEach((decision, i) => {
    const tile = (x, y) => episode.tile(Math.floor(x / CELL), Math.floor(y / CELL), i + 1);
    const isPit = (x) => !isEarth(tile(x, ROWS * CELL));
    const isSolid = (x, y) => tile(x, y) !== 0 && tile(x, y) !== COIN;
    const isEnemy = (x, y) =>
      episode.frame(i + 1).actors.some((a) => Math.hypot(a.x - x, a.y + 1 - y) < 2);
    const tests = {
      pit_distance: (x) => !isPit(x - 2) && isPit(x + 2),
      wall_height: (x, y) =>
        isSolid(x + 2, y + 2) && (!isSolid(x + 2, y - 2) || isHill(tile(x + 2, y - 2))),
      enemy_dy: isEnemy,
      enemy_ahead: isEnemy,
    };
    for (const { name, points } of marksOf(scene, decision)) {
      (misses[name] ??= []).push(!tests[name](...points.at(-1)));
    }
  });
}
return Object.entries(misses).map(([name, all]) => [name, all.length, all.filter(Boolean).length]);
"""


def test_marks_end_at_what_was_measured(browser, page, tmp_path):
    rules = [
        "if on_ground and 0 <= pit_distance <= 12 then right jump speed",
        "if on_ground and wall_height >= 1 then right jump speed",
        "if on_ground and enemy_ahead <= 48 and enemy_dy <= 60 then right jump speed",
    ]
    # The run's vocabulary lacks the sensors by which these are placed.
    sensors = "on_ground,pit_distance,wall_height,enemy_ahead,enemy_dy"
    run = tmp_path / "run.h5"
    seeded = [
        "--genome=reflex",
        "--sensors",
        sensors,
        "--start-from",
        written(tmp_path, "\n".join(rules)),
    ]
    still = ["--strategy=tournament", "--mu=1", "--lambda=1", "--generations=1", "--level-seeds=5"]
    marevo("evolve", *seeded, *still, "--seed=1", "--types=0", "--difficulties=1,3", "--out", run)
    show(browser, page, run, *SEED)
    found = browser.execute_script(MISSES)
    assert {name for name, *_ in found} == set(sensors.split(",")[1:])
    assert [each for each in found if each[2] > 0] == []


def test_the_picture_has_the_marks_of_the_rule(browser, visit):
    agent = ROOT / "test/fixtures/format-2/reflex.rules"
    made = decisions(agent, 5)
    step = [each["rule"] for each in made].index("8") + 1
    visit(agent, 5, step)
    written_on_picture = browser.execute_script("""
        const written = [];
        byId("stage").getContext("2d").fillText = (text) => written.push(text);
        player.showStep(player.step);
        return written;""")
    assert written_on_picture == [f"edge_distance {made[step - 1]['edge_distance']}"]

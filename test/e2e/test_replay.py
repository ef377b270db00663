"""The replay page in a real browser, checked against trace, level and evaluate."""

import csv
import html
import re
import resource
import shutil
import signal

import pytest
from browsing import SEED, find, press, show, step, text, trace
from harness import AGENTS, SMALL_SUITE, marevo
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

KEY_NAMES = ["left", "right", "down", "jump", "speed"]

# Moves the scrubber to each of the given steps, and reads what the page then shows.
SCRUB = """
const texts = (selector) => [...document.querySelectorAll(selector)].map((e) => e.textContent);
const scrubber = document.getElementById("scrubber");
return arguments[0].map((step) => {
  scrubber.value = step;
  scrubber.dispatchEvent(new Event("input"));
  return {
    place: texts("#x, #y").map(Number),
    rule: texts("tr.firing > :first-child"),
    keys: texts("kbd.held"),
    sensed: texts("#now > td").slice(1, -2),
    readings: [...document.querySelectorAll("#rules .gauge")].map((gauge) => [
      gauge.textContent.match(/(?!not )\\b[a-z_]+/)[0],
      gauge.querySelector("b").title.split(" ").at(-1),
    ]),
    conduct: texts("#conduct")[0],
    plan: texts("#plan-words")[0],
  };
});
"""


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    path = tmp_path_factory.mktemp("run") / "run.h5"
    marevo("evolve", "--out", path, "--generations", 4, "--seed", 1, *SMALL_SUITE)
    return path


def check_against_trace(browser, lines, steps):
    assert int(text(browser, "#steps")) == len(lines)
    for number, shown in zip(steps, browser.execute_script(SCRUB, steps), strict=True):
        fields = lines[number - 1].split()
        made = dict(re.findall(r"(\w+)=(\S+)", lines[min(number, len(lines) - 1) - 1]))
        rule, keys, goal = made.pop("rule", None), int(made.pop("keys", 0)), made.pop("goal", "")
        is_about_keys = shown["conduct"].startswith(("Jump is", "Shoot taps"))
        assert (bool(shown["conduct"]) and not is_about_keys) == ("conduct" in made)
        for name in ("action", "conduct", "matched"):
            made.pop(name, None)
        assert shown["place"] == pytest.approx([float(fields[5]), float(fields[6])], abs=0.06)
        assert shown["rule"] == ([rule] if made else [])
        assert shown["keys"] == [name for bit, name in enumerate(KEY_NAMES) if keys >> bit & 1]
        if shown["readings"]:
            assert all(made[name] == value for name, value in shown["readings"])
        else:
            assert shown["sensed"] == list(made.values())
        shown_goal = re.findall(r"[xy] (-?\d+)", shown["plan"])
        assert list(map(int, shown_goal)) == pytest.approx(
            [float(value) for value in goal.split(",") if value], abs=0.501
        )


def some_steps(lines):
    """Back and forth over the episode, with both its ends."""
    steps = list(range(1, len(lines), max(1, len(lines) // 25)))
    return [*steps[::2], len(lines), *reversed(steps[1::2])]


def built_in_agents():
    return sorted({"hand-v1", *re.findall(r"hand-\w+|astar", marevo("--help").stdout)})


@pytest.mark.parametrize(
    "agent", [*built_in_agents(), AGENTS / "evolved.rules", AGENTS / "evolved.table"]
)
def test_scrubbing_shows_what_trace_prints(browser, visit, agent):
    visit(agent)
    buttons = browser.find_elements(By.CSS_SELECTOR, "#levels button")
    assert len(buttons) == 12
    for index, difficulty, level_type in [(0, 1, 0), (5, 5, 1)]:
        buttons[index].click()
        lines = trace(agent, *SEED, "--difficulty", difficulty, "--type", level_type)
        check_against_trace(browser, lines, some_steps(lines))


def test_dragging_the_scrubber_moves_the_picture(browser, page):
    show(browser, page, "hand-v1")
    first = find(browser, "#stage").screenshot_as_png
    scrubber = find(browser, "#scrubber")
    ActionChains(browser).drag_and_drop_by_offset(scrubber, 40, 0).perform()
    lines = trace("hand-v1")
    assert len(lines) / 2 < step(browser) < len(lines)
    assert float(text(browser, "#x")) == pytest.approx(
        float(lines[step(browser) - 1].split()[5]), abs=0.06
    )
    assert find(browser, "#stage").screenshot_as_png != first
    press(browser, Keys.HOME)
    assert find(browser, "#stage").screenshot_as_png == first


def test_tiles_and_actors_are_the_engines(browser, page):
    show(browser, page, "hand-v1", "--difficulties", 5, "--types", 1)
    level = ["--difficulty", 5, "--type", 1]
    actors, first, last = browser.execute_script("""
        const episode = player.scene.episode;
        const tiles = (step) => episode.columns.map(
            (column, x) => column.map((_, row) => episode.tile(x, row, step)));
        const actors = episode.route.map(
            (_, i) => episode.frame(i + 1).actors.flatMap(({ kind, x, y }) => [kind, x, y]));
        return [actors, tiles(1), tiles(episode.length)];""")
    lines = marevo("trace", "--agent", "hand-v1", *level).stdout.splitlines()
    for shown, line in zip(actors, lines, strict=True):
        listed = line.partition(";")[2].replace(";", "").split()
        assert shown == pytest.approx(list(map(float, listed)), abs=0.126)
    assert any(actors)

    rows = marevo("level", "--format", "tiles", *level).stdout.splitlines()[1:16]
    assert first == [list(column) for column in zip(*map(bytes.fromhex, rows), strict=True)]
    coins_in_tile = {34: 1, 17: 1, 21: 1}
    before, after = (
        sum(coins_in_tile.get(tile, 0) for column in tiles for tile in column)
        for tiles in (first, last)
    )
    assert before - after == int(lines[-1].split()[13]) > 0


def test_outcomes_are_those_of_evaluate(browser, page):
    show(browser, page, "hand-v2", *SMALL_SUITE, "--level-seed", 3)
    played = marevo("evaluate", "hand-v2", *SMALL_SUITE, "--level-seeds", 3, "--format", "csv")
    episodes = list(csv.DictReader(played.stdout.splitlines()))
    total = sum(float(episode["fitness"]) for episode in episodes)
    assert text(browser, "#facts").endswith(f"fitness {total:,.0f}")
    for episode in episodes:
        assert "ahead" in find(browser, "#ending").get_attribute("class")
        press(browser, Keys.END)
        assert "ahead" not in find(browser, "#ending").get_attribute("class")
        ending = find(browser, "#ending").text
        assert (": Won" in ending) == (episode["won"] == "1")
        assert ending.endswith(f"fitness {float(episode['fitness']):,.0f}")
        press(browser, Keys.DOWN)


def test_keys_buttons_and_clicks(browser, page):
    show(browser, page, "hand-v1", fragment="level=3&step=50")
    assert (text(browser, "#level-name"), step(browser)) == (
        "Level 3: difficulty 3, overground",
        50,
    )
    press(browser, Keys.RIGHT, Keys.RIGHT, Keys.LEFT, Keys.SHIFT, Keys.RIGHT)
    assert step(browser) == 75
    find(browser, "#back").click()
    find(browser, "#back").click()
    find(browser, "#forward").click()
    assert step(browser) == 74

    rules = [re.search(r"rule=(\w+)", line)[1] for line in trace("hand-v1", "--difficulty", 3)[:-1]]
    press(browser, Keys.HOME)
    find(browser, "tbody tr:nth-child(3)").click()
    assert step(browser) == rules.index("3") + 1

    strip = find(browser, "#map")
    ActionChains(browser).move_to_element_with_offset(
        strip, -strip.size["width"] * 3 // 8, 0
    ).click().perform()
    assert float(text(browser, "#x")) == pytest.approx(320 * 16 / 8, abs=25)

    press(browser, Keys.UP)
    assert (text(browser, "#level-name")[:7], step(browser)) == ("Level 2", 1)


def test_it_plays_24_steps_a_second_and_stops_at_the_end(browser, page):
    show(browser, page, "hand-v1")
    browser.execute_script("""
        let now = 0, waiting = null;
        window.requestAnimationFrame = (callback) => { waiting = callback; };
        window.cancelAnimationFrame = () => { waiting = null; };
        window.showFrames = (count) => { while (count-- > 0) waiting?.(now += 125); };""")

    def after_frames(count):
        browser.execute_script("showFrames(arguments[0])", count)
        return step(browser)

    press(browser, Keys.SPACE)
    assert after_frames(1 + 8) == 1 + 24
    press(browser, "+")
    assert after_frames(8) == 1 + 24 + 48
    find(browser, "#play").click()
    assert after_frames(8) == 1 + 24 + 48
    press(browser, "++", Keys.SPACE)
    assert after_frames(100) == int(text(browser, "#steps"))
    assert find(browser, "#play").get_attribute("aria-pressed") == "false"


def test_it_plays_by_itself_in_a_notebooks_frame(browser, page):
    marevo("replay", "hand-v2", "--out", page)
    content = html.escape(page.read_text())
    frame = 'width="900" height="620" sandbox="allow-scripts"'
    page.write_text(f'<iframe {frame} srcdoc="{content}"></iframe>')
    browser.get(page.as_uri())
    browser.switch_to.frame(0)
    WebDriverWait(browser, 30, 0.05).until(lambda _: step(browser) > 2)
    assert browser.execute_script("""
        const { scrollWidth, scrollHeight } = document.documentElement;
        return scrollWidth <= innerWidth && scrollHeight <= innerHeight;""")


@pytest.mark.parametrize(
    ("fragment", "level"), [("level=99&step=-5", 2), ("level=<b>&step=", 1), ("step=%", 1)]
)
def test_an_odd_fragment_gives_the_nearest_place(browser, page, fragment, level):
    show(browser, page, "hand-v1", *SMALL_SUITE, fragment=fragment)
    assert (text(browser, "#level-name")[:7], step(browser)) == (f"Level {level}", 1)


def test_a_generation_of_a_run_plays_on_the_runs_suite(browser, page, run):
    show(browser, page, run, "--generation", 0)
    assert "generation 0" in text(browser, "#facts")
    assert len(browser.find_elements(By.CSS_SELECTOR, "#levels button")) == 2
    lines = trace(run, "--generation", 0)
    assert lines != trace(run)
    check_against_trace(browser, lines, some_steps(lines))


@pytest.mark.parametrize(
    "name",
    [
        "</script><script>window.ran=1<script>.rules",
        "<!--<script><img src=x onerror='window.ran=1'>.rules",
        'a"b\\c&amp;\n%s{{script}} \u2028é✓.rules',
    ],
)
def test_names_and_comments_stay_text(browser, page, tmp_path, name):
    path = tmp_path / name
    path.parent.mkdir(parents=True, exist_ok=True)
    comment = "# </script><script>window.ran=1</script>\n"
    path.write_text(comment + (AGENTS / "hand.rules").read_text())
    twin = tmp_path / f"b{name}"  # so that the page keeps all of the name
    twin.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(path, twin)
    show(browser, page, name, twin, *SMALL_SUITE, cwd=tmp_path)
    assert text(browser, "#agent") == text(browser, "#agents button b") == name
    assert browser.execute_script("return [window.ran, document.scripts.length]") == [None, 2]
    assert step(browser) == 1


def test_out_replaces_a_page_but_nothing_else_unless_forced(page, run, tmp_path):
    page.touch()
    marevo("replay", "hand-v1", "--out", page)
    first = page.read_bytes()
    marevo("replay", "hand-v1", "--out", page, "--level-seed", 1)
    assert page.read_bytes() != first

    copy = shutil.copy(run, tmp_path / "run.h5")
    (tmp_path / "link.html").symlink_to(copy)
    page.write_text("<!doctype html>\n<p>My talk</p>")
    for foreign, advice in ((tmp_path / "link.html", "names a run file"), (page, "--force")):
        content = foreign.read_bytes()
        assert advice in marevo("replay", copy, "--out", foreign, status=2).stderr
        assert foreign.read_bytes() == content
    marevo("replay", "hand-v1", "--out", page, "--force")
    assert page.read_bytes() == first
    assert marevo("replay", "hand-v1", "--out", "/dev/stdout").stdout == first.decode()


def test_a_failed_write_leaves_the_earlier_page(page):
    def limit_file_size():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, 10_000))

    marevo("replay", "hand-v1", "--out", page)
    first = page.read_bytes()
    failed = marevo("replay", "hand-v2", "--out", page, status=1, preexec_fn=limit_file_size)
    assert "cannot write" in failed.stderr
    assert [path.read_bytes() for path in page.parent.iterdir()] == [first]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "--out replay.html"),
        (["--out", "."], "is a folder"),
        (["--out", "missing/a.html"], "cannot write missing/a.html"),
        (["--out", "a.html", "--time-limit", "100000"], "a replay holds 1000000"),
        (["--out", "a.html", "--generation", "1"], "needs a run file"),
        (["--out", "r.gif"], "not .gif; the page itself saves pictures and videos"),
        (["--out", "r.WebM", "--force"], "end its name in .html"),
        (["--out", "a.html", "--champions", "3"], "--champions needs a run file"),
        (["--out", "a.html", "--champions", "13"], "12"),
        (["--out", "a.html", *["astar"] * 12], "more than the limit of 12"),
        (["--out", "a.html", "astar", "--time-limit", "3000"], "fewer agents"),
    ],
)
def test_refusals(arguments, message, tmp_path):
    assert message in marevo("replay", "hand-v1", *arguments, status=2, cwd=tmp_path).stderr
    assert not list(tmp_path.iterdir())


def test_a_page_is_small(page):
    marevo("replay", "hand-v1", "--out", page)
    assert page.stat().st_size < 200_000

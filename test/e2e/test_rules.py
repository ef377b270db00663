"""rules --explain, rules --prune and trace --explain, checked against plain play."""

import csv
import itertools
import re
import statistics

import pytest
from harness import AGENTS, marevo

SEEDS = [1, 2, 3]
DIFFICULTIES = [1, 12]
LEVEL = ["--length", "120", "--mode", "1"]
SUITE = [*LEVEL, "--difficulties", "1,12", "--types", "0", "--level-seeds", "1..3"]

V1_HEADER = "size jump ground carry ul ur ll lr obstacle pit_ahead pit_below | action\n"
V2_HEADER = "size ul ur ll lr bricks powerups | action\n"
PLANNER = f"""{V2_HEADER}
- - - - - - - | progress
- - 1 - - - - | attack
- - 1 - - - - | evade
1 - - - 0 1 - | powerup
0 - - - - - - | progress
- 1 - 1 - - - | evade
"""


@pytest.fixture(params=["evolved.rules", "random.rules", "evolved.table", "planner"])
def agent(request, tmp_path):
    if request.param != "planner":
        return AGENTS / request.param
    return written(tmp_path / "planner.rules", PLANNER)


def written(path, text):
    path.write_text(text)
    return path


def traces(agent, *options):
    """The lines of each episode of SUITE."""
    return [
        marevo(
            "trace", "--agent", agent, "--level-seed", seed, "--difficulty", level, *LEVEL, *options
        ).stdout.splitlines()
        for seed, level in itertools.product(SEEDS, DIFFICULTIES)
    ]


def decisions(lines):
    return [dict(re.findall(r"(\w+)=(\S+)", line)) for line in lines[:-1]]


def explanation(agent, *options):
    """By rule: the shares of steps and of episodes, the loss, its margin, and the words."""
    text = marevo("rules", agent, "--explain", *SUITE, *options).stdout
    rows = [line.split(maxsplit=5) for line in text.splitlines() if "  If " in line]
    return {row[0]: row[1:] for row in rows}


def percent(text):
    return 0 if text == "never" else float(text.strip("<%"))


def without(agent, number, folder):
    lines = marevo("rules", agent).stdout.splitlines(keepends=True)
    if agent.suffix == ".table":
        entries = "".join(lines[1:]).split()
        entries[number] = "0"
        return written(folder / f"{number}.table", " ".join(entries))
    return written(folder / f"{number}.rules", "".join(lines[:number] + lines[number + 1 :]))


def test_explain_adds_to_each_line_the_decision_behind_the_next(agent):
    for plain, explained in zip(traces(agent), traces(agent, "--explain"), strict=True):
        assert [line.partition(" #")[0] for line in explained] == plain
        assert [made["keys"] for made in decisions(explained)] == [
            line.split()[1] for line in plain[1:]
        ]


def test_trace_names_the_most_specific_matching_rule():
    header, *rules = map(str.split, (AGENTS / "evolved.rules").read_text().splitlines())
    names = header[: header.index("|")]
    asked = [{n: v for n, v in zip(names, rule, strict=False) if v != "-"} for rule in rules]
    seen = set()
    for lines in traces(AGENTS / "evolved.rules", "--explain"):
        for line, made in zip(lines, decisions(lines), strict=False):
            fields = line.split()
            assert (made["size"], made["ground"], made["jump"]) == (fields[4], *fields[9:11])
            matching = [i for i, rule in enumerate(asked) if rule.items() <= made.items()]
            best = max(matching, key=lambda i: len(asked[i]), default=None)
            assert made["rule"] == ("none" if best is None else str(best + 1))
            seen.add(made["rule"])
    assert len(seen) > 3


def test_shares_are_those_of_the_traces(agent):
    episodes = [[made["rule"] for made in decisions(lines)] for lines in traces(agent, "--explain")]
    steps = list(itertools.chain(*episodes))
    rows = explanation(agent)
    assert set(steps) <= set(rows)
    for rule, (of_steps, of_episodes, *_) in rows.items():
        using = sum(rule in episode for episode in episodes)
        assert percent(of_steps) == pytest.approx(100 * steps.count(rule) / len(steps), abs=0.01)
        assert percent(of_episodes) == pytest.approx(100 * using / len(episodes), abs=0.01)


def test_loss_is_what_evaluate_finds_without_the_rule(agent, tmp_path):
    rows = {int(rule): row for rule, row in explanation(agent).items() if rule != "none"}
    lesser = {number: without(agent, number, tmp_path) for number in list(rows)[:25]}
    played = marevo("evaluate", agent, *lesser.values(), *SUITE, "--format", "csv").stdout
    episodes = list(csv.DictReader(played.splitlines()))

    def score(path, seed):
        own = (e for e in episodes if (e["agent"], e["level_seed"]) == (str(path), str(seed)))
        return sum(float(episode["fitness"]) for episode in own)

    student_for_three = 4.302653
    for number, path in lesser.items():
        losses = [score(agent, seed) - score(path, seed) for seed in SEEDS]
        margin = student_for_three * statistics.stdev(losses) / len(SEEDS) ** 0.5
        assert float(rows[number][2]) == pytest.approx(statistics.mean(losses), abs=0.06)
        assert float(rows[number][3]) == pytest.approx(margin, abs=0.06)
    assert any(float(rows[number][2]) for number in lesser)


def test_rules_are_put_into_words():
    rows = explanation("hand-v1")
    assert rows["1"][4] == "If he may jump and a pit is ahead, hold right, jump and speed."
    assert rows["6"][4] == "If nothing else applies, hold right and speed."
    entry = explanation(AGENTS / "evolved.table")["15"][4]
    assert entry.startswith(
        "If something is down left, something is down right, nothing else is next to him, "
        "he is on the ground and he may jump, hold "
    )


def test_the_pruned_set_is_smaller_and_plays_key_for_key(agent, tmp_path):
    pruned = tmp_path / f"pruned{agent.suffix}"
    said = marevo("rules", agent, "--prune", *SUITE, "--out", pruned).stdout
    before, after = map(int, re.search(r"from (\d+) to (\d+)", said).groups())
    assert after < before
    assert pruned.read_text() == marevo("rules", agent, "--prune", *SUITE).stdout
    original = traces(agent)
    assert traces(pruned) == original

    if agent.suffix == ".rules":
        assert len(pruned.read_text().splitlines()) == after + 2
        for number in range(1, after + 1):
            assert traces(without(pruned, number, tmp_path)) != original


def kept(path, *options):
    heading = marevo("rules", path, "--prune", *SUITE, *options).stdout.splitlines()[0]
    return heading.partition("Kept: ")[2]


def test_prune_prefers_one_idle_rule_to_two_that_fire(tmp_path):
    rules = "- - - - - 0 - | powerup\n- - - - - 1 - | powerup\n- - - - - - - | powerup\n"
    path = written(tmp_path / "a.rules", V2_HEADER + rules)
    assert [row[0] == "never" for row in explanation(path).values()] == [False, False, True]
    assert kept(path) == "3"
    assert [row[0] for row in explanation(path, "--prune").values()] == ["100.00%"]


def test_prune_drops_a_plan_that_comes_to_the_same_keys(tmp_path):
    # With nothing to attack, attacking is making progress.
    rules = V2_HEADER + "- - - - - - - | attack\n- - - - - 1 - | progress\n"
    path = written(tmp_path / "a.rules", rules)
    empty = ["--creatures", "off", "--difficulties", "0"]
    assert all(row[0] != "never" for row in explanation(path, *empty).values())
    assert kept(path, *empty) == "2"


def test_prune_keeps_one_rule_of_a_set_that_needs_none(tmp_path):
    path = written(tmp_path / "a.rules", V1_HEADER + "- - - - - - - - - - - | none\n" * 3)
    marevo("rules", path, "--prune", *SUITE, "--out", tmp_path / "b.rules")
    assert len(marevo("rules", tmp_path / "b.rules").stdout.splitlines()) == 2


def test_out_overwrites_only_by_force(tmp_path):
    path = written(tmp_path / "mine.rules", PLANNER)
    assert "--force" in marevo("rules", path, "--prune", "--out", path, status=2).stderr
    assert path.read_text() == PLANNER
    marevo("rules", "hand-v1", "--out", path, "--force")
    assert path.read_text() == marevo("rules", "hand-v1").stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["rules", "hand-v1", "--out", "a.table"], "ends in .rules"),
        (["rules", "hand-v1", "--out", "a.h5"], "ends in .rules"),
        (["rules", AGENTS / "evolved.table", "--out", "a.rules"], "ends in .table"),
        (["trace", "--keys", "22", "--explain"], "--explain needs --agent"),
    ],
)
def test_refusals(arguments, message, tmp_path):
    assert message in marevo(*arguments, status=2, cwd=tmp_path).stderr
    assert not list(tmp_path.iterdir())

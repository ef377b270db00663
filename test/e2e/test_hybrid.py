"""Hybrid rules: keys, or a planner's action with a budget of nodes."""

import csv
import re

import pytest
from harness import ROOT, marevo

HARD = ["--difficulties", 16, "--types", 0, "--length", 100, "--time-limit", 30]


def rules(folder, text):
    path = folder / "mine.rules"
    path.write_text(text)
    return path


def episodes(agent, *options):
    report = marevo("evaluate", agent, *options, "--format", "csv").stdout
    return [row | {"agent": ""} for row in csv.DictReader(report.splitlines())]


def nodes_a_step(agent, *options):
    report = marevo("evaluate", agent, *HARD, "--level-seeds", "1..6", *options).stdout
    found = re.search(r"search +(\S+) nodes a step", report)
    return float(found[1]) if found else 0


def test_keys_play_as_in_reflex_rules_and_search_nothing(tmp_path):
    never = "if held_up = 255 and on_ground and speed_y >= 20 then leap 64\n"
    path = rules(tmp_path, never + marevo("rules", "hand-reflex").stdout)
    assert episodes(path, "--level-seeds", "1..9") == episodes(
        "hand-reflex", "--level-seeds", "1..9"
    )
    assert nodes_a_step(path) == 0


def test_a_budget_bounds_the_nodes_whoever_plays(tmp_path):
    small = nodes_a_step(rules(tmp_path, "otherwise progress 32\n"))
    path = rules(tmp_path, "Otherwise PROGRESS 512 Nodes\n")
    assert 0 < small < nodes_a_step(path) == nodes_a_step(path, "--threads", 1) < 520
    assert small < 32 + 7  # the last node's children may pass the budget
    assert marevo("rules", path).stdout == "otherwise progress 512 nodes\n"
    explained = marevo("rules", path, "--explain", *HARD, "--level-seeds", 1).stdout
    assert "search up to 512 nodes to head for the right edge" in " ".join(explained.split())


@pytest.mark.parametrize(
    "action", ["progress", "progress 500", "leap 512 jump", "jump progress 64"]
)
def test_a_bad_plan_is_refused(tmp_path, action):
    errors = marevo("rules", rules(tmp_path, f"\notherwise {action}\n"), status=2).stderr
    assert "mine.rules:2:" in errors


def test_reflex_runs_cannot_take_the_planner(tmp_path):
    start = ["--start-from", rules(tmp_path, "otherwise leap 64\n"), "--out", tmp_path / "r.h5"]
    assert "only --genome hybrid" in marevo("evolve", "--genome", "reflex", *start, status=2).stderr


def test_a_race_pays_for_nodes(tmp_path):
    race = ["--genome", "hybrid", "--start-from", rules(tmp_path, "otherwise progress 256\n")]
    race += [*HARD, "--time-limit", 4, "--level-seeds", "1..6", "--lambda", 40, "--generations", 4]
    nodes = []
    for price in (0, 1e7):
        out = tmp_path / f"{price}.h5"
        marevo("evolve", *race, "--seed", 1, "--node-price", price, "--out", out)
        nodes.append(nodes_a_step(out))
    assert nodes[1] < nodes[0] / 4


def test_the_champion_keeps_out_of_the_ceilings_that_trap_hand_hybrid():
    """On short caves that it was not evolved on."""
    champion = ROOT / "data" / "champion-hybrid.rules"
    caves = ["--difficulties", 1, "--types", 1, "--length", 100, "--level-seeds", "200000..200399"]
    evolved, by_hand = (
        sum(row["won"] == "0" for row in episodes(agent, *caves))
        for agent in (champion, "hand-hybrid")
    )
    assert evolved <= 1 and by_hand >= 6
    assert len(marevo("rules", champion).stdout.splitlines()) <= 30

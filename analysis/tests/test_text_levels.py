"""Text levels from Python."""

import subprocess
import sys

import harness
import numpy as np
import pandas as pd
import pytest

import marevo

DOZEN = harness.ROOT / "data" / "levels"
TEXTS = [path.read_text() for path in sorted(DOZEN.iterdir())]


def test_files_strings_rows_and_arrays_play_as_the_command_does(tmp_path):
    (tmp_path / "e.csv").write_text(
        marevo.call("evaluate", "hand-v1", "--levels", DOZEN, "--format=csv")
    )
    expected = marevo.load_episodes(tmp_path / "e.csv")
    evaluator = marevo.Evaluator()
    episodes = evaluator.evaluate("hand-v1", levels=DOZEN)
    pd.testing.assert_frame_equal(episodes, expected, check_dtype=False)
    arrays = [np.array(list(map(list, text.split()))) for text in TEXTS]
    as_bytes = [cells.astype("S1").view(np.uint8) for cells in arrays]
    mixed = [DOZEN / "01-run.txt", *TEXTS[1:]]
    rows = [text.splitlines(keepends=bool(i % 2)) for i, text in enumerate(TEXTS)]
    by_name = {path.stem: path for path in sorted(DOZEN.iterdir())}
    for levels in (TEXTS, rows, arrays, as_bytes, mixed, by_name):
        outcomes = evaluator.play([evaluator.genome("hand-v1")], levels=levels)
        assert list(outcomes["fitness"][0, :, 0]) == list(expected["fitness"])
    named = evaluator.evaluate("hand-v1", levels={"pits": arrays[2]})
    assert named[["level", "fitness"]].values.tolist() == [["pits", expected["fitness"][2]]]
    assert marevo.Evaluator(levels=arrays[2]).level_text() == TEXTS[2]
    with pytest.raises(marevo.InputError, match="different lists"):
        marevo.agent_scores(pd.concat([episodes, named]))


@pytest.mark.parametrize(
    ("levels", "reason"),
    [
        ([TEXTS[0], "--\nXp"], "level 1:2:2: 'p'"),
        (np.zeros((15, 20)), "array of characters"),
        (np.zeros((15, 20), np.uint8), "array of tile numbers.*legend"),
        ([], "names no levels"),
    ],
)
def test_bad_levels(levels, reason):
    with pytest.raises(marevo.InputError, match=reason):
        marevo.Evaluator(levels=levels)


def test_a_policy_and_a_picture():
    evaluator = marevo.Evaluator(levels=TEXTS[:2], time_limit=6)
    assert list(evaluator.evaluate(lambda _: 18)["ending"]) == ["won", "time"]
    assert evaluator.picture("astar", "hand-v1").svg.count("<polyline") == 4


def test_a_run_on_levels_from_memory(tmp_path):
    lists = {"levels": TEXTS[:8], "test_levels": TEXTS[8:]}
    run = marevo.evolve(out=tmp_path / "run.h5", generations=4, seed=1, **lists)
    assert run.levels["list"].value_counts().to_dict() == {"training": 8, "test": 4}
    tested = marevo.Evaluator(**run.suite).evaluate(run)
    assert tested["fitness"].mean() == pytest.approx(run.champion.test)
    assert set(run.evaluate("hand-v1")["list"]) == {"test"}
    longer = marevo.evolve(out=run.path, generations=5, resume=True, **lists)
    assert len(longer.generations) == 5
    marevo.plot.learning_curve(run, "hand-v1")
    assert len(marevo.plot.wins_by_level(run.episodes()).get_xticklabels()) == 8


def test_ranks_share_a_call_with_levels():
    script = f"""
import marevo
from mpi4py import MPI
shared, alone = marevo.Evaluator(comm=MPI.COMM_WORLD), marevo.Evaluator()
if not shared.serve():
    genomes, levels = alone.random(2, seed=1), {TEXTS[:5]!r}
    print((shared.play(genomes, levels=levels) == alone.play(genomes, levels=levels)).sum())
"""
    line = ["mpirun", "-n", "3", sys.executable, "-c", script]
    assert subprocess.check_output(line, text=True, timeout=120) == "10\n"


def test_the_example_evolves_a_level_that_parts_two_agents():
    example = harness.ROOT / "examples" / "python" / "evolve_level.py"
    level = subprocess.check_output([sys.executable, example], text=True)
    champion = harness.ROOT / "data" / "champion-reflex.rules"
    episodes = marevo.Evaluator(levels=level).evaluate("astar", champion)
    assert list(episodes["won"]) == [True, False]

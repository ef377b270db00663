"""marevo.judge(), its figures and its example."""

import subprocess
import sys

import harness
import numpy as np
import pytest

import marevo

DOZEN = harness.ROOT / "data" / "levels"


def test_tile_numbers_are_judged_as_their_text_is():
    numbers = np.full((3, 14, 40), 2)
    numbers[:, 13], numbers[1, :, 20], numbers[2, 0, 0] = 0, 0, 9
    rows = marevo.judge(numbers, legend={0: "X", 2: "-"})
    assert list(rows["verdict"]) == ["won", "unwinnable", "error"]
    assert "tile number 9" in rows["note"][2]
    as_text = marevo.judge(np.where(numbers[0], "-", "X"))
    assert (as_text["keys"][0], as_text["steps"][0]) == (rows["keys"][0], rows["steps"][0])
    assert "keys: won" in marevo.draw_solution(numbers[0], legend="0=X,2=-").svg


def test_an_environment_plays_a_solution():
    row = marevo.judge(DOZEN / "07-plants.txt").iloc[0]
    keys = iter(row["keys"])
    evaluator = marevo.Evaluator(edition=2019, levels=row["level"])
    episode = evaluator.evaluate(lambda _: int(next(keys), 32)).iloc[0]
    assert (episode["ending"], episode["steps"]) == ("won", row["steps"])


def test_ranks_give_the_same_table():
    script = "import marevo, sys; from mpi4py.MPI import COMM_WORLD as comm; "
    script += "rows = marevo.judge(sys.argv[1], comm=comm); comm.rank or print(rows.to_csv())"
    line = ["mpirun", "-n", "2", sys.executable, "-c", script, DOZEN]
    assert subprocess.check_output(line, text=True) == marevo.judge(DOZEN).to_csv() + "\n"


def test_the_example_fills_an_archive_whose_range_can_be_drawn(tmp_path):
    example = harness.ROOT / "examples/python/deap_levels.py"
    subprocess.run([sys.executable, example, "5", tmp_path], check=True)
    rows = marevo.judge([tmp_path, DOZEN], nodes=50_000)
    evolved = rows[:-12]
    assert len(evolved) > 20
    assert set(evolved["verdict"]) == {"won"}
    for row in evolved.itertuples():
        assert row.level.endswith(f"jumps{row.jumps}_leniency{row.leniency}.txt")
    ax = marevo.plot.expressive_range(rows, "jumps")
    assert [len(points.get_offsets()) for points in ax.collections] == [len(evolved), 12]
    lost = marevo.plot.expressive_range(rows.assign(verdict="unknown")).collections[0]
    assert not lost.get_facecolors()[:, 3].any()
    with pytest.raises(marevo.InputError, match="not one of the measures"):
        marevo.plot.expressive_range(rows, "keys")

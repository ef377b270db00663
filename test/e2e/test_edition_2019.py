"""The Mario AI Framework's game: against its recordings, and under every command."""

import csv
import io
import zlib

import h5py
import pytest
from harness import ROOT, marevo

RECORDINGS = ROOT / "test" / "recordings" / "framework"
DOZEN = ROOT / "data" / "levels"
IN_2019 = ["--edition", 2019]


def episodes(*arguments):
    return list(csv.DictReader(io.StringIO(marevo("evaluate", *arguments, "--format=csv").stdout)))


def with_rows(text, rows):
    lines = text.splitlines()
    return "\n".join((["-" * len(lines[0])] * rows + lines)[-rows:]) + "\n"


def test_recordings():
    lines = (RECORDINGS / "episodes.txt").read_text().splitlines()
    assert len(lines) == 80
    for level, limit, mode, crc, keys in map(str.split, lines):
        rules = ["--time-limit", limit, "--mode", mode, "--levels", RECORDINGS / level]
        trace = marevo("trace", *IN_2019, *rules, "--keys", keys, "--events").stdout
        assert f"{zlib.crc32(trace.encode()):08x}" == crc, level


@pytest.mark.parametrize("rows", [12, 16, 32])
def test_planners_win_whatever_the_number_of_rows(tmp_path, rows):
    for path in sorted(DOZEN.iterdir())[:8]:
        (tmp_path / path.name).write_text(with_rows(path.read_text(), rows))
    played = episodes("astar", "hand-v3", *IN_2019, "--levels", tmp_path)
    assert [row["ending"] for row in played] == ["won"] * 16


def test_shortcuts_change_no_outcome():
    agents = ["hand-v1", "hand-v2", "hand-reflex", "forward-jump"]
    options = [*agents, *IN_2019, "--levels", RECORDINGS / "levels", "--mode", "fire"]
    played = episodes(*options, "--shortcuts", "none")
    assert {"won", "time", "pit"} <= {row["ending"] for row in played}
    assert episodes(*options, "--shortcuts", "all") == played


def test_the_view_has_high_rows_and_no_invisible_block(tmp_path):
    path = tmp_path / "tall.txt"
    path.write_text("-S2-\n----\n-M--\nX%XX\n" + "----\n" * 20)
    view = marevo("trace", *IN_2019, "--levels", path, "--keys=", "--view").stdout.split("|")[1]
    seen = {divmod(i, 22): int(code) for i, code in enumerate(view.split()) if code != "0"}
    assert seen == {(9, 11): 16, (12, 10): -10, (12, 11): -11, (12, 12): -10, (12, 13): -10}


def test_a_run_keeps_its_levels_and_is_the_same_on_ranks_and_resumed(tmp_path):
    options = ["--genome=reflex", "--lambda=40", "--time-limit=6", "--seed=1", *IN_2019]
    options += ["--levels", RECORDINGS / "levels"]
    whole, parts = tmp_path / "whole.h5", tmp_path / "parts.h5"
    marevo("evolve", *options, "--generations=3", "--out", whole)
    marevo("evolve", *options, "--generations=1", "--out", parts, ranks=2)
    marevo("evolve", "--generations=3", "--resume", "--out", parts)
    assert (
        marevo("rules", whole).stdout.splitlines()[1:]
        == (marevo("rules", parts).stdout.splitlines()[1:])
    )
    with h5py.File(whole) as file:
        assert (file.attrs["edition"], file.attrs["mode"]) == (2019, 0)
    first = marevo("level", *IN_2019, "--levels", whole, "--level-seed=0", "--format=text").stdout
    assert first == (RECORDINGS / "levels" / "made-1.txt").read_text()
    assert "read for edition 2019" in marevo("evaluate", whole, "--edition=2010", status=2).stderr


def test_a_sweep_reads_the_levels_for_each_edition(tmp_path):
    options = ["--generations=1", "--lambda=5", "--time-limit=4", "--levels", DOZEN]
    marevo("sweep", *options, "--edition=2010,2019", "--out", tmp_path)
    assert len(list(tmp_path.glob("*.h5"))) == 2


def test_older_editions_play_sixteen_full_rows(tmp_path):
    path = tmp_path / "level.txt"
    path.write_text("oooooooo\n" + "--------\n" * 13 + "XXXXXXXX\n" * 2)
    done = marevo("evaluate", "astar", "--levels", path)
    assert "won in" in done.stdout
    assert "the top row of 16 is left out" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["evaluate", "hand-v1", *IN_2019], "no level generator"),
        (["rules", "hand-v1", "--explain", *IN_2019], "no level generator"),
        (["level", *IN_2019], "no level generator"),
        (["evolve", *IN_2019, "--out=run.h5"], "no level generator"),
        (["replay", "hand-v1", *IN_2019, "--out=page.html"], "no level generator"),
        (["level", "--edition=2015"], "is not 2009, 2010 or 2019"),
        (["trace", "--keys=0", "--events"], "only edition 2019"),
        (["replay", "--keys=0z", "--out=page.html"], "character 2"),
    ],
)
def test_refusals(tmp_path, arguments, reason):
    assert reason in marevo(*arguments, status=2, cwd=tmp_path).stderr


def steps_in(path, rows, keys):
    path.write_text("\n".join(rows))
    trace = marevo("trace", *IN_2019, "--levels", path, f"--keys={keys}", "--events")
    return trace.stdout.splitlines()


def test_rules_that_no_recording_has(tmp_path):
    path = tmp_path / "level.txt"
    hurt_after_a_win = steps_in(path, ["M------F-y-", "X" * 11], "i" * 30)[-1]
    assert hurt_after_a_win.split()[2] == "dead"
    assert hurt_after_a_win.endswith("! win ! hurt ! lose")

    # A lone pipe cell beside a left half does not block if it is under another.
    for left, stops_at in (("[", 36), ("X", 52)):
        rows = ["--t----", f"-{left}t-M--", "XXXXXXX", "XXXXXXX"]
        last = steps_in(path, rows, "1" * 30)[-1].split()
        assert (last[2], float(last[5])) == ("running", stops_at)

    # The pole empties row 1 even when the exit is above it.
    for row, ending in ((1, "won"), (2, "running")):
        rows = ["----F-", "------", "------", "------"]
        rows[row : row + 2] = ["M---X-", "XXXXXX"]
        assert steps_in(path, rows, "2" * 40)[-1].split()[2] == ending

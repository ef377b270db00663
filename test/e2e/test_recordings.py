"""The engine against recordings of the Java benchmark."""

import zlib

import pytest
from harness import ROOT, marevo

RECORDINGS = ROOT / "test" / "recordings"
LEVEL = ["edition", "type", "difficulty", "length", "level-seed"]
EPISODE = [*LEVEL, "time-limit", "mode", "creatures"]


def rows(name):
    return [line.split() for line in (RECORDINGS / name).read_text().splitlines()]


def flags(names, row):
    return [f"--{name}={value}" for name, value in zip(names, row, strict=False)]


def crc(*arguments):
    return f"{zlib.crc32(marevo(*arguments).stdout.encode()):08x}"


def test_levels_and_their_tiles_read_back(tmp_path):
    levels, path = rows("levels.txt"), tmp_path / "level.txt"
    assert len(levels) == 300
    for row in levels:
        path.write_text(marevo("level", *flags(LEVEL, row), "--format=tiles").stdout)
        assert f"{zlib.crc32(path.read_bytes()):08x}" == row[5], row
        assert crc("level", "--levels", path, "--format=tiles") == row[5], row


@pytest.mark.parametrize(("view", "column"), [([], 8), (["--view"], 9)])
def test_episodes(view, column):
    episodes = rows("episodes.txt")
    assert len(episodes) == 302
    for row in episodes:
        driver = ["--agent", RECORDINGS / row[10]] if "/" in row[10] else ["--keys", row[10]]
        assert crc("trace", *flags(EPISODE, row), *driver, *view) == row[column], row[:8]


def test_levels_read_back_from_tiles_give_the_recorded_traces(tmp_path):
    path = tmp_path / "level.txt"
    for row in rows("episodes.txt"):
        path.write_text(marevo("level", *flags(LEVEL, row), "--format=tiles").stdout)
        driver = ["--agent", RECORDINGS / row[10]] if "/" in row[10] else ["--keys", row[10]]
        rules = [f"--edition={row[0]}", *flags(EPISODE, row)[len(LEVEL) :]]
        assert crc("trace", "--levels", path, *rules, *driver, "--view") == row[9], row[:8]


def test_the_hand_coded_set_scores_as_it_does_in_java():
    assert "mean      14222.58 " in marevo("evaluate", "hand-v1", "--level-seeds", "0..1999").stdout


def test_a_picture_shows_the_level_that_the_tiles_describe():
    level = ["level", "--length", "80", "--difficulty", "9", "--level-seed", "5"]
    picture = marevo(*level).stdout.splitlines()[1:16]
    exit_line, *rest = marevo(*level, "--format", "tiles").stdout.splitlines()
    _, x, y = exit_line.split()
    assert picture[int(y) - 1][int(x)] == "F"
    assert picture[int(y)][int(x)] == "#"
    for _, x, y, kind in map(str.split, rest[15:]):
        assert picture[int(y)][int(x)] == "  gGrRkK sS P"[int(kind)]

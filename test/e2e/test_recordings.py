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


def test_levels():
    levels = rows("levels.txt")
    assert len(levels) == 300
    assert [
        row for row in levels if crc("level", *flags(LEVEL, row), "--format=tiles") != row[5]
    ] == []


@pytest.mark.parametrize(("view", "column"), [([], 8), (["--view"], 9)])
def test_episodes(view, column):
    episodes = rows("episodes.txt")
    assert len(episodes) == 302
    for row in episodes:
        driver = ["--agent", RECORDINGS / row[10]] if "/" in row[10] else ["--keys", row[10]]
        assert crc("trace", *flags(EPISODE, row), *driver, *view) == row[column], row[:8]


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

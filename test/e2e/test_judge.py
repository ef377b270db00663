"""`marevo judge`: its verdicts, their proofs, and the files that it reads."""

import csv
import io
import json
import re

import numpy as np
import pytest
from harness import ROOT, marevo

DOZEN = ROOT / "data" / "levels"
CROWDED = ROOT / "test" / "recordings" / "framework" / "levels"
LEGEND = "0=X,1=S,2=-,10=g"


def judge(levels, *options, **how):
    done = marevo("judge", "--levels", levels, "--format=csv", *options, **how)
    return list(csv.DictReader(io.StringIO(done.stdout)))


def flat(width=60):
    cells = np.full((16, width), "-")
    cells[14:] = "X"
    return cells


def save(path, cells):
    path.parent.mkdir(exist_ok=True)
    path.write_text("".join("".join(row) + "\n" for row in cells))
    return path


def trace(row, *options):
    keys = f"--keys={row['keys']}"
    return marevo("trace", "--levels", row["level"], keys, *options).stdout.splitlines()


@pytest.mark.parametrize(("edition", "mode"), [(2019, 0), (2019, 2), (2010, 0)])
def test_every_win_replays_with_its_measures(edition, mode):
    rules = ["--edition", edition, "--mode", mode]
    rows = judge(DOZEN, *rules)
    assert [row["verdict"] for row in rows] == ["won"] * 12
    for row in rows:
        lines = trace(row, *rules, *["--events"] * (edition == 2019))
        last = lines[-1].split()
        assert last[2] == "won"
        assert (row["steps"], row["coins"], row["kills"]) == (last[0], last[13], last[14])
        if edition == 2019:
            assert int(row["jumps"]) == sum("! jump" in line for line in lines)


def test_rows_are_the_same_on_threads_and_ranks():
    alone = judge(CROWDED, "--nodes=1500", "--threads=1")
    assert len({row["verdict"] for row in alone}) > 1
    assert judge(CROWDED, "--nodes=1500", "--threads=3") == alone
    assert judge(CROWDED, "--nodes=1500", ranks=3) == alone


@pytest.mark.parametrize(
    ("rows", "columns", "glyph", "verdict"),
    [
        (slice(10, 14), 20, "#", "won"),
        (slice(9, 14), 20, "#", "unwinnable"),
        (slice(0, 14), 20, "X", "unwinnable"),
        (slice(14, 16), slice(20, 30), "-", "won"),
        (slice(14, 16), slice(20, 35), "-", "unwinnable"),
    ],
)
def test_walls_and_pits(tmp_path, rows, columns, glyph, verdict):
    cells = flat()
    cells[rows, columns] = glyph
    (row,) = judge(save(tmp_path / "level.txt", cells))
    assert row["verdict"] == verdict
    if verdict == "unwinnable":
        assert 20 <= int(row["column"]) <= int(row["last_column"]) < 45


@pytest.mark.parametrize("helps", ["goomba", "invisible block"])
def test_what_he_can_climb_on_wins_a_high_wall(tmp_path, helps):
    cells = flat()
    cells[9:14, 20] = "#"
    cells[(13, 18) if helps == "goomba" else (11, 17)] = "G" if helps == "goomba" else "2"
    assert judge(save(tmp_path / "level.txt", cells))[0]["verdict"] == "won"


def test_a_wall_that_rounding_lets_him_through_is_not_called_unwinnable(tmp_path):
    cells = flat(24)[3:15]
    cells[:, 16], cells[10, 12] = "X", "M"
    (row,) = judge(save(tmp_path / "level.txt", cells), "--nodes=5000")
    through = row | {"keys": "0iii10i2ii0i12i1i" + "i" * 30}
    assert trace(through, "--edition=2019")[-1].split()[2] == "won"
    assert (row["verdict"], row["column"]) == ("unknown", "16")


def test_it_says_when_he_starts_on_a_roof(tmp_path):
    cave = flat()
    cave[2:, 0], cave[2, 5:] = "S", "S"
    save(tmp_path / "a.txt", cave)
    cave[13, 2] = "M"
    save(tmp_path / "b.txt", cave)
    rows = judge(tmp_path)
    assert [row["starts_on_roof"] for row in rows] == ["1", "0"]
    assert "roof" in rows[0]["note"]


def test_measures_of_a_level(tmp_path):
    cells = flat(40)
    cells[14:, [10, 11, 20]], cells[13, [25, 30]], cells[10, 5] = "-", "g", "?"
    (row,) = judge(save(tmp_path / "level.txt", cells))
    footholds = [(x, 14) for x in range(40) if x not in (10, 11, 20)] + [(5, 10)]
    assert [row[name] for name in ("enemies", "gaps", "powerups", "leniency")] == list("2213")
    assert float(row["density"]) == pytest.approx(len(footholds) / 40)
    fit = np.corrcoef(np.transpose(footholds))[0, 1] ** 2
    assert float(row["linearity"]) == pytest.approx(fit, rel=1e-4)


def test_a_legend_reads_other_characters_json_and_numpy(tmp_path):
    numbers = np.full((14, 28), 2)
    numbers[13], numbers[9, 5], numbers[12, 20] = 0, 1, 10
    cells = np.vectorize({0: "X", 1: "S", 2: "-", 10: "g"}.get)(numbers)
    save(tmp_path / "a.txt", np.where(cells == "-", "x", cells))
    save(tmp_path / "b.txt", np.where(cells == "S", "w", cells))
    (tmp_path / "c.json").write_text(json.dumps([numbers.tolist(), (1.0 * numbers).tolist()]))
    np.save(tmp_path / "d.npy", np.asfortranarray(numbers, ">i2"))
    np.save(tmp_path / "e.npy", np.uint8([numbers]))
    rows = judge(tmp_path, "--legend", f"{LEGEND},w=S")
    names = [row.pop("level").removeprefix(f"{tmp_path}/") for row in rows]
    assert names == ["a.txt", "b.txt", "c.json[0]", "c.json[1]", "d.npy", "e.npy[0]"]
    assert rows[0]["verdict"] == "won"
    assert rows == rows[:1] * 6
    notes = [row["note"] for row in judge(tmp_path, status=2)]
    assert "seems to be a JSON array" in notes[2]
    assert "seems to be a NumPy array" in notes[3]


def test_each_bad_file_gets_a_row_with_its_cause(tmp_path):
    faults = {
        "--\n-p\nXX\n": ":2:2: 'p' is not in the legend",
        "--\n" * 33: ":33:1: more than the limit of 32 rows",
        "-" * 20001: "wider than the limit",
        "": "it is empty",
        "\0": "binary",
        "[[0,2],\n[0]]": ":2:4: this row has 1 cells",
        "[[0,7]]": ":1:5: the tile number 7 is not in --legend",
        "[[0,2.5]]": "a whole number",
        "[[0,2]] 1": "more after the array",
        json.dumps([[0]] * 33): "limit of 32 rows",
        json.dumps([[0] * 20001]): "wider than the limit",
        '{"level": 1}': "a JSON object",
        '["--", "XX"]': "a JSON array of strings",
    }
    for index, text in enumerate(faults):
        (tmp_path / f"{index}.txt").write_text(text)
    np.save(tmp_path / "floats.npy", np.zeros((2, 2)))
    np.save(tmp_path / "tall.npy", np.zeros((33, 2), int))
    save(tmp_path / 'well, "good"' / "1.txt", flat())
    *bad, good = judge(tmp_path, "--legend", LEGEND, status=2)
    for row, cause in zip(bad, [*faults.values(), "integers", "32 rows"], strict=True):
        assert (row["verdict"], row["steps"]) == ("error", "")
        assert cause in row["note"]
    assert (good["verdict"], good["level"]) == ("won", f'{tmp_path}/well, "good"/1.txt')


@pytest.mark.parametrize(
    ("legend", "reason"),
    [("0=p", "no such character"), ("0=X,0=S", "two meanings"), ("ab=X", "not a pair")],
)
def test_a_bad_legend(legend, reason):
    assert reason in marevo("judge", "--levels", DOZEN, "--legend", legend, status=2).stderr


def test_a_solution_can_be_watched(tmp_path):
    cells = np.vstack([flat()[:4], flat()])
    cells[18:, 20:26] = "-"
    (row,) = judge(save(tmp_path / "level.txt", cells))
    options = ["--edition=2019", "--levels", row["level"], "--keys", row["keys"]]
    marevo("replay", "hand-v1", *options, "--out", tmp_path / "page.html")
    text = re.search('id="recording">(.*?)</script>', (tmp_path / "page.html").read_text(), re.S)
    recording = json.loads(text[1])
    assert (recording["rows"], recording["agents"][0]["name"]) == (20, "keys")
    assert recording["levels"][0]["plays"][0]["ending"] == "won"
    assert "keys: won in" in marevo("level", *options, "--format=svg").stdout

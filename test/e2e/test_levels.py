"""Text levels: reading them, and every command that plays them."""

import csv
import re
import shutil
from xml.etree import ElementTree

import h5py
import numpy as np
import pytest
from harness import ROOT, marevo
from run_files import assert_same_results, read

DOZEN = ROOT / "data" / "levels"
PLAIN = "------\n--g-o-\nXXXXXX\n"
REFLEX = ["--genome", "reflex", "--lambda", 40, "--time-limit", 12, "--seed", 1]


def write(folder, text, name="level.txt"):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(text.encode())
    return folder / name


def printed(path, form="tiles"):
    return marevo("level", "--levels", path, "--format", form).stdout


def episodes(*arguments, **how):
    return list(
        csv.DictReader(marevo("evaluate", *arguments, "--format=csv", **how).stdout.splitlines())
    )


@pytest.fixture
def folders(tmp_path):
    for i, path in enumerate(sorted(DOZEN.iterdir())):
        write(tmp_path / ("train", "train", "check", "test")[i % 4], path.read_text(), path.name)
    return tmp_path


LISTS = ["--levels", "train", "--validation-levels", "check", "--test-levels", "test"]


def test_each_character_becomes_its_tile(tmp_path):
    rows = [
        "X#DSCULQ!?@12o%%%|<>-*-B",
        "gEGrRkKyY-TTtttt--[]-*-b",
        "M---------TTtttt----F*-b",
        "XXXXXXXXXXXXXXXXXXXXXXXX",
    ]
    done = marevo("level", "--levels", write(tmp_path, "\n".join(rows)), "--format=tiles")
    first, *lines = done.stdout.splitlines()
    tiles = [list(bytes.fromhex(line)) for line in lines[11:15]]
    assert first == "exit 20 14"
    assert tiles[0] == [
        9,
        9,
        4,
        16,
        17,
        18,
        17,
        21,
        21,
        22,
        22,
        0,
        0,
        34,
        132,
        133,
        134,
        149,
        10,
        11,
        0,
        14,
        0,
        14,
    ]
    assert tiles[1][10:] == [10, 11, 10, 11, 10, 11, 0, 0, 26, 27, 0, 30, 0, 30]
    assert tiles[2][10:] == [26, 27, 26, 27, 26, 27, 0, 0, 0, 0, 0, 46, 0, 46]
    kinds = [2, 2, 3, 4, 5, 6, 7, 9, 10]
    assert lines[15:] == [
        *(f"spawn {x} 12 {kind}" for x, kind in enumerate(kinds)),
        "spawn 10 12 12",
        "start 0 13",
    ]
    assert "invisible blocks are left out; a brick holds a coin" in done.stderr


@pytest.mark.parametrize(
    "text",
    [
        PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("\n", "\r"),
        PLAIN.replace("\n", " \t\n"),
        "\ufeff" + PLAIN,
        "\n" + PLAIN + "\n\r\n  \n",
        PLAIN.rstrip(),
        "------\n" * 30 + PLAIN,
    ],
)
def test_how_it_was_saved_changes_nothing(tmp_path, text):
    assert printed(write(tmp_path, text)) == printed(write(tmp_path, PLAIN, "plain.txt"))


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("------\n--XXXX\n", "2 13"),
        ("XXXX\n----\nX---\nXXXX\n", "1 13"),
        ("----\n-%%-\n----\n", "1 12"),
    ],
)
def test_with_no_start_he_stands_on_the_first_floor(tmp_path, text, start):
    assert printed(write(tmp_path, text)).endswith(f"start {start}\n")


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("----\n--p-\nXXXX\n", ":2:3: 'p' is not in the legend"),
        ("----\n--é-\nXXXX\n", ":2:3: a character that is not plain ASCII"),
        ("My level\n--------\nXXXXXXXX\n", ":1:3: ' ' is not"),
        ("----\n---\nXXXX\n", ":2:4: this row has 3 cells, and the first has 4"),
        ("----\n\nXXXX\n", ":2:1: this row has 0 cells"),
        ("M---\n-M--\nXXXX\n", ":2:2: a second start; the first is at 1:1"),
        ("M---\n-oo-\n", ":2:1: there is no floor"),
        ("--o-\n" + "----\n" * 14 + "XXXX\n" * 2, ":1:3: a level has 16 rows at most"),
        ("-" * 20001 + "\n", ":1:20001: wider than the limit"),
        ("-F-M-\nXXXXX\n", ":1:4: Mario starts here, which is not before the exit"),
        (("g" * 40 + "\n") * 9 + "X" * 40, ":10:23: more than the limit of 200 enemies"),
        ("\n\n", ":1:1: it is empty"),
        ("exit 3 14\n" + "00000000\n" * 7, ":8:1: it ends after 7 of 15 rows"),
        ("exit 9 14\n" + "00000000\n" * 15, ":1:1: it should begin with 'exit X Y'"),
        ("exit 3 14\n" + "00000000\n" * 15 + "spawn 1 1 8\n", ":17:1: after the rows come"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_in_a_folder_is_named_before_any_play(tmp_path, text, fault):
    write(tmp_path, PLAIN, "a.txt")
    bad = write(tmp_path, text, "deeper/b.txt")
    done = marevo("evaluate", "hand-v1", "--levels", tmp_path, status=2)
    assert f"{bad}{fault}" in done.stderr
    assert done.stdout == ""


def test_text_reads_back_as_it_was_written(tmp_path):
    for path in DOZEN.iterdir():
        assert printed(write(tmp_path, printed(path, "text"))) == printed(path)
    generated = marevo("level", "--difficulty=9", "--level-seed=5", "--format=text").stdout
    assert {"M", "F", "T", "%", "X", "B"} <= set(generated)
    assert episodes("astar", "--levels", write(tmp_path, generated))[0]["won"] == "1"


def test_planners_play_tiles_as_they_play_the_generated_level(tmp_path):
    level = ["--difficulty=12", "--type=0", "--level-seed=3", "--length=120"]
    path = write(tmp_path, marevo("level", *level, "--format=tiles").stdout)
    for agent in ("hand-v2", "hand-v3", "hand-reflex", "astar"):
        trace = ["trace", "--agent", agent]
        assert marevo(*trace, "--levels", path).stdout == marevo(*trace, *level).stdout


def test_sensors_see_under_a_floating_floor_and_take_a_platform_for_one(tmp_path):
    rows = [
        "---SSSS-------",
        "--------------",
        "--------------",
        "M-------------",
        "XXXXXXX%%%XXXX",
    ]
    path = write(tmp_path, "\n".join(rows).replace("XXXXXXX%", "XXXX--X%"))
    first = marevo(
        "trace", "--agent=hand-reflex", "--explain", "--levels", path
    ).stdout.splitlines()[0]
    assert {"pit_distance=56", "pit_width=2", "wall_distance=191", "pit_end_room=15"} <= set(
        first.split()
    )


def test_the_table_says_who_wins_and_where_the_others_die():
    table = marevo(
        "evaluate", "astar", "forward-jump", "--levels", "levels", cwd=DOZEN.parent
    ).stdout
    rows = dict(re.findall(r"^levels/(\S+)\.txt +won in \d+ s +(.*)$", table, re.M))
    assert len(rows) == 12
    assert rows["01-run"].startswith("won")
    assert re.fullmatch(r"\d\d%: time at 2[5-8]", rows["11-climb"])
    assert "intervals are over the levels" in table


def test_lists_are_joined_in_natural_order_and_names_stay_text(tmp_path):
    names = ["a/2.txt", "a/10.txt", '=b,"<c>".txt']
    for name in [*names, "a/.hidden", "a/2.txt~"]:
        write(tmp_path, PLAIN, name)
    lists = ["--levels", "a/", "--levels", names[2]]
    rows = episodes("hand-v1", *lists, cwd=tmp_path)
    assert [row["level"] for row in rows] == [*names[:2], "./" + names[2]]
    assert episodes("hand-v1", *lists, cwd=tmp_path, ranks=3) == rows
    svg = marevo("level", "hand-v1", *lists, "--format=svg", cwd=tmp_path).stdout
    assert [each.text for each in ElementTree.fromstring(svg).iterfind(".//*[@class='name']")] == [
        "2.txt",
        "10.txt",
        names[2],
    ]


def test_the_picture_has_each_path_and_death():
    level = ["--levels", DOZEN / "11-climb.txt", "--time-limit", 20]
    svg = ElementTree.fromstring(
        marevo("level", "astar", "forward-jump", *level, "--format=svg").stdout
    )
    played = episodes("astar", "forward-jump", *level)
    for group, episode in zip(svg.iterfind(".//*[@class='agent']"), played, strict=True):
        points = group[0].get("points").split()
        assert len(points) == int(episode["steps"])
        assert points[-1].split(",")[0] == episode["distance"].split(".")[0]
        assert (group.find("*[@class='death']") is None) == (episode["won"] == "1")


@pytest.mark.parametrize("strategy", ["race", "lexicase"])
def test_a_run_is_the_same_on_ranks_and_after_its_folders_are_gone(folders, strategy):
    def evolve(name, generations, *more, **how):
        options = [*REFLEX, *LISTS, "--strategy", strategy, "--seeds-per-generation", 4, *more]
        return marevo(
            "evolve", *options, "--generations", generations, "--out", name, cwd=folders, **how
        )

    report = evolve("one.h5", 6).stdout
    assert "on 3 test levels" in report
    evolve("three.h5", 6, ranks=3)
    evolve("resumed.h5", 3)
    held_apart = episodes("one.h5", "--levels", "test", "--time-limit", 12, cwd=folders)
    (folders / "test" / "04-long-jump.txt").write_text(PLAIN)
    assert "--test-levels: these are not" in evolve("resumed.h5", 6, "--resume", status=2).stderr
    for name in LISTS[1::2]:
        shutil.rmtree(folders / name)
    evolve("resumed.h5", 6, "--resume")
    marevo("evolve", "--config", "one.h5", "--out", "again.h5", cwd=folders)

    one = folders / "one.h5"
    assert_same_results(folders / "three.h5", one)
    assert_same_results(folders / "resumed.h5", one)
    assert np.array_equal(read(folders / "again.h5", "checksum"), read(one, "checksum"))
    assert [float(row["fitness"]) for row in held_apart] == list(read(one, "champion_test"))
    assert [row["level"] for row in episodes(one)] == [row["level"] for row in held_apart]
    drawn = read(one, "level_seed")
    assert all(len(set(row)) == 4 for row in drawn)
    assert set(drawn.ravel()) == set(range(6))
    assert "level" not in episodes(one, "--length", 100, "--level-seeds", 1)[0]


def test_a_run_says_what_it_cannot_vouch_for(folders):
    evolve = ["evolve", "--generations", 2, "--levels", "train", "--force", "--out", "run.h5"]
    assert "there is no test score" in marevo(*evolve, cwd=folders).stdout
    assert "on 6 of its 6 training levels" in marevo("info", folders / "run.h5").stdout
    with h5py.File(folders / "run.h5", "r+") as file:
        file["levels/cells"][5, 0, 14] = 0
    assert "levels fail their checksum" in marevo("evaluate", folders / "run.h5", status=2).stderr


def test_one_warning_for_all_stand_ins(tmp_path):
    for name in "abc":
        write(tmp_path, "--1-\nXXXX\n", f"levels/{name}")
    for command in (["evolve"], ["sweep", "--mu", "1,2"]):
        done = marevo(
            *command, "--levels=levels", "--generations=2", "--out", command[0], cwd=tmp_path
        )
        assert done.stderr.count("warning") == 1
        assert "3 of 3 levels" in done.stderr


def test_a_sweep_keeps_its_levels(folders):
    sweep = ["sweep", *LISTS, "--mu", "1,2", "--generations", 2, "--seed", 1, "--out", "sweep"]
    assert "roughly" in marevo(*sweep, "--dry-run", cwd=folders).stdout
    marevo(*sweep, cwd=folders)
    shutil.rmtree(folders / "train")
    marevo(*sweep, "--repeats", 2, cwd=folders, ranks=3)
    runs = list((folders / "sweep").glob("*.h5"))
    assert len(runs) == 4
    assert len({read(run, "levels/checksum") for run in runs}) == 1
    assert "4 done" in marevo("info", folders / "sweep").stdout


def test_rules_and_learn_play_them(tmp_path):
    explained = marevo("rules", "hand-reflex", "--explain", "--prune", "--levels", DOZEN).stdout
    assert "episodes: 12;" in explained
    pits = DOZEN / "03-pits.txt"
    learnt = marevo(
        "learn", "--levels", pits, "--time-limit=8", "--seed=1", "--format=csv", "--out", tmp_path
    )
    (row,) = csv.DictReader(learnt.stdout.splitlines())
    assert (row["level"], row["won"]) == (str(pits), "1")
    assert (
        episodes(tmp_path / "level=0.rules", "--levels", pits, "--time-limit=8")[0]["fitness"]
        == row["fitness"]
    )


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["evaluate", "astar", "--levels", DOZEN, "--length", 90], "is for generated levels"),
        (["evaluate", "astar", "--levels", DOZEN, "--level-seeds", 12], "numbered 0 to 11"),
        (["evaluate", "astar", "--levels", "missing"], "missing: No such file"),
        (["evaluate", "astar", "--levels", "."], "holds no such levels"),
        (["trace", "--agent", "astar", "--levels", DOZEN], "pick one by --level-seed"),
        (["evolve", "--test-levels", DOZEN, "--out", "run.h5"], "go with --levels"),
        (["evaluate", "astar", "--levels", *sorted(DOZEN.iterdir())], "give it their folder"),
        (["evolve", "--levels", *sorted(DOZEN.iterdir())], "give it their folder"),
        (["sweep", "--levels", "missing", "--out", "sweep"], "missing: No such file"),
    ],
)
def test_refusals(tmp_path, arguments, reason):
    assert reason in marevo(*arguments, status=2, cwd=tmp_path).stderr
    assert list(tmp_path.iterdir()) == []

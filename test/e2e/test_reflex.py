"""Reflex rules and vocabularies, as people write them, in every tool."""

import csv
import re

import h5py
import pytest
from harness import ROOT, SMALL_SUITE, marevo
from run_files import assert_same_results, manifest

SEEDS = ["--level-seeds", "1..5"]
QUICK = [*SMALL_SUITE, "--lambda", "64", "--seed", "1", "--generations", "3"]
CLEAN = """if on_ground and pit_distance <= 12 then right jump speed
if not on_ground and -24 <= landing_to_pit <= 8 then left shoot
if size = 2 and wall_distance >= 41 then right
otherwise right jump
"""


def written(folder, text, name="mine.rules"):
    (folder / name).write_text(text, newline="")
    return folder / name


def scores(*arguments):
    rows = marevo("evaluate", *arguments, "--format", "csv").stdout.splitlines()
    return [float(row["fitness"]) for row in csv.DictReader(rows)]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff# A title\r\n\r\n" + CLEAN.upper().replace("\n", "\r\n").rstrip(),
        """IF pit_distance<13 and on_ground==1 THEN jump,speed,right # why
        if landing-to-pit >= -24 pixels and 9 > landing_to_pit and not on_ground then shoot+left
        if 40 < wall_distance and size = 2.0 then right
        otherwise right jump""",
    ],
)
def test_spellings_of_the_same_rules(tmp_path, text):
    assert marevo("rules", written(tmp_path, text)).stdout == CLEAN


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("if pit_distanse <= 3 then jump", "unknown sensor 'pit_distanse'; did you mean 'pit_di"),
        ("if 9 <= pit_distance <= 3 then jump", "the interval of pit_distance is empty"),
        ("if on_ground and not on_ground then jump", "the interval of on_ground is empty"),
        ("if size < 0 then jump", "the interval of size is empty"),
        ("if pit_distance <= 300 then jump", "300 is out of the range of pit_distance"),
        ("if pit_distance <= 1,5 then jump", "'1,5', which is no whole number"),
        ("if pit_distance then jump", "needs a comparison"),
        ("if not size > 1 then jump", "'not' goes with a sensor alone"),
        ("if size != 1 then jump", "'!=' is not one of"),
        ("if size = 1 or may_jump then jump", "and not 'or'"),
        ("if pit_distance <= 1 cells then jump", "is in pixels, not in cells"),
        ("if may_jump then hop", "'hop' is not a key"),
        ("if may_jump then", "the keys are missing"),
        ("if may_jump then speed shoot", "one or the other"),
        ("of may_jump then jump", "a rule begins with 'if'"),
        ("order most-conditions", "before the rules"),
    ],
)
def test_a_faulty_rule_is_named(tmp_path, line, cause):
    path = written(tmp_path, f"if may_jump then jump\n{line}\n")
    message = marevo("rules", path, status=2).stderr
    assert f"{path}:2: " in message
    assert cause in message


def test_the_order_of_matching(tmp_path):
    rules = "otherwise right speed\nif may_jump then right jump speed\n"
    first = scores(written(tmp_path, rules), *SEEDS)
    assert first == scores(written(tmp_path, "otherwise right speed"), *SEEDS)
    by_count = scores(written(tmp_path, f"order most-conditions\n{rules}"), *SEEDS)
    assert by_count == scores(written(tmp_path, "".join(rules.splitlines(True)[::-1])), *SEEDS)
    assert by_count != first


def test_the_baselines_and_champions_score_as_documented():
    def mean(agent):
        return sum(scores(agent)) / 200

    assert mean("forward-jump") == pytest.approx(15802, abs=1)
    assert mean("hand-reflex") > 21000
    assert mean(ROOT / "data" / "champion-reflex.rules") == pytest.approx(56728, abs=1)
    assert mean(ROOT / "test/fixtures/format-2/reflex.rules") == pytest.approx(44009, abs=1)
    champion = marevo("rules", ROOT / "data" / "champion-reflex.rules").stdout
    assert len(champion.splitlines()) <= 30


def sensors_used(run):
    with h5py.File(run) as file:
        names = re.findall(r"^described (\w+)", file.attrs["vocabulary"].decode(), re.M)
        assert file["parents"][..., 0:-1:3].max() < len(names)
        return names


def test_options_pick_among_the_sensors(tmp_path):
    everything = re.findall(r"^sensor (\w+)", marevo("sensors").stdout, re.M)
    evolve = ["evolve", "--genome", "reflex", *QUICK, "--force", "--out", tmp_path / "run.h5"]
    marevo(*evolve, "--sensors", "wall_distance,on_ground")
    assert sensors_used(tmp_path / "run.h5") == ["on_ground", "wall_distance"]
    marevo(*evolve, "--without-sensors", "size")
    assert sensors_used(tmp_path / "run.h5") == everything[1:]
    assert "unknown sensor 'wal'" in marevo(*evolve, "--sensors", "wal", status=2).stderr
    refusal = marevo("evolve", "--sensors", "size", "--out", tmp_path / "v1.h5", status=2).stderr
    assert "--genome v1 has no use for --sensors" in refusal


def test_a_run_carries_its_vocabulary(tmp_path):
    text = "sensors = wall_distance, may_jump\nactions = right jump, left\norder = first\n"
    words = written(tmp_path, text, "words.txt")
    evolve = ["evolve", "--genome", words, *QUICK]
    marevo(*evolve, "--generations", 6, "--out", tmp_path / "whole.h5")
    marevo(*evolve, "--out", tmp_path / "run.h5")
    longer = [*evolve, "--generations", 6, "--resume", "--out", tmp_path / "run.h5"]
    words.write_text(text.replace("left", "right"))
    assert "has changed since" in marevo(*longer, status=2).stderr
    words.unlink()
    marevo(*longer)
    assert_same_results(tmp_path / "run.h5", tmp_path / "whole.h5")

    origin, *rules = marevo("rules", tmp_path / "run.h5").stdout.splitlines()
    assert re.match(r"# From run.h5: the champion.* --strategy race --seed 1", origin)
    assert all(rule.endswith(("right jump", "left")) for rule in rules)
    printed = written(tmp_path, "\n".join(rules))
    assert scores(printed, *SMALL_SUITE, *SEEDS) == scores(tmp_path / "run.h5", *SEEDS)


def test_the_list_of_sensors_is_the_default_vocabulary(tmp_path):
    words = written(tmp_path, marevo("sensors").stdout, "all.txt")
    for genome, name in ((words, "file.h5"), ("reflex", "default.h5")):
        marevo("evolve", "--genome", genome, *QUICK, "--out", tmp_path / name)
    with h5py.File(tmp_path / "file.h5") as first, h5py.File(tmp_path / "default.h5") as second:
        assert list(first["checksum"]) == list(second["checksum"])


def all_actions():
    keys = ["left", "right", "down", "jump"]
    sets = [[key for bit, key in enumerate(keys) if mask >> bit & 1] for mask in range(16)]
    return [" ".join([*held, last]) for last in ("none", "speed", "shoot") for held in sets]


@pytest.mark.parametrize("strategy", ["race", "plus"])
def test_every_action_at_once(tmp_path, strategy):
    words = written(tmp_path, f"sensors size stalled\nactions {', '.join(all_actions())}", "v.txt")
    out = ["--out", tmp_path / "run.h5"]
    marevo("evolve", "--genome", words, "--strategy", strategy, *QUICK, *out, ranks=2)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("sensors size, sise", ":1: unknown sensor 'sise'"),
        ("sensors size size", ":1: two sensors are named size"),
        (
            "sensors size\nactions " + ", ".join([*all_actions(), "left"]),
            ":2: the action 'left' is named",
        ),
        ("sensors size\nactions left, left", ":2: the action 'left' is named twice"),
        ("sensors size\nactions right\tleft", ":2: a tab may divide keys or actions"),
        ("sensors size\nactions =", ":2: the line names no action"),
        ("sensors size\norder last", ":2: the order is 'first' or"),
        ("My senses\nsensors size", ":1: a line begins with sensors"),
        ("actions left", ": names no sensors"),
    ],
)
def test_a_faulty_vocabulary_is_named_once_on_any_ranks(tmp_path, text, cause):
    words = written(tmp_path, text, "words.txt")
    done = marevo("evolve", "--genome", words, "--out", tmp_path / "run.h5", ranks=2, status=2)
    assert done.stderr.count(f"{words}{cause}") == 1
    assert not (tmp_path / "run.h5").exists()


def test_a_trace_gives_readings_in_their_units_and_the_rule_that_they_meet():
    lines = marevo("trace", "--agent", "hand-reflex", "--difficulty", 3, "--explain").stdout
    steps = [dict(re.findall(r"(\w+)=(\S+)", line)) for line in lines.splitlines()[:-1]]
    meets = [step["on_ground"] == "1" and int(step["pit_distance"]) <= 12 for step in steps]
    assert any(meets)
    assert meets == [step["rule"] == "1" for step in steps]
    assert min(int(step["speed_y"]) for step in steps) < 0


def test_explain_gives_the_worth_of_each_rule_and_sensor(tmp_path):
    rules = marevo("rules", "hand-reflex").stdout.splitlines(True)
    report = marevo("rules", "hand-reflex", "--explain", *SEEDS).stdout
    whole = sum(scores("hand-reflex", *SEEDS)) / 5
    without_third = written(tmp_path, "".join(rules[:2] + rules[3:]))
    loss = pytest.approx(whole - sum(scores(without_third, *SEEDS)) / 5, abs=0.06)
    assert float(re.search(r"^ +3 +\S+ +\S+ +(\S+)", report, re.M)[1]) == loss
    # Only the third rule asks about it, and mostly there is no enemy.
    assert float(re.search(r"^enemy_ahead +1 +191 +(\S+)", report, re.M)[1]) == loss
    assert "If on_ground and pit_distance <= 12 pixels, hold right, jump and speed." in report


def test_explain_and_prune_keep_off_the_test_seeds():
    for flag in ("--explain", "--prune"):
        listed = marevo("rules", "hand-v1", flag, "--level-seeds", "2000000000..2000000049")
        assert marevo("rules", "hand-v1", flag).stdout == listed.stdout


def test_pruning_exactly_and_within_a_tolerance(tmp_path):
    rules = marevo("rules", "hand-reflex").stdout
    idle = "if altitude = 255 and stalled = 31 then down\n"
    padded = written(tmp_path, idle + rules + "if on_ground then right speed\n")
    assert marevo("rules", padded, "--prune", *SEEDS).stdout.partition("\n")[2] == rules

    whole, sizes = sum(scores(padded, *SEEDS)) / 5, []
    for tolerance in (0, 8000):
        out = tmp_path / f"{tolerance}.rules"
        marevo("rules", padded, "--prune", "--tolerance", tolerance, *SEEDS, "--out", out)
        assert sum(scores(out, *SEEDS)) / 5 >= whole - tolerance - 1e-6
        sizes.append(len(re.findall(r"^if|^otherwise| and ", out.read_text(), re.M)))
    assert sizes[1] < sizes[0]
    assert "goes with --prune" in marevo("rules", padded, "--tolerance", 1, status=2).stderr


def test_an_ablation_is_one_sweep(tmp_path):
    without = ["--without-sensors", "none", "--without-sensors", "size,stalled"]
    marevo("sweep", "--genome", "v1,reflex", *without, *QUICK, "--out", tmp_path, ranks=2)
    rows = manifest(tmp_path)
    assert [(row["genome"], row["without_sensors"]) for row in rows] == [
        ("v1", ""),
        ("reflex", "none"),
        ("reflex", "size,stalled"),
    ]
    full, less = (sensors_used(tmp_path / row["file"]) for row in rows[1:])
    assert set(full) - set(less) == {"size", "stalled"}
    assert "3 done" in marevo("info", tmp_path).stdout


def test_a_sweep_keeps_its_vocabulary(tmp_path):
    words = written(tmp_path, "sensors size stalled", "words.txt")
    marevo("sweep", "--genome", words, *QUICK, "--out", tmp_path / "sweep")
    words.write_text("sensors size")
    marevo("sweep", "--repeats=2", "--out", tmp_path / "sweep")
    words.unlink()
    marevo("sweep", "--repeats=3", "--out", tmp_path / "sweep")
    runs = sorted((tmp_path / "sweep").glob("*.h5"))
    assert [sensors_used(run) for run in runs] == [["size", "stalled"]] * 3
    assert "sensors = size stalled" in marevo("info", runs[0]).stdout


def test_all_sensors_and_one_that_is_left_out_already():
    assert marevo("sensors", "--sensors=all").stdout == marevo("sensors").stdout
    fewer = marevo("sensors", "--sensors=size", "--without-sensors=stalled").stdout
    assert fewer == marevo("sensors", "--sensors=size").stdout


def test_a_sweep_never_mixes_in_an_edited_vocabulary(tmp_path):
    vocabulary = written(tmp_path, "sensors = on_ground\n", "mine.vocab")
    sweep = ["sweep", "--genome", vocabulary, *QUICK, "--repeats", 1, "--out", tmp_path / "sweep"]
    marevo(*sweep)
    written(tmp_path, "sensors = may_jump\n", "mine.vocab")
    marevo(*sweep)
    (copy,) = (tmp_path / "sweep").glob("vocabulary-*")
    assert "may_jump" not in copy.read_text()
    copy.unlink()
    assert "made with another vocabulary" in marevo(*sweep, status=1).stderr

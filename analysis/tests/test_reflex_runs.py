"""Reflex runs and budgets of steps, in Python."""

import pytest

import marevo

SMALL = ["--length=100", "--difficulties=1,5", "--types=0", "--seed=2"]


def test_rules_read_as_the_command_prints_them(tmp_path):
    path = tmp_path / "run.h5"
    marevo.call(
        "evolve", "--genome=reflex", "--strategy=plus", *SMALL, "--steps=1e5", "--out", path
    )
    run = marevo.load(path)
    for generation in range(len(run.generations)):
        lines = [
            f"if {conditions} then {action}" if conditions else f"otherwise {action}"
            for conditions, action in run.rules(generation).itertuples(index=False)
        ]
        assert lines == marevo.call("rules", path, "--generation", generation).splitlines()[1:]
    assert list(run.sensors.loc["pit_distance", ["least", "most", "unit"]]) == [-64, 191, "pixels"]
    assert "of 100000 steps, finished" in repr(run)
    assert "vocabulary" not in run.options
    (line, *_) = marevo.plot.learning_curve(run, run.evaluate("hand-reflex"), x="steps").lines
    assert line.get_xdata()[-1] == run.generations["steps"].sum()


def test_a_sweep_by_steps(tmp_path):
    options = ["--strategy=plus,race", "--lambda=20", "--repeats=2", "--steps=3e5"]
    marevo.call("sweep", *SMALL, *options, "--out", tmp_path)
    sweep = marevo.load_sweep(tmp_path)
    assert (sweep["status"] == "finished").all()
    assert (sweep["steps_done"] >= 3e5).all()
    ax = marevo.plot.bands(marevo.load_sweep(tmp_path, per="generation"), x="steps")
    assert [line.get_xdata()[-1] >= 3e5 for line in ax.lines[:-1]] == [True, True]

    conf = tmp_path / "sweep.conf"
    conf.write_text(conf.read_text().replace("300000", "3000000"))
    assert (marevo.load_sweep(tmp_path)["status"] == "unfinished").all()
    with pytest.raises(marevo.InputError, match="only reflex rules"):
        _ = marevo.load(tmp_path / sweep["file"][0]).sensors

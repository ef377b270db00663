import shutil

import numpy as np
import pytest
from samples import spoil_sweep

import marevo


def test_a_row_for_each_run(sweep_path):
    sweep = marevo.load_sweep(sweep_path)
    assert marevo.swept_options(sweep) == ["mu", "lambda"]
    assert marevo.swept_options(sweep[sweep["mu"] == 1]) == ["lambda"]
    assert list(sweep["status"]) == ["finished"] * 18
    for _, row in sweep[::5].iterrows():
        run = marevo.load(sweep_path / row["file"])
        assert all(row[name] == run.options[name] for name in ("mu", "lambda", "seed"))
        assert row["champion_generation"] == run.champion.generation
        assert row["champion_validation"] == run.champion.validation
        assert row["champion_test"] == run.champion.test
        assert row["mean_best"] == pytest.approx(run.generations["best"].mean())
        assert row["evaluations_done"] == 50 * (row["mu"] + row["lambda"])


def test_no_run_is_dropped_in_silence(sweep_path, tmp_path):
    folder = spoil_sweep(sweep_path, tmp_path / "grid")
    sweep = marevo.load_sweep(folder).sort_values(["mu", "lambda", "repeat"], ignore_index=True)
    spoilt = ["missing", "unfinished", "failed", "unreadable"]
    assert list(sweep["status"]) == spoilt + ["finished"] * 14
    assert list(sweep["generations_done"][:5]) == [0, 30, 0, 0, 50]
    assert sweep["message"][2] == "No space left on device"
    assert "cut off" in sweep["message"][3]
    assert sweep["champion_generation"][1] == 24

    summary = marevo.summarise(marevo.cell_scores(sweep, "champion_validation"))
    assert list(summary.index[:2]) == ["mu=1, lambda=4", "mu=1, lambda=10"]
    assert list(summary["missing"]) == [3, 1, 0, 0, 0, 0]
    assert summary["mean"].iloc[1] == pytest.approx(sweep["champion_validation"][4:6].mean())

    curves = marevo.load_sweep(folder, per="generation")
    assert list(curves["file"].value_counts()[sweep["file"][:5]]) == [1, 30, 1, 1, 50]
    assert set(curves["status"][curves["best"].isna()]) == {"missing", "failed", "unreadable"}
    for file in sweep["file"][[1, 17]]:
        rows, run = curves[curves["file"] == file], marevo.load(folder / file)
        assert list(rows["generation"]) == list(run.generations.index)
        assert list(rows["best"]) == list(run.generations["best"])


def test_a_sweep_that_has_not_started(sweep_path, tmp_path):
    shutil.copy(sweep_path / "manifest.csv", tmp_path)
    for per in ("run", "generation"):
        assert list(marevo.load_sweep(tmp_path, per)["status"]) == ["missing"] * 18
    assert np.isnan(marevo.cell_scores(marevo.load_sweep(tmp_path)).to_numpy()).all()


def test_options_of_every_type(mixed_sweep_path):
    sweep = marevo.load_sweep(mixed_sweep_path)
    assert set(sweep["difficulties"]) == {"1", "1,5"}
    assert list(sweep["rules"].isna()) == list(sweep["genome"] == "table")
    cells = marevo.cell_scores(sweep).columns
    assert len(cells) == 12
    assert "genome=v1, rules=5, evaluations=16, difficulties=1,5" in cells
    assert "genome=table, evaluations=32, difficulties=1" in cells
    curves = marevo.load_sweep(mixed_sweep_path, per="generation")
    assert set(curves["evaluations"]) == {16, 32}
    assert set(curves["evaluations_done"]) == {8, 16, 24, 32}


def test_what_is_not_a_sweep(run_path, sweep_path, tmp_path):
    for path, message in [
        (run_path, r"load\(\) reads a run"),
        (tmp_path, "no manifest.csv"),
        (tmp_path / "absent", "No such file"),
    ]:
        with pytest.raises(marevo.InputError, match=message):
            marevo.load_sweep(path)
    with pytest.raises(marevo.InputError, match="a row for each run"):
        marevo.cell_scores(marevo.load_sweep(sweep_path, per="generation"))
    with pytest.raises(marevo.InputError, match=r"not one of: .*champion_test"):
        marevo.cell_scores(marevo.load_sweep(sweep_path), "test")


@pytest.mark.parametrize(
    ("budget", "small", "large"), [("generations", 2, 4), ("evaluations", 20, 41)]
)
def test_a_run_that_an_extension_has_not_reached_is_unfinished(tmp_path, budget, small, large):
    sweep = ["sweep", "--out", tmp_path, "--length", 50, "--lambda", 4, "--seed", 1]
    marevo.call(*sweep, "--mu", "1,2", f"--{budget}", small)
    marevo.call(*sweep, "--mu", 2, f"--{budget}", large)
    assert list(marevo.load_sweep(tmp_path)["status"]) == ["unfinished", "finished"]

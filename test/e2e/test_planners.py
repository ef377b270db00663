"""v2, v3 and astar as whole agents, and the champions that are shipped."""

import io

import h5py
import numpy as np
import pandas as pd
import pytest
from harness import ROOT, SMALL_SUITE, marevo

DATA = ROOT / "data"


def episodes(*arguments, ranks=None):
    done = marevo("evaluate", *arguments, "--format", "csv", ranks=ranks)
    return pd.read_csv(io.StringIO(done.stdout))


def mean_score(agent, seeds):
    return episodes(agent, "--level-seeds", seeds).groupby("level_seed").fitness.sum().mean()


@pytest.mark.parametrize(
    ("seeds", "figure", "ladder"),
    [
        ("5000..5499", 14_229, ["hand-v1", "champion-v1", "forward-jump", "champion-v1-race"]),
        ("5000..5099", 21_438, ["progress-v2", "hand-v2", "champion-v2"]),
        ("5000..5014", 55_444, ["progress-v3", "hand-v3", "champion-v3"]),
        ("5000..5005", 60_000, ["progress-v3", "astar"]),
    ],
)
def test_each_agent_beats_the_figure_and_the_agent_before_it(tmp_path, seeds, figure, ladder):
    """A planner reaches the figures with no rule but "always progress", so they say too little."""
    paths = {path.stem: path for path in DATA.glob("*.rules")}
    for version in ("v2", "v3"):
        header = marevo("rules", f"hand-{version}").stdout.splitlines()[0]
        paths[f"progress-{version}"] = path = tmp_path / f"{version}.rules"
        path.write_text(f"{header}\n- - - - - - - | progress\n")
    scores = [figure, *(mean_score(paths.get(name, name), seeds) for name in ladder)]
    assert (np.diff(scores) > 0).all(), scores


@pytest.mark.parametrize("agent", ["hand-v2", "hand-v3", "astar"])
def test_an_episode_does_not_depend_on_those_played_before_it(agent):
    suite = ["--length", "150", "--difficulties", "5,20"]
    forwards = episodes(agent, *suite, "--level-seeds", "1,2,3")
    backwards = episodes(agent, *suite, "--level-seeds", "3,2,1", ranks=3)
    backwards = backwards.sort_values("level_seed", kind="stable", ignore_index=True)
    pd.testing.assert_frame_equal(forwards, backwards)


@pytest.mark.parametrize("agent", ["hand-v2", "hand-v3", "astar"])
@pytest.mark.parametrize("odd", [["--edition", "2009"], ["--creatures", "off"], ["--mode", "0"]])
def test_planners_win_levels_of_every_sort_that_a_blind_agent_loses(agent, odd):
    suite = ["--length", "100", "--difficulties", "5", "--types", "0,1,2", "--time-limit", "40"]
    played = episodes(agent, "forward-jump", *suite, *odd, "--level-seeds", "0..9")
    share_won = played.groupby("agent").won.mean()
    assert share_won[agent] >= 0.7
    assert share_won[agent] > share_won["forward-jump"]


@pytest.mark.parametrize("genome", ["v1", "v2", "v3", "table"])
def test_runs_are_the_same_with_any_shortcuts_on_any_ranks(tmp_path, genome):
    options = ["--genome", genome, "--seed", "3", "--generations", "5", "--level-seeds", "7"]
    options += [*SMALL_SUITE, "--time-limit", "8", "--mu", "2", "--lambda", "6"]
    options += ["--mutation", "0.005"]
    runs = []
    for shortcuts, ranks in [("none", None), ("all", 3)]:
        path = tmp_path / f"{shortcuts}.h5"
        marevo("evolve", *options, "--shortcuts", shortcuts, "--out", path, ranks=ranks)
        with h5py.File(path) as run:
            runs.append({name: run[name][:] for name in ("fitness", "parents", "steps")})
            skipped = run["provenance/steps_skipped"][:].sum()
        assert (skipped > 0) == (shortcuts == "all")
    np.testing.assert_equal(*runs)


def test_the_v1_option_file_reproduces_its_champion(tmp_path):
    run = tmp_path / "run.h5"
    marevo("evolve", "--config", DATA / "champion-v1.conf", "--out", run, ranks=2)
    origin, rules = marevo("rules", run).stdout.split("\n", 1)
    assert origin.startswith("# From run.h5: the champion, the best of generation 574")
    assert rules == marevo("rules", DATA / "champion-v1.rules").stdout
    with h5py.File(run) as file:
        assert 15_700 < file["best"][:].mean() < 17_200

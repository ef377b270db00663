"""Playing, searching and evolving in this process."""

import multiprocessing
import os
import pickle
import re
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import h5py
import harness
import numpy as np
import pandas as pd
import pytest
from run_files import assert_same_results, done, wait_until

import marevo

SMALL = {"length": 100, "difficulties": [1, 5], "types": [0]}
EXAMPLES = harness.ROOT / "examples" / "python"
NUMBERS = ["fitness", "steps", "mode", "time_left", "coins", "kills", "fire_kills", "won"]


def script(text, *arguments, ranks=None, **options):
    launcher = ["mpirun", "-n", str(ranks)] if ranks else []
    line = [*launcher, sys.executable, "-c", text, *map(str, arguments)]
    finished = subprocess.run(
        line, capture_output=True, text=True, timeout=120, check=False, **options
    )
    assert finished.returncode == 0, finished.stderr
    return finished.stdout


def by_command(*arguments):
    return marevo.episodes.parse_episodes(marevo.call("evaluate", *arguments, "--format=csv"), "")


@pytest.mark.parametrize("genome", ["v1", "v2", "table", "reflex"])
def test_play_equals_the_command_at_any_threads(genome, tmp_path):
    evaluator = marevo.Evaluator(genome=genome, suite="paper", weight_kills=7.3, threads=1, **SMALL)
    genomes = evaluator.random(6, seed=1)
    outcomes = evaluator.play(genomes, level_seeds=[4, 2])
    files = [tmp_path / f"{i}.{'table' if genome == 'table' else 'rules'}" for i in range(6)]
    for file, each in zip(files, genomes, strict=True):
        file.write_text(evaluator.rules(each))
        np.testing.assert_array_equal(evaluator.genome(file), each)
        np.testing.assert_array_equal(evaluator.genome(file.read_text()), each)
    expected = by_command(*files, *harness.SMALL_SUITE, "--weight-kills=7.3", "--level-seeds=4,2")
    for name in NUMBERS:
        np.testing.assert_array_equal(outcomes[name].ravel(), expected[name])
    for more in ({"threads": 3}, {"shortcuts": "none"}):
        other = marevo.Evaluator(genome=genome, suite="paper", weight_kills=7.3, **SMALL, **more)
        assert (
            other.play(genomes.reshape(6, -1).astype(int), [4, 2]).tobytes() == outcomes.tobytes()
        )


def test_behaviour_is_what_a_trace_shows():
    evaluator = marevo.Evaluator(difficulties=3, types=0)
    (outcome,) = evaluator.play([evaluator.genome("forward-jump")], 5).ravel()
    trace = marevo.call("trace", "--agent=forward-jump", "--difficulty=3", "--level-seed=5")
    steps = np.array([line.split()[1:11] for line in trace.splitlines()])
    y, on_ground, may_jump = (steps[:, column].astype(float) for column in (5, 8, 9))
    assert outcome["jumps"] == (may_jump[:-1] * (steps[1:, 0].astype(int) >> 3 & 1)).sum() > 3
    assert outcome["air_steps"] == (1 - on_ground[1:]).sum()
    assert outcome["mean_height"] == pytest.approx((240 - y[1:].astype(int)).mean())


@pytest.mark.parametrize("genome", ["v1", "table"])
def test_operators_are_seeded_and_leave_their_input(genome):
    evaluator = marevo.Evaluator(genome=genome, mutation=0.1, crossover=0.9)
    a, b = evaluator.random(8, seed=1), evaluator.random(8, seed=2)
    mutants = evaluator.mutate(a, seed=3)
    np.testing.assert_array_equal(a, evaluator.random(8, seed=1))
    np.testing.assert_array_equal(mutants, evaluator.mutate(a, seed=3))
    assert (mutants != a).any()
    assert (mutants != evaluator.mutate(a, seed=4)).any()
    first, second = evaluator.cross(a, b, seed=5)
    assert (first != a).any()
    assert (((first == a) & (second == b)) | ((first == b) & (second == a))).all()


GOOD = np.zeros((2, 20, 12), np.int8)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda e: e.play(GOOD[0], [1]), "single genome"),
        (lambda e: e.play(GOOD[:, :3], [1]), "shape"),
        (lambda e: e.play([[1], [1, 2]], [1]), "rectangular|whole"),
        (lambda e: e.play(GOOD + 0.5, [1]), "whole numbers"),
        (lambda e: e.play(GOOD.astype(int) + 256, [1]), "from -128 to 127"),
        (lambda e: e.play(GOOD + 9, [1]), "genome 0: row 0 has 9 for size"),
        (lambda e: e.play(None, [1]), "whole numbers"),
        (lambda e: e.play(GOOD, [2**31]), "level seeds must lie"),
        (lambda e: e.play(GOOD, "1"), "whole numbers"),
        (lambda e: e.play(GOOD, range(10**6)), "more than the limit"),
        (lambda e: e.mutate(GOOD - 5), "row 0 has -5"),
        (lambda e: e.cross(GOOD, GOOD[:1]), "pair off"),
        (lambda e: e.random(-1), "count is -1"),
        (lambda e: e.random(1, seed="a"), "not a whole number"),
        (lambda e: e.genome("hand-v2"), "it is v2"),
        (lambda e: e.genome("a\0b"), "not a text"),
        (lambda e: e.rules("astar"), "no rules"),
        (lambda e: e.explain("astar"), "no rules"),
        (lambda e: e.evaluate(), "no agent"),
        (lambda e: e.evaluate(GOOD), "name several in a dict"),
        (lambda e: e.replay({"a": "astar", "b": "astar"}), "one agent"),
        (lambda e: e.evaluate(lambda seen: 32, level_seeds=1), "0 to 31"),
        (lambda e: e.evaluate(lambda seen: None, level_seeds=1), "whole numbers"),
        (lambda e: marevo.Evaluator(mutaton=0.1), "did you mean --mutation"),
        (lambda e: marevo.Evaluator(comm=3), "not an mpi4py communicator"),
        (lambda e: marevo.evolve(), "--out is needed"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(marevo.InputError, match=cause):
        call(marevo.Evaluator())


def total(evaluator):
    return evaluator.play(evaluator.random(9, seed=1), [1, 2])["fitness"].sum()


def test_pickling_forks_and_threads():
    evaluator = marevo.Evaluator(threads=2, **SMALL)
    expected = total(evaluator)
    assert total(pickle.loads(pickle.dumps(evaluator))) == expected
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(total, [evaluator] * 12)) == {expected}
    child = multiprocessing.get_context("fork").Process(
        target=lambda: os._exit(7 if total(evaluator) == expected else 1)
    )
    child.start()
    child.join(30)
    assert child.exitcode == 7
    with pytest.raises(TypeError, match="cannot be pickled"):
        pickle.dumps(marevo.Search())


ON_RANKS = """
import hashlib, sys, marevo
from mpi4py import MPI
evaluator = marevo.Evaluator(comm=MPI.COMM_WORLD, length=100, genome="reflex")
if sys.argv[1] == "alike" or not evaluator.serve():
    genomes = evaluator.random(5, seed=1)
    for bad in (genomes[:, 1:], genomes * 0 + 99):
        try:
            evaluator.play(bad, [1])
            sys.exit("it was played")
        except marevo.InputError:
            pass
    outcomes = evaluator.play(genomes, [1, 2, 3])
    alone = marevo.Evaluator(length=100, genome="reflex").play(genomes, [1, 2, 3])
    second = marevo.Evaluator(comm=MPI.COMM_WORLD, types=2, length=50)
    assert second.play(second.random(4, seed=1), [1]).shape == (4, 1, 6)
    print(outcomes.tobytes() == alone.tobytes())
"""


@pytest.mark.parametrize(("style", "ranks", "answers"), [("alike", 3, 3), ("serve", 7, 1)])
def test_on_ranks(style, ranks, answers):
    assert script(ON_RANKS, style, ranks=ranks).count("True") == answers


@pytest.mark.parametrize("options", [{"mu": 2, "lambda_": 8}, {"genome": "reflex", "lambda_": 32}])
def test_search_and_evolve_equal_the_command(tmp_path, options):
    options = options | SMALL | {"seed": 3, "generations": 4}
    run = marevo.evolve(out=tmp_path / "run.h5", **options)
    flags = [f"--{name.rstrip('_')}={marevo.config.spelled(v)}" for name, v in options.items()]
    marevo.call("evolve", *flags, "--out", tmp_path / "command.h5")
    assert_same_results(run.path, tmp_path / "command.h5")

    search, evaluator = marevo.Search(**options), marevo.Evaluator(**options)
    with pytest.raises(marevo.InputError, match="nothing has been asked"):
        search.tell(None)
    while search.generation < 4:
        outcomes = evaluator.play(*search.ask())
        with pytest.raises(marevo.InputError, match="shape"):
            search.tell(outcomes[:, :, :1])
        changed = outcomes.copy()
        changed["fitness"] += 1
        with pytest.raises(marevo.InputError, match="it was changed"):
            search.tell(changed)
        assert len(search.ask()[0]) == len(outcomes)
        search.tell(outcomes)
    np.testing.assert_array_equal(search.best[0], run.dataset["parents"][-1, 0])
    assert search.best[1] == run.generations["best"].iloc[-1]


def test_ctrl_c_leaves_a_run_that_resumes(tmp_path):
    """The generations would go on for minutes."""
    text = (
        "import marevo, signal\n"
        # A shell makes its background jobs ignore Ctrl-C, and the tests may be one.
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "marevo.evolve(out='run.h5', genome='v2', seed=1, progress=True)"
    )
    with subprocess.Popen(
        [sys.executable, "-c", text], cwd=tmp_path, stderr=subprocess.PIPE
    ) as job:
        wait_until(lambda: done(tmp_path / "run.h5") > 0)
        job.send_signal(signal.SIGINT)
        errors = job.communicate(timeout=20)[1].decode()
    assert re.search(r"\r\[ +\] generation [1-9]\d* of 1,000", errors)
    assert errors.endswith("KeyboardInterrupt\n")
    before = done(tmp_path / "run.h5")
    run = marevo.evolve(out=tmp_path / "run.h5", resume=True, max_time=0.3)
    assert not run.finished
    assert len(run.generations) >= before
    assert len(run.provenance) == 2


def hop(seen):
    return 18 + 8 * bool(seen["mario"][6] or not seen["mario"][5])


def test_an_agent_in_any_form_scores_and_replays_alike():
    evaluator = marevo.Evaluator()
    table = pd.DataFrame(
        {"conditions": ["not may_jump and on_ground", ""], "action": "right speed"}
    )
    forms = {
        "genome": evaluator.genome("forward-jump"),
        "text": evaluator.rules("forward-jump"),
        "function": hop,
        "batched": marevo.Policy(
            lambda seen: 18 + 8 * ((seen[:, 1] == 1) | (seen[:, 2] == 0)), "v1", batched=True
        ),
    }
    episodes = evaluator.evaluate("forward-jump", forms, level_seeds=range(25))
    expected = by_command("forward-jump", "--level-seeds=0..24").drop(columns="agent")
    for _, own in episodes.groupby("agent"):
        pd.testing.assert_frame_equal(own.drop(columns="agent").reset_index(drop=True), expected)
    assert (
        evaluator.rules(table).splitlines()[0] == "if on_ground and not may_jump then right speed"
    )
    assert len(marevo.agent_scores(evaluator.evaluate("hand-v1"))) == 200

    pages = [evaluator.replay(agent, level_seed=3).html for agent in (hop, forms["genome"])]
    endings = [re.findall(r'"ending":"\w+","distance":[\d.]+', page) for page in pages]
    assert len(endings[0]) == 12
    assert endings[0] == endings[1]


def test_explain_and_prune_as_the_command_does(run_path):
    run = marevo.load(run_path)
    evaluator = marevo.Evaluator(**run.suite)
    for agent in (run, run.rules()):
        assert evaluator.explain(agent) == marevo.call("rules", run_path, "--explain")
    for tolerance, flags in ((None, []), (50, ["--tolerance=50"])):
        printed = marevo.call("rules", run_path, "--prune", *flags).split("\n", 2)[2]
        assert evaluator.prune(evaluator.genome(run), tolerance=tolerance) == printed


TWICE = """
import sys, marevo
if sys.argv[2] == "mpi4py":
    from mpi4py import MPI
run = marevo.load(sys.argv[1])
scores = [run.evaluate("hand-v1", level_seeds="1..3")["fitness"].sum() for _ in range(2)]
marevo.run.has_library = lambda: False
scores += [run.evaluate("hand-v1", level_seeds="1..3")["fitness"].sum() for _ in range(2)]
print(max(scores) - min(scores) < 1e-6)
"""


@pytest.mark.parametrize("style", ["plain", "mpi4py"])
def test_a_run_evaluates_twice_under_mpirun(run_path, style):
    assert script(TWICE, run_path, style, ranks=2).count("True") == 2


def test_an_attribute_of_the_users_is_no_option_of_the_suite(run_path, tmp_path):
    path = shutil.copy(run_path, tmp_path)
    with h5py.File(path, "r+") as file:
        file.attrs["weight_note"] = "tried by hand"
    run = marevo.load(path)
    assert run.evaluate(run.path, level_seeds=[2100000000])["fitness"].sum() == pytest.approx(
        run.dataset["champion_test"].values[0]
    )
    old = marevo.load(harness.ROOT / "test/fixtures/format-1/unfinished.h5")
    assert old.suite.keys() == run.suite.keys()


def test_a_run_extended_by_itself_is_done_for_its_sweep(tmp_path):
    sweep = ["sweep", *harness.SMALL_SUITE, "--mu=1,2", "--generations=4", "--out", tmp_path]
    marevo.call(*sweep)
    marevo.call("evolve", "--resume", "--generations=6", "--out", tmp_path / "mu=1_repeat=0.h5")
    assert "2 done, 0 running, 0 stopped" in marevo.call("info", tmp_path)
    assert "2 of 2 runs are done, 2 of them from before" in marevo.call(*sweep)
    table = marevo.load_sweep(tmp_path)
    assert list(table["status"]) == ["finished", "finished"]
    assert list(table["generations_done"]) == [6, 4]


def test_lineage(run_path):
    run = marevo.load(run_path)
    line = run.lineage(-1)
    assert list(line.index) == list(range(80))
    assert line["fitness"].iloc[-1] == run.generations["best"].iloc[-1]
    # Those after the children are parents that survived.
    survivors = line["individual"] >= run.options["lambda"]
    assert (line["changed"][survivors] == 0).all()
    assert (line["changed"][~survivors].iloc[1:] > 0).all()
    assert run.lineage().index[-1] == run.champion.generation


def test_tables_and_figures_for_a_paper(run_path, tmp_path):
    scores = pd.DataFrame({r"[a_1] 5% & \x": [1.0, 2, 3, 4], "$#~^{<": [2.0, 2, 0, 1500]})
    table = marevo.compare(scores)
    assert table["a12"].item() == (1 + 2 + 3 + 3) / 16
    body = marevo.to_latex(table) + marevo.to_latex(marevo.summarise(scores[:1]))
    text = rf"\documentclass{{article}}\begin{{document}}{body}\end{{document}}"
    (tmp_path / "paper.tex").write_text(text)
    marevo.plot.learning_curve(marevo.load(run_path)).figure.savefig(tmp_path / "curve.pdf")
    assert b"/Type3" not in (tmp_path / "curve.pdf").read_bytes()
    assert b"/FontFile2" in (tmp_path / "curve.pdf").read_bytes()
    if not shutil.which("pdflatex"):
        pytest.skip("needs pdflatex")
    line = ["pdflatex", "-halt-on-error", "-interaction=batchmode", "paper.tex"]
    subprocess.run(line, cwd=tmp_path, check=True, capture_output=True)


def test_options_that_are_coupled_get_no_heat_map(tmp_path):
    (tmp_path / "cells.csv").write_text("mu,lambda\n1,4\n2,6\n")
    options = ["--cells", tmp_path / "cells.csv", "--rules=5,9", "--generations=2"]
    marevo.call("sweep", *harness.SMALL_SUITE, *options, "--out", tmp_path / "sweep")
    names = [name for name, _ in marevo.report.sweep_figures(tmp_path / "sweep", "generation")]
    assert [name for name in names if "heat" in name] == [
        "heat-map-rules-mu",
        "heat-map-rules-lambda",
    ]


def test_the_heavy_libraries_are_imported_on_demand():
    text = "import sys, marevo; marevo.Evaluator(); print(*sys.modules)"
    assert not {"matplotlib", "scipy", "pandas", "xarray", "h5py"} & set(script(text).split())


def test_the_deap_example_alone_and_on_ranks():
    def output(*line):
        return subprocess.check_output([*line, "4"], cwd=EXAMPLES, text=True)

    alone = output(sys.executable, "-B", "deap_rules.py")
    best = [float(score) for score in re.findall(r"^\d+\s+\d+\s+(\S+)", alone, re.M)]
    assert best[-1] > best[0]
    assert output("mpirun", "-n", "3", sys.executable, "-B", "deap_rules_mpi.py") == alone


def test_what_was_passed_may_change_afterwards(tmp_path):
    difficulties = [1]
    evaluator = marevo.Evaluator(difficulties=difficulties, length=100)
    before = evaluator.evaluate("hand-v1", level_seeds=range(50))
    difficulties += range(2, 10)
    pd.testing.assert_frame_equal(evaluator.evaluate("hand-v1", level_seeds=range(50)), before)

    early = marevo.evolve(out=tmp_path / "run.h5", generations=1, seed=1, **SMALL)
    late = marevo.evolve(out=tmp_path / "run.h5", generations=12, resume=True)
    for run in (early, late):
        np.testing.assert_array_equal(evaluator.genome(run), run.dataset["champion"])


def test_latex_keeps_the_digits_of_labels_and_shares():
    table = pd.DataFrame({"won": [0.4, 0.55]}, pd.Index([0.01, 0.005], name="mutation"))
    assert "0.005 & $0.550$" in marevo.to_latex(table)


REUSED = """
import sys, marevo
from mpi4py import MPI
world = MPI.COMM_WORLD
alone = marevo.Evaluator(length=60)
genomes = alone.random(6, seed=world.rank)
for colours, roots in (([0, 0, 1], [0, 0, 2]), ([0, 1, 1], [0, 1, 1])):
    comm = world.Split(colours[world.rank])
    outcomes = marevo.Evaluator(comm=comm, length=60).play(genomes, [1])
    assert outcomes.tobytes() == alone.play(alone.random(6, seed=roots[world.rank]), [1]).tobytes()
    comm.Free()
options = dict(length=100, difficulties=1, generations=3, seed=1, comm=world)
run = marevo.evolve(out=sys.argv[1] + "/run.h5", genome="reflex", lambda_=16, **options)
assert list(run.provenance["ranks"]) == [3]
grid = marevo.sweep(out=sys.argv[1] + "/s", mu=[1, 2], types=[[0], [0, 1]], **options)
assert list(grid["status"]) == ["finished"] * 4
evaluator = marevo.Evaluator(comm=world, length=60)
if not evaluator.serve():
    assert evaluator.evaluate("hand-v1").equals(alone.evaluate("hand-v1"))
MPI.Finalize()
print("done")
"""


def test_communicators_may_be_freed_and_mpi_finalized(tmp_path):
    assert script(REUSED, tmp_path, ranks=3).count("done") == 3


def test_steps_and_losses_of_a_planner():
    evaluator = marevo.Evaluator(length=120)
    (played,) = evaluator.evaluate("hand-v2", level_seeds=[4]).iloc[[5]].itertuples()
    steps = evaluator.steps("hand-v2", level_seed=4, level=5)
    assert len(steps) == played.steps - 1
    assert abs(steps["x"].iloc[-1] - played.distance) < 30
    assert {"keys", "rule", "pit_distance", "leap_safe", "ul"} <= set(steps)
    losses = evaluator.losses("hand-v2", level_seeds=[4])
    assert losses["losses"].sum() == (~evaluator.evaluate("hand-v2", level_seeds=[4])["won"]).sum()

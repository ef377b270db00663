"""The network, the evolution strategy, and genomes from plug-ins."""

import csv
import random
import re
import signal
import subprocess
import time

import numpy as np
import pytest
from harness import ROOT, SMALL_SUITE, marevo
from run_files import assert_same_results, done, python_prints, read, running

TREE = ROOT / "examples" / "own-genome" / "tree.c"
CHAMPION = ROOT / "data" / "champion-network.genome"
FEW = ["--sensors=on_ground,may_jump,speed_x,pit_distance,wall_distance,enemy_ahead"]
SMALL = ["--length=90", "--difficulties=3", "--types=0", *FEW, "--seed=1"]
NETWORK = ["--genome=network", "--layers=21,3", "--lambda=32", "--trial-length=80", *SMALL]

FLOATS = """#include <marevo/plugin.h>
typedef const mv_policy_context *context;
static size_t size(context c) { return 2 * sizeof(float); }
static void draw(context c, void *genome, mv_rng *rng) {}
static void spoil(context c, void *g, double rate, mv_rng *rng) { ((float *)g)[1] = 1 / 0.0F; }
static int choose(context c, const void *g, void *memory, const int *r) { return *(float *)g > 0; }
static const mv_genome_type genomes[] = {{"floats", size, draw, spoil, choose, .is_floats = true}};
const mv_plugin marevo_plugin = {MV_PLUGIN_VERSION, .genome_count = 1, .genomes = genomes};
"""


def tree(folder, old="", new=""):
    source = TREE.read_text()
    assert old in source
    folder.mkdir(exist_ok=True)
    line = ["cc", "-O2", "-shared", "-fPIC", f"-I{ROOT}/include", "-xc", "-", "-o", "tree.so"]
    subprocess.run(line, input=source.replace(old, new), text=True, cwd=folder, check=True)
    return ["--plugin", folder / "tree.so"]


@pytest.fixture(scope="module")
def plugin(tmp_path_factory):
    return tree(tmp_path_factory.mktemp("tree"))


@pytest.fixture(params=["network", "tree"])
def genome(request, plugin):
    return NETWORK if request.param == "network" else ["--genome=tree", *plugin, *SMALL]


def scores(*arguments, seeds="1..3", **options):
    rows = marevo("evaluate", *arguments, "--level-seeds", seeds, "--format=csv", **options).stdout
    return [float(row["fitness"]) for row in csv.DictReader(rows.splitlines())]


def test_ranks_and_ten_kills_change_no_bit(genome, tmp_path):
    """test_determinism.py has the compilers."""
    evolve = ["evolve", *genome, "--resume", "--threads=1", "--out"]
    killed, chance = tmp_path / "killed.h5", random.Random(1)
    generations = kills = 0
    while kills < 10:  # each comes in a stretch of 5 generations, after a whole one that is timed
        generations += 10
        start, budget = time.monotonic(), f"--generations={generations}"
        marevo(*evolve, killed, f"--generations={generations - 5}")
        seconds = time.monotonic() - start
        with running(*evolve, killed, budget) as process:
            time.sleep(chance.uniform(0.2, 0.8) * seconds)
            process.kill()
            kills += process.wait() == -signal.SIGKILL
    for name, ranks in (("killed", None), ("one", 1), ("three", 3)):
        marevo(*evolve, tmp_path / f"{name}.h5", budget, ranks=ranks)
    assert_same_results(tmp_path / "three.h5", tmp_path / "one.h5")
    assert_same_results(killed, tmp_path / "one.h5")


def test_a_genome_is_an_agent_from_its_run_or_its_file(genome, plugin, tmp_path):
    run, saved = tmp_path / "run.h5", tmp_path / "saved.genome"
    marevo("evolve", *genome, "--steps=50000", "--out", run)
    marevo("rules", run, "--out", saved)
    assert scores(saved, *SMALL[:3], *plugin) == scores(run, *plugin)
    marevo("replay", run, *plugin, "--out", tmp_path / "page.html")
    assert " may_jump=" in marevo("trace", "--agent", run, *plugin, "--explain").stdout
    assert "no rules to prune" in marevo("rules", run, "--prune", status=2).stderr
    again = [
        "evolve",
        *genome,
        "--start-from",
        saved,
        "--generations=1",
        "--out",
        tmp_path / "b.h5",
    ]
    assert "other sensors" in marevo(*again, "--without-sensors=speed_x", status=2).stderr
    marevo(*again)
    np.testing.assert_equal(read(tmp_path / "b.h5", "founders")[0], read(run, "champion"))


def test_es_learns_from_random_weights(tmp_path):
    words = tmp_path / "words.txt"
    words.write_text(
        "sensors may_jump wall_distance\nactions left, none, right, right jump speed\n"
    )
    options = ["--genome=network", "--vocabulary-file", words, "--layers=0", "--lambda=32"]
    evolve = ["evolve", *options, *SMALL_SUITE, "--seed=2", "--resume", "--out", tmp_path / "a.h5"]
    marevo(*evolve, "--generations=1", "--learning-rate=0", "--out", tmp_path / "still.h5")
    marevo(*evolve, "--generations=15")
    blind = sum(scores("forward-jump", *SMALL_SUITE))
    assert sum(scores(tmp_path / "still.h5")) < 0.6 * blind < 0.9 * blind < sum(scores(evolve[-1]))
    words.write_text("sensors may_jump\n")
    assert "has changed since" in marevo(*evolve, "--generations=16", status=2).stderr
    words.unlink()
    marevo(*evolve, "--generations=16")
    assert done(evolve[-1]) == 16


def test_the_champion_scores_what_the_manual_says():
    test_seeds = "2100000000..2100000049"
    assert sum(scores(CHAMPION, seeds=test_seeds)) / 50 >= 40_000


def test_a_sweep_gives_both_genomes_every_selection_strategy(plugin, tmp_path):
    strategies = "plus,comma,roulette,random,tournament,lexicase,nsga2,map-elites"
    options = ["--genome=tree,network", "--strategy", strategies, "--mu=2", "--lambda=6", *SMALL]
    marevo("sweep", *options, *plugin, "--generations=2", "--out", tmp_path / "a", ranks=2)
    assert "16 done" in marevo("info", tmp_path / "a").stdout
    options = ["--genome=network", "--layers=0", "--layers=2,2", "--noise=0.1,1", "--lambda=4"]
    marevo("sweep", *options, *SMALL, "--generations=1", "--out", tmp_path / "b")
    assert sorted(len(read(run, "champion")) for run in tmp_path.glob("b/*.h5")) == [
        74,
        74,
        182,
        182,
    ]


def test_a_run_is_read_without_its_plugin_and_resumed_only_with_the_same(plugin, tmp_path):
    run = tmp_path / "run.h5"
    marevo("evolve", "--genome=tree", *plugin, *SMALL, "--generations=3", "--out", run)
    assert "--plugin PLUGIN.so" in marevo("info", run).stdout
    assert "# if " in marevo("rules", run, *plugin).stdout
    plotted = "len(marevo.plot.learning_curve(marevo.load(path)).lines[0].get_xdata())"
    assert python_prints(plotted, run) == "3"
    longer = ["evolve", "--resume", "--generations=4", "--out", run]
    for line in (longer, ["evaluate", run], ["trace", "--agent", run]):
        assert "genome tree comes from a plug-in that is missing" in marevo(*line, status=2).stderr
    changed = tree(tmp_path, "17) - 8", "9) - 4")
    errors = marevo(*longer, *changed, ranks=3, status=2, timeout=60).stderr
    assert errors.count("the plug-in with genome tree has changed") == 1


@pytest.mark.parametrize(
    ("old", "new", "cause", "status"),
    [
        (".mutate = mutate,", "", "genome tree has no mutate()", 2),
        ("return sizeof(tree)", "return 0", "genome tree has a size of 0 bytes", 2),
        (".size = size,", ".size = size, .is_floats = true,", "in whole floats", 2),
        ("return t->action[node - QUESTIONS]", "return 14", "chose action 14", 1),
        ("context->action_count);", "200);", "not a valid tree: a leaf has an action", 2),
    ],
)
def test_a_faulty_genome_is_named_once_on_ranks(tmp_path, old, new, cause, status):
    options = ["--genome=tree", *tree(tmp_path, old, new), *SMALL, "--out", tmp_path / "run.h5"]
    assert marevo("evolve", *options, ranks=3, status=status, timeout=60).stderr.count(cause) == 1


@pytest.mark.parametrize(
    ("pattern", "new", "cause"),
    [
        (r"(genes\n)\S+", r"\1nan", r"bad.genome:\d+: 'nan' is not a finite weight"),
        (r"(genes\n)\S+", r"\g<1>1e39", r"'1e39' is not a finite weight"),
        (r"(genes\n)\S+", r"\1", r"644 genes, but this network has 645"),
        (r"\Z", "1\n", r"bad.genome:\d+: there are more genes than the 645"),
        (r"network 16", "network 0", r"bad.genome:\d+: there may be up to 4 hidden layers"),
        (r"genome network", "genome reflex", "reflex is not stored as bytes or floats"),
        (r"genome network", "genome forest", "'forest' is not one of"),
        (r"genes\n", "", "there is no line 'genes'"),
    ],
)
def test_a_damaged_file_is_refused(tmp_path, pattern, new, cause):
    (tmp_path / "bad.genome").write_text(re.sub(pattern, new, CHAMPION.read_text(), count=1))
    assert re.search(cause, marevo("evaluate", tmp_path / "bad.genome", status=2).stderr)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--strategy=es", "--genome v1 has none"),
        ("--genome=network --lambda=7", "must be even"),
        ("--genome=network --mu=2", "one individual"),
        ("--genome=network --strategy=race", "--genome network is none"),
        ("--genome=network --strategy=plus --noise=1", "--strategy plus has no use for --noise"),
        ("--genome=network --layers=256,256,256,256,1", "4 entries at most"),
        ("--genome=reflex --layers=4", "--genome reflex has no use for --layers"),
        ("--genome=tree", "nor the genome of a --plugin"),
    ],
)
def test_options_that_do_not_fit_are_refused(tmp_path, options, cause):
    line = ["evolve", *options.split(), "--out", tmp_path / "run.h5"]
    assert cause in marevo(*line, status=2).stderr


def test_weights_that_are_not_finite_are_refused_on_ranks(tmp_path):
    bad = tmp_path / "bad.genome"
    bad.write_text(re.sub(r"(genes\n)\S+", r"\1inf", CHAMPION.read_text()))
    evolve = ["evolve", *SMALL, "--out", tmp_path / "run.h5"]
    errors = marevo(*evolve, "--genome=network", "--start-from", bad, ranks=3, status=2).stderr
    assert errors.count("'inf' is not a finite weight") == 1
    own = ["--genome=floats", *tree(tmp_path, TREE.read_text(), FLOATS)]
    errors = marevo(*evolve, *own, ranks=3, status=2, timeout=60).stderr
    assert errors.count("weight 1 is not finite") == 1
    marevo(*evolve, *own, "--force", "--strategy=es", "--lambda=8", "--generations=3", ranks=2)


def test_the_example_is_short():
    assert len(TREE.read_text().splitlines()) < 150

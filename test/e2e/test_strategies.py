"""Tournaments, lexicase, NSGA-II, MAP-Elites, islands and curricula, by their run files."""

import csv
import random
import time

import h5py
import numpy as np
import pytest
from deap import base, tools
from harness import marevo
from run_files import assert_same_results, done, ended, read, running, wait_until
from scipy import stats

SUITE = ["--length", 110, "--time-limit", 8, "--difficulties", "1,5", "--types", "0,1", "--seed", 1]
SMALL = [*SUITE, "--mu", 4, "--lambda", 12]
MIGRATION = 32

SETUPS = {
    "tournament": ["--strategy", "tournament", "--save-scores"],
    "lexicase": ["--strategy", "lexicase", "--downsample", 0.5, "--seeds-per-generation", 2],
    "nsga2": ["--strategy", "nsga2", "--genome", "reflex", "--objectives", "wins,time,air:min"],
    "map-elites": ["--strategy", "map-elites", "--bins", 3, "--islands", 2, "--migrants", 2],
    "islands": ["--islands", 3, "--topology", "random", "--migration-interval", 2],
    "race": ["--strategy", "race", "--mu", 1, "--islands", 2, "--curriculum", 1],
    "curriculum": ["--curriculum", "0,2", "--stage-generations", 7, "--keep-lost", 0.7],
    "hybrid": [
        "--genome",
        "hybrid",
        "--mu",
        1,
        "--lambda",
        3,
        "--time-limit",
        2,
        "--level-seeds",
        "1,2",
    ],
}


def evolve(folder, *options, name="run.h5", **how):
    marevo("evolve", "--out", folder / name, *options, **how)
    with h5py.File(folder / name) as file:
        return {name: item[()] for name, item in file.items() if name != "provenance"}


def fitness_of(agent, *options):
    rows = csv.DictReader(
        marevo("evaluate", agent, *options, "--format", "csv").stdout.splitlines()
    )
    return [float(row["fitness"]) for row in rows]


@pytest.mark.parametrize("name", SETUPS)
def test_three_ranks_and_ten_kills_change_nothing(tmp_path, name):
    out, generations = tmp_path / "run.h5", 2 if name in ("race", "hybrid") else 4
    options = ["evolve", *SMALL, *SETUPS[name], "--resume", "--out"]
    marevo(*options, out, "--generations", generations, ranks=3)
    chance = random.Random(1)
    for kill in range(1, 11):
        # Each start gets further than the last, or is killed on its way there.
        generations += 1 if name in ("race", "hybrid") else 3
        starts = len(read(out, "provenance/start"))
        with running(*options, out, "--generations", generations, "--threads", 2) as process:
            wait_until(
                lambda starts=starts: len(read(out, "provenance/start")) > starts, pause=0.002
            )
            if kill % 2:
                wait_until(lambda generations=generations: done(out) == generations, pause=0.002)
            else:
                time.sleep(chance.random() / 200)
            process.kill()
            process.communicate()
    with running(*options, out) as process:
        ended(process, 0)
    marevo(*options, tmp_path / "unbroken.h5", "--generations", generations, "--threads", 1)
    assert_same_results(out, tmp_path / "unbroken.h5")


def deap_population(values, weights):
    fitness = type("Fitness", (base.Fitness,), {"weights": tuple(weights)})
    kind = type("Individual", (), {})
    population = [kind() for _ in values]
    for number, (individual, row) in enumerate(zip(population, values, strict=True)):
        individual.number, individual.fitness = number, fitness(tuple(row))
    return population


@pytest.mark.parametrize(
    ("objectives", "weights"), [("score,height:min", (1, -1)), ("speed,air,height", (1, 1, 1))]
)
def test_fronts_and_crowding_are_deaps(tmp_path, objectives, weights):
    setup = ["--strategy", "nsga2", "--objectives", objectives, "--mutation", 0.6]
    setup += ["--genome", "reflex", "--seeds-per-generation", 3]
    run = evolve(tmp_path, *SUITE, *setup, "--mu", 30, "--lambda", 50, "--generations", 12)
    compared = 0
    for values, ranks, crowding, kept in zip(
        run["measures"], run["rank"], run["crowding"], run["parent_index"], strict=True
    ):
        fronts = tools.sortNondominated(deap_population(values, weights), len(values))
        for rank, front in enumerate(fronts):
            numbers = [each.number for each in front]
            assert (ranks[numbers] == rank).all()
            # Which of two equals gets the gap on either side is left open by the paper.
            if all(len(set(column)) == len(front) for column in values[numbers].T):
                tools.emo.assignCrowdingDist(front)
                theirs = [each.fitness.crowding_dist * len(weights) for each in front]
                np.testing.assert_allclose(crowding[numbers], theirs)
                compared += np.isfinite(theirs).sum()
        order = list(zip(ranks, -crowding, strict=True))
        assert sorted(order[i] for i in kept) == sorted(order)[:30]
    assert compared > 30


@pytest.mark.parametrize(
    ("options", "select"),
    [
        (["tournament", "--tournament-size", 3], lambda all, n: tools.selTournament(all, n, 3)),
        (["lexicase", "--epsilon", 0], tools.selLexicase),
        (["lexicase", "--epsilon", 300], lambda all, n: tools.selEpsilonLexicase(all, n, 300)),
        (["lexicase"], tools.selAutomaticEpsilonLexicase),
    ],
    ids=["tournament", "lexicase", "epsilon", "automatic"],
)
def test_parents_are_picked_as_often_as_by_deap(tmp_path, options, select):
    """Islands of the same twelve rule sets make many draws from one small population."""
    suite = [*SUITE, "--genome", "reflex"]
    first = evolve(
        tmp_path,
        *suite,
        "--strategy",
        "plus",
        "--mu",
        12,
        "--lambda",
        100,
        "--generations",
        1,
        name="a.h5",
    )
    assert len(set(first["fitness"][0, first["parent_index"][0]])) > 8
    for member in range(12):
        marevo("rules", tmp_path / f"a.h5:{member}", "--out", tmp_path / f"{member}.rules")
    islands = 200
    start = ",".join(f"{member}.rules" for member in range(12) for _ in range(islands))
    setup = ["--strategy", *options, "--mu", 2, "--lambda", 10, "--islands", islands]
    setup += ["--start-from", start, "--generations", 2, "--save-scores"]
    run = evolve(tmp_path, *suite, *setup, cwd=tmp_path)
    parents = run["bred_from"][1].reshape(islands, 12)[:, :10]
    ours = np.bincount(run["parent_index"][0][parents].ravel() % 12, minlength=12)

    values = (
        run["fitness"][0, :12, None] if options[0] == "tournament" else run["scores"][0, :12, 0]
    )
    random.seed(1)
    picked = select(deap_population(values, [1] * values.shape[1]), ours.sum())
    theirs = np.bincount([each.number for each in picked], minlength=12)
    seen = ours + theirs > 0
    assert stats.chi2_contingency([ours[seen], theirs[seen]])[1] > 0.001
    assert stats.chisquare(ours).pvalue < 1e-9


def test_down_sampling_plays_only_its_share(tmp_path):
    run = evolve(tmp_path, *SMALL, *SETUPS["lexicase"], "--generations", 9)
    played = ~np.isnan(run["scores"])
    assert (played.sum(axis=(2, 3)) == 4).all()
    assert (played == (run["best_ending"] >= 0)[:, None]).all()
    assert played.any(axis=(0, 1)).all()
    assert (run["endings"].sum(axis=(1, 2)) == 16 * 4).all()
    np.testing.assert_allclose(run["fitness"], np.nanmean(run["scores"], axis=(2, 3)) * 4)


def test_an_elite_is_judged_by_all_its_plays(tmp_path):
    setup = ["--strategy", "map-elites", "--descriptors", "air:0.2..1,speed", "--bins", 4]
    run = evolve(tmp_path, *SMALL, *setup, "--generations", 30)
    last = run["parent_index"][-1]
    air, speed = run["measures"][-1, :, 1:].T
    bins = np.clip([(air - 0.2) / 0.8 * 4, speed / 11 * 4], 0, 3).astype(int)
    assert (run["cell"][-1] == bins[0] * 4 + bins[1]).all()
    elites = last[run["rank"][-1, last] == 0]
    assert sorted(run["cell"][-1, elites]) == sorted(set(run["cell"][-1]))

    member = int(run["plays"][-1, last].argmax())
    plays = run["plays"][-1, last[member]]
    seeds = ",".join(map(str, run["level_seed"][-plays:, 0]))
    again = fitness_of(f"{tmp_path}/run.h5:{member}", "--level-seeds", seeds)
    assert plays > 5
    archive = marevo("info", tmp_path / "run.h5").stdout.partition("The archive")[2]
    shown = [line.split()[-2:] for line in archive.split("\n\n")[0].splitlines()[2:]]
    assert shown == [[str(run[name][-1, elite]) for name in ("cell", "plays")] for elite in elites]
    assert sum(again) / plays == pytest.approx(run["measures"][-1, last[member], 0])
    for generation in range(1, 30):
        parents = run["parent_index"][generation - 1, run["bred_from"][generation, :12]]
        assert (run["rank"][generation - 1, parents] == 0).all()


@pytest.mark.parametrize("topology", ["ring", "complete", "random"])
def test_islands_meet_only_by_migrants(tmp_path, topology):
    setup = ["--islands", 4, "--topology", topology, "--migration-interval", 3, "--migrants", 2]
    run = evolve(tmp_path, *SMALL, *setup, "--generations", 13)
    home, sources = np.arange(64) // 16, set()
    for generation in range(1, 13):
        origin = run["parent_index"][generation - 1] // 16
        parents, mates = run["bred_from"][generation], run["mate"][generation]
        migrates = run["operators"][generation] == MIGRATION
        assert (migrates == (origin[parents] != home)).all()
        assert (origin[mates] == home)[mates >= 0].all()
        assert migrates.sum() == (8 if generation % 3 == 0 else 0)
        for island in range(4) if migrates.any() else []:
            arrivals = sorted(parents[migrates & (home == island)])
            eligible = origin != island if topology == "complete" else origin == origin[arrivals[0]]
            assert arrivals == list(np.flatnonzero(eligible)[:2])
            sources.add((island - origin[arrivals[0]]) % 4)
    assert sources == ({1} if topology == "ring" else {1, 2, 3})


def test_an_island_frees_a_race_only_of_a_worse_lineage(tmp_path):
    setup = ["--strategy", "race", "--lambda", 16, "--islands", 2, "--migration-interval", 1]
    run = evolve(tmp_path, *SUITE, *setup, "--generations", 4)
    assert (run["bred_from"][1:] == 0).all()
    assert ((run["operators"][1:] & MIGRATION > 0).sum(axis=1) == 1).all()


def test_a_curriculum_plays_what_it_records(tmp_path):
    run = evolve(tmp_path, *SMALL, *SETUPS["curriculum"], "--generations", 20)
    assert list(run["stage"]) == [0] * 7 + [1] * 7 + [2] * 6
    for generation, difficulty in ((3, 0), (10, 2), (17, 5)):
        level = ["--difficulties", difficulty, "--types", 1, "--generation", generation]
        level += ["--level-seeds", run["episode_seed"][generation, 0, 3]]
        assert fitness_of(tmp_path / "run.h5", *level) == [run["best_fitness"][generation, 0, 3]]
    kept = run["episode_seed"][1:] == run["episode_seed"][:-1]
    lost = run["best_ending"][:-1] != 0
    assert not kept[~lost].any()
    assert not kept[[6, 13]].any()
    assert 0.4 < kept[lost].mean() < 0.9


def test_a_score_ends_a_stage(tmp_path):
    run = evolve(
        tmp_path, *SMALL, "--curriculum", "0,1", "--stage-score", 4000, "--generations", 40
    )
    reached = np.cumsum(run["best"] >= 4000)
    assert list(run["stage"]) == [0, *np.minimum(reached, 2)[:-1]]
    assert list(np.unique(run["stage"], return_counts=True)[1] > 0) == [True] * 3


@pytest.mark.parametrize("genome", ["v1", "reflex", "table"])
def test_a_birth_names_its_parents_and_operators(tmp_path, genome):
    rates = ["--mutation", 0.02 if genome == "reflex" else 0.002]
    rates += ["--crossover", 0.05 if genome != "table" else 0.5]
    rates += ["--reorder", 0.1] if genome == "reflex" else []
    setup = ["--genome", genome, "--strategy", "tournament", "--save-population", *rates]
    run = evolve(tmp_path, *SMALL, *setup, "--generations", 30)
    seen = set()
    for generation in range(1, 30):
        parents = run["parents"][generation - 1]
        births = (
            run[name][generation] for name in ("population", "bred_from", "mate", "operators")
        )
        for child, parent, mate, operators in zip(*births, strict=True):
            seen.add(operators)
            assert (mate >= 0) == bool(operators & 2)
            if operators in (0, 1):
                assert (child != parents[parent]).any() == (operators == 1)
            if operators == 2:
                rows = {row.tobytes() for row in (*parents[parent], *parents[mate])}
                assert {row.tobytes() for row in child} <= rows
    assert {0, 1, 2} <= seen


def test_shuffled_clones_differ_in_genes_but_not_in_behaviour(tmp_path):
    (tmp_path / "a.rules").write_text("if on_ground then right jump\nif not on_ground then right\n")
    setup = ["--genome", "reflex", "--rules", 2, "--strategy", "comma", "--mu", 1, "--lambda", 20]
    setup += [
        "--mutation",
        0,
        "--crossover",
        0,
        "--reorder",
        1,
        "--start-from",
        ",".join([str(tmp_path / "a.rules")] * 20),
    ]
    run = evolve(tmp_path, *SUITE, *setup, "--generations", 3)
    drawn = evolve(tmp_path, *SUITE, *setup[:-2], "--generations", 1, name="drawn.h5")
    assert drawn["behaviour_diversity"][0] > 0.3
    assert run["behaviour_diversity"][-1] == 0 < run["diversity"][-1]


def test_a_member_is_an_agent(tmp_path):
    path = tmp_path / "run.h5"
    run = evolve(tmp_path, *SMALL, *SETUPS["nsga2"], "--generations", 8, "--save-scores")
    for member, individual in enumerate(run["parent_index"][-1]):
        played = fitness_of(f"{path}:{member}", "--level-seeds", run["level_seed"][-1, 0])
        assert played == list(run["scores"][-1, individual, 0])
    assert "member 3 of generation 2" in marevo("rules", f"{path}:3", "--generation", 2).stdout
    marevo("replay", f"{path}:3", "--out", tmp_path / "page.html")
    assert "has no member 4: it keeps 4" in marevo("rules", f"{path}:4", status=2).stderr
    listed = (
        marevo("info", path).stdout.partition("  member")[2].partition("\n\n")[0].splitlines()[1:]
    )
    front = np.flatnonzero(run["rank"][-1, run["parent_index"][-1]] == 0)
    assert [int(line.split()[0]) for line in listed] == list(front)


def test_the_options_can_be_swept(tmp_path):
    grid = [
        "--strategy",
        "lexicase,nsga2",
        "--epsilon",
        "auto,0",
        "--islands",
        "1,2",
        "--migrants",
        2,
    ]
    grid += ["--objectives", "score,size", "--objectives", "wins,time"]
    marevo("sweep", *SMALL, *grid, "--generations", 2, "--out", tmp_path)
    marevo("sweep", "--generations", 3, "--out", tmp_path)
    cells = set()
    for path in tmp_path.glob("*.h5"):
        with h5py.File(path) as file:
            assert file["generations_done"][()] == 3
            cells.add(
                (
                    file.attrs.get("epsilon", file.attrs.get("objectives")),
                    file.attrs.get("migrants"),
                )
            )
    values = (b"auto", 0, b"score:max,size:min", b"wins:max,time:min")
    assert cells == {(value, migrants) for value in values for migrants in (None, 2)}


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("--strategy nsga2 --objectives score,sise", "'sise' is not one of score, wins"),
        ("--strategy nsga2 --objectives score", "at least two"),
        ("--strategy nsga2 --objectives score,air:low", "neither min nor max"),
        ("--strategy nsga2 --genome table --objectives score,size", "no rules to measure"),
        ("--strategy nsga2 --lambda 20000", "10000 at most"),
        ("--strategy map-elites --descriptors air,flair", "'flair' is not one of"),
        ("--strategy map-elites --descriptors air:1..0", "not LEAST..MOST"),
        ("--strategy map-elites --descriptors air,air", "named twice"),
        ("--strategy map-elites --bins 65", "limit of 4096 cells"),
        ("--objectives score,size", "--strategy plus has no use for --objectives"),
        ("--migrants 2", "goes with 2 or more --islands"),
        ("--islands 2 --migrants 6", "an island has 5 parents"),
        ("--islands 10000", "500000 on all islands"),
        ("--stage-score 5", "goes with --curriculum"),
        ("--strategy race --keep-lost 0.5", "has no use for --keep-lost"),
    ],
)
def test_refusals_come_before_the_work(tmp_path, options, reason):
    assert reason in marevo("evolve", *options.split(), "--out", tmp_path / "r.h5", status=2).stderr
    assert not list(tmp_path.iterdir())

"""Fronts, archives, islands and families, in tables and in figures."""

import h5py
import numpy as np
import pytest

import marevo
from marevo import plot

SUITE = {"length": 110, "time_limit": 8, "difficulties": [1, 5], "types": [0], "seed": 1}


def evolve(folder, **options):
    return marevo.evolve(out=folder / "run.h5", **{"generations": 12, **SUITE, **options})


def test_the_front_is_drawn_and_its_members_play(tmp_path):
    run = evolve(tmp_path, genome="reflex", strategy="nsga2")
    front = run.members().query("rank == 0")
    assert front.sort_values("score")["size"].is_monotonic_increasing
    np.testing.assert_array_equal(plot.front(run).lines[-1].get_xydata(), front[["size", "score"]])
    last = front.iloc[-1]
    played = run.evaluate(last["agent"], level_seeds=range(2_000_000_000, 2_000_000_050))
    assert played["fitness"].sum() / 50 == pytest.approx(last["score"])
    with pytest.raises(marevo.InputError, match="is for --strategy map-elites"):
        plot.archive(run)


@pytest.mark.parametrize("descriptors", ["air", "air,speed", "jumps,air,speed"])
def test_the_archive_is_drawn_where_its_elites_are(tmp_path, descriptors):
    run = evolve(tmp_path, strategy="map-elites", descriptors=descriptors, bins=4)
    best = run.members().query("rank == 0").sort_values("score").iloc[-1]
    ax = plot.archive(run, "air", None if descriptors == "air" else "speed")
    scores = ax.collections[0].get_array().reshape(-1, 4)
    row = 0 if descriptors == "air" else int(best["speed"] / 11 * 4)
    assert scores[row, min(int(best["air"] * 4), 3)] == scores.max() == best["score"]


def test_islands_and_a_family(tmp_path):
    run = evolve(tmp_path, islands=3, migration_interval=2)
    lines = [line.get_ydata() for line in plot.islands(run, smooth=1).lines]
    np.testing.assert_array_equal(lines, run.dataset["fitness"].groupby("island").max().T)
    family = run.family(-1, depth=12)
    for number, row in run.lineage(-1).iterrows():
        assert family.loc[(number, row["parent"]), "fitness"] == row["fitness"]
    crossed = family[family["mate"] >= 0]
    assert len(crossed) > 3
    assert crossed["operators"].str.contains("crossover").all()
    assert all((number - 1, mate) in family.index for (number, _), mate in crossed["mate"].items())
    assert len(plot.family_tree(run, -1).collections[0].get_offsets()) == len(family)


def test_episodes_are_those_that_a_curriculum_played(tmp_path):
    run = evolve(tmp_path, strategy="lexicase", downsample=0.5, curriculum=0, stage_generations=6)
    episodes = run.episodes()
    assert list(episodes["generation"]) == list(range(12))
    assert set(episodes["difficulty"][:6]) == {0}
    for row in episodes.itertuples():
        evaluator = marevo.Evaluator(**run.suite | {"difficulties": row.difficulty})
        genes = run.dataset["parents"].values[row.generation, :1]
        assert evaluator.play(genes, [row.level_seed])["fitness"].item() == row.fitness


@pytest.mark.parametrize(
    "options",
    [{"strategy": "map-elites"}, {"strategy": "lexicase", "curriculum": 0, "stage_generations": 2}],
)
def test_ask_and_tell_breed_what_a_run_does(tmp_path, options):
    run = evolve(tmp_path, generations=4, **options)
    search = marevo.Search(**SUITE, **options)
    while search.generation < 4:
        genomes, seeds = search.ask()
        search.tell(marevo.Evaluator(**run.suite | search.levels).play(genomes, seeds))
    np.testing.assert_array_equal(search.best[0], run.dataset["parents"][-1, 0])


def test_an_edited_standing_is_damage_and_a_users_namesake_is_not(tmp_path):
    run = evolve(tmp_path, strategy="nsga2")
    with h5py.File(run.path, "r+") as file:
        file["scores"] = [1, 2]
    assert len(marevo.evolve(out=run.path, resume=True, generations=13).generations) == 13
    with h5py.File(run.path, "r+") as file:
        file["rank"][3, 0] += 1
    with pytest.raises(marevo.InputError, match="generation 3 fails its checksum"):
        marevo.load(run.path)
    with pytest.raises(marevo.InputError, match="generation 3 fails its checksum"):
        marevo.evolve(out=run.path, resume=True, generations=14)


def test_a_table_of_rules_plays_in_the_order_of_its_vocabulary(tmp_path):
    vocabulary = tmp_path / "v.txt"
    vocabulary.write_text("sensors on_ground pit_distance speed_x\norder most-conditions\n")
    run = evolve(tmp_path, genome=vocabulary, strategy="plus")
    assert not run.rules().index.is_monotonic_increasing
    evaluator = marevo.Evaluator(**run.suite)
    played = [
        evaluator.evaluate({"a": agent}, level_seeds=range(9)) for agent in (run, run.rules())
    ]
    assert played[0].equals(played[1])

"""Networks as NumPy arrays, and a search on scores of one's own."""

import harness
import numpy as np
import pytest

import marevo
from marevo.worlds import Worlds

SMALL = {"length": 100, "difficulties": [1, 5], "types": [0]}
CHAMPION = harness.ROOT / "data" / "champion-network.genome"
VOCABULARY = """sensors may_jump speed_x
gap = pit_end - pit_distance in 0..99
actions right, right speed, left"""


def random_network(*widths):
    rng = np.random.default_rng(len(widths))
    shapes = list(zip((6, *widths), (*widths, 3), strict=True))
    weights = [rng.normal(size=shape).astype("f4") for shape in shapes]
    return marevo.Network(weights, [rng.normal(size=s[1]).astype("f4") for s in shapes], VOCABULARY)


@pytest.mark.parametrize("widths", [(), (21,), (5, 16)])
def test_a_network_acts_as_numpy_says_and_comes_back_the_same(widths, tmp_path):
    network, path = random_network(*widths), tmp_path / "mine.genome"
    path.write_text(network.genome_text())
    back = marevo.Network.load(path)
    np.testing.assert_equal([back.weights, back.biases], [network.weights, network.biases])
    assert marevo.Network.load(back).genome_text() == back.genome_text()

    lines = marevo.call("trace", "--agent", path, "--explain", "--difficulty=9").splitlines()
    steps = [
        dict(w.split("=") for w in line.split("#")[1].split()) for line in lines if " #" in line
    ]
    readings = [[int(step[name]) for name in ("may_jump", "speed_x", "gap")] for step in steps]
    x = marevo.Network.inputs(readings, [0, -16, 0], [1, 16, 99])
    for layer, (weights, biases) in enumerate(zip(back.weights, back.biases, strict=True)):
        x = (np.maximum(x, 0) if layer else x) @ weights + biases
    assert [int(step["keys"]) for step in steps] == [(2, 18, 1)[a] for a in x.argmax(axis=1)]
    assert len(steps) > 20


def test_a_network_plays_as_an_agent_and_as_genes():
    network = marevo.Network.load(CHAMPION)
    words = CHAMPION.with_suffix(".vocabulary")
    evaluator = marevo.Evaluator(genome="network", vocabulary_file=words, **SMALL)
    as_agent = evaluator.evaluate({"mine": network}, level_seeds=[1, 2])["fitness"].tolist()
    assert evaluator.play([network.genes], [1, 2])["fitness"].ravel().tolist() == as_agent
    np.testing.assert_equal(evaluator.genome(CHAMPION), network.genes)
    broken = network.genes.copy()
    broken.view("f4")[7] = np.inf
    with pytest.raises(marevo.InputError, match="weight 7 is not finite"):
        evaluator.play([broken], [1])


def test_bad_networks_are_refused():
    network = random_network(4)
    for weights, cause in (
        ([network.weights[0], network.weights[1].T], "layer 1 has weights of the shape"),
        ([network.weights[0] * np.nan, network.weights[1]], "weight 0 is not finite"),
        ([network.weights[0][1:], network.weights[1]], "39 genes, but this network has 43"),
    ):
        with pytest.raises(marevo.InputError, match=cause):
            marevo.Evaluator().rules(marevo.Network(weights, network.biases, VOCABULARY))
    with pytest.raises(marevo.InputError, match="not a network"):
        marevo.Network.load("hand-reflex")


def test_an_environment_senses_what_the_network_does():
    """Or a network that was trained there would meet other readings as an agent."""
    lines = marevo.call("trace", "--agent", CHAMPION, "--explain", "--difficulty=9").splitlines()
    worlds = Worlds(1, str(CHAMPION.with_suffix(".vocabulary")), {"difficulties": 9, "types": 0})
    worlds.start(0, 0, 0)
    names = [name for name, _, _ in worlds.sensors()]
    for line in (line for line in lines if " #" in line):
        step = dict(word.split("=") for word in line.split("#")[1].split())
        assert worlds.observe()[0].tolist() == [int(step[name]) for name in names]
        worlds.advance([int(step["keys"])])
    assert len(lines) > 50


@pytest.mark.parametrize(
    "options",
    [
        {"strategy": "plus"},
        {"strategy": "lexicase", "islands": 2},
        {"strategy": "nsga2", "objectives": "score,coins:min"},
        {"strategy": "map-elites", "descriptors": "coins:0..4"},
    ],
)
def test_plain_scores_breed_what_outcomes_do(options):
    plain, whole = (marevo.Search(seed=1, lambda_=12, **SMALL, **options) for _ in range(2))
    evaluator = marevo.Evaluator(**SMALL)
    for _ in range(5):
        np.testing.assert_equal(plain.ask(), whole.ask())
        outcomes = evaluator.play(*whole.ask())
        whole.tell(outcomes)
        cases, coins = outcomes["fitness"][:, 0], outcomes["coins"].mean(axis=(1, 2))
        scores = cases.sum(axis=1)
        more = {
            "lexicase": {"cases": cases},
            "nsga2": {"measures": np.c_[scores, coins]},
            "map-elites": {"measures": coins[:, None]},
        }
        plain.tell(scores, **more.get(options["strategy"], {}))
        np.testing.assert_equal(plain.best, whole.best)


def test_a_search_follows_a_score_that_no_game_gave():
    search = marevo.Search(genome="v1", seed=1, mutation=0.01, reorder=0)
    first = (search.ask()[0] == -1).sum(axis=(1, 2)).max()
    while search.generation < 40:
        search.tell((search.ask()[0] == -1).sum(axis=(1, 2)).tolist())
    genome, fitness = search.best
    assert fitness == (genome == -1).sum() > first + 40


@pytest.mark.parametrize(
    ("options", "scale", "more", "cause"),
    [
        ({}, np.nan, {}, "genome 0 has a score that is not finite"),
        ({}, 1, {"cases": 2}, "plus has no use for cases"),
        ({}, 1, {"measures": 2}, "plus has no use for measures"),
        ({"strategy": "lexicase"}, 1, {}, "needs 1 to 2 cases"),
        ({"strategy": "lexicase"}, 1, {"cases": 3}, "needs 1 to 2 cases"),
        ({"strategy": "nsga2"}, 1, {"measures": 1}, "needs 2 measures"),
        ({"strategy": "map-elites"}, 1, {}, "one for each of its descriptors"),
        ({"curriculum": 1}, 1, {}, "need outcomes and not scores"),
        ({"genome": "network", "lambda_": 2, "sensors": "may_jump"}, 1, {}, "es plays by itself"),
    ],
)
def test_scores_that_do_not_suit_the_strategy_are_refused(options, scale, more, cause):
    search = marevo.Search(**SMALL, **options)
    count = len(search.ask()[0])
    with pytest.raises(marevo.InputError, match=cause):
        search.tell(np.ones(count) * scale, **{k: np.ones((count, n)) for k, n in more.items()})
    with pytest.raises(marevo.InputError, match="scores of the shape"):
        search.tell(np.ones(count + 1))
    assert search.generation == 0

#!/usr/bin/env python3
"""PPO (Schulman and others, 2017) in NumPy, on a vocabulary's senses and actions.

    bench/ppo.py VOCABULARY STEPS SEED FOLDER

It trains a network of two layers of 64, and saves it now and then as FOLDER/STEPS.genome, which
is an AGENT. The vocabulary needs the sensors may_jump, on_ground and speed_y.
"""

import sys
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "analysis" / "src"))

import marevo
from marevo.outcomes import NOT_ENDED
from marevo.worlds import Worlds

Array = NDArray[Any]
WORLDS, HORIZON, PASSES, BATCH, HIDDEN = 256, 64, 2, 1024, (64, 64)
RATE, DISCOUNT, TRACE, CLIP, ENTROPY = 0.002, 0.985, 0.95, 0.2, 0.01
PATIENCE = 70  # steps with no gain that end an episode; without it he learns to wait at pits
KEYS = {"none": 0, "left": 1, "right": 2, "down": 4, "jump": 8, "speed": 16, "shoot": 32}
SAVES = 8


class Game:
    """Worlds that press an action's keys as marevo's own agents do, with a shaped reward."""

    def __init__(self, path: str, seed: int) -> None:
        self.worlds = Worlds(WORLDS, str(Path(path).resolve()), {})
        self.vocabulary = marevo.call("sensors", "--genome", Path(path).resolve())
        actions = (line.split() for line in self.vocabulary.splitlines())
        self.actions = np.array(
            [sum(map(KEYS.__getitem__, a[1:])) for a in actions if a[0] == "action"]
        )
        self.names, self.least, self.most = zip(*self.worlds.sensors(), strict=True)
        self.keys, self.idle, self.mode = np.zeros((3, WORLDS), int)
        self.x, self.furthest = np.zeros((2, WORLDS))
        for world in range(WORLDS):
            self.worlds.seed(world, seed * WORLDS + world)
        self.start(np.ones(WORLDS, bool))

    def start(self, which: Array) -> None:
        for world in np.flatnonzero(which).tolist():
            self.worlds.start(world)
        now = self.worlds.outcomes()
        self.x[:], self.mode[:] = now["distance"], now["mode"]
        self.furthest[which], self.idle[which], self.keys[which] = self.x[which], 0, 0
        self.readings = self.worlds.observe()
        self.inputs = marevo.Network.inputs(self.readings, self.least, self.most)

    def step(self, actions: Array) -> tuple[Array, Array]:
        may_jump, on_ground, speed_y = (
            self.readings[:, self.names.index(name)]
            for name in ("may_jump", "on_ground", "speed_y")
        )
        keys = self.actions[actions]
        keys[(may_jump == 0) & ((speed_y <= 0) | (on_ground == 1))] &= ~KEYS["jump"]
        keys[(keys >= KEYS["shoot"]) & (self.keys < KEYS["speed"])] |= KEYS["speed"]
        self.keys = keys % KEYS["shoot"]
        self.worlds.advance(self.keys)
        now = self.worlds.outcomes()
        self.idle = np.where(now["distance"] > self.furthest, 0, self.idle + 1)
        self.furthest = np.maximum(self.furthest, now["distance"])
        ended = (self.worlds.endings != NOT_ENDED) | (self.idle >= PATIENCE)
        reward = 0.002 * (now["distance"] - self.x) - 0.004 - 0.3 * (now["mode"] < self.mode)
        reward += ended * np.where(self.worlds.endings == 0, 1, -1)
        self.start(ended)
        return reward, ended


class Learner:
    """The last layer has an output for each action, and one more for the value."""

    def __init__(self, inputs: int, actions: int, rng: np.random.Generator) -> None:
        shapes = pairwise((inputs, *HIDDEN, actions + 1))
        self.weights = [np.asarray(rng.normal(0, (2 / s[0]) ** 0.5, s), "f4") for s in shapes]
        self.weights[-1] *= 0.01
        self.biases = [np.zeros(w.shape[1], "f4") for w in self.weights]
        self.moments = [np.zeros((2, *p.shape), "f4") for p in self.weights + self.biases]
        self.updates = 0

    def forward(self, x: Array) -> tuple[list[Array], Array, Array]:
        """Each layer's inputs, the actions' log chances, and the values."""
        layers = [x]
        for weights, biases in zip(self.weights[:-1], self.biases, strict=False):
            layers.append(np.maximum(layers[-1] @ weights + biases, 0))
        out = layers[-1] @ self.weights[-1] + self.biases[-1]
        logits = out[:, :-1] - out[:, :-1].max(axis=1, keepdims=True)
        return layers, logits - np.log(np.exp(logits).sum(axis=1, keepdims=True)), out[:, -1]

    def learn(self, batch: list[Array], rate: float) -> None:
        x, actions, old_logs, advantages, returns = batch
        layers, logs, values = self.forward(x)
        chances, taken = np.exp(logs), np.eye(logs.shape[1], dtype="f4")[actions]
        advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-8)
        ratio = np.exp((logs * taken).sum(axis=1) - old_logs)
        pull = advantages * ratio * ((ratio - 1) * np.sign(advantages) < CLIP)
        spread = chances * (logs - (chances * logs).sum(axis=1, keepdims=True))
        slope = np.c_[pull[:, None] * (chances - taken) + ENTROPY * spread, values - returns] / len(
            x
        )
        of_weights: list[Any] = []
        of_biases: list[Any] = []
        for layer in reversed(range(len(layers))):
            of_weights.insert(0, layers[layer].T @ slope)
            of_biases.insert(0, slope.sum(axis=0))
            if layer:
                slope = (slope @ self.weights[layer].T) * (layers[layer] > 0)
        self.updates += 1
        rate *= (1 - 0.999**self.updates) ** 0.5 / (1 - 0.9**self.updates)
        for parameter, gradient, (mean, square) in zip(
            self.weights + self.biases, of_weights + of_biases, self.moments, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient**2 - square)
            parameter -= rate * mean / (np.sqrt(square) + 1e-6)

    def network(self, mean: Array, deviation: Array, vocabulary: str) -> marevo.Network:
        """Without the value, and with the standardising of inputs folded into the first layer."""
        weights, biases = [*self.weights], [*self.biases]
        weights[0] = weights[0] / deviation[:, None]
        biases[0] = biases[0] - mean @ weights[0]
        weights[-1], biases[-1] = weights[-1][:, :-1], biases[-1][:-1]
        return marevo.Network(weights, biases, vocabulary)


def train(vocabulary: str, steps: int, seed: int, folder: Path) -> Iterator[Path]:
    """Yields each file that it saves."""
    rng, game = np.random.default_rng(seed), Game(vocabulary, seed)
    learner = Learner(game.inputs.shape[1], len(game.actions), rng)
    sample = []
    for _ in range(HORIZON):  # mostly the first action, to learn the inputs' scales
        game.step(rng.integers(len(game.actions), size=WORLDS) * (rng.random(WORLDS) < 0.25))
        sample.append(game.inputs)
    mean, deviation = np.mean(sample, axis=(0, 1)), np.maximum(np.std(sample, axis=(0, 1)), 0.1)
    folder.mkdir(parents=True, exist_ok=True)
    rounds = steps // (WORLDS * HORIZON) - 1
    for done in range(rounds):
        played = []
        for _ in range(HORIZON):
            x = (game.inputs - mean) / deviation
            _, logs, values = learner.forward(x)
            actions = (logs + rng.gumbel(size=logs.shape)).argmax(axis=1)
            played.append(
                (x, actions, logs[np.arange(WORLDS), actions], values, *game.step(actions))
            )
        x, actions, logs, values, rewards, ended = map(np.array, zip(*played, strict=True))
        later, advantage = learner.forward((game.inputs - mean) / deviation)[2], np.zeros(WORLDS)
        advantages = np.zeros_like(values)
        for t in reversed(range(HORIZON)):
            ahead = DISCOUNT * ~ended[t] * (later + TRACE * advantage)
            advantages[t] = advantage = rewards[t] + ahead - values[t]
            later = values[t]
        returns = np.add(advantages, values)
        columns = [np.concatenate(c) for c in (x, actions, logs, advantages, returns)]
        for _ in range(PASSES):
            for rows in rng.permutation(WORLDS * HORIZON).reshape(-1, BATCH):
                learner.learn([column[rows] for column in columns], RATE * (1 - done / rounds))
        if (done + 1) * SAVES // rounds > done * SAVES // rounds:
            text = learner.network(mean, deviation, game.vocabulary).genome_text()
            path = folder / f"{(done + 2) * WORLDS * HORIZON}.genome"
            path.write_text(text)
            yield path


if __name__ == "__main__":
    if len(sys.argv) != 5:
        sys.exit(__doc__)
    for saved in train(sys.argv[1], int(float(sys.argv[2])), int(sys.argv[3]), Path(sys.argv[4])):
        print(saved)

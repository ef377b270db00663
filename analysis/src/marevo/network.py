"""The network of `--genome network`, as NumPy arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from marevo.agents import load_genome
from marevo.config import Config
from marevo.errors import InputError
from marevo.library import lib, text_from

Floats = NDArray[np.float32]


@dataclass(eq=False)
class Network:
    """A perceptron with rectified hidden units. It is an agent wherever one is taken.

    Layer N computes `x @ weights[N] + biases[N]`. The first takes `Network.inputs()`, and the
    largest output of the last picks the action. `vocabulary` is the text of a vocabulary file.
    """

    weights: Sequence[Any]
    biases: Sequence[Any]
    vocabulary: str

    @classmethod
    def load(cls, agent: Any, **options: Any) -> "Network":
        """From a file or a `Run`; or from genes, with the options that say what they mean."""
        text = text_from(lib().genome_text, load_genome(agent, Config(options)))
        head, _, genes = text.partition("\ngenes\n")
        lines = [line for line in head.split("\n") if not line.startswith("#")]
        name, *layers = lines[0].split()[1:] or [""]
        if not genes or name != "network":
            raise InputError("the agent is not a network")
        flat = np.array(genes.split(), np.float32)
        widths = [0, *map(int, layers), len(lines[-1].split(","))]
        later = sum((inputs + 1) * units for inputs, units in pairwise(widths[1:]))
        widths[0] = (len(flat) - later) // widths[1] - 1
        ends = np.cumsum([(inputs + 1) * units for inputs, units in pairwise(widths)])
        parts = zip(np.split(flat, ends[:-1]), widths[1:], strict=True)
        tables = [part.reshape(-1, units) for part, units in parts]
        return cls([t[:-1] for t in tables], [t[-1] for t in tables], "\n".join(lines[1:]))

    @staticmethod
    def inputs(readings: Any, least: Any, most: Any) -> Floats:
        """What the first layer is given, for readings of sensors with those ranges."""
        value, low, high = (np.asarray(each, np.float32) for each in (readings, least, most))
        knee = (high - low) / np.float32(8)
        squashed = high / (abs(high) + knee) - value / (abs(value) + knee)
        inputs: Floats = np.concatenate([(high - value) / (high - low), squashed], axis=-1)
        return inputs

    def _floats(self) -> Floats:
        if not len(self.weights) == len(self.biases) > 0:
            raise InputError("a network needs weights and biases for each of one or more layers")
        parts = []
        for layer, (weights, biases) in enumerate(zip(self.weights, self.biases, strict=True)):
            shape = np.shape(weights)
            inputs = np.shape(self.biases[layer - 1]) if layer else shape[:1]
            if np.ndim(biases) != 1 or shape != (*inputs, *np.shape(biases)):
                raise InputError(
                    f"layer {layer} has weights of the shape {shape} and biases of "
                    f"{np.shape(biases)}; they must be (inputs, units) and (units,)"
                )
            parts += [np.ravel(weights), biases]
        with np.errstate(over="ignore"):
            floats: Floats = np.concatenate(parts).astype(np.float32)
        if not np.isfinite(floats).all():
            raise InputError(f"weight {np.isfinite(floats).argmin()} is not finite")
        return floats

    @property
    def genes(self) -> NDArray[np.int8]:
        """For `Evaluator.play()`: a row of four bytes for each weight."""
        return self._floats().view(np.int8).reshape(-1, 4)

    def genome_text(self) -> str:
        """As a .genome file, which every command takes for an AGENT."""
        genes = " ".join(f"{weight:.9g}" for weight in self._floats().tolist())
        layers = " ".join(str(len(biases)) for biases in self.biases[:-1])
        return f"genome network {layers}\n{self.vocabulary}\ngenes\n{genes}\n"

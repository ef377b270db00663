"""Worlds that are stepped from Python, and policies that play in them. It needs no Gymnasium."""

import ctypes
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from marevo.config import Config, whole_number, whole_numbers
from marevo.errors import InputError
from marevo.library import Handle, lib
from marevo.outcomes import (
    C_OUTCOME,
    C_OUTCOME_BYTES,
    COUNTS,
    NOT_ENDED,
    OUTCOME,
    as_bytes,
    completed,
)

VIEW_SIZE = 22
STATE = (
    *("x", "y", "move_x", "move_y", "mode"),
    *("on_ground", "may_jump", "may_shoot", "carrying", "time_left"),
)
FRAME_SHAPE = (240, 320, 3)
MOST_WORLDS = 100_000
INT32 = np.iinfo(np.int32)

COUNTED = ("mode", *COUNTS, "level_seed", "difficulty", "level_type")


class _Arrays(ctypes.Structure):
    """mv_env_arrays."""

    _fields_ = tuple(
        (name, ctypes.c_void_p)
        for name in (
            *("keys", "restarts", "rewards", "endings"),
            *("views", "states", "readings", "distances", "counts"),
        )
    )


def _address(array: Any) -> int:
    """In a quarter of the time that `array.ctypes.data` takes."""
    return ctypes.addressof(ctypes.c_char.from_buffer(array))


def _checked(out: Any, like: NDArray[Any]) -> Any:
    if not (
        isinstance(out, np.ndarray)
        and (out.shape, out.dtype) == (like.shape, like.dtype)
        and out.flags.carray
    ):
        raise InputError(
            f"out needs a writable, C-contiguous array of {like.dtype} with shape {like.shape}"
        )
    return out


class Worlds:
    def __init__(self, count: int, observation: Any, options: Mapping[str, Any] | Config) -> None:
        self.count = whole_number("the number of worlds", count, 1, MOST_WORLDS)
        self.senses = observation != "view"
        genome = {"genome": observation} if self.senses else {}
        if observation == "outlook":
            genome = {"genome": "reflex", "without_sensors": "move_steps"}
        elif observation == "reflex" and (
            isinstance(options, Config) or not {"sensors", "without_sensors"} & options.keys()
        ):
            genome["without_sensors"] = "outlook"
        config = (
            options.changed(genome)
            if isinstance(options, Config)
            else Config({**options, **genome})
        )
        self._config = config
        self.level_names = config.level_names(range(config.level_count))
        self.levels = config.levels
        self._attach(Handle(lib().env_of_config, lib().env_free, config, self.count, self.senses))

    def _attach(self, env: Handle) -> None:
        self.env = env
        self.keys = np.zeros(self.count, np.uint32)
        self.rewards = np.zeros(self.count)
        self.endings = np.full(self.count, NOT_ENDED, np.uint8)
        self.readings = np.zeros((self.count, lib().env_sensor_count(env)), np.float32)
        self.views = np.zeros((0 if self.senses else self.count, VIEW_SIZE, VIEW_SIZE), np.int8)
        self.states = np.zeros((self.count, len(STATE)), np.float32)
        self._outcomes = np.zeros(self.count, C_OUTCOME)
        self.restarts = np.zeros(self.count, bool)
        self.distances = np.zeros(self.count)
        self.counts = np.zeros((self.count, len(COUNTED)), np.int64)
        own = ("keys", "restarts", "rewards", "endings", "distances", "counts")
        self._arrays = _Arrays(**{name: _address(getattr(self, name)) for name in own})
        self._arrays_at = ctypes.addressof(self._arrays)
        # Looking an address up costs as much as ten steps.
        self._step = [self.keys.ctypes.data, self.rewards.ctypes.data, self.endings.ctypes.data]
        self._outcomes_at = self._outcomes.ctypes.data
        seen: list[Any] = [self.readings] if self.senses else [self.views, self.states]
        self._seen = [array.ctypes.data for array in seen]

    def __deepcopy__(self, memo: Any) -> "Worlds":
        clone = object.__new__(Worlds)
        clone.__dict__.update(self.__dict__)
        with self.env.lock:
            clone._attach(Handle(lib().env_clone, lib().env_free, self.env))
        clone.endings[:], clone.restarts[:] = self.endings, self.restarts
        return clone

    def sensors(self) -> list[tuple[str, int, int]]:
        """Each one's name, least and most."""
        name, least, most = ctypes.c_char_p(), ctypes.c_int(), ctypes.c_int()
        found = []
        for sensor in range(self.readings.shape[1]):
            lib().env_sensor(self.env, sensor, *map(ctypes.byref, (name, least, most)))
            found.append(((name.value or b"").decode(), least.value, most.value))
        return found

    def seed(self, world: int, seed: int) -> None:
        with self.env.lock:
            lib().env_seed_world(self.env, world, seed)

    def start(self, world: int, level: Any = None, level_seed: Any = None) -> None:
        """What is None is drawn. A text level is picked by its place or its name."""
        if self.level_names and level is not None:
            if level_seed is not None:
                raise InputError("a text level is picked by level or by level_seed, not by both")
            if isinstance(level, str) and level not in self.level_names:
                raise InputError(f"no level is named {level!r}")
            level, level_seed = (
                0,
                self.level_names.index(level) if isinstance(level, str) else level,
            )
        level = -1 if level is None else whole_number("level", level, 0, len(self.levels) - 1)
        if level_seed is not None:
            number = whole_number("level_seed", level_seed, INT32.min, INT32.max)
            level_seed = ctypes.byref(ctypes.c_int32(number))
        with self.env.lock:
            lib().env_start(self.env, world, level, level_seed)
        self.endings[world] = NOT_ENDED

    def level_of(self, world: int) -> dict[str, Any]:
        level, seed = ctypes.c_int(), ctypes.c_int32()
        with self.env.lock:
            lib().env_level(self.env, world, ctypes.byref(level), ctypes.byref(seed))
        if self.level_names:
            return {"level_seed": seed.value, "level": self._config.level_names([seed.value])[0]}
        difficulty, level_type = self.levels[level.value]
        return {"level_seed": seed.value, "difficulty": difficulty, "level_type": level_type}

    def set_threads(self, threads: int) -> None:
        with self.env.lock:
            lib().env_set_threads(self.env, whole_number("threads", threads, 1, INT32.max))

    def _checked_keys(self, actions: Any) -> NDArray[Any]:
        keys = np.asarray(actions)
        if keys.shape != self.keys.shape or keys.dtype.kind not in "iu":
            raise InputError(f"an action is a whole number, and there must be {self.count}")
        if keys.itemsize > self.keys.itemsize and np.count_nonzero(keys >> 5):
            raise InputError("an action is a set of the 5 key bits: 0 to 31")
        return keys

    def advance(self, actions: Any) -> None:
        """Fills `rewards` and `endings`. A world that had ended starts anew instead."""
        keys = self._checked_keys(actions)
        with self.env.lock:
            self.keys[:] = keys
            lib().env_advance(self.env, *self._step)

    def advance_and_observe(self, actions: Any, out: Any = None) -> Any:
        """Also restarts the worlds in `restarts`, and fills `distances` and `counts`."""
        keys, arrays = self._checked_keys(actions), self._arrays
        with self.env.lock:
            if self.senses:
                like = self.readings
                seen = np.empty_like(like) if out is None else _checked(out, like)
                arrays.readings = _address(seen)
            else:
                if out is None:
                    seen = {"view": np.empty_like(self.views), "mario": np.empty_like(self.states)}
                elif isinstance(out, Mapping) and out.keys() == {"view", "mario"}:
                    likes: dict[str, Any] = {"view": self.views, "mario": self.states}
                    seen = {name: _checked(out[name], like) for name, like in likes.items()}
                else:
                    raise InputError("out needs a dict of two arrays, 'view' and 'mario'")
                arrays.views, arrays.states = _address(seen["view"]), _address(seen["mario"])
            self.keys[:] = keys
            lib().env_advance_into(self.env, self._arrays_at)
        return seen

    def observe(self) -> Any:
        """Copies, with a row for each world."""
        with self.env.lock:
            if self.senses:
                lib().env_sense(self.env, *self._seen)
                return self.readings.copy()
            lib().env_look(self.env, *self._seen)
            return {"view": self.views.copy(), "mario": self.states.copy()}

    def outcome(self, world: int) -> NDArray[Any]:
        """An array of one, without its fitness and behaviour."""
        outcome = np.zeros(1, OUTCOME)
        with self.env.lock:
            lib().env_outcome(self.env, world, as_bytes(outcome)[0, C_OUTCOME_BYTES].ctypes)
        return completed(outcome)

    def outcomes(self) -> NDArray[Any]:
        """How each world's episode stands, until the next call."""
        with self.env.lock:
            lib().env_outcomes(self.env, self._outcomes_at)
        return self._outcomes

    def frame(self, world: int) -> NDArray[np.uint8]:
        pixels = np.zeros(FRAME_SHAPE, np.uint8)
        with self.env.lock:
            lib().env_draw(self.env, world, pixels.ctypes)
        return pixels


def first_of(observations: Any) -> Any:
    if isinstance(observations, dict):
        return {name: values[0] for name, values in observations.items()}
    return observations[0]


@dataclass(frozen=True)
class Policy:
    """A function from an observation, as the environment gives it, to the five key bits.

    A `batched` one gets the observations of many worlds, and returns keys for each. Any other
    plays one episode after another, and its `reset()`, if it has one, is called before each.
    """

    act: Callable[[Any], Any]
    observation: Any = "view"
    batched: bool = False

    def play(self, config: Config, seeds: Sequence[int]) -> tuple[NDArray[Any], list[bytes]]:
        """The outcomes by seed and level, and each episode's keys."""
        levels = len(config.levels)
        episodes = [
            (None if config.level_count else level, seed)
            for seed in seeds
            for level in range(levels)
        ]
        count = min(len(episodes), 256) if self.batched else 1
        worlds = Worlds(count, self.observation, config)
        outcomes = np.zeros(len(episodes), OUTCOME)
        keys: list[bytes] = []
        for first in range(0, len(episodes), count):
            group = episodes[first : first + count]
            keys += self._play_group(worlds, group, outcomes[first : first + count])
        return outcomes.reshape(len(seeds), levels), keys

    def _play_group(
        self, worlds: Worlds, episodes: Sequence[tuple[int | None, int]], outcomes: NDArray[Any]
    ) -> list[bytes]:
        for world in range(worlds.count):
            worlds.start(world, *episodes[world % len(episodes)])
        getattr(self.act, "reset", lambda: None)()
        playing = np.arange(worlds.count) < len(episodes)
        fitness, pressed = np.zeros(worlds.count), []
        while playing.any():
            seen = worlds.observe()
            actions = self.act(seen) if self.batched else [self.act(first_of(seen))]
            worlds.advance(whole_numbers("a policy's keys", actions, np.int64))
            pressed.append(worlds.keys.astype(np.uint8))
            fitness += worlds.rewards
            for world in np.flatnonzero(playing & (worlds.endings != NOT_ENDED)).tolist():
                outcomes[world] = worlds.outcome(world)[0]
                outcomes["fitness"][world] = fitness[world]
                playing[world] = False
        table = np.array(pressed)
        return [table[: steps - 1, i].tobytes() for i, steps in enumerate(outcomes["steps"])]

"""marevo/Mario-v0, for Gymnasium: one world, or many that step in one call."""

import copy
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.utils import seeding
from gymnasium.vector import VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from marevo.config import whole_number
from marevo.errors import InputError, check_choice
from marevo.library import ending_names
from marevo.outcomes import C_OUTCOME, COUNTS, NOT_ENDED
from marevo.worlds import COUNTED, VIEW_SIZE, Worlds, first_of

if not hasattr(gymnasium.vector, "AutoresetMode"):
    raise ImportError(f"marevo needs Gymnasium 1.1 or later, and this is {gymnasium.__version__}")

KEY_SETS = 32
STANDING = ("distance", "mode", *COUNTS)
MASKS = tuple(f"_{name}" for name in ("won", *STANDING))
METADATA: dict[str, Any] = {"render_modes": ["rgb_array"], "render_fps": 24}
# Of the values in marevo.worlds.STATE, on the longest level and with the longest time.
LEAST_STATE = (0, -1024, -64, -64, 0, 0, 0, 0, 0, 0)
MOST_STATE = (320_000, 512, 64, 64, 2, 1, 1, 1, 1, 100_000)


def _worlds(count: int, observation: Any, render_mode: Any, options: dict[str, Any]) -> Worlds:
    check_choice("render_mode", render_mode, (None, "rgb_array"))
    for one, many in (("difficulty", "difficulties"), ("level_type", "types")):
        if one in options:
            if many in options:
                raise InputError(f"give {one} or {many}, not both")
            options[many] = options.pop(one)
    for name in ("seed", "level_seed", "level_seeds"):
        if name in options:
            raise InputError(
                f"{name} is for each episode: reset(seed=, options={{'level_seed': }})"
            )
    if "genome" in options:
        raise InputError("an environment takes its vocabulary as observation=, not as genome=")
    return Worlds(count, observation, options)


def _observation_space(worlds: Worlds) -> spaces.Space[Any]:
    if worlds.senses:
        _, least, most = zip(*worlds.sensors(), strict=True)
        return spaces.Box(np.array(least, np.float32), np.array(most, np.float32))
    mario = spaces.Box(np.array(LEAST_STATE, np.float32), np.array(MOST_STATE, np.float32))
    return spaces.Dict(view=spaces.Box(-97, 25, (VIEW_SIZE, VIEW_SIZE), np.int8), mario=mario)


def _seed(worlds: Worlds, world: int, random: np.random.Generator) -> None:
    worlds.seed(world, int(random.integers(2**63)))


def _chosen_levels(worlds: Worlds, options: dict[str, Any]) -> list[tuple[Any, Any]]:
    for name in options:
        check_choice("an option of reset()", name, ("level", "level_seed"))
    try:
        columns = [
            np.broadcast_to(np.array(options.get(name), object), worlds.count)
            for name in ("level", "level_seed")
        ]
    except ValueError as error:
        raise InputError("level and level_seed are one number, or one for each world") from error
    return list(zip(*columns, strict=True))


def _unseen_ending(worlds: Worlds) -> int:
    """To an agent that cannot see the clock, its end is a truncation. -1 if it can."""
    has_clock = not worlds.senses or any(name == "time_left" for name, _, _ in worlds.sensors())
    return -1 if has_clock else ending_names().index("time")


class MarioEnv(gymnasium.Env[Any, Any]):
    """An action is the five key bits, and the reward the change in fitness.

    `observation` is "view", or a vocabulary: "v1", "v2", "reflex" or a file. The other keywords are
    the suite's options, with `difficulty` and `level_type` for a single one of those.
    """

    metadata = METADATA

    def __init__(self, observation: Any = "view", render_mode: str | None = None, **options: Any):
        self._worlds = _worlds(1, observation, render_mode, options)
        self.render_mode = render_mode
        self.action_space = spaces.Discrete(KEY_SETS)
        self.observation_space = _observation_space(self._worlds)
        self.sensors = [name for name, _, _ in self._worlds.sensors()]
        self._unseen_ending = _unseen_ending(self._worlds)
        self._seeded_by: np.random.Generator | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """`options` may fix the `level_seed`, and the `level` by its place or its name."""
        super().reset(seed=seed)
        (chosen,) = _chosen_levels(self._worlds, options or {})
        if self._seeded_by is not self.np_random:
            self._seeded_by = self.np_random
            _seed(self._worlds, 0, self.np_random)
        self._worlds.start(0, *chosen)
        return first_of(self._worlds.observe()), self._worlds.level_of(0)

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        """The info says how the episode stands, since a wrapper may end it at any step."""
        worlds = self._worlds
        if worlds.endings[0] != NOT_ENDED:
            raise InputError("the episode has ended; call reset()")
        worlds.advance([action])
        ending = int(worlds.endings[0])
        values = dict(zip(C_OUTCOME.names or (), worlds.outcomes().item(), strict=True))
        info = {"won": ending == 0} | {name: values[name] for name in STANDING}
        if ending != NOT_ENDED:
            info["ending"] = ending_names()[ending]
        truncated = ending == self._unseen_ending
        terminated = ending != NOT_ENDED and not truncated
        return first_of(worlds.observe()), float(worlds.rewards[0]), terminated, truncated, info

    def render(self) -> Any:
        return self._worlds.frame(0) if self.render_mode else None

    def clone(self) -> "MarioEnv":
        """A copy that goes on just as this one would."""
        return copy.deepcopy(self)


class MarioVectorEnv(VectorEnv[Any, Any, Any]):
    """Does what Gymnasium's SyncVectorEnv of MarioEnvs does, in one call of the library."""

    metadata = METADATA | {"autoreset_mode": gymnasium.vector.AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        observation: Any = "view",
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
        threads: int = 1,
        **options: Any,
    ) -> None:
        self._most_steps = max_episode_steps
        if max_episode_steps is not None:
            whole_number("max_episode_steps", max_episode_steps, 1, 2**31 - 2)
        self._worlds = _worlds(num_envs, observation, render_mode, options)
        self._worlds.set_threads(threads)
        self.num_envs, self.render_mode = num_envs, render_mode
        self.single_action_space = spaces.Discrete(KEY_SETS)
        self.single_observation_space = _observation_space(self._worlds)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.sensors = [name for name, _, _ in self._worlds.sensors()]
        self._names = np.full(NOT_ENDED + 1, None, object)
        self._names[: len(ending_names())] = ending_names()
        self._unseen_ending = _unseen_ending(self._worlds)
        every = np.arange(NOT_ENDED + 1)
        ended, truncated = every != NOT_ENDED, every == self._unseen_ending
        self._flags = np.array([ended, ended ^ truncated, truncated, every == 0])  # by ending
        self._is_seeded = np.zeros(num_envs, bool)

    def _levels_of(self, started: NDArray[np.bool_]) -> dict[str, Any]:
        info: dict[str, Any] = {}
        for world in np.flatnonzero(started).tolist():
            for name, value in self._worlds.level_of(world).items():
                if name not in info:
                    is_text = isinstance(value, str)
                    info[name] = np.full(self.num_envs, None if is_text else 0)
                    info[f"_{name}"] = started.copy()
                info[name][world] = value
        return info

    def reset(
        self, *, seed: Any = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """One `seed` stands for itself and those after it. `options` may hold a `reset_mask`."""
        options = dict(options or {})
        mask = np.array(options.pop("reset_mask", np.ones(self.num_envs, bool)))
        if mask.dtype != bool or mask.shape != (self.num_envs,):
            raise InputError(f"reset_mask must be {self.num_envs} booleans")
        if seed is None or isinstance(seed, int | np.integer):
            super().reset(seed=seed if seed is None else int(seed))
            seed = [seed if seed is None else seed + i for i in range(self.num_envs)]
        if len(seed) != self.num_envs:
            raise InputError(f"{len(seed)} seeds for {self.num_envs} worlds")
        chosen = _chosen_levels(self._worlds, options)
        for world in np.flatnonzero(mask).tolist():
            if seed[world] is not None:
                _seed(self._worlds, world, seeding.np_random(int(seed[world]))[0])
            elif not self._is_seeded[world]:
                _seed(self._worlds, world, self.np_random)
            self._worlds.start(world, *chosen[world])
        self._is_seeded |= mask
        self._worlds.restarts &= ~mask
        return self._worlds.observe(), self._levels_of(mask)

    def step(
        self, actions: Any, out: Any = None
    ) -> tuple[Any, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], dict[str, Any]]:
        """The observations are written into `out`, if it is given, and else into new arrays."""
        worlds = self._worlds
        seen = worlds.advance_and_observe(actions, out)
        endings, played = worlds.endings, ~worlds.restarts
        counts = dict(zip(COUNTED, worlds.counts.copy().T, strict=True))
        counts["distance"] = worlds.distances.copy()
        ended, terminated, truncated, won = self._flags.take(endings, 1)
        if self._most_steps:
            truncated |= counts["steps"] > self._most_steps  # the first is part of the reset
        np.bitwise_or(terminated, truncated, worlds.restarts)

        info: dict[str, Any] = {}
        if players := np.count_nonzero(played):
            info = dict.fromkeys(MASKS, played) | {name: counts[name] for name in STANDING}
            info["won"] = won
        if players < self.num_envs and worlds.level_names:
            info |= self._levels_of(~played)
        elif players < self.num_envs:
            started = ~played
            for name in ("level_seed", "difficulty", "level_type"):
                info[name], info[f"_{name}"] = counts[name], started
        if np.count_nonzero(ended):
            info |= {"ending": self._names.take(endings), "_ending": ended}
        return seen, worlds.rewards.copy(), terminated, truncated, info

    def render(self) -> Any:
        return tuple(map(self._worlds.frame, range(self.num_envs))) if self.render_mode else None

    def clone(self) -> "MarioVectorEnv":
        return copy.deepcopy(self)

"""marevo/Mario-v0, for Gymnasium: one world, or many that step in one call."""

import copy
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from marevo.errors import InputError, check_choice
from marevo.library import ending_names
from marevo.outcomes import COUNTS, NOT_ENDED
from marevo.worlds import VIEW_SIZE, Worlds, first_of

KEY_SETS = 32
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


def _start(worlds: Worlds, random: np.random.Generator, options: dict[str, Any] | None) -> None:
    chosen = dict(options or {})
    for name in chosen:
        check_choice("an option of reset()", name, ("level", "level_seed"))
    try:
        columns = [
            np.broadcast_to(np.array(chosen.get(name), object), worlds.count)
            for name in ("level", "level_seed")
        ]
    except ValueError as error:
        raise InputError("level and level_seed are one number, or one for each world") from error
    worlds.seed(int(random.integers(2**63)))
    for world, (level, level_seed) in enumerate(zip(*columns, strict=True)):
        worlds.start(world, level, level_seed)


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

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """`options` may fix the `level_seed`, and the `level` by its place or its name."""
        super().reset(seed=seed)
        _start(self._worlds, self.np_random, options)
        return first_of(self._worlds.observe()), self._worlds.level_of(0)

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        """The clock is part of the game, so its end terminates, and nothing truncates."""
        worlds = self._worlds
        if worlds.endings[0] != NOT_ENDED:
            raise InputError("the episode has ended; call reset()")
        worlds.advance([action])
        info: dict[str, Any] = {}
        if worlds.endings[0] != NOT_ENDED:
            (outcome,) = worlds.outcome(0)
            info = {name: outcome[name].item() for name in ("won", "distance", "mode", *COUNTS)}
            info["ending"] = ending_names()[outcome["ending"]]
        return first_of(worlds.observe()), float(worlds.rewards[0]), bool(info), False, info

    def render(self) -> Any:
        return self._worlds.frame(0) if self.render_mode else None

    def clone(self) -> "MarioEnv":
        """A copy that goes on just as this one would."""
        return copy.deepcopy(self)


class MarioVectorEnv(VectorEnv[Any, Any, Any]):
    """As MarioEnv. A world that has ended starts on a drawn level at its next step."""

    metadata = METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        observation: Any = "view",
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        self._worlds = _worlds(num_envs, observation, render_mode, options)
        self.num_envs, self.render_mode = num_envs, render_mode
        self.single_action_space = spaces.Discrete(KEY_SETS)
        self.single_observation_space = _observation_space(self._worlds)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.sensors = [name for name, _, _ in self._worlds.sensors()]
        self._names = np.full(NOT_ENDED + 1, None, object)
        self._names[: len(ending_names())] = ending_names()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        super().reset(seed=seed)
        _start(self._worlds, self.np_random, options)
        levels = [self._worlds.level_of(world) for world in range(self.num_envs)]
        info = {name: np.array([level[name] for level in levels]) for name in levels[0]}
        return self._worlds.observe(), info | {
            f"_{name}": np.ones(self.num_envs, bool) for name in info
        }

    def step(
        self, actions: Any
    ) -> tuple[Any, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], dict[str, Any]]:
        worlds = self._worlds
        worlds.advance(actions)
        ended = worlds.endings != NOT_ENDED
        info = (
            {"ending": self._names.take(worlds.endings), "_ending": ended.copy()}
            if np.count_nonzero(ended)
            else {}
        )
        return worlds.observe(), worlds.rewards.copy(), ended, np.zeros(self.num_envs, bool), info

    def render(self) -> Any:
        return tuple(map(self._worlds.frame, range(self.num_envs))) if self.render_mode else None

    def clone(self) -> "MarioVectorEnv":
        return copy.deepcopy(self)

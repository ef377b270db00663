"""Playing genomes in this process: on its threads, or on the ranks of a communicator."""

import ctypes
import io
import os
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from marevo.agents import load_genome, population
from marevo.cluster import Cluster
from marevo.config import Config, frozen, option, players_for, whole_number, whole_numbers
from marevo.errors import InputError, printable
from marevo.library import Handle, Players, encode, ending_names, lib, text_from
from marevo.outcomes import COUNTS, OUTCOME, completed
from marevo.pages import Picture, Replay
from marevo.worlds import Policy

if TYPE_CHECKING:
    import pandas as pd

MOST_EPISODES = 10_000_000
# So few suites are over before handing them to another thread would pay.
FEW_SUITES = 4


class Evaluator:
    """Keywords are the options of the command line, such as `genome="v2"` or `difficulties=[0, 5]`.

    With `comm`, every rank makes one. Then either all call `play()` alike, or the others call
    `serve()`, and rank 0 then does as it likes: its `play()` and `evaluate()` use the ranks.
    """

    def __init__(self, *, comm: Any = None, **options: Any) -> None:
        self._options = frozen(options)
        self._config = Config(self._options)
        self._own_players = players_for(self._config)
        self.levels = self._config.levels
        """Each level's difficulty and type."""
        self.level_names = self._config.level_names(range(self._config.level_count))
        """Of the text levels, if it has any. A level seed is a place in this list."""
        self.genome_shape = self._config.genome_shape
        """Rows and columns."""
        self.endings = ending_names()
        """What the numbers in `outcomes["ending"]` mean."""
        threads = int(option(self._config, "threads") or 0)
        self._cluster = None if comm is None else Cluster.of(comm, threads)

    def __reduce__(self) -> tuple[Any, ...]:
        if self._cluster:
            raise TypeError("an Evaluator on a communicator cannot be pickled")
        return _with_options, (self._options,)

    @property
    def _players(self) -> Players:
        if self._own_players.process != os.getpid():  # a fork has lost the threads
            self._own_players = players_for(self._config)
        return self._own_players

    def _results(
        self, shape: tuple[int, ...], play: Callable[[Any, Any], Any], on_ranks: bool
    ) -> NDArray[Any]:
        if (episodes := int(np.prod(shape, dtype=object))) > MOST_EPISODES:
            raise InputError(
                f"{episodes} episodes are more than the limit of {MOST_EPISODES} in one call"
            )
        outcomes = np.zeros(shape, OUTCOME)
        players: Any = self._cluster if self._cluster and on_ranks else self._players
        if episodes > FEW_SUITES * shape[-1]:
            players.interruptibly(lambda: play(players, outcomes.ctypes))
        elif episodes:
            with players.lock:
                play(players, outcomes.ctypes)
        return completed(outcomes)

    def _play(self, config: Config, genomes: Any, seeds: NDArray[np.int32]) -> NDArray[Any]:
        genes = np.ascontiguousarray(genomes)
        batch = (config, genes.ctypes, len(genes), seeds.ctypes, len(seeds))
        shape = (
            len(genes),
            len(seeds),
            len(self.levels if config is self._config else config.levels),
        )
        return self._results(
            shape, lambda players, out: lib().evaluator_results(players, *batch, out), True
        )

    def _request(
        self, config: Config, genomes: Any, level_seeds: Any
    ) -> tuple[Any, NDArray[np.int32]]:
        if level_seeds is None and not config.level_count:
            raise InputError("play() needs level_seeds, or text levels")
        seeds = whole_numbers(
            "level seeds", config.scoring_seeds if level_seeds is None else level_seeds, np.int32
        )
        if seeds.ndim > 1:
            raise InputError(f"level seeds of the shape {seeds.shape}, not a list")
        return population(genomes, self.genome_shape), seeds.reshape(-1)

    def play(self, genomes: Any, level_seeds: Any = None, *, levels: Any = None) -> NDArray[Any]:
        """A structured array of outcomes, indexed by genome, seed and level.

        `outcomes["fitness"].sum(axis=2).mean(axis=1)` is each genome's score. Text levels, given
        here or to the evaluator, take the place of the seeds, and the last axis then has one entry.
        """

        def work() -> NDArray[Any]:
            config = self._with(levels=levels)
            return self._play(config, *self._request(config, genomes, level_seeds))

        outcomes: NDArray[Any] = self._cluster.together(work) if self._cluster else work()
        return completed(outcomes)

    def serve(self) -> bool:
        """On ranks other than 0: plays for that one until it closes or exits, and returns True."""
        if not self._cluster:
            return False
        self._cluster.is_served = self._cluster.rank == 0
        if self._cluster.rank > 0:
            self._cluster.close()
        return bool(self._cluster.rank > 0)

    def close(self) -> None:
        """Lets the other ranks return from `serve()`, for every evaluator on the communicator."""
        if self._cluster:
            self._cluster.is_served = False
            self._cluster.close()

    def _vary(
        self, operator: Callable[..., None], genes: NDArray[np.int8], seed: Any
    ) -> NDArray[np.int8]:
        if seed is None or isinstance(seed, np.random.Generator):
            seed = np.random.default_rng(seed).integers(2**63)
        operator(self._config, whole_number("seed", seed, 0, 2**64 - 1), genes.ctypes, len(genes))
        return genes

    def random(self, count: int, seed: Any = None) -> NDArray[np.int8]:
        """For this and the next two, `seed` is a number or a NumPy generator."""
        shape = (whole_number("count", count, 0, MOST_EPISODES), *self.genome_shape)
        return self._vary(lib().genes_draw, np.zeros(shape, np.int8), seed)

    def mutate(self, genomes: Any, seed: Any = None) -> NDArray[np.int8]:
        """Changed copies, by the options `mutation`, `action_mutation` and `reorder`."""
        return self._vary(lib().genes_mutate, population(genomes, self.genome_shape).copy(), seed)

    def cross(
        self, first: Any, second: Any, seed: Any = None
    ) -> tuple[NDArray[np.int8], NDArray[np.int8]]:
        """The two children of each pair, by the option `crossover`."""
        parents = [population(each, self.genome_shape) for each in (first, second)]
        if len(parents[0]) != len(parents[1]):
            raise InputError(f"{len(parents[0])} genomes cannot pair off with {len(parents[1])}")
        pairs = np.stack(parents, axis=1).reshape(-1, *self.genome_shape)
        children = self._vary(lib().genes_cross, pairs, seed)
        return children[0::2], children[1::2]

    def _load(self, agent: Any) -> Handle:
        # With a config of its own, so that a run file's suite does not become the evaluator's.
        options = {name: text for name, text in self._options.items() if "levels" not in name}
        return load_genome(agent, Config(options))

    def genome(self, agent: Any) -> NDArray[np.int8]:
        """The genes of an agent: a name, a file, a `Run`, the text of rules or a table of them."""
        genes = np.zeros(self.genome_shape, np.int8)
        lib().genome_genes(self._load(agent), self._config, genes.ctypes)
        return genes

    def rules(self, agent: Any) -> str:
        """The text of a rule file, for a genome or any other agent."""
        return text_from(lib().genome_text, self._load(agent))

    def _with(self, **more: Any) -> Config:
        changes = frozen(more)
        if "levels" in changes or not changes:
            return Config(self._options | changes) if changes else self._config
        return self._config.changed(changes)

    def _play_agent(self, agent: Any, config: Config, seeds: NDArray[np.int32]) -> NDArray[Any]:
        if policy := _policy(agent):
            return policy.play(config, seeds.tolist())[0]
        batch = (config, self._load(agent), seeds.ctypes, len(seeds))
        shape = (len(seeds), len(config.levels))
        return self._results(
            shape,
            lambda players, out: lib().evaluator_genome_results(players, *batch, out),
            bool(self._cluster and self._cluster.is_served),
        )

    def evaluate(self, *agents: Any, level_seeds: Any = None, levels: Any = None) -> "pd.DataFrame":
        """Episodes as `load_episodes` gives them, by default on the test seeds or all text levels.

        An agent is anything that `genome()` takes, a genome, a `Policy` or a plain function of the
        view. A dict gives agents names. `compare(agent_scores(episodes))` has the paired intervals.
        """
        import pandas as pd

        if "level_seed" in self._options:
            raise InputError("level_seed is for replays; evaluate() takes level_seeds")
        config = self._with(level_seeds=level_seeds, levels=levels)
        seeds, tables = config.scoring_seeds, []
        for name, agent in _named(agents):
            outcomes = self._play_agent(agent, config, seeds).ravel()
            table = pd.DataFrame(config.levels * len(seeds), columns=["difficulty", "type"])
            table.insert(0, "level_seed", seeds.repeat(len(config.levels)).astype(int))
            table["won"] = outcomes["won"]
            for column in ("distance", "mode", *COUNTS[:2], "fitness", "ending", *COUNTS[2:]):
                table[column] = outcomes[column].astype(
                    float if OUTCOME[column].kind == "f" else int
                )
            tables.append(
                table.assign(ending=np.take(self.endings, outcomes["ending"]), agent=name)
            )
        episodes = pd.concat(tables, ignore_index=True)
        if config.level_count:
            episodes["level"] = config.level_names(seeds) * len(tables)
        return episodes

    def level_text(self, level_seed: int = 0, level: int = 0) -> str:
        """Any level in the text format. `level` counts through the suite."""
        (seed,) = whole_numbers("a level seed", [level_seed], np.int32).tolist()
        level = whole_number("level", level, 0, len(self.levels) - 1)
        return text_from(lib().config_level_text, self._config, level, seed)

    def picture(self, *agents: Any, level_seed: int | None = None, levels: Any = None) -> Picture:
        """The text levels, or the suite's first of a seed, with each agent's path and death."""
        named = _named(agents) if agents else []
        genomes = [self._load(agent) for _, agent in named]
        handles = (ctypes.c_void_p * len(named))(*(each._as_parameter_ for each in genomes))
        names = (ctypes.c_char_p * len(named))(*(encode(name) for name, _ in named))
        config = self._with(level_seed=level_seed, levels=levels)
        return Picture(text_from(lib().genomes_picture, handles, names, len(named), config))

    def explain(self, agent: Any, level_seeds: Any = None) -> str:
        """What `marevo rules --explain` prints, by default for the validation seeds."""
        return text_from(
            lib().genome_explain, self._load(agent), self._with(level_seeds=level_seeds)
        )

    def prune(self, agent: Any, level_seeds: Any = None, tolerance: float | None = None) -> str:
        """The text of fewer rules, which play alike or within a `tolerance` of as well."""
        config = self._with(level_seeds=level_seeds, tolerance=tolerance)
        pruned = Handle(lib().genome_prune, lib().genome_free, self._load(agent), config)
        return text_from(lib().genome_text, pruned)

    def losses(self, agent: Any, level_seeds: Any = None) -> "pd.DataFrame":
        """What `marevo losses` finds: a row for each situation, the costliest first."""
        import pandas as pd

        config = self._with(level_seeds=level_seeds, format="csv")
        text = text_from(lib().genome_losses, self._load(agent), config)
        return pd.read_csv(io.StringIO(text), index_col="situation", keep_default_na=False)

    def steps(self, agent: Any, level_seed: int = 0, level: int = 0) -> "pd.DataFrame":
        """A row for each decision of an episode: x, y, keys, rule, and every reading.

        `level` counts through the suite. The built-in sensors are read beside any agent.
        """
        import pandas as pd

        (seed,) = whole_numbers("a level seed", [level_seed], np.int32).tolist()
        level = whole_number("level", level, 0, len(self.levels) - 1)
        text = text_from(lib().genome_steps, self._load(agent), self._config, level, seed)
        return pd.read_csv(io.StringIO(text), index_col="step", dtype={"rule": "Int64"})

    def replay(self, agent: Any, level_seed: int | None = None) -> Replay:
        """A page on which any agent of `evaluate()` plays the suite."""
        (name, agent), *others = _named([agent])
        if others:
            raise InputError("a replay shows one agent")
        config = self._with(level_seed=level_seed)
        if not (policy := _policy(agent)):
            return Replay(text_from(lib().genome_replay, self._load(agent), encode(name), config))
        seeds = (
            config.scoring_seeds.tolist()
            if config.level_count
            else [int(option(config, "level-seed"))]
        )
        keys = b"".join(policy.play(config, seeds)[1])
        return Replay(text_from(lib().keys_replay, keys, len(keys), encode(name), config))


def _with_options(options: dict[str, Any]) -> Evaluator:
    return Evaluator(**options)


def _policy(agent: Any) -> Policy | None:
    """None for an agent that the library plays itself."""
    if isinstance(agent, Policy):
        return agent
    return Policy(agent) if callable(agent) else None


def _named(agents: Any) -> list[tuple[str, Any]]:
    named: list[tuple[str, Any]] = []
    for agent in agents:
        source = getattr(agent, "path", agent)
        if isinstance(agent, Mapping):
            named += [(printable(str(name)), each) for name, each in agent.items()]
        elif isinstance(source, str | os.PathLike) and "\n" not in os.fspath(source):
            named.append((printable(source), agent))
        else:
            name = f"agent {len(named) + 1}"
            while any(name in each for each in agents if isinstance(each, Mapping)):
                name += "'"
            named.append((name, agent))
    if not named:
        raise InputError("no agent is given")
    return named

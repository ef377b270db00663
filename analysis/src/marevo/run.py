"""One run, copied out of its file."""

import contextlib
import os
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import h5py
import numpy as np
import pandas as pd
import xarray as xr
from numpy.typing import NDArray

from marevo.agents import load_genome
from marevo.binary import call
from marevo.config import Config, spelled
from marevo.episodes import parse_episodes
from marevo.errors import InputError, RefusedCommand
from marevo.evaluator import Evaluator
from marevo.library import encode, has_library, lib, text_from
from marevo.members import add_islands, family_of, members_of
from marevo.replay import Replay
from marevo.run_file import STATISTICS, Champion, RunFile, checksums, open_run
from marevo.vocabulary import parse_sensors, reflex_rules

DONT_CARE = -1
# Each list of text levels, with its first level seed.
LEVEL_LISTS = {"training": 0, "validation": 2_000_000_000, "test": 2_100_000_000}
NOT_OPTIONS = ("creator", "format_version", "agent_version", "vocabulary")
# What release 0.1.0 scored an agent on. Later files list their own.
FIRST_SUITE_OPTIONS = (
    "suite edition difficulties types length time_limit mode creatures weight_distance weight_win "
    "weight_mode weight_time weight_death weight_kills weight_stomp_kills weight_fire_kills "
    "weight_shell_kills"
)


def is_of_suite(option: str) -> bool:
    """Whether it is one that release 0.1.0 scored an agent on. `Run.suite` has a run's own."""
    return option in FIRST_SUITE_OPTIONS.split()


def suite_options(file: RunFile) -> list[str]:
    """The options that say what an agent is scored on."""
    return str(file.h5["provenance"].attrs.get("suite_options", FIRST_SUITE_OPTIONS)).split()


@contextlib.contextmanager
def _as_a_command() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise RefusedCommand(str(error)) from None


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """A run as it stood when it was loaded: only its complete generations, and no open file."""

    path: Path
    options: dict[str, Any]
    """As `marevo evolve` names them, with underscores."""
    provenance: pd.DataFrame
    """A row for each start or resume."""
    generations: pd.DataFrame
    """A row for each generation."""
    dataset: xr.Dataset
    """Every array in the file."""
    finished: bool
    champion: Champion | None
    """The champion so far, or None before the first generation is done."""
    suite: dict[str, Any] = field(default_factory=dict)
    """The options that an agent is scored by: `Evaluator(**run.suite)` plays as the run did."""
    levels: pd.DataFrame | None = None
    """Each text level's `name`, `list` and `width`, by its level seed; None on generated levels."""

    def __repr__(self) -> str:
        state = "finished" if self.finished else "unfinished"
        return f"<Run {self.path.name}: {self.options['genome']}, {self.progress}, {state}>"

    @property
    def progress(self) -> str:
        """How much of its budget is spent, in words."""
        if "steps" in self.options:
            return f"{self.generations['steps'].sum()} of {self.options['steps']} steps"
        return f"{len(self.generations)} of {self.options['generations']} generations"

    @property
    def sensors(self) -> pd.DataFrame:
        """A row for each sensor of a reflex run, with its range, unit and sentence."""
        if "vocabulary" not in self.dataset.attrs:
            raise InputError(f"{self.path}: only reflex rules have sensors")
        return parse_sensors(self.dataset.attrs["vocabulary"])

    def rules(self, generation: int | None = None, parent: int = 0) -> pd.DataFrame:
        """A generation's best genome, or by default the champion, with "-" for "don't care".

        Generation -1 is the latest, and parent 1 is the second best. Rules are numbered from 1 and
        a lookup table's entries from 0, as in a replay.
        """
        parents = self.dataset["parents"].values[self._generation_number(generation)]
        if not 0 <= parent < len(parents):
            raise InputError(f"no parent {parent}: there are {len(parents)}, counted from 0")
        genes = parents[parent]
        if "vocabulary" in self.dataset.attrs:
            by_count = "order most-conditions" in self.dataset.attrs["vocabulary"].split("\n")
            return reflex_rules(genes, self.sensors, self.dataset["action"].values, by_count)
        *conditions, action = self.dataset["column"].values.tolist()
        table = pd.DataFrame(
            np.where(genes == DONT_CARE, "-", genes.astype(object))[:, :-1], columns=conditions
        )
        table[action] = self.dataset["action"].values[genes[:, -1]]
        if conditions:
            table.index += 1
        return table.rename_axis("rule" if conditions else "entry")

    def lineage(self, generation: int | None = None) -> pd.DataFrame:
        """The ancestors of a generation's best, or by default the champion's: one a generation.

        It follows the parent that each was copied from, and not the partner in a crossover.
        `parent` is what `rules()` takes, and `changed` counts the genes that differ from the last.
        """
        data = {
            name: self.dataset[name].values for name in ("parent_index", "bred_from", "fitness")
        }
        rows, parent = [], 0
        for number in range(self._generation_number(generation), -1, -1):
            individual = int(data["parent_index"][number, parent])
            rows.append((number, parent, individual, data["fitness"][number, individual]))
            if (parent := int(data["bred_from"][number, individual])) < 0:
                break
        table = pd.DataFrame(rows[::-1], columns=["generation", "parent", "individual", "fitness"])
        genes = self.dataset["parents"].values[table["generation"], table["parent"]]
        table["changed"] = [0, *(genes[1:] != genes[:-1]).sum(axis=(1, 2))]
        return table.set_index("generation")

    def members(self, generation: int = -1) -> pd.DataFrame:
        """A generation's parents, best first, with what the strategy knows of them.

        Those of `rank` 0 are the front of nsga2, or the elites of map-elites. `agent` names each
        for `evaluate()` and the commands, if it is of the latest generation.
        """
        number = self._generation_number(generation)
        table = members_of(self.dataset, number)
        if number == len(self.generations) - 1:
            table["agent"] = [f"{self.path}:{member}" for member in table.index]
        return table

    def family(
        self, generation: int | None = None, member: int = 0, depth: int = 12
    ) -> pd.DataFrame:
        """The ancestors of a member, by default the champion, over `depth` generations.

        `parent` and `mate` are members of the generation before, or -1.
        """
        if not 0 <= member < self.dataset.sizes["parent"] or depth < 1:
            raise InputError(f"no member {member}, or no ancestors within a depth of {depth}")
        return family_of(self.dataset, self._generation_number(generation), member, depth)

    def episodes(self, last: int | None = None) -> pd.DataFrame:
        """What each generation's best played, or only in the `last` generations.

        The columns are named as in `load_episodes`, so the same plots take them.
        """
        if last is not None and last < 1:
            raise InputError(f"last is {last}, not 1 or more")
        names = ["level_seed", "best_distance", "best_fitness", "best_ending"]
        recent = self.dataset[names].isel(generation=slice(-(last or 0), None))
        if "episode_seed" in self.dataset:  # a curriculum, or down-sampling
            hardest = [*map(int, str(self.options.get("curriculum", "")).replace(",", " ").split())]
            picked = self.dataset.sel(generation=recent["generation"])
            limits = picked["stage"].copy(data=np.array([*hardest, 1 << 30])[picked["stage"]])
            recent = recent.assign(level_seed=picked["episode_seed"]).reset_coords("difficulty")
            recent["difficulty"] = np.minimum(recent["difficulty"], limits)
        table = recent.to_dataframe(["generation", "seed", "level"]).reset_index()
        table = table.rename(columns=lambda name: name.removeprefix("best_"))
        table = table[table["ending"] >= 0].reset_index(drop=True)
        table["ending"] = self.dataset["ending"].values[table["ending"].to_numpy()]
        table["won"] = table["ending"] == "won"
        table["agent"] = "best of each generation"
        level = ["generation", "level_seed", "difficulty", "type"]
        table = table[[*level, "won", "distance", "fitness", "ending", "agent"]]
        if self.levels is None:
            return table
        return table.assign(level=table["level_seed"].map(self.levels["name"]))

    def evaluate(
        self,
        *agents: Any,
        level_seeds: Iterable[int] | str | None = None,
        plugin: str | os.PathLike[str] | None = None,
    ) -> pd.DataFrame:
        """Plays agents on this run's suite, as `Evaluator.evaluate` does.

        The seeds are numbers, or text such as "1..5". They are by default those that the run
        trained on, which makes the result a baseline for its learning curve. As an agent,
        `run.path` is the champion.
        """
        seeds = spelled(self.dataset["level_seed"] if level_seeds is None else level_seeds)
        options = self.suite | ({} if plugin is None else {"plugin": plugin})
        has_flags = any(isinstance(agent, str) and agent.startswith("--") for agent in agents)
        if has_library() and not has_flags and "\n" not in seeds:
            with _as_a_command():
                return Evaluator(**options).evaluate(*agents, level_seeds=seeds)
        flags = [f"--{name}={spelled(value)}" for name, value in options.items()]
        with tempfile.TemporaryDirectory() as folder:
            seed_file = Path(folder, "seeds.txt")
            seed_file.write_text(seeds)
            text = call(
                "evaluate",
                *map(os.path.expanduser, agents),
                *flags,
                "--level-seeds",
                seed_file,
                "--format",
                "csv",
            )
        return parse_episodes(text, "marevo evaluate")

    def replay(
        self,
        generation: int | None = None,
        level_seed: int | None = None,
        *,
        plugin: str | os.PathLike[str] | None = None,
    ) -> Replay:
        """A page on which a generation's best plays, or by default the champion."""
        options: dict[str, Any] = {"level_seed": level_seed, "plugin": plugin}
        # The file of an unfinished run may have a later champion by now.
        if generation is not None or not self.finished:
            options["generation"] = self._generation_number(generation)
        if has_library():
            with _as_a_command():
                config = Config(options, "replay")
                genome = load_genome(self.path, config)
                return Replay(text_from(lib().genome_replay, genome, encode(self.path), config))
        flags = [f"--{name}={value}" for name, value in options.items() if value is not None]
        with tempfile.TemporaryDirectory() as folder:
            page = Path(folder, "replay.html")
            call("replay", self.path, "--out", page, *flags)
            return Replay(page.read_text(encoding="utf-8", errors="replace"))

    def _generation_number(self, generation: int | None) -> int:
        done = len(self.generations)
        if self.champion is None:
            raise InputError(f"{self.path}: no generation is done yet")
        if generation is None:
            return self.champion.generation
        if not -done <= generation < done:
            raise InputError(
                f"{self.path} has no generation {generation}: {done} are done, counted from 0"
            )
        return generation % done


def _values(source: h5py.Dataset, selection: slice | tuple[()] = ()) -> NDArray[Any]:
    is_text = h5py.check_string_dtype(source.dtype)
    return np.asarray((source.asstr(errors="replace") if is_text else source)[selection])


def _variable(file: RunFile, source: h5py.Dataset) -> xr.DataArray:
    is_scale = h5py.h5ds.is_scale(source.id)
    scales = [source] if is_scale else [axis[0] for axis in source.dims]
    dimensions = [scale.name.rpartition("/")[2] for scale in scales]
    by_generation = dimensions[:1] == ["generation"]
    values = _values(source, slice(file.generations_done) if by_generation else ())
    attributes = {} if is_scale else {"long_name": source.attrs["long_name"]}
    return xr.DataArray(values, dims=dimensions, attrs=attributes)


def _is_labelled(source: h5py.HLObject) -> bool:
    """As all of marevo's datasets are, but not one that a user has added."""
    return isinstance(source, h5py.Dataset) and (
        h5py.h5ds.is_scale(source.id) or ("long_name" in source.attrs and all(source.dims))
    )


def _read_variables(file: RunFile, population: bool) -> dict[str, xr.DataArray]:
    variables = {
        name: _variable(file, source)
        for group in (file.h5, file.h5["provenance"])
        for name, source in group.items()
        if _is_labelled(source) and (population or name != "population")
    }
    # The run may have gone on since these were first read.
    variables["generations_done"].values[...] = file.generations_done
    variables["finished"].values[...] = file.finished
    rows = {name: variable.values for name, variable in variables.items()}
    is_wrong = np.zeros(file.generations_done, bool)
    if population or "population" not in file.h5:
        is_wrong |= checksums(rows) != rows["checksum"]
    if file.later_rows:
        is_wrong |= checksums(rows, file.later_rows) != rows["second_checksum"]
    if is_wrong.any():
        raise ValueError(f"generation {is_wrong.argmax()} fails its checksum")
    return variables


def _crown(dataset: xr.Dataset, champion: Champion) -> None:
    """Fills in what the file holds only once the run is finished."""
    dataset["champion"].values[...] = dataset["parents"].values[champion.generation, 0]
    dataset["champion_generation"].values[...] = champion.generation
    dataset["champion_validation"].values[...] = champion.validation
    dataset["champion_test"].values[...] = np.nan


def _read_levels(file: RunFile) -> pd.DataFrame:
    group = file.h5["levels"]
    counts = group["counts"][()]
    seeds = [
        first + np.arange(count) for first, count in zip(LEVEL_LISTS.values(), counts, strict=True)
    ]
    columns = {
        "name": list(map(os.fsdecode, group["names"][()].tobytes().split(b"\0")[:-1])),
        "list": np.repeat(list(LEVEL_LISTS), counts),
        "width": group["records"][:, 0],
    }
    return pd.DataFrame(columns, pd.Index(np.concatenate(seeds), name="level_seed"))


def load(path: str | os.PathLike[str], *, population: bool = True) -> Run:
    """Reads a run file, finished or not.

    `population=False` leaves out the genomes that `--save-population` stored, which can be large,
    and with them the checksums that cover them.
    """
    path = Path(path).expanduser()
    with open_run(path) as file:
        attributes = {name: np.asarray(value).tolist() for name, value in file.h5.attrs.items()}
        dataset = xr.Dataset(_read_variables(file, population), attrs=attributes)
        dataset = add_islands(dataset.set_coords(["difficulty", "type"]))
        later = [name for name in ("behaviour_diversity", "stage") if name in file.later_rows]
        champion = file.champion()
        if champion and not file.finished:
            _crown(dataset, champion)
        has_levels = "levels" in suite_options(file)
        starts = [name for name in dataset.data_vars if dataset[name].dims == ("start",)]
        return Run(
            path=path.absolute(),
            options={name: attributes[name] for name in attributes if name not in NOT_OPTIONS},
            provenance=dataset[starts].to_dataframe(),
            generations=dataset[[*STATISTICS, "seconds", "steps_skipped", *later]].to_dataframe(),
            dataset=dataset,
            finished=file.finished,
            champion=champion,
            suite={name: attributes[name] for name in suite_options(file)}
            | ({"levels": path.absolute()} if has_levels else {}),
            levels=_read_levels(file) if has_levels else None,
        )

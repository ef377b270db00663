"""One run, copied out of its file."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import h5py
import numpy as np
import pandas as pd
import xarray as xr

from marevo.agents import load_genome
from marevo.config import Config
from marevo.errors import InputError, printable
from marevo.evaluator import Evaluator
from marevo.library import encode, lib, text_from
from marevo.members import add_islands, family_of, members_of
from marevo.pages import Replay
from marevo.run_file import STATISTICS, Champion, RunFile, attribute, checksums, open_run
from marevo.suites import suite_text
from marevo.vocabulary import parse_sensors, reflex_rules

DONT_CARE = -1
NOT_OPTIONS = ("creator", "format_version", "agent_version", "vocabulary")
CHECKSUMS = ("checksum", "second_checksum", "champion_checksum")
INT32 = range(-(2**31), 2**31)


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
    """Every array in the file but the checksums."""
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
        if self.dataset.attrs.get("vocabulary", "").startswith("genome "):
            raise InputError(
                f"{self.path}: a {self.options['genome']} has no rules; Evaluator.rules() gives "
                "its text, and Network.load() a network's weights"
            )
        parents = self.dataset["parents"].values[self._generation_number(generation)]
        if not 0 <= parent < len(parents):
            raise InputError(f"no parent {parent}: there are {len(parents)}, counted from 0")
        genes = parents[parent or self._member_of_champion(generation)]
        if "vocabulary" in self.dataset.attrs:
            if (
                generation is None
                and not parent
                and self.finished
                and "champion_text" in self.dataset
            ):
                return reflex_rules(self.dataset["champion_text"].item())
            vocabulary, genes = (
                encode(self.dataset.attrs["vocabulary"]),
                np.ascontiguousarray(genes),
            )
            return reflex_rules(text_from(lib().genes_text, vocabulary, genes.ctypes, *genes.shape))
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
        rows, parent = [], self._member_of_champion(generation)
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
        for `evaluate()` and the commands, if it is of the latest generation. Once nsga2 has
        finished, its last members' objectives and front are those on the validation seeds.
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
        member = member or self._member_of_champion(generation)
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
        level = ["generation", "level_seed", "difficulty", "type"]
        table = table[[*level, "won", "distance", "fitness", "ending"]]
        table = table.assign(agent="best of each generation", scored_on=suite_text(self.suite))
        if self.levels is None:
            return table
        return table.assign(level=table["level_seed"].map(self.levels["name"]))

    def evaluate(self, *agents: Any, level_seeds: Any = None, plugin: Any = None) -> pd.DataFrame:
        """Plays agents on this run's suite, as `Evaluator.evaluate` does.

        The seeds are by default the test seeds; `level_seeds=run.path` takes those that the run
        trained on. As an agent, the run is its champion. On text levels, the column `list` says
        whether a level is one of training, validation or test.
        """
        evaluator = Evaluator(**self.suite, plugin=plugin)
        episodes = evaluator.evaluate(*agents, level_seeds=level_seeds)
        if self.levels is not None:
            episodes["list"] = episodes["level_seed"].map(self.levels["list"])
        return episodes.assign(scored_on=suite_text(self.suite))

    def replay(
        self, generation: int | None = None, level_seed: int | None = None, *, plugin: Any = None
    ) -> Replay:
        """A page on which a generation's best plays, or by default the champion."""
        options = {"level_seed": level_seed, "plugin": plugin}
        # The file of an unfinished run may have a later champion by now.
        if generation is not None or not self.finished:
            options["generation"] = self._generation_number(generation)
        config = Config(options, "replay")
        genome = load_genome(self.path, config)
        return Replay(text_from(lib().genome_replay, genome, encode(self.path), config))

    def _member_of_champion(self, generation: int | None) -> int:
        """0, unless nsga2 crowned another of its last members."""
        if generation is not None or not self.finished:
            return 0
        parents = self.dataset["parents"].values[self._generation_number(None)]
        return int((parents == self.dataset["champion"].values).all(axis=(1, 2)).argmax())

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


def _variable(file: RunFile, source: h5py.Dataset) -> xr.Variable:
    is_scale = h5py.h5ds.is_scale(source.id)
    scales = [source] if is_scale else [axis[0] for axis in source.dims]
    dimensions = [scale.name.rpartition("/")[2] for scale in scales]
    rows = slice(file.generations_done) if dimensions[:1] == ["generation"] else ()
    is_text = h5py.check_string_dtype(source.dtype)
    values = np.asarray((source.asstr("utf-8", "backslashreplace") if is_text else source)[rows])
    attributes = {} if is_scale else {"long_name": attribute(source, "long_name")}
    # NetCDF 3, the one format that xarray writes with no further package, has few integer types.
    is_wide = values.dtype.kind in "iu" and not np.can_cast(values.dtype, np.int32)
    encoding = {"dtype": "f8"} if is_wide and abs(values).max(initial=0) >= INT32.stop else {}
    variable: xr.Variable = xr.as_variable((dimensions, values, attributes, encoding))
    return variable


def _netcdf_attribute(value: Any) -> Any:
    fits = isinstance(value, float) or (isinstance(value, int) and value in INT32)
    return value if fits else printable(str(value))


def _is_labelled(source: h5py.HLObject) -> bool:
    """As all of marevo's datasets are, but not one that a user has added."""
    return isinstance(source, h5py.Dataset) and (
        h5py.h5ds.is_scale(source.id) or ("long_name" in source.attrs and all(source.dims))
    )


def _read_variables(file: RunFile, population: bool) -> dict[str, xr.Variable]:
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
    return {name: variable for name, variable in variables.items() if name not in CHECKSUMS}


def _crown(dataset: xr.Dataset, champion: Champion) -> None:
    """Fills in what the file holds only once the run is finished."""
    dataset["champion"].values[...] = dataset["parents"].values[champion.generation, 0]
    dataset["champion_generation"].values[...] = champion.generation
    dataset["champion_validation"].values[...] = champion.validation
    dataset["champion_test"].values[...] = np.nan


def _read_levels(file: RunFile) -> pd.DataFrame:
    group, seeds = file.h5["levels"], file.level_seeds()
    columns = {
        "name": list(map(printable, group["names"][()].tobytes().split(b"\0")[:-1])),
        "list": [part for part in seeds for _ in seeds[part]],
        "width": group["records"][:, 0],
    }
    return pd.DataFrame(columns, pd.Index(np.concatenate([*seeds.values()]), name="level_seed"))


def load(path: str | os.PathLike[str], *, population: bool = True) -> Run:
    """Reads a run file, finished or not.

    `population=False` leaves out the genomes that `--save-population` stored, which can be large,
    and with them the checksums that cover them.
    """
    path = Path(path).expanduser()
    with open_run(path) as file:
        attributes = {name: attribute(file.h5, name) for name in file.h5.attrs}
        plain = {name: _netcdf_attribute(value) for name, value in attributes.items()}
        # SciPy's NetCDF writer would take this attribute for its file's mode.
        plain = {"mario_mode" if name == "mode" else name: value for name, value in plain.items()}
        dataset = xr.Dataset(_read_variables(file, population), attrs=plain)
        dataset = add_islands(dataset.set_coords(["difficulty", "type"]))
        later = [name for name in ("behaviour_diversity", "stage") if name in file.later_rows]
        champion = file.champion()
        if champion and not file.finished:
            _crown(dataset, champion)
        suite = file.suite(path)
        starts = [name for name in dataset.data_vars if dataset[name].dims == ("start",)]
        return Run(
            path=path.absolute(),
            options={name: attributes[name] for name in attributes if name not in NOT_OPTIONS},
            provenance=dataset[starts].to_dataframe(),
            generations=dataset[[*STATISTICS, "seconds", "steps_skipped", *later]].to_dataframe(),
            dataset=dataset,
            finished=file.finished,
            champion=champion,
            suite=suite,
            levels=_read_levels(file) if "levels" in suite else None,
        )

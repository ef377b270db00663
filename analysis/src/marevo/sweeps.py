"""The runs of a sweep, as one tidy table."""

import contextlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from marevo.errors import CommandError, InputError, check_choice, printable
from marevo.evaluator import Evaluator
from marevo.library import encode, lib, text_from
from marevo.run_file import FIRST_SEEDS, STATISTICS, RunFile, open_run
from marevo.suites import PARTS, baseline_of, suite_text, suites_of
from marevo.tables import numbers, parse_table, read_text

IDENTITY = ("file", "repeat", "seed")
PROGRESS = ("status", "message", "generations_done")
SUMMARY = (
    *("evaluations_done", "steps_done", "seconds", "mean_best", "last_best"),
    *("champion_generation", "champion_validation", "champion_test"),
)
OF_A_CELL = ("scored_on", "baseline", *(f"baseline_{part}" for part in PARTS))
VALIDATION_SEEDS, TEST_SEEDS = 50, 200
COUNTS = ("generation", "evaluations_done", "steps_done", "steps", "champion_generation")
# `evaluations` is also an option, which a sweep may vary.
CURVES = {("evaluations_done" if name == "evaluations" else name): name for name in STATISTICS}


def _option_values(column: pd.Series) -> pd.Series:
    """Numbers where all are. An empty field is an option that the cell has no use for."""
    # A ' keeps a spreadsheet from running a name as a formula.
    given = column.map(printable).str.replace(r"^'(?='*[=+@-])", "", regex=True).where(column != "")
    values = pd.to_numeric(given, errors="coerce")
    if values.count() < given.count():
        return given
    if values.dtype.kind == "f":
        values = given.map(float)  # pandas rounds the last of 17 digits loosely
    return values.convert_dtypes() if values.hasnans else values


def _read_manifest(folder: Path) -> pd.DataFrame:
    path = folder / "manifest.csv"
    if folder.is_file():
        raise InputError(f"{folder}: a file, not a sweep's folder; load() reads a run")
    if folder.is_dir() and not path.exists():
        raise InputError(f"{folder}: not a sweep's folder: it has no manifest.csv")
    table = parse_table(read_text(path, "surrogateescape"), IDENTITY, str(path))
    options = [name for name in table if name not in IDENTITY]
    for name in ("repeat", "seed"):
        table[name] = numbers(table[name], str(path))
    for name in options:
        table[name] = _option_values(table[name])
    return table[[*IDENTITY, *options]].reset_index(drop=True)


def _runs_behind(folder: Path) -> set[str]:
    """The library knows which runs an extended sweep has yet to catch up with."""
    with contextlib.suppress(CommandError, InputError):  # results are read without it too
        lines = text_from(lib().sweep_states, encode(folder)).splitlines()
        return {line.partition(" ")[2] for line in lines if line.startswith(("stopped", "running"))}
    return set()


def _summary(file: RunFile) -> dict[str, Any]:
    champion = file.champion()
    if champion is None:
        return {}
    return {
        "evaluations_done": file.rows("evaluations")[-1],
        "steps_done": file.rows("steps").sum(),
        "seconds": file.rows("provenance/seconds").sum(),
        "champion_generation": champion.generation,
        "mean_best": file.rows("best").mean(),
        "last_best": file.rows("best")[-1],
        "champion_validation": champion.validation,
        "champion_test": champion.test,
    }


def _curves(file: RunFile) -> dict[str, NDArray[Any]]:
    curves = {column: file.rows(name) for column, name in CURVES.items()}
    played = file.rows("steps").cumsum()
    known = "behaviour_diversity" in file.later_rows
    curves["behaviour_diversity"] = file.rows("behaviour_diversity") if known else played * np.nan
    return {"generation": np.arange(file.generations_done), "steps_done": played, **curves}


def _read_run(path: Path, is_behind: bool, with_curves: bool) -> dict[str, Any]:
    row: dict[str, Any] = {"status": "missing", "message": "", "generations_done": 0}
    if path.exists():
        try:
            with open_run(path) as file:
                row |= _curves(file) if with_curves else _summary(file)
                row["generations_done"] = file.generations_done
                finished = file.finished and not is_behind
                row["status"] = "finished" if finished else "unfinished"
        except InputError as error:
            row |= {"status": "unreadable", "message": str(error)}
    if row["status"] != "finished":
        try:
            message = Path(f"{path}.failed").read_text(encoding="utf-8", errors="replace")
            row |= {"status": "failed", "message": message.strip()}
        except FileNotFoundError:
            pass
    return row


def _baseline_player(agent: Any) -> Callable[[str, dict[str, Any], Any], float]:
    """Its mean score on a suite and some seeds. Cells that share those have it played once."""
    scores: dict[tuple[str, bytes], float] = {}

    def play(scored_on: str, suite: dict[str, Any], seeds: NDArray[Any]) -> float:
        if (key := (scored_on, seeds.tobytes())) not in scores:
            episodes = Evaluator(**suite).evaluate(agent, level_seeds=seeds)
            scores[key] = episodes["fitness"].sum() / len(seeds)
        return scores[key]

    return play


def _read_cell(paths: list[Path], baseline: Any, play: Callable[..., float]) -> dict[str, Any]:
    """What a cell's runs are scored on, and what the baseline scores there."""
    for path in paths:
        with contextlib.suppress(InputError), open_run(path) as file:
            suite, hashes = file.suite(path), {}
            trained = np.unique(file.rows("level_seed")[:TEST_SEEDS])[:TEST_SEEDS]
            seeds = {
                "training": trained[trained != -1],
                "validation": FIRST_SEEDS["validation"] + np.arange(VALIDATION_SEEDS),
                "test": FIRST_SEEDS["test"] + np.arange(TEST_SEEDS),
            }
            if "levels" in suite:
                seeds, hashes = file.level_seeds(), file.level_hashes()
                if not len(seeds["validation"]):
                    seeds["validation"] = seeds["training"]
            break
    else:
        return {}
    cell: dict[str, Any] = {"scored_on": suite_text(suite | hashes)}
    with contextlib.suppress(CommandError):  # results are read without the library too
        for part in PARTS if baseline else ():
            if len(seeds[part]):
                cell[f"baseline_{part}"] = play(cell["scored_on"], suite, seeds[part])
                cell["baseline"] = printable(baseline)
    return cell


def _read_cells(folder: Path, manifest: pd.DataFrame, baseline: Any) -> pd.DataFrame:
    keys = [tuple(map(str, row[len(IDENTITY) :])) for row in manifest.itertuples(index=False)]
    paths: dict[tuple[str, ...], list[Path]] = {}
    for key, file in zip(keys, manifest["file"], strict=True):
        paths.setdefault(key, []).append(folder / file)
    play = _baseline_player(baseline)
    cells = {key: _read_cell(own, baseline, play) for key, own in paths.items()}
    return pd.DataFrame([cells[key] for key in keys], columns=OF_A_CELL)


def _with_counts(table: pd.DataFrame) -> pd.DataFrame:
    """Counts stay whole numbers, though a run may lack them."""
    return table.astype({name: "Int64" for name in COUNTS if name in table})


def load_sweep(
    folder: str | os.PathLike[str],
    per: Literal["run", "generation"] = "run",
    *,
    baseline: str | os.PathLike[str] | None = "forward-jump",
) -> pd.DataFrame:
    """A row for each run that the sweep plans, or for each generation of each run.

    The columns are `file`, `repeat`, `seed`, one for each swept option, `status`, and the results.
    `status` is finished, unfinished, missing, failed or unreadable, and for the last two `message`
    says why. A run with nothing to show keeps one row, whose results are NaN. If the library is
    there, the agent `baseline` is played on each cell's levels, and the plots show its score.
    """
    check_choice("per", per, ("run", "generation"))
    folder = Path(folder).expanduser()
    manifest = _read_manifest(folder)
    behind = _runs_behind(folder)
    runs = [
        _read_run(folder / file, printable(file) in behind, per == "generation")
        for file in manifest["file"]
    ]
    table = manifest.join(pd.DataFrame(runs, columns=PROGRESS))
    cells = _read_cells(folder, manifest, baseline)
    if per == "run":
        return _with_counts(table.join(pd.DataFrame(runs, columns=SUMMARY)).join(cells))

    table = table.join(cells)
    table = table.loc[table.index.repeat(table["generations_done"].clip(lower=1))]
    curves = {
        name: np.concatenate([run[name] if run["generations_done"] else [np.nan] for run in runs])
        for name in ("generation", *CURVES, "steps_done", "behaviour_diversity")
    }
    if "steps" in manifest:  # the swept budget keeps that name
        del curves["steps"]
    return _with_counts(table.reset_index(drop=True).assign(**curves))


def swept_options(sweep: pd.DataFrame) -> list[str]:
    """The options that vary among these rows of a sweep."""
    columns = list(sweep.columns)
    if "seed" not in columns or "status" not in columns:
        raise InputError("not a table from load_sweep(): it needs the columns seed and status")
    options = columns[columns.index("seed") + 1 : columns.index("status")]
    return [name for name in options if sweep[name].nunique(dropna=False) > 1]


def cell_names(sweep: pd.DataFrame) -> pd.Series:
    """For each row, a name such as "mu=5, lambda=45", from the options that vary.

    A column called `cell` gives names of the user's own instead.
    """
    if sweep.empty:
        raise InputError("the table has no runs")
    if "cell" in sweep:
        return sweep["cell"]
    options = swept_options(sweep)
    runs = sweep.drop_duplicates("file")
    names = {
        file: ", ".join(f"{o}={v}" for o, v in zip(options, values, strict=True) if pd.notna(v))
        or "all runs"
        for file, *values in zip(runs["file"], *(runs[name] for name in options), strict=True)
    }
    return sweep["file"].map(names).rename("cell")


def finished_scores(sweep: pd.DataFrame, value: str) -> pd.Series:
    """NaN for the other runs, since a score at half the budget is no fair sample."""
    if "generation" in sweep:
        raise InputError("this needs a row for each run: use load_sweep(folder)")
    check_choice("value", value, list(sweep.select_dtypes("number")))
    return sweep[value].astype(float).where(sweep["status"] == "finished")


def cell_scores(sweep: pd.DataFrame, value: str = "champion_test") -> pd.DataFrame:
    """A row for each repeat and a column for each cell, with NaN where a run is not finished.

    All cells use the same seed in a repeat, and so meet the same levels: a row is a matched set.
    Each cell's suite and baseline go with the table, for `compare` and `plot.intervals`.
    """
    cells = cell_names(sweep)
    table = sweep.assign(cell=cells, score=finished_scores(sweep, value))
    if table.duplicated(["repeat", "cell"]).any():
        raise InputError("two runs have the same cell and repeat")
    scores = table.pivot(index="repeat", columns="cell", values="score")[list(cells.unique())]
    rows = dict(list(sweep.groupby(cells.to_numpy(), sort=False)))
    scores.attrs["scored_on"] = suites_of(sweep, value).groupby(cells.to_numpy()).first().to_dict()
    scores.attrs["baselines"] = {cell: baseline_of(own, value) for cell, own in rows.items()}
    return scores

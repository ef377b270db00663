"""Text levels as the library takes them: from files, from strings, or from arrays of characters."""

import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from marevo.errors import InputError

OPTIONS = ("validation_levels", "test_levels", "levels")
ENTRY = "\f"


def _is_path(level: Any) -> bool:
    return isinstance(level, os.PathLike) or (isinstance(level, str) and "\n" not in level)


def _row_of(cells: Any) -> str | None:
    """None unless they are one line of text, or a sequence of single characters."""
    if isinstance(cells, str | bytes):
        row = os.fsdecode(cells).rstrip("\r\n")
        return None if "\n" in row else row
    if isinstance(cells, list | tuple) and all(isinstance(cell, str | bytes) for cell in cells):
        cells = np.array(cells)
    if getattr(cells, "ndim", 0) != 1 or cells.dtype.str[1:] not in ("U1", "S1", "u1"):
        return None
    codes = np.ascontiguousarray(cells).view(np.uint32 if cells.dtype.kind == "U" else np.uint8)
    if codes.size and not (codes.min() > ord(" ") and codes.max() <= ord("~")):
        raise InputError("an array's cells are characters of the legend, such as '-' or ord('X')")
    return codes.astype(np.uint8).tobytes().decode()


def _joined(rows: Any) -> str | None:
    lines = [*map(_row_of, rows)] if isinstance(rows, Iterable) else [None]
    return None if None in lines else "".join(f"{line}\n" for line in lines)


def _is_numbers(level: Any) -> bool:
    """Whether it is a table of tile numbers. Bytes are characters, if they all could be."""
    if isinstance(level, np.ndarray):
        is_text = level.dtype == np.uint8 and level.min(initial=255) > ord(" ")
        return level.ndim == 2 and level.dtype.kind in "iu" and not is_text
    return (
        isinstance(level, list | tuple)
        and len(level) > 0
        and all(isinstance(row, list | tuple) and len(row) > 0 for row in level)
        and all(isinstance(cell, int | np.integer) for row in level for cell in row)
    )


def _entry(name: str, level: Any) -> str:
    if "\n" in name:
        raise InputError(f"{name!r} is no name for a level")
    if _is_path(level) and not name:
        text = os.path.expanduser(level)
    elif _is_path(level):
        try:
            text = f"{name}\n{os.fsdecode(Path(level).expanduser().read_bytes())}"
        except OSError as error:
            raise InputError(f"{level}: {error.strerror}") from error
    elif _is_numbers(level):
        rows = level.tolist() if isinstance(level, np.ndarray) else level
        text = f"{name}\n{json.dumps(rows, default=int)}"
    elif (cells := level if isinstance(level, str) else _joined(level)) is not None:
        text = f"{name}\n{cells}"
    else:
        raise InputError(
            "a level is a path, a text, a list of rows, or a 2-D array of characters (U1, S1 or "
            f"uint8) or of whole tile numbers, not {level!r:.60}"
        )
    if ENTRY in text:
        raise InputError("a level holds a form feed")
    return f"{ENTRY}{text}"


def spelled_levels(levels: Any) -> str:
    """The option's text for one level, a list or a 3-D array of them, or a dict by their names."""
    if isinstance(levels, str | os.PathLike):
        is_spelled = _is_path(levels) or os.fsdecode(levels).startswith(ENTRY)
        return os.fsdecode(levels) if is_spelled else _entry("", levels)
    if isinstance(levels, Mapping):
        return "".join(_entry(str(name), level) for name, level in levels.items())
    if _is_numbers(levels):
        return _entry("", levels)
    if not isinstance(levels, Iterable) or getattr(levels, "ndim", 1) == 0:
        return _entry("", None)
    listed = list(np.asarray(levels).tolist() if hasattr(levels, "iloc") else levels)
    paths = [os.path.expanduser(level) for level in listed if _is_path(level)]
    # No row has a dot or a slash, and none is the name of a file.
    if any(os.path.exists(path) or {".", "/"} & set(path) for path in paths):
        if len(paths) == len(listed) and not any("," in path for path in paths):
            return ",".join(paths)
    elif listed and _joined(listed) is not None:
        return _entry("", listed)
    return "".join(_entry("", level) for level in listed)

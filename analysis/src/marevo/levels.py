"""Text levels as the library takes them: from files, from strings, or from arrays of characters."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from marevo.errors import InputError

OPTIONS = ("validation_levels", "test_levels", "levels")
ENTRY = "\f"


@dataclass(frozen=True)
class Picture:
    """Whole levels with agents' paths. As the last value of a notebook's cell, it shows there."""

    svg: str = field(repr=False)

    def save(self, path: str | os.PathLike[str]) -> None:
        Path(path).expanduser().write_text(self.svg, encoding="utf-8")

    def _repr_svg_(self) -> str:
        return self.svg


def _is_path(level: Any) -> bool:
    return isinstance(level, os.PathLike) or (isinstance(level, str) and "\n" not in level)


def _text_of(level: Any) -> str:
    if isinstance(level, str):
        return level
    if isinstance(level, list | tuple) and all(isinstance(row, str) for row in level):
        return "\n".join(row.rstrip("\r\n") for row in level)
    try:
        cells = np.asarray(level)
    except ValueError as error:
        raise InputError("a level's rows must be of one length") from error
    if cells.ndim != 2 or cells.dtype.str[1:] not in ("U1", "S1", "u1"):
        raise InputError(
            "a level is a path, a text, a list of rows, or a 2-D array of characters (U1, S1 or "
            f"uint8), not one of the shape {cells.shape} and the type {cells.dtype}"
        )
    codes = np.ascontiguousarray(cells).view(np.uint32 if cells.dtype.kind == "U" else np.uint8)
    if codes.size and not (codes.min() > ord(" ") and codes.max() <= ord("~")):
        raise InputError("an array's cells are characters of the legend, such as '-' or ord('X')")
    rows = np.column_stack([codes, np.full(len(codes), ord("\n"))])
    return rows.astype(np.uint8).tobytes().decode()


def _entry(name: str, level: Any) -> str:
    if "\n" in name:
        raise InputError(f"{name!r} is no name for a level")
    if not _is_path(level):
        text = f"{name}\n{_text_of(level)}"
    elif name:
        text = f"{name}\n{Path(level).expanduser().read_text(encoding='utf-8-sig')}"
    else:
        text = os.path.expanduser(os.fsdecode(level))
    if ENTRY in text:
        raise InputError("a level holds a form feed")
    return ENTRY + text


def spelled_levels(levels: Any) -> str:
    """The option's text for one level, a list or a 3-D array of them, or a dict by their names."""
    if isinstance(levels, str | os.PathLike):
        return os.fsdecode(levels) if _is_path(levels) else _entry("", levels)
    if isinstance(levels, Mapping):
        return "".join(_entry(str(name), level) for name, level in levels.items())
    if not isinstance(levels, Iterable) or getattr(levels, "ndim", 1) in (0, 2):
        return _entry("", levels)
    listed = list(levels)
    if all(map(_is_path, listed)):
        return ",".join(os.path.expanduser(os.fsdecode(path)) for path in listed)
    return "".join(_entry("", level) for level in listed)

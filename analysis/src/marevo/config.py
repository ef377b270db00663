"""Options as keywords. The library knows their names, spellings and defaults."""

import ctypes
import os
import warnings
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from marevo.errors import InputError, printable
from marevo.levels import OPTIONS as LEVEL_OPTIONS
from marevo.levels import spelled_levels
from marevo.library import Handle, Players, encode, lib

MOST_LEVELS = 96
# Other options may name what the first three define. Levels come last, and so are read once.
ORDER = {"plugin": -3, "vocabulary_file": -2, "genome": -1, "levels": 1}
# What only a run has a use for.
OF_A_RUN = ("out", "resume", "force", "max_time", "save_population", "save_scores", "progress")

_WARN = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_char_p)(
    lambda _, message: warnings.warn(printable(message), stacklevel=1)
)


def spelled(value: Any) -> str:
    """As the command line would have it."""
    if isinstance(value, bool | np.bool_):
        return "on" if value else "off"
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if hasattr(value, "__array__") and not isinstance(value, np.generic):
        value = np.asarray(value).ravel()
    if isinstance(value, Iterable) and not isinstance(value, str):
        return ",".join(map(spelled, value))
    return str(value)


def _text_of(name: str, value: Any) -> str:
    if name == "legend" and isinstance(value, Mapping):
        return ",".join(f"{theirs}={ours}" for theirs, ours in value.items())
    return spelled_levels(value) if name.replace("-", "_") in LEVEL_OPTIONS else spelled(value)


def frozen(options: Mapping[str, Any]) -> dict[str, str]:
    """As texts, which no later change to the caller's lists can reach."""
    return {name: _text_of(name, value) for name, value in options.items() if value is not None}


class Config(Handle):
    def __init__(self, options: Mapping[str, Any], command: str | None = None) -> None:
        super().__init__(lib().config_new, lib().config_free, command and command.encode())
        lib().config_on_warning(self, _WARN, None)
        for name in sorted(options, key=lambda name: ORDER.get(name, 0)):
            if not command and name.replace("-", "_") in OF_A_RUN and options[name] is not None:
                raise InputError(f"{name} is an option of marevo.evolve(), which keeps a run file")
            self.set(name, options[name])

    def changed(self, options: Mapping[str, Any]) -> "Config":
        """A copy with more options, which reads no file again."""
        copy = object.__new__(Config)
        Handle.__init__(copy, lib().config_copy, lib().config_free, self)
        for name, value in options.items():
            copy.set(name, value)
        return copy

    def set(self, name: str, value: Any) -> None:
        """A value of None stands for the default, and `lambda_` for `lambda`."""
        text = None if value is None else encode(_text_of(name, value))
        lib().config_set(self, encode(name.removesuffix("_")), text)

    @property
    def levels(self) -> list[tuple[int, int]]:
        """Each level's difficulty and type."""
        difficulties, types = np.zeros((2, MOST_LEVELS), np.int32)
        count = lib().config_levels(self, difficulties.ctypes, types.ctypes)
        return list(zip(difficulties[:count].tolist(), types[:count].tolist(), strict=True))

    @property
    def level_count(self) -> int:
        """Of its text levels; 0 if they are generated."""
        return int(lib().config_level_count(self, b"levels"))

    def level_names(self, seeds: Iterable[int]) -> list[str]:
        return [printable(lib().config_level_name(self, int(seed)) or b"") for seed in seeds]

    @property
    def genome_shape(self) -> tuple[int, int]:
        columns = lib().genes_columns(self)
        return lib().genes_count(self) // columns, columns

    @property
    def scoring_seeds(self) -> NDArray[np.int32]:
        seeds, count = ctypes.POINTER(ctypes.c_int32)(), ctypes.c_int()
        lib().config_scoring_seeds(self, ctypes.byref(seeds), ctypes.byref(count))
        return np.ctypeslib.as_array(seeds, (count.value,)).copy()


def option(config: Any, name: str) -> str:
    text = ctypes.c_char_p()
    lib().config_get(config, encode(name), ctypes.byref(text))
    return os.fsdecode(text.value or b"")


def whole_numbers(what: str, values: Any, dtype: Any) -> NDArray[Any]:
    """A contiguous array of that type, or an error: nothing is rounded or wrapped."""
    try:
        array = np.asarray(values)
    except ValueError as error:
        raise InputError(f"{what} must make a rectangular array") from error
    if array.dtype != dtype and array.size:
        if array.dtype.kind not in "iu":
            raise InputError(f"{what} must be whole numbers, not of type {array.dtype}")
        limits = np.iinfo(dtype)
        if array.min() < limits.min or array.max() > limits.max:
            raise InputError(f"{what} must lie from {limits.min} to {limits.max}")
    return np.asarray(array, dtype, order="C")


def whole_number(what: str, value: Any, least: int, most: int) -> int:
    if isinstance(value, bool) or not isinstance(value, int | np.integer):
        raise InputError(f"{what} is {value!r}, not a whole number")
    if not least <= int(value) <= most:
        raise InputError(f"{what} is {value}, not from {least} to {most}")
    return int(value)


def players_for(config: Config) -> Players:
    """As many threads as the option says, or else one for each core."""
    return Players(int(option(config, "threads") or 0))

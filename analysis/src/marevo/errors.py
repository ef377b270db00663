"""What the package raises, and how it shows names."""

import os
from collections.abc import Collection


class InputError(ValueError):
    """A file or an argument cannot be used. The message says why."""


class CommandError(RuntimeError):
    """The marevo program or its library was not found, or it failed."""


def check_choice(what: str, value: object, choices: Collection[object]) -> None:
    if value not in choices:
        raise InputError(f"{what} is {value!r}, not one of: {', '.join(map(str, choices))}")


def printable(name: str | bytes | os.PathLike[str]) -> str:
    """With each byte that is not UTF-8 as an escape, so that tables and figures can be saved."""
    return os.fsencode(name).decode(errors="backslashreplace")

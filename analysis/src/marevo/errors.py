"""What the package raises."""

from collections.abc import Collection


class InputError(ValueError):
    """A file or an argument cannot be used. The message says why."""


class CommandError(RuntimeError):
    """The marevo program or its library was not found, or it failed."""


class RefusedCommand(InputError, CommandError):
    """Bad input to a call that may go to either, and that callers may catch as either."""


def check_choice(what: str, value: object, choices: Collection[object]) -> None:
    if value not in choices:
        raise InputError(f"{what} is {value!r}, not one of: {', '.join(map(str, choices))}")

"""Replays and pictures. As the last value of a notebook's cell, each shows there."""

import html
import os
from dataclasses import dataclass, field
from pathlib import Path

from marevo.errors import InputError


def _save(path: str | os.PathLike[str], text: str, signature: bytes, force: bool) -> None:
    target = Path(path).expanduser()
    if target.is_file() and not force:
        with target.open("rb") as file:
            if file.read(len(signature)) not in (signature, b""):
                raise InputError(f"{target} is already there; force=True overwrites it")
    target.write_text(text, encoding="utf-8")


@dataclass(frozen=True)
class Replay:
    """One self-contained web page."""

    html: str = field(repr=False)

    def save(self, path: str | os.PathLike[str], *, force: bool = False) -> None:
        """It replaces an earlier replay, but any other file only by `force`."""
        _save(path, self.html, b"<!doctype html>\n<!-- marevo replay -->\n", force)

    def _repr_html_(self) -> str:
        # The frame keeps the page's styles and keys apart from the notebook's.
        return (
            '<iframe title="marevo replay" sandbox="allow-scripts allow-downloads" '
            'style="width: 100%; height: 620px; border: 0" '
            f'srcdoc="{html.escape(self.html)}"></iframe>'
        )


@dataclass(frozen=True)
class Picture:
    """Whole levels with agents' paths."""

    svg: str = field(repr=False)

    def save(self, path: str | os.PathLike[str], *, force: bool = False) -> None:
        """It replaces an earlier picture, but any other file only by `force`."""
        _save(path, self.svg, b"<svg xmlns='http://www.w3.org/2000/svg' class='marevo'", force)

    def _repr_svg_(self) -> str:
        return self.svg

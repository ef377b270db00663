"""A replay page, as a notebook shows it."""

import html
import os
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Replay:
    """One self-contained web page. As the last value of a notebook's cell, it plays there."""

    html: str = field(repr=False)

    def save(self, path: str | os.PathLike[str]) -> None:
        Path(path).expanduser().write_text(self.html, encoding="utf-8")

    def _repr_html_(self) -> str:
        # The frame keeps the page's styles and keys apart from the notebook's.
        return (
            '<iframe title="marevo replay" sandbox="allow-scripts allow-downloads" '
            'style="width: 100%; height: 620px; border: 0" '
            f'srcdoc="{html.escape(self.html)}"></iframe>'
        )

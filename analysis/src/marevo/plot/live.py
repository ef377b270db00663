"""A figure in a notebook that renews itself while a run or a sweep goes on."""

import io
import os
from importlib import import_module
from pathlib import Path
from time import monotonic, sleep
from typing import Any

from matplotlib.axes import Axes

from marevo.errors import InputError
from marevo.plot import style
from marevo.plot.curves import Abscissa, bands, learning_curve
from marevo.run import load
from marevo.sweeps import load_sweep


def _blank() -> Axes:
    """Unknown to pyplot, which would show every one of them when the cell ends."""
    return style.PaperFigure(figsize=style.SIZE, layout="constrained").add_subplot()


class _RunView:
    def __init__(self, path: Path, baselines: Any) -> None:
        self.path, self.baselines = path, baselines
        self.episodes: Any = None

    def look(self) -> tuple[int, bool]:
        """The generations that are done, and whether it has ended."""
        self.run = load(self.path, population=False)
        return len(self.run.generations), self.run.finished

    def draw(self, x: Abscissa) -> Axes:
        if self.baselines is not None and self.episodes is None:
            agents = (
                self.baselines if isinstance(self.baselines, list | tuple) else [self.baselines]
            )
            self.episodes = self.run.evaluate(*agents)
        ax = learning_curve(self.run, self.episodes, x=x, ax=_blank())
        ax.figure.suptitle(style.literal(f"{self.path.name}: {self.run.progress}"), size="medium")
        return ax


class _SweepView:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def look(self) -> tuple[int, bool]:
        self.curves = load_sweep(self.folder, per="generation")
        has_ended = not self.curves["status"].isin(["unfinished", "missing"]).any()
        return int(self.curves["generation"].count()), has_ended

    def draw(self, x: Abscissa) -> Axes:
        value = "validation" if self.curves["validation"].count() else "best"
        return bands(self.curves, value, x=x, ax=_blank())


def follow(
    path: str | os.PathLike[str],
    baselines: Any = None,
    *,
    x: Abscissa = "generation",
    every: float = 2,
    timeout: float = 600,
) -> Axes:
    """Shows the curve of a run or a sweep in a notebook, and renews it `every` so many seconds.

    It returns the last figure's axes when the work ends, or when the kernel is interrupted. If no
    generation is added for `timeout` seconds, it raises TimeoutError. `baselines` are agents, which
    play a run's test seeds once.
    """
    if not every > 0 or not timeout > 0:
        raise InputError(f"every is {every} and timeout is {timeout}; both must be above 0")
    display = import_module("IPython.display")
    path = Path(path).expanduser()
    view: _RunView | _SweepView | None = None
    ax, output, shown, changed_at = None, None, (0, False), monotonic()
    try:
        while not shown[1]:
            if view is None and (path.is_file() or (path / "manifest.csv").exists()):
                if path.is_dir() and baselines is not None:
                    raise InputError("baselines need one run; a sweep's figure draws its own")
                view = _SweepView(path) if path.is_dir() else _RunView(path, baselines)
            if view and (state := view.look()) != shown:
                ax, png = view.draw(x), io.BytesIO()
                ax.figure.savefig(png, format="png", dpi=100)
                if output is None:
                    output = display.display(display.Image(png.getvalue()), display_id=True)
                else:
                    output.update(display.Image(png.getvalue()))
                shown, changed_at = state, monotonic()
            elif monotonic() - changed_at > timeout:
                what = "got no further" if view else "did not appear"
                raise TimeoutError(f"{path} {what} in {timeout:g} seconds")
            if not shown[1]:
                sleep(every)
    except KeyboardInterrupt:
        if ax is None:
            raise
    assert ax is not None
    return ax

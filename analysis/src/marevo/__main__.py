"""python -m marevo report RUN_OR_SWEEP"""

import argparse
import re
import sys
from pathlib import Path

import matplotlib

from marevo import __version__
from marevo.episodes import load_episodes
from marevo.errors import InputError
from marevo.report import run_figures, sweep_figures

FAILED, BAD_INPUT = 1, 2


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m marevo")
    parser.add_argument("--version", action="version", version=f"marevo {__version__}")
    about = "write the standard figures of a run or a sweep, and print their paths"
    commands = parser.add_subparsers(dest="command", required=True)
    report = commands.add_parser("report", help=about, description=about)
    report.add_argument("source", type=Path, metavar="RUN_OR_SWEEP", help="a run file or a folder")
    report.add_argument("--out", type=Path, metavar="DIR", help="where to write (./NAME-report)")
    report.add_argument(
        "--baseline",
        action="append",
        metavar="CSV",
        help="from `marevo evaluate AGENT... --level-seeds RUN --format csv`; may be repeated",
    )
    report.add_argument(
        "--by",
        choices=["generation", "evaluations", "steps"],
        default="generation",
        help="what curves are drawn against (generation)",
    )
    report.add_argument("--format", choices=["png", "pdf", "svg"], default="png", help="(png)")
    return parser


def _report(arguments: argparse.Namespace) -> None:
    source: Path = arguments.source
    if source.is_dir():
        if arguments.baseline:
            raise InputError("--baseline needs one run, since a sweep's repeats differ in seeds")
        figures = sweep_figures(source, arguments.by)
    else:
        baselines = load_episodes(*arguments.baseline) if arguments.baseline else None
        figures = run_figures(source, baselines, arguments.by)
    out = arguments.out or Path(f"{source.resolve().name.removesuffix('.h5')}-report")
    if out.exists() and not out.is_dir():
        raise InputError(f"{out}: --out needs a folder, and this is a file")
    for name, ax in figures:
        out.mkdir(parents=True, exist_ok=True)
        path = out / (re.sub(r"\W|_", "-", name) + f".{arguments.format}")
        # Publishers refuse the Type 3 fonts that matplotlib embeds by default.
        with matplotlib.rc_context({"pdf.fonttype": 42}):
            ax.figure.savefig(path, dpi=200)
        print(path)


def main(argv: list[str] | None = None) -> int:
    try:
        _report(_parser().parse_args(argv))
    except (InputError, OSError) as error:
        print(f"marevo: {error}", file=sys.stderr)
        return BAD_INPUT if isinstance(error, InputError) else FAILED
    return 0


if __name__ == "__main__":
    sys.exit(main())

"""The processor time that `marevo judge` takes on one core for each level, by verdict.

python3 bench/judge.py FOLDER...
"""

import csv
import io
import os
import resource
import statistics
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

MAREVO = os.environ.get("MAREVO", str(Path(__file__).parents[1] / "build" / "marevo"))
NODES_TIMED = 300_000


def judged(levels: list[str]) -> tuple[list[dict[str, str]], float]:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    line = [MAREVO, "judge", "--threads=1", "--format=csv", "--levels", ",".join(levels)]
    table = subprocess.run(line, stdout=subprocess.PIPE, text=True, check=False).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return list(csv.DictReader(io.StringIO(table))), seconds


def milliseconds(level: str, nodes: int) -> float:
    """The difference between two runs leaves out the program's start."""
    copies = min(1 + NODES_TIMED // max(nodes, 1), 100)
    return 1000 * (judged([level] * (1 + copies))[1] - judged([level])[1]) / copies


rows = defaultdict(list)
for row in judged(sys.argv[1:])[0]:
    if row["verdict"] != "error":
        nodes = int(row["nodes"])
        rows[row["verdict"]].append((nodes, milliseconds(row["level"], nodes)))
for verdict, pairs in rows.items():
    counts, times = zip(*pairs, strict=True)
    print(
        f"{verdict}: {len(times)} levels; median {statistics.median(counts):.0f} nodes and "
        f"{statistics.median(times):.2f} ms; most {max(counts)} nodes and {max(times):.0f} ms"
    )

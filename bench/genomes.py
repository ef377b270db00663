#!/usr/bin/env python3
"""Four ways to a policy, on the same senses and actions: bench/genomes.py FOLDER PICTURE.

It trains what FOLDER lacks, prints a table, and draws score against steps played. Run it from the
checkout, with a NumPy that has a fast BLAS, OPENBLAS_NUM_THREADS=1, and a C compiler for the tree.
"""

import io
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import ppo
from matplotlib.figure import Figure

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "analysis" / "src"))

import marevo

VOCABULARY = "data/champion-network.vocabulary"
SEEDS, STEPS = (1, 2, 3), 20_000_000
VALIDATION = "--level-seeds=2000000000..2000000049"
OPTIONS = {
    "race": ["--genome", VOCABULARY],
    "es": ["--config=data/champion-network.conf"],
    "tree": ["--genome=tree", "--vocabulary-file", VOCABULARY, "--strategy=tournament"],
}
OPTIONS["tree"] += ["--mutation=0.05", "--crossover=0.3"]
LABELS = {
    "ppo": "network, PPO",
    "es": "network, es",
    "race": "rules, raced",
    "tree": "tree, tournament",
}

Agent = list[str]  # its name, and the options that it needs


def train(method: str, seed: int, folder: Path) -> dict[int, Agent]:
    """The agents along the way, by the steps played until then."""
    if method == "ppo":
        saves = ppo.train(VOCABULARY, STEPS, seed, folder / f"ppo-{seed}")
        return {int(path.stem): [str(path)] for path in saves}
    path = folder / f"{method}-{seed}.h5"
    plugin = [f"--plugin={folder}/tree.so"] if method == "tree" else []
    options = [f"--steps={STEPS}", f"--seed={seed}", "--threads=1", "--force", "--out", path]
    marevo.call("evolve", *OPTIONS[method], *plugin, *options)
    played = marevo.load(path).generations["steps"].cumsum().to_numpy()
    marks = np.searchsorted(played, STEPS / 2.0 ** np.arange(4, -1, -1))
    return {int(played[g]): [str(path), f"--generation={g}", *plugin] for g in marks}


def play(agent: Agent, *options: str) -> pd.DataFrame:
    text = marevo.call("evaluate", *agent, *options, "--threads=1", "--format=csv")
    return pd.read_csv(io.StringIO(text))


def score_of(episodes: pd.DataFrame) -> float:
    return float(episodes.groupby("level_seed")["fitness"].sum().mean())


def size_of(method: str, agent: Agent) -> int:
    """A network's weights, a tree's nodes, or the number of rules."""
    if method in ("es", "ppo"):
        return len(marevo.Network.load(agent[0]).genes)
    text = marevo.call("rules", *agent)
    if method == "tree":
        return 2 * text.count(" if ") + 1
    return len(re.findall(r"^(if|otherwise) ", text, re.M))


def processor_time() -> float:
    """Of this process and its children. Other work on the machine hardly shows in it."""
    return sum(os.times()[:4])


def measure(method: str, seed: int, folder: Path) -> Any:
    saved = folder / f"{method}-{seed}.json"
    if not saved.exists():
        agents = train(method, seed, folder)
        row: dict[str, Any] = {"steps": [*agents]}
        row["curve"] = [score_of(play(agent, VALIDATION)) for agent in agents.values()]
        last, start = agents[max(agents)], processor_time()
        episodes = play(last, "--shortcuts=none")
        row["us_a_step"] = (processor_time() - start) / episodes["steps"].sum() * 1e6
        row |= {"test": score_of(episodes), "won": (episodes["ending"] == "won").mean()}
        saved.write_text(json.dumps(row | {"size": size_of(method, last)}))
    return {"method": method, "seed": seed} | json.loads(saved.read_text())


def draw(runs: pd.DataFrame, picture: str) -> None:
    figure = Figure(figsize=(7, 4.2), layout="constrained")
    ax = figure.subplots()
    for run in runs.to_dict("records"):
        label = LABELS[run["method"]] if run["seed"] == SEEDS[0] else None
        colour = f"C{[*LABELS].index(run['method'])}"
        ax.plot(np.array(run["steps"]) / 1e6, run["curve"], ".-", color=colour, label=label)
    blind = score_of(play(["forward-jump"], VALIDATION))
    ax.axhline(blind, color="grey", ls="--", label="forward-jump")
    ax.set(xscale="log", xlabel="Millions of steps played", ylabel="Score on the validation seeds")
    ax.set_xticks([1, 2, 5, 10, 20], ["1", "2", "5", "10", "20"])
    ax.set_ylim(bottom=0)
    ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3, frameon=False)
    figure.savefig(picture, dpi=100)


def main(folder: Path, picture: str) -> None:
    folder.mkdir(exist_ok=True)
    if not (folder / "tree.so").exists():
        build = ["cc", "-O2", "-shared", "-fPIC", "-Iinclude", "examples/own-genome/tree.c"]
        subprocess.run([*build, "-o", folder / "tree.so"], check=True)
    with ProcessPoolExecutor() as pool:
        jobs = [pool.submit(measure, *job, folder) for job in product(LABELS, SEEDS)]
    runs = pd.DataFrame([job.result() for job in jobs])
    print(runs.drop(columns=["steps", "curve"]).round(2).to_string(index=False))
    draw(runs, picture)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]).resolve(), sys.argv[2])

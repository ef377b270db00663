#!/usr/bin/env python3
"""Four ways to a policy, on the same senses and actions: bench/genomes.py FOLDER PICTURE.

It trains what FOLDER lacks, prints a table, and draws score against steps played. Run it from the
checkout, with a NumPy that has a fast BLAS, and a C compiler for the tree.
"""

import io
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "analysis" / "src"))

import marevo

VOCABULARY = "data/champion-network.vocabulary"
SEEDS, STEPS, STEPS_OF_PPO = (1, 2, 3), 40_000_000, 6_000_000
VALIDATION = "--level-seeds=2000000000..2000000049"
METHODS = {
    "race": ["--genome", VOCABULARY],
    "es": ["--config=data/champion-network.conf"],
    "tree": [
        *["--genome=tree", "--vocabulary-file", VOCABULARY],
        *["--strategy=tournament", "--mutation=0.05", "--crossover=0.3"],
    ],
}
LABELS = {
    "race": "rules, raced",
    "es": "network, es",
    "tree": "tree, tournament",
    "ppo": "network, PPO",
}

Agent = list[str]  # its name, and the options that it needs


def train(method: str, seed: int, folder: Path) -> dict[int, Agent]:
    """The agents along the way, by the steps played until then."""
    if method == "ppo":
        own = folder / f"ppo-{seed}"
        if len(list(own.glob("*.genome"))) < 8:
            line = [
                sys.executable,
                "bench/ppo.py",
                VOCABULARY,
                str(STEPS_OF_PPO),
                str(seed),
                str(own),
            ]
            subprocess.run(line, check=True)
        return dict(sorted((int(path.stem), [str(path)]) for path in own.glob("*.genome")))
    path = folder / f"{method}-{seed}.h5"
    plugin = [f"--plugin={folder}/tree.so"] if method == "tree" else []
    options = [f"--steps={STEPS}", f"--seed={seed}", "--resume", "--out", path]
    marevo.call("evolve", *METHODS[method], *plugin, *options)
    played = marevo.load(path).generations["steps"].cumsum().to_numpy()
    marks = np.searchsorted(played, STEPS / 2.0 ** np.arange(5, -1, -1))
    return {int(played[g]): [str(path), f"--generation={g}", *plugin] for g in marks}


def score(agent: Agent, *options: str) -> float:
    rows = pd.read_csv(io.StringIO(marevo.call("evaluate", *agent, *options, "--format=csv")))
    return float(rows.groupby("level_seed")["fitness"].sum().mean())


def size_of(method: str, agent: Agent) -> int:
    """Rules and their conditions; a tree's nodes; a network's weights."""
    if method in ("es", "ppo"):
        return len(marevo.Network.load(agent[0]).genes)
    text = marevo.call("rules", *agent)
    if method == "tree":
        return 2 * text.count(" if ") + 1
    return len(re.findall(r"^if|^otherwise| and | then ", text, re.M))


def describe(method: str, champion: Agent) -> dict[str, float]:
    report = marevo.call("evaluate", *champion, "--timing", "--threads=1")
    found = re.search(r"mean +(\S+) .*won (\S+)%.*decision .*? mean (\S+) us", report, re.S)
    assert found, report
    test, won, micros = map(float, found.groups())
    return {"test": test, "won": won, "us": micros, "size": size_of(method, champion)}


def main(folder: Path, picture: str) -> None:
    folder.mkdir(exist_ok=True)
    if not (folder / "tree.so").exists():
        build = ["cc", "-O2", "-shared", "-fPIC", "-Iinclude", "examples/own-genome/tree.c"]
        subprocess.run([*build, "-o", folder / "tree.so"], check=True)
    figure = Figure(figsize=(7, 4.2), layout="constrained")
    ax, rows = figure.subplots(), []
    for colour, (method, label) in enumerate(LABELS.items()):
        for seed in SEEDS:
            agents = train(method, seed, folder)
            scores = [score(agent, VALIDATION) for agent in agents.values()]
            name = label if seed == SEEDS[0] else None
            ax.plot(np.array([*agents]) / 1e6, scores, ".-", color=f"C{colour}", label=name)
            best = [*agents.values()][int(np.argmax(scores))]
            champion = [word for word in best if not word.startswith("--generation")]
            rows.append({"method": label, "seed": seed, **describe(method, champion)})
    print(pd.DataFrame(rows).to_string(index=False))
    ax.axhline(score(["forward-jump"], VALIDATION), color="grey", ls="--", label="forward-jump")
    ax.set(xscale="log", xlabel="Millions of steps played", ylabel="Score on the validation seeds")
    ax.set_xticks([1, 2, 5, 10, 20, 40], ["1", "2", "5", "10", "20", "40"])
    ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3, frameon=False)
    figure.savefig(picture, dpi=100)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), sys.argv[2])

"""One damaged line, anywhere in a valid file of any kind, is never dropped in silence."""

import random
import re

import pytest
from harness import AGENTS, ROOT, marevo

RULES = ["rules"]
# A share so late that it holds no run: the sweep only writes down what it has read.
SEEDS = ["sweep", "--seed=1", "--share=999/999", "--out=sweep", "--level-seeds"]
CONFIG = [*SEEDS[:-1], "--config"]
CELLS = [*SEEDS[:-1], "--cells"]
FILES = {
    "v1.rules": (RULES, (AGENTS / "evolved.rules").read_text()),
    "bare.rules": (RULES, "1 -1 -1 0 0 -1 1 3\n- 1 - - - - - attack\n- - - - - - - 0\n"),
    "sheet.rules": (RULES, "1,,,0,0,,1,powerup\n,1,,,,,,attack\n,,,,,,,progress\n"),
    "reflex.rules": (RULES, (ROOT / "data" / "champion-reflex.rules").read_text()),
    "reflex.csv": (RULES, "rule,conditions,action\n1,on_ground and size >= 1,jump\n2,,right\n"),
    "a.table": (RULES, (AGENTS / "evolved.table").read_text()),
    "table.csv": (RULES, "entry,action\n" + "".join(f"{i},left jump\n" for i in range(512))),
    "words.txt": (
        ["sensors", "--genome"],
        "sensors size, on_ground\nactions left\nsensors stalled",
    ),
    "a.conf": (CONFIG, "mutation = 0.3\nmu 3\ndifficulties: 1,3\nsave-population\n"),
    "seeds.txt": (SEEDS, "101\n205 7\n10..12\n"),
    "seeds.csv": (SEEDS, "name,seed\nfirst,101\nsecond,205\nthird,7\n"),
    "cells.csv": (CELLS, 'name,mu,types\nfirst,1,"0,1"\nsecond,2,2\n"third, last",3,1\n'),
}


def damage(line, chance):
    """Anything but a # in front, which makes a comment of it."""
    start, end = chance.choice([word.span() for word in re.finditer(r"[^\s,]+", line)])
    junk = chance.choice(["oops", "n/a", "1x", "a b", "#REF!", "\u2212"])
    return chance.choice(
        [
            line[:start] + junk + line[end:],
            line[:start] + '"' + line[start:],
            line[:end] + "x" + line[end:],
            line[: max(start, end - 1, 1)],
            f"{line} {junk}",
            junk,
        ]
    )


@pytest.mark.parametrize("name", FILES)
def test_a_damaged_line_is_refused_or_still_counts(tmp_path_factory, name):
    command, text = FILES[name]
    lines = [line for line in text.splitlines() if not line.startswith("#")]
    chance = random.Random(name)

    def outcome(content):
        folder = tmp_path_factory.mktemp("damage")
        (folder / name).write_text("\n".join(content))
        done = marevo(*command, name, status=None, cwd=folder)
        assert done.returncode in (0, 2), done.stderr
        written = [path.read_text() for path in sorted(folder.glob("sweep/*"))]
        return done.returncode, done.stderr, [done.stdout, *written]

    assert outcome(lines)[:2] == (0, "")
    for trial in range(16):
        # A first line is the likeliest to be taken for a title.
        place = chance.randrange(len(lines) if trial % 2 else 2)
        before, damaged, after = lines[:place], damage(lines[place], chance), lines[place + 1 :]
        status, said, result = outcome([*before, damaged, *after])
        is_blank = not damaged.strip(' ,"-')
        if status == 2:
            assert name in said
        elif not is_blank:
            is_header = place == 0 and result == outcome(lines)[2]
            assert is_header or result != outcome(before + after)[2], damaged

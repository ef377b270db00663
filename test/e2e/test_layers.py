"""Dependencies point one way."""

import re

from harness import ROOT

LAYERS = ["base", "game", "agent", "evolve", "cluster", "store", "replay", "serve", "cli", "manual"]
ONLY_IN = {"mpi.h": "cluster", "hdf5.h": "store", "hdf5_hl.h": "store"}


def test_includes():
    sources = list((ROOT / "src").rglob("*.[ch]"))
    assert sources
    for path in sources:
        layer = path.relative_to(ROOT / "src").parts[0]
        for header in re.findall(r'#include ["<](.*?)[">]', path.read_text()):
            folder = header.partition("/")[0]
            assert ONLY_IN.get(header, layer) == layer, path
            assert folder not in LAYERS[LAYERS.index(layer) + 1 :], path
            # Without these an agent can neither look behind its observation nor generate a level.
            assert layer != "agent" or header not in ("game/world.h", "game/level.h"), path

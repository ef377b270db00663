import os
from pathlib import Path

import pytest

SOURCE = Path(__file__).resolve().parents[2] / "analysis" / "src"


@pytest.fixture(autouse=True)
def package(monkeypatch):
    monkeypatch.syspath_prepend(SOURCE)
    monkeypatch.setenv("PYTHONPATH", str(SOURCE), prepend=os.pathsep)
    import marevo

    return marevo

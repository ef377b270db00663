"""The figure that renews itself, and the headings of LaTeX tables."""

import h5py
import pandas as pd
import pytest
from samples import evolve

import marevo


@pytest.fixture
def pictures(monkeypatch):
    """What a notebook's one output would show, in turn."""
    shown = []

    class Output:
        def __init__(self, image, display_id):
            assert not shown
            self.update(image)

        def update(self, image):
            shown.append(image.data)

    monkeypatch.setattr("IPython.display.display", Output)
    return shown


def test_it_waits_for_a_run_and_renews_one_picture_until_the_end(pictures, tmp_path, monkeypatch):
    path = tmp_path / "run.h5"

    def stopped():
        with h5py.File(evolve(path, "--generations", 10), "r+") as file:
            file["finished"][()] = 0

    events = [stopped, lambda: None, lambda: evolve(path, "--generations", 20, "--resume")]
    monkeypatch.setattr("marevo.plot.live.sleep", lambda _: events.pop(0)())
    ax = marevo.plot.follow(path, "forward-jump")
    assert not events
    assert len(set(pictures)) == len(pictures) == 2
    labels = [text.get_text() for text in ax.get_legend().get_texts()]
    assert f"champion: {marevo.load(path).champion.validation:,.0f} in validation" in labels
    assert "forward-jump (test)" in labels


def test_a_sweep_is_drawn_and_a_missing_run_is_not_awaited_for_ever(pictures, sweep_path):
    assert marevo.plot.follow(sweep_path).get_ylabel() == "Validation fitness"
    assert pictures[0].startswith(b"\x89PNG")
    with pytest.raises(TimeoutError, match="did not appear"):
        marevo.plot.follow(sweep_path / "none.h5", every=0.01, timeout=0.02)


def test_latex_headings_are_fit_to_print():
    table = marevo.compare(pd.DataFrame({"x": [1.0, 2, 4], "y": [2.0, 2, 0]}))
    head = r"A & B & Difference & CI low & CI high & $n$ & Missing & $p$ & $p$ (Holm) & "
    assert head + r"$\hat{A}_{12}$ \\" in marevo.to_latex(table)
    assert r"A & B & $\Delta$ &" in marevo.to_latex(table, headings={"difference": r"$\Delta$"})
    with pytest.raises(marevo.InputError):
        marevo.to_latex(table, headings={"gain": "Gain"})

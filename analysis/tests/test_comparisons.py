import io

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import marevo
from marevo.statistics import holm, interval


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: pd.read_csv(io.StringIO(text)).astype({"won": bool}).to_csv(),
        lambda text: text.replace(",", ";"),
        lambda text: text.replace(",", "\t"),
        lambda text: text.replace(",", ", "),
        lambda text: text.replace("\n", ",\n"),
        lambda text: "Baselines, June\n\n" + text.replace("\n", "\n,,,\n\n", 3),
        lambda text: text.replace("level_seed,difficulty", "Level Seed,DIFFICULTY"),
        lambda text: text.replace("\n", "\n" + text.partition("\n")[0] + "\n", 5),
    ],
)
def test_episodes_as_a_spreadsheet_saves_them(baseline_path, tmp_path, saved):
    path = tmp_path / "saved.csv"
    path.write_bytes(saved(baseline_path.read_text()).encode())
    expected = pd.read_csv(baseline_path).astype({"won": bool})
    pd.testing.assert_frame_equal(marevo.load_episodes(path), expected)


HEADER = "level_seed;difficulty;type;won;fitness;ending;agent\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("level seeds: 200; levels: 12\n", "no header with the columns level_seed"),
        (HEADER, "no rows"),
        (HEADER + "1;1;0;0;5,5;pit;a", r"csv:2: fitness is '5,5', not a number; use a decimal"),
        (HEADER + "1;1;0;0;5;pit;a\n1;3;0", "csv:3: 3 fields, where the header has 7"),
        (HEADER + "1;1;0;0;5;pit;", "csv:2: the agent has no name"),
        (HEADER + "1;1;0;0;5;pit;a\n1;1;0;0;6;pit;a", "a has two different results"),
        (HEADER + "1;1;0;0;5;pit;a\n1;3;0;0;6;pit;a\n2;1;0;0;5;pit;a", "2 levels on seed 2"),
    ],
)
def test_episodes_that_would_mislead(tmp_path, text, message):
    (tmp_path / "bad.csv").write_text(text)
    with pytest.raises(marevo.InputError, match=message):
        marevo.agent_scores(marevo.load_episodes(tmp_path / "bad.csv"))


def test_scores_are_sums_over_the_suite(baseline_path):
    scores = marevo.agent_scores(marevo.load_episodes(baseline_path, baseline_path))
    sums = pd.read_csv(baseline_path).groupby(["agent", "level_seed"])["fitness"].sum()
    assert list(scores.columns) == ["hand-v1", "run.h5"]
    assert scores["run.h5"].to_dict() == pytest.approx(sums["run.h5"].to_dict())


def test_holm():
    corrected = holm(np.array([0.01, 0.04, np.nan, 0.03, 0.005]))
    np.testing.assert_allclose(corrected, [0.03, 0.06, np.nan, 0.06, 0.02])
    assert list(holm(np.array([0.6, 0.7]))) == [1, 1]


def test_intervals_cover_the_mean_as_often_as_they_claim():
    low, high = interval(np.random.default_rng(1).normal(size=(1000, 8)))
    assert 0.925 < np.mean((low < 0) & (high > 0)) < 0.975


def test_pairing_finds_a_gain_that_the_spread_hides():
    random = np.random.default_rng(2)
    levels = random.normal(0, 1000, 40)
    scores = pd.DataFrame({"old": levels, "new": levels + random.normal(10, 5, 40), "twin": levels})
    scores.loc[3, "new"] = np.nan
    both = scores.dropna()

    table = marevo.compare(scores, against="old")
    gain = table.loc["new", "old"]
    assert 5 < gain["low"] < gain["difference"] < gain["high"] < 15
    assert (gain["n"], gain["missing"]) == (39, 1)
    assert gain["p"] / stats.ttest_rel(both["new"], both["old"]).pvalue == pytest.approx(1)
    assert gain["p_holm"] == 2 * gain["p"]
    assert table.loc[("twin", "old"), "p"] == 1
    assert table.equals(marevo.compare(scores, against="old"))

    ranks = marevo.compare(scores, test="wilcoxon")
    assert list(ranks.index) == [("old", "new"), ("old", "twin"), ("new", "twin")]
    assert ranks["p"].iloc[0] == stats.wilcoxon(both["old"], both["new"]).pvalue


def test_one_score_gives_no_interval_and_no_test():
    scores = pd.DataFrame({"a": [1.0], "b": [3.0]})
    row = marevo.compare(scores).iloc[0]
    assert row["difference"] == -2
    assert row[["low", "high", "p", "p_holm"]].isna().all()
    with pytest.raises(marevo.InputError, match="against is 'c'"):
        marevo.compare(scores, against="c")


def test_few_scores_get_students_interval():
    row = marevo.summarise(pd.DataFrame({"a": [1.0, 3.0]})).loc["a"]
    assert (row.low, row.high) == pytest.approx((2 - 12.706, 2 + 12.706), abs=1e-3)

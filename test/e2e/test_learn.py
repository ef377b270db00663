"""marevo learn."""

import csv

import pytest
from harness import marevo

SHORT = ["--length", 80, "--time-limit", 6, "--seed", 1]


def learn(*arguments, **options):
    output = marevo("learn", "--format", "csv", *arguments, **options).stdout
    return list(csv.DictReader(output.splitlines()))


@pytest.mark.parametrize("genome", ["v1", "table"])
def test_the_default_is_five_levels_scored_by_the_papers_fitness(genome):
    rows = learn("--genome", genome, *SHORT)
    assert [(r["difficulty"], r["type"], r["level_seed"], r["plays"]) for r in rows] == [
        (difficulty, "0", "0", "10000") for difficulty in ("1", "3", "5", "12", "20")
    ]
    for row in rows:
        distance, won = float(row["distance"]), row["won"] == "1"
        extras = 32 * int(row["mode"]) + 8 * int(row["time_left"])
        assert float(row["fitness"]) == pytest.approx(
            distance + extras + (1024 if won else -distance / 2)
        )


def test_ranks_shortcuts_and_other_levels_change_nothing():
    uneven = ["--length", 150, "--time-limit", 12, "--seed", 1, "--mu", 4, "--lambda", 33]
    alone = learn(*uneven, "--difficulties", 5, "--shortcuts", "none")
    assert alone[0]["plays"] == "10000"
    assert learn(*uneven, "--difficulties", "3,5", ranks=3)[1:] == alone


def test_v2_comes_to_win_a_level_that_its_first_generation_loses():
    (row,) = learn("--genome", "v2", "--seed", 1, "--difficulties", 12, ranks=2)
    assert (row["won"], int(row["first_win"]) > 50) == ("1", True)


def test_the_table_agrees_with_the_rows_and_names_the_seed_that_was_drawn():
    level = ["--length", 80, "--time-limit", 6, "--difficulties", 3]
    lines = marevo("learn", *level).stdout.splitlines()
    seed = lines[0].split(", ")[2].removeprefix("seed ")
    (row,) = learn(*level, "--seed", seed)
    assert lines[3].split()[4:6] == [row["best_play"], row["ending"]]
    assert lines[-1] == f"won {row['won']} of 1; total score {float(row['fitness']):.1f}"


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["--level-seed", 2_000_000_000], "kept for validation and tests"),
        (["--generations", 5], "this command has no option --generations"),
        (["--genome", "table", "--rules", 5], "has no use for --rules"),
    ],
)
def test_refusals(arguments, reason):
    assert reason in marevo("learn", *arguments, status=2).stderr


def test_the_help_shows_the_tracks_own_levels():
    assert "(1,3,5,12,20)" in marevo("learn", "--help").stdout


@pytest.mark.parametrize(("genome", "ending"), [("v1", "rules"), ("table", "table")])
def test_the_saved_genomes_repeat_the_plays_that_counted(tmp_path, genome, ending):
    level = ["--length", 120, "--time-limit", 4]
    setup = [
        "--genome",
        genome,
        *level,
        "--seed",
        1,
        "--difficulties",
        "1,12",
        "--out",
        tmp_path / "g",
    ]
    for row in learn(*setup):
        saved = tmp_path / "g" / f"difficulty={row['difficulty']}_type=0.{ending}"
        alone = ["--difficulties", row["difficulty"], "--types", 0, "--level-seeds", 0]
        report = marevo("evaluate", saved, *level, *alone, "--format", "csv").stdout
        assert next(csv.DictReader(report.splitlines()))["fitness"] == row["fitness"]
    assert "--force" in marevo("learn", *setup, status=2).stderr

"""Lists and tables of cells, as people type them and spreadsheets save them."""

import shutil
import subprocess

import pytest
from harness import ROOT, command, environment, marevo
from run_files import manifest, unavailable


@pytest.fixture
def plan(tmp_path):
    """The cells of a sweep, from a share so late that it holds no run."""

    def cells(*options, status=0):
        folder = tmp_path / "sweep"
        done = marevo("sweep", *options, "--share", "999/999", "--out", folder, status=status)
        if status:
            assert not folder.exists()
            return done.stderr
        return [tuple(row.values())[3:] for row in manifest(folder)]

    return cells


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (["--mutation", "0.1, 0.10,1e-1,.2,"], ["0.1", "0.2"]),
        (["--mutation", "0,1e-2,0.1,1"], ["0", "0.01", "0.1", "1"]),
        (["--mutation", "0.0,1.0"], ["0", "1"]),
        (["--mutation", "0.1;0.2"], ["0.1", "0.2"]),
        (["--mu", "1", "--mu", "2,10"], ["1", "2", "10"]),
        (["--weight-win", "0,1024"], ["0", "1024"]),
        (["--mode", "small,FIRE,2"], ["0", "2"]),
        (["--difficulties", "0,3", "--difficulties", "5"], ["0,3", "5"]),
        (["--level-seeds", "1..3", "--level-seeds", "1,2,3", "--level-seeds", "7"], ["1..3", "7"]),
    ],
)
def test_lists(plan, options, expected):
    assert plan(*options) == [(value,) for value in expected]


def test_lists_in_an_option_file(plan, tmp_path):
    config = tmp_path / "sweep.txt"
    config.write_text("mu = 1, 2\nlambda = 10,20\ntypes = 0,1\ntypes = 2\n")
    expected = [(mu, types) for mu in "12" for types in ("0,1", "2")]
    assert plan("--config", config, "--lambda", 30) == expected


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--mutation", "0,1"], "decimal comma"),
        (["--mutation", "0,05,0,1"], "decimal comma"),
        (["--mutation", "0,5;0,25"], "decimal comma"),
        (["--mutation", "0,1, 0.2"], "decimal comma"),
        (["--weight-time", "0,05"], "decimal comma"),
        (["--weight-time", "1,5"], "decimal comma"),
        (["--weight-death=-0,25"], "decimal comma"),
        (["--weight-time", "0,5;1,5"], "decimal comma"),
        (["--generations", "1,000"], "thousands separator"),
        (["--mu", "1,x"], "--mu: 'x' is not a whole number"),
        (["--mu", ","], "--mu needs a value"),
        (["--seed", "1,2"], "--repeats"),
        (["--strategy", "comma", "--mu", "5,50"], "in the cell --mu 50: --strategy comma needs"),
        (["--genome", "v1,v2", "--swaps", "3"], "has a use for --swaps"),
        (["--start-from", "nothing.rules"], "nothing.rules"),
        (["--mu", "1,2", "--repeats", "50001"], "limit of 100000 runs"),
        (
            [f"--weight-{name}=1,2,3,4,5,6,7,8,9" for name in ("win", "mode", "time", "death")]
            + ["--repeats=99"],
            "limit of 100000 runs",
        ),
    ],
)
def test_bad_lists(plan, options, message):
    assert message in plan(*options, status=2)


@pytest.mark.parametrize("share", ["0/2", "3/2", "2", "1/2x"])
def test_a_bad_share(tmp_path, share):
    assert "K/N" in marevo("sweep", "--share", share, "--out", tmp_path, status=2).stderr


TABLES = {
    "plain": 'mu,action_mutation,types\n1,0.05,"0,1"\n5,,2\n',
    "Excel": '\ufeffMu,Action Mutation,Types,,\r\n1,0.05,"0,1",,\r\n,,,,\r\n5,,2,,\r\n\r\n',
    "German": "sep=;\nmu;action-mutation;types\n1;0,05;0,1\n5;;2",
    "quoted": '"mu","action_mutation","types"\r"1","0,05","0,1"\r"5","","2"\r',
    "tabs": "mu\taction_mutation\ttypes\n1\t5E-02\t0 1\n5\t\t2\n",
    "titled": "By mu, lambda\n\n--mu, --action-mutation, --types\n# first\n1, .05, 0+1\n5,,2\n",
    "notes": "Name;mu;action_mutation;types;Notes\nslow;1;0.05;0,1;as in, say, 2010\n;5;;2\n",
    "hashes": 'name,mu,action_mutation,types\n# or, "so\n#1,1,0.05,"0,1"\n"#b",5,,2\n',
    "row set aside": 'mu,action_mutation,types\n1,0.05,"0,1"\n#3,,1\n#why?\n5,,2\n',
    "pandas": ',types,mu,action_mutation\n0,"0,1",1.0,0.05\n1,2,5.0,\n2,2,5.0,0.1\n',
}


@pytest.mark.parametrize("form", TABLES)
def test_tables_of_cells(plan, tmp_path, form):
    table = tmp_path / "cells.csv"
    table.write_bytes(TABLES[form].encode())
    assert plan("--cells", table) == [("1", "0.05", "0,1"), ("5", "0.1", "2")]


def test_an_option_file_stands_for_empty_fields(plan, tmp_path):
    table, config = tmp_path / "cells.csv", tmp_path / "options"
    table.write_text("mu,lambda\n1,\n,20\n")
    config.write_text("lambda = 30\n")
    assert plan("--cells", table, "--config", config) == [("1", "30"), ("5", "20")]


def test_a_table_of_one_column_times_a_list(plan, tmp_path):
    table = tmp_path / "cells.csv"
    table.write_text("mutation\n0,1\n0,25\n")
    expected = [("1", "0.1"), ("2", "0.1"), ("1", "0.25"), ("2", "0.25")]
    assert plan("--cells", table, "--mu", "1,2") == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("mu,lamda\n1,2\n", ":1: unknown option --lamda; did you mean --lambda?"),
        ("mu,mutation\n1,0.1\n2,0,2\n", ":3: '2' is under no column's name"),
        ("mu,mutation,\n1,0,2\n", ":2: '2' is under no column's name"),
        ("mu,mutation\n1\n", ":2: the row ends before the column mutation"),
        ("mu;weight_win\n1;1,024\n", ":2: --weight-win: '1,024' is not"),
        ('mu,types\n1,"0,1\n', ":2: a quote is never closed"),
        ("mu\n1\n#DIV/0!\n", ":3: --mu: '#DIV/0!' is not"),
        ('name,mu\n"a,1\n"b",2\n', ":2: a quote is never closed"),
        ("name,mu\n#best,1\nb,2\n", ":2: the # may start a comment or a name"),
        ("name,mu\na,1\nb,2\nTotal,3\n", ":4: 'Total' may be a row of sums"),
        ("mu,MU\n1,2\n", "two columns"),
        ("mu,seed\n1,2\n", "no seed of its own"),
        ("mu,out\n1,x\n", "--out cannot differ"),
        ("lambda\n10\n", "also a column"),
        ("mu\n", "no cell"),
        ("", "no cell"),
    ],
)
def test_bad_tables(plan, tmp_path, text, message):
    table = tmp_path / "cells.csv"
    table.write_text(text)
    assert message in plan("--cells", table, "--lambda", 20, status=2)


def test_a_dry_run_reads_levels_no_more_often_for_more_cells(tmp_path):
    def opens(cells):
        trace = ["strace", "-f", "-e", "trace=openat", "-o", tmp_path / "log"]
        line = command("sweep", "--levels", ROOT / "data/levels", "--mu", cells, "--dry-run")
        variables = environment(ASAN_OPTIONS="detect_leaks=0")
        subprocess.run([*trace, *line, "--out", tmp_path / "s"], env=variables, check=True)
        return (tmp_path / "log").read_text().count("01-run.txt")

    if not shutil.which("strace"):
        unavailable("strace is missing")
    assert opens("1,2,3,4,5,6") == opens("1,2") > 0

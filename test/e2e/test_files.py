"""Files as people type and save them mean what the clean ones do, or are refused by name."""

import pytest
from harness import AGENTS, marevo

HABITS = {
    "CR LF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "byte-order mark": lambda text: "\ufeff" + text,
    "tabs": lambda text: text.replace(" ", "\t"),
    "blank lines, trailing spaces": lambda text: "\n" + text.replace("\n", "  \n\n"),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "no final newline": str.rstrip,
    "capitals": str.upper,
    "accented comments": lambda text: "# évolué\n" + text.replace("\n", " # à voir\n"),
}
ONE_LEVEL = ["--format", "csv", "--difficulties", "1", "--types", "0"]
KINDS = {
    "a.rules": ((AGENTS / "evolved.rules").read_text(), ["rules"]),
    "a.table": ((AGENTS / "evolved.table").read_text(), ["rules"]),
    "a.txt": ("3\n-5\n10..12 7\n", ["evaluate", "hand-v1", *ONE_LEVEL, "--level-seeds"]),
    "a.conf": (
        "level-seeds = 1..2\ntypes = castle,0\ncreatures = off\n",
        ["evaluate", "hand-v1", "--format", "csv", "--config"],
    ),
}
V2 = "size ul ur ll lr bricks powerups"


def read(tmp_path, name, text, status=0):
    path = tmp_path / f"my {name}"
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    done = marevo(*KINDS[name][1], path, status=status)
    return done.stderr if status else done.stdout


@pytest.mark.parametrize("name", KINDS)
def test_habits_change_nothing(tmp_path, name):
    text = KINDS[name][0]
    clean = read(tmp_path, name, text)
    for habit, change in HABITS.items():
        assert read(tmp_path, name, change(text)) == clean, habit


@pytest.mark.parametrize(
    "text",
    [
        "1 -1 -1 0 0 -1 1 3\n-1 -1 -1 -1 -1 -1 -1 0\n",
        V2.replace(" ", ",") + ",action\n1,,,0,0,,1,powerup\n,,,,,,,\n,,,,,,,progress\n",
        "My rules;;\n;" + V2.replace(" ", ";") + ';Action\n;1;;;0;0;;1;"powerup"\n;;;;;;;;0\n',
        V2.replace(" ", "\t") + "\taction\n1\t\t\t0\t0\t\t1\tpowerup\n\t\t\t\t\t\t\tprogress\n",
        "powerups bricks lr ll ur ul size | action\n1 - 0 0 - - 1 | powerup\n- - - - - - - | 0\n",
    ],
)
def test_other_forms_of_a_rule_set(tmp_path, text):
    rows = [line.split() for line in read(tmp_path, "a.rules", text).splitlines()]
    assert [" ".join(row) for row in rows] == [
        f"{V2} | action",
        "1 - - 0 0 - 1 | powerup",
        "- - - - - - - | progress",
    ]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        (
            "a.rules",
            f"{V2} | action\n\n3 - - - - - - | evade\n",
            "a.rules:3: '3' is no value of size",
        ),
        ("a.rules", f"{V2} | action\n- - - - - - | evade\n", "a.rules:2: a rule needs 7 values"),
        ("a.rules", f"{V2} | action\n- - - - - - - - | evade\n", "a.rules:2: more than 7"),
        ("a.rules", f"{V2} | action\n- - - - - - - | flee\n", "'flee' is not one of"),
        ("a.rules", V2.replace("bricks", "briks") + "\n", "did you mean 'bricks'"),
        ("a.rules", "- - - - 1 1 - | backtrack\n", "no header"),
        ("a.rules", "- - - - - - - 0\n" * 1001, "limit of 1000"),
        ("a.rules", V2.encode("utf-16"), "UTF-16"),
        ("a.rules", "", "no rules"),
        ("a.rules", V2.replace(" ", ",") + "\n#REF!,,,,,,,evade\n", "a.rules:2: '#REF!'"),
        ("a.txt", "1\n#N/A\n", "a.txt:2: '#N/A'"),
        ("a.table", "1 " * 511, "511 entries"),
        ("a.table", "1\n32\n", "a.table:2: '32'"),
        ("a.txt", "1\n2\nthree\n", "a.txt:3: 'three'"),
        ("a.txt", "1,000\n", "thousands"),
        ("a.txt", "id;score\n1;200\n2;300\n", "a.txt:1: 'id;score' is neither"),
        ("a.txt", "101 hard\n205\n", "a.txt:1: '101 hard' is neither"),
        ("a.txt", "seed\nn/a\n205\n", "a.txt:2: 'n/a' is not a seed"),
        ("a.txt", ",seed\n0,101\n1,\n", "a.txt:3: '' is not a seed"),
        ("a.txt", '"1,234"\n', "one number or several"),
        ("a.txt", "2.1e+09\n", "not a seed"),
        ("a.txt", "1.000\n", "not a seed"),
        ("a.rules", "1,,,,,,,atack\n1,,,,,,,attack\n", "a.rules:1: 'atack' is not one of"),
        ("a.rules", "x x x x x 0 1 powerup\n- - - - - - - 0\n", "a.rules:1: 'x' is no value of"),
        ("a.rules", "1,,,,,,,attack\n,,,,,,,,evade\n", "a.rules:2: more than 7 values"),
        ("a.rules", "1\t" * 7 + "\t" * 4 + "0\t1\t0\t1\t1\n", "a.rules:1: "),
        ("a.table", "left jump\n" + "1 " * 512, "a.table:1: 'left' is not a key mask"),
        ("a.conf", "use genome v2\nmode = 1\n", "a.conf:1: unknown option --use"),
        ("a.txt", "1,234\n", "a.txt:1: 1,234 may be one number or several"),
        ("a.txt", "7\n5; -12,345,678\n", "a.txt:2: 12,345,678 may be one number"),
        ("a.txt", "seed 101\n205\n", "a.txt:1: 'seed 101' is neither"),
        ("a.rules", "-1 " * 10 + "| 0 1 0 1 1 0\n", "REALM's released rule files"),
        ("a.conf", "mutation_rate: 0.3\nmode = 1\n", "a.conf:1: unknown option --mutation_rate"),
        ("a.conf", "population 30\nmode = 1\n", "a.conf:1: unknown option --population"),
        ("a.conf", "[section]\nmode = 1\n", "a.conf:1: an option file has no sections"),
        ("a.txt", "5..1\n", "backwards"),
        ("a.txt", "seed\n1,234\n", "a.txt:2: several cells under a header of one"),
        ("a.txt", "1\u00a0234\n", "a.txt:1: '1\u00a0234' is neither"),
        ("a.txt", "0,1010\n1,2050\n", "may number the rows"),
        ("a.txt", "#,seed\n1,11\n2,25\n", "may number the rows"),
        ("a.txt", "id seed\n0 101\n1 205\n", "a.txt:1: 'id seed' is neither"),
        ("a.txt", ",hard\n4,101\n9,205\n", "a.txt:1: ',hard' is neither"),
        ("a.txt", "run,seed\n#1,101\nb,205\n", "a.txt:2: the # may start a comment or a name"),
        ("a.txt", "run,seed\na,1\nb,2\nTotal,3\n", "a.txt:4: 'Total' may be a row of sums"),
        ("a.txt", "101 # hard\nseeds\n205\n", "a.txt:2: 'seeds' is not a seed"),
        ("a.table", "entry,action\n1,left\n0,left\n", "a.table:2: entry 0 should come here"),
        ("a.table", "entry,action,x\n0,left,1\n", "a.table:1: the columns must be"),
        ("a.rules", "conditions,action,\n,left,jump\n", "a.rules:2: 3 fields under a header"),
        ("a.table", "entry,action\n0,\n", "a.table:2: the keys are missing"),
        ("a.rules", "conditions,action\non_ground jump,left\n", "a.rules:2: 'and' should follow"),
        ("a.rules", "otherwise left\nconditions,action\n,left\n", "a.rules:2: a rule begins"),
        ("a.conf", "length = 100\nlenght = 3\n", "a.conf:2: unknown option --lenght; did you"),
        ("a.conf", "length = 100\nlength = 200\n", "twice"),
        ("a.conf", "\nweight-win = 0,5\n", "a.conf:2: --weight-win"),
    ],
    ids=lambda value: repr(value[:24]),
)
def test_faults_are_named(tmp_path, name, text, cause):
    assert cause in read(tmp_path, name, text, status=2)


def test_a_file_past_the_limit_is_refused(tmp_path):
    assert "16 MiB" in read(tmp_path, "a.rules", "\n" * (17 << 20), status=2)


@pytest.mark.parametrize(
    "text",
    [
        ",seed\n0,101\n1,1003\n",
        ",0\n0,101\n1,1003\n",
        "Run 7\nscore;Level seed\n0,5;101\n2;1003\n",
        "101.0\n1.003000000000000000e+03\n",
        'seeds\n"101", "1003"\n',
        "101,1003\n",
        "Hard ones, of 2026\nseeds\n101,1003\n",
        "seed\n101 # hard\n1003\n",
        pytest.param(f"{'b' * 5000},seed\na,101\nb,1003\n", id="a long header"),
        '\ufeffname,seed\r\n"#1",101\r\n# b,7\r\n"run #2,\r\nagain",1003\r\n',
    ],
)
def test_other_forms_of_a_seed_list(tmp_path, text):
    assert read(tmp_path, "a.txt", text) == read(tmp_path, "a.txt", "101 1003")


def test_a_hash_within_a_path_is_no_comment(tmp_path):
    for value, name in [("a#1.h5 # note", "a#1.h5"), ('"b #2.h5"# note', "b #2.h5")]:
        (tmp_path / "conf").write_text(f"length = 50#note\ngenerations = 1\nout = {value}\n")
        marevo("evolve", "--config", "conf", cwd=tmp_path)
        assert (tmp_path / name).exists()


@pytest.mark.parametrize(
    "header", ["#NUM!,0", "seed # note,b", f"seed,{'b' * 5000},seed"], ids=lambda h: h[:9]
)
def test_a_header_with_no_one_seed_column_is_refused(tmp_path, header):
    (tmp_path / "a.txt").write_text(f"{header}\na,1{header.count(',') // 2 * ',2'}\n")
    done = marevo("evaluate", "hand-v1", "--level-seeds", tmp_path / "a.txt", status=2)
    assert "neither seeds nor a header" in done.stderr


def test_the_index_of_pandas_and_the_marks_of_other_formats(tmp_path):
    indexed = f"rule,{V2.replace(' ', ',')},action\n1,1,-,-,0,0,-,1,powerup\n"
    assert read(tmp_path, "a.rules", indexed) == read(tmp_path, "a.rules", "1 - - 0 0 - 1 3")
    clean = KINDS["a.conf"][0]
    assert read(tmp_path, "a.conf", f"---\n; note\n{clean}") == read(tmp_path, "a.conf", clean)


@pytest.mark.parametrize("name", KINDS)
@pytest.mark.parametrize("title", ["Spring trials", "2026 spring trials, second try"])
def test_a_title_is_skipped_only_above_a_header(tmp_path, name, title):
    text = KINDS[name][0]
    if "action" in text:
        assert read(tmp_path, name, f"{title}\n{text}") == read(tmp_path, name, text)
    else:
        assert f"{name}:1: " in read(tmp_path, name, f"{title}\n{text}", status=2)
        assert read(tmp_path, name, f"# {title}\n{text}") == read(tmp_path, name, text)


def test_columns_are_found_by_name_and_may_have_empty_ones_after_them(tmp_path):
    rules = "action,conditions,rule,\njump,on_ground,1,\n"
    assert read(tmp_path, "a.rules", rules) == "if on_ground then jump\n"
    table = "Trials\n2026\naction;entry;\n" + "".join(f"jump;{i}.0;\n" for i in range(512))
    assert read(tmp_path, "a.table", table) == read(tmp_path, "a.table", "8.0e+00\n" * 512)

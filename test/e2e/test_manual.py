"""The command reference, which the build makes from the table of options."""

import re
import shutil
import subprocess

import pytest
from harness import BINARY, ROOT, marevo


def test_the_page_in_docs_is_current():
    built = (BINARY.parent / "commands.md").read_text()
    hint = "run: cmake --build build --target commands_page"
    assert (ROOT / "docs/commands.md").read_text() == built, hint


@pytest.mark.skipif(not shutil.which("man"), reason="needs man")
def test_the_man_page_has_every_command_and_option_of_the_help():
    line = ["man", "--warnings", "-l", BINARY.parent / "marevo.1"]
    page = subprocess.run(line, capture_output=True, text=True, check=True)
    assert page.stderr == ""
    commands = re.findall(r"^  (\w+)  ", marevo("--help").stdout, re.MULTILINE)
    assert "evolve" in commands
    for name in commands:
        assert f"marevo {name}" in page.stdout
        for option in re.findall(r"^  (--[\w-]+)", marevo(name, "--help").stdout, re.MULTILINE):
            assert re.search(rf"^ +{option}\s", page.stdout, re.MULTILINE), option

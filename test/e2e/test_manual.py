"""The manual's links, and the command reference, which the build makes from the options."""

import re
import shutil
import subprocess

import pytest
from harness import BINARY, ROOT, marevo


def prose_of(page):
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.M | re.S)


def links_of(page):
    """Those within the project, each as a file and the name of a place in it."""
    for target in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose_of(page)):
        file, _, anchor = target.partition("#")
        yield (page.parent / file).resolve() if file else page, anchor


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    broken = [
        f"{page.name}: {file.name}#{anchor}"
        for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]
        for file, anchor in links_of(page)
        if not file.exists() or (anchor and anchor not in anchors_of(file))
    ]
    assert not broken


def test_the_index_lists_every_page():
    index = ROOT / "docs/README.md"
    assert set(ROOT.glob("docs/**/*.md")) - {file for file, _ in links_of(index)} == {index}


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

"""Installing from a clone of the latest commit, and using the result once the clone is gone."""

import os
import re
import shutil
import subprocess
import tarfile

import pytest
from harness import ROOT, SMALL_SUITE, environment, marevo

pytestmark = pytest.mark.skipif(not (ROOT / ".git").exists(), reason="needs a git checkout")

ON_DEBIAN_LIBRARIES = shutil.which("dpkg-shlibdeps") and "CONDA_PREFIX" not in os.environ
SMALL_RUN = ["evolve", "--seed", "1", "--generations", "3", *SMALL_SUITE]


def run(*line, cwd=None, **variables):
    env = environment(**{name: str(value) for name, value in variables.items()})
    env.pop("MAREVO", None)
    done = subprocess.run(line, cwd=cwd, env=env, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def products(tmp_path_factory):
    """A folder with an installation, moved from where it was made, and the packages."""
    folder = tmp_path_factory.mktemp("install")
    clone = folder / "a clone (c++)"
    run("git", "clone", "--quiet", ROOT.as_uri(), clone)
    (folder / "tracked").write_text(run("git", "ls-files", cwd=clone))
    (clone / "run.h5").touch()
    run("cmake", "-B", "build", "-DMAREVO_LTO=OFF", "-DCMAKE_C_FLAGS_RELEASE=-O1", cwd=clone)
    run("cmake", "--build", "build", "--parallel", "4", cwd=clone)
    run("cmake", "--install", "build", "--prefix", folder / "first", cwd=clone)
    run("cpack", "--config", "build/CPackSourceConfig.cmake", "-B", folder, cwd=clone)
    if ON_DEBIAN_LIBRARIES:
        run("cpack", "--config", "build/CPackConfig.cmake", "-B", folder, cwd=clone)
    shutil.rmtree(clone)
    (folder / "first").rename(folder / "prefix")
    return folder


@pytest.fixture
def prefix(products):
    return products / "prefix"


@pytest.fixture
def library(prefix):
    (path,) = prefix.glob("lib*/**/libmarevo.so")
    return path


def assert_evolves_as_the_checkout_does(binary, folder):
    expected = marevo(*SMALL_RUN, "--out", "run.h5", cwd=folder).stdout
    output = run("mpirun", "-n", "2", binary, *SMALL_RUN, "--out", "run.h5", "--force", cwd=folder)
    assert re.sub(r" in \d+:\d+", "", output) == re.sub(r" in \d+:\d+", "", expected)


def test_the_installed_program_evolves(prefix, tmp_path):
    assert_evolves_as_the_checkout_does(prefix / "bin/marevo", tmp_path)


def test_scripts_data_and_documents_are_installed(products, prefix):
    homes = {"docs/": "share/doc/marevo", "include/": "."}
    homes |= dict.fromkeys(["jobs/", "data/", "examples/", "analysis/src/"], "share/marevo")
    for name in (products / "tracked").read_text().splitlines():
        for home in (home for start, home in homes.items() if name.startswith(start)):
            assert (prefix / home / name).is_file()
            assert os.access(prefix / home / name, os.X_OK) == os.access(ROOT / name, os.X_OK)
    assert (prefix / "share/man/man1/marevo.1").read_text().startswith(".TH MAREVO 1")


def test_the_library_exports_just_what_its_headers_declare(prefix, library):
    headers = "".join(path.read_text() for path in prefix.glob("include/marevo/*.h"))
    declared = re.findall(r"^\w.*\b(mv_\w+)\(", headers, re.MULTILINE)
    exported = [
        line.split()[-1] for line in run("nm", "-D", "--defined-only", library).splitlines()
    ]
    assert "mv_suite_play" in exported
    assert sorted(exported) == sorted(declared)


def test_the_example_builds_by_cmake_and_by_pkg_config(prefix, library, tmp_path):
    example = prefix / "share/marevo/examples/own-agent"
    run("cmake", "-S", example, "-B", tmp_path, f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", tmp_path)
    report = run(tmp_path / "own-agent")
    fitness, wins = re.fullmatch(r"mean fitness (\S+); won (\d+) of 240 levels\n", report).groups()
    assert float(fitness) > 5000
    assert int(wins) > 0

    query = ["pkg-config", "--cflags", "--libs", "marevo"]
    flags = run(*query, PKG_CONFIG_PATH=library.parent / "pkgconfig").split()
    compiler = shutil.which("clang") or "cc"  # where possible, not the one that built the library
    run(compiler, example / "own_agent.c", *flags, "-o", tmp_path / "other")
    assert run(tmp_path / "other", LD_LIBRARY_PATH=library.parent) == report


def test_the_source_archive_holds_just_the_tracked_files(products):
    (path,) = products.glob("marevo-*.tar.gz")
    with tarfile.open(path) as archive:
        names = [member.name.partition("/")[2] for member in archive if not member.isdir()]
    assert sorted(names) == sorted((products / "tracked").read_text().splitlines())


@pytest.mark.skipif(not ON_DEBIAN_LIBRARIES, reason="needs dpkg-dev and Debian's libraries")
def test_the_deb_names_its_dependencies_and_evolves(products, tmp_path):
    (deb,) = products.glob("marevo_*.deb")
    depends = run("dpkg-deb", "--field", deb, "Depends")
    for package in ("libc6", "libgsl", "libhdf5", "libopenmpi", "openmpi-bin"):
        assert package in depends
    run("dpkg-deb", "--extract", deb, tmp_path / "root")
    assert_evolves_as_the_checkout_does(tmp_path / "root/usr/bin/marevo", tmp_path)

"""Installing from a clone of the latest commit, and using the result once the clone is gone."""

import os
import re
import shutil
import subprocess
import tarfile

import pytest
from harness import BINARY, ROOT, SMALL_SUITE, environment, marevo

pytestmark = [
    pytest.mark.builds,
    pytest.mark.skipif(not (ROOT / ".git").exists(), reason="needs a git checkout"),
]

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
    with open(folder / "first/share/marevo/jobs/site.sh", "a") as site:
        site.write("module load mine\n")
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


def test_installing_again_keeps_the_site_file(prefix):
    assert (prefix / "share/marevo/jobs/site.sh").read_text().endswith("module load mine\n")


def test_the_build_folder_serves_pkg_config(tmp_path):
    flags = run("pkg-config", "--cflags", "marevo", PKG_CONFIG_PATH=BINARY.parent).split()
    source, plugin = ROOT / "examples/own-sensor/own_sensor.c", tmp_path / "own.so"
    flags += run("pkg-config", "--libs", "marevo", PKG_CONFIG_PATH=BINARY.parent).split()
    run("cc", "-shared", "-fPIC", source, *flags, "-o", plugin)
    assert len(marevo("sensors", "--plugin", plugin).stdout) > len(marevo("sensors").stdout)


def test_scripts_data_and_documents_are_installed(products, prefix):
    homes = {"docs/": "share/doc/marevo", "include/": "."}
    homes |= dict.fromkeys(["jobs/", "data/", "examples/", "analysis/src/"], "share/marevo")
    for name in (products / "tracked").read_text().splitlines():
        for home in (home for start, home in homes.items() if name.startswith(start)):
            assert (prefix / home / name).is_file()
            assert os.access(prefix / home / name, os.X_OK) == os.access(ROOT / name, os.X_OK)
    assert (prefix / "share/man/man1/marevo.1").read_text().startswith(".TH MAREVO 1")


def test_the_libraries_export_just_what_their_headers_declare(prefix, library):
    headers = "".join(path.read_text() for path in prefix.glob("include/marevo/*.h"))
    declared = re.findall(r"^(?!typedef|static)\w.*\b(mv_\w+)\(", headers, re.MULTILINE)
    listing = run("nm", "-D", "--defined-only", library, library.with_name("libmarevo_mpi.so"))
    exported = re.findall(r"^[0-9a-f]+ \w (\w+)$", listing, re.MULTILINE)
    assert "mv_suite_play" in exported
    assert sorted(exported) == sorted(declared)


def test_each_header_stands_alone_in_c_and_in_cpp(prefix):
    for header in prefix.glob("include/marevo/*.h"):
        for language in ("c", "c++"):
            flags = ["-fsyntax-only", "-Wall", "-Werror", f"-I{prefix}/include", "-x", language]
            run("mpicc" if header.name == "mpi.h" else "cc", *flags, header)


def build_example(prefix, name, folder):
    example = prefix / "share/marevo/examples" / name
    (source,) = example.glob("*.c")
    assert len(source.read_text().splitlines()) < 100
    run("cmake", "-S", example, "-B", folder, f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", folder)
    return source, folder / name


def flags_of(package, library):
    query = ["pkg-config", "--cflags", "--libs", package]
    return run(*query, PKG_CONFIG_PATH=library.parent / "pkgconfig").split()


def test_the_hill_climber_climbs_alike_on_any_ranks(prefix, library, tmp_path):
    source, climber = build_example(prefix, "hill-climber", tmp_path)
    options = [*SMALL_SUITE, "--rules", "10", "--mutation", "0.03"]
    report = run("mpirun", "-n", "3", climber, *options)
    scores = [float(score) for score in re.findall(r"round \d+: (.*)", report)]
    assert sum(scores[-10:]) / 10 > scores[0]
    (tmp_path / "best.rules").write_text(report)
    assert len(marevo("rules", tmp_path / "best.rules").stdout.splitlines()) > 10

    run("mpicc", source, *flags_of("marevo-mpi", library), "-o", climber)
    assert run("mpirun", "-n", "1", climber, *options, LD_LIBRARY_PATH=library.parent) == report


def test_the_example_that_steps_the_game(prefix, tmp_path):
    report = run(build_example(prefix, "step-env", tmp_path)[1])
    rows = re.findall(r"level +\d+: (\w+) +rewards (.*), fitness (.*)", report)
    assert len(rows) == 12
    assert all(rewards == fitness for _, rewards, fitness in rows)
    assert "won" in [ending for ending, _, _ in rows]


def test_the_example_sensor_evolves_under_mpirun(prefix, tmp_path):
    source, _ = build_example(prefix, "own-sensor", tmp_path)
    assert len(source.read_text().splitlines()) < 40
    options = ["--genome=reflex", "--plugin=own-sensor.so", "--lambda=64", "--out=run.h5"]
    run("mpirun", "-n", "2", prefix / "bin/marevo", *SMALL_RUN, *options, cwd=tmp_path)
    trace = [
        "trace",
        "--agent=mine.rules",
        "--plugin=own-sensor.so",
        "--difficulty=20",
        "--explain",
    ]
    (tmp_path / "mine.rules").write_text("if shield >= 1 then left\nif may_jump then right jump\n")
    steps = "".join(marevo(*trace, "--level-seed", seed, cwd=tmp_path).stdout for seed in range(5))
    assert " shield=32 rule=1 " in steps


def test_the_example_builds_by_cmake_and_by_pkg_config(prefix, library, tmp_path):
    source, program = build_example(prefix, "own-agent", tmp_path)
    report = run(program)
    fitness, wins = re.fullmatch(r"mean fitness (\S+); won (\d+) of 240 levels\n", report).groups()
    assert float(fitness) > 5000
    assert int(wins) > 0

    flags = flags_of("marevo", library)
    compiler = shutil.which("clang") or "cc"  # where possible, not the one that built the library
    run(compiler, source, *flags, "-o", tmp_path / "other")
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

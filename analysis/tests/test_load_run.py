import html
import os
import re
import shutil
import subprocess
import time
from pathlib import Path

import h5py
import harness
import numpy as np
import pytest
import xarray as xr
from samples import evolve, wind_back

import marevo


def printed_rules(*arguments):
    text = harness.marevo("rules", *arguments).stdout
    return [line.replace("|", " ").split() for line in text.splitlines() if line[0] != "#"]


def words(table):
    return [list(table.columns), *(" ".join(map(str, row)).split() for row in table.values)]


def test_options_provenance_and_generations(run_path):
    run = marevo.load(run_path)
    assert repr(run) == "<Run run.h5: v1, 80 of 80 generations, finished>"
    options = [run.options[name] for name in ("lambda", "types", "mutation")]
    assert [(value, type(value)) for value in options] == [(6, int), ("1,0", str), (0.1, float)]
    assert "format_version" not in run.options
    assert "--save-population" in run.provenance.loc[0, "command"]
    assert run.provenance.loc[0, "version"] == marevo.__version__
    assert list(run.generations["evaluations"]) == [16 * (g + 1) for g in range(80)]
    assert list(run.generations["validation"].dropna().index) == [24, 49, 74]
    assert list(run.generations["best"]) == list(run.dataset["fitness"].max("individual").values)


def test_the_dataset_holds_every_array(run_path):
    dataset = marevo.load(run_path).dataset
    with h5py.File(run_path) as file:
        for group in (file, file["provenance"]):
            for name, source in group.items():
                if isinstance(source, h5py.Dataset) and "checksum" not in name:
                    values = source.asstr()[()] if source.dtype.kind == "S" else source[()]
                    np.testing.assert_array_equal(dataset[name].values, values)
    assert dataset["population"].dims == ("generation", "individual", "rule", "column")
    assert list(dataset["endings"].sel(ending="won")["difficulty"].values) == [1, 1, 5, 5]
    xr.testing.assert_identical(
        marevo.load(run_path, population=False).dataset, dataset.drop_vars("population")
    )


@pytest.mark.parametrize("genome", ["v1", "v2"])
def test_rules_are_those_that_marevo_prints(tmp_path, genome):
    path = evolve(tmp_path / "run.h5", "--genome", genome, "--generations", 4, "--length", 50)
    run = marevo.load(path)
    assert words(run.rules()) == printed_rules(path)
    assert words(run.rules(1)) == printed_rules(path, "--generation", 1)
    assert run.rules(-1).equals(run.rules(3))
    assert not run.rules(0, parent=1).equals(run.rules(0))
    assert list(run.rules().index) == list(range(1, 21))


def test_a_lookup_table(tmp_path):
    path = evolve(tmp_path / "run.h5", "--genome", "table", "--generations", 3)
    run = marevo.load(path)
    masks = [int(mask) for line in printed_rules(path) for mask in line]
    assert list(run.rules()["action"]) == list(run.dataset["action"].values[masks])
    assert (run.rules().shape, run.rules().index[0]) == ((512, 1), 0)
    assert run.champion.generation == 2
    assert np.isnan(run.champion.validation)


def test_a_resumed_run_with_founders(tmp_path):
    path = evolve(tmp_path / "run.h5", "--generations", 2, "--start-from", "hand-v1")
    with h5py.File(path):  # as another cell of a notebook may have left it
        harness.marevo("evolve", "--out", path, "--resume", "--generations", 5)
        run = marevo.load(path)
    assert list(run.provenance["first_generation"]) == [0, 2]
    assert run.dataset["founders"].shape == (1, 20, 12)


def test_the_champion_scores_what_it_scores_when_played(run_path):
    run = marevo.load(run_path)
    episodes = run.evaluate(run.path, level_seeds=run.dataset["test_seed"].values)
    scores = marevo.agent_scores(episodes)[str(run_path)]
    np.testing.assert_allclose(scores, run.dataset["champion_test"], rtol=1e-12)
    assert run.champion.test == pytest.approx(scores.mean())


@pytest.mark.parametrize("done", [1, 24, 25, 40, 60, 80])
def test_the_champion_so_far_is_the_one_that_marevo_takes(run_path, tmp_path, done):
    path = wind_back(run_path, tmp_path / "run.h5", done)
    run = marevo.load(path)
    assert not run.finished
    assert len(run.generations) == run.dataset.sizes["generation"] == done
    assert words(run.rules()) == printed_rules(path)
    assert run.champion.generation in ({done - 1} if done < 25 else {24, 49, 74})
    assert (run.dataset["champion"] == run.dataset["parents"][run.champion.generation, 0]).all()
    assert np.isnan(run.champion.test)
    assert run.dataset["champion_test"].isnull().all()


def test_a_run_with_no_generation_yet(run_path, tmp_path):
    run = marevo.load(wind_back(run_path, tmp_path / "run.h5", 0))
    assert run.generations.empty
    assert run.episodes().empty
    assert run.champion is None
    with pytest.raises(marevo.InputError, match="no generation is done yet"):
        run.rules()


def test_a_run_that_is_being_written_and_then_killed(tmp_path):
    path = tmp_path / "run.h5"
    options = ["--out", path, "--generations", 20000, "--mu", 1, "--lambda", 20]
    counts = {0}
    with subprocess.Popen(harness.command("evolve", *options), stderr=subprocess.DEVNULL) as writer:
        try:
            while len(counts) < 3:
                assert writer.poll() is None
                time.sleep(0.1)
                if path.exists():
                    run = marevo.load(path)
                    assert run.generations["best"].notna().all()
                    counts.add(len(run.generations))
        finally:
            writer.kill()
    later = marevo.load(path)
    assert later.generations[: max(counts)].equals(run.generations)
    assert words(later.rules()) == printed_rules(path)


def test_no_file_stays_open(run_path):
    run = marevo.load(run_path)
    assert run.path not in [link.resolve() for link in Path("/dev/fd").iterdir()]


def test_files_that_cannot_be_read_each_say_why(run_path, tmp_path):
    def refusal(path):
        with pytest.raises(marevo.InputError, match=re.escape(str(path))) as caught:
            marevo.load(path)
        return str(caught.value)

    path, whole = tmp_path / "run.h5", run_path.read_bytes()
    assert "No such file" in refusal(path)
    assert "load_sweep" in refusal(tmp_path)
    path.write_text("best,mean\n")
    assert "it is not HDF5" in refusal(path)
    for size in (0, 5, 20, 3000, len(whole) - 1):
        path.write_bytes(whole[:size])
        assert "cut off" in refusal(path)
    h5py.File(path, "w").close()
    assert "not a marevo run file, though it is HDF5" in refusal(path)

    for change, message in [
        (lambda file: file.attrs.modify("format_version", 4), "version 4 is too new"),
        (lambda file: file["best"].__setitem__(7, 1.0), "generation 7 fails its checksum"),
        (lambda file: file["generations_done"].__setitem__((), 81), "81 generations done of 80"),
        (lambda file: file.pop("parents"), "damaged"),
    ]:
        path.write_bytes(whole)
        with h5py.File(path, "r+") as file:
            change(file)
        assert message in refusal(path)


def test_generations_and_parents_that_do_not_exist(run_path):
    run = marevo.load(run_path)
    for generation in (80, -81):
        with pytest.raises(marevo.InputError, match="80 are done"):
            run.rules(generation)
    with pytest.raises(marevo.InputError, match="no parent 2"):
        run.rules(parent=2)


def test_stored_episodes_are_those_of_playing_again(run_path, tmp_path):
    run = marevo.load(run_path)
    stored = run.episodes(last=1)
    best = tmp_path / "best.rules"
    best.write_text(harness.marevo("rules", run_path, "--generation", 79).stdout)
    played = run.evaluate(best, level_seeds=stored["level_seed"])
    for name in ("level_seed", "difficulty", "type", "won", "ending", "fitness", "distance"):
        assert list(stored[name]) == pytest.approx(list(played[name]))
    assert len(run.episodes()) == 80 * 2 * 4


def test_a_replay_is_the_commands_page_in_a_frame(run_path, tmp_path):
    path = Path(shutil.copy(run_path, tmp_path / '"><b>.h5'))
    replay = marevo.load(path).replay(generation=-2, level_seed=-7)
    page = tmp_path / "page.html"
    harness.marevo("replay", path, "--generation", 78, "--level-seed=-7", "--out", page)
    replay.save(tmp_path / "saved.html")
    assert (tmp_path / "saved.html").read_bytes() == page.read_bytes()
    framed = re.fullmatch(r'<iframe [^<>]* srcdoc="([^"<>]*)"></iframe>', replay._repr_html_())
    assert html.unescape(framed[1]) == replay.html


def test_finding_the_binary(monkeypatch, tmp_path):
    with pytest.raises(marevo.CommandError, match=r"nobody.*exit status 2"):
        marevo.call("evaluate", "nobody")
    monkeypatch.setenv("MAREVO", str(tmp_path / "absent"))
    with pytest.raises(marevo.CommandError, match="MAREVO is set to"):
        marevo.call("--version")
    monkeypatch.delenv("MAREVO")
    (tmp_path / "marevo").symlink_to(harness.BINARY)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    assert marevo.binary.find_binary() == str(tmp_path / "marevo")


def test_additions_of_a_user_do_no_harm_but_an_edited_champion_is_refused(run_path, tmp_path):
    path = shutil.copy(run_path, tmp_path)
    with h5py.File(path, "r+") as file:
        file["mine"] = np.arange(4)
        file.attrs["tags"] = [1, 2]
    assert marevo.load(path).champion == marevo.load(run_path).champion
    with h5py.File(path, "r+") as file:
        file["champion_test"][0] += 1
    with pytest.raises(marevo.InputError, match="champion fails its checksum"):
        marevo.load(path)


def test_seeds_may_be_text_and_episodes_are_no_scores(run_path):
    episodes = marevo.load(run_path).evaluate("hand-v1", level_seeds="1..3")
    assert list(episodes["level_seed"].unique()) == [1, 2, 3]
    with pytest.raises(marevo.InputError, match="agent_scores"):
        marevo.compare(episodes)

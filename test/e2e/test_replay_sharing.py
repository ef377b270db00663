"""Passing a replay on: links, names, ghosts, pictures and videos."""

import base64
import csv
import re
import shutil
import struct

import pytest
from browsing import SEED, find, place, press, show, step, text, texts, trace, wait_for
from harness import AGENTS, ROOT, SMALL_SUITE, marevo
from run_files import read
from selenium.webdriver import Keys

# Plays a file as the browser would, and compares some of its frames with the page's own drawing.
WATCH = """
const [data, steps, done] = arguments;
const video = element("video", { src: `data:video/webm;base64,${data}`, muted: true });
const once = (name) => new Promise((resolve) => (video[`on${name}`] = resolve));
const pixels = (source) => {
  const pen = penFor(element("canvas"), [320, 180]);
  pen.drawImage(source, 0, 0, 320, 180);
  return pen.getImageData(0, 0, 320, 180).data;
};
once("loadeddata").then(async () => {
  const slide = new Slide(player.scene, VIDEO_SIZE);
  const nearest = [];
  for (const step of steps) {
    video.currentTime = (step - 0.5) / 24;
    await once("seeked");
    const seen = pixels(video);
    const gap = (at) =>
      pixels(slide.draw(at)).reduce((sum, value, i) => sum + (value - seen[i]) ** 2, 0);
    const gaps = [step - 1, step, step + 1].map(gap);
    nearest.push(step - 1 + gaps.indexOf(Math.min(...gaps)));
  }
  const corner = [...pixels(video).slice(-4, -1)];
  done({ corner, size: [video.videoWidth, video.videoHeight], seconds: video.duration, nearest });
});
video.onerror = () => done(video.error.message);
"""


def fragment(browser):
    return browser.current_url.partition("#")[2]


def test_the_address_follows_the_player_and_a_reload_keeps_the_place(browser, visit):
    visit("hand-v1", 2, 5)
    press(browser, Keys.DOWN, Keys.SPACE)
    wait_for(browser, lambda: re.fullmatch(r"level=3&step=\d\d+", fragment(browser)))
    find(browser, "#forward").click()
    paused = place(browser)
    wait_for(browser, lambda: fragment(browser) == "level={}&step={}".format(*paused))
    browser.refresh()
    assert place(browser) == paused

    # More changes at once than a browser allows.
    browser.execute_script("for (let i = 0; i < 300; i++) player.address.follow(player.scene, i)")
    press(browser, Keys.END)
    wait_for(browser, lambda: fragment(browser) == f"level=3&step={step(browser)}")


def test_a_control_copies_the_link(browser, visit, page_of):
    visit("hand-v1", 4, 20)
    browser.execute_cdp_cmd(
        "Browser.grantPermissions",
        {"permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"]},
    )
    press(browser, Keys.RIGHT)
    find(browser, "#copy").click()
    wait_for(browser, lambda: "copied" in text(browser, "#status"))
    copied = browser.execute_async_script("navigator.clipboard.readText().then(arguments[0])")
    assert copied == f"{page_of('hand-v1').as_uri()}#level=4&step=21"


def test_a_page_has_the_whole_name_and_no_more_of_the_path_than_it_needs(browser, page, tmp_path):
    name = f"{'long-' * 30}name.rules"
    paths = [tmp_path / "secret" / folder / name for folder in ("a", "b")]
    for path in paths:
        path.parent.mkdir(parents=True)
        shutil.copy(AGENTS / "hand.rules", path)
    show(browser, page, paths[0], *SMALL_SUITE)
    assert (text(browser, "#agent"), browser.title) == (name, f"{name} · marevo replay")
    assert browser.execute_script("return byId('agent').scrollWidth <= innerWidth")
    assert "secret" not in page.read_text()
    browser.get("about:blank")
    show(browser, page, *paths, *SMALL_SUITE)
    assert texts(browser, "#agents button b") == [f"a/{name}", f"b/{name}"]
    assert "secret" not in page.read_text()


def test_ghosts_are_where_they_were_alone_and_can_be_followed(browser, page):
    agents = ["hand-v2", "hand-reflex", "forward-jump"]
    show(browser, page, *agents, *SEED, fragment="level=3&step=40")
    lines = [trace(agent, *SEED, "--difficulty", 3) for agent in agents]
    places = [[float(field) for field in each[39].split()[5:7]] for each in lines]
    drawn = browser.execute_script("""
        const drawn = [], draw = drawPlayer;
        window.drawPlayer = (pen, { x, y }, tint) => drawn.push([x, y, Boolean(tint)]);
        player.showStep(player.step);
        window.drawPlayer = draw;
        return drawn;""")
    assert [is_ghost for *_, is_ghost in drawn] == [True, True, False]
    assert [each[:2] for each in drawn] == [pytest.approx(places[i], abs=0.01) for i in (1, 2, 0)]

    find(browser, "#agents button:nth-child(2)").click()
    assert fragment(browser) == "level=3&step=40&agent=2"
    browser.refresh()
    assert (text(browser, "#agent"), place(browser)) == ("hand-reflex", (3, 40))
    assert float(text(browser, "#x")) == pytest.approx(places[1][0], abs=0.06)
    assert texts(browser, "tr.firing button") == re.findall(r"rule=(\w+)", lines[1][39])


def test_a_run_shows_its_champions_over_the_generations(browser, page, tmp_path):
    run = tmp_path / "run.h5"
    short = ["--generations", 30, "--mu", 2, "--lambda", 8, "--validate-every", 10, *SMALL_SUITE]
    marevo("evolve", "--out", run, "--seed", 3, *short)
    scores = read(run, "validation")
    holders = [i for i, score in enumerate(scores) if all(score > each for each in scores[:i])]
    assert len(holders) > 3
    show(browser, page, run, "--champions", 12)
    assert texts(browser, "#agents button b") == [f"generation {i}" for i in reversed(holders)]
    lengths = browser.execute_script(
        "return [player.scene.episode, ...player.scene.ghosts].map(({ route }) => route.length)"
    )
    assert lengths == [len(trace(run, "--generation", i)) for i in reversed(holders)]

    browser.get("about:blank")
    show(browser, page, run, "hand-v1", "--champions", 2)
    expected = [f"generation {holders[-1]}", "hand-v1", "generation 0"]
    assert texts(browser, "#agents button b") == expected
    for more, message in (
        (["--generation", 1], "leave --generation out"),
        (["hand-v1"] * 11, "12 agents in all"),
    ):
        refused = marevo("replay", run, *more, "--champions", 3, "--out", page, status=2)
        assert message in refused.stderr


def saved(browser, button, path):
    behaviour = {"behavior": "allow", "downloadPath": str(path.parent)}
    browser.execute_cdp_cmd("Browser.setDownloadBehavior", behaviour)
    find(browser, button).click()
    wait_for(browser, lambda: path.exists() and path.stat().st_size > 0)
    return path.read_bytes()


def test_a_step_is_saved_as_a_picture_with_its_rule(browser, visit, tmp_path):
    visit("hand-v3", 12, 358)
    picture = saved(browser, "#save-picture", tmp_path / "hand-v3-level-12-step-358.png")
    assert struct.unpack(">4s12xII", picture[:24]) == (b"\x89PNG", 1920, 1080)
    address, caption = browser.execute_script("""
        const slide = new Slide(player.scene, PICTURE_SIZE);
        const caption = slide.captionAt(358).map(([line]) => line).join(" ");
        return [slide.draw(358).toDataURL(), caption];""")
    assert picture == base64.b64decode(address.partition(",")[2])
    assert caption == f"Rule 3 · {text(browser, '#rule-words')} {text(browser, '#conduct')}"


def test_an_episode_is_saved_as_a_video_with_a_frame_for_each_step(browser, page, tmp_path):
    show(browser, page, "hand-v1", "--time-limit", 1)
    browser.execute_script("VIDEO_SIZE.splice(0, 2, 480, 270)")  # encoding is slow
    steps = int(text(browser, "#steps"))
    browser.execute_script("byId('save-video').click(); byId('save-video').click()")
    wait_for(browser, lambda: text(browser, "#status") == "No video was saved.")
    video = saved(browser, "#save-video", tmp_path / "hand-v1-level-1.webm")
    found = browser.execute_async_script(WATCH, base64.b64encode(video).decode(), [13, 5])
    assert found.pop("corner") == pytest.approx([0x11, 0x15, 0x1F], abs=6)  # the page's own colour
    seconds = pytest.approx(steps / 24 + 1, abs=0.01)
    assert found == {"size": [480, 270], "seconds": seconds, "nearest": [13, 5]}


def test_text_levels_are_shown_by_name_and_end_as_evaluate_says(browser, page, tmp_path):
    shutil.copytree(ROOT / "data/levels", tmp_path / "levels")
    (tmp_path / "levels/99-<b>&.txt").write_text("M---F\nXXXXX\n")
    asked = ["hand-v1", "--levels", tmp_path / "levels"]
    rows = list(csv.DictReader(marevo("evaluate", *asked, "--format=csv").stdout.splitlines()))
    show(browser, page, *asked, fragment="level=13&step=1")
    assert text(browser, "#level-name") == "Level 13: 99-<b>&.txt"
    assert str(tmp_path) not in page.read_text()
    endings = browser.execute_script(
        "return [...document.querySelectorAll('#levels button')].map((e) => e.className)"
    )
    assert endings == ["won" if row["ending"] == "won" else "lost" for row in rows]
    assert set(endings) == {"won", "lost"}


def test_too_many_text_levels_are_refused(page, tmp_path):
    for i in range(97):
        (tmp_path / f"{i}.txt").write_text("M---F\nXXXXX\n")
    done = marevo("replay", "hand-v1", "--levels", tmp_path, "--out", page, status=2)
    assert "there are 97, and a replay holds 96" in done.stderr
    marevo("replay", "hand-v1", "--levels", tmp_path, "--out", page, "--level-seed", 96)

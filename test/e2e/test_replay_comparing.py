"""Several agents on one replay page: who is who, how each did, and controls that stay in place."""

import csv
import io

import pytest
from browsing import DESKTOP, PHONE, find, place, press, resize, step, text, texts, wait_for
from harness import marevo
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.wheel_input import ScrollOrigin

SEED = ["--level-seed", 11]
LONG_NAME = "a-rule-set-with-a-name-that-goes-on-and-on-and-on.rules"
# The idle rules keep those that fire far apart, in a list that has to scroll.
RULES = (
    "if brake_before_pit <= -7 then right jump speed\n"
    + "".join(f"if wall_behind >= {n} and speed_x <= -15 then left\n" for n in range(20, 50))
    + "if wall_distance <= 24 then right jump speed\n"
    + "if size <= 1 and on_ground then right speed\n"
)
AGENTS = [LONG_NAME, "forward-jump", "hand-reflex"]

# Draws a step on the page, or as a saved picture or a frame of a video, and gives its labels.
LABELS = """
function labelsAt(step, isSaved) {
  const draw = Labels.prototype.draw;
  let found;
  Labels.prototype.draw = function () { found = this; draw.call(this); };
  if (isSaved) new Slide(player.scene, VIDEO_SIZE).draw(step); else player.showStep(step);
  Labels.prototype.draw = draw;
  return found.placed;
}
const placesOf = (selector) => [...document.querySelectorAll(selector)].map((each) => {
  const { x, y, width, height } = each.getBoundingClientRect();
  return [x + scrollX, y + scrollY, width, height];
});
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    made = tmp_path_factory.mktemp("comparing")
    (made / LONG_NAME).write_text(RULES)
    marevo("replay", *AGENTS, *SEED, "--out", "page.html", cwd=made)
    return made


@pytest.fixture(scope="module")
def episodes(folder):
    """By level from 1, and then by agent."""
    printed = marevo("evaluate", *AGENTS, "--level-seeds", 11, "--format", "csv", cwd=folder).stdout
    rows = list(csv.DictReader(io.StringIO(printed)))
    return {level + 1: rows[level::12] for level in range(12)}


@pytest.fixture
def open_at(browser, folder):
    def go(level, step, size=DESKTOP):
        resize(browser, size)
        browser.get(f"{(folder / 'page.html').as_uri()}#level={level}&step={step}")

    return go


def in_page(browser, script, *arguments):
    return browser.execute_script(LABELS + script, *arguments)


def is_playing(browser):
    return browser.execute_script("return player.playing")


def slow_down(browser):
    """So that no episode ends while a busy machine is between two commands."""
    for _ in range(4):
        press(browser, "-")


def level_that_the_first_leaves_first(episodes):
    def gap(level):
        own, *others = (int(row["steps"]) for row in episodes[level])
        return max(others) - own

    level = max(episodes, key=gap)
    assert gap(level) > 50
    return level


@pytest.mark.parametrize("is_saved", [False, True])
def test_the_label_nearest_the_followed_mario_is_his_own(browser, open_at, is_saved):
    open_at(1, 1)
    for index in range(len(AGENTS)):
        find(browser, f"#agents button:nth-child({index + 1})").click()
        # At the first step all stand in one place.
        labels = in_page(browser, "return labelsAt(1, arguments[0])", is_saved)
        named = [each for each in labels if each["text"][:8] in [name[:8] for name in AGENTS]]
        assert len(named) == len(AGENTS)
        (own,) = (each for each in named if each["isFilled"])
        assert own["text"][:8] == AGENTS[index][:8]
        distances = [abs(each["room"]["y"] + each["room"]["height"] - each["y"]) for each in named]
        assert distances[named.index(own)] == min(distances)


def test_every_result_is_shown_and_the_longer_bar_got_further(browser, open_at, episodes):
    open_at(1, 1)
    for rows in episodes.values():
        shown = [each.text for each in browser.find_elements("css selector", "#agents .result")]
        for words, row in zip(shown, rows, strict=True):
            assert words.endswith(f"fitness {float(row['fitness']):,.0f}")
            assert words.startswith("Won") == (row["won"] == "1")
        bars = browser.execute_script("""return [...byId("agents").children].map((each) =>
            each.clientWidth * parseFloat(each.style.getPropertyValue("--reached")));""")
        scales = [bar / float(row["distance"]) for bar, row in zip(bars, rows, strict=True)]
        assert scales == pytest.approx([scales[0]] * len(scales), rel=0.02)
        press(browser, Keys.DOWN)


def test_playback_goes_on_until_the_last_agent_ends(browser, open_at, episodes):
    level = level_that_the_first_leaves_first(episodes)
    last = max(int(row["steps"]) for row in episodes[level])
    open_at(level, last - 5)
    assert step(browser) == last - 5
    press(browser, Keys.SPACE)
    wait_for(browser, lambda: not is_playing(browser))
    assert step(browser) == last


def test_space_pauses_after_a_click_and_the_ends_of_the_list_do_not_rewind(browser, open_at):
    open_at(1, 40)
    press(browser, Keys.UP)
    assert place(browser) == (1, 40)
    slow_down(browser)
    find(browser, "#play").click()
    find(browser, "#levels button:last-child").click()
    wait_for(browser, lambda: step(browser) > 2)
    ActionChains(browser).send_keys(Keys.SPACE).perform()
    assert not is_playing(browser)
    paused = place(browser)
    assert paused[0] == 12
    assert paused[1] > 2
    press(browser, Keys.DOWN)
    assert place(browser) == paused


def test_following_an_agent_that_has_ended_keeps_the_moment(browser, open_at, episodes):
    level = level_that_the_first_leaves_first(episodes)
    moment = int(episodes[level][0]["steps"]) + 30
    open_at(level, moment)
    for button in (2, 3, 1, 2):
        find(browser, f"#agents button:nth-child({button})").click()
        assert place(browser) == (level, moment)


def test_a_second_click_hits_the_same_rule(browser, open_at):
    open_at(1, 1)
    row = find(browser, "#rules tbody tr:nth-child(32)")
    ActionChains(browser, duration=0).move_to_element(row).perform()
    before, seen = row.rect, set()
    for _ in range(6):
        ActionChains(browser, duration=0).click().perform()
        assert (texts(browser, "tr.firing button"), row.rect) == (["32"], before)
        seen.add(place(browser))
    assert len(seen) == 6


def test_the_rules_can_be_scrolled_during_play(browser, open_at):
    open_at(1, 1)
    rules = find(browser, "#rules")
    slow_down(browser)
    press(browser, Keys.SPACE)
    start = rules.get_property("scrollTop")
    assert start > 300
    wheel = ActionChains(browser, duration=0)
    wheel.scroll_from_origin(ScrollOrigin.from_element(rules), 0, -300)
    wheel.move_to_element(find(browser, "#stage")).perform()
    wait_for(browser, lambda: rules.get_property("scrollTop") == start - 300)
    later = step(browser) + 2
    wait_for(browser, lambda: step(browser) > later)
    assert rules.get_property("scrollTop") == start - 300


def test_an_unlit_jump_has_a_reason_and_nothing_in_view_has_no_distance(browser, open_at):
    open_at(1, 1)
    assert texts(browser, "#rules tbody tr:first-child .gauge b") == ["none"]
    found = browser.execute_script("""
        const { decisions } = player.scene.episode;
        return [false, true].map((isHeld) => 1 + decisions.findIndex(
          ({ rule, keys }) => rule === 32 && Boolean(keys & 8) === isHeld));""")
    assert min(found) > 0
    for at, is_held in zip(found, (False, True), strict=True):
        open_at(1, at)
        wait_for(browser, lambda at=at: step(browser) == at)
        assert "jump" in text(browser, "#rule-words")
        assert ("jump" in texts(browser, "kbd.held")) == is_held
        assert text(browser, "#conduct").startswith("Jump is let go") != is_held


def test_every_measurement_has_a_mark_that_no_label_covers(browser, open_at):
    open_at(1, 1)
    script = """
        const found = { steps: 0, deep: 0, unmarked: 0, covered: 0 };
        player.recording.levels.forEach((_, level) => {
          player.showScene(level);
          const { scene } = player;
          for (const step of scene.episode.stepsOfRule(1)) {
            const { mario, decision } = scene.episode.frame(step);
            const marks = marksOf(scene, decision);
            found.steps++;
            found.deep += mario.y > 15 * CELL;
            found.unmarked += marks.length !== 1;
            if (step % 4) continue;
            const points = marks.flatMap((mark) => mark.points);
            for (const { room } of labelsAt(step))
              found.covered += points.some(([x, y]) =>
                overlap(room, { x, y, width: 0, height: 0 }));
          }
        });
        return found;"""
    found = in_page(browser, script)
    assert found["steps"] > 100
    assert found["deep"] > 0
    assert (found["unmarked"], found["covered"]) == (0, 0)


def test_on_a_phone_the_choices_are_on_the_first_screen_and_stay_in_place(browser, open_at):
    open_at(1, 1, PHONE)
    boxes = "return placesOf('#levels, #agents, #stage, #controls')"
    before = in_page(browser, boxes)
    assert all(y >= 0 and y + height <= PHONE[1] for _, y, _, height in before)
    for button in ("#levels :nth-child(8)", "#agents > :nth-child(2)", "#levels :nth-child(3)"):
        find(browser, button).click()
        assert in_page(browser, boxes) == before
    assert place(browser)[0] == 3


def test_long_names_are_cut_and_not_squeezed(browser, open_at):
    open_at(1, 1, PHONE)
    written = browser.execute_script("""
        const written = [];
        byId("stage").getContext("2d").fillText = (...given) => written.push(given);
        player.showStep(1);
        return written;""")
    assert all(len(given) == 3 for given in written), "a fourth argument squeezes the text"
    assert any(text.startswith("a-rule") and "\u2026" in text for text, _, _ in written)


def test_the_level_that_a_rule_names_is_on_a_button(browser, open_at):
    open_at(1, 1)
    row = "#rules tbody tr:nth-child(33)"
    named = text(browser, f"{row} td:last-child").removeprefix("level ")
    assert named in texts(browser, "#levels button b")
    find(browser, f"{row} button").click()
    assert text(browser, "#levels [aria-current=true] b") == named

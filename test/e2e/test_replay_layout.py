"""The replay page shows Mario and all its text, at any size, to a keyboard and to a finger."""

import json
import re
import shutil
import subprocess
import threading

import pytest
from browsing import (
    PHONE,
    SIZES,
    decisions,
    find,
    place,
    press,
    resize,
    show,
    step,
    text,
    texts,
    wait_for,
)
from harness import AGENTS, ROOT
from selenium.webdriver import ActionChains, Keys

AUDIT = (ROOT / "test" / "e2e" / "replay_audit.js").read_text()
ALL_LEVELS = list(range(1, 13))
IS_WITHIN = """
const [inner, outer] = [...arguments]
  .map((s) => document.querySelector(s)?.getBoundingClientRect());
const [top, bottom] = outer ? [outer.top, outer.bottom] : [0, innerHeight];
return inner.height > 0 && inner.top >= top - 1 && inner.bottom <= bottom + 1;"""
FIREFOX_SETTINGS = {
    "browser.dom.window.dump.enabled": True,
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "browser.aboutwelcome.enabled": False,
}


def in_page(browser, expression, *arguments):
    return browser.execute_script(f"{AUDIT}\nreturn {expression}", *arguments)


@pytest.mark.parametrize("agent", ["hand-v2", "hand-v3", "hand-reflex", "hand-hybrid", "astar"])
def test_at_every_step_mario_is_in_the_picture_and_no_text_is_clipped(browser, visit, agent):
    visit(agent)
    for size in SIZES:
        resize(browser, size)
        found = in_page(browser, "audit(arguments[0])", ALL_LEVELS)
        assert found["faults"] == []
    assert found["steps"] > 3000
    assert found["stepsOnRoof"] > 100 or agent not in ("hand-v3", "astar")


def test_he_is_drawn_on_the_roof_and_at_the_bottom_of_a_pit(browser, visit):
    visit("hand-v3", 12, 120)
    assert float(text(browser, "#y")) < -60
    assert in_page(browser, "showsHisHead(120)")
    visit("hand-v1", 9, 9999)
    assert "Fell into a pit" in text(browser, "#ending-words")
    assert float(text(browser, "#y")) > 15 * 16
    assert in_page(browser, "showsHisHead(player.step)")


def test_a_goal_off_the_screen_has_a_marker(browser, visit):
    resize(browser, PHONE)
    visit("hand-v3", 12)
    written = browser.execute_script("""
        const { episode } = player.scene, camera = player.stage.cameraFor(episode);
        const isOff = ({ goal }, i) => goal[0] > camera.viewAt(i + 1).left + camera.width;
        const written = [[], []];
        [true, false].forEach((off, k) => {
          const step = episode.decisions.findIndex((d, i) => isOff(d, i) === off) + 1;
          const { left, width } = camera.viewAt(step);
          byId("stage").getContext("2d").fillText = (text, x) =>
            written[k].push([text, (x - left) / width]);
          player.showStep(step);
        });
        return written;""")
    assert written == [[["goal", pytest.approx(0.9, abs=0.07)]], []]


@pytest.mark.parametrize("agent", [AGENTS / "evolved.table", ROOT / "data" / "champion-v1.rules"])
def test_long_sentences_and_wide_tables_fit_in_a_wide_font(browser, visit, agent):
    visit(agent)
    browser.execute_script("document.documentElement.style.fontFamily = 'monospace'")
    for size in SIZES:
        resize(browser, size)
        assert in_page(browser, "audit([3]).faults") == []
    browser.execute_script("byId('reason').style.cssText = 'flex: none; height: 2rem'")
    assert in_page(browser, "clipped()") == ["reason"]


def test_the_cause_and_the_last_rule_are_on_screen_together(browser, visit):
    visit("hand-v1", 9, 9999)
    last = decisions("hand-v1", 9)[-1]
    assert text(browser, "#rule-name") == f"Rule {last['rule']}"
    assert len(texts(browser, "kbd.held")) == int(last["keys"]).bit_count() > 0
    assert "a pit is below" in texts(browser, "#sensed .phrase")
    for size in SIZES:
        resize(browser, size)
        for part in ("#stage", "#ending", "#keys", "#reason", "#senses"):
            assert browser.execute_script(IS_WITHIN, part, None), (size, part)


def test_tab_reaches_the_rules_and_space_presses_what_has_the_focus(browser, visit):
    visit("hand-v3", 12, 10)
    browser.execute_script("byId('forward').focus()")
    ActionChains(browser).send_keys(Keys.SPACE).perform()
    assert (step(browser), find(browser, "#play").get_attribute("aria-pressed")) == (11, "false")

    # Rule 1 never fires, so rule 2 is the first stop.
    browser.execute_script("byId('save-video').focus()")
    ActionChains(browser).send_keys(Keys.TAB, Keys.TAB, Keys.SPACE).perform()
    rules = [made["rule"] for made in decisions("hand-v3", 12)]
    assert place(browser) == (12, rules.index("3") + 1)
    assert browser.switch_to.active_element.text == "3"


def test_on_a_phone_controls_fit_a_finger_and_the_level_stays_in_its_list(browser, page):
    resize(browser, PHONE)
    many = ["--difficulties", ",".join(map(str, range(16))), "--types", "0,1,2", "--length", 50]
    show(browser, page, "hand-v1", "forward-jump", *many, fragment="level=47&step=1")
    sides = browser.execute_script("""
        return [...document.querySelectorAll("button, select, input")].filter((e) => e.offsetParent)
            .flatMap((e) => [e.offsetWidth, e.offsetHeight]);""")
    assert len(sides) > 2 * 48
    assert min(sides) >= 44
    current = ["#levels [aria-current=true]", "#levels"]
    assert browser.execute_script(IS_WITHIN, *current)
    assert not browser.execute_script(IS_WITHIN, "#levels button", "#levels")
    press(browser, Keys.UP * 30)
    wait_for(browser, lambda: place(browser) == (17, 1))
    assert browser.execute_script(IS_WITHIN, *current)


def test_firefox_shows_the_same(page, page_of, tmp_path):
    """It needs no driver: a script that is added to the page prints what it finds."""
    page.write_text(
        page_of("hand-v3").read_text()
        + f"""<script>{AUDIT}
        addEventListener("load", async () => {{
          const found = {{ rule: byId("rule-name").textContent }};
          try {{
            found.head = showsHisHead(120);
            found.faults = audit([12]).faults;
            player.goTo(7);
            found.address = location.hash;
          }} finally {{
            dump(`FOUND ${{JSON.stringify(found)}}\\n`);
          }}
        }});</script>"""
    )
    profile = tmp_path / "profile"
    profile.mkdir()
    settings = (f"user_pref({json.dumps(each)[1:-1]});\n" for each in FIREFOX_SETTINGS.items())
    (profile / "user.js").write_text("".join(settings))
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    assert program, "this test needs Firefox on the PATH"
    address = f"{page.as_uri()}#level=12&step=358"
    line = [program, "--headless", "--offline", "--no-remote", "--profile", profile, address]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as firefox:
        watchdog = threading.Timer(120, firefox.kill)
        watchdog.start()
        found = next(filter(None, (re.match("FOUND (.*)", each) for each in firefox.stdout)), None)
        watchdog.cancel()
        firefox.terminate()
    assert found, "the page never loaded"
    expected = {"rule": "Rule 3", "head": True, "faults": [], "address": "#level=12&step=7"}
    assert json.loads(found[1]) == expected

"""Replay pages in a real browser. conftest.py offers the fixtures to every test."""

import functools
import os
import re
import shutil

import pytest
from harness import marevo
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

DESKTOP, TABLET, PHONE = SIZES = [(1920, 1080), (768, 1024), (390, 844)]
SEED = ["--level-seed", 5]
CHROMIUM_FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--window-size=1000,760",
    *(["--no-sandbox"] if os.geteuid() == 0 else []),
]


@pytest.fixture(scope="session")
def chromium():
    options = webdriver.ChromeOptions()
    program, driver = shutil.which("chromium"), shutil.which("chromedriver")
    assert program and driver, "these tests need chromium and chromedriver on the PATH"
    options.binary_location = program
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    for flag in CHROMIUM_FLAGS:
        options.add_argument(flag)
    with webdriver.Chrome(service=Service(driver), options=options) as started:
        yield started


@pytest.fixture
def browser(chromium):
    """Also fails a test whose page logs an error, or fetches anything."""
    yield chromium
    assert chromium.execute_script("return performance.getEntriesByType('resource')") == []
    chromium.get("about:blank")
    chromium.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
    assert [entry for entry in chromium.get_log("browser") if entry["level"] == "SEVERE"] == []


@pytest.fixture
def page(tmp_path):
    return tmp_path / "page.html"


@pytest.fixture(scope="session")
def page_of(tmp_path_factory):
    """The page of an agent on SEED, which is made once."""

    @functools.cache
    def make(agent):
        path = tmp_path_factory.mktemp("replay") / "page.html"
        marevo("replay", agent, *SEED, "--out", path)
        return path

    return make


@pytest.fixture
def visit(browser, page_of):
    return lambda agent, level=1, step=1: browser.get(
        f"{page_of(agent).as_uri()}#level={level}&step={step}"
    )


def resize(browser, size):
    metrics = {"width": size[0], "height": size[1], "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)


def wait_for(browser, condition):
    return WebDriverWait(browser, 120, 0.02).until(lambda _: condition())


def texts(browser, selector):
    script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)"
    return browser.execute_script(script, selector)


def place(browser):
    """The level and the step."""
    return int(re.search(r"\d+", text(browser, "#level-name"))[0]), step(browser)


def show(browser, page, *arguments, fragment="step=1", **options):
    marevo("replay", *arguments, "--out", page, **options)
    browser.get(f"{page.as_uri()}#{fragment}")


def find(browser, selector):
    return browser.find_element(By.CSS_SELECTOR, selector)


def text(browser, selector):
    return find(browser, selector).get_property("textContent")


def step(browser):
    return int(text(browser, "#step"))


def press(browser, *keys):
    find(browser, "body").send_keys(*keys)


def trace(agent, *options):
    return marevo("trace", "--agent", agent, "--explain", *options).stdout.splitlines()


@functools.cache
def decisions(agent, level):
    """As trace prints them, on SEED and a level of the default suite, counted from 1."""
    difficulty, level_type = (1, 3, 5, 12, 16, 20)[(level - 1) // 2], (level - 1) % 2
    lines = trace(agent, *SEED, "--difficulty", difficulty, "--type", level_type)
    return [dict(re.findall(r"(\w+)=(\S+)", line)) for line in lines[:-1]]

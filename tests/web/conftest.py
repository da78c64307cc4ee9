import os
import shutil
from contextlib import closing

import pytest

from .browsers import Chromium, Firefox
from .reports import BROKEN, HOSTILE, PLAIN, ROCK, TIRES, made_up, played, students, write_bots

FLAGS = [
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or (pytest.fail if os.environ.get("CI") else pytest.skip)(f"there is no {names[0]} on PATH")


@pytest.fixture(scope="package")
def chromium_page():
    found = program("chromium", "chromium-browser", "google-chrome")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright, closing(playwright.chromium.launch(executable_path=found, args=FLAGS)) as it:
        yield it.new_page()


@pytest.fixture(scope="package")
def firefox(tmp_path_factory):
    found = program("firefox-esr", "firefox")
    from marionette_driver.marionette import Marionette

    folder = tmp_path_factory.mktemp("firefox")
    prefs = {"ui.prefersReducedMotion": 1, "general.smoothScroll": False, "dom.ipc.processPrelaunch.enabled": False}
    driver = Marionette(bin=found, port=0, headless=True, workspace=str(folder), gecko_log=str(folder), prefs=prefs)
    try:
        driver.start_session()
        yield Firefox(driver)
    finally:
        driver.cleanup()


@pytest.fixture
def chromium(chromium_page):
    """Whatever the test does, the page must log nothing, and fetch nothing but itself."""
    problems = []
    listeners = {
        "console": lambda message: problems.append(message.text),
        "pageerror": lambda error: problems.append(str(error)),
        "request": lambda request: request.is_navigation_request() or problems.append(request.url),
    }
    for event, listener in listeners.items():
        chromium_page.on(event, listener)
    yield Chromium(chromium_page)
    for event, listener in listeners.items():
        chromium_page.remove_listener(event, listener)
    assert problems == []


@pytest.fixture(params=["chromium", "firefox"])
def tab(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def visit(chromium):
    """Opens a report, and gives Playwright's own page."""

    def go(source, width=1200, scheme="light"):
        chromium.open(source.html, width=width).page.emulate_media(color_scheme=scheme)
        return chromium.page

    return go


@pytest.fixture(scope="package")
def plain(tmp_path_factory):
    return played(tmp_path_factory.mktemp("plain"), *PLAIN)


@pytest.fixture(scope="package")
def hostile(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hostile")
    others = {"tires": TIRES, "{{ broken }}": BROKEN, "{{ notes }}": "x = 1\n"}
    write_bots(folder, dict.fromkeys(HOSTILE, ROCK) | others)
    (folder / "class" / "__proto__.py").rename(folder / "__proto__.py")  # A folder's private files do not enter.
    return played(folder, "class", "__proto__.py", matches=1)


@pytest.fixture(scope="package")
def hundred(tmp_path_factory):
    """With more moves than a page may carry."""
    return made_up(tmp_path_factory.mktemp("hundred"), students(100), matches=4, rounds=1000)


@pytest.fixture(scope="package")
def knockout(tmp_path_factory):
    return made_up(tmp_path_factory.mktemp("knockout"), students(13), "knockout", matches=2)


@pytest.fixture(scope="package")
def swiss(tmp_path_factory):
    return made_up(tmp_path_factory.mktemp("swiss"), students(103), "swiss")

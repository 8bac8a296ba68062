"""The browser, its page and the server, which all modules of this package share."""

import subprocess
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from helpers.browser import open_console
from helpers.review import (
    create_test_app,
    run_test_server,
)
from vouchsum.store import Store

DISABLED_FEATURES = [
    # This list replaces Playwright's, so it repeats the entries that these tests depend on.
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "HttpsUpgrades", "PaintHolding"),
    *("AimEnabled", "NetworkTimeServiceQuerying", "OptimizationHints", "PreconnectToSearch"),
    # The browser's own toolbar, and a new frame for each navigation, only cost CPU time.
    *("InitialWebUI", "WebUIOmniboxAimPopup", "WebUIOmniboxPopup", "WebUIReloadButton"),
    *("MediaRouter", "RenderDocument", "SpareRendererForSitePerProcess"),
]
CHROMIUM_FLAGS = ["--disable-gpu", f"--disable-features={','.join(DISABLED_FEATURES)}"]


@pytest.fixture(scope="package")
def browser():
    script = Path(__file__).parents[3] / ".ci" / "chromium"
    lookup = subprocess.run(script, capture_output=True, text=True)
    if lookup.returncode:
        pytest.fail(lookup.stderr, pytrace=False)
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=lookup.stdout.strip(), args=CHROMIUM_FLAGS)


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    """The console's application and URL. Each test gives the application a store of its own."""
    store = Store(tmp_path_factory.mktemp("console") / "store.sqlite")
    app = create_test_app(store)
    with closing(store), run_test_server(app) as url:
        yield app.routes[-1].app, f"{url}/console"


@pytest.fixture(scope="package")
def shared_page(browser):
    page, errors = browser.new_page(locale="en", timezone_id="Asia/Shanghai"), []
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on("console", lambda entry: "Content Security" in entry.text and errors.append(entry.text))
    return page, errors


@pytest.fixture
def page(shared_page):
    """A page that fails the test on a script error or a Content Security Policy violation."""
    page, errors = shared_page
    errors.clear()
    page.set_viewport_size({"width": 1280, "height": 720})
    yield page
    page.context.set_offline(False)
    page.context.clear_cookies()
    assert errors == []


@pytest.fixture
def console(page, server, sqlite_store):
    with open_console(page, server, sqlite_store) as console:
        yield console

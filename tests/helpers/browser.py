"""Drive the console in a Playwright page."""

from contextlib import contextmanager

from playwright.sync_api import expect

from helpers.review import (
    FEE_CLAIM,
    SUPPORTED_CLAIM,
)
from helpers.store import create_token
from vouchsum.console import sessions
from vouchsum.console.context import SESSION_COOKIE
from vouchsum.core.recordings import RecordingSettings

MARKUP = "<img src=x onerror=alert(1)></textarea></script>{{ 7*7 }}\"'"
SUPPORTED_CLAIMS = (FEE_CLAIM, SUPPORTED_CLAIM)


class ConsolePage:
    """A browser page for the console at `base_url`."""

    def __init__(self, page, base_url):
        self.page, self.base_url = page, base_url
        self.locator = page.locator

    def open_path(self, path):
        self.page.goto(self.base_url + path)

    def open_record(self, record):
        self.open_path(f"/records/{record.id}")

    def press_keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def navigate_with_keys(self, *keys):
        with self.page.expect_navigation():
            self.press_keys(*keys)

    def compose_text(self, pinyin, text):
        """Type `text` through an input method, with Enter pressed during the composition."""
        session = self.page.context.new_cdp_session(self.page)
        session.send(
            "Input.imeSetComposition", {"text": pinyin, "selectionStart": 0, "selectionEnd": 0}
        )
        session.send(
            "Input.dispatchKeyEvent",
            {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229},
        )
        session.send("Input.insertText", {"text": text})
        session.detach()

    def click_and_navigate(self, name, role="button"):
        with self.page.expect_navigation():
            self.page.get_by_role(role, name=name).click()

    def wait_for_preview(self, expected_text):
        expect(self.locator(".preview:not([aria-busy=true])")).to_contain_text(expected_text)

    def get_highlighted_text(self):
        return "".join(self.locator("mark.evidence-highlight").all_text_contents())


@contextmanager
def open_console(page, server, store):
    """Yield the console of `store`, with a session of the reviewer Ana."""
    app, url = server
    app.state.store, app.state.recordings = store, RecordingSettings()
    secret = sessions.start_session(store, create_token(store, "review", "Ana"))
    page.context.add_cookies(
        [{"name": SESSION_COOKIE, "value": secret, "domain": "127.0.0.1", "path": "/console"}]
    )
    yield ConsolePage(page, url)
    page.goto(f"{url}/static/icon.svg")  # stops the polling, and keeps the renderer process
    page.evaluate("sessionStorage.clear()")


def get_released_fields(store, record):
    return store.records.get(record.id).summary.fields

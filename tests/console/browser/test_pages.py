"""The Try page, the standalone file, insights and narrow viewports."""

from playwright.sync_api import expect

from helpers.browser import MARKUP
from helpers.cli import run_cli
from helpers.insights import save_call, save_callback
from helpers.review import (
    CALL_TURNS,
    DESK_SCENARIO_PATH,
    save_record,
)
from vouchsum.i18n import translate


def test_pages_fit_narrow_viewport(console, page, sqlite_store):
    record = save_record(sqlite_store, "x" * 80, lines=[*CALL_TURNS, "C " + "y" * 300])
    page.set_viewport_size({"width": 360, "height": 740})
    record_path = f"/records/{record.id}"
    for path in ("/", record_path, "/try", "/scenarios", "/scenarios/desk", "/dashboard"):
        console.open_path(path)
        assert page.evaluate("document.documentElement.scrollWidth") == 360, path


def test_playground_keeps_its_file_for_columns_conversation_and_language(console, page):
    def run_scenario():
        page.get_by_role("button", name=translate("console.playground.submit")).click()

    table = b"ref,who,said\nA,Customer,Hello.\nB,Customer,Hi.\n"
    console.open_path("/try")
    page.set_input_files(
        "[type=file]", {"name": "calls.csv", "mimeType": "text/csv", "buffer": table}
    )
    run_scenario()
    for part, header in {"text": "said", "speaker": "who", "id": "ref"}.items():
        page.select_option(f"[name=column_{part}]", header)
    run_scenario()
    page.get_by_text(translate("console.playground.edit_input"), exact=True).click()
    page.select_option("[name=conversation]", label="B")
    run_scenario()
    expect(page.locator(".turns p")).to_have_text("Hi.")
    page.get_by_role("link", name="中文").click()
    expect(page.locator("h1")).to_have_text(translate("console.playground.heading", "zh"))
    assert page.inner_text(".turns p") == "Hi."


def test_playground_keeps_its_text_on_a_change_of_language(console, page):
    console.open_path("/try")
    page.fill("[name=text]", "Customer: Half a sen")
    page.get_by_role("link", name="中文").click()
    expect(page.locator("h1")).to_have_text(translate("console.playground.heading", "zh"))
    assert page.input_value("[name=text]") == "Customer: Half a sen"


def test_standalone_file_matches_playground(console, page, tmp_path):
    def read_evidence_view():
        return page.locator(".turns p").all_inner_texts(), page.locator(".claim").count()

    input_path, html_path = tmp_path / "call.csv", tmp_path / "page.html"
    input_path.write_text("speaker,text\n客户,请退还一百三十元年费。\n坐席,<b>好</b>\n", "gbk")
    console.open_path("/try")
    page.set_input_files("[type=file]", input_path)
    page.get_by_role("button", name=translate("console.playground.submit")).click()
    expect(page.locator(".turns")).to_contain_text("请退还一百三十元年费。")
    playground_view = read_evidence_view()
    options = ["-s", DESK_SCENARIO_PATH, "--html", html_path, "--store", "none"]
    run_cli("summarize", input_path, *options)
    requested_urls = []
    page.on("request", lambda request: requested_urls.append(request.url))
    page.goto(html_path.as_uri())
    assert read_evidence_view() == playground_view
    assert (requested_urls, page.locator(".selected").count()) == ([html_path.as_uri()], 1)
    assert html_path.stat().st_mode & 0o077 == 0


def test_chart_bar_opens_its_conversations_and_their_timeline(console, sqlite_store):
    save_callback(sqlite_store, "c1", metadata={"customer": MARKUP[:28]}, topic="fee")
    save_call(sqlite_store, "c2", "C A loan.", held=True, metadata={"customer": MARKUP[:28]})
    console.page.set_viewport_size({"width": 390, "height": 800})
    console.open_path("/insights?period=custom")
    assert console.page.evaluate("document.documentElement.scrollWidth") == 390
    console.locator("#trend svg a").first.click()
    expect(console.locator(".hit h3")).to_have_text(["c1"])
    console.locator(".hit-metadata a").click()
    expect(console.locator(".timeline .hit")).to_have_count(2)
    console.locator(".notice a").click()
    console.locator(".promise-update summary").click()
    console.locator("[name=state]").last.select_option("kept")
    console.locator(".promise-update button").click()
    expect(console.locator(".notice.success")).to_contain_text("Kept")
    expect(console.locator(".promise")).to_have_count(0)

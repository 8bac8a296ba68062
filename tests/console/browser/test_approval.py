"""Signing in, and approving a scenario."""

from playwright.sync_api import expect

from helpers.drafts import (
    CONVERSATIONS,
    RULESET_YAML,
    SCENARIO_YAML,
    create_draft_app,
    script_local_model,
)
from helpers.review import (
    run_test_server,
)
from helpers.store import create_token
from vouchsum.authoring.served_engines import ServedEngines
from vouchsum.console import sessions
from vouchsum.console.context import SESSION_COOKIE
from vouchsum.i18n import translate
from vouchsum.store import Filter


def test_sign_in_returns_to_requested_page(console, page, sqlite_store):
    page.context.clear_cookies()
    console.open_path("/scenarios")
    page.get_by_label("Your token").fill(sqlite_store.tokens.create("Bo", "review", "test"))
    console.navigate_with_keys("Enter")
    assert page.url == f"{console.base_url}/scenarios"


def test_new_scenario_goes_from_the_editor_to_automatic_release(page, sqlite_store, monkeypatch):
    script_local_model(monkeypatch)
    store, pasted_text = sqlite_store, "\n---\n".join(CONVERSATIONS)

    def open_as(role, name, url):
        secret = sessions.start_session(store, create_token(store, role, name))
        page.context.add_cookies([{"name": SESSION_COOKIE, "value": secret, "url": base_url}])
        page.goto(url)

    with run_test_server(create_draft_app(store)) as base_url:
        open_as("review", "Ana", f"{base_url}/console/drafts")
        page.fill("[name=name]", "products")
        page.click("text=Create")
        page.fill("[name=scenario]", SCENARIO_YAML.replace("enum", "enun"))
        page.click("text=Save and check")
        page.click("text=scenario.yaml, line 3")
        expect(page.locator(".code-editor li.error")).to_have_text("3")
        assert "enun" in page.evaluate("getSelection().toString()")

        page.fill("[name=scenario]", SCENARIO_YAML)
        page.click("text=What may be released")
        page.fill("[name=ruleset]", RULESET_YAML)
        page.fill("[name=text]", pasted_text)
        page.click("text=Save and try")
        cells = page.locator("#draft-results tbody tr:first-child td")
        expect(cells).to_contain_text(["card", "card", "loan", "loan"])
        expect(page.locator("[name=text]")).to_have_value(pasted_text)

        page.click("text=Review and calibrate")
        page.fill("[name=text]", pasted_text)
        page.click("text=Add to the sample")
        expect(page.locator("#waiting-count")).to_have_text("4")
        for row in store.review.find(Filter(waiting=True)):
            store.review.approve(row.id, row.revision, "Ana")
        page.click("text=Test the bound")
        page.click("text=Hand it to compliance")
        page.click("text=Submit version 4")
        expect(page.locator("main")).to_contain_text("awaits compliance")

        open_as("compliance", "Dana", page.url)
        page.click("text=Read and approve")
        page.click("[popovertarget=approve-dialog]")
        page.check("[name=confirmed]")
        page.click("#approve-dialog .primary")
        expect(page.locator(".approval-history")).to_contain_text("Dana")

    engine = ServedEngines(store, {})["products"]
    trace = engine.trace("Customer: My card is lost.\nAgent: I see.")
    assert store.records.save(trace, engine.configuration).summary.fields == {"product": "card"}


def test_approval_is_confirmed_and_revoked(console, page, sqlite_store):
    console.open_path("/sign-in")
    page.get_by_label("Your token").fill(sqlite_store.tokens.create("Dana", "compliance", "test"))
    console.navigate_with_keys("Enter")
    console.open_path("/scenarios/desk")
    page.get_by_role("button", name=translate("console.approval.submit")).click()
    console.press_keys(*"M7", "Enter")
    assert console.locator("[name=confirmed]:focus:invalid").count() == 1
    console.navigate_with_keys("Space", "Enter")
    page.get_by_role("button", name=translate("console.approval.revoke")).click()
    console.navigate_with_keys(*"M8", "Enter")
    [approval] = sqlite_store.configurations.all()
    assert (approval.note, approval.revoked.note) == ("M7", "M8")

"""Deciding on records, also through conflicts and lost connections."""

from datetime import datetime

from playwright.sync_api import expect

from helpers.browser import SUPPORTED_CLAIMS, get_released_fields, open_console
from helpers.review import (
    FEE_CLAIM,
    SUPPORTED_CLAIM,
    UNCERTAIN_CLAIM,
    get_second_person_configuration,
    save_record,
)
from helpers.store import get_revision_key, list_events, make_usd
from vouchsum.i18n import translate


def test_each_record_is_decided_with_two_keystrokes(console, page, sqlite_store):
    records = [
        *(save_record(sqlite_store, id) for id in ("approved", "replaced", "removed")),
        save_record(sqlite_store, "missing", [SUPPORTED_CLAIM]),
        save_record(sqlite_store, "sampled", SUPPORTED_CLAIMS, spot_check=True, risk="low"),
    ]
    console.open_path("/")
    console.navigate_with_keys("j", "Enter")
    steps = [("a", ""), ("1", "The sum is $53"), ("x", "(left empty)"), ("2", "loan"), ("a", "")]
    for key, expected_preview in steps:
        console.press_keys(key)
        console.wait_for_preview(expected_preview)
        console.navigate_with_keys("Enter")
    expect(page.get_by_text(translate("console.queue.empty"))).to_be_visible()
    field_values = [get_released_fields(sqlite_store, record) for record in records]
    assert [fields["amount"] for fields in field_values[:3]] == [make_usd(35), make_usd(53), None]
    assert field_values[3]["topic"] == "loan"
    rows = [sqlite_store.records.row(record.id) for record in records]
    assert [row.outcome for row in rows] == ["approved", "edited", "edited", "edited", "approved"]
    assert {row.reviewer for row in rows} == {"Ana"}


def test_skipping_unsaved_edit_asks_for_confirmation(console, page, sqlite_store):
    first_record, second_record = save_record(sqlite_store, "a"), save_record(sqlite_store, "b")
    console.open_record(first_record)
    console.press_keys("1")
    with page.expect_event("dialog") as dialog_event:
        page.once("dialog", lambda dialog: dialog.dismiss())
        console.press_keys("n")
    assert dialog_event.value.type == "beforeunload"
    assert first_record.id in page.url
    page.get_by_role("button", name=translate("console.edit.undo")).click()
    console.navigate_with_keys("n")
    assert second_record.id in page.url


def test_rejecting_by_keyboard_withdraws_summary(console, sqlite_store):
    console.open_record(save_record(sqlite_store, claims=SUPPORTED_CLAIMS))
    console.navigate_with_keys("r", *"a wrong call", "Enter")  # "a", "r" and "n" are shortcuts
    assert list_events(sqlite_store) == [("c1", 1, "released"), ("c1", 1, "withdrawn")]


def test_repeated_click_does_not_decide_next_record(console, page, sqlite_store):
    records = [save_record(sqlite_store, id) for id in "ab"]
    console.open_record(records[0])
    console.click_and_navigate(translate("console.action.approve"))
    page.evaluate("void (performance.now = () => 700)")
    console.locator("#release").click()
    expect(console.locator(".repeated-click")).to_be_visible()
    assert list_events(sqlite_store) == [("a", 1, "released")]
    page.evaluate("void (performance.now = () => 5000)")
    console.click_and_navigate(translate("console.action.approve"))
    assert len(list_events(sqlite_store)) == 2


def test_edit_survives_a_colleagues_rejection(page, server, store):
    record = save_record(store)
    with open_console(page, server, store) as console:
        console.open_record(record)
        console.press_keys("1")
        store.review.reject(*get_revision_key(store, record), "Bo", "Wrong call.")
        expect(console.locator(".activity")).to_contain_text("Rejected by Bo")
        console.click_and_navigate(translate("console.activity.show_current"), "link")
        console.wait_for_preview("The sum is $53")
        console.press_keys("a", "Enter", "o", "Enter")
        assert console.locator("[name=overturn_reason]:focus:invalid").count() == 1
        console.navigate_with_keys(*"Hers.", "Enter")
    assert store.feed.after()[0].summary["fields"]["amount"] == make_usd(53)


def test_edit_survives_network_cut_and_expired_sign_in(console, page, sqlite_store):
    sentence = {"field": None, "value": None, "quote": "fee", "text": "She asked about a fee."}
    record = save_record(sqlite_store, claims=(FEE_CLAIM, UNCERTAIN_CLAIM, sentence))
    narrative = "She asked about a fee. The customer was polite."
    console.open_record(record)
    page.context.set_offline(True)
    console.locator(".narrative summary").click()
    console.locator("[name=narrative]").fill(narrative)
    console.locator("[name='amount:0:amount']").evaluate(
        "input => input.closest('details').open = true"
    )
    console.locator("[name='amount:0:amount']").fill("53")
    console.press_keys("Enter", *"Tone", "Enter")
    expect(page.get_by_text(translate("console.activity.offline"))).to_be_visible()
    page.context.clear_cookies()
    page.context.set_offline(False)
    console.click_and_navigate(translate("console.activity.continue"), "link")
    sqlite_store.tokens.revoke("Ana", "test")
    page.get_by_label("Your token").fill(sqlite_store.tokens.create("Ana", "review", "test"))
    console.navigate_with_keys("Enter")
    console.wait_for_preview(narrative)
    console.navigate_with_keys("a", "Enter")
    released = sqlite_store.records.get(record.id)
    assert (released.summary.narrative, released.provenance["review"]["reason"]) == (
        narrative,
        "Tone",
    )
    assert released.summary.fields["amount"] == make_usd(53)
    assert page.evaluate("sessionStorage.length") == 0


def test_proposal_is_taken_annotated_and_confirmed(console, page, sqlite_store):
    started_at = datetime.fromisoformat("2026-03-10T20:30Z")
    configuration = get_second_person_configuration()
    record = save_record(sqlite_store, configuration=configuration, started_at=started_at)
    key = get_revision_key(sqlite_store, record)
    sqlite_store.review.correct(*key, "Bo", "Misheard.", {"amount": "53"})
    console.open_record(record)
    console.navigate_with_keys("t")
    assert sqlite_store.collaboration.get_assignees([record.id]) == {record.id: "Ana"}
    assert "2026-03-11 04:30" in page.inner_text(".record-details")
    console.navigate_with_keys("c", *"Heard it", "Enter")
    assert page.inner_text(".comment") == "Heard it"
    assert "Amount: $35 → $53" in page.inner_text(".proposal")
    console.navigate_with_keys("a", "Enter")
    assert get_released_fields(sqlite_store, record)["amount"] == make_usd(53)

"""Editing a record."""

from playwright.sync_api import expect

from helpers.browser import get_released_fields
from helpers.console import PROMISE_CLAIM
from helpers.review import (
    CALL_TURNS,
    FEE_CLAIM,
    SUPPORTED_CLAIM,
    UNCERTAIN_CLAIM,
    save_record,
)
from helpers.store import make_usd
from vouchsum.i18n import translate


def test_alternative_is_inspected_then_used_then_undone(console, page, sqlite_store):
    console.open_record(save_record(sqlite_store))
    page.get_by_role("button", name="$53").click()
    assert console.locator("mark.alternative-highlight").inner_text() == "$53"
    assert console.locator(".changed").count() == 0
    page.get_by_role("button", name=translate("console.edit.use_instead")).click()
    expect(console.locator("[data-field=amount] .pending-edit")).to_contain_text("$53")
    reason_input = console.locator(".actions [name=reason]")
    assert reason_input.input_value() == translate("console.reason.used_alternative")
    console.press_keys("u")
    expect(console.locator("#release")).to_contain_text(translate("console.action.approve"))
    assert reason_input.input_value() == ""


def test_typed_edit_requires_reason(console, sqlite_store):
    record = save_record(sqlite_store)
    console.open_record(record)
    console.press_keys("e", *"fifty three", "Enter", "Enter")
    expect(console.locator("[data-field=amount] .pending-edit")).to_contain_text("Will be $53")
    assert console.locator("[name=reason]:focus:invalid").count() == 1
    console.navigate_with_keys(*"Misheard", "Enter")
    assert get_released_fields(sqlite_store, record)["amount"] == make_usd(53)


def test_list_field_appends_empty_row(console, sqlite_store):
    record = save_record(sqlite_store)
    console.open_record(record)
    console.press_keys("e", "Escape")
    console.locator("[data-field=plan] h3").click()
    console.press_keys("e", *"$20", "Tab", *"2026-05-01", "Tab", "Tab", *"$34")
    console.wait_for_preview("“$34”")
    console.press_keys("Enter", *"Misheard", "Enter")
    assert console.locator("[name=preview_hash]:focus:invalid").count() == 1
    console.navigate_with_keys("Space", "Enter")
    plan = get_released_fields(sqlite_store, record)["plan"]
    assert [instalment["sum"] for instalment in plan] == [make_usd(20), make_usd(34)]


def test_resolving_claim_selects_next_claim(console, sqlite_store):
    omitted_claim = {**PROMISE_CLAIM, "omitted": True, "verdict": "uncertain"}
    record = save_record(sqlite_store, claims=(FEE_CLAIM, UNCERTAIN_CLAIM, omitted_claim))
    console.open_record(record)
    console.press_keys("1", "1")
    console.wait_for_preview(PROMISE_CLAIM["value"])
    console.navigate_with_keys("Enter")
    fields = get_released_fields(sqlite_store, record)
    assert (fields["amount"], fields["promise"]) == (make_usd(53), PROMISE_CLAIM["value"])


def test_sentence_is_removed_from_narrative(console, sqlite_store):
    sentence = {"field": None, "value": None, "quote": "fee"}
    claims = [
        FEE_CLAIM,
        {**sentence, "text": "She asked about a fee."},
        {**sentence, "text": "She was promised gold.", "verdict": "no_evidence"},
        {**sentence, "text": "She wants it back."},
    ]
    record = save_record(sqlite_store, claims=claims)
    expected_narrative = "She asked about a fee. She wants it back."
    console.open_record(record)
    console.press_keys("x")
    console.wait_for_preview(expected_narrative)
    console.navigate_with_keys("Enter")
    assert sqlite_store.records.get(record.id).summary.narrative == expected_narrative


def test_required_field_is_left_empty_after_confirmation(console, page, sqlite_store):
    record = save_record(sqlite_store, claims=[SUPPORTED_CLAIM])
    console.open_record(record)
    console.press_keys("x")
    console.wait_for_preview(translate("review.warning.required_empty", label="Topic"))
    console.press_keys("Enter", "Space", "Enter")
    console.navigate_with_keys(*"None fits", "Enter")
    assert sqlite_store.records.get(record.id).summary == record.draft
    console.open_record(record)
    assert translate("console.claim.left_empty") in page.inner_text("[data-field=topic]")
    assert console.locator(".review-items").count() == 0


def test_issue_is_read_edited_added_and_removed(console, page, sqlite_store):
    issues = [
        {"request": "refund the $35 fee", "answer": None, "outcome": None},
        {"request": "Sorry", "answer": "I will call you back", "outcome": "pending"},
    ]
    claims = [{"field": "matters", "value": issue, "quote": issue["request"]} for issue in issues]
    lines = [*CALL_TURNS, "C 另外帮我改地址。"]
    record = save_record(sqlite_store, claims=(FEE_CLAIM, UNCERTAIN_CLAIM, *claims), lines=lines)
    console.open_record(record)
    card = console.locator("[data-field=matters]")
    assert card.locator(".parts").last.inner_text().split("\n") == [
        *("Request", "Sorry", "Answer", "I will call you back", "Outcome", "pending")
    ]
    card.locator(".parts").last.click()
    console.press_keys("x")
    card.locator("summary").click()
    card.get_by_label("Answer", exact=True).first.fill("I will call you back")
    card.get_by_label("Outcome", exact=True).first.select_option("pending")
    card.get_by_label("Request", exact=True).last.focus()
    console.compose_text("gaidizhi", "改地址")
    expect(card.locator(".row")).to_have_count(4)
    console.wait_for_preview("改地址")
    console.navigate_with_keys("Enter", *"Mixed", "Enter")
    assert get_released_fields(sqlite_store, record)["matters"] == [
        {**issues[1], "request": issues[0]["request"]},
        {"request": "改地址", "answer": None, "outcome": None},
    ]


def test_composition_neither_submits_nor_moves_focus(console, sqlite_store):
    record = save_record(sqlite_store)
    console.open_record(record)
    console.press_keys("e")
    console.compose_text("wushisanmeiyuan", "五十三美元")
    expect(console.locator("[name='amount:0:amount']")).to_be_focused()
    console.wait_for_preview("The sum is $53")
    console.press_keys("Enter")
    console.compose_text("tingcuole", "听错了")
    console.navigate_with_keys("Enter")
    assert sqlite_store.records.get(record.id).provenance["review"]["reason"] == "听错了"

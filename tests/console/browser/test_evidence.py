"""How a record shows its claims and their evidence."""

import wave
from dataclasses import replace

from fastapi.staticfiles import StaticFiles
from playwright.sync_api import expect

from helpers.browser import MARKUP, SUPPORTED_CLAIMS
from helpers.config import make_conversation
from helpers.console import PROMISE_CLAIM
from helpers.review import (
    CALL_TURNS,
    FEE_CLAIM,
    UNCERTAIN_CLAIM,
    get_engine,
    make_trace,
    run_test_server,
    save_record,
)
from vouchsum.core.recordings import RecordingSettings
from vouchsum.i18n import translate


def test_transcript_scrolls_to_evidence(console, sqlite_store):
    filler = ["A 😀 One moment."]  # the emoji is two UTF-16 code units
    lines = [*filler * 150, "C 😀 Please refund the $35 fee.", *CALL_TURNS[1:], *filler * 46]
    console.open_record(save_record(sqlite_store, lines=lines))
    assert console.locator(".claim").first.inner_text().startswith("$35")
    assert console.get_highlighted_text() == "$35"
    expect(console.locator("mark.evidence-highlight")).to_be_in_viewport()


def test_selecting_claim_highlights_its_evidence(console, sqlite_store):
    console.open_record(save_record(sqlite_store))
    console.locator("[data-field=topic] .value").click()
    assert console.get_highlighted_text() == "refund the $35 fee"
    console.press_keys("k")
    assert console.get_highlighted_text() == "$35"


def test_internal_note_is_outside_transcript(console, page, sqlite_store):
    console.open_record(save_record(sqlite_store))
    assert "$99" in page.inner_text(".notes")
    assert "$99" not in page.inner_text(".turns")


def test_record_held_for_field_selects_that_field(console, sqlite_store):
    console.open_record(save_record(sqlite_store, claims=(*SUPPORTED_CLAIMS, PROMISE_CLAIM)))
    assert console.get_highlighted_text() == PROMISE_CLAIM["quote"]
    expect(console.locator("[data-field=promise] .selected")).to_be_in_viewport()


def test_record_held_for_phrase_highlights_that_phrase(console, sqlite_store):
    lines = [CALL_TURNS[0], "C I will go to the ombudsman."]
    console.open_record(save_record(sqlite_store, claims=SUPPORTED_CLAIMS, lines=lines))
    console.press_keys(*"exu1")  # the hold reason is selected, and is not editable
    assert console.get_highlighted_text() == "ombudsman"
    assert console.locator(".changed").count() == 0


def test_phone_shows_claim_with_its_evidence(console, page, sqlite_store):
    page.set_viewport_size({"width": 360, "height": 740})
    console.open_record(save_record(sqlite_store, lines=[*["A One moment."] * 30, *CALL_TURNS]))
    console.locator("[data-field=topic] .value").click()
    expect(console.locator("[data-field=topic] .value")).to_be_in_viewport()
    expect(console.locator("mark.evidence-highlight").first).to_be_in_viewport()


def test_markup_in_record_stays_text(console, page, sqlite_store):
    text = f"{MARKUP}\n  twice"
    promise_claim = {"field": "promise", "value": text, "quote": text, "verdict": "uncertain"}
    record = save_record(
        sqlite_store,
        id=MARKUP,
        claims=(FEE_CLAIM, promise_claim),
        lines=[CALL_TURNS[0], f"A {text}"],
        metadata={MARKUP: MARKUP},
    )
    console.open_path("/")
    assert page.inner_text(".record-link") == MARKUP
    console.navigate_with_keys("s")
    assert (console.get_highlighted_text(), console.locator("img").count()) == (text, 0)
    console.navigate_with_keys("a", "Enter")
    assert sqlite_store.records.get(record.id).summary == record.draft


def test_evidence_plays_from_its_second(console, server, sqlite_store, tmp_path):
    def open_call(origin, file_name):
        conversation = make_conversation(
            *CALL_TURNS, id=file_name, recording_url=f"{origin}/{file_name}"
        )
        turns = tuple(replace(turn, seconds=65.5 + turn.turn) for turn in conversation.turns)
        trace = make_trace(replace(conversation, turns=turns), (FEE_CLAIM, UNCERTAIN_CLAIM))
        console.open_record(sqlite_store.records.save(trace, get_engine().configuration))

    with wave.open(str(tmp_path / "call.wav"), "wb") as audio_file:
        audio_file.setparams((1, 1, 8000, 0, "NONE", ""))
        audio_file.writeframes(bytes(8000 * 300))
    link = console.locator(".selected .play-link")
    with run_test_server(StaticFiles(directory=tmp_path)) as origin:
        open_call(origin, "call.wav")
        assert console.locator(".play-link").count() == 0
        server[0].state.recordings = RecordingSettings((origin,))
        console.page.reload()
        expect(link).to_contain_text("1:05")
        link.click()
        expect(console.locator("audio")).to_have_js_property("played.length", 1)
        assert console.locator("audio").evaluate("audio => audio.played.start(0)") == 65.5
        open_call(origin, "missing.wav")
        link.click()
        expect(console.locator(".player")).to_contain_text(translate("recording.error"))
        expect(console.locator(".player .error")).to_be_visible()

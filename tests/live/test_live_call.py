"""Calls in progress."""

import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from helpers.errors import raises_code
from helpers.llm import disable_builtin_draft, make_filler_turns, make_native_conversation
from helpers.scripted_llm import ScriptedLlm
from helpers.service import (
    REFUNDS_SCENARIO_PATH,
    REQUEST_TURNS,
    get_engine,
    make_draft_response,
    make_payload,
)
from helpers.store import dump_store_bytes, list_events, make_usd
from vouchsum import Engine, LiveCall, VouchsumError
from vouchsum.intake import from_native
from vouchsum.live.session import CallSession
from vouchsum.store import Conflict

LINES = [*REQUEST_TURNS, *["customer: Okay.", "agent: Yes."] * 4]


def parse_turns(lines):
    return make_native_conversation(lines)["turns"]


def add_lines(add_turn, lines, first_number=0):
    for number, turn in enumerate(parse_turns(lines), first_number):
        add_turn(number, turn)


def start_session(lines=(), store=None, call_id="c"):
    session = CallSession(get_engine(), call_id, store)
    add_lines(session.add_turn, lines)
    return session


def close_session(session):
    return session.close_call(None, lambda conversation: conversation)


def test_update_runs_every_live_every_turns_and_stores_only_changes():
    call = LiveCall(get_engine(), "c")
    add_lines(call.add, LINES[:4])
    assert call.provisional(wait=True).updates == []
    add_lines(call.add, LINES[:5])
    assert call.provisional(wait=True).fields == {"refund": make_usd(35)}
    add_lines(call.add, LINES)
    assert [update.through for update in call.provisional(wait=True).updates] == [4]


@pytest.mark.usefixtures("uncached_inference")
def test_closing_gives_the_same_record_as_summarize():
    call = LiveCall(get_engine(), "c")
    add_lines(call.add, LINES)
    record, expected = (
        call.close(),
        get_engine().summarize({"id": "c", "turns": parse_turns(LINES)}),
    )
    assert (record.summary, record.claims) == (expected.summary, expected.claims)
    assert record.provenance["input_hash"] == expected.provenance["input_hash"]


def test_concurrent_repeated_turns_in_any_order_give_one_conversation(store):
    turns = parse_turns([*REQUEST_TURNS, "note: Regular caller.", *make_filler_turns(9)])
    rng = random.Random(7)
    for call_id in "abc":
        arrivals = rng.sample([*enumerate(turns)] * 2, 2 * len(turns))
        with ThreadPoolExecutor(4) as pool:
            futures = [
                pool.submit(start_session((), store, call_id).add_turn, *a) for a in arrivals
            ]
        assert [future.exception() for future in futures] == [None] * len(arrivals)
        conversation = close_session(start_session((), store, call_id))
        assert conversation == from_native({"id": call_id, "turns": turns})


def test_repeat_of_a_blanked_turn_is_accepted():
    lines = [*REQUEST_TURNS, "customer: My PIN is 1821."]
    assert start_session(lines).add_turn(2, parse_turns(lines)[2]).turn_count == 3


def test_turn_number_cannot_be_reused_for_other_text():
    with raises_code("live.turn_conflict", Conflict) as raised:
        add_lines(start_session(REQUEST_TURNS).add_turn, ["customer: Hello again."])
    raised.match("next free number is 2")


@pytest.mark.parametrize(
    ("lines", "secrets"),
    [
        pytest.param(
            ["agent: Your card number?", "customer: 4532", "agent: Go on.", "customer: 0151 1283"],
            ["4532", "0151"],
            id="card",
        ),
        pytest.param(
            ["agent: 请报一下卡号", "customer: 六二二五", "customer: 八八零幺"],
            ["六二二五", "八八零幺"],
            id="card-in-chinese",
        ),
        pytest.param(
            ["agent: What is your PIN?", "note: Checking.", "customer: 7391"],
            ["7391"],
            id="pin-after-a-note",
        ),
        pytest.param(
            [
                "customer: My password is bluebird77.",
                *make_filler_turns(30),
                "agent: So, bluebird77, yes?",
            ],
            ["bluebird77"],
            id="repeated-password",
        ),
    ],
)
def test_no_fragment_of_a_secret_is_ever_stored(store, lines, secrets):
    session = start_session(store=store)
    for number, turn in enumerate(parse_turns(lines)):
        session.add_turn(number, turn)
        state = repr(store.live.read("c", "refunds"))
        assert [secret for secret in secrets if secret in state] == []


@pytest.mark.parametrize(
    ("fragments", "expected_last_turn"),
    [
        pytest.param(["4532", "0151", "1283", "0366"], "0366", id="four-turns"),
        pytest.param(["4532 0151", "1283 0366"], "**** 0366", id="two-turns"),
        pytest.param(["4532", "0151", "1283", "0367"], "0367", id="invalid-checksum"),
    ],
)
def test_card_over_several_turns_keeps_its_last_digits(fragments, expected_last_turn):
    lines = ["agent: Your card number?", *(f"customer: {fragment}" for fragment in fragments)]
    lines += ["agent: And your PIN?", "customer: 7391", *make_filler_turns(12)]
    texts = [turn.text for turn in close_session(start_session(lines)).turns]
    assert texts.pop(len(fragments)) == expected_last_turn
    assert not any(map(str.isdecimal, "".join(texts)))


def test_amount_late_in_a_call_is_not_blanked():
    session = start_session([*make_filler_turns(30), "agent: How much was it?", "customer: 3500"])
    assert close_session(session).turns[-1].text == "3500"


@pytest.mark.parametrize(
    "attributes",
    [{"metadata": {"pin": "q7x391"}}, {"raw": "q7x391"}],
    ids=["secret-metadata", "unknown-key"],
)
def test_turn_attribute_is_not_stored(sqlite_store, attributes):
    start_session(store=sqlite_store).add_turn(0, {"speaker": "agent", "text": "Hi.", **attributes})
    assert b"q7x391" not in dump_store_bytes(sqlite_store)


@pytest.mark.parametrize(
    ("number", "turn"),
    [
        pytest.param(5000, {"text": "Hi."}, id="number-too-large"),
        pytest.param(True, {"text": "Hi."}, id="boolean-number"),
        pytest.param(0, {"text": "a" * 10_001}, id="text-too-long"),
        pytest.param(0, {"text": "Hi.", "time": "soon"}, id="invalid-time"),
        pytest.param(0, {"text": "Hi.", "metadata": {"page": "word " * 10_001}}, id="metadata"),
    ],
)
def test_invalid_first_turn_starts_no_call(number, turn):
    call = LiveCall(get_engine(), "c")
    with pytest.raises(VouchsumError):
        call.add(number, turn)
    with raises_code("live.call_not_found"):
        call.close()


def test_continued_conversation_becomes_a_new_version(store):
    engine = Engine(REFUNDS_SCENARIO_PATH, store=store)
    first = engine.summarize(make_payload("c", metadata={"loan": "L-1"}))
    call, email = LiveCall(engine, "c"), {"channel": "email", "time": "2026-03-14T10:00:00+00:00"}
    call.add(2, {"speaker": "customer", "text": "I am writing to the ombudsman.", **email})
    assert list_events(store) == [("c", 1, "released")]
    second = call.close()
    assert (second.version, second.status, second.metadata) == (2, "review", first.metadata)
    assert [t.channel for t in store.records.conversation(second.id).turns] == [None, None, "email"]
    assert list_events(store)[-1] == ("c", 1, "withdrawn")


def test_erasure_removes_the_turns_of_a_call(store):
    start_session(["customer: I will write to the ombudsman."], store)
    assert b"ombudsman" in dump_store_bytes(store)
    store.retention.erase(["c"], by="root")
    assert b"ombudsman" not in dump_store_bytes(store)


def test_failed_close_is_rolled_back(store):
    def accept_then_fail(conversation):
        store.records.accept(conversation, get_engine().configuration, "ivr")
        raise VouchsumError("Interrupted.")

    session = start_session(REQUEST_TURNS, store)
    with pytest.raises(VouchsumError):
        session.close_call(None, accept_then_fail)
    assert (session.get_provisional_result().open, store.records.versions("c")) == (True, [])


@pytest.mark.parametrize(
    ("has_light_engine", "expected_models"),
    [(False, ["large"] * 3), (True, ["small", "small", "large", "large"])],
)
def test_closing_reuses_only_the_main_models_drafts(has_light_engine, expected_models, monkeypatch):
    monkeypatch.setattr("vouchsum.drafting.segmentation.SEGMENT_CHARACTERS", 160)
    disable_builtin_draft(monkeypatch)
    lines = [*REQUEST_TURNS, *make_filler_turns(2), "agent: Done.", "customer: Goodbye."]
    with ScriptedLlm(make_draft_response) as server:
        main_engine, light_engine = (
            Engine(REFUNDS_SCENARIO_PATH, model=name, base_url=server.url, fields_only=True)
            for name in ("large", "small")
        )
        call = LiveCall(main_engine, "c", light=light_engine if has_light_engine else None)
        add_lines(call.add, lines[:5])
        call.provisional(wait=True)
        add_lines(call.add, lines[5:], 5)
        record = call.close()
    assert len(record.provenance["segments"]) == 2
    assert [request.body["model"] for request in server.requests] == expected_models


def test_live_call_needs_no_server_extra():
    code = (
        "import sys; from vouchsum import LiveCall;"
        "sys.exit(bool({'fastapi', 'dbos', 'uvicorn'} & sys.modules.keys()))"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0

"""`Engine` with the local model and the built-in drafter."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from helpers.cli import run_cli, run_cli_json
from helpers.config import write_file
from helpers.errors import raises_code
from vouchsum import Engine, Record, VouchsumError, read

DEMO_DIRECTORY = Path(__file__).parents[1] / "examples" / "demo"


@pytest.fixture(scope="module")
def engine():
    return Engine("bank_service")


@pytest.fixture(scope="module")
def traces(engine):
    """The trace of each demo conversation, by the stem of its file name."""
    return {path.stem: engine.trace(next(read(path))) for path in DEMO_DIRECTORY.glob("*.txt")}


def test_chinese_call_is_released_with_the_corrected_amount(traces):
    record = traces["released.zh"].record
    assert (record.status, record.risk, record.draft) == ("released", "low", None)
    assert record.summary.fields["amount"] == {"amount": "60000.00", "currency": "CNY"}
    assert record.summary.fields["card_last4"] == "4082"
    assert record.summary.fields["agent_commitment"] is None
    assert "60000元" in record.summary.narrative


def test_english_call_is_released(traces):
    assert traces["released.en"].record.summary.fields["topic"] == "card_loss"


@pytest.mark.parametrize("language", ["zh", "en"])
def test_call_with_a_promise_is_held(traces, language):
    record = traces[f"held.{language}"].record
    assert (record.status, record.risk, record.summary) == ("review", "high", None)
    assert record.draft.fields["agent_commitment"] in record.draft.narrative
    assert "risk" in record.reason_codes


def test_every_quote_is_a_slice_of_its_turn(traces):
    for trace in traces.values():
        for claim in trace.record.claims:
            assert claim.evidence or claim.verdict != "supported"
            for evidence in claim.evidence:
                text = trace.conversation.get_turn(evidence.turn).text
                assert text[evidence.start : evidence.end] == evidence.quote


def test_record_round_trips_through_json(traces):
    for trace in traces.values():
        assert Record.from_dict(json.loads(trace.record.to_json())) == trace.record


def test_record_has_its_provenance(traces):
    record = traces["released.en"].record
    keys = {"time", "engine", "input_hash", "scenario_hash", "ruleset_hash", "segments"}
    assert keys <= set(record.provenance)
    assert {"hash", "version", "model", "adapter", "thresholds"} <= set(
        record.provenance["verifier"]
    )
    assert all(claim.rule for claim in record.claims)


@pytest.mark.usefixtures("uncached_inference")
def test_concurrent_calls_give_the_same_claims(engine, traces):
    expected = [traces["held.en"], traces["released.zh"]]
    with ThreadPoolExecutor(2) as pool:
        records = list(pool.map(engine.summarize, [trace.conversation for trace in expected]))
    assert [record.claims for record in records] == [trace.record.claims for trace in expected]


@pytest.mark.parametrize(
    "conversation",
    [{"turns": []}, "客户：你好\n坐席：您好", "Customer: hello?", "客户：1\n坐席：需要什么帮助"],
    ids=["no-turns", "greetings", "one-greeting", "menu-key"],
)
def test_empty_conversation_is_held_with_no_claims(engine, conversation):
    record = engine.summarize(conversation)
    assert (record.status, record.reason_codes, record.claims) == ("review", ("empty",), ())
    assert record.summary is record.draft is None


def test_demo_false_claims_are_rejected(engine):
    for conversation in read(DEMO_DIRECTORY / "claims.jsonl"):
        true_claim, *false_claims = engine.verify(conversation).claims
        assert true_claim.verdict == "supported"
        assert all(claim.verdict != "supported" and claim.findings for claim in false_claims)


@pytest.mark.parametrize(
    ("field", "value", "code"),
    [
        ("amount", 60000, None),
        ("amount", "六万", None),
        ("amount", 50000, "corrected"),
        ("amount", 60001, "other_value"),
        ("amount", 35000, "rival"),
        ("card_last4", 4082, None),
        ("topic", "mortgage", "not_a_value"),
        ("agent_commitment", "我们明天回电", "not_said"),
        ("agent_commitment", "提到六万吧", "wrong_speaker"),
    ],
)
def test_verify_field_value(engine, traces, field, value, code):
    conversation = traces["released.zh"].conversation
    claim = engine.verify(conversation, [{"field": field, "value": value}]).claims[0]
    assert (claim.verdict == "supported", claim.codes[:1]) == (not code, (code,) if code else ())


def test_empty_external_claim_is_dropped_at_its_index(engine, traces):
    claims = [{"field": "agent_commitment", "value": None}, {"field": "amount", "value": 60000}]
    record = engine.verify(traces["released.zh"].conversation, claims)
    actual = [(claim.field, claim.action) for claim in record.claims[:2]]
    assert actual == [("agent_commitment", "drop"), ("amount", "release")]


def test_omitted_promise_holds_the_record(engine, traces):
    values = {"request_type": "service", "topic": "fee", "request_status": "pending", "amount": 35}
    claims = [{"field": name, "value": value} for name, value in values.items()]
    record = engine.verify(traces["held.en"].conversation, claims)
    assert (record.status, record.risk) == ("review", "high")
    assert "agent_commitment" in [claim.field for claim in record.claims if claim.omitted]


def test_worst_part_decides_a_sentences_verdict(engine, traces):
    text = "The customer lost a debit card, and the agent refused to block it."
    [claim] = engine.verify(traces["released.en"].conversation, [{"text": text}]).claims
    assert [part.verdict == "supported" for part in claim.parts] == [True, False]
    assert claim.verdict != "supported"


def test_unknown_roles_support_no_claim_about_a_party(engine):
    turns = [{"speaker": "S1", "text": "The card is lost."}, {"speaker": "S2", "text": "Noted."}]
    claims = [{"text": "The customer says the card is lost."}]
    [claim] = engine.verify({"turns": turns}, claims).claims
    assert claim.verdict != "supported"
    assert "--customer" in claim.findings[0]


def test_unresolvable_date_stays_empty_with_a_reason(engine):
    record = engine.summarize(
        "Customer: I'd like to set up my card payment for next Friday.\n"
        "Agent: Done, your payment is scheduled for next Friday."
    )
    assert (record.status, record.draft.fields["payment_date"]) == ("review", None)
    assert any("next Friday" in reason and "--started-at" in reason for reason in record.reasons)


def test_distant_changes_apply_in_a_long_call(engine):
    filler = [
        ("agent", "请稍等，系统还在加载，我这边再核对一下信息。"),
        ("customer", "好的，不着急，我在线上等着。"),
    ]
    turns = [
        ("customer", "我要转账五千元给我妹妹，另外帮我开通短信提醒。"),
        *filler * 45,
        ("customer", "刚才转账金额说错了，不是五千，是八千元。"),
        *filler * 5,
        ("customer", "对了，短信提醒算了，不开了。"),
        *filler * 5,
    ]
    conversation = {"turns": [{"speaker": speaker, "text": text} for speaker, text in turns]}
    claims = [
        {"field": "amount", "value": 5000},
        {"field": "amount", "value": 8000},
        {"text": "客户最后决定开通短信提醒。"},
    ]
    superseded, current, withdrawn = engine.verify(conversation, claims).claims[:3]
    assert (superseded.codes, "91" in superseded.findings[0]) == (("corrected",), True)
    assert current.verdict == "supported"
    assert withdrawn.verdict != "supported"


def test_command_prints_a_held_record_without_control_codes():
    text = (DEMO_DIRECTORY / "held.en.txt").read_text()
    text = text.replace("Please refund it", "[bold]Refund\x1b[2J it")
    output = run_cli("summarize", "-", "-s", "bank_service", input=text).stdout
    assert "Held for review" in output
    assert "Draft (not released)" in output
    assert "\x1b[2J" not in output


def test_invalid_line_fails_only_its_own_record(tmp_path):
    valid = {"turns": [{"speaker": "customer", "text": "hello"}], "claims": [{"text": "It is $5."}]}
    lines = [json.dumps(valid), "{broken", json.dumps(valid | {"claims": [{"field": "x"}]})]
    path = write_file(tmp_path, "calls.jsonl", "\n".join(lines))
    records = run_cli_json("verify", path, "-s", "bank_service", "--json", status=1)
    assert [record["status"] for record in records] == ["review", "failed", "failed"]
    assert "calls.jsonl" in records[1]["reasons"][0]
    assert "unknown field" in records[2]["reasons"][0]


@pytest.mark.parametrize(
    "path", ["exports/calls.csv", DEMO_DIRECTORY / "held.en.txt"], ids=["string", "path"]
)
def test_path_is_not_a_conversation(engine, path):
    with raises_code("intake.path_as_conversation"):
        engine.summarize(path)


def test_single_conversation_is_not_a_batch(engine):
    with raises_code("intake.invalid_batch"):
        engine.summarize_many({"turns": []})


def test_string_is_not_a_claim(engine):
    with pytest.raises(VouchsumError, match="text"):
        engine.verify("Agent: It is blocked.", ["It is blocked."])


def test_invalid_batch_item_fails_only_its_own_record(engine):
    batch = [{"id": "x", "turns": [{"speaker": "agent"}]}, {"conversation_id": "y", "turns": []}]
    invalid, valid = engine.summarize_many(batch)
    assert (invalid.conversation_id, invalid.status, valid.conversation_id) == ("x", "failed", "y")
    assert "item 0" in invalid.reasons[0]

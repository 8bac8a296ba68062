"""A property test for each guarantee in docs/architecture.md.

The stub scorer supports every claim that it is not told to refute, so only the guards can hold one.
"""

import json
import re
from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import HealthCheck, Phase, example, given, settings
from hypothesis import strategies as st
from pydantic_core import to_json

from helpers.config import make_conversation, write_file
from helpers.errors import raises_code
from helpers.llm import make_filler_turns, make_native_conversation, make_reviewer_stub
from helpers.pipeline import StubDrafter, StubExtractor, StubScorer
from helpers.scripted_llm import ScriptedLlm, make_error_response
from helpers.store import make_usd
from vouchsum import Engine
from vouchsum.core.conversation import InputIssue
from vouchsum.core.draft import Candidate
from vouchsum.intake import from_native
from vouchsum.review.edits import apply_edit

SCENARIO_YAML = """\
currency: USD
routine: [refund, rate]
descriptive: [term]
fields:
  refund: {type: money, required: yes, ask: The sum, statement: "The refund is {value}."}
  rate: {type: percent, ask: The rate, statement: "The rate is {value}."}
  term: {type: duration, ask: The term, statement: "The term is {value}."}
  wish: {type: quote, ask: The wish, statement: "The wish is: {value}"}
"""
AMOUNTS = st.integers(1000, 1999).filter(lambda number: number % 10)
DIGIT_WORDS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]


def limit_examples(count):
    """Return deterministic settings. Each example resets the fixtures that it uses."""
    return settings(
        derandomize=True,
        max_examples=count,
        deadline=None,
        phases=[Phase.explicit, Phase.generate],
        suppress_health_check=[HealthCheck.function_scoped_fixture],
    )


@pytest.fixture(scope="module")
def scenario_path(tmp_path_factory):
    return write_file(tmp_path_factory.mktemp("invariants"), "desk.yaml", SCENARIO_YAML)


@pytest.fixture
def scorer():
    return StubScorer()


@pytest.fixture
def server():
    with ScriptedLlm() as scripted_llm:
        yield scripted_llm


@pytest.fixture
def engine(scenario_path, scorer):
    return inject_scorer(Engine(scenario_path), scorer)


@pytest.fixture
def llm_engine(scenario_path, server, scorer):
    engine = Engine(scenario_path, model="scripted", base_url=server.url)
    return inject_scorer(engine, scorer, DoubtfulExtractor)


class DoubtfulExtractor(StubExtractor):
    """Extracts a wrong refund and is sure of no value, so only the two LLM requests settle one."""

    def rank_candidates(self, fields):
        candidate = Candidate(make_usd(1))
        return [[self.score_candidate(f, candidate)] if f.name == "refund" else [] for f in fields]

    def score_candidate(self, field, candidate):
        scored = super().score_candidate(field, candidate)
        return replace(scored, confidence=min(scored.confidence, 0.4))


def inject_scorer(engine, scorer, extractor=StubExtractor):
    engine.pipeline = replace(
        engine.pipeline, create_scorer=lambda _: scorer, create_extractor=extractor
    )
    return engine


def inject_draft(engine, values, sentences=(), retry_values=None):
    drafter = StubDrafter(values, sentences, retry_values or {})
    engine.pipeline = replace(engine.pipeline, drafter=drafter)


def make_call(amount, *lines, **attributes):
    request = f"customer: I would like a refund of ${amount}."
    return make_native_conversation([request, *lines], **attributes)


def make_llm_stub(amount):
    """Return an LLM that drafts `amount` as the refund, and supports only claims of it."""
    review = make_reviewer_stub(
        lambda text: "supported" if f"{amount:,}" in text else "no_evidence"
    )
    draft = {"fields": {"refund": {"turn": 0, "words": f"${amount}"}}, "narrative": []}

    def build_reply(request):
        if request.is_review:
            return review(request)
        return draft if '"fields"' in request.system else draft["fields"]  # a retry's reply is flat

    return build_reply


def dump_requests(server):
    bodies = [request.body | {"max_tokens": None} for request in server.requests]  # not a leak
    return json.dumps(bodies, ensure_ascii=False)


def spell_digits(digits):
    return " ".join(DIGIT_WORDS[int(digit)] for digit in digits)


def find_numbers(text):
    return {Decimal(match.replace(",", "")) for match in re.findall(r"\d[\d,]*(?:\.\d+)?", text)}


def assert_narrative_agrees(summary):
    assert find_numbers(summary.narrative) <= find_numbers(str(summary.fields))


@limit_examples(25)
@example(refund=1001, refuted={"rate is 7"}, sentence_indexes=[0, 1, 2, 3])
@example(refund=1001, refuted={"term is", "rate is 9"}, sentence_indexes=[0, 1, 2, 3])
@given(
    refund=AMOUNTS,
    refuted=st.sets(st.sampled_from(["refund is", "rate is 7", "rate is 9", "term is"])),
    sentence_indexes=st.lists(st.integers(0, 3), unique=True),
)
def test_1_released_summary_is_verified_and_consistent(
    engine, scorer, refund, refuted, sentence_indexes
):
    sentences = [
        f"The customer wants ${refund} back.",
        "The agent spoke of a loan.",
        "The agent spoke of 7%.",
        "The agent spoke of 30 days.",
    ]
    scorer.refuted_phrases = {*refuted, "rate is 1"}
    values = {"refund": make_usd(refund), "rate": "7", "term": "P30D"}
    inject_draft(engine, values, [sentences[index] for index in sentence_indexes], {"rate": "9"})
    call = make_call(
        refund,
        "agent: A lease costs 11%, a bond 12% and an overdraft 13%.",  # closer alternatives than 7%
        "agent: A loan runs for 30 days. It costs 7%, and a card costs 9%.",
    )
    record = engine.summarize(call)
    assert (record.summary is not None) == (record.status == "released")
    assert record.summary or refuted - {"term is"}
    if summary := record.summary:
        assert "refund is" not in refuted
        assert f"rate is {summary.fields['rate']}" not in refuted
        assert (summary.fields["term"] is None) == ("term is" in refuted)
        assert_narrative_agrees(summary)


@limit_examples(10)
@given(refund=AMOUNTS, increase=st.integers(1, 500), has_drafted_narrative=st.booleans())
def test_1_edited_summary_is_consistent(engine, refund, increase, has_drafted_narrative):
    sentences = [f"The customer wants ${refund} back."] if has_drafted_narrative else []
    inject_draft(engine, {"refund": make_usd(refund)}, sentences)
    trace = engine.trace(make_call(refund))
    edit = (engine.scenario, trace.record, trace.conversation, "Ana", {"refund": refund + increase})
    assert_narrative_agrees(apply_edit(*edit, None)[0])
    with raises_code("review.inconsistent_sentence"):
        apply_edit(*edit, f"The customer is owed ${refund}.")


@limit_examples(25)
@example(prefix="", change_case=str, evidence_turn=1)  # the evidence turn is empty
@given(
    prefix=st.text(" \t好é😀.", max_size=6),
    change_case=st.sampled_from([str, str.upper, str.lower]),
    evidence_turn=st.integers(0, 2),
)
def test_2_evidence_is_a_slice_of_its_turn(engine, scorer, prefix, change_case, evidence_turn):
    wish = "Please close my Gold account"
    lines = (f"C {prefix} {wish}.", "A ", f"C {prefix} Refund $35. ")
    conversation = replace(make_conversation(*lines), language="en")
    scorer.evidence_turns = (evidence_turn,)
    values = {"refund": make_usd(35), "wish": change_case(wish)}
    inject_draft(engine, values, ["An account is to be closed."])
    claims = engine.summarize(conversation).claims
    assert [claim.verdict for claim in claims if claim.field] == ["supported"] * 2
    external_claims = engine.verify(conversation, [{"text": "An account is to be closed."}]).claims
    for claim in (*claims, *external_claims):
        assert claim.evidence or claim.verdict != "supported"
        for evidence in claim.evidence:
            text = conversation.get_turn(evidence.turn).text
            assert evidence.quote == text[evidence.start : evidence.end]


@limit_examples(25)
@example(amount=1001, offset=0, rate="7", wish="I would like a loan")
@example(amount=1001, offset=1, rate="7", wish=None)
@example(amount=1001, offset=None, rate="7", wish=None)
@given(
    amount=AMOUNTS,
    offset=st.sampled_from([0, 1, 10, None]),
    rate=st.sampled_from(["7", "8", None]),
    wish=st.sampled_from([None, "I would like a refund", "I would like a loan"]),
)
def test_3_no_value_is_invented_or_defaulted(engine, amount, offset, rate, wish):
    refund = None if offset is None else make_usd(amount + offset)
    inject_draft(engine, {"refund": refund, "rate": rate, "wish": wish})
    record = engine.summarize(make_call(amount, "agent: It costs 7% for 30 days."))
    if offset == 0 and rate != "8" and wish != "I would like a loan":
        assert record.summary.fields == {"refund": refund, "rate": rate, "term": None, "wish": wish}
    else:
        assert record.status == "review"


@pytest.mark.parametrize(
    "failure", ["segment", "reviewer", "verifier", "claims", "claim_rule", "record_rule"]
)
@limit_examples(3)
@given(refund=AMOUNTS, bad_response=st.sampled_from(["no JSON", "", make_error_response(400)]))
def test_4_pipeline_fails_closed(server, scorer, tmp_path, failure, refund, bad_response):
    tier = "sensitive" if failure == "claim_rule" else "routine"
    risk = "high" if failure == "record_rule" else "low"
    ruleset_yaml = f"""\
        claims: [{{id: ok, when: {{verdict: supported, tier: {tier}}}, then: release}}]
        records: [{{id: go, when: {{risk: {risk}}}, then: release}}]
    """
    scenario = write_file(tmp_path, "desk.yaml", SCENARIO_YAML.replace("required: yes, ", ""))
    ruleset = write_file(tmp_path, "rules.yaml", ruleset_yaml)
    engine = Engine(scenario, ruleset=ruleset, model="scripted", base_url=server.url)
    inject_scorer(engine, scorer, DoubtfulExtractor)
    call = from_native(make_call(refund, *make_filler_turns(60 if failure == "segment" else 1)))

    def respond_with_failure(request):
        if failure == "claims":
            return {"fields": {}}
        is_failing = failure == "reviewer" if request.is_review else str(refund) not in request.user
        return bad_response if is_failing else make_llm_stub(refund)(request)

    scorer.evidence_turns, server.script = (0,), [make_llm_stub(refund)]
    if not failure.endswith("rule"):
        assert engine.summarize(call).status == "released"
    scorer.evidence_turns = () if failure == "verifier" else (0,)
    server.script = [respond_with_failure]
    record = engine.summarize(call)
    assert (record.status, record.summary) == ("review", None)
    has_llm_error = any(code.startswith("llm_") for code in record.reason_codes)
    assert has_llm_error or failure not in ("segment", "reviewer")  # the doubt alone also holds it


@limit_examples(8)
@given(
    refund=AMOUNTS,
    loss=st.sampled_from([{"missing_turns": (2,)}, {"defects": (InputIssue("partial_page"),)}]),
)
def test_4_incomplete_input_is_held(engine, refund, loss):
    inject_draft(engine, {"refund": make_usd(refund)})
    call, claims = from_native(make_call(refund)), [{"field": "refund", "value": refund}]
    for process in (engine.summarize, lambda conversation: engine.verify(conversation, claims)):
        assert process(call).status == "released"
        assert process(replace(call, **loss)).status == "review"


@limit_examples(10)
@given(
    note_amount=AMOUNTS,
    note_template=st.sampled_from(
        ["note: {}", "agent: I see. [Internal note: {}]", "agent: I see.【内部备注】{}"]
    ),
    is_drafted=st.booleans(),
)
def test_5_note_is_neither_evidence_nor_sent(
    llm_engine, server, note_amount, note_template, is_drafted
):
    server.script, server.requests = [make_llm_stub(note_amount if is_drafted else 35)], []
    note = note_template.format(f"zebra, refund ${note_amount}")
    record = llm_engine.summarize(make_call(35, note))
    assert (record.status == "released") != is_drafted
    assert not re.search(f"zebra|{note_amount}|{note_amount:,}", dump_requests(server))
    assert all(evidence.turn == 0 for claim in record.claims for evidence in claim.evidence)


@limit_examples(10)
@given(
    name=st.sampled_from(["Linda Garcia", "Tunde Okafor", "Priya Raman"]),
    number=st.integers(1000, 9999),
    is_spelled=st.booleans(),
)
def test_6_personal_details_reach_an_llm_only_as_placeholders(
    llm_engine, server, name, number, is_spelled
):
    phone = f"312555{number}"
    details = {
        "My name is": name,
        "My phone number is": spell_digits(phone) if is_spelled else phone,
        "My account number is": f"8800{number}21",
        "My social security number is": f"512-44-{number}",
        "Write to": f"box{number}@example.org",
        "I live at": f"{number} Larch Street",
    }
    server.script, server.requests = [make_llm_stub(35)], []
    lines = [f"customer: {cue} {detail}." for cue, detail in details.items()]
    llm_engine.summarize(make_call(35, *lines))
    assert [request.is_review for request in server.requests] == [False, True]
    fragments = [*details.values(), *name.split(), str(number), "Larch"]
    assert [fragment for fragment in fragments if fragment in dump_requests(server)] == []


@limit_examples(3)
@given(key=st.from_regex(r"sk-[a-z0-9]{8}", fullmatch=True))
def test_6_api_key_in_the_environment_sends_nothing(scenario_path, server, monkeypatch, key):
    monkeypatch.setenv("OPENAI_API_KEY", key)
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    server.script = [make_llm_stub(35)]
    assert Engine(scenario_path).summarize(make_call(35)).status == "released"
    assert server.requests == []


@limit_examples(12)
@given(
    card_number=st.text("123456789", min_size=15, max_size=15).map("4".__add__),
    code=st.integers(100_000, 999_999).map(str),
    cue=st.sampled_from(["PIN", "one-time code", "password"]),
    render_digits=st.sampled_from([str, spell_digits]),
    spans_turns=st.booleans(),
)
def test_7_secrets_are_blanked_before_they_are_stored_or_sent(
    scenario_path, server, sqlite_store, card_number, code, cue, render_digits, spans_turns
):
    groups = [render_digits(card_number[start : start + 4]) for start in range(0, 16, 4)]
    lines = [
        "agent: What is your card number?",
        *(f"customer: {text}" for text in (groups if spans_turns else [" ".join(groups)])),
        f"agent: And your {cue}?",
        f"customer: {render_digits(code)}",
        "agent: And the CVV?",
        f"customer: {render_digits(code[:3])}",
        "agent: What is your mother's maiden name?",
        "customer: Kowalski",
        "customer: My password is bluebird77.",
        f"note: The PIN is {code}",
    ]
    server.script, server.requests = [make_llm_stub(35)], []
    engine = Engine(scenario_path, model="scripted", base_url=server.url, store=sqlite_store)
    call = from_native(make_call(35, *lines, id="c", metadata={"ivr_pin": code}))
    trace = engine.trace(call)
    verified_record = engine.verify(call, [{"text": f"The PIN is {code}."}])
    stored_trace = sqlite_store.records.trail(trace.record.id)

    texts = [turn.text for turn in stored_trace.conversation.turns]
    assert list(map(len, texts)) == [len(turn.text) for turn in call.turns]
    visible_digits = re.findall(rf"\d+|\b(?:{'|'.join(DIGIT_WORDS)})\b(?!-)", " ".join(texts[1:]))
    assert visible_digits == groups[-1].split()
    outputs = to_json([trace, verified_record, stored_trace]).decode() + dump_requests(server)
    assert not re.search(rf"\b{code}\b|Kowalski|bluebird", outputs)


@limit_examples(8)
@given(refund=AMOUNTS, draft_offset=st.sampled_from([0, 1]))
def test_8_record_has_its_provenance(llm_engine, server, refund, draft_offset):
    server.script = [make_llm_stub(refund + draft_offset)]
    record = llm_engine.summarize(make_call(refund))
    verified = llm_engine.verify(make_call(refund), [{"field": "refund", "value": refund}])
    failed = llm_engine.summarize(replace(make_conversation(), error="It cannot be read."))
    keys = ("time", "engine", "input_hash", "scenario_hash", "ruleset_hash")
    for provenance in (record.provenance, verified.provenance, failed.provenance):
        assert all(provenance[key] for key in keys)
        assert all(provenance["verifier"][key] for key in ("hash", "model", "thresholds"))
    assert all(record.provenance["drafter"][key] for key in ("model", "temperature", "prompts"))
    assert (record.provenance["segments"], record.provenance["rules"]) == ([[0, 0]], ["rest"])
    assert record.claims[0].rule == ("routine-doubt" if draft_offset else "verified")
    assert all(claim.rule for claim in record.claims)


@pytest.mark.parametrize(
    ("amount", "extra_yaml", "ruleset", "expected_keys"),
    [
        pytest.param(35, "", None, [], id="no-change"),
        pytest.param(36, "", None, ["input_hash"], id="input"),
        pytest.param(35, "live_every: 5\n", None, ["scenario_hash"], id="scenario"),
        pytest.param(35, "", "rollout", ["ruleset_hash"], id="ruleset"),
    ],
)
def test_8_each_hash_follows_its_source(
    engine, scorer, tmp_path, amount, extra_yaml, ruleset, expected_keys
):
    other_path = write_file(tmp_path, "desk.yaml", SCENARIO_YAML + extra_yaml)
    other_engine = inject_scorer(Engine(other_path, ruleset=ruleset), scorer)
    original = engine.summarize(make_call(35)).provenance
    changed = other_engine.summarize(make_call(amount)).provenance
    keys = ("input_hash", "scenario_hash", "ruleset_hash")
    assert [key for key in keys if changed[key] != original[key]] == expected_keys

"""An LLM can settle the local model's doubts, and cannot make the local result worse.

The local model is a stub whose candidates and confidences are in the conversation's metadata.
"""

import re
from dataclasses import replace

import pytest

from helpers.calibration import calibrate_scenario, write_scenario
from helpers.config import write_file
from helpers.llm import (
    DESK_RULES,
    make_native_conversation,
    make_reviewer_stub,
    parse_reviewed_claims,
)
from helpers.pipeline import StubScorer
from helpers.scripted_llm import ScriptedLlm, make_error_response
from helpers.store import make_usd
from vouchsum import Engine
from vouchsum.core.calibration import CalibrationStatus
from vouchsum.core.conversation import Span
from vouchsum.core.draft import Candidate, ScoredCandidate
from vouchsum.core.entailment import EntailmentResult
from vouchsum.i18n import translate
from vouchsum.intake import from_native

SCENARIO_YAML = """\
currency: USD
fields:
  topic: {type: enum, ask: Topic, options: [fee, loan], required: yes}
  channel: {type: enum, ask: Channel, options: [app, branch]}
  card: {type: enum, ask: Card, options: [debit, credit]}
  mood: {type: enum, ask: Mood, options: [angry, calm], tier: descriptive}
  refund: {type: money, ask: Refund, tier: sensitive}
  issues: {type: issues, ask: Each matter}
"""
TURNS = [
    "customer: Please refund the fee of $35.",
    "agent: I have refunded it.",
    "customer: Please close my account.",
    "agent: I have closed it.",
]
SETTLED = {"topic": [["fee", 0.99]], "card": [["debit", 0.99]], "refund": [[make_usd(35), 0.99]]}
CONTROL_ANSWERS = {"topic": "fee", "card": "debit"}
REFUND_SENTENCE = "The customer asked for $35 back."
CLOSURE_SENTENCE = "The customer had the account closed."


class MetadataExtractor:
    """Extracts `metadata[field name]`: pairs of a value and its confidence, best first."""

    def __init__(self, _scenario, analyzed, _scorer):
        self._conversation = analyzed.conversation

    def rank_candidates(self, fields):
        return [
            [self._build_candidate(value, confidence) for value, confidence in pairs]
            for pairs in (self._conversation.metadata.get(field.name, ()) for field in fields)
        ]

    def score_candidate(self, field, candidate):
        (ranking,) = self.rank_candidates([field])
        matches = (scored for scored in ranking if scored.candidate.value == candidate.value)
        return next(matches, None) or self._build_candidate(candidate.value, 0.01)

    def _build_candidate(self, value, confidence):
        is_matter = isinstance(value, dict) and "request" in value
        texts = [value["request"], value["answer"]] if is_matter else []
        spans = tuple(
            Span(turn.turn, 0, len(text))
            for text in texts
            for turn in self._conversation.turns
            if text == turn.text
        )
        result = EntailmentResult(confidence, 0, (0,))
        return ScoredCandidate(Candidate(value, spans, confidence), result, confidence)


class SentenceScorer(StubScorer):
    """Is sure of a sentence unless it has "perhaps", and cites turn 2 for the closure."""

    def __call__(self, queries):
        return [
            EntailmentResult(self._get_support(query), 0, (2 if "closed" in query.text else 0,))
            for query in queries
        ]

    def _get_support(self, query):
        return 0.5 if "perhaps" in query.text else super()._get_support(query)


def judge_correctly(text):
    is_false = "branch" in text or "perhaps" in text or re.search(r"\$\d{3}", text)
    return "no_evidence" if is_false else "supported"


def doubt_channel(text):
    return "uncertain" if "app" in text else judge_correctly(text)


@pytest.fixture(scope="module")
def summarize(tmp_path_factory):
    path = write_file(tmp_path_factory.mktemp("proposals"), "desk.yaml", SCENARIO_YAML)
    with ScriptedLlm() as server:
        llm = {"model": "scripted", "base_url": server.url}
        engines = {flag: Engine(path, fields_only=flag, **llm) for flag in (False, True)}

        def summarize(local, answers, *sentences, review=None, fields_only=False, **changes):
            """Return the record and the requests. `changes` apply to the pipeline."""
            fields = CONTROL_ANSWERS | answers
            review = review or make_reviewer_stub(judge_correctly)

            def build_reply(request):
                if request.is_review:
                    return review(request)
                has_narrative = '"narrative"' in request.system
                return {"fields": fields, "narrative": sentences} if has_narrative else fields

            server.script, server.requests = [build_reply], []
            pipeline = replace(
                engines[fields_only].pipeline,
                create_scorer=lambda _: SentenceScorer(["furious", "Topic", "Channel", "Card"]),
                create_extractor=MetadataExtractor,
                **changes,
            )
            context = pipeline.build_context(
                from_native(make_native_conversation(TURNS, metadata=SETTLED | local))
            )
            trace = pipeline.summarize_context(context, pipeline.create_record_builder())
            return trace.record, server.requests

        yield summarize


def get_codes(record, name):
    return [code for claim in record.claims if claim.field == name for code in claim.codes]


def test_fields_only_sends_nothing_if_all_is_settled(summarize):
    record, requests = summarize({}, {}, fields_only=True)
    assert (record.summary.fields["topic"], requests) == ("fee", [])


def test_settled_fields_are_neither_asked_nor_changed(summarize):
    record, [request] = summarize({}, {"topic": "loan", "channel": "app"}, REFUND_SENTENCE)
    assert list(request.body["response_format"]["json_schema"]["schema"]["properties"]) == [
        "narrative"
    ]
    assert (record.summary.fields["topic"], record.summary.fields["channel"]) == ("fee", None)
    assert record.summary.narrative == REFUND_SENTENCE


def test_doubtful_field_is_asked_among_controls(summarize):
    _, [request] = summarize({"channel": [["app", 0.6]]}, {})
    assert request.user.endswith("Fields to answer: channel, card, mood.")


@pytest.mark.parametrize("name", ["topic", "channel"], ids=["required", "optional"])
@pytest.mark.parametrize(
    ("fields_only", "code"), [(False, "reviewer_confirmed"), (True, "drafter_confirmed")]
)
def test_llm_settles_a_doubt(summarize, name, fields_only, code):
    value = {"topic": "loan", "channel": "app"}[name]
    record, _ = summarize({name: [[value, 0.6]]}, {name: value}, fields_only=fields_only)
    assert (record.summary.fields[name], get_codes(record, name)) == (value, [code])


def test_llm_chooses_the_local_models_second_candidate(summarize):
    record, _ = summarize({"topic": [["fee", 0.5], ["loan", 0.4]]}, {"topic": "loan"})
    assert record.summary.fields["topic"] == "loan"


@pytest.mark.parametrize(
    ("confidence", "answers", "options"),
    [
        pytest.param(0.6, {"channel": "app", "mood": "angry"}, {}, id="empty-control-filled"),
        pytest.param(0.6, {"channel": "app", "card": "credit"}, {}, id="filled-control-wrong"),
        pytest.param(0.6, {"channel": "branch"}, {}, id="refuted-by-the-local-model"),
        pytest.param(0.3, {"channel": "app"}, {"fields_only": True}, id="unlikely-and-unreviewed"),
        pytest.param(
            0.6,
            {"channel": "app"},
            {"review": make_reviewer_stub(lambda _: "supported")},
            id="reviewer-accepts-anything",
        ),
        pytest.param(
            0.6,
            {"channel": "app"},
            {"review": make_reviewer_stub(doubt_channel)},
            id="reviewer-is-unsure",
        ),
        pytest.param(
            0.6,
            {"channel": "app"},
            {"ruleset": replace(DESK_RULES, base_risk="medium")},
            id="ruleset-would-hold-it",
        ),
    ],
)
def test_unconfirmed_proposal_leaves_the_local_result(summarize, confidence, answers, options):
    record, _ = summarize({"channel": [["app", confidence]]}, answers, **options)
    assert record.summary == summarize({}, {}, fields_only=True)[0].summary


def test_builtin_calibration_admits_only_the_llms_descriptive_values(summarize, tmp_path):
    calibration = calibrate_scenario(write_scenario(tmp_path))
    status = CalibrationStatus("local_agreement", calibration)
    local = {"channel": [["app", 0.6]], "mood": [["calm", 0.6]]}
    record, _ = summarize(local, {"channel": "app", "mood": "calm"}, calibration_status=status)
    assert (record.summary.fields["channel"], record.summary.fields["mood"]) == (None, "calm")


def test_unsettled_required_field_is_retried_and_then_held(summarize):
    record, requests = summarize({"topic": [["fee", 0.5]]}, {"topic": None})
    assert (record.status, get_codes(record, "topic"), len(requests)) == ("review", ["doubtful"], 2)


@pytest.mark.parametrize(
    ("answer", "review", "expected"),
    [
        pytest.param("branch", None, "branch", id="drafter-agrees"),
        pytest.param("app", None, "app", id="drafter-and-reviewer-overrule"),
        pytest.param("app", make_reviewer_stub(lambda _: "contradicted"), "branch", id="weak"),
    ],
)
def test_supported_value_is_overruled_only_by_both_llms(summarize, answer, review, expected):
    local = {"channel": [["branch", 0.85], ["app", 0.25]]}
    record, requests = summarize(local, {"channel": answer}, review=review)
    assert record.summary.fields["channel"] == expected
    assert len(requests) == (1 if answer == "branch" else 2)


@pytest.mark.parametrize(
    ("response", "status", "code"),
    [
        (make_error_response(503, retry_after_ms=1), "failed", "llm_unavailable"),
        ("Hm.", "review", "llm_unreadable"),
    ],
)
def test_failed_review_is_not_released(summarize, response, status, code):
    record, _ = summarize(
        {"channel": [["app", 0.6]]}, {"channel": "app"}, review=lambda _: response
    )
    assert (record.status, record.reason_codes) == (status, (code,))


@pytest.mark.parametrize(
    "sentences",
    [
        pytest.param(["The customer asked for $36 back."], id="invented-amount"),
        pytest.param(["The customer asked for money back."], id="omitted-amount"),
        pytest.param([REFUND_SENTENCE, "The customer was furious."], id="half-refuted"),
    ],
)
def test_bad_narrative_is_replaced_without_a_review(summarize, sentences):
    record, requests = summarize({}, {}, *sentences)
    assert (record.summary, len(requests)) == (summarize({}, {}, fields_only=True)[0].summary, 1)
    assert record.provenance["warnings"] == [translate("drafting.narrative_rejected")]


def test_reviewer_gets_only_the_unsure_sentence_and_the_controls(summarize):
    unsure_sentence = "The customer is perhaps moving house."
    record, [_, review] = summarize({}, {}, REFUND_SENTENCE, CLOSURE_SENTENCE, unsure_sentence)
    claims = list(parse_reviewed_claims(review).values())
    assert (unsure_sentence in claims, len(claims)) == (True, 3)
    assert record.summary.narrative == f"{REFUND_SENTENCE} {CLOSURE_SENTENCE}"


def make_matter(turn):
    request, answer = (line.partition(": ")[2] for line in TURNS[turn : turn + 2])
    return {"request": request, "answer": answer, "outcome": None}


@pytest.mark.parametrize("covers_both", [True, False])
def test_narrative_must_cover_each_matter(summarize, covers_both):
    sentences = [REFUND_SENTENCE, CLOSURE_SENTENCE][: 1 + covers_both]
    record, _ = summarize(
        {"issues": [[make_matter(0), 0.7], [make_matter(2), 0.7]]}, {}, *sentences
    )
    assert (REFUND_SENTENCE in record.summary.narrative) == covers_both


def test_llm_adds_a_doubtful_matter_in_turn_order_and_repeats_none(summarize):
    def build_answer(turn):
        matter = make_matter(turn)
        turns = {"request": turn, "answer": turn + 1}
        return {name: {"turn": number, "words": matter[name]} for name, number in turns.items()}

    local = {"issues": [[make_matter(2), 0.7], [make_matter(0), 0.4]]}
    record, _ = summarize(local, {"issues": [build_answer(2), build_answer(0), build_answer(0)]})
    assert record.summary.fields["issues"] == [make_matter(0), make_matter(2)]

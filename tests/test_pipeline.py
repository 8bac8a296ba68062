"""Whatever a drafter proposes, the pipeline releases only what the local model verifies."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers.pipeline import StubDrafter
from helpers.store import make_usd
from vouchsum import Engine
from vouchsum.anchors.blanking import blank
from vouchsum.core.claim import HoldReason
from vouchsum.intake import from_text

CALL = """\
Customer: Please send $250 to my landlord from the card ending 4417.
Agent: Your balance is $900, and your limit is $700. The $250 transfer is complete.
Note: Waive $40 if the customer asks.
"""
NOTE_TURN = 2
CORRECT_VALUES = {
    "request_type": "service",
    "topic": "transfer",
    "request_status": "resolved",
    "amount": make_usd(250),
    "balance": make_usd(900),
    "card_last4": "4417",
}
WRONG_VALUES = [
    *(("request_type", value) for value in ("complaint", None)),
    *(("topic", value) for value in ("card_loss", "nonsense", None)),
    *(("amount", value) for value in (make_usd(251), make_usd(900), make_usd(40), None)),
    ("card_last4", "4471"),
    ("emotion", "angry"),
    ("agent_commitment", "Waive $40 if the customer asks"),
]
TRUE_SENTENCES = ["The customer asked to send $250 to their landlord.", "The transfer is complete."]
FALSE_SENTENCES = [
    "The customer asked to send $260.",
    "The agent offered to waive $40.",
    "The customer was furious.",
]


@pytest.fixture(scope="module")
def summarize():
    """Summarise `CALL` from a given draft. The call is encoded once."""
    pipeline = Engine("bank_service").pipeline
    context = pipeline.build_context(blank(from_text(CALL)))

    def summarize(values, sentences=(), errors=()):
        stubbed = replace(pipeline, drafter=StubDrafter(values, sentences, errors=errors))
        return stubbed.summarize_context(context, stubbed.create_record_builder()).record

    return summarize


def assert_summary_is_correct(record):
    assert {name: value for name, value in record.summary.fields.items() if value} == CORRECT_VALUES
    assert not any(sentence in record.summary.narrative for sentence in FALSE_SENTENCES)
    assert {claim.verdict for claim in record.claims if claim.action == "release"} == {"supported"}


def test_correct_draft_is_released(summarize):
    assert_summary_is_correct(summarize(CORRECT_VALUES, TRUE_SENTENCES))


def test_draft_with_an_error_is_held(summarize):
    record = summarize(CORRECT_VALUES, errors=(HoldReason("lost", "A segment was lost."),))
    assert (record.summary, record.reason_codes) == (None, ("lost",))


def test_empty_draft_is_held(summarize):
    assert summarize({}).status == "review"


@pytest.mark.parametrize("sentence", FALSE_SENTENCES)
def test_false_sentence_is_left_out_of_the_released_summary(summarize, sentence):
    record = summarize(CORRECT_VALUES, [*TRUE_SENTENCES, sentence])
    assert_summary_is_correct(record)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(
    wrong_values=st.lists(st.sampled_from(WRONG_VALUES), max_size=2),
    sentences=st.lists(st.sampled_from(TRUE_SENTENCES + FALSE_SENTENCES), max_size=3, unique=True),
)
def test_record_is_either_correct_or_held(summarize, wrong_values, sentences):
    record = summarize(CORRECT_VALUES | dict(wrong_values), sentences)
    for claim in record.claims:
        assert claim.evidence or claim.verdict != "supported"
        assert all(evidence.turn != NOTE_TURN for evidence in claim.evidence)
    if record.status == "released":
        assert_summary_is_correct(record)
    else:
        assert record.summary is None
        assert record.reasons


def test_true_sentence_with_an_alternative_value_is_dropped(summarize):
    other_sentences = ["The card ends in 4417.", "The balance is $900.", "The limit is $700."]
    narrative = summarize(CORRECT_VALUES, [*TRUE_SENTENCES, *other_sentences]).summary.narrative
    assert "$700" not in narrative
    assert TRUE_SENTENCES[0] in narrative


def test_input_defect_holds_the_record_and_an_omission_is_reported():
    text = "Customer: Please send $250 to my landlord.\nAgent: It is sent.\nPage 1 of 2"
    engine = Engine("bank_service")
    for record in (engine.summarize(text), engine.verify(text, [{"text": TRUE_SENTENCES[0]}])):
        assert (record.status, record.summary) == ("review", None)
        assert "partial_page" in record.reason_codes
        assert "line 3" in record.provenance["warnings"][0]


def test_greeting_on_a_first_page_is_not_an_empty_conversation():
    record = Engine("bank_service").summarize("Customer: Hello?\nPage 1 of 2")
    assert "partial_page" in record.reason_codes
    assert "empty" not in record.reason_codes

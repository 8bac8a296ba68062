from dataclasses import replace

import pytest

from helpers.llm import (
    DESK_SCENARIO,
    REFUND_TURNS,
    make_client,
    make_context,
    make_filler_turns,
    make_reviewer_stub,
    parse_reviewed_claims,
)
from helpers.scripted_llm import ScriptedLlm
from vouchsum.core.claim import Claim, Evidence
from vouchsum.core.conversation import Span
from vouchsum.i18n import translate
from vouchsum.verification.llm_reviewer import LlmReviewer

SUPPORTED_CLAIM = Claim(
    None, None, "The customer asks for a refund of $35.", "supported", 0.9, "sensitive"
)
SETTLED_CLAIM = Claim("status", "refunded", "It was refunded.", "supported", 0.95, "routine")
UNCERTAIN_CLAIM = Claim(
    None, None, "The fee was refunded.", "uncertain", 0.5, "routine", codes=("doubtful",)
)


def reject_control_claim(verdict):
    """Return a function that rejects the control claim and gives the others `verdict`."""
    return lambda text: (
        verdict if text in (SUPPORTED_CLAIM.text, UNCERTAIN_CLAIM.text) else "no_evidence"
    )


def run_review(claims, *script, lines=REFUND_TURNS):
    with ScriptedLlm(*script) as server:
        return LlmReviewer(DESK_SCENARIO, make_client(server)).review_claims(
            make_context(lines), claims
        ), server.requests


def test_confirmed_claim_cites_the_reviewers_turn():
    result, _ = run_review(
        [SUPPORTED_CLAIM, UNCERTAIN_CLAIM],
        make_reviewer_stub(reject_control_claim("supported"), turn=1),
    )
    assert result.claims[0] == SUPPORTED_CLAIM
    assert result.claims[1].verdict == "supported"
    assert [evidence.quote for evidence in result.claims[1].evidence] == [
        "I have refunded the fee."
    ]


def test_control_claim_uses_a_money_fields_statement():
    claims = [SUPPORTED_CLAIM, UNCERTAIN_CLAIM]
    _, [request] = run_review(claims, make_reviewer_stub(reject_control_claim("supported")))
    [control_claim] = set(parse_reviewed_claims(request).values()) - {
        SUPPORTED_CLAIM.text,
        UNCERTAIN_CLAIM.text,
    }
    assert control_claim.startswith("The customer asks for a refund of $")


@pytest.mark.parametrize("verdict", ["supported", "uncertain"])
def test_verdicts_are_ignored_unless_the_control_claim_is_rejected(verdict):
    result, _ = run_review(
        [SUPPORTED_CLAIM, UNCERTAIN_CLAIM], make_reviewer_stub(lambda _: verdict)
    )
    assert (result.claims, result.errors) == ((SUPPORTED_CLAIM, UNCERTAIN_CLAIM), ())
    assert result.warnings == (translate("verification.control_claim_accepted"),)


def test_settled_value_alone_sends_no_request():
    result, requests = run_review([SETTLED_CLAIM], {})
    assert (result.claims, requests) == ((SETTLED_CLAIM,), [])


def test_verdicts_are_ignored_unless_the_settled_value_is_accepted():
    claims = (SETTLED_CLAIM, SUPPORTED_CLAIM)
    result, _ = run_review(claims, make_reviewer_stub(lambda _: "contradicted"))
    assert result.claims == claims
    assert result.warnings == (translate("verification.control_claim_rejected"),)


@pytest.mark.parametrize("verdict", ["contradicted", "no_evidence", "uncertain"])
def test_any_verdict_can_be_lowered(verdict):
    result, _ = run_review([SUPPORTED_CLAIM], make_reviewer_stub(reject_control_claim(verdict)))
    assert (result.claims[0].verdict, result.claims[0].codes) == (verdict, ("reviewer_doubt",))


@pytest.mark.parametrize(
    "overrides",
    [
        {"verdict": "contradicted"},
        {"verdict": "no_evidence"},
        {"omitted": True},
        {"codes": ("doubtful", "unknown_roles")},
        {"codes": ("unjudged",)},
    ],
)
def test_only_a_low_confidence_verdict_can_be_raised(overrides):
    claim = replace(UNCERTAIN_CLAIM, **overrides)
    assert run_review(
        [SUPPORTED_CLAIM, claim], make_reviewer_stub(reject_control_claim("supported"))
    )[0].claims == (
        SUPPORTED_CLAIM,
        claim,
    )


@pytest.mark.parametrize("turn", [None, 99])
def test_confirmation_requires_an_existing_turn(turn):
    assert run_review(
        [UNCERTAIN_CLAIM], make_reviewer_stub(reject_control_claim("supported"), turn)
    )[0].claims == (UNCERTAIN_CLAIM,)


@pytest.mark.parametrize("response", [{"c1": {"verdict": "no_evidence"}}, {"c1": "ok", "c2": "ok"}])
def test_incomplete_response_is_an_error(response):
    result, _ = run_review([SUPPORTED_CLAIM], response)
    assert [error.code for error in result.errors] == ["llm_unreadable"]


def test_retry_does_not_resend_a_reviewed_claim():
    context = make_context(REFUND_TURNS)
    with ScriptedLlm(
        make_reviewer_stub(reject_control_claim("contradicted")),
        make_reviewer_stub(lambda _: "supported"),
    ) as server:
        reviewer = LlmReviewer(DESK_SCENARIO, make_client(server))
        second = reviewer.review_claims(
            context,
            [SUPPORTED_CLAIM, UNCERTAIN_CLAIM],
            reviewer.review_claims(context, [SUPPORTED_CLAIM]),
        )
    assert [claim.verdict for claim in second.claims] == ["contradicted", "uncertain"]
    assert len(second.exchanges) == 2


def test_long_conversation_is_reduced_to_evidence_and_retractions():
    lines = [
        REFUND_TURNS[0],
        *make_filler_turns(200),
        "customer: Forget that refund.",
        *make_filler_turns(100),
    ]
    evidence = Evidence.from_span(make_context(REFUND_TURNS).conversation, Span(0, 0, 20))
    _, [request] = run_review(
        [replace(SUPPORTED_CLAIM, evidence=(evidence,))],
        make_reviewer_stub(reject_control_claim("supported")),
        lines=lines,
    )
    assert "35 dollars" in request.user
    assert "Forget that refund" in request.user
    assert len(request.user) < 9000

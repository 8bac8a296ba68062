"""An LLM's second opinion, which counts only if it judges the control claims correctly."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import batched
from typing import Any

from vouchsum.backends.llm.client import LlmClient
from vouchsum.core.claim import Claim, Evidence, HoldReason
from vouchsum.core.conversation import Conversation, Span
from vouchsum.core.draft import AnalyzedConversation, LlmCall
from vouchsum.core.entailment import THRESHOLDS
from vouchsum.core.scenario import Scenario
from vouchsum.i18n import translate
from vouchsum.verification.review_request import ReviewerVerdict, build_review_request

_BATCH_SIZE = 60  # claims per request; Azure limits a schema to 100 properties
_OVERRIDABLE_CODES = {"doubtful", "close_rival"}  # never the code of an exact check


@dataclass(frozen=True)
class LlmReviewResult:
    claims: tuple[Claim, ...] = ()  # in input order
    exchanges: tuple[LlmCall, ...] = ()
    errors: tuple[HoldReason, ...] = ()  # each holds the record: the review fails closed
    warnings: tuple[str, ...] = ()
    original_claims: tuple[Claim, ...] = ()  # `claims` before the review

    @property
    def is_ignored(self) -> bool:
        """Whether the reviewer failed a request or misjudged a control claim."""
        return bool(self.errors or self.warnings)

    def get_reviewed_claim(self, claim: Claim) -> Claim:
        """Return `claim` as the review left it."""
        is_reviewed = claim in self.original_claims
        return self.claims[self.original_claims.index(claim)] if is_reviewed else claim


class LlmReviewer:
    def __init__(self, scenario: Scenario, client: LlmClient) -> None:
        self._scenario, self._client = scenario, client

    @property
    def provenance(self) -> Mapping[str, Any]:
        return self._client.provenance

    def review_claims(
        self,
        analyzed: AnalyzedConversation,
        claims: Sequence[Claim],
        previous: LlmReviewResult | None = None,
    ) -> LlmReviewResult:
        """Lower a verdict, or raise one that only the local model left uncertain.

        A value that the local model settled is not reviewed. The most confident one is a control.
        The result extends `previous`, whose claims are not sent again.
        """
        conversation, previous = analyzed.conversation, previous or LlmReviewResult()
        language = conversation.language
        reviewed = list(map(previous.get_reviewed_claim, claims))
        settled = [claim for claim in claims if claim.field and is_settled(claim)]
        pending_indexes = [
            index
            for index, claim in enumerate(claims)
            if is_reviewable(claim) and claim not in (*settled, *previous.original_claims)
        ]
        controls = sorted(settled, key=lambda claim: claim.confidence)[-1:]
        calls, errors, warnings = previous.exchanges, previous.errors, previous.warnings
        for indexes in batched(pending_indexes, _BATCH_SIZE, strict=False):
            batch = [*(claims[index] for index in indexes), *controls]
            request, control_index = build_review_request(self._scenario, analyzed, batch)
            response = self._client.create_session(analyzed)(request)
            calls += response.exchanges
            if error := response.error:
                text = translate("verification.review_incomplete", language, cause=error.text)
                errors += (HoldReason(error.code, text),)
                break
            verdicts = [
                ReviewerVerdict.model_validate(response.data[key]) for key in request.required_keys
            ]
            if verdicts.pop(control_index).verdict not in ("contradicted", "no_evidence"):
                warnings += (translate("verification.control_claim_accepted", language),)
            elif controls and verdicts.pop().verdict != "supported":
                warnings += (translate("verification.control_claim_rejected", language),)
            else:
                for index, verdict in zip(indexes, verdicts, strict=True):
                    reviewed[index] = _apply_verdict(claims[index], verdict, conversation)
        return LlmReviewResult(tuple(reviewed), calls, errors, warnings, tuple(claims))


def is_reviewable(claim: Claim) -> bool:
    """Return whether `claim` is supported, or lacks only the local model's confidence."""
    if claim.omitted:
        return False
    if claim.verdict == "uncertain":
        return _OVERRIDABLE_CODES.issuperset(claim.codes)
    return claim.verdict == "supported"


def is_settled(claim: Claim) -> bool:
    """Return whether the local model is sure of `claim`."""
    is_supported = claim.verdict == "supported" and not claim.omitted
    return is_supported and claim.confidence >= THRESHOLDS.settled


def _apply_verdict(claim: Claim, review: ReviewerVerdict, conversation: Conversation) -> Claim:
    turn = review.turn if review.turn in conversation.positions else None
    if review.verdict == claim.verdict:
        return claim
    if review.verdict != "supported":
        finding = _format_finding(f"findings.reviewer_doubt.{review.verdict}", turn, conversation)
        return replace(
            claim,
            verdict=review.verdict,
            findings=(*claim.findings, finding),
            codes=(*claim.codes, "reviewer_doubt"),
        )
    if turn is None:  # raising a verdict requires evidence
        return claim
    span = Span(turn, 0, len(conversation.get_turn(turn).text))
    return replace(
        claim,
        verdict="supported",
        evidence=claim.evidence or (Evidence.from_span(conversation, span),),
        findings=(_format_finding("findings.reviewer_confirmed", turn, conversation),),
        codes=("reviewer_confirmed",),
        parts=tuple(_apply_verdict(part, review, conversation) for part in claim.parts),
    )


def _format_finding(message_code: str, turn: int | None, conversation: Conversation) -> str:
    finding = translate(message_code, conversation.language)
    if turn is None:
        return finding
    return translate(
        "findings.reviewer_citation", conversation.language, finding=finding, turn=turn
    )

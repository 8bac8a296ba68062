"""Verify a field's value: exact checks first, then the local extraction's confidence in it."""

from collections.abc import Sequence

from vouchsum.core.anchor import Value
from vouchsum.core.claim import Claim
from vouchsum.core.conversation import Conversation, Span
from vouchsum.core.draft import Candidate, ConversationContext, ScoredCandidate
from vouchsum.core.entailment import THRESHOLDS
from vouchsum.core.scenario import Field
from vouchsum.fields.candidates import find_anchor_candidates, is_anchored, render_candidate
from vouchsum.fields.comparison import is_equivalent
from vouchsum.fields.confidence import get_threshold
from vouchsum.fields.statements import format_field_value
from vouchsum.verification.claim_builder import build_claim, check_entailment, select_evidence_spans
from vouchsum.verification.exact_checks.attribution import (
    check_instructions,
    check_speaker,
    check_unknown_role,
)
from vouchsum.verification.exact_checks.index import ConversationIndex
from vouchsum.verification.exact_checks.withdrawals import check_later_withdrawal
from vouchsum.verification.findings import Finding, build_finding
from vouchsum.verification.grounding import ground_value

_MAX_ALTERNATIVES = 4


def verify_value(
    field: Field, drafted: Candidate, context: ConversationContext, index: ConversationIndex
) -> Claim:
    """Verify one value. Its confidence is the same whichever drafter chose it."""
    conversation = context.conversation
    grounding = ground_value(field, drafted, context, index)
    candidate = Candidate(drafted.value, grounding.spans)
    text = render_candidate(field, candidate, conversation)
    findings, spans, confidence = list(grounding.findings), list(grounding.spans), 0.0
    is_exclusive = not field.is_list and bool(field.options or field.fields or is_anchored(field))
    ranking = context.extractor.rank_candidates([field])[0] if is_exclusive else []
    alternatives = [s for s in ranking if not is_equivalent(field, candidate, s.candidate)]
    if not findings:
        scored = context.extractor.score_candidate(field, candidate)
        confidence = scored.confidence
        spans = list(scored.candidate.spans) if field.fields else spans
        spans = spans or select_evidence_spans(conversation, scored.result.turns, text)
        findings = _check_evidence(field, candidate.value, text, spans, index)
        if model_findings := check_entailment(
            conversation, scored.result, confidence, get_threshold(field), spans
        ):
            findings += (
                _check_best_alternative(field, confidence, alternatives, conversation)
                or model_findings
            )
    return build_claim(
        conversation,
        findings,
        spans,
        field=field.name,
        value=candidate.value,
        text=text,
        tier=field.tier,
        confidence=confidence,
        rivals=_list_other_values(field, candidate, alternatives, context) if is_exclusive else (),
    )


def _check_evidence(
    field: Field, value: Value, text: str, spans: Sequence[Span], index: ConversationIndex
) -> list[Finding]:
    """Run the exact checks that depend on which turns the model chose as evidence."""
    turns = [index.conversation.get_turn(span.turn) for span in spans]
    findings = [*check_unknown_role(index, text, turns), *check_instructions(index, turns[:1])]
    if field.options and not findings:  # an option has no span other than its evidence
        findings += check_speaker(index, text.rstrip("。."), spans, field.speaker)
    if value is True:
        findings += check_later_withdrawal(index, text, spans)
    return findings


def _check_best_alternative(
    field: Field,
    confidence: float,
    alternatives: Sequence[ScoredCandidate],
    conversation: Conversation,
) -> list[Finding]:
    """Report the first of `alternatives`, if it is confident enough to explain a rejection."""
    best = alternatives[0] if alternatives else None
    if not best or best.confidence < THRESHOLDS.close_alternative or not best.result.turns:
        return []
    text = format_field_value(field, best.candidate.value, conversation.language)
    spans = best.candidate.spans[-1:] or select_evidence_spans(
        conversation, best.result.turns[:1], text
    )
    code = "rival" if confidence < THRESHOLDS.uncertain else "close_rival"
    alternative = text or conversation.get_quote(spans[0])
    return [build_finding(code, conversation.language, *spans, alternative=alternative)]


def _list_other_values(
    field: Field,
    candidate: Candidate,
    alternatives: Sequence[ScoredCandidate],
    context: ConversationContext,
) -> tuple[Value, ...]:
    """Return the other values that the conversation has for `field`, most likely first."""
    others = [scored.candidate for scored in alternatives]
    if is_anchored(field):
        others += reversed(find_anchor_candidates(field, context))
    distinct = [candidate]
    for other in others:
        if len(distinct) > _MAX_ALTERNATIVES:
            break
        if other.value is not None and not any(is_equivalent(field, other, c) for c in distinct):
            distinct.append(other)
    return tuple(other.value for other in distinct[1:])

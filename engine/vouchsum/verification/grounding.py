"""Locate a field's value in the conversation, and run the exact checks on that location."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from vouchsum.core.anchor import Anchor, Mention, Value
from vouchsum.core.conversation import Span
from vouchsum.core.draft import Candidate, ConversationContext
from vouchsum.core.scenario import Field
from vouchsum.fields.candidates import find_value_anchors, has_role, is_anchored
from vouchsum.fields.comparison import is_same_field_value
from vouchsum.fields.snapping import parse_span, takes_span_text
from vouchsum.fields.statements import format_field_value, get_option
from vouchsum.fields.types import get_type_spec
from vouchsum.language.quote_matching import extend_to_negation, find_quote_spans
from vouchsum.verification.exact_checks import check_sentence
from vouchsum.verification.exact_checks.attribution import check_speaker
from vouchsum.verification.exact_checks.index import ConversationIndex
from vouchsum.verification.exact_checks.values import (
    check_ambiguous_value,
    check_field_precision,
    check_read_back,
    check_values,
    report_missing_value,
)
from vouchsum.verification.exact_checks.withdrawals import check_span_corrections, check_superseded
from vouchsum.verification.findings import Finding, build_finding


@dataclass(frozen=True)
class Grounding:
    """The spans that state a value, if any, and the findings of the exact checks."""

    spans: tuple[Span, ...] = ()
    findings: Sequence[Finding] = ()


def ground_value(
    field: Field, candidate: Candidate, context: ConversationContext, index: ConversationIndex
) -> Grounding:
    value = candidate.value
    if field.options:
        is_valid = get_option(field, value)
        return Grounding((), [] if is_valid else [report_invalid_value(field, value, index)])
    if field.fields:
        parts = [
            ground_value(part, Candidate(value[part.name], candidate.spans), context, index)
            for part in field.fields
            if value.get(part.name) is not None
        ]
        spans = tuple(span for part in parts for span in part.spans)
        return Grounding(spans, [finding for part in parts for finding in part.findings])
    if is_anchored(field):
        return _ground_typed_value(field, candidate, context, index)
    return _ground_text(field, candidate, value, index)


def report_invalid_value(field: Field, value: object, index: ConversationIndex) -> Finding:
    allowed = ", ".join(str(option.value) for option in field.options) or field.type
    return build_finding("not_a_value", index.language, text=value, allowed=allowed)


def report_unreadable_value(field: Field, span: Span, context: ConversationContext) -> Finding:
    code = "unknown_date" if get_type_spec(field.type).needs_reference_time else "unreadable_value"
    conversation = context.conversation
    return build_finding(code, conversation.language, span, text=conversation.get_quote(span))


def _ground_typed_value(
    field: Field, candidate: Candidate, context: ConversationContext, index: ConversationIndex
) -> Grounding:
    value = candidate.value
    if value is None:
        finding = report_unreadable_value(field, candidate.spans[0], context)
        return Grounding(candidate.spans, [finding])
    text = format_field_value(field, value, index.language)
    if anchors := find_value_anchors(field, value, context):
        findings = [
            *check_superseded(index, text, anchors),
            *check_ambiguous_value(index, anchors),
            *check_read_back(index, field, anchors[-1]),
            *check_field_precision(index, field, value, anchors),
            *check_speaker(index, text, [anchor.span for anchor in anchors], field.speaker),
        ]
        return Grounding(_select_anchor(field, candidate, anchors, index).spans, findings)
    if span := _find_parsed_span(field, candidate, context):
        speaker_findings = check_speaker(index, text, [span], field.speaker)
        return Grounding((span,), [*speaker_findings, *check_span_corrections(index, span)])
    if _can_be_quoted(field, value):
        grounding = _ground_text(field, candidate, text, index)
        # 下午四点 is a quote from 下午四点半, but another time.
        is_deadline = get_type_spec(field.type).resolved_key and not grounding.findings
        return (
            replace(grounding, findings=check_values(index, text)[0]) if is_deadline else grounding
        )
    if unresolved := [a for a in context.anchors if a.kind == field.type and a.value is None]:
        finding = report_unreadable_value(field, unresolved[-1].span, context)
        return Grounding((), [replace(finding, verdict="no_evidence")])
    return Grounding((), [report_missing_value(index, text, Mention(field.type, value, 0, 0))])


def _select_anchor(
    field: Field, candidate: Candidate, anchors: Sequence[Anchor], index: ConversationIndex
) -> Anchor:
    """Return the last anchor that the drafter cites, else the last one of the field's speaker."""
    cited = [anchor for anchor in anchors if any(map(anchor.span.overlaps, candidate.spans))]
    get_turn = index.conversation.get_turn
    allowed = [anchor for anchor in anchors if has_role(get_turn(anchor.turn), field.speaker)]
    return (cited or allowed or anchors)[-1]


def _find_parsed_span(
    field: Field, candidate: Candidate, context: ConversationContext
) -> Span | None:
    """Return a span that has no anchor, and whose text parses to the candidate's value."""
    spans = list(candidate.spans)
    if not spans and not takes_span_text(field):
        (ranking,) = context.extractor.rank_candidates([field])
        spans = [span for scored in ranking for span in scored.candidate.spans]
    for span in spans:
        if is_same_field_value(field, parse_span(field, span, context), candidate.value):
            return span
    return None


def _can_be_quoted(field: Field, value: Value) -> bool:
    """Return whether text that no recogniser extracted can be evidence for `value`."""
    spec = get_type_spec(field.type)
    is_unresolved = bool(spec.resolved_key) and not spec.get_resolved(value)
    is_free_form = spec.source == "name" or spec.is_code or is_unresolved
    return is_free_form and not (field.pattern or field.kind)


def _ground_text(
    field: Field, candidate: Candidate, text: str, index: ConversationIndex
) -> Grounding:
    conversation = index.conversation
    spans = list(find_quote_spans(text, conversation))
    if not spans:
        return Grounding((), _check_absent_text(field, text, index))
    findings = list(check_speaker(index, text, spans, field.speaker))
    allowed = [s for s in spans if has_role(conversation.get_turn(s.turn), field.speaker)] or spans
    cited = [span for span in candidate.spans if conversation.get_quote(span) == text]
    span = next((span for span in cited if any(map(span.overlaps, allowed))), allowed[-1])
    if get_type_spec(field.type).is_passage and (
        extended := extend_to_negation(span, conversation)
    ):
        quote = conversation.get_quote(extended)
        findings.append(build_finding("cut_short", index.language, extended, quote=quote))
    return Grounding((span,), [*findings, *check_span_corrections(index, span)])


def _check_absent_text(field: Field, text: str, index: ConversationIndex) -> list[Finding]:
    """Check `text` that occurs in no turn. Only a `text` field may hold a paraphrase."""
    notes = replace(index.conversation, turns=index.conversation.notes)
    if note_span := next(find_quote_spans(text, notes), None):
        return [build_finding("only_in_note", index.language, text=text, turn=note_span.turn)]
    if get_type_spec(field.type).source == "text":
        return check_sentence(index, text)[0]
    return [build_finding("not_said", index.language, text=text)]

"""Turn the spans that the model points at into values of a field."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from vouchsum.core.anchor import Anchor, Value
from vouchsum.core.conversation import Conversation, Span
from vouchsum.core.draft import AnalyzedConversation, Candidate
from vouchsum.core.entailment import THRESHOLDS, ScoredSpan
from vouchsum.core.scenario import Field
from vouchsum.fields.candidates import (
    find_retracted_anchor,
    group_anchors_by_value,
    has_role,
    matches_pattern,
    resolve_latest_anchor,
)
from vouchsum.fields.comparison import is_equivalent
from vouchsum.fields.types import FieldTypeSpec, get_type_spec, is_same_value, parse_value
from vouchsum.language.lexicon import compile_pattern

_EDGE = re.compile(r"[\s。．.，,、；;：:！!？?…“”\"「」《》]*")
_GLUED_PREFIX = compile_pattern("<<fields.glued_prefix>>(?=..)")
_WORD_CHARACTER = re.compile(r"[A-Za-z0-9]")


@dataclass(frozen=True)
class PointedValue:
    """A value with the total probability of the spans that give it."""

    candidate: Candidate
    probability: float
    is_retracted: bool = False


def takes_span_text(field: Field) -> bool:
    """Return whether the field's value is the text of a span, rather than an anchor's value."""
    return not field.kind and get_type_spec(field.type).takes_span_text


def snap_spans(
    field: Field, spans: Sequence[ScoredSpan], analyzed: AnalyzedConversation
) -> list[PointedValue]:
    """Return the distinct values that `spans` give for `field`, most probable first."""
    conversation = analyzed.conversation
    trimmed = [replace(scored, span=_trim_span(scored.span, conversation)) for scored in spans]
    trimmed = [scored for scored in trimmed if scored.span.end > scored.span.start]
    if takes_span_text(field):
        values = _cluster_spans(field, trimmed, analyzed)
    else:
        values = _snap_to_anchors(field, trimmed, analyzed)
    return sorted(values, key=lambda value: -value.probability)


def _trim_span(span: Span, conversation: Conversation) -> Span:
    """Remove punctuation at the edges, and complete a Latin word that a token boundary splits."""
    text = conversation.get_turn(span.turn).text
    quote = text[span.start : span.end]
    start = span.start + len(_EDGE.match(quote)[0])  # type: ignore[index]
    end = span.end - len(_EDGE.match(quote[::-1])[0])  # type: ignore[index]

    def is_inside_word(offset: int) -> bool:
        return offset > 0 and len(_WORD_CHARACTER.findall(text, offset - 1, offset + 1)) == 2

    while start < end and is_inside_word(start):
        start -= 1
    while start < end and is_inside_word(end):
        end += 1
    return Span(span.turn, start, end)


def _is_allowed_speaker(field: Field, span: Span, conversation: Conversation) -> bool:
    """An unknown role is allowed here, so that the verifier reports it."""
    turn = conversation.get_turn(span.turn)
    return turn.role == "unknown" or has_role(turn, field.speaker)


def _build_text_candidate(field: Field, span: Span, analyzed: AnalyzedConversation) -> Candidate:
    """Return the span's text. Part of an address gives the whole address."""
    spec, quote = get_type_spec(field.type), analyzed.conversation.get_quote(span)
    for anchor in analyzed.anchors if spec.is_indivisible else ():
        is_touched = anchor.kind == field.type and any(map(span.overlaps, anchor.spans))
        if is_touched and len(anchor.value) > len(quote):
            return Candidate(anchor.value, anchor.spans)
    # A Chinese token can join a copula or a preposition to the next word: 在北京.
    prefix = spec.source != "quotation" and _GLUED_PREFIX.match(quote)
    start = span.start + (prefix.end() if prefix else 0)
    return Candidate(quote[start - span.start :], (replace(span, start=start),))


def _attribute_to_speaker(
    field: Field, candidate: Candidate, analyzed: AnalyzedConversation
) -> Candidate | None:
    """Return `candidate` as the field's speaker said it, if the other party only reads it back."""
    if _is_allowed_speaker(field, candidate.spans[0], analyzed.conversation):
        return candidate
    mentions = (
        Candidate(anchor.value, anchor.spans)
        for anchor in analyzed.anchors
        if anchor.kind == field.type
        and is_same_value(field.type, anchor.value, candidate.value)
        and _is_allowed_speaker(field, anchor.span, analyzed.conversation)
    )
    return next(mentions, None)


def _joins_items(scored: ScoredSpan, spans: Sequence[ScoredSpan]) -> bool:
    """Return whether the span only runs from the start of one item to the end of a later one."""
    span = scored.span
    inner = [other.span for other in spans if other.span != span and other.span.turn == span.turn]
    first_ends = [other.end for other in inner if other.start == span.start]
    last_starts = [other.start for other in inner if other.end == span.end]
    return min(first_ends, default=span.end) + 1 < max(last_starts, default=span.start)


def _cluster_spans(
    field: Field, spans: Sequence[ScoredSpan], analyzed: AnalyzedConversation
) -> list[PointedValue]:
    clusters: list[list[tuple[Candidate, float]]] = []
    for scored in spans:
        if field.is_list and _joins_items(scored, spans):
            continue
        pointed = _build_text_candidate(field, scored.span, analyzed)
        if candidate := _attribute_to_speaker(field, pointed, analyzed):
            cluster = next((c for c in clusters if is_equivalent(field, c[0][0], candidate)), None)
            if cluster is None:
                clusters.append(cluster := [])
            cluster.append((candidate, scored.probability))
    values = []
    for cluster in clusters:
        best, best_probability = cluster[0]
        # In a list, a longer span may hold two items.
        ratio = 1 if field.is_list else THRESHOLDS.longer_span_ratio
        complete = [
            c for c, p in cluster if best.value in c.value and p >= ratio * best_probability
        ]
        longest = max(complete, key=lambda candidate: len(candidate.value))
        values.append(PointedValue(longest, sum(probability for _, probability in cluster)))
    return values


def _measure_overlap(anchor: Anchor, span: Span) -> float:
    """Return the best intersection over union of `span` with one of the anchor's spans."""
    return max(
        (min(own.end, span.end) - max(own.start, span.start))
        / (max(own.end, span.end) - min(own.start, span.start))
        if own.overlaps(span)
        else 0
        for own in anchor.spans
    )


def _snap_to_anchors(
    field: Field, spans: Sequence[ScoredSpan], analyzed: AnalyzedConversation
) -> list[PointedValue]:
    groups = group_anchors_by_value(field, analyzed, include_convertible=True)
    group_by_id = {anchor.id: group for group in groups for anchor in group[1]}
    by_id = {anchor.id: anchor for anchor in analyzed.anchors}

    def build_values(anchor: Anchor, probability: float) -> Iterator[PointedValue]:
        """Yield the anchor's value, and the value that corrects it, if there is one."""
        value, anchors = group_by_id[anchor.id]
        allowed = [
            mention
            for mention in (anchor, *reversed(anchors))
            if _is_allowed_speaker(field, mention.span, analyzed.conversation)
        ]
        retracted = find_retracted_anchor(anchors, analyzed.conversation)
        if allowed:
            yield PointedValue(Candidate(value, allowed[0].spans), probability, bool(retracted))
        latest = retracted and resolve_latest_anchor(retracted, by_id)
        if latest and latest is not retracted and latest.id in group_by_id:
            yield PointedValue(Candidate(group_by_id[latest.id][0], latest.spans), probability)

    values: list[PointedValue] = []
    for scored in spans:
        overlaps = {id: _measure_overlap(by_id[id], scored.span) for id in group_by_id}
        nearest = by_id[max(overlaps, key=overlaps.__getitem__)] if any(overlaps.values()) else None
        if nearest and not _is_part_of_code(field, nearest, scored.span, analyzed):
            snapped = list(build_values(nearest, scored.probability))
        elif field.kind or not _is_allowed_speaker(field, scored.span, analyzed.conversation):
            continue
        else:
            candidate = Candidate(parse_span(field, scored.span, analyzed), (scored.span,))
            snapped = [PointedValue(candidate, scored.probability)]
        for value in snapped:
            _merge_value(field, values, value)
    return values


def _is_part_of_code(
    field: Field, anchor: Anchor, span: Span, analyzed: AnalyzedConversation
) -> bool:
    """Return whether `anchor` is only the digits of a code in `span`, as in "f forty one"."""
    spec = get_type_spec(field.type)
    if not spec.is_code or field.kind or anchor.kind == field.type or anchor.continuation_spans:
        return False
    code = _parse_text(spec, analyzed.conversation.get_quote(span), None)
    return code is not None and not code.replace("-", "").isdecimal()


def _merge_value(field: Field, values: list[PointedValue], new: PointedValue) -> None:
    for index, value in enumerate(values):
        if is_equivalent(field, value.candidate, new.candidate):
            values[index] = replace(value, probability=value.probability + new.probability)
            return
    values.append(new)


def _parse_text(spec: FieldTypeSpec, text: str, now: datetime | None) -> Value | None:
    if spec.parse_span:
        return spec.parse_span(text)
    if spec.source != "anchor" or spec.has_recognizer or "*" in text:
        return None
    return parse_value(spec.name, text, now)


def parse_span(field: Field, span: Span, analyzed: AnalyzedConversation) -> Value | None:
    """Parse a span that no suitable anchor covers. None marks a value that cannot be read.

    A type with a recogniser is parsed only if its value does not depend on the surrounding words:
    a small number, a code, or a deadline with no date. Part of another anchor (三十 in 一百三十) is
    never a value, except that a type without a recogniser may be part of a name or an address.
    """
    spec, conversation = get_type_spec(field.type), analyzed.conversation
    is_fragment = any(
        anchor.span.overlaps(span) and (anchor.start < span.start or span.end < anchor.end)
        for anchor in analyzed.anchors
        if spec.has_recognizer or get_type_spec(anchor.kind).source != "name"
    )
    if is_fragment or field.kind:
        return None
    text = conversation.get_quote(span)
    now = conversation.get_reference_time(conversation.get_turn(span.turn))
    value = _parse_text(spec, text, now)
    return value if matches_pattern(field, str(value), text) else None

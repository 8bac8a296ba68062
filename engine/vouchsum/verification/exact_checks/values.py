"""Check that each amount, date, number and identifier of a claim occurs in the conversation."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from vouchsum.core.anchor import Anchor, Mention, Value
from vouchsum.core.conversation import Span
from vouchsum.core.scenario import Field
from vouchsum.fields.types import format_value, get_type_spec
from vouchsum.fields.types.spec import to_comparison_key
from vouchsum.fields.value_matching import (
    get_bounds,
    get_component_numbers,
    is_turn_date,
    mention_matches_anchor,
)
from vouchsum.language.lexicon import compile_pattern
from vouchsum.language.mentions import find_mentions
from vouchsum.language.normalization import normalize_text
from vouchsum.language.parsers.numerals import find_numerals
from vouchsum.verification.exact_checks.attribution import check_speaker, find_stating_role
from vouchsum.verification.exact_checks.index import ConversationIndex
from vouchsum.verification.exact_checks.withdrawals import check_superseded, describes_change
from vouchsum.verification.findings import Finding, build_finding

_MIN_READ_BACK_SIMILARITY = 90  # percent
_ALTERNATIVE_CONNECTOR = compile_pattern("<<verification.alternative_connector>>")
_INDEFINITE_DAY = compile_pattern("<<verification.indefinite_day>>")
_DAY_MARKER = compile_pattern("<<verification.day_marker>>")
_LIMIT_PREFIX = compile_pattern("<<verification.limit_prefix>>$")
_LIMIT_SUFFIX = compile_pattern("<<verification.limit_suffix>>")
# A claim can derive "both cards" or "three options" by counting.
_COUNTABLE_NUMBERS = {Decimal(count) for count in (1, 2, 3)}


def check_values(index: ConversationIndex, text: str) -> tuple[list[Finding], list[list[Anchor]]]:
    """Return the findings against the values in `text`, and the anchors that match each value."""
    findings: list[Finding] = []
    anchor_groups = []
    for mention in find_mentions(text, index.conversation.started_at):
        if mention.kind == "deadline":  # the date or duration inside it is checked
            continue
        mention_text = text[mention.start : mention.end]
        if anchors := index.find_matching_anchors(mention_text, _relax_limit(text, mention)):
            anchor_groups.append(anchors)
            if mention.kind in ("money", "time") and not mention.readings:
                findings += _check_readings(index, anchors)
            if not describes_change(text):
                findings += check_superseded(index, mention_text, anchors)
            if mention.kind == "money" and (role := find_stating_role(text)):
                spans = [anchor.span for anchor in anchors]
                findings += check_speaker(index, mention_text, spans, role)
        elif not _occurs_without_anchor(index, mention_text, mention):
            findings.append(report_missing_value(index, mention_text, mention))
    return findings, anchor_groups


def report_missing_value(index: ConversationIndex, text: str, mention: Mention) -> Finding:
    """Return the finding for a `mention` that matches no anchor, citing the most similar one."""
    from rapidfuzz.fuzz import ratio

    for anchor in index.note_anchors:
        if mention_matches_anchor(text, mention, anchor):
            return build_finding("only_in_note", index.language, text=text, turn=anchor.turn)
    anchors = [anchor for anchor in index.anchors if anchor.kind == mention.kind]
    if not anchors:
        return build_finding("not_said", index.language, text=text)
    formatted = format_value(mention.kind, mention.value, "en")
    nearest = max(
        anchors, key=lambda anchor: ratio(format_value(anchor.kind, anchor.value, "en"), formatted)
    )
    return build_finding(
        "other_value", index.language, nearest.span, text=text, quote=nearest.quote
    )


def check_ambiguous_value(index: ConversationIndex, anchors: Sequence[Anchor]) -> Iterator[Finding]:
    """Report a value whose last mention is one of two alternatives: "$35, or maybe $53"."""
    conversation, last = index.conversation, anchors[-1]
    for other in index.anchors:
        if (other.turn, other.kind) != (last.turn, last.kind) or other.value == last.value:
            continue
        first, second = sorted((last, other), key=lambda anchor: anchor.start)
        connector = conversation.get_quote(Span(last.turn, first.end, second.start))
        if _ALTERNATIVE_CONNECTOR.fullmatch(normalize_text(connector)):
            span = Span(last.turn, first.start, second.end)
            yield build_finding("either", index.language, span, quote=conversation.get_quote(span))


def check_read_back(index: ConversationIndex, field: Field, last: Anchor) -> Iterator[Finding]:
    """Report an address that the other party then repeats with a small difference."""
    if not get_type_spec(field.type).is_indivisible:
        return
    from rapidfuzz.fuzz import ratio

    get_turn, own = index.conversation.get_turn, to_comparison_key(last.value)
    for other in index.anchors[index.anchors.index(last) :]:
        if other.kind != last.kind or get_turn(other.turn).speaker == get_turn(last.turn).speaker:
            continue
        shorter, longer = sorted((own, to_comparison_key(other.value)), key=len)
        if shorter not in longer and ratio(shorter, longer) >= _MIN_READ_BACK_SIMILARITY:
            yield build_finding("ambiguous", index.language, other.span, quote=other.value)


def check_field_precision(
    index: ConversationIndex, field: Field, value: Value, anchors: Sequence[Anchor]
) -> Iterator[Finding]:
    """Report a `value` that is more definite than all the `anchors` that give it."""
    spec, last = get_type_spec(field.type), anchors[-1]
    if key := spec.resolved_key:
        stated = [a.value[key] if a.kind == field.type else a.value for a in anchors]
        if value[key] and value[key] not in stated:
            yield build_finding("unknown_date", index.language, last.span, text=last.quote)
    elif not spec.is_identifier:
        yield from _check_readings(index, anchors)
        if all(get_bounds(a) or (a.kind == "time" and a.approximate) for a in anchors):
            yield build_finding("inexact", index.language, last.span, quote=last.quote)


def _check_readings(index: ConversationIndex, anchors: Sequence[Anchor]) -> Iterator[Finding]:
    if all(anchor.span in index.ambiguous_spans for anchor in anchors):
        last = anchors[-1]
        yield build_finding("ambiguous", index.language, last.span, quote=last.quote)


def _relax_limit(text: str, mention: Mention) -> Mention:
    """Let "within 5 days" match the upper end of "3 to 5 days"."""
    is_limit = mention.kind == "duration" and (
        _LIMIT_PREFIX.search(normalize_text(text[: mention.start]))
        or _LIMIT_SUFFIX.match(normalize_text(text), mention.end)
    )
    return replace(mention, approximate=True) if is_limit else mention


def _occurs_without_anchor(index: ConversationIndex, text: str, mention: Mention) -> bool:
    """Return whether the value occurs as a bare number, a timestamp or a count.

    The entailment model then decides what that number refers to.
    """
    text = normalize_text(text)
    numbers = {value for _, _, value, _ in find_numerals(text)}
    if mention.bounds:
        return set(mention.bounds) <= index.exact_numbers
    if mention.kind == "time":
        return bool(mention.value) and _is_unparsed_time(index, mention.value)
    if mention.kind == "date":
        return bool(
            _INDEFINITE_DAY.fullmatch(text)
            or is_turn_date(text, mention, index.conversation)
            or re.search(rf"(?<![0-9十下上]){re.escape(text)}(?![0-9])", index.unparsed_text)
            or (not _DAY_MARKER.search(text) and numbers and numbers <= index.exact_numbers)
        )
    if get_type_spec(mention.kind).is_incidental:
        is_countable = mention.kind == "number" or not any(map(get_bounds, index.anchors))
        known_numbers = index.exact_numbers | (_COUNTABLE_NUMBERS if is_countable else set())
        readings = (numbers, get_component_numbers([mention]) - {0})
        return any(reading and reading <= known_numbers for reading in readings)
    return mention.kind == "reference" and text in index.transcript


def _is_unparsed_time(index: ConversationIndex, time: str) -> bool:
    """Return whether `time` is a turn's timestamp, or a bare number such as "four thirty"."""
    conversation = index.conversation
    stamps = map(conversation.get_reference_time, conversation.turns)
    hour, minute = map(Decimal, time.split(":"))
    forms = {(h + minute / 100) * scale for h in (hour, hour % 12 or 12) for scale in (1, 100)}
    return any(stamp and f"{stamp:%H:%M}" == time for stamp in stamps) or any(
        numeral.value in forms for numeral in find_numerals(index.unparsed_text)
    )

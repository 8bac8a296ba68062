"""The anchors that an LLM may choose for each field, and the candidates that its answers name."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from vouchsum.core.anchor import Anchor, Value, to_list
from vouchsum.core.conversation import Span, Turn
from vouchsum.core.draft import AnalyzedConversation, Candidate
from vouchsum.core.scenario import Field, Scenario
from vouchsum.drafting.segmentation import Segment
from vouchsum.fields.candidates import (
    find_retracted_anchor,
    group_anchors_by_value,
    has_role,
    is_anchored,
)
from vouchsum.fields.comparison import is_same_field_value
from vouchsum.fields.types import get_type_spec, parse_value
from vouchsum.language.quote_matching import find_quote_spans

_ANCHOR_ID = re.compile(r"[ax]\d+")  # the prompt's example cites x0 and x1
_EMPTY_ANSWERS: tuple[object, ...] = (None, "", "null", "none", "n/a", [], {})
_MAX_TURN_DIGITS = 9


class _InvalidAnswerError(Exception):
    """An answer that is not a value of its field."""


class AnswerParser:
    """Maps answers about one conversation to candidates of the scenario's fields."""

    def __init__(self, scenario: Scenario, analyzed: AnalyzedConversation) -> None:
        self._currency, self._conversation = scenario.currency, analyzed.conversation
        self._anchor_ids = {anchor.id for anchor in analyzed.anchors}
        # By field and anchor id: the field's value, and all anchors of that value.
        self._choices = {
            field: {
                anchor.id: (value, anchors)
                for value, anchors in group_anchors_by_value(field, analyzed)
                for anchor in anchors
            }
            for parent in scenario.fields.values()
            for field in parent.fields or (parent,)
            if is_anchored(field)
        }

    def list_anchor_choices(
        self, fields: Sequence[Field], segment: Segment
    ) -> dict[Field, list[Anchor]]:
        """Return the eligible anchors of `segment` for each anchored field or part of a group."""
        parts = (part for field in fields for part in field.fields or (field,))
        return {p: self._list_eligible_anchors(p, segment) for p in parts if p in self._choices}

    def parse_answers(
        self, field: Field, answers: Any, segment: Segment
    ) -> tuple[tuple[Candidate, ...], bool]:
        """Return the candidates in one answer or a list of them, and whether all were valid."""
        candidates, is_valid = [], True
        for answer in to_list(answers):
            try:
                candidates.append(self._parse_answer(field, answer, segment))
            except _InvalidAnswerError:
                is_valid = False
        return tuple(filter(None, candidates)), is_valid

    def _list_eligible_anchors(self, field: Field, segment: Segment) -> list[Anchor]:
        return [
            anchor
            for anchor in segment.anchors
            if anchor.id in self._choices[field]
            and _is_eligible_speaker(self._conversation.get_turn(anchor.turn), field)
        ]

    def _parse_answer(self, field: Field, answer: Any, segment: Segment) -> Candidate | None:
        """Return None if `answer` is empty or names a withdrawn value."""
        if (answer.strip().lower() if isinstance(answer, str) else answer) in _EMPTY_ANSWERS:
            return None
        if field.fields:
            return self._parse_group(field, answer, segment)
        turn = None
        if isinstance(answer, Mapping):
            turn = parse_turn_number(answer.get("turn"))
            answer = next((answer[key] for key in ("option", "words") if key in answer), ...)
            if answer in (None, ""):
                return None
        if not isinstance(answer, str | int | float):
            raise _InvalidAnswerError
        cited_spans = tuple(span for span in segment.spans if span.turn == turn)
        text = str(answer).strip()
        if field.options:
            return Candidate(_parse_option(field, text), cited_spans)
        if text in self._anchor_ids or (turn is None and _ANCHOR_ID.fullmatch(text)):
            return self._resolve_anchor(field, text)
        return self._parse_text(field, text, cited_spans, segment)

    def _parse_group(self, field: Field, answer: Any, segment: Segment) -> Candidate | None:
        if not isinstance(answer, Mapping):
            raise _InvalidAnswerError
        parts = {
            part.name: self._parse_answer(part, answer.get(part.name), segment)
            for part in field.fields
        }
        if not any(parts.values()):
            return None
        return Candidate(
            {name: part.value if part else None for name, part in parts.items()},
            tuple(span for part in parts.values() if part for span in part.spans),
        )

    def _resolve_anchor(self, field: Field, anchor_id: str) -> Candidate | None:
        """Follow the anchor's corrections, in any segment. Return None if it is withdrawn."""
        choices = self._choices.get(field, {})
        if anchor_id not in choices:
            raise _InvalidAnswerError
        for _ in choices:  # bounds the length of a chain of corrections
            value, anchors = choices[anchor_id]
            retracted = find_retracted_anchor(anchors, self._conversation)
            if not retracted or not retracted.corrected:
                break
            if retracted.corrected.replacement is None:
                return None
            if retracted.corrected.replacement not in choices:
                break  # the verifier reports the correction
            anchor_id = retracted.corrected.replacement
        return Candidate(value, next((a for a in anchors if a.id == anchor_id), anchors[0]).spans)

    def _parse_text(
        self, field: Field, text: str, cited_spans: tuple[Span, ...], segment: Segment
    ) -> Candidate | None:
        """Text that `segment` lacks gives a candidate with no span, which the verifier reports."""
        conversation = self._conversation
        if get_type_spec(field.type).source == "text" and not field.kind:
            return Candidate(text, cited_spans)
        search_spans = (*cited_spans, *reversed(segment.spans))
        span = self._locate_text(text, search_spans)
        if not is_anchored(field):
            return Candidate(conversation.get_quote(span), (span,)) if span else Candidate(text)
        turn = conversation.get_turn((span or search_spans[0]).turn)
        value = parse_value(field.type, text, conversation.get_reference_time(turn), self._currency)
        if anchor := self._match_anchor(field, value, span, segment):
            return self._resolve_anchor(field, anchor.id)
        if value is None:
            raise _InvalidAnswerError
        return Candidate(value, (span,) if span else ())

    def _match_anchor(
        self, field: Field, value: Value, span: Span | None, segment: Segment
    ) -> Anchor | None:
        """Return the last anchor that has `value`, or else the only one that overlaps `span`."""
        choices, anchors = self._choices[field], self._list_eligible_anchors(field, segment)
        for anchor in reversed(anchors):
            if value and is_same_field_value(field, choices[anchor.id][0], value):
                return anchor
        if not span or (value and get_type_spec(field.type).is_numeric):
            return None  # 三十块 overlaps 一百三十块, but is another amount
        overlapping = [anchor for anchor in anchors if any(map(span.overlaps, anchor.spans))]
        return overlapping[0] if len(overlapping) == 1 else None

    def _locate_text(self, text: str, spans: Sequence[Span]) -> Span | None:
        conversation = self._conversation
        for span in spans:
            excerpt = replace(conversation.get_turn(span.turn), text=conversation.get_quote(span))
            if match := next(find_quote_spans(text, replace(conversation, turns=(excerpt,))), None):
                return Span(span.turn, span.start + match.start, span.start + match.end)
        return None


def parse_turn_number(answer: Any) -> int | None:
    text = str(answer)
    return int(text) if text.isdecimal() and len(text) <= _MAX_TURN_DIGITS else None


def _is_eligible_speaker(turn: Turn, field: Field) -> bool:
    return turn.role == "unknown" or has_role(turn, field.speaker)


def _parse_option(field: Field, text: str) -> str | bool:
    for option in field.options:
        if str(option.value).casefold() == text.casefold():
            return option.value
    raise _InvalidAnswerError

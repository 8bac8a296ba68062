"""The drafter's requests: static instructions from the scenario, then the conversation."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, partial
from typing import Any

from vouchsum.backends.llm.client import LlmRequest
from vouchsum.backends.llm.prompts import build_turn_data, render_prompt
from vouchsum.core.anchor import Anchor
from vouchsum.core.draft import ConversationContext, Draft
from vouchsum.core.localization import Language
from vouchsum.core.scenario import Field, Scenario
from vouchsum.drafting.answer_parser import AnswerParser
from vouchsum.drafting.questions import build_questions, select_doubtful_fields
from vouchsum.drafting.response_schema import ResponseSchemaBuilder
from vouchsum.drafting.segmentation import Segment, split_segments
from vouchsum.fields.candidates import render_candidate
from vouchsum.fields.confidence import get_threshold
from vouchsum.fields.stated_values import is_needed_in_narrative
from vouchsum.fields.types import FIELD_TYPES

type Feedback = Mapping[str, Sequence[str]]  # by field name: the failed claims and their findings

_INSTRUCTION_PARTS = ("role", "fields", "constraints", "examples")


class PromptBuilder:
    """Builds the requests about one conversation."""

    def __init__(
        self,
        scenario: Scenario,
        context: ConversationContext,
        local: Draft,
        feedback: Feedback | None = None,
        *,
        narrow: bool,
        terse: bool = False,
    ) -> None:
        """Ask for the fields that `local` leaves in doubt or, in a retry, for those in `feedback`.

        `narrow` constrains each schema to its segment. `terse` requests no narrative.
        """
        self._scenario, self._local, self._feedback = scenario, local, feedback or {}
        self._narrow, self._terse = narrow, terse or bool(feedback)
        names = list(self._feedback) or select_doubtful_fields(scenario, local, context)
        self.questions = build_questions(scenario, names, local, context)
        self.conversation = context.conversation
        self.answer_parser = AnswerParser(scenario, context)
        self.segments = split_segments(context.conversation, context.anchors)
        self.is_flat = self._terse and len(self.segments) == 1  # the reply is the object of fields

    @cached_property
    def instructions(self) -> str:
        """The system message, which contains no conversation text."""
        language = self.conversation.language
        data = {
            "title": self._scenario.title[language],
            "fields": [_build_field_data(f, language) for f in self._scenario.fields.values()],
            "types": _group_types_by_source(),
            "terse": self._terse,
            "whole": len(self.segments) == 1,
        }
        parts = (self._render_part(part, data) for part in _INSTRUCTION_PARTS)
        return "\n\n".join(filter(None, parts))

    def build_draft_requests(self) -> list[LlmRequest]:
        """Return one request per segment, or none if there is nothing to ask."""
        if self._terse and not self.questions.fields:
            return []
        return [self._build_draft_request(segment) for segment in self.segments]

    def build_narrative_request(self, facts: Sequence[Mapping[str, Any]]) -> LlmRequest:
        """Request one narrative from all segments' `facts` and the local model's values."""
        title = self._scenario.title[self.conversation.language]
        return LlmRequest(
            purpose="narrative",
            instructions=self._render_part("narrative", {"title": title}),
            data={"facts": facts, "settled": self._render_values(self._scenario.fields.values())},
            render_message=partial(self._render_part, "facts"),
            schema=ResponseSchemaBuilder({} if self._narrow else None).build_narrative_schema(),
            required_keys={"narrative": list},
        )

    def _build_draft_request(self, segment: Segment) -> LlmRequest:
        fields, is_single_segment = self.questions.fields, len(self.segments) == 1
        choices = self.answer_parser.list_anchor_choices(fields, segment)
        has_narrative = is_single_segment and not self._terse
        needed_fields = [f for f in self._scenario.fields.values() if is_needed_in_narrative(f)]
        data = {
            "turns": build_turn_data(segment.get_turns(self.conversation)),
            "anchors": _build_anchor_data(segment, choices),
            "settled": self._render_values(needed_fields) if has_narrative else [],
            "findings": [{"field": n, "texts": list(texts)} for n, texts in self._feedback.items()],
        }
        asked = {"asked": [field.name for field in fields]}  # names, which must not be masked
        anchor_ids = {f: [anchor.id for anchor in anchors] for f, anchors in choices.items()}
        schema_builder = ResponseSchemaBuilder(anchor_ids if self._narrow else None)
        return LlmRequest(
            purpose="retry" if self._feedback else "draft",
            instructions=self.instructions,
            data=data,
            render_message=lambda masked: self._render_part("conversation", {**masked, **asked}),
            schema=schema_builder.build_draft_schema(
                fields, terse=self._terse, is_single_segment=is_single_segment
            ),
            required_keys={"fields": dict} if fields and not self.is_flat else {},
        )

    def _render_values(self, fields: Iterable[Field]) -> list[str]:
        """Return the statements of the supported values that give away no requested field."""
        return [
            render_candidate(field, candidate, self.conversation)
            for field in fields
            for candidate in self._local.values.get(field.name, ())
            if candidate.score >= get_threshold(field)
            and (len(self.segments) > 1 or field not in self.questions.fields)
        ]

    def _render_part(self, part: str, data: Mapping[str, Any]) -> str:
        return render_prompt(self._scenario, part, self.conversation.language, data)


def _group_types_by_source() -> dict[str, list[str]]:
    names: dict[str, list[str]] = {}
    for spec in FIELD_TYPES.values():
        names.setdefault(spec.source, []).append(spec.name)
    return names


def _build_anchor_data(
    segment: Segment, choices: Mapping[Field, Sequence[Anchor]]
) -> list[dict[str, Any]]:
    field_names = defaultdict(list)
    for field, anchors in choices.items():
        for anchor in anchors:
            field_names[anchor.id].append(field.name)
    return [
        {
            "id": anchor.id,
            "turn": anchor.turn,
            # The quote of a number that spans several turns is only its first fragment.
            "words": str(anchor.value) if anchor.continuation_spans else anchor.quote,
            "fields": field_names[anchor.id],
            "corrected": bool(anchor.corrected),
        }
        for anchor in segment.anchors
        if anchor.id in field_names
    ]


def _build_field_data(field: Field, language: Language) -> dict[str, Any]:
    return {
        "name": field.name,
        "type": field.type,
        "ask": field.ask[language],
        "many": field.is_list,
        "speaker": field.speaker,
        "options": [
            {
                "json": json.dumps(option.value, ensure_ascii=False),
                "meaning": option.statement[language],
            }
            for option in field.options
        ],
        "fields": [_build_field_data(part, language) for part in field.fields],
    }

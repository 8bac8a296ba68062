"""Build the model's queries for a field."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property

from vouchsum.core.draft import AnalyzedConversation, Candidate
from vouchsum.core.entailment import EntailmentQuery
from vouchsum.core.scenario import Field, Option
from vouchsum.fields.model_text import (
    OPEN_SLOT,
    UNKNOWN_SLOT,
    format_query,
    render_claim,
    render_turns,
)
from vouchsum.fields.statements import (
    build_default_statement,
    fill_template,
    format_field_value,
    get_option,
    render_with_text,
)
from vouchsum.language.normalization import RenderedText


class QueryBuilder:
    def __init__(self, analyzed: AnalyzedConversation) -> None:
        self._analyzed = analyzed
        self._language = analyzed.conversation.language

    @cached_property
    def _rendered_turns(self) -> dict[int, RenderedText]:
        return render_turns(self._analyzed)

    def render_value(self, field: Field, candidate: Candidate) -> str:
        """Return the value as the model reads it in the conversation."""
        if field.options or not candidate.spans:
            return render_claim(
                format_field_value(field, candidate.value, self._language), self._analyzed
            )
        span = candidate.spans[0]
        return self._rendered_turns[span.turn].render_range(span.start, span.end)

    def build_open_query(self, field: Field) -> EntailmentQuery:
        statement = render_with_text(field, OPEN_SLOT, self._language)
        text = format_query(statement, field.type, field.is_list, field.speaker)
        return EntailmentQuery(text, is_open=True, hints=field.examples, group_key=field.name)

    def build_option_query(self, field: Field, option: Option) -> EntailmentQuery:
        text = format_query(option.statement[self._language], field.type, False, field.speaker)
        return EntailmentQuery(text, hints=option.examples, group_key=field.name)

    def build_label_query(self, field: Field, option: Option) -> EntailmentQuery:
        """Return the option's query in a second wording, "FIELD LABEL: OPTION LABEL".

        A label that is only the field's name may mean little, so `ask` replaces it.
        """
        has_label = field.label[self._language] != field.name.replace("_", " ")
        statement = build_default_statement(field.label if has_label else field.ask, option.label)
        return self.build_option_query(field, replace(option, statement=statement))

    def build_value_query(self, field: Field, candidate: Candidate) -> EntailmentQuery:
        """Return the field's statement, filled with the value. Not for groups."""
        if option := get_option(field, candidate.value):
            return self.build_option_query(field, option)
        statement = render_with_text(field, self.render_value(field, candidate), self._language)
        text = format_query(statement, field.type, field.is_list, field.speaker)
        turns = tuple(dict.fromkeys(span.turn for span in candidate.spans))
        return EntailmentQuery(text, turns=turns, hints=field.examples, group_key=field.name)

    def build_group_query(
        self, group: Field, known: Mapping[str, Candidate], open_part: Field | None = None
    ) -> EntailmentQuery:
        """Return the group's statement with the `known` parts filled in, asking for `open_part`."""
        slots = {
            p.name: self.render_value(p, known[p.name]) for p in group.fields if p.name in known
        }
        if open_part:
            slots[open_part.name] = OPEN_SLOT
        statement = fill_template(
            group.statement[self._language], lambda name: slots.get(name, UNKNOWN_SLOT)
        )
        asked = open_part or group
        text = format_query(statement, asked.type, group.is_list and not known, asked.speaker)
        turns = tuple(dict.fromkeys(span.turn for part in known.values() for span in part.spans))
        return EntailmentQuery(text, bool(open_part), turns, group.examples, group.name)

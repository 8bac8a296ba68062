"""The JSON Schema of a drafter's response, generated from the scenario's fields."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from vouchsum.core.json_tree import build_object_schema
from vouchsum.core.scenario import Field
from vouchsum.drafting.narrative import MAX_SENTENCES
from vouchsum.fields.candidates import is_anchored
from vouchsum.fields.types import get_type_spec

type Schema = dict[str, Any]

FACT_KEYS = ("subject", "action", "object", "time")
_MAX_SENTENCE_CHARS = 250
_TURN_PROPERTY = {"turn": {"type": "integer"}}
_QUOTE_REFERENCE = {"$ref": "#/$defs/said"}


@dataclass(frozen=True)
class ResponseSchemaBuilder:
    """With `anchor_ids`, a field can name only its eligible anchors.

    Every array and string is then bounded too, so that a small model's output ends. Hosted
    providers' strict subset does not support those bounds.
    """

    anchor_ids: Mapping[Field, Sequence[str]] | None

    def build_draft_schema(
        self, fields: Sequence[Field], *, terse: bool, is_single_segment: bool
    ) -> Schema:
        """`terse` omits the narrative, or the facts from which it is written."""
        schema = build_object_schema({f.name: self._build_field_schema(f) for f in fields})
        if not (terse and is_single_segment):
            properties = {} if terse or is_single_segment else {"facts": self._build_facts_schema()}
            properties |= {"fields": schema} if fields else {}
            if is_single_segment:
                sentence = self._build_string_schema(max_length=_MAX_SENTENCE_CHARS)
                properties["narrative"] = self._build_array_schema(
                    sentence, max_items=MAX_SENTENCES
                )
            elif fields:
                name = {"type": "string", "enum": [field.name for field in fields]}
                properties["revised"] = self._build_array_schema(name, max_items=len(fields))
            schema = build_object_schema(properties)
        # One definition for all fields keeps a schema under Azure's limit of 100 properties.
        quote = {**_TURN_PROPERTY, "words": self._build_string_schema(max_length=300)}
        return {**schema, "$defs": {"said": build_object_schema(quote)}}

    def build_narrative_schema(self) -> Schema:
        """Each sentence cites its turns, which guide retrieval in a long conversation."""
        sentence = build_object_schema(
            {
                "turns": self._build_array_schema({"type": "integer"}, max_items=4),
                "text": self._build_string_schema(max_length=_MAX_SENTENCE_CHARS),
            }
        )
        sentences = self._build_array_schema(sentence, max_items=MAX_SENTENCES)
        return build_object_schema({"narrative": sentences})

    def _build_field_schema(self, field: Field) -> Schema:
        variants = self._list_value_schemas(field)
        if field.is_list:
            item = variants[0] if len(variants) == 1 else {"anyOf": variants}
            return self._build_array_schema(item, max_items=24)
        return {"anyOf": [*variants, {"type": "null"}]}

    def _list_value_schemas(self, field: Field) -> list[Schema]:
        if field.fields:
            parts = {part.name: self._build_field_schema(part) for part in field.fields}
            return [build_object_schema(parts)]
        if field.options:
            if get_type_spec(field.type).is_boolean:
                return [{"type": "boolean"}]
            return [{"type": "string", "enum": [option.value for option in field.options]}]
        if not is_anchored(field):
            return [_QUOTE_REFERENCE]
        if self.anchor_ids is None:
            return [{"type": "string"}, _QUOTE_REFERENCE]
        ids = list(self.anchor_ids[field])
        return [{"type": "string", "enum": ids}, _QUOTE_REFERENCE] if ids else [_QUOTE_REFERENCE]

    def _build_facts_schema(self) -> Schema:
        fact = _TURN_PROPERTY | dict.fromkeys(FACT_KEYS, self._build_string_schema(max_length=80))
        return self._build_array_schema(build_object_schema(fact), max_items=8)

    def _build_array_schema(self, item: Schema, *, max_items: int) -> Schema:
        bounds = {} if self.anchor_ids is None else {"maxItems": max_items}
        return {"type": "array", "items": item, **bounds}

    def _build_string_schema(self, *, max_length: int) -> Schema:
        bounds = {} if self.anchor_ids is None else {"maxLength": max_length}
        return {"type": "string", **bounds}

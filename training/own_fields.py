"""Slots and claim groups for the fields that a dialogue declares itself."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from training import corpus
from training.labels import CONTRADICTED, NOT_STATED, SUPPORTED
from training.rendering import LabelRenderer, build_field
from vouchsum.core.conversation import Span
from vouchsum.core.localization import LocalizedText
from vouchsum.fields.model_text import UNKNOWN_SLOT, format_query
from vouchsum.fields.statements import build_default_statement
from vouchsum.fields.types import get_type_spec

_ANSWERS = {"yes": LocalizedText("是", "yes"), "no": LocalizedText("否", "no")}
_SPEAKER_TAG_RATE = 0.2


def _join_answer(renderer: LabelRenderer, ask: str, answer: str) -> str:
    return build_default_statement(LocalizedText(ask, ask), LocalizedText(answer, answer))[
        renderer.language
    ]


def _select_speaker(
    renderer: LabelRenderer, label: corpus.ValueLabel, spans: Sequence[Span]
) -> str | None:
    roles = {renderer.conversation.get_turn(span.turn).role for span in spans}
    is_promise = get_type_spec(label.type).is_promise
    if not spans and not is_promise:
        roles = {renderer.rng.choice(["agent", "customer"])}
    elif not spans:
        is_customer = re.search("customer|caller|客户", label.ask, re.IGNORECASE)
        is_agent = re.search("agent|客服|坐席", label.ask, re.IGNORECASE)
        roles = {"customer" if is_customer and not is_agent else "agent"}
    is_tagged = is_promise or renderer.rng.random() < _SPEAKER_TAG_RATE
    return roles.pop() if is_tagged and roles in ({"agent"}, {"customer"}) else None


def build_value_slot(renderer: LabelRenderer, label: corpus.ValueLabel) -> dict | None:
    items = [
        list(filter(None, (renderer.locate_quote(quote, label.turns) for quote in item)))
        for item in label.items
    ]
    speaker = _select_speaker(renderer, label, [span for item in items for span in item])
    field = replace(build_field(label.type), speaker=speaker)
    statements = [_join_answer(renderer, label.ask, "{value}")]
    statements += [label.statement.replace("{}", "{value}")] if label.statement else []
    # Experts often declare a name or an address as plain text.
    spec = get_type_spec(label.type)
    types = [label.type] * 3 + (["text"] if spec.takes_span_text and not spec.is_promise else [])
    templates = [format_query(s, t, label.is_list, speaker) for s in statements for t in types]
    distractors = renderer.render_quotes(label.distractors)
    if spec.source == "text":
        others = [v for v in renderer.dialogue.values if v is not label and v.type == label.type]
        distractors += renderer.render_quotes(item[0] for v in others for item in v.items)[:1]
    slot = renderer.build_slot(field, templates, items, label.turns, distractors)
    other_values = {q for v in renderer.dialogue.values for item in v.items for q in item}
    # Without its turns, the field is empty, unless a distractor is its earlier value.
    is_removable = not spec.is_passage and set(label.distractors) <= other_values
    return slot and slot | {"is_removable": is_removable}


def build_option_group(renderer: LabelRenderer, label: corpus.OptionLabel) -> list[dict]:
    group = []
    for name, statement in label.options.items():
        answer = _ANSWERS[name][renderer.language] if label.is_boolean else name
        texts = [_join_answer(renderer, label.ask, answer), *filter(None, [statement])]
        verdict = SUPPORTED if name == label.answer else CONTRADICTED
        group.append(
            renderer.build_claim(texts, verdict if label.answer else NOT_STATED, label.turns)
        )
    return group


def _fill_group(
    renderer: LabelRenderer, label: corpus.GroupLabel, values: Sequence[str | None]
) -> list[str]:
    separator = LocalizedText("，", ", ")[renderer.language]
    space = LocalizedText("", " ")[renderer.language]
    parts = [f"{name}{space}{{{n}}}" for n, (_, name) in enumerate(label.parts, 1)]
    templates = [_join_answer(renderer, label.ask, separator.join(parts)), label.statement]
    slots = dict(enumerate(values, 1))
    return [
        re.sub(r"\{(\d)\}", lambda match: slots.get(int(match[1])) or UNKNOWN_SLOT, template)
        for template in filter(None, templates)
    ]


def _render_items(renderer: LabelRenderer, label: corpus.GroupLabel) -> list[list[str | None]]:
    return [
        [value and (renderer.render_quotes([value], label.turns) or [None])[0] for value in item]
        for item in label.items
    ]


def build_part_slots(renderer: LabelRenderer, label: corpus.GroupLabel) -> Iterator[dict]:
    """Yield a slot for each part, given each combination of the parts before it."""
    items = _render_items(renderer, label)
    for index, (type, _) in enumerate(label.parts):
        for known in dict.fromkeys(tuple(item[:index]) for item in items or [[None] * index]):
            matching = [item[index] for item in items if tuple(item[:index]) == known]
            values = list(dict.fromkeys(filter(None, matching)))
            statements = _fill_group(renderer, label, [*known, "{value}"])
            yield {
                "templates": [format_query(s, type, not any(known), None) for s in statements],
                "items": [[value] for value in values],
                "true_values": [],
                "false_values": [],
                "turns": renderer.to_indexes(label.turns) if values else [],
            }


def build_item_groups(renderer: LabelRenderer, label: corpus.GroupLabel) -> Iterator[list[dict]]:
    items = _render_items(renderer, label)
    for item in items:
        variants = []
        for index, (type, _) in enumerate(label.parts):
            values = [other[index] for other in items]
            if not get_type_spec(type).is_passage:
                spans = [renderer.locate_quote(i[index] or "", label.turns) for i in label.items]
                correct = list(filter(None, spans))
                values += renderer.generate_distractors(build_field(type), correct, ())[:2]
            variants += [[*item[:index], v, *item[index + 1 :]] for v in values if v]
        yield [
            renderer.build_claim(
                [
                    format_query(s, "group", False, None)
                    for s in _fill_group(renderer, label, values)
                ],
                SUPPORTED if values is item else CONTRADICTED,
                label.turns,
            )
            for values in (item, *(variant for variant in variants if variant not in items))
        ]

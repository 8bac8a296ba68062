"""Slots and claim groups for the fields of a shipped scenario, and for matters."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

import yaml

from training import corpus
from training.labels import CONTRADICTED, NOT_STATED, SUPPORTED
from training.rendering import LabelRenderer, build_field
from vouchsum.config import load_scenario
from vouchsum.core.conversation import Span
from vouchsum.core.localization import LocalizedText
from vouchsum.core.scenario import Field, Scenario
from vouchsum.drafting.note import is_main_request
from vouchsum.evaluation.matching import matches_label
from vouchsum.fields.candidates import group_anchors_by_value, has_role
from vouchsum.fields.issues import ANSWER_STATEMENT, REQUEST_STATEMENT
from vouchsum.fields.model_text import format_query
from vouchsum.fields.snapping import takes_span_text
from vouchsum.fields.statements import build_default_statement
from vouchsum.fields.types import get_type_spec

WORDINGS = yaml.safe_load(Path(__file__).with_name("wordings.yaml").read_text("utf-8"))
_BOOLEAN_NAMES = {True: "yes", False: "no"}
_OTHER_LANGUAGE_RATE = 0.12


@cache
def get_scenario(name: str) -> Scenario:
    return load_scenario(name)[0]


def list_scenario_fields(renderer: LabelRenderer) -> Iterator[Field]:
    dialogue = renderer.dialogue
    labelled = dialogue.scenario_values
    is_other_trade = dialogue.trade != "bank" and not dialogue.trade.startswith("@")
    for field in get_scenario(dialogue.scenario).fields.values() if labelled else ():
        is_service_request = "request_type" in labelled or get_type_spec(field.type).is_promise
        if is_other_trade and (field.name == "topic" or not is_service_request):
            continue
        has_no_clock = not dialogue.started_at and not dialogue.issues
        is_undated = get_type_spec(field.type).needs_reference_time and has_no_clock
        if not (field.fields or is_undated or field.name in dialogue.unlabelled_fields):
            yield field


def _list_wordings(
    renderer: LabelRenderer, own: LocalizedText, default: LocalizedText, others: list[list[str]]
) -> list[str]:
    """Return wordings to sample from uniformly, some of them in the other language."""
    own_weight = 2 if renderer.dialogue.trade[0] == "@" or renderer.dialogue.trade == "bank" else 1
    variants = [default, *(LocalizedText(*pair) for pair in others)]
    variants += [own] * own_weight * len(variants)
    other_language = "zh" if renderer.language == "en" else "en"
    return [
        variant[
            other_language if renderer.rng.random() < _OTHER_LANGUAGE_RATE else renderer.language
        ]
        for variant in variants
    ]


def build_scenario_options(renderer: LabelRenderer, field: Field) -> list[dict]:
    labels = renderer.dialogue.scenario_values.get(field.name, [])
    accepted = [name for name, _ in labels]
    is_bank = renderer.dialogue.scenario == "bank_service"
    group = []
    for option in field.options:
        name = _BOOLEAN_NAMES.get(option.value, option.value)
        if name in accepted[1:] or option.fallback:
            continue
        default = build_default_statement(field.ask, option.label)
        others = WORDINGS["options"].get(name, []) if is_bank else []
        texts = [
            format_query(text, field.type, False, field.speaker)
            for text in _list_wordings(renderer, option.statement, default, others)
        ]
        verdict = SUPPORTED if name in accepted else CONTRADICTED if labels else NOT_STATED
        group.append(renderer.build_claim(texts, verdict, labels[0][1] if labels else ()))
    return group


def _locate_label(
    renderer: LabelRenderer, field: Field, value: str, turns: Sequence[int]
) -> list[Span]:
    """Return the spans of a label, which is a quote or, for a typed field, the value itself."""
    span = renderer.locate_quote(value, turns)
    is_verbatim = takes_span_text(field) or get_type_spec(field.type).resolved_key
    if span and span.turn in turns and is_verbatim:
        return [span]
    groups = [] if takes_span_text(field) else group_anchors_by_value(field, renderer.analyzed)
    for anchor_value, anchors in groups:
        is_pointed = span and any(anchor.span.overlaps(span) for anchor in anchors)
        if (is_pointed and span.turn in turns) or matches_label(field, anchor_value, value):
            turn = renderer.conversation.get_turn
            return [a.span for a in anchors if has_role(turn(a.turn), field.speaker)]
    return [span] if span else []


def build_scenario_slot(renderer: LabelRenderer, field: Field) -> dict | None:
    labels = renderer.dialogue.scenario_values.get(field.name, [])
    if is_main_request(field) and not labels:  # it is the first matter's, never empty
        labels = [(issue.request, issue.request_turns) for issue in renderer.dialogue.issues[:1]]
        if not labels:
            return None
    items = [_locate_label(renderer, field, value, turns) for value, turns in labels]
    if items and not field.is_list:
        items = [[span for item in items for span in item]]
    default = build_default_statement(field.ask, LocalizedText("{value}", "{value}"))
    is_bank = renderer.dialogue.scenario == "bank_service"
    others = WORDINGS["values"].get(field.name, []) if is_bank else []
    templates = [
        format_query(text, field.type, field.is_list, field.speaker)
        for text in _list_wordings(renderer, field.statement, default, others)
    ]
    return renderer.build_slot(field, templates, items, [t for _, ts in labels for t in ts])


def _locate_issues(renderer: LabelRenderer) -> list[tuple[corpus.IssueLabel, Span]]:
    located = [
        (i, renderer.locate_quote(i.request, i.request_turns)) for i in renderer.dialogue.issues
    ]
    return located if all(span for _, span in located) else []


def build_issue_slots(renderer: LabelRenderer) -> Iterator[dict | None]:
    issues = _locate_issues(renderer)
    if not issues:
        return
    quote = build_field("quote")
    template = format_query(REQUEST_STATEMENT[renderer.language], "quote", True, "customer")
    turns = [turn for issue, _ in issues for turn in issue.request_turns]
    requests = [[span] for _, span in issues]
    slot = renderer.build_slot(replace(quote, speaker="customer"), [template], requests, turns)
    yield slot and slot | {"field": "requests", "is_cited_only": True}
    for issue, request in issues:
        statement = ANSWER_STATEMENT[renderer.language].replace(
            "{request}", renderer.render_span(request)
        )
        answer = issue.answer and renderer.locate_quote(issue.answer, issue.answer_turns)
        others = [
            o.answer
            for o, _ in issues
            if o.answer and not {*o.answer_turns} & {*issue.answer_turns}
        ]
        slot = renderer.build_slot(
            replace(quote, speaker="agent"),
            [format_query(statement, "quote", False, "agent")],
            [[answer]] if answer else [],
            issue.answer_turns,
            renderer.render_quotes(others),
        )
        outcome = (*corpus.OUTCOMES, None).index(issue.outcome)
        yield slot and slot | {"field": "answer", "is_cited_only": True, "outcome": outcome}

"""Decide whether a sentence states a field's value. No model is used."""

import re
from collections.abc import Iterator, Mapping
from datetime import datetime
from functools import lru_cache
from typing import get_args

from vouchsum.core.anchor import Anchor, Mention, Value
from vouchsum.core.conversation import Conversation, Turn
from vouchsum.core.draft import AnalyzedConversation
from vouchsum.core.localization import Language
from vouchsum.core.scenario import Field
from vouchsum.fields.candidates import find_anchor_candidates, is_anchored
from vouchsum.fields.comparison import is_same_field_value
from vouchsum.fields.statements import get_option
from vouchsum.fields.types import format_value, get_type_spec
from vouchsum.fields.value_matching import mention_matches_anchor
from vouchsum.language.mentions import find_mentions
from vouchsum.language.normalization import normalize_text

_TOKEN = re.compile(
    r"[0-9]+(?:\.[0-9]+)?|[a-z]+"
    r"|(?:(?<=周)|(?<=星期|礼拜))[一二三四五六]"  # 周五三点 and 十号一定 contain no longer numeral
    r"|(?:(?!一定)[零一二两三四五六七八九十百千万])+|[^\W_]"
)
_INTERNAL_PUNCTUATION = re.compile(r"(?<=[0-9]),(?=[0-9]{3})|(?<=n)['’](?=t)")


def _join_tokens(text: str) -> str:
    return " ".join(_TOKEN.findall(_INTERNAL_PUNCTUATION.sub("", normalize_text(text))))


def contains_tokens(text: str, phrase: str) -> bool:
    """Return whether `text` contains `phrase` as whole tokens, ignoring case and punctuation.

    十三天 does not contain 三天, and "can't" does not contain "can".
    """
    phrase_tokens = _join_tokens(phrase)
    return bool(phrase_tokens) and f" {phrase_tokens} " in f" {_join_tokens(text)} "


@lru_cache(maxsize=256)
def analyze_text(text: str, now: datetime | None) -> AnalyzedConversation:
    """Return `text` as a conversation of one turn, with its mentions as anchors."""
    anchors = tuple(
        Anchor("", m.kind, m.value, 0, m.start, m.end, text[m.start : m.end], m.approximate)
        for m in find_mentions(text, now)
    )
    return AnalyzedConversation(Conversation("", "en", (Turn(0, "", "unknown", text),)), anchors)


def list_stated_values(text: str, field: Field, now: datetime | None) -> list[Value]:
    """Return the values in `text` that could fill `field`. `now` resolves relative dates."""
    analyzed = analyze_text(text, now)
    candidates = find_anchor_candidates(field, analyzed) if is_anchored(field) else ()
    return [candidate.value for candidate in candidates if candidate.value is not None]


def states_value(
    text: str, field: Field, value: Value, now: datetime | None, *, include_ambiguous: bool = False
) -> bool:
    """Return whether `text` states `value`: by value if it can be parsed, or else by its tokens.

    With `include_ambiguous`, text that could mean the value also counts: a date without its month,
    a time in either half of the day, a name inside a longer token.
    """
    if option := get_option(field, value):
        return any(contains_tokens(text, option.statement[lang]) for lang in get_args(Language))
    if field.fields:
        return all(
            states_value(text, part, value[part.name], now, include_ambiguous=include_ambiguous)
            for part in field.fields
            if value.get(part.name) is not None
        )
    stated_values = list_stated_values(text, field, now)
    if any(is_same_field_value(field, value, stated) for stated in stated_values):
        return True
    if include_ambiguous and _has_compatible_mention(text, field, value, now):
        return True
    return any(
        contains_tokens(text, phrase)
        or (include_ambiguous and _is_name_inside_token(text, field, phrase))
        for phrase in _list_phrases(field, value, has_stated_values=bool(stated_values))
    )


def _has_compatible_mention(text: str, field: Field, value: Value, now: datetime | None) -> bool:
    is_approximate = isinstance(value, Mapping) and bool(value.get("approximate"))
    quote = format_value(field.type, value, "en")
    anchor = Anchor("", field.type, value, 0, 0, 0, quote, is_approximate)
    return any(
        mention_matches_anchor(a.quote, Mention(a.kind, a.value, 0, 0, a.approximate), anchor)
        for a in analyze_text(text, now).anchors
    )


def _is_name_inside_token(text: str, field: Field, name: str) -> bool:
    is_name = get_type_spec(field.type).source == "name"
    return is_name and normalize_text(name) in normalize_text(text)


def _list_phrases(field: Field, value: Value, *, has_stated_values: bool) -> Iterator[str]:
    """Yield the wordings of a value that a recogniser may miss."""
    spec = get_type_spec(field.type)
    if spec.resolved_key and has_stated_values:  # "next Friday" does not state "Friday"
        return
    if field.kind or spec.is_code or not spec.is_canonical:
        yield from {format_value(field.type, value, language) for language in get_args(Language)}


def is_needed_in_narrative(field: Field) -> bool:
    """Return whether an LLM's narrative must state the field's value: a sensitive, typed one."""
    return field.tier == "sensitive" and is_anchored(field) and not field.is_list

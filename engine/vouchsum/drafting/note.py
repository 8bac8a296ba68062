"""Word matters and labelled fields as sentences of the built-in narrative."""

import re
from collections.abc import Mapping, Sequence

from vouchsum.core.claim import Claim
from vouchsum.core.localization import Language, LocalizedText
from vouchsum.core.scenario import Field
from vouchsum.drafting.reported_speech import report_answer, report_request
from vouchsum.fields.statements import (
    LIST_SEPARATOR,
    build_default_statement,
    format_field_value,
    get_option,
)
from vouchsum.fields.types.issues import OUTCOMES
from vouchsum.i18n import translate
from vouchsum.language.lexicon import compile_pattern, get_words
from vouchsum.language.negation import find_negations


def _has_name(field: Field, lexicon_key: str) -> bool:
    names = {field.name.replace("_", " "), field.label.zh, field.label.en}
    pattern = compile_pattern(f"<<narrative.{lexicon_key}>>", re.IGNORECASE)
    return not field.is_list and any(map(pattern.fullmatch, names))


def is_customer_name(field: Field) -> bool:
    """Return whether `field` holds the name of the person who contacted the firm."""
    return field.type == "person" and _has_name(field, "customer_name")


def is_main_request(field: Field) -> bool:
    """Return whether `field` quotes the reason for which the customer contacted the firm."""
    return field.type == "quote" and field.speaker == "customer" and _has_name(field, "request")


def is_main_outcome(field: Field) -> bool:
    """Return whether the options of `field` are the outcomes of a matter."""
    return {option.value for option in field.options} == set(OUTCOMES)


def _is_outcome_implied(outcome: str | None, answer: str) -> bool:
    if outcome == "pending":
        return bool(compile_pattern("<<reported_speech.pending>>", re.IGNORECASE).search(answer))
    return bool(
        answer if outcome == "resolved" else outcome == "declined" and find_negations(answer)
    )


def render_issue(
    issue: Mapping[str, str | None], index: int, customer_name: str | None, language: Language
) -> str:
    """Return one sentence for the matter at `index`: who wanted what, and what came of it."""
    if index:
        subject = translate("note.second_subject" if index == 1 else "note.later_subject", language)
    elif customer_name and len(customer_name) > 1:  # a Chinese surname alone is no form of address
        name = customer_name.title() if customer_name.islower() else customer_name
        subject = translate("note.named_customer", language, name=name)
    else:
        subject = translate("note.customer", language)
    predicate = report_request(issue["request"] or "", language)
    text = translate("note.request", language, subject=subject, predicate=predicate)
    answer, outcome = issue["answer"], issue["outcome"]
    text += report_answer(answer, language, index) if answer else ""
    is_implied = _is_outcome_implied(outcome, answer or "")
    return text + (
        translate(f"note.outcome.{outcome}", language) if outcome and not is_implied else ""
    )


def _render_boolean(field: Field, value: bool, language: Language) -> str:
    """Turn the field's yes-or-no question into a statement, or else use its label."""
    ask = field.ask[language].rstrip("?？。.")
    for rule in get_words("narrative.affirmation" if value else "narrative.denial"):
        pattern, _, replacement = rule.partition(" = ")
        if match := compile_pattern(pattern, re.IGNORECASE).fullmatch(ask):
            return match.expand(replacement)
    label = field.label[language]
    return label if value else translate("note.negated_label", language, label=label)


def render_field(field: Field, claims: Sequence[Claim], language: Language) -> str:
    """Return a clause for a field's claims: the author's statement, or else label and value."""
    option = get_option(field, claims[0].value)
    statement = (option or field).statement[language]
    default_prefix = build_default_statement(field.ask, LocalizedText("", ""))[language]
    if not statement.startswith(default_prefix.rstrip(" .。")):
        return "".join(claim.text + " " * (language == "en") for claim in claims).rstrip(" .。")
    if isinstance(claims[0].value, bool):
        return _render_boolean(field, claims[0].value, language)
    values = (format_field_value(field, claim.value, language) for claim in claims)
    if field.type in ("quote", "promise"):
        values = (f"“{value}”" for value in values)
    value = LIST_SEPARATOR[language].join(values)
    return translate("note.labelled_value", language, label=field.label[language], value=value)

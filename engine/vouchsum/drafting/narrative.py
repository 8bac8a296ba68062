"""The built-in narrative. It is rendered last, from claims, so it cannot disagree with them."""

import re
from collections.abc import Collection, Mapping, Sequence
from itertools import filterfalse

from vouchsum.core.claim import Claim
from vouchsum.core.draft import RenderedSentence
from vouchsum.core.localization import Language, LocalizedText
from vouchsum.core.scenario import Field, Scenario
from vouchsum.drafting.note import (
    is_customer_name,
    is_main_outcome,
    is_main_request,
    render_field,
    render_issue,
)
from vouchsum.fields.confidence import get_family
from vouchsum.fields.stated_values import contains_tokens, states_value
from vouchsum.fields.statements import (
    LIST_SEPARATOR,
    PLACEHOLDER,
    fill_template,
    format_field_value,
)
from vouchsum.fields.types import get_type_spec
from vouchsum.language.lexicon import compile_pattern
from vouchsum.language.segmentation import tokenize_terms

MAX_SENTENCES = 5
_OPTIONAL_CLAUSE = re.compile(r"\[([^\[\]]*)\]")
_CLAUSE_SEPARATORS = " ,;，；、"
_FULL_STOP = LocalizedText(zh="。", en=".")
_SEMICOLON = LocalizedText(zh="；", en="; ")
_COMMON_FIRST_WORD = compile_pattern(r"^<<narrative.common_first_word>>\b")

type _Sentence = tuple[str, list[Claim]]  # the text and the claims that it states


def render_narrative(
    scenario: Scenario, claims: Sequence[Claim], language: Language
) -> list[RenderedSentence]:
    """Render the field claims in `claims` as sentences."""
    claims_by_field: dict[str, list[Claim]] = {}
    for claim in claims:
        if claim.field and claim.value is not None:
            claims_by_field.setdefault(claim.field, []).append(claim)
    sentences = _render_issues(scenario, claims_by_field, language)
    unstated = _remove_stated_claims(scenario, claims_by_field, sentences)
    templates = [line[language] for line in scenario.narrative]
    rendered = [
        _render_template(template, scenario, unstated, set(claims_by_field), language)
        for template in templates
    ]
    issues_index = _find_issues_template(scenario, templates)
    opening = [sentence for sentence in rendered[:issues_index] if sentence[1]]
    details = [sentence for sentence in rendered[issues_index:] if sentence[1]]
    if not (opening or details or (scenario.narrative and sentences)):
        fields = scenario.fields
        details = [(render_field(fields[n], c, language), c) for n, c in unstated.items()]
    sentences = [*_join_sentences(opening, 1, language), *sentences]
    sentences += _join_sentences(details, max(MAX_SENTENCES - len(sentences), 1), language)
    return [
        RenderedSentence(_punctuate_sentence(text, language), tuple(sources))
        for text, sources in sentences
    ]


def _find_issues_template(scenario: Scenario, templates: Sequence[str]) -> int:
    """Return the index of the template that is only an `issues` field's placeholder, or 0."""
    names = [f"{{{name}}}" for name, f in scenario.fields.items() if get_family(f) == "issue"]
    return next((index for index, template in enumerate(templates) if template in names), 0)


def _render_issues(
    scenario: Scenario, claims_by_field: Mapping[str, list[Claim]], language: Language
) -> list[_Sentence]:
    """Return one sentence per matter. The first one names the customer."""
    fields = [(scenario.fields[name], claims) for name, claims in claims_by_field.items()]
    names = [claims[0] for field, claims in fields if is_customer_name(field)][:1]
    issues = [
        item
        for field, claims in fields
        if get_family(field) == "issue"
        for claim in claims
        for item in (claim, *claim.parts)[bool(claim.parts) :]
    ]
    items = [(claim.value, [claim]) for claim in issues]
    items[:0] = _build_main_issue(fields, {e.turn for claim in issues for e in claim.evidence})
    name = names[0].value if names else None
    return [
        (render_issue(value, index, name, language), sources if index else [*sources, *names])
        for index, (value, sources) in enumerate(items)
    ]


def _build_main_issue(
    fields: Sequence[tuple[Field, list[Claim]]], cited_turns: Collection[int]
) -> list[tuple[dict[str, str | None], list[Claim]]]:
    """Return the main request as a matter with no answer, unless a matter cites its turn.

    A matter is dropped whole if its answer is uncertain, which would leave only the later ones.
    """
    request = next((claims[0] for field, claims in fields if is_main_request(field)), None)
    if not request or any(evidence.turn in cited_turns for evidence in request.evidence):
        return []
    outcomes = [claims[0] for field, claims in fields if is_main_outcome(field)][:1]
    outcome = outcomes[0].value if outcomes else None
    return [({"request": request.value, "answer": None, "outcome": outcome}, [request, *outcomes])]


def _remove_stated_claims(
    scenario: Scenario, claims_by_field: Mapping[str, list[Claim]], sentences: Sequence[_Sentence]
) -> dict[str, list[Claim]]:
    """Return the claims that `sentences` do not state already, by field."""
    sources = [claim for _, claims in sentences for claim in claims]
    quotes = [evidence.quote for claim in sources for evidence in claim.evidence]
    turns = {evidence.turn for claim in sources for evidence in claim.evidence}

    def is_stated(claim: Claim) -> bool:
        field = scenario.fields[claim.field or ""]
        if get_family(field) == "issue" or claim in sources:
            return True
        spec = get_type_spec(field.type)
        if spec.source == "quotation" and not spec.is_promise:
            return any(evidence.turn in turns for evidence in claim.evidence)
        return not field.options and any(
            states_value(text, field, claim.value, None)
            or any(contains_tokens(text, evidence.quote) for evidence in claim.evidence[:1])
            for text in quotes
        )

    unstated = {n: list(filterfalse(is_stated, claims)) for n, claims in claims_by_field.items()}
    return {name: claims for name, claims in unstated.items() if claims}


def _render_template(
    template: str,
    scenario: Scenario,
    claims_by_field: Mapping[str, list[Claim]],
    filled_fields: Collection[str],
    language: Language,
) -> _Sentence:
    """{name} needs a claim in `claims_by_field`, and {!name} needs the field to be empty."""

    def has_all_values(text: str) -> bool:
        return all(
            name[1:] not in filled_fields if name.startswith("!") else name in claims_by_field
            for name in PLACEHOLDER.findall(text)
        )

    def format_values(name: str) -> str:
        return LIST_SEPARATOR[language].join(
            format_field_value(scenario.fields[name], claim.value, language)
            for claim in claims_by_field.get(name, ())
        )

    reduced = _OPTIONAL_CLAUSE.sub(
        lambda part: part[1] if has_all_values(part[1]) else "", template
    )
    if not has_all_values(reduced):
        return "", []
    return fill_template(reduced, format_values), [
        claim for name in PLACEHOLDER.findall(reduced) for claim in claims_by_field.get(name, ())
    ]


def _join_sentences(
    sentences: Sequence[_Sentence], max_count: int, language: Language
) -> list[_Sentence]:
    """Distribute `sentences`, in order, over at most `max_count` sentences."""
    count = min(len(sentences), max_count)
    joined = []
    for number in range(count):
        group = sentences[number * len(sentences) // count : (number + 1) * len(sentences) // count]
        first, *rest = (text.strip(_CLAUSE_SEPARATORS).rstrip("。.") for text, _ in group)
        texts = [first, *(_COMMON_FIRST_WORD.sub(lambda m: m[0].lower(), text) for text in rest)]
        joined.append(
            (_SEMICOLON[language].join(texts), [c for _, claims in group for c in claims])
        )
    return joined


def _punctuate_sentence(text: str, language: Language) -> str:
    text = text.strip(_CLAUSE_SEPARATORS)
    is_terminated = text.endswith((*"。.！!？?", "?”")) or not tokenize_terms(text)
    return text[:1].upper() + text[1:] + ("" if is_terminated else _FULL_STOP[language])

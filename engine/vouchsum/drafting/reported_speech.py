"""Rewrite a request or an answer as a note would report it. What no rule fits is quoted."""

import re
from decimal import Decimal
from functools import cache
from itertools import pairwise

from vouchsum.core.anchor import Mention
from vouchsum.core.localization import Language
from vouchsum.fields.types import format_value
from vouchsum.i18n import translate
from vouchsum.language.lexicon import compile_pattern, get_alternation, get_words
from vouchsum.language.mentions import find_mentions
from vouchsum.language.normalization import replace_spans
from vouchsum.language.segmentation import has_chinese, split_sentences

_PUNCTUATION = " ,.!?;:，。！？；：、~～"
_MIN_DIGIT_NUMBER = 1000
_SPELLED_LETTERS = re.compile(r"\b[A-Z](?: [A-Z]){2,}(?=s?\b)")
# A repeated numeral or letter is part of a code, as in "seven seven four".
_STUTTER = compile_pattern(
    r"\b((?:(?!(?:zero|oh|[b-hj-z]|<<numerals.ones>>|<<numerals.teens>>|<<numerals.tens>>) )"
    r"[a-z']+ ){1,3})\1",
    re.IGNORECASE,
)
_CORRECTION_GAP = (
    r"\W*(?:\w{1,2}\W*)?(?:<<corrections.weak_correction:word>>[,，]"
    r"|<<corrections.self_correction:word>>)\W*(?:\w{1,2}\W*)?"
)
_SUBJECT_YOU = (
    r"\byou(?='| <<reported_speech.subject_cue>>\b)"
    r"|(?P<lead><<reported_speech.subject_lead>>)you\b"
)


def _get_pattern(name: str, language: Language, template: str = "{}") -> re.Pattern[str]:
    alternation = get_alternation(f"reported_speech.{name}", language)
    return compile_pattern(template.format(alternation), re.IGNORECASE)


@cache
def _get_rules(name: str, language: Language) -> dict[str, str]:
    pairs = (rule.rpartition(" = ") for rule in get_words(f"reported_speech.{name}", language))
    return {pattern: replacement for pattern, _, replacement in pairs}


def _format_amounts(text: str, language: Language) -> str:
    """Write exact amounts, percentages and large numbers in digits."""
    replacements = [
        (mention.start, mention.end, _format_quantity(mention, language))
        for mention in find_mentions(text)
        if _is_exact_quantity(mention, language)
        and not re.search("[0-9]", text[mention.start : mention.end])
    ]
    return replace_spans(text, replacements)


def _remove_corrected_values(text: str) -> str:
    """Reduce "$130, sorry, $180" to "$180"."""
    mentions = [mention for mention in find_mentions(text) if mention.kind != "deadline"]
    is_correction = compile_pattern(_CORRECTION_GAP, re.IGNORECASE).fullmatch
    corrected = [
        (old.start, new.start, "")
        for old, new in pairwise(mentions)
        if (old.kind == new.kind or {old.kind, new.kind} == {"number", "money"})
        and is_correction(text[old.end : new.start])
    ]
    return replace_spans(text, corrected)


def _format_quantity(mention: Mention, language: Language) -> str:
    if mention.kind == "number":
        return f"{Decimal(mention.value):,}"
    return format_value(mention.kind, mention.value, language)


def _is_exact_quantity(mention: Mention, language: Language) -> bool:
    if mention.value is None or mention.approximate or mention.readings or mention.bounds:
        return False
    if mention.kind == "number":
        return language == "en" and Decimal(mention.value) >= _MIN_DIGIT_NUMBER
    return mention.kind == "percent" or (
        mention.kind == "money" and bool(mention.value["currency"])
    )


def _remove_disfluencies(text: str, language: Language) -> str:
    text = " ".join(_get_pattern("filler", language).sub("", text.replace("’", "'")).split())
    text = _SPELLED_LETTERS.sub(lambda letters: letters[0].replace(" ", ""), text)
    text = _STUTTER.sub(r"\1", _format_amounts(_remove_corrected_values(text), language))
    text = _get_pattern("opening", language, f"^(?:{{}}[{_PUNCTUATION}]*)+").sub("", text)
    closing = _get_pattern("closing", language, f"(?:{{}}[{_PUNCTUATION}]*){{{{1,3}}}}$")
    return closing.sub("", text).strip(_PUNCTUATION)


def _replace_pronouns(text: str, role: str, language: Language) -> str:
    replacements = _get_rules(f"{role}_pronoun", language)
    alternation = "|".join(sorted(replacements, key=len, reverse=True))
    if language == "en":
        subject_you = compile_pattern(_SUBJECT_YOU, re.IGNORECASE)
        text = subject_you.sub(lambda match: f"{match['lead'] or ''}subject you", text)
        alternation = rf"\b(?!(?-i:US))(?:{alternation})\b"
    pattern = compile_pattern(alternation, re.IGNORECASE)
    return pattern.sub(lambda match: replacements[match[0].lower()], text)


def _lower_first_word(text: str) -> str:
    is_name = _get_pattern("proper_name", "en", "(?-i:{})").match(text)
    return text if is_name else text[:1].lower() + text[1:]


def _report_statement(text: str, role: str, language: Language) -> str | None:
    """Return `text` as a clause in the note's voice, or None if it is not a whole statement."""
    is_same_language = has_chinese(text) == (language == "zh")
    if not (is_same_language and _get_pattern("statement", language).search(text)):
        return None
    return _replace_pronouns(_lower_first_word(text), role, language)


def _split_utterance(text: str, language: Language) -> list[str]:
    sentences = (text[start:end] for start, end in split_sentences(text))
    return list(filter(None, (_remove_disfluencies(one, language) for one in sentences)))


def _report_request_sentence(text: str, language: Language) -> str:
    for pattern, replacement in _get_rules("request", language).items():
        if match := compile_pattern(pattern, re.IGNORECASE).fullmatch(_lower_first_word(text)):
            return _replace_pronouns(match.expand(replacement), "customer", language)
    if _get_pattern("question", language).search(text):
        return translate("note.question", language, text=text)
    if clause := _report_statement(text, "customer", language):
        return translate("note.report", language, text=clause.removeprefix("其"))
    return translate("note.quotation", language, text=text)


def report_request(text: str, language: Language) -> str:
    """Return a predicate whose subject is the customer, such as "wanted to close their account"."""
    sentences = _split_utterance(text, language) or [text]
    split_clauses = _get_pattern("request_boundary", language).split
    clauses = (clause for sentence in sentences for clause in split_clauses(sentence))
    predicates = [_report_request_sentence(clause, language) for clause in clauses if clause]
    for code in ("note.report", "note.question"):  # "reported that A and B"
        verb = translate(code, language, text="").partition("“")[0]
        for index in reversed(range(1, len(predicates))):
            if predicates[index - 1].startswith(verb):
                predicates[index] = predicates[index].removeprefix(verb)
    return translate("note.and", language).join(predicates)


def report_answer(text: str, language: Language, index: int = 0) -> str:
    """Return a punctuated clause that continues the sentence of the matter at `index`."""
    sentences = _split_utterance(text, language) or [text]
    clauses = [_report_statement(sentence, "agent", language) for sentence in sentences]
    separator = "，" if language == "zh" else ", and "
    if not all(clauses):
        quote = ("。" if language == "zh" else ". ").join(sentences)
        return translate("note.quoted_answer", language, text=quote)
    is_action = _get_pattern("action", language).search(sentences[0])
    code = "note.action" if is_action else "note.later_answer" if index % 2 else "note.answer"
    text = separator.join(filter(None, clauses))
    for pattern, replacement in _get_rules("answer", "en").items():
        if match := compile_pattern(pattern, re.IGNORECASE).fullmatch(text):
            return translate("note.action", language, text=match.expand(replacement))
    return translate(code, language, text=text)

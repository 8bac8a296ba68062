"""The grammar of street addresses and postcodes in English text, written or spoken."""

import re
from collections.abc import Iterator

from vouchsum.language.entities.lexicon import FUNCTION_WORDS, MONTH_NAMES, load_english_lexicon
from vouchsum.language.lexicon import compile_pattern, get_words
from vouchsum.language.normalization import normalize_text
from vouchsum.language.segmentation import HAN

_DIGIT_WORD = "(?:zero|oh|<<numerals.ones>>)"
_NUMBER_WORD = f"(?:{_DIGIT_WORD}|<<numerals.teens>>|<<numerals.tens>>|hundred|thousand|double)"
_NUMBER = rf"(?:\d{{1,6}}[a-z]?|(?!oh\b){_NUMBER_WORD}(?:[ -]{_NUMBER_WORD}){{0,5}})\b"
_STOP_WORDS = sorted(FUNCTION_WORDS.union(get_words("addresses.stop_word")))
_NAME = rf"(?!(?:{'|'.join(_STOP_WORDS)})\b)(?:[a-zà-ÿ][a-zà-ÿ'-]{{0,24}}|\d{{1,3}}(?:st|nd|rd|th))"
_STREET = "(?:<<addresses.street:en>>|<<addresses.ambiguous_street>>)"
_UNIT = rf"(?:<<addresses.unit:en>>\.? (?:number )?|#)(?:{_NUMBER}(?: [b-h]\b)?|[a-h]\d*\b)"
_POSTCODE = r"[a-z]{1,2}\d[a-z\d]? \d(?![ap]m|st|nd|rd|th)[a-z]{2}|[a-z]\d[a-z] \d[a-z]\d"
_ZIP = rf"(?:\d{{5}}(?:-\d{{4}})?|{_DIGIT_WORD}(?:[ -]{_DIGIT_WORD}){{4}}|{_POSTCODE})\b"
_TOWN = rf"(?:,?\s(?:(?:<<addresses.town_lead>>|in) )?{_NAME}){{0,4}}"
_BEFORE_ZIP = r",?\s(?:<<addresses.postcode_lead>> )?"
_TWO_DIGITS = f"{_DIGIT_WORD} {_DIGIT_WORD}"
_PAIR = rf"(?:<<numerals.tens>>(?:[ -]{_DIGIT_WORD})?|<<numerals.teens>>|{_TWO_DIGITS})"
# After a state, a postcode is also recognised in pairs: "seven eight three eleven".
_GROUPED_ZIP = (
    rf"(?:{_DIGIT_WORD} {_PAIR} {_PAIR}|{_PAIR} {_DIGIT_WORD} {_PAIR}"
    rf"|{_PAIR} {_PAIR} {_DIGIT_WORD})\b"
)
_STATE = r",?\s(?:(?:<<addresses.town_lead>>|in) )?<<addresses.state>>\b"
_ADDRESS = compile_pattern(
    rf"\b(?:(?:{_UNIT},? )?(?:{_NUMBER},? (?:[nsew]\.? )?(?:{_NAME} ){{1,3}}{_STREET}"
    rf"|(?P<unnumbered>{_NAME}) <<addresses.street:en>>)\b(?: <<addresses.direction>>\b)?"
    rf"|{_UNIT},? (?:{_NAME} ){{1,2}}<<addresses.named_building>>\b"
    rf"|p\.? ?o\.? box {_NUMBER})(?:\.?,?\s{_UNIT})?"
    rf"(?:\.?{_TOWN}(?:{_BEFORE_ZIP}{_ZIP}|{_STATE}(?:{_BEFORE_ZIP}(?:{_ZIP}|{_GROUPED_ZIP}))?))?",
    re.ASCII,
)
_LEAD = compile_pattern(
    rf"(?:[.,]? (?:<<addresses.town_lead>>|<<addresses.postcode_lead>>)|(\b{_STREET}),? in) ",
    re.IGNORECASE,
)
# One reliable marker of an address in any country's format. Its span is then extended.
_ADDRESS_MARKER = compile_pattern(
    r"\b(?:<<addresses.numbered_unit>>\.? \d{2,5}|[adf]po a[aep] \d{5})\b"
    r"|\b<<addresses.foreign_street_prefix>> (?:\w+ ){1,4}\d{1,4}\b"
    r"|<<addresses.foreign_street_suffix>> \d{1,4}\b"
    r"|<<addresses.introduction>>\s"
    r"(?P<introduced>\d{1,6}(?= [^\W\d])|[^\W\d]{3,}(?= \d{1,4}\b))"
)
_STANDALONE_POSTCODE = compile_pattern(
    rf"\b(?:zip|post(?:al)?(?= ?code))(?: ?code)?(?: is|'s|:)? (?P<zip>{_ZIP}|\d{{4,6}}\b)"
    rf"|\b(?P<postcode>{_POSTCODE})\b",
    re.ASCII,
)
_POSTCODE_QUESTION = compile_pattern(r"\b<<addresses.postcode_question>>")
_POSTCODE_ANSWER = compile_pattern(
    rf"(?:[ ,]|\b<<addresses.answer_filler>>\b){{0,5}}({_ZIP})", re.ASCII
)

_PART = rf"(?P<part>[^\W_{HAN}]{{1,30}}(?:[-'’][^\W_]{{1,20}})?)"
_AFTER_ABBREVIATION = "|".join(rf"(?<=\b{word})" for word in get_words("addresses.abbreviation"))
_NEXT_PART = re.compile(
    rf"(?:(?i:{_AFTER_ABBREVIATION})\.)?(?:(?: ?,)?[ \n] ?,? ?| in ){_PART}(?![\w:@%]|[-./]\d)"
)
_PREVIOUS_PART = re.compile(rf"(?<![\w$£€*@.-]){_PART}\.?(?:,? |\n ?)$")
_PART_WORDS = frozenset(get_words("addresses.part_word"))
_MAX_PARTS = 10
_MIN_ADDRESS_LENGTH = 10
_QUESTION_WINDOW_CHARS = 120


def find_addresses(text: str, previous_text: str) -> Iterator[tuple[int, int]]:
    """Yield the span of each address, the most reliable first. Spans may overlap."""
    normalized = normalize_text(text)
    for match in _ADDRESS.finditer(normalized):
        name = match["unnumbered"]
        is_common_noun = name and load_english_lexicon().is_common_word(name)  # "the main road"
        if not is_common_noun or text[match.start("unnumbered")].isupper():
            yield _extend_left(text, match.start(), max_parts=1), _extend_right(text, match.end())
    for match in _ADDRESS_MARKER.finditer(normalized):
        if match["introduced"]:
            start = match.start("introduced")
        else:
            start = _extend_left(text, match.start(), _MAX_PARTS)
        if (end := _extend_right(text, match.end())) - start >= _MIN_ADDRESS_LENGTH:
            yield start, end
    for match in _STANDALONE_POSTCODE.finditer(normalized):
        yield match.span(match.lastgroup or 0)
    question = normalize_text(previous_text[-_QUESTION_WINDOW_CHARS:])
    if _POSTCODE_QUESTION.search(question) and (answer := _POSTCODE_ANSWER.match(normalized)):
        yield answer.span(1)


def remove_lead_words(address: str) -> str:
    """Return `address` with a comma in place of each phrase such as "and the zip is"."""
    return _LEAD.sub(r"\1, ", address)


def _extend_right(text: str, end: int) -> int:
    """Extend `end` over the flat, town, country and postcode after a street."""
    for _ in range(_MAX_PARTS):
        match = _NEXT_PART.match(text, end)
        if not match or not _is_address_part(match["part"]):
            break
        end = match.end()
    return end


def _extend_left(text: str, start: int, max_parts: int) -> int:
    """Extend `start` to the house number, within `max_parts` words."""
    while start and text[start - 1].isalpha() and text[start - 1] < HAN[0]:
        start -= 1  # the marker is the end of a word, as in Hauptstrasse
    offset = start
    for index in range(max_parts):
        match = _PREVIOUS_PART.search(text, max(0, offset - 40), offset)
        if not match or not _is_address_part(match["part"]):
            break
        precedes_house_number = index == 1 and start == offset and text[offset].isdigit()
        offset = match.start()
        if match["part"][0].isdigit() or precedes_house_number:
            start = offset
    return start


def _is_address_part(word: str) -> bool:
    lower = word.lower()
    if word[0].isdigit():
        return len(word) <= 6 and not lower.endswith(("am", "pm"))
    is_state_code = len(word) == 2 and word.isupper()
    if lower in _PART_WORDS or is_state_code:
        return word != "OK"
    if lower in FUNCTION_WORDS or lower in MONTH_NAMES or "'" in lower:
        return False
    return word[0].isupper() or not load_english_lexicon().is_common_word(lower)

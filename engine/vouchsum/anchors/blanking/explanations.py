"""Find the numbers and codes that the conversation explains, which are not secrets.

Anything that is named is explained, unless its name has to do with security. So the word lists
hold the words that name nothing, and not the kinds of ordinary number.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from vouchsum.anchors.blanking import patterns
from vouchsum.anchors.blanking.history import REPLY_TURNS, ScreenedTurn
from vouchsum.anchors.blanking.numbers import (
    DigitSequence,
    TextRange,
    find_turn_numbers,
    is_preceded_by,
)
from vouchsum.anchors.blanking.passwords import find_code_like_tokens
from vouchsum.anchors.blanking.patterns import compile_cue
from vouchsum.language.entities.lexicon import load_english_lexicon
from vouchsum.language.normalization import get_left_context
from vouchsum.language.secret_formats import ENDING_LENGTH, SECRET_KEY
from vouchsum.language.segmentation import HAN

_NEUTRAL = "<<blanking.code_introducer:en>>"
_NEUTRAL_WORD = compile_cue(rf"\b{_NEUTRAL}\b(?:'[a-z]+)?|<<blanking.code_introducer:zh>>")
_CONTENT_WORD = re.compile(rf"[a-z]{{3}}|[{HAN}]")
_NAME = rf"(?!{_NEUTRAL}\b)[a-z]{{3,}}"
# "my room is 2214", "your plate changed to KT21XRB"
_ENGLISH_NAME = compile_cue(
    rf"\b<<blanking.determiner>> (?:[a-z]+ )?{_NAME}"
    "(?:'s| is| was| should be| [a-z]+ed to)? $"
)
_ADJACENT_WORD = compile_cue(rf"(?<![a-z'])({_NAME}) #?$")  # "badge 5082"
# "for the 4410 card"
_ENDING_PHRASE = compile_cue(r"(?<=\bthe )(?<!s the )\d{4} <<blanking.ending_noun>>\b")
_ENDING_CHOICE = compile_cue("<<blanking.ending_choice:token>>")
_DATE_DIGITS = re.compile(r"(?:19|20)\d\d[01]\d[0-3]\d|[0-3]\d[0-3]\d(?:19|20)\d\d")
_SECOND_QUESTION = compile_cue("<<blanking.second_question:word>>")
_BIRTH_DATE = compile_cue("<<blanking.birth_date:token>>")
# "the voucher, 7788", 座机，67720418
_APPOSITION = compile_cue(
    f"(?:{patterns.IDENTIFIER.pattern}|<<blanking.named_code>>"
    r"|\b<<blanking.harmless_code>>)(?:, |.?，)$"
)
_REFERENCE = compile_cue(r"\b[A-Z]{1,4}-?\d[A-Z\d-]{3,30}(?![\w!@#$%&])")
_REFERENCE_PREFIX = compile_cue(
    f"(?:{patterns.IDENTIFIER.pattern}|<<blanking.named_number:token>>)(?<!code)"
    "(?: is |'s |[ :是为]?)$"
)
_USER_NAME_PREFIX = compile_cue("<<blanking.user_name:token>>(?:'s | is |[ :是为叫]{0,2})$")
_USER_NAME = re.compile(r"[\w.]+")
_CORRECTION_CUE = compile_cue("<<blanking.correction:word>>")
_CHINESE_TEXT = re.compile(f"[{HAN}]+")
_NAMED_CODE = compile_cue("<<blanking.named_code>>")
_NON_SECRET = compile_cue("<<blanking.negated_secret>>|<<blanking.named_code>>")
_SECURITY_CUE = compile_cue(
    f"{patterns.CODE.pattern}|{patterns.CARD_NUMBER.pattern}|<<blanking.security_question>>"
    "|<<blanking.secret_word:word>>|<<blanking.security_topic:word>>|<<blanking.personal_topic:word>>"
    "|<<blanking.secret_source:word>>"
)
_CLAUSE_END = compile_cue(r"[.,?!;] |[。，？！；\n]|(?<=[^ -~]) (?=[^ -~])|\b(?:and|but|so) ")
_SENTENCE_END = re.compile(r"[.?!] |[。？！\n]")
_DEFERRAL = compile_cue("<<blanking.deferral>>")
_QUESTION = compile_cue(r"<<blanking.question_word:word>>|<<blanking.short_question>>")
_TRAILING_NAME = compile_cue("<<blanking.trailing_name>>")
_ERROR_CODE = compile_cue(r"0x[\da-f]+|err[_-]?\d+|e\d{1,4}")
_MESSAGE_VERB = compile_cue("<<blanking.message_verb>>$")
_SECRET_KEY = compile_cue(SECRET_KEY)
_PLAIN_CODE = compile_cue(r"<<blanking.plain_code>>")
_HARMLESS_TOPIC = compile_cue("<<blanking.harmless_topic:word>>")
_EXPLAINING_PREFIX = compile_cue("<<blanking.explaining_prefix>>$")
_PHONE_CUE = compile_cue("<<blanking.phone_cue:word>>")
_MAX_PHONE_DIGITS = 11
_KEY_WINDOW_CHARS = 12
_CLAUSE_WINDOW_CHARS = 80
_MIN_REPEATED_CHARS = 3


def find_explained_ranges(
    item: ScreenedTurn, numbers: Sequence[DigitSequence], history: Sequence[ScreenedTurn]
) -> Iterator[TextRange]:
    """Yield those of `numbers` in `item`, and of its tokens with digits, that are explained."""
    text = item.text
    tokens = list(find_code_like_tokens(text))
    digits_by_range = {
        number.range: number.digits
        for number in numbers
        if not (number.is_labelled or number.is_blanked)
        and not any(start <= number.span.start < end for start, end in tokens)
    }
    yield from _find_labelled_references(item)
    question = _get_question(item, history)
    for start, end in (*digits_by_range, *tokens):
        digits = digits_by_range.get((start, end), "")
        left_context = get_left_context(text, start, _CLAUSE_WINDOW_CHARS)
        clause = _CLAUSE_END.split(left_context)[-1]
        if _ERROR_CODE.fullmatch(text, start, end):
            key_window = clause[-_KEY_WINDOW_CHARS:]
            is_explained = not _SECRET_KEY.search(key_window) or bool(_MESSAGE_VERB.search(clause))
        elif _ENDING_PHRASE.match(text, start) or (
            _has_requested_form(digits, text, question) and not patterns.CODE.search(clause)
        ):
            is_explained = True
        elif _EXPLAINING_PREFIX.search(clause):
            is_explained = bool(re.fullmatch(r"[\d -]+", text[start:end]))
        elif (start, end) in tokens and _USER_NAME_PREFIX.search(clause):
            is_explained = bool(_USER_NAME.fullmatch(text, start, end)) and not (
                _SECRET_KEY.search(clause)
            )
        elif (start, end) in tokens and patterns.PASSWORD_SHAPE.fullmatch(
            item.turn.text, start, end
        ):
            is_explained = not _is_security_talk(text) and _asks_for_other_value(question)
        elif _is_security_talk(clause):
            has_trailing_name = _TRAILING_NAME.match(text, end) and not patterns.CODE.search(clause)
            is_explained = bool(has_trailing_name) or _is_harmless_code(text, clause)
        else:
            is_explained = (
                _has_name(clause, item, history)
                or bool(_TRAILING_NAME.match(text, end))
                or (_follows_apposition(left_context) and not _is_secret_requested(item, history))
                or _was_left_in_clear(text[start:end], history)
                or (start == 0 and _continues_phone_number(item, end, history))
                or (
                    not _is_security_talk(text)
                    and (
                        _asks_for_other_value(question)
                        or _corrects_clear_number(item, start, digits, history)
                    )
                )
            )
        if is_explained:
            yield start, end


def _find_labelled_references(item: ScreenedTurn) -> Iterator[TextRange]:
    """Match the whole token in "serial CR2-009183", since the model may tag only its letters."""
    for match in _REFERENCE.finditer(item.turn.text):
        if is_preceded_by(_REFERENCE_PREFIX, item.text, match.start()):
            yield match.span()


def _is_security_talk(text: str) -> bool:
    return bool(_SECURITY_CUE.search(_NON_SECRET.sub(" ", text)))


def _is_harmless_code(text: str, clause: str) -> bool:
    """Match "the code is" in a turn about a booking or a display, with no other cue."""
    return bool(
        _PLAIN_CODE.search(clause)
        and _HARMLESS_TOPIC.search(text)
        and not _is_security_talk(_PLAIN_CODE.sub(" ", text).replace("code", " "))
    )


def _has_name(clause: str, item: ScreenedTurn, history: Sequence[ScreenedTurn]) -> bool:
    """Return whether `clause`, which precedes a value, says what the value is."""
    if _NON_SECRET.search(clause) or _ENGLISH_NAME.search(clause):
        return True
    if word := _ADJACENT_WORD.search(clause):
        # It may be a verb in a reply, or the start of a password such as "tangerine forty".
        if any(earlier.named_secret for earlier in history[-1:]):
            return False
        is_common_word = load_english_lexicon().is_common_word(word[1])
        return is_common_word or not _is_secret_requested(item, history)
    return any(len(name) > 1 for name in _CHINESE_TEXT.findall(_NEUTRAL_WORD.sub(" ", clause)))


def _has_requested_form(digits: str, reply: str, question: str) -> bool:
    """Match a date after "date of birth and PIN?", and four digits after "PIN of which card?"."""
    if _DATE_DIGITS.fullmatch(digits):
        return bool(_BIRTH_DATE.search(question))
    return bool(
        len(digits) == ENDING_LENGTH
        and _ENDING_CHOICE.search(_CLAUSE_END.split(question.rstrip("?.。 "))[-1])
        and not (_SECOND_QUESTION.search(question) or question.count("?") > 1)
        and not _is_security_talk(reply)
    )


def _get_question(item: ScreenedTurn, history: Sequence[ScreenedTurn]) -> str:
    """Return the other speaker's last turn that is more than "OK", or "" if none is recent."""
    texts = (
        earlier.text
        for earlier in reversed(history[-REPLY_TURNS:])
        if earlier.turn.speaker != item.turn.speaker and not patterns.is_filler(earlier.text)
    )
    return next(texts, "")


def _is_secret_requested(item: ScreenedTurn, history: Sequence[ScreenedTurn]) -> bool:
    """Return whether the other speaker recently named a secret, and none has been given since."""
    unanswered = takewhile(lambda one: not one.has_mask, reversed(history[-REPLY_TURNS:]))
    return any(
        (one.named_secret or one.personal_question) and one.turn.speaker != item.turn.speaker
        for one in unanswered
    )


def _follows_apposition(left_context: str) -> bool:
    """Return whether `left_context` ends in the name of an ordinary number and a comma."""
    if not _APPOSITION.search(left_context):
        return False
    return not _is_security_talk(_CLAUSE_END.split(left_context.rstrip(",， "))[-1])


def _corrects_clear_number(
    item: ScreenedTurn, start: int, digits: str, history: Sequence[ScreenedTurn]
) -> bool:
    """Return whether `digits` at `start` replace a number that the turn before left in clear.

    They are as many, and either follow a word such as "actually" or only differ in their order.
    """
    if len(digits) < _MIN_REPEATED_CHARS or not history or history[-1].has_mask:
        return False
    has_cue = _CORRECTION_CUE.search(item.text, 0, start)
    is_correction = has_cue and not _is_secret_requested(item, history)
    return any(
        is_correction or sorted(digits) == sorted(number.digits)
        for number in find_turn_numbers(0, history[-1].text)
        if len(number.digits) == len(digits)
    )


def _was_left_in_clear(value: str, history: Sequence[ScreenedTurn]) -> bool:
    return len(value) >= _MIN_REPEATED_CHARS and any(
        item.text[start:end] == value
        for item in history
        if value in item.text
        for start, end in (
            *(number.range for number in find_turn_numbers(0, item.text)),
            *find_code_like_tokens(item.text),
        )
    )


def _continues_phone_number(item: ScreenedTurn, end: int, history: Sequence[ScreenedTurn]) -> bool:
    """Return whether `item` up to `end` extends a phone number that its speaker left incomplete."""
    own_turns = takewhile(lambda one: one.turn.speaker == item.turn.speaker, reversed(history))
    earlier_text = " ".join(reversed([one.text for one in own_turns]))
    clause = _CLAUSE_END.split(earlier_text[-_CLAUSE_WINDOW_CHARS:])[-1]
    cue = _PHONE_CUE.search(clause)
    if not cue or _is_security_talk(clause):
        return False
    earlier = list(find_turn_numbers(0, clause[cue.end() :]))
    digit_count = sum(len(number.digits) for number in earlier)
    added_count = sum(len(number.digits) for number in find_turn_numbers(0, item.text[:end]))
    is_at_end = bool(earlier) and cue.end() + earlier[-1].span.end == len(clause)
    return is_at_end and digit_count + added_count <= _MAX_PHONE_DIGITS


def _asks_for_other_value(question: str) -> bool:
    """Return whether `question` ends by asking for something with a name: "Which store?"."""
    sentence = _SENTENCE_END.split(question.rstrip("?.。 "))[-1]
    if deferral := _DEFERRAL.search(sentence):
        sentence = sentence[deferral.end() :]
    if _NAMED_CODE.search(sentence) and not patterns.CODE.search(_NAMED_CODE.sub(" ", question)):
        return True
    if not sentence or _is_security_talk(sentence):
        return False
    subject = _NEUTRAL_WORD.sub(" ", patterns.OPEN_QUESTION.sub(" ", sentence))
    is_question = _QUESTION.search(sentence) and not question.endswith((".", "。"))
    return bool(
        patterns.ANOTHER_QUESTION.search(sentence)
        or (is_question and _CONTENT_WORD.search(subject))
    )

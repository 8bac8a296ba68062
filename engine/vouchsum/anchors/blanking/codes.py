"""Find PINs, one-time codes, CVVs and numeric passwords: digits near a cue for a secret."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from vouchsum.anchors.blanking import patterns
from vouchsum.anchors.blanking.history import ScreenedTurn, find_topic
from vouchsum.anchors.blanking.numbers import (
    OTP_LENGTH,
    Detection,
    DigitSequence,
    NumbersByTurn,
    count_words,
    has_unusual_length,
    is_otp_like,
    is_postal_code,
    is_preceded_by,
)
from vouchsum.core.conversation import Turn
from vouchsum.language.secret_formats import SECRET_KEY

_CODE_PREFIX = patterns.compile_cue(
    f"(?:{patterns.CODE.pattern})(?:{patterns.CUE_CONNECTOR})?{patterns.PAUSE}(?:g-)?$"
)
_CERTAIN_PREFIX = patterns.compile_cue(
    f"{SECRET_KEY}(?:{patterns.CUE_CONNECTOR})?{patterns.PAUSE}$"
)
_CLAUSE_AFTER_KEY = patterns.compile_cue(f"{SECRET_KEY}[.,，]{patterns.PAUSE}$")
_DIRECT_QUESTION = patterns.compile_cue(f"{SECRET_KEY}<<blanking.question_end>>?[?.。 ]*$")
_INDIRECT_QUESTION = patterns.compile_cue("<<blanking.indirect_question:word>>")
_CODE_SUFFIX = patterns.compile_cue("<<blanking.trailing_code>>")
_ENTRY_PREFIX = patterns.compile_cue("<<blanking.entry_verb>>$")
_CARD_PREFIX = patterns.compile_cue("<<blanking.card_prefix>>$")
_OTP_SOURCE = patterns.compile_cue("<<blanking.otp_source:word>>")
_SAME_SUBJECT = patterns.compile_cue("<<blanking.same_subject:word>>")
# A noun directly before a number explains it, as in "badge 5082" or 损失48650.
_EXPLANATION = patterns.compile_cue(
    r"(?<![a-z'])(?!<<blanking.code_introducer:en>> )[a-z]{3,} #?$"
    "|<<blanking.explanation:zh>>[是了]?$"
)
_SENTENCE_END = patterns.compile_cue("[.?!。？！，]")
_AMOUNT_FORM = patterns.compile_cue("<<blanking.scale_word>>|[1-9]00+$")

_CUE_WINDOW_TURNS = 6  # after a cue, in which the secret can come
_REPEAT_WINDOW_TURNS = 3  # after a secret, in which it can be continued, read back or corrected
_CUE_WINDOW_CHARS = 120  # within one turn
_OTP_WINDOW_TURNS = 2
_CVV_LENGTH = 3
_MIN_PHONE_DIGITS = 10
_MAX_ANSWER_DIGITS = 12
_NAMED_CODE_LENGTHS = range(2, 21)
_DIRECT_ANSWER_LENGTHS = range(3, 7)
_BARE_REPLY_WORDS = 2
_SHORT_REPLY_WORDS = 12

type _Event = DigitSequence | Literal["cue", "verified"]


@dataclass
class _Request:
    """The most recent cue for a secret."""

    position: int = -1
    open_until: int = -1
    allows_three_digits: bool = False  # a CVV, or half of a password, was mentioned


def find_codes(turns: Sequence[Turn], numbers: NumbersByTurn) -> Iterator[Detection]:
    labelled: set[str] = set()  # once labelled as an ending or an amount, a number stays harmless
    request = _Request()
    for position, turn in enumerate(turns):
        labelled.update(number.digits for number in numbers[position] if number.is_labelled)
        for number in _find_cued_codes(position, turn.text, numbers[position], request, labelled):
            is_answer = number.digits not in labelled and _is_direct_answer(turns, number)
            yield number.span, is_answer or _is_certain_code(turn.text, number)
        is_open = position < request.open_until
        if is_open and _changes_subject(turn, is_after_cue=request.position < position):
            request.open_until = -1
        recent = turns[max(0, position - _OTP_WINDOW_TURNS) : position + 1]
        for number in numbers[position]:
            is_possible_otp = is_otp_like(number) and number.digits not in labelled
            if is_possible_otp and _is_about_message(recent):
                yield number.span, False


def _is_about_message(turns: Sequence[Turn]) -> bool:
    """Return whether `turns` are security talk about a text message or an authenticator."""
    is_security_talk = find_topic([ScreenedTurn(turn) for turn in turns]) == "security"
    return is_security_talk and any(_OTP_SOURCE.search(turn.text) for turn in turns)


def _changes_subject(turn: Turn, *, is_after_cue: bool) -> bool:
    """Return whether `turn` asks for something other than a secret, after its last cue."""
    cue_end = max((cue.end() for cue in patterns.CODE.finditer(turn.text)), default=0)
    sentences = _SENTENCE_END.split(turn.text[cue_end:], maxsplit=1)
    remainder = turn.text if is_after_cue else "".join(sentences[1:])
    if patterns.ANOTHER_QUESTION.search(remainder):
        return True
    question = turn.role != "customer" and patterns.OPEN_QUESTION.search(remainder)
    return bool(question) and not _SAME_SUBJECT.search(remainder)


def _find_cued_codes(
    position: int, text: str, numbers: list[DigitSequence], request: _Request, labelled: set[str]
) -> Iterator[DigitSequence]:
    """Yield the codes in one turn, and update `request` with its cues."""
    number_texts = (text[number.span.start : number.span.end] for number in numbers)
    word_count = count_words(text) - sum(map(count_words, number_texts))
    cue_offset = 0
    for offset, event in _list_events(text, numbers):
        is_open, turn_distance = position <= request.open_until, position - request.position
        if isinstance(event, DigitSequence):
            is_near = offset - cue_offset <= _CUE_WINDOW_CHARS or len(event.digits) == OTP_LENGTH
            is_bare_reply = word_count <= _BARE_REPLY_WORDS and turn_distance == 1
            is_candidate = is_open and is_near and (is_bare_reply or event.digits not in labelled)
            if _is_named_code(text, event) or (
                is_candidate and _is_possible_answer(text, event, word_count, request)
            ):
                request.open_until, cue_offset = position + _REPEAT_WINDOW_TURNS, offset
                yield event
        elif event == "cue":
            request.allows_three_digits = (is_open and request.allows_three_digits) or bool(
                patterns.THREE_DIGITS.search(text)
            )
            request.position, request.open_until = position, position + _CUE_WINDOW_TURNS
            cue_offset = offset
        else:
            request.open_until = -1


def _list_events(text: str, numbers: list[DigitSequence]) -> list[tuple[int, _Event]]:
    events: list[tuple[int, _Event]] = [(number.span.start, number) for number in numbers]
    events += [(cue.end() - 1, "cue") for cue in patterns.CODE.finditer(text)]
    events += [(cue.start(), "verified") for cue in patterns.VERIFICATION_DONE.finditer(text)]
    return sorted(events, key=lambda event: event[0])


def _is_named_code(text: str, number: DigitSequence) -> bool:
    """Return whether the sentence states that `number` is the secret."""
    start, end, length = number.span.start, number.span.end, len(number.digits)
    if length not in _NAMED_CODE_LENGTHS or is_postal_code(text, start, length):
        return False
    if number.is_labelled and length >= _MIN_PHONE_DIGITS and text.endswith(" to ", 0, start):
        return False  # "I sent the code to 415 555 0199"
    if is_preceded_by(_CODE_PREFIX, text, start):
        return length == OTP_LENGTH or not patterns.UNIT_SUFFIX.match(text, end)
    was_entered = length >= 4 and is_preceded_by(_ENTRY_PREFIX, text, start)
    return not number.is_labelled and bool(
        _CODE_SUFFIX.match(text, end)
        or (was_entered and patterns.CODE.search(text, end, end + _CUE_WINDOW_CHARS))
    )


def _is_possible_answer(
    text: str, number: DigitSequence, word_count: int, request: _Request
) -> bool:
    """Return whether `number`, in a turn with `word_count` other words, can answer `request`."""
    start, end, length = number.span.start, number.span.end, len(number.digits)
    turn_distance = number.span.turn - request.position
    if number.is_labelled or length > _MAX_ANSWER_DIGITS or text[start:end] == "oh":
        return False
    if length == 4 and is_preceded_by(_CARD_PREFIX, text, start):
        return False  # a card ending
    if word_count <= _BARE_REPLY_WORDS:
        return length > 1 or word_count == 0 or (word_count == 1 and turn_distance == 1)
    if length != OTP_LENGTH and turn_distance != 1 and _AMOUNT_FORM.search(text, start, end):
        return False
    if length < _CVV_LENGTH or (length == _CVV_LENGTH and not request.allows_three_digits):
        return length > 1 and word_count <= 3 and turn_distance in (1, 2)
    if is_preceded_by(_EXPLANATION, text, start):
        return False
    if has_unusual_length(text, number):
        return turn_distance == 1
    return turn_distance <= 1 or length >= OTP_LENGTH or word_count <= _SHORT_REPLY_WORDS


def _is_certain_code(text: str, number: DigitSequence) -> bool:
    """Return whether the sentence gives `number` as a PIN or the like, and not as "a code"."""
    return (
        len(number.digits) >= _CVV_LENGTH
        and is_preceded_by(_CERTAIN_PREFIX, text, number.span.start)
        and not is_preceded_by(_CLAUSE_AFTER_KEY, text, number.span.start)
        and not patterns.UNIT_SUFFIX.match(text, number.span.end)
    )


def _is_direct_answer(turns: Sequence[Turn], number: DigitSequence) -> bool:
    """Return whether `number` is the whole reply to a question such as "What is your PIN?"."""
    span = number.span
    if span.turn == 0 or len(number.digits) not in _DIRECT_ANSWER_LENGTHS:
        return False
    question, reply = turns[span.turn - 1], turns[span.turn]
    return bool(
        question.speaker != reply.speaker
        and _DIRECT_QUESTION.search(question.text)
        and not _INDIRECT_QUESTION.search(_SENTENCE_END.split(question.text.rstrip("?.。 "))[-1])
        and not patterns.ANOTHER_QUESTION.search(question.text)
        and patterns.is_filler(reply.text[: span.start] + reply.text[span.end :])
    )

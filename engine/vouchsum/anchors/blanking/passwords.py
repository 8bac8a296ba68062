"""Find passwords and answers to security questions: secrets that are words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from vouchsum.anchors.blanking import patterns
from vouchsum.anchors.blanking.numbers import Detection, TextRange, is_preceded_by
from vouchsum.anchors.blanking.patterns import CUE_CONNECTOR, PAUSE, compile_cue
from vouchsum.core.conversation import Span, Turn
from vouchsum.language.entities.lexicon import load_english_lexicon
from vouchsum.language.lexicon import compile_pattern, get_words
from vouchsum.language.parsers.digits import find_digit_runs
from vouchsum.language.secret_formats import SECRET_KEY
from vouchsum.language.segmentation import HAN

_SECRET_CUE = compile_cue(f"(?P<question><<blanking.security_question>>)|{patterns.PASSWORD}")
_SECRET_PREFIX = compile_cue(f"(?:{_SECRET_CUE.pattern}){CUE_CONNECTOR}{PAUSE}")
_PASSWORD_PREFIX = compile_cue(f"{patterns.PASSWORD}{CUE_CONNECTOR}{PAUSE}$")
_ANSWER_PREFIX = compile_cue(f"<<blanking.answer>>{CUE_CONNECTOR}{PAUSE}")
_CHANGE_CONNECTOR = compile_cue("(?:[,，]| and| but)? ?<<blanking.password_change>> ?")
_APPOSITION = compile_cue(r"\bmy password, ((?:[^\s,]{1,30} ?){1,4}+),")
_TRAILING_CUE = compile_cue(r"\b<<blanking.password_verb>> (\S{5,64}) (?:as|for) (?:my|the) pass")
_PERSONAL_QUESTION_CUE = compile_cue(
    r"<<blanking.question_word:word>>|<<blanking.secret_word:word>>|^and your"
)
_NON_REQUEST_CUE = compile_cue("<<blanking.non_request:token>>")
_REPLY_FILLER = compile_cue(r'(?:[\s,，.。!…:"“]|<<blanking.reply_filler:token>>){0,12}')
# A reply that restates the question first: "we met in", "the street I lived on was", 大家都叫.
_RESTATEMENT = compile_cue("[^?？]{0,60}?<<blanking.restatement>>")
_SECOND_ANSWER_PREFIX = compile_cue(r"\band <<blanking.second_answer>> ")
_REMARK = compile_cue(r"<<blanking.remark:en>>\b(?![@#$%])|<<blanking.remark:zh>>")

# No remark has four content words in a row: "correct horse battery staple".
_PASSPHRASE = compile_cue(r"(?:(?!<<names.function_word>>\b)[a-z]{3,}\b ?){4}")

_SPELLING_WORD = r"(?:(?!i )[a-z](?!')|\d+|<<blanking.spelling_word:en>>)"
_SPELLING_START = compile_cue(r"[a-z](?:[ ,-]+(?:and )?[a-z0-9]\b|,? (?:and|as in|for) )")
_SPELLING_CUE = compile_cue(r"\b(?:[a-z] [a-z]|<<blanking.spelling_cue>>)\b")
_SPELLED_CODE = compile_cue(
    rf"(?=.*\b[b-z]\b)(?:(?:[a-z] (?:as in|for) \w+|{_SPELLING_WORD}\b)[ ,-]{{0,2}}){{4,16}}+"
)
_SPELLED_WORD = compile_cue(r"(?<![\w'])[a-z](?:[ ,-]{1,2}[a-z](?![\w'])){2,40}")
_VALUE_END = compile_cue(
    rf"""[。;\n”"」，]|[.?](?=[\s"']|$)|'(?![a-z])|,(?! ?{_SPELLING_WORD}\b)"""
    f"|<<blanking.value_end:zh>>(?![{HAN}])"
    rf"| (?:and(?! {_SPELLING_WORD}\b)|<<blanking.value_end:en>>)\b"
)
# In Chinese speech a password consists of letters, digits and the words for them.
_SPELLED_IN_CHINESE = compile_pattern("(?:[!-~]|<<blanking.spelling_word:zh>>| (?=[!-~]))+")
_TOKEN = re.compile(r"""(?<![!-~])[("']?([!-~]{4,64}?)[.,?;:)"']{0,2}(?![!-~])""")
_DIGIT = re.compile(r"\d")
_STRONG_PASSWORD = re.compile(r"(?=.*[a-z]{2})(?=.{8})[a-z]\w*[!@#$%&][\w!@#$%&]*")
_WORD_AND_DIGITS = re.compile(r"[a-z]{4,}\d{2,4}")
_CODE_PREFIX = compile_cue(f"{SECRET_KEY}{CUE_CONNECTOR}{PAUSE}$")
_NON_PASSWORD = re.compile(r"@\w+\.|://|^[$\d,.]+-?[a-z]+$|^[a-z]{1,4}(?:-[\d-]+|\d{7,})$|[:,=]")

_MIN_PASSWORD_CHARS = 6
_MAX_VALUE_WORDS = 5
_MAX_VALUE_CHARS = 120
_CUE_WINDOW_CHARS = 80
_MAX_LABEL_CHARS = 15  # of "card ending" or the like, before the digits in a reply
_REPLY_WINDOW_TURNS = 3
_SPELLED_CODE_WINDOW_TURNS = 4
_READ_BACK_WINDOW_TURNS = 2


@dataclass(frozen=True)
class _Request:
    """A request to say a secret."""

    speaker: str
    open_until: int
    is_security_question: bool


@dataclass(frozen=True)
class _Utterance:
    text: str
    has_secret_cue: bool
    has_security_question: bool
    request: _Request | None  # the open request that it replies to
    follows_code_cue: bool
    follows_answer: bool


def find_passwords(turns: Sequence[Turn]) -> Iterator[Detection]:
    """Yield the span of each secret. Its `turn` is an index into the normalised `turns`."""
    request: _Request | None = None
    code_cue_until = answer_until = -1
    for position, turn in enumerate(turns):
        text = turn.text
        is_reply = request and position <= request.open_until and turn.speaker != request.speaker
        utterance = _Utterance(
            text=text,
            has_secret_cue=bool(_SECRET_CUE.search(text)),
            has_security_question=bool(patterns.SECURITY_QUESTION.search(text))
            or _asks_personal_question(turn),
            request=request if is_reply else None,
            follows_code_cue=position <= code_cue_until,
            follows_answer=position <= answer_until,
        )
        ranges = [secret for find_secrets in _RULES for secret in find_secrets(utterance)]
        for start, end in ranges:
            is_certain = _has_letter_and_digit(text[start:end]) and " " not in text[start:end]
            yield (
                Span(position, start, end),
                is_certain and is_preceded_by(_PASSWORD_PREFIX, text, start),
            )
        if ranges:
            answer_until = position + _READ_BACK_WINDOW_TURNS
        elif patterns.ANOTHER_QUESTION.search(text):
            answer_until = -1
        if patterns.CODE.search(text):
            code_cue_until = position + _SPELLED_CODE_WINDOW_TURNS
        if (
            ranges
            or (is_reply and "**" in text)
            or (request and turn.speaker == request.speaker and _changes_topic(text))
        ):
            request = None
        if not ranges and turn.role != "customer" and _is_request(utterance):
            open_until = position + _REPLY_WINDOW_TURNS
            request = _Request(turn.speaker, open_until, utterance.has_security_question)


def _changes_topic(text: str) -> bool:
    return "?" in text or bool(patterns.ANOTHER_QUESTION.search(text))


def _asks_personal_question(turn: Turn) -> bool:
    return (
        turn.role != "customer"
        and bool(patterns.PERSONAL_TOPIC.search(turn.text))
        and bool(_PERSONAL_QUESTION_CUE.search(turn.text))
    )


def _is_request(utterance: _Utterance) -> bool:
    last_sentence = _SECRET_CUE.split(utterance.text)[-1]
    return (
        utterance.has_security_question
        or (utterance.has_secret_cue and bool(patterns.REQUEST.search(utterance.text)))
    ) and not (
        _NON_REQUEST_CUE.search(utterance.text) or patterns.ANOTHER_QUESTION.search(last_sentence)
    )


def _find_introduced_secrets(utterance: _Utterance) -> Iterator[TextRange]:
    """Match the value after "my password is" or in a reply, and after a following "now it's"."""
    text = utterance.text
    starts = list(_find_cued_starts(utterance)) or _find_reply_starts(utterance)
    for start, allows_any_word in starts:
        if secret := _match_value(text, start, allows_any_word=allows_any_word):
            yield secret
            change = _CHANGE_CONNECTOR.match(text, secret[1])
            if change and (new_secret := _match_value(text, change.end(), allows_any_word=False)):
                yield new_secret


def _find_cued_starts(utterance: _Utterance) -> Iterator[tuple[int, bool]]:
    """Yield the offset after each cue, and whether the secret there can be any word."""
    for cue in _SECRET_PREFIX.finditer(utterance.text) if utterance.has_secret_cue else ():
        # What follows "your security question is" is the question, not its answer.
        if not (cue["question"] or "").endswith(get_words("blanking.question_ending")):
            is_passphrase = cue[0].startswith(get_words("blanking.passphrase"))
            yield cue.end(), bool(cue["question"]) or is_passphrase
    if utterance.has_security_question or utterance.request:
        yield from ((cue.end(), True) for cue in _ANSWER_PREFIX.finditer(utterance.text))


def _find_reply_starts(utterance: _Utterance) -> list[tuple[int, bool]]:
    """Return the same for a reply without a cue."""
    text, request = utterance.text, utterance.request
    if not request or patterns.is_filler(text):
        return []
    if restatement := _RESTATEMENT.match(text) if request.is_security_question else None:
        return [(_skip_fillers(text, restatement.end()), True)]
    if utterance.has_secret_cue:
        return []
    start = _skip_fillers(text, 0)
    # A reply may answer another question first: "ends 448 and it's lighthouse", "2753, Kowalczyk".
    second_answer = _SECOND_ANSWER_PREFIX.search(text)
    offsets = [second_answer.end() if second_answer else start]
    runs = find_digit_runs(text[start : start + _CUE_WINDOW_CHARS])
    if runs and runs[0].start <= _MAX_LABEL_CHARS:
        offsets.append(_skip_fillers(text, start + runs[0].end))
    return [(offset, request.is_security_question) for offset in offsets]


def _skip_fillers(text: str, offset: int) -> int:
    fillers = _REPLY_FILLER.match(text, offset)
    return fillers.end() if fillers else offset


def _find_secrets_before_cue(utterance: _Utterance) -> Iterator[TextRange]:
    """Match "I tried Maple#88x as my password"."""
    return (match.span(1) for match in _TRAILING_CUE.finditer(utterance.text))


def _find_appositions(utterance: _Utterance) -> Iterator[TextRange]:
    """Match "my password, sunshine, does not work"."""
    matches = _APPOSITION.finditer(utterance.text)
    return (match.span(1) for match in matches if not _REMARK.match(match[1]))


def _find_spelled_code(utterance: _Utterance) -> Iterator[TextRange]:
    """Match a whole turn such as "k seven b as in boy two"."""
    if utterance.follows_code_cue and (
        code := _SPELLED_CODE.fullmatch(utterance.text.rstrip(". "))
    ):
        yield code.span()


def _find_spelled_answer(utterance: _Utterance) -> Iterator[TextRange]:
    """Match the letters in "Robertson, R O B E R T S O N"."""
    if utterance.request or utterance.follows_answer:
        yield from (match.span() for match in _SPELLED_WORD.finditer(utterance.text))


def _find_password_like_tokens(utterance: _Utterance) -> Iterator[TextRange]:
    """Match a token such as Tiger2024! in a reply or near a cue, unless it has another label."""
    text = utterance.text
    for start, end in find_code_like_tokens(text):
        window = max(0, start - _CUE_WINDOW_CHARS), end + _CUE_WINDOW_CHARS // 2
        is_near_cue = end - start >= _MIN_PASSWORD_CHARS and patterns.CODE.search(text, *window)
        if (
            utterance.request
            or is_near_cue
            or _STRONG_PASSWORD.fullmatch(text, start, end)
            or (is_preceded_by(_CODE_PREFIX, text, start))
            or (utterance.follows_code_cue and _WORD_AND_DIGITS.fullmatch(text, start, end))
        ):
            yield start, end


def find_code_like_tokens(text: str) -> Iterator[TextRange]:
    """Yield each token with letters and digits in normalised `text`, unless it has a label."""
    for match in _TOKEN.finditer(text) if _DIGIT.search(text) else ():
        token, (start, end) = match[1], match.span(1)
        if (
            _has_letter_and_digit(token)
            and not _NON_PASSWORD.search(token)
            and not is_preceded_by(patterns.LABEL_PREFIX, text, start)
        ):
            yield start, end


# Every rule applies to every turn.
_RULES = (
    _find_introduced_secrets,
    _find_secrets_before_cue,
    _find_appositions,
    _find_spelled_code,
    _find_spelled_answer,
    _find_password_like_tokens,
)


def _match_value(text: str, start: int, *, allows_any_word: bool) -> TextRange | None:
    """Return the range of the secret at `start`, or None if a remark starts there."""
    remainder = text[start : start + _MAX_VALUE_CHARS]
    is_remark = _REMARK.match(remainder) and not (
        _SPELLING_START.match(remainder) or _PASSPHRASE.match(remainder)
    )
    if is_remark or not re.match(r"[\w*@#$]", remainder):
        return None
    terminator = _VALUE_END.search(remainder, 1)
    value = remainder[: terminator.start() if terminator else None].rstrip()
    if not allows_any_word and not value.isascii():
        spelled = _SPELLED_IN_CHINESE.match(value)
        value = spelled[0] if spelled and len(spelled[0]) > 3 else ""
    first_word = value.partition(" ")[0]
    if first_word.startswith("*") or _has_letter_and_digit(first_word):
        value = first_word  # typed as one token
    elif not allows_any_word and not _can_start_password(first_word):
        return None
    elif value.count(" ") >= _MAX_VALUE_WORDS and not _SPELLING_CUE.search(value):
        # A sentence may still start with the answer: "biscuit he was our first dog".
        is_common_word = load_english_lexicon().is_common_word
        value = " ".join(takewhile(lambda word: not is_common_word(word), value.split(" ")))
    return (start, start + len(value)) if value else None


def _can_start_password(word: str) -> bool:
    """Reject the verb of "the password is entered correctly", and digits, which are a code."""
    is_inflected = word.endswith(get_words("blanking.inflection"))
    if is_inflected and load_english_lexicon().is_common_word(word):
        return False
    return bool(re.search("[a-z十百千]", word))


def _has_letter_and_digit(token: str) -> bool:
    return bool(_DIGIT.search(token) and re.search("[a-z]", token))

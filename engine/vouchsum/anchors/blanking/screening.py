"""Select the turns that may hold a secret. The model reads only those, which bounds its cost."""

from collections.abc import Sequence

from vouchsum.anchors.blanking import patterns
from vouchsum.anchors.blanking.history import REPLY_TURNS, WORD_SECRET, ScreenedTurn, find_topic
from vouchsum.anchors.blanking.numbers import DigitSequence, count_words, is_otp_like
from vouchsum.anchors.blanking.passwords import find_code_like_tokens
from vouchsum.anchors.blanking.patterns import compile_cue
from vouchsum.language.entities.lexicon import FUNCTION_WORDS, load_english_lexicon
from vouchsum.language.parsers.digits import find_digit_runs
from vouchsum.language.segmentation import HAN

_WORD_SECRET = compile_cue(WORD_SECRET)
_STATEMENT_VERB = compile_cue("<<blanking.statement_verb:word>>.")
_AGENT_STATEMENT = compile_cue(
    f"(?:{patterns.PASSWORD}|<<blanking.answer>>)[^.,?，。]{{0,30}}?{_STATEMENT_VERB.pattern}"
)
_SPELLING = compile_cue(
    r"(?<!')\b[a-z][ ,-]+[b-z]\b(?!')|<<blanking.spelling_cue:word>>"
    r"|\b[a-z] ?[零幺一二三四五六七八九]|\b[b-z] (?:<<numerals.ones>>|for|like)\b|\b[b-z],? \d\b"
)
_LETTER_CASE = compile_cue("<<blanking.letter_case>>")
_MASK_NEIGHBOUR = compile_cue(r"(?<![\w'])([a-z]+)[ _-]?\*\*|\*\*[ _-]?([a-z]+)\b(?!')")
_FIRST_WORD = compile_cue(rf"(?:ok(?:ay)?\b)?[ ,.]*([a-z0-9]+|[{HAN}]{{1,5}}(?![{HAN}]))")

_MIN_CODE_DIGITS = 3
_BARE_REPLY_WORDS = 3
_SHORT_REPLY_WORDS = 9
_STATEMENT_WINDOW_CHARS = 45


def may_hold_code(
    item: ScreenedTurn, numbers: Sequence[DigitSequence], history: Sequence[ScreenedTurn]
) -> bool:
    """Return whether one of `numbers` in `item`, or a token with digits, may be a secret."""
    text = item.text
    candidates = [number for number in numbers if _is_possible_code(number, text)]
    tokens = [item.turn.text[start:end] for start, end in find_code_like_tokens(text)]
    if not (candidates or tokens):
        return False
    if any(map(patterns.PASSWORD_SHAPE.fullmatch, tokens)) and find_topic(history) != "other":
        return True
    if topic := find_topic([*history, item]):
        return topic == "security"
    return any(map(is_otp_like, candidates))


def _is_possible_code(number: DigitSequence, text: str) -> bool:
    if number.is_labelled or number.is_blanked:
        return False
    if len(number.digits) >= _MIN_CODE_DIGITS:
        return True
    other_text = text[: number.span.start] + text[number.span.end :]
    is_bare = count_words(other_text) <= _BARE_REPLY_WORDS
    return is_bare and text[number.span.start : number.span.end] != "oh"


def may_hold_words(item: ScreenedTurn, history: Sequence[ScreenedTurn]) -> bool:
    """Return whether `item` may have a password, a security answer or spelled letters."""
    text, recent = item.text, history[-REPLY_TURNS:]
    if _LETTER_CASE.search(text) and find_topic([*history, item]) != "other":
        return True
    if _SPELLING.search(text) and find_topic([*recent, item]) == "security":
        return True
    if item.has_mask:  # the secret may extend beyond the part that was detected
        neighbours = {before or after for before, after in _MASK_NEIGHBOUR.findall(text)}
        return not all(map(patterns.CODE.search, neighbours - FUNCTION_WORDS))
    if _may_be_read_back(item, recent):
        return True
    if item.turn.role in ("agent", "bot"):
        return bool(item.named_secret and _AGENT_STATEMENT.search(text))
    return _states_secret(item, recent) or (
        _may_be_answer(item, recent) and not patterns.is_filler(text)
    )


def _may_be_read_back(item: ScreenedTurn, recent: Sequence[ScreenedTurn]) -> bool:
    """Match a reply to a secret that starts with a number or an unusual word: "Tulip, yes"."""
    if not (recent and recent[-1].has_mask and recent[-1].turn.speaker != item.turn.speaker):
        return False
    match = _FIRST_WORD.match(item.text)
    if not match or patterns.is_filler(match[1]) or item.ends_verification:
        return False
    is_number = any(run.start == match.start(1) for run in find_digit_runs(item.text, 2))
    return is_number or not load_english_lexicon().is_common_word(match[1])


def _states_secret(item: ScreenedTurn, recent: Sequence[ScreenedTurn]) -> bool:
    """Match "my password is …", and "my first car was …" near security talk."""
    cues = list(_WORD_SECRET.finditer(item.text)) if item.named_secret else []
    if topics := list(patterns.PERSONAL_TOPIC.finditer(item.text)):
        cues += topics if find_topic([*recent, item]) == "security" else []
    return any(
        _STATEMENT_VERB.search(item.text, cue.end(), cue.end() + _STATEMENT_WINDOW_CHARS)
        for cue in cues
    )


def _may_be_answer(item: ScreenedTurn, recent: Sequence[ScreenedTurn]) -> bool:
    """Return whether `item` replies to a security question, or is another attempt at one."""
    is_superseded = False  # by an answer or by another question
    for earlier in reversed(recent):
        is_other_speaker = earlier.turn.speaker != item.turn.speaker
        if is_other_speaker and _asks_for_word(earlier):
            return not is_superseded or count_words(item.text) <= _SHORT_REPLY_WORDS
        if earlier.ends_verification or (is_other_speaker and earlier.has_other_subject):
            return False
        is_superseded |= earlier.has_mask or (is_other_speaker and "?" in earlier.text)
    return False


def _asks_for_word(item: ScreenedTurn) -> bool:
    names_word_secret = item.named_secret and _WORD_SECRET.search(item.text)
    return bool(item.personal_question or (names_word_secret and item.may_be_question))

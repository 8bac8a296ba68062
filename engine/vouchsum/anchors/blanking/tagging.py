"""Ask the local model which characters of a turn are a secret, given the turns before it."""

import hashlib
import re
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from threading import Lock
from typing import TYPE_CHECKING

from vouchsum.anchors.blanking.numbers import (
    OTP_LENGTH,
    PIN_LENGTH,
    DigitSequence,
    TextRange,
    has_unusual_length,
    has_weak_label,
    is_otp_like,
)
from vouchsum.anchors.blanking.patterns import PASSWORD_SHAPE
from vouchsum.core.conversation import Turn
from vouchsum.language.detection import detect_language
from vouchsum.language.entities.lexicon import FUNCTION_WORDS
from vouchsum.language.normalization import normalize_text

if TYPE_CHECKING:
    from vouchsum.backends.onnx.secret_tagger import TokenScore

# Thresholds on the tagger's output, chosen on benchmarks/data/secrets_development.txt. They depend
# on the adapter.
SECRET_PROBABILITY = 0.5  # from which words are a secret
NUMBER_PROBABILITY = 0.85  # from which text with digits is a secret
OTP_PROBABILITY = 0.75  # the same, for six digits
UNUSUAL_NUMBER_PROBABILITY = 0.92  # the same, for a round number or one of an unusual length
CONTINUATION_PROBABILITY = 0.2  # from which a token next to a secret belongs to it
SUSPICION_PROBABILITY = 0.02  # below which the model overrules a rule's suspicion
SUSPECTED_NUMBER_PROBABILITY = 0.45  # the same, if the rule suspects a number
SUSPECTED_OTP_PROBABILITY = 0.2  # the same, for six digits or a fragment of up to three

MAX_CONTEXT_CHARS = 120  # of each sentence
_MAX_CACHED_WINDOWS = 4096
_WORD = re.compile(r"[A-Za-z0-9](?:[!#-&*+\-./0-9@-Z^_a-z~']*[A-Za-z0-9])?[!#-&*+@^_~]*")
_CHINESE_UNIT = re.compile(r"\d+年\d+月(?:\d+[日号]?)?|[大小]写的?[A-Za-z]")  # a date, a letter
_JOINER = re.compile(r"[\s,，、.-]{0,3}")

_cache: OrderedDict[bytes, list[TokenScore]] = OrderedDict()  # by hash, so it holds no secret
_cache_lock = Lock()


def score_turn(turn: Turn, context: Sequence[Turn]) -> list[TokenScore]:
    """Score the tokens of the unblanked `turn`, which follows the blanked `context`."""
    # These load NumPy and the model's runtime, which most conversations do not need here.
    from vouchsum.backends.onnx.secret_tagger import TokenScore, score_last_line
    from vouchsum.fields.model_text import build_line_prefix

    # A live call has no final language yet, so the window decides.
    language = detect_language(" ".join(item.text for item in (*context, turn)))
    lines = [build_line_prefix(item, language) + item.text for item in context]
    prefix = build_line_prefix(turn, language)
    lines.append(prefix + turn.text)
    key = hashlib.blake2b(repr(lines).encode()).digest()
    with _cache_lock:
        scores = _cache.get(key)
    if scores is None:
        scores = [
            TokenScore(max(start - len(prefix), 0), end - len(prefix), probability)
            for start, end, probability in score_last_line(lines)
            if end > len(prefix)
        ]
        with _cache_lock:
            _cache[key] = scores
            if len(_cache) > _MAX_CACHED_WINDOWS:
                _cache.popitem(last=False)
    return scores


def _get_probability(scores: Sequence[TokenScore], text_range: TextRange) -> float:
    """Return the highest probability of a token in `text_range`."""
    start, end = text_range
    return max((s.probability for s in scores if s.start < end and start < s.end), default=0.0)


def confirm_suspicion(
    text: str, scores: Sequence[TokenScore], numbers: Sequence[DigitSequence], suspicion: TextRange
) -> Iterator[TextRange]:
    """Yield `suspicion`, extended to whole words, unless the model overrules it."""
    start, end = suspicion
    threshold = SUSPICION_PROBABILITY
    if number := next((number for number in numbers if number.range == suspicion), None):
        may_be_otp = len(number.digits) == OTP_LENGTH or len(number.digits) < PIN_LENGTH
        threshold = SUSPECTED_OTP_PROBABILITY if may_be_otp else SUSPECTED_NUMBER_PROBABILITY
    if _get_probability(scores, suspicion) >= threshold:
        units = [unit for unit in _list_units(text, numbers) if unit[0] < end and start < unit[1]]
        starts, ends = zip(suspicion, *units, strict=True)
        yield min(starts), max(ends)


def _list_units(text: str, numbers: Sequence[DigitSequence]) -> list[TextRange]:
    """Return the words and numbers in `text`, which are never blanked in part."""
    matches = (*_WORD.finditer(text), *_CHINESE_UNIT.finditer(text))
    return [match.span() for match in matches] + [number.range for number in numbers]


def find_tagged_ranges(
    text: str, scores: Sequence[TokenScore], numbers: Sequence[DigitSequence], *, allows_words: bool
) -> Iterator[TextRange]:
    """Yield the secrets in `text` by `scores`.

    A number with a label such as "ending" or "$" is never one.
    Without `allows_words`, each secret contains a number.
    """
    units = _list_units(text, numbers)
    normalized = normalize_text(text)
    labelled = {
        number.range
        for number in numbers
        if number.is_labelled and number.digits[1:] and not has_weak_label(normalized, number)
    }
    clear = {number.range for number in numbers if not number.is_blanked}
    ranges = []
    for score in scores:
        start = score.start
        end = start + len(text[start : score.end].rstrip(" ,.?，。、？*"))
        if score.probability >= CONTINUATION_PROBABILITY and start < end:
            covering = [unit for unit in units if unit[0] < end and start < unit[1]]
            starts, ends = zip((start, end), *covering, strict=True)
            is_allowed = allows_words or not clear.isdisjoint(covering)
            if is_allowed and labelled.isdisjoint(covering):
                ranges.append((min(starts), max(ends)))
    for text_range in _merge_ranges(text, ranges):
        threshold = _select_threshold(text, numbers, text_range)
        is_function_word = text[slice(*text_range)].lower() in FUNCTION_WORDS
        if _get_probability(scores, text_range) >= threshold and not is_function_word:
            yield text_range


def _select_threshold(text: str, numbers: Sequence[DigitSequence], text_range: TextRange) -> float:
    """The tagger scores most numbers near security talk highly, so their form is the prior."""
    start, end = text_range
    overlapping = [n for n in numbers if n.span.start < end and start < n.span.end]
    if not overlapping or PASSWORD_SHAPE.fullmatch(text, start, end):
        return SECRET_PROBABILITY
    number = overlapping[0]
    if number.range != text_range:
        return NUMBER_PROBABILITY
    if has_unusual_length(text, number) or number.digits.endswith("00"):
        return UNUSUAL_NUMBER_PROBABILITY
    return OTP_PROBABILITY if is_otp_like(number) else NUMBER_PROBABILITY


def _merge_ranges(text: str, ranges: list[TextRange]) -> list[TextRange]:
    merged: list[TextRange] = []
    for start, end in sorted(ranges):
        if merged and (start <= merged[-1][1] or _JOINER.fullmatch(text, merged[-1][1], start)):
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged

"""Find every digit sequence in a conversation, and whether its context labels it as harmless."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from vouchsum.anchors.blanking import patterns
from vouchsum.core.anchor import Mention
from vouchsum.core.conversation import Span, Turn
from vouchsum.language.normalization import collect_offsets
from vouchsum.language.parsers.digits import find_group_sequences, merge_digit_groups
from vouchsum.language.segmentation import HAN

PIN_LENGTH = 4
OTP_LENGTH = 6
_LONG_CODE_LENGTH = 8  # of a PUK, or of a card reader's response
MASK = re.compile(r"\*{2,}(?:[ -]\*+)*")
_MASK_PREFIX = re.compile(r"\*{4}[ *-]{0,5}$")
_WORD = re.compile(rf"[{HAN}]|[a-z']+")
_PHONE = re.compile(r"(?:0{0,2}86)?1[3-9]\d{9}|0\d{9,11}|1?[2-9]\d{9}|95\d{3}|100[018]\d")
# Amounts, times, dates and references that their format identifies.
_FORMATTED_VALUE = patterns.compile_cue(
    r"(?<![\d,./-])(?:\d{1,3}(?:,\d{3})+\.\d\d|\d{1,2},\d{3}|\d{1,9}\.\d\d|\d\d?:\d\d(?::\d\d)?"
    r"|(?:19|20)\d\d[-/.]\d\d?[-/.]\d\d?|\d\d?/\d\d?(?:/\d{2,4})?"
    r"|\d{3}-\d{4}|\b[a-z]{2,4}-?\d{4,14})(?![\d]|[,./]\d)"
)
_PAUSE = re.compile(r"[,.] |，")
_CONJUNCTION = patterns.compile_cue(" ?<<blanking.conjunction>> ?")
_WEAK_PREFIX = patterns.compile_cue(r"(?:\b[a-z] [a-z]|\b<<dates.month_name>>|月) ?$")
_WEAK_SUFFIX = patterns.compile_cue(" ?<<blanking.date_unit:word>>")
_POSTAL_PREFIX = patterns.compile_cue(r"\bpin ?code(?: is|:)? $")
_POSTAL_TOPIC = patterns.compile_cue("<<blanking.postal_topic:word>>")
_POSTAL_CODE_LENGTH = 6
_LABEL_WINDOW_CHARS = 48


type TextRange = tuple[int, int]
type Detection = tuple[Span, bool]  # a secret, and whether the rule is certain of it


@dataclass(frozen=True)
class DigitSequence:
    span: Span  # its `turn` is an index into the list of turns
    digits: str  # asterisks if it is already blanked
    is_labelled: bool  # as an amount, date, phone number, card ending or reference

    @property
    def is_blanked(self) -> bool:
        return self.digits.endswith("*")

    @property
    def range(self) -> TextRange:
        return self.span.start, self.span.end


type NumbersByTurn = list[list[DigitSequence]]


def is_otp_like(number: DigitSequence) -> bool:
    digits = number.digits
    return len(digits) == OTP_LENGTH and not (number.is_labelled or digits.endswith(("00", "*")))


def has_unusual_length(text: str, number: DigitSequence) -> bool:
    """Return whether few PINs, CVVs and one-time codes have as many digits as `number`."""
    length = len(number.digits)
    # Across a full stop, the sequence may be a code and the start of another sentence.
    return (
        length > OTP_LENGTH
        and length != _LONG_CODE_LENGTH
        and ". " not in text[slice(*number.range)]
    )


def has_weak_label(text: str, number: DigitSequence) -> bool:
    """Return whether `number` is in a date or follows spelled letters, as a secret may too."""
    return is_preceded_by(_WEAK_PREFIX, text, number.span.start) or bool(
        _WEAK_SUFFIX.match(text, number.span.end)
    )


def is_postal_code(text: str, start: int, digit_count: int) -> bool:
    """Detect India's six-digit "PIN code" in talk of a delivery."""
    return (
        digit_count == _POSTAL_CODE_LENGTH
        and is_preceded_by(_POSTAL_PREFIX, text, start)
        and bool(_POSTAL_TOPIC.search(text))
    )


def count_words(text: str) -> int:
    """Count English words and Chinese characters."""
    return len(_WORD.findall(text))


def is_preceded_by(pattern: re.Pattern[str], text: str, start: int) -> bool:
    return pattern.search(text, max(0, start - _LABEL_WINDOW_CHARS), start) is not None


def find_numbers(turns: Sequence[Turn]) -> NumbersByTurn:
    """Return the digit sequences of each of the normalised `turns`, in order."""
    return [list(find_turn_numbers(position, turn.text)) for position, turn in enumerate(turns)]


def find_turn_numbers(position: int, text: str) -> Iterator[DigitSequence]:
    runs = [
        merge_digit_groups(fragment)
        for groups in find_group_sequences(text)
        for fragment in _split_at_labels(text, groups)
    ]
    runs += [
        Mention("mask", "*" * mask[0].count("*"), *mask.span()) for mask in MASK.finditer(text)
    ]
    if not runs:
        return
    formatted_offsets = collect_offsets(match.span() for match in _FORMATTED_VALUE.finditer(text))
    labelled_end = None  # a label extends over a conjunction: 尾号2748和3015
    for run in sorted(runs, key=lambda run: run.start):
        is_labelled = bool(
            _has_label(text, run)
            or (labelled_end and _CONJUNCTION.fullmatch(text, labelled_end, run.start))
            or formatted_offsets.issuperset(range(run.start, run.end))
            or _PHONE.fullmatch(run.value)
        )
        labelled_end = run.end if is_labelled and len(run.value) > 2 else None
        yield DigitSequence(Span(position, run.start, run.end), run.value, is_labelled)


def _has_label(text: str, run: Mention) -> bool:
    follows_mask = is_preceded_by(_MASK_PREFIX, text, run.start)
    return (
        (follows_mask and len(run.value) == 4 and run.kind != "mask")  # a blanked card's ending
        or is_preceded_by(patterns.LABEL_PREFIX, text, run.start)
        or bool(patterns.UNIT_SUFFIX.match(text, run.end))
        or is_postal_code(text, run.start, len(run.value))
    )


def _split_at_labels(text: str, groups: list[Mention]) -> list[list[Mention]]:
    """Limit a label to its own end of `groups`: "ending 3726, 482913", "4821, 500 dollars"."""

    def count_digits_before(index: int) -> int:
        return sum(len(group.value) for group in groups[:index])

    last_index = len(groups) - 1
    pauses = [
        index
        for index in range(1, len(groups))
        if _PAUSE.search(text, groups[index - 1].end, groups[index].start)
    ]
    splits = {
        index
        for index in range(1, len(groups))
        if "\n" in text[groups[index - 1].end : groups[index].start]
    }
    if pauses and text.startswith("oh,", groups[-1].start):
        splits.add(last_index)
    lengths = [len(group.value) for group in groups]
    if pauses and len(groups) == 2 and min(lengths) >= 4 and lengths not in ([4, 4], [8, 8]):
        splits.add(1)  # two numbers, as in "470921, 1206"
    has_prefix = pauses and is_preceded_by(patterns.LABEL_PREFIX, text, groups[0].start)
    if has_prefix and count_digits_before(pauses[0]) >= 4:
        splits.add(pauses[0])
    quantity_index = pauses[-1] if pauses else last_index
    if count_digits_before(quantity_index) >= 3 and patterns.UNIT_SUFFIX.match(
        text, groups[-1].end
    ):
        splits.add(quantity_index)
    return [groups[start:end] for start, end in pairwise([0, *sorted(splits), len(groups)])]

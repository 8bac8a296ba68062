"""The blanked turns before a turn: what they are about, and which of them the model reads."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from vouchsum.anchors.blanking import patterns
from vouchsum.anchors.blanking.numbers import count_words
from vouchsum.anchors.blanking.patterns import compile_cue
from vouchsum.anchors.blanking.tagging import MAX_CONTEXT_CHARS
from vouchsum.core.conversation import Turn
from vouchsum.language.normalization import normalize_text

HISTORY_TURNS = 8  # for which a named secret remains the topic
REPLY_TURNS = 3  # for which a weak cue or a mask does
WORD_SECRET = f"{patterns.PASSWORD}|<<blanking.security_question>>|<<blanking.secret_word:word>>"

_NAMED_SECRET = compile_cue(f"{patterns.CODE.pattern}|{patterns.CARD_NUMBER.pattern}|{WORD_SECRET}")
_WEAK_CUE = compile_cue("<<blanking.security_topic:word>>")
_SENTENCE_START = re.compile(r"^|(?<=[.?!] )|(?<=[。？！\n])")
_CONTEXT_TURNS = 3  # as in training
_MAX_IMPLICIT_QUESTION_WORDS = 30
_MIN_CONTEXT_CHARS = 30
_MIN_QUESTION_CHARS = 12  # fewer, as in "Thank you.", say nothing about the reply

type Topic = Literal["security", "other"] | None


@dataclass
class ScreenedTurn:
    """A turn with its known secrets blanked. Each cue is searched for at most once."""

    turn: Turn

    @cached_property
    def text(self) -> str:
        return normalize_text(self.turn.text)

    @property
    def has_mask(self) -> bool:
        return "**" in self.turn.text

    @cached_property
    def named_secret(self) -> re.Match[str] | None:
        return _NAMED_SECRET.search(self.text)

    @cached_property
    def may_be_question(self) -> bool:
        """False for a long turn without a request, such as an explanation of online banking."""
        is_short = count_words(self.text) <= _MAX_IMPLICIT_QUESTION_WORDS
        return is_short or bool(patterns.REQUEST.search(self.text))

    @cached_property
    def personal_question(self) -> re.Match[str] | None:
        """The subject of a possible security question, such as "first car"."""
        subject = (
            None if self.turn.role == "customer" else patterns.PERSONAL_TOPIC.search(self.text)
        )
        return subject if subject and self.may_be_question else None

    @cached_property
    def weak_cue(self) -> re.Match[str] | None:
        return _WEAK_CUE.search(self.text)

    @cached_property
    def has_other_subject(self) -> bool:
        return bool(patterns.ANOTHER_QUESTION.search(self.text))

    @cached_property
    def ends_verification(self) -> bool:
        text = self.text
        return bool(patterns.VERIFICATION_DONE.search(text)) and not patterns.CODE.search(text)


def find_topic(turns: Sequence[ScreenedTurn]) -> Topic:
    """Return what the last of `turns` is about, by the latest turn with a cue."""
    for distance, item in enumerate(reversed(turns[-HISTORY_TURNS - 1 :])):
        if distance and item.ends_verification:
            return "other"
        if item.named_secret or (distance == 0 and item.weak_cue):
            return "security"
        # A customer's digression does not withdraw the agent's question.
        if item.has_other_subject and not (distance and item.turn.role == "customer"):
            return "other"
        if distance <= REPLY_TURNS and (item.has_mask or item.personal_question or item.weak_cue):
            return "security"
    return None


def select_context(history: Sequence[ScreenedTurn]) -> list[Turn]:
    """Return the last sentences of `history`, and the latest sentence with a cue for a secret.

    The model's cost is proportional to the length of its input.
    """
    history = history[-HISTORY_TURNS:]
    selected: set[tuple[int, int, int]] = set()  # the index of a turn, and a range in it
    char_count = 0
    for index in reversed(range(len(history))[-_CONTEXT_TURNS:]):
        for start, end in reversed(_split_sentences(history[index].text)):
            if char_count < _MIN_CONTEXT_CHARS:
                selected.add((index, start, end))
                char_count += end - start if end - start >= _MIN_QUESTION_CHARS else 3
    for index, item in reversed(list(enumerate(history))):
        is_recent = len(history) - index <= REPLY_TURNS
        if cue := item.named_secret or item.personal_question or (is_recent and item.weak_cue):
            ranges = _split_sentences(item.text)
            selected.add((index, *next(pair for pair in ranges if cue.start() < pair[1])))
            break
    texts: dict[int, str] = {}
    for index, start, end in sorted(selected):
        texts[index] = texts.get(index, "") + history[index].turn.text[start:end]
    return [replace(history[index].turn, text=text.strip()) for index, text in texts.items()]


def _split_sentences(text: str) -> list[tuple[int, int]]:
    """Return the range of each sentence. One above `MAX_CONTEXT_CHARS` is split from its end."""
    starts = [match.start() for match in _SENTENCE_START.finditer(text)]
    return [
        (max(start, chunk_end - MAX_CONTEXT_CHARS), chunk_end)
        for start, end in zip(starts, [*starts[1:], len(text)], strict=True)
        for chunk_end in reversed(range(end, start, -MAX_CONTEXT_CHARS))
    ]

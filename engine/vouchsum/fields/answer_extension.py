"""Extend a matter's answer within its turn, where a condition or a next step often follows."""

import re
from collections.abc import Sequence
from dataclasses import replace

from vouchsum.core.conversation import Conversation, Span
from vouchsum.core.draft import ScoredCandidate
from vouchsum.language.segmentation import split_sentences, tokenize_terms
from vouchsum.language.small_talk import is_small_talk

_MAX_ANSWER_BYTES = 180  # about 35 words in either language
_MIN_ADDED_TERMS = 4
_PUNCTUATION = re.compile("[.,。，]")
_QUESTION = re.compile(r"[?？吗]")
_TRAILING_PUNCTUATION = " .。!！;；…\n"


def extend_answer(
    item: ScoredCandidate, items: Sequence[ScoredCandidate], conversation: Conversation
) -> ScoredCandidate:
    """Return `item` with whole statements appended to its answer, up to another item's answer."""
    request, *answers = item.candidate.spans
    if len(answers) != 1:
        return item
    answer, text = answers[0], conversation.get_turn(answers[0].turn).text
    others = [span for other in items if other is not item for span in other.candidate.spans]
    for start, end in split_sentences(text):
        addition = Span(answer.turn, max(start, answer.end), end)
        if not (terms := tokenize_terms(text[addition.start : end])):
            continue
        if (
            len(text[answer.start : end].encode()) > _MAX_ANSWER_BYTES
            or _QUESTION.search(text, start, end)
            or len(terms) < _MIN_ADDED_TERMS
            or is_small_talk(conversation.get_quote(addition))
            or not _PUNCTUATION.search(text)  # speech recognition shows no end of a statement
            or any(map(addition.overlaps, others))
        ):
            break
        answer = replace(answer, end=len(text[:end].rstrip(_TRAILING_PUNCTUATION)))
    value = item.candidate.value | {"answer": conversation.get_quote(answer)}
    return replace(item, candidate=replace(item.candidate, value=value, spans=(request, answer)))

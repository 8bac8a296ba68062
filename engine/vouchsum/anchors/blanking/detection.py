"""Combine the rules and the local model, one turn at a time.

A rule is either certain, or states a suspicion that the model can overrule. The model reads a turn
after the blanked turns before it, so a live call and a whole one give it the same input.
"""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass, field, replace

from vouchsum.anchors.blanking import tagging
from vouchsum.anchors.blanking.cards import find_card_starts, find_cards
from vouchsum.anchors.blanking.codes import find_codes
from vouchsum.anchors.blanking.explanations import find_explained_ranges
from vouchsum.anchors.blanking.history import (
    HISTORY_TURNS,
    ScreenedTurn,
    find_topic,
    select_context,
)
from vouchsum.anchors.blanking.known_secrets import KnownSecrets
from vouchsum.anchors.blanking.numbers import (
    DigitSequence,
    TextRange,
    find_numbers,
    find_turn_numbers,
)
from vouchsum.anchors.blanking.passwords import find_passwords
from vouchsum.anchors.blanking.screening import may_hold_code, may_hold_words
from vouchsum.core.conversation import Turn
from vouchsum.language.normalization import (
    collect_offsets,
    normalize_text,
    replace_spans,
    reveal_text,
)
from vouchsum.language.secret_formats import find_api_keys

_READ_BACK_TURNS = 2
_WRITTEN_DIGITS = re.compile(r"[\d* -]+")
# The model reads a long turn in pieces, which end at a sentence or else at a word.
_PIECE = re.compile(r".{1,200}$|.{50,200}(?:[.?!] |[。？！\n])|.{50,200}[ ，]|.{200}", re.DOTALL)


@dataclass
class _Findings:
    """What the rules found in one turn."""

    numbers: list[DigitSequence]  # without the fragments of card numbers
    secrets: list[TextRange] = field(default_factory=list)
    suspicions: list[TextRange] = field(default_factory=list)
    card_masks: list[TextRange] = field(default_factory=list)
    card_offsets: set[int] = field(default_factory=set)  # with the ending, which must remain
    max_read_back_length: int = 0  # of a secret that another process blanked just before


def blank_turns(
    turns: Sequence[Turn],
    known: KnownSecrets,
    *,
    uses_model: bool = True,
    settled: Container[int] = (),
    after_gaps: Container[int] = (),
) -> tuple[Turn, ...]:
    """Return `turns` blanked, and add their secrets to `known`.

    Args:
        turns: Consecutive turns of one conversation.
        known: The secrets of the rest of the conversation.
        uses_model: If false, every suspicion counts as a secret.
        settled: The numbers of the turns that the model has read before.
        after_gaps: The numbers of the turns whose question may not have arrived.
    """
    views = [reveal_text(turn.text) for turn in turns]
    visible = [replace(turn, text=view.text) for turn, view in zip(turns, views, strict=True)]
    history: list[ScreenedTurn] = []
    blanked = []
    all_findings = _apply_rules(visible, known)
    for source, view, turn, findings in zip(turns, views, visible, all_findings, strict=True):
        text = normalize_text(turn.text)
        secrets = findings.secrets
        if turn.turn in after_gaps:
            secrets += [n.range for n in findings.numbers if not n.is_labelled and n.digits[1:]]
        ranges = [*findings.card_masks, *secrets, *known.find_repetitions(text, findings.numbers)]
        if not uses_model:
            secrets += findings.suspicions
        elif turn.turn not in settled:
            if known.lost_lengths and find_topic(history) != "other":
                findings.suspicions += known.find_lookalikes(text, findings.numbers)
                if any(item.has_mask for item in history[-_READ_BACK_TURNS:]):
                    findings.max_read_back_length = max(known.lost_lengths)
            secrets += _consult_model(turn, findings, [*ranges, *secrets], history)
        for start, end in secrets:
            known.add_secret(text[start:end])
        ranges += secrets
        history = [*history[1 - HISTORY_TURNS :], ScreenedTurn(_mask_turn(turn, ranges))]
        source_ranges = [view.to_source(start, end) for start, end in ranges if start < end]
        blanked.append(_mask_turn(source, source_ranges))
    return tuple(blanked)


def _mask_turn(turn: Turn, ranges: Sequence[TextRange]) -> Turn:
    return replace(turn, text=_mask_ranges(turn.text, ranges)) if ranges else turn


def _apply_rules(visible: Sequence[Turn], known: KnownSecrets) -> list[_Findings]:
    turns = [replace(turn, text=normalize_text(turn.text)) for turn in visible]
    numbers = find_numbers(turns)
    findings = [
        _Findings(list(group), secrets=list(find_api_keys(turn.text)))
        for turn, group in zip(visible, numbers, strict=True)
    ]
    for card in find_cards(turns, numbers):
        known.add_card(card)
        for span in card.iter_secret_spans(turns):
            findings[span.turn].card_masks.append((span.start, span.end))
        for fragment in card.fragments:
            findings[fragment.span.turn].card_offsets.update(range(*fragment.range))
    for span, is_certain in (
        *find_codes(turns, numbers),
        *find_passwords(turns),
        *((number.span, False) for number in find_card_starts(turns, numbers)),
    ):
        target = findings[span.turn]
        if span.start not in target.card_offsets:
            (target.secrets if is_certain else target.suspicions).append((span.start, span.end))
    for target in findings:
        target.numbers = [n for n in target.numbers if n.span.start not in target.card_offsets]
    return findings


def _consult_model(
    turn: Turn,
    findings: _Findings,
    certain_ranges: list[TextRange],
    history: Sequence[ScreenedTurn],
) -> list[TextRange]:
    """Return the suspicions that the model upholds, and the secrets that it finds by itself."""
    card_ranges = [(offset, offset + 1) for offset in findings.card_offsets]
    remainder = _mask_ranges(turn.text, [*certain_ranges, *card_ranges])
    whole = ScreenedTurn(replace(turn, text=remainder))
    explained = (
        list(find_explained_ranges(whole, findings.numbers, history)) if findings.numbers else []
    )
    erasures = ((start, end, " " * (end - start)) for start, end in explained)
    unexplained_text = replace_spans(remainder, erasures)
    suspicions = [
        item
        for item in findings.suspicions
        if any(map(str.isalnum, unexplained_text[slice(*item)]))
    ]
    protected_offsets = findings.card_offsets | collect_offsets(explained)
    secrets: list[TextRange] = []
    for match in _PIECE.finditer(turn.text):
        start, end = match.span()
        piece = ScreenedTurn(replace(turn, text=remainder[start:end]))
        piece_suspicions = [item for item in suspicions if start <= item[0] < end]
        # The model tends to tag the words next to a mask, so it only finds codes in such a piece.
        was_blanked = "***" in match[0]
        unexplained = ScreenedTurn(replace(turn, text=unexplained_text[start:end]))
        numbers = list(find_turn_numbers(0, unexplained.text)) if findings.numbers else []
        is_candidate = (
            piece_suspicions
            or may_hold_code(unexplained, numbers, history)
            or (not was_blanked and may_hold_words(piece, history))
        )
        if is_candidate or (findings.max_read_back_length and not was_blanked):
            context = select_context(history)
            scores = [
                score._replace(start=score.start + start, end=score.end + start)
                for score in tagging.score_turn(replace(turn, text=match[0]), context)
                if score.end + start - 1 not in protected_offsets
            ]
            tagged = tagging.find_tagged_ranges(
                turn.text, scores, findings.numbers, allows_words=not was_blanked
            )
            secrets += [
                item
                for item in tagged
                if protected_offsets.isdisjoint(range(*item))
                and (is_candidate or item[1] - item[0] <= findings.max_read_back_length)
            ]
            for item in piece_suspicions:
                secrets += tagging.confirm_suspicion(turn.text, scores, findings.numbers, item)
        if end < len(turn.text):
            blanked_piece = _mask_ranges(remainder, secrets)[start:end]
            history = [
                *history[1 - HISTORY_TURNS :],
                ScreenedTurn(replace(turn, text=blanked_piece)),
            ]
    return secrets


def _mask_ranges(text: str, ranges: Sequence[TextRange]) -> str:
    """Mask the union of `ranges`, which may overlap."""
    if not ranges:
        return text
    characters = list(text)
    for start, end in ranges:
        # Spaces between spoken digits would reveal each word's length, and so the digit.
        separators = " -" if _WRITTEN_DIGITS.fullmatch(text, start, end) else ""
        for offset in range(start, end):
            if text[offset] not in separators:
                characters[offset] = "*"
    return "".join(characters)

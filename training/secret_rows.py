"""Rows for the secret tagger: one turn in its raw text, after the blanked turns before it."""

import random
import re
from collections.abc import Iterator

from training.corpus import Dialogue
from training.rendering import to_native
from vouchsum.fields.model_text import build_line_prefix
from vouchsum.intake import from_native

CONTEXT_TURNS = 3
_RANDOM_TURN_RATE = 0.04
_NEARBY_TURN_RATE = 0.6
_SECURITY_TALK = re.compile(
    r"secur|verif|secret|pass|\bpin\b|code|question|word|number|[验密]|问题|口令|号", re.IGNORECASE
)


def build_secret_rows(dialogue: Dialogue) -> Iterator[dict]:
    """Yield a row for each turn with a secret, and for a sample of the other turns."""
    conversation, rng = from_native(to_native(dialogue)), random.Random(dialogue.id)
    context: list[list[str]] = []
    for turn in conversation.turns:
        prefix = build_line_prefix(turn, conversation.language)
        secrets = [quote for number, quote in dialogue.secrets if number == turn.turn]
        lines = [*context[-CONTEXT_TURNS:], [prefix, turn.text]]
        is_nearby = any(_SECURITY_TALK.search(text) or "**" in text for _, text in lines)
        if secrets or rng.random() < (_NEARBY_TURN_RATE if is_nearby else _RANDOM_TURN_RATE):
            yield {
                "id": f"{dialogue.id}:{turn.turn}",
                "language": conversation.language,
                "turns": lines,
                "slots": [],
                "claim_groups": [],
                "secrets": [(len(lines) - 1, quote) for quote in secrets],
            }
        blanked = turn.text
        for quote in secrets:
            blanked = blanked.replace(quote, "*" * len(quote))
        context.append([prefix, blanked])

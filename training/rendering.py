"""Locate a dialogue's labels, and render them as the engine renders its text."""

import random
import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from training import corpus
from vouchsum.anchors import extract_anchors
from vouchsum.anchors.blanking import blank
from vouchsum.core.conversation import Span
from vouchsum.core.draft import AnalyzedConversation
from vouchsum.core.localization import LocalizedText
from vouchsum.core.scenario import Field
from vouchsum.fields.candidates import find_passage_candidates, group_anchors_by_value
from vouchsum.fields.model_text import render_turns
from vouchsum.fields.snapping import takes_span_text
from vouchsum.fields.types import get_type_spec
from vouchsum.intake import from_native
from vouchsum.language.negation import COMMITMENT_PATTERN, find_hedges

_MAX_GENERATED_DISTRACTORS = 4
_MAX_ITEM_GAP = 8
_MIN_PASSAGE_LENGTH = {"zh": 6, "en": 20}
# Speech also promises without a verb of promising, which makes a distractor harder.
_PROMISE_CUE = re.compile(
    rf"{COMMITMENT_PATTERN.pattern}|一定|肯定|我们?(?:这边)?[会将再]|[给帮][您你].{{0,6}}[回打发寄退]"
    r"|回电|联系[您你]|答复|\b(?:i|we|someone|they)'?ll\b|make sure"
)


def to_native(dialogue: corpus.Dialogue) -> dict:
    return {
        "id": dialogue.id,
        "language": dialogue.language,
        "started_at": dialogue.started_at,
        "turns": [{"speaker": speaker, "text": text} for speaker, text in dialogue.turns],
    }


def build_field(type: str) -> Field:
    empty = LocalizedText("", "")
    return Field("value", type, empty, empty, empty)


class LabelRenderer:
    def __init__(self, dialogue: corpus.Dialogue) -> None:
        self.dialogue, self.language = dialogue, dialogue.language
        self.rng = random.Random(dialogue.id)
        self.conversation = blank(from_native(to_native(dialogue)))
        self.analyzed = AnalyzedConversation(self.conversation, extract_anchors(self.conversation))
        self.rendered = render_turns(self.analyzed)

    def to_indexes(self, turns: Iterable[int]) -> list[int]:
        """Map turn numbers to indexes among the spoken turns, which leave out notes."""
        return [self.conversation.positions[turn] for turn in turns if turn in self.rendered]

    def render_span(self, span: Span) -> str:
        return self.rendered[span.turn].render_range(span.start, span.end)

    def locate_quote(self, quote: str, turns: Iterable[int] = ()) -> Span | None:
        """Find `quote` in the cited `turns` if possible, and as whole words if possible."""
        for pattern in (r"(?<![A-Za-z0-9]){}(?![A-Za-z0-9])", "{}"):
            for turn in (*turns, *self.rendered):
                match = re.search(pattern.format(re.escape(quote)), self.dialogue.turns[turn][1])
                if match and turn in self.rendered:
                    return Span(turn, *match.span())
        return None

    def render_quotes(self, quotes: Iterable[str], turns: Iterable[int] = ()) -> list[str]:
        spans = filter(None, (self.locate_quote(quote, turns) for quote in quotes))
        return [text for text in map(self.render_span, spans) if re.search(r"\w", text)]

    def build_claim(self, texts: list[str], label: int, turns: Iterable[int]) -> dict:
        return {"texts": texts, "label": label, "turns": self.to_indexes(turns)}

    def generate_distractors(self, field: Field, correct: Sequence[Span], turns) -> list[str]:
        """Return other anchors of the field's type, or sentences outside the cited `turns`."""
        spec = get_type_spec(field.type)
        if spec.is_passage:
            candidates = [
                candidate.spans[0]
                for candidate in find_passage_candidates(self.conversation, field.speaker)
                if candidate.spans[0].turn not in turns
                and len(candidate.value) >= _MIN_PASSAGE_LENGTH[self.language]
            ]
        else:
            candidates = [
                anchors[-1].span
                for _, anchors in group_anchors_by_value(
                    field, self.analyzed, include_convertible=True
                )
                if not any(a.span.overlaps(span) for a in anchors for span in correct)
                and get_type_spec(anchors[-1].kind).source != "name"
            ]
        texts = [self.render_span(span) for span in candidates]

        def rate_difficulty(text: str) -> float:
            cue_count = bool(_PROMISE_CUE.search(text.lower())) + bool(find_hedges(text))
            return (cue_count if spec.is_promise else 0) + self.rng.random()

        return sorted(texts, key=rate_difficulty)[-_MAX_GENERATED_DISTRACTORS:]

    def build_slot(
        self,
        field: Field,
        templates: list[str],
        items: list[list[Span]],
        turns: Sequence[int],
        distractors: Sequence[str] = (),
    ) -> dict | None:
        """Return None if a labelled value was blanked or not found: its slot is not empty."""
        wordings = [[self.render_span(span) for span in item] for item in items]
        wordings = [[text for text in item if re.search(r"\w", text)] for item in wordings]
        if not all(wordings):
            return None
        spans = [span for item in items for span in item]
        true_values = [text for item in wordings for text in item]
        false_values = [*distractors, *distractors]
        spec = get_type_spec(field.type)
        if spec.source == "quotation":  # an LLM often quotes the whole sentence
            sentences = [c.spans[0] for c in find_passage_candidates(self.conversation, None)]
            containing = [s for s in sentences for span in spans[:1] if s.overlaps(span)]
            true_values += [self.render_span(s) for s in containing if len(containing) == 1]
        for (first, *_), (second, *_) in pairwise(items):  # two items are not one
            if first.turn == second.turn and 0 < second.start - first.end < _MAX_ITEM_GAP:
                false_values += [self.render_span(Span(first.turn, first.start, second.end))] * 2
        if spec.source != "text" and not spec.resolved_key:
            false_values += self.generate_distractors(field, spans, turns)
        prefers_fullest = takes_span_text(field) and spec.source != "quotation"
        return {
            "templates": templates,
            "items": [item[:1] if prefers_fullest else item for item in wordings],
            "true_values": true_values,
            "false_values": [text for text in false_values if text not in true_values],
            "turns": self.to_indexes(turns),
        }

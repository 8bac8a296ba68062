"""Verify sentences of free text."""

from collections.abc import Sequence
from dataclasses import replace

from vouchsum.core.claim import Claim
from vouchsum.core.draft import AnalyzedConversation, DraftSentence
from vouchsum.core.entailment import THRESHOLDS, EntailmentQuery, EntailmentResult, EntailmentScorer
from vouchsum.core.scenario import Tier
from vouchsum.fields.model_text import render_claim
from vouchsum.fields.types import get_type_spec
from vouchsum.language.claim_splitting import split_atomic_claims
from vouchsum.language.mentions import find_mentions
from vouchsum.language.negation import COMMITMENT_PATTERN
from vouchsum.language.normalization import normalize_text
from vouchsum.language.segmentation import split_sentences
from vouchsum.verification.claim_builder import build_claim, check_entailment, select_evidence_spans
from vouchsum.verification.exact_checks import check_sentence
from vouchsum.verification.exact_checks.attribution import check_instructions, check_unknown_role
from vouchsum.verification.exact_checks.index import ConversationIndex


def classify_tier(text: str) -> Tier:
    """Return "sensitive" if `text` has an amount, a date, an account or a commitment."""
    has_value = any(not get_type_spec(m.kind).is_incidental for m in find_mentions(text))
    has_commitment = COMMITMENT_PATTERN.search(normalize_text(text))
    return "sensitive" if has_value or has_commitment else "descriptive"


def verify_sentences(
    sentences: Sequence[DraftSentence], analyzed: AnalyzedConversation, scorer: EntailmentScorer
) -> list[Claim]:
    """Return one claim per sentence, with its atomic parts.

    Each sentence is also scored whole, since the link between two true parts can be false.
    """
    index, positions = ConversationIndex(analyzed), analyzed.conversation.positions
    splits = [(sentence, *_split_sentence(sentence.text)) for sentence in sentences]
    cited_turns = {
        text: tuple(turn for turn in sentence.turns if turn in positions)
        for sentence, _, texts in splits
        for text in texts
    }
    queries = [
        EntailmentQuery(render_claim(text, analyzed), turns=turns)
        for text, turns in cited_turns.items()
    ]
    claims = {
        text: _verify_text(text, result, index)
        for text, result in zip(cited_turns, scorer(queries), strict=True)
    }
    return [
        replace(
            Claim.from_parts(None, None, sentence.text, [claims[text] for text in texts]),
            parts=tuple(claims[text] for text in parts) if len(parts) > 1 else (),
        )
        for sentence, parts, texts in splits
    ]


def _split_sentence(text: str) -> tuple[list[str], list[str]]:
    """Return the atomic parts of `text`, and all texts to score: the parts and whole sentences."""
    parts = split_atomic_claims(text) or [text]
    sentences = [text[start:end] for start, end in split_sentences(text)]
    return parts, list(dict.fromkeys([*parts, *sentences]))


def _verify_text(text: str, result: EntailmentResult, index: ConversationIndex) -> Claim:
    conversation = index.conversation
    findings, anchor_groups = check_sentence(index, text)
    spans = select_evidence_spans(conversation, result.turns, text)
    for anchors in anchor_groups:  # cite each value, in an evidence turn if possible
        spans += next((a for a in anchors if a.turn in result.turns), anchors[-1]).spans
    confidence = 0.0 if findings else result.support
    turns = [conversation.get_turn(turn) for turn in result.turns]
    findings = findings or [
        *check_unknown_role(index, text, turns),
        *check_instructions(index, turns[:1]),
        *check_entailment(conversation, result, confidence, THRESHOLDS.sentence, spans),
    ]
    return build_claim(
        conversation,
        findings,
        spans,
        field=None,
        value=None,
        text=text,
        tier=classify_tier(text),
        confidence=confidence,
    )

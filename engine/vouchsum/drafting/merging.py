"""Merge the answers that a conversation's segments give for one field."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from vouchsum.core.draft import Candidate, ConversationContext
from vouchsum.core.entailment import THRESHOLDS
from vouchsum.core.scenario import Field
from vouchsum.fields.comparison import is_same_field_value
from vouchsum.fields.types import get_type_spec


@dataclass(frozen=True)
class SegmentVote:
    """One segment's answer for one field, with corrected anchors already replaced."""

    candidates: tuple[Candidate, ...] = ()
    is_revision: bool = False  # the segment corrects, withdraws or settles earlier answers


def merge_segment_votes(
    field: Field, votes: Sequence[SegmentVote], context: ConversationContext
) -> tuple[Candidate, ...]:
    """Return a list field's items in turn order, or another field's candidates, best first."""
    candidates = _count_votes(field, votes)
    if field.is_list or len(candidates) < 2:
        return tuple(candidates)

    def get_sort_key(candidate: Candidate) -> tuple[bool, float, float]:
        # The local model sees all segments, so it can detect that a later one overrides this.
        result = context.extractor.score_candidate(field, candidate).result
        return result.contradiction > THRESHOLDS.segment_merge, -candidate.score, -result.support

    return tuple(sorted(candidates, key=get_sort_key))


def _count_votes(field: Field, votes: Sequence[SegmentVote]) -> list[Candidate]:
    """Return the distinct candidates since the last revision, with the vote count as `score`."""
    start = max((index for index, vote in enumerate(votes) if vote.is_revision), default=0)
    counted: list[Candidate] = []
    for candidate in (candidate for vote in votes[start:] for candidate in vote.candidates):
        index = next((i for i, c in enumerate(counted) if _is_duplicate(field, candidate, c)), None)
        if index is None:
            counted.append(replace(candidate, score=1))
        # Segments that cite the same spans in their overlap count as one vote.
        elif not candidate.spans or candidate.spans != counted[index].spans:
            spans = candidate.spans or counted[index].spans
            counted[index] = replace(counted[index], spans=spans, score=counted[index].score + 1)
    return counted


def _is_duplicate(field: Field, first: Candidate, second: Candidate) -> bool:
    """Return whether both have the same value, or quote overlapping passages."""
    if get_type_spec(field.type).source == "quotation" and any(
        span.overlaps(other) for span in first.spans for other in second.spans
    ):
        return True
    return is_same_field_value(field, first.value, second.value)

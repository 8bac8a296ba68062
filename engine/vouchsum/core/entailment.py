"""Queries to the local entailment model about one conversation."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

from vouchsum.core.conversation import Span


@dataclass(frozen=True)
class EntailmentQuery:
    """A third-person statement to test. An open query has "…" in place of its value.

    The other attributes guide retrieval in a conversation that the model cannot see whole.
    """

    text: str
    is_open: bool = False
    turns: tuple[int, ...] = ()  # turns that must be visible
    hints: tuple[str, ...] = ()  # example utterances on the topic
    group_key: str = ""  # queries with the same key see the same turns


@dataclass(frozen=True)
class ScoredSpan:
    span: Span
    probability: float


@dataclass(frozen=True)
class EntailmentResult:
    support: float  # for an open query, the probability that there is a value
    contradiction: float
    turns: tuple[int, ...]  # the evidence, strongest first; empty if the query was not scored
    spans: tuple[ScoredSpan, ...] = ()  # of an open query, most probable first
    outcomes: tuple[float, ...] = ()  # of a query about a matter's answer; see fields/issues.py
    # float32: the query's hidden state, then the mean key of its evidence; see fields/tuning.py
    embedding: bytes = field(default=b"", repr=False, compare=False)


@dataclass(frozen=True)
class Thresholds:
    """Every probability threshold that can affect a release. An approval's hash covers them all.

    The first five were set on scenarios that were held out from training; see docs/benchmarks.md.
    """

    field: float = 0.8
    sentence: float = 0.3
    omission: float = 0.5
    uncertain: float = 0.05  # a claim below this is refuted, and an LLM reviewer cannot raise it

    issue: float = 0.5  # replaces `field` for an item of an `issues` field

    # Verification
    contradiction: float = 0.5  # above this, a refuted claim is denied and not merely unstated
    close_alternative: float = 0.2  # the confidence at which another value is reported
    evidence_turn: float = 0.2  # the weight at which a further turn is cited
    narrative_conflict: float = 0.5  # the support at which a sentence states a discarded value
    check_confirmed: float = 0.8  # the support at which a quality check's statement was made
    check_uncertain: float = 0.5  # from here up to `check_confirmed`, the check is undecided

    # Drafting
    required_draft: float = 0.1  # the confidence at which a required field's value is proposed
    settled: float = 0.9  # the confidence at which a value is settled, and no LLM is asked
    segment_merge: float = 0.5  # the contradiction at which a segment's value is ranked last

    # Extraction: the minimum probability of what is verified
    presence: float = 0.03  # that the field has a value
    contender: float = 0.02  # that an option applies
    span: float = 0.002
    alternative: float = 0.08
    list_item: float = 0.015
    group_presence: float = 0.3
    group_item: float = 0.02
    group_alternative: float = 0.15
    issue_request: float = 0.03
    issue_part: float = 0.2  # a matter with a less supported part or outcome is rejected
    issue_rival: float = 0.01  # the probability from which another answer can contest an answer
    contested: float = 0.4  # the highest confidence of a value that may be another matter's
    outcome: float = 0.7  # below this, a matter's outcome stays empty
    likely_value: float = 0.5  # the support at which no further candidates are tried
    longer_span_ratio: float = 0.4  # of the best span's probability, for a longer one to replace it


THRESHOLDS = Thresholds()


class EntailmentScorer(Protocol):
    def __call__(self, queries: Sequence[EntailmentQuery], /) -> list[EntailmentResult]:
        """Return one result per query. A batch is faster than single calls."""

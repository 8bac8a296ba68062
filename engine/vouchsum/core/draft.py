"""Drafts, their candidates, and the interfaces of drafters and extractors."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from vouchsum.core.anchor import Anchor, Value
from vouchsum.core.claim import Claim, HoldReason
from vouchsum.core.conversation import Conversation, Span
from vouchsum.core.entailment import EntailmentResult, EntailmentScorer
from vouchsum.core.ruleset import ValuePredicate
from vouchsum.core.scenario import Field


@dataclass(frozen=True)
class Candidate:
    """A possible value of a field. A group's value is a dict of its fields' values."""

    value: Value
    spans: tuple[Span, ...] = ()  # the source that the drafter cites
    score: float = 0.0  # the drafter's own ranking; the verifier ignores it


@dataclass(frozen=True)
class DraftSentence:
    """A sentence of a drafted narrative."""

    text: str
    turns: tuple[int, ...] = ()  # the turns that the drafter cites


@dataclass(frozen=True)
class RenderedSentence:
    """A sentence of the built-in narrative, with the field claims that it states."""

    text: str
    source_claims: tuple[Claim, ...]


@dataclass(frozen=True)
class LlmCall:
    """One request to an LLM, as the audit log stores it."""

    purpose: str  # "draft", "retry", "narrative" or "review"
    model: str
    temperature: float | None
    prompt_hash: str
    reply: str  # raw, with placeholders
    prompt_tokens: int = 0
    completion_tokens: int = 0
    seconds: float = 0.0
    usable: bool = False  # the reply was complete and could be parsed


@dataclass(frozen=True)
class Draft:
    """An unverified summary. A field that is absent from `values` is empty."""

    values: Mapping[str, tuple[Candidate, ...]]  # one for a scalar field, several for a list
    alternatives: Mapping[str, tuple[Candidate, ...]] = field(default_factory=dict)  # best first
    # An LLM's answers where they differ from the supported `values`; () disputes a scalar value.
    proposals: Mapping[str, tuple[Candidate, ...]] = field(default_factory=dict)
    sentences: tuple[DraftSentence, ...] = ()  # none: the built-in narrative is used
    errors: tuple[HoldReason, ...] = ()  # each prevents release, as a lost segment does
    segments: tuple[tuple[int, int], ...] = ()  # first and last turn of each
    exchanges: tuple[LlmCall, ...] = ()
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class ScoredCandidate:
    candidate: Candidate
    result: EntailmentResult  # of the field's statement, filled with this value
    confidence: float  # calibrated probability that the value is correct
    features: Mapping[str, float] = field(default_factory=dict)  # the calibration's inputs


class Extractor(Protocol):
    """The local model's extraction of one scenario's fields from one conversation."""

    def rank_candidates(self, fields: Sequence[Field]) -> list[list[ScoredCandidate]]:
        """Return each field's candidates, most confident first."""

    def score_candidate(self, field: Field, candidate: Candidate) -> ScoredCandidate:
        """Score any value by the same evidence as the extracted ones."""


@dataclass(frozen=True)
class AnalyzedConversation:
    """A blanked conversation with its anchors."""

    conversation: Conversation
    anchors: tuple[Anchor, ...]
    currency: str | None = None  # the scenario's, for an amount whose speakers name none
    cached_llm_calls: tuple[LlmCall, ...] = ()  # reused wherever a prompt is unchanged


type ScorerFactory = Callable[[AnalyzedConversation], EntailmentScorer]


@dataclass(frozen=True, kw_only=True)
class ConversationContext(AnalyzedConversation):
    """An analysed conversation with the local model's view of it."""

    scorer: EntailmentScorer
    extractor: Extractor
    risk_predicates: tuple[ValuePredicate, ...] = ()  # see `Ruleset.risk_predicates`


class Drafter(Protocol):
    @property
    def provenance(self) -> Mapping[str, Any]:
        """The drafter's name, model, temperature and prompts."""

    def draft(self, context: ConversationContext) -> Draft: ...

    def redraft(self, context: ConversationContext, draft: Draft, failed: Sequence[Claim]) -> Draft:
        """Return `draft` with the fields of the `failed` claims drafted again."""

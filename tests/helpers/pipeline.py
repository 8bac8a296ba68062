"""Stub collaborators for the real `Pipeline`. None of them loads a model."""

from dataclasses import dataclass, field

from vouchsum.core.draft import Candidate, Draft, DraftSentence, ScoredCandidate
from vouchsum.core.entailment import EntailmentQuery, EntailmentResult
from vouchsum.fields.candidates import render_candidate
from vouchsum.pipeline import Pipeline
from vouchsum.verification.llm_reviewer import LlmReviewResult
from vouchsum.verification.proposals import VerifiedDraft


class StubScorer:
    """Supports every query that contains none of `refuted_phrases`, citing `evidence_turns`."""

    def __init__(self, refuted_phrases=(), evidence_turns=(0,)):
        self.refuted_phrases, self.evidence_turns = refuted_phrases, evidence_turns

    def __call__(self, queries):
        return [
            EntailmentResult(self._get_support(query), 0, self.evidence_turns) for query in queries
        ]

    def _get_support(self, query):
        return 0.001 if any(phrase in query.text for phrase in self.refuted_phrases) else 0.999


class StubExtractor:
    """Extracts nothing. Its confidence in a value is the scorer's support."""

    def __init__(self, _scenario, analyzed, scorer):
        self._conversation, self._scorer = analyzed.conversation, scorer

    def rank_candidates(self, fields):
        return [[] for _ in fields]

    def score_candidate(self, field, candidate):
        statement = render_candidate(field, candidate, self._conversation)
        [result] = self._scorer([EntailmentQuery(statement)])
        return ScoredCandidate(candidate, result, result.support)


@dataclass
class StubDrafter:
    """Drafts `values` by field name, overridden by `retry_values` on a retry."""

    values: dict = field(default_factory=dict)
    sentences: tuple = ()
    retry_values: dict = field(default_factory=dict)
    errors: tuple = ()

    def draft(self, _context):
        return self._build_draft(self.values)

    def redraft(self, *_):
        return self._build_draft(self.values | self.retry_values)

    def _build_draft(self, values):
        candidates = {name: (Candidate(v),) for name, v in values.items() if v is not None}
        sentences = tuple(map(DraftSentence, self.sentences))
        return Draft(candidates, sentences=sentences, errors=self.errors)


def run_pipeline_with_claims(scenario, ruleset, provenance, conversation, claims, llm_calls=()):
    """Return the pipeline's trace for `conversation`, had verification resulted in `claims`."""
    review = LlmReviewResult(exchanges=tuple(llm_calls))
    pipeline = Pipeline(
        scenario,
        ruleset,
        StubDrafter(),
        provenance,
        create_scorer=lambda _: StubScorer(refuted_phrases=[""]),
        create_extractor=StubExtractor,
        verify_draft=lambda *_: VerifiedDraft(tuple(claims), review=review),
    ).without_calibration()
    context = pipeline.build_context(conversation)
    return pipeline.summarize_context(context, pipeline.create_record_builder())

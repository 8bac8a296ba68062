"""Extract each matter of a conversation: its request, the answer to it, and the outcome."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from vouchsum.core.conversation import Span
from vouchsum.core.draft import AnalyzedConversation, Candidate, ScoredCandidate
from vouchsum.core.entailment import (
    THRESHOLDS,
    EntailmentQuery,
    EntailmentResult,
    EntailmentScorer,
)
from vouchsum.core.localization import LocalizedText
from vouchsum.core.scenario import Field
from vouchsum.fields.answer_extension import extend_answer
from vouchsum.fields.confidence import to_logit
from vouchsum.fields.model_text import OPEN_SLOT, format_query
from vouchsum.fields.queries import QueryBuilder
from vouchsum.fields.snapping import PointedValue, snap_spans
from vouchsum.fields.types.issues import OUTCOMES

# The model was trained on these wordings.
REQUEST_STATEMENT = LocalizedText("客户提出的诉求：“{value}”", "The customer asks: “{value}”")
ANSWER_STATEMENT = LocalizedText(
    "对“{request}”的答复：“{value}”", "The answer to “{request}”: “{value}”"
)
_MAX_REQUESTS = 8
_FOLLOW_UP_RATIO = 0.25  # of the probability of a request, below which another is a follow-up
_MAX_FOLLOW_UP_TURNS = 6
_MAX_SCALED_LENGTH = 100  # bytes of a request, or turns


@dataclass(frozen=True)
class IssueExtractor:
    field: Field
    analyzed: AnalyzedConversation
    scorer: EntailmentScorer
    queries: QueryBuilder

    def extract_candidates(self) -> list[ScoredCandidate]:
        """Return the likely matters. Requests that lead to the same answer are one matter."""
        requests = self._list_requests()
        self.scorer([self._build_answer_query(request) for request in requests])
        self.scorer(
            [
                self._build_answer_query(r, v.candidate)
                for r in requests
                for v in self._list_answers(r)
            ]
        )
        pairs = [{"request": request} | self._select_answer(request) for request in requests]
        items: list[dict[str, Candidate]] = []
        for parts in (self._resolve_shared_answer(parts, pairs) for parts in pairs):
            if not any(_is_same_issue(parts, item) for item in items):
                items.append(parts)
        self.scorer([self._build_answer_query(p["request"], p.get("answer")) for p in items])
        scored = [self.score_parts(parts | self._select_outcome(parts)) for parts in items]
        return [extend_answer(item, scored, self.analyzed.conversation) for item in scored]

    def score_parts(self, parts: Mapping[str, Candidate]) -> ScoredCandidate:
        """Score an item. A part without spans, such as a paraphrase, cites its evidence turn."""
        request, answer = parts.get("request", Candidate("")), parts.get("answer")
        request_result, open_result, answer_result = self.scorer(
            [
                self._build_request_query(request),
                self._build_answer_query(request),
                self._build_answer_query(request, answer),
            ]
        )
        request_spans = request.spans or self._cite_turn(request_result)
        answer_spans = (answer.spans or self._cite_turn(answer_result)) if answer else ()
        supports = [request_result.support, answer_result.support if answer else 1]
        outcome = parts.get("outcome")
        answer_probability = _sum_probability(self._point_answers(request), answer_spans)
        features = {
            "request": to_logit(request_result.support),
            "request_ratio": self._compute_request_ratio(request_spans),
            # In UTF-8, the same request has about the same length in both languages.
            "request_length": _scale_length(len(request.value.encode())),
            "turn_count": _scale_length(len(self.analyzed.conversation.turns)),
            "request_evidence": _is_cited(request_spans, request_result.turns[:1]),
            "answer_evidence": _is_cited(answer_spans, open_result.turns),
            "answer": to_logit(answer_result.support if answer else 1 - open_result.support),
            "answer_span": to_logit(answer_probability) if answer else 0,
            "is_unanswered": not answer,
            "is_contested": self._is_contested(request, answer_spans),
            **self._describe_position(request_spans, answer_spans),
        }
        if outcome and outcome.value in OUTCOMES and answer_result.outcomes:
            supports.append(answer_result.outcomes[OUTCOMES.index(outcome.value)])
        value = {
            p.name: parts[p.name].value if p.name in parts else None for p in self.field.fields
        }
        candidate = Candidate(value, (*request_spans, *answer_spans))
        return ScoredCandidate(
            candidate, replace(request_result, support=min(supports)), 0, features
        )

    def _compute_request_ratio(self, spans: Sequence[Span]) -> float:
        """Return the log of the pointer's probability for `spans` over that of the best request.

        Unlike the probability itself, this does not fall with the number of matters.
        """
        requests = self._pointed_requests
        best = max((request.probability for request in requests), default=1)
        ratio = _sum_probability(requests, spans) / best
        return math.log(min(max(ratio, THRESHOLDS.span), 1))

    def _is_contested(self, request: Candidate, answer_spans: Sequence[Span]) -> bool:
        """Return whether a follow-up question lies between the answer and a rival answer.

        The later of the two may then answer only the follow-up, or may replace the earlier one.
        """
        if not (request.spans and answer_spans):
            return False
        own = self.analyzed.conversation.positions[answer_spans[0].turn]
        ranges = [
            sorted((own, self._get_position(rival.candidate)))
            for rival in self._point_answers(request)
            if rival.probability >= THRESHOLDS.issue_rival
        ]
        max_ratio = self._compute_request_ratio(request.spans) + math.log(_FOLLOW_UP_RATIO)
        return any(
            start < self._get_position(other) < end == self._get_position(answer.candidate)
            for other in self._list_requests()
            if self._compute_request_ratio(other.spans) < max_ratio
            for answer in self._list_answers(other)[:1]
            for start, end in ranges
            if end - self._get_position(request) <= _MAX_FOLLOW_UP_TURNS
        )

    def _describe_position(
        self, request_spans: Sequence[Span], answer_spans: Sequence[Span]
    ) -> dict[str, bool]:
        """Return the features of a matter's position among the other requests.

        A later question that is answered at once often only clarifies an earlier matter, and an
        answer that follows another matter's request often belongs to that one.
        """
        if not (request_spans and answer_spans):
            return {}
        positions = self.analyzed.conversation.positions
        start, end = positions[request_spans[0].turn], positions[answer_spans[0].turn]
        others = [(self._get_position(other), other) for other in self._list_requests()]
        between = [other for position, other in others if start < position < end]
        their_answers = [self._select_answer(other).get("answer") for other in between]
        return {
            "is_aside": end == start + 1 and any(position < start for position, _ in others),
            "is_interrupted": any(
                answer_spans[0].turn not in _list_turns(answer) for answer in their_answers
            ),
        }

    def _render_part(self, candidate: Candidate | None) -> str:
        return (
            self.queries.render_value(self.field.fields[0], candidate) if candidate else OPEN_SLOT
        )

    def _build_request_query(self, request: Candidate | None = None) -> EntailmentQuery:
        template = REQUEST_STATEMENT[self.analyzed.conversation.language]
        statement = template.format(value=self._render_part(request))
        text = format_query(statement, "quote", True, "customer")
        return EntailmentQuery(text, not request, _list_turns(request), group_key=self.field.name)

    def _build_answer_query(
        self, request: Candidate, answer: Candidate | None = None
    ) -> EntailmentQuery:
        template = ANSWER_STATEMENT[self.analyzed.conversation.language]
        statement = template.format(
            request=self._render_part(request), value=self._render_part(answer)
        )
        text = format_query(statement, "quote", False, "agent")
        turns = _list_turns(request) + _list_turns(answer)
        return EntailmentQuery(text, not answer, turns, group_key=self.field.name)

    @cached_property
    def _pointed_requests(self) -> list[PointedValue]:
        (result,) = self.scorer([self._build_request_query()])
        part = replace(self.field.fields[0], type="quote")
        return snap_spans(part, result.spans, self.analyzed)

    def _list_requests(self) -> list[Candidate]:
        pointed = [v for v in self._pointed_requests if v.probability >= THRESHOLDS.issue_request]
        requests = [value.candidate for value in pointed[:_MAX_REQUESTS]]
        results = self.scorer([self._build_request_query(request) for request in requests])
        return [
            request
            for request, result in zip(requests, results, strict=True)
            if result.support >= THRESHOLDS.group_presence
        ]

    def _point_answers(self, request: Candidate) -> list[PointedValue]:
        (result,) = self.scorer([self._build_answer_query(request)])
        positions = self.analyzed.conversation.positions
        first = min((positions[turn] for turn in _list_turns(request)), default=0)
        later = [scored for scored in result.spans if positions[scored.span.turn] > first]
        return snap_spans(replace(self.field.fields[1], type="quote"), later, self.analyzed)

    def _list_answers(self, request: Candidate) -> list[PointedValue]:
        """Return the best answer and its close alternatives, or nothing if there is no answer."""
        (result,) = self.scorer([self._build_answer_query(request)])
        if result.support < THRESHOLDS.group_presence:
            return []
        values = self._point_answers(request)
        return [
            *values[:1],
            *(v for v in values[1:] if v.probability >= THRESHOLDS.group_alternative),
        ]

    def _select_answer(self, request: Candidate) -> dict[str, Candidate]:
        def rate_answer(value: PointedValue) -> float:
            (result,) = self.scorer([self._build_answer_query(request, value.candidate)])
            return math.sqrt(value.probability) * result.support

        best = max(self._list_answers(request), key=rate_answer, default=None)
        return {"answer": best.candidate} if best else {}

    def _resolve_shared_answer(
        self, parts: dict[str, Candidate], pairs: Sequence[dict[str, Candidate]]
    ) -> dict[str, Candidate]:
        """Leave a shared answer to the later request, if `parts` has its own answer before that."""
        request = parts["request"]
        later = [
            self._get_position(other["request"])
            for other in pairs
            if _is_same_issue(parts, other)
            and self._get_position(other["request"]) > self._get_position(request)
        ]
        earlier_answers = [
            value.candidate
            for value in (self._point_answers(request) if later and "answer" in parts else ())
            if self._get_position(value.candidate) < max(later)
            and value.probability >= THRESHOLDS.issue_request
        ]
        results = self.scorer([self._build_answer_query(request, a) for a in earlier_answers])
        for answer, result in zip(earlier_answers, results, strict=True):
            if result.support >= THRESHOLDS.likely_value:
                return parts | {"answer": answer}
        return parts

    def _get_position(self, candidate: Candidate) -> int:
        return self.analyzed.conversation.positions[candidate.spans[0].turn]

    def _select_outcome(self, parts: Mapping[str, Candidate]) -> dict[str, Candidate]:
        """An outcome that is not clear stays empty. Only a withdrawal needs no answer."""
        (result,) = self.scorer([self._build_answer_query(parts["request"], parts.get("answer"))])
        for name, probability in zip(OUTCOMES, result.outcomes, strict=False):
            if probability >= THRESHOLDS.outcome and ("answer" in parts or name == "withdrawn"):
                return {"outcome": Candidate(name)}
        return {}

    def _cite_turn(self, result: EntailmentResult) -> tuple[Span, ...]:
        turns = map(self.analyzed.conversation.get_turn, result.turns[:1])
        return tuple(Span(turn.turn, 0, len(turn.text)) for turn in turns)


def _list_turns(candidate: Candidate | None) -> tuple[int, ...]:
    return tuple(span.turn for span in candidate.spans) if candidate else ()


def _is_cited(spans: Sequence[Span], evidence_turns: Sequence[int]) -> bool:
    return any(span.turn in evidence_turns for span in spans)


def _scale_length(length: int) -> float:
    return math.log(min(length + 1, _MAX_SCALED_LENGTH))


def _sum_probability(values: Sequence[PointedValue], spans: Sequence[Span]) -> float:
    """Return the total probability of the `values` that overlap `spans`."""
    overlapping = (v for v in values if any(map(v.candidate.spans[0].overlaps, spans)))
    return sum(value.probability for value in overlapping)


def _is_same_issue(first: Mapping[str, Candidate], second: Mapping[str, Candidate]) -> bool:
    if "answer" in first and "answer" in second:
        return first["answer"].spans[0].overlaps(second["answer"].spans[0])
    return _list_turns(first["request"]) == _list_turns(second["request"])

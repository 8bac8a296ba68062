"""Extract fields by pointing, verify the filled statements, and calibrate the confidence."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from vouchsum.core.anchor import Value
from vouchsum.core.conversation import Span
from vouchsum.core.draft import AnalyzedConversation, Candidate, ScoredCandidate
from vouchsum.core.entailment import THRESHOLDS, EntailmentQuery, EntailmentScorer
from vouchsum.core.scenario import Field, Option, Scenario
from vouchsum.fields.candidates import has_role, locate_value
from vouchsum.fields.comparison import is_equivalent, is_same_field_value
from vouchsum.fields.confidence import compute_confidence, compute_span_ratio, get_family, to_logit
from vouchsum.fields.groups import GroupExtractor
from vouchsum.fields.issues import IssueExtractor
from vouchsum.fields.main_matter import asks_about_main_matter, cites_other_matter
from vouchsum.fields.options import score_options, select_contenders
from vouchsum.fields.queries import QueryBuilder
from vouchsum.fields.snapping import PointedValue, snap_spans
from vouchsum.fields.types.spec import is_same_text

_MAX_ALTERNATIVES = 3
_MAX_ITEMS = 24


class FieldExtractor:
    """An `Extractor` that caches each field's candidates."""

    def __init__(
        self, scenario: Scenario, analyzed: AnalyzedConversation, scorer: EntailmentScorer
    ) -> None:
        self._scenario, self._analyzed, self._scorer = scenario, analyzed, scorer
        self._queries = QueryBuilder(analyzed)
        self._pointed_values: dict[Field, list[PointedValue]] = {}
        self._uncalibrated: dict[Field, list[ScoredCandidate]] = {}

    def rank_candidates(self, fields: Sequence[Field]) -> list[list[ScoredCandidate]]:
        self._extract_fields(fields)
        return [
            sorted(
                (self._calibrate_candidate(field, one) for one in self._uncalibrated[field]),
                key=lambda scored: -scored.confidence,
            )
            for field in fields
        ]

    def score_candidate(self, field: Field, candidate: Candidate) -> ScoredCandidate:
        (extracted,) = self.rank_candidates([field])
        for scored in extracted:
            if is_same_field_value(field, scored.candidate.value, candidate.value) and (
                candidate.value is not None or scored.candidate.spans == candidate.spans
            ):
                return scored
        if field.fields:
            parts = {
                part.name: Candidate(value, self._locate_part(part, value, candidate))
                for part in field.fields
                if (value := candidate.value.get(part.name)) is not None
            }
            return self._calibrate_candidate(field, self._build_group(field).score_parts(parts))
        pointed = self._pointed_values[field]
        equivalent = [
            v.probability for v in pointed if is_equivalent(field, v.candidate, candidate)
        ]
        own = PointedValue(candidate, sum(equivalent))
        return self._calibrate_candidate(field, self._score_value(field, own))

    def _locate_part(self, part: Field, value: Value, group: Candidate) -> tuple[Span, ...]:
        get_quote = self._analyzed.conversation.get_quote
        quoted = [span for span in group.spans if is_same_text(get_quote(span), value)]
        return tuple(quoted[:1]) or locate_value(part, value, self._analyzed)

    def _list_peers(self, field: Field) -> list[Field]:
        """Return the other fields that could point at the same mention."""
        if get_family(field) not in ("anchor", "text"):
            return []
        return [
            other
            for other in self._scenario.fields.values()
            if other != field
            and get_family(other) == get_family(field)
            and (other.type == field.type or get_family(field) == "text")
        ]

    def _extract_fields(self, fields: Iterable[Field]) -> None:
        """Run the two rounds of queries, each as one batch for all `fields` and their peers."""
        needed = dict.fromkeys(one for field in fields for one in (field, *self._list_peers(field)))
        pending = [field for field in needed if field not in self._uncalibrated]
        self._scorer([query for field in pending for query in self._build_first_queries(field)])
        for field in (field for field in pending if not (field.options or field.fields)):
            (result,) = self._scorer([self._queries.build_open_query(field)])
            self._pointed_values[field] = snap_spans(field, result.spans, self._analyzed)
        self._scorer([query for field in pending for query in self._build_second_queries(field)])
        for field in pending:
            self._uncalibrated[field] = self._score_field(field)

    def _build_first_queries(self, field: Field) -> list[EntailmentQuery]:
        if field.options:
            return [self._queries.build_option_query(field, option) for option in field.options]
        return [] if field.fields else [self._queries.build_open_query(field)]

    def _select_contenders(self, field: Field) -> list[Option]:
        return select_contenders(field, self._scorer(self._build_first_queries(field)))

    def _build_second_queries(self, field: Field) -> list[EntailmentQuery]:
        if field.options:
            contenders = self._select_contenders(field)
            return [self._queries.build_label_query(field, option) for option in contenders]
        values = [] if field.fields else self._select_values(field)
        return [self._queries.build_value_query(field, value.candidate) for value in values]

    def _build_group(self, field: Field) -> GroupExtractor | IssueExtractor:
        extractor_class = IssueExtractor if get_family(field) == "issue" else GroupExtractor
        return extractor_class(field, self._analyzed, self._scorer, self._queries)

    def _get_presence(self, field: Field) -> float:
        return self._scorer([self._queries.build_open_query(field)])[0].support

    def _select_values(self, field: Field) -> list[PointedValue]:
        """Return the best span's value and its close alternatives, or a list's likely items."""
        if self._get_presence(field) < THRESHOLDS.presence and not field.required:
            return []
        values = self._pointed_values[field]
        if field.is_list:
            return [v for v in values if v.probability >= THRESHOLDS.list_item][:_MAX_ITEMS]
        close = [v for v in values if v.probability >= THRESHOLDS.alternative]
        return close[:_MAX_ALTERNATIVES]

    def _get_support(self, field: Field, candidate: Candidate) -> float:
        return self._scorer([self._queries.build_value_query(field, candidate)])[0].support

    def _score_field(self, field: Field) -> list[ScoredCandidate]:
        if field.options:
            results = self._scorer(self._build_first_queries(field))
            second_results = self._scorer(self._build_second_queries(field))
            label_results = dict(zip(self._select_contenders(field), second_results, strict=True))
            return score_options(field, results, label_results, self._analyzed.conversation)
        if field.fields:
            return self._build_group(field).extract_candidates()
        values = self._select_values(field)
        current = [value for value in values if not value.is_retracted]
        # A retracted value stays only if nothing replaces it. It then holds the record.
        if any(
            self._get_support(field, value.candidate) >= THRESHOLDS.likely_value
            for value in current
        ):
            values = current
        return [self._score_value(field, value) for value in values]

    def _score_value(self, field: Field, value: PointedValue) -> ScoredCandidate:
        (result,) = self._scorer([self._queries.build_value_query(field, value.candidate)])
        competing = [
            self._get_support(field, other.candidate)
            for other in self._select_values(field)
            if not (field.is_list or other.is_retracted)
            and not is_equivalent(field, other.candidate, value.candidate)
        ]
        features = {
            "support": to_logit(result.support),
            "presence": to_logit(self._get_presence(field)),
            "span": to_logit(value.probability),
        }
        features |= {
            "weakest": min(features.values()),
            "alternative": max(competing, default=0),
            "span_ratio": compute_span_ratio(field, value.candidate, self._pointed_values[field]),
        }
        return ScoredCandidate(value.candidate, result, 0, features)

    def _has_needed_speaker(self, field: Field) -> bool:
        turns = self._analyzed.conversation.turns
        return any(has_role(turn, field.needs_speaker) or turn.role == "unknown" for turn in turns)

    def _is_contested(self, field: Field, scored: ScoredCandidate) -> bool:
        """The model tends to fill a field of the main matter from whichever matter fits best."""
        if not asks_about_main_matter(field):
            return bool(scored.features.get("is_contested"))
        issue_fields = [f for f in self._scenario.fields.values() if get_family(f) == "issue"]
        return any(
            cites_other_matter(scored, matters, self._analyzed.conversation)
            for matters in self.rank_candidates(issue_fields)
        )

    def _calibrate_candidate(self, field: Field, scored: ScoredCandidate) -> ScoredCandidate:
        """Set the confidence. It is lower if another field has a better claim to the mention."""
        own_confidence = compute_confidence(field, scored.features)
        peer_confidences = [
            compute_confidence(peer, other.features)
            for peer in self._list_peers(field)
            for other in self._uncalibrated[peer]
            if is_equivalent(field, scored.candidate, other.candidate)
        ]
        is_shared = any(confidence > own_confidence for confidence in peer_confidences)
        features = {**scored.features, "is_shared": is_shared}
        is_scorable = scored.result.turns and self._has_needed_speaker(field)
        confidence = compute_confidence(field, features) if is_scorable else 0
        if get_family(field) == "issue" and scored.result.support < THRESHOLDS.issue_part:
            confidence = min(confidence, scored.result.support)
        if confidence > THRESHOLDS.contested and self._is_contested(field, scored):
            confidence = THRESHOLDS.contested
        candidate = replace(scored.candidate, score=confidence)
        return ScoredCandidate(candidate, scored.result, confidence, features)

"""Decide which fields an LLM is asked about, and which of its answers become proposals."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from vouchsum.core.draft import Candidate, ConversationContext, Draft, ScoredCandidate
from vouchsum.core.entailment import THRESHOLDS
from vouchsum.core.scenario import Field, Scenario
from vouchsum.drafting.builtin import select_items
from vouchsum.fields.candidates import is_anchored
from vouchsum.fields.comparison import is_equivalent
from vouchsum.fields.confidence import get_threshold
from vouchsum.fields.stated_values import is_needed_in_narrative
from vouchsum.fields.types import get_type_spec

_EMPTY_CONTROL_COUNT = 2

type Answers = Mapping[Field, Sequence[Candidate]]  # a list's items, or else the best value first


@dataclass(frozen=True)
class Questions:
    """The fields of one request. The LLM is not told which of them are controls."""

    fields: Sequence[Field]  # in scenario order
    controls: Mapping[Field, Candidate | None]  # the local model's sure answer; None is empty

    def check_controls(self, answers: Answers) -> bool:
        """Return whether `answers` agrees with the local model on every control."""
        return all(
            any(is_equivalent(field, expected, answer) for answer in answers[field][:1])
            if expected
            else not answers[field]
            for field, expected in self.controls.items()
        )


def select_doubtful_fields(
    scenario: Scenario, local: Draft, context: ConversationContext
) -> list[str]:
    """Return the names of the fields that the `local` draft does not settle."""
    names: list[str] = []
    for field in sorted(scenario.fields.values(), key=lambda field: bool(field.part_of)):
        is_applicable = field.part_of in (None, *local.values, *names)
        if is_applicable and not _is_settled(field, local, context):
            names.append(field.name)
    return names


def build_questions(
    scenario: Scenario, names: Collection[str], local: Draft, context: ConversationContext
) -> Questions:
    """Return the fields in `names` and, unless there are none, up to three controls."""
    eligible = [f for f in scenario.fields.values() if names and _can_be_control(f, names)]
    rankings = dict(zip(eligible, context.extractor.rank_candidates(eligible), strict=True))
    confidences = {f: ranking[0].confidence if ranking else 0 for f, ranking in rankings.items()}
    eligible.sort(key=confidences.__getitem__)
    empty = [
        field
        for field in eligible
        if confidences[field] < THRESHOLDS.uncertain
        and not (field.required or field.name in local.values)
    ]
    filled = [
        field
        for field in eligible
        if confidences[field] >= THRESHOLDS.settled
        and field.name in local.values
        and not is_needed_in_narrative(field)  # the prompt states those values
    ]
    controls: dict[Field, Candidate | None] = dict.fromkeys(empty[:_EMPTY_CONTROL_COUNT])
    controls |= {field: local.values[field.name][0] for field in filled[-1:]}
    fields = [f for f in scenario.fields.values() if f.name in names or f in controls]
    return Questions(fields, controls)


def select_proposals(
    answers: Answers, local: Draft, context: ConversationContext
) -> dict[str, tuple[Candidate, ...]]:
    """Return the `answers` that could change the `local` draft; see `Draft.proposals`."""
    proposals = {}
    for field, candidates in answers.items():
        supported = [c for c in local.values.get(field.name, ()) if c.score >= get_threshold(field)]
        scored = [context.extractor.score_candidate(field, c) for c in candidates]
        new = [s for s in scored if not _is_among(field, s.candidate, supported)]
        plausible = [s.candidate for s in new if _is_plausible(s)]
        if field.is_list:
            proposals[field.name] = select_items(field, plausible)
        elif not scored or scored[0] in new:
            proposals[field.name] = tuple(plausible[:1])
    return proposals


def _is_settled(field: Field, local: Draft, context: ConversationContext) -> bool:
    (ranking,) = context.extractor.rank_candidates([field])
    drafted = local.values.get(field.name, ())
    if not drafted:
        return not field.required and not any(map(_is_plausible, ranking))
    if not field.is_list:
        return drafted[0].score >= THRESHOLDS.settled
    supported = [item for item in drafted if item.score >= get_threshold(field)]
    return len(supported) == len(drafted) and all(
        _is_among(field, scored.candidate, supported) for scored in filter(_is_plausible, ranking)
    )


def _is_plausible(scored: ScoredCandidate) -> bool:
    return scored.confidence >= THRESHOLDS.close_alternative


def _is_among(field: Field, candidate: Candidate, others: Sequence[Candidate]) -> bool:
    """Two wordings of one matter or group have different values, but overlapping spans."""
    spans = [span for other in others for span in other.spans] if field.fields else []
    overlaps = any(own.overlaps(span) for own in candidate.spans for span in spans)
    return overlaps or any(is_equivalent(field, candidate, other) for other in others)


def _can_be_control(field: Field, asked_names: Collection[str]) -> bool:
    """A control needs a short and unambiguous answer. False can also mean an empty boolean."""
    return (
        bool(field.options or is_anchored(field))
        and not (field.is_list or field.part_of or get_type_spec(field.type).is_boolean)
        and field.name not in asked_names
    )

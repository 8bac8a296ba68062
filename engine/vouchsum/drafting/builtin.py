"""The built-in drafter: it proposes the local extraction's best values, or nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from vouchsum.core.claim import Claim
from vouchsum.core.draft import Candidate, ConversationContext, Draft, ScoredCandidate
from vouchsum.core.entailment import THRESHOLDS
from vouchsum.core.scenario import Field, Scenario
from vouchsum.fields.comparison import conflicts_with
from vouchsum.fields.confidence import get_threshold, is_possible


class BuiltinDrafter:
    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario

    @property
    def provenance(self) -> Mapping[str, Any]:
        return {"name": "builtin"}

    def draft(self, context: ConversationContext) -> Draft:
        fields = self._scenario.fields.values()
        values: dict[str, tuple[Candidate, ...]] = {}
        alternatives = {}

        def draft_fields(selected: Sequence[Field]) -> None:
            rankings = context.extractor.rank_candidates(selected)
            for field, ranking in zip(selected, rankings, strict=True):
                proposed = tuple(s.candidate for s in ranking if _meets_threshold(field, s))
                if proposed and field.is_list:
                    values[field.name] = select_items(field, proposed)
                elif proposed:
                    values[field.name], alternatives[field.name] = proposed[:1], proposed[1:]

        draft_fields([field for field in fields if not field.part_of])
        draft_fields([field for field in fields if field.part_of in values])
        return Draft(values, alternatives)

    def redraft(self, context: ConversationContext, draft: Draft, failed: Sequence[Claim]) -> Draft:
        """Take the next candidate if it is more confident, else keep the value for a reviewer."""
        values = dict(draft.values)
        for claim in failed:
            name = claim.field or ""
            next_best = draft.alternatives.get(name, ())[:1]
            if next_best and next_best[0].score > claim.confidence:
                values[name] = next_best
        return replace(draft, values=values)


def _meets_threshold(field: Field, scored: ScoredCandidate) -> bool:
    """An uncertain value holds the record, so propose one only if required or sensitive.

    A contested answer is proposed too, since without it the note would look complete.
    """
    if field.required and not field.is_list:
        return scored.confidence >= THRESHOLDS.required_draft
    if field.tier == "sensitive":
        return is_possible(scored)
    is_contested = scored.features.get("is_contested") and scored.confidence >= THRESHOLDS.contested
    return is_contested or scored.confidence >= get_threshold(field)


def select_items(field: Field, candidates: Sequence[Candidate]) -> tuple[Candidate, ...]:
    """Return the distinct items of a list, in turn order."""
    items: list[Candidate] = []
    for candidate in candidates:
        if not any(conflicts_with(field, candidate, item) for item in items):
            items.append(candidate)
    return tuple(sorted(items, key=lambda item: [(span.turn, span.start) for span in item.spans]))

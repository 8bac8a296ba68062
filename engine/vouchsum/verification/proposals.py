"""Verify a draft, and add what an LLM proposed only where it is confirmed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from vouchsum.core.claim import Claim
from vouchsum.core.draft import ConversationContext, Draft
from vouchsum.core.entailment import THRESHOLDS
from vouchsum.core.scenario import Field, Scenario
from vouchsum.fields.confidence import get_family
from vouchsum.fields.stated_values import is_needed_in_narrative, states_value
from vouchsum.i18n import translate
from vouchsum.verification.exact_checks.index import ConversationIndex
from vouchsum.verification.fields import verify_value
from vouchsum.verification.llm_reviewer import (
    LlmReviewer,
    LlmReviewResult,
    is_reviewable,
    is_settled,
)
from vouchsum.verification.omissions import find_omissions
from vouchsum.verification.verifier import verify_draft


@dataclass(frozen=True)
class VerifiedDraft:
    claims: tuple[Claim, ...] = ()  # in the order of `verify_draft`
    optional_claims: tuple[Claim, ...] = ()  # those of an LLM that the record can do without
    review: LlmReviewResult = field(default_factory=LlmReviewResult)

    def remove_blocking_claims(
        self, routed_claims: Sequence[Claim], *, needs_agreement: bool
    ) -> list[Claim]:
        """Return `claims` without the optional ones that would hold the record.

        With `needs_agreement`, the calibration covers only the local model's routine values.
        A narrative is removed whole.
        """
        blocking = [
            claim
            for claim, routed in zip(self.claims, routed_claims, strict=True)
            if claim in self.optional_claims
            and (
                routed.action in ("retry", "review")
                or (needs_agreement and claim.field and claim.tier == "routine")
            )
        ]
        keeps_narrative = all(claim.field for claim in blocking)
        return [c for c in self.claims if c not in blocking and (c.field or keeps_narrative)]


type DraftVerifier = Callable[
    [Scenario, Draft, ConversationContext, LlmReviewer | None, LlmReviewResult], VerifiedDraft
]


def verify_with_proposals(
    scenario: Scenario,
    draft: Draft,
    context: ConversationContext,
    reviewer: LlmReviewer | None,
    previous: LlmReviewResult,
) -> VerifiedDraft:
    """Return the claims of `draft`, without the proposals and sentences that are not supported.

    `reviewer` is asked only about those, and about the values that the LLM drafter disputes.
    """
    claims = verify_draft(scenario, draft, context)
    if not (draft.proposals or draft.sentences):
        return VerifiedDraft(tuple(claims), (), previous)
    values = [claim for claim in claims if claim.field and not claim.omitted]
    proposed = _verify_proposals(scenario, draft, context)
    sentences = [claim for claim in claims if not claim.field and is_reviewable(claim)]
    if not _is_adequate_narrative(scenario, sentences, draft, values, context):
        sentences = []

    review = previous
    if reviewer:
        selected = _select_for_review(scenario, draft, values, [*proposed, *sentences])
        review = reviewer.review_claims(context, selected, previous)
        values = list(map(review.get_reviewed_claim, values))
        proposed = [] if review.is_ignored else list(map(review.get_reviewed_claim, proposed))
        sentences = [] if review.is_ignored else list(map(review.get_reviewed_claim, sentences))
    else:
        proposed = [_confirm_by_agreement(claim, context) for claim in proposed]

    proposed, sentences = _select_supported(proposed), _select_supported(sentences)
    values = [c for f in scenario.fields.values() for c in _merge_claims(f, values, proposed)]
    if not _is_adequate_narrative(scenario, sentences, draft, values, context):
        sentences = []
    added = [
        c for c in values if c in proposed and c.tier != "sensitive" and c.field not in draft.values
    ]
    return VerifiedDraft(
        (*values, *find_omissions(scenario, values, context), *sentences),
        (*added, *sentences),
        review,
    )


def _verify_proposals(
    scenario: Scenario, draft: Draft, context: ConversationContext
) -> list[Claim]:
    index = ConversationIndex(context)
    claims = (
        verify_value(scenario.fields[name], candidate, context, index)
        for name, candidates in draft.proposals.items()
        for candidate in candidates
    )
    return list(filter(is_reviewable, claims))


def _select_for_review(
    scenario: Scenario, draft: Draft, values: Sequence[Claim], llm_claims: Sequence[Claim]
) -> list[Claim]:
    """The settled `values` are included so that the reviewer can take one as a control."""
    disputed_names = {name for name in draft.proposals if not scenario.fields[name].is_list}
    return [
        *(c for c in _select_supported(values) if c.field in disputed_names or is_settled(c)),
        *(claim for claim in llm_claims if claim.field or not is_settled(claim)),
    ]


def _select_supported(claims: Sequence[Claim]) -> list[Claim]:
    return [claim for claim in claims if claim.verdict == "supported"]


def _confirm_by_agreement(claim: Claim, context: ConversationContext) -> Claim:
    """Raise a proposal that the local model finds more likely than not."""
    if claim.verdict == "supported" or claim.confidence < THRESHOLDS.likely_value:
        return claim
    finding = translate("findings.drafter_confirmed", context.conversation.language)
    return replace(claim, verdict="supported", findings=(finding,), codes=("drafter_confirmed",))


def _merge_claims(
    scenario_field: Field, values: Sequence[Claim], proposed: Sequence[Claim]
) -> list[Claim]:
    """Return the field's claims. A proposal never replaces a supported value."""
    own = [claim for claim in values if claim.field == scenario_field.name]
    new = [claim for claim in proposed if claim.field == scenario_field.name]
    if not new:
        return own
    if not scenario_field.is_list:
        return _select_supported(own) or new
    items = [*new, *(claim for claim in own if all(claim.value != other.value for other in new))]
    return sorted(items, key=lambda claim: [(item.turn, item.start) for item in claim.evidence])


def _is_adequate_narrative(
    scenario: Scenario,
    sentences: Sequence[Claim],
    draft: Draft,
    values: Sequence[Claim],
    context: ConversationContext,
) -> bool:
    """Return whether `sentences` are most of the drafted ones, and cover the main `values`.

    They must state each sensitive typed value, and cite a turn of each matter. Without matters,
    they must cite a turn of the first required value.
    """
    if not values:  # there is no built-in narrative to fall back on
        return True
    supported = [(scenario.fields[claim.field or ""], claim) for claim in _select_supported(values)]
    matters = [claim for own_field, claim in supported if get_family(own_field) == "issue"]
    main_claims = matters or [claim for own_field, claim in supported if own_field.required][:1]
    cited_turns = {evidence.turn for sentence in sentences for evidence in sentence.evidence}
    now = context.conversation.started_at
    return (
        2 * len(sentences) > len(draft.sentences)
        and all(any(item.turn in cited_turns for item in claim.evidence) for claim in main_claims)
        and all(
            any(states_value(sentence.text, own_field, claim.value, now) for sentence in sentences)
            for own_field, claim in supported
            if is_needed_in_narrative(own_field)
        )
    )

"""The stages, in order. Every collaborator is injected."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, Any

from vouchsum.anchors import extract_anchors
from vouchsum.core.calibration import CalibrationStatus
from vouchsum.core.claim import Claim, HoldReason
from vouchsum.core.conversation import Conversation
from vouchsum.core.draft import (
    AnalyzedConversation,
    ConversationContext,
    Draft,
    Drafter,
    Extractor,
    LlmCall,
    ScorerFactory,
)
from vouchsum.core.entailment import EntailmentScorer
from vouchsum.core.provenance import EXTERNAL_DRAFTER_NAME
from vouchsum.core.record import Check, RoutingDecision, Trace
from vouchsum.core.ruleset import Ruleset
from vouchsum.core.scenario import Scenario
from vouchsum.drafting.builtin import BuiltinDrafter
from vouchsum.drafting.narrative import render_narrative
from vouchsum.fields.extraction import FieldExtractor
from vouchsum.i18n import translate
from vouchsum.intake.issues import format_defects, format_warnings, has_missing_content
from vouchsum.language.small_talk import is_empty_conversation
from vouchsum.policy.calibration_gate import adapt_to_external_claims, apply_calibration_gate
from vouchsum.policy.narrative import is_released_sentence, route_narrative, select_retained_claims
from vouchsum.policy.routing import insert_empty_claims, route_claims
from vouchsum.record_builder import RecordBuilder
from vouchsum.verification.external_claims import (
    add_omissions,
    is_complete_summary,
    verify_external_claims,
)
from vouchsum.verification.llm_reviewer import LlmReviewer, LlmReviewResult
from vouchsum.verification.narrative_consistency import find_inconsistent_sentences
from vouchsum.verification.proposals import DraftVerifier, verify_with_proposals
from vouchsum.verification.quality_checks import run_checks
from vouchsum.verification.scorer import ConversationScorer

if TYPE_CHECKING:
    from presidio_analyzer import EntityRecognizer

_MAX_LISTED_TURNS = 20

type ExtractorFactory = Callable[[Scenario, AnalyzedConversation, EntailmentScorer], Extractor]


@dataclass(frozen=True)
class _Attempt:
    """One pass of a draft through verification and routing."""

    draft: Draft
    review: LlmReviewResult
    routing: RoutingDecision

    @property
    def claims_to_retry(self) -> list[Claim]:
        return [claim for claim in self.routing.claims if claim.action == "retry"]


@dataclass(frozen=True)
class Pipeline:
    scenario: Scenario
    ruleset: Ruleset
    drafter: Drafter
    provenance: Mapping[str, Any]
    reviewer: LlmReviewer | None = None
    recognizers: Sequence[EntityRecognizer] = ()
    create_scorer: ScorerFactory = ConversationScorer
    create_extractor: ExtractorFactory = FieldExtractor
    verify_draft: DraftVerifier = verify_with_proposals
    calibration_status: CalibrationStatus = field(default_factory=CalibrationStatus)

    def without_calibration(self) -> Pipeline:
        """Return a pipeline that shows what the rules alone release, for measurement."""
        return replace(self, calibration_status=CalibrationStatus("not_required"))

    def build_context(
        self, blanked: Conversation, cached_llm_calls: Iterable[LlmCall] = ()
    ) -> ConversationContext:
        anchors = extract_anchors(blanked, self.scenario, self.recognizers)
        analyzed = AnalyzedConversation(blanked, anchors, self.scenario.currency)
        scorer = self.create_scorer(analyzed)
        return ConversationContext(
            blanked,
            anchors,
            self.scenario.currency,
            tuple(cached_llm_calls),
            scorer=scorer,
            extractor=self.create_extractor(self.scenario, analyzed, scorer),
            risk_predicates=self.ruleset.risk_predicates,
        )

    def create_record_builder(self) -> RecordBuilder:
        return RecordBuilder(self.scenario, self.provenance)

    def summarize_context(self, context: ConversationContext, builder: RecordBuilder) -> Trace:
        """Draft, verify and route, retry once if the ruleset asks, and reconcile the narrative."""
        conversation = context.conversation
        if is_empty_conversation(conversation):
            # An "empty" record is not queued for review, but one that lacks its content must be.
            error = HoldReason("empty", translate("pipeline.empty", conversation.language))
            errors = [] if has_missing_content(conversation) else [error]
            routing = self._route_claims(context, (), (), [*errors, *_check_input(conversation)])
            attempt = _Attempt(Draft({}), LlmReviewResult(), routing)
            return self._complete_summary(context, [attempt], (), builder)
        draft = self.drafter.draft(context)
        draft = replace(draft, errors=(*draft.errors, *_check_input(conversation)))
        checks = run_checks(self.ruleset, conversation, context.scorer)
        attempts = self._run_attempts(context, draft, checks)
        return self._complete_summary(context, attempts, checks, builder)

    def draft_provisional(self, context: ConversationContext, builder: RecordBuilder) -> Trace:
        """Draft a call that is still in progress, with no reviewer and no retry."""
        is_empty = is_empty_conversation(context.conversation)
        draft = Draft({}) if is_empty else self.drafter.draft(context)
        pipeline, draft = replace(self, reviewer=None), replace(draft, sentences=())
        attempt = pipeline._run_attempt(context, draft, (), LlmReviewResult())
        return self._complete_summary(context, [attempt], (), builder)

    def verify_claims(
        self,
        context: ConversationContext,
        external_claims: Sequence[Mapping[str, Any]],
        builder: RecordBuilder,
    ) -> Trace:
        """Verify and route `external_claims`. The record's claims start with them, in order."""
        verified = verify_external_claims(self.scenario, external_claims, context)
        checks = run_checks(self.ruleset, context.conversation, context.scorer)
        review = LlmReviewResult(tuple(add_omissions(self.scenario, verified, context)))
        if self.reviewer:
            review = self.reviewer.review_claims(context, review.claims)
        errors = (*review.errors, *_check_input(context.conversation))
        routing = self._route_claims(context, review.claims, checks, errors)
        is_builtin = isinstance(self.drafter, BuiltinDrafter)
        status = adapt_to_external_claims(self.calibration_status, is_builtin=is_builtin)
        routing = self._apply_calibration(context, routing, checks, status)
        has_only_fields = all(claim.field for claim in verified)
        may_replace = has_only_fields and is_complete_summary(self.scenario, verified)
        routing = self._reconcile_narrative(context, routing, (), may_replace=may_replace)
        routing = insert_empty_claims(routing, verified)
        return builder.build_trace(
            context,
            routing,
            checks,
            attempts=[routing],
            llm_calls=review.exchanges,
            provenance={
                "drafter": {"name": EXTERNAL_DRAFTER_NAME},
                "warnings": format_warnings(context.conversation) + review.warnings,
            },
        )

    def _run_attempts(
        self, context: ConversationContext, draft: Draft, checks: Sequence[Check]
    ) -> list[_Attempt]:
        attempts = [self._run_attempt(context, draft, checks, LlmReviewResult(), may_retry=True)]
        if claims_to_retry := attempts[0].claims_to_retry:
            draft = self.drafter.redraft(context, draft, claims_to_retry)
            attempts.append(self._run_attempt(context, draft, checks, attempts[0].review))
        return attempts

    def _run_attempt(
        self,
        context: ConversationContext,
        draft: Draft,
        checks: Sequence[Check],
        previous_review: LlmReviewResult,
        *,
        may_retry: bool = False,
    ) -> _Attempt:
        """Verify and route `draft`, without an LLM's optional claims that would hold the record."""
        reviewer = None if draft.errors else self.reviewer
        verified = self.verify_draft(self.scenario, draft, context, reviewer, previous_review)
        errors = (*draft.errors, *verified.review.errors)
        route = partial(
            self._route_claims,
            context,
            checks=checks,
            errors=errors,
            may_retry=may_retry and not errors,
        )
        routing = route(verified.claims)
        needs_agreement = self.calibration_status.state == "local_agreement"
        claims = verified.remove_blocking_claims(routing.claims, needs_agreement=needs_agreement)
        if len(claims) < len(verified.claims):
            routing = route(claims)
        if draft.sentences and all(claim.field for claim in claims):
            warning = translate("drafting.narrative_rejected", context.conversation.language)
            draft = replace(draft, warnings=tuple(dict.fromkeys([*draft.warnings, warning])))
        return _Attempt(draft, verified.review, routing)

    def _route_claims(
        self,
        context: ConversationContext,
        claims: Sequence[Claim],
        checks: Sequence[Check],
        errors: Sequence[HoldReason],
        *,
        may_retry: bool = False,
    ) -> RoutingDecision:
        conversation = context.conversation
        return route_claims(
            self.ruleset, self.scenario, conversation, claims, checks, errors, may_retry=may_retry
        )

    def _apply_calibration(
        self,
        context: ConversationContext,
        routing: RoutingDecision,
        checks: Sequence[Check],
        status: CalibrationStatus,
    ) -> RoutingDecision:
        def route_local_draft() -> RoutingDecision:
            local = replace(self, drafter=BuiltinDrafter(self.scenario), reviewer=None)
            return local._run_attempts(context, local.drafter.draft(context), checks)[-1].routing

        language = context.conversation.language
        return apply_calibration_gate(self.scenario, routing, status, language, route_local_draft)

    def _reconcile_narrative(
        self,
        context: ConversationContext,
        routing: RoutingDecision,
        retried_claims: Sequence[Claim],
        *,
        may_replace: bool,
    ) -> RoutingDecision:
        """Make the narrative agree with the fields; `may_replace` allows the built-in one."""
        scenario, language = self.scenario, context.conversation.language
        retained = select_retained_claims(scenario, routing.claims)
        field_claims = (claim for claim in (*retried_claims, *routing.claims) if claim.field)
        discarded = [claim for claim in field_claims if claim not in retained]
        sentences = list(filter(is_released_sentence, routing.claims))
        inconsistent = find_inconsistent_sentences(
            scenario, sentences, retained, discarded, context, self.create_scorer
        )
        builtin = render_narrative(scenario, retained, language) if may_replace else None
        return route_narrative(scenario, routing, language, inconsistent, builtin)

    def _complete_summary(
        self,
        context: ConversationContext,
        attempts: Sequence[_Attempt],
        checks: Sequence[Check],
        builder: RecordBuilder,
    ) -> Trace:
        last, turns = attempts[-1], context.conversation.turns
        routing = self._apply_calibration(context, last.routing, checks, self.calibration_status)
        routing = self._reconcile_narrative(
            context, routing, attempts[0].claims_to_retry, may_replace=True
        )
        single_segment = [(turns[0].turn, turns[-1].turn)] if turns else []
        input_warnings = format_warnings(context.conversation)
        return builder.build_trace(
            context,
            routing,
            checks,
            attempts=[attempt.routing for attempt in attempts],
            llm_calls=last.draft.exchanges + last.review.exchanges,
            provenance={
                "segments": last.draft.segments or single_segment,
                "attempts": len(attempts),
                "warnings": input_warnings + last.draft.warnings + last.review.warnings,
            },
        )


def _check_input(conversation: Conversation) -> list[HoldReason]:
    return [*format_defects(conversation), *_check_missing_turns(conversation)]


def _check_missing_turns(conversation: Conversation) -> list[HoldReason]:
    if not conversation.missing_turns:
        return []
    turns = ", ".join(map(str, conversation.missing_turns[:_MAX_LISTED_TURNS]))
    message = translate("pipeline.turns_missing", conversation.language, turns=turns)
    return [HoldReason("turns_missing", message)]

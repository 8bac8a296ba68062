"""The ruleset interpreter: a pure function from verified claims to a routing decision."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from vouchsum.backends.llm.errors import LLM_UNAVAILABLE
from vouchsum.core.claim import Action, Claim, HoldReason
from vouchsum.core.conversation import Conversation
from vouchsum.core.hashing import hash_content
from vouchsum.core.localization import Language
from vouchsum.core.record import Check, RoutingDecision
from vouchsum.core.ruleset import RISKS, RiskRule, Rule, Ruleset
from vouchsum.core.scenario import Scenario
from vouchsum.fields.confidence import get_family
from vouchsum.policy import reasons
from vouchsum.policy.conditions import ConditionEvaluator, is_verified


def route_claims(
    ruleset: Ruleset,
    scenario: Scenario,
    conversation: Conversation,
    claims: Sequence[Claim],
    checks: Sequence[Check] = (),
    errors: Sequence[HoldReason] = (),
    *,
    may_retry: bool,
) -> RoutingDecision:
    """Decide the risk, each claim's action and the status.

    Each of `errors` holds the record, except an LLM outage, which fails it so that it runs again.
    A record with a claim to retry is held, so a caller that does not retry releases nothing.
    """
    language = conversation.language
    evaluator = ConditionEvaluator(scenario, conversation, claims, checks, ruleset.base_risk)
    risk_rules = [
        rule
        for rule in ruleset.risk
        if evaluator.evaluate_condition(rule.when, include_unverified=True)
    ]
    levels = [ruleset.base_risk, *(rule.level for rule in risk_rules)]
    evaluator.risk = max(levels, key=RISKS.index)

    hold_reasons = list(errors)
    routed_claims = []
    for claim in claims:
        rule = next(_find_matching_rules(ruleset.claims, evaluator, claim), None)
        action = _select_action(rule, claim, may_retry)
        routed_claims.append(replace(claim, action=action, rule=rule.id if rule else None))
        if action in ("retry", "review"):
            hold_reasons.append(reasons.build_claim_reason(claim, rule, scenario, language))
    if outage := next((error for error in errors if error.code == LLM_UNAVAILABLE), None):
        return route_failure(outage, routed_claims)
    if not any(error.code == "empty" for error in errors):
        hold_reasons += _check_completeness(scenario, routed_claims, language)

    # The first matching rule decides. Each rule before the first release adds its reasons.
    record_rules = list(_find_matching_rules(ruleset.records, evaluator))
    hold_rules = list(takewhile(lambda rule: rule.then != "release", record_rules))
    for rule in hold_rules:
        hold_reasons += _build_hold_reasons(rule, risk_rules, evaluator)
    if not record_rules:
        hold_reasons.append(reasons.build_reason("no_rule", language))
    deciding_rules = hold_rules or record_rules[:1]
    return RoutingDecision(
        status="review" if hold_reasons else "released",
        risk=evaluator.risk,
        claims=tuple(routed_claims),
        reasons=tuple(dict.fromkeys(hold_reasons)),
        rules=(*(rule.id for rule in risk_rules), *(rule.id for rule in deciding_rules)),
        spot_check=not hold_reasons and is_sampled(conversation, record_rules[0].spot_check),
    )


def route_failure(reason: HoldReason, claims: Sequence[Claim] = ()) -> RoutingDecision:
    """Fail a conversation that could not be read or processed. An unknown risk counts as high."""
    return RoutingDecision(status="failed", risk="high", claims=tuple(claims), reasons=(reason,))


def insert_empty_claims(
    routing: RoutingDecision, external_claims: Sequence[Claim]
) -> RoutingDecision:
    """Insert, as dropped and at their input indexes, the `external_claims` that have no value.

    `routing.claims` must start with the other external claims, in order.
    """
    routed_claims = iter(routing.claims)
    leading_claims = [
        replace(claim, action="drop") if "no_value" in claim.codes else next(routed_claims)
        for claim in external_claims
    ]
    return replace(routing, claims=(*leading_claims, *routed_claims))


def _find_matching_rules(
    rules: Sequence[Rule], evaluator: ConditionEvaluator, claim: Claim | None = None
) -> Iterator[Rule]:
    for rule in rules:
        is_restrictive = rule.then != "release"
        if evaluator.evaluate_condition(rule.when, include_unverified=is_restrictive, claim=claim):
            yield rule


def _select_action(rule: Rule | None, claim: Claim, may_retry: bool) -> Action:
    if rule is None or (rule.then == "release" and not is_verified(claim)):
        return "review"
    if rule.then != "retry":
        return rule.then
    if claim.field is None:  # a sentence has no field to draft again
        return "review" if claim.tier == "sensitive" else "drop"
    return "retry" if may_retry else "review"


def _check_completeness(
    scenario: Scenario, routed_claims: Sequence[Claim], language: Language
) -> Iterator[HoldReason]:
    """Yield a reason for each missing required field, an uncertain matter, and an empty record."""
    retained_names = {claim.field for claim in routed_claims if claim.action != "drop"}
    dropped_names = {claim.field for claim in routed_claims if claim.action == "drop"}
    for field in scenario.fields.values():
        needed_names = {field.name, field.part_of or field.name}  # a part needs its parent field
        if field.required and (field.name in dropped_names or not needed_names <= retained_names):
            yield reasons.build_reason("missing_required", language, label=field.label)
    doubted_names = {
        c.field for c in routed_claims if (c.action, c.verdict) == ("drop", "uncertain")
    }
    if any(get_family(f) == "issue" for f in scenario.fields.values() if f.name in doubted_names):
        yield reasons.build_reason("dropped_matter", language)
    if not retained_names:
        yield reasons.build_reason("no_claims", language)


def _build_hold_reasons(
    rule: Rule, risk_rules: Sequence[RiskRule], evaluator: ConditionEvaluator
) -> Iterator[HoldReason]:
    """Yield the risk and the checks that a record rule tests, or else the rule itself."""
    language, condition = evaluator.conversation.language, rule.when
    if not (condition.risk or condition.check or condition.any_check):
        yield reasons.build_record_rule_reason(rule, language)
    if condition.risk:
        causes = [
            (risk_rule, evaluator.get_matched_quotes(risk_rule.when))
            for risk_rule in risk_rules
            if risk_rule.level == evaluator.risk
        ]
        yield reasons.build_risk_reason(evaluator.risk, causes, rule, language)
    check_ids = {predicate.name for predicate in condition.check}
    for check in evaluator.checks:
        if check.id in check_ids or check.result in condition.any_check:
            yield reasons.build_check_reason(check, rule, language)


def is_sampled(conversation: Conversation, rate: float) -> bool:
    """Sample by hash, so that the same conversation always gets the same result."""
    digest = hash_content([conversation.id, [turn.text for turn in conversation.turns]])
    return int(digest[:8], 16) / 2**32 < rate

"""Route stored records under two versions of a configuration, without calling a model."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from vouchsum.core.entailment import EntailmentQuery, EntailmentResult
from vouchsum.core.localization import Language
from vouchsum.core.record import Check, RoutingDecision, Trace
from vouchsum.core.ruleset import QualityCheck, RiskRule, Rule, Ruleset
from vouchsum.core.scenario import Scenario
from vouchsum.i18n.labels import RISK_LABELS, STATUS_LABELS
from vouchsum.policy.replay import replay_routing
from vouchsum.reporting.document import Section
from vouchsum.reporting.rule_descriptions import RuleFormatter
from vouchsum.store import Filter, Store
from vouchsum.verification.quality_checks import run_checks

type _Version = tuple[Scenario, Ruleset]

_MAX_LISTED_RECORDS = 200
_REASON_CODES_WITHOUT_RULE = ("missing_required", "dropped_matter", "no_claims", "no_rule")
# In descending order of severity.
_CHANGE_KINDS = ("looser", "conditionally_looser", "stricter", "conditionally_stricter", "other")


@dataclass(frozen=True)
class _ReplayResult:
    routing: RoutingDecision
    checks: tuple[Check, ...]
    assumed_checks: tuple[QualityCheck, ...]  # these need the model, and are assumed to pass

    @property
    def is_released(self) -> bool:
        return self.routing.status == "released"

    @property
    def released_claims(self) -> list[str]:
        return [claim.text for claim in self.routing.claims if claim.action == "release"]


def replay_records(
    store: Store, old: _Version, new: _Version, language: Language, max_records: int
) -> Section:
    """Report which of the scenario's latest `max_records` are routed differently under `new`."""
    formatter = RuleFormatter(language)
    (old_scenario, _), (new_scenario, new_ruleset) = old, new
    filters = Filter(scenario=old_scenario.name)
    record_rows = store.review.find(filters, max_records)
    changes: list[tuple[str, tuple[str, ...]]] = []
    for row in record_rows:
        trace = store.records.trail(row.id)
        stored_ruleset = store.configurations.get(row.configuration).ruleset
        before, after = (_replay_trace(trace, stored_ruleset, version) for version in (old, new))
        if kind := _classify_change(before, after):
            outcomes = (_describe_result(result, formatter) for result in (before, after))
            causes = _describe_causes(before, after, new_ruleset, formatter)
            changes.append((kind, (row.conversation_id, *outcomes, causes)))
    changes.sort(key=lambda change: _CHANGE_KINDS.index(change[0]))

    totals = formatter.translate(
        "authoring.replay.totals",
        scenario=old_scenario.name,
        stored=store.review.count(filters),
        replayed=len(record_rows),
        changed=len(changes),
    )
    lines = [totals]
    for kind, count in Counter(kind for kind, _ in changes).items():
        lines.append(formatter.translate(f"authoring.replay.change.{kind}", count=count))
    renamed_scenario = replace(new_scenario, name=old_scenario.name, title=old_scenario.title)
    if record_rows and renamed_scenario != old_scenario:
        lines.append(formatter.translate("authoring.replay.not_redrafted"))
    if len(changes) > _MAX_LISTED_RECORDS:
        lines.append(formatter.translate("authoring.replay.truncated", count=_MAX_LISTED_RECORDS))
    columns = formatter.translate_columns("conversation", "old", "new", "reason")
    rows = [cells for _, cells in changes[:_MAX_LISTED_RECORDS]]
    return Section(formatter.translate("authoring.replay.heading"), lines, columns, rows)


def _replay_trace(trace: Trace, stored_ruleset: Ruleset, version: _Version) -> _ReplayResult:
    scenario, ruleset = version
    claims = tuple(
        replace(claim, tier=scenario.fields[claim.field].tier) if claim.field else claim
        for claim in trace.record.claims
        if claim.field is None or claim.field in scenario.fields
    )
    checks, assumed_checks = _replay_checks(trace, stored_ruleset, ruleset)
    record = replace(trace.record, claims=claims, checks=checks)
    routing = replay_routing(
        ruleset, scenario, trace.conversation, record, include_release_gate=False
    )
    return _ReplayResult(routing, checks, assumed_checks)


def _replay_checks(
    trace: Trace, stored_ruleset: Ruleset, ruleset: Ruleset
) -> tuple[tuple[Check, ...], tuple[QualityCheck, ...]]:
    """Return the results of `ruleset`'s checks, and the checks that were assumed to pass.

    An unchanged check keeps its stored result, and the others are run. One that needs the model
    is assumed to pass, because an undecided result would hide every new release.
    """
    stored_checks = [replace(check, why=None) for check in stored_ruleset.checks]
    changed_checks = tuple(
        check for check in ruleset.checks if replace(check, why=None) not in stored_checks
    )
    unchanged_ids = {check.id for check in ruleset.checks if check not in changed_checks}
    results = [result for result in trace.record.checks if result.id in unchanged_ids]
    assumed_checks = []
    new_results = run_checks(
        replace(ruleset, checks=changed_checks), trace.conversation, _skip_scoring
    )
    for check, result in zip(changed_checks, new_results, strict=True):
        needs_model = check.utterance.meaning or (check.first and check.first.meaning)
        if needs_model and result.result == "undecided":
            assumed_checks.append(check)
            result = replace(result, result="passed")
        results.append(result)
    return tuple(results), tuple(assumed_checks)


def _skip_scoring(queries: Sequence[EntailmentQuery]) -> list[EntailmentResult]:
    return [EntailmentResult(support=0, contradiction=0, turns=()) for _ in queries]


def _classify_change(before: _ReplayResult, after: _ReplayResult) -> str | None:
    if after.is_released and not before.is_released:
        return "conditionally_looser" if after.assumed_checks else "looser"
    if before.is_released and not after.is_released:
        return "stricter"
    if after.is_released and set(after.assumed_checks) - set(before.assumed_checks):
        return "conditionally_stricter"
    old_details, new_details = (
        (result.routing.risk, result.routing.spot_check, result.released_claims)
        for result in (before, after)
    )
    return "other" if old_details != new_details else None


def _describe_causes(
    before: _ReplayResult, after: _ReplayResult, ruleset: Ruleset, formatter: RuleFormatter
) -> str:
    """Name the deciding rules. A record's own reasons may not be in the reader's language."""
    rules: list[Rule | RiskRule | QualityCheck]
    rules = [*ruleset.risk, *ruleset.checks, *ruleset.claims, *ruleset.records]
    rationales = {rule.id: formatter.get_rationale(rule) for rule in rules}
    old_causes, new_causes = _list_causes(before), _list_causes(after)
    added = [cause for cause in new_causes if cause not in old_causes]
    removed = [cause for cause in old_causes if cause not in new_causes]
    causes = added if added or removed else new_causes  # the same rules, with another outcome
    lines = [f"{name}: {rationales[name]}" if rationales.get(name) else name for name in causes]
    if removed:
        names = formatter.join_items(removed)
        lines.append(formatter.translate("authoring.replay.removed_causes", names=names))
    if after.assumed_checks and after.is_released:
        names = formatter.join_items(check.id for check in after.assumed_checks)
        lines.append(formatter.translate("authoring.replay.assumed_checks", names=names))
    return "\n".join(lines)


def _list_causes(result: _ReplayResult) -> list[str]:
    """Return the ids of the deciding rules and checks, and the codes of reasons with no rule."""
    routing = result.routing
    causes = [
        *routing.rules,
        *(check.id for check in result.checks if check.result in ("failed", "undecided")),
        *(claim.rule or "no_rule" for claim in routing.claims if claim.action != "release"),
        *(reason.code for reason in routing.reasons if reason.code in _REASON_CODES_WITHOUT_RULE),
    ]
    return list(dict.fromkeys(causes))


def _describe_result(result: _ReplayResult, formatter: RuleFormatter) -> str:
    routing, language = result.routing, formatter.language
    parts = [STATUS_LABELS[routing.status][language], RISK_LABELS[routing.risk][language]]
    if result.is_released:
        count = len(result.released_claims)
        parts.append(formatter.translate("authoring.replay.claim_count", count=count))
    if routing.spot_check:
        parts.append(formatter.translate("authoring.replay.spot_check"))
    return formatter.join_items(parts)

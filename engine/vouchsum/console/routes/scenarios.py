"""Explain each scenario and its ruleset, and list and save compliance approvals."""

from collections.abc import Sequence
from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import Response

from vouchsum.authoring.calibration_report import build_calibration_section
from vouchsum.authoring.diff import diff_configurations
from vouchsum.authoring.explain import explain_configuration
from vouchsum.console.context import CanApprove, CanViewMetrics, ConsoleHttpError
from vouchsum.console.draft_views import find_submitted_draft, list_affected_scenarios
from vouchsum.core.localization import Language
from vouchsum.i18n import translate
from vouchsum.reporting.audit_report import flatten_data
from vouchsum.reporting.document import Section
from vouchsum.storage.configurations import Approval, ApprovalAction, Configuration

_MAX_NOTE_LENGTH = 500

router = APIRouter()


@router.get("/scenarios")
def list_scenarios(context: CanViewMetrics) -> Response:
    configurations = [
        (engine.configuration, context.store.configurations.binding(engine.scenario))
        for engine in context.engines.values()
    ]
    drafts = context.store.scenario_drafts
    submissions = {name: drafts.get_open_submission(name) for name in drafts.list_names()}
    return context.render_page(
        "scenarios.html", configurations=configurations, submissions=submissions
    )


@router.get("/scenarios/{name}")
def show_scenario(
    context: CanViewMetrics, name: str, version: Annotated[str, Query(pattern="^[0-9a-f]*$")] = ""
) -> Response:
    """Show the served configuration, or the stored one whose hash is `version`."""
    submitted = find_submitted_draft(context, name, version)
    repository = context.store.configurations
    engine = submitted.engine if submitted else context.engines.get(name)
    if engine and version in ("", engine.configuration.hash):
        configuration, is_served = engine.configuration, True
        calibration = [build_calibration_section(engine, context.store, context.language)]
    else:
        configuration, is_served, calibration = repository.get(version), False, []
    scenario = configuration.scenario
    approvals = repository.binding(scenario)
    baseline = _find_baseline(approvals, configuration)
    return context.render_page(
        "scenario.html",
        configuration=configuration,
        is_served=is_served,
        applicable_approvals=approvals,
        history=_list_history(approvals),
        baseline=baseline,
        changes=_list_changes(repository.get(baseline.hash), configuration, context.language)
        if baseline
        else [],
        submitted=submitted,
        affected_scenarios=list_affected_scenarios(context, scenario) if submitted else [],
        calibration=calibration,
        explanation=explain_configuration(scenario, configuration.ruleset, context.language),
        max_note_length=_MAX_NOTE_LENGTH,
    )


@router.post("/scenarios/{name}")
def approve_scenario(context: CanApprove, name: str) -> Response:
    submitted = find_submitted_draft(context, name, context.form.get("version", ""))
    engine = submitted.engine if submitted else context.engines.get(name)
    if not engine:
        raise ConsoleHttpError(404, "console.error.not_found")
    if not context.token or context.form.get("version") != engine.configuration.hash:
        raise ConsoleHttpError(409, "console.error.configuration_changed")
    if not context.form.get("confirmed"):
        raise ConsoleHttpError(422, "console.approval.unconfirmed")
    note = context.form.get("note", "")[:_MAX_NOTE_LENGTH]
    context.store.configurations.approve(engine.configuration, context.token, note)
    if submitted:
        context.store.scenario_drafts.activate_version(
            name, submitted.draft.version, context.user_name
        )
    return context.redirect_to(f"/scenarios/{name}")


@router.post("/scenarios/{name}/revoke")
def revoke_approval(context: CanApprove, name: str) -> Response:
    assert context.token
    version, reason = context.form.get("version", ""), context.form.get("reason", "")
    context.store.configurations.revoke(version, context.token, reason[:_MAX_NOTE_LENGTH])
    return context.redirect_to(
        f"/scenarios/{name}", version=None if name in context.engines else version
    )


def _list_history(approvals: Sequence[Approval]) -> list[tuple[str, str, ApprovalAction]]:
    """Return the kind, hash and action of each approval and revocation, newest first."""
    events: list[tuple[str, str, ApprovalAction]] = [
        ("approved", item.hash, item) for item in approvals
    ]
    events += {("revoked", item.hash, item.revoked) for item in approvals if item.revoked}
    return sorted(events, key=lambda event: event[2].time, reverse=True)


def _find_baseline(approvals: Sequence[Approval], configuration: Configuration) -> Approval | None:
    """Return the approval to compare `configuration` with: the latest, preferring an active one.

    For an approved configuration, only approvals before its own count.
    """
    hashes = [approval.hash for approval in approvals]
    earlier = (
        approvals[: hashes.index(configuration.hash)] if configuration.hash in hashes else approvals
    )
    return max(earlier, key=lambda approval: (not approval.revoked, approval.time), default=None)


def _list_changes(old: Configuration, new: Configuration, language: Language) -> list[Section]:
    document = diff_configurations(
        (old.scenario, old.ruleset), (new.scenario, new.ruleset), language
    )
    old_models, new_models = dict(flatten_data(old.models)), dict(flatten_data(new.models))
    lines = [
        translate(
            "reporting.audit.change",
            language,
            label=key,
            old=old_models.get(key, "–"),
            new=new_models.get(key, "–"),
        )
        for key in old_models | new_models
        if old_models.get(key) != new_models.get(key)
    ] + [
        translate("console.changes.prompt", language, name=name)
        for name in {**old.prompts, **new.prompts}
        if old.prompts.get(name) != new.prompts.get(name)
    ]
    models = [Section(translate("console.changes.models", language), lines)] if lines else []
    return [*document.sections, *models]

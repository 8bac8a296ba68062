"""Submit a scenario draft to compliance, return it, and list its history.

Compliance approves a submission on the scenario's own page; see scenarios.py.
"""

from fastapi import APIRouter
from fastapi.responses import Response

from vouchsum.console.context import (
    CanApprove,
    CanEditScenarios,
    CanViewMetrics,
    ConsoleHttpError,
)
from vouchsum.console.draft_views import load_draft
from vouchsum.reporting.calibration_status import describe_status

_MAX_NOTE_LENGTH = 500

router = APIRouter()


@router.get("/drafts/{name}/approval")
def show_approval(context: CanViewMetrics, name: str) -> Response:
    repository = context.store.scenario_drafts
    submission = repository.get_open_submission(name)
    engine, calibration_lines = None, []
    if submission:
        engine = load_draft(
            context, repository.get_version(name, submission.facts["version"])
        ).engine
    if engine:
        status = engine.calibration_status
        calibration_lines = describe_status(status, engine.ruleset, context.language)
    return context.render_page(
        "draft_approval.html",
        loaded=load_draft(context, repository.get_version(name)),
        submission=submission,
        submitted_engine=engine,
        calibration_lines=calibration_lines,
        active_version=repository.get_active_versions().get(name),
        events=repository.list_events(name),
        max_note_length=_MAX_NOTE_LENGTH,
    )


@router.post("/drafts/{name}/approval")
def submit_draft(context: CanEditScenarios, name: str) -> Response:
    repository = context.store.scenario_drafts
    draft = repository.get_version(name)
    if context.get_form_integer("version") != draft.version:
        raise ConsoleHttpError(409, "drafts.error.version_conflict")
    configuration = load_draft(context, draft).require_engine(context).configuration
    note = context.form.get("note", "")[:_MAX_NOTE_LENGTH]
    repository.submit_version(draft, configuration, context.user_name, note)
    return context.redirect_to(f"/drafts/{name}/approval")


@router.post("/drafts/{name}/return")
def return_draft(context: CanApprove, name: str) -> Response:
    if not (note := context.form.get("note", "").strip()[:_MAX_NOTE_LENGTH]):
        raise ConsoleHttpError(422, "drafts.error.note_missing")
    version = context.get_form_integer("version")
    context.store.scenario_drafts.return_submission(name, version, context.user_name, note)
    return context.redirect_to(f"/drafts/{name}/approval")

"""Collect a draft's sample for review, show the progress towards its error bound, and test it."""

from dataclasses import dataclass, replace
from typing import Any

from fastapi import APIRouter
from fastapi.responses import Response
from pydantic_core import to_json

from vouchsum.anchors.blanking import blank
from vouchsum.console.context import CanEditScenarios, CanViewMetrics, RequestContext, SubmittedForm
from vouchsum.console.draft_views import load_draft, read_conversations
from vouchsum.console.localization import localize_text
from vouchsum.console.routes.playground import RUN_SEMAPHORE
from vouchsum.core.calibration import CONFIDENCE_LEVEL
from vouchsum.core.errors import VouchsumError
from vouchsum.core.hashing import hash_content
from vouchsum.engine import Engine
from vouchsum.i18n import build_error
from vouchsum.reporting.calibration_status import describe_status
from vouchsum.storage.errors import Erased

_MAX_SAMPLE_CONVERSATIONS = 1000  # per upload
_TEST_NOTE_KIND = "bound_test"

router = APIRouter()


@dataclass(frozen=True)
class BoundProgress:
    """It uses no grade, so looking at it does not count as a test."""

    count: int  # reviewed conversations that the rules would release
    target: int  # the least number that could show the bound
    best_bound: float | None  # what `count` conversations would show if none had an error


@router.get("/drafts/{name}/reviews")
@router.get("/drafts/{name}/calibration")  # the language link of a test's result
def show_progress(context: CanViewMetrics, name: str) -> Response:
    return _render_progress(context, name)


@router.post("/drafts/{name}/reviews")
def add_sample(context: CanEditScenarios, name: str, form: SubmittedForm) -> Response:
    """Store each conversation as a trial, for a worker to summarise and a reviewer to decide."""
    draft = context.store.scenario_drafts.get_version(name)
    loaded = load_draft(context, replace(draft, files=draft.files.without_calibration()))
    try:
        configuration = loaded.require_engine(context).configuration
        conversations = read_conversations(context, form, _MAX_SAMPLE_CONVERSATIONS + 1)
        if len(conversations) > _MAX_SAMPLE_CONVERSATIONS:
            code = "drafts.error.too_many"
            raise build_error(
                code, VouchsumError, context.language, limit=_MAX_SAMPLE_CONVERSATIONS
            )
    except VouchsumError as error:
        message = localize_text(str(error), context.language)
        return _render_progress(context, name, 422, error_message=message)
    records, by = context.store.records, context.user_name
    for conversation in conversations:
        try:
            row = records.accept(blank(conversation), configuration, by, "trial")
        except Erased:
            continue
        if row.unfinished:
            context.request.app.state.enqueue_summary(row.id, row.revision)
    return context.redirect_to(f"/drafts/{name}/reviews")


@router.post("/drafts/{name}/calibration")
def calibrate_draft(context: CanEditScenarios, name: str) -> Response:
    """Test the bound. If it is shown, save a version that has the calibration."""
    from vouchsum import calibration  # loads SciPy

    store, by = context.store, context.user_name
    draft = store.scenario_drafts.get_version(name)
    engine = load_draft(context, draft).require_engine(context)
    if not RUN_SEMAPHORE.acquire(blocking=False):
        message = context.translate("console.playground.busy")
        return _render_progress(context, name, 429, error_message=message)
    try:
        result = calibration.calibrate_from_reviews(engine, store, by)
    finally:
        RUN_SEMAPHORE.release()
    if result.error_rates:
        facts = {
            "hypothesis": _hash_hypothesis(engine),
            "version": draft.version,
            "count": result.releasable_count,
            "error_count": len(result.wrong_conversation_ids),
            "missing_count": result.missing_count,
            "is_shown": result.calibration is not None,
        }
        store.audit.note(_TEST_NOTE_KIND, by, name, facts)
    if result.calibration:
        files = replace(draft.files, calibration=to_json(result.calibration).decode())
        store.scenario_drafts.save_version(name, draft.version, files, by)
    report = calibration.build_calibration_report(result, engine.scenario, context.language)
    return _render_progress(context, name, report=report)


def _hash_hypothesis(engine: Engine) -> str:
    return hash_content([engine.calibration_basis, engine.ruleset.max_error_rate])


def _measure_progress(context: RequestContext, engine: Engine) -> BoundProgress | None:
    """Return None if the ruleset has no bound, or if counting would have to run the model."""
    from vouchsum.calibration.reviews import count_releasable_reviews
    from vouchsum.calibration.statistics import get_min_sample_size

    if (max_error_rate := engine.ruleset.max_error_rate) is None:
        return None
    if (count := count_releasable_reviews(engine, context.store)) is None:
        return None
    for test in reversed(context.store.audit.notes(_TEST_NOTE_KIND, engine.scenario.name)):
        if test.facts["hypothesis"] == _hash_hypothesis(engine):
            return BoundProgress(count, test.facts["count"] + test.facts["missing_count"], None)
    best_bound = 1 - (1 - CONFIDENCE_LEVEL) ** (1 / count) if count else None
    return BoundProgress(count, get_min_sample_size(max_error_rate), best_bound)


def _render_progress(
    context: RequestContext, name: str, status: int = 200, **variables: Any
) -> Response:
    loaded = load_draft(context, context.store.scenario_drafts.get_version(name))
    engine = loaded.engine
    return context.render_page(
        "draft_reviews.html",
        status,
        loaded=loaded,
        counts=context.store.scenario_drafts.count_trial_records(name),
        progress=engine and _measure_progress(context, engine),
        status_lines=engine
        and describe_status(engine.calibration_status, engine.ruleset, context.language),
        tests=context.store.audit.notes(_TEST_NOTE_KIND, name),
        **{"error_message": "", "report": None, **variables},
    )

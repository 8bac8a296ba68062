"""Create a scenario draft, edit its files, and try it on several conversations."""

from dataclasses import replace
from functools import cache
from typing import Annotated, Any

from fastapi import APIRouter, Query
from fastapi.responses import Response

from vouchsum.authoring.drafts import NAME_PATTERN, create_draft_files
from vouchsum.authoring.validation_report import build_validation_report
from vouchsum.config import load_scenario
from vouchsum.config.resolution import list_builtin_files
from vouchsum.console.context import CanEditScenarios, CanViewMetrics, RequestContext, SubmittedForm
from vouchsum.console.draft_views import LoadedDraft, load_draft, read_conversations
from vouchsum.console.localization import localize_text
from vouchsum.console.routes.playground import RUN_SEMAPHORE
from vouchsum.core.errors import VouchsumError
from vouchsum.core.localization import LocalizedText
from vouchsum.fields.statements import format_field_value
from vouchsum.i18n import build_error
from vouchsum.store import Conflict

_MAX_TRIED_CONVERSATIONS = 10
_MAX_FILE_LENGTH = 100_000
_MAX_VERSION = 10**9

router = APIRouter()


@router.get("/drafts")
def list_drafts(context: CanViewMetrics) -> Response:
    return _render_list(context)


@router.post("/drafts")
def create_draft(context: CanEditScenarios) -> Response:
    name = context.form.get("name", "").strip()
    if not NAME_PATTERN.fullmatch(name):
        return _render_list(context, 422, context.translate("drafts.error.invalid_name"))
    repository = context.store.scenario_drafts
    used_names = [*context.engines.file_engines, *list_builtin_files("scenario")]
    if name in (*used_names, *repository.list_names()):
        return _render_list(context, 422, context.translate("drafts.error.name_used", name=name))
    files = create_draft_files(context.language, context.form.get("source") or None)
    repository.save_version(name, 0, files, context.user_name)
    return context.redirect_to(f"/drafts/{name}")


@router.get("/drafts/{name}")
def show_editor(
    context: CanViewMetrics, name: str, version: Annotated[int, Query(ge=0, le=_MAX_VERSION)] = 0
) -> Response:
    """Show the latest version, or an earlier `version`, which saving restores."""
    repository = context.store.scenario_drafts
    loaded = load_draft(context, repository.get_version(name, version))
    return _render_editor(context, loaded, repository.get_version(name).version)


@router.post("/drafts/{name}")
def save_draft(context: CanEditScenarios, name: str, form: SubmittedForm) -> Response:
    """Save the files even if they have errors. The button "try" then runs the conversations."""
    repository = context.store.scenario_drafts
    latest = repository.get_version(name)
    texts = {
        key: context.form.get(key, "").replace("\r\n", "\n") for key in ("scenario", "ruleset")
    }
    if max(map(len, texts.values())) > _MAX_FILE_LENGTH:
        code = "drafts.error.too_long"
        raise build_error(code, VouchsumError, context.language, limit=_MAX_FILE_LENGTH)
    files = replace(latest.files, **texts)
    try:
        draft = repository.save_version(
            name, context.get_form_integer("base"), files, context.user_name
        )
    except Conflict:  # the page now has the latest version as its base, so a second save succeeds
        message = context.translate("drafts.error.edited_meanwhile", version=latest.version)
        loaded = load_draft(context, replace(latest, files=files))
        return _render_editor(context, loaded, latest.version, 409, error_message=message)
    loaded = load_draft(context, draft)
    if "try" not in context.form or not loaded.engine:
        return _render_editor(context, loaded, draft.version, 200 if loaded.engine else 422)
    if not RUN_SEMAPHORE.acquire(blocking=False):
        message = context.translate("console.playground.busy")
        return _render_editor(context, loaded, draft.version, 429, error_message=message)
    try:
        conversations = read_conversations(context, form, _MAX_TRIED_CONVERSATIONS + 1)
        tried = conversations[:_MAX_TRIED_CONVERSATIONS]
        records = list(loaded.engine.summarize_many(tried))
    except VouchsumError as error:
        message = localize_text(str(error), context.language)
        return _render_editor(context, loaded, draft.version, 422, error_message=message)
    finally:
        RUN_SEMAPHORE.release()
    is_truncated = len(conversations) > len(tried)
    return _render_editor(
        context, loaded, draft.version, records=records, is_truncated=is_truncated
    )


@cache
def _list_builtin_titles() -> list[tuple[str, LocalizedText]]:
    return [(name, load_scenario(name)[0].title) for name in list_builtin_files("scenario")]


def _render_list(context: RequestContext, status: int = 200, error_message: str = "") -> Response:
    repository = context.store.scenario_drafts
    return context.render_page(
        "draft_list.html",
        status,
        error_message=error_message,
        drafts=[
            (repository.get_version(name), repository.get_open_submission(name))
            for name in repository.list_names()
        ],
        active_versions=repository.get_active_versions(),
        source_titles=[(name, title[context.language]) for name, title in _list_builtin_titles()],
    )


def _render_editor(
    context: RequestContext,
    loaded: LoadedDraft,
    latest_version: int,
    status: int = 200,
    **variables: Any,
) -> Response:
    engine = loaded.engine
    report = engine and build_validation_report(engine.scenario, engine.ruleset, context.language)
    return context.render_page(
        "draft_editor.html",
        status,
        loaded=loaded,
        latest_version=latest_version,
        report=report,
        format_field_value=format_field_value,
        max_conversations=_MAX_TRIED_CONVERSATIONS,
        **{"error_message": "", "records": [], "is_truncated": False, **variables},
    )

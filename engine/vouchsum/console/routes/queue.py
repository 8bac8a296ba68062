"""The review queue, and the search of all records."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Query, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import Response
from pydantic import BaseModel, Field, ValidationError

from vouchsum.console.context import CanViewMetrics, RequestContext
from vouchsum.console.explanations import RecordExplainer, needs_localization
from vouchsum.console.view_models import list_metadata
from vouchsum.core.record import Record
from vouchsum.storage.queue_selections import QueueSelection
from vouchsum.store import Filter, NotFound, RecordRow

_METADATA_PREFIX = "metadata."
_PAGE_SIZE = 25
_MAX_SEARCH_LENGTH = 200
_MAX_FILTER_COUNT = 30

router = APIRouter()

type _Day = Annotated[date, Field(gt=date(1900, 1, 1), lt=date(9000, 1, 1))] | Literal[""]


class QueueFilters(BaseModel, extra="allow"):
    """The queue's query parameters, which links and redirects pass from record to record.

    Each extra field is a metadata filter, named "metadata.KEY".
    """

    show: Literal[
        "", "held", "spot", "sample", "informative", "all", "released", "rejected", "failed"
    ] = ""
    scenario: str = ""
    risk: Literal["", "low", "medium", "high"] = ""
    q: str = ""
    code: str = ""  # a reason code
    assigned: Literal["", "me", "nobody"] = ""
    since: _Day = ""  # the conversation's own day, in the reader's time zone
    until: _Day = ""

    @property
    def is_queue(self) -> bool:
        return self.show in ("", "held", "spot") or self.selection is not None

    @property
    def selection(self) -> QueueSelection | None:
        return self.show if self.show == "sample" or self.show == "informative" else None

    @property
    def has_conditions(self) -> bool:
        return any(self.model_dump(exclude={"show"}).values())

    def build_store_filter(self, context: RequestContext) -> Filter:
        def get_midnight(day: date) -> datetime:
            return datetime.combine(day, time(), context.time_zone)

        is_waiting = self.is_queue
        return Filter(
            waiting=is_waiting,
            current=self.show != "failed",
            scenario=self.scenario,
            status=None if is_waiting or self.show == "all" else self.show,
            risk=self.risk or None,
            spot_check={"held": False, "spot": True}.get(self.show),
            text=self.q[:_MAX_SEARCH_LENGTH],
            reason_code=self.code,
            selection=self.selection,
            assignee={"me": context.user_name, "nobody": ""}.get(self.assigned),
            metadata={
                name.removeprefix(_METADATA_PREFIX): value[:_MAX_SEARCH_LENGTH]
                for name, value in (self.model_extra or {}).items()
            },
            started_since=get_midnight(self.since) if self.since else None,
            started_before=get_midnight(self.until + timedelta(days=1)) if self.until else None,
        )


def _parse_filters(request: Request) -> QueueFilters:
    values = {
        name: value
        for name, value in request.query_params.items()
        if value and (name in QueueFilters.model_fields or name.startswith(_METADATA_PREFIX))
    }
    try:
        return QueueFilters.model_validate(dict(list(values.items())[:_MAX_FILTER_COUNT]))
    except ValidationError as error:
        raise RequestValidationError(error.errors()) from None


QueueFiltersDependency = Annotated[QueueFilters, Depends(_parse_filters)]


@dataclass(frozen=True)
class DecisionNotice:
    row: RecordRow
    outcome: str  # the row's, or "proposed"


@router.get("/")
def show_queue(
    context: CanViewMetrics,
    filters: QueueFiltersDependency,
    page: Annotated[int, Query(ge=1, le=10**6)] = 1,
    decided: str = "",
) -> Response:
    if not context.has_permission("read_records"):
        return context.redirect_to("/dashboard")
    review, offset = context.store.review, (page - 1) * _PAGE_SIZE
    store_filter = filters.build_store_filter(context)
    rows = review.find(store_filter, _PAGE_SIZE, offset)
    records, configurations = review.load_records(rows), context.store.configurations
    is_last_page = len(rows) < _PAGE_SIZE and (rows or page == 1)
    return context.render_page(
        "queue.html",
        filters=filters,
        scenario_titles={name: name for name in context.store.scenario_drafts.list_names()}
        | context.scenario_titles,
        rows=rows,
        records=records,
        reasons_by_id={
            row.id: _list_reasons(context, row, records[row.id])
            for row in rows
            if row.id in records
        },
        metadata_by_id={
            row.id: list_metadata(
                configurations.get(row.configuration).scenario, records[row.id], context.language
            )
            for row in rows
            if row.id in records
        },
        metadata_labels={
            _METADATA_PREFIX + key: label[context.language]
            for name, engine in context.engines.items()
            if filters.scenario in ("", name)
            for key, label in engine.scenario.metadata.items()
        },
        start_times=review.get_start_times(rows),
        assignees=context.store.collaboration.get_assignees([row.id for row in rows]),
        viewers=context.store.collaboration.get_viewers(context.user_name),
        offset=offset,
        total_count=offset + len(rows) if is_last_page else review.count(store_filter),
        page=page,
        max_search_length=_MAX_SEARCH_LENGTH,
        decision_notice=get_decision_notice(context, decided),
    )


def _list_reasons(context: RequestContext, row: RecordRow, record: Record) -> Sequence[str]:
    if not (record.reasons and needs_localization(record, context.language)):
        return record.reasons
    configuration = context.store.configurations.get(row.configuration)
    conversation = context.store.records.conversation(row.id)
    return RecordExplainer(
        configuration.scenario, configuration.ruleset, record, conversation, context.language
    ).list_hold_reasons()


def get_decision_notice(context: RequestContext, record_id: str) -> DecisionNotice | None:
    """Return what to confirm to the current user, if that user decided `record_id`."""
    try:
        record = context.store.records.get(record_id) if record_id else None
    except NotFound:
        return None
    if not record:
        return None
    row = context.store.records.row(record_id)
    if record.provenance.get("proposal", {}).get("by") == context.user_name:
        return DecisionNotice(row, "proposed")
    is_own = row.outcome and row.reviewer == context.user_name
    return DecisionNotice(row, row.outcome or "") if is_own else None

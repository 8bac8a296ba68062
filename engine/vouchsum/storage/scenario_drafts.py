"""Scenarios that are written in the console. Each version and each step is a history entry."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import sqlalchemy as sa

from vouchsum.i18n import build_error
from vouchsum.storage.configurations import Configuration, save_configuration
from vouchsum.storage.database import Database
from vouchsum.storage.errors import Conflict, NotFound
from vouchsum.storage.hash_chain import (
    AuditEntry,
    Redactor,
    append_entry,
    normalize_key,
    select_entries,
    validate_actor_name,
)
from vouchsum.storage.tables import history, records

_SAVED_KIND, _SUBMITTED_KIND = "draft_saved", "draft_submitted"
_RETURNED_KIND, _ACTIVATED_KIND = "draft_returned", "draft_activated"
_STEP_KINDS = (_SUBMITTED_KIND, _RETURNED_KIND, _ACTIVATED_KIND)


@dataclass(frozen=True)
class DraftFiles:
    """The text of a scenario's files."""

    scenario: str
    ruleset: str
    calibration: str = ""

    def without_calibration(self) -> DraftFiles:
        return replace(self, calibration="")


@dataclass(frozen=True)
class ScenarioDraft:
    name: str
    version: int
    files: DraftFiles


class ScenarioDraftRepository:
    """A version is immutable. The last one that was activated is in force."""

    def __init__(self, database: Database, redact_comment: Redactor) -> None:
        self._database, self._redact_comment = database, redact_comment

    def list_names(self) -> list[str]:
        query = sa.select(history.c.subject).filter_by(kind=_SAVED_KIND).distinct()
        with self._database.read_transaction() as connection:
            return sorted(connection.scalars(query))

    def get_version(self, name: str, version: int | None = None) -> ScenarioDraft:
        """Return that `version`, or else the latest. Raise `NotFound` if there is none."""
        with self._database.read_transaction() as connection:
            if draft := _select_draft(connection, name, version):
                return draft
        raise build_error("drafts.error.not_found", NotFound, name=name)

    def list_events(self, name: str) -> list[AuditEntry]:
        """Return the draft's saves and steps, oldest first. Each has `facts["version"]`."""
        with self._database.read_transaction() as connection:
            return _select_events(connection, name, _SAVED_KIND, *_STEP_KINDS)

    def get_active_versions(self) -> dict[str, int]:
        """Return the version in force of each draft that has one, by name."""
        query = sa.select(history.c.subject, history.c.facts).filter_by(kind=_ACTIVATED_KIND)
        with self._database.read_transaction() as connection:
            rows = connection.execute(query.order_by(history.c.seq))
            return {name: json.loads(facts)["version"] for name, facts in rows}

    def get_open_submission(self, name: str) -> AuditEntry | None:
        """Return the submission that compliance has neither approved nor returned."""
        with self._database.read_transaction() as connection:
            return _select_open_submission(connection, name)

    def count_trial_records(self, name: str) -> dict[str, int]:
        """Count the draft's sample by the keys "pending", "failed", "waiting" and "decided"."""
        row = records.c
        state = sa.case(
            (row.status.in_(("pending", "failed")), row.status),
            (row.waiting, "waiting"),
            (row.current & row.outcome.is_not(None), "decided"),
        ).label("state")
        query = sa.select(state, sa.func.count()).group_by("state")
        query = query.where(row.scenario == name, row.job == "trial", ~row.erased)
        with self._database.read_transaction() as connection:
            counts = {key: count for key, count in connection.execute(query) if key}
        return dict.fromkeys(("pending", "failed", "waiting", "decided"), 0) | counts

    def save_version(
        self, name: str, base_version: int, files: DraftFiles, by: str
    ) -> ScenarioDraft:
        """Add the version after `base_version`, which is 0 for a new draft, if `files` differ.

        Raises:
            Conflict: `base_version` is not the latest.
        """
        actor = validate_actor_name(by)
        with self._database.write_transaction() as connection:
            latest = _select_draft(connection, name)
            if latest and latest.files == files and base_version:
                return latest
            if base_version != (latest.version if latest else 0):
                raise build_error("drafts.error.version_conflict", Conflict)
            facts = {"version": base_version + 1, "files": files}
            append_entry(connection, _SAVED_KIND, actor, name, facts=facts)
        return ScenarioDraft(name, base_version + 1, files)

    def submit_version(
        self, draft: ScenarioDraft, configuration: Configuration, by: str, note: str = ""
    ) -> None:
        """Ask compliance to approve `draft`, in place of any open submission."""
        facts = {"configuration": configuration.hash, "note": self._redact_comment(note)}
        with self._database.write_transaction() as connection:
            save_configuration(connection, configuration)
            _append_step(connection, _SUBMITTED_KIND, by, draft.name, draft.version, facts)

    def return_submission(self, name: str, version: int, by: str, note: str) -> None:
        """Decline the open submission. Raise `Conflict` unless it is of `version`."""
        self._close_submission(_RETURNED_KIND, name, version, by, self._redact_comment(note))

    def activate_version(self, name: str, version: int, by: str) -> None:
        """Put the open submission in force. Raise `Conflict` unless it is of `version`."""
        self._close_submission(_ACTIVATED_KIND, name, version, by, "")

    def _close_submission(self, kind: str, name: str, version: int, by: str, note: str) -> None:
        with self._database.write_transaction() as connection:
            submission = _select_open_submission(connection, name)
            if not submission or submission.facts["version"] != version:
                raise build_error("drafts.error.not_submitted", Conflict)
            _append_step(connection, kind, by, name, version, {"note": note})


def _append_step(
    connection: sa.Connection, kind: str, by: str, name: str, version: int, facts: Mapping[str, Any]
) -> None:
    actor = validate_actor_name(by)
    append_entry(connection, kind, actor, name, facts={"version": version, **facts})


def _select_events(connection: sa.Connection, name: str, *kinds: str) -> list[AuditEntry]:
    has_name = history.c.subject == normalize_key(name)
    return select_entries(connection, has_name, history.c.kind.in_(kinds))


def _select_open_submission(connection: sa.Connection, name: str) -> AuditEntry | None:
    steps = _select_events(connection, name, *_STEP_KINDS)
    return steps[-1] if steps and steps[-1].kind == _SUBMITTED_KIND else None


def _select_draft(
    connection: sa.Connection, name: str, version: int | None = None
) -> ScenarioDraft | None:
    query = sa.select(history.c.facts).filter_by(subject=normalize_key(name), kind=_SAVED_KIND)
    if version:
        query = query.order_by(history.c.seq).offset(version - 1)
    else:
        query = query.order_by(history.c.seq.desc())
    if (body := connection.scalar(query.limit(1))) is None:
        return None
    facts = json.loads(body)
    return ScenarioDraft(name, facts["version"], DraftFiles(**facts["files"]))

"""Two parts of the review queue: calibration's random sample, and the records that teach most."""

from typing import Literal

import sqlalchemy as sa

from vouchsum.core.record import Record
from vouchsum.storage.record_rows import load_record
from vouchsum.storage.tables import records

QueueSelection = Literal["sample", "informative"]

# A record that has only these codes would be released by its rules.
_GATE_CODES = ("uncalibrated", "below_threshold", "suspended", "unapproved", "drift", "trial")
_DOUBT_CODES = ("unverified", "omitted", "missing_required", "dropped_matter", "claim_rule")
_MAX_RANKED_COUNT = 300  # ranking loads each record, so later ones stay in order of arrival


def build_selection_condition(selection: QueueSelection) -> sa.ColumnElement[bool]:
    """The two selections share no record, so choosing by information cannot bias the sample."""
    if selection == "informative":
        return sa.or_(*(records.c.codes.contains(code, autoescape=True) for code in _DOUBT_CODES))
    other_codes: sa.ColumnElement[str] = records.c.codes
    for code in (*_GATE_CODES, " "):
        other_codes = sa.func.replace(other_codes, code, "")
    return other_codes == ""  # a spot check has no code


def select_ordered_ids(
    connection: sa.Connection, selection: QueueSelection, condition: sa.ColumnElement[bool]
) -> list[str]:
    """Return the matching ids: the sample oldest first, the others most informative first."""
    query = sa.select(records.c.id, records.c.made).where(condition).order_by(records.c.created_at)
    rows = list(connection.execute(query.where(records.c.made.is_not(None), ~records.c.erased)))
    if selection == "informative":
        rows[:_MAX_RANKED_COUNT] = sorted(
            rows[:_MAX_RANKED_COUNT],
            key=lambda row: -score_uncertainty(load_record(connection, row.made)),
        )
    return [row.id for row in rows]


def score_uncertainty(record: Record) -> float:
    """A value with a confidence of 50% counts 1, as does a required field with no value."""
    confidences = (claim.confidence for claim in record.claims if claim.field)
    missing_count = record.reason_codes.count("missing_required")
    return missing_count + sum(4 * confidence * (1 - confidence) for confidence in confidences)

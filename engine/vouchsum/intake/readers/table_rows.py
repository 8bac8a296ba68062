"""Tables with one row per message, per exchange or per conversation."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from vouchsum.core.conversation import InputIssue, Role
from vouchsum.intake.cleaning import normalize_characters
from vouchsum.intake.options import ReadOptions
from vouchsum.intake.readers.columns import (
    INTERNAL_VALUE,
    SERIAL_HEADERS,
    SIDE_PARTS,
    SPEAKER_PARTS,
    is_internal_row,
    normalize_header,
)
from vouchsum.intake.readers.sheets import Row, Sheet
from vouchsum.intake.readers.table_checks import (
    check_single_conversation,
    find_fragment_lines,
    find_rounded_ids,
    has_text,
)
from vouchsum.intake.readers.text import read_text
from vouchsum.intake.timestamps import (
    CLOCK,
    TIME_OF_DAY,
    detect_day_first,
    parse_clock,
    parse_seconds,
    parse_time,
)
from vouchsum.intake.transcript import (
    InputParseError,
    Message,
    Transcript,
    build_parse_error,
    forward_fill,
)
from vouchsum.language.entities.speaker_labels import parse_role_label
from vouchsum.language.lexicon import compile_pattern, get_words

# A conversation's id, its first line if it has no id, or None for the whole sheet.
_GroupKey = str | int | None

_SIDES: tuple[Role, ...] = ("customer", "agent")
_DIRECTION_ROLES = {word: role for role in _SIDES for word in get_words(f"intake.direction.{role}")}
_TIME_PARTS = ("date", "time", "start")
_FOOTER = compile_pattern("<<intake.table_footer>>", re.IGNORECASE)
_EXCEL_SERIAL_DATE = re.compile(r"[45]\d{4}(\.\d+)?")  # a date cell that lost its format
_EXCEL_EPOCH = datetime(1899, 12, 30)
_FLOAT_ID = re.compile(r"^(\d{1,15})\.0$")  # pandas writes this if the column has an empty cell
_SECONDS_PER_DAY = 86_400
_SECONDS = re.compile(r"\d{1,7}([.,]\d+)?")


def read_sheet(sheet: Sheet, options: ReadOptions) -> Iterator[Transcript]:
    sheet = _remove_footer(sheet)
    if not sheet.name and not any(has_text(sheet, row) for row in sheet.rows):
        raise build_parse_error("intake.empty_table")
    fragment_lines, rounded_ids = set(find_fragment_lines(sheet)), find_rounded_ids(sheet)
    complete_rows = [row for row in sheet.rows if row.line not in fragment_lines]
    keys = iter(_compute_group_keys(replace(sheet, rows=complete_rows)))
    groups, key = defaultdict(list), None
    for row in sheet.rows:  # a fragment fails the conversation of the row above it
        key = key if row.line in fragment_lines else next(keys)
        groups[key].append(row)

    times = (cell for part in _TIME_PARTS for cell in sheet.get_column(part))
    day_first = detect_day_first(times, options.day_first, options.started_at)
    options = replace(options, day_first=day_first)
    for index, (key, rows) in enumerate(groups.items()):
        transcript = _build_transcript(sheet, key, rows, options)
        transcript.warnings += sheet.warnings if index == 0 else ()
        transcript.defects += _check_invalid_lines(sheet.invalid_lines, rows)
        if line := next((row.line for row in rows if row.line in fragment_lines), None):
            transcript.line, transcript.error = line, build_parse_error("intake.split_row")
        if key in rounded_ids:
            transcript.error = build_parse_error("intake.rounded_id")
        yield transcript


def _check_invalid_lines(invalid_lines: Sequence[int], rows: Sequence[Row]) -> list[InputIssue]:
    """Report the first of `invalid_lines` that is among `rows` or adjacent to them."""
    index = bisect_left(invalid_lines, rows[0].line - 1)
    lines = invalid_lines[index : index + 1]
    return [InputIssue("unparsed_line", line) for line in lines if line <= rows[-1].line + 1]


def _remove_footer(sheet: Sheet) -> Sheet:
    """Remove final rows such as "Total: 20"."""
    rows, warnings = list(sheet.rows), list(sheet.warnings)
    while rows and _FOOTER.fullmatch(" ".join(filter(None, rows[-1].cells))):
        warnings.append(InputIssue("heading", rows.pop().line))
    return replace(sheet, rows=rows, warnings=warnings)


def _compute_group_keys(sheet: Sheet) -> Sequence[_GroupKey]:
    ids = [_FLOAT_ID.sub(r"\1", value) for value in sheet.get_column("id")]
    if sheet.columns.keys().isdisjoint({*SPEAKER_PARTS, "agent"}):  # a conversation per row
        return [row_id or row.line for row_id, row in zip(ids, sheet.rows, strict=True)]
    if not any(ids) or _is_serial_column(sheet, ids):
        check_single_conversation(sheet)
        return [None] * len(ids)
    if _has_merged_cells(ids):
        return list(forward_fill(ids))
    keys: list[_GroupKey] = []
    for row_id, row in zip(ids, sheet.rows, strict=True):
        continues_unnamed = keys and isinstance(keys[-1], int)
        keys.append(row_id or (keys[-1] if continues_unnamed else row.line))
    return keys


def _is_serial_column(sheet: Sheet, ids: list[str]) -> bool:
    """Return whether the id column numbers the messages instead of the conversations."""
    header = normalize_header(sheet.headers[sheet.columns["id"]])
    return header in SERIAL_HEADERS and all(ids) and len(set(ids)) == len(ids)


def _has_merged_cells(ids: list[str]) -> bool:
    """Return whether each id appears only in the first row of its conversation."""
    present_ids = list(filter(None, ids))
    return bool(ids[0]) and len(set(present_ids)) == len(present_ids) <= len(ids) / 2


def _build_transcript(
    sheet: Sheet, key: _GroupKey, rows: list[Row], options: ReadOptions
) -> Transcript:
    transcript = Transcript(
        id=key if isinstance(key, str) else None,
        is_partial=isinstance(key, str),
        sheet=sheet.name,
        line=None if key is None else rows[0].line,
    )
    varying_indexes = _extract_metadata(sheet, rows, transcript)
    for row in rows:
        parts = sheet.get_parts(row)
        # Any column that varies may mark the notes, whatever its header.
        if any(INTERNAL_VALUE.fullmatch(row.get_cell(index)) for index in varying_indexes):
            parts["internal"] = "true"
        try:
            if any(row.cells[len(sheet.headers) :]):
                raise build_parse_error("intake.too_many_cells")
            if has_text(sheet, row):
                _read_row(parts, row.line, transcript, options)
            else:
                transcript.warnings.append(InputIssue("empty_row", row.line))
        except InputParseError as error:
            transcript.line, transcript.error = row.line, error
            break
    return transcript


def _extract_metadata(sheet: Sheet, rows: list[Row], transcript: Transcript) -> list[int]:
    """Record each unmapped column that has one value. Return the indexes of those with several."""
    varying_indexes = []
    descriptive_indexes = {sheet.columns.get("type"), sheet.columns.get("direction")}
    for index, header in enumerate(sheet.headers[: max(len(row.cells) for row in rows)]):
        is_mapped = index in sheet.columns.values()
        if is_mapped and index not in descriptive_indexes:
            continue
        cells = {row.get_cell(index) for row in rows}
        values = cells - {""}
        if len(cells) > 1 and not is_mapped:
            varying_indexes.append(index)
        if header and len(values) == 1 and header not in transcript.metadata:
            transcript.metadata[header] = normalize_characters(values.pop())
        elif values and not (is_mapped and any(map(_is_role_value, values))):
            transcript.warnings.append(InputIssue("column", name=header or f"#{index + 1}"))
    return varying_indexes


def _is_role_value(value: str) -> bool:
    """Return whether a `type` or `direction` cell gives its row a role."""
    return bool(parse_role_label(value)) or value.lower() in _DIRECTION_ROLES


def _read_row(
    parts: Mapping[str, str], line: int, transcript: Transcript, options: ReadOptions
) -> None:
    template = replace(
        _parse_row_time(parts, options.day_first), channel=parts.get("channel") or None
    )
    role = _parse_role(parts)
    if "text" not in parts:
        transcript.messages += (
            replace(template, speaker=part, text=text, role="note" if role == "note" else None)
            for part, text in parts.items()
            if part in SIDE_PARTS and text
        )
    elif speaker := parts.get("speaker") or parts.get("role") or _parse_direction(parts, options):
        if parts["text"]:
            transcript.messages.append(
                replace(template, speaker=speaker, text=parts["text"], role=role)
            )
    else:
        cell = read_text(
            parts["text"], replace(options, started_at=template.time or options.started_at)
        )
        transcript.messages += (
            replace(
                message,
                time=message.time or cell.started_at or template.time,
                channel=template.channel,
                role=role or message.role,
            )
            for message in cell.messages
        )
        transcript.metadata = cell.metadata | transcript.metadata
        transcript.defects += (replace(issue, line=line) for issue in cell.defects)
        transcript.warnings += (replace(issue, line=line) for issue in cell.warnings)
    if parts.get("note"):
        transcript.messages.append(replace(template, speaker="note", text=parts["note"]))


def _parse_role(parts: Mapping[str, str]) -> Role | None:
    if is_internal_row(parts) or INTERNAL_VALUE.fullmatch(parts.get("channel", "")):
        return "note"
    type_role = parse_role_label(parts.get("type", ""))
    return type_role if type_role in ("note", "system") else parse_role_label(parts.get("role", ""))


def _parse_direction(parts: Mapping[str, str], options: ReadOptions) -> Role | None:
    """Return the sender of a single message. For a whole call, the direction is who dialled."""
    role = _DIRECTION_ROLES.get(parts.get("direction", "").lower())
    if role and any(message.speaker for message in read_text(parts["text"], options).messages):
        return None
    return role


def _parse_row_time(parts: Mapping[str, str], day_first: bool | None) -> Message:
    """Return an empty message with the row's timestamp or time of day, and its offset."""
    date, time, start = (parts.get(part, "") for part in _TIME_PARTS)
    seconds = None
    if _SECONDS.fullmatch(start) or (re.fullmatch(TIME_OF_DAY, start) and not date):
        seconds, start = parse_seconds(start), ""
    if _EXCEL_SERIAL_DATE.fullmatch(time or date):
        elapsed = timedelta(seconds=round(float(time or date) * _SECONDS_PER_DAY))
        return Message("", "", time=_EXCEL_EPOCH + elapsed, seconds=seconds)
    if _SECONDS.fullmatch(time):
        seconds, time = parse_seconds(time), ""
    time = time or start
    if date and re.match(CLOCK, time):
        time = f"{date.removesuffix(' 00:00:00')} {time}"
    timestamp = parse_time(time or date, day_first)
    return Message("", "", time=timestamp, seconds=seconds, clock=parse_clock(time))

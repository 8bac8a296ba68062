"""Map a table's headers to the parts of a message."""

import re
import unicodedata
from collections.abc import Mapping, Sequence

from vouchsum.i18n import build_error
from vouchsum.intake.transcript import build_parse_error
from vouchsum.language.lexicon import compile_pattern, get_words

PARTS = (
    *("id", "speaker", "role", "text", "time", "date", "start", "channel", "direction", "type"),
    *("internal", "public", "visibility", "note", "customer", "agent"),
)
SIDE_PARTS = ("customer", "agent")
SPEAKER_PARTS = ("speaker", "role", "direction")
SERIAL_HEADERS = (
    *get_words("intake.serial_header", "en"),
    *get_words("intake.serial_header", "zh"),
)
# In matching order: "conversation" is a text header before it is an id header.
_HEADERS = {
    part: (*get_words(f"intake.header.{part}", "en"), *get_words(f"intake.header.{part}", "zh"))
    for part in ("text", *PARTS)
}
_HEADERS["id"] += SERIAL_HEADERS
MAX_HEADER_LENGTH = 80
INTERNAL_VALUE = compile_pattern("<<intake.internal_value>>", re.IGNORECASE)
_PUBLIC_VALUE = compile_pattern("<<intake.public_value>>", re.IGNORECASE)
_TRUE_VALUES = {*get_words("answers.yes"), "y", "t", "1"}
_FALSE_VALUES = {*get_words("answers.no"), "n", "f", "0"}
# For each part that marks a note: the booleans that mean internal, and those that mean public.
_VISIBILITY_BOOLEANS = {
    "internal": (_TRUE_VALUES, _FALSE_VALUES),
    "public": (_FALSE_VALUES, _TRUE_VALUES),
    "visibility": (_FALSE_VALUES, _TRUE_VALUES),
}


def normalize_header(header: str) -> str:
    """Remove case, punctuation and a parenthesised unit, as in "Start (s)"."""
    return re.sub(r"(?<=.)\([^()]*\)|[\W_]", "", unicodedata.normalize("NFKC", header).lower())


def validate_column_names(overrides: Mapping[str, str]) -> None:
    if unknown_parts := overrides.keys() - PARTS:
        raise build_error(
            "intake.unknown_column_part", part=min(unknown_parts), choices=", ".join(PARTS)
        )


def find_columns(headers: Sequence[str], overrides: Mapping[str, str]) -> dict[str, int] | None:
    """Return each part's column index, or None if `headers` is not a message table's header.

    The parts are in the order of their columns, with a reply last.
    """
    indexes: dict[str, int] = {}
    for index, header in enumerate(headers):
        if len(header) <= MAX_HEADER_LENGTH:
            indexes.setdefault(normalize_header(header), index)
    if any(normalize_header(header) not in indexes for header in overrides.values()):
        return None
    columns = {part: indexes[normalize_header(header)] for part, header in overrides.items()}
    for part, known_headers in _HEADERS.items():
        # Beside a text column, "customer" and "agent" contain names instead of messages.
        if part in SIDE_PARTS and "text" in columns:
            continue
        for header in known_headers:
            if header in indexes and indexes[header] not in columns.values():
                columns.setdefault(part, indexes[header])
    if "text" not in columns and not columns.keys() >= set(SIDE_PARTS):
        return None
    reply_indexes = {indexes.get(header) for header in get_words("intake.reply_header")}
    return dict(sorted(columns.items(), key=lambda column: (column[1] in reply_indexes, column[1])))


def is_internal_row(parts: Mapping[str, str]) -> bool:
    """Return whether `parts` mark a note. Raise `InputParseError` for an unknown marker."""
    for part, (internal_values, public_values) in _VISIBILITY_BOOLEANS.items():
        value = parts.get(part, "").lower()
        if value in internal_values or INTERNAL_VALUE.fullmatch(value):
            return True
        if value and value not in public_values and not _PUBLIC_VALUE.fullmatch(value):
            raise build_parse_error("intake.invalid_visibility", part=part)
    return False

"""Read and validate the labels of a case."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from vouchsum.core.anchor import Value, to_list
from vouchsum.core.conversation import Conversation
from vouchsum.core.errors import VouchsumError
from vouchsum.core.scenario import Field, Scenario
from vouchsum.evaluation.matching import matches_item, parse_gold_label
from vouchsum.fields.stated_values import contains_tokens
from vouchsum.fields.types import get_type_spec
from vouchsum.i18n import build_error, translate

SOURCE_TAGS = ("real", "simulated", "rewritten")
REJECTED_TAG = "rejected"  # a reviewer rejected the summary, so the case needs no other label
MAX_LABEL_ITEMS = 200


class InvalidLabelError(VouchsumError):
    """A case has no labels, or a label that its field cannot have."""


@dataclass(frozen=True)
class IssueLabel:
    """The turns that hold one matter's request and its answer."""

    request: frozenset[int]
    answer: frozenset[int]


@dataclass(frozen=True)
class Labels:
    """Each field has a list of labels: one for a scalar field, and none if it must be empty."""

    required: Mapping[str, list[Any]]  # an absent field is unlabelled
    optional: Mapping[str, list[Any]]
    forbidden_values: Mapping[str, list[Any]]
    forbidden_phrases: list[list[str]]  # a text is wrong if it has every phrase of one list
    claims: list[Mapping[str, Any]]
    now: datetime | None  # the reference time of relative dates
    is_rejected: bool = False
    issues: list[IssueLabel] | None = None

    @property
    def has_summary_labels(self) -> bool:
        return self.is_rejected or bool(
            self.required or self.issues or self.forbidden_values or self.forbidden_phrases
        )

    def get_accepted_labels(self, field: Field) -> list[Any]:
        """Return the required labels, then the optional ones."""
        return [*self.required.get(field.name, ()), *self.optional.get(field.name, ())]

    def has_forbidden_phrase(self, text: str) -> bool:
        return any(
            all(contains_tokens(text, phrase) for phrase in phrases)
            for phrases in self.forbidden_phrases
        )

    def is_forbidden(self, field: Field, value: Value) -> bool:
        return matches_item(field, value, self.forbidden_values.get(field.name, []), self.now)

    def is_excluded(self, field: Field, value: Value) -> bool:
        """Return whether `value` is forbidden, or `field` is labelled with other values."""
        is_accepted = matches_item(field, value, self.get_accepted_labels(field), self.now)
        return self.is_forbidden(field, value) or (field.name in self.required and not is_accepted)


def get_tags(conversation: Conversation) -> tuple[str, ...]:
    tags = to_list(conversation.labels.get("tags"))
    return tuple(dict.fromkeys(str(tag).strip() for tag in tags))


def get_source_group(conversation: Conversation) -> str:
    """Return the case's source tags. Metrics are pooled over sources only on request."""
    tags = {tag.casefold() for tag in get_tags(conversation)}
    return "+".join(tag for tag in SOURCE_TAGS if tag in tags) or "untagged"


def find_unknown_fields(scenario: Scenario, conversation: Conversation) -> set[str]:
    """Return the labelled field names that `scenario` does not have."""
    sections = (conversation.labels.get(key) for key in ("expected", "optional"))
    names = {name for section in sections if isinstance(section, Mapping) for name in section}
    return names - set(scenario.fields)


def describe_unknown_fields(scenario: Scenario, cases: Iterable[Conversation]) -> list[str]:
    """Return a warning for each labelled field name that `scenario` does not have."""
    counts = Counter(name for case in cases for name in find_unknown_fields(scenario, case))
    fields = ", ".join(scenario.fields)
    return [
        translate("evaluation.warning.unknown_field", name=name, count=count, fields=fields)
        for name, count in sorted(counts.items())
    ]


def read_labels(scenario: Scenario, conversation: Conversation) -> Labels:
    """Return the case's labels. Raise `InvalidLabelError` if one is invalid or there are none."""
    data, now = conversation.labels, conversation.started_at
    required, optional = (
        _read_field_labels(scenario, key, data.get(key), now) for key in ("expected", "optional")
    )
    forbidden_values: dict[str, list[Any]] = {}
    forbidden_phrases = []
    for point in to_list(data.get("forbidden")):
        if isinstance(point, Mapping) and "field" in point:
            field = _get_field(scenario, point["field"])
            _validate_label(field, point.get("value"), now)
            forbidden_values.setdefault(field.name, []).append(point["value"])
        else:
            forbidden_phrases.append(_read_phrases(point))
    claims = to_list(data.get("claims"))
    for number, claim in enumerate(claims, 1):
        if not (isinstance(claim, Mapping) and isinstance(claim.get("supported"), bool)):
            raise _build_label_error("evaluation.label.unlabelled_claim", number=number)
    labels = Labels(
        # A field with only optional labels may have no other value.
        required={name: [] for name in optional} | required,
        optional=optional,
        forbidden_values=forbidden_values,
        forbidden_phrases=forbidden_phrases,
        claims=claims,
        now=now,
        is_rejected=REJECTED_TAG in get_tags(conversation),
        issues=_read_issue_labels(data["issues"]) if "issues" in data else None,
    )
    if not (labels.has_summary_labels or claims):
        raise _build_label_error("evaluation.label.none")
    return labels


def format_label(label: Any) -> str:
    return json.dumps(label, ensure_ascii=False, default=str)


def _build_label_error(code: str, **values: object) -> VouchsumError:
    return build_error(code, InvalidLabelError, **values)


def _read_issue_labels(data: Any) -> list[IssueLabel]:
    labels = []
    for number, item in enumerate(to_list(data), 1):
        item = item if isinstance(item, Mapping) else {}
        request, answer = to_list(item.get("request")), to_list(item.get("answer"))
        if not request or not all(isinstance(turn, int) for turn in (*request, *answer)):
            raise _build_label_error("evaluation.label.invalid_issue", number=number)
        labels.append(IssueLabel(frozenset(request), frozenset(answer)))
    return labels


def _read_field_labels(
    scenario: Scenario, key: str, data: Any, now: datetime | None
) -> dict[str, list[Any]]:
    if not isinstance(data, Mapping | None):
        raise _build_label_error("evaluation.label.not_an_object", key=key)
    labels = {}
    for name, field in scenario.fields.items():
        if data and name in data:
            label = data[name]
            if len(to_list(label)) > MAX_LABEL_ITEMS:
                raise _build_label_error(
                    "evaluation.label.too_many_items", field=name, max_count=MAX_LABEL_ITEMS
                )
            # For a scalar field, a list is one label with alternatives.
            labels[name] = to_list(label) if field.is_list or label in (None, []) else [label]
            for item in labels[name]:
                _validate_label(field, item, now)
    return labels


def _get_field(scenario: Scenario, name: Any) -> Field:
    if isinstance(name, str) and name in scenario.fields:
        return scenario.fields[name]
    raise _build_label_error(
        "evaluation.label.unknown_field",
        label=format_label(name),
        fields=", ".join(scenario.fields),
    )


def _validate_label(field: Field, label: Any, now: datetime | None) -> None:
    if parse_gold_label(field, label, now) is not None:
        return
    values = {"label": format_label(label), "field": field.name}
    if field.options:
        options = ", ".join(format_label(option.value) for option in field.options)
        raise _build_label_error("evaluation.label.invalid_option", options=options, **values)
    if field.fields:
        parts = ", ".join(f"{part.name} ({part.type})" for part in field.fields)
        raise _build_label_error("evaluation.label.invalid_group", parts=parts, **values)
    input_format = get_type_spec(field.type).input_format
    type_name = f"{field.type} ({input_format})" if input_format else field.type
    raise _build_label_error("evaluation.label.invalid_value", type=type_name, **values)


def _read_phrases(point: Any) -> list[str]:
    phrases = to_list(point.get("said") if isinstance(point, Mapping) else point)
    if phrases and all(type(p) in (str, int, float) and str(p).strip() for p in phrases):
        return list(map(str, phrases))
    raise _build_label_error("evaluation.label.invalid_forbidden_point", label=format_label(point))

"""Append the matters of one row to another, so that a main request has later matters beside it."""

from collections.abc import Sequence

# The shipped fields that later matters leave unchanged.
_MAIN_FIELDS = ("request", "request_type", "topic", "request_status", "contact_reason")


def find_slot(row: dict, field_name: str) -> dict | None:
    return next((slot for slot in row["slots"] if slot.get("field") == field_name), None)


def _list_answers(row: dict) -> list[dict]:
    return [slot for slot in row["slots"] if slot.get("field") == "answer"]


def _add_false_values(answers: Sequence[dict], others: Sequence[dict]) -> None:
    for slot in answers:
        slot["false_values"] += [value for other in others for value in other["true_values"][:1]]


def _join_lists(first: dict, second: dict) -> dict:
    keys = ("items", "true_values", "false_values", "turns")
    return first | {key: first[key] + second[key] for key in keys}


def join_rows(first: dict, second: dict) -> dict:
    """Return `first` without its closing turns, followed by `second` from its first request.

    Only the labels that the join leaves true are kept. Both rows need matters, and are modified.
    """
    cited_turns = [turn for slot in first["slots"] for turn in slot["turns"]]
    cited_turns += [t for group in first["claim_groups"] for c in group for t in c["turns"]]
    turns = first["turns"][: max(cited_turns) + 1]
    start = min(find_slot(second, "requests")["turns"])
    for slot in second["slots"]:
        slot["turns"] = [turn - start + len(turns) for turn in slot["turns"] if turn >= start]
    first_answers, second_answers = _list_answers(first), _list_answers(second)
    _add_false_values(first_answers, second_answers)
    _add_false_values(second_answers, first_answers)
    slots = [slot for slot in first["slots"] if slot.get("field") in _MAIN_FIELDS]
    slots.append(_join_lists(find_slot(first, "requests"), find_slot(second, "requests")))
    return first | {
        "turns": turns + second["turns"][start:],
        "slots": slots + first_answers + second_answers,
        "claim_groups": [g for g in first["claim_groups"] if g[0].get("field") in _MAIN_FIELDS],
    }

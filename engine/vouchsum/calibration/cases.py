"""Build a calibration sample from labelled cases."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable

from vouchsum.anchors.blanking import blank
from vouchsum.calibration.sample import (
    CalibrationSample,
    Exclusion,
    GradedConversation,
    grade_conversation,
    hash_spoken_text,
    route_by_rules,
    summarize_uncalibrated,
)
from vouchsum.core.conversation import Conversation
from vouchsum.core.errors import VouchsumError
from vouchsum.core.scenario import Scenario
from vouchsum.engine import Engine
from vouchsum.evaluation.labels import (
    REJECTED_TAG,
    InvalidLabelError,
    Labels,
    describe_unknown_fields,
    get_tags,
    read_labels,
)
from vouchsum.i18n import build_error

# `monitor hard-cases` sets these. Its cases were selected for their errors.
_HARD_CASE_TAGS = {"corrected", REJECTED_TAG}

type ProgressCallback = Callable[[int, int], object]  # takes the completed and the total count


def collect_case_sample(
    engine: Engine, cases: Iterable[Conversation], on_progress: ProgressCallback = lambda *_: None
) -> CalibrationSample:
    """Run the engine once on each case that may count. Every case is validated before the first.

    Raises:
        VouchsumError: A case is unreadable, has an invalid label, or fails.
    """
    selected: dict[str, Conversation] = {}
    exclusions: Counter[Exclusion] = Counter()
    for case in map(blank, list_cases(engine.scenario, cases)):
        key = hash_spoken_text(case)
        if exclusion := _find_exclusion(engine, case) or (key in selected and "duplicate"):
            exclusions[exclusion] += 1
        else:
            selected[key] = case

    def grade_case(case: Conversation) -> GradedConversation:
        routing = route_by_rules(engine, summarize_uncalibrated(engine, case))
        labels = read_labels(engine.scenario, case)
        return grade_conversation(engine.scenario, case, routing, labels)

    conversations = []
    for graded in engine.each(grade_case, selected.values()):
        conversations.append(graded)
        on_progress(len(conversations), len(selected))
    return CalibrationSample("cases", conversations, exclusions)


def list_cases(scenario: Scenario, cases: Iterable[Conversation]) -> list[Conversation]:
    """Return `cases`, and log each label that names no field, since a misspelt one is ignored."""
    cases = list(cases)
    for warning in describe_unknown_fields(scenario, cases):
        logging.getLogger("vouchsum.calibration").warning(warning)
    return cases


def read_case_labels(scenario: Scenario, case: Conversation) -> Labels | None:
    """Return None if `case` labels no field of `scenario`.

    Raises:
        VouchsumError: The case is unreadable, or has an invalid label.
    """
    if case.error:
        raise VouchsumError(case.error, "bad_input")
    if not case.labels.get("expected"):
        return None
    try:
        labels = read_labels(scenario, case)
    except InvalidLabelError as error:
        raise build_error("calibration.conversation_failed", id=case.id, cause=error) from None
    return labels if labels.required else None


def _find_exclusion(engine: Engine, case: Conversation) -> Exclusion | None:
    if _HARD_CASE_TAGS & set(get_tags(case)):
        return "not_random"
    if engine.tuning and hash_spoken_text(case) in engine.tuning.conversation_keys:
        return "tuned"
    return None if read_case_labels(engine.scenario, case) else "unlabelled"

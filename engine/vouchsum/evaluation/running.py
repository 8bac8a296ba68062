"""Run labelled cases through an engine."""

import time
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from datetime import UTC, datetime

from vouchsum.anchors.blanking import blank
from vouchsum.core.conversation import Conversation
from vouchsum.core.errors import VouchsumError
from vouchsum.core.provenance import get_engine_version
from vouchsum.core.scenario import Scenario
from vouchsum.engine import Engine
from vouchsum.evaluation.case_runner import CaseRunner, FailedRecordError
from vouchsum.evaluation.labels import (
    InvalidLabelError,
    Labels,
    describe_unknown_fields,
    get_source_group,
    get_tags,
    read_labels,
)
from vouchsum.evaluation.results import PARTS, CaseResult, EvaluationRun, Part, TranscriptLine
from vouchsum.i18n import build_error, translate
from vouchsum.verification.external_claims import validate_claims


def evaluate(
    engine: Engine,
    cases: Iterable[Conversation],
    parts: Collection[Part] = PARTS,
    on_result: Callable[[CaseResult], object] = lambda _: None,
) -> EvaluationRun:
    """Run `parts` on each of `cases` that has the labels for them. Nothing is stored.

    `on_result` receives each case's result, in order. A case that cannot be read, has an invalid
    label or crashes gets a result with an `error`. Raise `VouchsumError` if `cases` is empty or the
    engine is misconfigured.
    """
    conversations, scenario = list(cases), engine.scenario
    if not conversations:
        raise build_error("evaluation.no_cases")
    results = []
    for result in engine.each(lambda case: _evaluate_case(engine, case, parts), conversations):
        results.append(result)
        on_result(result)
    warnings = describe_unknown_fields(scenario, conversations)
    if "pipeline" in parts and not engine.calibration_status.allows_release:
        warnings.append(translate("calibration.evaluation_warning"))
    return EvaluationRun(
        scenario=scenario.name,
        parts=tuple(part for part in PARTS if part in parts),
        cases=tuple(results),
        provenance={
            "time": datetime.now(UTC).isoformat(timespec="seconds"),
            "engine": get_engine_version(),
            **engine.provenance,
        },
        targets=engine.ruleset.targets,
        warnings=tuple(warnings),
    )


def _evaluate_case(engine: Engine, case: Conversation, parts: Collection[Part]) -> CaseResult:
    start_time = time.perf_counter()
    case = blank(case)
    result = CaseResult(case.id, get_source_group(case), get_tags(case), case.language)
    if case.error:
        return replace(result, error=case.error, error_code="bad_input")
    try:
        labels = _read_valid_labels(engine.scenario, case)
        result = CaseRunner(engine.pipeline, case, labels).run_parts(parts, result)
    except InvalidLabelError as error:
        return replace(result, error=str(error), error_code="bad_label")
    except FailedRecordError as error:
        return replace(result, error=str(error), error_code=error.code)
    except VouchsumError:  # a configuration error, which every other case would also raise
        raise
    except Exception as error:  # one crash must not abort a long run
        return replace(result, error=translate("evaluation.crash", error=error), error_code="crash")
    return replace(
        result,
        transcript=tuple(
            TranscriptLine(turn.turn, turn.speaker, turn.text, is_note=turn.role == "note")
            for turn in case.turns_and_notes
        ),
        expected=labels.required,
        seconds=round(time.perf_counter() - start_time, 3),
    )


def _read_valid_labels(scenario: Scenario, case: Conversation) -> Labels:
    labels = read_labels(scenario, case)
    try:
        if labels.claims:
            validate_claims(scenario, labels.claims)
    except VouchsumError as error:
        raise InvalidLabelError(error, error.code) from None
    return labels

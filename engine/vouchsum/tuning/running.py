"""Tune from labelled cases or from the store's reviews."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count

from vouchsum.anchors.blanking import blank
from vouchsum.calibration.cases import ProgressCallback, list_cases, read_case_labels
from vouchsum.calibration.sample import build_review_labels, hash_spoken_text
from vouchsum.core.anchor import to_list
from vouchsum.core.conversation import Conversation
from vouchsum.engine import Engine
from vouchsum.evaluation.labels import Labels
from vouchsum.i18n import build_error
from vouchsum.store import Store
from vouchsum.tuning.examples import TuningExample, build_example
from vouchsum.tuning.validation import FOLD_COUNT, TuningResult, validate_tuning

MIN_CONVERSATION_COUNT = 20
DEFAULT_LIMIT = 500  # each conversation keeps about 200 kB of embeddings in memory

type _LabelledConversation = tuple[Conversation, Labels | None]


def tune_from_cases(
    engine: Engine,
    cases: Iterable[Conversation],
    limit: int = DEFAULT_LIMIT,
    on_progress: ProgressCallback = lambda *_: None,
) -> TuningResult:
    """Fit and cross-validate a tuning on the first `limit` of `cases` that have field labels.

    `save_tuning` puts the result in force. `on_progress` receives the completed and the total
    number of steps.

    Raises:
        VouchsumError: A case is unreadable or has an invalid label, or there are too few.
    """
    cases = list_cases(engine.scenario, cases)
    labelled = ((case, read_case_labels(engine.scenario, case)) for case in map(blank, cases))
    return _tune_scenario(engine, labelled, limit, on_progress)


def tune_from_reviews(
    engine: Engine,
    store: Store,
    limit: int = DEFAULT_LIMIT,
    on_progress: ProgressCallback = lambda *_: None,
) -> TuningResult:
    """Like `tune_from_cases`, with the oldest `limit` summaries that a reviewer released."""
    return _tune_scenario(engine, _load_reviews(engine, store), limit, on_progress)


def _load_reviews(engine: Engine, store: Store) -> Iterator[_LabelledConversation]:
    """An empty field may have been overlooked, so it is a label only if the reviewer emptied it."""
    for item in store.review_history.list_conversations(engine.scenario.name):
        if item.decided_id and (decided := store.records.get(item.decided_id)):
            trace = store.records.trail(item.decided_id)
            original = trace.record.summary or trace.record.draft
            labels = build_review_labels(engine.scenario, trace.conversation, decided)
            required = {
                name: values
                for name, values in labels.required.items()
                if values or (original and to_list(original.fields.get(name)))
            }
            yield trace.conversation, replace(labels, required=required)


def _tune_scenario(
    engine: Engine,
    labelled: Iterable[_LabelledConversation],
    limit: int,
    on_progress: ProgressCallback,
) -> TuningResult:
    selected: dict[str, tuple[Conversation, Labels]] = {}
    for conversation, labels in labelled:
        if labels and labels.required:  # a duplicate would be on both sides of a fold
            selected.setdefault(hash_spoken_text(conversation), (conversation, labels))
        if len(selected) >= limit:
            break
    if len(selected) < MIN_CONVERSATION_COUNT:
        raise build_error("tuning.too_few", count=len(selected), minimum=MIN_CONVERSATION_COUNT)
    completed_counts = count(1)

    def advance_progress() -> None:
        on_progress(next(completed_counts), len(selected) + FOLD_COUNT + 1)

    def extract_example(conversation: Conversation) -> TuningExample:
        labels = selected[hash_spoken_text(conversation)][1]
        return build_example(engine.scenario, engine.pipeline.build_context(conversation), labels)

    examples = []
    for example in engine.each(extract_example, (item for item, _ in selected.values())):
        examples.append(example)
        advance_progress()
    return validate_tuning(engine.scenario, examples, engine.tuning, advance_progress)

"""The public facade: configuration, the store, batches and async calls around one pipeline."""

import asyncio
from collections.abc import (
    AsyncIterable,
    AsyncIterator,
    Callable,
    Iterable,
    Iterator,
    Mapping,
    Sequence,
)
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from vouchsum.anchors.blanking import blank
from vouchsum.backends.llm.prompts import load_release_templates
from vouchsum.backends.model_cache import preload_model
from vouchsum.backends.onnx.block_cache import BlockCache
from vouchsum.backends.onnx.entailment import EntailmentModel
from vouchsum.concurrency import map_ordered, map_ordered_async
from vouchsum.config import load_scenario
from vouchsum.config.calibration_file import load_calibration
from vouchsum.config.project import load_project
from vouchsum.config.resolution import locate_config_file
from vouchsum.config.tuning_file import load_tuning
from vouchsum.core.calibration import CalibrationBasis, CalibrationStatus
from vouchsum.core.claim import HoldReason
from vouchsum.core.conversation import Conversation
from vouchsum.core.draft import Drafter, LlmCall
from vouchsum.core.errors import VouchsumError
from vouchsum.core.hashing import hash_content
from vouchsum.core.record import Record, Trace
from vouchsum.drafting.builtin import BuiltinDrafter
from vouchsum.drafting.llm import LlmDrafter
from vouchsum.fields.extraction import FieldExtractor
from vouchsum.intake.inputs import (
    ConversationInput,
    get_explicit_id,
    iter_conversations,
    iter_conversations_async,
    to_conversation,
)
from vouchsum.language.small_talk import is_empty_conversation
from vouchsum.llm_clients import create_llm_clients
from vouchsum.pipeline import Pipeline
from vouchsum.policy.calibration_gate import check_calibration
from vouchsum.storage.errors import Erased
from vouchsum.verification import verifier
from vouchsum.verification.external_claims import validate_claims
from vouchsum.verification.llm_reviewer import LlmReviewer
from vouchsum.verification.scorer import ConversationScorer

if TYPE_CHECKING:
    from presidio_analyzer import EntityRecognizer

    from vouchsum.storage.record_rows import Job
    from vouchsum.store import Configuration, Store

_DEFAULT_WORKER_COUNT = 2  # while one runs Python code, the other keeps the model busy
_MODEL_PROVENANCE_KEYS = (
    "drafter",
    "verifier",
    "reviewer",
    "fields_only",
    "recognizers",
    "calibration",
)


class Engine:
    """Summarises conversations under one scenario. It is thread-safe.

    A conversation is an item of `read`, a dict in the native or a vendor's form, or text.

    Args:
        scenario: The name of a shipped scenario, or the path of a scenario file.
        model: The LLM that drafts and reviews. The default is that of `project`, or else none.
        base_url: The URL of the LLM's OpenAI-compatible server.
        project: The path of the project file. The default is ./vouchsum.yaml.
        concurrency: How many conversations, or LLM requests, are processed at once.
        fields_only: Ask the LLM only for the doubtful fields, with no narrative and no review.
        ruleset: A name or a path that overrides the scenario's ruleset.
        recognizers: Additional Presidio recognisers for anchors.
        store: A SQLite path, a PostgreSQL URL or a `Store`. It saves every record, and returns
            the saved one when the same work is requested again.

    Raises:
        VouchsumError: A configuration file or an argument is invalid.
    """

    def __init__(
        self,
        scenario: str | Path,
        *,
        model: str | None = None,
        base_url: str | None = None,
        project: str | Path | None = None,
        concurrency: int | None = None,
        fields_only: bool = False,
        ruleset: str | Path | None = None,
        recognizers: Sequence[EntityRecognizer] = (),
        store: str | Path | Store | None = None,
    ) -> None:
        self.scenario, self.ruleset = load_scenario(scenario, ruleset)
        self.recordings = load_project(project).recordings
        self.scenario_path = locate_config_file("scenario", scenario)
        self.tuning = load_tuning(self.scenario_path, self.scenario)
        drafter: Drafter = BuiltinDrafter(self.scenario)
        reviewer = None
        self.worker_count = concurrency or _DEFAULT_WORKER_COUNT
        if clients := create_llm_clients(model, base_url, project, concurrency):
            drafter = LlmDrafter(self.scenario, clients.drafter, fields_only=fields_only)
            if clients.reviewer and not fields_only:
                reviewer = LlmReviewer(self.scenario, clients.reviewer)
            # One more worker verifies while the others wait for the LLM.
            self.worker_count = clients.drafter.endpoint.concurrency + 1
        self._pool = ThreadPoolExecutor(self.worker_count)
        self.provenance: Mapping[str, Any] = {
            "scenario_hash": hash_content(self.scenario),
            "ruleset": self.ruleset.name,
            "ruleset_hash": hash_content(self.ruleset),
            "drafter": drafter.provenance,
            "verifier": verifier.get_provenance(self.tuning.hash if self.tuning else None),
            "reviewer": reviewer and reviewer.provenance,
            "fields_only": fields_only,
            "recognizers": [type(recognizer).__name__ for recognizer in recognizers],
            "approval": "unapproved",  # a store replaces it
        }
        self.calibration_basis = CalibrationBasis.from_models(self.scenario, self.provenance)
        self.calibration_status = self._check_calibration()
        self.provenance = {**self.provenance, "calibration": self.calibration_status.provenance}
        self._live_blocks = BlockCache()
        self.pipeline = Pipeline(
            self.scenario,
            self.ruleset,
            drafter,
            self.provenance,
            reviewer,
            recognizers,
            create_scorer=partial(ConversationScorer, live_blocks=self._live_blocks),
            create_extractor=self.tuning.create_extractor if self.tuning else FieldExtractor,
            calibration_status=self.calibration_status,
        )
        self.store = _open_store(store)

    @cached_property
    def configuration(self) -> Configuration:
        """The settings that decide a release. Compliance approves their hash."""
        from vouchsum.store import Configuration  # loads SQLAlchemy

        models = {key: self.provenance[key] for key in _MODEL_PROVENANCE_KEYS}
        prompts = load_release_templates() if "prompts" in models["drafter"] else {}
        return Configuration(self.scenario, self.ruleset, models, prompts)

    def summarize(self, conversation: ConversationInput) -> Record:
        """Return the record of one conversation. Its `summary` is None unless it is released."""
        return self.recordings.add_urls(self.trace(conversation).record)

    def summarize_many(self, conversations: Iterable[ConversationInput]) -> Iterator[Record]:
        """Yield the records in input order, working on several conversations at once."""
        return self.each(self.summarize, conversations)

    def each[Result](
        self, work: Callable[[Conversation], Result], conversations: Iterable[ConversationInput]
    ) -> Iterator[Result]:
        """Like `summarize_many`, for any function, such as `verify` or `trace`."""
        items = iter_conversations(conversations)
        return map_ordered(work, items, self.worker_count, get_explicit_id)

    async def asummarize(self, conversation: ConversationInput) -> Record:
        """Like `summarize`, in a worker thread."""
        return await asyncio.wrap_future(self._pool.submit(self.summarize, conversation))

    def asummarize_many(
        self, conversations: Iterable[ConversationInput] | AsyncIterable[ConversationInput]
    ) -> AsyncIterator[Record]:
        """Like `summarize_many`, as an async iterator."""
        items = iter_conversations_async(conversations)
        return map_ordered_async(self.asummarize, items, self.worker_count, get_explicit_id)

    def trace(self, conversation: ConversationInput, earlier: Iterable[LlmCall] = ()) -> Trace:
        """Like `summarize`, with the blanked conversation, each attempt and each LLM reply.

        The replies in `earlier` are reused wherever prompt and model are unchanged.
        """
        blanked = blank(to_conversation(conversation))
        create_trace = partial(self._summarize_blanked, blanked, earlier)
        return self._get_or_create_trace(self.store, blanked, create_trace, "summarize")

    def draft_provisional(
        self, blanked: Conversation, cached_llm_calls: Iterable[LlmCall] = ()
    ) -> Trace:
        """Draft a call that is still in progress. Its encoding is cached; nothing is stored."""
        self._live_blocks.register_owner(blanked.id)
        builder = self.pipeline.create_record_builder()
        context = self.pipeline.build_context(blanked, cached_llm_calls)
        return self.pipeline.draft_provisional(context, builder)

    def verify(
        self,
        conversation: ConversationInput,
        claims: Sequence[Mapping[str, Any]] | None = None,
        *,
        store: Store | None = None,
    ) -> Record:
        """Return the record of claims that were drafted elsewhere.

        Args:
            conversation: The conversation to verify against.
            claims: Each has `text`, or `field` and `value`. The default is the conversation's.
            store: Overrides the engine's store.

        Raises:
            VouchsumError: `claims` is malformed or names an unknown field.
        """
        conversation = to_conversation(conversation)
        if claims is not None:
            validate_claims(self.scenario, claims)
            conversation = replace(conversation, labels={"claims": claims})
        blanked = blank(conversation)
        create_trace = partial(self._verify_blanked, blanked)
        store = store or self.store
        trace = self._get_or_create_trace(store, blanked, create_trace, "verify")
        return self.recordings.add_urls(trace.record)

    def _get_or_create_trace(
        self, store: Store | None, blanked: Conversation, create: Callable[[], Trace], job: Job
    ) -> Trace:
        if store is None:
            return create()
        try:
            return store.records.get_or_create(blanked, self.configuration, create, job)
        except Erased as error:
            emptied = Conversation(blanked.id, blanked.language, ())
            builder = self.pipeline.create_record_builder()
            return builder.build_failed_trace(emptied, HoldReason("erased", str(error)))

    def _check_calibration(self) -> CalibrationStatus:
        builtin_models = {
            **self.provenance,
            "drafter": BuiltinDrafter(self.scenario).provenance,
            "reviewer": None,
            "fields_only": False,
        }
        return check_calibration(
            load_calibration(self.scenario_path, self.scenario.name),
            self.ruleset,
            self.calibration_basis,
            CalibrationBasis.from_models(self.scenario, builtin_models),
        )

    def _summarize_blanked(
        self, blanked: Conversation, cached_llm_calls: Iterable[LlmCall]
    ) -> Trace:
        builder = self.pipeline.create_record_builder()
        if blanked.error:
            return builder.build_failed_trace(blanked, HoldReason("bad_input", blanked.error))
        if not is_empty_conversation(blanked):
            preload_model(EntailmentModel)
        context = self.pipeline.build_context(blanked, cached_llm_calls)
        try:
            return self.pipeline.summarize_context(context, builder)
        finally:
            self._live_blocks.discard_owner(blanked.id)

    def _verify_blanked(self, blanked: Conversation) -> Trace:
        builder = self.pipeline.create_record_builder()
        claims = blanked.labels.get("claims", ())
        try:
            validate_claims(self.scenario, claims)
        except VouchsumError as error:
            reason = HoldReason("bad_input", blanked.error or str(error))
            return builder.build_failed_trace(blanked, reason)
        preload_model(EntailmentModel)
        return self.pipeline.verify_claims(self.pipeline.build_context(blanked), claims, builder)


def _open_store(store: str | Path | Store | None) -> Store | None:
    if store is None or store == "none":
        return None
    from vouchsum.store import Store  # loads SQLAlchemy

    return store if isinstance(store, Store) else Store(store)

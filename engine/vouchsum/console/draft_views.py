"""What the pages of a scenario draft share: loading it, and reading sample conversations."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from starlette.datastructures import FormData, UploadFile

from vouchsum.config.errors import ConfigError
from vouchsum.console.context import RequestContext
from vouchsum.console.playground_input import MAX_DECOMPRESSED_BYTES, validate_conversation
from vouchsum.core.conversation import Conversation
from vouchsum.core.errors import VouchsumError
from vouchsum.core.scenario import Scenario
from vouchsum.engine import Engine
from vouchsum.i18n import build_error
from vouchsum.intake import from_bytes
from vouchsum.storage.configurations import has_most_fields
from vouchsum.storage.scenario_drafts import ScenarioDraft

_SEPARATOR_LINE = re.compile(r"(?m)^[ \t]*(?:-{3,}|—{2,})\s*$")


@dataclass(frozen=True)
class LineError:
    file_kind: str  # "scenario" or "ruleset"; empty for a built-in file that the draft extends
    file_name: str
    line: int
    message: str


@dataclass(frozen=True)
class LoadedDraft:
    """`engine` is None if the draft has `errors`."""

    draft: ScenarioDraft
    engine: Engine | None
    errors: list[LineError]

    def require_engine(self, context: RequestContext) -> Engine:
        if self.engine is None:
            raise build_error("drafts.error.invalid", VouchsumError, context.language)
        return self.engine


def load_draft(context: RequestContext, draft: ScenarioDraft) -> LoadedDraft:
    try:
        return LoadedDraft(draft, context.engines.load_draft_engine(draft.name, draft.files), [])
    except ConfigError as error:
        errors = [
            LineError(
                location.path.stem if location.path.stem in ("scenario", "ruleset") else "",
                location.path.name,
                location.line,
                message[context.language],
            )
            for location, message in error.details
        ]
        return LoadedDraft(draft, None, errors)


def find_submitted_draft(
    context: RequestContext, name: str, configuration_hash: str
) -> LoadedDraft | None:
    """Return the draft that awaits approval, if its configuration has that hash."""
    repository = context.store.scenario_drafts
    if submission := repository.get_open_submission(name):
        loaded = load_draft(context, repository.get_version(name, submission.facts["version"]))
        if loaded.engine and loaded.engine.configuration.hash == configuration_hash:
            return loaded
    return None


def list_affected_scenarios(context: RequestContext, scenario: Scenario) -> list[str]:
    """Return the other served scenarios that need an approval once `scenario` has one."""
    return [
        name
        for name, engine in context.engines.items()
        if name != scenario.name
        and has_most_fields(engine.scenario, set(scenario.fields))
        and not context.store.configurations.binding(engine.scenario)
    ]


def read_conversations(context: RequestContext, form: FormData, limit: int) -> list[Conversation]:
    """Return the first `limit` conversations of the uploaded file, or else of the pasted text.

    Raises:
        VouchsumError: There is none, or one is unreadable or too long.
    """
    conversations = list(islice(_parse_conversations(context, form.get("file")), limit))
    if not conversations:
        raise build_error("console.playground.no_input", VouchsumError, context.language)
    for conversation in conversations:
        validate_conversation(conversation, context.language)
    return conversations


def _parse_conversations(
    context: RequestContext, upload: UploadFile | str | None
) -> Iterator[Conversation]:
    if isinstance(upload, UploadFile) and upload.filename:
        inputs = [(upload.filename, upload.file.read())]
    else:
        texts = filter(str.strip, _SEPARATOR_LINE.split(context.form.get("text", "")))
        inputs = [
            (context.translate("drafts.input.name", number=number), text.encode(errors="replace"))
            for number, text in enumerate(texts, 1)
        ]
    started_at, agent = (context.form.get(key) or None for key in ("started_at", "agent"))
    for name, data in inputs:
        yield from from_bytes(
            name, data, started_at=started_at, agent=agent, max_bytes=MAX_DECOMPRESSED_BYTES
        )

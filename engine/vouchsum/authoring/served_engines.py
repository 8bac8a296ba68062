"""The engines that a service runs: those of its scenario files, and each draft that is in force."""

import logging
from collections.abc import Iterator, Mapping
from functools import lru_cache, partial
from typing import Any

from vouchsum.authoring.drafts import load_draft_engine
from vouchsum.config.errors import ConfigError
from vouchsum.engine import Engine
from vouchsum.store import RecordRow, Store

_MAX_CACHED_ENGINES = 256

logger = logging.getLogger("vouchsum")


class ServedEngines(Mapping[str, Engine]):
    """Engines by scenario name. A file takes precedence over a draft of the same name.

    Each look-up of a draft reads the store, so an approval takes effect in every process at once.
    `engine_options` are the `Engine` arguments for drafts.
    """

    def __init__(self, store: Store, file_engines: Mapping[str, Engine], **engine_options: Any):
        self.file_engines, self._drafts = file_engines, store.scenario_drafts
        load_engine = partial(load_draft_engine, **engine_options)
        self.load_draft_engine = lru_cache(_MAX_CACHED_ENGINES)(load_engine)

    def __getitem__(self, name: str) -> Engine:
        if name in self.file_engines:
            return self.file_engines[name]
        if engine := self._load_version(name, self._drafts.get_active_versions()[name]):
            return engine
        raise KeyError(name)

    def __iter__(self) -> Iterator[str]:
        versions = self._drafts.get_active_versions()
        names = [name for name, version in versions.items() if self._load_version(name, version)]
        return iter(dict.fromkeys([*self.file_engines, *names]))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def find_row_engine(self, row: RecordRow) -> Engine | None:
        """Return the engine for a pending row. A trial takes its draft's last valid version."""
        if row.job != "trial":
            return self.get(row.scenario)
        for version in range(self._drafts.get_version(row.scenario).version, 0, -1):
            files = self._drafts.get_version(row.scenario, version).files.without_calibration()
            try:
                return self.load_draft_engine(row.scenario, files)
            except ConfigError:
                continue
        return None

    def _load_version(self, name: str, version: int) -> Engine | None:
        try:
            return self.load_draft_engine(name, self._drafts.get_version(name, version).files)
        except ConfigError as error:  # it was valid for an earlier release
            logger.error("Version %d of the scenario %s is not served: %s", version, name, error)
            return None

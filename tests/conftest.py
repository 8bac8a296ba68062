"""Fixtures for every test."""

import gc
import os
import uuid
from contextlib import contextmanager

import pytest
from xdist.scheduler import LoadFileScheduling

from helpers import inference_cache
from vouchsum.config import ruleset_builder

_DEFAULT_MAX_ERROR_RATE = ruleset_builder.DEFAULT_MAX_ERROR_RATE
POSTGRES_URL = os.environ.get("VOUCHSUM_TEST_POSTGRES")  # .ci/run sets it
DIALECTS = ["sqlite", "postgresql"] if POSTGRES_URL else ["sqlite"]

# Each runs long for its number of tests, so a late start would leave the other workers idle.
SLOW_SCOPES = ("browser", "fault_injection", "test_fuzz", "test_docs", "test_interruption", "llama")


class FileScheduling(LoadFileScheduling):
    """Give each file to one worker, and all browser tests too, so that Chromium starts once."""

    def _split_scope(self, nodeid):
        return "browser" if "console/browser/" in nodeid else super()._split_scope(nodeid)

    def _assign_work_unit(self, node):
        for scope in [s for s in self.workqueue if any(name in s for name in SLOW_SCOPES)][:1]:
            self.workqueue.move_to_end(scope, last=False)
        super()._assign_work_unit(node)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_make_scheduler(config, log):
    return FileScheduling(config, log)


def pytest_configure():
    """Make each ruleset that states no `max_error_rate` opt out of calibration.

    No test then depends on the shipped calibrations. A subprocess keeps the real default.
    """
    ruleset_builder.DEFAULT_MAX_ERROR_RATE = "unbounded"
    # Collect less often: each full collection traverses every object of the imported libraries.
    gc.set_threshold(100_000, 10)


@pytest.fixture(scope="session", autouse=True)
def cached_inference():
    with pytest.MonkeyPatch.context() as monkeypatch:
        inference_cache.enable_cache(monkeypatch)
        yield


@pytest.fixture
def uncached_inference(monkeypatch):
    """For a test that compares two runs of the model."""
    inference_cache.disable_cache(monkeypatch)


@pytest.fixture
def default_error_bound(monkeypatch):
    """Restore the real default of `max_error_rate`."""
    monkeypatch.setattr(ruleset_builder, "DEFAULT_MAX_ERROR_RATE", _DEFAULT_MAX_ERROR_RATE)


@pytest.fixture(autouse=True)
def isolated_data_directory(tmp_path_factory, monkeypatch):
    """Keep every test, and any subprocess of it, away from the user's real store."""
    directory = tmp_path_factory.getbasetemp() / f"data-{uuid.uuid4().hex}"
    monkeypatch.setenv("XDG_DATA_HOME", str(directory))
    monkeypatch.setattr("platformdirs.user_data_path", lambda name: directory / name)
    monkeypatch.delenv("VOUCHSUM_STORE", raising=False)
    monkeypatch.delenv("VOUCHSUM_TOKEN", raising=False)
    return directory


@pytest.fixture(scope="session")
def sqlite_template(tmp_path_factory):
    from helpers.empty_stores import SqliteTemplate

    return SqliteTemplate(tmp_path_factory.mktemp("template") / "store.sqlite")


@pytest.fixture(scope="session")
def postgres_schemas():
    import psycopg

    from helpers.empty_stores import PostgresSchemas

    with psycopg.connect(POSTGRES_URL, autocommit=True) as connection:
        yield (schemas := PostgresSchemas(connection, POSTGRES_URL))
        schemas.drop_spare_schema()


@contextmanager
def create_store_url(request, directory):
    if request.param == "sqlite":
        yield str(directory / "store" / "audit.sqlite")
        return
    with request.getfixturevalue("postgres_schemas").create_schema() as url:
        yield url


@pytest.fixture(params=DIALECTS)
def store_url(request, tmp_path):
    """The location of a new store: a file, and also a PostgreSQL schema if a server is named."""
    with create_store_url(request, tmp_path) as url:
        yield url


@pytest.fixture(scope="module", params=DIALECTS)
def shared_store_url(request, tmp_path_factory):
    """Like `store_url`, for the tests of a module that do not depend on each other's writes."""
    with create_store_url(request, tmp_path_factory.mktemp("shared")) as url:
        yield url


@pytest.fixture
def store(request, store_url, sqlite_template):
    if "://" in store_url:
        open_store = request.getfixturevalue("postgres_schemas").open_store
    else:
        open_store = sqlite_template.open_copy
    with open_store(store_url) as opened_store:
        yield opened_store


@pytest.fixture
def sqlite_store(tmp_path, sqlite_template):
    """A store for a test that does not depend on the database system."""
    with sqlite_template.open_copy(tmp_path / "store.sqlite") as opened_store:
        yield opened_store

"""Fixtures for the console's tests. A test that depends on SQL uses `store` instead."""

import pytest

from helpers.console import ConsoleClient


@pytest.fixture
def sqlite_store(tmp_path, sqlite_template):
    with sqlite_template.open_copy(tmp_path / "store" / "audit.sqlite") as store:
        yield store


@pytest.fixture
def reviewer(sqlite_store):
    return ConsoleClient(sqlite_store)


@pytest.fixture(scope="module")
def shared_store(tmp_path_factory, sqlite_template):
    """One store for the tests of a module that do not depend on each other's writes."""
    with sqlite_template.open_copy(tmp_path_factory.mktemp("store") / "audit.sqlite") as store:
        yield store


@pytest.fixture(scope="module")
def shared_reviewer(shared_store):
    return ConsoleClient(shared_store)

"""Empty stores whose schema is migrated once per process, and not once per test."""

import shutil
import uuid
from contextlib import closing, contextmanager
from pathlib import Path

from vouchsum.storage import tables
from vouchsum.store import Store


class _CompiledStatements(dict):
    """SQLAlchemy's statement cache, keyed by the dialect's class so that engines can share it."""

    def get(self, key):
        return super().get((type(key[0]), *key[1:]))

    def __setitem__(self, key, statement):
        super().__setitem__((type(key[0]), *key[1:]), statement)


_compiled_statements = _CompiledStatements()


def open_test_store(location):
    """Return a context manager for a store that reuses the SQL that earlier stores compiled."""
    store = Store(location)
    store.database.engine.update_execution_options(compiled_cache=_compiled_statements)
    return closing(store)


class SqliteTemplate:
    """A migrated file, of which each test gets a copy."""

    def __init__(self, path):
        self._path = path
        Store(path).close()

    def open_copy(self, path):
        Path(path).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        return open_test_store(shutil.copy(self._path, path))


class PostgresSchemas:
    """Creates a schema for each test. The tables of one test are emptied and reused by the next."""

    def __init__(self, connection, server_url):
        self._connection, self._server_url = connection, server_url
        self._spare_schema = f"spare_{uuid.uuid4().hex}"
        self._has_spare_schema = False

    @contextmanager
    def create_schema(self):
        """Yield the URL of a schema that has no tables."""
        schema, url = f"test_{uuid.uuid4().hex}", self._server_url
        self._connection.execute(f"CREATE SCHEMA {schema}")
        yield f"{url}{'&' if '?' in url else '?'}options=-csearch_path%3D{schema}"
        self._connection.execute(f"DROP SCHEMA IF EXISTS {schema}, {schema}_dbos CASCADE")

    @contextmanager
    def open_store(self, url):
        """Yield an empty store at `url`, which is from `create_schema`."""
        schema, execute = url.rpartition("%3D")[2], self._connection.execute
        if self._has_spare_schema:
            execute(f"DROP SCHEMA {schema}; ALTER SCHEMA {self._spare_schema} RENAME TO {schema}")
            self._has_spare_schema = False
        with open_test_store(url) as store:
            layout = self._read_layout(schema)
            yield store
        if self._read_layout(schema) == layout:
            self._delete_rows(schema)
            execute(f"ALTER SCHEMA {schema} RENAME TO {self._spare_schema}")
            self._has_spare_schema = True

    def drop_spare_schema(self):
        self._connection.execute(f"DROP SCHEMA IF EXISTS {self._spare_schema} CASCADE")

    def _read_layout(self, schema):
        """Return a value that changes if a test creates or drops a table, or sets the revision."""
        return self._connection.execute(
            f"SELECT array_agg(oid ORDER BY oid), (TABLE {schema}.{tables.VERSION_TABLE})"
            f" FROM pg_class WHERE relnamespace = '{schema}'::regnamespace"
        ).fetchone()

    def _delete_rows(self, schema):
        names = [table.name for table in reversed(tables.metadata.sorted_tables)]
        statements = [f"DELETE FROM {schema}.{name}" for name in names]
        statements.append(f"INSERT INTO {schema}.head (seq, hash) VALUES (0, '')")
        self._connection.execute("; ".join(statements))

"""Data stored by release d68f434 opens without loss. A release may add keys, never drop one.

The fixtures in `d68f434/` are immutable: when a test fails, fix the engine or add a migration.
The tests use documented names only, load no model and read no shipped scenario.
"""

import html
import json
import sqlite3
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from compatibility.snapshots import READERS, SCENARIO_NAME, run_cli, serialize
from helpers.empty_stores import open_test_store
from vouchsum import Conversation, Engine, LiveCall, Record, read
from vouchsum.anchors.blanking import blank
from vouchsum.insights import Insights, Query
from vouchsum.store import Erased, Filter, NotFound

FIXTURE_DIRECTORY = Path(__file__).parent / "d68f434"
INPUT_DIRECTORY = FIXTURE_DIRECTORY / "inputs"
TABLE_NAMES = ("records", "history", "contents", "configurations", "live_parts", "canary_cases")


def read_fixture(name):
    return (FIXTURE_DIRECTORY / name).read_text(encoding="utf-8")


def find_differences(actual, expected, path):
    """Yield a message for each key or value of `expected` that `actual` lacks or changes."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        for key, value in expected.items():
            if key in actual:
                yield from find_differences(actual[key], value, f"{path}.{key}")
            else:
                yield f"{path}.{key} is missing"
    elif isinstance(expected, list) and isinstance(actual, list):
        if len(actual) != len(expected):
            yield f"{path} has {len(actual)} items; expected {len(expected)}"
            return
        for index, (actual_item, expected_item) in enumerate(zip(actual, expected, strict=True)):
            yield from find_differences(actual_item, expected_item, f"{path}[{index}]")
    elif actual != expected or isinstance(actual, bool) != isinstance(expected, bool):
        yield f"{path} is {actual!r:.200}; expected {expected!r:.200}"


def assert_contains(actual, expected, path):
    differences = list(find_differences(actual, expected, path))
    assert not differences, "\n".join(differences[:20])


@dataclass(frozen=True)
class RestoredDatabase:
    url: str
    tables: dict  # the rows of the dump by table name, read before any migration
    expected: dict  # what d68f434 returned for this dump

    @property
    def unerased_rows(self):
        return [row for row in self.tables["records"] if not row["erased"]]

    def get_latest_row(self, conversation_id):
        rows = [row for row in self.tables["records"] if row["conversation_id"] == conversation_id]
        return max(rows, key=lambda row: row["version"])

    def get_content(self, sequence_number):
        """Return the content of a history entry without its salt, or None if it has none."""
        for row in self.tables["contents"]:
            if row["seq"] == sequence_number:
                content = json.loads(row["body"])
                del content["salt"]
                return content
        return None


def read_table(connection, table_name):
    cursor = connection.execute(f"SELECT * FROM {table_name}")
    column_names = [column[0] for column in cursor.description]
    return [dict(zip(column_names, row, strict=True)) for row in cursor]


def restore_dump(store_url):
    """Load the dump that d68f434 made on the same database system into an empty database."""
    if "://" in store_url:
        import psycopg

        dialect, connection = "postgresql", psycopg.connect(store_url, autocommit=True)
        execute_script = connection.execute
    else:
        Path(store_url).parent.mkdir(parents=True, exist_ok=True)
        dialect, connection = "sqlite", sqlite3.connect(store_url)
        execute_script = connection.executescript
    with closing(connection):
        execute_script(read_fixture(f"{dialect}.sql"))
        tables = {name: read_table(connection, name) for name in TABLE_NAMES}
    return RestoredDatabase(store_url, tables, json.loads(read_fixture(f"{dialect}.expected.json")))


@pytest.fixture
def database(store_url):
    return restore_dump(store_url)


@pytest.fixture
def store(database):
    with open_test_store(database.url) as opened_store:
        yield opened_store


@pytest.fixture(scope="module")
def shared_database(shared_store_url):
    """One database for the tests that write only the audit entries of their reads."""
    return restore_dump(shared_store_url)


@pytest.fixture(scope="module")
def shared_store(shared_database):
    with open_test_store(shared_database.url) as opened_store:
        yield opened_store


def verify_audit_log(database):
    options = [f"--checkpoint={checkpoint}" for checkpoint in database.expected["checkpoints"]]
    run_cli("audit", "verify", "--store", database.url, *options)


def count_reviewed_records(database):
    report = json.loads(run_cli("monitor", "report", "--json", "--store", database.url))
    return report["total"]["reviewed"]


def test_audit_verify_passes_with_stored_checkpoints(database):
    verify_audit_log(database)


@pytest.mark.parametrize("reader_name", READERS)
def test_reader_returns_what_d68f434_returned(shared_database, shared_store, reader_name):
    actual = READERS[reader_name](shared_store, shared_database.url)
    assert_contains(actual, shared_database.expected[reader_name], reader_name)


def test_rows_keep_every_column(shared_database, shared_store):
    for row in shared_database.tables["records"]:
        flags = {name: bool(row[name]) for name in ("current", "waiting", "spot_check", "erased")}
        assert_contains(serialize(shared_store.records.row(row["id"])), row | flags, "row")


def test_records_and_traces_keep_every_value(shared_database, shared_store):
    for row in shared_database.unerased_rows:
        record_id, path = row["id"], row["conversation_id"]
        source = shared_database.get_content(row["source"])
        conversation = serialize(shared_store.records.conversation(record_id))
        assert_contains(conversation, source["conversation"], f"{path}.conversation")
        record = shared_store.records.get(record_id)
        if row["status"] == "pending":
            assert record is None
            continue
        expected_record = shared_database.get_content(row["entry"])["record"]
        assert_contains(record.to_dict(), expected_record, f"{path}.record")
        expected_trace = source | shared_database.get_content(row["made"])
        assert_contains(
            serialize(shared_store.records.trail(record_id)), expected_trace, f"{path}.trace"
        )


def test_configurations_keep_every_value(shared_database, shared_store):
    for row in shared_database.tables["configurations"]:
        keys = ("scenario", "ruleset", "models", "prompts")
        expected = dict(zip(keys, json.loads(row["body"]), strict=True))
        actual = serialize(shared_store.configurations.get(row["hash"]))
        assert_contains(actual, expected, "configuration")
        assert list(actual["scenario"]["fields"]) == list(expected["scenario"]["fields"])


def test_configurations_keep_their_stored_body_and_hash(shared_database, shared_store):
    """Serialising again would add each newer field, and so detach records from their approval."""
    for row in shared_database.tables["configurations"]:
        configuration = shared_store.configurations.get(row["hash"])
        assert (configuration.hash, configuration.body) == (row["hash"], row["body"])
        assert replace(configuration, prompts={"role": "Changed."}).hash != row["hash"]


def test_stored_approval_still_applies_to_its_configuration(database, store):
    [approval] = store.configurations.approvals(SCENARIO_NAME)
    trace = store.records.trail(database.get_latest_row("refund-en")["id"])
    conversation = replace(trace.conversation, id="new-conversation")
    record = replace(trace.record, id="new-record", conversation_id=conversation.id)
    trace = replace(trace, conversation=conversation, record=record)

    saved_record = store.records.save(trace, store.configurations.get(approval.hash))

    assert (saved_record.status, saved_record.reasons) == (record.status, record.reasons)
    assert saved_record.provenance["approval"]["hash"] == approval.hash


def test_canary_cases_keep_every_value(shared_database):
    [row] = shared_database.tables["canary_cases"]
    cases = TypeAdapter(list[Conversation]).validate_json(row["body"])
    assert_contains([serialize(case) for case in cases], json.loads(row["body"]), "cases")


def test_audit_show_prints_every_history_entry(shared_database):
    entries = {row["seq"]: row for row in shared_database.tables["history"]}
    for record_id, sequence_numbers in shared_database.expected["history_sequence_numbers"].items():
        output = run_cli("audit", "show", record_id, "--json", "--store", shared_database.url)
        actual = [entry for entry in json.loads(output)["history"] if entry["seq"] in entries]
        columns = ("seq", "time", "kind", "actor", "subject", "item", "hash")
        expected = [
            {column: entries[number][column] for column in columns}
            | {"facts": json.loads(entries[number]["facts"])}
            | {"content": shared_database.get_content(number)}
            for number in sequence_numbers
        ]
        assert_contains(actual, expected, f"{record_id}.history")


def test_audit_show_renders_every_record(shared_database, tmp_path):
    page_path = tmp_path / "record.html"
    for row in shared_database.unerased_rows:
        run_cli("audit", "show", row["id"], "--html", page_path, "--store", shared_database.url)
        page = html.unescape(page_path.read_text(encoding="utf-8"))
        conversation = shared_database.get_content(row["source"])["conversation"]
        texts = [turn["text"] for turn in conversation["turns"] + conversation["notes"]]
        if row["made"]:
            record = shared_database.get_content(row["entry"])["record"]
            texts += [record[key]["narrative"] for key in ("summary", "draft") if record[key]]
            texts += [
                call["reply"] for call in shared_database.get_content(row["made"])["exchanges"]
            ]
        assert [text for text in texts if text not in page] == []


def test_token_secrets_authenticate_unless_revoked(shared_database, shared_store):
    for name, secret in shared_database.expected["token_secrets"].items():
        token = shared_store.tokens.holder(secret)
        assert (token and token.name) == (None if name == "read-user" else name)


def test_legal_hold_prevents_erasure(database, store):
    command = ("audit", "erase", "--store", database.url)
    run_cli(*command, "held-zh", expected_status=1)
    assert store.records.get(database.get_latest_row("held-zh")["id"]) is not None
    run_cli(*command, "held-en")
    with pytest.raises(NotFound):
        store.records.get(database.get_latest_row("held-en")["id"])
    verify_audit_log(database)


def test_erased_record_keeps_only_its_history(shared_database, shared_store):
    with pytest.raises(NotFound):
        shared_store.records.get(shared_database.get_latest_row("erased")["id"])
    run_cli("audit", "show", "erased", "--store", shared_database.url)


@pytest.mark.parametrize("conversation_id", ["held-en", "held-zh"])
def test_held_record_can_be_approved(database, store, conversation_id):
    row, reviewed_count = database.get_latest_row(conversation_id), count_reviewed_records(database)
    stored_record = database.get_content(row["entry"])["record"]

    store.review.approve(row["id"], row["revision"], by="Ben")

    expected = {key: stored_record[key] for key in ("metadata", "anchors", "checks", "provenance")}
    expected |= {"status": "released", "summary": stored_record["draft"]}
    assert_contains(store.records.get(row["id"]).to_dict(), expected, "record")
    [event] = store.feed.after(len(database.tables["history"]))
    assert (event.id, event.event, event.released_by) == (row["id"], "released", "Ben")
    assert count_reviewed_records(database) == reviewed_count + 1
    verify_audit_log(database)


@pytest.mark.parametrize(
    ("conversation_id", "amount", "currency", "expected_version"),
    [
        pytest.param("held-en", "$53", "USD", 1, id="held-en"),
        pytest.param("held-zh", "53元", "CNY", 1, id="held-zh"),
        pytest.param("edited", "$53", "USD", 3, id="released-after-an-edit"),
    ],
)
def test_record_can_be_edited(database, store, conversation_id, amount, currency, expected_version):
    row = database.get_latest_row(conversation_id)

    record = store.review.correct(row["id"], row["revision"], "Ben", "Typo.", {"amount": amount})

    assert (record.status, record.version) == ("released", expected_version)
    expected_fields = {"topic": "refund", "amount": {"amount": "53.00", "currency": currency}}
    assert_contains(record.to_dict()["summary"]["fields"], expected_fields, "fields")
    assert "53" in record.summary.narrative
    assert store.review.count(Filter(waiting=True, text=conversation_id)) == 0
    verify_audit_log(database)


def test_revoked_approval_and_canary_drift_still_prevent_release(database, store):
    row = database.get_latest_row("llm-zh")
    configuration, trace = (
        store.configurations.get(row["configuration"]),
        store.records.trail(row["id"]),
    )
    provenance = {**trace.record.provenance, "drafter": {"model": "degraded"}}
    conversation = replace(trace.conversation, id="new-conversation")
    record = replace(trace.record, conversation_id=conversation.id, provenance=provenance)
    trace = replace(trace, conversation=conversation, record=record)

    new_row = store.records.accept(conversation, configuration, by="phone-system")
    saved_record = store.records.save(trace, configuration, into=new_row.id)

    assert (record.status, saved_record.status) == ("released", "review")
    assert set(saved_record.reason_codes) == {"unapproved", "drift"}


@pytest.mark.parametrize("call_id", ["open-call", "closed-call"])
def test_live_call_keeps_every_part(shared_database, shared_store, call_id):
    rows = [
        row for row in shared_database.tables["live_parts"] if row["conversation_id"] == call_id
    ]
    expected = {row["name"]: json.loads(row["body"]) for row in rows}
    assert expected
    assert_contains(shared_store.live.read(call_id, SCENARIO_NAME), expected, call_id)


def test_open_live_call_can_be_read_and_continued(database, store):
    engine = Engine(INPUT_DIRECTORY / "scenario.yaml", store=store)
    call, expected = LiveCall(engine, "open-call"), database.expected["open_call"]
    assert_contains(serialize(call.provisional()), expected, "provisional")

    call.add(5, {"speaker": "agent", "text": "Is there anything else?"})

    expected |= {"turns": 7, "missing": []}
    assert_contains(serialize(call.provisional()), expected, "provisional")
    assert not LiveCall(engine, "closed-call").provisional().open


def test_stored_conversations_keep_their_input_hash(database, store):
    """A different hash would make a resumed batch summarise each conversation again."""
    configuration = store.configurations.get(database.get_latest_row("refund-en")["configuration"])
    for row in database.unerased_rows:
        if row["job"] == "summarize":
            conversation = store.records.conversation(row["id"])
            new_row = store.records.accept(conversation, configuration, by="phone-system")
            assert new_row.input == row["input"]
            assert new_row.conversation_id == row["conversation_id"]


def test_resubmitted_input_file_finds_its_pending_record(database, store):
    row = database.get_latest_row("pending")
    configuration = store.configurations.get(database.get_latest_row("refund-en")["configuration"])
    conversation = replace(next(read(INPUT_DIRECTORY / "conversations.jsonl")), id="pending")

    new_row = store.records.accept(blank(conversation), configuration, by="phone-system")

    assert (new_row.id, new_row.version, new_row.input) == (row["id"], 1, row["input"])


def test_migrated_conversation_stays_erased(database, store):
    row = database.get_latest_row("refund-en")
    conversation = store.records.conversation(row["id"])
    store.retention.erase(["refund-en"], by="Ben")
    with pytest.raises(Erased):
        store.records.accept(conversation, store.configurations.get(row["configuration"]), by="ivr")


def test_stored_records_are_indexed(shared_database, shared_store):
    insights = Insights(shared_store, "Ben")
    current_rows = [row for row in shared_database.unerased_rows if row["current"]]
    for row in current_rows:
        text = shared_database.get_content(row["source"])["conversation"]["turns"][0]["text"]
        page = insights.search_conversations(Query(text), limit=100)
        assert row["id"] in [hit.record_id for hit in page.items]
    assert insights.search_conversations(Query()).total == len(current_rows)

    total = insights.count_conversations(Query(scenario=SCENARIO_NAME), "topic").total
    statuses = [row["status"] for row in current_rows if row["scenario"] == SCENARIO_NAME]
    assert (total.released, total.held) == (statuses.count("released"), statuses.count("review"))
    verify_audit_log(shared_database)


def test_store_survives_backup_and_restore(database, store, tmp_path):
    store.create_backup(tmp_path / "backup", by="Ben")
    store.restore_backup(tmp_path / "backup", by="Ben", force=True)
    verify_audit_log(database)


def test_json_records_keep_every_value():
    for line in read_fixture("records.jsonl").splitlines():
        expected = json.loads(line)
        record = Record.from_dict(json.loads(line))
        assert_contains(record.to_dict(), expected, expected["conversation_id"])
        assert_contains(json.loads(record.to_json()), expected, expected["conversation_id"])


def test_saved_eval_run_keeps_every_value(tmp_path):
    run_path, page_path = FIXTURE_DIRECTORY / "eval_run.json", tmp_path / "report.html"
    command = ("eval", "--load", run_path)
    # The exit status is 1 because the run includes a case with an invalid label.
    output = run_cli(*command, "--json", expected_status=1)
    assert_contains(json.loads(output), json.loads(read_fixture(run_path.name)), "run")

    run_cli(*command, "--baseline", run_path, "--html", page_path, expected_status=1)
    assert "invalid-label" in page_path.read_text(encoding="utf-8")

"""Time counts, promises and search on a store of many records.

    python benchmarks/insights.py [--records 100000] [--store PATH|URL] [--pages]

The engine summarises the demo's four conversations. They are stored 1,000 times through the normal
write path, each with 16 more turns from benchmarks/data and with random values: half in Chinese,
three in ten held, half with a promise. Those rows are then copied in SQL over one year; copies
share their content. A store that already has records is measured as it is.

Each figure is one call of `Insights`, which every interface uses, and the encoding of its result.
With --pages it is a whole request for a page of the console, in this process: authentication,
queries, the audit entry and the HTML.
"""

import argparse
import random
import tempfile
import time
import uuid
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from itertools import cycle
from pathlib import Path
from statistics import median
from typing import Any

import sqlalchemy as sa
from fastapi.testclient import TestClient
from pydantic_core import to_json

from vouchsum import Engine, read
from vouchsum.console import create_console, sessions
from vouchsum.console.context import SESSION_COOKIE
from vouchsum.core.record import Check, Summary, Trace
from vouchsum.insights import PROMISE_STATES, Insights, Query
from vouchsum.storage import tables
from vouchsum.store import Store

ROOT = Path(__file__).parents[1]
SCENARIO = "bank_service"
ORIGINAL_COUNT, EXTRA_TURN_COUNT, RUN_COUNT = 1000, 16, 5
DAY_COUNT, AGENT_COUNT = 365, 200
SECONDS_PER_DAY = 86_400
PAGE_URLS = (
    "/insights?by=fields.topic",
    "/insights?by=metadata.agent",
    "/insights?by=fields.topic&period=custom",
    "/insights?by=metadata.agent&period=custom",
    "/search?scenario=bank_service&status=released&is.metadata.queue=cards",
    "/search?text=refund+fee",
    "/search?text=the",
    "/search?text=信用卡",
    "/timeline?key=customer&id=C7",
    "/promises",
)


def build_trace(
    trace: Trace, number: int, texts: list[str], topics: list[Any], rng: random.Random
) -> Trace:
    turns, record_id = trace.conversation.turns, f"call-{number}"
    start = datetime.now(UTC) - timedelta(days=rng.uniform(0, 7))
    extra_turns = [
        replace(turns[index % 2], turn=len(turns) + index, text=text)
        for index, text in enumerate(rng.sample(texts, EXTRA_TURN_COUNT))
    ]
    metadata = {
        "agent": f"agent-{rng.randrange(AGENT_COUNT)}",
        "queue": rng.choice(["cards", "loans", "general"]),
        "customer": f"C{number // 3}",
    }
    fields = {**(trace.record.summary or trace.record.draft).fields, "topic": rng.choice(topics)}
    due_date = (start + timedelta(days=3)).date().isoformat()
    has_promise = rng.random() < 0.5
    fields["agent_commitment"] = turns[1].text if has_promise else None
    fields["commitment_due"] = {"said": "in 3 days", "date": due_date} if has_promise else None
    summary, is_held = Summary(fields, " ".join(rng.sample(texts, 3))), rng.random() < 0.3
    record = replace(
        trace.record,
        id=record_id,
        conversation_id=record_id,
        metadata=metadata,
        status="review" if is_held else "released",
        summary=None if is_held else summary,
        draft=summary if is_held else None,
        checks=(Check(f"check-{rng.randrange(4)}", rng.choice(["passed", "failed"]), ""),),
    )
    changes = {"turns": (*turns, *extra_turns), "metadata": metadata, "started_at": start}
    conversation = replace(trace.conversation, id=record_id, has_explicit_id=True, **changes)
    return replace(trace, record=record, conversation=conversation)


def populate_store(store: Store, record_count: int) -> None:
    engine, rng = Engine(SCENARIO, model="none"), random.Random(0)
    traces = [engine.trace(call) for call in read(*sorted(ROOT.glob("examples/demo/*.txt")))]
    texts: dict[str, list[str]] = {"en": [], "zh": []}
    for conversation in read(*sorted(ROOT.glob("benchmarks/data/**/*.jsonl")), join=False):
        texts[conversation.language] += [turn.text for turn in conversation.turns]
    topics = [option.value for option in engine.scenario.fields["topic"].options]
    with store.database.write_transaction():
        for number, trace in zip(range(ORIGINAL_COUNT), cycle(traces)):
            varied = build_trace(trace, number, texts[trace.conversation.language], topics, rng)
            store.records.save(varied, engine.configuration)
    with store.database.write_transaction() as connection:
        last_number = connection.execute(sa.select(tables.head.c.seq)).scalar_one()
        copy_count = record_count // ORIGINAL_COUNT
        for copy_index in range(1, copy_count):
            copy_rows(connection, copy_index, last_number, DAY_COUNT * copy_index // copy_count)
    if store.database.is_sqlite:
        store.close()  # checkpoints the log, which the one large transaction has inflated
    else:  # as autovacuum would have done by now
        with store.database.engine.connect() as connection:
            connection.execution_options(isolation_level="AUTOCOMMIT")
            connection.exec_driver_sql("VACUUM ANALYZE")


def copy_rows(connection: sa.Connection, copy_index: int, last_number: int, age_days: int) -> None:
    """Copy the original records and their index entries, `age_days` into the past."""
    suffix = f".{copy_index}"
    overdue_at = (datetime.now(UTC) - timedelta(days=age_days)).isoformat()
    transforms: dict[str, Callable[[Any], Any]] = {
        **dict.fromkeys(("id", "record_id", "conversation_id", "thread"), lambda c: c + suffix),
        "number": lambda column: column + copy_index * last_number,
        "day": lambda column: column - age_days,
        "time": lambda column: column - age_days * SECONDS_PER_DAY,
        "value": lambda c: sa.case((c.table.c.name == "metadata.customer", c + suffix), else_=c),
        "overdue_at": lambda _: sa.literal(overdue_at),
    }
    derived = (tables.indexed_records, tables.facets, tables.search_terms, tables.promises)
    for table in (tables.records, *derived):
        is_original = table.c.number <= last_number if table in derived else None
        if is_original is None:
            is_original = table.c.id.in_([f"call-{number}" for number in range(ORIGINAL_COUNT)])
        columns = (transforms.get(column.name, lambda c: c)(column) for column in table.c)
        copies = sa.select(*columns).where(is_original)
        connection.execute(table.insert().from_select(table.c.keys(), copies))


def list_operations(store: Store) -> dict[str, Callable[[], Any]]:
    insights, reader = Insights(store, "benchmark"), Insights(store, "benchmark", "read")
    year, today = Query(scenario=SCENARIO), date.today()
    week = replace(year, since=today - timedelta(days=6), until=today)
    count, search = insights.count_conversations, insights.search_conversations
    promise_id = insights.list_promises(limit=1).items[0].id
    return {
        "dimensions": lambda: insights.list_dimensions(SCENARIO),
        "topic, 7 days, by day": lambda: count(week, "topic", interval="day"),
        "topic, all": lambda: count(year, "topic"),
        "topic, all, by week": lambda: count(year, "topic", interval="week"),
        "agent, all, by day": lambda: count(year, "agent", interval="day"),
        "customer, all": lambda: count(year, "customer"),
        "failed_check, one queue": lambda: count(
            replace(year, where={"queue": "cards"}), "failed_check"
        ),
        "topic, one queue, by week": lambda: count(
            replace(year, where={"queue": "cards"}), "topic", interval="week"
        ),
        "open a figure": lambda: search(replace(year, status="released", where={"queue": "cards"})),
        "open no value": lambda: search(replace(year, status="released", where={"amount": None})),
        "search, no words": lambda: search(Query()),
        "search 'the'": lambda: search(Query("the")),
        "search 'refund fee'": lambda: search(Query("refund fee")),
        "search 'the', role read": lambda: reader.search_conversations(Query("the")),
        "search 'you', one queue": lambda: search(Query("you", where={"queue": "cards"})),
        "search 信用卡": lambda: search(Query("信用卡")),
        "search 还款": lambda: search(Query("还款")),
        "search 的": lambda: search(Query("的")),
        "search a record id": lambda: search(Query("call-17")),
        "timeline": lambda: insights.get_timeline("customer", "C7"),
        "promises": lambda: insights.list_promises(limit=100),
        "promises, one owner": lambda: insights.list_promises(owner="agent-7"),
        "promises, one queue": lambda: insights.list_promises(
            replace(year, where={"queue": "cards"}), states=PROMISE_STATES
        ),
        "update a promise": lambda: insights.update_promise(promise_id, "open"),
        "overdue metric": store.promises.count_overdue,
    }


def list_page_requests(store: Store) -> dict[str, Callable[[], Any]]:
    token = store.tokens.holder(store.tokens.create(uuid.uuid4().hex, "review", "benchmark"))
    cookies = {SESSION_COOKIE: sessions.start_session(store, token)}
    client = TestClient(create_console(store, {}), cookies=cookies, follow_redirects=False)
    return {
        url: lambda url=url: client.get(url).raise_for_status().status_code for url in PAGE_URLS
    }


def get_cpu_seconds(store: Store) -> float:
    """Add the time of the connection's PostgreSQL process, which needs a superuser on Linux."""
    if store.database.is_sqlite:
        return time.process_time()
    with store.database.read_transaction() as connection:
        statistics = connection.scalar(sa.select(sa.func.pg_read_file("/proc/self/schedstat")))
    return time.process_time() + int(statistics.split()[0]) / 1e9


def measure_operations(store: Store, operations: dict[str, Callable[[], Any]]) -> None:
    total = Insights(store, "benchmark").search_conversations(Query(), limit=1).total
    print(f"{total:,} records; median ms of {RUN_COUNT} runs")
    print(f"{'elapsed':>8}{'CPU':>8}{'matches':>9}")
    for name, operation in operations.items():
        timings = []
        for _ in range(RUN_COUNT):
            start_cpu_time, start_time = get_cpu_seconds(store), time.perf_counter()
            to_json(result := operation())
            elapsed = time.perf_counter() - start_time
            timings.append((elapsed, get_cpu_seconds(store) - start_cpu_time))
        elapsed, cpu_time = (1000 * median(values) for values in zip(*timings, strict=True))
        match_count = total if isinstance(total := getattr(result, "total", ""), int) else ""
        print(f"{elapsed:8.0f}{cpu_time:8.0f}{match_count:>9}  {name}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--records", type=int, default=100_000)
    parser.add_argument("--store", help="Default: a temporary SQLite file.")
    parser.add_argument("--pages", action="store_true", help="Time the console's pages.")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as directory:
        store = Store(arguments.store or Path(directory, "store.sqlite"))
        if not store.index.list_scenarios():
            populate_store(store, arguments.records)
        store.close()  # leaves one connection to measure
        measure_operations(
            store, (list_page_requests if arguments.pages else list_operations)(store)
        )


if __name__ == "__main__":
    main()

"""Time calls of the Python API, in whichever version of vouchsum is on PYTHONPATH.

It reads one request per line of standard input, and prints one measurement for each.
"""

import json
import sys
import time
from collections import Counter, deque
from functools import cache, partial
from importlib import import_module
from pathlib import Path

import onnxruntime

import vouchsum
from vouchsum.store import Filter, Store

model_usage = Counter()


def instrument_model() -> None:
    """Count the time and the tokens of each run. The time is valid only for sequential runs."""
    run_session = onnxruntime.InferenceSession.run

    def run_and_count(session, outputs, inputs):
        start_cpu_time = time.process_time()
        results = run_session(session, outputs, inputs)
        model_usage["model_cpu_seconds"] += time.process_time() - start_cpu_time
        if "heads" in inputs:  # the entailment model, not the embedding model
            model_usage["token_count"] += len(inputs["words"])
        return results

    onnxruntime.InferenceSession.run = run_and_count


@cache
def get_engine(scenario: str) -> vouchsum.Engine:
    return vouchsum.Engine(scenario, model="none")


def run_live_call(engine: vouchsum.Engine, conversation: dict) -> None:
    call = vouchsum.LiveCall(engine, conversation["id"])
    for number, turn in enumerate(conversation["turns"]):
        call.add(number, turn)
    call.provisional(wait=True)
    call.close()


def populate_store(scenario: str, conversations: list[dict], store_path: str) -> None:
    store = Store(store_path)
    engine = vouchsum.Engine(scenario, model="none", store=store)
    records = list(engine.summarize_many(conversations))
    has_claims = {record.id for record in records if record.claims}
    for row in store.review.find(Filter(waiting=True), limit=len(records)):
        if row.id in has_claims:
            store.review.approve(row.id, row.revision, by="benchmark")


def prepare_store_operation(feature: str, scenario_name: str, store_path: str):
    from vouchsum.insights import Insights, Query

    store = Store(store_path)
    insights, query = Insights(store, "benchmark"), Query(scenario=scenario_name)
    return {
        "insights": partial(insights.count_conversations, query, "amount"),
        "search": partial(insights.search_conversations, Query("account")),
        "promises": insights.list_promises,
        "export": partial(insights.export_conversations, query, "csv"),
        "backup": partial(store.create_backup, f"{store_path}.backup", by="benchmark", force=True),
    }[feature]


def prepare_operation(feature: str, scenario: str, input_path: str, store_path: str):
    """Load what `feature` needs, and return the function to time."""
    engine = get_engine(scenario)
    conversations = list(map(json.loads, Path(input_path).read_text().splitlines()))
    match feature:
        case "summarize" | "verify":
            return partial(deque, engine.each(getattr(engine, feature), conversations), maxlen=0)
        case "compress":
            return partial(deque, map(vouchsum.compress, vouchsum.read(input_path)), maxlen=0)
        case "live":
            return partial(run_live_call, engine, *conversations)
        case "calibrate" | "tune":
            module = import_module(f"vouchsum.{'tuning' if feature == 'tune' else 'calibration'}")
            cases = vouchsum.read(input_path)
            return partial(getattr(module, f"{feature}_from_cases"), engine, cases)
        case "populate":
            return partial(populate_store, scenario, conversations, store_path)
    return prepare_store_operation(feature, engine.scenario.name, store_path)


def main() -> None:
    instrument_model()
    for line in sys.stdin:
        operation = prepare_operation(**json.loads(line))
        model_usage.clear()
        start_time, start_cpu_time = time.perf_counter(), time.process_time()
        operation()
        measurement = {
            "cpu_seconds": time.process_time() - start_cpu_time,
            "elapsed_seconds": time.perf_counter() - start_time,
        }
        print(json.dumps(measurement | model_usage), flush=True)


if __name__ == "__main__":
    main()

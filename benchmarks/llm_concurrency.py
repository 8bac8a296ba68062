"""Conversations a second against a scripted LLM that takes two seconds a reply.

    python benchmarks/llm_concurrency.py DATA

With one request a conversation, waiting alone allows concurrency / 2 conversations a second.
The last column is what local verification alone allows: the same run with no wait.
"""

import argparse
import sys
import time
from itertools import cycle, islice
from pathlib import Path

from vouchsum import Engine, read

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from helpers.llm import make_reviewer_stub
from helpers.scripted_llm import ScriptedLlm, StubResponse

SCENARIO = Path(__file__).parent / "scenarios" / "harper_valley.yaml"


def make_response(request):
    """Settle no doubt, and write a sentence for the local model to verify."""
    if request.is_review:
        return make_reviewer_stub(lambda _: "supported")(request)
    is_retry = '"narrative"' not in request.system
    return {} if is_retry else {"fields": {}, "narrative": ["The customer called the bank."]}


def measure_throughput(calls, concurrency, delay):
    """Return conversations per second and the mean number of busy cores."""
    with ScriptedLlm(lambda request: StubResponse(make_response(request), delay=delay)) as server:
        engine = Engine(SCENARIO, model="scripted", base_url=server.url, concurrency=concurrency)
        engine.summarize(calls[0])  # loads the models
        start_time, cpu_start_time = time.perf_counter(), time.process_time()
        records = list(engine.summarize_many(calls))
        seconds = time.perf_counter() - start_time
    assert all(record.provenance["usage"]["replies"] for record in records)
    return len(calls) / seconds, (time.process_time() - cpu_start_time) / seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the directory of evaluation data")
    parser.add_argument("--concurrency", type=int, nargs="+", default=[1, 8, 32])
    parser.add_argument("--rounds", type=int, default=4, help="conversations for each in flight")
    args = parser.parse_args()

    calls = list(read(args.data / "conversations" / "harper_valley_asr.jsonl"))
    print("| Concurrency | Calls | Calls a second | Cores busy | Waiting allows | Cores allow |")
    print("| --- " * 6 + "|")
    local_throughput, _ = measure_throughput(calls[: 4 * args.rounds], concurrency=2, delay=0)
    for concurrency in args.concurrency:
        batch = list(islice(cycle(calls), concurrency * args.rounds))
        throughput, cores = measure_throughput(batch, concurrency, delay=2)
        print(
            f"| {concurrency} | {len(batch)} | {throughput:.2f} | {cores:.1f} "
            f"| {concurrency / 2:.2f} | {local_throughput:.2f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()

"""Measure how long accepting a conversation or a turn takes while a worker is busy.

    .venv/bin/python benchmarks/service_speed.py [--sqlite]

With PostgreSQL the API and the worker are two processes; with SQLite, one `vouchsum serve`.
"""

import argparse
import json
import statistics
import time

from deployment import ROOT, Deployment
from vouchsum import read

SCENARIO = "bank_service"
TURNS = [
    {"speaker": turn.speaker, "text": turn.text}
    for conversation in read(*sorted((ROOT / "examples" / "demo").glob("*.en.txt")))
    for turn in conversation.turns
]


def make_payload(name: str) -> dict:
    return {"id": name, "turns": [*TURNS, {"speaker": "agent", "text": f"Goodbye, {name}."}]}


def measure_latency_ms(client, posts: list[tuple[str, dict]]) -> dict[str, float]:
    latencies = []
    for path, body in posts:
        start_time = time.perf_counter()
        client.post(path, json=body).raise_for_status()
        latencies.append(1000 * (time.perf_counter() - start_time))
        time.sleep(0.02)
    percentiles = statistics.quantiles(latencies, n=100)
    return {
        "posts": len(latencies),
        "median": round(percentiles[49], 1),
        "p99": round(percentiles[98], 1),
    }


def run_benchmark(use_postgres: bool, posts: int) -> dict:
    with Deployment(f"scenario: {SCENARIO}\n", use_postgres) as deployment:
        deployment.start_process(
            "api", "serve", "--port", "0", *(["--no-worker"] if use_postgres else [])
        )
        if use_postgres:
            deployment.start_process("worker", "worker")
        client, store = deployment.connect_client()
        warm_up = client.post("/v1/conversations", json=make_payload("first")).json()
        client.get(f"/v1/records/{warm_up['id']}?wait=60").raise_for_status()
        conversation_posts = [("/v1/conversations", make_payload(f"w{n}")) for n in range(posts)]
        turn_posts = [
            (f"/v1/calls/live{n // 100}/turns", {"turn": n % 100, **TURNS[n % len(TURNS)]})
            for n in range(posts)
        ]
        return {
            "turns_a_conversation": len(TURNS) + 1,
            "accept_conversation_ms": measure_latency_ms(client, conversation_posts),
            "accept_turn_ms": measure_latency_ms(client, turn_posts),
            "still_queued": store.backlog.size(),  # above 0: the worker was busy throughout
        }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--sqlite", action="store_true")
    parser.add_argument("--posts", type=int, default=300, help="of each kind, for the percentiles")
    options = parser.parse_args()
    print(json.dumps(run_benchmark(not options.sqlite, options.posts), indent=1))

"""Conversations through an API and two workers, with injected faults.

The LLM and the webhook's receiver fail for a while, one worker is killed while it runs jobs, and
PostgreSQL restarts as after a crash. The LLM is scripted; the verifier and all else are real.

    .venv/bin/python benchmarks/service_faults.py --conversations 1000
"""

import argparse
import json
import re
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

from deployment import Deployment  # also makes the tests' helpers importable

# isort: split
from helpers.scripted_llm import ScriptedLlm, StubResponse, make_error_response
from helpers.service import (
    WebhookReceiver,
    make_draft_response,
    make_payload,
    wait_until,
)
from vouchsum.insights import Insights, Query
from vouchsum.storage.scenario_drafts import DraftFiles
from vouchsum.store import Unavailable

SCENARIO_PATH = Path(__file__).resolve().parent / "scenarios" / "refunds.yaml"
PROJECT = """
scenario: {scenario}
llm: {{model: scripted, base_url: "{llm}", retries: 0, concurrency: 2}}
reviewer: no
service:
  takeover_seconds: {takeover}
  webhooks:
    crm: {{url: "{hook}", secret_variable: HOOK_SECRET}}
"""
_ESCALATION_TURN = "customer: Or else I will write to the ombudsman."


def build_submissions(count: int) -> list[dict]:
    """Of each ten conversations, resend one, extend one, and extend one so that it is held."""
    first_versions = [make_payload(f"c{index}", 20 + index % 70) for index in range(count)]
    extra_turns = {0: (), 1: ("customer: Thank you, goodbye.",), 2: (_ESCALATION_TURN,)}
    second_versions = {
        index: make_payload(f"c{index}", 20 + index % 70, *extra_turns[index % 10])
        for index in range(count)
        if index % 10 in extra_turns
    }
    resubmit_offset = count // 4
    return [
        conversation
        for index in range(count + resubmit_offset)
        for conversation in (
            *first_versions[index : index + 1],
            *filter(None, [second_versions.get(index - resubmit_offset)]),
        )
    ]


class FaultInjectionRun:
    def __init__(
        self, count: int, use_postgres: bool, outage_seconds: float, takeover_seconds: float
    ) -> None:
        self.submissions, self.outage_seconds, self.takeover_seconds = (
            build_submissions(count),
            outage_seconds,
            takeover_seconds,
        )
        self.use_postgres = use_postgres
        self.record_ids: dict[str, str] = {}  # by the submission's JSON
        self.feed_items: list[dict] = []
        self.draft_versions: list[DraftFiles] = []
        self.counts: Counter[str] = Counter()
        self.llm_unavailable, self.llm_unblocked, self.stop_event = Event(), Event(), Event()
        self.llm_unblocked.set()

    def __call__(self) -> dict:
        with ScriptedLlm(self.get_llm_response) as self.llm, WebhookReceiver() as self.webhook:
            settings = {
                "llm": self.llm.url,
                "hook": self.webhook.url,
                "takeover": self.takeover_seconds,
            }
            project = PROJECT.format(scenario=SCENARIO_PATH, **settings)
            with (
                Deployment(project, self.use_postgres) as self.deployment,
                ThreadPoolExecutor(2) as pool,
            ):
                try:
                    return self.inject_faults(pool)
                finally:
                    self.stop_event.set()
                    self.llm_unblocked.set()

    def inject_faults(self, pool: ThreadPoolExecutor) -> dict:
        deployment = self.deployment
        deployment.start_process("api", "serve", "--port", "0", "--no-worker")
        killed_worker, surviving_worker = (
            deployment.start_process("first", "worker"),
            deployment.start_process("second", "worker"),
        )
        self.client, self.store = deployment.connect_client()
        for name in ("first", "second"):
            deployment.wait_for_output(name, r"Worker (\w+) takes")
        start_time, total = time.monotonic(), len(self.submissions)
        feed_future = pool.submit(self.poll_feed)

        self.submit_range(0, total // 5)
        self.llm_unavailable.set()
        self.webhook.status = 503
        self.submit_range(total // 5, 2 * total // 5)
        wait_until(
            lambda: any(status == "failed" for _, status, *_ in self.store.backlog.get_totals()),
            600,
        )
        time.sleep(self.outage_seconds)
        self.llm_unavailable.clear()

        self.llm_unblocked.clear()  # more requests hang than one worker can make, so both have jobs
        self.submit_range(2 * total // 5, 4 * total // 5)
        wait_until(lambda: self.llm.in_flight > 2, 600)
        killed_worker.kill()
        self.llm_unblocked.set()
        wait_until(lambda: len(self.webhook.attempts) > len(self.webhook.accepted_events), 600)
        self.webhook.status = 204

        submit_future = pool.submit(self.submit_range, 4 * total // 5, total)
        if self.use_postgres:
            deployment.control_postgres("restart")
        submit_future.result()
        for id in set(self.record_ids.values()):
            wait_until(lambda id=id: not self.store.records.row(id).unfinished, 900)
        wait_until(
            lambda: not self.store.feed.count_after(self.store.feed.bookmark("webhook:crm")), 600
        )
        wait_until(lambda: not self.store.feed.count_after(self.feed_items[-1]["cursor"]))
        seconds = round(time.monotonic() - start_time)
        self.stop_event.set()
        feed_future.result()
        surviving_worker.terminate()
        return {**self.check_invariants(surviving_worker.wait(60)), "seconds": seconds}

    def get_llm_response(self, request) -> StubResponse:
        if self.llm_unavailable.is_set():
            return make_error_response(503)
        self.llm_unblocked.wait()
        return StubResponse(make_draft_response(request))

    def request_with_retries(self, method: str, path: str, **options) -> dict:
        """Send a request, and retry while the status is 503."""
        while (response := self.client.request(method, path, **options)).status_code == 503:
            self.counts["requests_sent_again"] += 1
            time.sleep(0.2)
        return response.raise_for_status().json()

    def submit_range(self, start: int, end: int) -> None:
        for conversation in self.submissions[start:end]:
            self.save_draft_version()
            id = self.request_with_retries("POST", "/v1/conversations", json=conversation)["id"]
            self.counts["second_ids"] += (
                self.record_ids.setdefault(json.dumps(conversation), id) != id
            )

        print(f"{time.strftime('%X')} sent {end} of {len(self.submissions)}", file=sys.stderr)

    def save_draft_version(self) -> None:
        """Save a version of a scenario draft, and retry while the database is unavailable."""
        base_version = len(self.draft_versions)
        files = DraftFiles(f"# {base_version}", "", calibration=json.dumps(base_version))
        while True:
            try:
                self.store.scenario_drafts.save_version("draft", base_version, files, "benchmark")
                return self.draft_versions.append(files)
            except Unavailable:
                time.sleep(0.2)

    def poll_feed(self) -> None:
        cursor = 0
        while not self.stop_event.is_set():
            page = self.request_with_retries("GET", f"/v1/summaries?after={cursor}&wait=0.5")
            self.feed_items += page["items"]
            cursor = page["next"]
            time.sleep(0.2)

    def check_invariants(self, exit_status: int) -> dict:
        store, cursors = self.store, [item["cursor"] for item in self.feed_items]
        expected = Counter(json.loads(payload)["id"] for payload in self.record_ids)
        versions = {id: store.records.versions(id) for id in expected}
        rows = [row for version_rows in versions.values() for row in version_rows]
        attempt_counts = Counter(
            (entry.item, entry.facts["status"] == "failed")
            for version_rows in versions.values()
            for entry in store.audit.story(version_rows[0].id)
            if entry.kind == "made"
        )
        downstream = {
            item["conversation_id"]: item["summary"] and item["id"] for item in self.feed_items
        }
        newest = {
            id: version_rows[-1].id if version_rows[-1].status == "released" else None
            for id, version_rows in versions.items()
        }
        logs = "".join(map(self.deployment.read_log, ("api", "first", "second")))
        requeued_count = sum(map(int, re.findall(r"Took over (\d+)", logs)))
        insights = Insights(store, "benchmark", "admin")
        report = insights.count_conversations(Query(scenario="refunds"), "failed_check")
        released_count = sum(map(bool, newest.values()))
        drafts = [
            store.scenario_drafts.get_version("draft", n + 1) for n in range(len(self.submissions))
        ]
        checks = {
            "one record for each version": not self.counts["second_ids"]
            and all(
                [r.version for r in versions[c]] == [1, 2][:index] for c, index in expected.items()
            ),
            "each made once": all(attempt_counts[row.id, False] == 1 for row in rows),
            "the feed gave each event once": cursors == sorted(set(cursors))
            and len(cursors) == store.feed.count_after(0),
            "downstream ends with the newest": all(downstream.get(c) == newest[c] for c in newest),
            "the webhook got the feed, in order": self.feed_items
            == list({item["cursor"]: item for item in self.webhook.accepted_events}.values()),
            "the index has each conversation once": (report.total.released, report.total.held)
            == (released_count, len(newest) - released_count)
            and insights.search_conversations(Query("refund")).total == len(newest),
            "each draft version is stored once": [draft.files for draft in drafts]
            == self.draft_versions,
            "the dead worker's jobs were taken over": requeued_count > 0,
            "the history verifies": not store.audit.verify().violations,
            "the logs hold nothing that was said": "refund of" not in logs,
            "a worker stops cleanly": exit_status == 0,
        }
        return {
            "failed_checks": [name for name, passed in checks.items() if not passed],
            "conversations": len(expected),
            "submissions": len(self.submissions),
            "records": dict(Counter(f"{row.status} {row.codes}".strip() for row in rows)),
            "events": dict(Counter(item["event"] for item in self.feed_items)),
            "failed_attempts": sum(
                count for (_, failed), count in attempt_counts.items() if failed
            ),
            "jobs_taken_over": requeued_count,
            "requests_sent_again": self.counts["requests_sent_again"],
            "webhook_refusals": len(self.webhook.attempts) - len(self.webhook.accepted_events),
            "webhook_repeats": len(self.webhook.accepted_events) - len(cursors),
        }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--conversations", type=int, default=1000, help="at least 20")
    parser.add_argument("--sqlite", action="store_true", help="no PostgreSQL, and so no restart")
    parser.add_argument("--outage", type=float, default=10, help="seconds without the LLM")
    parser.add_argument("--takeover", type=float, default=20, help="as takeover_seconds")
    options = parser.parse_args()
    result = FaultInjectionRun(
        options.conversations, not options.sqlite, options.outage, options.takeover
    )()
    print(json.dumps(result, indent=1))
    sys.exit(bool(result["failed_checks"]))

"""Measure a feature of one checkout through the command line, Python or HTTP. Linux only."""

import json
import os
import re
import subprocess
import sys
import time
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from subprocess import DEVNULL, PIPE
from tempfile import TemporaryDirectory

import httpx2

from speed_inputs import CLAIMS, Workload

STORE_FEATURES = ("insights", "search", "promises", "export", "backup")
_WARM_UP_TURNS = [
    {"speaker": "customer", "text": "My name is Ann Lee, and I want to pay $40 tomorrow."},
    {"speaker": "agent", "text": "I will arrange that payment."},
]
_CHAT_ROLES = {"customer": "user", "agent": "assistant"}


@dataclass(frozen=True)
class Measurement:
    cpu_seconds: float
    elapsed_seconds: float
    peak_megabytes: int = 0
    model_cpu_seconds: float = 0
    token_count: int = 0


def build_warm_up(feature: str, scenario: str) -> tuple[str, Workload]:
    """Return a feature and an input that load what `feature` needs."""
    conversation = {"id": "warm-up", "turns": _WARM_UP_TURNS, "claims": CLAIMS[:1]}
    warm_up_feature = feature if feature in ("verify", "compress") else "summarize"
    return warm_up_feature, Workload(scenario, [conversation])


class Checkout(ExitStack):
    """The code in `root`, run by this interpreter. Its processes end with the context."""

    def __init__(self, root: Path) -> None:
        super().__init__()
        self._root = root.resolve()
        self._directory = Path(self.enter_context(TemporaryDirectory(prefix="vouchsum-")))
        self._populated_store = self._directory / "populated.sqlite"
        self._log_path = self._directory / "errors.log"
        self._warmed_up: set[tuple[str, str]] = set()
        self._servers: dict[tuple[str, Path], tuple[int, httpx2.Client]] = {}

    def _start_python(self, *arguments, log_path: Path | None = None, **options):
        with (log_path or self._log_path).open("w") as log_file:
            return subprocess.Popen(
                [sys.executable, *map(str, arguments)],
                cwd=self._directory,
                env=os.environ | {"PYTHONPATH": str(self._root / "engine")},
                text=True,
                stderr=log_file,
                **{"stdout": log_file} | options,
            )

    def _stop_on_exit(self, process: subprocess.Popen) -> subprocess.Popen:
        self.callback(process.wait)
        self.callback(process.kill)
        return process

    def _write_input(self, workload: Workload) -> Path:
        path = self._directory / "input.jsonl"
        path.write_text("".join(json.dumps(row) + "\n" for row in workload.conversations))
        return path

    def _get_store(self, feature: str, workload: Workload, interface: str) -> Path:
        if feature not in STORE_FEATURES:
            return self._directory / f"{interface}-{Path(workload.scenario).stem}.sqlite"
        if not self._populated_store.exists():
            self._call_worker("populate", workload)
        return self._populated_store

    @cached_property
    def _worker(self) -> subprocess.Popen:
        script, log_path = (
            Path(__file__).with_name("speed_worker.py"),
            self._directory / "worker.log",
        )
        return self._stop_on_exit(
            self._start_python(script.resolve(), log_path=log_path, stdin=PIPE, stdout=PIPE)
        )

    def _call_worker(self, feature: str, workload: Workload) -> Measurement:
        request = {
            "feature": feature,
            "scenario": workload.scenario,
            "input_path": str(self._write_input(workload)),
            "store_path": str(self._populated_store),
        }
        print(json.dumps(request), file=self._worker.stdin, flush=True)
        if not (line := self._worker.stdout.readline()):
            raise SystemExit((self._directory / "worker.log").read_text())
        return Measurement(**json.loads(line))

    def warm_up_python(self, feature: str, scenario: str) -> None:
        """Load the models. This also compiles their graphs, which a first command would pay for."""
        if (feature, scenario) not in self._warmed_up:
            self._warmed_up.add((feature, scenario))
            self._call_worker(*build_warm_up(feature, scenario))

    def measure_python(self, feature: str, workload: Workload) -> Measurement:
        self._get_store(feature, workload, "python")
        return self._call_worker(feature, workload)

    def measure_cli(self, feature: str, workload: Workload) -> Measurement:
        """Include the start-up, and for `summarize` and `verify` a SQLite store."""
        store = ["--store", self._get_store(feature, workload, "cli")]
        input_path, scenario = self._write_input(workload), ["-s", workload.scenario]
        arguments = {
            "compress": [input_path],
            "calibrate": [input_path, *scenario],
            "tune": [input_path, *scenario],
            "insights": [*scenario, "--by", "amount", *store],
            "search": ["account", *store],
            "promises": ["list", *store],
            "export": ["--format", "csv", *store],
            "backup": ["backup", "backup.sqlite", "--force", *store],
            "mcp": scenario,
        }.get(feature, [input_path, *scenario, "--json", *store])
        command = ["-m", "vouchsum", "store" if feature == "backup" else feature, *arguments]
        start_time = time.perf_counter()
        process = self._start_python(
            *command, stdin=PIPE, stdout=PIPE if feature == "mcp" else DEVNULL
        )
        with process.stdin:
            if feature == "mcp":
                _call_mcp_tool(process, *workload.conversations)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        # Status 1 of these two means that the result was not good enough to save.
        if process.returncode not in (0, int(feature in ("calibrate", "tune"))):
            raise SystemExit(self._log_path.read_text())
        cpu_seconds, elapsed = usage.ru_utime + usage.ru_stime, time.perf_counter() - start_time
        return Measurement(cpu_seconds, elapsed, usage.ru_maxrss // 1024)

    def _start_server(self, scenario: str, store: Path) -> tuple[int, httpx2.Client]:
        arguments = ["token", "create", "benchmark", "--role", "admin", "--store", store]
        token, _ = self._start_python("-m", "vouchsum", *arguments, stdout=PIPE).communicate()
        log_path = store.with_suffix(".log")
        arguments = ["serve", "--port", "0", "-s", scenario, "--store", store]
        server = self._start_python("-m", "vouchsum", *arguments, log_path=log_path)
        self._stop_on_exit(server)
        while not (url := re.search(r"at (http://\S+)", log_path.read_text())):
            if server.poll() is not None:
                raise SystemExit(log_path.read_text())
            time.sleep(0.2)
        headers = {"authorization": f"Bearer {token.strip()}"}
        client = httpx2.Client(
            base_url=f"{url[1].rstrip('/')}/v1", headers=headers, timeout=3600, trust_env=False
        )
        return server.pid, self.enter_context(client)

    def measure_http(self, feature: str, workload: Workload) -> Measurement:
        """Count the CPU time of a warm server, which has a worker and a SQLite store."""
        key = workload.scenario, self._get_store(feature, workload, "http")
        if key not in self._servers:
            self._servers[key] = self._start_server(*key)
        process_id, client = self._servers[key]
        warm_up_feature, warm_up = build_warm_up(feature, workload.scenario)
        _send_requests(client, warm_up_feature, warm_up.conversations)
        start_time, start_cpu_time = time.perf_counter(), _read_cpu_seconds(process_id)
        _send_requests(client, feature, workload.conversations)
        cpu_seconds = _read_cpu_seconds(process_id) - start_cpu_time
        return Measurement(cpu_seconds, time.perf_counter() - start_time)


def _read_cpu_seconds(process_id: int) -> float:
    fields = Path(f"/proc/{process_id}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def _call_mcp_tool(process: subprocess.Popen, conversation: dict) -> None:
    client = {"name": "benchmark", "version": "1"}
    handshake = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client}
    call = {"name": "summarize", "arguments": {"conversation": conversation}}
    for message in (
        {"id": 1, "method": "initialize", "params": handshake},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/call", "params": call},
    ):
        print(json.dumps({"jsonrpc": "2.0", **message}), file=process.stdin, flush=True)
        if "id" in message and json.loads(process.stdout.readline())["result"].get("isError"):
            raise SystemExit("The MCP tool `summarize` returned an error.")


def _list_posts(feature: str, conversation: dict) -> list[tuple[str, dict]]:
    turns, call_path = conversation["turns"], f"/calls/{conversation['id']}"
    if feature == "live":
        posts = [(f"{call_path}/turns", {"turn": n, **turn}) for n, turn in enumerate(turns)]
        return [*posts, (f"{call_path}/close", {})]
    if feature == "compress":
        messages = [{"role": _CHAT_ROLES[t["speaker"]], "content": t["text"]} for t in turns]
        return [("/compress", {"conversation_history": messages})]
    return [("/verify" if feature == "verify" else "/conversations", conversation)]


def _send_requests(client: httpx2.Client, feature: str, conversations: list[dict]) -> None:
    if feature in STORE_FEATURES:
        urls = {
            "insights": "/insights?by=amount",
            "search": "/search?text=account",
            "promises": "/promises",
            "export": "/summaries?limit=1000",
        }
        client.get(urls[feature]).raise_for_status()
        return
    last_responses = [
        [client.post(path, json=body).raise_for_status() for path, body in posts][-1]
        for posts in (_list_posts(feature, conversation) for conversation in conversations)
    ]
    for response in last_responses:
        while response.status_code == 202:
            response = client.get(f"/records/{response.json()['id']}?wait=60").raise_for_status()

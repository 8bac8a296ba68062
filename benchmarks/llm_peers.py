"""vouchsum, LangExtract and a plain JSON-schema prompt, on the same server and the same calls.

    python tests/llama_server.py HuggingFaceTB/SmolLM2-1.7B-Instruct 8080 &
    python benchmarks/llm_peers.py DATA --results peers.jsonl --server-pid $!

Each result is appended to the results file, and a run that is started again skips what is there.
Every system first takes one call of our own, untimed, to load its models and fill the server's
prompt cache. vouchsum delivers only what it releases; the others deliver all that they return.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import time
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import openai
from platformdirs import user_cache_path
from text_to_num import alpha2digit

from vouchsum import Engine
from vouchsum.config import load_scenario
from vouchsum.core.json_tree import build_object_schema
from vouchsum.fields.types import is_same_value, parse_value
from vouchsum.intake import from_native

BENCHMARK_DIRECTORY = Path(__file__).parent
SCENARIO = BENCHMARK_DIRECTORY / "scenarios" / "harper_valley.yaml"
FIELDS = load_scenario(SCENARIO)[0].fields
LANGEXTRACT = "langextract[openai]==1.7.1"
HELD_SUFFIX = ", with the verified values of held records"
LLM_CODES = ("drafter_confirmed", "reviewer_confirmed", "reviewer_doubt")
WARM_UP = {
    "turns": [
        {"speaker": "agent", "text": "good morning my name is nora how can i help"},
        {"speaker": "customer", "text": "i would like to know the branch hours"},
    ]
}


def describe_fields():
    """Describe the fields as the scenario does, so that every system gets the same text."""
    return "\n".join(
        f"- {field.name}: {field.ask.en}"
        + (
            f" (one of {', '.join(option.value for option in field.options)})"
            if field.options
            else ""
        )
        for field in FIELDS.values()
    )


def format_transcript(call):
    return "\n".join(f"{turn['speaker']}: {turn['text']}" for turn in call["turns"])


def wrap_answers(fields):
    """A result gives each field a list of answers, and each answer its alternative wordings."""
    return {name: [[value]] for name, value in fields.items() if value not in (None, "")}


def create_vouchsum_runner(args, _, *, has_llm=True, fields_only=False):
    llm = {"model": args.model, "base_url": args.base_url} if has_llm else {"model": "none"}
    engine = Engine(SCENARIO, fields_only=fields_only, **llm)
    engine.pipeline = engine.pipeline.without_calibration()  # no peer has an error bound

    def run_call(call):
        record = engine.summarize(from_native(call))
        usage = record.provenance["usage"]
        return {
            "delivered": wrap_answers(record.summary.fields if record.summary else {}),
            "held": list(record.reason_codes),
            "verified": wrap_answers(
                {c.field: c.value for c in record.claims if c.field and c.verdict == "supported"}
            ),
            "replies": usage["replies"],
            "warnings": record.provenance["warnings"],
            "llm_codes": [c for claim in record.claims for c in claim.codes if c in LLM_CODES],
            "llm_sentences": [
                c.text for c in record.claims if not (c.field or c.derived or c.action == "drop")
            ],
            "prompt_tokens": usage["prompt_tokens"],
            "completion_tokens": usage["completion_tokens"],
        }

    return run_call


def create_plain_runner(args, _):
    client = openai.OpenAI(base_url=args.base_url, api_key="none")
    properties = {}
    for name, field in FIELDS.items():
        form = {"type": "number" if field.type == "money" else "string"}
        form |= {"enum": [option.value for option in field.options]} if field.options else {}
        properties[name] = {"anyOf": [form, {"type": "null"}]}
    schema = build_object_schema(properties)
    instructions = (
        "Extract these fields from the bank call, as JSON. Use null for a field that the call "
        f"does not mention.\n{describe_fields()}"
    )

    def run_call(call):
        completion = client.chat.completions.create(
            model=args.model,
            messages=[
                {"role": "system", "content": instructions},
                {"role": "user", "content": format_transcript(call)},
            ],
            response_format={
                "type": "json_schema",
                "json_schema": {"name": "call", "schema": schema, "strict": True},
            },
            temperature=0.1,
            max_tokens=1000,
        )
        usage = completion.usage.model_dump(include={"prompt_tokens", "completion_tokens"})
        try:
            return usage | {
                "delivered": wrap_answers(json.loads(completion.choices[0].message.content))
            }
        except ValueError:
            return usage | {"delivered": {}, "error": "unreadable"}

    return run_call


def create_langextract_runner(args, stack):
    venv_directory = args.langextract_venv
    python = venv_directory / "bin" / "python"
    if not list(venv_directory.glob("lib/*/site-packages/langextract")):
        subprocess.run([sys.executable, "-m", "venv", venv_directory], check=True)
        subprocess.run([python, "-m", "pip", "install", "-q", LANGEXTRACT], check=True)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    peer = stack.enter_context(
        subprocess.Popen([python, BENCHMARK_DIRECTORY / "langextract_peer.py"], **pipes)
    )
    job = {"fields": describe_fields(), "model": args.model, "base_url": args.base_url}

    def run_call(call):
        print(json.dumps(job | {"text": format_transcript(call)}), file=peer.stdin, flush=True)
        return json.loads(peer.stdout.readline())

    return run_call


SYSTEMS = {
    "vouchsum": create_vouchsum_runner,
    "vouchsum-no-llm": partial(create_vouchsum_runner, has_llm=False),
    "vouchsum-fields-only": partial(create_vouchsum_runner, fields_only=True),
    "langextract": create_langextract_runner,
    "plain": create_plain_runner,
}


def is_correct(field, answer, gold):
    """Compare by value: "seventy one dollars" is 71."""
    if field.type in ("money", "phone", "time"):
        value = parse_value(field.type, answer)
        return value is not None and is_same_value(field.type, value, parse_value(field.type, gold))
    return _normalize_answer(answer) == _normalize_answer(gold)


def _normalize_answer(text):
    return re.sub(r"[\W_]", "", alpha2digit(str(text).lower(), "en", threshold=0))


def score_result(call, result):
    counts = {"gold": len(call["expected"]), "correct": 0, "wrong": 0, "unlabelled": 0}
    for name, answers in result["delivered"].items():
        distinct = {_normalize_answer(forms[0]): forms for forms in answers if forms}.values()
        if name not in call["expected"]:
            counts["unlabelled"] += len(distinct)
            continue
        gold = call["expected"][name]
        correctness = [
            any(is_correct(FIELDS[name], form, gold) for form in forms) for forms in distinct
        ]
        counts["correct"] += any(correctness)
        counts["wrong"] += correctness.count(False)
    return counts


def get_cpu_seconds(server_pid):
    """Return the CPU time of this process and of the server. LangExtract's own is not counted."""
    if not server_pid:
        return time.process_time()
    statistics = Path(f"/proc/{server_pid}/stat").read_text().rpartition(")")[2].split()
    return time.process_time() + sum(map(int, statistics[11:13])) / os.sysconf("SC_CLK_TCK")


def print_report(calls, results, systems):
    print(
        "| System | Calls | Held or failed | Recall | Wrong values delivered "
        "| Values in unlabelled fields | Tokens in / out, a call | Seconds a call "
        "| CPU seconds a call |"
    )
    print("| --- " * 9 + "|")
    for system in systems:
        completed = [
            (call, results[key]) for call in calls if (key := (system, call["id"])) in results
        ]
        rows = [score_result(call, result) | result for call, result in completed]
        if not rows:
            continue
        keys = ("gold", "correct", "wrong", "unlabelled", "prompt_tokens", "completion_tokens")
        total = {key: sum(row[key] for row in rows) for key in (*keys, "seconds", "cpu_seconds")}
        count, scored = len(rows), total["correct"] + total["wrong"]
        print(
            f"| {system} | {count} | {sum(bool(r.get('held') or r.get('error')) for r in rows)} "
            f"| {total['correct']}/{total['gold']} ({total['correct'] / total['gold']:.0%}) "
            f"| {total['wrong']}/{scored} ({total['wrong'] / max(scored, 1):.0%}) "
            f"| {total['unlabelled']} "
            f"| {total['prompt_tokens'] / count:.0f} / {total['completion_tokens'] / count:.0f} "
            f"| {total['seconds'] / count:.1f} | {total['cpu_seconds'] / count:.1f} |"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the directory of evaluation data")
    parser.add_argument("--results", type=Path, required=True, help="a JSON Lines file to add to")
    parser.add_argument("--set", default="harper_valley_asr")
    parser.add_argument("--limit", type=int, help="only the first calls")
    parser.add_argument("--systems", nargs="+", choices=SYSTEMS, default=list(SYSTEMS))
    parser.add_argument("--model", default="smollm2")
    parser.add_argument("--base-url", default="http://127.0.0.1:8080/v1")
    parser.add_argument("--server-pid", type=int, help="count this process's CPU time too (Linux)")
    parser.add_argument(
        "--langextract-venv", type=Path, default=user_cache_path("vouchsum-tests") / "langextract"
    )
    args = parser.parse_args()

    lines = (args.data / "conversations" / f"{args.set}.jsonl").read_text().splitlines()
    calls = [json.loads(line) for line in lines][: args.limit]
    args.results.touch()
    saved_rows = map(json.loads, args.results.read_text().splitlines())
    results = {(row["system"], row["id"]): row for row in saved_rows if row["set"] == args.set}
    for system in args.systems:
        pending = [call for call in calls if (system, call["id"]) not in results]
        if not pending:
            continue
        with ExitStack() as stack, args.results.open("a") as file:
            run_call = SYSTEMS[system](args, stack)
            run_call(WARM_UP)
            for call in pending:
                start_time, cpu_start_time = time.perf_counter(), get_cpu_seconds(args.server_pid)
                row = {"system": system, "set": args.set, "id": call["id"], **run_call(call)}
                row["seconds"] = time.perf_counter() - start_time
                row["cpu_seconds"] = get_cpu_seconds(args.server_pid) - cpu_start_time
                results[system, call["id"]] = row
                print(json.dumps(row), file=file, flush=True)
                print(system, call["id"], f"{row['seconds']:.1f} s", file=sys.stderr)
    for (system, call_id), row in list(results.items()):
        if "verified" in row:
            results[system + HELD_SUFFIX, call_id] = row | {"delivered": row["verified"]}
    print_report(
        calls, results, [name + suffix for name in args.systems for suffix in ("", HELD_SUFFIX)]
    )


if __name__ == "__main__":
    main()

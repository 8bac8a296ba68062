"""How many secrets stay in clear, how many ordinary numbers are blanked, and at what cost.

Usage: python benchmarks/blanking.py [DATA] [--exchanges FILE --misses] [--live]

The exchanges of data/secrets_held_out.txt, beside this file, are a test set, so `--misses` needs
another file of that format. The calls come from DATA/conversations/natcs_bank.jsonl.
"""

import argparse
import json
import re
import statistics
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from vouchsum.anchors.blanking import blank
from vouchsum.intake import from_native
from vouchsum.language.parsers.digits import find_digit_runs
from vouchsum.live.redaction import CallRedactor
from vouchsum.live.turns import build_conversation, validate_turn

HELD_OUT_PATH = Path(__file__).parent / "data/secrets_held_out.txt"
SPEAKERS = {"A": "agent", "C": "customer"}
MARKED_SPAN = re.compile(r"\[\[(.*?)\]\]|\{\{(.*?)\}\}")
MARK_LENGTH = 4  # characters that the brackets add to a span
TIMED_TURN_COUNT = 60


def has_clear_text(text: str) -> bool:
    return any(map(str.isalnum, text))


def is_card_ending(secret: str, result: str) -> bool:
    """The calls' labels cover a whole card number, but its last four digits are meant to stay."""
    secret_digits, clear_digits = (
        "".join(run.value for run in find_digit_runs(text, 1)) for text in (secret, result)
    )
    return len(secret_digits) > 12 and clear_digits == secret_digits[-4:]


def iter_outcomes(marked_text: str, blanked_text: str) -> Iterator[tuple[str, bool]]:
    """Yield the kind of each marked span, and whether any character of it is wrong."""
    for index, match in enumerate(MARKED_SPAN.finditer(marked_text)):
        start, end = match.start() - MARK_LENGTH * index, match.end() - MARK_LENGTH * (index + 1)
        result = blanked_text[start:end]
        yield ("secret", has_clear_text(result)) if match[1] else ("ordinary", result != match[2])


def blank_live(turns: list[dict], *, is_one_process: bool) -> list[str]:
    """Return the texts of a live call. A new redactor knows as little as another process does."""
    stored, redactor = {}, CallRedactor()
    for number, message in enumerate(turns):
        redactor = redactor if is_one_process else CallRedactor()
        turn = validate_turn(number, message)
        texts = redactor.redact_turns(stored, number, turn)
        stored[number] = turn
        stored |= {index: {**stored[index], "text": text} for index, text in texts.items()}
    return [turn.text for turn in build_conversation("call", stored, {}).turns]


def report_live(conversations: list[list[dict]], show_misses: bool) -> None:
    for label, is_one_process in (("one process", True), ("a process per turn", False)):
        difference_count = 0
        for turns in conversations:
            expected = [turn.text for turn in blank(from_native({"turns": turns})).turns]
            actual = blank_live(turns, is_one_process=is_one_process)
            difference_count += actual != expected
            for whole_text, live_text in zip(expected, actual, strict=True):
                if show_misses and whole_text != live_text:
                    print(f"  whole: {whole_text}\n   live: {live_text}")
        print(f"live in {label}: {difference_count} of {len(conversations)} differ from whole")


def report_exchanges(path: Path, show_misses: bool, compares_live: bool) -> None:
    error_counts, total_counts, conversations = Counter(), Counter(), []
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("#"):
            continue
        language, *lines = line.split(" | ")
        speakers, marked_texts = zip(*(item.split(": ", 1) for item in lines), strict=True)
        turns = [
            {"speaker": SPEAKERS[speaker], "text": MARKED_SPAN.sub(r"\1\2", text)}
            for speaker, text in zip(speakers, marked_texts, strict=True)
        ]
        conversations.append(turns)
        blanked = " | ".join(turn.text for turn in blank(from_native({"turns": turns})).turns)
        outcomes = list(iter_outcomes(" | ".join(marked_texts), blanked))
        for kind, is_error in outcomes:
            for group in (language, "all"):
                total_counts[kind, group] += 1
                error_counts[kind, group] += is_error
        if show_misses and any(is_error for _, is_error in outcomes):
            print(f"  {line}\n    {blanked}")
    for (kind, group), count in sorted(total_counts.items()):
        label = "secrets in clear" if kind == "secret" else "ordinary numbers blanked"
        error_count = error_counts[kind, group]
        print(f"{label:25} {group:4} {error_count:3} of {count:3} ({error_count / count:.1%})")
    if compares_live:
        report_live(conversations, show_misses)


def report_calls(path: Path, compares_live: bool) -> None:
    """A secret is in clear if its labelled words remain, or in part if only some were blanked."""
    counts, durations, conversations = Counter(), [], []
    for line in path.read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        conversation = from_native({key: case[key] for key in ("language", "turns")})
        conversations.append(case["turns"])
        start_time = time.process_time()
        blanked = blank(conversation)
        durations.append((time.process_time() - start_time) / len(conversation.turns))
        original_text, blanked_text = (
            "\n".join(turn.text for turn in item.turns) for item in (conversation, blanked)
        )
        counts["turns"] += len(conversation.turns)
        counts["changed"] += len(set(blanked.turns) - set(conversation.turns))
        for secret in case["secrets"]:
            matches = re.finditer(rf"(?<!\w){re.escape(secret)}(?!\w)", original_text)
            results = [blanked_text[slice(*match.span())] for match in matches]
            counts["secrets"] += 1
            counts["absent"] += not results
            counts["whole"] += secret in results
            counts["part"] += secret not in results and any(
                has_clear_text(result) and not is_card_ending(secret, result) for result in results
            )
    print(
        f"{path.name}: of {counts['secrets']} secrets, {counts['whole']} are in clear, "
        f"{counts['part']} more in part, and {counts['absent']} are not in the text; "
        f"{counts['changed']} of {counts['turns']} turns changed"
    )
    seconds = sorted(duration * TIMED_TURN_COUNT for duration in durations)
    print(
        f"CPU seconds per {TIMED_TURN_COUNT} turns: median {statistics.median(seconds):.2f}, "
        f"90th percentile {seconds[len(seconds) * 9 // 10]:.2f}"
    )
    if compares_live:
        report_live(conversations, show_misses=False)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path)
    parser.add_argument("--exchanges", type=Path, default=HELD_OUT_PATH)
    parser.add_argument("--misses", action="store_true", help="print each exchange with an error")
    parser.add_argument("--live", action="store_true", help="compare live calls with whole ones")
    arguments = parser.parse_args()
    if arguments.misses and arguments.exchanges == HELD_OUT_PATH:
        parser.error("--misses needs --exchanges: the default file is a test set")
    report_exchanges(arguments.exchanges, arguments.misses, arguments.live)
    if arguments.data:
        report_calls(arguments.data / "conversations/natcs_bank.jsonl", arguments.live)

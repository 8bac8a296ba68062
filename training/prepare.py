"""Write the training rows, one file per source, and validation.jsonl.xz.

Usage: python -m training.prepare OUTPUT_DIRECTORY [--public DIRECTORY] [--only SOURCE...]
"""

import argparse
import json
import lzma
import zlib
from collections import defaultdict
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from training import corpus, public_rows
from training.rows import build_row
from training.secret_rows import build_secret_rows

SCHEMA_SOURCES = ("sgd", "multiwoz", "abcd", "crosswoz")
OTHER_SOURCES = ("kdconv", "qaconv", "squad", "cmrc", "intents")
_LABELLED_SOURCES = ("labelled", "matters")


def get_source(dialogue: corpus.Dialogue) -> str:
    """Return the name under which `dialogue` is weighted in the training mix."""
    if dialogue.issues and dialogue.scenario != "bank_service":
        return "chats"
    if dialogue.scenario_values and dialogue.secrets is not None:
        return "calls"
    if dialogue.values or dialogue.options:
        return "open"
    return "short" if dialogue.claims or dialogue.scenario_values else "secrets"


def build_rows(source: str, dialogue: corpus.Dialogue) -> list[dict]:
    has_secret_rows = source in ("secrets", "validation") and dialogue.secrets is not None
    rows = list(build_secret_rows(dialogue)) if has_secret_rows else []
    return rows if source == "secrets" else [*rows, build_row(dialogue)]


def write_rows(path: Path, rows: Iterable[dict]) -> None:
    lines = [json.dumps(row, ensure_ascii=False, separators=(",", ":")) + "\n" for row in rows]
    with lzma.open(path, "wt", encoding="utf-8") as file:
        file.writelines(lines)
    print(f"{path}: {len(lines)} rows", flush=True)


def load_dialogues(public_directory: Path | None) -> dict[str, list[corpus.Dialogue]]:
    dialogues = corpus.load_corpus(public_directory)
    held_out_ids = {dialogue.id for dialogue in dialogues if dialogue.is_held_out}
    sources = defaultdict(list)
    for dialogue in dialogues:
        source = get_source(dialogue)
        if not dialogue.is_held_out:
            sources[source].append(dialogue)
            sources["secrets"] += [dialogue] if source in ("calls", "chats") else []
        elif source != "short" or zlib.crc32(dialogue.id.encode()) % 3 == 0:
            sources["validation"].append(dialogue)
    for name in _LABELLED_SOURCES if public_directory else ():
        examples = public_rows.read_examples(public_directory / f"{name}.jsonl.xz")
        sources[name] = [
            public_rows.to_dialogue(e) for e in examples if e["id"] not in held_out_ids
        ]
    return sources


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output_directory", type=Path)
    parser.add_argument("--public", type=Path, help="the directory of the public corpora")
    parser.add_argument("--only", nargs="+", metavar="SOURCE", help="write only these sources")
    options = parser.parse_args()
    options.output_directory.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor() as pool:
        for name, dialogues in load_dialogues(options.public).items():
            if not options.only or name in options.only:
                batches = pool.map(partial(build_rows, name), dialogues, chunksize=16)
                path = options.output_directory / f"{name}.jsonl.xz"
                write_rows(path, (row for batch in batches for row in batch))
    for name in (*SCHEMA_SOURCES, *OTHER_SOURCES) if options.public else ():
        if not options.only or name in options.only:
            examples = public_rows.read_examples(options.public / f"{name}.jsonl.xz")
            rows = public_rows.convert_examples(examples, name in SCHEMA_SOURCES)
            write_rows(options.output_directory / f"{name}.jsonl.xz", rows)


if __name__ == "__main__":
    main()

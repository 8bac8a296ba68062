"""Write the held-out dialogues of each shipped scenario as cases for `vouchsum eval`.

Usage: python -m training.cases OUTPUT_DIRECTORY [--public DIRECTORY] [--untrained FILE...]
"""

import argparse
import json
from collections import defaultdict
from datetime import datetime
from pathlib import Path

from training import corpus
from training.rendering import to_native
from training.scenario_fields import get_scenario
from vouchsum.core.scenario import Field
from vouchsum.drafting.note import is_main_request
from vouchsum.evaluation.matching import parse_gold_label
from vouchsum.fields.snapping import takes_span_text
from vouchsum.fields.types import get_type_spec
from vouchsum.language.segmentation import has_chinese

_ESSENTIAL_FRACTION = 0.5


def _shorten_quote(quote: str) -> list[str]:
    """Return the first and the last half of a passage, either of which identifies it."""
    parts = list(quote) if has_chinese(quote) else quote.split()
    count, separator = (
        max(round(len(parts) * _ESSENTIAL_FRACTION), 1),
        "" if has_chinese(quote) else " ",
    )
    return [separator.join(parts[:count]), separator.join(parts[-count:])]


def _build_labels(field: Field, values: list[str]) -> list:
    spec = get_type_spec(field.type)
    if spec.source == "quotation":
        return [{"said": part} for value in values for part in _shorten_quote(value)]
    is_verbatim = takes_span_text(field) or spec.resolved_key
    return [{"said": value} if is_verbatim else value for value in values]


def build_case(dialogue: corpus.Dialogue) -> dict:
    now = dialogue.started_at and datetime.fromisoformat(dialogue.started_at)
    expected = {}
    for name, field in get_scenario(dialogue.scenario).fields.items():
        values = [value for value, _ in dialogue.scenario_values.get(name, [])]
        labels = _build_labels(field, values)
        is_resolvable = now or not get_type_spec(field.type).needs_reference_time
        is_comparable = is_resolvable and not (field.is_list or field.fields)
        is_parsed = not labels or parse_gold_label(field, labels, now) is not None
        is_labelled = name not in dialogue.unlabelled_fields and (
            values or not is_main_request(field)
        )
        if is_comparable and is_parsed and is_labelled:
            expected[name] = labels or None
    claims = [
        {"text": claim.text, "supported": claim.error_kind is None, "kind": claim.error_kind}
        for claim in dialogue.claims
    ]
    issues = [{"request": i.request_turns, "answer": i.answer_turns} for i in dialogue.issues]
    labels = {"issues": issues} if issues else {}
    return (
        to_native(dialogue)
        | labels
        | {"tags": ["simulated"], "expected": expected, "claims": claims}
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output_directory", type=Path)
    parser.add_argument("--public", type=Path, help="the directory of the public corpora")
    parser.add_argument(
        "--untrained",
        type=Path,
        nargs="+",
        default=[],
        metavar="FILE",
        help="data files that the adapter has not learnt; their other dialogues add matters",
    )
    options = parser.parse_args()
    cases = defaultdict(list)
    for dialogue in corpus.load_corpus(options.public):
        has_scenario = dialogue.trade == "bank" or dialogue.trade.startswith("@")
        if dialogue.is_held_out and dialogue.scenario_values and has_scenario:
            cases[dialogue.scenario].append(build_case(dialogue))
    for path in options.untrained:
        for dialogue in corpus.parse_file(path, {})[0]:
            if dialogue.issues and not dialogue.is_held_out:
                cases[dialogue.scenario].append(build_case(dialogue) | {"expected": {}})
    options.output_directory.mkdir(parents=True, exist_ok=True)
    for scenario, group in cases.items():
        text = "".join(json.dumps(case, ensure_ascii=False) + "\n" for case in group)
        (options.output_directory / f"{scenario}.jsonl").write_text(text, "utf-8")


if __name__ == "__main__":
    main()

"""Fit fields/confidence.json on cases that the adapter was not trained on.

Usage: python -m training.calibrate FEATURES.jsonl [CASES.jsonl...] [--write]

Each CASES file needs a YAML file of the same name beside it, or the name of a shipped scenario.
The adapter knows the shipped scenarios' wording, so they count only for matters and passages, of
which the other scenarios have too few wrong candidates, and they are left out of the curves.
With CASES, the candidates' features are computed and saved; without, the saved ones are read.
The printed curves come from cross-validation: no scenario is scored with weights fitted on it.
"""

import argparse
import json
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

from vouchsum import Engine, read
from vouchsum.anchors.blanking import blank
from vouchsum.core.conversation import Conversation
from vouchsum.core.draft import Candidate
from vouchsum.core.resources import RESOURCE_DIRECTORY
from vouchsum.core.scenario import Field
from vouchsum.evaluation.issues import cites_issue
from vouchsum.evaluation.labels import Labels, read_labels
from vouchsum.evaluation.matching import matches_item
from vouchsum.fields.confidence import WEIGHTS_PATH, get_family
from vouchsum.verification.exact_checks.index import ConversationIndex
from vouchsum.verification.fields import verify_value
from vouchsum.verification.findings import MODEL_FINDING_CODES

_SPAN_FEATURES = ("weakest", "support", "presence", "span", "is_shared")
FEATURES = {
    "option": ("share", "support", "disagreement", "is_boolean", "is_optional"),
    "anchor": _SPAN_FEATURES,
    "text": _SPAN_FEATURES,
    "passage": ("weakest", "support", "presence", "span"),
    "issue": (
        *("request", "request_ratio", "request_length", "request_evidence"),
        *("answer", "answer_span", "answer_evidence"),
        *("is_unanswered", "is_aside", "is_interrupted", "turn_count"),
    ),
    "item": ("support", "presence", "span_ratio", "is_incomplete"),
}
_SHIPPED_FAMILIES = ("issue", "passage")
_L2_PENALTY = 1.0
_NEWTON_STEPS = 25
_FOLD_COUNT = 6
_BIN_EDGES = (0, 0.1, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.98, 1.0001)
_THRESHOLDS = (0.5, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95)


def _is_correct(field: Field, candidate: Candidate, labels: Labels) -> bool:
    if get_family(field) == "issue":
        turns = {span.turn for span in candidate.spans}
        return any(cites_issue(turns, label) for label in labels.issues)
    return matches_item(field, candidate.value, labels.get_accepted_labels(field), labels.now)


def collect_samples(engine: Engine, conversation: Conversation) -> Iterator[dict]:
    """Yield one sample per labelled field, with its candidates and their exact findings."""
    scenario, context = engine.scenario, engine.pipeline.build_context(blank(conversation))
    index, labels = ConversationIndex(context), read_labels(scenario, conversation)
    expected = {scenario.fields[name]: values for name, values in labels.required.items()}
    for field in scenario.fields.values():
        if labels.issues and get_family(field) == "issue":
            expected[field] = [sorted(label.request) for label in labels.issues]
    for field, ranking in zip(
        expected, context.extractor.rank_candidates([*expected]), strict=True
    ):
        candidates = [
            {
                "value": scored.candidate.value,
                "turns": [span.turn for span in scored.candidate.spans],
                "features": scored.features,
                "is_correct": _is_correct(field, scored.candidate, labels),
                "codes": sorted(set(claim.codes) - MODEL_FINDING_CODES),
            }
            for scored in ranking
            for claim in [verify_value(field, scored.candidate, context, index)]
        ]
        yield {
            "scenario": scenario.name,
            "id": conversation.id,
            "field": field.name,
            "family": get_family(field),
            "is_list": field.is_list,
            "expected": expected[field],
            "candidates": candidates,
        }


def compute_samples(paths: Sequence[Path]) -> Iterator[dict]:
    for path in paths:
        scenario = path.with_suffix(".yaml")
        engine = Engine(scenario if scenario.exists() else path.stem, model="none")
        for samples in engine.each(lambda one, e=engine: list(collect_samples(e, one)), read(path)):
            yield from samples


def is_shipped(sample: dict) -> bool:
    return (RESOURCE_DIRECTORY / "scenarios" / f"{sample['scenario']}.yaml").exists()


def _build_matrix(candidates: Sequence[dict], family: str) -> np.ndarray:
    rows = [[1, *(c["features"].get(name, 0) for name in FEATURES[family])] for c in candidates]
    return np.array(rows, float).reshape(len(rows), len(FEATURES[family]) + 1)


def fit_weights(samples: Sequence[dict]) -> dict[str, np.ndarray]:
    """Fit one L2-regularised logistic regression per family, by Newton's method."""
    fitted = {}
    for family in FEATURES:
        of_family = (c for s in samples if s["family"] == family for c in s["candidates"])
        candidates = [candidate for candidate in of_family if not candidate["codes"]]
        matrix, targets = _build_matrix(candidates, family), [c["is_correct"] for c in candidates]
        weights = np.zeros(matrix.shape[1])
        for _ in range(_NEWTON_STEPS):
            predicted = 1 / (1 + np.exp(-matrix @ weights))
            gradient = matrix.T @ (predicted - targets) + _L2_PENALTY * weights
            hessian = (matrix.T * predicted * (1 - predicted)) @ matrix
            weights -= np.linalg.solve(hessian + _L2_PENALTY * np.eye(len(weights)), gradient)
        fitted[family] = weights
    return fitted


def predict_held_out(samples: Sequence[dict]) -> None:
    """Set each candidate's `confidence` from weights that were fitted on other scenarios."""
    scenarios = sorted({sample["scenario"] for sample in samples})
    for fold in range(_FOLD_COUNT):
        held_out = scenarios[fold::_FOLD_COUNT]
        weights = fit_weights([sample for sample in samples if sample["scenario"] not in held_out])
        for sample in (sample for sample in samples if sample["scenario"] in held_out):
            logits = (
                _build_matrix(sample["candidates"], sample["family"]) @ weights[sample["family"]]
            )
            for candidate, logit in zip(sample["candidates"], logits, strict=True):
                candidate["confidence"] = 0 if candidate["codes"] else 1 / (1 + np.exp(-logit))


def list_proposals(samples: Sequence[dict]) -> list[dict]:
    """Return each field's best candidate, or every item of a list."""
    return [
        candidate
        for sample in samples
        for candidate in sorted(sample["candidates"], key=lambda c: -c["confidence"])[
            : None if sample["is_list"] else 1
        ]
    ]


def print_curves(samples: Sequence[dict]) -> None:
    proposals = list_proposals(samples)
    confidences = np.array([proposal["confidence"] for proposal in proposals])
    is_correct = np.array([proposal["is_correct"] for proposal in proposals])
    print("| Confidence | Values | Mean confidence | Correct |\n| --- | --- | --- | --- |")
    for low, high in pairwise(_BIN_EDGES):
        if (in_bin := (low <= confidences) & (confidences < high)).any():
            means = f"{confidences[in_bin].mean():.1%} | {is_correct[in_bin].mean():.1%}"
            print(f"| {low:.2f} to {high:.2f} | {in_bin.sum()} | {means} |")
    expected_count = sum(len(sample["expected"]) for sample in samples)
    print(
        f"\n| Threshold | Found, of {expected_count} | Wrong among accepted |\n| --- | --- | --- |"
    )
    for threshold in _THRESHOLDS:
        accepted = is_correct[confidences >= threshold]
        print(
            f"| {threshold} | {accepted.sum() / expected_count:.1%} | {1 - accepted.mean():.1%} |"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("features", type=Path)
    parser.add_argument("cases", type=Path, nargs="*")
    parser.add_argument("--write", action="store_true", help="replace the shipped weights")
    options = parser.parse_args()
    if options.cases:
        lines = [
            json.dumps(sample, ensure_ascii=False) for sample in compute_samples(options.cases)
        ]
        options.features.write_text("\n".join(lines), "utf-8")
    samples = list(map(json.loads, options.features.read_text("utf-8").splitlines()))
    samples = [s for s in samples if s["family"] in _SHIPPED_FAMILIES or not is_shipped(s)]
    predict_held_out(samples)
    print_curves([sample for sample in samples if not is_shipped(sample)])
    weights = {
        family: dict(zip(("bias", *FEATURES[family]), values.round(3).tolist(), strict=True))
        for family, values in fit_weights(samples).items()
    }
    if options.write:
        WEIGHTS_PATH.write_text(json.dumps(weights, indent=2) + "\n")


if __name__ == "__main__":
    main()

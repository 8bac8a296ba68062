"""Calibrated confidence: a logistic model of the local model's signals, per kind of field.

training/calibrate.py fits the weights on scenarios that the model was not trained on.
"""

import json
import math
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from vouchsum.core.draft import Candidate, ScoredCandidate
from vouchsum.core.entailment import THRESHOLDS
from vouchsum.core.scenario import Field
from vouchsum.fields.comparison import is_equivalent
from vouchsum.fields.snapping import PointedValue, takes_span_text
from vouchsum.fields.types import get_type_spec

WEIGHTS_PATH = Path(__file__).with_name("confidence.json")
_MIN_PROBABILITY = 1e-3
_FULL_SPAN_RATIO = 0.25


@cache
def load_weights() -> dict[str, dict[str, float]]:
    weights: dict[str, dict[str, float]] = json.loads(WEIGHTS_PATH.read_text())
    return weights


def get_family(field: Field) -> str:
    """Return the name of the weights that apply to `field`."""
    if field.options:
        return "option"
    if get_type_spec(field.type).build_parts:
        return "issue"
    if field.is_list or field.fields:
        return "item"
    if get_type_spec(field.type).source == "quotation":
        return "passage"
    return "text" if takes_span_text(field) else "anchor"


def get_threshold(field: Field) -> float:
    """Return the confidence at which a value of `field` is supported."""
    return THRESHOLDS.issue if get_family(field) == "issue" else THRESHOLDS.field


def to_logit(probability: float) -> float:
    clipped = min(max(probability, _MIN_PROBABILITY), 1 - _MIN_PROBABILITY)
    return math.log(clipped / (1 - clipped))


def to_probability(logit: float) -> float:
    return 1 / (1 + math.exp(-logit))


def compute_span_ratio(field: Field, candidate: Candidate, values: Sequence[PointedValue]) -> float:
    """Return the log of the pointer's probability for `candidate` over that of its best value.

    Unlike the probability itself, this does not fall with the number of items in a list. The
    pointer divides its probability unevenly among true items, so a ratio near 1 counts as 1.
    """
    own = sum(v.probability for v in values if is_equivalent(field, v.candidate, candidate))
    best = max((value.probability for value in values), default=1)
    return math.log(min(max(own / best / _FULL_SPAN_RATIO, _MIN_PROBABILITY), 1))


def compute_confidence(field: Field, features: Mapping[str, float]) -> float:
    weights = load_weights()[get_family(field)]
    terms = (weight * features.get(name, 0) for name, weight in weights.items() if name != "bias")
    return to_probability(weights["bias"] + sum(terms))


def is_possible(scored: ScoredCandidate) -> bool:
    """Return whether leaving this value out of a summary could be an omission.

    Alternatives lower each other's confidence, so the statement's own support also counts.
    """
    presence = to_probability(scored.features.get("presence", math.inf))
    return max(scored.confidence, min(scored.result.support, presence)) >= THRESHOLDS.omission

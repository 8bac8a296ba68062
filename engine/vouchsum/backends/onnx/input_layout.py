"""Positions and attention masks of the entailment model. Training uses the same constants.

The premise is encoded once, by itself. Up to `FULL_ATTENTION_TOKENS` it is one block. A longer one
is split into blocks of `BLOCK_TOKENS`, each of which attends to itself and to the previous block.

A query attends to the premise and to its own tokens, so its result does not depend on the other
queries in its batch, except for rounding. All query tokens are at the same distance from a given
premise token. That makes the relative-position terms a property of the premise, computed once.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

CLS, SEP = 1, 2
LAYER_COUNT = HEAD_COUNT = 12
HEAD_SIZE = 64
FULL_ATTENTION_TOKENS = 704
BLOCK_TOKENS = 256
MAX_VISIBLE_TOKENS = 3072  # the longest premise in training
QUERY_POSITION = 480  # of a query's first token, counted from its [CLS]
MASKED = -1e4
_TABLE_SIZE = 512
_EXACT_DISTANCE = 128  # DeBERTa's table is logarithmic beyond this distance
_MAX_DISTANCE = 511
_MIN_PREMISE_DISTANCE = 8
_BATCH_TOKENS = 160  # attention between the queries of a batch is masked, so it is wasted work


@dataclass(frozen=True)
class ModelInputs:
    tokens: NDArray[np.int64]
    buckets: NDArray[np.int32]  # tokens × keys; the keys are the previous block's, then these
    heads: NDArray[np.int64]  # the index of each [CLS]


def _get_table_rows(distances: NDArray[np.int64]) -> NDArray[np.int64]:
    """Return the row of DeBERTa's relative-position table for each distance."""
    size = np.abs(distances).clip(min=_EXACT_DISTANCE)
    ratio = np.log(size / _EXACT_DISTANCE) / np.log(_MAX_DISTANCE / _EXACT_DISTANCE)
    logarithmic = (np.ceil(ratio * (_EXACT_DISTANCE - 1)) + _EXACT_DISTANCE) * np.sign(distances)
    rows = np.where(size > _EXACT_DISTANCE, logarithmic, distances) + _TABLE_SIZE // 2
    clipped: NDArray[np.int64] = np.clip(rows, 0, _TABLE_SIZE - 1).astype(np.int64)
    return clipped


# Attention costs one product per bucket, so distances above 24 are rounded to 20 values a side.
_POSITIVE = np.concatenate([np.arange(1, 24), np.geomspace(24, _MAX_DISTANCE, 21).round()])
_BUCKET_DISTANCES = np.concatenate([-_POSITIVE[::-1], [0], _POSITIVE]).astype(np.int64)
BUCKET_ROWS = _get_table_rows(_BUCKET_DISTANCES)
MASKED_BUCKET = len(BUCKET_ROWS)  # of a key that belongs to another query
_DISTANCES = np.arange(-_MAX_DISTANCE, _MAX_DISTANCE + 1)
_NEAREST_BUCKET = np.abs(_DISTANCES[:, None] - _BUCKET_DISTANCES).argmin(1).astype(np.int32)


def get_buckets(distances: NDArray[np.int64]) -> NDArray[np.int32]:
    """Return the index in `BUCKET_ROWS` for each (query position - key position)."""
    buckets: NDArray[np.int32] = _NEAREST_BUCKET.take(distances + _MAX_DISTANCE, mode="clip")
    return buckets


def get_premise_rows(token_count: int) -> NDArray[np.int64]:
    """Return the table row for the distance from a query to each premise token."""
    remaining = np.arange(token_count, 0, -1)
    scaled = remaining * QUERY_POSITION // max(token_count, QUERY_POSITION)
    return _get_table_rows(scaled + _MIN_PREMISE_DISTANCE)


def get_query_positions(token_count: int) -> list[int]:
    """Return the positions of [CLS], a query of `token_count` tokens, and [SEP]."""
    return [0, *range(QUERY_POSITION, QUERY_POSITION + token_count + 1)]


def build_block_inputs(tokens: Sequence[int], previous_length: int) -> ModelInputs:
    positions = np.arange(previous_length + len(tokens))
    buckets = get_buckets(positions[previous_length:, None] - positions)
    return ModelInputs(np.array(tokens), buckets, positions[:1])


def build_query_inputs(queries: Sequence[Sequence[int]]) -> ModelInputs:
    tokens = np.array([token for query in queries for token in (CLS, *query, SEP)])
    positions = np.concatenate([get_query_positions(len(query)) for query in queries])
    owners = np.cumsum(positions == 0)
    buckets = get_buckets(positions[:, None] - positions)
    buckets[owners[:, None] != owners] = MASKED_BUCKET
    return ModelInputs(tokens, buckets, np.flatnonzero(positions == 0))


def split_batches(sequences: Sequence[Sequence[int]]) -> Iterator[list[Sequence[int]]]:
    """Yield batches of about equal size, since each run costs as much as a dozen tokens."""
    total = sum(len(sequence) + 2 for sequence in sequences)
    batch_size = total / max(round(total / _BATCH_TOKENS), 1)
    batch: list[Sequence[int]] = []
    token_count = 0
    for sequence in sequences:
        batch.append(sequence)
        token_count += len(sequence) + 2
        if token_count >= batch_size:
            yield batch
            batch, token_count = [], 0
    if batch:
        yield batch

"""The local entailment model: encode a premise once, then answer any number of queries on it."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple
from weakref import ref

import numpy as np

from vouchsum.backends.model_files import ENTAILMENT_MODEL, hash_file, locate_model
from vouchsum.backends.onnx.input_layout import (
    HEAD_COUNT,
    HEAD_SIZE,
    LAYER_COUNT,
    ModelInputs,
    build_block_inputs,
    build_query_inputs,
    get_premise_rows,
    split_batches,
)
from vouchsum.backends.onnx.session import Array, OnnxSession
from vouchsum.backends.tokenizer import load_tokenizer

_LAYERS = range(LAYER_COUNT)
_BLOCK_OUTPUTS = [f"{name}{layer}" for name in ("keys", "values") for layer in _LAYERS]
_EMPTY_INPUTS = {
    f"{name}{layer}": np.zeros((HEAD_COUNT, 0, size), np.float32)
    for name, size in [
        ("premise_keys", HEAD_SIZE + 2),
        ("premise_values", HEAD_SIZE),
        ("past_keys", HEAD_SIZE),
        ("past_values", HEAD_SIZE),
    ]
    for layer in _LAYERS
} | {"pointer_keys": np.zeros((1, HEAD_COUNT * HEAD_SIZE), np.float32)}


def get_adapter_path() -> Path:
    default_path = Path(__file__).with_name("adapter.safetensors")
    return Path(os.environ.get("VOUCHSUM_ADAPTER") or default_path)


@cache
def get_model_provenance() -> dict[str, str]:
    """Identify the model without loading it."""
    return {
        "model": ENTAILMENT_MODEL.repository,
        "revision": ENTAILMENT_MODEL.revision,
        "adapter": hash_file(get_adapter_path()),
    }


@dataclass(frozen=True, eq=False)
class EncodedBlock:
    """One array per layer, of shape [head, token, HEAD_SIZE]."""

    keys: Sequence[Array]
    values: Sequence[Array]

    @property
    def token_count(self) -> int:
        return int(self.keys[0].shape[1])


class EncodedPremise:
    """Concatenated blocks, with the relative-position terms added to their keys.

    A key has two more components: its position bias, and a flag. Only an extra last token has the
    flag set. It stands for a query's own tokens, and has no other content.
    """

    def __init__(self, token_count: int) -> None:
        shape = LAYER_COUNT, HEAD_COUNT, token_count + 1
        self._keys = np.zeros((*shape, HEAD_SIZE + 2), np.float32)
        self._keys[:, :, -1, -1] = 1
        self._values = np.zeros((*shape, HEAD_SIZE), np.float32)
        self._rows = get_premise_rows(token_count)
        self._layout: list[tuple[int, ref[EncodedBlock]]] = []  # each block's first token index
        self.pointer_keys = np.zeros((token_count, HEAD_COUNT * HEAD_SIZE), np.float32)
        self.inputs: dict[str, Array] = {"pointer_keys": self.pointer_keys}
        self.inputs |= {f"premise_keys{layer}": self._keys[layer] for layer in _LAYERS}
        self.inputs |= {f"premise_values{layer}": self._values[layer] for layer in _LAYERS}

    def set_blocks(self, blocks: Sequence[EncodedBlock], position_tables: Array) -> None:
        """Copy each of `blocks` that is not already at its position."""
        starts = accumulate((block.token_count for block in blocks[:-1]), initial=0)
        layout = []
        for start, block in zip(starts, blocks, strict=True):
            layout.append((start, ref(block)))
            if layout[-1] not in self._layout:
                self._copy_block(block, slice(start, start + block.token_count), position_tables)
        self._layout = layout

    def _copy_block(self, block: EncodedBlock, tokens: slice, position_tables: Array) -> None:
        for layer, (keys, values) in enumerate(zip(block.keys, block.values, strict=True)):
            position_queries, position_keys = position_tables[layer].take(self._rows[tokens], 2)
            extended = self._keys[layer, :, tokens]
            np.add(keys, position_keys, out=extended[..., :HEAD_SIZE])
            np.einsum("htd,htd->ht", keys, position_queries, out=extended[..., HEAD_SIZE])
            self._values[layer, :, tokens] = values
        self.pointer_keys[tokens] = block.keys[-1].transpose(1, 0, 2).reshape(block.token_count, -1)


class QueryOutputs(NamedTuple):
    verdicts: Array  # probabilities [query, (entailment, neutral, contradiction)]
    outcomes: Array  # probabilities [query, outcome of a matter]
    pointers: Array  # logits [query, (evidence, start, end), premise token]
    states: Array  # the last hidden state [query, width]


class EntailmentModel:
    def __init__(self) -> None:
        self._session = OnnxSession(ENTAILMENT_MODEL, get_adapter_path())
        positions_path = self._session.directory / "positions.npy"
        self._position_tables = np.asarray(np.load(positions_path, mmap_mode="r"))
        self.tokenizer = load_tokenizer(locate_model(ENTAILMENT_MODEL))

    def _run(self, outputs: list[str], inputs: ModelInputs, state: dict[str, Array]) -> list[Array]:
        key_count = inputs.buckets.shape[1]
        layout: dict[str, Array] = {
            "buckets": inputs.buckets,
            # The index of each pair in a flattened table of buckets × keys.
            "cells": inputs.buckets * key_count + np.arange(key_count, dtype=np.int32),
            "has_premise": np.array("premise_keys0" in state),
            "heads": inputs.heads,
        }
        return self._session.run_graph(outputs, inputs.tokens, _EMPTY_INPUTS | state | layout)

    def encode_block(self, tokens: Sequence[int], previous: EncodedBlock | None) -> EncodedBlock:
        state: dict[str, Array] = {}
        if previous:
            state |= {f"past_keys{layer}": previous.keys[layer] for layer in _LAYERS}
            state |= {f"past_values{layer}": previous.values[layer] for layer in _LAYERS}
        inputs = build_block_inputs(tokens, previous.token_count if previous else 0)
        outputs = self._run(_BLOCK_OUTPUTS, inputs, state)
        return EncodedBlock(outputs[:LAYER_COUNT], outputs[LAYER_COUNT:])

    def build_premise(
        self, blocks: Sequence[EncodedBlock], reusable: EncodedPremise | None = None
    ) -> EncodedPremise:
        """Return the premise of `blocks`. It overwrites `reusable` if that has the same length."""
        token_count = sum(block.token_count for block in blocks)
        if reusable is None or len(reusable.pointer_keys) != token_count:
            reusable = EncodedPremise(token_count)
        reusable.set_blocks(blocks, self._position_tables)
        return reusable

    def score_queries(
        self, premise: EncodedPremise, queries: Sequence[Sequence[int]]
    ) -> QueryOutputs:
        results = [
            self._run(list(QueryOutputs._fields), build_query_inputs(batch), premise.inputs)
            for batch in split_batches(queries)
        ]
        verdicts, outcomes, logits, states = map(np.concatenate, zip(*results, strict=True))
        pointers = logits.reshape(len(queries), -1, len(premise.pointer_keys))
        return QueryOutputs(verdicts, outcomes, pointers, states)

"""The entailment model in torch, with a trainable adapter. It matches the engine's ONNX graph."""

import math
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from torch.nn import functional

from vouchsum.backends.onnx.input_layout import (
    BLOCK_TOKENS,
    BUCKET_ROWS,
    FULL_ATTENTION_TOKENS,
    HEAD_COUNT,
    HEAD_SIZE,
    LAYER_COUNT,
    MASKED,
    SEP,
    get_buckets,
)

WIDTH = HEAD_COUNT * HEAD_SIZE
RANK = 48
DROPOUT = 0.1
_SCALE = 1 / math.sqrt(3 * HEAD_SIZE)
_PROJECTIONS = [f"attention.self.{name}_proj" for name in ("query", "key", "value")]
_LINEARS = [*_PROJECTIONS, "attention.output.dense", "intermediate.dense", "output.dense"]
_NORMS = ["attention.output.LayerNorm", "output.LayerNorm"]
_POINTERS = ["pointer", "start", "end"]
_HEAD_SHAPES = {"outcome": (5, WIDTH), "secret.hidden": (128, WIDTH), "secret.output": (1, 128)}
_MAX_DISTANCE = 1024


class Network:
    """`adapter` holds every trainable tensor, under the names that the engine loads."""

    def __init__(self, checkpoint: Path, device: str) -> None:
        weights = load_file(checkpoint, device)
        self.base = {name.removeprefix("deberta."): w.float() for name, w in weights.items()}
        self.adapter: dict[str, torch.Tensor] = {}
        self.device, self.is_training = device, False
        self._add_adapter_weights()
        table = self._normalize(self.base["encoder.rel_embeddings.weight"], "encoder.LayerNorm")
        self._position_tables = [
            [
                self._apply_linear(table, f"encoder.layer.{layer}.{name}").view(
                    -1, HEAD_COUNT, HEAD_SIZE
                )
                for name in _PROJECTIONS[:2]
            ]
            for layer in range(LAYER_COUNT)
        ]
        buckets = get_buckets(np.arange(-_MAX_DISTANCE, _MAX_DISTANCE + 1))
        self._buckets = torch.from_numpy(buckets).long().to(device)
        self._bucket_rows = torch.from_numpy(BUCKET_ROWS).to(device)

    def _add_adapter_weights(self) -> None:
        layers = [f"encoder.layer.{layer}." for layer in range(LAYER_COUNT)]
        weights = {}
        for name in [*(layer + name for layer in layers for name in _LINEARS), "pooler.dense"]:
            output_size, input_size = self.base[f"{name}.weight"].shape
            weights[f"{name}.down"] = torch.randn(RANK, input_size) / math.sqrt(input_size)
            weights[f"{name}.up"] = torch.zeros(output_size, RANK)
        for name in [*(layer + name for layer in layers for name in _NORMS), "classifier"]:
            for part in ("weight", "bias"):
                weights[f"{name}.{part}"] = self.base[f"{name}.{part}"].clone()
        for name in _POINTERS:
            weights[f"{name}.weight"] = self.base[f"{layers[-1]}{_PROJECTIONS[0]}.weight"] / 4
        for name, shape in _HEAD_SHAPES.items():
            weights[f"{name}.weight"] = torch.randn(shape) * 0.01
            weights[f"{name}.bias"] = torch.zeros(shape[0])
        weights["secret.output.bias"] -= 4  # few tokens are secrets
        self.adapter = {name: w.to(self.device).requires_grad_() for name, w in weights.items()}

    def load_adapter(self, path: Path) -> None:
        """Tensors that the file lacks keep their initial values."""
        for name, weight in load_file(path, self.device).items():
            self.adapter[name].data.copy_(weight)

    def freeze_layers(self, layer_count: int) -> None:
        """Stop training the lowest `layer_count` layers, which then need no backward pass."""
        prefixes = tuple(f"encoder.layer.{layer}." for layer in range(layer_count))
        for name, weight in self.adapter.items():
            weight.requires_grad_(not name.startswith(prefixes))

    def save_adapter(self, path: Path) -> None:
        save_file({name: w.detach().half().cpu() for name, w in self.adapter.items()}, path)

    def _get_weights(self, name: str) -> list[torch.Tensor]:
        source = self.adapter if f"{name}.weight" in self.adapter else self.base
        return [source[f"{name}.weight"], source[f"{name}.bias"]]

    def _normalize(self, states: torch.Tensor, name: str) -> torch.Tensor:
        return functional.layer_norm(states.float(), (WIDTH,), *self._get_weights(name), 1e-7)

    def _apply_linear(self, states: torch.Tensor, name: str) -> torch.Tensor:
        return functional.linear(states, *self._get_weights(name))

    def _apply_adapted(self, states: torch.Tensor, name: str) -> torch.Tensor:
        weight, bias = self._get_weights(name)
        up, down = self.adapter[f"{name}.up"], self.adapter[f"{name}.down"]
        if self.device == "cpu" and up.requires_grad:  # avoids the gradient of the whole matrix
            return functional.linear(states, weight, bias) + states @ down.T @ up.T
        return functional.linear(states, weight + up @ down, bias)

    def _get_buckets(
        self, query_positions: torch.Tensor, key_positions: torch.Tensor
    ) -> torch.Tensor:
        distances = query_positions[..., :, None] - key_positions[..., None, :]
        return self._buckets[distances + _MAX_DISTANCE]

    def _build_premise_layout(self, batch: dict, dtype: torch.dtype) -> tuple:
        """Return the one-hot buckets [block token, key, bucket] and the key mask of each block."""
        is_visible = batch["premise"] > 0
        length = is_visible.shape[1]
        positions = torch.arange(length, device=self.device)
        key_positions = positions
        if length > FULL_ATTENTION_TOKENS:
            own = is_visible.view(len(is_visible), -1, BLOCK_TOKENS)
            previous = (
                functional.pad(own[:, :-1], (0, 0, 1, 0)) & ~batch["is_independent"][:, None, None]
            )
            is_visible = torch.cat([previous, own], 2).flatten(0, 1)
            key_positions = positions[: 2 * BLOCK_TOKENS]
            positions = key_positions[BLOCK_TOKENS:]
        one_hot = functional.one_hot(self._get_buckets(positions, key_positions), len(BUCKET_ROWS))
        return one_hot.to(dtype), (~is_visible * MASKED).to(dtype)[:, None, None]

    def _attend_premise(self, projections: list, layer: int, layout: tuple) -> torch.Tensor:
        one_hot, mask = layout
        row_count, length = projections[0].shape[:2]
        block_tokens = len(one_hot)
        queries, keys, values = (p.unflatten(1, (-1, block_tokens)) for p in projections)
        if one_hot.shape[1] > block_tokens:
            keys, values = (
                torch.cat([functional.pad(own[:, :-1], (0, 0, 0, 0, 0, 0, 1, 0)), own], 2)
                for own in (keys, values)
            )
        queries, keys, values = (p.flatten(0, 1) for p in (queries, keys, values))
        to_content, to_position = self._score_positions(queries, keys, layer)
        # A one-hot product, unlike a gather, needs no atomic additions in the backward pass.
        bias = torch.einsum("bihc,ijc->bhij", to_position, one_hot)
        bias = bias + torch.einsum("bjhc,ijc->bhij", to_content, one_hot) + mask
        return _attend(queries, keys, values, bias).reshape(row_count, length, WIDTH)

    def _score_positions(self, queries: torch.Tensor, keys: torch.Tensor, layer: int) -> list:
        """Return each key's and each query's score against every bucket."""
        tables = [table[self._bucket_rows] * _SCALE for table in self._position_tables[layer]]
        return [
            torch.einsum("bthd,chd->bthc", states, table)
            for states, table in zip((keys, queries), tables, strict=True)
        ]

    def _build_query_layout(self, batch: dict, dtype: torch.dtype) -> tuple:
        positions = batch["positions"]
        owners = (positions == 0).cumsum(1)
        is_visible = owners[:, :, None] == owners[:, None]
        # Masked pairs get varied buckets, so that atomic additions do not collide.
        indexes = torch.arange(positions.shape[1], device=self.device)
        varied = (indexes[:, None] + indexes) % len(BUCKET_ROWS)
        buckets = torch.where(is_visible, self._get_buckets(positions, positions), varied)
        masks = [
            (~visible * MASKED).to(dtype)[:, None] for visible in (is_visible, batch["premise"] > 0)
        ]
        return buckets[:, None].expand(-1, HEAD_COUNT, -1, -1), *masks, batch["rows"]

    def _attend_queries(self, own: list, premise: list, layer: int, layout: tuple) -> torch.Tensor:
        buckets, own_mask, premise_mask, rows = layout
        queries, keys, values = own
        _, premise_keys, premise_values = premise
        to_content, to_position = self._score_positions(queries, keys, layer)
        own_bias = to_position.transpose(1, 2).gather(3, buckets) + own_mask
        own_bias = own_bias + to_content.permute(0, 2, 3, 1).gather(2, buckets)
        position_queries, position_keys = (
            t.to(keys.dtype)[rows] for t in self._position_tables[layer]
        )
        key_bias = ((position_queries * premise_keys).sum(-1).mT * _SCALE + premise_mask).to(
            keys.dtype
        )
        bias = torch.cat([key_bias[:, :, None].expand(-1, -1, keys.shape[1], -1), own_bias], 3)
        keys = torch.cat([premise_keys + position_keys, keys], 1)
        return _attend(queries, keys, torch.cat([premise_values, values], 1), bias).flatten(2)

    def _finish_layer(
        self, states: torch.Tensor, context: torch.Tensor, prefix: str
    ) -> torch.Tensor:
        update = self._apply_adapted(context, prefix + _LINEARS[3])
        states = states + functional.dropout(update, DROPOUT, self.is_training)
        states = self._normalize(states, prefix + _NORMS[0])
        hidden = functional.gelu(self._apply_adapted(states, prefix + _LINEARS[4]))
        update = self._apply_adapted(hidden, prefix + _LINEARS[5])
        states = states + functional.dropout(update, DROPOUT, self.is_training)
        return self._normalize(states, prefix + _NORMS[1])

    def compute_logits(self, batch: dict) -> dict[str, torch.Tensor]:
        """Return the logits of `verdicts` and `outcomes` [row, query, class], of `pointers`
        [pointer, row, query, premise token] and of `secrets` [row, premise token]."""
        length = batch["premise"].shape[1]
        dtype = torch.bfloat16 if torch.is_autocast_enabled(self.device) else torch.float32
        premise_layout = self._build_premise_layout(batch, dtype)
        query_layout = self._build_query_layout(batch, dtype)
        tokens = torch.cat([batch["premise"], batch["queries"]], 1)
        states = self.base["embeddings.word_embeddings.weight"][tokens]
        states = self._normalize(states, "embeddings.LayerNorm")
        for layer in range(LAYER_COUNT):
            prefix = f"encoder.layer.{layer}."
            projected = [self._apply_adapted(states, prefix + name) for name in _PROJECTIONS]
            heads = [p.unflatten(2, (HEAD_COUNT, HEAD_SIZE)) for p in projected]
            premise, own = zip(
                *(p.split([length, p.shape[1] - length], 1) for p in heads), strict=True
            )
            context = self._attend_queries(own, premise, layer, query_layout)
            if layer < LAYER_COUNT - 1:
                context = torch.cat(
                    [self._attend_premise(premise, layer, premise_layout), context], 1
                )
            else:  # only the state of each [CLS] is used from here on
                indexes = batch["heads"][:, :, None].expand(-1, -1, WIDTH)
                states, context = states[:, length:].gather(1, indexes), context.gather(1, indexes)
            states = self._finish_layer(states, context, prefix)
        return self._apply_heads(states, projected[1][:, :length], batch["premise"] > SEP)

    def _apply_heads(self, states: torch.Tensor, keys: torch.Tensor, is_text: torch.Tensor) -> dict:
        pooled = functional.gelu(self._apply_adapted(states, "pooler.dense"))
        vectors = torch.stack(
            [functional.linear(states, self.adapter[f"{n}.weight"]) for n in _POINTERS]
        )
        pointers = (vectors @ keys.mT).float() / math.sqrt(WIDTH)
        hidden = functional.relu(self._apply_linear(keys, "secret.hidden"))
        return {
            "verdicts": self._apply_linear(pooled, "classifier").float(),
            "outcomes": self._apply_linear(states, "outcome").float(),
            "pointers": pointers.masked_fill(~is_text[:, None], MASKED),
            "secrets": self._apply_linear(hidden, "secret.output")[..., 0].float(),
        }


def _attend(
    queries: torch.Tensor, keys: torch.Tensor, values: torch.Tensor, bias: torch.Tensor
) -> torch.Tensor:
    """The inputs and the result are [row, token, head, HEAD_SIZE]."""
    by_head = (states.transpose(1, 2) for states in (queries, keys, values))
    context = functional.scaled_dot_product_attention(*by_head, bias.contiguous(), scale=_SCALE)
    return context.transpose(1, 2)

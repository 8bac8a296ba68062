"""Fit the adapter's secret head on a CPU, on the frozen encoder's states.

Usage: python -m training.fit_secret_head ROW_DIRECTORY ADAPTER [--windows N]
"""

import argparse
import json
import lzma
import random
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import load_file, save_file

from vouchsum.anchors.blanking.tagging import MAX_CONTEXT_CHARS
from vouchsum.backends.onnx.entailment import get_adapter_path
from vouchsum.backends.onnx.secret_tagger import encode_last_line

_HIDDEN_SIZE = 128
_EPOCH_COUNT = 30
_BATCH_TOKENS = 256
_MAX_TURN_CHARS = 160


def select_rows(path: Path, count: int) -> list[dict]:
    """Return `count` short windows, half of them with a secret."""
    rows = [json.loads(line) for line in lzma.decompress(path.read_bytes()).splitlines()]
    rows = [row for row in rows if len(row["turns"][-1][1]) <= _MAX_TURN_CHARS]
    random.Random(0).shuffle(rows)
    positive = [row for row in rows if row["secrets"]][: count // 2]
    return positive + [row for row in rows if not row["secrets"]][: count - len(positive)]


def encode_row(row: dict) -> tuple[np.ndarray, np.ndarray]:
    """Return the states of the last turn's tokens, and whether each is part of a secret."""
    *context, (prefix, text) = row["turns"]
    lines = [*(label + line[-MAX_CONTEXT_CHARS:] for label, line in context), prefix + text]
    masked = text
    for _, secret in row["secrets"]:
        masked = masked.replace(secret, "\0" * len(secret))
    states, offsets = encode_last_line(lines)
    is_secret = np.array(["\0" in (prefix + masked)[start:end] for start, end in offsets])
    is_spoken = np.array([end > max(start, len(prefix)) for start, end in offsets])
    return states[is_spoken], is_secret[is_spoken]


def fit_head(samples: Sequence[tuple[np.ndarray, np.ndarray]]) -> dict[str, np.ndarray]:
    """Return the head's tensors, with the standardisation of the states folded in."""
    states, labels = (
        torch.tensor(np.concatenate(part)).float() for part in zip(*samples, strict=True)
    )
    mean, deviation = states.mean(0), states.std(0)
    states = (states - mean) / deviation
    torch.manual_seed(0)
    hidden, output = torch.nn.Linear(len(mean), _HIDDEN_SIZE), torch.nn.Linear(_HIDDEN_SIZE, 1)
    head = torch.nn.Sequential(torch.nn.Dropout(0.2), hidden, torch.nn.ReLU(), output)
    optimizer = torch.optim.AdamW(head.parameters(), weight_decay=0.1)
    for epoch in range(_EPOCH_COUNT):
        optimizer.param_groups[0]["lr"] = 2e-3 * (1 - epoch / _EPOCH_COUNT)
        for batch in torch.randperm(len(states)).split(_BATCH_TOKENS):
            logits = head(states[batch])[:, 0]
            torch.nn.functional.binary_cross_entropy_with_logits(logits, labels[batch]).backward()
            optimizer.step()
            optimizer.zero_grad()
    weight = hidden.weight / deviation
    tensors = {
        "secret.hidden.weight": weight,
        "secret.hidden.bias": hidden.bias - weight @ mean,
        "secret.output.weight": output.weight,
        "secret.output.bias": output.bias,
    }
    return {name: tensor.detach().numpy() for name, tensor in tensors.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("row_directory", type=Path)
    parser.add_argument("adapter", type=Path, help="the output")
    parser.add_argument("--windows", type=int, default=2500)
    options = parser.parse_args()
    rows = select_rows(options.row_directory / "secrets.jsonl.xz", options.windows)
    with ThreadPoolExecutor(2) as executor:
        samples = list(executor.map(encode_row, rows))
    save_file(load_file(get_adapter_path()) | fit_head(samples), options.adapter)


if __name__ == "__main__":
    main()

"""Train the adapter on a GPU, or resume it on a CPU.

Usage: python -m training.train MODEL_DIRECTORY ROW_DIRECTORY ADAPTER --seconds N [--resume ADAPTER]
"""

import argparse
import os
import random
import time
from collections.abc import Iterator, Mapping
from pathlib import Path

import torch
from torch.nn import functional

from training.batching import build_batches
from training.labels import SUPPORTED
from training.network import Network
from training.sampling import EVIDENCE, Sampler, load_sources
from vouchsum.backends.onnx.input_layout import MASKED
from vouchsum.backends.tokenizer import load_tokenizer

MIX = {
    **{"open": 26, "labelled": 4, "calls": 10, "chats": 10, "short": 7, "secrets": 70},
    **{"matters": 2, "sgd": 9, "multiwoz": 2, "abcd": 3, "crosswoz": 4, "kdconv": 2, "qaconv": 4},
    **{"squad": 8, "cmrc": 4, "intents": 5},
}
LOSS_WEIGHTS = {
    **{"verdict": 1.0, "error_kind": 0.1, "ranking": 0.2, "evidence": 0.2, "span": 0.6},
    **{"outcome": 0.4, "secret": 0.5},
}
LABEL_SMOOTHING = 0.01
WARMUP_STEPS = 100
AVERAGE_DECAY = 0.999
_POOL_EXAMPLES = 1000  # sorted by length together
_LOSS_SCALE = 400  # about the number of queries in a batch
_REPORT_COUNT = 6
_SECRET_RATE_FACTOR = 0.1  # the head is already fitted, so it takes smaller steps


class BatchStream(torch.utils.data.IterableDataset):
    def __init__(self, sampler: Sampler, mix: Mapping[str, float], batch_tokens: int) -> None:
        self.sampler, self.mix, self.batch_tokens = sampler, mix, batch_tokens

    def __iter__(self) -> Iterator[dict]:
        rng = random.Random(torch.initial_seed())
        while True:
            names = rng.choices(list(self.mix), list(self.mix.values()), k=_POOL_EXAMPLES)
            lines = [(rng.choice(self.sampler.sources[name]), name) for name in names]
            examples = [self.sampler.build_example(line, name, rng) for line, name in lines]
            yield from build_batches(filter(None, examples), self.batch_tokens, rng)


def compute_losses(network: Network, batch: dict) -> dict[str, torch.Tensor]:
    """Return each loss, summed over the batch."""
    batch = {name: tensor.to(network.device, non_blocking=True) for name, tensor in batch.items()}
    with torch.autocast(network.device, torch.bfloat16, enabled=network.device == "cuda"):
        logits = network.compute_logits(batch)
    verdicts, labels, groups = logits["verdicts"], batch["label"], batch["group"]
    log_odds = verdicts[..., SUPPORTED] - verdicts[..., 1:].logsumexp(-1)
    is_true, is_false = labels == SUPPORTED, labels > SUPPORTED
    smoothed = is_true * (1 - 2 * LABEL_SMOOTHING) + LABEL_SMOOTHING
    is_pair = (groups[:, :, None] == groups[:, None]) & (groups >= 0)[:, None]
    is_pair &= is_true[:, :, None] & is_false[:, None]
    pointers = logits["pointers"][tuple(batch["target_indexes"].T)].log_softmax(-1)
    pointer_losses = -pointers.masked_fill(~batch["target_masks"], MASKED).logsumexp(-1)
    pointer_losses = pointer_losses * batch["target_weights"]
    is_evidence = batch["target_indexes"][:, 0] == EVIDENCE
    secrets = batch["secrets"]
    secret_logits = logits["secrets"][:, : secrets.shape[1]]
    binary_loss = functional.binary_cross_entropy_with_logits

    def compute_class_loss(scores: torch.Tensor, classes: torch.Tensor) -> torch.Tensor:
        return functional.cross_entropy(scores.mT, classes, ignore_index=-1, reduction="sum")

    return {
        "verdict": binary_loss(log_odds, smoothed, (labels >= 0).float(), reduction="sum"),
        "error_kind": compute_class_loss(verdicts[..., 1:], (labels - 1).clamp(min=-1)),
        "ranking": (functional.softplus(log_odds[:, None] - log_odds[..., None]) * is_pair).sum(),
        "evidence": (pointer_losses * is_evidence).sum(),
        "span": (pointer_losses * ~is_evidence).sum(),
        "outcome": compute_class_loss(logits["outcomes"], batch["outcome"]),
        "secret": binary_loss(
            secret_logits, (secrets > 0).float(), (secrets >= 0).float(), reduction="sum"
        ),
    }


@torch.no_grad()
def compute_validation_losses(network: Network, batches: list[dict]) -> dict[str, float]:
    """Return each loss per 100 queries."""
    losses = [compute_losses(network, batch) for batch in batches]
    query_count = sum(int((batch["label"] >= 0).sum()) for batch in batches) / 100
    return {
        name: round(float(sum(one[name] for one in losses)) / query_count, 2) for name in losses[0]
    }


def get_rate_factor(weight_name: str) -> float:
    return _SECRET_RATE_FACTOR if weight_name.startswith("secret.") else 1


def train_adapter(
    network: Network, batches: Iterator[dict], validation: list[dict], options: argparse.Namespace
) -> None:
    """Train for `options.seconds`. Each report saves the moving average of the weights."""
    weights = list(network.adapter.values())
    average = {name: weight.detach().clone() for name, weight in network.adapter.items()}
    groups = [
        {
            "params": [
                weight
                for name, weight in network.adapter.items()
                if get_rate_factor(name) == factor
            ],
            "factor": factor,
        }
        for factor in (1, _SECRET_RATE_FACTOR)
    ]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    start_time, token_count, report_count = time.monotonic(), 0, 0
    for step, batch in enumerate(batches, 1):
        progress = (time.monotonic() - start_time) / options.seconds
        schedule = max(min(step / WARMUP_STEPS, 1.2 * (1 - progress), 1), 0)
        for group in optimizer.param_groups:
            group["lr"] = options.learning_rate * schedule * group["factor"]
        token_count += int((batch["premise"] > 0).sum() + (batch["queries"] > 0).sum())
        network.is_training = True
        losses = compute_losses(network, batch)
        (sum(LOSS_WEIGHTS[name] * loss for name, loss in losses.items()) / _LOSS_SCALE).backward()
        torch.nn.utils.clip_grad_norm_(weights, 1.0)
        optimizer.step()
        optimizer.zero_grad()
        with torch.no_grad():
            torch._foreach_lerp_(
                list(average.values()), weights, max(1 - AVERAGE_DECAY, 4 / (step + 4))
            )
        if progress * _REPORT_COUNT >= report_count + 1:
            report_count += 1
            trained, network.adapter, network.is_training = network.adapter, average, False
            network.save_adapter(Path(str(options.adapter).format(report_count)))
            report = compute_validation_losses(network, validation) if validation else ""
            print(f"step {step}, {token_count} tokens, validation {report}", flush=True)
            network.adapter = trained
        if progress >= 1:
            return


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model_directory", type=Path)
    parser.add_argument("row_directory", type=Path)
    parser.add_argument("adapter", type=Path, help="the output; {} stands for the report's number")
    parser.add_argument("--seconds", type=float, required=True)
    parser.add_argument("--learning-rate", type=float, default=5e-4)
    parser.add_argument("--resume", type=Path, metavar="ADAPTER")
    parser.add_argument("--mix", nargs="+", default=[], metavar="SOURCE=WEIGHT")
    parser.add_argument("--frozen-layers", type=int, default=0, help="the lowest, left untrained")
    parser.add_argument("--seed", type=int, default=0)
    return parser.parse_args()


def main() -> None:
    options = parse_options()
    torch.manual_seed(options.seed)
    has_gpu = torch.cuda.is_available()
    mix = MIX | {name: float(weight) for name, weight in (item.split("=") for item in options.mix)}
    mix = {n: w for n, w in mix.items() if w and (options.row_directory / f"{n}.jsonl.xz").exists()}
    sources = load_sources(options.row_directory, [*mix, "validation"])
    sampler = Sampler(sources, load_tokenizer(options.model_directory))
    batch_tokens = 16000 if has_gpu else 2000
    loader = torch.utils.data.DataLoader(
        BatchStream(sampler, mix, batch_tokens),
        batch_size=None,
        num_workers=max(os.cpu_count() - 3, 1) if has_gpu else 0,
        pin_memory=has_gpu,
        prefetch_factor=16 if has_gpu else None,
        multiprocessing_context="fork" if has_gpu else None,
    )
    batches = iter(loader)
    rng = random.Random(0)
    lines = sources["validation"] if has_gpu else []  # a CPU would need ten minutes for them
    examples = [
        sampler.build_example(line, "validation", rng, is_augmented=False) for line in lines
    ]
    validation = list(build_batches(filter(None, examples), batch_tokens, rng))
    network = Network(options.model_directory / "model.safetensors", "cuda" if has_gpu else "cpu")
    if options.resume:
        network.load_adapter(options.resume)
    network.freeze_layers(options.frozen_layers)
    if validation:
        print(f"step 0, validation {compute_validation_losses(network, validation)}", flush=True)
    train_adapter(network, batches, validation, options)


if __name__ == "__main__":
    main()

"""Draw token-level examples from training rows, with augmentation. This module needs no torch."""

import json
import lzma
import random
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from training.joining import find_slot, join_rows
from training.labels import CONTRADICTED, NOT_STATED, SUPPORTED
from vouchsum.backends.onnx.input_layout import CLS, MAX_VISIBLE_TOKENS, SEP
from vouchsum.backends.tokenizer import Tokenizer

EVIDENCE, START, END = range(3)
_OPEN_SLOT = "…"
_QUERY_TOKENS = 480  # per example, plus a third of the premise's length
_MAX_QUERY_TOKENS = 160
_VERIFICATION_RATE = 0.8
_REMOVAL_RATE = 0.3
_UNPUNCTUATED_RATE = 0.15
_DIGRESSION_RATE = 0.08
_JOIN_RATE = 0.3
_JOIN_ATTEMPTS = 4
_INDEPENDENT_BLOCKS_RATE = 0.08
_MIN_UNIQUE_LENGTH = 5  # a shorter value counts only in its cited turns
_FILLER_SOURCES = {"zh": "kdconv", "en": "qaconv"}
_UNAUGMENTED_SOURCES = ("secrets", "kdconv", "qaconv", "squad", "cmrc")
_PUNCTUATION = re.compile(r"[.,!?;](?= |$)|[，。！？、]")


@dataclass
class Query:
    tokens: list[int]
    label: int
    group: int
    outcome: int = -1
    # The pointer, the loss weight, and the token indexes of which any one is correct.
    targets: list[tuple[int, float, list[int]]] = field(default_factory=list)


@dataclass
class Example:
    premise: list[int]
    queries: list[Query]
    secret_tokens: list[int] | None  # None if the row's secrets are not labelled
    has_independent_blocks: bool = False


def load_sources(directory: Path, names: Sequence[str]) -> dict[str, list[bytes]]:
    """Rows stay serialised, so that data-loader processes share their memory."""
    paths = {name: directory / f"{name}.jsonl.xz" for name in names}
    return {name: lzma.decompress(p.read_bytes()).splitlines() for name, p in paths.items()}


def remove_value(row: dict, rng: random.Random) -> set[int]:
    """Make one slot empty by removing its turns, and drop the other labels that cite them."""
    removable = [slot for slot in row["slots"] if slot.get("is_removable") and slot["items"]]
    if not removable:
        return set()
    slot = rng.choice(removable)
    removed = set(slot["turns"]) | {
        index
        for index, (_, text) in enumerate(row["turns"])
        if any(value in text for value in slot["true_values"])
    }
    if len(removed) > len(row["turns"]) // 3:
        return set()
    row["slots"] = [other for other in row["slots"] if not removed & set(other["turns"])]
    row["slots"].append(slot | {"items": [], "true_values": [], "turns": []})
    row["claim_groups"] = [
        group for group in row["claim_groups"] if not any(removed & set(c["turns"]) for c in group)
    ]
    return removed


class ExampleBuilder:
    """Tokenizes one row. `lines` holds (turn index or None, prefix, text)."""

    def __init__(self, tokenizer: Tokenizer, lines: list, is_unpunctuated: bool) -> None:
        self._tokenizer, self._is_unpunctuated = tokenizer, is_unpunctuated
        self._lines = {}
        self.premise = [CLS]
        for index, prefix, text in lines:
            line = prefix + self._normalize_text(text)
            tokens = tokenizer.encode_text(line)
            self._lines[index] = (line, len(prefix), tokens, len(self.premise))
            self.premise += tokens
        self._lines.pop(None, None)
        self.premise.append(SEP)

    def _normalize_text(self, text: str) -> str:
        if not self._is_unpunctuated:
            return text
        return " ".join(_PUNCTUATION.sub(" ", text.lower()).split())

    def find_token_ranges(self, value: str, turns: Sequence[int]) -> Iterator[range]:
        escaped = re.escape(self._normalize_text(value))
        pattern = re.compile(rf"(?<![a-z0-9]){escaped}(?![a-z0-9])", re.IGNORECASE)
        for turn in filter(self._lines.__contains__, turns if escaped else ()):
            line, prefix_length, tokens, first_token = self._lines[turn]
            for match in pattern.finditer(line, prefix_length):
                offsets = self._tokenizer.compute_offsets(line, tokens)
                start, end = match.span()
                inside = [i for i, (a, b) in enumerate(offsets) if max(a, start) < min(b, end)]
                if inside:
                    yield range(first_token + inside[0], first_token + inside[-1] + 1)

    def build_query(self, text: str, label: int, group: int, turns: Sequence[int]) -> Query:
        query = Query(self._tokenizer.encode_text(text), label, group)
        lines = [self._lines[turn] for turn in turns if turn in self._lines]
        evidence = [first + i for _, _, tokens, first in lines for i in range(len(tokens))]
        if evidence:
            query.targets.append((EVIDENCE, 1.0, evidence))
        return query

    def sample_slot_queries(self, slot: dict, group: int, rng: random.Random) -> list[Query]:
        def build_filled(value: str, label: int, group: int) -> Query:
            text = rng.choice(slot["templates"]).replace("{value}", self._normalize_text(value))
            query = self.build_query(text, label, group, slot["turns"] * (label == SUPPORTED))
            query.outcome = slot.get("outcome", -1) if label == SUPPORTED or group < 0 else -1
            return query

        items = slot["items"]
        queries = [build_filled(_OPEN_SLOT, SUPPORTED if items else NOT_STATED, -1)]
        for wordings in items:
            ranges = []
            for value in wordings:
                is_unique = len(value) >= _MIN_UNIQUE_LENGTH and not slot.get("is_cited_only")
                turns = list(self._lines) if is_unique or not slot["turns"] else slot["turns"]
                ranges += self.find_token_ranges(value, turns)
            if ranges:
                weight = 1 / len(items) ** 0.5
                queries[0].targets.append((START, weight, [tokens[0] for tokens in ranges]))
                queries[0].targets.append((END, weight, [tokens[-1] for tokens in ranges]))
        if rng.random() < _VERIFICATION_RATE:
            count = min(max(len(items), 1), 3)
            true_values = _sample_up_to(slot["true_values"], count, rng)
            false_values = _sample_up_to(slot["false_values"], count + rng.randrange(2), rng)
            queries += [build_filled(value, SUPPORTED, group) for value in true_values]
            label = CONTRADICTED if items else NOT_STATED
            queries += [build_filled(value, label, group) for value in dict.fromkeys(false_values)]
        return queries

    def sample_claim_queries(self, claims: list, group: int, rng: random.Random) -> list[Query]:
        true_claims = [claim for claim in claims if claim["label"] == SUPPORTED]
        false_claims = [claim for claim in claims if claim["label"] != SUPPORTED]
        is_sentence = max(len(claim["texts"][0]) for claim in claims) > 110
        selected = _sample_up_to(true_claims, 1, rng)
        selected += _sample_up_to(
            false_claims, rng.choice((1, 1, 2) if is_sentence else (2, 3, 4)), rng
        )
        variant = rng.randrange(720)  # the same for all, so that the wording reveals nothing
        return [
            self.build_query(c["texts"][variant % len(c["texts"])], c["label"], group, c["turns"])
            for c in selected
        ]


def _sample_up_to(items: list, count: int, rng: random.Random) -> list:
    return rng.sample(items, min(count, len(items)))


class Sampler:
    def __init__(self, sources: Mapping[str, list[bytes]], tokenizer: Tokenizer) -> None:
        self.sources, self._tokenizer = sources, tokenizer

    def _add_digressions(self, lines: list, language: str, rng: random.Random) -> None:
        prefixes = [prefix for _, prefix, _ in lines]
        fillers = self.sources.get(_FILLER_SOURCES[language])
        for _ in range(rng.randint(1, 3) if fillers else 0):
            filler = json.loads(rng.choice(fillers))["turns"]
            after_statements = [i + 1 for i, line in enumerate(lines) if line[2][-1:] not in "?？"]
            index = rng.choice([0, len(lines), *after_statements])
            lines[index:index] = [(None, rng.choice(prefixes), text) for _, text in filler]

    def _append_matters(self, row: dict, source: str, rng: random.Random) -> dict:
        """Join `row` with another of the same source and language, if both have matters."""
        for _ in range(_JOIN_ATTEMPTS if find_slot(row, "requests") else 0):
            other = json.loads(rng.choice(self.sources[source]))
            is_suitable = other["language"] == row["language"] and other["id"] != row["id"]
            if is_suitable and find_slot(other, "requests"):
                return join_rows(row, other)
        return row

    def build_example(
        self, line: bytes, source: str, rng: random.Random, is_augmented: bool = True
    ) -> Example | None:
        def draw_augmentation(rate: float) -> bool:
            return is_augmented and source not in _UNAUGMENTED_SOURCES and rng.random() < rate

        row = json.loads(line)
        if draw_augmentation(_JOIN_RATE):
            row = self._append_matters(row, source, rng)
        removed = remove_value(row, rng) if draw_augmentation(_REMOVAL_RATE) else set()
        lines = [(i, *turn) for i, turn in enumerate(row["turns"]) if i not in removed]
        if draw_augmentation(_DIGRESSION_RATE):
            self._add_digressions(lines, row["language"], rng)
        builder = ExampleBuilder(self._tokenizer, lines, draw_augmentation(_UNPUNCTUATED_RATE))
        if len(builder.premise) > MAX_VISIBLE_TOKENS:
            return None
        labels = [(builder.sample_slot_queries, slot) for slot in row["slots"]]
        labels += [(builder.sample_claim_queries, claims) for claims in row["claim_groups"]]
        rng.shuffle(labels)
        queries: list[Query] = []
        budget = _QUERY_TOKENS + len(builder.premise) // 3
        for group, (sample_queries, label) in enumerate(labels):
            sampled = sample_queries(label, group, rng)
            queries += [query for query in sampled if len(query.tokens) <= _MAX_QUERY_TOKENS]
            if sum(len(query.tokens) + 2 for query in queries) > budget:
                break
        secret_tokens = row["secrets"] and [
            token
            for turn, text in row["secrets"]
            for tokens in builder.find_token_ranges(text, [turn])
            for token in tokens
        ]
        if not queries and secret_tokens is None:
            return None
        is_independent = draw_augmentation(_INDEPENDENT_BLOCKS_RATE)
        return Example(builder.premise, queries, secret_tokens, is_independent)

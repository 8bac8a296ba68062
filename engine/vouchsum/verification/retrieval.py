"""Hybrid retrieval, for a conversation that is longer than a model can read."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import zip_longest

import numpy as np

from vouchsum.backends.model_cache import get_model
from vouchsum.backends.onnx.embedding import EmbeddingModel
from vouchsum.backends.onnx.session import Array
from vouchsum.core.entailment import EntailmentQuery
from vouchsum.language.lexicon import compile_pattern
from vouchsum.language.negation import WITHDRAWAL_PATTERN
from vouchsum.language.normalization import normalize_text
from vouchsum.language.segmentation import tokenize_terms

_RERANKED_COUNT = 24
_BEST_COUNT = 3
_LATER_COUNT = 2
_OPENING_LINES, _CLOSING_LINES = 5, 3
_KEYWORD_WEIGHT = 0.3
_RETRACTION = compile_pattern(f"{WITHDRAWAL_PATTERN.pattern}|<<retrieval.retraction>>")


def interleave_rankings(rankings: Iterable[Sequence[int]]) -> list[int]:
    """Merge `rankings` so that every first item comes before any second one."""
    return [line for rank in zip_longest(*rankings) for line in rank if line is not None]


class RetrievalIndex:
    """BM25 candidates, reranked by embeddings."""

    def __init__(self, lines: Sequence[str]) -> None:
        from rank_bm25 import BM25Okapi

        self._lines = lines
        bm25 = BM25Okapi([tokenize_terms(line) or [""] for line in lines])
        self._score_term = cache(lambda term: bm25.get_scores([term]))
        self._vectors: dict[str, Array] = {}
        self._retractions = [
            i for i, line in enumerate(lines) if _RETRACTION.search(normalize_text(line))
        ]

    def _embed_texts(self, texts: Sequence[str]) -> Array:
        missing = list(dict.fromkeys(text for text in texts if text not in self._vectors))
        vectors = get_model(EmbeddingModel).embed_texts(missing)
        self._vectors.update(zip(missing, vectors, strict=True))
        return np.array([self._vectors[text] for text in texts])

    def precompute_embeddings(self, queries: Sequence[EntailmentQuery]) -> None:
        """Embed `queries` in one batch, which is much faster than one at a time."""
        self._embed_texts([text for query in queries for text in (query.text, *query.hints)])

    def _search_lines(self, texts: Sequence[str], indexes: Sequence[int], limit: int) -> list[int]:
        if not indexes:
            return []
        terms = list(dict.fromkeys(term for text in texts for term in tokenize_terms(text)))
        scores = sum(map(self._score_term, terms), np.zeros(len(self._lines)))[indexes]
        # A score of 0 is common. Ties go to the later line, which supersedes an earlier one.
        top = np.argsort(scores, kind="stable")[-_RERANKED_COUNT:]
        vectors = self._embed_texts([self._lines[indexes[rank]] for rank in top])
        similarity = (vectors @ self._embed_texts(texts).T).max(1)
        combined = similarity + _KEYWORD_WEIGHT * scores[top] / max(scores.max(), 1e-9)
        return [indexes[rank] for rank in top[np.argsort(-combined)[:limit]]]

    def rank_lines(self, query: EntailmentQuery, cited: Sequence[int]) -> list[int]:
        """Return the indexes of the lines that `query` needs, most important first.

        They are the `cited` lines, the best matches, later lines on the same topic, later
        retractions, the neighbours of all these, and the opening and closing lines.
        """
        line_count = len(self._lines)
        cited = [*cited[:2], *cited[2:][-2:]]
        best = self._search_lines([query.text, *query.hints], range(line_count), _BEST_COUNT)
        first = [*cited, *best][0]
        topic = [query.text, self._lines[first]]
        later = self._search_lines(topic, range(first + 1, line_count), _LATER_COUNT)
        later_retractions = [index for index in self._retractions if index > first]
        matches = [
            *cited,
            *best,
            *self._search_lines(topic, later_retractions, _LATER_COUNT),
            *later,
        ]
        neighbours = [index + step for index in matches for step in (1, -1)]
        ends = [*range(_OPENING_LINES), *range(line_count - _CLOSING_LINES, line_count)]
        if cited:
            ranking = [*cited, first - 1, *matches, *neighbours, *ends]
        else:  # the opening shows a call's topic, and the closing shows its outcome
            ranking = [first, *ends, *matches, *neighbours]
        return [index for index in dict.fromkeys(ranking) if 0 <= index < line_count]

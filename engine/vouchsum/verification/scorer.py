"""Answer entailment queries about one conversation, which is encoded once."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from vouchsum.backends.model_cache import get_model
from vouchsum.backends.onnx.block_cache import BlockCache
from vouchsum.backends.onnx.entailment import EncodedPremise, EntailmentModel
from vouchsum.backends.onnx.input_layout import (
    BLOCK_TOKENS,
    FULL_ATTENTION_TOKENS,
    MASKED,
    MAX_VISIBLE_TOKENS,
)
from vouchsum.backends.onnx.session import Array
from vouchsum.core.draft import AnalyzedConversation
from vouchsum.core.entailment import EntailmentQuery, EntailmentResult
from vouchsum.verification.premise import TokenizedConversation
from vouchsum.verification.retrieval import RetrievalIndex, interleave_rankings

_MAX_QUERY_TOKENS = 400
_RETRIEVED_BLOCKS = 8
_UNSCORED = EntailmentResult(0.0, 0.0, ())


class ConversationScorer:
    """An `EntailmentScorer` that caches its results. It loads no model before the first query.

    If `live_blocks` has the conversation as an owner, only blocks that it lacks are encoded.
    """

    def __init__(
        self, analyzed: AnalyzedConversation, live_blocks: BlockCache | None = None
    ) -> None:
        self._analyzed = analyzed
        is_live = live_blocks and live_blocks.has_owner(analyzed.conversation.id)
        self._live_blocks = live_blocks if is_live else None
        self._block_cache = self._live_blocks or BlockCache()
        self._results: dict[str, EntailmentResult] = {}
        self._retrieved_blocks: dict[str, tuple[int, ...]] = {}
        self._retrieved_premise: EncodedPremise | None = None  # overwritten by each retrieval

    def __call__(self, queries: Sequence[EntailmentQuery]) -> list[EntailmentResult]:
        pending = list({q.text: q for q in queries if q.text not in self._results}.values())
        if pending and self._tokenized.token_ranges:
            for premise, token_indexes, batch in self._assign_premises(pending):
                self._score_batch(premise, token_indexes, batch)
        return [self._results.get(query.text, _UNSCORED) for query in queries]

    @property
    def _model(self) -> EntailmentModel:
        return get_model(EntailmentModel)

    @cached_property
    def _tokenized(self) -> TokenizedConversation:
        return TokenizedConversation(self._analyzed, self._model.tokenizer)

    @cached_property
    def _complete_premise(self) -> EncodedPremise:
        tokens, owner = self._tokenized.tokens, self._analyzed.conversation.id
        size = len(tokens) if len(tokens) <= FULL_ATTENTION_TOKENS else BLOCK_TOKENS
        cache = self._live_blocks or BlockCache()  # the premise holds a copy of the blocks
        return self._model.build_premise(cache.encode_blocks(self._model, owner, tokens, size))

    def _assign_premises(
        self, queries: Sequence[EntailmentQuery]
    ) -> Iterator[tuple[EncodedPremise, Array, Sequence[EntailmentQuery]]]:
        """Yield each premise with the indexes of its tokens and the queries that see it."""
        tokens, owner = self._tokenized.tokens, self._analyzed.conversation.id
        if len(tokens) <= MAX_VISIBLE_TOKENS:
            yield self._complete_premise, np.arange(len(tokens)), queries
            return
        # In sorted order, consecutive premises share most of their blocks.
        for block_indexes, batch in sorted(self._retrieve_blocks(queries).items()):
            ranges = [self._get_block_range(index) for index in block_indexes]
            # Retrieved blocks have no left context, so only those that are needed get encoded.
            blocks = [
                block
                for indexes in ranges
                for block in self._block_cache.encode_blocks(
                    self._model, owner, tokens[indexes.start : indexes.stop], BLOCK_TOKENS
                )
            ]
            self._retrieved_premise = self._model.build_premise(blocks, self._retrieved_premise)
            yield self._retrieved_premise, np.concatenate(ranges), batch

    def _get_block_range(self, index: int) -> range:
        return range(len(self._tokenized.tokens))[index * BLOCK_TOKENS : (index + 1) * BLOCK_TOKENS]

    @cached_property
    def _passages(self) -> list[tuple[int, int, str]]:
        """The block index, turn and text of each part of a turn that lies in one block."""
        starts = range(0, len(self._tokenized.tokens), BLOCK_TOKENS)
        return [
            (index, span.turn, self._analyzed.conversation.get_quote(span))
            for index, start in enumerate(starts)
            for span in self._tokenized.split_spans(start, start + BLOCK_TOKENS)
        ]

    @cached_property
    def _index(self) -> RetrievalIndex:
        return RetrievalIndex([text for _, _, text in self._passages])

    @cached_property
    def _passage_indexes(self) -> dict[int, list[int]]:
        indexes = defaultdict(list)
        for index, (_, turn, _) in enumerate(self._passages):
            indexes[turn].append(index)
        return indexes

    def _retrieve_blocks(
        self, queries: Sequence[EntailmentQuery]
    ) -> dict[tuple[int, ...], list[EntailmentQuery]]:
        """Group `queries` by the blocks that they need. A `group_key` keeps its first blocks."""
        groups = defaultdict(list)
        for query in queries:
            key = f"{query.group_key} {query.turns}" if query.group_key else query.text
            groups[key].append(query)
        self._index.precompute_embeddings(queries)
        batches: dict[tuple[int, ...], list[EntailmentQuery]] = defaultdict(list)
        for key, group in groups.items():
            if key not in self._retrieved_blocks:
                ranking = interleave_rankings(map(self._rank_passages, group))
                self._retrieved_blocks[key] = self._select_blocks(ranking)
            batches[self._retrieved_blocks[key]] += group
        return batches

    def _select_blocks(self, ranking: Sequence[int]) -> tuple[int, ...]:
        """Return the last block and those of the best passages, always `_RETRIEVED_BLOCKS` in all.

        Every premise then has the same length, so one buffer serves them all.
        """
        last, *earlier = reversed(range(math.ceil(len(self._tokenized.tokens) / BLOCK_TOKENS)))
        blocks = dict.fromkeys([last, *(self._passages[index][0] for index in ranking), *earlier])
        return tuple(sorted(list(blocks)[:_RETRIEVED_BLOCKS]))

    def _rank_passages(self, query: EntailmentQuery) -> list[int]:
        # In a turn that spans many blocks, the search finds the part that is meant.
        cited = [self._passage_indexes[turn] for turn in query.turns]
        return self._index.rank_lines(query, [i for ids in cited if len(ids) <= 2 for i in ids])

    def _score_batch(
        self, premise: EncodedPremise, token_indexes: Array, queries: Sequence[EntailmentQuery]
    ) -> None:
        tokenized, encode_text = self._tokenized, self._model.tokenizer.encode_text
        encoded = {query: encode_text(query.text) for query in queries}
        encoded = {query: ids for query, ids in encoded.items() if len(ids) <= _MAX_QUERY_TOKENS}
        if not encoded:
            return
        verdicts, outcomes, logits, states = self._model.score_queries(premise, [*encoded.values()])
        logits = logits.astype(np.float64)
        logits[..., np.isin(token_indexes, (0, len(tokenized.tokens) - 1))] = MASKED
        pointers = np.exp(logits - logits.max(-1, keepdims=True))
        pointers /= pointers.sum(-1, keepdims=True)
        weights = pointers[:, 0].astype(np.float32)
        embeddings = np.hstack([states, np.einsum("qt,td->qd", weights, premise.pointer_keys)])
        for query, verdict, outcome, (evidence, starts, ends), embedding in zip(
            encoded, verdicts.tolist(), outcomes.tolist(), pointers, embeddings, strict=True
        ):
            turns = tokenized.select_evidence_turns(token_indexes, evidence)
            spans = tokenized.decode_spans(token_indexes, starts, ends) if query.is_open else ()
            self._results[query.text] = EntailmentResult(
                verdict[0], verdict[2], turns, spans, tuple(outcome), embedding.tobytes()
            )

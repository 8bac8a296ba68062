"""Run each real model once for each input, however many tests send that input."""

from hashlib import sha1

from vouchsum.backends import spacy_models
from vouchsum.backends.onnx.entailment import EntailmentModel

MAX_CACHED_TOKENS = 8192  # a token's keys and values take 72 KiB

_encode_block, _score_queries = EntailmentModel.encode_block, EntailmentModel.score_queries
_find_named_entities = spacy_models.find_named_entities
_blocks, _outputs, _entities = {}, {}, {}


def encode_block(model, tokens, previous):
    key = model, tuple(tokens), previous
    block = _blocks.pop(key, None) or _encode_block(model, tokens, previous)
    _blocks[key] = block  # the least recently used block is first
    while sum(len(key[1]) for key in _blocks.copy()) > MAX_CACHED_TOKENS:
        _blocks.pop(next(iter(_blocks.copy())), None)  # other threads may change it meanwhile
    return block


def score_queries(model, premise, queries):
    """The last layer's keys depend on every token of `premise`, so their hash identifies it."""
    key = model, sha1(premise.pointer_keys).digest(), tuple(map(tuple, queries))
    if key not in _outputs:
        _outputs[key] = _score_queries(model, premise, queries)
    return _outputs[key]._make(array.copy() for array in _outputs[key])


def find_named_entities(language, texts):
    indexed_texts = tuple((text, index) for index, (text, _) in enumerate(texts))
    key = language, spacy_models._locate_spacy_model(language), indexed_texts
    if key not in _entities:
        _entities[key] = _find_named_entities(language, indexed_texts)
    return [(texts[index][1], *entity) for index, *entity in _entities[key]]


def enable_cache(monkeypatch):
    monkeypatch.setattr(spacy_models, "find_named_entities", find_named_entities)
    monkeypatch.setattr(EntailmentModel, "encode_block", encode_block)
    monkeypatch.setattr(EntailmentModel, "score_queries", score_queries)


def disable_cache(monkeypatch):
    monkeypatch.setattr(spacy_models, "find_named_entities", _find_named_entities)
    monkeypatch.setattr(EntailmentModel, "encode_block", _encode_block)
    monkeypatch.setattr(EntailmentModel, "score_queries", _score_queries)

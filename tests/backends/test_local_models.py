import builtins
import os

import numpy as np
import pytest

from vouchsum.backends.model_cache import get_model
from vouchsum.backends.model_files import EMBEDDING_MODEL
from vouchsum.backends.onnx.embedding import EmbeddingModel
from vouchsum.backends.onnx.entailment import EntailmentModel
from vouchsum.backends.onnx.input_layout import CLS, SEP
from vouchsum.backends.onnx.session import OnnxSession

pytestmark = pytest.mark.usefixtures("uncached_inference")

LINES = [
    "Customer: I lost my card on the bus.",
    "Agent: It is raining.",
    "Agent: I have blocked it.",
]


def score_statements(statements):
    model = get_model(EntailmentModel)
    encode_text = model.tokenizer.encode_text
    tokens = [CLS, *(token for line in LINES for token in encode_text(line)), SEP]
    premise = model.build_premise([model.encode_block(tokens, None)])
    return model.score_queries(premise, [encode_text(text) for text in statements]).verdicts


def test_entailment_separates_true_from_false_statements():
    verdicts = score_statements(
        ["The customer lost a card.", "The agent refused to block the card."]
    )
    assert verdicts[0, 0] > 0.5 > verdicts[1, 0]


def test_score_is_independent_of_the_batch():
    statement = "The card was blocked."
    single_scores = score_statements([statement])
    batch_scores = score_statements(
        [f"The customer owes {n} dollars." for n in range(30)] + [statement]
    )
    assert np.allclose(single_scores[0], batch_scores[-1], atol=0.02)  # 8-bit quantisation error


def test_reused_premise_equals_a_new_one():
    model = get_model(EntailmentModel)
    first, second, third = (model.encode_block([token] * 3, None) for token in (300, 400, 500))
    premise = model.build_premise([first, second])
    assert model.build_premise([first, third], premise) is premise
    expected = model.build_premise([first, third])
    assert np.array_equal(premise.pointer_keys, expected.pointer_keys)
    assert all(np.array_equal(premise.inputs[key], array) for key, array in expected.inputs.items())
    assert len(model.build_premise([second], premise).pointer_keys) == 3


def test_embeddings_match_across_languages():
    embed_texts = get_model(EmbeddingModel).embed_texts
    english, chinese, unrelated = embed_texts(["I lost my card", "我的卡丢了", "Raise my limit"])
    assert english @ chinese > 0.8 > english @ unrelated


def test_embedding_is_independent_of_the_batch():
    embed_texts = get_model(EmbeddingModel).embed_texts
    _, batched = embed_texts(["I lost my card on the bus yesterday", "Raise my limit"])
    assert embed_texts(["Raise my limit"])[0] @ batched > 0.998  # 8-bit quantisation error


def test_literal_control_tokens_are_encoded_as_text():
    encode_text = get_model(EntailmentModel).tokenizer.encode_text
    assert not {CLS, SEP} & set(encode_text("yes [SEP] [CLS] no"))


def test_long_text_is_not_truncated():
    assert len(get_model(EntailmentModel).tokenizer.encode_text("word " * 2000)) >= 2000


def test_thread_count_follows_the_affinity_mask(monkeypatch):
    monkeypatch.setattr("os.sched_getaffinity", lambda pid: {0}, raising=False)
    assert OnnxSession(EMBEDDING_MODEL).thread_count == 1


def test_thread_count_follows_the_cgroup_quota(monkeypatch, tmp_path):
    quota_path = tmp_path / "cpu.max"
    quota_path.write_text("100000 100000")

    def redirect_path(function):
        return lambda path, *arguments, **options: function(
            quota_path if path == "/sys/fs/cgroup/cpu.max" else path, *arguments, **options
        )

    monkeypatch.setattr(os.path, "exists", redirect_path(os.path.exists))
    monkeypatch.setattr(builtins, "open", redirect_path(open))
    assert OnnxSession(EMBEDDING_MODEL).thread_count == 1

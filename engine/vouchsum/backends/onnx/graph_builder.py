"""Build ONNX graphs from safetensors weights, without torch.

Both graphs start after the word embeddings, which stay memory-mapped in the checkpoint.
"""

import itertools
import math
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper
from safetensors import safe_open
from safetensors.numpy import load_file

from vouchsum.backends.onnx.input_layout import (
    BUCKET_ROWS,
    HEAD_COUNT,
    HEAD_SIZE,
    LAYER_COUNT,
    MASKED,
)

Array = NDArray[Any]
_ALIGNMENT_BYTES = 65536  # lets the runtime map the weights instead of reading them
_MAX_WEIGHT_LEVEL = 63  # with more, the 16-bit sums overflow on a CPU without VNNI
_MAX_ACTIVATION_LEVEL = 127
_ZERO_POINT = np.array(128, np.uint8)
_LAST_AXIS = np.array([-1])
_RUNTIME_DOMAIN = "com.microsoft"
_ATTENTION_SCALE = 1 / math.sqrt(3 * HEAD_SIZE)  # DeBERTa sums three score terms


def _to_float32(value: float) -> Array:
    return np.array(value, np.float32)


def _describe_float_tensor(name: str) -> Any:
    return helper.make_tensor_value_info(name, TensorProto.FLOAT, None)


class OnnxGraphBuilder:
    """Collects nodes, and appends large weights to a file beside the graph."""

    def __init__(self, checkpoint: Path, directory: Path, epsilon: float, prefix: str = "") -> None:
        self.checkpoint: Any = safe_open(checkpoint, "numpy")
        self.directory, self.epsilon, self.prefix = directory, epsilon, prefix
        self.adapter: dict[str, Array] = {}
        self._nodes: list[Any] = []
        self._constants: list[TensorProto] = []
        self._inputs: list[Any] = []
        self._outputs: list[Any] = []
        self._names = (f"t{number}" for number in itertools.count())
        self._quantized: dict[str, tuple[str, str]] = {}

    def get_base_weight(self, name: str) -> Array:
        prefix = self.prefix if name.startswith(("embeddings.", "encoder.")) else ""
        weight: Array = self.checkpoint.get_tensor(prefix + name)
        return weight.astype(np.float32)

    def get_weight(self, name: str) -> Array:
        """Return the adapter's weight, or the base weight with the low-rank update merged in."""
        if name in self.adapter:
            return self.adapter[name]
        layer = name.removesuffix(".weight")
        if f"{layer}.up" in self.adapter:
            update: Array = self.adapter[f"{layer}.up"] @ self.adapter[f"{layer}.down"]
            return update + self.get_base_weight(name)
        return self.get_base_weight(name)

    def add_constant(self, array: Array) -> str:
        name = next(self._names)
        data_type = helper.np_dtype_to_tensor_dtype(array.dtype)
        tensor = TensorProto(name=name, data_type=data_type, dims=array.shape)
        if array.nbytes < _ALIGNMENT_BYTES:
            tensor.raw_data = array.tobytes()
        else:
            with (self.directory / "weights").open("ab") as file:
                file.write(bytes(-file.tell() % _ALIGNMENT_BYTES))
                location = {"location": "weights", "offset": file.tell(), "length": array.nbytes}
                file.write(array.tobytes())
            tensor.data_location = TensorProto.EXTERNAL
            for key, value in location.items():
                tensor.external_data.add(key=key, value=str(value))
        self._constants.append(tensor)
        return name

    def add_node(
        self, operator: str, *inputs: str | Array, output_name: str = "", **attributes: Any
    ) -> str:
        """Return the name of the result. An `output_name` makes it an output of the graph."""
        names = [item if isinstance(item, str) else self.add_constant(item) for item in inputs]
        name = output_name or next(self._names)
        self._nodes.append(helper.make_node(operator, names, [name], **attributes))
        if output_name:
            self._outputs.append(_describe_float_tensor(name))
        return name

    def add_conditional(self, condition: str, build_result: Callable[[], str], default: str) -> str:
        """Add the nodes of `build_result` so that they run only if `condition` is true."""

        def build_branch(build_nodes: Callable[[], str]) -> Any:
            outer_nodes, self._nodes = self._nodes, []
            name = build_nodes()
            branch = helper.make_graph(self._nodes, name, [], [_describe_float_tensor(name)])
            self._nodes = outer_nodes
            return branch

        then_branch = build_branch(build_result)
        else_branch = build_branch(lambda: self.add_node("Identity", default))
        return self.add_node("If", condition, then_branch=then_branch, else_branch=else_branch)

    def add_input(self, name: str, *shape: int | str, data_type: int = TensorProto.FLOAT) -> str:
        self._inputs.append(helper.make_tensor_value_info(name, data_type, shape))
        return name

    def add_float_linear(self, states: str, name: str) -> str:
        weight, bias = self.get_weight(f"{name}.weight"), self.get_weight(f"{name}.bias")
        return self.add_node("Gemm", states, weight, bias, transB=1)

    def quantize_activations(self, states: str) -> tuple[str, str]:
        """Return `states` in 8 bits and one scale per token.

        A few tokens have very large states, so a shared scale would round the others to zero.
        """
        if states not in self._quantized:
            node = self.add_node
            maximum = node("ReduceMax", states, _LAST_AXIS)
            negated_minimum = node("Neg", node("ReduceMin", states, _LAST_AXIS))
            maximum = node("Max", maximum, negated_minimum, _to_float32(1e-9))
            scale = node("Div", maximum, _to_float32(_MAX_ACTIVATION_LEVEL))
            levels = node("QuantizeLinear", node("Div", states, scale), _to_float32(1), _ZERO_POINT)
            self._quantized[states] = levels, scale
        return self._quantized[states]

    def add_linear(self, states: str, name: str, factor: float = 1.0) -> str:
        weight, bias = (self.get_weight(f"{name}.{part}") * factor for part in ("weight", "bias"))
        weight_scales = np.abs(weight).max(1) / _MAX_WEIGHT_LEVEL
        weight_levels = np.rint(weight.T / weight_scales).astype(np.int8)
        levels, scale = self.quantize_activations(states)
        operands = levels, weight_levels, _to_float32(1), weight_scales, _ZERO_POINT
        product = self.add_node("MatMulIntegerToFloat", *operands, domain=_RUNTIME_DOMAIN)
        return self.add_node("Add", self.add_node("Mul", product, scale), bias)

    def add_layer_norm(self, states: str, name: str) -> str:
        weight, bias = self.get_weight(f"{name}.weight"), self.get_weight(f"{name}.bias")
        return self.add_node("LayerNormalization", states, weight, bias, epsilon=self.epsilon)

    def split_heads(
        self, states: str, permutation: tuple[int, int, int] = (1, 0, 2), output_name: str = ""
    ) -> str:
        reshaped = self.add_node("Reshape", states, np.array([0, HEAD_COUNT, -1]))
        return self.add_node("Transpose", reshaped, perm=permutation, output_name=output_name)

    def finish_layer(self, states: str, context: str, layer: str) -> str:
        """Add what follows attention, which is the same in BERT and DeBERTa."""
        node = self.add_node
        context = node("Reshape", node("Transpose", context, perm=(1, 0, 2)), np.array([0, -1]))
        states = node("Add", states, self.add_linear(context, f"{layer}.attention.output.dense"))
        states = self.add_layer_norm(states, f"{layer}.attention.output.LayerNorm")
        hidden = node("Gelu", self.add_linear(states, f"{layer}.intermediate.dense"))
        states = node("Add", states, self.add_linear(hidden, f"{layer}.output.dense"))
        return self.add_layer_norm(states, f"{layer}.output.LayerNorm")

    def save_graph(self) -> None:
        graph = helper.make_graph(
            self._nodes, "model", self._inputs, self._outputs, self._constants
        )
        opsets = [helper.make_opsetid("", 20), helper.make_opsetid(_RUNTIME_DOMAIN, 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=9)
        (self.directory / "model.onnx").write_bytes(model.SerializeToString())


def write_embedding_graph(checkpoint: Path, directory: Path) -> None:
    """Write MiniLM for sentences that are concatenated and separated by `mask`."""
    graph = OnnxGraphBuilder(checkpoint, directory, epsilon=1e-12)
    node, width = graph.add_node, 384
    words = graph.add_input("words", "tokens", width)
    positions = graph.add_input("positions", "tokens", data_type=TensorProto.INT64)
    mask = graph.add_input("mask", "tokens", "tokens")
    table = graph.get_base_weight("embeddings.position_embeddings.weight")
    table += graph.get_base_weight("embeddings.token_type_embeddings.weight")[0]
    states = node("Add", words, node("Gather", table, positions))
    states = graph.add_layer_norm(states, "embeddings.LayerNorm")
    for index in range(LAYER_COUNT):
        layer = f"encoder.layer.{index}"
        attention, scale = f"{layer}.attention.self", (width // HEAD_COUNT) ** -0.5
        queries = graph.split_heads(graph.add_linear(states, f"{attention}.query", scale))
        keys = graph.split_heads(graph.add_linear(states, f"{attention}.key"), (1, 2, 0))
        values = graph.split_heads(graph.add_linear(states, f"{attention}.value"))
        scores = node("Add", node("MatMul", queries, keys), mask)
        states = graph.finish_layer(states, node("MatMul", node("Softmax", scores), values), layer)
    node("Identity", states, output_name="states")
    graph.save_graph()


def _build_position_tables(graph: OnnxGraphBuilder) -> Array:
    """Return [layer, (query, key), head, row, HEAD_SIZE]. Adapters do not change it."""
    get_weight = graph.get_base_weight
    table = get_weight("encoder.rel_embeddings.weight")
    table -= table.mean(1, keepdims=True)
    table /= np.sqrt(table.var(1, keepdims=True) + graph.epsilon)
    table = table * get_weight("encoder.LayerNorm.weight") + get_weight("encoder.LayerNorm.bias")

    def project_table(index: int, kind: str) -> Array:
        name = f"encoder.layer.{index}.attention.self.{kind}_proj"
        projected: Array = table @ get_weight(f"{name}.weight").T + get_weight(f"{name}.bias")
        return projected.reshape(len(table), HEAD_COUNT, HEAD_SIZE).transpose(1, 0, 2)

    return np.array(
        [
            [project_table(index, "query") * _ATTENTION_SCALE, project_table(index, "key")]
            for index in range(LAYER_COUNT)
        ],
        np.float32,
    )


def _attend_to_premise(
    graph: OnnxGraphBuilder, index: int, queries: str, scores: str, weights: str, context: str
) -> str:
    """Return the result of one softmax over the premise and the query's own tokens.

    `scores`, `weights` and `context` are those of the own tokens alone. Together these tokens act
    as one last premise token whose score is their log-sum-exp, so the premise is never copied.
    """
    node = graph.add_node
    keys = graph.add_input(f"premise_keys{index}", HEAD_COUNT, "premise", HEAD_SIZE + 2)
    values = graph.add_input(f"premise_values{index}", HEAD_COUNT, "premise", HEAD_SIZE)
    max_score, max_weight = (node("ReduceMax", item, _LAST_AXIS) for item in (scores, weights))
    log_sum_exp = node("Sub", max_score, node("Log", max_weight))
    # The two extra components multiply those that `EncodedPremise` appends to each key.
    suffix = node("Pad", log_sum_exp, np.array([0, 0, 1, 0, 0, 0]), _to_float32(1))
    extended = node("Concat", queries, suffix, axis=2)
    weights = node("Softmax", node("MatMul", extended, node("Transpose", keys, perm=(0, 2, 1))))
    own_weight = node("Gather", weights, _LAST_AXIS, axis=2)
    return node("Add", node("MatMul", weights, values), node("Mul", context, own_weight))


def write_entailment_graph(checkpoint: Path, directory: Path, adapter: Path) -> None:
    """Write DeBERTa in the layout of input_layout.py.

    A premise block gets the previous block as `past_keys` and `past_values`. A batch of queries
    gets the premise as `premise_keys`, which include the position terms, and `premise_values`.
    """
    graph = OnnxGraphBuilder(checkpoint, directory, epsilon=1e-7, prefix="deberta.")
    graph.adapter = {name: array.astype(np.float32) for name, array in load_file(adapter).items()}
    position_tables = _build_position_tables(graph)
    np.save(directory / "positions.npy", position_tables)
    bucket_tables = position_tables.take(BUCKET_ROWS, axis=3)
    node, width = graph.add_node, HEAD_COUNT * HEAD_SIZE
    words = graph.add_input("words", "tokens", width)
    buckets = graph.add_input("buckets", "tokens", "keys", data_type=TensorProto.INT32)
    heads = graph.add_input("heads", "queries", data_type=TensorProto.INT64)
    has_premise = graph.add_input("has_premise", data_type=TensorProto.BOOL)
    cells = graph.add_input("cells", "tokens", "keys", data_type=TensorProto.INT32)
    pointer_keys = graph.add_input("pointer_keys", "pointer_tokens", width)
    per_head, flat_shape = np.array([HEAD_COUNT, 1, 1]), np.array([HEAD_COUNT, -1])
    bucket_indexes, cell_indexes = (node("Expand", item, per_head) for item in (buckets, cells))
    states = graph.add_layer_norm(words, "embeddings.LayerNorm")
    for index, tables in enumerate(bucket_tables):
        # MASKED_BUCKET is one more row. Adding the mask there saves a pass over all the scores.
        position_queries, position_keys = np.pad(tables, [(0, 0), (0, 0), (0, 1), (0, 0)])
        bucket_mask = np.array([0] * len(BUCKET_ROWS) + [MASKED], np.float32)
        layer = f"encoder.layer.{index}"
        attention = f"{layer}.attention.self"
        keys, values = (
            node(
                "Concat",
                graph.add_input(f"past_{kind}s{index}", HEAD_COUNT, "past", HEAD_SIZE),
                graph.split_heads(
                    graph.add_linear(states, f"{attention}.{kind}_proj"),
                    output_name=f"{kind}s{index}",
                ),
                axis=1,
            )
            for kind in ("key", "value")
        )
        keys = node("Transpose", keys, perm=(0, 2, 1))
        if index == LAYER_COUNT - 1:  # only the state of each [CLS] is used from here on
            states = node("Gather", states, heads)
            bucket_indexes = node("Gather", bucket_indexes, heads, axis=1)
            cell_indexes = node("Gather", cell_indexes, heads, axis=1)
        queries = graph.add_linear(states, f"{attention}.query_proj", _ATTENTION_SCALE)
        queries = graph.split_heads(queries)
        to_position = node("MatMul", queries, position_keys.transpose(0, 2, 1))
        to_position = node("Add", to_position, bucket_mask)
        to_position = node("GatherElements", to_position, bucket_indexes, axis=2)
        # The runtime gathers faster along the last axis, so this table is flattened.
        to_content = node("Reshape", node("MatMul", position_queries, keys), flat_shape)
        to_content = node(
            "GatherElements", to_content, node("Reshape", cell_indexes, flat_shape), axis=1
        )
        to_content = node("Reshape", to_content, node("Shape", cell_indexes))
        scores = node("Add", node("Add", node("MatMul", queries, keys), to_position), to_content)
        weights = node("Softmax", scores)
        context = node("MatMul", weights, values)
        add_premise = partial(_attend_to_premise, graph, index, queries, scores, weights, context)
        context = graph.add_conditional(has_premise, add_premise, context)
        states = graph.finish_layer(states, context, layer)
    node("Identity", states, output_name="states")
    pooled = node("Gelu", graph.add_float_linear(states, "pooler.dense"))
    node("Softmax", graph.add_float_linear(pooled, "classifier"), output_name="verdicts")
    node("Softmax", graph.add_float_linear(states, "outcome"), output_name="outcomes")
    pointers = [graph.get_weight(f"{name}.weight").T for name in ("pointer", "start", "end")]
    vectors = node("MatMul", states, np.hstack(pointers) / math.sqrt(width))
    vectors = node("Reshape", vectors, np.array([-1, width]))
    node("Gemm", vectors, pointer_keys, transB=1, output_name="pointers")
    graph.save_graph()

"""Measure warm calls per second, and the model's speed against the machine's 8-bit limit.

    python benchmarks/call_speed.py CALLS.jsonl [--baseline CHECKOUT] [--rounds N] [--step N]

Each call is summarised by this checkout and then by the baseline, so that other load on the
machine affects both alike. The limit is measured after each call, for the same reason.
"""

import argparse
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from statistics import fmean, median

import numpy as np
import onnxruntime
from onnx import TensorProto, helper, numpy_helper

from speed_inputs import Workload, read_rows
from speed_interfaces import Checkout, Measurement

SCENARIO = "bank_service"
WIDTH, HIDDEN_WIDTH, ROW_COUNT, RUN_COUNT = 768, 3072, 256, 10
# Multiplications by 8-bit weights. The last of the 12 layers needs only a token's key and value.
PRODUCTS_PER_TOKEN = 11 * (4 * WIDTH * WIDTH + 2 * WIDTH * HIDDEN_WIDTH) + 2 * WIDTH * WIDTH


def build_limit_probe() -> Callable[[], float]:
    """Return a function that measures 8-bit products per CPU second in a bare matrix product."""
    weights = np.random.default_rng(0).integers(-63, 64, (WIDTH, HIDDEN_WIDTH), np.int8)
    graph = helper.make_graph(
        [helper.make_node("MatMulInteger", ["rows", "weights"], ["product"])],
        "probe",
        [helper.make_tensor_value_info("rows", TensorProto.UINT8, [ROW_COUNT, WIDTH])],
        [helper.make_tensor_value_info("product", TensorProto.INT32, None)],
        [numpy_helper.from_array(weights, "weights")],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 20)], ir_version=9)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(model.SerializeToString(), options)
    inputs = {"rows": np.ones((ROW_COUNT, WIDTH), np.uint8)}

    def measure_limit() -> float:
        start_cpu_time = time.thread_time()
        for _ in range(RUN_COUNT):
            session.run(None, inputs)
        return RUN_COUNT * ROW_COUNT * weights.size / (time.thread_time() - start_cpu_time)

    return measure_limit


def sum_attribute(measurements: list[Measurement], name: str) -> float:
    return sum(getattr(measurement, name) for measurement in measurements)


def print_report(results: dict[str, list[Measurement]], product_rate: float) -> None:
    current = results["current"]
    for name in ("cpu_seconds", "elapsed_seconds"):
        for version, measurements in results.items():
            total = sum_attribute(measurements, name)
            middle = median(getattr(item, name) for item in measurements)
            print(f"{version}, {name}: total {total:.1f}, median {middle:.2f}", end=", ")
            print(f"{len(measurements) / total:.3f} calls a second", end=", ")
            print(f"time ratio {total / sum_attribute(current, name):.2f}")
    model_seconds = sum_attribute(current, "model_cpu_seconds")
    token_count = sum_attribute(current, "token_count")
    print(f"Model's share of CPU time: {model_seconds / sum_attribute(current, 'cpu_seconds'):.0%}")
    print(f"Tokens a call: {token_count / len(current):.0f}")
    print(f"Tokens a CPU second: {token_count / model_seconds:.0f}")
    print(f"8-bit products a CPU second: {product_rate:.3g}")
    print(f"Tokens a CPU second at that limit: {product_rate / PRODUCTS_PER_TOKEN:.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("calls", type=Path)
    parser.add_argument("--baseline", type=Path, metavar="CHECKOUT")
    parser.add_argument("--rounds", type=int, default=1, help="Each starts new processes.")
    parser.add_argument("--step", type=int, default=1, help="Use every Nth call.")
    options = parser.parse_args()
    calls = read_rows(options.calls)[:: options.step]
    roots = {"current": Path(__file__).parents[1], "baseline": options.baseline}
    results = {version: [] for version, root in roots.items() if root}
    measure_limit, product_rates = build_limit_probe(), []
    for _ in range(options.rounds):
        with ExitStack() as stack:
            checkouts = {name: stack.enter_context(Checkout(roots[name])) for name in results}
            for checkout in checkouts.values():
                checkout.warm_up_python("summarize", SCENARIO)
            for call in calls:
                for version, checkout in checkouts.items():
                    workload = Workload(SCENARIO, [call])
                    results[version].append(checkout.measure_python("summarize", workload))
                product_rates.append(measure_limit())
    print_report(results, fmean(product_rates))


if __name__ == "__main__":
    main()

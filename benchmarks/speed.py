"""Time every feature through the command line, Python and HTTP, with no LLM.

    python benchmarks/speed.py DATA [--baseline CHECKOUT] [--rows PATTERN ...] [--list]

A row is FEATURE/INPUT/INTERFACE, and a pattern may contain *, as in "summarize/call/*". CHECKOUT
has the code of version 0.1.0. docs/benchmarks.md describes the inputs.
"""

import argparse
from collections.abc import Iterator
from contextlib import ExitStack
from fnmatch import fnmatchcase
from pathlib import Path
from tempfile import TemporaryDirectory

from speed_inputs import InputBuilder
from speed_interfaces import Checkout, Measurement

_LENGTHS = ("chat", "call", "long")
_BATCHES = ("batch-100", "batch-1000")
_SCENARIOS = ("fields-6", "fields-60", "options-20", "options-200")
_ALL = ("cli", "python", "http")
FEATURES = {  # the inputs and the interfaces of each
    "summarize": ((*_LENGTHS, *_SCENARIOS, *_BATCHES), _ALL),
    "verify": ((*_LENGTHS, *_BATCHES), _ALL),
    "compress": ((*_LENGTHS, *_BATCHES), _ALL),
    "live": (_LENGTHS, ("python", "http")),
    "mcp": (_LENGTHS, ("cli",)),
    "calibrate": (_BATCHES, ("cli", "python")),
    "tune": (_BATCHES, ("cli", "python")),
    "insights": (("store-100",), _ALL),
    "search": (("store-100",), _ALL),
    "promises": (("store-100",), _ALL),
    "export": (("store-100",), _ALL),
    "backup": (("store-100",), ("cli", "python")),
}
BASELINE_ROWS = ("summarize/*", "verify/*", "compress/*", "live/*", "export/*/cli", "export/*/http")


def select_rows(patterns: list[str]) -> Iterator[str]:
    for feature, (inputs, interfaces) in FEATURES.items():
        rows = (f"{feature}/{name}/{interface}" for name in inputs for interface in interfaces)
        yield from (row for row in rows if matches_any(row, patterns))


def matches_any(row: str, patterns) -> bool:
    return any(fnmatchcase(row, pattern) for pattern in patterns)


def measure_row(row: str, checkout: Checkout, builder: InputBuilder) -> Measurement:
    feature, input_name, interface = row.split("/")
    workload = builder.build_workload(feature, input_name)
    checkout.warm_up_python(feature, workload.scenario)
    return getattr(checkout, f"measure_{interface}")(feature, workload)


def format_measurement(measurement: Measurement) -> str:
    memory = measurement.peak_megabytes or ""
    return f"{measurement.cpu_seconds:.2f} | {measurement.elapsed_seconds:.2f} | {memory}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--baseline", type=Path, metavar="CHECKOUT")
    parser.add_argument("--rows", nargs="+", default=["*"], metavar="PATTERN")
    parser.add_argument("--list", action="store_true", help="Print the rows, and run none.")
    options = parser.parse_args()
    if not (rows := list(select_rows(options.rows))):
        parser.error("--rows matches no row; --list alone prints them all.")
    if options.list:
        print("\n".join(rows))
        return
    with ExitStack() as stack:
        builder = InputBuilder(options.data, Path(stack.enter_context(TemporaryDirectory())))
        current = stack.enter_context(Checkout(Path(__file__).parents[1]))
        baseline = options.baseline and stack.enter_context(Checkout(options.baseline))
        headings = ["Row", "CPU s", "Elapsed s", "Peak MB"]
        headings += [f"Baseline {heading}" for heading in headings[1:]]
        print(f"| {' | '.join(headings)} |\n{'| --- ' * len(headings)}|")
        for row in rows:
            cells = [row, format_measurement(measure_row(row, current, builder)), "| |"]
            if baseline and matches_any(row, BASELINE_ROWS):
                cells[-1] = format_measurement(measure_row(row, baseline, builder))
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()

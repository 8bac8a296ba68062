"""Remove each guard of the guarantees in turn, and expect its property test to fail.

The mutated code replaces that of the loaded functions, so no file changes and models load once.

    python benchmarks/guard_mutations.py [GUARANTEE ...]
"""

import argparse
import gc
import io
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from itertools import batched
from pathlib import Path
from types import CodeType, FunctionType

import pytest
import yaml

import vouchsum

TEST_DIRECTORY = Path(__file__).resolve().parents[1] / "tests"
MUTATIONS_PATH = Path(__file__).with_suffix(".yaml")


def run_property_tests(guarantee: int) -> int:
    """Return pytest's exit status for the tests of `guarantee`."""
    path = TEST_DIRECTORY / ("calibration/test_gate.py" if guarantee == 9 else "test_invariants.py")
    options = ["-x", "--tb=no", "--disable-plugin-autoload", "-k", f"test_{guarantee}_"]
    with redirect_stdout(io.StringIO()):
        return pytest.main([str(path), *options])


def iter_code_objects(parent: CodeType) -> Iterator[CodeType]:
    for constant in parent.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from iter_code_objects(constant)


def load_functions(path: Path, source: str) -> None:
    """Give each loaded function or method of the module at `path` its code in `source`."""
    codes = {code.co_qualname: code for code in iter_code_objects(compile(source, path, "exec"))}
    for function in gc.get_objects():
        if type(function) is FunctionType and function.__code__.co_filename == str(path):
            name = function.__code__.co_qualname
            if "<" not in name and "__annotate__" not in name:  # these names are not unique
                function.__code__ = codes[name]


@contextmanager
def apply_mutation(file_name: str, old: str, new: str) -> Iterator[None]:
    path = Path(vouchsum.__file__).parent / file_name
    source = path.read_text("utf-8")
    if old not in source:
        sys.exit(f"{file_name} does not contain {old!r}. Update {MUTATIONS_PATH.name}.")
    load_functions(path, source.replace(old, new))
    yield
    load_functions(path, source)


def is_detected(guarantee: int, mutation: list[str]) -> bool:
    with ExitStack() as stack:
        for replacement in batched(mutation, 3, strict=True):
            stack.enter_context(apply_mutation(*replacement))
        return run_property_tests(guarantee) == pytest.ExitCode.TESTS_FAILED


def main() -> None:
    mutations = yaml.safe_load(MUTATIONS_PATH.read_text("utf-8"))
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("guarantees", nargs="*", type=int, default=list(mutations))
    results = []
    for guarantee in parser.parse_args().guarantees:
        if run_property_tests(guarantee):
            sys.exit(f"The tests of guarantee {guarantee} fail with no mutation.")
        for guard, mutation in mutations[guarantee].items():
            results.append(is_detected(guarantee, mutation))
            print(guarantee, "detected" if results[-1] else "MISSED  ", guard, flush=True)
    print(f"{sum(results)} of {len(results)} detected")
    sys.exit(not all(results))


if __name__ == "__main__":
    main()

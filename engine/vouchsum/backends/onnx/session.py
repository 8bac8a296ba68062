"""Run a local model on ONNX Runtime, from a graph that is built once and then cached."""

import contextlib
import json
import os
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vouchsum.backends.model_files import (
    ModelSpec,
    get_cache_directory,
    hash_file,
    locate_model,
    verify_checksum,
)
from vouchsum.core.hashing import hash_content
from vouchsum.i18n import build_error

Array = NDArray[Any]
# How long an idle thread waits for the next operator before it sleeps. Waking a thread is slow,
# but the runtime's much longer default makes inference many times slower on a busy machine.
_SPIN_MICROSECONDS = 50


def _map_word_embeddings(checkpoint: Path) -> Array:
    """Memory-map the table: it is two thirds of the weights, and a conversation reads few rows."""
    with checkpoint.open("rb") as file:
        header_length = int.from_bytes(file.read(8), "little")
        header = json.loads(file.read(header_length))
    entry = next(entry for name, entry in header.items() if "word_embeddings" in name)
    dtype = {"F16": np.float16, "F32": np.float32}[entry["dtype"]]
    offset = 8 + header_length + entry["data_offsets"][0]
    return np.memmap(checkpoint, dtype, "r", offset, (*entry["shape"],))


def _compile_graph(model: ModelSpec, model_directory: Path, adapters: Sequence[Path]) -> Path:
    """Return the directory of the cached graph, and build the graph if it is missing."""
    modules = [Path(__file__).with_name(name) for name in ("graph_builder.py", "input_layout.py")]
    # A checkpoint that was replaced or truncated is checked and compiled again.
    stats = [(model_directory / name).stat() for name in model.files]
    stamps = [(stat.st_size, stat.st_mtime_ns) for stat in stats]
    key = hash_content([model.revision, stamps, *map(hash_file, [*modules, *adapters])])
    directory = get_cache_directory() / "compiled" / f"{model.name}-{key[:16]}"
    if directory.exists():
        return directory
    from vouchsum.backends.onnx.graph_builder import write_embedding_graph, write_entailment_graph

    for name in model.files:
        verify_checksum(model, name, model_directory / name)
    checkpoint = model_directory / "model.safetensors"
    try:
        directory.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=directory.parent) as temporary_directory:
            output_directory = Path(temporary_directory, "graph")
            output_directory.mkdir()
            if adapters:
                write_entailment_graph(checkpoint, output_directory, *adapters)
            else:
                write_embedding_graph(checkpoint, output_directory)
            with contextlib.suppress(OSError):  # another process finished first
                output_directory.rename(directory)
    except OSError as error:
        raise build_error(
            "models.compile_failed",
            model=model.name,
            directory=directory.parent,
            cause=error.strerror,
        ) from error
    return directory


class OnnxSession:
    """One loaded model. It is thread-safe."""

    def __init__(self, model: ModelSpec, *adapters: Path) -> None:
        model_directory = locate_model(model)
        self.directory = _compile_graph(model, model_directory, adapters)
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import loky
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        # The default counts the host's cores, ignoring the cgroup CPU quota and the affinity mask.
        options.intra_op_num_threads = loky.cpu_count(only_physical_cores=True)
        options.enable_mem_pattern = False  # input shapes rarely repeat
        options.add_session_config_entry(
            "session.intra_op.spin_duration_us", str(_SPIN_MICROSECONDS)
        )
        graph = self.directory / "model.onnx"
        self._session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
        self._word_embeddings = _map_word_embeddings(model_directory / "model.safetensors")

    @property
    def thread_count(self) -> int:
        return int(self._session.get_session_options().intra_op_num_threads)

    def run_graph(
        self, outputs: Sequence[str], tokens: Array, inputs: Mapping[str, Array]
    ) -> list[Array]:
        words = np.asarray(self._word_embeddings[tokens], np.float32)
        results: list[Array] = self._session.run(outputs, {"words": words, **inputs})
        return results

"""Running the WebAssembly files that are built from the Rust in the repository's `kernel`."""

import platform
import struct
from functools import cache
from importlib.resources import files
from typing import Any

from corefviz.model import CorefError

try:
    from wasmtime import Config, Engine, Instance, Module, Store, Trap, WasmtimeError

    _import_error = None
except (ImportError, OSError, RuntimeError) as error:
    _import_error = error

_PAGE = 2**16
_MOST_BYTES = 2**31 - _PAGE
"""Addresses come back signed."""
_SPARE_BYTES = {"ensemble/search.wasm": 2**29, "resolvers/trees.wasm": 2**25}
"""Address space that a memory can grow into before it is copied. Wasmtime would reserve 4 GB for
each, which a cluster's limit may not allow. A search gives its own back, but a thread keeps its
trees'."""
_FAILURE = struct.Struct("<I252s")
"""As in `kernel/failure.rs`."""


@cache
def load(path: str) -> "tuple[Engine, Module]":
    """`path` is within the package."""
    if _import_error:
        raise _unsupported(_import_error)
    config = Config()
    config.parallel_compilation = False
    config.memory_reservation, config.memory_guard_size = 0, _PAGE
    config.memory_reservation_for_growth = _SPARE_BYTES[path]
    # The code is our own, like a C extension's. Bounds are still checked, a seventh faster.
    config.cranelift_flag_set("enable_heap_access_spectre_mitigation", "false")
    engine = Engine(config)
    try:
        return engine, Module(engine, (files("corefviz") / path).read_bytes())
    except WasmtimeError as error:
        raise _unsupported(error) from error


def _unsupported(error: Exception) -> CorefError:
    return CorefError(
        f"wasmtime does not run here, on {platform.system()} {platform.machine()} ({error}). "
        "The paper and cspa methods and the tree and forest learners need it; "
        "the auto, majority and learned methods do not"
    )


class Compiled:
    """One instance, with a memory of its own. `remedy` says how to need less of that."""

    def __init__(self, path: str, remedy: str) -> None:
        engine, module = load(path)
        self._store, self._path, self._remedy = Store(engine), path, remedy
        self._store.set_limits(memory_size=_MOST_BYTES)
        try:
            self._exports: Any = Instance(self._store, module, []).exports(self._store)
        except WasmtimeError as error:
            message = f"{path} could not start ({error}); raise any limit of `ulimit -v`"
            raise CorefError(message) from error
        self._failure = self.call("watch")

    def call(self, name: str, *arguments: int) -> Any:
        try:
            return self._exports[name](self._store, *arguments)
        except (Trap, WasmtimeError) as error:
            raise CorefError(self._cause_of(error)) from error

    def write(self, data: bytes, place: int) -> None:
        self._exports["memory"].write(self._store, bytearray(data), place)

    def read(self, place: int, size: int) -> bytes:
        return bytes(self._exports["memory"].read(self._store, place, place + size))

    def _cause_of(self, error: Exception) -> str:
        lacking, panic = _FAILURE.unpack(self.read(self._failure, _FAILURE.size))
        if not lacking:
            cause = panic.rstrip(b"\0").decode(errors="replace") or str(error).rpartition("by:")[2]
            return f"{self._path} failed, which is a fault in corefviz: {' '.join(cause.split())}"
        # The allocator asks for a little more than it is asked for.
        if self._exports["memory"].data_len(self._store) + lacking + 2 * _PAGE > _MOST_BYTES:
            return f"this would need more than 2 GB of memory; {self._remedy}"
        return f"the system gave no more memory; raise any limit of `ulimit -v`, or {self._remedy}"

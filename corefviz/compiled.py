"""Running the WebAssembly files that are built from the Rust in the repository's `kernel`."""

from functools import cache
from importlib.resources import files
from typing import Any

from wasmtime import Config, Engine, Instance, Module, Store, Trap, WasmtimeError

from corefviz.model import CorefError

_MOST_BYTES = 2**31 - 2**16
"""Wasmtime would reserve twice this, which a cluster's limit on address space may not allow. And
addresses come back signed."""


@cache
def _engine() -> Engine:
    config = Config()
    config.parallel_compilation = config.memory_may_move = False
    config.memory_reservation = _MOST_BYTES
    # The code is our own, like a C extension's. Bounds are still checked, a seventh faster.
    config.cranelift_flag_set("enable_heap_access_spectre_mitigation", "false")
    return Engine(config)


@cache
def load(path: str) -> Module:
    """`path` is within the package."""
    return Module(_engine(), (files("corefviz") / path).read_bytes())


class Compiled:
    """One instance, with a memory of its own. `remedy` says how to need less of that."""

    def __init__(self, path: str, remedy: str) -> None:
        self._store, self._remedy = Store(_engine()), remedy
        try:
            instance = Instance(self._store, load(path), [])
        except WasmtimeError as error:
            raise CorefError(
                "2 GB of address space could not be reserved; raise the limit of `ulimit -v`"
            ) from error
        self._exports: Any = instance.exports(self._store)

    def call(self, name: str, *arguments: int) -> Any:
        try:
            return self._exports[name](self._store, *arguments)
        except Trap as trap:
            raise CorefError(f"this would need more than 2 GB of memory; {self._remedy}") from trap

    def write(self, data: bytes, place: int) -> None:
        self._exports["memory"].write(self._store, bytearray(data), place)

    def read(self, place: int, size: int) -> bytes:
        return bytes(self._exports["memory"].read(self._store, place, place + size))

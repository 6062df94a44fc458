"""Calls to `search.wasm`, which is built from the Rust in the repository's `kernel` folder."""

from array import array
from functools import cache
from importlib.resources import files
from typing import Any, cast

from wasmtime import Config, Engine, Instance, Memory, Module, Store, Trap

from corefviz.ensemble.progress import report
from corefviz.model import CorefError

_BYTES = array("d").itemsize


@cache
def _compiled() -> tuple[Engine, Module]:
    config = Config()
    config.parallel_compilation = False
    engine = Engine(config)
    return engine, Module(engine, (files(__package__) / "search.wasm").read_bytes())


class Kernel:
    """One search, with a memory of its own."""

    def __init__(self, numbers: "array[float]") -> None:
        engine, module = _compiled()
        self._store = Store(engine)
        self._exports: Any = Instance(self._store, module, []).exports(self._store)
        self._memory = cast(Memory, self._exports["memory"])
        place = self._call("reserve", len(numbers))
        self._memory.write(self._store, numbers.tobytes(), place)
        self._job = self._call("start", place, len(numbers))

    def kinds(self) -> int:
        return int(self._call("kinds", self._job))

    def most_pairs(self) -> int:
        return int(self._call("most_pairs", self._job))

    def run(self) -> list[float]:
        while (share := self._call("advance", self._job)) < 1:
            report(share)
        # Addresses come back signed.
        place = self._call("finish", self._job) % 2**32
        return self._read(place + _BYTES, int(self._read(place, 1)[0]))

    def _read(self, place: int, count: int) -> list[float]:
        data = self._memory.read(self._store, place, place + count * _BYTES)
        return array("d", data).tolist()

    def _call(self, name: str, *arguments: int) -> Any:
        try:
            return self._exports[name](self._store, *arguments)
        except Trap as trap:
            raise CorefError(
                "the search failed, most likely for want of memory; split the document, or use "
                "the auto method"
            ) from trap

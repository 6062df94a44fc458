"""The built-in tree and forest, from `trees.wasm`, which is built from the Rust in `kernel/trees`.

They are scikit-learn's for the same seed. A learning curve grows thousands of small trees, and
scikit-learn spends far longer on checking each call than on its tree.
"""

import struct
import threading
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
from numpy.typing import NDArray
from wasmtime import Config, Engine, Instance, Module, Store

_EXTENT = struct.Struct("<II")
_FLOAT = np.dtype("<f8")


class Trees:
    """One tree by entropy or, with a `forest_size`, a random forest by Gini's impurity."""

    def __init__(
        self, seed: int, smallest_leaf: int, feature_share: float = 1, forest_size: int = 0
    ) -> None:
        self.seed, self.smallest_leaf = seed, smallest_leaf
        self.feature_share, self.forest_size = feature_share, forest_size

    def fit(self, rows: NDArray[Any], labels: NDArray[np.bool_]) -> "Trees":
        """The features are whole numbers below `FEATURE_LEVELS`, and there are two rows or more."""
        tried = max(1, int(self.feature_share * rows.shape[1]))
        settings = self.seed, self.smallest_leaf, tried, self.forest_size
        self._nodes = _kernel.call("fit", _bytes(rows) + _bytes(labels), *rows.shape, *settings)
        return self

    def probabilities(self, rows: NDArray[Any]) -> NDArray[np.float64]:
        return self._shares(rows, is_summed=True) / max(1, self.forest_size)

    def probabilities_by_tree(self, rows: NDArray[Any]) -> NDArray[np.float64]:
        return self._shares(rows, is_summed=False).reshape(max(1, self.forest_size), len(rows))

    def _shares(self, rows: NDArray[Any], is_summed: bool) -> NDArray[np.float64]:
        data = self._nodes + _bytes(rows)
        shares = _kernel.call("predict", data, len(self._nodes), *rows.shape, int(is_summed))
        return np.frombuffer(shares, _FLOAT)


def _bytes(values: NDArray[Any]) -> bytes:
    return values.astype(np.uint8, copy=False).tobytes()


@cache
def _compiled() -> tuple[Engine, Module]:
    config = Config()
    config.parallel_compilation = False
    engine = Engine(config)
    return engine, Module(engine, (files(__package__) / "trees.wasm").read_bytes())


class _Kernel(threading.local):
    """Each thread has a memory of its own, which serves all its calls."""

    _exports: Any = None

    def call(self, name: str, data: bytes, *arguments: int) -> bytes:
        if self._exports is None:
            engine, module = _compiled()
            self._store = Store(engine)
            self._exports = Instance(self._store, module, []).exports(self._store)
        store, memory = self._store, self._exports["memory"]
        # Addresses come back signed.
        place = self._exports["reserve"](store, len(data)) % 2**32
        memory.write(store, bytearray(data), place)
        extent = self._exports[name](store, place, *arguments)
        start, size = _EXTENT.unpack(memory.read(store, extent, extent + _EXTENT.size))
        return bytes(memory.read(store, start, start + size))


_kernel = _Kernel()

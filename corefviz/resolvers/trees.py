"""The built-in tree and forest, from `trees.wasm`, which is built from the Rust in `kernel/trees`.

A learning curve grows thousands of small trees, and scikit-learn spends far longer on checking
each call than on its tree.
"""

import struct
import threading
from typing import Any

import numpy as np
from numpy.typing import NDArray

from corefviz.compiled import Compiled
from corefviz.model.arrays import Bools, Floats

_SETTINGS = struct.Struct("<8I")
_FLOAT = np.dtype("<f8")


class Trees:
    """One tree by entropy or, with a `forest_size`, a random forest by Gini's impurity."""

    def __init__(
        self, seed: int, smallest_leaf: int, feature_share: float = 1, forest_size: int = 0
    ) -> None:
        self.seed, self.smallest_leaf = seed, smallest_leaf
        self.feature_share, self.forest_size = feature_share, forest_size

    def fit(self, rows: NDArray[Any], labels: Bools) -> "Trees":
        """The features are whole numbers below `FEATURE_LEVELS`, and there are two rows or more."""
        tried = max(1, int(self.feature_share * rows.shape[1]))
        settings = self.seed, self.smallest_leaf, tried, self.forest_size
        self._nodes = _kernel.call("fit", _bytes(rows) + _bytes(labels), *rows.shape, *settings)
        return self

    def probabilities(self, rows: NDArray[Any]) -> Floats:
        return self._shares(rows, is_summed=True) / max(1, self.forest_size)

    def probabilities_by_tree(self, rows: NDArray[Any]) -> Floats:
        return self._shares(rows, is_summed=False).reshape(max(1, self.forest_size), len(rows))

    def _shares(self, rows: NDArray[Any], is_summed: bool) -> Floats:
        data = self._nodes + _bytes(rows)
        shares = _kernel.call("predict", data, *rows.shape, len(self._nodes), int(is_summed))
        return np.frombuffer(shares, _FLOAT)


def _bytes(values: NDArray[Any]) -> bytes:
    return values.astype(np.uint8, copy=False).tobytes()


class _Kernel(threading.local):
    """Each thread has a memory of its own, which serves all its calls."""

    _code: Compiled | None = None
    _place = _room = 0

    def call(self, name: str, arrays: bytes, *settings: int) -> bytes:
        if self._code is None:
            self._code, self._room = Compiled("resolvers/trees.wasm", "use fewer texts"), 0
        # After a failure its memory cannot be trusted, so it is put back only at the end.
        code, self._code = self._code, None
        data = _SETTINGS.pack(*settings, *[0] * (8 - len(settings))) + arrays
        code.write(data, self._place_for(code, len(data)))
        size = code.call(name)
        result = code.read(self._place_for(code, size), size)
        self._code = code
        return result

    def _place_for(self, code: Compiled, size: int) -> int:
        if size > self._room:
            self._place, self._room = code.call("reserve", size), size
        return self._place


_kernel = _Kernel()

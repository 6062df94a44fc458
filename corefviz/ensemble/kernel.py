"""Calls to `search.wasm`, which is built from the Rust in the repository's `kernel` folder."""

from array import array

from corefviz.compiled import Compiled
from corefviz.ensemble.progress import report

_BYTES = array("d").itemsize


class Kernel:
    """One search."""

    def __init__(self, numbers: "array[float]") -> None:
        self._code = Compiled("ensemble/search.wasm", "split the document, or use the auto method")
        place = self._code.call("reserve", len(numbers))
        self._code.write(numbers.tobytes(), place)
        self._job = self._code.call("start", place, len(numbers))

    def kinds(self) -> int:
        return int(self._code.call("kinds", self._job))

    def most_pairs(self) -> int:
        return int(self._code.call("most_pairs", self._job))

    def run(self) -> list[float]:
        while (share := self._code.call("advance", self._job)) < 1:
            report(share)
        place = self._code.call("finish", self._job)
        return self._read(place + _BYTES, int(self._read(place, 1)[0]))

    def _read(self, place: int, count: int) -> list[float]:
        return array("d", self._code.read(place, count * _BYTES)).tolist()

"""The greedy search, which runs in a compiled kernel: its input, and its merges as plain data."""

from array import array
from collections.abc import Iterator, Sequence
from itertools import chain, count
from math import inf

from corefviz.ensemble.settings import MergeSettings
from corefviz.ensemble.trace import RUNNERS_UP, Merge, Step, Vote
from corefviz.metrics.scores import MELA_PARTS
from corefviz.model import CorefError, Partition
from corefviz.model.progress import report

_BYTES_PER_NUMBER = array("d").itemsize

_MOST_VOTES_RETAKEN = 50_000_000
"""Fresh and continuous votes keep 24 bytes for each system and candidate."""
_VOTES = ("cached", "fresh", "continuous", "mean")
_STEP_WIDTH, _VOTE_WIDTH = 3, 5


class Kernel:
    """One search in `search.wasm`, which is built from the Rust in the `kernel` folder."""

    def __init__(self, numbers: "array[float]") -> None:
        # Views load this module to describe a method, and should not wait for wasmtime.
        from corefviz.compiled import Compiled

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
        return self._read(place + _BYTES_PER_NUMBER, int(self._read(place, 1)[0]))

    def _read(self, place: int, count: int) -> list[float]:
        return array("d", self._code.read(place, count * _BYTES_PER_NUMBER)).tolist()


class Search:
    """With `averages`, a system gives CSPA's vote: its mean on the pairs of mentions."""

    def __init__(
        self, systems: Sequence[Partition], settings: MergeSettings, averages: bool = False
    ) -> None:
        self._systems, self._settings, self._averages = systems, settings, averages
        self._weights = weights = settings.weights_for(len(systems))
        # One order for any order of the systems: every sum then rounds the same way.
        self._order = sorted(range(len(systems)), key=lambda k: (systems[k], weights[k]))
        self.spans = sorted(dict.fromkeys(chain.from_iterable(chain.from_iterable(systems))))

    def steps(self, threshold: float) -> list[Step]:
        """Up to the first whose total is not above the threshold, with that one."""
        numbers = self._run(threshold, explains=False)
        return list(filter(None, self._steps_at(0, numbers, _STEP_WIDTH)))

    def merges(self) -> list[Merge]:
        """To the last candidate. `finish`, in the kernel, says what a row holds."""
        numbers = self._run(-inf, explains=True)
        facts = _STEP_WIDTH * (1 + RUNNERS_UP)
        width = facts + 2 + _VOTE_WIDTH * len(self._systems)

        def votes_of(system: int) -> Iterator[Vote]:
            start = facts + 2 + _VOTE_WIDTH * self._order.index(system)
            values, changes, *flags = (numbers[start + n :: width] for n in range(_VOTE_WIDTH))
            return map(Vote, values, changes, *(map(bool, column) for column in flags))

        ranks = (self._steps_at(start, numbers, width) for start in range(0, facts, _STEP_WIDTH))
        rows = zip(
            zip(*ranks, strict=True),
            numbers[facts::width],
            numbers[facts + 1 :: width],
            zip(*map(votes_of, range(len(self._systems))), strict=True),
            strict=True,
        )
        return [
            Merge(
                winner.left,
                winner.right,
                winner.total,
                votes,
                runners_up=tuple(filter(None, others)),
                within_block=bool(within_block),
                scored_after=None if self._averages else int(moment),
            )
            for (winner, *others), within_block, moment, votes in rows
            if winner
        ]

    def extent(self) -> tuple[int, int]:
        """How many sets of interchangeable mentions there are, and at most how many are linked."""
        kernel = self._load(inf, explains=False)
        return kernel.kinds(), kernel.most_pairs()

    def _run(self, threshold: float, explains: bool) -> list[float]:
        kernel, votes = self._load(threshold, explains), self._settings.votes
        if votes != "cached" and kernel.most_pairs() * len(self._systems) > _MOST_VOTES_RETAKEN:
            raise CorefError(
                f"{votes} votes would go through up to {kernel.most_pairs():,} merges at every "
                "step, which is too many; use cached votes"
            )
        return kernel.run()

    def _steps_at(self, start: int, numbers: list[float], width: int) -> Iterator[Step | None]:
        spans, columns = self.spans, (numbers[start + n :: width] for n in range(_STEP_WIDTH))
        for left, right, total in zip(*columns, strict=True):
            yield None if left < 0 else Step(spans[int(left)], spans[int(right)], total)

    def _load(self, threshold: float, explains: bool) -> Kernel:
        """In the order of the kernel's `Input::read`."""
        settings, places = self._settings, dict(zip(self.spans, count()))
        parts = (not self._averages and settings.metric in (part, "mela") for part in MELA_PARTS)
        votes = _VOTES.index("mean" if self._averages else settings.votes)
        numbers = array("d", [votes, *parts, settings.up, settings.down, threshold])
        numbers.extend([1 + RUNNERS_UP * explains, explains, len(places), len(self._systems)])
        for k in self._order:
            system = self._systems[k]
            numbers.fromlist([self._weights[k], len(system), *map(len, system)])
            numbers.fromlist([*map(places.__getitem__, chain.from_iterable(system))])
        return Kernel(numbers)

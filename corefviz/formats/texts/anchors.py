"""Long runs of letters that two texts plainly share. They leave the diff only short gaps."""

from bisect import bisect_left
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

GRAM = 12
"""Letters: two or three words, which seldom recur by chance."""
_STRIDE = 8
_MIXER = np.uint64(0x9E3779B97F4A7C15)


class Match(NamedTuple):
    ours: int
    theirs: int
    length: int


def gram_codes(letters: str) -> NDArray[np.uint64]:
    """A hash of the gram that begins at each letter."""
    points = np.frombuffer(letters.encode("utf-32-le", "surrogatepass"), np.uint32)
    codes = np.zeros(max(0, len(points) - GRAM + 1), np.uint64)
    for at in range(GRAM):
        codes = codes * _MIXER + points[at : at + len(codes)]
    return codes


def anchors(ours: str, theirs: str) -> list[Match]:
    """In order in both texts, without overlap, and each as long as it can be."""
    found: list[Match] = []
    our_end = their_end = 0
    for a, b, length in _in_order(_shared_runs(ours, theirs)):
        overlap = max(our_end - a, their_end - b, 0)
        a, b, length = a + overlap, b + overlap, length - overlap
        if length <= 0 or ours[a : a + length] != theirs[b : b + length]:
            continue
        while a > our_end and b > their_end and ours[a - 1] == theirs[b - 1]:
            a, b, length = a - 1, b - 1, length + 1
        if found and (a, b) == (our_end, their_end):
            a, b, earlier = found.pop()
            length += earlier
        found.append(Match(a, b, length))
        our_end, their_end = a + length, b + length
    limits = [*found[1:], Match(len(ours), len(theirs), 0)]
    for number, ((a, b, length), limit) in enumerate(zip(found, limits, strict=False)):
        most = min(limit.ours - a, limit.theirs - b)
        while length < most and ours[a + length] == theirs[b + length]:
            length += 1
        found[number] = Match(a, b, length)
    return found


def _shared_runs(ours: str, theirs: str) -> list[Match]:
    """Of grams that both texts have equally often: the first goes with the first, and so on."""
    codes = gram_codes(ours), gram_codes(theirs)
    (our_grams, our_counts), (their_grams, their_counts) = (
        np.unique(each, return_counts=True) for each in codes
    )
    _, in_ours, in_theirs = np.intersect1d(our_grams, their_grams, True, return_indices=True)
    is_even = our_counts[in_ours] == their_counts[in_theirs]
    places = []
    for each, counts, shared in zip(
        codes, (our_counts, their_counts), (in_ours, in_theirs), strict=True
    ):
        is_kept = np.zeros(len(counts), bool)
        is_kept[shared[is_even]] = True
        places.append(np.argsort(each, kind="stable")[np.repeat(is_kept, counts)])
    order = np.argsort(places[0])
    a, b = places[0][order], places[1][order]
    firsts = np.flatnonzero((np.diff(a, prepend=-2) != 1) | (np.diff(b, prepend=-2) != 1))
    lengths = np.diff(firsts, append=len(a)) + GRAM - 1
    return list(map(Match, a[firsts].tolist(), b[firsts].tolist(), lengths.tolist()))


def _in_order(runs: list[Match]) -> list[Match]:
    """Those on a longest rising path. A run has a point every few letters, to give it weight."""
    tails: list[int] = []
    last_points: list[int] = []
    points: list[tuple[Match, int]] = []
    for run in runs:
        for at in range(run.theirs, run.theirs + run.length - GRAM + 1, _STRIDE):
            depth = bisect_left(tails, at)
            points.append((run, last_points[depth - 1] if depth else -1))
            tails[depth : depth + 1], last_points[depth : depth + 1] = [at], [len(points) - 1]
    path, point = [], last_points[-1] if points else -1
    while point >= 0:
        run, point = points[point]
        path.append(run)
    return list(dict.fromkeys(reversed(path)))

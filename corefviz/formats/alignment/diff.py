"""Which letters of one copy of a text are which of another's.

A diff of single letters would find a short answer scattered through any long text. So only long
runs match by their letters, whatever the tokens, and between those the diff is of words.
"""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel, Levenshtein

from corefviz.formats.parsing.spelling import Spelling
from corefviz.model import CharRange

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


_LONG_GAP = 200
"""Letters. A gram that recurs in a novel may be unique in such a gap, so it is searched again."""
_MOST_SEARCHES = 3
_MOST_CELLS = 10**8
"""Past this we take the diff that needs no table of all pairs of words."""
_LONGEST_REWORDING = 4
_LONGEST_SLIDE = 60
_ALIKE = 0.6


class Gap(NamedTuple):
    """Where the texts differ. One side may be empty."""

    ours: CharRange
    theirs: CharRange


def matches(ours: Spelling, theirs: Spelling) -> list[Match]:
    if ours.letters == theirs.letters:
        return [Match(0, 0, len(ours.letters))]
    whole = Gap((0, len(ours.letters)), (0, len(theirs.letters)))
    found: list[Match] = []
    for match in _search(ours, theirs, whole, _MOST_SEARCHES):
        if found and _ends(found[-1]) == match[:2]:
            found[-1] = found[-1]._replace(length=found[-1].length + match.length)
        else:
            found.append(match)
    for at in range(1, len(found)):
        found[at - 1 : at + 1] = _slid_to_sentences(ours, found[at - 1], found[at])
    return found


def gaps(found: list[Match], within: Gap) -> Iterator[Gap]:
    """The one before each match and the one after the last, even if empty."""
    first, last = (Match(a, b, 0) for a, b in zip(*within, strict=True))
    for before, after in pairwise([first, *found, last]):
        a, b = _ends(before)
        yield Gap((a, after.ours), (b, after.theirs))


def rewordings(ours: Spelling, theirs: Spelling, gap: Gap) -> Iterator[Gap]:
    """The parts of a gap that stand for each other: similar words, or a few words for a few."""
    a, b = ours.runs(*gap.ours), theirs.runs(*gap.theirs)
    i = j = 0
    for k, m in _similar_words(_words(ours, a), _words(theirs, b)):
        yield from _replaced(a[i:k], b[j:m])
        yield Gap(a[k], b[m])
        i, j = k + 1, m + 1
    yield from _replaced(a[i:], b[j:])


def _similar_words(ours: list[str], theirs: list[str]) -> Iterator[tuple[int, int]]:
    start = 0
    for m, word in enumerate(theirs):
        near = range(start, min(start + 2 * _LONGEST_REWORDING, len(ours)))
        likeness = {k: Indel.normalized_similarity(ours[k], word) for k in near}
        if likeness and likeness[best := max(near, key=likeness.__getitem__)] >= _ALIKE:
            yield best, m
            start = best + 1


def _replaced(ours: list[CharRange], theirs: list[CharRange]) -> Iterator[Gap]:
    if ours and theirs and max(len(ours), len(theirs)) <= _LONGEST_REWORDING:
        if len(ours) == len(theirs):
            yield from map(Gap, ours, theirs)
        else:
            yield Gap((ours[0][0], ours[-1][1]), (theirs[0][0], theirs[-1][1]))


def _search(ours: Spelling, theirs: Spelling, gap: Gap, searches: int) -> Iterator[Match]:
    (a, _), (b, _) = gap
    firm = []
    if searches == _MOST_SEARCHES or (searches and min(e - s for s, e in gap) > _LONG_GAP):
        found = anchors(ours.letters[slice(*gap.ours)], theirs.letters[slice(*gap.theirs)])
        trimmed = (_from_edge_to_edge(ours, theirs, a + i, b + j, n) for i, j, n in found)
        firm = [match for match in trimmed if match.length > 0]
    if not firm:
        yield from _word_matches(ours, theirs, gap)
        return
    for inner, match in zip(gaps(firm, gap), [*firm, None], strict=True):
        yield from _search(ours, theirs, inner, searches - 1)
        if match:
            yield match


def _from_edge_to_edge(ours: Spelling, theirs: Spelling, a: int, b: int, length: int) -> Match:
    while length and not (ours.is_edge(a) and theirs.is_edge(b)):
        a, b, length = a + 1, b + 1, length - 1
    while length and not (ours.is_edge(a + length) and theirs.is_edge(b + length)):
        length -= 1
    return Match(a, b, length)


def _word_matches(ours: Spelling, theirs: Spelling, gap: Gap) -> Iterator[Match]:
    shorter = min(end - start for start, end in gap)
    if not shorter:
        return
    gap = Gap(_near(ours, gap.ours, shorter), _near(theirs, gap.theirs, shorter))
    a, b = ours.runs(*gap.ours), theirs.runs(*gap.theirs)
    measure = Indel if len(a) * len(b) < _MOST_CELLS else Levenshtein
    blocks = measure.opcodes(_words(ours, a), _words(theirs, b)).as_matching_blocks()
    found = [
        Match(a[each.a][0], b[each.b][0], a[each.a + each.size - 1][1] - a[each.a][0])
        for each in blocks
        if each.size
    ]
    for (left, right), match in zip(gaps(found, gap), [*found, None], strict=True):
        # As `can not` and `cannot` are.
        if left[0] < left[1] and ours.letters[slice(*left)] == theirs.letters[slice(*right)]:
            yield Match(left[0], right[0], left[1] - left[0])
        if match:
            yield match


def _near(text: Spelling, side: CharRange, shorter: int) -> CharRange:
    """Before the first match and after the last, only what lies close to it may match."""
    (start, end), reach = side, 2 * shorter + 20
    if end - start > reach and end == len(text.letters):
        return start, next(filter(text.is_edge, range(start + reach, end + 1)))
    if end - start > reach and start == 0:
        return next(filter(text.is_edge, range(end - reach, -1, -1))), end
    return side


def _slid_to_sentences(ours: Spelling, before: Match, after: Match) -> tuple[Match, Match]:
    """Of `He left. He came.`, the answer `He came.` has dropped the first `He`, not the second."""
    (start, theirs), end = _ends(before), after.ours
    if theirs == after.theirs:
        reach = range(-min(before.length - 1, _LONGEST_SLIDE), min(after.length, _LONGEST_SLIDE))
        for by in reach:
            if start + by in ours.sentence_edges and end + by in ours.sentence_edges:
                low, high = sorted((0, by))
                if ours.letters[start + low : start + high] == ours.letters[end + low : end + high]:
                    slid = Match(end + by, theirs + by, after.length - by)
                    return before._replace(length=before.length + by), slid
    return before, after


def _words(text: Spelling, runs: list[CharRange]) -> list[str]:
    return [text.letters[start:end] for start, end in runs]


def _ends(match: Match) -> tuple[int, int]:
    return match.ours + match.length, match.theirs + match.length

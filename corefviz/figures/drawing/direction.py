"""Ordering words that are drawn one by one. Within a word, matplotlib orders and joins the letters.

These are the rules of Unicode's bidirectional algorithm for weak and neutral characters, for whole
words and without embeddings.
"""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple
from unicodedata import bidirectional, category, lookup, name

_MARK, _JOINER = "\N{RIGHT-TO-LEFT MARK}", "\N{ZERO WIDTH JOINER}"
_KINDS = {"L": "left", "R": "right", "AL": "right", "EN": "number", "AN": "number"}


class Placed(NamedTuple):
    number: int
    space: float
    """Between it and the word that is placed before it."""
    text: str


def in_drawing_order(
    words: Sequence[str],
    spaces: Sequence[float],
    is_right_to_left: bool,
    sentence_starts: Sequence[int] = (),
) -> list[Placed]:
    """From where the line begins: a run in the other direction comes last word first."""
    own, placed = "right" if is_right_to_left else "left", []
    bounds = pairwise((0, *sentence_starts, len(words)))
    kinds = [kind for a, b in bounds for kind in _resolved(words[a:b], spaces[a:b], own)]

    def run_of(k: int) -> tuple[bool, int]:
        return kinds[k] != own, bisect_right(sentence_starts, k)

    for (is_against, _), run in groupby(range(len(words)), run_of):
        numbers = list(run)
        gaps = [spaces[k] for k in numbers]
        if is_against:
            numbers, gaps = numbers[::-1], [gaps[0], *gaps[:0:-1]]
        for k, gap in zip(numbers, gaps, strict=True):
            placed.append(Placed(k, gap, directed(_joined(words, spaces, k), kinds[k] == "right")))
    return placed


def directed(text: str, is_right_to_left: bool) -> str:
    """Else its first letter would decide, and a bracket alone would face the wrong way."""
    return _MARK + text if is_right_to_left and _kind(text[:1]) != "right" else text


def _kind(word: str) -> str:
    found = [_KINDS[kind] for kind in map(bidirectional, word) if kind in _KINDS]
    return next((kind for kind in found if kind != "number"), found[0] if found else "")


def _resolved(words: Sequence[str], spaces: Sequence[float], own: str) -> list[str]:
    """A number goes with Latin letters before it, and a neutral with neighbours that agree."""
    kinds, strong = list(map(_kind, words)), own
    for k, kind in enumerate(kinds):
        strong = kind if kind in ("left", "right") else strong
        kinds[k] = "left" if kind == "number" and strong == "left" else kind
    for k in range(1, len(kinds) - 1):
        is_tight = not (kinds[k] or spaces[k] or spaces[k + 1])
        if is_tight and kinds[k - 1] == kinds[k + 1] == "number":
            kinds[k] = "number"
    sides = [own, *("right" if kind == "number" else kind for kind in kinds), own]
    brackets: list[str] = []
    for k, word in enumerate(words):
        if word in (")", "]"):
            kinds[k] = brackets.pop() if brackets else own
        elif not kinds[k]:
            before, after = next(filter(None, sides[k::-1])), next(filter(None, sides[k + 2 :]))
            kinds[k] = before if before == after else own
        if word in ("(", "["):
            brackets.append(kinds[k])
    return kinds


def _joined(words: Sequence[str], spaces: Sequence[float], k: int) -> str:
    """An Arabic clitic is a word of its own, and yet is written joined to its host."""

    def joins(later: int) -> bool:
        if not 0 < later < len(words) or spaces[later]:
            return False
        end = next((c for c in reversed(words[later - 1]) if category(c) != "Mn"), " ")
        return _has_form(end, "INITIAL") and _has_form(words[later][:1] or " ", "FINAL")

    return _JOINER * joins(k) + words[k] + _JOINER * joins(k + 1)


def _has_form(letter: str, form: str) -> bool:
    try:
        return bool(lookup(f"{name(letter, '')} {form} FORM"))
    except KeyError:
        return False

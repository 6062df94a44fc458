"""Ordering words that are drawn one by one, by Unicode's bidirectional algorithm.

Within a word, matplotlib orders and joins the letters.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple
from unicodedata import bidirectional, category, lookup, name

from bidi import get_display

_MARK, _JOINER = "\N{RIGHT-TO-LEFT MARK}", "\N{ZERO WIDTH JOINER}"
_STRONG, _NUMBERS, _PUNCTUATION = ("L", "R", "AL"), ("EN", "AN"), ("ES", "ET", "CS", "ON")
_TAGS = "".join(map(chr, range(0xE0020, 0xE0080)))
"""Invisible characters that the algorithm ignores, and moves with the one before them."""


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
    """From where the line begins: a run in the other direction comes last word first.

    `spaces` has the one before each word, which is either 0 or the usual width.
    """
    placed = []
    for start, stop in pairwise((0, *sentence_starts, len(words))):
        order = _reordered(words[start:stop], spaces[start:stop], is_right_to_left)
        for place, (offset, has_space, is_reversed) in enumerate(order):
            space = max(spaces) * has_space if place else spaces[start]
            text = directed(_joined(words, spaces, start + offset), is_reversed)
            placed.append(Placed(start + offset, space, text))
    return placed


def directed(text: str, is_right_to_left: bool) -> str:
    """Else its first letter would decide, and a bracket alone would face the wrong way."""
    begins_so = bidirectional(text[:1] or " ") in ("R", "AL")
    return _MARK + text if is_right_to_left and not begins_so else text


def _reordered(
    words: Sequence[str], spaces: Sequence[float], is_right_to_left: bool
) -> Iterator[tuple[int, bool, bool]]:
    """Each word's number, whether a space comes before it, and whether it reads right to left.

    The library reorders characters, so a word goes in as one, with its number in two tags.
    """
    line = "".join(
        " " * bool(k and space) + _stand_in(word) + _TAGS[k // len(_TAGS)] + _TAGS[k % len(_TAGS)]
        for k, (word, space) in enumerate(zip(words, spaces, strict=True))
    )
    # Tags at the very end would be parted from their character, so a mark follows them.
    mark, direction = (_MARK, "R") if is_right_to_left else ("\N{LEFT-TO-RIGHT MARK}", "L")
    shown = str(get_display(line + mark, base_dir=direction))
    for space, word in re.findall("( *)(...)", shown[::-1] if is_right_to_left else shown):
        is_against = word[0] in _TAGS
        _, high, low = map(_TAGS.find, word[::-1] if is_against else word)
        yield high * len(_TAGS) + low, bool(space), is_against != is_right_to_left


def _stand_in(word: str) -> str:
    """The character that decides how the word is placed."""
    kinds = _STRONG, _NUMBERS, _PUNCTUATION
    return next((c for own in kinds for c in word if bidirectional(c) in own), "?")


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

"""What a file's offsets count. Tools differ, and the wrong guess moves mentions without a sign."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from corefviz.formats.parsing.spelling import is_inside_a_word
from corefviz.model import CharRange

_UNITS = {"UTF-16 units": ("utf-16-le", 2), "UTF-8 bytes": ("utf-8", 1)}
_SMALL_SHIFTS = (-2, -1, 1, 2)
_WIDE = re.compile("[\U00010000-\U0010ffff]")


class Quote(NamedTuple):
    """A mention's offsets and, if the file gives them too, its words."""

    pieces: Sequence[CharRange]
    words: str = ""


class Counting(NamedTuple):
    text: str
    """With the line ends that were counted."""
    quotes: Sequence[Quote]
    """In its characters, the ends excluded."""
    remark: str = ""
    """How the file's offsets differ from those."""


class Utf16:
    """Java and JavaScript count two units for a character such as an emoji."""

    def __init__(self, text: str) -> None:
        self._wide = [found.start() for found in _WIDE.finditer(text)]
        self._wide_units = [at + number for number, at in enumerate(self._wide)]

    def units(self, start: int, end: int) -> CharRange:
        return start + bisect_left(self._wide, start), end + bisect_left(self._wide, end)

    def characters(self, start: int, end: int) -> CharRange:
        wide = self._wide_units
        return start - bisect_left(wide, start), end - bisect_left(wide, end)


def fitting_count(text: str, quotes: Sequence[Quote]) -> Counting | None:
    """The first under which the quoted words are there, or else the only one that cuts no word."""
    if any(quote.words for quote in quotes):
        return next(
            (c for c in _countings(text, quotes, (0, 1)) if not first_mismatch(*c[:2])), None
        )
    countings = (c for c in _countings(text, quotes, (0,)) if not first_mismatch(*c[:2]))
    fitting: dict[tuple[str, ...], Counting] = {}
    for each in countings:
        ranges = [piece for quote in each.quotes for piece in quote.pieces]
        if not each.remark and not any(_is_cut(text, piece) for piece in ranges):
            return each
        if all(_is_whole(each.text, piece) for piece in ranges):
            fitting.setdefault(tuple(each.text[a:b].replace("\r", "") for a, b in ranges), each)
    return next(iter(fitting.values())) if len(fitting) == 1 else None


def first_mismatch(text: str, quotes: Sequence[Quote]) -> Quote | None:
    """The first that lies outside the text, or whose words are not at its offsets."""
    for quote in quotes:
        if not all(0 <= start < end <= len(text) for start, end in quote.pieces):
            return quote
        if quote.words and "".join(quote.words.split()) != "".join(words_at(text, quote).split()):
            return quote
    return None


def words_at(text: str, quote: Quote) -> str:
    return " ".join(text[start:end] for start, end in quote.pieces)


def check_words_are_whole(text: str, ranges: Sequence[CharRange]) -> None:
    """Raises a ValueError if mentions cut words as no clitic or ending would."""
    cut = [each for each in ranges if _is_cut(text, each)]
    is_usual = len(cut) > 1 and 2 * len(cut) >= len(ranges)
    for start, end in cut:
        if is_usual or _has_drifted(text, start, end):
            raise ValueError(
                f"{len(cut)} of {len(ranges)} mentions cut a word, as the one at {start}-{end} "
                f"does with {text[start:end]!r:.60}; offsets must count this text's characters "
                "from 0, the end excluded. Correct them, or give each mention's words too"
            )


def _countings(text: str, quotes: Sequence[Quote], shifts: Sequence[int]) -> Iterator[Counting]:
    """The usual one comes first. `shifts` are added to the ends."""
    yield Counting(text, quotes)
    short = text.replace("\r\n", "\n")
    bodies = {
        short.replace("\n", "\r\n"): "count each line end as two",
        short: "count each line end as one",
        text: "",
    }
    for shift in shifts:
        moved = [Quote([(a, b + shift) for a, b in pieces], words) for pieces, words in quotes]
        for body, line_ends in reversed(bodies.items()):
            remarks = [line_ends, "include the end" * shift]
            if any(remarks):
                yield Counting(body, moved, " and ".join(filter(None, remarks)))
            for unit, (codec, width) in () if body.isascii() else _UNITS.items():
                if own := _in_characters(body, moved, codec, width):
                    yield Counting(
                        body, own, " and ".join(filter(None, [f"count {unit}", *remarks]))
                    )


def _in_characters(text: str, quotes: Sequence[Quote], codec: str, width: int) -> list[Quote]:
    """Nothing if an offset is outside the text, or inside a character."""
    units, places = text.encode(codec, "surrogatepass"), {0: 0}
    edges = sorted({0, *(at for quote in quotes for piece in quote.pieces for at in piece)})
    if edges[0] < 0 or edges[-1] * width > len(units):
        return []
    try:
        for start, end in pairwise(edges):
            places[end] = places[start] + len(units[start * width : end * width].decode(codec))
    except UnicodeDecodeError:
        return []
    return [Quote([(places[a], places[b]) for a, b in pieces], words) for pieces, words in quotes]


def _is_cut(text: str, char_range: CharRange) -> bool:
    return any(is_inside_a_word(text, at) for at in char_range)


def _is_whole(text: str, char_range: CharRange) -> bool:
    start, end = char_range
    return not (_is_cut(text, char_range) or text[start].isspace() or text[end - 1].isspace())


def _has_drifted(text: str, start: int, end: int) -> bool:
    """Both its edges are off, or whole words of its length stand just beside it."""
    edges = ((start, text[start]), (end, text[end - 1]))
    if all(is_inside_a_word(text, at) or inner.isspace() for at, inner in edges):
        return True
    beside = ((start + by, end + by) for by in _SMALL_SHIFTS if -start <= by <= len(text) - end)
    return any(_is_whole(text, (a, b)) and (text[a] + text[b - 1]).isalnum() for a, b in beside)

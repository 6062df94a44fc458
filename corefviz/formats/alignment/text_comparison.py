"""One copy of a text against the reference copy: where its mentions go, and what it changed."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from corefviz.formats.alignment.diff import Gap, gaps, matches, rewordings
from corefviz.formats.parsing.spelling import Spelling
from corefviz.model import CharRange, Span

_LEAST_SHARED = 0.5
"""Of the shorter copy's letters. Unrelated English texts share about a tenth."""
_SHORTEST_EVIDENCE = 4
_FEW_LETTERS = 30


class _Link(NamedTuple):
    theirs: CharRange
    ours: CharRange
    is_exact: bool


class Comparison:
    """*Ours* is the reference, and *theirs* the copy."""

    def __init__(self, ours: Spelling, theirs: Spelling) -> None:
        self.ours, self.theirs = ours, theirs
        self._matches = matches(ours, theirs)
        whole = Gap((0, len(ours.letters)), (0, len(theirs.letters)))
        self.gaps = [g for g in gaps(self._matches, whole) if any(a < b for a, b in g)]

    @property
    def changed_letters(self) -> int:
        return sum(end - start for gap in self.gaps for start, end in gap)

    @property
    def is_same_text(self) -> bool:
        shorter, longer = sorted((len(self.ours.letters), len(self.theirs.letters)))
        least = _SHORTEST_EVIDENCE if longer > _FEW_LETTERS else 1
        shared = sum(match.length for match in self._matches if match.length >= least)
        return shared >= _LEAST_SHARED * shorter

    @cached_property
    def _links(self) -> list[_Link]:
        links = [_Link((b, b + n), (a, a + n), True) for a, b, n in self._matches]
        for gap in self.gaps:
            if all(start < end for start, end in gap):
                pairs = self._by_position(gap) or rewordings(self.ours, self.theirs, gap)
                links += [_Link(b, a, False) for a, b in pairs]
        return sorted(links)

    def _by_position(self, gap: Gap) -> list[Gap]:
        """Other words in the very same places, as where names were made anonymous."""
        ours, theirs = self.ours, self.theirs
        first, last = span = ours.span(*gap.ours)
        if len(ours.ends) != len(theirs.ends) or span != theirs.span(*gap.theirs):
            return []
        if gap != (ours.char_range(span), theirs.char_range(span)):
            return []
        pairs = (
            Gap(ours.char_range((at, at)), theirs.char_range((at, at)))
            for at in range(first, last + 1)
        )
        return [pair for pair in pairs if all(start < end for start, end in pair)]

    def carry(self, span: Span) -> tuple[CharRange, bool] | None:
        """A mention's letters in ours, if any, and whether it begins and ends as in theirs.

        An edge in text that ours lacks moves inwards.
        """
        start, end = self.theirs.char_range(span)
        first = bisect_right(self._links, start, key=lambda link: link.theirs[1])
        last = bisect_left(self._links, end, key=lambda link: link.theirs[0]) - 1
        if start == end or first > last:
            return None
        head, tail = self._links[first], self._links[last]
        late, early = start - head.theirs[0], tail.theirs[1] - end
        our_start = head.ours[0] + max(late, 0) * head.is_exact
        our_end = tail.ours[1] - max(early, 0) * tail.is_exact
        return (our_start, our_end), head.is_exact and tail.is_exact and min(late, early) >= 0

    @cached_property
    def changed_words(self) -> list[Gap]:
        """Without a dash written as one hyphen or two, or a token's space as an underscore."""
        ours, theirs, changed = self.ours.letters, self.theirs.letters, []
        for a, b in self.gaps:
            around = ours[a[0] - 1 : a[1] + 1], theirs[b[0] - 1 : b[1] + 1]
            spelling = "_-" if all("-" in each for each in around) else "_"
            if (ours[slice(*a)] + theirs[slice(*b)]).strip(spelling):
                changed.append(Gap(a, b))
        return changed

    def changes(self, reference: str) -> Iterator[tuple[str, str]]:
        """The kind of each, and its description."""
        ours, theirs = self.ours, self.theirs
        for a, b in self.changed_words:
            lost, new = ours.letters[slice(*a)], theirs.letters[slice(*b)]
            where = f"in sentence {ours.sentence(a[0])} of {reference}"
            if a[1] == len(ours.letters) and len(lost) > len(new) + _FEW_LETTERS:
                rest = f"the last {len(lost) / len(ours.letters):.0%} of the text"
                yield "stops early", f"stops {where}, and lacks {rest}, from {ours.quote(*a)}"
                if new:
                    yield "added words", f"adds {theirs.quote(*b)} at its end"
            elif not new:
                yield "dropped words", f"lacks {ours.quote(*a)} {where}"
            elif not lost:
                yield "added words", f"adds {theirs.quote(*b)} {where}"
            else:
                yield "different words", f"has {theirs.quote(*b)} for {ours.quote(*a)} {where}"
        recased = [
            (a + at, b + at)
            for a, b, length in self._matches
            if ours.cased[a : a + length] != theirs.cased[b : b + length]
            for at in range(length)
            if ours.cased[a + at] != theirs.cased[b + at]
        ]
        if recased:
            i, j = recased[0]
            words = f"{theirs.quote(j, j + 1)} for {ours.quote(i, i + 1)}"
            count = f", the first of {len(recased):,} changes of case" if recased[1:] else ""
            yield "other case", f"has {words} in sentence {ours.sentence(i)} of {reference}{count}"


def compare(ours: Spelling, theirs: Spelling) -> Comparison:
    """With `de le` spelled as the `du` that a text has, if that brings the two closer."""
    best, copies = Comparison(ours, theirs), (ours.document, theirs.document)
    if best.gaps and any(copy.raw and copy.raw.shared for copy in copies):
        written = Comparison(*(Spelling(copy, as_written=True) for copy in copies))
        return min(best, written, key=lambda each: each.changed_letters)
    return best

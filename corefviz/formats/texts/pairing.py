"""Finding the copies of one document by their text, where names do not tell."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import product

from corefviz.formats.texts.anchors import gram_codes
from corefviz.formats.texts.spelling import Copies, Spelling, has_words

_LEAST_SHARED = 0.25
"""Of the shorter text's grams. A change to every fifth word leaves about half."""
_MOST_HOLDERS = 50
"""A gram in more documents than this tells nothing."""


class _Group:
    def __init__(self, copies: Copies) -> None:
        self.copies = dict(copies)

    @property
    def named(self) -> list[int]:
        return [position for position, copy in self.copies.items() if copy.is_named]

    @cached_property
    def letters(self) -> str:
        worded = list(filter(has_words, self.copies.values()))
        return Spelling(max(worded, key=lambda copy: len(copy.words))).letters if worded else ""

    @cached_property
    def grams(self) -> frozenset[int]:
        return frozenset(gram_codes(self.letters).tolist())


def join_by_text(given: Sequence[Copies], corpora: int) -> tuple[list[Copies], list[Copies]]:
    """The groups, and those among them whose copies have names that differ.

    Two corpora that share a name are taken to name their documents alike, and their names decide.
    """
    groups = list(map(_Group, given))
    acquainted = {pair for group in groups for pair in product(group.named, repeat=2)}
    kinds: dict[frozenset[int], list[_Group]] = defaultdict(list)
    for group in groups:
        if len(group.copies) < corpora:
            kinds[frozenset(group.copies)].append(group)

    def may_join(old: _Group, new: _Group) -> bool:
        is_apart = old.copies.keys().isdisjoint(new.copies)
        return is_apart and acquainted.isdisjoint(product(old.named, new.named))

    pool: list[_Group] = []
    renamed = []
    for news in kinds.values():
        least_named = _Group(min(news, key=lambda new: len(new.named)).copies)
        for candidates in (_equal_texts, _similar_texts):
            olds = [old for old in pool if may_join(old, least_named)]
            waiting = [new for new in news if new.copies]
            for old, new in candidates(olds, waiting) if olds and waiting else ():
                if new.copies and may_join(old, new):
                    renamed += [old] * bool(old.named and new.named)
                    old.copies, new.copies = dict(sorted((old.copies | new.copies).items())), {}
        pool += [new for new in news if new.copies]
    return [g.copies for g in groups if g.copies], [g.copies for g in dict.fromkeys(renamed)]


def _equal_texts(olds: list[_Group], news: list[_Group]) -> Iterator[tuple[_Group, _Group]]:
    """Copies of a text that recurs pair off in order."""
    holders = defaultdict(list)
    for old in olds:
        holders[old.letters].append(old)
    return ((old, new) for new in news if new.letters for old in holders[new.letters])


def _similar_texts(olds: list[_Group], news: list[_Group]) -> Iterator[tuple[_Group, _Group]]:
    """The most alike first."""
    holders = defaultdict(list)
    for number, old in enumerate(olds):
        for gram in old.grams:
            holders[gram].append(number)
    pairs = []
    for new in news:
        held = (holders[gram] for gram in new.grams & holders.keys())
        counts = Counter(number for each in held if len(each) <= _MOST_HOLDERS for number in each)
        for number, shared in sorted(counts.items()):
            sizes = len(olds[number].grams), len(new.grams)
            if shared >= _LEAST_SHARED * min(sizes):
                pairs.append((shared / (sum(sizes) - shared), olds[number], new))
    return ((old, new) for _, old, new in sorted(pairs, key=lambda pair: -pair[0]))

"""Finding the copies of one document by their text, where names do not tell."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import product

from corefviz.formats.alignment.diff import gram_codes
from corefviz.formats.alignment.text_comparison import compare
from corefviz.formats.parsing.spelling import Copies, Spelling, has_same_tokens, has_words
from corefviz.formats.registry import FORMATS
from corefviz.model import Document

_LEAST_SHARED = 0.25
"""Of the shorter text's grams. A change to every fifth word leaves about half."""
_MOST_HOLDERS = 50
"""A gram in more documents than this tells nothing."""
_LONGEST_TEST_ITEM = 150
"""Tokens. Test sets are full of shorter texts that differ on purpose in a word or two."""


class _Group:
    def __init__(self, copies: Copies) -> None:
        self.copies = dict(copies)

    @property
    def named(self) -> list[int]:
        return [position for position, copy in self.copies.items() if copy.is_named]

    @cached_property
    def text(self) -> Document | None:
        worded = filter(has_words, self.copies.values())
        return max(
            worded, key=lambda copy: (not is_llm_output(copy), len(copy.words)), default=None
        )

    @cached_property
    def letters(self) -> str:
        return Spelling(self.text).letters if self.text else ""

    @cached_property
    def grams(self) -> frozenset[int]:
        return frozenset(gram_codes(self.letters).tolist())


def join_by_text(given: Sequence[Copies], corpora: int) -> tuple[list[Copies], list[Copies]]:
    """The groups, and those among them whose copies have names that differ.

    Two corpora that share a name are taken to name their documents alike, and their names decide.
    """
    groups = list(map(_Group, given))
    sharing_a_name = {pair for group in groups for pair in product(group.named, repeat=2)}
    kinds: dict[frozenset[int], list[_Group]] = defaultdict(list)
    for group in groups:
        if len(group.copies) < corpora:
            kinds[frozenset(group.copies)].append(group)

    def may_join(old: _Group, new: _Group) -> bool:
        is_apart = old.copies.keys().isdisjoint(new.copies)
        return is_apart and sharing_a_name.isdisjoint(product(old.named, new.named))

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
    """Each new text with the old ones that are most like it, the most alike first."""
    holders = defaultdict(list)
    for number, old in enumerate(olds):
        for gram in old.grams:
            holders[gram].append(number)
    pairs = []
    for new in news:
        held = (holders[gram] for gram in new.grams & holders.keys())
        counts = Counter(number for each in held if len(each) <= _MOST_HOLDERS for number in each)
        likeness = {
            number: shared / (len(olds[number].grams) + len(new.grams) - shared)
            for number, shared in sorted(counts.items())
            if shared >= _LEAST_SHARED * min(len(olds[number].grams), len(new.grams))
        }
        most = max(likeness.values(), default=0.0)
        pairs += [(most, olds[number], new) for number, own in likeness.items() if own == most]
    pairs.sort(key=lambda pair: -pair[0])
    return ((old, new) for _, old, new in pairs if new.copies and _is_one_text(old, new))


def _is_one_text(old: _Group, new: _Group) -> bool:
    """Words that differ are a tool's doing only without names, and not in a minimal pair."""
    assert old.text
    assert new.text
    copies = old.text, new.text
    if old.named and new.named:
        return have_same_words(*copies)
    if any(map(is_llm_output, copies)) or has_same_tokens(*copies):
        return True
    comparison = compare(*map(Spelling, copies))
    sides = comparison.ours, comparison.theirs
    mentions = [set(map(side.char_range, side.document.mentions)) for side in sides]
    # A tool's input may have been another edition of a corpus's text, but not of another tool's.
    is_item = not (old.named or new.named) and len(new.text.words) <= _LONGEST_TEST_ITEM
    for gap in comparison.changed_words:
        changed = sides[0].letters[slice(*gap.ours)] + sides[1].letters[slice(*gap.theirs)]
        swaps_a_mention = gap.ours in mentions[0] and gap.theirs in mentions[1]
        if swaps_a_mention or (is_item and any(map(str.isalnum, changed))):
            return False
    return True


def have_same_words(ours: Document, theirs: Document) -> bool:
    """However they are split and spelled. A copy without words contradicts none."""
    if not (has_words(ours) and has_words(theirs)) or has_same_tokens(ours, theirs):
        return True
    return not compare(Spelling(ours), Spelling(theirs)).changed_words


def is_llm_output(copy: Document) -> bool:
    return copy.format is not None and FORMATS[copy.format].is_llm_output

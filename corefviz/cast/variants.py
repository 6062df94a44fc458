"""What the wording of two names says of whether they have one bearer."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from enum import Enum, auto
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from corefviz.cast.languages import CONJUNCTIONS, NICKNAMES, PARTICLES, TITLES, Gender, folded

_PIECE = re.compile(r"[^\W_]+(?:['’][^\W_]+)*|&")
_DIMINUTIVE = re.compile(r"(.{3,}?)(ey|y|ie|chen|ita|ito)")
_WIVES = frozenset({"mrs", "lady"})
_OF = ("of", "for")
_SHORTEST_STEM = 3
_MOST_NAMESAKES = 30
"""Of the names with one word, such as "University". It bounds the pairs that are compared."""
_FORMS_OF_ADDRESS = frozenset({"mr", "mrs", "miss", "sir", "lady", "lord"})
"""One person hardly has two of these, while a Mr. may be a doctor too."""


class Relation(Enum):
    SAME = auto()
    PART = auto()
    """ "Darcy" and "Mr. Darcy"."""
    INITIALS = auto()
    NICKNAME = auto()
    HALVES = auto()
    """Each is part of a full name that the text has."""
    UNCLEAR = auto()
    """ "Mrs. Long" and "Ann Long", who may be her daughter; or "Harry" and "Lord Henry"."""
    OVERLAP = auto()
    """ "Jane Bennet" and "Mary Bennet", but also "National Congress" and "U.S. Congress"."""
    NONE = auto()
    CLASH = auto()
    """ "Mr. Bennet" and "Mrs. Bennet", or "Mr. Darcy"."""


class Name(NamedTuple):
    titles: frozenset[str]
    words: tuple[str, ...]
    is_several: bool
    head: tuple[str, ...]
    """The words before any "of": a Sultan of Oman is not Oman."""

    @property
    def gender(self) -> Gender | None:
        genders = set(filter(None, map(TITLES.get, self.titles)))
        return genders.pop() if len(genders) == 1 else None

    @property
    def initials(self) -> str:
        return "".join(word[0] for word in self.words)


@lru_cache(maxsize=2**14)
def parsed(name: str) -> Name:
    pieces = _PIECE.findall(folded(name))
    titles = frozenset(piece for piece in pieces if piece in TITLES)
    words = [w for w in pieces if w not in titles and w not in PARTICLES and w not in CONJUNCTIONS]
    own, before = tuple(words or pieces), set(takewhile(lambda p: p not in _OF, pieces))
    head = tuple(word for word in own if word in before)
    return Name(titles, own, not CONJUNCTIONS.isdisjoint(pieces[1:-1]), head or own)


class Variants:
    """Among the names of one text, the commonest first."""

    def __init__(
        self, names: Iterable[str], inflects: bool, gender: Callable[[str], Gender | None]
    ) -> None:
        """`inflects` unless an ending makes another name, as the "s" of "the Bennets" does."""
        self._inflects, self._gender = inflects, gender
        self._by_word = defaultdict[str, list[str]](list)
        self._by_stem = defaultdict[str, set[str]](set)
        for name in names:
            own = parsed(name)
            for word in {*own.words, own.initials}:
                if len(self._by_word[word]) < _MOST_NAMESAKES:
                    self._by_word[word].append(name)
            for word in own.words:
                self._by_stem[NICKNAMES.get(word, word)[:_SHORTEST_STEM]].add(word)

    def near(self, name: str) -> set[str]:
        """Those that may be variants of it. Of two variants, at least one finds the other."""
        own = parsed(name)
        stems = {w[at : at + _SHORTEST_STEM] for w in own.words for at in range(len(w))}
        alike = (word for stem in stems for word in self._by_stem.get(stem, ()))
        words = {word for word in alike if any(self._are_alike(word, w) for w in own.words)}
        words.update(word for full in self._full_names(own) for word in full.words)
        return {other for word in {*words, *own.words} for other in self._by_word.get(word, ())}

    def relation(self, name: str, other_name: str) -> Relation:
        short, long = sorted(map(parsed, (name, other_name)), key=lambda own: len(own.words))
        if (short.titles, short.words) == (long.titles, long.words):
            return Relation.SAME
        if _titles_clash(short, long):
            return Relation.CLASH
        if len(long.words) > 1 and "".join(short.words) == long.initials:
            return Relation.INITIALS
        if short.is_several != long.is_several:
            return Relation.CLASH
        if _is_part(short, long):
            return Relation.PART
        if all(any(self._are_alike(a, b) for b in long.head) for a in short.words):
            if set(short.words) <= set(long.words):
                return Relation.UNCLEAR
            if short.titles == long.titles or short.titles | long.titles == {"miss"}:
                return Relation.NICKNAME
            if not (short.titles and long.titles):
                return Relation.UNCLEAR
        if len(long.words) == 1 and any(_is_part(long, full) for full in self._full_names(short)):
            return (
                Relation.UNCLEAR
                if self._is_shared(name) or self._is_shared(other_name)
                else Relation.HALVES
            )
        are_full = all(own.titles or len(own.words) > 1 for own in (short, long))
        if are_full and (short.titles or long.titles):
            return Relation.CLASH
        return Relation.NONE if set(short.head).isdisjoint(long.head) else Relation.OVERLAP

    def _is_shared(self, name: str) -> bool:
        """As "Miss Long" is, in a text with an Ann Long and a Mary Long."""
        own, gender = parsed(name), self._gender(name)
        firsts = {full.words[0] for full in self._full_names(own)}
        genders = (self._gender(first.capitalize()) for first in firsts)
        return sum(not gender or other in (None, gender) for other in genders) > 1

    def _full_names(self, name: Name) -> list[Name]:
        others = map(parsed, self._by_word.get(name.words[0], ()) if name.words else ())
        return [o for o in others if len(o.words) > 1 and not o.is_several and _is_part(name, o)]

    def _are_alike(self, one: str, other: str) -> bool:
        short, long = sorted((one, other), key=len)
        if short == long or NICKNAMES.get(short) == long or NICKNAMES.get(long) == short:
            return True
        if len(short) < _SHORTEST_STEM:
            return False
        if (pet := _DIMINUTIVE.fullmatch(long)) and pet[1] == short[:-1] and pet[2] == "chen":
            return True
        if long.startswith(short):
            ending = long[len(short) :]
            return self._inflects or (len(ending) > 1 and ending not in ("es", "ns", "an", "ans"))
        if len(long) < len(short) + 2:
            return (
                self._inflects and len(short) > _SHORTEST_STEM + 1 and long.startswith(short[:-1])
            )
        if (pet := _DIMINUTIVE.fullmatch(short)) and len(short) > _SHORTEST_STEM + 1:
            return re.sub(r"(.)\1$", r"\1", pet[1]) in long
        return len(short) > _SHORTEST_STEM and long.endswith(short)


def _titles_clash(one: Name, other: Name) -> bool:
    forms = [own.titles & _FORMS_OF_ADDRESS for own in (one, other)]
    genders = {one.gender, other.gender} - {None}
    return len(genders) > 1 or (all(forms) and forms[0] != forms[1])


def _is_part(part: Name, whole: Name) -> bool:
    # Mrs. Long is seldom the Long of "Ann Long", who is more often her daughter.
    is_wife_only = (part.titles - whole.titles) & _WIVES and part.words[:1] != whole.words[:1]
    ends = whole.head[:1] + whole.head[-1:]
    is_within = set(part.words) <= set(whole.words) and not set(part.words).isdisjoint(ends)
    return is_within and not (_titles_clash(part, whole) or is_wife_only)

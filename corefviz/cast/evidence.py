"""What a text and its systems say of its names. No edit changes it, so it is made once."""

import math
import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import pairwise
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from corefviz.cast.languages import Gender
from corefviz.cast.names import Names
from corefviz.cast.variants import Relation, Variants, parsed
from corefviz.cast.vocabulary import is_word
from corefviz.model import Entity, Partition, Span, entity_numbers
from corefviz.model.arrays import Bools

Corefer = Callable[[Span, Span], bool | None]
"""What a person has said of two mentions, or None."""

_LOG_ODDS = {
    # Of a person's names, and of any others: New York is not the New York Times.
    Relation.SAME: (3.0, 2.0),
    Relation.PART: (2.0, -0.7),
    Relation.INITIALS: (0.0, 1.5),
    Relation.NICKNAME: (1.2, -1.0),
    Relation.HALVES: (0.3, -2.0),
    Relation.UNCLEAR: (-0.6, -0.6),
    Relation.OVERLAP: (-3.0, -0.6),
    Relation.NONE: (-3.0, -2.0),
    Relation.CLASH: (-4.5, -3.0),
}
_OTHER_GENDER = -4.0
_SYSTEMS = 2.5
_MEETINGS, _MOST_FOR_MEETINGS = 25.0, 3.0
_MEETING_TOKENS = 25
_PRONOUN_TOKENS = 40
_RARE = 10
_CLEAR_MAJORITY = 0.75
_QUOTE = re.compile("[\"“”„«»]|^``$|^''$")
_LONGEST_SPEECH = 600
"""In tokens. After that a quotation mark was lost, and the next opens a speech."""


def nothing_said(one: Span, other: Span) -> None:
    """The `Corefer` of a text that nobody has corrected."""


def chance_of(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))


class Likeness(NamedTuple):
    log_odds: float
    """That two names have one bearer."""
    relation: Relation
    meetings: int
    """How often they stand side by side in a sentence, as the names of one person seldom do."""
    systems_apart: int
    genders_differ: bool


class Evidence:
    def __init__(self, names: Names, systems: Sequence[Partition]) -> None:
        self.names, self.systems = names, systems
        self._likenesses: dict[tuple[str, str], Likeness] = {}
        self._near: dict[str, set[str]] = {}
        self.memory: dict[Entity, Any] = {}
        """The `Bearers` of the entities that were last asked about."""

    @cached_property
    def numbers(self) -> list[dict[Span, int]]:
        """By system: the entity of each of its mentions."""
        return [entity_numbers(system) for system in self.systems]

    @property
    def has_votes(self) -> bool:
        """A system on its own differs from the entities only where a person has corrected it."""
        return len(self.systems) > 1

    def by_name(self, spans: Iterable[Span]) -> dict[str, list[Span]]:
        """Those that are names, the commonest name first."""
        found = defaultdict[str, list[Span]](list)
        for span in spans:
            kind, name = self.names.read(span)
            if kind == "name":
                found[name].append(span)
        return dict(sorted(found.items(), key=lambda item: -len(item[1])))

    def near(self, name: str) -> set[str]:
        if name not in self._near:
            self._near[name] = self._variants.near(name) | {name}
        return self._near[name]

    def likeness(self, name: str, other: str) -> Likeness:
        pair = min(name, other), max(name, other)
        if pair not in self._likenesses:
            self._likenesses[pair] = self._compare(*pair)
        return self._likenesses[pair]

    def gender(self, name: str) -> Gender | None:
        """By its title, or else by the pronouns that follow it in the systems' entities."""
        counts = self._pronouns.get(name, Counter())
        clear = (gender for gender, n in counts.items() if n >= _CLEAR_MAJORITY * counts.total())
        return parsed(name).gender or next(clear, None)

    def pronoun_gender(self, span: Span) -> Gender | None:
        kind, word = self.names.read(span)
        return self.names.vocabulary.language.genders.get(word) if kind == "pronoun" else None

    def is_attested(self, name: str) -> bool:
        """Not "Ah" or "Nonsense", if it has a capital only where any word would."""
        return " " in name or self.names.vocabulary.is_known_as_name(name)

    def is_person(self, name: str) -> bool:
        own = parsed(name)
        return not own.is_several and bool(own.titles or self.gender(name))

    @cached_property
    def in_speech(self) -> Bools:
        """By token."""
        words, inside, start = self.names.text.words, np.zeros(len(self.names.text.words), bool), -1
        for mark in self._quotation_marks:
            is_open = start >= 0 and mark - start <= _LONGEST_SPEECH
            inside[start:mark] |= is_open
            # “ opens a speech in English, and closes one that „ opened.
            opens = "`" in words[mark] or ("“" in words[mark] and "„" not in words[start])
            start = mark if opens or not (is_open or "”" in words[mark]) else -1
        return inside

    @cached_property
    def _quotation_marks(self) -> list[int]:
        words = self.names.text.words
        marks = set(filter(_QUOTE.search, set(words)))
        return [token for token, word in enumerate(words) if word in marks]

    @cached_property
    def _named(self) -> dict[str, list[Span]]:
        return self.by_name(sorted(set().union(*self.numbers)))

    @cached_property
    def _variants(self) -> Variants:
        return Variants(self._named, self.names.vocabulary.language.inflects_names, self.gender)

    @cached_property
    def _pronouns(self) -> dict[str, Counter[Gender]]:
        counts = defaultdict[str, Counter[Gender]](Counter)
        names = {span: name for name, spans in self._named.items() for span in spans}
        for entity in (entity for system in self.systems for entity in system):
            for span, after in pairwise(entity):
                is_near = span in names and after[0] - span[1] <= _PRONOUN_TOKENS
                if is_near and (gender := self.pronoun_gender(after)):
                    counts[names[span]][gender] += 1
        return counts

    @cached_property
    def _meetings(self) -> Counter[tuple[str, str]]:
        text, found = self.names.text, set[tuple[str, str, int]]()
        articles = self.names.vocabulary.language.articles
        breaks = sorted({*text.sentence_starts, *self._quotation_marks})
        named = sorted((span, name) for name, spans in self._named.items() for span in spans)
        for place, ((_, last), name) in enumerate(named):
            stretch = bisect_left(breaks, last + 1)
            stop = min([last + _MEETING_TOKENS, *breaks[stretch : stretch + 1]])
            for (first, _), other in named[place + 1 : place + _MEETING_TOKENS]:
                if first >= stop:
                    break
                # Not a second name for the same, as in "Gotama (Buddha)" or "Gotama, the Buddha".
                is_apposed = text.words[first - 1] == "," and text.words[first] in articles
                if first > last + 1 and text.words[first - 1] != "(" and not is_apposed:
                    found.add((min(name, other), max(name, other), stretch))
        return Counter((name, other) for name, other, _ in found)

    @cached_property
    def _homes(self) -> dict[str, list[Counter[int]]]:
        """By name and system: the entities that its mentions are in."""
        return {
            name: [Counter(own[span] for span in spans if span in own) for own in self.numbers]
            for name, spans in self._named.items()
        }

    def _may_be_epithet(self, name: str) -> bool:
        """As "the Union" and "Emperor of Mexico" may, or a pet name that is only ever spoken."""
        own, vocabulary = parsed(name), self.names.vocabulary
        spans = self._named.get(name, ())
        if own.titles or not spans:
            return False
        # Where every noun has a capital, a rare one is as likely to be a common noun.
        if vocabulary.language.capitalises_nouns and len(spans) < _RARE and not vocabulary.tags:
            return True
        words = self.names.text.words
        is_address = all(
            self.in_speech[first] and not any(map(is_word, words[last + 1 : last + 2]))
            for first, last in spans
        )
        return is_address or own.head != own.words or not vocabulary.is_bare(name.split()[0])

    def _compare(self, name: str, other: str) -> Likeness:
        relation = self._variants.relation(name, other)
        is_person = self.is_person(name) or self.is_person(other)
        log_odds = _LOG_ODDS[relation][not is_person]
        if relation is Relation.SAME:
            return Likeness(log_odds, relation, 0, 0, False)
        if relation is Relation.NONE and any(map(self._may_be_epithet, (name, other))):
            log_odds = _LOG_ODDS[Relation.UNCLEAR][not is_person]
        genders_differ = len({self.gender(name), self.gender(other)} - {None}) > 1
        log_odds += _OTHER_GENDER * genders_differ
        if meetings := self._meetings[name, other]:
            rate = meetings / min(len(self._named[name]), len(self._named[other]))
            log_odds -= min(_MEETINGS * rate, _MOST_FOR_MEETINGS) * meetings / (meetings + 1)
        homes = zip(self._homes.get(name, ()), self._homes.get(other, ()), strict=False)
        shares = [_overlap(own, others) for own, others in homes if own and others]
        if self.has_votes and shares:
            votes = _SYSTEMS * (2 * fmean(shares) - 1) * len(shares) / len(self.systems)
            # Resolvers miss nicknames, so their keeping two apart says little.
            log_odds += max(0, votes) if relation is Relation.NICKNAME else votes
        apart = sum(share < 1 / 2 for share in shares) * self.has_votes
        return Likeness(log_odds, relation, meetings, apart, genders_differ)


def _overlap(one: Counter[int], other: Counter[int]) -> float:
    return sum(min(n / one.total(), other[entity] / other.total()) for entity, n in one.items())

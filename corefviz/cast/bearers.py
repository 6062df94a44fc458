"""The people, or things, whose names one entity holds, and which of them each mention means."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from corefviz.cast.evidence import Evidence, chance_of
from corefviz.cast.languages import SPEAKER_PRONOUNS, folded
from corefviz.model import Entity, Span
from corefviz.model.arrays import Floats, Ints

_IN_ONE_ENTITY = 1.0
"""What it adds to the log-odds of two names that they are in one entity now."""
_MOST_BEARERS = 40
"""Rarer names than theirs are treated as descriptions."""
_NAMES_RECALLED, _TOKENS_OF_GRACE = 3, 10
_FROM_LATER_NAME, _ACROSS_QUOTES, _OTHER_GENDER = 0.1, 0.1, 0.001
_AFTER_PREPOSITION = 0.1
"""A pronoun more often means a subject than the name after "of" or "with"."""
_FAME = 0.15
_DOUBT_OF_A_SYSTEM = 0.1


@dataclass
class Bearer:
    name: str
    """The commonest of its names."""
    named: list[Span]
    """The mentions by any name that can mean nobody else here."""

    @property
    def mention(self) -> Span:
        """The first with that name."""
        return self.named[0]


def mentions_meaning(evidence: Evidence, entity: Entity, name: str) -> Entity:
    """Those that have this proper name, and the pronouns and descriptions that go with them.

    If it is only another name for the entity, nothing goes with it.
    """
    named, bearers = evidence.by_name(entity).get(name, []), Bearers.of(evidence, entity)
    for place, bearer in enumerate(bearers.all):
        if bearer.name == name and len(bearers.all) > 1:
            return bearers.mentions[place]
    return tuple(named)


class Bearers:
    def __init__(self, evidence: Evidence, entity: Entity) -> None:
        self._evidence, self._entity = evidence, entity
        self.all: list[Bearer] = []
        for name, spans in evidence.by_name(entity).items():
            if evidence.is_attested(name):
                self._place(name, spans)

    @classmethod
    def of(cls, evidence: Evidence, entity: Entity) -> "Bearers":
        """Made once, since an edit leaves most entities as they were."""
        found: Bearers | None = evidence.memory.get(entity)
        if found is None:
            found = evidence.memory[entity] = cls(evidence, entity)
        return found

    def _place(self, name: str, spans: list[Span]) -> None:
        odds = [self._log_odds(name, bearer.name) for bearer in self.all]
        best, second = [*sorted(odds, reverse=True), -np.inf, -np.inf][:2]
        if best <= 0 and len(self.all) < _MOST_BEARERS:
            self.all.append(Bearer(name, spans))
        elif best > 0 and (second <= 0 or best > second + 1):
            self.all[odds.index(best)].named += spans

    def _log_odds(self, name: str, other: str) -> float:
        return self._evidence.likeness(name, other).log_odds + _IN_ONE_ENTITY

    @property
    def main(self) -> Bearer:
        """The one that the entity is called after."""
        return self.all[0]

    def chance_apart(self, place: int) -> float:
        """That this bearer is not the main one."""
        return chance_of(-self._log_odds(self.main.name, self.all[place].name))

    @cached_property
    def purity(self) -> float:
        """The share of the names that are the main bearer's."""
        return len(self.main.named) / sum(len(bearer.named) for bearer in self.all)

    @cached_property
    def by_gender(self) -> tuple[Entity, Entity]:
        """The pronouns of the entity's own gender, and those of the other."""
        sides = defaultdict[str, list[Span]](list)
        for span in self._entity:
            if gender := self._evidence.pronoun_gender(span):
                sides[gender].append(span)
        own = self._evidence.gender(self.main.name) if self.all else None
        order = sorted(sides, key=lambda gender: (gender != own, -len(sides[gender])))
        usual, odd = [*(tuple(sides[gender]) for gender in order), (), ()][:2]
        return usual, odd

    @cached_property
    def mentions(self) -> list[Entity]:
        """By bearer: all that most likely mean it."""
        meant = self.shares.argmax(axis=1)
        places = (np.flatnonzero(meant == number).tolist() for number in range(len(self.all)))
        return [tuple(map(self._entity.__getitem__, own)) for own in places]

    @cached_property
    def shares(self) -> Floats:
        """By mention and bearer: how likely it means that one, by nearness and by the systems."""
        evidence, entity = self._evidence, self._entity
        places = {span: place for place, span in enumerate(entity)}
        owners = np.full(len(entity), -1)
        for number, bearer in enumerate(self.all):
            owners[[places[span] for span in bearer.named]] = number
        scores = self._by_nearness(owners)
        unowned = map(entity.__getitem__, np.flatnonzero(owners < 0).tolist())
        for name, spans in evidence.by_name(unowned).items():
            odds = [evidence.likeness(name, bearer.name).log_odds for bearer in self.all]
            scores[[places[span] for span in spans]] *= np.exp(odds)
        for numbers in evidence.numbers if evidence.has_votes else ():
            scores *= _DOUBT_OF_A_SYSTEM + _votes([numbers.get(s, -1) for s in entity], owners)
        scores[owners >= 0] = np.eye(len(self.all))[owners[owners >= 0]]
        shares: Floats = scores / scores.sum(axis=1, keepdims=True)
        return shares

    def _by_nearness(self, owners: Ints) -> Floats:
        evidence, entity = self._evidence, self._entity
        starts = np.array([span[0] for span in entity])
        words = [reading.text for reading in map(evidence.names.read, entity)]
        # In a speech, "I" is somebody whom the narrator names.
        speakers = {word for word in set(words) if folded(word) in SPEAKER_PRONOUNS}
        is_speaker = np.array([word in speakers for word in words])
        is_spoken = evidence.in_speech[starts]
        looks_in_speech = is_spoken & ~is_speaker
        from_later = np.where(is_spoken & is_speaker, 1, _FROM_LATER_NAME)
        genders = np.array([evidence.pronoun_gender(span) or "" for span in entity])
        text, prepositions = (
            evidence.names.text.words,
            evidence.names.vocabulary.language.linking_words,
        )
        scores = np.zeros((len(entity), len(self.all)))
        for number, bearer in enumerate(self.all):
            own = np.flatnonzero(owners == number)
            is_governed = [text[start - 1] in prepositions for start in starts[own].tolist()]
            weights = np.where(is_governed, _AFTER_PREPOSITION, 1)
            for in_speech in (False, True):
                is_there = is_spoken[own] == in_speech
                before, after = _nearness(starts, starts[own[is_there]], weights[is_there])
                across = np.where(looks_in_speech == in_speech, 1, _ACROSS_QUOTES)
                scores[:, number] += across * (before + from_later * after)
            scores[:, number] *= len(own) ** _FAME
            if gender := evidence.gender(bearer.name):
                scores[(genders != "") & (genders != gender), number] *= _OTHER_GENDER
        return scores


def _nearness(starts: Ints, names: Ints, weights: Floats) -> tuple[Floats, Floats]:
    """Of the last few names before each start, and of the next few."""
    places = np.pad(names.astype(float), _NAMES_RECALLED, constant_values=np.inf)
    around = np.searchsorted(names, starts) + np.arange(2 * _NAMES_RECALLED)[:, None]
    gaps = abs(places[around] - starts) + _TOKENS_OF_GRACE
    pulls = np.pad(weights, _NAMES_RECALLED)[around] / gaps
    return pulls[:_NAMES_RECALLED].sum(axis=0), pulls[_NAMES_RECALLED:].sum(axis=0)


def _votes(groups: list[int], owners: Ints) -> Floats:
    """By mention and bearer: the share of the bearer's names that a system has in its entity."""
    pairs = Counter(zip(groups, owners.tolist(), strict=True))
    rows = {group: row for row, group in enumerate(dict.fromkeys(groups))}
    counts = np.zeros((len(rows), owners.max() + 1))
    for (group, owner), count in pairs.items():
        if group >= 0 and owner >= 0:
            counts[rows[group], owner] = count
    shares: Floats = counts / np.maximum(counts.sum(axis=0), 1)
    return shares[[rows[group] for group in groups]]

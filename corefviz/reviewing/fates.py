"""Where each part belongs. It stays as the lead has it until enough answers say otherwise."""

from collections import defaultdict
from dataclasses import dataclass
from math import log

from scipy.special import expit

from corefviz.labelling.inference import Inference
from corefviz.model import Span
from corefviz.reviewing.parts import Part, Parts
from corefviz.reviewing.scheme import said_of_spans

_ATYPICAL = 0.25
"""What an answer about any other mention counts for, beside one about a typical mention."""
_SMALL, _LARGE = 8, 300
"""From each of these sizes on, it takes one more answer to move a part."""
_ODDS_OF_AN_ANSWER = 5
_ODDS_OF_A_MISSED_NAME, _ODDS_OF_ANOTHER_MISS = 0.3, 0.03
"""That an entity which the lead lacks is wanted."""
_HALF_ARE_FALSE = 5
"""Of the lead's entities of this size. Larger ones are surer."""
_SURE_OF_A_SPLIT = 0.93, 0.98
"""For other branches, and for large ones."""


@dataclass(frozen=True)
class Fate:
    entity: Part | None
    """The first part of its entity; None if it is left out."""
    doubt: float
    """Roughly the chance that more answers would change it."""


class Fates:
    def __init__(self, parts: Parts, known: Inference, odds_of_a_split: float) -> None:
        self.parts, self._odds_of_a_split = parts, odds_of_a_split
        self._wanted: dict[Part, float] = defaultdict(float)
        for span, is_mention in said_of_spans(known).items():
            if span in parts.of:
                self._wanted[parts.of[span]] += self._weight(span, is_mention)
        self._ties: dict[Part, list[list[tuple[Part, float]]]] = defaultdict(list)
        """For each answer about a part, what it says for or against each other part."""
        self._heard: set[tuple[Part, Span]] = set()
        answers = set(known.answers.values())
        for mention, links in sorted((each.question.mention, each.links) for each in answers):
            if mention in parts.of:
                self._record(mention, links)
        self.of: dict[Part, Fate] = {}
        self._kin: dict[int | None, Part] = {}
        """For each of the second system's entities, where its largest part went."""
        for part in parts.all:
            self.of[part] = fate = self._decide(part)
            if fate.entity and part.in_second is not None:
                self._kin.setdefault(part.in_second, fate.entity)

    def votes(self, part: Part) -> dict[Part, float]:
        """For or against its being in each entity. No answer counts for more than one."""
        votes: dict[Part, float] = defaultdict(float)
        for ties in self._ties.get(part, ()):
            said: dict[Part, float] = defaultdict(float)
            for other, weight in ties:
                if other in self.of and (entity := self.of[other].entity):
                    said[entity] += weight
            for entity, weight in said.items():
                votes[entity] += max(-1, min(1, weight))
        return votes

    def _weight(self, span: Span, is_yes: bool) -> float:
        return (1 if is_yes else -1) * (1 if span in self.parts.typical else _ATYPICAL)

    def _record(self, mention: Span, links: list[tuple[Span, bool]]) -> None:
        """An antecedent speaks to a part only once, as it may itself be the one misplaced."""
        own, weight = self.parts.of[mention], self._weight(mention, True)
        ties = [
            (self.parts.of[span], weight * self._weight(span, corefers))
            for span, corefers in links
            if self.parts.of.get(span, own) is not own and (own, span) not in self._heard
        ]
        if mention in self.parts.typical:
            self._heard.update((own, span) for span, _ in links)
        self._ties[own].append(ties)
        for part in {part for part, _ in ties}:
            self._ties[part].append([(own, tie) for other, tie in ties if other is part])

    def _decide(self, part: Part) -> Fate:
        size, wanted = len(part.mentions), self._wanted.get(part, 0)
        needed = 1 + (size >= _SMALL) + (size >= _LARGE)
        if part.is_outside:
            error = _ODDS_OF_A_MISSED_NAME if part.name else _ODDS_OF_ANOTHER_MISS
        else:
            error = min(1, _HALF_ARE_FALSE / size)
        if (wanted < max(2, needed)) if part.is_outside else (wanted <= -needed):
            return Fate(None, _chance(error, wanted))
        votes, doubt = self.votes(part), 0.0
        if home := part.core and self.of[part.core].entity:
            split = _chance(self._odds_of_a_split, -votes.pop(home, 0))
            if split < _SURE_OF_A_SPLIT[size >= _LARGE]:
                return Fate(home, max(split, _chance(error, -wanted)))
            doubt = 1 - split
        # Only a core has the lead's word for being an entity of its own.
        is_core = not part.core and not part.is_outside
        if (kin := self._kin.get(part.in_second)) and kin is not home and not is_core:
            votes[kin] += 1
        best = max(votes, key=lambda e: (votes[e], len(e.mentions), e.mentions[0]), default=None)
        support = max(0, votes[best]) if best else 0
        if support >= (needed if is_core else 1):
            return Fate(best, max(doubt, _chance(error, -support)))
        return Fate(part, max(doubt, _chance(error, 2 * support - wanted)))


def _chance(odds: float, answers: float) -> float:
    """Of something that had these odds, after so many more answers for it than against."""
    return float(expit(log(odds) + answers * log(_ODDS_OF_AN_ANSWER)))

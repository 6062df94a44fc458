"""The people, or things, whose names one entity holds, and which of them each mention means."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from corefviz.cast.evidence import Evidence
from corefviz.cast.languages import SPEAKER_PRONOUNS, folded
from corefviz.model import Entity, Span
from corefviz.model.arrays import Floats, Ints

IN_ONE_ENTITY = 1.0
"""What it adds to the log-odds of two names that they are in one entity now."""
_MOST_BEARERS = 40
"""Rarer names than theirs are treated as descriptions."""
_TOKENS_OF_GRACE = 10
_DECAY = 1.5
_FROM_LATER_NAME, _ACROSS_QUOTES, _OTHER_GENDER = 0.1, 0.1, 0.001
_FAME = 0.3
_DOUBT_OF_A_SYSTEM = 0.1


@dataclass
class Bearer:
    name: str
    """The commonest of its names."""
    mention: Span
    """The first with that name."""
    named: list[Span] = field(default_factory=list)
    """The mentions by any name that can mean nobody else here."""


def bearers_in(evidence: Evidence, entity: Entity) -> list[Bearer]:
    """The first is the one that the entity is called after."""
    bearers: list[Bearer] = []
    for name, spans in evidence.by_name(entity).items():
        odds = [evidence.likeness(name, each.name).log_odds + IN_ONE_ENTITY for each in bearers]
        likely = [bearer for bearer, own in zip(bearers, odds, strict=True) if own > 0]
        if not likely and len(bearers) < _MOST_BEARERS:
            bearers.append(Bearer(name, spans[0], spans))
        elif len(likely) == 1 or (likely and sorted(odds)[-1] > sorted(odds)[-2] + 1):
            bearers[odds.index(max(odds))].named += spans
    return bearers


def shares_of(evidence: Evidence, entity: Entity, bearers: list[Bearer]) -> Floats:
    """By mention and bearer: how likely it means that one, by nearness and by the systems."""
    places = {span: place for place, span in enumerate(entity)}
    starts = np.array([span[0] for span in entity])
    readings = list(map(evidence.names.read, entity))
    # In a speech, "I" is somebody whom the narrator names.
    is_speaker = np.array([folded(reading.text) in SPEAKER_PRONOUNS for reading in readings])
    is_spoken = evidence.in_speech[starts]
    looks_in_speech = is_spoken & ~is_speaker
    from_later = np.where(is_spoken & is_speaker, 1, _FROM_LATER_NAME)
    genders = np.array([evidence.pronoun_gender(span) or "" for span in entity])
    owners, scores = np.full(len(entity), -1), np.zeros((len(entity), len(bearers)))
    for number, bearer in enumerate(bearers):
        own = np.sort([places[span] for span in bearer.named])
        owners[own] = number
        for in_speech in (False, True):
            before, after = _nearness(starts, starts[own[is_spoken[own] == in_speech]])
            across = np.where(looks_in_speech == in_speech, 1, _ACROSS_QUOTES)
            scores[:, number] += across * (before + from_later * after)
        scores[:, number] *= len(own) ** _FAME
        if gender := evidence.gender(bearer.name):
            scores[(genders != "") & (genders != gender), number] *= _OTHER_GENDER
    for name, spans in evidence.by_name(
        s for s, o in zip(entity, owners, strict=True) if o < 0
    ).items():
        odds = [evidence.likeness(name, bearer.name).log_odds for bearer in bearers]
        scores[[places[span] for span in spans]] *= np.exp(odds)
    if evidence.has_votes:
        for numbers in evidence.numbers:
            scores *= _DOUBT_OF_A_SYSTEM + _votes([numbers.get(s, -1) for s in entity], owners)
    scores[owners >= 0] = np.eye(len(bearers))[owners[owners >= 0]]
    shares: Floats = scores / scores.sum(axis=1, keepdims=True)
    return shares


def _nearness(starts: Ints, names: Ints) -> tuple[Floats, Floats]:
    """Of the name before each start, and of the one after."""
    padded = np.concatenate([[-np.inf], names, [np.inf]])
    after = np.searchsorted(padded, starts)
    gaps = np.array([starts - padded[after - 1], padded[after] - starts])
    before, later = (gaps + _TOKENS_OF_GRACE) ** -_DECAY
    return before, later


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

"""Two resolvers that go by rules: a baseline that matches strings, and one with sieves."""

from collections.abc import Callable, Iterable

import numpy as np

from corefviz.model import Document, Partition, Span, make_partition
from corefviz.resolvers.english.categories import Category
from corefviz.resolvers.english.pronouns import UNKNOWN
from corefviz.resolvers.features.attributes import (
    NO_WORD,
    Integers,
    MentionAttributes,
    describe_mentions,
)
from corefviz.resolvers.features.constructions import Construction
from corefviz.resolvers.features.pairs import MentionPairs
from corefviz.resolvers.features.salience import pronoun_rivals
from corefviz.resolvers.features.speakers import NOBODY
from corefviz.resolvers.features.strings import StringMatch
from corefviz.resolvers.features.syntax import Kind, Role
from corefviz.resolvers.finders.phrases import find_chunks, find_phrases
from corefviz.resolvers.links import best_first, candidate_links

_PRONOUN_REACH_IN_SENTENCES = 4
# Salience is measured in sentences: a subject ties with an oblique two sentences nearer.
_ROLE_SALIENCE = {
    Role.SUBJECT: 2.0,
    Role.POSSESSOR: 1.5,
    Role.OBJECT: 1.5,
    Role.AFTER_PREPOSITION: 0.0,
    Role.OTHER: 0.5,
    Role.PREDICATE: 0.0,
    Role.REFLEXIVE: 1.0,
    Role.MODIFIER: 0.5,
    Role.DUMMY: 0.0,
}
_SALIENCE_PER_TRAIT = 0.5
_DECAY_PER_MENTION = 0.3
_FULLY_SALIENT_SIZE = 4
_DEFINITES = (Kind.DEMONSTRATIVE, Kind.DEFINITE, Kind.POSSESSED)


def resolve_by_string_match(document: Document) -> Partition:
    """Link repeated heads, and each pronoun to the nearest mention that fits."""
    mentions = describe_mentions(document, find_chunks(document))
    links = candidate_links(len(mentions))
    pairs = MentionPairs(mentions, links)
    kind, match = pairs.kind, pairs.string_match
    # The first rule whose condition holds decides a link.
    conditions = [kind <= Kind.WE, pairs.is_pronoun, kind <= Kind.POSSESSED]
    is_repeated = (match == StringMatch.EXACT) & pairs.same(mentions.speaker)
    has_same_head = (match >= StringMatch.CONFLICT) & pairs.inflects_alike
    accepted = np.select(conditions, [is_repeated, pronoun_rivals(pairs), has_same_head], False)
    return best_first(mentions.spans, links, accepted.astype(np.float64), threshold=0)


class _Clusters:
    """The entities so far. Each knows whatever any of its mentions tells."""

    def __init__(self, mentions: MentionAttributes) -> None:
        self.mentions = mentions
        self.entity = np.arange(len(mentions))
        self.traits = np.column_stack([mentions.number, mentions.gender, mentions.animacy])

    def members(self, mention: int) -> list[int]:
        members: list[int] = np.flatnonzero(self.entity == self.entity[mention]).tolist()
        return members

    def agreeing(self, mention: int, others: Integers) -> Integers:
        """Those of the others that this mention's entity could merge with."""
        own, theirs = self.traits[mention], self.traits[others]
        agrees = ((own == theirs) | (own == UNKNOWN) | (theirs == UNKNOWN)).all(axis=1)
        is_apart = self.mentions.end[others] < self.mentions.start[mention]
        agreeing: Integers = others[agrees & is_apart]
        return agreeing

    def merge(self, mention: int, antecedent: int) -> None:
        merged = self.members(mention) + self.members(antecedent)
        self.entity[merged] = self.entity[antecedent]
        self.traits[merged] = np.maximum(self.traits[mention], self.traits[antecedent])


def resolve_by_sieves(document: Document) -> Partition:
    return link_by_sieves(document, find_phrases(document))


def link_by_sieves(document: Document, spans: Iterable[Span]) -> Partition:
    """After Lee et al.: sieves merge entities, the most precise sieve first."""
    mentions = describe_mentions(document, spans)
    entities = _Clusters(mentions)
    for sieve, kinds in _SIEVES:
        for mention in np.flatnonzero(np.isin(mentions.kind, kinds)).tolist():
            nearest_first = np.arange(mention - 1, -1, -1, dtype=np.int32)
            chosen = sieve(entities, mention, entities.agreeing(mention, nearest_first))
            if len(chosen):
                entities.merge(mention, chosen[0])
    groups = map(entities.members, set(entities.entity.tolist()))
    return make_partition([mentions.spans[member] for member in group] for group in groups)


def _same_participant(entities: _Clusters, mention: int, earlier: Integers) -> Integers:
    """An "I" is whoever speaks, and a "you" whoever is spoken to."""
    participant = entities.mentions.participant
    is_same = participant[earlier] == participant[mention]
    return earlier.compress(is_same & (participant[mention] != NOBODY))


def _same_we(entities: _Clusters, mention: int, earlier: Integers) -> Integers:
    m = entities.mentions
    is_same_speaker = m.speaker[earlier] == m.speaker[mention]
    return earlier.compress((m.kind[earlier] == Kind.WE) & is_same_speaker)


def _exact_match(entities: _Clusters, mention: int, earlier: Integers) -> Integers:
    return earlier.compress(entities.mentions.text[earlier] == entities.mentions.text[mention])


def _apposition(entities: _Clusters, mention: int, earlier: Integers) -> Integers:
    found = entities.mentions.constructions
    return earlier.compress(
        [found.get((mention, other)) == Construction.APPOSITION for other in earlier.tolist()]
    )


def _name_parts(entities: _Clusters, mention: int, earlier: Integers) -> Integers:
    """Both "Ann" and "Ms. Lee" are "Ann Lee"."""
    m = entities.mentions
    own = _words(m, [mention])
    names: Integers = earlier[m.kind[earlier] == Kind.NAME]
    parts = [_words(m, [name]) for name in names]
    return names.compress(
        [bool(own and other) and (own <= other or other <= own) for other in parts]
    )


def _head_match(entities: _Clusters, mention: int, earlier: Integers) -> Integers:
    """The same head, and no modifier that the earlier entity lacks."""
    m = entities.mentions
    own = _words(m, [mention])
    same_head: Integers = earlier[m.head[earlier] == m.head[mention]]
    return same_head.compress([own <= _words(m, entities.members(other)) for other in same_head])


def _most_salient(entities: _Clusters, mention: int, earlier: Integers) -> Integers:
    """Recent, prominent and often mentioned candidates first, after Lappin and Leass."""
    m = entities.mentions
    distance = m.sentence[mention] - m.sentence[earlier]
    is_subject = (m.clause[earlier] == m.clause[mention]) & (m.role[earlier] == Role.SUBJECT)
    allowed = (distance <= _PRONOUN_REACH_IN_SENTENCES) & (m.person[earlier] == 3)
    allowed &= m.category[earlier] != Category.TIME
    if m.role[mention] in (Role.OBJECT, Role.AFTER_PREPOSITION):
        # In "she saw her", the two cannot be one.
        allowed &= ~np.isin(entities.entity[earlier], entities.entity[earlier[is_subject]])
    size = np.bincount(entities.entity)[entities.entity[earlier]]
    traits = entities.traits[mention]
    confirmed_traits = ((entities.traits[earlier] == traits) & (traits != UNKNOWN)).sum(axis=1)
    salience = (
        np.array([_ROLE_SALIENCE[role] for role in Role])[m.role[earlier]]
        + np.log(np.minimum(size, _FULLY_SALIENT_SIZE))
        + _SALIENCE_PER_TRAIT * confirmed_traits
        - _DECAY_PER_MENTION * (mention - earlier)
        - distance
    )
    ranked: Integers = earlier.compress(allowed).take(np.argsort(-salience[allowed], kind="stable"))
    return ranked


def _words(mentions: MentionAttributes, members: list[int]) -> set[int]:
    return set(mentions.content_words[members].ravel().tolist()) - {NO_WORD}


_Sieve = Callable[[_Clusters, int, Integers], Integers]
"""Given a mention and the earlier ones that agree with it, the acceptable ones, best first."""

_SIEVES: tuple[tuple[_Sieve, tuple[Kind, ...]], ...] = (
    (_same_participant, tuple(Kind)),
    (_same_we, (Kind.WE,)),
    (_exact_match, (Kind.NAME, *_DEFINITES)),
    (_apposition, tuple(Kind)),
    (_name_parts, (Kind.NAME,)),
    (_head_match, _DEFINITES),
    (_most_salient, (Kind.HE_OR_SHE, Kind.IT, Kind.THEY)),
)

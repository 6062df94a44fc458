"""Comparisons of the two mentions of every link at once."""

from collections.abc import Iterable
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from corefviz.model.arrays import Bools, Floats
from corefviz.resolvers.english.pronouns import UNKNOWN
from corefviz.resolvers.features.attributes import Integers, MentionAttributes
from corefviz.resolvers.features.strings import StringMatch, matching_pairs
from corefviz.resolvers.features.syntax import Kind, Role
from corefviz.resolvers.links import Links

Column = NDArray[np.integer[Any]]

UNRANKED = 1_000


class TraitMatch(IntEnum):
    CLASH = 0
    UNSURE = 1
    SAME = 2


class MentionPairs:
    """Every array has a value for each link. `links` must be as `candidate_links` ordered them."""

    def __init__(self, mentions: MentionAttributes, links: Links) -> None:
        self.mentions = m = mentions
        self.later, self.earlier = links.anaphor.astype(np.intp), links.antecedent.astype(np.intp)
        self.kind, self.earlier_kind = m.kind[self.later], m.kind[self.earlier]
        self.role, self.earlier_role = m.role[self.later], m.role[self.earlier]
        self.mention_distance = self.later - self.earlier
        self.sentence_distance = m.sentence[self.later] - m.sentence[self.earlier]
        self.number, self.gender, self.animacy = map(self.match, (m.number, m.gender, m.animacy))
        self.inflects_alike = np.minimum(self.number, self.gender) != TraitMatch.CLASH
        self.agrees = self.inflects_alike & (self.animacy != TraitMatch.CLASH)
        self.overlaps = m.start[self.later] <= m.end[self.earlier]
        self.follows_own_subject = self.same(m.clause) & (self.earlier_role == Role.SUBJECT)
        self.is_pronoun = (self.kind >= Kind.HE_OR_SHE) & (self.kind <= Kind.THIS_OR_THERE)
        """Whether the anaphor is a pronoun of the third person."""
        is_object = (self.role == Role.OBJECT) | (self.role == Role.AFTER_PREPOSITION)
        self.co_arguments: Bools = self.follows_own_subject & is_object
        """In "she saw her", the two cannot be one."""
        matches = matching_pairs(m.wording, reach=int(self.mention_distance.max(initial=0)))
        self.string_match: Column = np.where(self.overlaps, 0, self.spread(matches))
        is_match = (self.kind >= Kind.NAME) & (self.string_match > StringMatch.CONFLICT)
        self.names_same_thing: Bools = is_match & self.inflects_alike
        """Two phrases with one head or name, in which nothing conflicts."""
        self.best_string_match = self.best(self.string_match, self.names_same_thing)

    def same(self, attribute: Integers) -> Bools:
        return np.equal(attribute[self.later], attribute[self.earlier])

    def match(self, attribute: Integers, unknown: int = UNKNOWN) -> Column:
        later, earlier = attribute[self.later], attribute[self.earlier]
        is_unsure = (later == unknown) | (earlier == unknown)
        return np.where(is_unsure, TraitMatch.UNSURE, (later == earlier) * TraitMatch.SAME)

    def spread(self, values: Iterable[tuple[tuple[int, int], int]]) -> Column:
        """A column from the values of some pairs of anaphor and antecedent; 0 for the rest."""
        column = np.zeros(len(self.later), dtype=np.int32)
        first_link = np.searchsorted(self.later, np.arange(len(self.mentions) + 1)).tolist()
        for (later, earlier), value in values:
            link = first_link[later] + later - earlier - 1
            if link < first_link[later + 1]:
                column[link] = value
        return column

    def rank(self, scores: Floats, among: Bools) -> Column:
        """Each link's place among its anaphor's, from 0 for the best; the nearest wins a tie."""
        chosen = np.flatnonzero(among)
        chosen = chosen[np.lexsort((-scores[chosen], self.later[chosen]))]
        anaphors = self.later[chosen]
        ranks = np.full(len(among), UNRANKED)
        ranks[chosen] = np.arange(len(chosen)) - np.searchsorted(anaphors, anaphors)
        return ranks

    def best(self, scores: Floats | Column, among: Bools) -> Floats:
        """For each link, the highest score among its anaphor's, or minus infinity."""
        highest: Floats = np.full(len(self.mentions), -np.inf)
        np.maximum.at(highest, self.later[among], scores[among].astype(np.float64))
        return highest[self.later]

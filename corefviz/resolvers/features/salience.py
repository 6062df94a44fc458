"""Which earlier mentions a pronoun or a short description points to, after Lappin and Leass."""

from enum import IntEnum

import numpy as np

from corefviz.model.arrays import Bools, Floats
from corefviz.resolvers.english.categories import Category
from corefviz.resolvers.features.pairs import Column, MentionPairs, TraitMatch
from corefviz.resolvers.features.strings import StringMatch
from corefviz.resolvers.features.syntax import Kind, Role

_ROLE_WEIGHTS = {
    Role.SUBJECT: 1.75,
    Role.OBJECT: 1.25,
    Role.POSSESSOR: 1.0,
    Role.REFLEXIVE: 1.0,
    Role.MODIFIER: -1.0,
}
_FULLY_SALIENT_FREQUENCY = 8
_FURTHEST_SENTENCE = 4
_WEIGHT_OF_MEANING = 1.5
_LONGEST_SHORT_DESCRIPTION = 2
_NEARBY_MENTIONS = 4
_RANKED_RIVALS = 4
_LEAD_BINS = (0.75, 2)
_LAG_BINS = (1, 2.5)


class SalienceRank(IntEnum):
    """An antecedent's place among its rivals."""

    OUT = 0
    FAR_BEHIND = 1
    BEHIND = 2
    JUST_BEHIND = 3
    JUST_AHEAD = 4
    AHEAD = 5
    FAR_AHEAD = 6


class SemanticMatch(IntEnum):
    """How well a description such as "the city" suits an antecedent with another head."""

    NONE = 0
    POSSIBLE = 1
    LIKELY = 2
    SAME_CATEGORY = 3
    SYNONYM = 4


def pronoun_rivals(pairs: MentionPairs) -> Bools:
    """The links to the antecedents that a pronoun could take."""
    m = pairs.mentions
    is_apart = ~pairs.overlaps | (m.start[pairs.later] > m.relative_start[pairs.earlier])
    rivals: Bools = (
        pairs.is_pronoun
        & pairs.agrees
        & is_apart
        & pairs.same(m.person)
        & ~pairs.co_arguments
        & (m.category[pairs.earlier] < Category.TIME)
        & (pairs.earlier_role != Role.DUMMY)
    )
    return rivals


def rank_antecedents(pairs: MentionPairs) -> tuple[Column, Column]:
    """Each link's SalienceRank, and its SemanticMatch if it is one of a description's best two."""
    salience, rivals = _salience(pairs), pronoun_rivals(pairs)
    rank = pairs.rank(salience, rivals)
    lead = salience - pairs.best(salience, rivals & (rank > 0))
    meaning = _meaning(pairs)
    described = pairs.rank(salience + _WEIGHT_OF_MEANING * meaning, meaning > SemanticMatch.NONE)
    standing = np.select(
        [rank == 0, rank < _RANKED_RIVALS, described == 0, described == 1],
        [
            SalienceRank.JUST_AHEAD + np.digitize(lead, _LEAD_BINS),
            SalienceRank.JUST_BEHIND
            - np.digitize(pairs.best(salience, rivals) - salience, _LAG_BINS),
            SalienceRank.JUST_AHEAD,
            SalienceRank.BEHIND,
        ],
    )
    return standing, meaning * (described <= 1)


def _salience(pairs: MentionPairs) -> Floats:
    m = pairs.mentions
    prominence = (
        np.array([_ROLE_WEIGHTS.get(role, 0.0) for role in Role])[m.role]
        + 0.5 * np.log(np.minimum(m.frequency, _FULLY_SALIENT_FREQUENCY))
        - 0.75 * m.is_nested
    )
    is_pointer = pairs.kind == Kind.THIS_OR_THERE
    points_to_place = is_pointer & (m.category[pairs.later] == Category.PLACE)
    to_clause = pairs.earlier_kind == Kind.CLAUSE
    weighted = (
        (-1.5, np.minimum(pairs.sentence_distance, _FURTHEST_SENTENCE)),
        (-0.1, pairs.mention_distance),
        (-0.5, np.log(pairs.mention_distance)),
        (1.5, pairs.gender == TraitMatch.SAME),
        (0.5, pairs.number == TraitMatch.SAME),
        (1.25, pairs.string_match == StringMatch.EXACT),
        (2.0, pairs.same(m.speaker)),
        (0.5, pairs.follows_own_subject & (pairs.role == Role.POSSESSOR)),
        (3.0, pairs.follows_own_subject & (pairs.role == Role.REFLEXIVE)),
        (1.5, to_clause & ~is_pointer),
        (4.0, to_clause & is_pointer & ~points_to_place),
        (3.0, points_to_place & pairs.same(m.category)),
    )
    salience: Floats = prominence[pairs.earlier] + sum(weight * term for weight, term in weighted)
    return salience


def _meaning(pairs: MentionPairs) -> Column:
    """Only for short definite descriptions that repeat no earlier mention."""
    m = pairs.mentions
    own, other = m.category[pairs.later], m.category[pairs.earlier]
    is_demonstrative = pairs.kind == Kind.DEMONSTRATIVE
    to_name, to_clause = pairs.earlier_kind == Kind.NAME, pairs.earlier_kind == Kind.CLAUSE
    same_category = pairs.match(m.category, Category.NONE) == TraitMatch.SAME
    both_people = same_category & (own == Category.PERSON)
    other_is_open = (own != Category.NONE) & (other == Category.NONE)
    meaning = np.select(
        [
            pairs.match(m.synonyms) == TraitMatch.SAME,
            (same_category & (to_name | to_clause))
            | (both_people & (pairs.gender == TraitMatch.SAME)),
            (other_is_open & to_name) | (is_demonstrative & to_clause) | both_people,
            is_demonstrative | (other_is_open & (pairs.mention_distance <= _NEARBY_MENTIONS)),
        ],
        [
            SemanticMatch.SYNONYM,
            SemanticMatch.SAME_CATEGORY,
            SemanticMatch.LIKELY,
            SemanticMatch.POSSIBLE,
        ],
    )
    seeks = (
        (is_demonstrative | (pairs.kind == Kind.DEFINITE))
        & (m.length[pairs.later] <= _LONGEST_SHORT_DESCRIPTION)
        & (pairs.best_string_match < StringMatch.FEWER_MODIFIERS)
    )
    is_eligible = pairs.agrees & pairs.same(m.person) & ~pairs.overlaps & ~pairs.co_arguments
    return np.where(seeks & is_eligible & (pairs.string_match < StringMatch.CONFLICT), meaning, 0)

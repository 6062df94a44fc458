"""Features of the link from a mention to an earlier one, after Soon et al. and Ng and Cardie.

Every feature is a small integer, so that many links share one row.
"""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from corefviz.resolvers.attributes import NO_WORD, Integers, Mentions
from corefviz.resolvers.english.pronouns import UNKNOWN
from corefviz.resolvers.links import Links
from corefviz.resolvers.speakers import NOBODY
from corefviz.resolvers.syntax import Kind, Role

Flags = NDArray[np.bool_]
FeatureRows = NDArray[np.uint8]

FEATURE_LEVELS = 10
"""Every feature's values lie below this."""
ANAPHOR_KIND_COLUMN = 0
_SENTENCE_BINS = (1, 2, 3, 5, 9)
_MENTION_BINS = (2, 3, 4, 6, 9, 14, 24, 48)
_RIVAL_BINS = (1, 2, 3, 5, 9)
_FREQUENCY_BINS = (2, 3, 5)


class Match(IntEnum):
    CLASH = 0
    UNSURE = 1
    SAME = 2


class StringMatch(IntEnum):
    NONE = 0
    SOME_WORD = 1
    HEAD = 2
    HEAD_AND_MODIFIERS = 3
    EXACT = 4


def link_features(mentions: Mentions, links: Links) -> dict[str, FeatureRows]:
    """Each feature's column, by name. `links` must be as `candidate_links` ordered them."""
    m, anaphor, antecedent = mentions, links.anaphor, links.antecedent

    def same(attribute: Integers) -> Flags:
        return np.equal(attribute[anaphor], attribute[antecedent])

    def match(attribute: Integers, unknown: int = UNKNOWN) -> NDArray[np.intp]:
        unsure = (attribute[anaphor] == unknown) | (attribute[antecedent] == unknown)
        return np.where(unsure, Match.UNSURE, np.where(same(attribute), Match.SAME, Match.CLASH))

    number, gender, animacy = match(m.number), match(m.gender), match(m.animacy)
    overlaps = m.start[anaphor] <= m.end[antecedent]
    # In "she saw her", the two cannot be one.
    co_arguments = (
        same(m.clause)
        & (m.role[antecedent] == Role.SUBJECT)
        & np.isin(m.role[anaphor], (Role.OBJECT, Role.AFTER_PREPOSITION, Role.PREDICATE))
    )
    agrees = (np.minimum(np.minimum(number, gender), animacy) != Match.CLASH) & ~overlaps
    # A link's rivals are the other antecedents that a pronoun could take.
    is_rival = agrees & same(m.person) & ~co_arguments & (m.is_time[antecedent] == 0)
    is_prominent = np.isin(m.role[antecedent], (Role.SUBJECT, Role.POSSESSOR))
    string_match = _string_match(m, links)
    head_frequency = np.bincount(m.head)[m.head]
    columns = {
        "anaphor_kind": m.kind[anaphor],
        "antecedent_kind": m.kind[antecedent],
        "anaphor_role": m.role[anaphor],
        "antecedent_role": m.role[antecedent],
        "antecedent_nested": m.is_nested[antecedent],
        "antecedent_time": m.is_time[antecedent],
        "antecedent_frequency": np.digitize(head_frequency, _FREQUENCY_BINS)[antecedent],
        "sentence_distance": np.digitize(
            m.sentence[anaphor] - m.sentence[antecedent], _SENTENCE_BINS
        ),
        "mention_distance": np.digitize(anaphor - antecedent, _MENTION_BINS),
        "string_match": string_match,
        "nearer_head_matches": np.minimum(
            _count_nearer(string_match >= StringMatch.HEAD, links), 2
        ),
        "number": number,
        "gender": gender,
        "animacy": animacy,
        "agrees": agrees,
        "nearer_rivals": np.where(
            is_rival, np.digitize(_count_nearer(is_rival, links), _RIVAL_BINS), len(_RIVAL_BINS) + 1
        ),
        "nearer_prominent_rivals": np.minimum(_count_nearer(is_rival & is_prominent, links), 3),
        "overlaps": overlaps,
        "co_arguments": co_arguments,
        "apposition": agrees & in_apposition(m, anaphor, antecedent),
        "same_speaker": same(m.speaker),
        "same_participant": match(m.participant, NOBODY),
    }
    return {name: column.astype(np.uint8) for name, column in columns.items()}


def feature_rows(mentions: Mentions, links: Links) -> FeatureRows:
    """One row a link, with the columns in the order of `link_features`."""
    return np.column_stack(list(link_features(mentions, links).values()))


def in_apposition(mentions: Mentions, second: Integers, first: Integers) -> Flags:
    """A name and a description, with a comma between them and punctuation after."""
    m = mentions
    found: Flags = (
        (m.start[second] == m.end[first] + 2)
        & (m.before_comma[first] == 1)
        & (m.before_punctuation[second] == 1)
        & (np.minimum(m.kind[first], m.kind[second]) == Kind.NAME)
        & (m.kind[first] != m.kind[second])
    )
    return found


def _string_match(mentions: Mentions, links: Links) -> NDArray[np.intp]:
    later = mentions.content_words[links.anaphor]
    earlier = mentions.content_words[links.antecedent]
    is_repeated = (later[:, :, None] == earlier[:, None, :]).any(axis=2)
    is_word = later != NO_WORD
    same_head = mentions.head[links.anaphor] == mentions.head[links.antecedent]
    return np.select(
        [
            mentions.text[links.anaphor] == mentions.text[links.antecedent],
            same_head & (is_repeated | ~is_word).all(axis=1),
            same_head,
            (is_repeated & is_word).any(axis=1),
        ],
        [
            StringMatch.EXACT,
            StringMatch.HEAD_AND_MODIFIERS,
            StringMatch.HEAD,
            StringMatch.SOME_WORD,
        ],
        default=StringMatch.NONE,
    )


def _count_nearer(flags: Flags, links: Links) -> NDArray[np.intp]:
    """For each link, how many flagged links of its anaphor are shorter."""
    before: NDArray[np.intp] = np.cumsum(flags) - flags
    nearest_link = np.arange(len(flags)) - (links.anaphor - links.antecedent - 1)
    counts: NDArray[np.intp] = before - before[nearest_link]
    return counts

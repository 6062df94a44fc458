"""Features of the link from a mention to an earlier one, after Soon et al. and Ng and Cardie.

Every feature is a small integer, and is 0 where it cannot matter. So many links share one row, and
one label tells about them all.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from corefviz.model import Corpus, Document, Span
from corefviz.model.arrays import Bools
from corefviz.resolvers.english.categories import Category
from corefviz.resolvers.features.attributes import MentionAttributes, describe_mentions
from corefviz.resolvers.features.pairs import Column, MentionPairs, TraitMatch
from corefviz.resolvers.features.salience import rank_antecedents
from corefviz.resolvers.features.speakers import NOBODY
from corefviz.resolvers.features.syntax import Kind, Role
from corefviz.resolvers.links import Links, candidate_links, link_labels

FeatureRows = NDArray[np.uint8]

FEATURE_LEVELS = 16
"""Every feature's values lie below this."""
ANAPHOR_KIND_COLUMN = 0
_PRONOUN_SENTENCE_BINS = (0, 1, 2, 4)
_NOUN_SENTENCE_BINS = (0, 1, 3, 8)
_MENTION_BINS = (0, 2, 4, 8, 20)
_FREQUENCY_BINS = (0, 2, 5)
_LENGTH_BINS = (0, 2, 3)
_KIND_GROUP_STARTS = (
    Kind.I_OR_YOU,
    Kind.HE_OR_SHE,
    Kind.THIS_OR_THERE,
    Kind.NAME,
    Kind.DEMONSTRATIVE,
    Kind.BARE,
    Kind.INDEFINITE,
    Kind.CLAUSE,
)
# From the things whose words most often come again by chance, to those that least often do.
_CATEGORY_LEVELS = {
    Category.NUMBER: 1,
    Category.TIME: 2,
    Category.NONE: 3,
    Category.WORK: 3,
    Category.EVENT: 3,
    Category.PLACE: 4,
    Category.ORGANISATION: 4,
    Category.PERSON: 5,
}


class SpeakerMatch(IntEnum):
    """What the speakers tell of a link."""

    NOTHING = 0
    OTHER_SPEAKER = 1
    """One form of "I", "we" or "you", in two mouths."""
    SAME_SPEAKER = 2
    NAMED = 3
    """The antecedent or the anaphor names the one who speaks or is spoken to."""
    EXCHANGED = 4
    """One person's "I", and another's "you" to that person."""
    REPEATED = 5
    """One speaker's "I" twice, or "you" twice to one listener."""


class Position(IntEnum):
    """Where a pronoun stands, or how many of two matching phrases only modify a noun."""

    DUMMY_PRONOUN = 1
    FREE_PRONOUN = 2
    BOUND_PRONOUN = 3
    NO_MODIFIER = 4
    ONE_MODIFIER = 5
    TWO_MODIFIERS = 6


def link_features(mentions: MentionAttributes, links: Links) -> dict[str, FeatureRows]:
    """Each feature's column, by name. `links` must be as `candidate_links` ordered them."""
    pairs = MentionPairs(mentions, links)
    construction = pairs.spread(mentions.constructions.items())
    salience, meaning = rank_antecedents(pairs)
    voice = _voice(pairs)
    is_noun, is_construction = pairs.kind >= Kind.NAME, construction > 0
    # One "that" seldom means what the last one did.
    shares_words = (pairs.string_match > 0) & (pairs.kind != Kind.THIS_OR_THERE)
    repeats_noun = shares_words & is_noun
    category = np.array([_CATEGORY_LEVELS[each] for each in Category])[mentions.category]
    frequency = np.digitize(mentions.frequency, _FREQUENCY_BINS)
    # "The mill by the pond" brings its own means of being identified.
    is_restricted = np.array([each.words > each.near_words for each in mentions.wording], bool)
    columns = {
        "antecedent_kind": _antecedent_kind(pairs, repeats_noun | is_construction),
        "construction": construction,
        "string_match": pairs.string_match,
        "best_match": pairs.names_same_thing
        * (1 + (pairs.string_match == pairs.best_string_match)),
        "agreement": _agreement(pairs, is_construction),
        "salience": salience,
        "voice": voice,
        "meaning": meaning,
        "sentence_distance": _sentence_distance(pairs) * ~is_construction,
        "mention_distance": np.digitize(pairs.mention_distance, _MENTION_BINS) * pairs.is_pronoun,
        "antecedent_frequency": frequency[pairs.earlier] * (salience > 0),
        "anaphor_restricted": is_restricted[pairs.later] * repeats_noun,
        "position": _position(pairs, repeats_noun),
        "anaphor_length": np.digitize(mentions.length, _LENGTH_BINS)[pairs.later] * repeats_noun,
        "anaphor_category": category[pairs.later] * (repeats_noun | (meaning > 0)),
    }
    # Most links have nothing in their favour, and how they differ is not worth a label.
    has_evidence = is_construction | shares_words | (salience > 0) | (voice > 0)
    return {
        "anaphor_kind": pairs.kind.astype(np.uint8),
        **{name: column.astype(np.uint8) * has_evidence for name, column in columns.items()},
    }


def _antecedent_kind(pairs: MentionPairs, is_coarse: Bools) -> Column:
    starts = np.array(_KIND_GROUP_STARTS)
    group = starts[np.digitize(pairs.mentions.kind, starts) - 1]
    kind: Column = 1 + np.where(is_coarse, group[pairs.earlier], pairs.earlier_kind)
    return kind


def _agreement(pairs: MentionPairs, is_construction: Bools) -> Column:
    is_confirmed = (pairs.gender == TraitMatch.SAME) | (pairs.animacy == TraitMatch.SAME)
    agreement: Column = np.select(
        [is_construction, pairs.kind >= Kind.NAME, pairs.is_pronoun],
        [
            pairs.agrees * TraitMatch.SAME,
            pairs.inflects_alike * TraitMatch.SAME,
            pairs.agrees * np.where(is_confirmed, TraitMatch.SAME, TraitMatch.UNSURE),
        ],
    )
    return agreement


def _voice(pairs: MentionPairs) -> Column:
    m = pairs.mentions
    same_person = (pairs.match(m.participant, NOBODY) == TraitMatch.SAME) & ~pairs.overlaps
    both_pronouns = np.maximum(pairs.kind, pairs.earlier_kind) <= Kind.WE
    same_form = both_pronouns & (pairs.string_match > 0)
    repeated = same_form & pairs.same(m.speaker)
    return np.select(
        [same_person & repeated, same_person & both_pronouns, same_person, repeated, same_form],
        [
            SpeakerMatch.REPEATED,
            SpeakerMatch.EXCHANGED,
            SpeakerMatch.NAMED,
            SpeakerMatch.SAME_SPEAKER,
            SpeakerMatch.OTHER_SPEAKER,
        ],
    )


def _sentence_distance(pairs: MentionPairs) -> Column:
    return np.where(
        pairs.kind >= Kind.NAME,
        np.digitize(pairs.sentence_distance, _NOUN_SENTENCE_BINS),
        np.digitize(pairs.sentence_distance, _PRONOUN_SENTENCE_BINS),
    )


def _position(pairs: MentionPairs, repeats_noun: Bools) -> Column:
    role = pairs.mentions.role
    of_pronoun = np.select(
        [role == Role.DUMMY, np.isin(role, (Role.POSSESSOR, Role.REFLEXIVE))],
        [Position.DUMMY_PRONOUN, Position.BOUND_PRONOUN],
        Position.FREE_PRONOUN,
    )
    is_modifier = (role == Role.MODIFIER).astype(np.intp)
    of_nouns = Position.NO_MODIFIER + is_modifier[pairs.later] + is_modifier[pairs.earlier]
    return np.where(pairs.is_pronoun, of_pronoun[pairs.later], of_nouns * repeats_noun)


@dataclass(frozen=True)
class LinkCandidates:
    """All that a learned resolver sees of a document. Nothing here tells the grouping."""

    spans: tuple[Span, ...]
    links: Links
    rows: FeatureRows
    """One for each link, with the columns in the order of `link_features`."""


@dataclass(frozen=True)
class TrainingExample:
    candidates: LinkCandidates
    is_coreferent: Bools


def find_candidates(document: Document) -> LinkCandidates:
    return candidates_among(document, document.mentions)


def candidates_among(document: Document, spans: Iterable[Span]) -> LinkCandidates:
    mentions = describe_mentions(document, spans)
    links = candidate_links(len(mentions))
    rows = np.column_stack(list(link_features(mentions, links).values()))
    return LinkCandidates(mentions.spans, links, rows)


def training_examples(key: Corpus) -> list[TrainingExample]:
    """One example for each document that has a link to learn from."""
    examples = []
    for document in key:
        candidates = find_candidates(document)
        if len(candidates.links):
            labels = link_labels(candidates.spans, candidates.links, document.entities)
            examples.append(TrainingExample(candidates, labels))
    return examples

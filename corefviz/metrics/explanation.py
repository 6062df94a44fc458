"""Where MUC, B³ and CEAF-e come from, entity by entity.

Each metric is symmetric: recall judges the key's entities by the response, and precision judges the
response's entities by the key. So both sides are explained in the same way.
"""

from dataclasses import dataclass
from math import fsum
from typing import NamedTuple

from corefviz.metrics.counts import Counts, Mates, Overlaps, ceafe_alignment
from corefviz.metrics.scores import MELA_PARTS, Score, score_counts
from corefviz.model import Partition, Singletons, Span, apply_singleton_policy, entity_numbers


class Term(NamedTuple):
    """What one entity adds to a numerator and to its denominator."""

    earned: float
    possible: int


@dataclass(frozen=True)
class Piece:
    """The mentions of an entity that the other side keeps together, or one that it lacks."""

    mentions: tuple[Span, ...]
    other: int | None
    """The other side's entity."""

    @property
    def shared(self) -> int:
        return 0 if self.other is None else len(self.mentions)


@dataclass(frozen=True)
class ExplainedEntity:
    """One entity, as the other side cuts it up."""

    pieces: tuple[Piece, ...]
    size: int
    mate: int | None
    """The other side's entity in CEAF-e's alignment."""
    terms: dict[str, Term]


@dataclass(frozen=True)
class Explanation:
    key: tuple[ExplainedEntity, ...]
    response: tuple[ExplainedEntity, ...]

    def counts(self, metric: str) -> Counts:
        return Counts(*summed(self.key, metric), *summed(self.response, metric))

    def scores(self) -> dict[str, Score]:
        counts = {metric: self.counts(metric) for metric in MELA_PARTS}
        return {metric: score_counts([counts], metric) for metric in (*MELA_PARTS, "mela")}


def explain(
    key: Partition, response: Partition, singletons: Singletons = "keep", twins: bool = False
) -> Explanation:
    """With `twins`, each mention has a dummy in its entity, as when a system votes.

    That gives MUC one more link for each mention, and leaves B³ and CEAF-e as they are.
    """
    key, response = (apply_singleton_policy(side, singletons) for side in (key, response))
    mates = ceafe_alignment(Overlaps.between(key, response))
    reverse = {r: (k, similarity) for k, (r, similarity) in mates.items()}
    return Explanation(
        _explained(key, response, mates, twins), _explained(response, key, reverse, twins)
    )


def summed(entities: tuple[ExplainedEntity, ...], metric: str) -> Term:
    terms = [entity.terms[metric] for entity in entities]
    return Term(fsum(term.earned for term in terms), sum(term.possible for term in terms))


def _explained(
    side: Partition, other: Partition, mates: Mates, twins: bool
) -> tuple[ExplainedEntity, ...]:
    in_other = entity_numbers(other)
    entities = []
    for number, entity in enumerate(side):
        groups: dict[int | Span, list[Span]] = {}
        for span in entity:
            groups.setdefault(in_other.get(span, span), []).append(span)
        pieces = tuple(Piece(tuple(spans), in_other.get(spans[0])) for spans in groups.values())
        size, found = len(entity), sum(piece.shared for piece in pieces)
        mate, similarity = mates.get(number, (None, 0.0))
        terms = {
            "muc": Term(size - len(pieces) + twins * found, size - 1 + twins * size),
            "bcub": Term(sum(piece.shared**2 for piece in pieces) / size, size),
            "ceafe": Term(similarity, 1),
        }
        entities.append(ExplainedEntity(pieces, size, mate, terms))
    return tuple(entities)

"""The model's features by name, and its weights."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from corefviz.model.arrays import Bools, Floats
from corefviz.reliability.hyperparameters import DEFAULTS, Hyperparameters

MENTION_VOTES = (
    *("links it", "has it alone", "lacks it", "lacks it, excused"),
    *("has a longer rival", "has a shorter rival"),
)
MENTION_CONTEXT = (
    *("constant", "alone", "entity size", "length", "short word", "name", "repeated"),
    *("rare singletons", "disputed length", "overlooked"),
)
PRIOR_ONLY_CONTEXT = MENTION_CONTEXT[-3:]
"""They stand in for labels, which therefore leave their weights alone."""
JOIN_VOTES = ("links them", "keeps them apart", "lacks one")
UNWEIGHED_VOTE = JOIN_VOTES[-1]
"""Trust in a system does not scale it, as it does not scale the words that vote in its place."""
JOIN_CONTEXT = (
    *("the same short words", "the same words", "other words"),
    *("a chain of pronouns", "other names", "nesting"),
)

EntityFeature = tuple[str, int, int]
"""A document's label, a system, and an entity of that system."""
Sparse = int | EntityFeature
"""A number is that of a hashed word."""
WeightRow = tuple[str, str, str, float]
"""What is decided, the system or "", the feature, and its weight."""


@dataclass(frozen=True, eq=False)
class Weights:
    """Of one of the two logistic regressions."""

    votes: Floats
    """By system and kind of vote. None is negative, as a vote's sign is in its feature."""
    context: Floats
    sparse: Mapping[Sparse, float] = field(default_factory=dict)

    @property
    def words(self) -> dict[int, float]:
        """Those of the hashed words that are not 0, in order."""
        return dict(sorted((n, w) for n, w in self.sparse.items() if isinstance(n, int) and w))

    def scaled(self, factors: Floats, kinds: Bools | bool = True) -> "Weights":
        """With a factor on each system's votes of these kinds."""
        return replace(self, votes=self.votes * factors[:, None] ** kinds)


@dataclass(frozen=True, eq=False)
class Model:
    mentions: Weights
    joins: Weights
    hyperparameters: Hyperparameters = DEFAULTS
    smallest_entity: int = 1
    """That the labels' scheme has."""
    lead: int | None = None
    """The system whose scheme that is, if any."""
    by_document: Mapping[str, Floats] = field(default_factory=dict)
    """By label: a factor on each system's votes, where answers show it to do better or worse."""

    @classmethod
    def prior(cls, system_count: int, hyperparameters: Hyperparameters = DEFAULTS) -> "Model":
        """Every system has the same weights."""
        h, everyone = hyperparameters, np.ones(system_count)
        votes = {"lacks it, excused": h.excused_vote, "has a shorter rival": h.shorter_rival_vote}
        context = dict(
            zip(PRIOR_ONLY_CONTEXT, (h.rare_singletons, h.length, h.overlooked), strict=True)
        )
        mentions = Weights(
            np.outer(everyone, [votes.get(name, h.mention_vote) for name in MENTION_VOTES]),
            np.array([context.get(name, 0) for name in MENTION_CONTEXT], dtype=float),
        )
        words = [h.same_short_word, h.same_words, h.other_words]
        words += [h.pronoun_chain, h.other_names, h.nested]
        joins = Weights(
            np.outer(everyone, [h.link_vote, h.apart_vote, h.lacking_vote]),
            np.array(words, dtype=float),
        )
        return cls(mentions, joins, h)

    def on(self, label: str, voters: Sequence[int]) -> "Model":
        """The model as it judges one document."""
        count, lead = len(self.joins.votes), self.lead
        factors = self.by_document.get(label, np.ones(count))
        if lead is not None and lead not in voters:
            # The others get back the votes that they had given up to it.
            factors = factors * (count - 1) / count / (1 - self.hyperparameters.lead_share)
            lead = None
        joins = self.joins.scaled(factors, np.not_equal(JOIN_VOTES, UNWEIGHED_VOTE))
        mentions = self.mentions.scaled(factors)
        return replace(self, mentions=mentions, joins=joins, lead=lead, by_document={})

    def of_systems(self, systems: Sequence[int]) -> "Model":
        """With its systems in this order."""
        mentions, joins = (
            replace(own, votes=own.votes[list(systems)]) for own in (self.mentions, self.joins)
        )
        lead = None if self.lead is None else systems.index(self.lead)
        return replace(self, mentions=mentions, joins=joins, lead=lead)

    def trust(self, voters: Sequence[int]) -> list[tuple[float, float]]:
        """By system: the most that its vote adds to a join and to a span, among these voters."""
        shares = np.isin(np.arange(len(self.joins.votes)), voters) / len(voters)
        on_spans = self.mentions.votes[:, :2].max(axis=1)
        return list(zip(*(shares * [self.joins.votes[:, 0], on_spans]).tolist(), strict=True))

    def weight_rows(self, names: Sequence[str]) -> Iterator[WeightRow]:
        """The weights as a table, without those that hold for one document only."""
        for decision, own, kinds, context in (
            ("mention", self.mentions, MENTION_VOTES, MENTION_CONTEXT),
            ("join", self.joins, JOIN_VOTES, JOIN_CONTEXT),
        ):
            for name, row in zip(names, own.votes.tolist(), strict=True):
                yield from ((decision, name, *each) for each in zip(kinds, row, strict=True))
            named = dict(zip(context, (own.context + 0.0).tolist(), strict=True))
            named |= {f"edge word {n}": weight for n, weight in own.words.items()}
            yield from ((decision, "", *each) for each in named.items())

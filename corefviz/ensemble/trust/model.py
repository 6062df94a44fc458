"""Weights for the systems' votes, and where to cut."""

from collections.abc import Sequence
from dataclasses import dataclass

from corefviz.ensemble.entities import Floats
from corefviz.ensemble.trust.evidence import Evidence, Voters
from corefviz.ensemble.trust.judge import Judgement

NO_SINGLETONS = 100.0
"""A cut-off that no mention passes; every mention passes its negative."""


@dataclass(frozen=True, eq=False)
class Model:
    voters: Voters
    """The systems that take part, to which the weights belong."""
    span_weights: Floats
    link_weights: Floats
    link_cut: float
    mention_cut: float
    """For a mention that joins no entity. Both are in log-odds."""
    estimated: "Model | None" = None
    """What it was learned from, if its key is small."""
    key_mentions: int = 0

    def judge(self, evidence: Evidence) -> Judgement:
        return Judgement.of(*evidence.prepare(self.voters, self.span_weights), self.link_weights)


Stretches = Sequence[tuple[int, Model]]
"""The models of one document, each with the token from which it judges. No span crosses those."""

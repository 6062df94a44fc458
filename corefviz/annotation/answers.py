"""Questions, answers, and the entries that record them. Mentions are given by their spans."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from corefviz.model import Span, in_reading_order

Kind = Literal["links", "not a mention", "skip", "apart"]
"""`apart` denies a link, and unlike `links` does not say that either span is a mention."""


@dataclass(frozen=True)
class Question:
    document: str
    mention: Span
    offered: tuple[Span, ...]
    """Earlier mentions, the nearest first: one for a link, and several for a neighbourhood."""

    def answered(self, chosen: Span | None) -> "Answer":
        """`chosen` may be any earlier mention. In a neighbourhood, it is the nearest that fits."""
        if chosen is None or len(self.offered) == 1:
            rejected = tuple(span for span in self.offered if span != chosen)
        else:
            nearest_first = in_reading_order({chosen, *self.offered})[::-1]
            rejected = nearest_first[: nearest_first.index(chosen)]
        return Answer(self, "links", chosen, rejected)

    def linking(self, coreferent: Sequence[Span], boundary: Span | None = None) -> "Answer":
        """The answer that these spans corefer with the mention, and no other offered one does."""
        rejected = tuple(s for s in self.offered if s not in coreferent and s != boundary)
        chosen = coreferent[0] if coreferent else None
        return Answer(self, "links", chosen, rejected, tuple(coreferent[1:]), boundary)


@dataclass(frozen=True)
class Answer:
    question: Question
    kind: Kind
    chosen: Span | None = None
    """The antecedent, or else the span that is not a mention."""
    rejected: tuple[Span, ...] = ()
    also: tuple[Span, ...] = ()
    """Further antecedents, where a question allows several."""
    boundary: Span | None = None
    """The true extent of the question's span, which is then no mention itself."""

    @property
    def mention(self) -> Span:
        """The mention whose links are given."""
        return self.boundary or self.question.mention

    @property
    def non_mention(self) -> Span | None:
        """The span that this answer says is no mention."""
        if self.kind == "not a mention":
            return self.chosen
        return self.boundary and self.question.mention

    @property
    def confirmed(self) -> tuple[Span, ...]:
        return (self.chosen, *self.also) if self.chosen and self.kind == "links" else ()

    @cached_property
    def links(self) -> list[tuple[Span, bool]]:
        """Earlier mentions, and whether each corefers with `mention`."""
        confirmed = [(span, True) for span in self.confirmed]
        return [(span, False) for span in self.rejected] + confirmed


@dataclass(frozen=True)
class StoreEntry:
    """One line of the store. Entries are numbered from 1, and never change."""

    tab: str
    answer: Answer | None = None
    retracts: tuple[int, ...] = ()
    """Earlier answers that no longer count."""
    undoes: int | None = None
    """An earlier entry that no longer counts, so that what it retracted counts again."""

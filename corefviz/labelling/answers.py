"""Questions, answers, and the entries that record them. Mentions are given by their spans."""

from dataclasses import dataclass
from typing import Literal

from corefviz.model import Span, in_reading_order

Kind = Literal["links", "not a mention", "skip"]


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


@dataclass(frozen=True)
class Answer:
    question: Question
    kind: Kind
    chosen: Span | None = None
    """The antecedent, or else the span that is not a mention."""
    rejected: tuple[Span, ...] = ()
    also: tuple[Span, ...] = ()
    """Further antecedents, where a question allows several."""

    @property
    def confirmed(self) -> tuple[Span, ...]:
        return (self.chosen, *self.also) if self.chosen and self.kind == "links" else ()

    @property
    def links(self) -> list[tuple[Span, bool]]:
        """Earlier mentions, and whether each corefers with the question's."""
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

"""Questions, answers and edits, and the entries that record them. Mentions are spans."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple

from corefviz.model import Span, in_reading_order
from corefviz.model.grouping import Link

Kind = Literal["links", "not a mention", "skip", "apart"]
"""`apart` denies a link, and unlike `links` does not say that either span is a mention."""
EditKind = Literal[
    "add", "remove", "boundary", "move", "join", "split", "rename", "comment", "dismiss", "majority"
]
"""`majority` decides the rest of a document's disputes."""


class Author(NamedTuple):
    name: str = ""
    is_program: bool = False
    adjudicates: bool = False


@dataclass(frozen=True)
class Edit:
    """What an edit changes of all that was said before it. Its kind is only for display."""

    size: int = 1
    """How many mentions it is about."""
    mentions: tuple[Span, ...] = ()
    non_mentions: tuple[Span, ...] = ()
    withdrawn: tuple[Link, ...] = ()
    """Earlier links that no longer count."""
    links: tuple[tuple[Span, Span, bool], ...] = ()
    """A mention, one that stands for an entity, and whether the first belongs to that."""
    held: tuple[tuple[Span | None, tuple[Span, ...]], ...] = ()
    """Mentions that stay together whatever the weights: with that held mention, or on their own."""
    released: tuple[Span, ...] = ()
    """Those that are held no longer."""
    names: tuple[tuple[Span, str], ...] = ()
    """Each is that of the span's entity. As with comments, an empty one clears it."""
    comments: tuple[tuple[Span, str], ...] = ()
    dismissed: tuple[Link, ...] = ()
    """The pairs of mentions by which suggestions are known."""
    passage: Span | None = None
    """The tokens that lead up to it."""
    seen: tuple[tuple[Span, ...], ...] = ()
    """The entities in that passage, as it left them. The model learns from them; none binds."""

    def with_spans(self, convert: Callable[[Any], Any]) -> "Edit":
        """The same edit with each span converted, as to or from its stored form."""

        def each(spans: Sequence[Span]) -> tuple[Any, ...]:
            return tuple(map(convert, spans))

        return Edit(
            self.size,
            each(self.mentions),
            each(self.non_mentions),
            tuple((convert(one), convert(other)) for one, other in self.withdrawn),
            tuple((convert(one), convert(other), verdict) for one, other, verdict in self.links),
            tuple((anchor and convert(anchor), each(spans)) for anchor, spans in self.held),
            each(self.released),
            tuple((convert(span), name) for span, name in self.names),
            tuple((convert(span), comment) for span, comment in self.comments),
            tuple((convert(one), convert(other)) for one, other in self.dismissed),
            self.passage and convert(self.passage),
            tuple(map(each, self.seen)),
        )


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
    """An edit is an answer that nobody asked for: its question only says where it was made."""

    question: Question
    kind: Kind | EditKind
    chosen: Span | None = None
    """The antecedent, the span that is not a mention, or the other span of an edit."""
    rejected: tuple[Span, ...] = ()
    also: tuple[Span, ...] = ()
    """Further antecedents, where a question allows several."""
    boundary: Span | None = None
    """The true extent of the question's span, which is then no mention itself."""
    edit: Edit | None = None
    author: Author | None = field(default=None, compare=False)
    """Known once it is stored."""

    def as_decision(self) -> "Answer":
        """It says only where the span belongs. To deny the rest could undo what all agree on."""
        return replace(self, rejected=()) if self.kind == "links" else self

    @property
    def counts(self) -> bool:
        """Whether it tells anything of the entities."""
        return self.kind not in ("skip", "comment", "dismiss")

    @property
    def text(self) -> str:
        """The name or the comment that it gives."""
        edit = self.edit or Edit()
        given = {"rename": edit.names, "comment": edit.comments}.get(self.kind)
        return given[-1][1] if given else ""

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
    """An earlier entry that no longer counts, so that what it retracted counts again.

    To redo is to undo an undo."""
    author: Author = field(default=Author(), compare=False)
    time: str = field(default="", compare=False)
    """In UTC."""

    @classmethod
    def of(cls, answer: Answer) -> "StoreEntry":
        return cls("", answer, author=answer.author or Author())

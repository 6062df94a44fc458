"""What the Review tab's page is sent."""

from typing import Literal

from corefviz.app.editing.messages import EntityChoice, ReviewChoice
from corefviz.app.ui.answering.answering import SessionScreen
from corefviz.app.ui.answering.quotes import Quote
from corefviz.figures.annotation import ReviewLine
from corefviz.model import Span
from corefviz.web.messages import Message
from corefviz.web.stepper.messages import SceneMessage, Voter


class ExcerptLine(Message):
    gap: int
    """The words that are left out before it."""
    speaker: str


class Excerpt(SceneMessage):
    """Its tokens count through the excerpt, and its lists go by the number of the mention."""

    voters: list[int]
    """The session's systems that have the document. `groups` goes by these."""
    spans: list[Span]
    """In the document."""
    entities: list[int]
    """The ensemble's, as places in `cast`, or -1."""
    cast: list[EntityChoice]
    comments: dict[int, str]
    lines: list[ExcerptLine]
    asked: list[int]
    """The question's span, and then its candidates."""
    rivals: list[int]
    """Other boundaries for the question's span."""
    quotes: list[Quote]
    """Of the candidates."""
    is_whole: bool


class QuotedChange(Message):
    document: str
    kind: Literal["linked", "unlinked", "added", "removed"]
    mention: Quote
    antecedent: Quote | None
    count: int
    """The mentions that changed together, which `mention` names."""


class SystemRating(Message):
    weights: tuple[float, float]
    """On its links and on its mentions."""
    weights_before: tuple[float, float]
    judged: int
    accuracy: float | None
    interval: tuple[float, float]


class Effects(Message):
    """Of the latest entries in the store."""

    entries: int
    is_stale: bool
    count: int
    changes: list[QuotedChange]
    """The first few."""


class Learned(Message):
    """What a review makes of its answers."""

    hint: str
    """What more the next answer will decide, if anything."""
    scheme: str
    """What the answers have shown of the mentions that are wanted, if anything."""
    effects: Effects | None
    ratings: list[SystemRating]


class Opinion(Message):
    span: Span | None
    """None is no mention."""
    antecedent: Span | None
    """None is a new entity."""


class DisputeShown(Message):
    opinions: list[Opinion]
    """By the excerpt's `voters`."""
    likeliest: Opinion
    likeliest_entity: Span | None
    """Should it be a mention after all."""
    comment: str
    is_flagged: bool


class Flagged(Message):
    document: str
    mention: Quote
    comment: str


class Adjudication(Message):
    adjudicator: str
    left: list[tuple[str, int]]
    """For each document, the disputes that are neither settled nor flagged."""
    flagged: list[Flagged]
    dispute: DisputeShown | None


class ReviewSessionScreen(SessionScreen):
    title: str
    systems: list[Voter]
    version: str
    """Changes whenever the entities may have."""
    excerpt: Excerpt | None
    learned: Learned | None
    adjudication: Adjudication | None
    """It has one of these two."""


class CurvesScreen(Message):
    identity: str
    """Changes with the systems."""
    is_running: bool
    is_scored: bool
    singletons: str
    match: str
    zeros: str
    budget: int
    lines: list[ReviewLine]
    levels: list[tuple[Voter, float]]
    has_settled: bool
    is_finished: bool
    """No question is left."""
    failure: str


class ReviewScreen(Message):
    strategies: tuple[str, ...]
    formats: dict[str, str]
    refusal: str
    """Why the store, or with `has_systems` false the selection, will not do."""
    has_systems: bool
    choice: ReviewChoice
    usual_store: str
    carried: int
    """The answers that a new store would begin with."""
    is_begun: bool
    """For these systems."""
    is_opening: bool
    session: ReviewSessionScreen | None
    curves: CurvesScreen | None

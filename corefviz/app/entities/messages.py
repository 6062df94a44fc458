"""What the Entities tab's page is sent."""

from corefviz.app.editing.messages import EntityChoice, Mention, ReviewChoice
from corefviz.app.ui.answering.quotes import Quote
from corefviz.model import Span
from corefviz.web.messages import Message
from corefviz.web.stepper.messages import Voter


class EntitiesSession(Message):
    identity: str
    version: str
    """Changes whenever the entities may have."""
    documents: list[str]
    opening: str
    """The document of the Merge tab."""
    systems: list[Voter]
    store: str
    is_temporary: bool
    format: str
    failure: str


class EntitiesScreen(Message):
    formats: dict[str, str]
    refusal: str
    has_systems: bool
    choice: ReviewChoice
    is_begun: bool
    is_opening: bool
    session: EntitiesSession | None


class WholeText(Message):
    """Its tokens are the words, and a ∅ for each zero."""

    words: tuple[str, ...]
    spaced: tuple[bool, ...] | None
    sentence_starts: tuple[int, ...]
    empties: tuple[int, ...]
    pieces: dict[str, tuple[Span, ...]]
    """Of the zeros and the mentions with gaps."""
    is_right_to_left: bool
    palette: tuple[str, ...]
    sources: dict[int, str]


class CastEntity(EntityChoice):
    number: int
    """No entity with other mentions or another name ever has it."""
    mentions: list[Mention]


class CastNews(Message):
    """How the entities differ from those that the page has."""

    version: str
    gone: list[int]
    come: list[CastEntity]
    comments: list[tuple[Mention, str]]


class Group(Message):
    """Some of an entity's mentions, by their places in it."""

    name: str
    places: list[int]


class SystemDivision(Message):
    parts: list[Group]
    """The largest first."""
    others: list[int]
    """For each part, how many more mentions the system has with it."""
    lacking: list[int]


class LikelyError(Message):
    place: int
    quote: Quote
    reason: str


class Profile(Message):
    """Of one entity."""

    number: int
    aliases: list[Group]
    """Its names and descriptions, the commonest first, and then its pronouns."""
    sources: list[Group]
    """The documents that it occurs in, if the text is joined."""
    divisions: list[SystemDivision]
    errors: list[LikelyError]
    """The likeliest few."""
    error_count: int


class SuggestedEdit(Message):
    is_join: bool
    title: str
    reason: str
    pair: tuple[Mention, Mention]
    """A mention that stays, and one that joins it or leaves it."""
    quotes: tuple[Quote, Quote]
    mentions: list[Mention]
    """Those that would join, or leave."""
    into: Mention | None
    """The entity that those who leave would go to, if not to a new one."""

"""A trace as the browser gets it. A mention is given by its number in `TraceMessage.mentions`."""

from typing import Annotated, Literal

from msgspec import Meta, field

from corefviz.web.messages import Message

_Whole = Annotated[int, Meta(ge=0, le=10**15)]


class Voter(Message):
    name: str
    short: str
    letter: str
    weight: float
    chosen: bool


class MethodWords(Message):
    """The fields that have no note here are those of the method's `Description`."""

    introduction: tuple[str, ...]
    metric: str
    threshold: str
    exhausted: str
    no_candidate: str
    decimals: int
    is_continuous: bool
    uses_weights: bool


class RuleWords(Message):
    title: str
    explanation: str
    reason: str


class MergeMessage(Message, gc=False):
    """Each entity is given by its first mention."""

    left: int
    right: int
    total: float
    votes: list[tuple[float, float | None, int]]
    """The value, the change in the metric if that counted, and the number of the reason."""
    within_block: bool
    disputed: bool
    scored_after: int | None
    witness: tuple[int, int] | None
    """The mentions that the votes are on."""
    prior: float
    """The part of the total that is no system's vote."""
    terms: tuple[tuple[str, float], ...]
    """What that is made of: each feature of the words, and what it adds."""
    runners_up: list[tuple[int, int, float]]
    """The left, the right and the total."""
    answered: bool
    """A person decided it."""


class Stage(Message):
    """What one rule of the clean-up does at one cut."""

    rule: RuleWords
    removals: list[tuple[int, float | None]]
    """A mention, and the number for the rule's reason: partners, a mention, or support."""
    score: float | None


class Gold(Message):
    groups: list[int]
    verdicts: list[tuple[Literal["right", "partly", "wrong"], int, int]]
    """For each merge: its label, how many of its new links are right, and how many there are."""
    curve: list[tuple[int, float]]
    """The score by number of merges. It is empty if the `Scores` are yet to come."""
    system_scores: list[float]


class Scores(Message):
    """The slow part of a long document's trace."""

    curve: list[tuple[int, float]]
    stages: dict[int, list[float | None]]
    """By cut, for each rule of the clean-up."""


class Shapes(Message):
    """What a plain text from left to right has none of. The tables are by mention."""

    empties: tuple[int, ...] = ()
    """The tokens that are empty nodes, and no words of the document."""
    pieces: dict[int, tuple[tuple[int, int], ...]] = field(default_factory=dict)
    """Of those with gaps."""
    heads: dict[int, int] = field(default_factory=dict)
    names: dict[int, str] = field(default_factory=dict)
    """Of those that their first and last word do not identify."""
    is_right_to_left: bool = False


class SceneMessage(Message, kw_only=True):
    """What the text pane and the entity table need. `scene_fields` tells a `ShownText` so."""

    words: tuple[str, ...]
    spaced: tuple[bool, ...] | None
    """Whether a space was typed before each word, if that is known."""
    sentence_starts: tuple[int, ...]
    mentions: list[tuple[int, int]]
    found_count: int
    """The mentions after this many have no box unless they are marked, such as the key's alone."""
    groups: list[list[int]]
    """By system and mention: the system's entity, or -1."""
    variants: list[tuple[int, int]]
    """A span that only differs from a mention in its boundaries, and that mention."""
    palette: tuple[str, ...]
    shapes: Shapes = field(default_factory=Shapes)


class TraceMessage(SceneMessage):
    merges: list[MergeMessage]
    reasons: list[str]
    """Each wording of a vote, once. `{left}` and `{right}` stand for the merge's mentions."""
    thresholds: list[tuple[float, int, str]]
    """The slider's stops: the threshold, its cut, and the threshold as it is shown."""
    clean_ups: dict[int, list[Stage]]
    """By cut."""
    gold: Gold | None
    method: MethodWords
    trust: list[tuple[float, float]] | None
    """Each system's weights on links and on mentions."""


class Ballot(Message):
    """The votes on a pair that a student picked."""

    merge: MergeMessage
    reasons: list[str]
    is_candidate: bool
    is_scored: bool


class Place(Message, forbid_unknown_fields=True):
    """Where the panes are scrolled to. It is stored, as is `Pointed`."""

    first: _Whole
    last: _Whole
    """The document's words in view, counted from 0."""
    table: _Whole
    """In pixels."""


class Pointed(Message, forbid_unknown_fields=True):
    """The mentions that another view has sent the user to."""

    spans: Annotated[tuple[tuple[_Whole, _Whole, str], ...], Meta(min_length=1)]
    """Each one's first and last word, and any name that it has in `Shapes`."""
    system: str | None
    """Whose column is marked, if not the ensemble's."""
    finding: str
    """What there is to see."""

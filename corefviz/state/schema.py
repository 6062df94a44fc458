"""The shape of a saved state. What a shape cannot say, its readers check.

Released versions are frozen: no name of a method, a setting or a tab is looked up here. Each tab
gives the shape of its own view and work. Version 3 only adds fields, with defaults, so
a file of version 2 is read as it stands.
"""

from typing import Annotated, Any, Literal

import msgspec

FORMAT, VERSION = "corefviz-state", 3

MISSING_SETTINGS = {
    "method": "paper",
    "metric": "mela",
    "votes": "cached",
    "threshold": 0,
    "up": 2,
    "down": -1,
    "lone": "paper",
    "nested": "remove",
    "singletons": "keep",
    "match": "exact",
    "zeros": "dependent",
    "mentions": "all",
}
"""What a state means by leaving one out, whatever the defaults have become."""

Count = Annotated[int, msgspec.Meta(ge=0, le=10**15)]

Number = (
    Annotated[int, msgspec.Meta(ge=-(2**62), le=2**62)]
    | Annotated[float, msgspec.Meta(ge=-1e308, le=1e308)]
)
Scope = Literal["auto", "document", "topic", "corpus"]
Ends = tuple[Count, Count]
Entities = tuple[Annotated[tuple[tuple[Count, Count], ...], msgspec.Meta(min_length=1)], ...]


class Stored(msgspec.Struct, forbid_unknown_fields=True):
    """A part of a saved state. Files keep opening: a field is only ever added, with a default."""


class StoredLayers(Stored, omit_defaults=True):
    lemmas: tuple[str, ...]
    universal_tags: tuple[str, ...]
    tags: tuple[str, ...]
    morphology: tuple[str, ...]
    heads: tuple[Annotated[int, msgspec.Meta(ge=-1)], ...]
    relations: tuple[str, ...]
    speakers: tuple[str, ...]
    addressees: tuple[str, ...]
    addresses: tuple[str, ...] = ()


class StoredRawText(Stored):
    text: str
    offsets: tuple[tuple[Count, Count], ...]
    is_rebuilt: bool


class StoredText(Stored, omit_defaults=True):
    words: tuple[str, ...]
    sentence_starts: tuple[Count, ...]
    spaced: tuple[bool, ...] | None
    layers: StoredLayers
    raw: StoredRawText | None = None


StoredNode = tuple[Annotated[int, msgspec.Meta(ge=-1)], int]
Pieces = Annotated[tuple[tuple[StoredNode, StoredNode], ...], msgspec.Meta(min_length=1)]


class StoredEmptyNode(Stored):
    node: StoredNode
    dependencies: tuple[tuple[StoredNode, str], ...]
    columns: Annotated[tuple[str, ...], msgspec.Meta(min_length=8, max_length=8)]


class StoredAnnotation(Stored, omit_defaults=True):
    """Of one mention. Mentions are counted through `entities`, in their order."""

    mention: Count
    name: str = ""
    comment: str = ""
    attributes: dict[str, str] = {}
    relations: tuple[tuple[str, Count], ...] = ()


class StoredMentions(Stored, omit_defaults=True):
    """Each of the first three lists has an item for each mention of `entities`, in their order."""

    pieces: list[Pieces | None]
    """Where it is no plain span."""
    heads: list[StoredNode | None]
    types: list[str]
    empty_nodes: list[StoredEmptyNode] | None
    annotation: list[StoredAnnotation] = []
    ids: list[str] = []
    """Like `types`, if the file lists its mentions by id."""


class StoredDocument(Stored, omit_defaults=True):
    name: str
    part: Count
    text: Count
    """Its place among the texts."""
    entities: Entities
    gold: Entities | None
    is_open_ended: bool
    format: str | None
    is_named: bool = True
    mentions: StoredMentions | None = None
    sections: tuple[tuple[str, Count, str, str, Count], ...] = ()
    """The documents that it is made of: name, first token, topic, subtopic and part."""
    entity_ids: tuple[str, ...] = ()
    """What the file calls each entity, or the empty string."""


class StoredNote(Stored):
    kind: str
    source: str
    message: str
    line: Count | None


class StoredInput(Stored):
    name: str
    is_system: bool
    is_key: bool
    resolved_from: Count | None
    """For an output of our resolvers, the place in the list of the key that they ran on."""
    is_given_mentions: bool
    source: str
    files: dict[str, tuple[str, ...]]
    repairs: list[StoredNote]
    documents: list[StoredDocument]
    is_doubtful: bool = False
    resolver: str = ""
    """For an output on plain text, which of our resolvers made it."""
    annotator: str = ""


class StoredModel(Stored):
    source: str
    text: str
    """Of its file, which has a version of its own."""


class StoredCollection(Stored, omit_defaults=True):
    title: str
    caption: str
    inputs: list[StoredInput]
    model: StoredModel | None = None
    scope: Scope = "auto"


class StoredAnswer(Stored, omit_defaults=True):
    document: str
    mention: Ends
    offered: tuple[Ends, ...]
    kind: (
        Literal["links", "not a mention", "skip", "apart"]
        | Literal[
            "add", "remove", "boundary", "move", "join", "split", "rename", "comment", "dismiss"
        ]
        | Literal["majority"]
    )
    chosen: Ends | None
    rejected: tuple[Ends, ...]
    also: tuple[Ends, ...]
    boundary: Ends | None
    edit: dict[str, Any] | None = None
    """As in a store, but its spans count tokens."""
    author: tuple[str, bool, bool] | None = None
    """A name, whether that is a program's, and whether it adjudicates."""


class LoneEdits(Stored):
    """The Entities tab's work on a single system, which has no selection as it is not merged."""

    answers: tuple[StoredAnswer, ...]


class StoredSelection(Stored, omit_defaults=True):
    collection: Count
    document: str | None
    left_out: list[str]
    weights: dict[str, Number]
    settings: dict[str, Any]
    """Each has the type of its field in `MergeSettings`. Any may be missing."""
    answers: tuple[StoredAnswer, ...] = ()
    is_reviewed: bool = False


class SavedState(Stored, omit_defaults=True):
    format: str
    version: int
    tab: str
    """The open one."""
    views: dict[str, Any]
    selection: StoredSelection
    shown: Literal["list", "earlier", "demo", "nothing"]
    inputs: list[StoredInput]
    """The Data tab's list."""
    collections: list[StoredCollection]
    """What is being merged, unless that is the list."""
    texts: list[StoredText]
    work: dict[str, Any]
    """By tab, as are the views."""
    model: StoredModel | None = None
    """That of the Data tab's list, as is the scope."""
    scope: Scope = "auto"

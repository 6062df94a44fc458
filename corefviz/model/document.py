"""Documents and corpora."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple

from corefviz.model.errors import CorefError
from corefviz.model.layers import BY_ID, ZERO, Layers, MentionLayers, value_of
from corefviz.model.nodes import Node, Shaped, is_wordless, nodes_in, pieces_of
from corefviz.model.notes import Note, summarise
from corefviz.model.partition import Partition, Span, entity_numbers, make_partition

CharRange = tuple[int, int]
"""Of characters: code points counted from 0, the end excluded."""


@dataclass(frozen=True)
class RawText:
    text: str
    offsets: tuple[CharRange, ...]
    """Of each token. Words that are written as one, as `de le` are in `du`, share theirs."""
    is_rebuilt: bool = False
    """The file gave offsets but no text, so what stood between the tokens is a guess."""

    @property
    def spaced(self) -> tuple[bool, ...]:
        gaps = (b[0] > a[1] or a == b for a, b in pairwise(self.offsets))
        return (False, *gaps)[: len(self.offsets)]

    @property
    def shared(self) -> frozenset[int]:
        """The tokens that are written as one with the token before."""
        pairs = enumerate(pairwise(self.offsets), 1)
        return frozenset(token for token, (a, b) in pairs if a == b and a[0] < a[1])

    def char_range(self, span: Span) -> CharRange:
        return self.offsets[span[0]][0], self.offsets[span[1]][1]


UNTITLED = "untitled"
CURATION = "curation"
"""What stands for the annotator of a project's curated version."""
_NO_NAME = re.compile(rf"{UNTITLED}(-[0-9]+)?")


@dataclass(frozen=True)
class Original:
    """A document as its file had it, so that a writer of that format can keep the other columns."""

    format: str
    header: str = ""
    lines: tuple[str, ...] = ()


class Section(NamedTuple):
    """One of the documents that a text was joined from. See `model/joining.py`."""

    name: str
    start: int = 0
    topic: str = ""
    subtopic: str = ""
    part: int = 0

    @property
    def label(self) -> str:
        return _label(self.name, self.part)

    @classmethod
    def named(cls, name: str, start: int = 0, part: int = 0) -> "Section":
        """With the topic that the name tells: that of ECB+, or else its folder."""
        if found := ECB_DOCUMENT.match(file := name.rpartition("/")[2]):
            return cls(name, start, found[1], found[1] + found[2], part)
        return cls(name, start, name.removesuffix(file).rstrip("/"), "", part)


ECB_DOCUMENT = re.compile(r"([0-9]+)_[0-9]+(ecb(?:plus)?)(?:\.xml)?")


def _label(name: str, part: int) -> str:
    return f"{name} (part {part})" if part else name


@dataclass(frozen=True)
class Document:
    """A text and one grouping of its mentions into entities.

    Args:
        name: Matches it with the same text in other corpora.
        words: Its tokens; empty strings where the file gave tokens but no words.
        entities: Each a list of spans `(first, last)`, counted from 0 with both ends included.
        sentence_starts: The first token of each sentence.
        part: Its number, where a long text comes in parts.
        spaced: Whether a space was typed before each word, where the file tells.
        layers: The file's other columns, such as tags and lemmas.
        gold: The key's entities, where one record holds them beside a prediction.
        is_open_ended: Only spans were given, so the text may go on past the last of them.
        original: The file's own lines, for a writer of that format.
        raw: The text as it was typed and each token's place in it, where the file tells.
        is_named: False where the name only numbers it, so that its text must identify it.
        mention_layers: Its mentions' names, types, comments and the like, and its empty nodes.
        sections: The documents that it is made of, if entities cross them; or its own topic.
        entity_ids: What the file calls each mention's entity, which other documents may share.

    Example:
        >>> story = corefviz.Document("story", "Mara said she would".split(), [[(0, 0), (2, 2)]])
        >>> [story.text(span) for span in story.mentions]
        ['Mara', 'she']
    """

    name: str
    words: tuple[str, ...] = field(repr=False)
    entities: Partition = field(default=(), repr=False)
    sentence_starts: tuple[int, ...] = field(default=(0,), repr=False)
    part: int = 0
    _: KW_ONLY
    spaced: tuple[bool, ...] | None = field(default=None, repr=False, compare=False)
    layers: Layers = field(default=Layers(), repr=False, compare=False)
    gold: Partition | None = field(default=None, repr=False, compare=False)
    is_open_ended: bool = field(default=False, repr=False, compare=False)
    original: Original | None = field(default=None, repr=False, compare=False)
    raw: RawText | None = field(default=None, repr=False, compare=False)
    is_named: bool = field(default=True, repr=False, compare=False)
    mention_layers: MentionLayers = field(default=MentionLayers(), repr=False, compare=False)
    sections: tuple[Section, ...] = field(default=(), repr=False, compare=False)
    entity_ids: Mapping[Span, str] = field(default_factory=dict, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "words", tuple(self.words))
        if self.raw and self.spaced is None:
            object.__setattr__(self, "spaced", self.raw.spaced)
        if _NO_NAME.fullmatch(str(self.name)):
            object.__setattr__(self, "is_named", False)
        object.__setattr__(self, "entities", make_partition(self.entities))
        object.__setattr__(self, "sentence_starts", tuple(sorted({0, *self.sentence_starts})))
        seen: set[Span] = set()
        for span in (span for entity in self.entities for span in entity):
            if not 0 <= span[0] <= span[1] < len(self.words):
                raise CorefError(
                    f"document {self.label}: {span} is not a span of its {len(self.words)} tokens"
                )
            if span in seen:
                raise CorefError(f"document {self.label}: the span {span} is given twice")
            seen.add(span)

    @property
    def label(self) -> str:
        """The name that identifies this document among a corpus's parts."""
        return _label(self.name, self.part)

    @property
    def known_words(self) -> tuple[str, ...]:
        """With a blank where a mention's id stands in for its words."""
        if not self.mention_layers.ids or not (addresses := self.layers.addresses):
            return self.words
        both = zip(self.words, addresses, strict=True)
        return tuple("" if address == BY_ID + word else word for word, address in both)

    @property
    def is_joined(self) -> bool:
        return len(self.sections) > 1

    @property
    def sources(self) -> tuple[Section, ...]:
        """The documents that it is made of, or else itself."""
        return self.sections or (Section.named(self.name, part=self.part),)

    def source_at(self, token: int) -> int:
        """A place among the `sources`."""
        return max(0, bisect_right(self.sections, token, key=lambda own: own.start) - 1)

    def source_tokens(self, place: int) -> range:
        own, *later = self.sources[place : place + 2]
        return range(own.start, later[0].start if later else len(self.words))

    def source_name(self, token: int) -> str:
        """Empty unless it is joined."""
        return self.sections[self.source_at(token)].label if self.is_joined else ""

    @property
    def mentions(self) -> tuple[Span, ...]:
        return tuple(sorted(span for entity in self.entities for span in entity))

    @property
    def sentences(self) -> tuple[range, ...]:
        """The token numbers of each sentence."""
        bounds = pairwise((*self.sentence_starts, len(self.words)))
        return tuple(range(start, stop) for start, stop in bounds if start < stop)

    def whole_sentences(self, start: int, stop: int, most: int) -> range:
        """These tokens, widened to the ends of their sentences by at most `most` on each side."""
        bounds = (*self.sentence_starts, len(self.words))
        start, stop = max(0, start), min(len(self.words), stop)
        first, last = bounds[bisect_right(bounds, start) - 1], bounds[bisect_left(bounds, stop)]
        return range(max(first, start - most), min(last, stop + most))

    def text(self, span: Span) -> str:
        if not isinstance(span, Shaped):
            return " ".join(self.words[span[0] : span[1] + 1])
        pieces = (nodes_in([piece], self.mention_layers.empty_places) for piece in span.pieces)
        return " … ".join(" ".join(map(self.word, nodes)) for nodes in pieces)

    def word(self, node: Node) -> str:
        if not node[1]:
            return self.words[node[0]]
        empty = (self.mention_layers.empty_nodes or {}).get(node)
        return empty.text if empty else ZERO

    @property
    def shaped_mentions(self) -> list[Span]:
        """Those with gaps, or with an empty node at an end."""
        return [span for entity in self.entities for span in entity if type(span) is Shaped]

    def as_plain_spans(self, keeps_gaps: bool = False) -> "Document":
        """Gaps are filled. Zeros go, and so does a mention that would then repeat another."""
        if not (shaped := self.shaped_mentions):
            return self
        taken, plain = set(self.mentions), dict[Span, Span]()
        for span in shaped:
            if keeps_gaps and not any(rank for piece in pieces_of(span) for _, rank in piece):
                plain[span] = span
            elif not is_wordless(span) and (filled := (span[0], span[1])) not in taken:
                taken.add(filled)
                plain[span] = filled
        lost = set(shaped) - plain.keys()
        return self.with_spans({s: plain.get(s, s) for s in self.mentions if s not in lost})

    def with_spans(self, places: Mapping[Span, Span]) -> "Document":
        """Only the mentions that have a place, and each takes its annotation there."""
        kept = self.with_entities(filter(None, map(places.get, own)) for own in self.entities)
        return kept.annotated_as(self.mention_layers.moved(places, self.entities))

    def with_entities(self, entities: Iterable[Iterable[Sequence[int]]]) -> "Document":
        """The same text with another grouping."""
        return replace(self, entities=make_partition(entities), gold=None, entity_ids={})

    def annotated_as(self, layers: MentionLayers) -> "Document":
        """With their names, types, comments, attributes and relations in place of its own."""
        own = self.mention_layers.annotated_as(layers)
        return self if own is self.mention_layers else replace(self, mention_layers=own)

    def unannotated(self) -> "Document":
        """Without what was said of its entities, which must not pass to anyone else's."""
        return self.annotated_as(MentionLayers())

    def given_name(self, entity: Iterable[Span]) -> str | None:
        """The name that a file or a person gave one of its entities, if any."""
        return value_of(entity, self.mention_layers.names) or None

    def with_names(self, names: Mapping[Span, str]) -> "Document":
        """The entity of each of these mentions takes that name, or the last of several.

        An empty name removes the entity's. A span that is no mention is passed over.
        """
        if not names:
            return self
        numbers, given = entity_numbers(self.entities), dict(self.mention_layers.names)
        for number, name in {numbers[s]: n for s, n in names.items() if s in numbers}.items():
            given |= dict.fromkeys(self.entities[number], name)
        given = {span: name for span, name in given.items() if name}
        return replace(self, mention_layers=replace(self.mention_layers, names=given))

    def with_comments(self, comments: Mapping[Span, str]) -> "Document":
        """Each replaces its mention's comment, and an empty one removes it."""
        if not comments:
            return self
        mentions, given = set(self.mentions), {**self.mention_layers.comments, **comments}
        given = {span: comment for span, comment in given.items() if comment and span in mentions}
        return replace(self, mention_layers=replace(self.mention_layers, comments=given))

    @property
    def format(self) -> str | None:
        """The name of the format that it was read from."""
        return self.original.format if self.original else None

    def original_in(self, format_name: str) -> Original | None:
        """Only if it still has the file's lines."""
        own = self.original
        return own if own and own.format == format_name and (own.lines or own.header) else None


@dataclass(frozen=True)
class Corpus:
    """A key, or one system's output: iterate over its documents, or index it by their labels.

    Args:
        name: What tables call it.
        documents: No two may have one label.
        source: The file or folder that it was read from.
        repairs: What reading it had to mend.
        files: The labels of the documents that each file held.
        is_renamed: Its user named it, so it is never taken for a key or left out as a copy of one.
        annotator: Whose work it is, if it comes from a project; "curation" for the curated version.

    Example:
        >>> mine = corefviz.Corpus("mine", [corefviz.Document("story", ["Hello"], part=2)])
        >>> mine["story (part 2)"].words
        ('Hello',)
    """

    name: str
    documents: tuple[Document, ...] = field(repr=False)
    source: str = field(default="", compare=False)
    _: KW_ONLY
    repairs: tuple[Note, ...] = field(default=(), repr=False, compare=False)
    files: Mapping[str, tuple[str, ...]] = field(default_factory=dict, repr=False, compare=False)
    is_renamed: bool = field(default=False, repr=False, compare=False)
    annotator: str = field(default="", repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "documents", tuple(self.documents))
        for label, count in Counter(document.label for document in self.documents).items():
            if count > 1:
                raise CorefError(f"{self.origin}: there are {count} documents named {label}")

    @property
    def origin(self) -> str:
        """How messages refer to this corpus."""
        return self.source or self.name

    @property
    def notes(self) -> tuple[str, ...]:
        return summarise(self.repairs)

    @property
    def source_count(self) -> int:
        """Of documents, with those that were joined."""
        return sum(max(1, len(document.sections)) for document in self)

    @property
    def has_gold(self) -> bool:
        """Beside its predictions, so that it can be both the key and a system."""
        return any(document.gold is not None for document in self)

    def as_key(self) -> "Corpus":
        """With the gold entities, where its records hold predictions too."""
        if not self.has_gold:
            return self
        documents = tuple(map(_gold_side, self))
        is_empty = not any(document.entities for document in documents)
        note = Note("no mentions", self.origin, "as a key, it has predictions but no gold mention")
        return replace(self, documents=documents, repairs=self.repairs + (note,) * is_empty)

    def __iter__(self) -> Iterator[Document]:
        return iter(self.documents)

    def __len__(self) -> int:
        return len(self.documents)

    def __getitem__(self, label: str) -> Document:
        for document in self.documents:
            if document.label == label:
                return document
        raise KeyError(f"{self.origin} has no document named {label}")


def _gold_side(document: Document) -> Document:
    if document.gold is None:
        return document
    # Written back into its record, the gold would take the place of the prediction.
    original = document.original and Original(document.original.format)
    named = document.annotated_as(MentionLayers(ids=document.mention_layers.ids))
    return replace(named.with_entities(document.gold), original=original)

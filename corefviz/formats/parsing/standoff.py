"""What annotation tools keep: ranges of a text on several layers, and labelled links between them.

Which of those are coreference is the team's choice, so `schemes.py` finds it from all their files.
"""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from corefviz.formats.parsing.mentions import ENTITY_TYPE, NO_ID, Repairs
from corefviz.formats.parsing.prose import CharMention, document_from_text
from corefviz.model import CharRange, Document, MentionLayers, Span

LABEL = "label"
"""The feature that holds a mark's label, in tools where it has just one."""
CHAIN_LABEL = "referenceType"
NUMBERED = re.compile(r"(?i:cluster|chain|coref|entity|ent|group|set|ref|id|e|c)?[\W_]*+\d++")
_NAME = re.compile(r"(?i:(entity|character)?_?name|character|identity|identifier)")
_COMMENT = re.compile(r"(?i:comments?|notes?|remarks?)")
_TYPE = re.compile(rf"(?i:{LABEL}|value|entity|(entity_?|reference)?type)")
_FORM = re.compile(
    r"(?i:mention|markable|entity|(def|indef|dem)?np|pro?n?(oun)?|p(per|pos)\w*|prop(er)?|nam(ed?)?"
    r"|nom(inal)?|ne|noun|coref\w*|ana(phor)?|antecedent|ident|appos|other)"
)
"""Labels that say neither who is meant nor of what type it is."""


class Mark(NamedTuple):
    start: int
    end: int
    line: int | None
    layer: str = ""
    features: Mapping[str, str] = {}


class Kind(NamedTuple):
    """Of links."""

    layer: str
    label: str = ""


class Link(NamedTuple):
    """Its direction does not matter."""

    kind: Kind
    ends: tuple[Hashable, Hashable]


class Scheme(NamedTuple):
    """How a team marks coreference."""

    layers: frozenset[str]
    """Of the mentions."""
    kinds: frozenset[Kind]
    feature: str = ""
    """Mentions with the same value of it corefer."""


@dataclass
class Standoff:
    """One person's work on one text."""

    name: str
    text: str
    line: int = 1
    marks: dict[Hashable, Mark] = field(default_factory=dict)
    links: list[Link] = field(default_factory=list)
    chain_layers: set[str] = field(default_factory=set)
    """Their marks are linked by definition, even where each chain has only one."""
    tokens: Sequence[CharRange] | None = None
    sentences: Sequence[int] = ()
    is_rebuilt: bool = False
    is_named: bool = True
    annotator: str = ""
    may_be_untouched: bool = False
    """The tool exports a text whether or not this person has worked on it."""
    lacks_links: str = ""
    """What to do, if this export leaves out links."""

    def document(self, scheme: Scheme, repairs: Repairs) -> Document:
        entities = self._entities(scheme)
        marked = [
            CharMention(str(number), mark.start, mark.end, mark.line)
            for number, entity in enumerate(entities, 1)
            for mark in entity
        ]
        document = document_from_text(
            self.name, self.text, marked, repairs, self.tokens, self.sentences
        )
        assert document.raw
        return replace(
            document,
            raw=replace(document.raw, is_rebuilt=self.is_rebuilt),
            is_named=self.is_named,
            mention_layers=_layers(document, entities, scheme.feature),
        )

    def _entities(self, scheme: Scheme) -> list[list[Mark]]:
        """Singletons come last, so that a span which is marked twice keeps its links."""
        beside: dict[Hashable, list[Hashable]] = defaultdict(list)
        links = [link.ends for link in self.links if link.kind in scheme.kinds]
        holders: dict[str, Hashable] = {}
        mentions = [key for key, mark in self.marks.items() if mark.layer in scheme.layers]
        for key in mentions:
            if not NO_ID.fullmatch(value := self.marks[key].features.get(scheme.feature, "")):
                links.append((holders.setdefault(value, key), key))
        for one, other in links:
            beside[one].append(other)
            beside[other].append(one)
        entities, seen = [], set()
        for first in mentions:
            entity, waiting = [], [first]
            while waiting:
                if (key := waiting.pop()) not in seen:
                    seen.add(key)
                    entity.append(self.marks[key])
                    waiting += beside[key]
            entities += [entity] * bool(entity)
        return sorted(entities, key=lambda entity: len(entity) == 1)


def _layers(
    document: Document, entities: Sequence[Sequence[Mark]], id_feature: str
) -> MentionLayers:
    assert document.raw
    starts, ends = ([pair[side] for pair in document.raw.offsets] for side in (0, 1))
    names, types, comments = (dict[Span, str]() for _ in range(3))
    free = set(document.mentions)
    chain_labels = [{mark.features.get(CHAIN_LABEL, "") for mark in own} for own in entities]
    uses = Counter(label for own in chain_labels for label in own)
    for entity, (label, *others) in zip(entities, chain_labels, strict=True):
        # A label that a chain has throughout, and to itself, is its name.
        is_name = not (others or uses[label] > 1 or _FORM.fullmatch(label))
        named_by = (id_feature, CHAIN_LABEL if is_name and not ENTITY_TYPE.fullmatch(label) else "")
        spans, said = [], Counter[str]()
        for mark in entity:
            if (
                span := (bisect_left(starts, mark.start), bisect_right(ends, mark.end) - 1)
            ) in free:
                free.remove(span)
                spans.append(span)
                for feature, value in mark.features.items():
                    if feature in named_by or _NAME.fullmatch(feature):
                        said[value] += not (NUMBERED.fullmatch(value) or NO_ID.fullmatch(value))
                    elif _COMMENT.fullmatch(feature):
                        comments[span] = value
                    elif _TYPE.fullmatch(feature) and _is_type(value):
                        types[span] = value
        for name, _ in (+said).most_common(1):
            names |= dict.fromkeys(spans, name)
    return MentionLayers(names=names, types=types, comments=comments)


def _is_type(label: str) -> bool:
    return bool(ENTITY_TYPE.fullmatch(label)) and not _FORM.fullmatch(label)

"""Mentions that a file lists by id or by place, and the text that is made up for them.

That text has the tokens which the list tells of, in order. A mention with no place is a token.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from corefviz.formats.parsing import limits
from corefviz.formats.parsing.mentions import NO_ID, Repairs
from corefviz.model import Document, Layers, Section, Span
from corefviz.model.document import ECB_DOCUMENT
from corefviz.model.joining import WHOLE, natural_order
from corefviz.model.layers import BY_ID

UNKNOWN_WORD = "…"
_NO_CLUSTER = re.compile(f"{NO_ID.pattern}|nan|NaN|<?NA>?|#N/A")
_FEWEST_RESTARTS = {"document": 10, "topic": 3}
"""With fewer, the same few entities may well be in each."""


class Place(NamedTuple):
    document: str
    first: str
    last: str
    """Addresses, as in `Layers`."""

    @classmethod
    def of_id(cls, mention: str, document: str = "") -> "Place":
        found = ECB_DOCUMENT.match(mention)
        return cls(document or (found[0] if found else ""), BY_ID + mention, BY_ID + mention)

    @property
    def is_known(self) -> bool:
        return not self.first.startswith(BY_ID)


class Listed(NamedTuple):
    id: str
    entity: str
    place: Place
    line: int | None = None


@dataclass
class Passages:
    """All that is known of the documents' words."""

    words: dict[str, dict[str, str]] = field(default_factory=lambda: defaultdict(dict))
    """By document and address."""
    sections: dict[str, Section] = field(default_factory=dict)
    """Those whose topic a file gives."""

    def add(self, document: str, words: Iterable[tuple[str, str]]) -> None:
        known = self.words[document]
        for address, word in words:
            if known.get(address, UNKNOWN_WORD) == UNKNOWN_WORD:
                known[address] = word

    def text(self, places: Iterable[Place]) -> tuple[Document, dict[Place, Span]]:
        """It is the same in whatever order the mentions came."""
        wanted = set(places)
        for place in (place for place in wanted if not place.is_known):
            self.add(place.document, [(place.first, place.first.removeprefix(BY_ID))])
        used = {(place.document, place.first) for place in wanted}
        words, addresses, starts, sections = list[str](), list[str](), list[int](), list[Section]()
        tokens: dict[tuple[str, str], int] = {}
        for name in sorted({place.document for place in wanted}, key=natural_order):
            section = self.sections.get(name) or Section.named(name)
            sections.append(section._replace(start=len(words)))
            expected = ""
            for address in sorted(self.words[name], key=natural_order):
                if address.startswith(BY_ID) and (name, address) not in used:
                    continue
                starts += [len(words)] * (address != expected)
                expected = "" if address.startswith(BY_ID) else _following(address)
                tokens[name, address] = len(words)
                words.append(self.words[name][address])
                addresses.append(address)
        limits.check_token_count(len(words), "the lists of mentions", WHOLE)
        layers = Layers(addresses=tuple(addresses))
        text = Document(
            WHOLE, tuple(words), (), tuple(starts), layers=layers, sections=tuple(sections)
        )
        return text, {p: (tokens[p.document, p.first], tokens[p.document, p.last]) for p in wanted}


def _following(address: str) -> str:
    sentence, _, token = address.rpartition(":")
    return f"{sentence}:{int(token) + 1}" if token.isdecimal() else ""


def distinct(mentions: Sequence[Listed], repairs: Repairs) -> list[Listed]:
    """An id counts once. Of two ids with one place, the later is known by its id alone."""
    firsts: dict[str, Listed] = {}
    for each in mentions:
        first = firsts.setdefault(each.id, each)
        if first is not each:
            again = f"the mention {each.id!r:.80} is listed again"
            again += f", as on line {first.line}" * (first.line != each.line)
            if first.entity != each.entity:
                clusters = f"{first.entity!r:.40} and {each.entity!r:.40}"
                raise repairs.error(each.line, f"{again}, and is in two clusters: {clusters}")
            repairs.note("repeated id", each.line, f"{again}; it counts once")
    taken, found = set[Place](), []
    for each in sorted(firsts.values(), key=lambda own: own.id):
        is_free = each.place not in taken
        found.append(
            each if is_free else each._replace(place=Place.of_id(each.id, each.place.document))
        )
        taken.add(each.place)
    return found


def restart(numbers: set[int]) -> bool:
    return min(numbers) <= 1 and max(numbers) - min(numbers) < len(numbers)


def kept_apart(mentions: list[Listed], topics: Mapping[str, str], repairs: Repairs) -> list[Listed]:
    """Clusters that are numbered anew in each document or topic are not the same in two."""
    documents = {each.id: each.place.document for each in mentions}
    for unit, homes in (("document", documents), ("topic", topics)):
        numbers = defaultdict[str, set[int]](set)
        for each in mentions:
            if each.entity.isdecimal() and len(each.entity) < 10:
                numbers[homes[each.id]].add(int(each.entity))
        are_many = sum(len(own) > 1 for own in numbers.values()) >= _FEWEST_RESTARTS[unit]
        if are_many and all(map(restart, numbers.values())):
            told = f"its clusters are numbered anew in each {unit}, so they stay within it"
            repairs.note("restarting ids", None, told)
            return [
                m._replace(entity=f"{homes[m.id]} {m.entity}") if m.entity.isdecimal() else m
                for m in mentions
            ]
    return mentions


def with_mentions(
    text: Document, mentions: Iterable[Listed], spans: Mapping[Place, Span]
) -> Document:
    entities, ids = defaultdict[object, list[Span]](list), dict[Span, str]()
    for each in mentions:
        ids[span := spans[each.place]] = each.id
        entities[span if _NO_CLUSTER.fullmatch(each.entity) else each.entity].append(span)
    layers = replace(text.mention_layers, ids=ids)
    return replace(text.with_entities(entities.values()), mention_layers=layers)


def listed_in(documents: Iterable[Document]) -> Iterator[tuple[Listed, Document, Span]]:
    """Each mention with an id and a place, which are made up where the file gave none."""
    count = 0
    for document in documents:
        sources, ids = document.sources, document.mention_layers.ids
        addresses = document.layers.addresses
        for number, entity in enumerate(document.entities, count):
            for span in entity:
                source = sources[document.source_at(span[0])]
                ends = (addresses[at] if addresses else f":{at - source.start}" for at in span)
                place = Place(source.label, *ends)
                yield Listed(ids.get(span) or id_for(place), str(number), place), document, span
        count += len(document.entities)


def id_for(place: Place) -> str:
    sentence, _, first = place.first.rpartition(":")
    return "_".join(filter(None, (place.document, sentence, first, place.last.rpartition(":")[2])))

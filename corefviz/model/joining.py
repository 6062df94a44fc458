"""Entities across documents. The documents within an entity's reach are joined into one text.

So metrics, methods and views need to know of nothing but a document. The joined text remembers its
documents as `sections`, and can be split into them again.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import fields, replace
from itertools import accumulate, chain
from typing import Any

from corefviz.model.document import Document, Original, RawText
from corefviz.model.errors import CorefError
from corefviz.model.layers import ROOT, Layers, MentionLayers
from corefviz.model.nodes import Node, Shaped, shifted
from corefviz.model.partition import Span

WHOLE = "corpus"
"""The name of the text that all documents are joined into."""
_BETWEEN_DOCUMENTS = "\n\n"
_DIGITS = re.compile(r"([0-9]{1,18})")


def natural_order(name: str) -> list[str | int]:
    """A key by which d2 comes before d10."""
    return [int(piece) if at % 2 else piece for at, piece in enumerate(_DIGITS.split(name))]


def joined(name: str, documents: Sequence[Document]) -> Document:
    """Entities with the same id become one."""
    starts = [0, *accumulate(len(each.words) for each in documents)]
    placed = list(zip(documents, starts, strict=False))
    entities, entity_ids = defaultdict[object, list[Span]](list), dict[Span, str]()
    for document, start in placed:
        for entity in document.entities:
            own, spans = document.entity_ids.get(entity[0]), [_moved(s, start) for s in entity]
            entities[own or spans[0]] += spans
            entity_ids |= dict.fromkeys(spans, own) if own else {}
    spaced = [each.spaced for each in documents if each.spaced is not None]
    return Document(
        name,
        tuple(chain.from_iterable(each.words for each in documents)),
        tuple(map(tuple, entities.values())),
        tuple(at + start for each, start in placed if each.words for at in each.sentence_starts),
        spaced=tuple(chain(*spaced)) if len(spaced) == len(documents) else None,
        layers=_joined_layers(placed),
        original=_joined_original(documents),
        raw=_joined_raw([each.raw for each in documents]),
        mention_layers=_gathered([(each.mention_layers, start) for each, start in placed]),
        sections=tuple(s._replace(start=s.start + at) for each, at in placed for s in each.sources),
        entity_ids=entity_ids,
    )


def split(text: Document, ids: Mapping[Span, str]) -> list[Document]:
    """Its documents, whose entities have these ids. One that came in several runs is one again."""
    if not text.is_joined:
        return [replace(text, entity_ids=ids)]
    entities = [defaultdict[int, list[Span]](list) for _ in text.sections]
    for number, entity in enumerate(text.entities):
        for span in entity:
            if (place := text.source_at(span[0])) != text.source_at(span[1]):
                raise CorefError(f"a mention runs past the end of {text.sections[place].label}")
            entities[place][number].append(span)
    sentences: list[list[int]] = [[] for _ in text.sections]
    for start in text.sentence_starts:
        sentences[text.source_at(start)].append(start)
    layers, runs = _parted(text), defaultdict[str, list[Document]](list)
    headers = text.original.header.split("\n") if text.original else []
    for place, section in enumerate(text.sections):
        tokens, back = text.source_tokens(place), -section.start
        own = slice(tokens.start, tokens.stop)
        header = headers[place] if len(headers) == len(text.sections) else ""
        spans = chain.from_iterable(entities[place].values())
        piece = Document(
            section.name,
            text.words[own],
            tuple(tuple(_moved(s, back) for s in entity) for entity in entities[place].values()),
            tuple(start + back for start in sentences[place]),
            section.part,
            spaced=text.spaced and text.spaced[own],
            layers=_with_heads({n: v[own] for n, v in vars(text.layers).items()}, back),
            original=text.original
            and Original(text.original.format, header, _token_lines(text)[own]),
            raw=text.raw and _raw_of(text.raw, own),
            mention_layers=_gathered([(layers[place], back)]),
            sections=(section._replace(start=0),),
            entity_ids={_moved(span, back): ids[span] for span in spans if span in ids},
        )
        runs[section.label].append(piece)
    return [own[0] if len(own) == 1 else _of_runs(own) for own in runs.values()]


def numbered(documents: Iterable[Document]) -> list[Document]:
    """With ids for their entities that go on from one to the next."""
    found, count = [], 0
    for document in documents:
        entities = enumerate(document.entities, count)
        found.append(replace(document, entity_ids={s: str(n) for n, own in entities for s in own}))
        count += len(document.entities)
    return found


def _of_runs(runs: list[Document]) -> Document:
    runs.sort(key=lambda run: natural_order("".join(run.layers.addresses[:1])))
    return replace(joined(runs[0].name, runs), sections=runs[0].sections, part=runs[0].part)


def _moved(span: Span, tokens: int) -> Span:
    return shifted(span, tokens) if type(span) is Shaped else (span[0] + tokens, span[1] + tokens)


def _with_heads(layers: dict[str, Any], tokens: int) -> Layers:
    heads = tuple(ROOT if head == ROOT else head + tokens for head in layers["heads"])
    return replace(Layers(**layers), heads=heads)


def _joined_layers(placed: Sequence[tuple[Document, int]]) -> Layers:
    """A document that lacks a layer has blanks in it."""
    own = [vars(_with_heads(vars(each.layers), start)) for each, start in placed]
    found: dict[str, Any] = {}
    for name in (field.name for field in fields(Layers) if any(each[field.name] for each in own)):
        blank = (ROOT if name == "heads" else "",)
        parts = (o[name] or blank * len(d.words) for o, (d, _) in zip(own, placed, strict=True))
        found[name] = tuple(chain.from_iterable(parts))
    return Layers(**found)


def _token_lines(document: Document) -> tuple[str, ...]:
    """Only where the file has a line for each token can they be cut and joined."""
    own = document.original
    is_by_token = (
        own and own.format in ("conll", "semeval") and len(own.lines) == len(document.words)
    )
    return own.lines if own and is_by_token else ()


def _joined_original(documents: Sequence[Document]) -> Original | None:
    """Its header has a line for each document, if each had one."""
    originals = [each.original for each in documents if each.original]
    lines = tuple(chain.from_iterable(map(_token_lines, documents)))
    if not lines or len(lines) != sum(len(each.words) for each in documents):
        return Original(originals[0].format) if originals else None
    headers = [each.header for each in originals]
    return Original(originals[0].format, "\n".join(headers) if all(headers) else "", lines)


def _joined_raw(raws: Sequence[RawText | None]) -> RawText | None:
    given = [raw for raw in raws if raw]
    if len(given) < len(raws):
        return None
    starts = [0, *accumulate(len(raw.text) + len(_BETWEEN_DOCUMENTS) for raw in given)]
    offsets = (
        (a + at, b + at) for raw, at in zip(given, starts, strict=False) for a, b in raw.offsets
    )
    text = _BETWEEN_DOCUMENTS.join(raw.text for raw in given)
    return RawText(text, tuple(offsets), any(raw.is_rebuilt for raw in given))


def _raw_of(raw: RawText, tokens: slice) -> RawText | None:
    if not (offsets := raw.offsets[tokens]):
        return None
    start, end = offsets[0][0], offsets[-1][1]
    own = tuple((a - start, b - start) for a, b in offsets)
    return RawText(raw.text[start:end], own, raw.is_rebuilt)


def _parted(text: Document) -> list[MentionLayers]:
    """By document. Each layer goes by a span or a node, which begins with a token."""
    parts: list[dict[str, Any]] = [{} for _ in text.sections]
    for field in fields(MentionLayers):
        for key, value in (getattr(text.mention_layers, field.name) or {}).items():
            place = text.source_at(key[0])
            if field.name == "relations":
                value = tuple(r for r in value if text.source_at(r.antecedent[0]) == place)
            parts[place].setdefault(field.name, {})[key] = value
    return [MentionLayers(**own) for own in parts]


def _gathered(placed: Sequence[tuple[MentionLayers, int]]) -> MentionLayers:
    """Each is moved by its number of tokens."""

    def node(old: Node, by: int) -> Node:
        return old if old[0] == ROOT else (old[0] + by, old[1])

    values: dict[str, Callable[[Any, int], Any]] = {
        "heads": node,
        "empty_nodes": lambda empty, by: replace(
            empty, dependencies=tuple((node(at, by), kind) for at, kind in empty.dependencies)
        ),
        "relations": lambda own, by: tuple(
            each._replace(antecedent=_moved(each.antecedent, by)) for each in own
        ),
    }
    found: dict[str, Any] = {}
    for name in (field.name for field in fields(MentionLayers)):
        key = node if name == "empty_nodes" else _moved
        value: Callable[[Any, int], Any] = values.get(name, lambda same, _: same)
        for layers, by in placed:
            if (own := getattr(layers, name)) is not None:
                found.setdefault(name, {}).update(
                    (key(k, by), value(v, by)) for k, v in own.items()
                )
    return MentionLayers(**found)

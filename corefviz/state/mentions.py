"""The gaps, zeros, heads and types of a document's mentions in a saved state, and back."""

from dataclasses import replace
from itertools import chain

from corefviz.model import ROOT, CorefError, Document, EmptyNode, MentionLayers, Shaped
from corefviz.model.nodes import mention_of
from corefviz.state.schema import Entities, StoredEmptyNode, StoredMentions


def plain_entities(document: Document) -> Entities:
    if not document.shaped_mentions:
        return document.entities
    return tuple(tuple((first, last) for first, last in entity) for entity in document.entities)


def mentions_record(document: Document) -> StoredMentions | None:
    layers, spans = document.mention_layers, list(chain(*document.entities))
    if layers == MentionLayers() and not document.shaped_mentions:
        return None
    empty = sorted((layers.empty_nodes or {}).items())
    return StoredMentions(
        [span.pieces if isinstance(span, Shaped) else None for span in spans],
        list(map(layers.heads.get, spans)),
        [layers.types.get(span, "") for span in spans],
        None if layers.empty_nodes is None else [StoredEmptyNode(n, **vars(e)) for n, e in empty],
    )


def with_mentions(text: Document, entities: Entities, record: StoredMentions | None) -> Document:
    if record is None:
        return replace(text, entities=entities)
    plain, stored = list(chain(*entities)), record.empty_nodes or ()
    if {len(record.pieces), len(record.heads), len(record.types)} != {len(plain)}:
        raise CorefError(f"document {text.label}: mentions must tell of {len(plain)} of them")
    empty = {each.node: EmptyNode(each.dependencies, each.columns) for each in stored}
    pieces = list(chain(*filter(None, record.pieces)))
    nodes = [*empty, *filter(None, record.heads), *chain(*pieces)]
    is_sound = all(ROOT < n[0] < len(text.words) and (not n[1] or n in empty) for n in nodes)
    if not is_sound or any(end < start for start, end in pieces):
        raise CorefError(
            f"document {text.label}: a head or a piece of a mention is not in its text"
        )
    spans = [
        mention_of(own) if own else span for span, own in zip(plain, record.pieces, strict=True)
    ]
    layers = MentionLayers(
        {span: head for span, head in zip(spans, record.heads, strict=True) if head},
        {span: kind for span, kind in zip(spans, record.types, strict=True) if kind},
        None if record.empty_nodes is None else empty,
    )
    in_turn = iter(spans)
    shaped = tuple(tuple(next(in_turn) for _ in entity) for entity in entities)
    return replace(text, entities=shaped, mention_layers=layers)

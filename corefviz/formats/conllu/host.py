"""Choosing whose lines of CoNLL-U an ensemble or a converted system is written on."""

from dataclasses import replace

from corefviz.formats.conllu.rows import lines_of
from corefviz.formats.shared_mentions import on_common_nodes, with_all_mention_layers
from corefviz.model import Document, MentionLayers, Original, tree_of


def on_lines_of_key(document: Document, key: Document | None) -> Document:
    """The scorer wants the key's sentence ids, and heads need a tree. Nothing else is taken but
    the heads of equal spans."""
    if key is None or not key.original_in("conllu") or len(key.words) != len(document.words):
        return document
    own = document.mention_layers
    has_own_lines = document.original_in("conllu") and (tree_of(document) or not tree_of(key))
    if has_own_lines and _sentence_ids(document) == _sentence_ids(key):
        return document
    lines = (line if isinstance(line, str) else "\t".join(line[1]) for line in lines_of(key))
    header = key.original.header if key.original else ""
    bare = replace(
        key.with_entities(()),
        original=Original("conllu", header, tuple(lines)[:-1]),
        mention_layers=MentionLayers(empty_nodes=key.mention_layers.empty_nodes),
    )
    host = with_all_mention_layers(bare, [document])
    heads = {**key.mention_layers.heads} if own.empty_nodes is None else {}
    layers = replace(host.mention_layers, heads=heads | dict(host.mention_layers.heads))
    return replace(host, entities=on_common_nodes(host, document), mention_layers=layers)


def _sentence_ids(document: Document) -> list[str]:
    lines = document.original.lines if document.original else ()
    return [line.partition("=")[2].strip() for line in lines if line.lstrip("# ")[:7] == "sent_id"]

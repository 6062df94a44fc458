"""Writing CoNLL-U with CorefUD's `Entity=`, as udapi and the UD validator take it."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from corefviz.formats.filetypes.conll.reader import name_and_part
from corefviz.formats.filetypes.conll.writer import name_with_part
from corefviz.formats.filetypes.conllu.annotation import NO_HEAD, fields_of, relation_values
from corefviz.formats.filetypes.conllu.rows import SALIENT, lines_of, sentence_starts
from corefviz.model import Document, Heads, Node, Original, Span, tree_of
from corefviz.model.nodes import Piece, pieces_of
from corefviz.model.shared_mentions import transferred

_DECLARATION = "# global.Entity = eid-etype-head-other"
_HEAD, _DEPREL, _DEPS = 6, 7, 8


def conllu_lines(documents: Sequence[Document], entities_before: int = 0) -> Iterator[str]:
    """CorefUD wants ids to be unique in a dataset."""
    has_empty_nodes = any(document.mention_layers.empty_nodes for document in documents)
    for document in documents:
        yield from _opening(document, is_alone=len(documents) == 1)
        yield _DECLARATION
        values = _entity_values(document, entities_before)
        relations = relation_values(document, entities_before + 1)
        for line in lines_of(document):
            if isinstance(line, str):
                yield line
                continue
            node, cells = line
            if node in values:
                own = sorted({"Entity": values[node], **relations.get(node, {})}.items())
                cells[-1] = "|".join([*map("=".join, own), cells[-1]]).removesuffix("|_")
            if has_empty_nodes and cells[_DEPS] == "_" != cells[_HEAD] and node and not node[1]:
                # An empty node can only hang in the enhanced graph, which must then be whole.
                cells[_DEPS] = f"{cells[_HEAD]}:{cells[_DEPREL]}"
            yield "\t".join(cells)
        entities_before += len(document.entities)


def conllu_losses(document: Document) -> str | None:
    original = document.original_in("conllu")
    has_comment = original and any(line.startswith(f"# {SALIENT}") for line in original.lines)
    return f"the comments {SALIENT}" if has_comment else None


def conllu_doubts(document: Document) -> str | None:
    if tree_of(document) or len(document.words) == len(document.sentences):
        return None
    heads = Heads(document)
    lacks = "" if all(map(heads.is_known, document.mentions)) else ", so mentions have no heads"
    return (
        f"there is no dependency tree{lacks}, and the CorefUD tools need one; "
        "give a key in CoNLL-U to take its sentences and trees"
    )


def conllu_cannot_hold(document: Document) -> set[Span]:
    """Mentions across a sentence break, and those that would be confused within an entity."""
    starts = sentence_starts(document)

    def is_in_one_sentence(span: Span) -> bool:
        pieces = pieces_of(span)
        return bisect_right(starts, pieces[0][0][0]) == bisect_right(starts, pieces[-1][1][0])

    misfits = {span for span in document.mentions if not is_in_one_sentence(span)}
    for entity in document.entities:
        kept: list[Span] = []
        for span in (span for span in entity if span not in misfits):
            kept = [other for other in kept if other[1] + 1 >= span[0]]
            if any(_are_confusable(other, span) for other in kept):
                misfits.add(span)
            else:
                kept.append(span)
    return misfits


def _are_confusable(one: Span, other: Span) -> bool:
    ours, theirs = pieces_of(one), pieces_of(other)
    if len(ours) > 1 < len(theirs):
        return ours[0][0] <= theirs[-1][1] and theirs[0][0] <= ours[-1][1]
    return any(a < c < b < d or c < a < d < b for a, b in ours for c, d in theirs)


def _opening(document: Document, is_alone: bool) -> Iterator[str]:
    """A document that came without a name leaves without one, if it can do without."""
    original = document.original_in("conllu")
    header = original.header if original else ""
    given = header.partition("=")[2].strip()
    if given and name_and_part(given) == (document.name, document.part):
        yield header
    elif original and not given and (is_alone or not document.is_named):
        yield from ["# newdoc"] * bool(header or not is_alone)
    else:
        yield f"# newdoc id = {name_with_part(document)}"


def _entity_values(document: Document, entities_before: int) -> dict[Node, str]:
    heads, brackets = Heads(document), list[tuple[Piece, str, str]]()
    for number, entity in enumerate(document.entities, entities_before + 1):
        kind, others = fields_of(entity, document)
        for span, other in zip(entity, others, strict=True):
            if not (head := _head_index(span, heads)) and other:
                # udapi lets no field be skipped, and takes the first word for a missing head.
                head, other = "1", f"{other},{NO_HEAD}"
            pieces, fields = pieces_of(span), f"-{kind}-{head}-{other}".rstrip("-")
            for place, piece in enumerate(pieces, 1):
                label = f"e{number}" + f"[{place}/{len(pieces)}]" * (len(pieces) > 1)
                brackets.append((piece, label, fields))
    brackets.sort(key=lambda bracket: bracket[0][1], reverse=True)
    brackets.sort(key=lambda bracket: bracket[0][0])
    opening, whole, closing = (defaultdict[Node, str](str) for _ in range(3))
    for (start, end), label, fields in brackets:
        if start == end:
            whole[start] += f"({label}{fields})"
        else:
            opening[start] += f"({label}{fields}"
            closing[end] = f"{label}){closing[end]}"
    # CorefUD's validator asks for these two orders.
    return {
        node: closing[node] + opening[node] + whole[node]
        if opening[node]
        else whole[node] + closing[node]
        for node in set(chain(opening, whole, closing))
    }


def _head_index(span: Span, heads: Heads) -> str:
    nodes = heads.nodes(span)
    return (
        str(nodes.index(heads[span]) + 1) if heads.is_known(span) and heads[span] in nodes else ""
    )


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
    bare = replace(key.with_entities(()), original=Original("conllu", header, tuple(lines)[:-1]))
    base = transferred(document, bare)
    heads = {**key.mention_layers.heads} if own.empty_nodes is None else {}
    layers = replace(base.mention_layers, heads=heads | dict(base.mention_layers.heads))
    return replace(base, mention_layers=layers)


def _sentence_ids(document: Document) -> list[str]:
    lines = document.original.lines if document.original else ()
    return [line.partition("=")[2].strip() for line in lines if line.lstrip("# ")[:7] == "sent_id"]

"""Stanza's JSON: a list of sentences, each a list of words with the chains that they are in."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct, convert

from corefviz.formats.parsing.format import Format, InputFile, Sign
from corefviz.formats.parsing.json_records import Entry, first_record_shows, read_records
from corefviz.formats.parsing.mentions import LenientBrackets
from corefviz.formats.parsing.node_ids import node_at
from corefviz.formats.parsing.prose import find_words, spaces, spell_out
from corefviz.model import ROOT, Document, Layers, RawText, make_layer


class _Link(Struct):
    index: int
    is_start: bool = False
    is_end: bool = False


class _Row(Struct):
    """A word, an empty node, or a multiword token before its words."""

    id: int | list[int]
    text: str = "_"
    start_char: int | None = None
    end_char: int | None = None
    coref_chains: list[_Link] | None = None
    lemma: str = ""
    upos: str = ""
    xpos: str = ""
    feats: str = ""
    head: int | None = None
    deprel: str = ""


WORD_ATTRIBUTES = [name for name in _Row.__struct_fields__ if name not in ("id", "coref_chains")]
"""Stanza's own objects have attributes of these names."""


class _Output(Struct):
    sentences: list[list[_Row]]
    text: str | None = None


class _Word(NamedTuple):
    row: _Row
    token: _Row
    """What the text has here."""
    sentence_start: int


def _document(file: InputFile, entry: Entry, name: str) -> Document:
    output = convert(entry.record, _Output)
    brackets = LenientBrackets(name, file.repairs)
    words: list[_Word] = []
    for sentence in output.sentences:
        start = len(words)
        for row, token in _nodes(sentence):
            first = len(words)
            if token:
                words.append(_Word(row, token, start))
            elif isinstance(row.id, list) and len(row.id) == 2 and row.id[0] >= 0 < row.id[1]:
                brackets.pass_node(node_at(start, *row.id))
            else:
                raise ValueError(f"{row.id!s:.60} is not the id of a word or an empty node")
            # A word may end one mention of a chain and begin the next.
            for link in sorted(row.coref_chains or (), key=lambda link: link.is_start):
                if link.is_start:
                    brackets.open(str(link.index), first, entry.line)
                if link.is_end:
                    brackets.close(str(link.index), len(words) - 1, entry.line)
    rows = [word.row for word in words]
    if all(row.coref_chains is None for row in rows):
        raise ValueError("no word has coref_chains; run Stanza with its coref processor")
    heads = [w.sentence_start + w.row.head - 1 if w.row.head else ROOT for w in words]
    has_tree = any(row.deprel for row in rows) and all(ROOT <= at < len(rows) for at in heads)
    return Document(
        name,
        tuple(row.text for row in rows),
        brackets.partition(),
        tuple(word.sentence_start for word in words),
        raw=_raw_text(words, output.text),
        mention_layers=brackets.layers(),
        layers=Layers(
            lemmas=make_layer(row.lemma for row in rows),
            universal_tags=make_layer(row.upos for row in rows),
            tags=make_layer(row.xpos for row in rows),
            morphology=make_layer(row.feats for row in rows),
            heads=tuple(heads) if has_tree else (),
            relations=make_layer(row.deprel for row in rows),
        ),
    )


def _nodes(sentence: list[_Row]) -> Iterator[tuple[_Row, _Row | None]]:
    """Each with the row that spells it: its own, its multiword token's, or none if it is empty."""
    number = 0
    wholes: dict[int, _Row] = {}
    for at, row in enumerate(sentence):
        ids = row.id if isinstance(row.id, list) else [row.id]
        if len(ids) == 1:
            number += 1
            yield row, wholes.get(number, row)
        elif len(ids) == 2 and ids[0] > number:
            rest = map(sentence.__getitem__, range(at, len(sentence)))
            later = (each for each in rest if isinstance(each.id, int))
            parts = [each for each, _ in zip(later, range(ids[0], ids[1] + 1), strict=False)]
            # "ferry's" is its words run together; Spanish "del" is not.
            if "".join(part.text for part in parts) != row.text:
                wholes |= dict.fromkeys(range(ids[0], ids[0] + len(parts)), row)
            elif row.start_char is not None:
                end = row.start_char
                for part in parts:
                    part.start_char, part.end_char = end, (end := end + len(part.text))
        else:
            yield row, None


def _raw_text(words: list[_Word], text: str | None) -> RawText:
    pieces, end = [], 0
    for at, (_, token, _) in enumerate(words):
        is_part = at > 0 and token is words[at - 1].token
        pieces.append((None if is_part else spaces(end, token.start_char), token.text))
        end = token.end_char or 0
    exact = (
        find_words(text, (None if gap is None else word for gap, word in pieces)) if text else None
    )
    return exact or spell_out(pieces)


FORMAT = Format(
    name="stanza",
    label="Stanza JSON",
    signs={
        Sign.DIALECT: first_record_shows(
            "text",
            lambda record: isinstance(word := record["sentences"][0][0], dict) and "id" in word,
        )
    },
    read=lambda file: read_records(file, _document),
)

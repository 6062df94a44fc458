"""Writing CoNLL-2012 and SemEval-2010."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from corefviz.formats.parsing.brackets import TokenBrackets, brackets_by_token
from corefviz.model import ROOT, Document, Original
from corefviz.model.joining import WHOLE, joined, numbered, split

_SPACE = re.compile(r"\s")

_Columns = Callable[[Document, range, int], list[object]]


def conll_lines(documents: Sequence[Document]) -> Iterator[str]:
    for document in documents:
        header = f"#begin document ({document.name}); part {document.part:03}"
        has_topics = document.is_joined and any(each.topic for each in document.sections)
        columns = _topic_columns if has_topics else _conll_columns
        yield from _lines(document, "conll", header, columns, "-")
        yield "#end document"


def semeval_lines(documents: Sequence[Document]) -> Iterator[str]:
    for document in documents:
        name = name_with_part(document)
        yield from _lines(document, "semeval", f"#begin document {name}", _semeval_columns, "_")
        yield f"#end document {name}"


def as_they_came(documents: Sequence[Document]) -> Sequence[Document]:
    """A joined text is one block, unless each of its documents had its own."""
    if not any(document.is_joined for document in documents):
        return documents
    had_blocks = any(each.original and "\n" in each.original.header for each in documents)
    return by_document(documents) if had_blocks else numbered(documents)


def by_document(documents: Sequence[Document]) -> list[Document]:
    return [own for text in numbered(documents) for own in split(text, text.entity_ids)]


def in_one_block(documents: Sequence[Document]) -> list[Document]:
    """The rows are made anew, as they must now name their documents."""
    if len(documents) == 1 and "\n" not in (documents[0].original or Original("")).header:
        return list(documents)
    return [replace(joined(WHOLE, numbered(documents)), original=None)]


def conll_doubts(document: Document) -> str | None:
    for entity in document.entities:
        longer = [span for span in entity if span[0] < span[1]]
        if {first for first, _ in longer} & {last for _, last in longer}:
            return (
                "a mention ends on the token where another of its entity begins; "
                "the reference scorer opens brackets first, and will read other spans"
            )
    return None


def name_with_part(document: Document) -> str:
    return _SPACE.sub(" ", document.name) + (f"; part {document.part:03}" if document.part else "")


def head_in_sentence(document: Document, sentence: range, token: int) -> str:
    """Counted from 1, with 0 for the root. Empty without heads."""
    heads = document.layers.heads
    if not heads:
        return ""
    head = heads[token]
    return str(head - sentence.start + 1 if head != ROOT and head in sentence else 0)


def value_at(layer: tuple[str, ...], token: int) -> str:
    return layer[token] if layer else ""


def _lines(
    document: Document, dialect: str, header: str, columns: _Columns, blank: str
) -> Iterator[str]:
    original = document.original_in(dialect)
    brackets = brackets_by_token(document, bool(document.entity_ids))
    yield original.header if original and original.header else _SPACE.sub(" ", header)
    for sentence in document.sentences:
        for token in sentence:
            if original:
                prefix = original.lines[token]
            else:
                cells = columns(document, sentence, token)
                prefix = "".join(f"{_SPACE.sub('_', str(cell)) or blank}\t" for cell in cells)
            yield prefix + (_cell(brackets[token]) if token in brackets else blank)
        yield ""


def _conll_columns(document: Document, sentence: range, token: int) -> list[object]:
    source = document.sections[document.source_at(token)] if document.is_joined else document
    layers = document.layers
    cells: list[object] = [source.name.lstrip("#"), source.part, token - sentence.start]
    cells.append(document.words[token] or "_")
    if layers.tags or layers.lemmas or layers.speakers:
        tag, lemma, speaker = (
            value_at(layer, token) for layer in (layers.tags, layers.lemmas, layers.speakers)
        )
        cells += [tag, "*", lemma, "", "", speaker, "*"]
    return cells


def _topic_columns(document: Document, sentence: range, token: int) -> list[object]:
    """As in ECB+."""
    source, starts = document.sections[document.source_at(token)], document.sentence_starts
    numbers = value_at(document.layers.addresses, token).split(":")
    if not (len(numbers) == 2 and all(map(str.isdecimal, numbers))):
        count = bisect_left(starts, sentence.start) - bisect_left(starts, source.start)
        numbers = [str(count), str(token - source.start)]
    return [source.topic, source.subtopic, source.name, *numbers, document.words[token] or "_"]


def _semeval_columns(document: Document, sentence: range, token: int) -> list[object]:
    layers = document.layers
    gold = [
        *(value_at(layer, token) for layer in (layers.lemmas, layers.tags, layers.morphology)),
        head_in_sentence(document, sentence, token),
        value_at(layers.relations, token),
        "",
        "",
    ]
    # Each gold column is followed by a predicted one.
    pairs = [cell for value in gold for cell in (value, "")]
    return [token - sentence.start + 1, document.words[token], *pairs]


def _cell(brackets: TokenBrackets) -> str:
    return "|".join(
        [
            *(f"{number})" for number in brackets.closing),
            *(f"({number}" for number in brackets.opening),
            *(f"({number})" for number in brackets.whole),
        ]
    )

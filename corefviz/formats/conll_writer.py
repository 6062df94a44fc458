"""Writing CoNLL-2012."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from corefviz.model import Corpus, Document, Span, summarise

_SPACE = re.compile(r"\s")


def fit_for_conll(corpus: Corpus) -> Corpus:
    """The corpus as brackets can hold it, with a note on each mention that had to go.

    Two crossing mentions of one entity would read back as two other, nested mentions.
    """
    documents, notes = [], []
    for document in corpus:
        entities = []
        for entity in document.entities:
            kept, crossing = _without_crossing(entity)
            entities.append(kept)
            notes += [
                f"document {document.label}: CoNLL cannot hold crossing mentions of one entity, so "
                f"tokens {span[0]}-{span[1]} ({document.text(span)!r}) are left out"
                for span in crossing
            ]
        documents.append(document.with_entities(entities))
    return replace(corpus, documents=tuple(documents), notes=tuple(summarise(notes, corpus.name)))


def format_conll(corpus: Corpus) -> str:
    """The file's text, for a corpus that `fit_for_conll` returned."""
    return "".join(f"{line}\n" for document in corpus for line in _lines(document))


def _without_crossing(entity: tuple[Span, ...]) -> tuple[list[Span], list[Span]]:
    kept, crossing = [], []
    open_ends: list[int] = []
    for start, end in sorted(entity, key=lambda span: (span[0], -span[1])):
        while open_ends and open_ends[-1] <= start:
            open_ends.pop()
        if open_ends and open_ends[-1] < end:
            crossing.append((start, end))
        else:
            kept.append((start, end))
            open_ends.append(end)
    return kept, crossing


def _lines(document: Document) -> Iterator[str]:
    source = document.source_lines
    cells = _cells(document)
    yield source.header if source else f"#begin document ({document.name}); part {document.part:03}"
    name = _SPACE.sub("_", document.name).lstrip("#") or "_"
    for sentence in document.sentences:
        for number, token in enumerate(sentence):
            if source:
                prefix = source.rows[token]
            else:
                word = _SPACE.sub("_", document.words[token]) or "_"
                prefix = f"{name}\t{document.part}\t{number}\t{word}\t"
            yield prefix + cells.get(token, "-")
        yield ""
    yield "#end document"


def _cells(document: Document) -> dict[int, str]:
    """Closing brackets come first, inner before outer, then opening ones, outer before inner."""
    brackets: dict[int, list[tuple[int, int, str]]] = defaultdict(list)
    for number, entity in enumerate(document.entities):
        for start, end in entity:
            if start == end:
                brackets[start].append((1, -end, f"({number})"))
            else:
                brackets[start].append((1, -end, f"({number}"))
                brackets[end].append((0, -start, f"{number})"))
    return {token: "|".join(text for *_, text in sorted(cell)) for token, cell in brackets.items()}

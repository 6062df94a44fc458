"""Running the peers on passages, in steps short enough to show progress and to cancel."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import count, pairwise
from math import ceil

from corefviz.model import Corpus, Document, Note, Span
from corefviz.resolvers.peers import NAMES, Peers
from corefviz.resolvers.plain_text.passages import Passage

LONGEST_SECTION = 15_000
"""In tokens. The resolvers' time grows with the square of the length."""


def resolve_passages(
    passages: Sequence[Passage], report: Callable[[float], object]
) -> tuple[tuple[Corpus, ...], list[Note]]:
    """A corpus for each peer, and the warnings. `report` hears the share that is done."""
    peers, notes = Peers.shipped(), list[Note]()
    done, total = 0, len(NAMES) * sum(len(passage.places) for passage in passages)
    outputs: list[list[Document]] = [[] for _ in NAMES]
    documents = with_distinct_names([passage.document for passage in passages])
    for passage, document in zip(passages, documents, strict=True):
        sections = list(_sections(passage.read))
        notes += passage.notes
        if len(sections) > 1:
            told = f"is resolved in {len(sections)} sections, and no entity runs over two"
            message = f"“{document.label}” has over {LONGEST_SECTION:,} tokens, so it {told}"
            notes.append(Note("long text", passage.source, message))
        for output, resolve in zip(outputs, peers.resolvers, strict=True):
            entities: list[list[Span]] = []
            for start, section in sections:
                report(done / total)
                places = passage.places[start:]
                entities += ([(places[a], places[b]) for a, b in e] for e in resolve(section))
                done += len(section.words)
            output.append(document.unannotated().with_entities(entities))
    report(1)
    return tuple(Corpus(n, tuple(each)) for n, each in zip(NAMES, outputs, strict=True)), notes


def with_distinct_names(documents: Sequence[Document]) -> tuple[Document, ...]:
    """A later one of the same name gets a number."""
    taken: dict[str, Document] = {}
    for document in documents:
        numbered = (replace(document, name=f"{document.name}-{n}") for n in count(2))
        if document.label in taken:
            document = next(each for each in numbered if each.label not in taken)
        taken[document.label] = document
    return tuple(taken.values())


def _sections(text: Document) -> Iterator[tuple[int, Document]]:
    """Of about equal length, each with its first token. They begin with a sentence."""
    length = len(text.words)
    pieces = ceil(length / LONGEST_SECTION)
    if pieces == 1:
        yield 0, text
        return
    evens = (length * piece // pieces for piece in range(pieces))
    cuts = sorted({_nearest_start(text, even) for even in evens})
    for start, end in pairwise([*cuts, length]):
        starts = tuple(at - start for at in text.sentence_starts if start <= at < end)
        yield start, Document(text.name, text.words[start:end], sentence_starts=starts)


def _nearest_start(text: Document, token: int) -> int:
    """The token itself, in a text without full stops."""
    nearest = min(text.sentence_starts, key=lambda start: abs(start - token))
    return nearest if 10 * abs(nearest - token) < LONGEST_SECTION else token

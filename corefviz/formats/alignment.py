"""Lining up the documents of several systems and a key."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from unicodedata import normalize

from corefviz.model import CorefError, Corpus, Document, Partition, summarise


@dataclass(frozen=True)
class AlignedDocument:
    text: Document
    """The first system's copy that has words, or else the key's."""
    systems: tuple[Partition, ...]
    """Empty for a system that lacks the document."""
    key: Partition | None
    present: tuple[bool, ...]
    """Which systems have the document."""

    def with_systems(self, numbers: Sequence[int]) -> "AlignedDocument":
        systems = tuple(self.systems[k] for k in numbers)
        return replace(self, systems=systems, present=tuple(self.present[k] for k in numbers))


@dataclass(frozen=True)
class Alignment:
    system_names: tuple[str, ...]
    documents: tuple[AlignedDocument, ...]
    notes: tuple[str, ...]
    """What was repaired in reading the files and in lining them up."""

    def scored_pairs(self, system: int) -> list[tuple[Partition, Partition]]:
        """The key and one system's response, for each document of the key."""
        return [(d.key, d.systems[system]) for d in self.documents if d.key is not None]

    def find(self, label: str | None) -> AlignedDocument:
        """The document with this label, or the first."""
        for document in self.documents:
            if label in (None, document.text.label):
                return document
        known = ", ".join(document.text.label for document in self.documents[:5])
        more = ", ..." if len(self.documents) > 5 else ""
        raise CorefError(f"there is no document named {label}; there are {known}{more}")


def align(systems: Sequence[Corpus], key: Corpus | None = None) -> Alignment:
    """Match documents by name and part. The result has every document that any corpus has."""
    corpora = [*systems, *([key] if key is not None else [])]
    indexes = [{_match_name(document): document for document in corpus} for corpus in corpora]
    _require_common_documents(corpora, indexes, has_key=key is not None)
    notes = [note for corpus in corpora for note in corpus.notes]
    names = list(dict.fromkeys(name for index in indexes for name in index))
    documents = []
    differences: list[str] = []
    for name in names:
        found = [index.get(name) for index in indexes]
        copies = [(corpus, copy) for corpus, copy in zip(corpora, found, strict=True) if copy]
        base, text = next((pair for pair in copies if any(pair[1].words)), copies[0])
        for corpus, copy in copies:
            differences += _compare_tokens(base, text, corpus, copy)
        partitions = tuple(copy.entities if copy else () for copy in found[: len(systems)])
        gold = found[-1].entities if key is not None and found[-1] else None
        documents.append(
            AlignedDocument(text, partitions, gold, tuple(map(bool, found[: len(systems)])))
        )
    notes += summarise(differences, "different words")
    for corpus, index in zip(corpora, indexes, strict=True):
        outcome = "is left out of the scores" if index is indexes[-1] and key else "counts as empty"
        missing = [name for name in names if name not in index]
        notes += summarise(
            [f"{corpus.origin}: document {name} is missing, so it {outcome}" for name in missing],
            corpus.origin,
        )
    return Alignment(_distinct_names(systems), tuple(documents), tuple(dict.fromkeys(notes)))


def _match_name(document: Document) -> str:
    return normalize("NFC", document.label)


def _require_common_documents(
    corpora: Sequence[Corpus], indexes: Sequence[dict[str, Document]], has_key: bool
) -> None:
    """Each corpus must share a document with the key or, without one, with another system."""
    for position, (corpus, index) in enumerate(zip(corpora, indexes, strict=True)):
        if not index:
            raise CorefError(f"{corpus.origin}: there are no documents in it")
        others = [other for other in range(len(corpora)) if other != position]
        if has_key and position < len(corpora) - 1:
            others = others[-1:]
        if others and all(index.keys().isdisjoint(indexes[other]) for other in others):
            other = others[0]
            raise CorefError(
                f"{corpus.origin} and {corpora[other].origin} have no document in common: "
                f"the first begins with {next(iter(index))}, "
                f"the second with {next(iter(indexes[other]), 'nothing')}"
            )


def _compare_tokens(base: Corpus, text: Document, corpus: Corpus, copy: Document) -> list[str]:
    if text.words == copy.words:
        return []
    differing = (
        f"token {token} ({theirs!r} against {ours!r})"
        for token, (ours, theirs) in enumerate(zip(text.words, copy.words, strict=False))
        if ours and theirs and normalize("NFC", ours) != normalize("NFC", theirs)
    )
    first = next(differing, None)
    if len(text.words) != len(copy.words):
        raise CorefError(
            f"{corpus.origin}: document {copy.label} has {len(copy.words)} tokens, but "
            f"{len(text.words)} in {base.origin}" + (f"; they part at {first}" if first else "")
        )
    if first is None:
        return []
    return [f"{corpus.origin}: document {copy.label} differs from {base.origin} at {first}"]


def _distinct_names(systems: Sequence[Corpus]) -> tuple[str, ...]:
    """Tell equal names apart by extension, by folder or, failing those, by number."""
    names = [system.name for system in systems]
    for name, count in Counter(names).items():
        if count == 1:
            continue
        places = [place for place, system in enumerate(systems) if system.name == name]
        paths = [Path(systems[place].source) for place in places]
        spellings = (
            [path.name for path in paths],
            [f"{path.parent.name}/{name}" for path in paths],
            [f"{name} ({number})" for number in range(1, count + 1)],
        )
        distinct = next(spelling for spelling in spellings if len(set(spelling)) == count)
        for place, new_name in zip(places, distinct, strict=True):
            names[place] = new_name
    return tuple(names)

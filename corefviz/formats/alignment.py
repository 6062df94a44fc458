"""Lining up the documents of several systems and a key."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from unicodedata import normalize

from corefviz.formats.names import Copies, match_documents
from corefviz.model import CorefError, Corpus, Document, Note, Partition, summarise


@dataclass(frozen=True)
class AlignedDocument:
    text: Document
    """The first system's copy that has words, or else the key's."""
    copies: tuple[Document | None, ...]
    """Each system's, or None where it lacks the document."""
    key: Partition | None
    labels: tuple[str, ...]
    """Each name that it goes by, the key's first."""

    @property
    def systems(self) -> tuple[Partition, ...]:
        return tuple(copy.entities if copy else () for copy in self.copies)

    @property
    def present(self) -> tuple[bool, ...]:
        return tuple(copy is not None for copy in self.copies)

    def text_for(self, format_name: str) -> Document:
        """A system's copy in this format, whose name and columns other tools expect; or `text`."""
        fitting = (
            copy
            for copy in filter(None, self.copies)
            if copy.format == format_name and _completeness(copy) == _completeness(self.text)
        )
        return next(fitting, self.text)

    def with_systems(self, numbers: Sequence[int]) -> "AlignedDocument":
        return replace(self, copies=tuple(self.copies[k] for k in numbers))


@dataclass(frozen=True)
class Alignment:
    system_names: tuple[str, ...]
    documents: tuple[AlignedDocument, ...]
    repairs: tuple[Note, ...]
    """From reading the files and from lining them up."""
    corpora: tuple[Corpus, ...]
    """The systems, then the key if there is one."""
    renamings: tuple[Note, ...]
    """The documents that matched under another spelling, which needs no warning."""

    @property
    def notes(self) -> tuple[str, ...]:
        return summarise(self.repairs)

    def noting_voting_key(self, voters: Iterable[Corpus]) -> "Alignment":
        """`voters` are the systems that are the key too, which is fair if they hold predictions."""
        message = "the key is also among the systems, so it votes"
        notes = [Note("voting key", each.origin, message) for each in voters if not each.has_gold]
        return replace(self, repairs=(*notes, *self.repairs))

    def scored_pairs(self, system: int) -> list[tuple[Partition, Partition]]:
        """The key and one system's response, for each document of the key."""
        return [(d.key, d.systems[system]) for d in self.documents if d.key is not None]

    def find(self, label: str | None) -> AlignedDocument:
        """The document with this label, or the first."""
        for document in self.documents:
            if label is None or label in document.labels:
                return document
        known = ", ".join(document.text.label for document in self.documents[:5])
        more = ", ..." if len(self.documents) > 5 else ""
        raise CorefError(f"there is no document named {label}; there are {known}{more}")


def align(systems: Sequence[Corpus], key: Corpus | None = None) -> Alignment:
    """The result has every document that any corpus has."""
    corpora = [*systems, *([key.as_key()] if key is not None else [])]
    groups = match_documents(corpora)
    _require_common_documents(corpora, groups, has_key=key is not None)
    # A span given three times, or a file given as a system and as the key, repeats a note.
    repairs = list(dict.fromkeys(note for corpus in corpora for note in corpus.repairs))
    documents, renamings = [], []
    for copies in groups:
        base = max(copies, key=lambda position: _completeness(copies[position]))
        text, gold = copies[base], copies.get(len(systems))
        label = (gold or text).label
        # Where the key is as complete, it is the systems that differ from it.
        if gold and _completeness(gold) == _completeness(text):
            base = len(systems)
        for position, copy in copies.items():
            repairs += _compare_tokens(corpora[base], copies[base], corpora[position], copy)
            if copy.label != label:
                message = f"document {copy.label} is taken for {label}"
                renamings.append(Note("other name", corpora[position].origin, message))
        repairs += _absences(corpora, copies, label, len(systems))
        documents.append(
            AlignedDocument(
                text,
                tuple(map(copies.get, range(len(systems)))),
                gold.entities if gold else None,
                tuple(dict.fromkeys([label, *(copy.label for copy in copies.values())])),
            )
        )
    return Alignment(
        _distinct_names(systems), tuple(documents), tuple(repairs), tuple(corpora), tuple(renamings)
    )


def _completeness(copy: Document) -> tuple[bool, bool, int]:
    return any(copy.words), not copy.is_open_ended, copy.is_open_ended * len(copy.words)


def _absences(
    corpora: Sequence[Corpus], copies: Copies, label: str, key_position: int
) -> Iterator[Note]:
    for position, corpus in enumerate(corpora):
        if position in copies:
            continue
        kind, outcome = (
            ("missing from the key", "is left out of the scores")
            if position == key_position
            else ("missing from a system", "counts as empty, and gets no votes from this system")
        )
        yield Note(kind, corpus.origin, f"document {label} is missing, so it {outcome}")


def _require_common_documents(
    corpora: Sequence[Corpus], groups: Sequence[Copies], has_key: bool
) -> None:
    """Each corpus must share a document with the key or, without one, with another system."""
    for corpus in corpora:
        if not len(corpus):
            raise CorefError(f"{corpus.origin}: there are no documents in it")
    for position, corpus in enumerate(corpora):
        others = [other for other in range(len(corpora)) if other != position]
        if has_key and position < len(corpora) - 1:
            others = others[-1:]
        if others and not any(position in g and not g.keys().isdisjoint(others) for g in groups):
            other = corpora[others[0]]
            raise CorefError(
                f"{corpus.origin} and {other.origin} have no document in common whose name is "
                f"unambiguous: the first begins with {corpus.documents[0].label}, "
                f"the second with {other.documents[0].label}"
            )


def _compare_tokens(base: Corpus, text: Document, corpus: Corpus, copy: Document) -> list[Note]:
    if text.words == copy.words:
        return []
    differing = [
        token
        for token, (ours, theirs) in enumerate(zip(text.words, copy.words, strict=False))
        if ours != theirs and ours and theirs and normalize("NFC", ours) != normalize("NFC", theirs)
    ]
    if copy.is_open_ended and len(copy.words) > len(text.words):
        raise CorefError(
            f"{corpus.origin}: document {copy.label} has a mention that ends at token "
            f"{len(copy.words) - 1}, but only {len(text.words)} tokens in {base.origin}"
        )
    if not copy.is_open_ended and len(copy.words) != len(text.words):
        raise CorefError(
            f"{corpus.origin}: document {copy.label} has {len(copy.words)} tokens, but "
            f"{len(text.words)} in {base.origin}; they part {_parting(text, copy, differing)}"
        )
    if not differing:
        return []
    where = _difference(text, copy, differing[0])
    count = f", the first of {len(differing):,}" if len(differing) > 1 else ""
    message = f"document {copy.label} differs from {base.origin} at {where}{count}"
    return [Note("different words", corpus.origin, message)]


def _parting(text: Document, copy: Document, differing: list[int]) -> str:
    if differing:
        return f"at {_difference(text, copy, differing[0])}"
    if not any(copy.words) and len(text.sentences) > 1 < len(copy.sentences):
        # Without words, only the sentences' lengths can tell.
        pairs = zip(text.sentences, copy.sentences, strict=False)
        for number, (ours, theirs) in enumerate(pairs, 1):
            if len(ours) != len(theirs):
                return (
                    f"in sentence {number}, from token {ours.start}, "
                    f"which has {len(theirs)} tokens against {len(ours)}"
                )
    return f"at token {min(len(text.words), len(copy.words))}, where the shorter ends"


def _difference(text: Document, copy: Document, token: int) -> str:
    sentence = bisect_right(copy.sentence_starts, token)
    words = f"{copy.words[token]!r} against {text.words[token]!r}"
    return f"token {token} ({words}) in sentence {sentence}"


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

"""From the files of one input to its corpus or, if it holds a team's work, to each annotator's."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePath
from typing import NamedTuple

from corefviz.formats.files.paths import (
    ABOUT_THE_CORPUS,
    PathLike,
    document_name,
    expand_home,
    split_field,
)
from corefviz.formats.files.projects import INITIAL, TYPE_SYSTEM, Place, project_places
from corefviz.formats.files.reading import File, files_at, parse_file
from corefviz.formats.parsing import limits
from corefviz.formats.parsing.format import InputFile, Sign
from corefviz.formats.parsing.mentions import Repairs, are_duplicates, unused_label
from corefviz.formats.parsing.schemes import find_scheme
from corefviz.formats.parsing.standoff import Standoff
from corefviz.formats.registry import FORMATS, pair_files
from corefviz.model import CURATION, UNTITLED, CorefError, Corpus, Document, Note, Original
from corefviz.model.notes import first_few

Files = Mapping[str, Callable[[], str]]


class _Work(NamedTuple):
    """A document as one file has it."""

    file: str
    document: Document
    annotator: str = ""
    may_be_untouched: bool = False
    is_a_tools: bool = False


class _DuplicateError(CorefError):
    pass


def read_corpora(path: PathLike, *, names_from_files: bool = False) -> list[Corpus]:
    """Read a file, or every file in a folder or a zip except the hidden ones.

    A document without a name takes its file's, in a folder or if `names_from_files`. A system's
    single file is named after the system, which says nothing about the text.
    """
    root, field = split_field(expand_home(path))
    files = files_at(root)
    name = root.resolve().name if os.path.isdir(root) else root.stem  # noqa: PTH112 (Path's own raises on a name that is too long)
    return corpora_of_files(name, str(root), files, names_from_files=names_from_files, field=field)


def read_corpus(path: PathLike, *, names_from_files: bool = False) -> Corpus:
    return only_corpus(read_corpora(path, names_from_files=names_from_files), os.fspath(path))


def only_corpus(corpora: Sequence[Corpus], source: str) -> Corpus:
    if len(corpora) > 1:
        raise CorefError(
            f"{source}: this holds the work of {first_few(_told_apart(corpora))}; "
            f"give one of them, as in {corpora[0].source}"
        )
    return corpora[0]


def _told_apart(corpora: Sequence[Corpus]) -> list[str]:
    return [each.annotator or PurePath(each.source).name for each in corpora]


def corpora_of_files(
    name: str,
    source: str,
    files: Iterable[File],
    *,
    names_from_files: bool = False,
    field: str = "",
) -> list[Corpus]:
    """`source` is one of the files, or else their folder.

    `field` may name an annotator, or where the entities are, or both with a comma between.
    """
    reading = _Reading(source, dict(files), names_from_files, field)
    works = reading.works()
    by_annotator = defaultdict[str, list[_Work]](list)
    for work in works:
        by_annotator[work.annotator].append(work)
    if reading.places or reading.annotator or len(by_annotator) > 1:
        annotators = sorted(by_annotator, key=lambda each: (each == CURATION, each))
        return [reading.of_annotator(each or name, by_annotator[each]) for each in annotators]
    try:
        corpus = reading.corpus(name, field, works)
    except _DuplicateError as error:
        with suppress(_DuplicateError):
            if team := _one_each(reading, works):
                return team
        raise CorefError(str(error)) from None
    # A tool's file for one text is named after the text, or after its annotator.
    return (all(work.is_a_tools for work in works) and _one_each(reading, works)) or [corpus]


class _Reading:
    def __init__(self, source: str, files: Files, names: bool, field: str) -> None:
        self.source, self.files, self.field = source, files, field
        self.is_folder = source not in files
        self.names_from_files = names or self.is_folder
        self.pairs, self._accessories = pair_files(files)
        self.repairs = Repairs(source)
        self.places: dict[str, Place] = {}
        if self.is_folder:
            self.places = project_places(self.files, self._have_one_text, self.repairs)
        self._read: set[str] = set()
        """The files that gave a document. A note on any other concerns every annotator."""
        self.annotator = ""
        """The one that the user has chosen."""
        self._choose({place.annotator for place in self.places.values()})

    def _choose(self, annotators: set[str]) -> None:
        for each in filter(None, annotators):
            if not self.annotator and f"{self.field},".startswith(f"{each},"):
                self.annotator, self.field = each, self.field[len(each) + 1 :]

    def works(self) -> list[_Work]:
        parsed = {file: own for file in self._wanted() if (own := self._parsed(file))}
        self.repairs.refuse_if_all_damaged(parsed)
        texts = [each for _, read in parsed.values() for each in read if isinstance(each, Standoff)]
        annotators = {text.annotator for text in texts} - {"", INITIAL}
        self._choose(annotators)
        wanted = self.field.split(",") if self.field else []
        scheme = find_scheme(texts, wanted, sorted(annotators), self.repairs) if texts else None
        works = []
        for file, (format_name, found) in parsed.items():
            place, repairs = self.places.get(file), Repairs(file, self.repairs.made)
            for each in found:
                if isinstance(each, Document):
                    work = _Work(file, each)
                else:
                    assert scheme
                    document = replace(
                        each.document(scheme, repairs), original=Original(format_name)
                    )
                    limits.check_lengths(document, file)
                    work = _Work(file, document, each.annotator, each.may_be_untouched, True)
                works.append(_placed(work, place, len(found) == 1) if place else work)
        works = list(self._touched(self._latest(works)))
        self._read = {work.file for work in works}
        chosen = [work for work in works if self.annotator in ("", work.annotator)]
        if not chosen and (self.places or texts or self.annotator):
            raise self.repairs.error(None, "no document in it has been annotated")
        return chosen

    def _wanted(self) -> Iterator[str]:
        for file in self.places or self.files:
            name = PurePath(file).name
            if self.is_folder and ABOUT_THE_CORPUS.match(name):
                message = "skipped, as its name says that it is no document"
                self.repairs.made.append(Note("skipped", file, message))
            elif not (file in self._accessories or (self.is_folder and TYPE_SYSTEM.match(name))):
                yield file

    def _parsed(self, file: str) -> tuple[str, Sequence[Document | Standoff]] | None:
        """In a project, a damaged file is left out."""
        repairs = Repairs(file, self.repairs.made)
        if not (place := self.places.get(file)):
            return self._parse(file, repairs)
        with repairs.damage():
            format_name, found = self._parse(file, repairs)
            for text in (each for each in found if isinstance(each, Standoff)):
                text.annotator = place.annotator
            return format_name, found
        return None

    def _parse(self, file: str, repairs: Repairs) -> tuple[str, Sequence[Document | Standoff]]:
        name = document_name(file) if self.names_from_files else UNTITLED
        given = InputFile(self.files[file](), name, repairs, self.field)
        own, other = self.pairs.get(file, (None, ""))
        return parse_file(
            replace(given, companion=(other, self.files[other]())) if own else given, own
        )

    def _have_one_text(self, one: str, other: str) -> bool:
        ours, theirs = (self._parse(file, Repairs(file))[1] for file in (one, other))
        return _letters(ours[0]) == _letters(theirs[0]) if ours and theirs else False

    def _latest(self, works: Sequence[_Work]) -> list[_Work]:
        """A tool keeps each answer of someone who did a task again."""
        latest: dict[object, _Work] = {}
        for number, work in enumerate(works):
            own = work.document
            key = (work.file, work.annotator, own.label, own.words) if work.is_a_tools else number
            if key in latest:
                who = work.annotator or "someone"
                message = f"{who} did document {own.label} again, so only the last time counts"
                self.repairs.made.append(Note("done again", work.file, message))
            latest[key] = work
        return list(latest.values())

    def _touched(self, works: Sequence[_Work]) -> Iterator[_Work]:
        """Tools also export what someone has only opened, which would count as disagreement."""
        drafts = {w.document.label: w.document.entities for w in works if w.annotator == INITIAL}
        has_any = any(work.document.entities for work in works)
        for work in (work for work in works if work.annotator != INITIAL):
            own = work.document
            if has_any and work.may_be_untouched and own.entities in ((), drafts.get(own.label)):
                message = f"document {own.label} is left out here, as nothing was done in it"
                self.repairs.made.append(Note("untouched", work.file, message))
            else:
                yield work

    def of_annotator(self, annotator: str, works: Sequence[_Work]) -> Corpus:
        corpus = self.corpus("", ",".join(filter(None, (annotator, self.field))), works)
        return replace(corpus, name=annotator, annotator=annotator)

    def corpus(self, name: str, field: str, works: Sequence[_Work], place: str = "") -> Corpus:
        """`place` is the file or the subfolder that has them, if not the whole input."""
        suffix = f"#{field}" * bool(field)
        source = (place or self.source) + suffix
        documents: dict[str, Document] = {}
        namesakes, labels = defaultdict[str, list[_Work]](list), defaultdict[str, list[str]](list)
        for work in works:
            document = work.document
            for earlier in namesakes[document.label]:
                if are_duplicates(earlier.document, document):
                    raise _DuplicateError(
                        f"{work.file}: a document named {document.label} is in {earlier.file} "
                        "too. A folder is read as one system or key, so give several systems as "
                        "separate paths"
                    )
            namesakes[document.label].append(work)
            if namesake := documents.get(document.label):
                documents[namesake.label] = replace(namesake, is_named=False)
                document = unused_label(document, documents, len(documents) + 1)
            documents[document.label] = document
            labels[work.file].append(document.label)
        made = (n for n in self.repairs.made if n.source in labels or n.source not in self._read)
        notes = [*made, *_strays(works)]
        if not any(document.entities for document in documents.values()):
            notes.append(Note("no mentions", source, "no mention is marked in it"))
        files = {file: tuple(own) for file, own in labels.items()}
        return Corpus(
            name + suffix, tuple(documents.values()), source, repairs=tuple(notes), files=files
        )


def _placed(work: _Work, place: Place, is_whole: bool) -> _Work:
    named = replace(work.document, name=place.document, part=0, is_named=True)
    return work._replace(
        document=named if is_whole else work.document,
        annotator=place.annotator,
        may_be_untouched=not place.is_finished,
    )


def _letters(text: Document | Standoff) -> str:
    return "".join(text.words if isinstance(text, Document) else text.text.split())


def _strays(works: Sequence[_Work]) -> Iterator[Note]:
    formats = {work.file: FORMATS[own] for work in works if (own := work.document.format)}
    guessed = {file: each for file, each in formats.items() if Sign.GUESS in each.signs}
    advice = "unlike other files here; move it out if it is no document"
    for file, each in guessed.items() if len(guessed) < len(formats) else ():
        yield Note(f"stray {each.name}", file, f"read as {each.label}, {advice}")


def _one_each(reading: _Reading, works: Sequence[_Work]) -> list[Corpus]:
    """A corpus for each file or subfolder, if the documents that they share connect them all."""
    paths = {work.file: PurePath(work.file).parts for work in works}
    depth = len(os.path.commonprefix(list(paths.values())))  # noqa: RUF071 (by whole parts)
    entries = {file: str(PurePath(*parts[: depth + 1])) for file, parts in paths.items()}
    texts = defaultdict[str, set[str]](set)
    for work in works:
        texts[entries[work.file]].add(_letters(work.document) or work.document.label)
    if len(texts) < 2 or not _are_connected(list(texts.values())):
        return []
    team = []
    for entry in texts:
        own = [work for work in works if entries[work.file] == entry]
        if is_file := entry in entries:
            own = [_nameless(work) for work in own]
        name = PurePath(entry).stem if is_file else PurePath(entry).name
        team.append(reading.corpus(name, reading.field, own, entry))
    return team


def _nameless(work: _Work) -> _Work:
    """The file is named after its annotator, which says nothing about the text."""
    is_files = work.document.name == document_name(work.file)
    return work._replace(document=replace(work.document, name=UNTITLED)) if is_files else work


def _are_connected(sets: list[set[str]]) -> bool:
    reached, *waiting = sets
    while touching := [each for each in waiting if not reached.isdisjoint(each)]:
        waiting = [each for each in waiting if reached.isdisjoint(each)]
        reached = reached.union(*touching)
    return not waiting

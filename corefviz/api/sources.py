"""Reading and writing for Python callers, who hear of repairs through warnings."""

import os
import warnings
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from corefviz.ensemble.settings import require_ensemble
from corefviz.formats.alignment import Alignment, align
from corefviz.formats.conll_writer import fit_for_conll, format_conll
from corefviz.formats.files import PathLike, read_corpus, write_text
from corefviz.model import CorefError, CorefWarning, Corpus

Source = Corpus | PathLike
"""A corpus, or the path of a file or folder."""
Sources = Source | Iterable[Source]


def read(path: PathLike, *, name: str | None = None) -> Corpus:
    """Read CoNLL-2012, CoNLL-U or inline markup, from a file or a folder of files."""
    corpus = read_corpus(path)
    warn(corpus.notes)
    return replace(corpus, name=name or corpus.name, notes=())


def write(corpus: Corpus, path: PathLike) -> None:
    """Write CoNLL-2012. A document that came from such a file keeps its other columns."""
    fitted = fit_for_conll(corpus)
    write_text(path, format_conll(fitted))
    warn(fitted.notes)


def load(systems: Sources, key: Source | None = None) -> Alignment:
    return align(
        [_corpus(system) for system in _listed(systems)], key if key is None else _corpus(key)
    )


def load_ensemble(systems: Sources, key: Source | None = None) -> Alignment:
    corpora = [_corpus(system) for system in _listed(systems)]
    require_ensemble([corpus.origin for corpus in corpora])
    alignment = load(corpora, key)
    if isinstance(key, str | os.PathLike):
        voters = [
            c.source
            for c in corpora
            if c.source and Path(c.source).resolve() == Path(key).resolve()
        ]
        notes = [f"{voter}: the key is also among the systems, so it votes" for voter in voters]
        return replace(alignment, notes=(*notes, *alignment.notes))
    return alignment


def join(sources: Sources) -> Corpus:
    """The documents of all the sources, as one corpus."""
    listed = _listed(sources)
    if not listed:
        raise CorefError("name at least one file, folder or corpus")
    parts = [
        source
        if isinstance(source, Corpus)
        else read_corpus(source, names_from_files=len(listed) > 1)
        for source in listed
    ]
    origin = parts[0].origin + (f" and {len(parts) - 1} more" if len(parts) > 1 else "")
    documents = tuple(document for part in parts for document in part)
    return Corpus(parts[0].name, documents, origin, tuple(n for part in parts for n in part.notes))


def warn(notes: Iterable[str]) -> None:
    """For a public function to call: the warning points at that function's caller."""
    for note in notes:
        warnings.warn(note, CorefWarning, stacklevel=3)


def _listed(sources: Sources) -> list[Source]:
    return [sources] if isinstance(sources, Corpus | str | os.PathLike) else list(sources)


def _corpus(source: Source) -> Corpus:
    return source if isinstance(source, Corpus) else read_corpus(source)

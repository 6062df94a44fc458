"""From the inputs that a caller names to their alignment.

Each loader takes the same steps: it reads each input as a corpus, settles which is the key, and
aligns them. Repairs reach Python callers as warnings.
"""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable
from dataclasses import replace
from inspect import currentframe
from itertools import takewhile
from traceback import walk_stack
from typing import Any

from corefviz.api.outputs import check_output
from corefviz.datasets.corpora import locate
from corefviz.formats.alignment import Alignment, align
from corefviz.formats.alignment.scopes import are_grouped, settled_scope
from corefviz.formats.files.corpora import only_corpus
from corefviz.formats.files.paths import PathLike, names_a_folder, split_name
from corefviz.formats.files.plain_text import read_annotated
from corefviz.formats.files.writing import choose_format, write_corpus
from corefviz.formats.python_objects import SpanLists, as_list, as_systems, corpus_from_object
from corefviz.formats.roles import (
    assign_roles,
    find_key,
    is_curated,
    join_as_key,
    key_among,
    without_key,
)
from corefviz.model import (
    EXACT,
    CorefError,
    CorefWarning,
    Corpus,
    EntityScope,
    MatchRules,
    summarise,
)

Source = Corpus | PathLike | SpanLists | Any
"""A corpus, a path, a downloaded corpus's name, lists of token spans, or a tool's own results."""
Sources = Source | Iterable[Source]


def read(source: Source, *, name: str | None = None, scope: EntityScope = "auto") -> Corpus:
    """Read a key or a system's output. The content tells the format; repairs are warnings.

    Args:
        source: A file, a folder, a downloaded corpus such as "gum/test", lists of spans, or what
            a resolver returned. `out.jsonl#NAME` takes the entities from the field NAME, or the
            annotator NAME from a project. `NAME=out.jsonl` names it.
        name: What tables call it; by default the name of the file or folder.
        scope: How far an entity reaches: its "document", its "topic" or the "corpus".

    Returns:
        A `Corpus`.

    Example:
        >>> mine = corefviz.read({"story": [[(0, 1), (5, 5)], [(3, 3)]]}, name="mine")
        >>> mine["story"].mentions
        ((0, 1), (3, 3), (5, 5))
    """
    corpus = _read(source, name or "system")
    corpus = corpus if scope == "auto" else in_scope(corpus, scope)
    warn(corpus.notes)
    return replace(_renamed(corpus, name) if name and name != corpus.name else corpus, repairs=())


def write(
    corpus: Source,
    path: PathLike,
    *,
    format: str | None = None,
    key: Source | None = None,
    scope: EntityScope = "auto",
) -> None:
    """Write a corpus, and warn of whatever the format cannot hold.

    Args:
        corpus: What to write: a path, a `Corpus` or lists of spans.
        path: A file or, with a closing slash, a folder with a file for each document.
        format: A name that `corefviz convert --format` takes; by default the extension's format, or
            else the input's.
        key: A key in CoNLL-U, whose sentences, ids and trees to write on.
        scope: How far an entity reaches: its "document", its "topic" or the "corpus".

    Returns:
        Nothing.

    Example:
        >>> corefviz.write(corefviz.demo().key, "key.jsonl")
        >>> corefviz.read("key.jsonl").documents == corefviz.demo().key.documents
        True
    """
    source = in_scope(_read(corpus, "spans"), scope)
    notes = source.notes
    if key is not None:
        check_output(path, [key], names_a_folder(path))
        alignment = load([source], key)
        own = alignment.system_corpus(0)
        source, notes = alignment.as_written(own, choose_format(own, path, format)), alignment.notes
    warn([*notes, *summarise(write_corpus(source, path, format)[1])])


def in_scope(corpus: Corpus, scope: EntityScope) -> Corpus:
    """With the documents that its entities cross as one text."""
    if are_grouped([corpus], settled_scope([corpus], MatchRules(scope=scope).scope)):
        return corpus
    alignment = align([corpus], scope=scope)
    documents = alignment.system_corpus(0).documents
    return replace(corpus, documents=documents, repairs=alignment.repairs, files={})


def load(systems: Sources, key: Source | None = None, rules: MatchRules = EXACT) -> Alignment:
    """Each input has the role that the caller gave it."""
    corpora = _read_systems(systems, key is not None)
    return align(corpora, _read_key(key), scope=rules.scope).matched_by(rules)


def load_finding_key(systems: Sources, key: Source | None, rules: MatchRules = EXACT) -> Alignment:
    """Without a key, a system that is plainly named as one is taken for it."""
    corpora, gold = _read_systems(systems, key is not None), _read_key(key)
    corpora, gold = find_key(corpora) if gold is None else (corpora, gold)
    return align(corpora, gold, scope=rules.scope).matched_by(rules)


def load_voters(
    systems: Sources, key: Source | None = None, rules: MatchRules = EXACT, at_least: int = 1
) -> Alignment:
    """For systems that vote: a key among them is taken as the key, or left out."""
    corpora, gold = _read_systems(systems, key is not None), _read_key(key)
    voters, gold = assign_roles(corpora, gold, at_least)
    return align(voters, gold, scope=rules.scope).matched_by(rules)


def load_ensemble(
    systems: Sources, key: Source | None = None, rules: MatchRules = EXACT
) -> Alignment:
    return load_voters(systems, key, rules, at_least=2)


def load_annotators(annotators: Sources, rules: MatchRules = EXACT) -> Alignment:
    team = without_key(_read_systems(annotators))
    return align(team, is_team=True, scope=rules.scope).matched_by(rules)


def read_key_and_systems(first: str, others: list[str]) -> tuple[Corpus, list[Corpus]]:
    """For a command whose first file is the key."""
    systems = _read_systems(others, has_key=True)
    return key_among(read_key(first), systems)


def read_parts(sources: Sources) -> list[Corpus]:
    """Each source of what is to be one corpus."""
    listed = as_list(sources)
    if not listed:
        raise CorefError("name at least one file, folder or corpus")
    return [_read(source, "spans", names_from_files=len(listed) > 1) for source in listed]


def join(sources: Sources) -> Corpus:
    return join_as_key(read_parts(sources))


def warn(notes: Iterable[str]) -> None:
    """The warnings point at the user's own line."""
    modules = (frame.f_globals.get("__name__", "") for frame, _ in walk_stack(currentframe()))
    ours = takewhile(lambda module: module.startswith("corefviz."), modules)
    level = len(list(ours)) + 1
    for note in notes:
        warnings.warn(note, CorefWarning, stacklevel=level)


def _read_systems(systems: Sources, has_key: bool = False) -> list[Corpus]:
    """A project stands for its annotators, and for its curated version unless there is a key."""
    given = enumerate(as_systems(systems), 1)
    inputs = [read_all(each, f"system {number}") for number, each in given]
    return [c for own in inputs for c in own if not (has_key and own[1:] and is_curated(c))]


def read_key(key: Source) -> Corpus:
    """Of a project, the curated version."""
    corpora = read_all(key, "key")
    return only_corpus([*filter(is_curated, corpora)] or corpora, str(key) if corpora[1:] else "")


def _read_key(key: Source | None) -> Corpus | None:
    return None if key is None else read_key(key)


def _read(source: Source, default_name: str, names_from_files: bool = False) -> Corpus:
    corpora = read_all(source, default_name, names_from_files)
    return only_corpus(corpora, str(source) if corpora[1:] else "")


def read_all(
    source: Source, default_name: str = "system", names_from_files: bool = False
) -> list[Corpus]:
    """One corpus or, for a team's work, one for each annotator."""
    if isinstance(source, Corpus):
        return [source]
    if not isinstance(source, str | os.PathLike):
        return [corpus_from_object(source, default_name)]
    name, path = split_name(source)
    corpora = read_annotated(locate(path), os.fspath(path), names_from_files)
    if name and len(corpora) > 1:
        return [replace(each, name=f"{name}/{each.name}") for each in corpora]
    return [_renamed(each, name) if name else each for each in corpora]


def _renamed(corpus: Corpus, name: str) -> Corpus:
    return replace(corpus, name=name, is_renamed=True)

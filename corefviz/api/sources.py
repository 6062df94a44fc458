"""The inputs and outputs that a caller names. Repairs reach Python callers as warnings."""

from __future__ import annotations

import os
import shlex
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import replace
from inspect import currentframe
from itertools import takewhile
from numbers import Number
from traceback import walk_stack
from typing import Any

from corefviz.api.outputs import check_output
from corefviz.datasets.corpora import locate
from corefviz.ensemble.settings import require_ensemble
from corefviz.formats.alignment import Alignment, align
from corefviz.formats.files.paths import PathLike, split_name
from corefviz.formats.files.reading import files_at, read_corpus
from corefviz.formats.parsing.span_lists import SpanLists, corpus_from_spans, is_collection
from corefviz.formats.python_objects import (
    are_one_system,
    corpus_from_results,
    holds_results,
    is_result,
)
from corefviz.formats.roles import assign_roles, find_key, key_among
from corefviz.model import EXACT, CorefError, CorefWarning, Corpus, MatchRules, Note, summarise

Source = Corpus | PathLike | SpanLists | Any
"""A corpus, a path, a downloaded corpus's name, lists of token spans, or a tool's own results."""
Sources = Source | Iterable[Source]

_PLAIN_TEXT = "plain text"
_DEPTH_OF_ONE_DOCUMENT = 3
"""Entities, their mentions, and the two ends of each."""


def read(source: Source, *, name: str | None = None) -> Corpus:
    """Read a key or a system's output. The content tells the format; repairs are warnings.

    Args:
        source: A file, a folder, a downloaded corpus such as "gum/test", lists of spans, or what
            a resolver returned. `out.jsonl#NAME` takes the entities from the field NAME, and
            `NAME=out.jsonl` names it.
        name: What tables call it; by default the name of the file or folder.

    Returns:
        A `Corpus`.

    Example:
        >>> mine = corefviz.read({"story": [[(0, 1), (5, 5)], [(3, 3)]]}, name="mine")
        >>> mine["story"].mentions
        ((0, 1), (3, 3), (5, 5))
    """
    corpus = _corpus(source, name or "system")
    warn(corpus.notes)
    return replace(_renamed(corpus, name) if name and name != corpus.name else corpus, repairs=())


def write(
    corpus: Source, path: PathLike, *, format: str | None = None, key: Source | None = None
) -> None:
    """Write a corpus, and warn of whatever the format cannot hold.

    Args:
        corpus: What to write: a path, a `Corpus` or lists of spans.
        path: A file or, with a closing slash, a folder with a file for each document.
        format: A name that `corefviz convert --format` takes; by default the extension's format, or
            else the input's.
        key: A key in CoNLL-U, whose sentences, ids and trees to write on.

    Returns:
        Nothing.

    Example:
        >>> corefviz.write(corefviz.demo().key, "key.jsonl")
        >>> corefviz.read("key.jsonl").documents == corefviz.demo().key.documents
        True
    """
    from corefviz.formats.files.paths import names_a_folder
    from corefviz.formats.files.writing import choose_format, write_corpus

    source = _corpus(corpus, "spans")
    notes = source.notes
    if key is not None:
        check_output(path, [key], names_a_folder(path))
        alignment = load([source], key)
        own = only_output(alignment)
        source, notes = alignment.as_written(own, choose_format(own, path, format)), alignment.notes
    warn([*notes, *summarise(write_corpus(source, path, format)[1])])


def only_output(alignment: Alignment) -> Corpus:
    """The one system's, on the tokens that it shares with the key."""
    found = (d.text.with_entities(d.systems[0]) for d in alignment.documents if d.present[0])
    return Corpus(alignment.system_names[0], tuple(found))


def load(systems: Sources, key: Source | None = None, rules: MatchRules = EXACT) -> Alignment:
    corpora = read_systems(systems)
    return align(corpora, key if key is None else _corpus(key, "key")).matched_by(rules)


def load_finding_key(systems: Sources, key: Source | None) -> Alignment:
    return load(*find_key(read_systems(systems))) if key is None else load(systems, key)


def load_voters(
    systems: Sources, key: Source | None = None, rules: MatchRules = EXACT, at_least: int = 1
) -> Alignment:
    """As `load`, for systems that vote: a key among them is taken as one, or left out."""
    corpora = read_systems(systems)
    if len(corpora) == 1 and (plain := [n for n in corpora[0].repairs if n.kind == _PLAIN_TEXT]):
        raise CorefError(summarise(plain)[0])
    voters, gold = assign_roles(corpora, key if key is None else _corpus(key, "key"))
    if len(voters) < min(at_least, len(corpora)):
        keys = " and ".join(each.origin for each in corpora if each.source not in _sources(voters))
        raise CorefError(
            f"{keys}: a key does not vote, which leaves too few systems. To score systems "
            "against it, use `corefviz score`. To let it vote, give it a name: NAME=PATH"
        )
    if at_least > 1:
        require_ensemble([corpus.origin for corpus in voters])
    return load(voters, gold, rules)


def load_ensemble(
    systems: Sources, key: Source | None = None, rules: MatchRules = EXACT
) -> Alignment:
    return load_voters(systems, key, rules, at_least=2)


def _sources(corpora: Iterable[Corpus]) -> set[str]:
    return {corpus.source for corpus in corpora}


def read_key_and_systems(first: str, others: list[str]) -> tuple[Corpus, list[Corpus]]:
    """For a command whose first file is the key."""
    systems = read_systems(others)
    return key_among(_corpus(first, "key"), systems)


def read_parts(sources: Sources) -> list[Corpus]:
    """Each source of what is to be one corpus."""
    listed = as_list(sources)
    if not listed:
        raise CorefError("name at least one file, folder or corpus")
    return [_corpus(source, "spans", len(listed) > 1) for source in listed]


def join(sources: Sources) -> Corpus:
    """The documents of all the sources, as one key of plain spans, which the resolvers need."""
    parts = [_plain(part.as_key()) for part in read_parts(sources)]
    holders: dict[str, Corpus] = {}
    for part in parts:
        for document in part:
            if (first := holders.get(document.label)) is not None:
                raise CorefError(
                    f"{part.origin}: a document named {document.label} is in {first.origin} too"
                )
            holders[document.label] = part
    origin = parts[0].origin + (f" and {len(parts) - 1} more" if len(parts) > 1 else "")
    documents = tuple(document for part in parts for document in part)
    repairs = tuple(note for part in parts for note in part.repairs)
    return Corpus(parts[0].name, documents, origin, repairs=repairs)


def _plain(corpus: Corpus) -> Corpus:
    if not (count := sum(len(document.shaped_mentions) for document in corpus)):
        return corpus
    message = f"zeros are left out and gaps are filled, in {count:,} of its mentions"
    documents = tuple(document.as_plain_spans() for document in corpus)
    notes = (*corpus.repairs, Note("plain spans", corpus.origin, message))
    return replace(corpus, documents=documents, repairs=notes)


def warn(notes: Iterable[str]) -> None:
    """The warnings point at the user's own line."""
    modules = (frame.f_globals.get("__name__", "") for frame, _ in walk_stack(currentframe()))
    ours = takewhile(lambda module: module.startswith("corefviz."), modules)
    level = len(list(ours)) + 1
    for note in notes:
        warnings.warn(note, CorefWarning, stacklevel=level)


def read_systems(systems: Sources) -> list[Corpus]:
    listed = as_list(systems)
    listed = [listed] if are_one_system(listed) else listed
    return [_corpus(each, f"system {number}") for number, each in enumerate(listed, 1)]


def as_list(sources: Any) -> list[Source]:
    if isinstance(sources, Corpus | str | os.PathLike | Mapping) or not isinstance(
        sources, Iterable
    ):
        return [sources]
    listed = [sources] if is_result(sources) else list(sources)
    return [listed] if 0 < _depth_of_numbers(listed) <= _DEPTH_OF_ONE_DOCUMENT else listed


def _depth_of_numbers(value: Any, depth: int = 0) -> int:
    """How many lists enclose the first number; 0 without one."""
    if not is_collection(value) or depth > _DEPTH_OF_ONE_DOCUMENT:
        return depth if isinstance(value, Number) or is_collection(value) else 0
    return next(filter(None, (_depth_of_numbers(item, depth + 1) for item in value)), 0)


def _renamed(corpus: Corpus, name: str) -> Corpus:
    return replace(corpus, name=name, is_renamed=True)


def _corpus(source: Source, name: str, names_from_files: bool = False) -> Corpus:
    if isinstance(source, Corpus):
        return source
    if isinstance(source, str | os.PathLike):
        own_name, path = split_name(source)
        corpus = _read_path(path, names_from_files)
        return _renamed(corpus, own_name) if own_name else corpus
    return (corpus_from_results if holds_results(source) else corpus_from_spans)(source, name)


def _read_path(path: PathLike, names_from_files: bool) -> Corpus:
    try:
        corpus = read_corpus(locate(path), names_from_files=names_from_files)
    except CorefError as error:
        if advice := _advice_on_plain_text(path):
            raise CorefError(f"{error}.\n{advice}") from None
        raise
    # A citation such as [1] passes for a singleton in our markup.
    sizes = {len(entity) for document in corpus for entity in document.entities}
    is_doubtful = sizes == {1} and all(document.format == "markup" for document in corpus)
    if is_doubtful and (advice := _advice_on_plain_text(path)):
        note = Note(_PLAIN_TEXT, corpus.origin, f"its brackets are read as mentions. {advice}")
        return replace(corpus, repairs=(*corpus.repairs, note))
    return corpus


def _advice_on_plain_text(path: PathLike) -> str:
    from corefviz.formats.files.plain_text import without_asides
    from corefviz.resolvers.plain_text.reading import plain_texts

    texts = plain_texts(files_at(locate(path))).values()
    if not texts or any("[" in without_asides(text) for text in texts):
        return ""
    return (
        "This looks like plain text. To run our small resolvers on it, use "
        f"`corefviz resolve {shlex.quote(os.fspath(path))} -o outputs/` or corefviz.run_resolvers"
    )

"""Inputs from paths, and from the arguments that a dashboard was opened with."""

import os
from dataclasses import replace

from corefviz.api.sources import Source, Sources, load
from corefviz.datasets.corpora import locate
from corefviz.formats.alignment import Alignment
from corefviz.formats.files.paths import expand_home
from corefviz.formats.files.reading import read_corpus
from corefviz.model import CorefError, Corpus
from corefviz.state.inputs import Input, Inputs


def read_path(typed: str) -> Input:
    """A file, a folder or a downloaded name. A file manager's "copy as path" adds quotes."""
    path = typed.strip().strip("\"'")
    if not path:
        raise CorefError("type the path of a file or folder, or a downloaded name like gum/test")
    place = locate(path)
    corpus = read_corpus(place)
    is_download = place != expand_home(path)
    return _input(replace(corpus, name=path) if is_download else corpus)


def inputs_of(alignment: Alignment) -> Inputs:
    names = alignment.system_names
    systems = [replace(c, name=name) for name, c in zip(names, alignment.corpora, strict=False)]
    inputs = Inputs()
    for corpus in systems:
        inputs = inputs.appending(_input(corpus))
    if (key := alignment.key) is None:
        return inputs
    gold = replace(_input(key), is_system=False)
    for item in inputs.items:
        if item.path == gold.path and item.corpus.as_key().documents == key.as_key().documents:
            return replace(inputs, key_identity=item.identity)
    return replace(inputs.appending(gold), key_identity=gold.identity)


def salvage(systems: Sources | None, key: Source | None) -> tuple[Inputs, list[str]]:
    """What can be read of arguments that were refused as a whole, and why the rest cannot."""
    errors = []

    def read(source: object) -> Corpus | None:
        try:
            return (
                load(source).corpora[0] if isinstance(source, Corpus | str | os.PathLike) else None
            )
        except CorefError as error:
            errors.append(str(error))
            return None

    corpora = map(read, systems if isinstance(systems, list | tuple) else [systems])
    inputs = Inputs().adding_all(_input(corpus) for corpus in corpora if corpus is not None)
    if (gold := read(key)) is None:
        return inputs, errors
    return inputs.adding_key(replace(_input(gold), is_system=False)), errors


def _input(corpus: Corpus) -> Input:
    return Input(corpus, path=corpus.source and os.path.realpath(corpus.source))

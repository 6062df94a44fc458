"""Running the built-in resolvers on a caller's texts."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping

from tqdm.auto import tqdm

from corefviz.api.sources import warn
from corefviz.datasets.corpora import locate
from corefviz.formats.files.corpora import read_corpus
from corefviz.formats.files.paths import PathLike, expand_home
from corefviz.formats.files.plain_text import is_plain
from corefviz.formats.files.reading import files_at
from corefviz.formats.python_objects import as_list
from corefviz.model import CorefError, Corpus, summarise
from corefviz.resolvers.plain_text.passages import (
    Passage,
    annotated_passage,
    plain_passage,
    plain_passages,
)
from corefviz.resolvers.plain_text.resolving import resolve_passages

Text = Corpus | PathLike | Mapping[str, str]

_BAR = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}<{remaining}"
_SECONDS_WITHOUT_A_BAR = 1


def run_resolvers(texts: Text | Iterable[Text], *, progress: bool = False) -> tuple[Corpus, ...]:
    """Run our three resolvers on plain text. They are small and for English: expect mistakes.

    Args:
        texts: A file or a folder, a dict from names to strings, a `Corpus`, or a list of these.
            Of an annotated file or a `Corpus`, only the text is used.
        progress: Whether to show a progress bar.

    Returns:
        A `Corpus` for each resolver, ready for `merge`, `dashboard` or `write`.

    Example:
        >>> systems = corefviz.run_resolvers({"story": "Mara found a boat. She mended it."})
        >>> [story] = corefviz.merge(systems)
        >>> [[story.text(span) for span in entity] for entity in story.entities]
        [['Mara', 'She'], ['a boat', 'it']]
    """
    sources = as_list(texts)
    for source in sources:
        if isinstance(source, str) and " " in source and not os.path.lexists(expand_home(source)):
            advice = "give the text itself in a dict, as in {'story': text}"
            raise CorefError(f"{source!r:.200}: there is no such file; {advice}")
    outputs, notes = resolve_texts(sources, progress)
    warn(notes)
    return outputs


def resolve_texts(
    texts: Iterable[object], progress: bool
) -> tuple[tuple[Corpus, ...], tuple[str, ...]]:
    """The outputs, and the warnings."""
    passages = [passage for each in texts for passage in _passages(each)]
    if not passages:
        raise CorefError("give at least one text")
    wait = _SECONDS_WITHOUT_A_BAR
    with tqdm(desc="Resolving", total=1, bar_format=_BAR, delay=wait, disable=not progress) as bar:
        outputs, notes = resolve_passages(passages, lambda share: bar.update(share - bar.n))
    return outputs, summarise(notes)


def _passages(source: object) -> Iterator[Passage]:
    if isinstance(source, Mapping):
        for name, text in source.items():
            if not (isinstance(text, str) and is_plain(text)):
                raise CorefError(f"{name}: this is not a string of plain text without annotation")
            yield plain_passage(str(name), text, str(name))
    elif isinstance(source, Corpus):
        yield from (annotated_passage(document, source.origin) for document in source)
    elif not isinstance(source, str | os.PathLike):
        raise CorefError("a text is a path, a dict from names to strings, or a Corpus")
    else:
        place = locate(source)
        plain = plain_passages(files_at(place))
        yield from plain or _passages(read_corpus(place, names_from_files=True))

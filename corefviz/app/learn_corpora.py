"""The corpora that the Learn tab offers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from corefviz.api.sources import Source
from corefviz.datasets.demo import demo_texts
from corefviz.formats.files import read_corpus
from corefviz.model import CorefError, Corpus

_TEST_EVERY = 4


@dataclass(frozen=True)
class CorpusChoice:
    title: str
    caption: str
    load: Callable[[Mapping[str, Any]], tuple[Corpus, Corpus]]
    """From the tab's form to the training and the test documents."""


def corpus_choices(key: Source | None = None) -> dict[str, CorpusChoice]:
    """The first is the default. The key needs two documents or more."""
    demo = CorpusChoice(
        "Demo texts",
        "Model-labelled demo texts",
        lambda _: (demo_texts("train"), demo_texts("test")),
    )
    choices = {"demo": demo, "paths": CorpusChoice("Other files…", "Your files", _read_paths)}
    if key is None:
        return choices
    caption = "Your key, with its documents 1, 5, 9, … held out"
    return {"key": CorpusChoice("Your key", caption, lambda _: _split(key)), **choices}


def _split(source: Source) -> tuple[Corpus, Corpus]:
    key = source if isinstance(source, Corpus) else read_corpus(source)
    train = tuple(document for n, document in enumerate(key) if n % _TEST_EVERY)
    test = key.documents[::_TEST_EVERY]
    return replace(key, documents=train), replace(key, documents=test, notes=())


def _read_paths(form: Mapping[str, Any]) -> tuple[Corpus, Corpus]:
    train, test = form["train"].strip(), form["test"].strip()
    if not train or not test:
        raise CorefError("give a file or a folder to train on, and another to test on")
    return read_corpus(train), read_corpus(test)

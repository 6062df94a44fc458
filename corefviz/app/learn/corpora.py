"""The corpora that the Learn tab offers."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from corefviz.api.sources import Source, join
from corefviz.datasets.corpora import CORPORA, PublicCorpus
from corefviz.datasets.demo import demo_texts
from corefviz.model import CorefError, Corpus

_TEST_EVERY = 4
_HELD_OUT = "with its documents 1, 5, 9, … held out"


@dataclass(frozen=True)
class CorpusChoice:
    title: str
    caption: str
    load: Callable[[str, str], tuple[Corpus, Corpus]]
    """From the two paths in the tab's form to the training and the test documents."""


def corpus_choices(key: Corpus | None = None) -> dict[str, CorpusChoice]:
    """The first is the default. A key is offered if it has two documents or more."""
    choices = {}
    if key is not None and len(key) >= 2:
        choices["key"] = CorpusChoice("Your key", f"Your key, {_HELD_OUT}", lambda *_: _split(key))
    choices["demo"] = CorpusChoice(
        "Demo texts",
        "Model-labelled demo texts",
        lambda *_: (demo_texts("train"), demo_texts("test")),
    )
    choices |= {name: _public(corpus) for name, corpus in CORPORA.items() if corpus.is_downloaded}
    return choices | {"paths": CorpusChoice("Other files…", "Your files", _read_paths)}


def _public(corpus: PublicCorpus) -> CorpusChoice:
    title, folder = corpus.title, corpus.folder
    if not corpus.splits:
        return CorpusChoice(title, f"{title}, {_HELD_OUT}", lambda *_: _split(folder))
    caption = f"{title}, in its official split"
    return CorpusChoice(title, caption, lambda *_: (join(folder / "train"), join(folder / "test")))


def _split(source: Source) -> tuple[Corpus, Corpus]:
    key = join(source)
    train = tuple(document for n, document in enumerate(key) if n % _TEST_EVERY)
    test = key.documents[::_TEST_EVERY]
    return replace(key, documents=train), replace(key, documents=test, repairs=())


def _read_paths(train: str, test: str) -> tuple[Corpus, Corpus]:
    train, test = train.strip(), test.strip()
    if not train or not test:
        raise CorefError("give a file or a folder to train on, and another to test on")
    return join(train), join(test)

"""The built-in demo: original, model-labelled texts, and our resolvers' outputs on them."""

from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from corefviz.formats.files.corpora import read_corpus
from corefviz.model import Corpus

_HERE = Path(__file__).parent
_ILLUSTRATION_SYSTEMS = ("careful", "eager", "hasty")


@dataclass(frozen=True)
class Demo:
    key: Corpus
    systems: tuple[Corpus, ...]


def _built_in(path: Path) -> Corpus:
    """Messages call it by its name, as the user never gave its path. Its labels are no names."""
    corpus = read_corpus(path)
    return replace(corpus, documents=tuple(each.unannotated() for each in corpus), source="")


@cache
def demo_texts(split: str) -> Corpus:
    return _built_in(_HERE / "texts" / split)


def demo() -> Demo:
    """The demo's test texts, and the outputs of three resolvers that never trained on them.

    Returns:
        An object with `.key`, a model-labelled `Corpus`, and `.systems`, a tuple of corpora.

    Example:
        >>> demo = corefviz.demo()
        >>> demo.key.name, len(demo.systems)
        ('key', 3)
    """
    return peers_on_first(None)


@cache
def unequal_demo() -> Demo:
    """The same texts, and four resolvers of unequal strength. Two are given the mentions."""
    from corefviz.resolvers.unequal import run_resolvers

    key = replace(demo_texts("test"), name="key")
    return Demo(key, run_resolvers(demo_texts("train"), key))


@cache
def peers_on_first(count: int | None) -> Demo:
    """`demo` on so many texts, as the first screen need not wait for all."""
    from corefviz.resolvers.peers import Peers

    texts = demo_texts("test")
    key = replace(texts, name="key", documents=texts.documents[:count])
    return Demo(key, Peers.shipped().run(key))


@cache
def illustration() -> Demo:
    """One passage, with three outputs that were written to show every rule."""
    key, *systems = (
        _built_in(_HERE / "illustration" / f"{name}.txt")
        for name in ("key", *_ILLUSTRATION_SYSTEMS)
    )
    return Demo(key, tuple(systems))

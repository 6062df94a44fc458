"""The built-in demo: original, model-labelled texts, and our resolvers' outputs on them."""

from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from corefviz.formats.files import read_corpus
from corefviz.model import Corpus

_HERE = Path(__file__).parent
_ILLUSTRATION_SYSTEMS = ("careful", "eager", "hasty")


@dataclass(frozen=True)
class Demo:
    key: Corpus
    systems: tuple[Corpus, ...]


def _built_in(path: Path) -> Corpus:
    """Messages call it by its name, as the user never gave its path."""
    return replace(read_corpus(path), source="")


@cache
def demo_texts(split: str) -> Corpus:
    return _built_in(_HERE / "texts" / split)


@cache
def demo() -> Demo:
    """The demo's test texts, and the outputs of four resolvers that never trained on them.

    Returns:
        An object with `.key`, a model-labelled `Corpus`, and `.systems`, a tuple of corpora.

    Example:
        >>> demo = corefviz.demo()
        >>> demo.key.name, len(demo.systems)
        ('key', 4)
    """
    from corefviz.resolvers.systems import run_resolvers

    key = replace(demo_texts("test"), name="key")
    return Demo(key, run_resolvers(demo_texts("train"), key))


@cache
def peer_demo(count: int | None = None) -> Demo:
    """The same texts or the first few, and three resolvers that all find their own mentions."""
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

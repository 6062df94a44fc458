"""What a file says about its tokens besides their words and their coreference."""

from collections.abc import Container, Iterable
from dataclasses import dataclass

ROOT = -1


@dataclass(frozen=True)
class Layers:
    """A layer has one value for each token, or none at all if the file lacks it.

    A value that the file leaves blank is the empty string.
    """

    lemmas: tuple[str, ...] = ()
    universal_tags: tuple[str, ...] = ()
    """Parts of speech as in Universal Dependencies, such as PROPN."""
    tags: tuple[str, ...] = ()
    """Parts of speech in the corpus's own set; for English, mostly Penn's, such as NNP."""
    morphology: tuple[str, ...] = ()
    """As in Universal Dependencies, such as Number=Sing|Person=3."""
    heads: tuple[int, ...] = ()
    """The token that each depends on, counted through the document, or ROOT."""
    relations: tuple[str, ...] = ()
    speakers: tuple[str, ...] = ()
    addressees: tuple[str, ...] = ()


def make_layer(cells: Iterable[str], blanks: Container[str] = ("_",)) -> tuple[str, ...]:
    """A file's column as a layer."""
    column = tuple(cells)
    values = {cell: "" if cell in blanks else cell for cell in set(column)}
    return tuple(map(values.__getitem__, column)) if any(values.values()) else ()

"""What a person's answers make of the documents."""

from corefviz.api.sources import Sources
from corefviz.formats.files import PathLike
from corefviz.model import CorefError


def labelled(texts: Sources, store: PathLike) -> None:
    raise CorefError("labelling is not built yet")

"""The dashboard, opened on documents to label."""

from corefviz.api.sources import Sources
from corefviz.formats.files import PathLike
from corefviz.model import CorefError


def label(texts: Sources, store: PathLike) -> None:
    raise CorefError("labelling is not built yet")

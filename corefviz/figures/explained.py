"""A key and a response on one text, for the figure that explains their scores."""

from dataclasses import dataclass

from corefviz.model import Document, Partition, Singletons


@dataclass(frozen=True)
class Explained:
    text: Document
    key: Partition
    response: Partition
    singletons: Singletons
    name: str
    """The response's."""
    signature: str

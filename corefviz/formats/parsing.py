"""From a file's text to its documents, in whichever format it is."""

from dataclasses import replace

from corefviz.formats.format import InputFile
from corefviz.formats.mentions import Repairs
from corefviz.formats.registry import FORMATS, detect
from corefviz.model import CorefError, Document, Original


def parse_text(text: str, default_name: str, repairs: Repairs) -> list[Document]:
    """Each document's `original` names its format."""
    if not text.strip():
        raise CorefError(f"{repairs.source}: the file is empty")
    # Files that were joined keep their byte-order marks.
    text = text.replace("\n\ufeff", "\n")
    found = detect(text)
    if found is None:
        *others, last = (f"{each.label} ({each.hint})" for each in FORMATS.values())
        raise CorefError(f"{repairs.source}, line 1: neither {', '.join(others)} nor {last}")
    return [
        document if document.original else replace(document, original=Original(found.name))
        for document in found.read(InputFile(text, default_name, repairs))
    ]

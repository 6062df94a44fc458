"""The registry of file formats. Each module that it lists defines one, as `FORMAT`."""

from importlib import import_module

from corefviz.formats import conll
from corefviz.formats.format import Format, Sign

_MODULES = (
    "conll",
    "semeval",
    "conllu",
    "jsonlines",
    "spacy",
    "corenlp",
    "stanza",
    "fast_coref",
    "preco",
    "ontonotes_json",
    "crac_json",
    "offsets",
    "booknlp",
    "brat",
    "crac_text",
    "labelled_brackets",
    "markup",
)

FORMATS: dict[str, Format] = {
    each.name: each
    for each in (import_module(f"corefviz.formats.{module}").FORMAT for module in _MODULES)
}
DEFAULT_FORMAT = conll.FORMAT
WRITERS = {name: each.writer for name, each in FORMATS.items() if each.writer}
READABLE_LABELS = {name: each.label for name, each in FORMATS.items()}
WRITABLE_LABELS = {name: READABLE_LABELS[name] for name in WRITERS}
ONE_FILE_LABELS = {name: WRITABLE_LABELS[name] for name, w in WRITERS.items() if not w.companion}


def detect(text: str) -> Format | None:
    """The content tells the format, never the file's name."""
    for sign in Sign:
        for each in FORMATS.values():
            if sign in each.signs and each.signs[sign](text):
                return each
    return None

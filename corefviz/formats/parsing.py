"""From a file's text to its documents. The content tells the format, never the name."""

import re

from corefviz.formats.conll import looks_like_conll, parse_conll
from corefviz.formats.conllu import looks_like_conllu, parse_conllu
from corefviz.formats.jsonlines import looks_like_json, parse_jsonlines
from corefviz.formats.markup import declares_markup, parse_markup
from corefviz.formats.mentions import Repairs
from corefviz.model import CorefError, Document

FORMAT_LABELS = {
    "conll": "CoNLL-2012",
    "semeval": "SemEval-2010",
    "conllu": "CoNLL-U",
    "jsonlines": "jsonlines",
    "markup": "inline markup",
}

_TABLE_ROW = re.compile(r"^\S++\t[^\t\n]*+\t|[ \t](\(\d++\)?|\d++\))$", re.MULTILINE)
_PARSERS = (
    (declares_markup, parse_markup),
    (looks_like_json, parse_jsonlines),
    (looks_like_conll, parse_conll),
    (looks_like_conllu, parse_conllu),
)


def parse_text(text: str, default_name: str, repairs: Repairs) -> list[Document]:
    if not text.strip():
        raise CorefError(f"{repairs.source}: the file is empty")
    # Files that were joined keep their byte-order marks.
    text = text.replace("\n\ufeff", "\n")
    for recognises, parse in _PARSERS:
        if recognises(text):
            return parse(text, default_name, repairs)
    rows = len(_TABLE_ROW.findall(text))
    if rows > 1 and 4 * rows > text.count("\n"):
        raise CorefError(
            f"{repairs.source}, line 1: these rows are neither CoNLL-2012 nor SemEval-2010, which "
            "need a '#begin document' line first, nor CoNLL-U, which has ten columns"
        )
    if "[" not in text and not text.startswith("#"):
        raise CorefError(
            f"{repairs.source}, line 1: neither CoNLL-2012 (it has no '#begin document' line), "
            "CoNLL-U, jsonlines nor inline markup (prose with mentions such as [she|mara], or "
            "under a '# name' line)"
        )
    return parse_markup(text, default_name, repairs)

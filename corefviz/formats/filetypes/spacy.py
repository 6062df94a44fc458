"""spaCy's `Doc.to_json()`, with a group of spans for each entity."""

import re
from typing import Any

from msgspec import Struct, convert, field

from corefviz.formats.parsing.format import Format, InputFile, Sign
from corefviz.formats.parsing.json_fields import refuse_unread_links
from corefviz.formats.parsing.json_records import Entry, first_record_shows, read_records
from corefviz.formats.parsing.offset_units import check_words_are_whole
from corefviz.formats.parsing.prose import CharMention, document_from_text
from corefviz.formats.parsing.span_lists import numbered_pairs
from corefviz.model import Document, listed

_GROUP = re.compile(r"(.+?)_?(-1|None|[0-9]+)")
_USUAL_PREFIX = "coref_clusters"


class _Offsets(Struct):
    start: int
    end: int


class _Doc(Struct):
    text: str
    tokens: list[_Offsets]
    sents: list[_Offsets] = []
    spans: dict[str, list[_Offsets]] = {}
    extensions: dict[str, Any] = field(name="_", default_factory=dict)


def _document(file: InputFile, entry: Entry, name: str) -> Document:
    doc = convert(entry.record, _Doc)
    prefix = file.field or _prefix(doc)
    # fastcoref's component keeps its clusters in an extension.
    pairs = numbered_pairs(doc.extensions.get(prefix) or [], name, file.repairs, entry.line)
    marked = [CharMention(entity, a, b, entry.line) for entity, a, b in pairs] or [
        CharMention(found[2], span.start, span.end, entry.line)
        for group, spans in doc.spans.items()
        if (found := _GROUP.fullmatch(group)) and found[1] == prefix
        for span in spans
    ]
    if not marked and (others := [group for group, spans in doc.spans.items() if spans]):
        raise ValueError(
            f"there is no group {prefix}_N, only {listed(others[:3])}; to read the groups NAME_N, "
            f"give the path as {file.repairs.source}#NAME"
        )
    if not marked:
        refuse_unread_links([entry], ["spans"], file.repairs)
    for _, start, end, *_ in marked:
        if not 0 <= start < end <= len(doc.text):
            raise ValueError(f"{start}-{end} is not within its {len(doc.text):,} characters")
    tokens = [(token.start, token.end) for token in doc.tokens]
    edges = [0, *(edge for token in tokens for edge in token), len(doc.text)]
    if edges != sorted(edges):
        raise ValueError("the tokens do not follow each other within the text")
    known = set(edges)
    check_words_are_whole(doc.text, [(a, b) for _, a, b, *_ in marked if not known >= {a, b}])
    starts = [sentence.start for sentence in doc.sents]
    return document_from_text(name, doc.text, marked, file.repairs, tokens, starts)


def _prefix(doc: _Doc) -> str:
    """The usual one, or else the only other that speaks of whole mentions' coreference."""
    prefixes = {found[1] for found in map(_GROUP.fullmatch, doc.spans) if found}
    likely = {each for each in prefixes if re.search("coref|cluster", each) and "head" not in each}
    return likely.pop() if len(likely) == 1 else _USUAL_PREFIX


FORMAT = Format(
    name="spacy",
    label="spaCy JSON",
    signs={
        Sign.DIALECT: first_record_shows(
            "start", lambda record: "text" in record and isinstance(record["tokens"][0], dict)
        )
    },
    read=lambda file: read_records(file, _document),
    has_fields=True,
)

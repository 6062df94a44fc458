"""xCoRe's output across documents: a mention is its document's number and its two tokens there."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import accumulate

from msgspec import Struct, convert

from corefviz.formats.filetypes.jsonlines import SOURCES, parse_dialect
from corefviz.formats.parsing.format import Format, Sign
from corefviz.formats.parsing.json_records import Entry, Record, looks_like_json, name_and_part

_TRIPLE = re.compile(r'"clusters_token_offsets"\s*+:[\s\[]++\d++\s*+,\s*+\d++\s*+,\s*+\d')


class _Output(Struct):
    tokens: list[list[list[str]]]
    clusters_token_offsets: list[list[tuple[int, int, int]]]


def _translate(entry: Entry) -> Iterator[Record]:
    record, name = entry.record, name_and_part(entry.record)[0]
    # A document is a list of sentences, or just of words.
    given = convert(record.get("tokens"), list[list[str | list[str]]])
    documents = [[own] if any(type(w) is str for w in own) else own for own in given]
    output = convert(record | {"tokens": documents}, _Output)
    lengths = [sum(map(len, own)) for own in output.tokens]
    starts = [0, *accumulate(lengths)]

    def span(document: int, first: int, last: int) -> list[int]:
        if not (0 <= document < len(lengths) and 0 <= first <= last < lengths[document]):
            raise ValueError(f"{[document, first, last]} is not a span of one of its documents")
        return [starts[document] + first, starts[document] + last]

    folder = f"{name}/" * bool(name) or f"line {entry.line}/" * (entry.line > 1)
    yield {
        "doc_key": name,
        "sentences": [sentence for own in output.tokens for sentence in own],
        "clusters": [[span(*own) for own in entity] for entity in output.clusters_token_offsets],
        SOURCES: [
            {"name": f"{folder}document {n}", "start": start, "topic": folder.rstrip("/")}
            for n, start in enumerate(starts[:-1])
        ],
    }


FORMAT = Format(
    name="xcore",
    label="xCoRe across documents",
    signs={Sign.DIALECT: lambda text: looks_like_json(text) and _TRIPLE.search(text)},
    read=partial(parse_dialect, translate=_translate),
)

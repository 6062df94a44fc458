"""The JSON of the CRAC shared tasks. It is jsonlines, but for tokens that are empty nodes."""

from collections import defaultdict
from dataclasses import replace
from itertools import accumulate

from msgspec import convert

from corefviz.formats.crac_text import EMPTY_NODE
from corefviz.formats.format import Format, InputFile, Sign
from corefviz.formats.jsonlines.reader import parse_dialect
from corefviz.formats.loose_brackets import LooseBrackets
from corefviz.formats.records import Entry, Record, first_record_shows
from corefviz.formats.span_lists import inclusive_span
from corefviz.model import Document, is_wordless

_FIELD = "clusters_token_offsets"
_is_crac = first_record_shows(_FIELD, lambda r: "doc_id" in r and "subtoken_map" not in r)


def _parse(file: InputFile) -> list[Document]:
    found: list[LooseBrackets] = []

    def translate(entry: Entry) -> list[Record]:
        tokens = convert(entry.record.get("tokens"), list[str])
        found.append(brackets := _brackets(file, entry, tokens))
        words = [token for token in tokens if not token.startswith(EMPTY_NODE)]
        plain = [[s for s in own if not is_wordless(s)] for own in brackets.partition()]
        return [entry.record | {"tokens": words, _FIELD: plain}]

    return [
        replace(document, entities=own.partition(), mention_layers=own.layers())
        for document, own in zip(parse_dialect(file, translate), found, strict=True)
    ]


def _brackets(file: InputFile, entry: Entry, tokens: list[str]) -> LooseBrackets:
    brackets, ending = LooseBrackets(str(entry.record["doc_id"]), file.repairs), defaultdict(list)
    entities = convert(entry.record.get(_FIELD) or [], list[list[tuple[int, int]]])
    for number, pair in ((n, pair) for n, entity in enumerate(entities) for pair in entity):
        try:
            first, last = inclusive_span(*pair, len(tokens))
        except ValueError as error:
            raise ValueError(f"the span {list(pair)} {error}") from None
        ending[last].append((str(number), first))
    before = list(accumulate((not token.startswith(EMPTY_NODE) for token in tokens), initial=0))
    for place, token in enumerate(tokens):
        if token.startswith(EMPTY_NODE):
            brackets.pass_empty_node(before[place], before[place] - 1 if before[place] else None)
        for entity, first in ending[place]:
            brackets.open(entity, before[first], entry.line)
            brackets.close(entity, before[place + 1] - 1, entry.line)
    return brackets


FORMAT = Format(
    name="crac-json",
    label="CRAC JSON",
    signs={Sign.DIALECT: lambda text: f'"{EMPTY_NODE}' in text and _is_crac(text)},
    read=_parse,
    is_retyped=True,
)

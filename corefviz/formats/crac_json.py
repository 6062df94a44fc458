"""The JSON of the CRAC shared tasks. It is jsonlines, but for tokens that are empty nodes."""

from functools import partial
from itertools import accumulate

from msgspec import convert

from corefviz.formats.crac_text import EMPTY_NODE
from corefviz.formats.format import Format, InputFile, Sign
from corefviz.formats.jsonlines.reader import parse_dialect
from corefviz.formats.records import Entry, Record, first_record_shows
from corefviz.formats.span_lists import inclusive_span

_FIELD = "clusters_token_offsets"
_is_crac = first_record_shows(_FIELD, lambda r: "doc_id" in r and "subtoken_map" not in r)


def _translate(file: InputFile, entry: Entry) -> list[Record]:
    tokens = convert(entry.record.get("tokens"), list[str])
    words_before = list(
        accumulate((not token.startswith(EMPTY_NODE) for token in tokens), initial=0)
    )
    clusters: list[list[list[int]]] = []
    for entity in convert(entry.record.get(_FIELD) or [], list[list[tuple[int, int]]]):
        clusters.append([])
        for pair in entity:
            try:
                first, last = inclusive_span(*pair, len(tokens))
            except ValueError as error:
                raise ValueError(f"the span {list(pair)} {error}") from None
            if words_before[first] < words_before[last + 1]:
                clusters[-1].append([words_before[first], words_before[last + 1] - 1])
            else:
                message = f"the mention {list(pair)} holds only empty nodes, and is left out"
                file.repairs.note("empty mention", entry.line, message)
    words = [token for token in tokens if not token.startswith(EMPTY_NODE)]
    return [entry.record | {"tokens": words, _FIELD: clusters}]


FORMAT = Format(
    name="crac-json",
    label="CRAC JSON",
    signs={Sign.DIALECT: lambda text: f'"{EMPTY_NODE}' in text and _is_crac(text)},
    read=lambda file: parse_dialect(file, partial(_translate, file)),
    is_retyped=True,
)

"""PreCo's JSON. A mention is its sentence, its first token there, and the token after its last."""

from itertools import accumulate
from typing import Any

from msgspec import convert

from corefviz.formats.filetypes.jsonlines import parse_dialect
from corefviz.formats.parsing.format import Format, Sign
from corefviz.formats.parsing.json_fields import with_each_entity
from corefviz.formats.parsing.json_records import Entry, Record, first_record_shows

_FIELD = "mention_clusters"


def _translate(entry: Entry) -> list[Record]:
    sentences = convert(entry.record.get("sentences"), list[list[str]])
    starts = [0, *accumulate(map(len, sentences))]

    def pair(mention: Any) -> Any:
        if not isinstance(mention, list) or len(mention) != 3:
            return mention
        number, first, stop = convert(mention, tuple[int, int, int])
        if not (0 <= number < len(sentences) and 0 <= first < stop <= len(sentences[number])):
            raise ValueError(f"the mention {mention} is not in its sentence")
        return [starts[number] + first, starts[number] + stop - 1]

    record = with_each_entity(entry.record, lambda entity: map(pair, entity))
    if _FIELD in record and "clusters" not in record:
        record["clusters"] = record.pop(_FIELD)
    return [record]


FORMAT = Format(
    name="preco",
    label="PreCo JSON",
    signs={Sign.DIALECT: first_record_shows(_FIELD, lambda r: _FIELD in r and "sentences" in r)},
    read=lambda file: parse_dialect(file, _translate),
    has_fields=True,
)

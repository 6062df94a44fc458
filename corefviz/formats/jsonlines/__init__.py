"""The JSON records of e2e-coref and its successors, which count in tokens."""

from corefviz.formats.format import Format, Sign, Writer
from corefviz.formats.jsonlines.reader import parse_jsonlines
from corefviz.formats.jsonlines.writer import jsonlines_lines, jsonlines_losses
from corefviz.formats.records import looks_like_json

FORMAT = Format(
    name="jsonlines",
    label="jsonlines",
    signs={Sign.OPENING: looks_like_json},
    read=parse_jsonlines,
    writer=Writer(
        (".jsonlines", ".jsonl", ".json"),
        jsonlines_lines,
        cannot_hold=lambda _: set(),
        outdates=jsonlines_losses,
    ),
    has_fields=True,
)

"""fast-coref's jsonlines, whose sentences are wordpiece ids and may take in speakers' names."""

from functools import partial
from itertools import accumulate
from typing import Any

from msgspec import Struct, convert

from corefviz.formats.filetypes.jsonlines import parse_dialect
from corefviz.formats.parsing.format import Format, InputFile, Sign
from corefviz.formats.parsing.json_fields import with_each_entity
from corefviz.formats.parsing.json_records import Entry, Record, first_record_shows


class _Pieces(Struct):
    subtoken_map: list[int] = []
    """Each piece's place in `orig_tokens`."""
    orig_subtoken_map: list[int] = []
    """Each piece's word of the text, or -1 in a speaker's name."""
    orig_tokens: list[str] = []


def _is_fast_coref(record: Record) -> bool:
    return "orig_tokens" in record or type(record["sentences"][0][0]) is int


def _translate(file: InputFile, entry: Entry) -> list[Record]:
    pieces = convert(entry.record, _Pieces)
    word_of = pieces.orig_subtoken_map or pieces.subtoken_map
    if not word_of or max(word_of) < 0:
        raise ValueError("there are wordpiece ids, but no subtoken_map that leads to words")
    count = max(word_of) + 1
    # A speaker's name goes with the word after it.
    later = accumulate((at if at >= 0 else count - 1 for at in reversed(word_of)), min)

    def in_text(pair: Any) -> bool:
        is_name = isinstance(pair, list) and any(
            type(at) is int and 0 <= at < len(word_of) and word_of[at] < 0 for at in pair
        )
        if is_name:
            message = f"the mention {pair} lies in a speaker's name, and is left out"
            file.repairs.note("lost mention", entry.line, message)
        return not is_name

    record = with_each_entity(entry.record, lambda entity: filter(in_text, entity))
    words = {"sentences": [[""] * len(word_of)], "tokens": _words(pieces, count)}
    return [record | words | {"subtoken_map": list(later)[::-1]}]


def _words(pieces: _Pieces, count: int) -> list[str]:
    tokens = pieces.orig_tokens
    if len(tokens) == count or -1 not in pieces.orig_subtoken_map:
        return tokens[:count]
    # A name is one step of subtoken_map, but three tokens with its two markers.
    words, is_name = [], False
    for token in tokens:
        is_name |= token == "[SPEAKER_START]"
        words += [token] * (not is_name)
        is_name &= token != "[SPEAKER_END]"
    if len(words) == count:
        return words
    places = dict(zip(pieces.orig_subtoken_map, pieces.subtoken_map, strict=False))
    return [tokens[at] for word, at in places.items() if word >= 0 and 0 <= at < len(tokens)]


FORMAT = Format(
    name="fast-coref",
    label="fast-coref JSON",
    signs={
        Sign.DIALECT: lambda text: any(
            first_record_shows(field, _is_fast_coref)(text)
            for field in ("subtoken_map", "orig_subtoken_map")
        )
    },
    read=lambda file: parse_dialect(file, partial(_translate, file)),
    has_fields=True,
)

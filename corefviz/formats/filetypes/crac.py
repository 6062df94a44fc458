"""The two formats of the CRAC shared tasks that are not CoNLL-U.

Plain text has a document on each line, as in `her|[e2,[e1] boat|e2]`. The JSON is jsonlines, but
for tokens that are empty nodes.
"""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import accumulate

from msgspec import convert

from corefviz.formats.filetypes.jsonlines import parse_dialect
from corefviz.formats.parsing.format import Format, InputFile, Sign
from corefviz.formats.parsing.json_records import Entry, Record, first_record_shows
from corefviz.formats.parsing.llm_answers import annotated_part
from corefviz.formats.parsing.mentions import LenientBrackets, Repairs
from corefviz.formats.parsing.prose import guess_sentences
from corefviz.formats.parsing.span_lists import inclusive_span
from corefviz.model import Document, is_wordless

EMPTY_NODE = "##"

_ID = r"(?:\w++|(?<=[\[|,])-1\b)"
_BRACKET = re.compile(rf"(\[)?({_ID})(\])?")
_TOKEN = re.compile(rf"(.+?)(\|(?:(?:\[{_ID}\]?|{_ID}\])[,|-]?)++)(.*)")
_MARK = re.compile(rf"[^\s\\]\|\[{_ID}(?:\]|,|\s)")


def _parse_text(file: InputFile) -> list[Document]:
    text = annotated_part(file.text, _MARK, file.repairs)
    lines = [(at, line) for at, line in enumerate(text.split("\n"), 1) if line.strip()]
    name = file.default_name
    return [
        _document(f"{name}-{number}" if number > 1 else name, *line, len(lines), file.repairs)
        for number, line in enumerate(lines, 1)
    ]


def _document(name: str, line: int, text: str, count: int, repairs: Repairs) -> Document:
    words: list[str] = []
    brackets = LenientBrackets(name, repairs)
    for token in text.split():
        found = _TOKEN.fullmatch(token)
        word, marks, rest = found.groups() if found else (token, "", "")
        first = len(words)
        if word.startswith(EMPTY_NODE):
            # The format puts it just after its parent.
            brackets.pass_empty_node(first)
        else:
            words.append(word)
        for opens, entity, closes in _BRACKET.findall(marks):
            if opens:
                brackets.open(entity, first, line)
            if closes:
                brackets.close(entity, len(words) - 1, line)
        # A model may leave out the space before a full stop.
        words += [rest] * bool(rest)
    entities = brackets.partition()
    starts = guess_sentences(words, [span for entity in entities for span in entity])
    return Document(
        name, tuple(words), entities, starts, is_named=count == 1, mention_layers=brackets.layers()
    )


TEXT_FORMAT = Format(
    name="crac-text",
    label="CRAC plain text",
    signs={Sign.LINE: lambda text: "|[" in text and _MARK.search(text)},
    read=_parse_text,
    is_llm_output=True,
)


_FIELD = "clusters_token_offsets"
_is_crac = first_record_shows(_FIELD, lambda r: "doc_id" in r and "subtoken_map" not in r)


def _parse_json(file: InputFile) -> list[Document]:
    found: list[LenientBrackets] = []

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


def _brackets(file: InputFile, entry: Entry, tokens: list[str]) -> LenientBrackets:
    brackets, ending = LenientBrackets(str(entry.record["doc_id"]), file.repairs), defaultdict(list)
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
            brackets.pass_empty_node(before[place])
        for entity, first in ending[place]:
            brackets.open(entity, before[first], entry.line)
            brackets.close(entity, before[place + 1] - 1, entry.line)
    return brackets


JSON_FORMAT = Format(
    name="crac-json",
    label="CRAC JSON",
    signs={Sign.DIALECT: lambda text: f'"{EMPTY_NODE}' in text and _is_crac(text)},
    read=_parse_json,
    is_llm_output=True,
)

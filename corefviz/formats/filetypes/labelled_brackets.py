"""Language models' brackets, with the label after them: `[Tom](#cluster_0)` or `[Tom]_0`."""

import re
from collections.abc import Iterator
from dataclasses import replace
from unicodedata import normalize

from corefviz.formats.parsing import limits
from corefviz.formats.parsing.format import Format, InputFile, Sign
from corefviz.formats.parsing.labels import name_in
from corefviz.formats.parsing.llm_answers import annotated_part
from corefviz.formats.parsing.mentions import ENTITY_TYPE, NO_ID, DocumentList, Repairs, Said
from corefviz.formats.parsing.prose import CharMention, document_from_text
from corefviz.formats.parsing.spelling import quoted
from corefviz.model import Document

_ID = r"[A-Za-z]{0,9}(?:[_ -]|_-)?[0-9]{1,9}"
_LABEL = rf"""
      [ ]?\(\#(?P<anchor>[^()\[\]\n]{{0,60}})\) | \((?P<link>{_ID})\)
    | \\?_(?:\{{(?P<braced>[^{{}}\[\]\n]{{1,60}})\}} | (?P<word>-1\b|[0-9]+|[A-Za-z][A-Za-z0-9_]*))
    | [ ]?\$_\{{?(?P<math>-1|\w{{1,60}})\}}?\$ | [ ]_(?P<apart>[0-9]+)\b
    | (?P<lowered>[₀-₉]+) | <sub>(?P<tagged>-1|\w{{1,60}})</sub>
"""
_MARK = re.compile(rf"\](?:{_LABEL})", re.VERBOSE)
_PIECE = re.compile(rf"(?P<plain>\\[\[\]]) | \[ | \](?:{_LABEL})?", re.VERBOSE)
_OUR_MARK = re.compile(r"\|[^\[\]|\n]{1,80}\]")
_HEADING = re.compile(r"^# ([^\[\]\n]+)$", re.MULTILINE)
_PREFIX = re.compile(r"^((cluster|entity)[\\_ -]*)?0*(?=[0-9])")


def _has_labels(text: str) -> bool:
    """Our own markup may quote one."""
    return len(_MARK.findall(text)) > len(_OUR_MARK.findall(text))


def _parse(file: InputFile) -> list[Document]:
    documents = DocumentList(file.repairs)
    text = annotated_part(file.text, _MARK, file.repairs)
    for name, line, body in _sections(text, file.default_name):
        document = _document(name, body, line, file.repairs)
        assert document.raw
        documents.add(replace(document, raw=replace(document.raw, is_rebuilt=True)), line)
    return documents


def _sections(text: str, default_name: str) -> Iterator[tuple[str, int, str]]:
    """Each one's name, first line and text. Only a file that opens with `# name` has several."""
    before, *rest = _HEADING.split(text)
    if before.strip() or not rest:
        before, rest = "", [default_name, text]
    line = 1 + before.count("\n")
    for name, body in zip(rest[::2], rest[1::2], strict=True):
        if words := body.strip():
            yield name.strip(), line + body.count("\n", 0, body.index(words)), words
        line += body.count("\n")


def _document(name: str, text: str, line: int, repairs: Repairs) -> Document:
    pairs = list(_labelled_pairs(name, text, line, repairs))
    markup = sorted(piece.span() for _, *ends, _ in pairs for piece in ends if piece)
    places, pieces, length, end = {}, [], 0, 0
    for start, stop in markup:
        pieces.append(text[end:start])
        places[start] = length = length + start - end
        end = stop
    marked = [
        CharMention(
            entity, places[opening.start()], places[closing.start()], at, said=_said(closing)
        )
        for entity, opening, closing, at in pairs
        if opening
    ]
    marked.sort(key=lambda mention: mention.start)
    return document_from_text(name, "".join([*pieces, text[end:]]), marked, repairs)


def _labelled_pairs(
    name: str, text: str, line: int, repairs: Repairs
) -> Iterator[tuple[str, re.Match[str] | None, re.Match[str], int]]:
    """Each label's entity, brackets and line. Brackets without a label, as in [sic], are text."""
    opened: list[tuple[re.Match[str], int]] = []
    counted = 0
    for piece in _PIECE.finditer(text):
        line, counted = line + text.count("\n", counted, piece.start()), piece.start()
        if piece[0] == "[":
            opened.append((piece, line))
            limits.check_depth(len(opened), repairs.place(line), name)
        elif not piece["plain"]:
            opening = opened.pop()[0] if opened else None
            start = opening.start() if opening else max(piece.start() - 20, 0)
            words = quoted(text[start : piece.end()])
            if piece.lastgroup is None:
                repairs.note("plain brackets", line, f"{words} has no label, and is read as text")
                continue
            label = _entity(normalize("NFKC", piece[piece.lastgroup]).strip())
            if not opening:
                repairs.note("lost mention", line, f"{words} has no '[', and is no mention")
            elif not label:
                repairs.note("empty label", line, f"{words} has no entity, and is a singleton")
            yield label or f"[{start}]", opening, piece, line
    for opening, line in opened:
        words = quoted(text[opening.start() : opening.start() + 30])
        repairs.note("lost mention", line, f"{words} is never closed, and is no mention")


def _said(closing: re.Match[str]) -> Said:
    return Said(name_in(closing[closing.lastgroup or 0].strip()))


def _entity(label: str) -> str:
    """Empty if it names none. In capitals, a word such as EVENT is a type and no name."""
    if NO_ID.fullmatch(label) or (label.isupper() and ENTITY_TYPE.fullmatch(label)):
        return ""
    return _PREFIX.sub("", label.casefold())


FORMAT = Format(
    name="brackets",
    label="language models' brackets",
    signs={Sign.LINE: _has_labels},
    read=_parse,
    is_llm_output=True,
)

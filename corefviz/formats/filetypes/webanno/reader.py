"""The text and the rows of a TSV file. `columns.py` reads the annotations in them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from corefviz.formats.filetypes.webanno.columns import Columns, Unit, unescaped
from corefviz.formats.parsing.format import InputFile
from corefviz.formats.parsing.offset_units import Utf16
from corefviz.formats.parsing.prose import spaces
from corefviz.formats.parsing.standoff import Standoff
from corefviz.model import CharRange

DECLARATION = re.compile(r"\s*+#FORMAT=WebAnno TSV (3[.\d]*+)")
_ROW = re.compile(r"(\d++-\d++)(\.\d++)?\s++(\d{1,9})-(\d{1,9})[\t ](.*)")
_TEXT = "#Text="


class _Row(NamedTuple):
    id: str
    is_token: bool
    """Or else a part of the last token."""
    begin: int
    end: int
    word: str
    cells: list[str]
    line: int


@dataclass
class _Sentence:
    lines: list[str] = field(default_factory=list)
    rows: list[_Row] = field(default_factory=list)


def parse_webanno(file: InputFile) -> list[Standoff]:
    declared = DECLARATION.match(file.text)
    assert declared
    columns = Columns(file.repairs, repeats_parts=declared[1] < "3.3")
    sentences = list(_sentences(file, columns))
    if not sentences:
        raise file.repairs.error(file.text.count("\n") + 1, "the file ends before its first token")
    pieces, tokens, starts, length, last_end = list[str](), list[CharRange](), [], 0, 0
    for sentence in sentences:
        gap = spaces(last_end, sentence.rows[0].begin)
        gap = gap.replace(" ", "\n", bool(pieces))
        text, places = _placed(sentence, file, is_last=sentence is sentences[-1])
        starts.append(base := length + len(gap))
        for row, (start, end) in zip(sentence.rows, places, strict=True):
            columns.read(Unit(row.id, base + start, base + end, row.line), row.cells)
            if row.is_token:
                tokens.append((base + start, base + end))
                last_end = row.end + len(text) - end
        pieces += [gap, text]
        length = base + len(text)
    marks, links = columns.annotations()
    return [
        Standoff(
            file.default_name,
            "".join(pieces),
            marks=marks,
            links=links,
            chain_layers=columns.chain_layers,
            tokens=tokens,
            sentences=starts,
            is_rebuilt=len(sentences) > 1,
        )
    ]


def _sentences(file: InputFile, columns: Columns) -> Iterator[_Sentence]:
    sentence, number = _Sentence(), 0
    for number, line in enumerate(file.text.split("\n"), 1):
        if line.startswith(_TEXT) or not line.strip():
            if sentence.rows:
                yield sentence
                sentence = _Sentence()
            if line.strip():
                sentence.lines.append(line.removeprefix(_TEXT).rstrip("\t"))
        elif line.lstrip().startswith("#"):
            columns.declare(line.strip())
        elif row := _ROW.fullmatch(line.lstrip()):
            word, *cells = row[5].split("\t") if "\t" in line else row[5].split() or [""]
            if row[2] and not sentence.rows:
                raise file.repairs.error(number, "this part of a token follows no token")
            name, begin, end = row[1] + (row[2] or ""), int(row[3]), int(row[4])
            sentence.rows.append(_Row(name, not row[2], begin, end, word, cells, number))
        else:
            raise file.repairs.error(
                number,
                f"a row must begin with a token's number and offsets, as in '1-2 4-9', and this "
                f"begins {line[:20]!r}",
            )
    if sentence.rows:
        yield sentence
    elif sentence.lines:
        raise file.repairs.error(number, "the file is cut off: its last sentence has no tokens")


def _placed(sentence: _Sentence, file: InputFile, is_last: bool) -> tuple[str, list[CharRange]]:
    """Its text, and each row's characters. Scripts that write TSV often miscount the offsets."""
    written = "\n".join(sentence.lines)
    for text in (unescaped(written), written):
        if places := _places(text, sentence.rows, file):
            if is_last and (rest := text[max(end for _, end in places) :].strip()):
                cause = f"the file is cut off: there is no row for {rest!r:.40}"
                raise file.repairs.error(sentence.rows[-1].line, cause)
            return text, places
    if sentence.lines:
        message = f"the tokens of this sentence are not in its {_TEXT}, so only they are read"
        file.repairs.note("other text", sentence.rows[0].line, message)
    text, end = "", sentence.rows[0].begin
    for row in sentence.rows:
        if row.is_token:
            text, end = text + spaces(end, row.begin) + row.word, row.end
    return text, _places(text, sentence.rows, file)


def _places(text: str, rows: list[_Row], file: InputFile) -> list[CharRange]:
    """Nothing if a token is not in the text."""
    units, base = Utf16(text), rows[0].begin
    places, token, start, end = [], rows[0], 0, 0
    for row in rows:
        if row.is_token:
            counted = units.characters(row.begin - base, row.end - base)[0]
            # Early versions escape tokens, and later ones do not.
            words = (row.word, unescaped(row.word))
            word = next((each for each in words if text.startswith(each, counted)), None)
            if word is None or counted < end or text[end:counted].strip():
                found = [(at, each) for each in words if (at := text.find(each, end)) >= 0]
                if not found:
                    return []
                counted, word = min(found, key=lambda each: each[0])
            token, start, end = row, counted, counted + len(word)
            places.append((start, end))
        elif token.begin <= row.begin <= row.end <= token.end:
            a, b = Utf16(text[start:end]).characters(row.begin - token.begin, row.end - token.begin)
            places.append((min(start + a, end), min(start + b, end)))
        else:
            raise file.repairs.error(row.line, f"{row.begin}-{row.end} is not within its token")
    return places

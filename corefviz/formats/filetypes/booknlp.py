"""BookNLP's `.entities`, with the `.tokens` that it counts in. Both are tables with a header."""

import re
from collections.abc import Iterator, Sequence

from corefviz.formats.parsing.format import Companion, Format, InputFile, Sign
from corefviz.formats.parsing.labels import name_in
from corefviz.formats.parsing.mentions import NO_ID_IN_A_CELL, MentionCollector, Said
from corefviz.formats.parsing.prose import spaces, spell_out
from corefviz.model import CorefError, Document, Layers, make_layer

_ID_COLUMN, _SPAN_COLUMNS = "COREF", ("start_token", "end_token")
_TOKEN_COLUMNS = ("sentence_ID", "token_ID_within_document", "byte_onset", "byte_offset")
"""Despite their names, the last two count characters."""
_LINE_END = re.compile(r"\r\n?|\n")


def _parse(file: InputFile) -> list[Document]:
    assert file.companion
    source, text = file.companion
    words: list[str] = []
    starts: dict[int, int] = {}
    pieces, rows = [], []
    end = 0
    for line, (sentence, number, onset, offset), row in _rows(text, _TOKEN_COLUMNS, source):
        if number != len(words) or "word" not in row:
            raise CorefError(f"{source}, line {line}: this is not the word of token {len(words)}")
        starts.setdefault(sentence, number)
        words.append(row["word"])
        pieces.append((spaces(end, onset), row["word"]))
        rows.append(row)
        end = offset
    mentions = MentionCollector(file.default_name, file.repairs, NO_ID_IN_A_CELL)
    for line, (first, last), row in _rows(file.text, _SPAN_COLUMNS, file.repairs.source):
        if _ID_COLUMN not in row:
            raise file.repairs.error(line, f"a row needs an id under {_ID_COLUMN}")
        said = "".join(row.get("text", "").split()).replace('"', "")
        own = "".join(words[first : last + 1]).replace('"', "")
        if not 0 <= first <= last < len(words) or said not in ("", own):
            raise file.repairs.error(
                line, f"tokens {first}-{last} of {source} are not {row.get('text', 'there')!r:.60}"
            )
        form = {"prop": row["prop"]} if row.get("prop") else None
        about = Said(name_in(row[_ID_COLUMN]), row.get("cat", ""), attributes=form)
        mentions.add(row[_ID_COLUMN], (first, last), line, about)
    layers = Layers(
        lemmas=make_layer(row.get("lemma", "") for row in rows),
        universal_tags=make_layer(row.get("POS_tag", "") for row in rows),
        tags=make_layer(row.get("fine_POS_tag", "") for row in rows),
    )
    entities, sentences, raw = mentions.partition(), tuple(starts.values()), spell_out(pieces)
    book = Document(file.default_name, tuple(words), entities, sentences, layers=layers, raw=raw)
    return [book.annotated_as(mentions.annotation())]


def _rows(
    text: str, columns: Sequence[str], source: str
) -> Iterator[tuple[int, list[int], dict[str, str]]]:
    """Each one's line, its numbers in these columns, and all its cells. Quotes are plain text."""
    lines = [(at, line) for at, line in enumerate(_LINE_END.split(text), 1) if line.strip()]
    if not lines:
        raise CorefError(f"{source}: the file is empty")
    header = lines[0][1].split()
    for at, line in lines[1:]:
        row = dict(zip(header, map(str.strip, line.split("\t")), strict=False))
        try:
            numbers = [int(row[column]) for column in columns]
        except (KeyError, ValueError):
            needed = ", ".join(columns)
            raise CorefError(f"{source}, line {at}: a row needs numbers under {needed}") from None
        yield at, numbers, row


FORMAT = Format(
    name="booknlp",
    label="BookNLP",
    signs={
        Sign.OPENING: lambda text: text.lstrip().startswith("\t".join([_ID_COLUMN, *_SPAN_COLUMNS]))
    },
    read=_parse,
    companion=Companion(".entities", ".tokens", (".quotes", ".supersense", ".book", ".book.html")),
)

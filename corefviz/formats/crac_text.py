"""The CRAC shared tasks' plain text: a document a line, as in `her|[e2,[e1] boat|e2]`."""

import re

from corefviz.formats.answers import annotated_part
from corefviz.formats.format import Format, InputFile, Sign
from corefviz.formats.loose_brackets import LooseBrackets
from corefviz.formats.mentions import Repairs
from corefviz.formats.prose import guess_sentences
from corefviz.model import Document

EMPTY_NODE = "##"

_ID = r"(?:\w++|(?<=[\[|,])-1\b)"
_BRACKET = re.compile(rf"(\[)?({_ID})(\])?")
_TOKEN = re.compile(rf"(.+?)(\|(?:(?:\[{_ID}\]?|{_ID}\])[,|-]?)++)(.*)")
_MARK = re.compile(rf"[^\s\\]\|\[{_ID}(?:\]|,|\s)")


def _parse(file: InputFile) -> list[Document]:
    text = annotated_part(file.text, _MARK, file.repairs)
    lines = [(at, line) for at, line in enumerate(text.split("\n"), 1) if line.strip()]
    name = file.default_name
    return [
        _document(f"{name}-{number}" if number > 1 else name, *line, len(lines), file.repairs)
        for number, line in enumerate(lines, 1)
    ]


def _document(name: str, line: int, text: str, count: int, repairs: Repairs) -> Document:
    words: list[str] = []
    brackets = LooseBrackets(name, repairs)
    for token in text.split():
        found = _TOKEN.fullmatch(token)
        word, marks, rest = found.groups() if found else (token, "", "")
        first = len(words)
        if word.startswith(EMPTY_NODE):
            # The format puts it just after its parent.
            brackets.pass_empty_node(first, first - 1 if first else None)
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


FORMAT = Format(
    name="crac-text",
    label="CRAC plain text",
    signs={Sign.LINE: lambda text: "|[" in text and _MARK.search(text) is not None},
    read=_parse,
    is_retyped=True,
)

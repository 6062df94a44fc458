"""Writing inline markup: as prose if that reads back as the same tokens, and else tokenised."""

import re
from collections.abc import Callable, Iterator, Sequence

from corefviz.formats.brackets import TokenBrackets, brackets_by_token
from corefviz.formats.format import InputFile
from corefviz.formats.markup.reader import TOKENISED, VERSION, parse_markup
from corefviz.formats.mentions import Repairs
from corefviz.model import Document

_SPECIAL = re.compile(r"[\[\]|\\#]")
_SPACE = re.compile(r"\s")


def markup_lines(documents: Sequence[Document]) -> Iterator[str]:
    yield f"#! corefviz-markup {VERSION}"
    for document in documents:
        heading = f"# {_SPACE.sub(' ', document.label)}"
        prose = [heading, *_sentences(document, _escaped, document.spaced)]
        if _reads_back(prose, document):
            yield from prose
        else:
            yield from (heading, TOKENISED, *_sentences(document, _spelled_out, None))
        yield ""


def _sentences(
    document: Document, spell: Callable[[str], str], spaced: tuple[bool, ...] | None
) -> Iterator[str]:
    brackets, none = brackets_by_token(document), TokenBrackets()
    sizes = [len(entity) for entity in document.entities]
    for sentence in document.sentences:
        pieces = []
        for token in sentence:
            here = brackets.get(token, none)
            pieces += [
                " " if token > sentence.start and (not spaced or spaced[token]) else "",
                "[" * len(here.opening + here.whole),
                spell(document.words[token]),
                *(f"|{n + 1}]" if sizes[n] > 1 else "]" for n, _ in here.whole + here.closing),
            ]
        yield "".join(pieces)


def _reads_back(lines: list[str], document: Document) -> bool:
    try:
        [again] = parse_markup(InputFile("\n".join(lines), document.name, Repairs("")))
    except ValueError:
        return False
    return again == document


def _escaped(word: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", word)


def _spelled_out(word: str) -> str:
    return _SPACE.sub(lambda space: rf"\u{{{ord(space[0]):x}}}", _escaped(word)) or r"\u{}"

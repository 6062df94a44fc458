"""Writing CoNLL-U with CorefUD's `Entity=`."""

import re
from collections.abc import Iterator, Sequence

from corefviz.formats.brackets import Bracket, TokenBrackets, brackets_by_token
from corefviz.formats.conll.writer import head_in_sentence, name_with_part, value_at
from corefviz.formats.conllu.reader import split_row
from corefviz.formats.conllu.stanza_chains import ATTRIBUTE as STANZAS_CHAINS
from corefviz.model import Document

_DECLARATION = "# global.Entity = eid-etype-head-other"
_OWN_COMMENT = re.compile(r"#\s*(newdoc|global\.Entity)\b")
_ABOUT_ENTITIES = re.compile(rf"\s*(Entity|Bridge|SplitAnte)=|{STANZAS_CHAINS.pattern}")
_MORE_THAN_SPANS = re.compile(r"[\t|](Bridge=|SplitAnte=|Entity=[^|]*\([^-()|]+-(?!-\d*([()|]|$)))")
_BREAK = re.compile(r"[^\S ]")


def conllu_lines(documents: Sequence[Document]) -> Iterator[str]:
    # CorefUD wants ids to be unique in the file.
    first_entity = 1
    for document in documents:
        yield from _document_lines(document, first_entity)
        first_entity += len(document.entities)


def _document_lines(document: Document, first_entity: int) -> Iterator[str]:
    brackets = brackets_by_token(document)
    original = document.original_in("conllu")
    yield f"# newdoc id = {name_with_part(document)}"
    yield _DECLARATION
    token = 0
    for line in original.lines if original else _fresh_lines(document):
        if not line or line.startswith("#"):
            if not _OWN_COMMENT.match(line):
                yield line
            continue
        *cells, misc = split_row(line)
        attributes = [a for a in misc.split("|") if a != "_" and not _ABOUT_ENTITIES.match(a)]
        if cells[0].isdigit():
            if token in brackets:
                attributes.insert(0, f"Entity={_value(brackets[token], document, first_entity)}")
            token += 1
        yield "\t".join([*cells, "|".join(attributes) or "_"])
    yield ""


def conllu_losses(document: Document) -> str | None:
    original = document.original_in("conllu")
    if original and any(map(_MORE_THAN_SPANS.search, original.lines)):
        return "Bridge=, SplitAnte= and the other fields of Entity="
    return None


def _fresh_lines(document: Document) -> Iterator[str]:
    layers, words = document.layers, document.words
    spaced = (*(document.spaced or [True] * len(words))[1:], True)
    for number, sentence in enumerate(document.sentences, 1):
        if number > 1:
            yield ""
        text = "".join(_cell(words[at]) + " " * spaced[at] for at in sentence).strip()
        yield "# sent_id = " + re.sub(r"\s", "_", f"{document.label}-{number}")
        for role, voices in (("speaker", layers.speakers), ("addressee", layers.addressees)):
            if value_at(voices, sentence.start):
                yield f"# {role} = {_cell(voices[sentence.start])}"
        yield f"# text = {text}"
        for token in sentence:
            tags = (layers.lemmas, layers.universal_tags, layers.tags, layers.morphology)
            cells = [
                str(token - sentence.start + 1),
                words[token],
                *(value_at(layer, token) for layer in tags),
                head_in_sentence(document, sentence, token),
                value_at(layers.relations, token),
                "",
                "" if spaced[token] else "SpaceAfter=No",
            ]
            yield "\t".join(map(_cell, cells))


def _cell(text: str) -> str:
    return _BREAK.sub("_", text).strip() or "_"


def _value(brackets: TokenBrackets, document: Document, first_entity: int) -> str:
    def opened(bracket: Bracket) -> str:
        number, (start, end) = bracket
        heads = document.layers.heads
        outward = (at for at in range(start, end + 1) if heads and not start <= heads[at] <= end)
        return f"(e{first_entity + number}--{next(outward, start) - start + 1}"

    closing = "".join(f"e{first_entity + number})" for number, _ in brackets.closing)
    opening = "".join(map(opened, brackets.opening))
    whole = "".join(f"{opened(bracket)})" for bracket in brackets.whole)
    # CorefUD's validator asks for these two orders.
    return closing + opening + whole if opening else whole + closing

"""Reading CoNLL-U: the tokens and their layers. The mentions are in `Entity=`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from corefviz.formats.filetypes.conll.columns import given_words
from corefviz.formats.filetypes.conll.reader import name_and_part
from corefviz.formats.filetypes.conllu.attributes import (
    Row,
    as_brackets,
    has_offsets,
    raw_text,
    read_empty_node,
    spacing,
    split_row,
)
from corefviz.formats.filetypes.conllu.entities import EntityBrackets
from corefviz.formats.parsing.format import InputFile
from corefviz.formats.parsing.mentions import DocumentList, Repairs
from corefviz.formats.parsing.node_ids import node_at
from corefviz.model import (
    ROOT,
    CorefError,
    Document,
    EmptyNode,
    Layers,
    Node,
    Original,
    make_layer,
)

_ID = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")
_COMMENT = re.compile(
    r"#\s*(newdoc(?:[\s_]+id)?|global\.Entity|speaker|addressee)\s*(?:(?:=|(?<=id):|(?<=id\s))\s*(.*))?"
)
TYPICAL_LINE = re.compile(
    r"^[ \t]*+(# *+(sent_id|newdoc id|global\.Entity) *+=|1(\t[^\t\n]++){9}[ \t]*+$)", re.MULTILINE
)


_UNREAD = re.compile(
    r"[\t|]((?!Entity=|coref_chains=)\w*(?i:coref|cluster|chain|mention|entit|antec)\w*=[^|\s]+)"
    r"|\t([-_|]?\(\w*\d\)?(?:\|\S*)?)[ \t]*$",
    re.MULTILINE,
)
_UNREAD_LINK = re.compile(
    r"[\t|]((?!coref_chains=)\w*(?i:coref|cluster|chain|antec|entity_?id)\w*=[^|\s]+)"
)
_FIRST_OF_STANZA = "# sent_id = 0"


class _Token(NamedTuple):
    row: Row
    line: int
    sentence_start: int
    speaker: str
    addressee: str


@dataclass
class _OpenDocument:
    """A document while its lines are read."""

    name: str
    line: int
    repairs: Repairs
    brackets: EntityBrackets
    header: str = ""
    """Its `# newdoc` line, if it has one."""
    lines: list[str] = field(default_factory=list)
    tokens: list[_Token] = field(default_factory=list)
    multiword: dict[int, tuple[int, Row]] = field(default_factory=dict)
    """By its first token: each multiword token's length and row."""
    empty_nodes: dict[Node, EmptyNode] = field(default_factory=dict)
    last_empty: int = 0
    """The line of the latest empty node."""
    voices: dict[str, str] = field(default_factory=dict)

    def add(self, text: str, line: int) -> None:
        if len(cells := split_row(text)) != len(Row._fields):
            counts = f"{len(Row._fields)} columns, and this one has {len(cells)}"
            raise self.repairs.error(line, f"a CoNLL-U row has {counts}")
        row = Row(*cells)
        found = _ID.fullmatch(row.id)
        if found is None:
            raise self.repairs.error(line, f"{row.id!r:.60} is not a token's number")
        number, kind, at = int(found[1]), found[2], len(self.tokens)
        if kind == ".":
            start = self.tokens[-1].sentence_start if number and self.tokens else at
            if at - start != number or not int(found[3]):
                raise self.repairs.error(line, f"node {row.id} follows no token {number}")
            node = node_at(start, number, int(found[3]))
            self.empty_nodes[node], self.last_empty = read_empty_node(row, start), line
            self.brackets.add_empty_node(node)
            self._read_mentions(row, line, node)
        elif kind == "-":
            length = max(int(found[3]) - number + 1, 1)
            self.multiword[at] = length, row
            if "Entity=" in row.misc:
                raise self.repairs.error(line, "Entity= belongs on the parts of a multiword token")
        else:
            self.tokens.append(self._token(row, number, line))
            self._read_mentions(row, line, (at, 0))

    def _read_mentions(self, row: Row, line: int, node: Node) -> None:
        if "ntity=" in row.misc or "ntity=" in row.feats:
            self.brackets.note_strays(row.feats, row.misc, line)
        if "Entity=" in row.misc:
            self.brackets.read(row.misc, line, node)
        elif "coref_chains=" in row.misc or "-id" in row.misc:
            chains = as_brackets(row.misc)
            if chains is None:
                raise self.repairs.error(
                    line, f"{row.misc!r:.90} has chains unlike Stanza's start-id0"
                )
            for bracket in chains:
                self.brackets.read(f"Entity={bracket}", line, node)
        if "Bridge=" in row.misc or "Split" in row.misc:
            self.brackets.read_relations(row.misc, line)

    def _token(self, row: Row, number: int, line: int) -> _Token:
        if number == 1:
            voices, self.voices = self.voices, {}
            speaker, addressee = voices.get("speaker", ""), voices.get("addressee", "")
            return _Token(row, line, len(self.tokens), speaker, addressee)
        if not self.tokens or int(self.tokens[-1].row.id) != number - 1:
            raise self.repairs.error(line, f"token {number} follows no token {number - 1}")
        return self.tokens[-1]._replace(row=row, line=line)


def parse_conllu(file: InputFile) -> list[Document]:
    documents = DocumentList(file.repairs)
    for draft in _drafts(file.text, file.default_name, file.repairs):
        documents.add(_document(draft), draft.line)
    if not documents:
        raise CorefError(f"{file.repairs.source}: the file has comments but no tokens")
    sizes = {len(entity) for document in documents for entity in document.entities}
    if sizes <= {1} and (found := (_UNREAD_LINK if sizes else _UNREAD).search(file.text)):
        line, cell = file.text.count("\n", 0, found.start()) + 1, found[1] or found[2]
        raise file.repairs.error(
            line,
            f"no {'link' if sizes else 'mention'} was found, but this row has {cell!r:.60}; "
            "coreference must be in the last column, as "
            "CorefUD's Entity= or Stanza's coref_chains=",
        )
    return documents


def _drafts(text: str, default_name: str, repairs: Repairs) -> Iterator[_OpenDocument]:
    def begin(name: str, line: int) -> _OpenDocument:
        return _OpenDocument(name, line, repairs, EntityBrackets(name, repairs, fields))

    fields, finished = "", 0
    draft = begin(default_name, 1)
    since_last_row: list[str] = []
    # Stanza names no document, but counts each one's sentences and chains from 0.
    has_unnamed = "# newdoc" not in text and ("start_char=" in text or "coref_chains=" in text)
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        since_last_row.append(line)
        if line and not line.startswith("#"):
            draft.lines += since_last_row if draft.lines else filter(None, since_last_row)
            since_last_row = []
            draft.add(line, number)
        elif comment := _COMMENT.fullmatch(
            "# newdoc" if has_unnamed and line == _FIRST_OF_STANZA else line
        ):
            key, value = comment[1], comment[2] or ""
            if key.startswith("newdoc"):
                if draft.tokens:
                    finished += 1
                    yield draft
                unnamed = f"{default_name}-{finished + 1}" if finished else default_name
                draft = begin(value or unnamed, number)
                draft.header = line
            elif key == "global.Entity":
                draft.brackets.fields = fields = value
            else:
                draft.voices[key] = value
    if draft.tokens:
        yield draft


def _document(draft: _OpenDocument) -> Document:
    tokens, brackets = draft.tokens, draft.brackets
    if any(token == len(tokens) for token, _ in draft.empty_nodes):
        raise draft.repairs.error(draft.last_empty, "no word follows this empty node")
    rows = [token.row for token in tokens]
    name, part = name_and_part(draft.name)
    words, multiword = given_words(row.form for row in rows), draft.multiword
    raw = raw_text(rows, multiword) if any(words) else None
    is_stanzas = raw is not None and has_offsets(rows, multiword)
    # Without a parser, Stanza hangs each word on the one before.
    has_tree = not is_stanzas or any(row.deprel != "_" for row in rows)
    return Document(
        name,
        words,
        brackets.partition(),
        tuple(token.sentence_start for token in tokens),
        part,
        spaced=None if is_stanzas else spacing(rows, multiword),
        raw=raw,
        mention_layers=replace(brackets.layers(), empty_nodes=draft.empty_nodes),
        original=Original("conllu", draft.header, tuple(draft.lines)),
        entity_ids=brackets.entity_ids(),
        layers=Layers(
            lemmas=make_layer(row.lemma for row in rows),
            universal_tags=make_layer(row.upos for row in rows),
            tags=make_layer(row.xpos for row in rows),
            morphology=make_layer(row.feats for row in rows),
            heads=_heads(tokens, draft.repairs) if has_tree else (),
            relations=make_layer(row.deprel for row in rows),
            speakers=make_layer(token.speaker for token in tokens),
            addressees=make_layer(token.addressee for token in tokens),
        ),
    )


def _heads(tokens: list[_Token], repairs: Repairs) -> tuple[int, ...]:
    def head(token: _Token) -> int:
        if token.row.head in ("0", "_"):
            return ROOT
        found = _ID.fullmatch(token.row.head)
        at = token.sentence_start + int(found[1]) - 1 if found and not found[2] else len(tokens)
        if not 0 <= at < len(tokens) or tokens[at].sentence_start != token.sentence_start:
            raise repairs.error(
                token.line, f"the head, {token.row.head!r}, is no token of this sentence"
            )
        return at

    return () if all(token.row.head == "_" for token in tokens) else tuple(map(head, tokens))

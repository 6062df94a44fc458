"""Reading CoNLL-U: the tokens and their layers. The mentions are in `Entity=`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from corefviz.formats.filetypes.conll.columns import given_words
from corefviz.formats.filetypes.conll.reader import name_and_part
from corefviz.formats.filetypes.conllu.attributes import (
    Form,
    as_brackets,
    has_offsets,
    raw_text,
    read_empty_node,
    spacing,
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
    MentionLayers,
    Node,
    Original,
    make_layer,
)

_ID = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")
_COMMENT = re.compile(
    r"#\s*(newdoc(?:[\s_]+id)?|global\.Entity|speaker|addressee)\s*(?:(?:=|(?<=id):|(?<=id\s))\s*(.*))?"
)
_SIGN = re.compile(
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


class _Row(NamedTuple):
    id: str
    form: str
    lemma: str
    upos: str
    xpos: str
    feats: str
    head: str
    deprel: str
    deps: str
    misc: str


class _Token(NamedTuple):
    row: _Row
    line: int
    sentence_start: int
    speaker: str
    addressee: str


@dataclass
class _OpenDocument:
    """A document while its lines are read."""

    name: str
    line: int
    brackets: EntityBrackets
    header: str = ""
    """Its `# newdoc` line, if it has one."""
    lines: list[str] = field(default_factory=list)
    tokens: list[_Token] = field(default_factory=list)
    multiword: dict[int, tuple[int, _Row]] = field(default_factory=dict)
    """By its first token: each multiword token's length and row."""
    empty_nodes: dict[Node, EmptyNode] = field(default_factory=dict)
    last_empty: int = 0
    """The line of the latest empty node."""
    _voices: dict[str, str] = field(default_factory=dict)

    def note_voice(self, role: str, name: str) -> None:
        self._voices[role] = name

    def add(self, row: _Row, line: int, source: str) -> None:
        found = _ID.fullmatch(row.id)
        if found is None:
            raise CorefError(f"{source}, line {line}: {row.id!r:.60} is not a token's number")
        number, kind, at = int(found[1]), found[2], len(self.tokens)
        if kind == ".":
            start = self.tokens[-1].sentence_start if number and self.tokens else at
            if at - start != number or not int(found[3]):
                raise CorefError(f"{source}, line {line}: node {row.id} follows no token {number}")
            node = node_at(start, number, int(found[3]))
            self.empty_nodes[node], self.last_empty = read_empty_node(row, start), line
            self.brackets.add_empty_node(node)
            self._read_mentions(row, line, source, node)
        elif kind == "-":
            length = max(int(found[3]) - number + 1, 1)
            self.multiword[at] = length, row
            if "Entity=" in row.misc:
                raise CorefError(
                    f"{source}, line {line}: Entity= belongs on the parts of a multiword token"
                )
        else:
            self.tokens.append(self._token(row, number, line, source))
            self._read_mentions(row, line, source, (at, 0))

    def _read_mentions(self, row: _Row, line: int, source: str, node: Node) -> None:
        if "ntity=" in row.misc or "ntity=" in row.feats:
            self.brackets.note_strays(row.feats, row.misc, line)
        if "Entity=" in row.misc:
            self.brackets.read(row.misc, line, node)
        elif "coref_chains=" in row.misc or "-id" in row.misc:
            chains = as_brackets(row.misc)
            if chains is None:
                raise CorefError(
                    f"{source}, line {line}: {row.misc!r:.90} has chains unlike Stanza's start-id0"
                )
            for bracket in chains:
                self.brackets.read(f"Entity={bracket}", line, node)

    def _token(self, row: _Row, number: int, line: int, source: str) -> _Token:
        if number == 1:
            voices, self._voices = self._voices, {}
            speaker, addressee = voices.get("speaker", ""), voices.get("addressee", "")
            return _Token(row, line, len(self.tokens), speaker, addressee)
        if not self.tokens or int(self.tokens[-1].row.id) != number - 1:
            raise CorefError(f"{source}, line {line}: token {number} follows no token {number - 1}")
        return self.tokens[-1]._replace(row=row, line=line)


def looks_like_conllu(text: str) -> bool:
    return _SIGN.search(text) is not None


def parse_conllu(file: InputFile) -> list[Document]:
    documents = DocumentList(file.repairs.source)
    for draft in _drafts(file.text, file.default_name, file.repairs):
        documents.add(_document(draft, file.repairs.source), draft.line)
    if not documents:
        raise CorefError(f"{file.repairs.source}: the file has comments but no tokens")
    sizes = {len(entity) for document in documents for entity in document.entities}
    if sizes <= {1} and (found := (_UNREAD_LINK if sizes else _UNREAD).search(file.text)):
        line, cell = file.text.count("\n", 0, found.start()) + 1, found[1] or found[2]
        raise CorefError(
            f"{file.repairs.place(line)}: no {'link' if sizes else 'mention'} was found, but this "
            f"row has {cell!r:.60}; "
            "coreference must be in the last column, as CorefUD's Entity= or Stanza's coref_chains="
        )
    return documents


def _drafts(text: str, default_name: str, repairs: Repairs) -> Iterator[_OpenDocument]:
    def begin(name: str, line: int) -> _OpenDocument:
        return _OpenDocument(name, line, EntityBrackets(name, repairs, fields))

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
            draft.add(_row(line, number, repairs.source), number, repairs.source)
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
                draft.note_voice(key, value)
    if draft.tokens:
        yield draft


def split_row(line: str) -> list[str]:
    cells = [cell.strip() for cell in line.split("\t")]
    # An editor may have turned tabs into spaces.
    return cells if len(cells) == len(_Row._fields) else line.split()


def _row(line: str, number: int, source: str) -> _Row:
    cells = split_row(line)
    if len(cells) != len(_Row._fields):
        raise CorefError(
            f"{source}, line {number}: a CoNLL-U row has {len(_Row._fields)} columns, "
            f"and this one has {len(cells)}"
        )
    return _Row(*cells)


def _document(draft: _OpenDocument, source: str) -> Document:
    tokens, brackets = draft.tokens, draft.brackets
    if any(token == len(tokens) for token, _ in draft.empty_nodes):
        raise CorefError(f"{source}, line {draft.last_empty}: no word follows this empty node")
    rows = [token.row for token in tokens]
    name, part = name_and_part(draft.name)
    words, forms = given_words(row.form for row in rows), [Form(row.form, row.misc) for row in rows]
    multiword = {at: (n, Form(row.form, row.misc)) for at, (n, row) in draft.multiword.items()}
    raw = raw_text(forms, multiword) if any(words) else None
    is_stanzas = raw is not None and has_offsets(forms, multiword)
    # Without a parser, Stanza hangs each word on the one before.
    has_tree = not is_stanzas or any(row.deprel != "_" for row in rows)
    return Document(
        name,
        words,
        brackets.partition(),
        tuple(token.sentence_start for token in tokens),
        part,
        spaced=None if is_stanzas else spacing(forms, multiword),
        raw=raw,
        mention_layers=MentionLayers(brackets.heads, brackets.types, draft.empty_nodes),
        original=Original("conllu", draft.header, tuple(draft.lines)),
        layers=Layers(
            lemmas=make_layer(row.lemma for row in rows),
            universal_tags=make_layer(row.upos for row in rows),
            tags=make_layer(row.xpos for row in rows),
            morphology=make_layer(row.feats for row in rows),
            heads=_heads(tokens, source) if has_tree else (),
            relations=make_layer(row.deprel for row in rows),
            speakers=make_layer(token.speaker for token in tokens),
            addressees=make_layer(token.addressee for token in tokens),
        ),
    )


def _heads(tokens: list[_Token], source: str) -> tuple[int, ...]:
    def head(token: _Token) -> int:
        if token.row.head in ("0", "_"):
            return ROOT
        found = _ID.fullmatch(token.row.head)
        at = token.sentence_start + int(found[1]) - 1 if found and not found[2] else len(tokens)
        if not 0 <= at < len(tokens) or tokens[at].sentence_start != token.sentence_start:
            raise CorefError(
                f"{source}, line {token.line}: the head, {token.row.head!r}, "
                "is no token of this sentence"
            )
        return at

    return () if all(token.row.head == "_" for token in tokens) else tuple(map(head, tokens))

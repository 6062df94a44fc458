"""Reading CoNLL-2012 and SemEval-2010: a token a line, with brackets in the last column.

Brackets are read in written order. A closing bracket ends its entity's latest open mention, so
mentions of one entity may nest but never cross.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise

from corefviz.formats.filetypes.conll.columns import (
    TokenRow,
    TokenTable,
    given_words,
    is_coreference_only,
    parse_rows,
)
from corefviz.formats.filetypes.conll.layers import (
    addresses_of,
    column_layers,
    empty_nodes,
    sections_of,
)
from corefviz.formats.filetypes.conll.spreadsheets import plain_rows
from corefviz.formats.filetypes.conll.unread import refuse_unread
from corefviz.formats.parsing import limits
from corefviz.formats.parsing.format import InputFile
from corefviz.formats.parsing.labels import name_in, title_in, type_in
from corefviz.formats.parsing.mentions import (
    ENTITY_TYPE,
    NO_ID_IN_A_CELL,
    DocumentList,
    MentionCollector,
    Repairs,
    Said,
)
from corefviz.model import Document, MentionLayers, Node, Original
from corefviz.model.nodes import mention_of

BEGIN = re.compile(r'^[ \t]*"?#[ \t]*begin document(.*)$', re.IGNORECASE | re.MULTILINE)
_END = re.compile(r"[ \t]*#[ \t]*end document", re.IGNORECASE)
_PART = re.compile(r";\s*+(?:part\s*+([0-9]{1,9}))?$", re.IGNORECASE)
_COMMENT = re.compile(r"[ \t]*+#(?!(\w.*[ \t]|[ \t]++)([-_]|[-_|\d]*+[()][-_()|\d]*+)[ \t]*+$)")
"""Not a row whose word or document starts with #, as that ends in a coreference cell."""
_HASHED_LINE = re.compile(r"^[ \t]*+#(?![ \t]*+(?i:begin|end) (?i:document)).*+", re.MULTILINE)
_FIRST_WORD = re.compile(r"^[ \t]*+([^\s#]\S*+)", re.MULTILINE)
_ID = r"[^\W_][^()|*\s]*+"
_BLANKS = ("-", "_", "")
_OPENING = re.compile(r"\([^\W_]")
_UNLINKED = r"-1(?![^()|])|[-_?](?![^()|])"
_BRACKET = re.compile(rf"\(({_ID}|{_UNLINKED})(\))?|({_ID})\)|\|+|[-_]")
_LABELLED_ID = re.compile(r"([A-Za-z]++)-[0-9]++(?:-(.+))?")
"""GUM's: a type, a number and any identity."""
_UNLINKED_END = re.compile(rf"({_UNLINKED})\)")


@dataclass
class _Section:
    """The lines of one document."""

    header: str
    line: int
    tokens: list[tuple[int, str]] = field(default_factory=list)
    sentence_starts: list[int] = field(default_factory=list)


def parse_conll(file: InputFile) -> list[Document]:
    documents = DocumentList(file.repairs)
    rows: list[TokenRow] = []
    table = None
    for section in _sections(plain_rows(file.text), file.repairs):
        document, table = _document(section, file.default_name, file.repairs, table)
        documents.add(document, section.line)
        rows += table.rows
    refuse_unread(documents, rows, file.repairs)
    return documents


def name_and_part(text: str) -> tuple[str, int]:
    """Splits `name; part 002`."""
    ending = _PART.search(text)
    return (text[: ending.start()].strip(), int(ending[1] or 0)) if ending else (text, 0)


def _sections(text: str, repairs: Repairs) -> Iterator[_Section]:
    section, hashed_names = None, _hashed_names(text)
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            if section:
                section.sentence_starts.append(len(section.tokens))
        elif "#" in line and ((begins := BEGIN.match(line)) or _END.match(line)):
            if section:
                yield section
            section = _Section(line.strip(), number) if begins else None
        elif not _COMMENT.match(line) or (
            section
            and (_opening_words(line) in hashed_names or _begins_with_its_name(line, section))
        ):
            if section is None:
                advice = "a '#begin document' line must come before it"
                raise repairs.error(number, f"text outside any document; {advice}")
            section.tokens.append((number, line))
    if section:
        yield section


def _hashed_names(text: str) -> set[str]:
    """The names on rows that look like comments, as those of a file `# 1 draft.txt` do.

    Unlike comments, such rows follow each other, number their tokens, and end in coreference cells.
    They are only commented out if other rows have the same name without the #.
    """
    names = set()
    for before, line in pairwise(_HASHED_LINE.finditer(text)):
        name = _opening_words(line[0])
        if name not in names and before.end() + 1 == line.start():
            rows = before[0].split(), line[0].split()
            a, b = next((pair for pair in zip(*rows, strict=False) if pair[0] != pair[1]), ("", ""))
            counts_up = a.isdecimal() and b.isdecimal() and int(a[-9:]) + 1 == int(b[-9:])
            has_cell = any(is_coreference_only(cells[-1:]) for cells in rows)
            if counts_up and has_cell and name == _opening_words(before[0]):
                names.add(name)
    return names - {f"#{word}" for word in _FIRST_WORD.findall(text)} if names else names


def _opening_words(line: str) -> str:
    """The # and the word after it, without the space between them."""
    return "#" + "".join(line.lstrip(" \t#").split(maxsplit=1)[:1])


def _begins_with_its_name(line: str, section: _Section) -> bool:
    name = _name_in(section.header)[0]
    return name.startswith("#") and name != "#" and line.startswith((f"{name} ", f"{name}\t"))


def _name_in(header: str) -> tuple[str, int]:
    name, part = name_and_part(BEGIN.sub(r"\1", header).strip())
    return name[1:-1] if name.startswith("(") and name.endswith(")") else name, part


def _document(
    section: _Section, default_name: str, repairs: Repairs, before: TokenTable | None
) -> tuple[Document, TokenTable]:
    name, part = _name_in(section.header)
    name = name or default_name
    # Counted before the slower work on the columns, so that a refusal is quick.
    if sum(line.count("(") for _, line in section.tokens) > limits.MOST_MENTIONS:
        count = sum(len(_OPENING.findall(line.split()[-1])) for _, line in section.tokens)
        limits.check_mention_count(count, repairs.place(section.line), name)
    table = parse_rows(section.tokens, section.sentence_starts, name, repairs, before)
    sections = sections_of(table)
    starts = {*table.sentence_starts, *(section.start for section in sections)}
    text = Document(
        name,
        given_words(row.word for row in table.rows),
        sentence_starts=tuple(starts),
        part=part,
        layers=replace(column_layers(table), addresses=addresses_of(table)),
        sections=sections,
        original=Original(table.dialect, section.header, table.prefixes),
        mention_layers=MentionLayers(empty_nodes=empty_nodes(table) or None),
    )
    mentions = _mentions(table, text.label, repairs)
    text = replace(text, entities=mentions.partition(), entity_ids=mentions.entity_ids())
    return text.annotated_as(mentions.annotation()), table


def _marked_rows(table: TokenTable) -> list[tuple[TokenRow, Node, Node]]:
    """With the first and last node of each: brackets on a multiword token take in all of it."""
    rows = [
        (whole.row, (token, 0), (min(token + whole.length, len(table.rows)) - 1, 0))
        for token, whole in table.multiword.items()
    ]
    rows += ((row, node, node) for node, row in table.empty.items())
    rows += (
        (r, (at, 0), (at, 0)) for at, r in enumerate(table.rows) if r.coreference not in _BLANKS
    )
    return sorted(each for each in rows if each[0].coreference not in _BLANKS)


def _mentions(table: TokenTable, document: str, repairs: Repairs) -> MentionCollector:
    mentions = MentionCollector(document, repairs, NO_ID_IN_A_CELL)
    opened: dict[str, list[tuple[int, Node]]] = defaultdict(list)
    for row, first, last in _marked_rows(table):
        for entity_id, opens, closes in _brackets(row, opened, repairs):
            if opens:
                mentions.announce(entity_id)
                opened[entity_id].append((row.line, first))
            if closes:
                if not opened[entity_id]:
                    cause = f"'{entity_id})' closes a mention that was never opened"
                    raise repairs.error(row.line, f"{cause}, in document {document}")
                line, start = opened[entity_id].pop()
                mentions.add(entity_id, mention_of(((start, last),)), line, _said(entity_id))
    unclosed = [(starts[0], entity_id) for entity_id, starts in opened.items() if starts]
    if unclosed:
        (line, _), entity_id = min(unclosed)
        raise repairs.error(
            line, f"'({entity_id}' opens a mention that is never closed, in document {document}"
        )
    return mentions


def _said(entity_id: str) -> Said | None:
    if entity_id.isdecimal():
        return None
    if (found := _LABELLED_ID.fullmatch(entity_id)) and ENTITY_TYPE.fullmatch(found[1]):
        return Said(title_in(found[2] or ""), type_in(found[1]))
    return None if NO_ID_IN_A_CELL.fullmatch(entity_id) else Said(name_in(entity_id))


def _brackets(
    row: TokenRow, opened: Mapping[str, object], repairs: Repairs
) -> Iterator[tuple[str, bool, bool]]:
    """Each bracket's entity id, whether it opens a mention and whether it closes one."""
    cell = row.coreference
    if "(" not in cell and ")" not in cell:
        repairs.note(
            "stray text", row.line, f"the last cell, {cell!r:.60}, has no bracket; read as '-'"
        )
        return
    position = 0
    while position < len(cell):
        # Unless such a mention is open, -1) is a placeholder before 1).
        if opened and (end := _UNLINKED_END.match(cell, position)) and opened.get(end[1]):
            position = end.end()
            yield end[1], False, True
            continue
        match = _BRACKET.match(cell, position)
        if match is None:
            expected = "coreference brackets such as (1, 1), (1) or (1|(2)"
            raise repairs.error(row.line, f"the last cell, {cell!r:.60}, is not {expected}")
        position = match.end()
        if match[1] or match[3]:
            yield match[1] or match[3], bool(match[1]), bool(match[2] or match[3])

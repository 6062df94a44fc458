"""brat's standoff: `X.ann` marks ranges of characters in `X.txt`, and relations between them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, count, filterfalse
from typing import NamedTuple

from corefviz.formats.parsing.format import Companion, Format, InputFile, Sign, Writer
from corefviz.formats.parsing.labels import PercentEscapes, type_in
from corefviz.formats.parsing.mentions import NO_ID, Said
from corefviz.formats.parsing.offset_units import (
    Quote,
    check_words_are_whole,
    first_mismatch,
    fitting_count,
    words_at,
)
from corefviz.formats.parsing.prose import (
    CharMention,
    document_from_text,
    raw_text_of,
    visible_pieces,
    without_own_characters,
)
from corefviz.model import CharRange, CorefError, Document, Span, listed

_PIECES = r"[0-9]{1,9} [0-9]{1,9}(?:;[0-9]{1,9} [0-9]{1,9})*+"
_MENTION = re.compile(rf"(T\w++)\s++(\S++) ({_PIECES})(?:\s(.*))?")
_RELATION = re.compile(r"(?:R\w++|\*\w*+)\s++(\S++)((?: ++(?:\w++:)?\w++){2,}+)")
_OTHER = re.compile(r"[EAMN#]\w*+\s")
_ANY_MENTION = re.compile(rf"^T\w++\t\S++ {_PIECES}\t", re.MULTILINE)
_LINE = re.compile(r"\S(?:[^\r\n]*\S)?")
_COREFERENCE = re.compile(r"co-?_?ref|ident|same|equiv|alias|anaph|anteced|cataph", re.IGNORECASE)
_ENTITY_ID = re.compile(r"(?i:cluster|chain|co-?ref(?!\w*type)|group|^(entity|set)?_?id$|^entity$)")
_ENTITY_NOTE = re.compile(r"(?i:(cluster|chain|coref|entity|id|e|c)\W*_?)?\d+")
_NEAR_MISS = re.compile(r"bridg|split|near|quasi|non|assoc", re.IGNORECASE)
_NO_LINK = re.compile(r"bridg|split", re.IGNORECASE)
_ABOUT_A_MENTION = re.compile(r"([AMN#])\w*+\s++(\S++)\s++(T\w++)(?:\s++(.*))?")
_WORD, _BREAK_CODE = PercentEscapes(r"\s"), "%(?:0[9A-D]|25)"
_ENTRY, _OWN_ENTRY = "reference", "Name:"
"""The attribute that keeps a normalisation's entry in a database, and what stands in for one."""


class _Mention(NamedTuple):
    kind: str
    pieces: list[CharRange]
    words: str
    line: int


class _Relation(NamedTuple):
    kind: str
    members: list[str]
    line: int


def _parse(file: InputFile) -> list[Document]:
    mentions, relations, others = _annotations(file)
    text, quotes = _counted(file, list(mentions.values()))
    linked = defaultdict(list)
    links = _coreference(relations, file)
    for _, (first, *rest), line in links:
        if unknown := [each for each in (first, *rest) if each not in mentions]:
            raise file.repairs.error(line, f"there is no mention {unknown[0]}")
        for other in rest:
            linked[first].append(other)
            linked[other].append(first)
    if not linked:
        _refuse_other_links(mentions, list(chain(*map(_references, others))), file)
    entities: dict[str, str] = {}
    for name in mentions:
        waiting = [name]
        while waiting:
            if (member := waiting.pop()) not in entities:
                entities[member] = name
                waiting += linked[member]
    marked, kinds = [], {each.kind for each in links}
    said = _said(mentions, [each for each in relations if each.kind not in kinds], others)
    for (name, (*_, line)), (pieces, _) in zip(mentions.items(), quotes, strict=True):
        starts, ends = (sorted(own) for own in zip(*pieces, strict=True))
        gaps = tuple((a, b) for a, b in zip(ends, starts[1:], strict=False) if a < b)
        marked.append(CharMention(entities[name], starts[0], ends[-1], line, gaps, said[name]))
    return [document_from_text(file.default_name, text, marked, file.repairs)]


def _annotations(file: InputFile) -> tuple[dict[str, _Mention], list[_Relation], list[str]]:
    """The mentions, the relations, and the other lines."""
    mentions: dict[str, _Mention] = {}
    relations, others, last = [], [], ""
    for number, line in enumerate(map(str.strip, file.text.split("\n")), 1):
        if found := _MENTION.fullmatch(line):
            if found[1] in mentions:
                raise file.repairs.error(number, f"{found[1]} is defined twice")
            pieces = [(int(a), int(b)) for a, b in map(str.split, found[3].split(";"))]
            last = found[1]
            mentions[last] = _Mention(found[2], pieces, found[4] or "", number)
        elif line and last and "\t" not in line and _goes_on(mentions[last], line):
            mentions[last] = mentions[last]._replace(words=f"{mentions[last].words} {line}")
        elif found := _RELATION.fullmatch(line):
            members = [each.rpartition(":")[2] for each in found[2].split()]
            relations.append(_Relation(found[1], members, number))
        elif _OTHER.match(line):
            others.append(line)
        elif line:
            raise file.repairs.error(
                number, f"{line!r:.60} is no line of brat's; correct or remove it"
            )
    return mentions, relations, others


def _goes_on(mention: _Mention, line: str) -> bool:
    """Some converters copy the line breaks in a mention's words."""
    return 0 < len(mention.words) <= sum(end - start for start, end in mention.pieces) - len(line)


def _said(
    mentions: dict[str, _Mention], relations: list[_Relation], lines: list[str]
) -> dict[str, Said]:
    """Notes are comments, and the words of a normalisation are a name."""
    names, notes = {}, defaultdict(list)
    links: dict[str, list[tuple[str, str]]] = defaultdict(list)
    attributes: dict[str, dict[str, str]] = defaultdict(dict)
    for found in filter(None, map(_ABOUT_A_MENTION.fullmatch, lines)):
        sort, kind, mention, rest = found.groups("")
        if sort == "#":
            notes[mention].append(_running_text(rest))
        elif sort == "N":
            entry, name = (*rest.split(maxsplit=1), "", "")[:2]
            names[mention] = _running_text(name)
            if not entry.startswith(_OWN_ENTRY):
                attributes[mention][_ENTRY] = _WORD.read(entry)
        else:
            attributes[mention][_WORD.read(kind)] = _WORD.read(rest)
    for kind, (first, *antecedents), _ in relations:
        links[first] += [(_WORD.read(kind), each) for each in antecedents]
    return {
        key: Said(
            names.get(key, ""),
            type_in(_WORD.read(mention.kind)),
            "\n".join(notes[key]),
            attributes[key],
            links[key],
            key,
        )
        for key, mention in mentions.items()
    }


def _running_text(written: str) -> str:
    """Only our own escapes are undone, as a note may quote a web address."""
    return re.sub(_BREAK_CODE, lambda code: _WORD.read(code[0]), written)


def _on_one_line(text: str) -> str:
    return re.sub(rf"[\t-\r]|(?={_BREAK_CODE})%", lambda found: f"%{ord(found[0]):02X}", text)


def _references(line: str) -> list[str]:
    """Other ids of entities, such as a database's entries."""
    _, kind, *rest = [*line.split(), ""]
    if line.startswith("N"):
        return rest[1:2]
    if line.startswith("E"):
        return [kind.partition(":")[0]] * len(rest) * bool(_COREFERENCE.search(kind))
    value = " ".join(rest[1:]).strip()
    is_id = _ENTITY_NOTE.fullmatch(value) if line.startswith("#") else _ENTITY_ID.search(kind)
    return [f"{kind} {value}"] if is_id and not NO_ID.fullmatch(value) else []


def _counted(file: InputFile, mentions: list[_Mention]) -> tuple[str, Sequence[Quote]]:
    """The text, and the mentions in its characters. Offsets may count a byte-order mark."""
    assert file.companion
    source, text = file.companion
    quotes: Sequence[Quote] = [Quote(each.pieces, each.words) for each in mentions]
    if counting := fitting_count(text, quotes) or fitting_count(f"\ufeff{text}", quotes):
        text, quotes = counting.text, counting.quotes
    if odd := first_mismatch(text, quotes):
        raise file.repairs.error(
            mentions[quotes.index(odd)].line,
            f"{source} has {words_at(text, odd)!r:.60} at these offsets, not {odd.words!r:.60}; "
            "correct this line, or give the text as it was annotated",
        )
    try:
        check_words_are_whole(
            text, [own for each in quotes if not each.words for own in each.pieces]
        )
    except ValueError as error:
        raise CorefError(f"{file.repairs.source}: {error}") from None
    return text, quotes


def _coreference(relations: list[_Relation], file: InputFile) -> list[_Relation]:
    """Those that the user names, or whose name speaks of coreference, or else the only kind."""
    lines = {each.kind: each.line for each in reversed(relations)}
    kinds = sorted(filterfalse(_NO_LINK.search, lines))
    advice = f"to choose, give the path as {file.repairs.source}#NAME"
    chosen = list(filter(_is_coreference, kinds))
    if file.field:
        return [each for each in relations if each.kind in file.field.split(",")]
    if not chosen and len(kinds) > 1:
        cause = f"any of the relations {listed(kinds)} may be coreference"
        raise CorefError(f"{file.repairs.source}: {cause}; {advice}")
    for kind in kinds:
        if kind not in chosen:
            role = "is left out of the coreference" if chosen else "is taken for coreference"
            file.repairs.note(
                "other relation", lines[kind], f"the relation {kind} {role}; {advice}"
            )
    return [each for each in relations if each.kind in (chosen or kinds)]


def _is_coreference(kind: str) -> bool:
    return bool(_COREFERENCE.search(kind)) and not _NEAR_MISS.search(kind)


def _refuse_other_links(
    mentions: dict[str, _Mention], references: list[str], file: InputFile
) -> None:
    numbered = (mention.kind for mention in mentions.values() if mention.kind[-1].isdigit())
    for label, times in Counter([*numbered, *references]).items():
        if times > 1:
            raise CorefError(
                f"{file.repairs.source}: no link was found, but {times} mentions share {label}; "
                "coreference must be relations (R) or equivalences (*)"
            )


def _lines(documents: Sequence[Document]) -> Iterator[str]:
    [document] = documents
    raw = raw_text_of(document)
    numbers = {span: number for number, span in enumerate(document.mentions, 1)}
    for span, number in numbers.items():
        # An annotation takes one line, so brat splits a mention at each line end.
        lines = (_LINE.finditer(raw.text, *piece) for piece in visible_pieces(raw, span))
        pieces = [line.span() for line in chain.from_iterable(lines)]
        offsets = ";".join(f"{start} {end}" for start, end in pieces)
        kind = _WORD.write(document.mention_layers.types.get(span, "Mention"))
        yield f"T{number}\t{kind} {offsets}\t{words_at(raw.text, Quote(pieces))}"
    for entity in document.entities:
        if len(entity) > 1:
            yield "*\tCoreference " + " ".join(f"T{numbers[span]}" for span in entity)
    counters: dict[str, Iterator[int]] = defaultdict(lambda: count(1))
    for sort, line in _annotation(document, numbers):
        yield f"{sort}{next(counters[sort])}\t{line}"


def _annotation(document: Document, numbers: dict[Span, int]) -> Iterator[tuple[str, str]]:
    """Each line's letter, and what follows its id."""
    layers, has_links = document.mention_layers, len(numbers) > len(document.entities)
    for number, entity in enumerate(document.entities, 1):
        name = _on_one_line(document.given_name(entity) or "")
        for span in entity:
            mention, attributes = f"T{numbers[span]}", dict(layers.attributes.get(span, {}))
            entry = attributes.pop(_ENTRY) if ":" in attributes.get(_ENTRY, "") else ""
            if entry or (name and span == entity[0]):
                entry = _WORD.write(entry) or f"{_OWN_ENTRY}{number}"
                yield "N", f"Reference {mention} {entry}\t{name}"
            for key, value in attributes.items():
                yield "A", f"{_WORD.write(key)} {mention} {_WORD.write(value)}".rstrip()
            if comment := layers.comments.get(span):
                yield "#", f"AnnotatorNotes {mention}\t{_on_one_line(comment)}"
            for kind, other in layers.relations.get(span, ()):
                # Any other would be read as coreference.
                if _NO_LINK.search(kind) or (has_links and not _is_coreference(kind)):
                    yield "R", f"{_WORD.write(kind)} Arg1:{mention} Arg2:T{numbers[other]}"


FORMAT = Format(
    name="brat",
    label="brat",
    signs={Sign.LINE: _ANY_MENTION.search},
    read=_parse,
    writer=Writer(
        (".ann",),
        _lines,
        cannot_hold=without_own_characters,
        holds_tokens=False,
        holds_gaps=True,
        holds_one_document=True,
        companion=lambda document: raw_text_of(document).text,
    ),
    companion=Companion(".ann", ".txt", (".conf",)),
    has_fields=True,
)

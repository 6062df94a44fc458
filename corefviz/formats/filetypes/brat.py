"""brat's standoff: `X.ann` marks ranges of characters in `X.txt`, and relations between them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from corefviz.formats.parsing.format import Companion, Format, InputFile, Sign, Writer
from corefviz.formats.parsing.mentions import NO_ID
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
from corefviz.model import CharRange, CorefError, Document, listed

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
    mentions, relations, references = _annotations(file)
    text, quotes = _counted(file, list(mentions.values()))
    linked = defaultdict(list)
    for _, (first, *others), line in _coreference(relations, file):
        if unknown := [each for each in (first, *others) if each not in mentions]:
            raise file.repairs.error(line, f"there is no mention {unknown[0]}")
        for other in others:
            linked[first].append(other)
            linked[other].append(first)
    if not linked:
        _refuse_other_links(mentions, references, file)
    entities: dict[str, str] = {}
    for name in mentions:
        waiting = [name]
        while waiting:
            if (member := waiting.pop()) not in entities:
                entities[member] = name
                waiting += linked[member]
    marked = []
    for (name, (*_, line)), (pieces, _) in zip(mentions.items(), quotes, strict=True):
        starts, ends = (sorted(own) for own in zip(*pieces, strict=True))
        gaps = tuple((a, b) for a, b in zip(ends, starts[1:], strict=False) if a < b)
        marked.append(CharMention(entities[name], starts[0], ends[-1], line, gaps))
    return [document_from_text(file.default_name, text, marked, file.repairs)]


def _annotations(file: InputFile) -> tuple[dict[str, _Mention], list[_Relation], list[str]]:
    """The mentions, the relations, and other ids of entities, such as a database's entries."""
    mentions: dict[str, _Mention] = {}
    relations, references, last = [], [], ""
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
            references += _references(line)
        elif line:
            raise file.repairs.error(
                number, f"{line!r:.60} is no line of brat's; correct or remove it"
            )
    return mentions, relations, references


def _goes_on(mention: _Mention, line: str) -> bool:
    """Some converters copy the line breaks in a mention's words."""
    return 0 < len(mention.words) <= sum(end - start for start, end in mention.pieces) - len(line)


def _references(line: str) -> list[str]:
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
    kinds, advice = sorted(lines), f"to choose, give the path as {file.repairs.source}#NAME"
    chosen = [kind for kind in kinds if _COREFERENCE.search(kind) and not _NEAR_MISS.search(kind)]
    if file.field:
        return [each for each in relations if each.kind in file.field.split(",")]
    if not chosen and len(kinds) > 1:
        cause = f"any of the relations {listed(kinds)} may be coreference"
        raise CorefError(f"{file.repairs.source}: {cause}; {advice}")
    for kind in kinds:
        if kind not in chosen:
            role = "is left out, as no coreference" if chosen else "is taken for coreference"
            file.repairs.note(
                "other relation", lines[kind], f"the relation {kind} {role}; {advice}"
            )
    return [each for each in relations if each.kind in (chosen or kinds)]


def _refuse_other_links(
    mentions: dict[str, _Mention], references: list[str], file: InputFile
) -> None:
    numbered = (mention.kind for mention in mentions.values() if mention.kind[-1].isdigit())
    for label, count in Counter([*numbered, *references]).items():
        if count > 1:
            raise CorefError(
                f"{file.repairs.source}: no link was found, but {count} mentions share {label}; "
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
        yield f"T{number}\tMention {offsets}\t{words_at(raw.text, Quote(pieces))}"
    for entity in document.entities:
        if len(entity) > 1:
            yield "*\tCoreference " + " ".join(f"T{numbers[span]}" for span in entity)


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
        companion=lambda document: raw_text_of(document).text,
    ),
    companion=Companion(".ann", ".txt", (".conf",)),
    has_fields=True,
)

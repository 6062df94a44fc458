"""Our inline markup, for texts that people type: `[Mara|m] mended [[her|m] boat] on [Monday].`

Mentions that share a label corefer, and one without a label is a singleton. A line `# name` begins
a document. A backslash makes the next character plain text. After a line `#! tokenised`, the
document is split only at spaces and brackets, and each line is a sentence. A document is written
as prose if that reads back as the same tokens, and else tokenised.

A label also names its entity, unless it is a mere index. Labels link as they are typed, so the
escapes in them, and the `#2` that tells namesakes apart, matter only for the name.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from corefviz.formats.parsing import limits
from corefviz.formats.parsing.brackets import TokenBrackets, brackets_by_token, crossing
from corefviz.formats.parsing.format import Format, InputFile, Sign, Writer
from corefviz.formats.parsing.labels import typed_name
from corefviz.formats.parsing.mentions import DocumentList, MentionCollector, Repairs, Said
from corefviz.formats.parsing.prose import WORD
from corefviz.model import CorefError, Document, Original

VERSION = 1
TOKENISED = "#! tokenised"

_VERSION_LINE = re.compile(r"#!\s*corefviz-markup\s+(\S+)\s*")
_NO_LABEL = re.compile("")
"""In version 1, which is frozen, every label links: even `-1` or `none`."""
_NAME_EDGES = re.compile(r"^[#\s]+|(?<![#\s])[#\s]+$")
_PART = re.compile(r"\s\(part ([0-9]{1,9})\)$")
_BRACKETS = r"""
      (?P<open>\[)
    | (?P<close>(?:\|\s*+(?P<label>[^\[\]|]++))?\])
    | (?P<bar>\|)
"""
_ESCAPE = re.compile(r"\\u\{([0-9a-f]{0,4})\}|\\(\S)")
_NAMESAKE = re.compile(r"(?<!\\)#[0-9]+$")
_NOT_IN_A_LABEL = re.compile(r"[\[\]|\\\x00-\x1f]|[^\S ]|^ | $")
_TOKENISED_PIECE = re.compile(rf"{_BRACKETS} | (?P<word>(?:\\\S|[^\s\[\]|])++)", re.VERBOSE)
_PIECE = re.compile(rf"{_BRACKETS} | (?P<word>\\\S | {WORD})", re.VERBOSE)
_TABLE_ROW = re.compile(r"^\S++\t[^\t\n]*+\t|[ \t](\(\d++\)?|\d++\))$", re.MULTILINE)
_LABEL_OUTSIDE = re.compile(r"\d|_\w|[({]\w+[)}]")
_OTHER_LABEL = re.compile(
    r"""
      \][ ]?[-\#^@:/=<({]{1,3}(\w{1,20})[>)}\]] | \][ ]?[-\#^@:/=]?([A-Za-z]?\d{1,4})\b
    | \[\#?([A-Za-z]{0,9}_?\d{1,4})\b | \b([A-Za-z]{0,9}_?\d{1,4})[>)}]?\]
    | [:=\#@/][ ]?(\w{1,20})\] | [})]_\{?(\d{1,4}) | \]([⁰¹²³⁴-⁹]+)
    """,
    re.VERBOSE,
)
_SENTENCE_END = re.compile(r"""[.?!]["'”’)]*$""")
_SENTENCE_START = re.compile(r"""[\["'“‘(]*(\w)""")


@dataclass
class _Draft:
    mentions: MentionCollector
    line: int
    words: list[str] = field(default_factory=list)
    spaced: list[bool] = field(default_factory=list)
    part: int = 0
    is_tokenised: bool = False
    space_is_due: bool = True
    sentence_starts: list[int] = field(default_factory=list)
    opened: list[tuple[int, int]] = field(default_factory=list)
    """The first token and the line of each mention that is still open."""


def may_be_markup(text: str) -> bool:
    """Not if it is a table, such as CoNLL that has lost its first line."""
    rows = len(_TABLE_ROW.findall(text))
    is_table = rows > 1 and 4 * rows > text.count("\n")
    return not is_table and ("[" in text or text.startswith("#"))


def parse_markup(file: InputFile) -> list[Document]:
    def begin(name: str, line: int, part: int = 0) -> _Draft:
        return _Draft(MentionCollector(name, file.repairs, _NO_LABEL), line, part=part)

    limits.check_running_text(file.text, file.repairs.source)
    drafts = [begin(file.default_name, 1)]
    for number, line in enumerate(file.text.split("\n"), 1):
        where = f"{file.repairs.source}, line {number}"
        if version := _VERSION_LINE.fullmatch(line):
            if version[1] != str(VERSION):
                raise CorefError(
                    f"{where}: this is markup version {version[1]}, and this corefviz reads "
                    f"version {VERSION}; upgrade corefviz"
                )
        elif line.strip() == TOKENISED:
            drafts[-1].is_tokenised = True
        elif line.startswith("#"):
            name, part = _NAME_EDGES.sub("", line) or file.default_name, 0
            if ending := _PART.search(name):
                name, part = name[: ending.start()], int(ending[1])
            drafts.append(begin(name, number, part))
        else:
            _read_line(line, number, where, drafts[-1])
    if not drafts[0].words and not drafts[0].opened:
        del drafts[0]
    documents = DocumentList(file.repairs)
    for draft in drafts:
        documents.add(_finish(draft, file.repairs), draft.line)
    if not _VERSION_LINE.match(file.text):
        _refuse_other_labels(file, documents)
    return documents


def _refuse_other_labels(file: InputFile, documents: list[Document]) -> None:
    """Without a link, ids that recur at brackets show a way of marking that we do not know."""
    entities = [entity for document in documents for entity in document.entities]
    if any(len(entity) > 1 for entity in entities):
        return
    labels = list(_OTHER_LABEL.finditer(file.text))
    ids = [label[label.lastindex or 0] for label in labels]
    if len(set(ids)) < len(ids) and 3 * len(ids) > len(entities):
        line = file.text.count("\n", 0, labels[0].start()) + 1
        raise file.repairs.error(
            line,
            f"no link was found, but {labels[0][0]!r} looks like an entity's label; write "
            "[she|1], [she]_1 or [she](#cluster_1)",
        )


def _read_line(line: str, number: int, where: str, draft: _Draft) -> None:
    # A mention that runs over a line break shows that the text is merely wrapped.
    if draft.is_tokenised or not draft.opened:
        draft.sentence_starts.append(len(draft.words))
    for piece in (_TOKENISED_PIECE if draft.is_tokenised else _PIECE).finditer(line):
        if not (draft.is_tokenised or draft.opened) and _starts_sentence(
            line, piece.start(), draft.words
        ):
            draft.sentence_starts.append(len(draft.words))
        draft.space_is_due |= piece.start() == 0 or line[piece.start() - 1].isspace()
        if piece["open"]:
            draft.opened.append((len(draft.words), number))
            limits.check_depth(len(draft.opened), where, draft.mentions.document)
        elif piece["close"]:
            if not piece["label"] and _LABEL_OUTSIDE.match(line, piece.end()):
                raise CorefError(f"{where}: a label goes inside the brackets, as in [she|1]")
            _close_mention(piece["label"], where, draft)
        elif piece["bar"]:
            raise CorefError(
                rf"{where}: '|' must be followed by a label and ']', as in [she|mara]; "
                r"write \| for a plain bar"
            )
        else:
            draft.words.append(_ESCAPE.sub(_unescaped, piece["word"]))
            draft.spaced.append(draft.space_is_due)
            draft.space_is_due = False
            limits.check_token_count(len(draft.words), where, draft.mentions.document)


def _unescaped(escape: re.Match[str]) -> str:
    if escape[2]:
        return escape[2]
    character = chr(int(escape[1], 16)) if escape[1] else ""
    # Only spaces need a code. Others could be half a character.
    return character if not character or character.isspace() else escape[0]


def _starts_sentence(line: str, position: int, words: list[str]) -> bool:
    if position == 0 or not line[position - 1].isspace():
        return False
    last_marks = "".join(word if len(word) == 1 else "w" for word in words[-3:])
    start = _SENTENCE_START.match(line, position)
    return bool(_SENTENCE_END.search(last_marks) and start and not start[1].islower())


def _close_mention(label: str | None, where: str, draft: _Draft) -> None:
    if not draft.opened:
        raise CorefError(rf"{where}: ']' closes no mention; write \] for a plain bracket")
    start, line = draft.opened.pop()
    if start == len(draft.words):
        raise CorefError(f"{where}: a mention has no words")
    span = (start, len(draft.words) - 1)
    entity = label.strip().casefold() if label else f"[{span[0]}-{span[1]}]"
    draft.mentions.add(entity, span, line, Said(_name_in(label.strip())) if label else None)


@lru_cache(1024)
def _name_in(label: str) -> str:
    def unescaped(escape: re.Match[str]) -> str:
        code = int(escape[1] or "d800", 16)
        return escape[2] or (escape[0] if 0xD800 <= code <= 0xDFFF else chr(code))

    name = _NAMESAKE.sub("", label).rstrip()
    return _ESCAPE.sub(unescaped, name) if "\\" in name else typed_name(label) and typed_name(name)


def _finish(draft: _Draft, repairs: Repairs) -> Document:
    if draft.opened:
        raise repairs.error(
            draft.opened[0][1],
            r"'[' opens a mention that is never closed; write \[ for a plain bracket",
        )
    if not draft.words and not draft.is_tokenised:
        raise repairs.error(
            draft.line, "a line that starts with '#' begins a document, and this one has no text"
        )
    return Document(
        draft.mentions.document,
        tuple(draft.words),
        draft.mentions.partition(),
        tuple(start for start in draft.sentence_starts if start < len(draft.words)),
        draft.part,
        spaced=tuple(draft.spaced),
        original=Original("markup"),
        mention_layers=draft.mentions.annotation(),
        entity_ids=draft.mentions.entity_ids(),
    )


_SPECIAL = re.compile(r"[\[\]|\\#]")
_SPACE = re.compile(r"\s")


def markup_lines(documents: Sequence[Document]) -> Iterator[str]:
    yield f"#! corefviz-markup {VERSION}"
    for document in documents:
        heading = f"# {_SPACE.sub(' ', document.label)}"
        prose = [heading, *_sentence_lines(document, _escaped, document.spaced)]
        if _reads_back(prose, document):
            yield from prose
        else:
            yield from (heading, TOKENISED, *_sentence_lines(document, _spelled_out, None))
        yield ""


def _sentence_lines(
    document: Document, spell: Callable[[str], str], spaced: tuple[bool, ...] | None
) -> Iterator[str]:
    brackets, none = brackets_by_token(document), TokenBrackets()
    labels = list(_labels(document))
    for sentence in document.sentences:
        pieces = []
        for token in sentence:
            here = brackets.get(token, none)
            pieces += [
                " " if token > sentence.start and (not spaced or spaced[token]) else "",
                "[" * len(here.opening + here.whole),
                spell(document.words[token]),
                *(f"|{labels[n]}]" if labels[n] else "]" for n in here.whole + here.closing),
            ]
        yield "".join(pieces)


def _labels(document: Document) -> Iterator[str]:
    seen = Counter[str]()
    for number, entity in enumerate(document.entities, 1):
        if not (name := document.given_name(entity)):
            yield str(number) * (len(entity) > 1)
            continue
        label = _NOT_IN_A_LABEL.sub(_coded, name).replace("#", r"\#")
        seen[folded := name.casefold()] += 1
        label += f"#{seen[folded]}" * (seen[folded] > 1)
        # With a backslash, even 007 is a name.
        yield label if _name_in(label) == name else f"\\{label}"


def _reads_back(lines: list[str], document: Document) -> bool:
    try:
        [again] = parse_markup(InputFile("\n".join(lines), document.name, Repairs("")))
    except ValueError:
        return False
    return again == document


def _escaped(word: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", word)


def _spelled_out(word: str) -> str:
    return _SPACE.sub(_coded, _escaped(word)) or r"\u{}"


def _coded(character: re.Match[str]) -> str:
    return rf"\u{{{ord(character[0]):x}}}"


FORMAT = Format(
    name="markup",
    label="inline markup",
    signs={Sign.DECLARATION: _VERSION_LINE.match, Sign.GUESS: may_be_markup},
    read=parse_markup,
    writer=Writer(
        (".markup",),
        markup_lines,
        cannot_hold=lambda document: crossing(document.mentions, may_touch=False),
    ),
)

r"""Reading our inline markup: `[Mara|m] mended [[her|m] boat] on [Monday].`

Mentions that share a label corefer, and one without a label is a singleton. A line `# name` begins
a document. A backslash makes the next character plain text.
"""

import re
from dataclasses import dataclass, field

from corefviz.formats.mentions import MentionCollector, Repairs
from corefviz.model import CorefError, Document

VERSION = 1

_VERSION_LINE = re.compile(r"#!\s*corefviz-markup\s+(\S+)\s*")
_TITLES = "Mr|Mrs|Ms|Dr|Prof|St|Mt|Jr|Sr|Capt|Lt|Sgt|Col|Gen|Rev|Inc|Ltd|vs"
_CLITIC = r"(?i:n['’]t|['’](?:s|m|d|re|ve|ll))\b"
# \w alone would cut words at accents and vowel signs, so take all but the blocks of punctuation.
_LETTER = r"(?:\w|[^\s\x00-\xff\u2000-\u2bff\u3000-\u303f\uff00-\uffef])"
_PIECE = re.compile(
    rf"""
      (?P<open>\[)
    | (?P<close>(?:\|\s*(?P<label>[^\[\]|\s][^\[\]|]*?)\s*)?\])
    | \\(?P<escaped>\S)
    | (?P<bar>\|)
    | (?P<word>
        (?:{_TITLES})\. | (?:[A-Za-z]\.){{2,}} | [A-HJ-Z]\.(?=\ [A-Z])
        | \d+(?:[.,:]\d+)+ | {_CLITIC}
        | (?:(?!{_CLITIC})(?:{_LETTER}|(?<={_LETTER})['’](?=\w)))+
        | \.\.\. | \S
      )
    """,
    re.VERBOSE,
)
_LABEL_OUTSIDE = re.compile(r"\d|_\w|[({]\w+[)}]")
_SENTENCE_END = re.compile(r"""[.?!]["'”’)]*$""")
_SENTENCE_START = re.compile(r"""[\["'“‘(]*(\w)""")


@dataclass
class _Draft:
    mentions: MentionCollector
    line: int
    words: list[str] = field(default_factory=list)
    spaced: list[bool] = field(default_factory=list)
    space_is_due: bool = True
    sentence_starts: list[int] = field(default_factory=list)
    opened: list[tuple[int, int]] = field(default_factory=list)
    """The first token and the line of each mention that is still open."""


def parse_markup(text: str, default_name: str, repairs: Repairs) -> list[Document]:
    drafts = [_Draft(MentionCollector(default_name, repairs), 1)]
    for number, line in enumerate(text.split("\n"), 1):
        where = f"{repairs.source}, line {number}"
        if version := _VERSION_LINE.fullmatch(line):
            if version[1] != str(VERSION):
                raise CorefError(
                    f"{where}: this is markup version {version[1]}, and this corefviz reads "
                    f"version {VERSION}; upgrade corefviz"
                )
        elif line.startswith("#"):
            drafts.append(
                _Draft(MentionCollector(line.strip("# \t") or default_name, repairs), number)
            )
        else:
            _read_line(line, number, where, drafts[-1])
    if not drafts[0].words and not drafts[0].opened:
        del drafts[0]
    return [_finish(draft, repairs.source) for draft in drafts]


def _read_line(line: str, number: int, where: str, draft: _Draft) -> None:
    # A mention that runs over a line break shows that the text is merely wrapped.
    if not draft.opened:
        draft.sentence_starts.append(len(draft.words))
    for piece in _PIECE.finditer(line):
        if not draft.opened and _starts_sentence(line, piece.start(), draft.words):
            draft.sentence_starts.append(len(draft.words))
        draft.space_is_due |= piece.start() == 0 or line[piece.start() - 1].isspace()
        if piece["open"]:
            draft.opened.append((len(draft.words), number))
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
            draft.words.append(piece["escaped"] or piece["word"])
            draft.spaced.append(draft.space_is_due)
            draft.space_is_due = False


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
    draft.mentions.add(label.casefold() if label else f"[{span[0]}-{span[1]}]", span, line)


def _finish(draft: _Draft, source: str) -> Document:
    if draft.opened:
        raise CorefError(
            f"{source}, line {draft.opened[0][1]}: '[' opens a mention that is never closed; "
            r"write \[ for a plain bracket"
        )
    if not draft.words:
        raise CorefError(
            f"{source}, line {draft.line}: a line that starts with '#' begins a document, "
            "and this one has no text"
        )
    return Document(
        draft.mentions.document,
        tuple(draft.words),
        draft.mentions.partition(),
        tuple(start for start in draft.sentence_starts if start < len(draft.words)),
        spaced=tuple(draft.spaced),
    )

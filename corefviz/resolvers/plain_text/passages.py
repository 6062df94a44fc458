"""Plain text as a document that keeps every character, and the part of it that resolvers read."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import PurePath

from corefviz.formats.files.plain_text import plain_texts, without_asides
from corefviz.formats.files.reading import File
from corefviz.formats.parsing import limits
from corefviz.formats.parsing.prose import document_from_text
from corefviz.model import CharRange, CorefError, Document, MentionLayers, Note
from corefviz.resolvers.english import plain, word_set
from corefviz.resolvers.plain_text import NOT_ENGLISH

_TYPESETTING = re.compile(r"(?<![^\W_])_++|_++(?![^\W_])|\*++|^[#>]++|[\u200b\ufeff]", re.MULTILINE)
"""Markdown's, and the underscores for italics in e-books."""
_ABBREVIATION = re.compile(
    r"""\b(?:
        (?:Gov|Sen|Rep|Hon|Fr|Mme|Mlle|Messrs|Maj|Adm|Pres|cf|viz|approx)\.
        | (?:No|Nos|Fig|Vol|Ch|pp?|ca?|al|Jan|Feb|Mar|Apr|Aug|Sept?|Oct|Nov|Dec)\.(?=\s+\(?\d)
        | [A-HJ-Z]\.(?=\s[A-Z])
    )""",
    re.VERBOSE,
)
_BROKEN_WORD = re.compile(r"\b[^\W\d_]++(?:(?:-\r?\n|\xad(?:\r?\n)?)[a-z]++)++")
_BREAK = re.compile(r"[-\xad]\r?\n|\xad")
_LINE = re.compile(r"[^\n]+")
_USUAL_WIDTH = 80
_SHARE_OF_A_SHORT_LINE = 0.6
_ENGLISH = word_set("""
    the and of to that it he she they you his her him their them with for is was are were be been
    have has had not n't 's this which who at from but by would will said its we my i
""")
_ONLY_ENGLISH = _ENGLISH - word_set("of to he her is was had be for at by will we my i 's")
"""The others are common words of Dutch, German, Danish, Polish or Spanish too."""
_FEWEST_WORDS_TO_JUDGE = 6


@dataclass(frozen=True)
class Passage:
    document: Document
    read: Document
    """Without citations and typesetting, and with words that a line's end broke made whole."""
    places: Sequence[int]
    """Of the tokens of `read` in `document`."""
    source: str
    notes: tuple[Note, ...]


def annotated_passage(document: Document, source: str) -> Passage:
    if not any(document.words):
        raise CorefError(f"{source}: {document.label} has no words, which our resolvers need")
    limits.check_lengths(document, source)
    text = replace(document, entities=(), gold=None, original=None, mention_layers=MentionLayers())
    return Passage(text, text, range(len(text.words)), source, (*_language_notes(text, source),))


def plain_passages(files: Sequence[File]) -> list[Passage]:
    """A passage for each file, or none at all unless every one is plain text."""
    texts = plain_texts(files)
    return [plain_passage(PurePath(file).stem, text, file) for file, text in texts.items()]


def plain_passage(name: str, text: str, source: str) -> Passage:
    limits.check_name(name, source)
    bare = _TYPESETTING.sub(lambda marks: " " * len(marks[0]), without_asides(text))
    tokens = _tokens(bare)
    words = [unicodedata.normalize("NFKC", _BREAK.sub("", bare[a:b])) for a, b in tokens]
    guessed = document_from_text(name, bare, tokens=tokens).sentence_starts
    starts = {*guessed, *(bisect_left(tokens, (at,)) for at in _after_headings(text))}
    read = Document(name, tuple(words), sentence_starts=tuple(starts - {len(tokens)}))
    every = sorted([*tokens, *_hidden(text, tokens)])
    places = [bisect_left(every, token) for token in tokens]
    document = replace(
        document_from_text(name, text, tokens=every),
        sentence_starts=tuple(places[start] for start in read.sentence_starts[1:]),
    )
    notes = (*_language_notes(read, source), *_bracket_notes(bare, source))
    return Passage(document, read, places, source, notes)


def _tokens(text: str) -> list[CharRange]:
    raw = document_from_text("", text).raw
    assert raw
    wholes = (each.span() for form in (_ABBREVIATION, _BROKEN_WORD) for each in form.finditer(text))
    inside = {at for start, end in wholes for at in range(start + 1, end)}
    tokens: list[CharRange] = []
    for start, end in raw.offsets:
        tokens.append((tokens.pop()[0] if tokens and start in inside else start, end))
    return tokens


def _hidden(text: str, tokens: Sequence[CharRange]) -> Iterator[CharRange]:
    """The tokens between those that the resolvers read."""
    for (_, start), (end, _) in pairwise([(0, 0), *tokens, (len(text), 0)]):
        if text[start:end].strip():
            yield from ((start + a, start + b) for a, b in _tokens(text[start:end]))


def _after_headings(text: str) -> Iterator[int]:
    """A line that stops short, before a capital, was not merely wrapped."""
    lines = list(_LINE.finditer(text))
    width = min(max((len(line[0]) for line in lines), default=0), _USUAL_WIDTH)
    for line, following in pairwise(lines):
        own, opening = line[0].rstrip(), following[0].lstrip(" \t\"'“‘")[:1]
        is_short = len(own) < _SHARE_OF_A_SHORT_LINE * width
        if is_short and opening.isupper() and not own.endswith((",", ".")):
            yield following.start()


def _language_notes(document: Document, source: str) -> Iterator[Note]:
    words = [plain(word) for word in document.words if any(map(str.isalpha, word))]
    common, own = (sum(word in listed for word in words) for listed in (_ENGLISH, _ONLY_ENGLISH))
    is_latin = 2 * sum(min(word) < "\u0250" for word in words) >= len(words)
    # Names and titles tell nothing.
    lowercase = sum(word.isalpha() and word.islower() for word in document.words)
    is_foreign = 30 * own < lowercase and 7 * common < len(words)
    if not is_latin or (is_foreign and lowercase >= _FEWEST_WORDS_TO_JUDGE):
        message = "does not look like English, the only language that our resolvers know"
        yield Note(NOT_ENGLISH, source, f"“{document.label}” {message}")


def _bracket_notes(text: str, source: str) -> Iterator[Note]:
    if found := re.search(r"\[[^\[\]\n]{1,40}\]", text):
        message = f"brackets such as {found[0]} are read as text, and not as mentions"
        yield Note("plain brackets", source, message, text.count("\n", 0, found.start()) + 1)

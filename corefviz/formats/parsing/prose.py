"""Converting between running text, whose mentions count characters, and documents with tokens."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, islice, pairwise
from typing import NamedTuple

from corefviz.formats.parsing import limits
from corefviz.formats.parsing.mentions import MentionCollector, Repairs, Said
from corefviz.model import CharRange, Document, RawText, Span
from corefviz.model.nodes import mention_on, pieces_of

_TITLES = "Mr|Mrs|Ms|Dr|Prof|St|Mt|Jr|Sr|Capt|Lt|Sgt|Col|Gen|Rev|Inc|Ltd|vs"
_CLITIC = r"(?i:n['’]t|['’](?:s|m|d|re|ve|ll))\b"
# \w alone would cut words at accents and vowel signs, so take all but the blocks of punctuation.
_LETTER = r"(?:\w|[^\s\x00-\xff\u2000-\u2bff\u3000-\u303f\uff00-\uffef])"
WORD = rf"""
    (?:{_TITLES})\. | (?:[A-Za-z]\.){{2,}} | [A-HJ-Z]\.(?=\ [A-Z])
    | \d+(?:[.,:]\d+)+ | {_CLITIC}
    | (?:(?!{_CLITIC})(?:{_LETTER}|(?<={_LETTER})['’](?=\w)))++
    | \.\.\. | \S
"""
"""A verbose pattern. Inline markup 1 is split by it, so it is frozen."""
UNSPACED = r"\u0e00-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
"""The letters of scripts that have no spaces between words."""

ESCAPE = r"""-(?i:[lr][rsc]b)-|&(?:amp|lt|gt|quot|apos);|\\[/*"]|(?<!\S)/[.?-](?!\S)"""
"""Of treebanks, which a text that was joined from their tokens still has."""

_WORD = re.compile(f"{ESCAPE} | {WORD}", re.VERBOSE)
_IDEOGRAPH = re.compile(r"[\u3040-\u30ff\u3400-\u9fff][\u3099\u309a]?")
_FULL_STOPS = frozenset(".?!。？！।")  # noqa: RUF001
_CLOSERS = frozenset("\"'”’)」』") | {"''"}
_OPENERS = frozenset("\"'“‘([")
_LONGEST_GAP = 500
"""Between two tokens. It bounds the text that a small file can make us build."""


class CharMention(NamedTuple):
    """A mention, before there are tokens."""

    entity: str
    start: int
    end: int
    line: int | None = None
    gaps: tuple[CharRange, ...] = ()
    said: Said | None = None


def document_from_text(
    name: str,
    text: str,
    marked: Sequence[CharMention] = (),
    repairs: Repairs | None = None,
    tokens: Iterable[CharRange] | None = None,
    sentences: Sequence[int] = (),
) -> Document:
    """Tokens, ours unless given, are split further wherever a mention begins or ends.

    `sentences` are the characters at which they begin, if known.
    """
    repairs = repairs or Repairs(name)
    mentions = MentionCollector(name, repairs)
    if tokens is None:
        limits.check_running_text(text, repairs.source)
        tokens = list(islice(_tokens(text), limits.MOST_TOKENS + 1))
        limits.check_token_count(len(tokens), repairs.source, name)
    edges = sorted({at for m in marked for at in chain((m.start, m.end), *m.gaps)})
    offsets = tuple(_split(text, tokens, edges))
    starts, ends = [start for start, _ in offsets], [end for _, end in offsets]
    for entity, start, end, line, left_out, said in marked:
        first, last = bisect_left(starts, start), bisect_right(ends, end) - 1
        if left_out:
            inside = range(first, last + 1)
            kept = [(at, 0) for at in inside if not any(a <= starts[at] < b for a, b in left_out)]
            span = mention_on(kept) if kept else None
        else:
            span = (first, last) if first <= last else None
        if span:
            mentions.add(entity, span, line, said)
        else:
            message = f"in document {name}, the mention at {start}-{end} has no word"
            repairs.note("lost mention", line, f"{message}, and is left out")
    words, entities = tuple(text[start:end] for start, end in offsets), mentions.partition()
    gaps = ["", *(text[end:start] for end, start in zip(ends, starts[1:], strict=False))]
    spans = [span for entity in entities for span in entity]
    given = {bisect_left(starts, start) for start in sentences} - {len(words)}
    sentence_starts = tuple(given) or guess_sentences(words, spans, gaps)
    raw, layers = RawText(text, offsets), mentions.annotation()
    return Document(name, words, entities, sentence_starts, raw=raw, mention_layers=layers)


def guess_sentences(
    words: Sequence[str], mentions: Iterable[tuple[int, int]], gaps: Sequence[str] = ()
) -> tuple[int, ...]:
    """They begin after a blank line or a full stop, but never inside a mention.

    `gaps` are what stands before each word, if that is known.
    """
    depths = [0] * (len(words) + 1)
    for first, last in mentions:
        depths[first + 1] += 1
        depths[last + 1] -= 1
    starts, has_ended = [0], False
    for at, (word, depth) in enumerate(zip(words, accumulate(depths), strict=False)):
        gap = gaps[at] if gaps else " "
        if has_ended and word in _CLOSERS and not (gap and word in _OPENERS):
            continue
        may_begin = word in _OPENERS or (word[:1].isalnum() and not word[0].islower())
        is_apart = bool(gap) or not word.isascii()
        if not depth and (gap.count("\n") > 1 or (has_ended and may_begin and is_apart)):
            starts.append(at)
        has_ended = word in _FULL_STOPS
    return tuple(starts)


def find_words(text: str, words: Iterable[str | None]) -> RawText | None:
    """None unless the words spell the text. A word that is None is written within the last."""
    offsets: list[CharRange] = []
    start = end = 0
    for word in words:
        if word is not None:
            start = text.find(word.strip(), end)
            if start < 0 or text[end:start].strip():
                return None
            end = start + len(word.strip())
        offsets.append((start, end))
    return RawText(text, tuple(offsets))


def spell_out(
    pieces: Iterable[tuple[str | None, str]], after: str = "", is_rebuilt: bool = True
) -> RawText:
    """From each word and the gap before it. One whose gap is None is written within the last."""
    text: list[str] = []
    offsets: list[CharRange] = []
    start = end = 0
    for gap, word in pieces:
        if gap is not None:
            text += [gap, word]
            start, end = end + len(gap), end + len(gap) + len(word)
        offsets.append((start, end))
    return RawText("".join([*text, after]), tuple(offsets), is_rebuilt)


def spaces(end: int, start: int | None) -> str:
    """Between a token that ends there and one that starts here, if its offset is known."""
    return " " * (start - end) if start is not None and 0 <= start - end <= _LONGEST_GAP else " "


def _tokens(text: str) -> Iterator[CharRange]:
    for word in _WORD.finditer(text):
        if word[0].isascii():
            yield word.span()
        else:
            inner = (at for sign in _IDEOGRAPH.finditer(text, *word.span()) for at in sign.span())
            yield from pairwise(sorted({*word.span(), *inner}))


def _split(text: str, tokens: Iterable[CharRange], edges: Sequence[int]) -> Iterator[CharRange]:
    for start, end in tokens:
        inner = edges[bisect_right(edges, start) : bisect_left(edges, end)]
        for piece in pairwise((start, *inner, end)):
            if text[piece[0] : piece[1]].strip():
                yield piece


def raw_text_of(document: Document) -> RawText:
    """The text as it was typed, or else its words with a sentence on each line."""
    if document.raw:
        return document.raw
    gaps = [" " * is_spaced for is_spaced in document.spaced or [True] * len(document.words)]
    for sentence in document.sentences:
        gaps[sentence.start] = "\n" * bool(sentence.start)
    return spell_out(zip(gaps, document.words, strict=True), after="\n")


def visible_pieces(raw: RawText, span: Span) -> tuple[CharRange, ...]:
    """Without the spaces at their edges. Only a mention with gaps has several, and a blank none."""
    pieces = []
    for (first, _), (last, _) in pieces_of(span):
        start, end = raw.char_range((first, last))
        if (text := raw.text[start:end]).strip():
            pieces.append((end - len(text.lstrip()), start + len(text.rstrip())))
    return tuple(pieces)


def without_own_characters(document: Document) -> set[Span]:
    """The mentions that are blank, or written just as an earlier one is."""
    raw = raw_text_of(document)
    owners = {visible_pieces(raw, span): span for span in reversed(document.mentions)}
    return set(document.mentions) - {span for pieces, span in owners.items() if pieces}

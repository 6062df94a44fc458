"""The sizes past which input is refused. Each is about ten times a novel's, or more."""

import re
from collections.abc import Iterable
from heapq import heappop, heappush

from corefviz.model import CorefError, Document, Span

MOST_BYTES = 250_000_000
MOST_MENTIONS = 200_000
MOST_NESTING = 500
MOST_TOKENS = 5_000_000
"""For a document of running text, or one without words, whose length only its numbers tell."""
MOST_UNSEEN_TOKENS = 20_000_000
"""For all of a file's documents without words, as a few bytes can claim any length."""
MOST_ZIPPED_FILES, MOST_ZIPPED_BYTES, MOST_PACKING = 100_000, 2 * 10**9, 200
"""For all the zips of one input; and how many times its size a file in one may unpack to."""
LONGEST_WORD = 10_000
LONGEST_NAME = 1_000
"""Of a document or a speaker, which CoNLL repeats on every row."""

# Chinese and Japanese run on without spaces.
_BREAK = re.compile(r"[\s\[\]\u3000-\u30ff\u3400-\u9fff]")


def check_size(size: int, source: str) -> None:
    if size > MOST_BYTES:
        raise CorefError(
            f"{source}: the file is larger than the limit of {MOST_BYTES // 10**6} MB; "
            "split it into a folder of smaller ones"
        )


def check_running_text(text: str, source: str) -> None:
    if word := overlong_word(text):
        raise _long_word(word, source)


def overlong_word(text: str) -> str | None:
    """The beginning of a word past the limit. Such a word must cover one of the places tried."""
    for at in range(0, len(text), LONGEST_WORD):
        before = _BREAK.split(text[max(at - LONGEST_WORD, 0) : at][::-1], 1)[0][::-1]
        after = _BREAK.split(text[at : at + LONGEST_WORD + 1], 1)[0]
        if len(word := before + after) > LONGEST_WORD:
            return word
    return None


def check_lengths(document: Document, source: str) -> None:
    layers = document.layers
    check_name(max((document.name, *layers.speakers, *layers.addressees), key=len), source)
    if len(word := max(document.words, key=len, default="")) > LONGEST_WORD:
        raise _long_word(word, f"{source}, document {document.label}")


def _long_word(word: str, place: str) -> CorefError:
    return CorefError(
        f"{place}: the word that begins {word[:20]!r} is longer than the limit of "
        f"{LONGEST_WORD:,} characters; remove it, or break it up"
    )


def check_name(name: str, place: str) -> None:
    if len(name) > LONGEST_NAME:
        raise CorefError(
            f"{place[:LONGEST_NAME]}: the name that begins {name[:20]!r} is longer than the limit "
            f"of {LONGEST_NAME:,} characters; shorten it"
        )


def check_token_count(count: int, place: str, document: str) -> None:
    if count > MOST_TOKENS:
        raise CorefError(
            f"{place}: document {document} has more than the limit of {MOST_TOKENS:,} tokens; "
            "split it into several"
        )


def check_unseen_tokens(count: int, place: str) -> None:
    if count > MOST_UNSEEN_TOKENS:
        raise CorefError(
            f"{place}: the documents without words reach over more than the limit of "
            f"{MOST_UNSEEN_TOKENS:,} tokens in all; spans must count from each document's start"
        )


def check_mention_count(count: int, place: str, document: str) -> None:
    if count > MOST_MENTIONS:
        raise CorefError(
            f"{place}: document {document} has more than the limit of {MOST_MENTIONS:,} mentions"
        )


def check_depth(depth: int, place: str, document: str) -> None:
    if depth > MOST_NESTING:
        raise CorefError(
            f"{place}: in document {document}, mentions nest deeper than the limit of "
            f"{MOST_NESTING}"
        )


def deepest(spans: Iterable[Span]) -> tuple[int, Span]:
    """The most mentions that cover one token, and the last of those to begin."""
    ends: list[int] = []
    found = 0, (0, 0)
    for span in sorted(spans):
        while ends and ends[0] < span[0]:
            heappop(ends)
        heappush(ends, span[1])
        if len(ends) > found[0]:
            found = len(ends), span
    return found

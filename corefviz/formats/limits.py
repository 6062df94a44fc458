"""The sizes past which input is refused. Each is about ten times a novel's, or more."""

from collections.abc import Iterable
from heapq import heappop, heappush

from corefviz.model import CorefError, Span

MOST_BYTES = 250_000_000
MOST_MENTIONS = 200_000
MOST_NESTING = 500
MOST_UNSEEN_TOKENS = 5_000_000
"""For a document without words, whose length only its numbers tell."""


def check_size(size: int, source: str) -> None:
    if size > MOST_BYTES:
        raise CorefError(
            f"{source}: the file is larger than the limit of {MOST_BYTES // 10**6} MB; "
            "split it into a folder of smaller ones"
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

"""Entities as lists of token spans, from JSON or from Python."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from numbers import Integral, Real
from reprlib import repr as brief
from typing import Any

from corefviz.formats.parsing import limits
from corefviz.formats.parsing.mentions import MentionCollector, Repairs, Said
from corefviz.model import Corpus, Partition, Span


def collect_spans(
    clusters: Any,
    document: str,
    repairs: Repairs,
    line: int | None,
    in_words: Callable[[int, int], Span],
) -> Partition:
    """`in_words` turns a pair of numbers into a span, or raises a ValueError that says why not."""
    mentions = MentionCollector(document, repairs)
    add_pairs(mentions, numbered_pairs(clusters, document, repairs, line), line, in_words, {})
    return mentions.partition()


def add_pairs(
    mentions: MentionCollector,
    pairs: Iterable[tuple[str, int, int]],
    line: int | None,
    in_words: Callable[[int, int], Span],
    said: Mapping[tuple[int, int], Said],
) -> None:
    for entity, first, last in pairs:
        try:
            span = in_words(first, last)
        except ValueError as error:
            raise ValueError(f"the span {brief([first, last])} {error}") from None
        mentions.add(entity, span, line, said.get((first, last)))


def numbered_pairs(
    clusters: Any, document: str, repairs: Repairs, line: int | None
) -> Iterator[tuple[str, int, int]]:
    """Each mention's entity and its two numbers. Raises a ValueError for any other shape."""
    ids = list(map(str, clusters)) if isinstance(clusters, dict) else []
    clusters = list(clusters.values()) if isinstance(clusters, dict) else clusters
    if not is_collection(clusters) or not all(map(is_collection, clusters)):
        raise ValueError(
            f"{brief(clusters)} is not a list of entities, each a list of spans such as [0, 1]"
        )
    for number, cluster in enumerate(clusters):
        for pair in cluster:
            # So fastcoref writes a mention that it could not place.
            if pair is None:
                message = f"in document {document}, a mention of entity {number} is null"
                repairs.note("lost mention", line, f"{message}, and is left out")
                continue
            first, last = _whole_numbers(pair)
            yield ids[number] if ids else str(number), first, last


def inclusive_span(first: int, last: int, length: int = limits.MOST_TOKENS) -> Span:
    if first < 0 or last < first:
        raise ValueError("holds no token; a span runs forwards, and tokens count from 0")
    if last >= length:
        raise ValueError(f"reaches past token {length - 1:,}, the last that it may have")
    return first, last


def unseen_words(*partitions: Partition) -> tuple[str, ...]:
    """Enough blanks to hold these mentions."""
    ends = (span[1] for partition in partitions for entity in partition for span in entity)
    return ("",) * (max(ends, default=-1) + 1)


def is_collection(value: Any) -> bool:
    if type(value) is list:
        return True
    is_iterable = hasattr(value, "__len__") and hasattr(value, "__iter__")
    return is_iterable and not isinstance(value, str | bytes | Mapping | Corpus)


def _whole_numbers(pair: Any) -> list[int]:
    if type(pair) is list and len(pair) == 2 and type(pair[0]) is type(pair[1]) is int:
        return pair
    numbers = list(pair) if is_collection(pair) and not isinstance(pair, set | frozenset) else []
    if len(numbers) != 2 or not all(map(_is_whole, numbers)):
        raise ValueError(f"the span {brief(pair)} is not two token numbers")
    return [int(number) for number in numbers]


def _is_whole(value: Any) -> bool:
    """pandas turns whole numbers into floats."""
    if isinstance(value, int | Integral):
        return not isinstance(value, bool)
    return isinstance(value, Real) and float(value).is_integer()

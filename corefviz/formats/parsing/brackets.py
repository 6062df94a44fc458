"""What bracket formats can hold, and the brackets at each token."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from corefviz.model import Document, Span, entity_numbers, in_reading_order


@dataclass
class TokenBrackets:
    """Each bracket is given as the number of its entity."""

    opening: list[int] = field(default_factory=list)
    """Outer before inner."""
    whole: list[int] = field(default_factory=list)
    """The mention of this token alone."""
    closing: list[int] = field(default_factory=list)
    """Inner before outer."""


def brackets_by_token(document: Document, is_numbered: bool = False) -> dict[int, TokenBrackets]:
    """If it `is_numbered`, its entities' ids are the numbers."""
    found: dict[int, TokenBrackets] = defaultdict(TokenBrackets)
    numbers = entity_numbers(document.entities)
    if is_numbered:
        numbers = {span: int(document.entity_ids[span]) for span in numbers}
    for first, last in in_reading_order(numbers):
        number = numbers[first, last]
        if first == last:
            found[first].whole.append(number)
        else:
            found[first].opening.append(number)
            found[last].closing.insert(0, number)
    return dict(found)


def crossing(spans: Iterable[Span], *, may_touch: bool) -> set[Span]:
    """The later of each two that overlap without nesting, and so would read back as others.

    They `may_touch` if a token can close one mention and then open the next.
    """
    found = set()
    open_ends: list[int] = []
    for start, end in in_reading_order(spans):
        while open_ends and open_ends[-1] < start + may_touch:
            open_ends.pop()
        if open_ends and open_ends[-1] < end:
            found.add((start, end))
        else:
            open_ends.append(end)
    return found

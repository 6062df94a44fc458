"""The orders of the table of scores by document."""

import re
from collections.abc import Iterable

from corefviz.figures.table import Row

_COLUMNS = ("document", "single", "ensemble", "gain", "threshold")
SORTINGS = tuple(sign + column for column in _COLUMNS for sign in ("", "-"))
"""With a minus, the largest comes first."""


def in_order(rows: Iterable[Row], sort: str) -> list[Row]:
    """Numbers within names count as numbers, so that part 2 comes before part 10."""

    def rank(row: Row) -> list[str | float]:
        value = row[_COLUMNS.index(sort.removeprefix("-"))].value
        if not isinstance(value, str):
            return [value or 0]
        pieces = re.split(r"([0-9]{1,18})", value.casefold())
        return [int(piece) if place % 2 else piece for place, piece in enumerate(pieces)]

    return sorted(rows, key=rank, reverse=sort.startswith("-"))

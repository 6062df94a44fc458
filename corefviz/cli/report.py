"""Tables and warnings for the terminal."""

import sys
from collections.abc import Iterable, Mapping, Sequence

from corefviz.metrics.scores import METRIC_LABELS, Score


def print_warnings(notes: Iterable[str]) -> None:
    for note in notes:
        print(f"corefviz: warning: {note}", file=sys.stderr)


def percent(fraction: float | None) -> str:
    return "" if fraction is None else f"{100 * fraction:.2f}"


def print_table(rows: Sequence[Sequence[str]]) -> None:
    """The first column holds names and the others numbers."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for name, *numbers in rows:
        print("  ".join([name.ljust(widths[0]), *map(str.rjust, numbers, widths[1:])]))


def print_f1_table(heading: str, rows: Iterable[tuple[str, Mapping[str, Score]]]) -> None:
    body = [[name, *(percent(scores[m].f1) for m in METRIC_LABELS)] for name, scores in rows]
    print_table([[heading, *METRIC_LABELS.values()], *body])

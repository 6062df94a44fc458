"""What a command prints, and the file that it writes."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, redirect_stdout
from textwrap import fill

from corefviz.api.outputs import is_stdout
from corefviz.figures.tables.table import Table
from corefviz.formats.alignment import Alignment
from corefviz.formats.files.saving import write_text
from corefviz.formats.files.writing import choose_format, format_corpus, write_corpus
from corefviz.metrics.scores import METRIC_LABELS, Score
from corefviz.model import Corpus, summarise

WIDTH = 100


def write_output(output: str, text: str) -> None:
    if is_stdout(output):
        sys.stdout.buffer.write(text.encode())
    else:
        write_text(output, text)


def write_corpus_output(corpus: Corpus, output: str, wanted: str | None) -> Corpus:
    """Returns the corpus as the format could hold it."""
    if is_stdout(output):
        content, written, notes = format_corpus(corpus, choose_format(corpus, "", wanted), output)
        sys.stdout.buffer.write(content)
    else:
        written, notes = write_corpus(corpus, output, wanted)
    print_warnings(summarise(notes))
    return written


def write_ensemble_output(
    merged: Corpus, alignment: Alignment, output: str, wanted: str | None
) -> Corpus:
    format_name = choose_format(merged, output, wanted)
    return write_corpus_output(alignment.as_written(merged, format_name), output, format_name)


def reporting(output: str) -> AbstractContextManager[object]:
    """Sends what is printed to standard error, if the file takes standard output."""
    return redirect_stdout(sys.stderr if is_stdout(output) else sys.stdout)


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


def print_result(table: Table) -> None:
    """A star stands for bold."""
    rows = [[f"{column.label} " for column in table.columns]]
    for row in table.rows:
        cells = zip(table.texts(row), row, strict=True)
        rows.append([text + (cell.mark or ("*" if cell.is_best else " ")) for text, cell in cells])
    names = sum(column.style == "text" for column in table.columns)
    widths = [max(len(row[place]) for row in rows) for place in range(names)]
    print(f"\n{table.title}\n")
    print_table([[" ".join(map(str.ljust, row, widths)), *row[names:]] for row in rows])
    key = ["* marks the best."] if any(cell.is_best for row in table.rows for cell in row) else []
    print(f"\n{fill(' '.join([*table.notes, *key]), WIDTH)}")

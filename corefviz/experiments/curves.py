"""Learning curves as CSV, a row for each point, and as a DataFrame."""

import csv
import io
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from corefviz.active.settings import series_label
from corefviz.active.trace import SCORE_LABELS, Round
from corefviz.formats.files.paths import PathLike, expand_home
from corefviz.formats.files.reading import read_text
from corefviz.model import CorefError, listed

if TYPE_CHECKING:
    import pandas as pd

FORMAT_VERSION = 1
NEEDED_COLUMNS = ("strategy", "run", "links", *SCORE_LABELS)
COLUMNS = (*NEEDED_COLUMNS, "learner", "coreferent", "chosen_by")

_FORMULA = re.compile(r"'*[-+=@]")
"""A spreadsheet would run such a cell, unless an apostrophe comes first."""
_UNSCORED = re.compile(r"\|unscored:([^|;]+)")
_COUNT = re.compile(r"([0-9]{1,15})(?:[.,]0)?")


@dataclass(frozen=True)
class Curves:
    rounds: tuple[Round, ...]
    signature: str

    @property
    def unscored_note(self) -> str:
        """Names the strategies that were to run and have no point; empty if there are none."""
        named = (name for names in _UNSCORED.findall(self.signature) for name in names.split(","))
        scored = {point.strategy for point in self.rounds}
        labels = [
            f"“{series_label(name, name.partition(':')[2])}”"
            for name in dict.fromkeys(named)
            if name not in scored
        ]
        if not labels:
            return ""
        return f"Missing, as the run had not reached a first point: {listed(labels)}."


def signature_so_far(signature: str, rounds: Iterable[Round], strategies: Iterable[str]) -> str:
    """A strategy without a point has no row in a file of curves, so the signature names it."""
    scored = {point.strategy for point in rounds}
    unscored = ",".join(name for name in strategies if name not in scored)
    return f"{signature}|unscored:{unscored}" if unscored else signature


def format_curves(rounds: Iterable[Round], signature: str) -> str:
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow([*COLUMNS, "format", "signature"])
    for row in _rows(rounds):
        cells = [*row, FORMAT_VERSION, signature]
        writer.writerow(f"'{c}" if isinstance(c, str) and _FORMULA.match(c) else c for c in cells)
    return out.getvalue()


def curves_frame(rounds: Iterable[Round], signature: str) -> "pd.DataFrame":
    import pandas as pd

    frame = pd.DataFrame(_rows(rounds), columns=list(COLUMNS))
    frame.attrs["signature"] = signature
    return frame


def load_curves(curves: "pd.DataFrame | PathLike") -> Curves:
    """A DataFrame passes the same checks as a file."""
    if isinstance(curves, str | os.PathLike):
        return parse_curves(read_text(expand_home(curves)), str(curves))
    parsed = parse_curves(curves.to_csv(index=False), "the curves")
    return Curves(parsed.rounds, curves.attrs.get("signature", parsed.signature))


def parse_curves(text: str, source: str) -> Curves:
    rounds, signatures = [], []
    first_lines: dict[tuple[str, int, int], int] = {}
    for line, cells in _records(text, source):
        try:
            point = _round(cells)
        except CorefError as error:
            raise CorefError(f"{source}, line {line}: {error}") from None
        first = first_lines.setdefault((point.strategy, point.run, point.links), line)
        if first != line:
            raise CorefError(
                f"{source}, line {line}: line {first} has the same strategy, run and links"
            )
        rounds.append(point)
        signatures.append(cells.get("signature", ""))
    if not rounds:
        raise CorefError(f"{source}: it holds no curves")
    return Curves(tuple(in_order(rounds)), "; ".join(dict.fromkeys(filter(None, signatures))))


def in_order(rounds: Iterable[Round], strategies: Iterable[str] = ()) -> list[Round]:
    """By series, run and links. Series that `strategies` lacks follow in order of appearance."""
    rounds = list(rounds)
    names = list(dict.fromkeys([*strategies, *(point.strategy for point in rounds)]))
    return sorted(rounds, key=lambda point: (names.index(point.strategy), point.run, point.links))


def _rows(rounds: Iterable[Round]) -> list[list[object]]:
    return [[getattr(point, column) for column in COLUMNS] for point in in_order(rounds)]


def _records(text: str, source: str) -> Iterator[tuple[int, dict[str, str]]]:
    # Spreadsheets separate by semicolons where the comma is the decimal mark.
    delimiter = max(",;\t", key=text.lstrip().partition("\n")[0].count)
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    header: list[str] = []
    try:
        for row in reader:
            cells, place = [_plain(cell) for cell in row], f"{source}, line {reader.line_num}"
            if not any(cells):
                continue
            if not header:
                header = [cell.lower().replace(" ", "_") for cell in cells]
                _check_header(header, place)
            elif any(cells[len(header) :]):
                raise CorefError(f"{place}: this row has more cells than the header")
            else:
                yield reader.line_num, dict(zip(header, cells, strict=False))
    except csv.Error as error:
        raise CorefError(f"{source}, line {reader.line_num}: {error}") from error


def _check_header(header: list[str], place: str) -> None:
    if missing := [column for column in NEEDED_COLUMNS if column not in header]:
        raise CorefError(
            f"{place}: learning curves begin with a header, and this line lacks the columns "
            + ", ".join(missing)
        )
    if repeated := [column for column in COLUMNS if header.count(column) > 1]:
        raise CorefError(f"{place}: there is more than one column named {repeated[0]}")


def _plain(cell: str) -> str:
    cell = cell.strip()
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell


def _round(cells: Mapping[str, str]) -> Round:
    if cells.get("format") and _count(cells, "format") > FORMAT_VERSION:
        raise CorefError(
            f"format {cells['format']} is unknown; if a newer corefviz wrote it, upgrade this one"
        )
    if not cells.get("strategy"):
        raise CorefError("the strategy is missing")
    links = _count(cells, "links", least=1)
    coreferent = _count(cells, "coreferent") if cells.get("coreferent") else None
    if (coreferent or 0) > links:
        raise CorefError(f"{coreferent} of {links} links cannot be coreferent")
    return Round(
        cells["strategy"],
        cells.get("learner", ""),
        _count(cells, "run"),
        links,
        coreferent,
        **{metric: _fraction(cells, metric) for metric in SCORE_LABELS},
        chosen_by=cells.get("chosen_by", ""),
        question=None,
    )


def _count(cells: Mapping[str, str], column: str, least: int = 0) -> int:
    cell = cells.get(column, "")
    found = _COUNT.fullmatch(cell)
    if found is None or int(found[1]) < least:
        raise CorefError(f"{column} must be a number from {least}, in digits alone; got {cell!r}")
    return int(found[1])


def _fraction(cells: Mapping[str, str], column: str) -> float:
    cell = cells.get(column, "")
    try:
        value = float(cell.removesuffix("%").replace(",", ".")) / (100 if "%" in cell else 1)
    except ValueError:
        value = -1
    if not 0 <= value <= 1:
        raise CorefError(f"{column} must be a fraction between 0 and 1; got {cell!r}")
    return value

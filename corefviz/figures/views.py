"""The views that can be exported, and the options of each. The command line imports this."""

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, Literal

from corefviz.annotation.review.points import SHOWN_ANSWERS
from corefviz.figures.tables.table import Row
from corefviz.formats.files.paths import PathLike
from corefviz.model import CorefError, check_choice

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


WIDTHS = {"column": 7.7, "page": 16.0}
"""Of an ACL paper, in centimetres."""
FIGURES, TABLES, PAGES = ("pdf", "svg", "png"), ("tex", "csv", "md"), ("html",)
KINDS = (*PAGES, *FIGURES, *TABLES)
ENSEMBLE_LINE = "ensemble"
"""Of the score curve, whose other lines go by their systems' letters."""

CLASS_PARTS = ("metrics", "voting", "breaking", "learning")
_OF_EVERY_FIGURE = ("width", "font", "no_note")
_RANGE = re.compile(r"\s*(-?[0-9]{1,9})\s*(?:[-–]\s*([0-9]{1,9})\s*)?")
_MOST_NUMBERS = 1_000_000


@dataclass(frozen=True)
class ExportView:
    subject: Literal[
        "document",
        "corpus",
        "cast",
        "comparison",
        "curves",
        "review",
        "results",
        "metrics",
        "team",
        "class",
    ]
    kinds: tuple[str, ...]
    options: tuple[str, ...] = ()
    """Besides those that every figure has."""
    needs_key: bool = False


COMPARISON_TABLES = (
    *("methods", "documents", "documents-tuned", "datasets"),
    *("oracle", "similarity", "tiers", "sizes"),
)
VIEWS = {
    "walk": ExportView("document", PAGES, ("step", "words")),
    "class": ExportView("class", PAGES, ("parts", "documents", "passage")),
    "text": ExportView("document", FIGURES, ("step", "words", "all_entities")),
    "entities": ExportView("document", FIGURES + TABLES, ("step", "words", "entities")),
    "strip": ExportView("document", FIGURES, ("step", "words", "all_entities")),
    "tree": ExportView("document", FIGURES, ("step", "entities")),
    "cast": ExportView("cast", FIGURES + TABLES, ("name", "entities", "words")),
    "merges": ExportView("document", TABLES, ("step",)),
    "score-curve": ExportView("document", FIGURES, ("hide",), needs_key=True),
    "scores": ExportView("corpus", TABLES, needs_key=True),
    "sweep": ExportView("comparison", FIGURES + TABLES, ("score", "hide"), needs_key=True),
    "agreement": ExportView("comparison", FIGURES + TABLES),
    **{
        f"agreement-{name}": ExportView("team", TABLES)
        for name in ("overall", "pairs", "annotators", "documents", "issues")
    },
    **{f"agreement-{name}": ExportView("team", ("csv",)) for name in ("details", "places")},
    **{
        name: ExportView(
            "comparison", TABLES, ("sort",) * name.startswith("documents"), needs_key=True
        )
        for name in COMPARISON_TABLES
    },
    "methods": ExportView("comparison", FIGURES + TABLES, needs_key=True),
    "standard": ExportView("results", TABLES, needs_key=True),
    "gains": ExportView("results", FIGURES + TABLES, ("baseline", "score"), needs_key=True),
    "breakdown": ExportView(
        "results", FIGURES + TABLES, ("by", "baseline", "score"), needs_key=True
    ),
    "errors": ExportView("results", FIGURES + TABLES, ("by",), needs_key=True),
    "metrics": ExportView("metrics", FIGURES, ("pick",), needs_key=True),
    "learning": ExportView("curves", KINDS, ("score", "at", "hide", "pick")),
    "review": ExportView("review", FIGURES + TABLES, ("score", "answers", "hide")),
}


NAME_LISTS = ("hide", "name", "parts", "documents")
"""The choices that hold several names."""


@dataclass(frozen=True, kw_only=True)
class Choices:
    """What to show of a view. Lists of numbers may be given as one number, or as in "3,7-9"."""

    step: tuple[int, ...] = ()
    words: tuple[int, ...] = ()
    entities: tuple[int, ...] = ()
    name: tuple[str, ...] = ()
    """Entities, by what they are called."""
    at: tuple[int, ...] = ()
    answers: tuple[int, ...] = ()
    """How many a review simulates."""
    score: str | None = None
    baseline: str | None = None
    by: str | None = None
    """A way to split results, or the path of a CSV file of groups."""
    sort: str | None = None
    hide: tuple[str, ...] = ()
    """The names of the lines to leave out."""
    pick: str | None = None
    """The name of the line that stands out."""
    all_entities: bool | None = None
    """Also those that the step does not concern."""
    parts: tuple[str, ...] = ()
    documents: tuple[str, ...] = ()
    passage: str | None = None
    """The path of a teacher's own text."""
    width: str | None = None
    font: str | None = None
    no_note: bool | None = None

    def __post_init__(self) -> None:
        for name in ("step", "words", "entities", "at", "answers"):
            object.__setattr__(self, name, _numbers(name, getattr(self, name)))
        for name in NAME_LISTS:
            given = getattr(self, name)
            object.__setattr__(self, name, (given,) if isinstance(given, str) else tuple(given))
        for name in ("by", "passage"):
            if getattr(self, name) is not None:
                object.__setattr__(self, name, os.fspath(getattr(self, name)))
        for name in ("all_entities", "no_note"):
            object.__setattr__(self, name, True if getattr(self, name) else None)
        parts = tuple(part.strip() for given in self.parts for part in given.split(","))
        object.__setattr__(self, "parts", parts)
        for part in parts:
            check_choice("parts", part, CLASS_PARTS)
        if self.width is not None:
            check_choice("width", self.width, tuple(WIDTHS))
        if self.sort is not None:
            check_choice("sort", self.sort, SORTINGS)

    @property
    def only_step(self) -> int | None:
        if len(self.step) > 1:
            raise CorefError("step: this view shows one step; the strip shows several")
        return self.step[0] if self.step else None

    @property
    def budget(self) -> int:
        if len(self.answers) > 1 or min(self.answers, default=1) < 1:
            raise CorefError("answers must be one number, of 1 or more")
        return self.answers[0] if self.answers else SHOWN_ANSWERS

    def check_lines(self, names: Sequence[str]) -> None:
        for name in self.hide:
            check_choice("hide", name, names)
        if self.pick is not None:
            check_choice("pick", self.pick, names)
        if set(self.hide) == set(names):
            raise CorefError("every line is hidden, so there is nothing to draw")

    def given(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value not in (None, ())}


CHOICE_NAMES = tuple(field.name for field in fields(Choices))


def kind_of(path: PathLike) -> str:
    kind = Path(path).suffix[1:].lower()
    if kind not in KINDS:
        raise CorefError(f"{path}: the name must end in one of {_endings(KINDS)}")
    return kind


def default_view(kind: str, choices: Choices, has_curves: bool) -> str:
    if has_curves:
        return "learning"
    if kind in FIGURES:
        return "strip" if len(choices.step) > 1 else "text"
    return "walk" if kind in PAGES else "entities"


def check_view(view: str, kind: str, choices: Choices) -> None:
    check_choice("view", view, tuple(VIEWS))
    if kind not in VIEWS[view].kinds:
        raise CorefError(f"the {view} view can be written only as {_endings(VIEWS[view].kinds)}")
    only_for: dict[str, tuple[str, ...]] = {"at": TABLES}
    only_for |= dict.fromkeys((*_OF_EVERY_FIGURE, "score"), FIGURES)
    only_for |= dict.fromkeys(("hide", "pick"), FIGURES + PAGES)
    if VIEWS[view].subject == "results":
        del only_for["score"]
    if view == "cast":
        only_for["words"] = FIGURES
    for name in choices.given():
        if name not in (*VIEWS[view].options, *_OF_EVERY_FIGURE):
            raise CorefError(f"{name} does not apply to the {view} view")
        if kind not in only_for.get(name, KINDS):
            raise CorefError(f"{name} applies only to {_endings(only_for[name])}")


def _endings(kinds: Iterable[str]) -> str:
    return ", ".join(f".{kind}" for kind in kinds)


def _numbers(name: str, given: Any) -> tuple[int, ...]:
    items = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    numbers: list[int] = []
    for part in (part for item in items for part in str(item).split(",")):
        found = _RANGE.fullmatch(part)
        run = range(int(found[1]), int(found[2] or found[1]) + 1) if found else ()
        if not 0 < len(run) <= _MOST_NUMBERS:
            raise CorefError(f"{name} must be whole numbers, as in 3 or 3,7-9; got {part!r}")
        numbers += run
    return tuple(dict.fromkeys(numbers))

"""The public calls `figure` and `save`. Their keywords are the flags of `corefviz export`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from corefviz.api.ensembles import read_model, settings_with
from corefviz.api.export_request import Request, default_method
from corefviz.api.export_subjects import load_subject
from corefviz.api.keywords import keywords
from corefviz.api.outputs import check_output
from corefviz.api.sources import Sources, warn
from corefviz.ensemble.settings import SETTING_NAMES
from corefviz.figures.rendering import Rendered, Subject, draw, render_print
from corefviz.figures.views import (
    CHOICE_NAMES,
    FIGURES,
    PAGES,
    VIEWS,
    Choices,
    check_view,
    default_view,
    kind_of,
)
from corefviz.formats.files.paths import PathLike
from corefviz.formats.files.saving import write_text
from corefviz.formats.python_objects import as_list
from corefviz.model import CorefError, check_choice
from corefviz.state.file import lone_state
from corefviz.web.pages.page import render_page

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_INPUTS = ("key", "model", "store", "curves", "document")
OPTION_NAMES = ("view", "without", *_INPUTS, *CHOICE_NAMES, *SETTING_NAMES)


@keywords(OPTION_NAMES)
def figure(view: str, systems: Sources | None = None, **options: Any) -> Figure:
    """Draw a view for print, at the width of an ACL paper.

    Args:
        view: A figure that `corefviz export --view` takes, such as "text" or "tree".
        systems: A list of outputs, each a path, a `Corpus` or lists of spans; by default the
            demo's.
        **options: The flags of `corefviz export`, such as `key`, `model`, `document`, `step`,
            `curves` and `width`, and the settings of `merge`.

    Returns:
        A matplotlib figure.

    Example:
        >>> drawn = corefviz.figure("learning", curves="curves.csv", width="column")
        >>> round(float(drawn.get_figwidth()) * 2.54, 1)
        7.7
    """
    check_choice("view", view, [name for name, each in VIEWS.items() if FIGURES[0] in each.kinds])
    request = make_request(FIGURES[0], systems, {**options, "view": view})
    subject, notes = load_subject(request)
    drawn = draw(view, subject, request.choices)
    warn([*notes, *drawn.notes])
    return drawn


@keywords(OPTION_NAMES)
def save(path: PathLike, systems: Sources | None = None, **options: Any) -> None:
    """Write a figure, a table or a standalone page.

    Args:
        path: The file to write. Its extension tells the kind: .html, .pdf, .svg, .png, .tex, .csv
            or .md.
        systems: A list of outputs, each a path, a `Corpus` or lists of spans; by default the
            demo's.
        **options: The flags of `corefviz export`, such as `view`, `key`, `document`, `step`,
            `curves` and `width`, and the settings of `merge`.

    Returns:
        Nothing.

    Example:
        >>> from pathlib import Path
        >>> corefviz.save("table.tex", curves="curves.csv")
        >>> "tabular" in Path("table.tex").read_text()
        True
    """
    kind, request = plan_export(path, systems, options)
    subject, notes = load_subject(request)
    rendered = render(request.view, subject, kind, request.choices)
    warn([*notes, *rendered.notes])
    write_text(path, rendered.content)


def render(view: str, subject: Subject, kind: str, choices: Choices) -> Rendered:
    """`kind` is an extension without its dot."""
    check_view(view, kind, choices)
    if kind in PAGES:
        return render_page(subject, choices)
    return render_print(view, subject, kind, choices)


def plan_export(
    path: PathLike, systems: Sources | None, options: Mapping[str, Any]
) -> tuple[str, Request]:
    """The kind of file and the request, once nothing speaks against writing there."""
    # Listed first, as an iterator can be read only once.
    kind, listed = kind_of(path), None if systems is None else as_list(systems)
    request = make_request(kind, listed, options)
    check_output(
        path,
        [
            *(listed or ()),
            request.key,
            request.model,
            request.store,
            request.curves,
            request.choices.passage,
        ],
    )
    return kind, request


def make_request(kind: str, systems: Sources | None, options: Mapping[str, Any]) -> Request:
    def among(names: tuple[str, ...]) -> dict[str, Any]:
        return {name: options[name] for name in names if options.get(name) is not None}

    choices, without = Choices(**among(CHOICE_NAMES)), options.get("without") or ()
    model = None if options.get("model") is None else read_model(options["model"])
    view = options.get("view") or default_view(kind, choices, "curves" in among(_INPUTS))
    default = default_method(view, systems, options.get("store"))
    # A review's answers decide the method, so no other setting may.
    start = {"method": default} if among(("store",)) and not model else {}
    request = Request(
        view=view,
        systems=systems,
        without=(without,) if isinstance(without, str) else tuple(without),
        settings=settings_with(model, start | among(SETTING_NAMES), default),
        choices=choices,
        **among(_INPUTS),
    )
    request.check(kind)
    lacks_key = systems is not None and request.key is None and not lone_state(systems)
    if VIEWS[request.view].needs_key and lacks_key:
        raise CorefError(f"the {request.view} view needs a key")
    return request

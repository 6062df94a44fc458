"""The dashboard as a widget."""

from __future__ import annotations

from typing import Any

from ipykernel.kernelbase import Kernel
from ipywidgets import DOMWidget

from corefviz.active.strategies import LABELLING_DEFAULT
from corefviz.annotation.review.points import DEFAULT_STRATEGY
from corefviz.api.keywords import keywords
from corefviz.api.sources import Source, Sources
from corefviz.app.opening import dashboard_shell, label_shell, review_shell
from corefviz.app.shell import DashboardWidget
from corefviz.ensemble.settings import SETTING_NAMES
from corefviz.formats.files.paths import PathLike


@keywords(SETTING_NAMES)
def dashboard(
    systems: Sources | None = None,
    *,
    key: Source | None = None,
    document: str | None = None,
    state: PathLike | None = None,
    model: PathLike | None = None,
    **settings: Any,
) -> DOMWidget:
    """The dashboard on systems, a saved state or the demo. It shows bad input as a message.

    Args:
        systems: A list of outputs, each a path, a `Corpus` or lists of spans; by default the
            demo's.
        key: Gold annotation, to score each step against.
        document: The label of the document to open; by default the first.
        state: The path of a saved state, which brings its own data and settings.
        model: The path of a saved model, for the learned method to merge by.
        **settings: As for `merge`, but the demo opens on the paper's method.

    Returns:
        A widget. As the last line of a notebook's cell, it is displayed.

    Example:
        >>> linked, apart = [[(0, 0), (2, 2)]], [[(0, 0)], [(2, 2)]]
        >>> widget = corefviz.dashboard([linked, apart], key=linked, metric="bcub")
        >>> widget.close()
    """
    # Outside a kernel, nobody is there to watch.
    is_watched = Kernel.initialized()
    return DashboardWidget(
        dashboard_shell(systems, key, document, state, model, settings, is_watched)
    )


def label(
    texts: Sources,
    store: PathLike,
    *,
    key: Source | None = None,
    strategy: str = LABELLING_DEFAULT.name,
) -> DOMWidget:
    """The dashboard, open on the Label tab. It shows bad input as a message.

    Args:
        texts: Documents whose mentions are marked: a path or a `Corpus`, or a list of them.
        store: The file that keeps each answer; it is made if it is missing.
        key: Other documents with gold annotation, to score progress on.
        strategy: What chooses the questions; a name that `corefviz label --strategy` takes.

    Returns:
        A widget. As the last line of a notebook's cell, it is displayed.

    Example:
        >>> widget = corefviz.label("texts.txt", "labels.sqlite")
        >>> widget.close()
    """
    return DashboardWidget(label_shell(texts, store, key, strategy))


def review(
    systems: Sources,
    store: PathLike,
    *,
    key: Source | None = None,
    strategy: str = DEFAULT_STRATEGY,
    singletons: str = "keep",
    match: str = "exact",
    zeros: str = "dependent",
    mentions: str = "all",
) -> DOMWidget:
    """The dashboard, open on the Review tab. It shows bad input as a message.

    Args:
        systems: A list of outputs, each a path, a `Corpus` or lists of spans.
        store: The file that keeps each answer; it is made if it is missing.
        key: Gold annotation, to score progress on. It answers nothing.
        strategy: What chooses the questions: "disagreement" or "random".
        singletons: "drop" removes the entities of one mention, and asks less about them.
        match: How mentions must agree, in the votes and the scores: "exact", "head" or "partial".
        zeros: "dependent" matches zeros by their dependencies, and "linear" by their places.
        mentions: "key" scores only the mentions that the key has.

    Returns:
        A widget. As the last line of a notebook's cell, it is displayed.

    Example:
        >>> widget = corefviz.review(corefviz.demo().systems, "my-review.sqlite")
        >>> widget.close()
    """
    scoring = {"singletons": singletons, "match": match, "zeros": zeros, "mentions": mentions}
    return DashboardWidget(review_shell(systems, store, key, strategy, **scoring))

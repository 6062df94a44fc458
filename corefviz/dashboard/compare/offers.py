"""What the Export dialog offers on the Compare tab. Each opens as the tab shows it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from corefviz.dashboard.compare.study import Study
from corefviz.dashboard.offers import NO_KEY, Offer, OfferField, Order, Reproducible
from corefviz.ensemble.settings import MergeSettings
from corefviz.experiments.methods import F1_SCORES, TUNED
from corefviz.export.choices import FIGURES, VIEWS
from corefviz.export.request import Request
from corefviz.figures.comparison_tables import documents_table
from corefviz.figures.document_order import SORTINGS
from corefviz.metrics.scores import METRIC_LABELS
from corefviz.model import CorefError

_LABELS = {
    "methods": "Methods",
    "documents": "MELA by document",
    "datasets": "MELA by dataset",
    "errors": "Errors",
    "agreement": "Agreement matrix",
    "oracle": "Picking against merging",
    "similarity": "Ensembles by metric",
    "tiers": "Ensembles by tier",
    "sizes": "Ensembles by size",
    "sweep": "Threshold sweep",
}


def compare_offers(
    study: Study, ensemble: str, sort: str, score: str, hidden: Sequence[str]
) -> Iterator[Offer]:
    scores = [(name, METRIC_LABELS[name]) for name in F1_SCORES]
    orders = [
        (s, f"{s.removeprefix('-')}, {'falling' if '-' in s else 'rising'}") for s in SORTINGS
    ]
    fields = {
        "sweep": [OfferField("score", "Score", value=score, kinds=FIGURES, options=scores)],
        "documents": [OfferField("sort", "Sort by", value=sort, options=orders)],
    }
    lacks_key = study.runs is not None and not study.runs.has_key
    for view, label in _LABELS.items():
        if view == "datasets" and view not in study.tables:
            continue
        yield Offer(
            view,
            label,
            VIEWS[view].kinds,
            partial(_prepare, study, view, ensemble, hidden),
            NO_KEY if VIEWS[view].needs_key and lacks_key else "",
            fields.get(view, ()),
            is_awaited=study.status == "running",
        )


def _prepare(
    study: Study, view: str, ensemble: str, hidden: Sequence[str], order: Order
) -> Reproducible:
    awaited = "methods" if view == "documents" else view
    order.job.wait(lambda: awaited in study.tables or study.status != "running")
    if not study.runs or (VIEWS[view].needs_key and not study.runs.has_key):
        raise CorefError(study.error or NO_KEY)
    if awaited not in study.tables:
        raise CorefError(study.error or "The comparison was cancelled before it came to this.")
    request = Request(
        view=view,
        without=[name for name in study.names if name in study.scope.left_out],
        settings=MergeSettings(singletons=study.scope.singletons, **vars(study.scope.rules)),
        choices=order.choices,
    )
    if view == "sweep" and order.kind in FIGURES:
        from corefviz.export.sweep_figure import sweep_lines

        hide = tuple(name for name in sweep_lines(study.runs) if name in hidden)
        request = replace(request, choices=replace(order.choices, hide=hide))
    if view != "documents":
        subject = study.runs if order.kind in FIGURES else study.tables[view]
        return Reproducible(request, subject, study.collection)
    entry = study.entry(ensemble, only_ensembles=True)
    assert study.methods
    assert entry.recipe
    request = replace(
        request,
        view="documents-tuned" if entry.name == TUNED else view,
        settings=replace(request.settings, method=entry.recipe.method),
    )
    table = documents_table(study.methods, entry, order.choices.sort)
    return Reproducible(request, table, study.collection)

"""What the Export dialog offers on the Compare tab. Each opens as the tab shows it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from corefviz.api.export_request import Request
from corefviz.app.compare.study import Study
from corefviz.app.compare.view import CompareView
from corefviz.app.exports import NO_KEY, Exportable, ExportField, ExportTask, Reproducible
from corefviz.ensemble.registry import PAPERS_METHOD
from corefviz.ensemble.settings import MergeSettings
from corefviz.experiments.comparison import TUNED
from corefviz.figures.comparison import documents_table
from corefviz.figures.results_section import table_of_view
from corefviz.figures.sweep import sweep_lines
from corefviz.figures.views import FIGURES, SORTINGS, VIEWS, Choices
from corefviz.metrics.scores import F1_SCORES, METRIC_LABELS
from corefviz.model import CorefError

_RESULT_LABELS = {
    "standard": "Standard table",
    "gains": "Gains over a baseline",
    "breakdown": "Breakdown",
    "errors": "Errors",
    "errors-by-class": "Errors, broken down",
}
_LABELS = {
    "methods": "Methods",
    "documents": "MELA by document",
    "datasets": "MELA by dataset",
    "agreement": "Agreement matrix",
    "oracle": "Picking against merging",
    "similarity": "Ensembles by metric",
    "tiers": "Ensembles by tier",
    "sizes": "Ensembles by size",
    "sweep": "Threshold sweep",
}


def compare_offers(study: Study, shown: CompareView) -> Iterator[Exportable]:
    merged = list(
        _ensemble_offers(study, shown.ensemble, shown.sort, shown.score, shown.sweep.hidden)
    )
    merged *= not study.scope.lone_list
    yield from (*merged[:1], *_result_offers(study, shown), *merged[1:])


def _result_offers(study: Study, shown: CompareView) -> Iterator[Exportable]:
    lacks_key = study.runs is not None and not study.runs.has_key
    for view, label in _RESULT_LABELS.items():
        if view != "gains" or not study.scope.lone_list:
            prepare, obstacle = partial(_prepare_result, study, view, shown), NO_KEY * lacks_key
            kinds = VIEWS[view.removesuffix("-by-class")].kinds
            yield Exportable(view, label, kinds, prepare, obstacle, (), study.status == "running")


def _prepare_result(study: Study, view: str, shown: CompareView, order: ExportTask) -> Reproducible:
    _await(study, "errors", order)
    assert study.results
    choices, split = order.choices, None
    if view in ("breakdown", "errors-by-class"):
        split = shown.splitting.of(study.results)
        choices = replace(choices, by=shown.splitting.by if split else next(iter(study.splits)))
    if view in ("gains", "breakdown"):
        metric = None if shown.metric == "mela" else shown.metric
        choices = replace(choices, baseline=study.baseline(shown.baseline), score=metric)
    view = view.removesuffix("-by-class")
    table = table_of_view(study.results, view, choices, split)
    return Reproducible(_request(study, view, choices), table, study.collection)


def _await(study: Study, table: str, order: ExportTask) -> None:
    order.job.wait(lambda: table in study.tables or study.status != "running")
    if table not in study.tables:
        lacks_key = study.runs and not study.runs.has_key
        cancelled = "The comparison was cancelled before it came to this."
        raise CorefError(study.error or (NO_KEY if lacks_key else cancelled))


def _request(study: Study, view: str, choices: Choices) -> Request:
    return Request(
        view=view,
        without=[name for name in study.names if name in study.scope.left_out],
        settings=MergeSettings(
            method=PAPERS_METHOD, singletons=study.scope.singletons, **vars(study.scope.rules)
        ),
        choices=choices,
    )


def _ensemble_offers(
    study: Study, ensemble: str, sort: str, score: str, hidden: Sequence[str]
) -> Iterator[Exportable]:
    scores = [(name, METRIC_LABELS[name]) for name in F1_SCORES]
    orders = [
        (s, f"{s.removeprefix('-')}, {'falling' if '-' in s else 'rising'}") for s in SORTINGS
    ]
    fields = {
        "sweep": [ExportField("score", "Score", value=score, kinds=FIGURES, options=scores)],
        "documents": [ExportField("sort", "Sort by", value=sort, options=orders)],
    }
    lacks_key = study.runs is not None and not study.runs.has_key
    for view, label in _LABELS.items():
        if view == "datasets" and view not in study.tables:
            continue
        yield Exportable(
            view,
            label,
            VIEWS[view].kinds,
            partial(_prepare, study, view, ensemble, hidden),
            NO_KEY if VIEWS[view].needs_key and lacks_key else "",
            fields.get(view, ()),
            is_awaited=study.status == "running",
        )


def _prepare(
    study: Study, view: str, ensemble: str, hidden: Sequence[str], order: ExportTask
) -> Reproducible:
    _await(study, "methods" if view == "documents" else view, order)
    assert study.runs
    request = _request(study, view, order.choices)
    if view == "sweep" and order.kind in FIGURES:
        hide = tuple(name for name in sweep_lines(study.runs) if name in hidden)
        request = replace(request, choices=replace(order.choices, hide=hide))
    if view != "documents":
        subject = study.runs if order.kind in FIGURES and view != "methods" else study.tables[view]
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

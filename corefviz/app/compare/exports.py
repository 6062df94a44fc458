"""What the Compare tab can export. Each opens as the tab shows it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from corefviz.api.export_request import Request
from corefviz.app.compare.study import Study
from corefviz.app.compare.view import CompareView
from corefviz.app.exports import NO_KEY, Exportable, ExportField, ExportTask, Reproducible
from corefviz.ensemble.registry import PAPERS_METHOD
from corefviz.ensemble.settings import MergeSettings
from corefviz.experiments.comparison import TUNED
from corefviz.experiments.ensemble_runs import Runs
from corefviz.figures.comparison import documents_table
from corefviz.figures.results_section import table_of_view
from corefviz.figures.sweep import sweep_lines
from corefviz.figures.tables.table import Table
from corefviz.figures.views import FIGURES, SORTINGS, VIEWS, Choices
from corefviz.metrics.scores import F1_SCORES, METRIC_LABELS
from corefviz.model import CorefError

_LABELS = {
    "methods": "Methods",
    "standard": "Standard table",
    "gains": "Gains over a baseline",
    "breakdown": "Breakdown",
    "errors": "Errors",
    "errors-by-class": "Errors, broken down",
    "documents": "MELA by document",
    "datasets": "MELA by dataset",
    "agreement": "Agreement matrix",
    "agreement-overall": "Agreement, overall",
    "agreement-annotators": "Agreement by annotator",
    "agreement-documents": "Agreement by document",
    "agreement-issues": "What they disagree about",
    "agreement-places": "Places of disagreement",
    "oracle": "Picking against merging",
    "similarity": "Ensembles by metric",
    "tiers": "Ensembles by tier",
    "sizes": "Ensembles by size",
    "sweep": "Threshold sweep",
}
_OF_A_LONE_SYSTEM = ("standard", "breakdown", "errors", "errors-by-class")


def compare_exports(study: Study, shown: CompareView) -> Iterator[Exportable]:
    scores = [(name, METRIC_LABELS[name]) for name in F1_SCORES]
    orders = [
        (s, f"{s.removeprefix('-')}, {'falling' if '-' in s else 'rising'}") for s in SORTINGS
    ]
    fields = {
        "sweep": [ExportField("score", "Score", value=shown.score, kinds=FIGURES, options=scores)],
        "documents": [ExportField("sort", "Sort by", value=shown.sort, options=orders)],
    }
    for name in _OF_A_LONE_SYSTEM if study.scope.lone_list else _LABELS:
        if name == "datasets" and name not in study.tables:
            continue
        view = VIEWS[name.removesuffix("-by-class")]
        by_subject = {"results": _prepare_results, "team": _prepare_team}
        prepare = by_subject.get(view.subject, _prepare_comparison)
        yield Exportable(
            name,
            _LABELS[name],
            view.kinds,
            partial(prepare, study, name, shown),
            NO_KEY if view.needs_key and study.lacks_key else "",
            fields.get(name, ()),
            is_awaited=study.status == "running",
        )


def _prepare_team(study: Study, view: str, shown: CompareView, task: ExportTask) -> Reproducible:
    scope = study.scope
    settings = MergeSettings(
        method=PAPERS_METHOD,
        singletons=scope.singletons,
        match=scope.rules.match,
        scope=scope.rules.scope,
    )
    request = Request(view=view, without=scope.without, settings=settings, choices=task.choices)
    return Reproducible(request, study.team, scope.collection)


def _prepare_results(study: Study, view: str, shown: CompareView, task: ExportTask) -> Reproducible:
    _await(study, "errors", task)
    assert study.results
    choices, split = task.choices, None
    if view in ("breakdown", "errors-by-class"):
        split = shown.splitting.of(study.results)
        choices = replace(choices, by=shown.splitting.by if split else next(iter(study.splits)))
    if view in ("gains", "breakdown"):
        metric = None if shown.metric == "mela" else shown.metric
        choices = replace(choices, baseline=study.baseline(shown.baseline), score=metric)
    view = view.removesuffix("-by-class")
    return _reproducible(study, view, choices, table_of_view(study.results, view, choices, split))


def _prepare_comparison(
    study: Study, view: str, shown: CompareView, task: ExportTask
) -> Reproducible:
    _await(study, "methods" if view == "documents" else view, task)
    choices = task.choices
    if view == "documents":
        entry = study.entry(shown.ensemble, only_ensembles=True)
        assert study.methods
        assert entry.recipe
        table = documents_table(study.methods, entry, choices.sort)
        view = "documents-tuned" if entry.name == TUNED else view
        return _reproducible(study, view, choices, table, entry.recipe.method)
    if view == "sweep" and task.kind in FIGURES:
        assert study.runs
        hide = tuple(name for name in sweep_lines(study.runs) if name in shown.sweep.hidden)
        return _reproducible(study, view, replace(choices, hide=hide), study.runs)
    return _reproducible(study, view, choices, study.tables[view])


def _await(study: Study, table: str, task: ExportTask) -> None:
    task.job.wait(lambda: table in study.tables or study.status != "running")
    if table not in study.tables:
        cancelled = "The comparison was cancelled before it came to this."
        raise CorefError(study.error or (NO_KEY if study.lacks_key else cancelled))


def _reproducible(
    study: Study, view: str, choices: Choices, subject: Runs | Table, method: str = PAPERS_METHOD
) -> Reproducible:
    scope = study.scope
    settings = MergeSettings(method=method, singletons=scope.singletons, **vars(scope.rules))
    request = Request(view=view, without=scope.without, settings=settings, choices=choices)
    return Reproducible(request, subject, scope.collection)

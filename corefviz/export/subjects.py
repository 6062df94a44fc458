"""Computing what a request's view shows."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from corefviz.annotation.answer_log import AnswerLog
from corefviz.annotation.answers import Answer
from corefviz.annotation.review.curves import review_curves
from corefviz.annotation.review.reviewed_corpus import ReviewedCorpus, ReviewedSystems
from corefviz.annotation.review.reviewed_ensemble import reviewed_ensemble
from corefviz.annotation.review.simulation import keys_of
from corefviz.ensemble.corpus import Ensemble
from corefviz.ensemble.settings import METHOD_LABELS
from corefviz.experiments.conclusion import results_of
from corefviz.experiments.ensemble_runs import Runs
from corefviz.experiments.methods import TUNED, Methods
from corefviz.experiments.results import Results
from corefviz.export.choices import COMPARISON_TABLES, VIEWS
from corefviz.export.rendering import Subject
from corefviz.export.request import Request
from corefviz.export.results import view_of
from corefviz.figures.comparison_tables import (
    documents_table,
    experiment_tables,
    methods_table,
)
from corefviz.figures.explained import Explained
from corefviz.figures.merge_tables import scores_table
from corefviz.figures.replay import Replay
from corefviz.figures.result_tables import datasets_tables
from corefviz.figures.table import Table
from corefviz.figures.wording import letter
from corefviz.formats.alignment import Alignment
from corefviz.metrics.scores import signature
from corefviz.model import CorefError, check_choice

if TYPE_CHECKING:
    from corefviz.reliability.saved import SavedModel


def compute_subject(
    request: Request,
    alignment: Alignment,
    progress: bool = False,
    model: "SavedModel | None" = None,
    answers: Sequence[Answer] | None = None,
) -> Subject:
    names = alignment.system_names
    if unknown := [name for name in request.without if name not in names]:
        raise CorefError(f"there is no system named {unknown[0]}; there are {', '.join(names)}")
    chosen = [number for number, name in enumerate(names) if name not in request.without]
    if request.view == "metrics":
        return _explained(request, alignment)
    if VIEWS[request.view].subject == "results":
        results = Results.of_systems(alignment, request.settings.singletons, chosen)
        if len(chosen) > 1:
            runs = Runs(alignment, request.settings.singletons, chosen, only="methods")
            runs.complete(progress)
            results = results_of(Methods(runs, seed=0))
        return view_of(results, request.view, request.choices)
    if VIEWS[request.view].subject == "comparison":
        runs = Runs(alignment, request.settings.singletons, chosen, only=request.view)
        runs.complete(progress)
        return _comparison_table(request, runs) if request.view in COMPARISON_TABLES else runs
    if request.view == "review":
        if not keys_of(alignment) and (request.choices.answers or request.choices.score):
            raise CorefError("answers and score apply to the review view only with a key")
        budget, singletons = request.choices.budget, request.settings.singletons
        return review_curves(
            alignment, ReviewedSystems(alignment, chosen), singletons, budget, answers
        )
    if answers is None:
        ensemble = Ensemble(alignment, request.settings, chosen, model)
    else:
        corpus = ReviewedCorpus(ReviewedSystems(alignment, chosen), AnswerLog.of(answers))
        ensemble = reviewed_ensemble(alignment, chosen, corpus, request.settings)
    document = alignment.find(request.document)
    if request.view == "scores":
        documents = alignment.documents if request.document is None else [document]
        return scores_table(ensemble, chosen, documents)
    letters = tuple(map(letter, chosen))
    return Replay(document.text, ensemble.trace(document), document.key, letters, document.key_text)


def _explained(request: Request, alignment: Alignment) -> Explained:
    document, names = alignment.find(request.document), alignment.system_names
    name, singletons = request.choices.pick or names[0], request.settings.singletons
    check_choice("pick", name, names)
    if document.key is None:
        raise CorefError(f"the key has no document named {document.text.label}")
    title, response = f"{name} on “{document.labels[0]}”", document.systems[names.index(name)]
    signed = signature(singletons=singletons, **alignment.signed)
    return Explained(document.text, document.key, response, singletons, title, signed)


def _comparison_table(request: Request, runs: Runs) -> Table:
    if not request.view.startswith(("methods", "documents", "datasets")):
        return next(table for table in experiment_tables(runs) if table.name == request.view)
    methods = Methods(runs, seed=0)
    if request.view == "datasets":
        if not (tables := datasets_tables(results_of(methods))):
            raise CorefError("the datasets view needs a key with a subfolder for each dataset")
        return tables[0]
    if not request.view.startswith("documents"):
        return methods_table(methods)
    name = TUNED if request.view == "documents-tuned" else METHOD_LABELS[request.settings.method]
    for entry in methods.ensembles:
        if entry.name == name:
            return documents_table(methods, entry, request.choices.sort)
    raise CorefError(" ".join(methods.notes))

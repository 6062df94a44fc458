"""Reading the inputs of an export, and computing what its view shows."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from corefviz.annotation.answer_log import AnswerLog
from corefviz.annotation.answers import Answer
from corefviz.annotation.review.curves import review_curves
from corefviz.annotation.review.reviewed_corpus import ReviewedCorpus, ReviewedSystems
from corefviz.annotation.review.reviewed_ensemble import reviewed_ensemble
from corefviz.annotation.review.simulation import keys_of
from corefviz.api.casts import casts_of
from corefviz.api.class_material import class_material
from corefviz.api.ensembles import read_model
from corefviz.api.export_request import Request
from corefviz.api.reviewing import stored_answers
from corefviz.api.sources import load_ensemble, load_finding_key, load_voters
from corefviz.datasets.demo import illustration, unequal_demo
from corefviz.ensemble.corpus import Ensemble
from corefviz.ensemble.registry import METHODS, SAVABLE_METHOD
from corefviz.experiments.agreement import Team
from corefviz.experiments.comparison import TUNED, EnsembleResults
from corefviz.experiments.curves import load_curves
from corefviz.experiments.ensemble_runs import Runs
from corefviz.experiments.results import Results
from corefviz.figures.comparison import EXPERIMENTS, agreement_table, documents_table, methods_table
from corefviz.figures.merging.replay import Replay
from corefviz.figures.merging.scores import scores_table
from corefviz.figures.metrics import Explained
from corefviz.figures.rendering import Subject
from corefviz.figures.results_section import datasets_tables, table_of_view
from corefviz.figures.tables.table import Table
from corefviz.figures.views import COMPARISON_TABLES, VIEWS
from corefviz.figures.wording import letter
from corefviz.formats.alignment import Alignment, align
from corefviz.formats.files.paths import PathLike
from corefviz.formats.roles import require_ensemble
from corefviz.metrics.scores import signature
from corefviz.model import CorefError, check_choice
from corefviz.state.file import lone_state, placed, read_state
from corefviz.state.given_model import GivenModel, model_notes
from corefviz.state.records import read_lists

if TYPE_CHECKING:
    from corefviz.reliability.model_file.saved import SavedModel


def load_subject(request: Request, progress: bool = False) -> tuple[Subject, tuple[str, ...]]:
    """With the warnings of reading."""
    if request.curves is not None:
        return load_curves(request.curves), ()
    if request.view == "class" and request.systems is None:
        return class_material(request, None), ()
    path = lone_state(request.systems)
    alignment, own = _saved_data(path, request) if path else (_alignment(request), None)
    alignment = alignment.matched_by(request.settings.rules)
    model = own.fitted if own and request.settings.method == SAVABLE_METHOD else None
    if request.model is not None:
        model = read_model(request.model)
    answers = None if request.store is None else stored_answers(request.store, alignment)
    subject = compute_subject(request, alignment, progress, model, answers)
    if isinstance(subject, Team):
        return subject, subject.notes
    return subject, (*alignment.notes, *(model_notes(model, alignment) if model else ()))


def _saved_data(path: PathLike, request: Request) -> tuple[Alignment, GivenModel | None]:
    """Of the collections that the Merge tab had, the chosen one if it serves, or else the next."""
    if request.key is not None:
        raise CorefError(f"{path}: a saved state brings its own key")
    state = read_state(path)
    with placed(str(path)):
        listed, collections = read_lists(state)
    takes_one = request.view == "cast" or (_takes_one_system(request) and listed.key)
    if takes_one and len(listed.systems) == 1:
        return listed.aligned(), None
    chosen = collections[state.selection.collection :][:1]
    for inputs in [*chosen, *collections] or [listed]:
        require_ensemble([item.name for item in inputs.systems])
        alignment = inputs.aligned()
        if request.document is None and len(alignment.documents) > 1:
            break
        if any(request.document in document.labels for document in alignment.documents):
            break
    if VIEWS[request.view].needs_key and not inputs.key:
        raise CorefError(f"{path}: the {request.view} view needs a key, and this state has none")
    return alignment, inputs.model


def _takes_one_system(request: Request) -> bool:
    return VIEWS[request.view].subject in ("results", "metrics")


def _alignment(request: Request) -> Alignment:
    """The demo gives its illustration, unless a view needs a corpus."""
    if request.systems is not None and request.view == "cast":
        return load_voters(request.systems, request.key, request.settings.rules)
    if request.systems is not None:
        read = load_finding_key if _takes_one_system(request) else load_ensemble
        return read(request.systems, request.key, request.settings.rules)
    if request.document is None:
        is_illustration = VIEWS[request.view].subject in ("document", "cast")
    else:
        is_illustration = any(text.label == request.document for text in illustration().key)
    data = illustration() if is_illustration else unequal_demo()
    return align(data.systems, data.key)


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
    view, singletons = request.view, request.settings.singletons
    if view == "class":
        return class_material(request, alignment)
    if view == "cast":
        found = [alignment.find(request.document)]
        return casts_of(alignment, found, chosen, answers or (), singletons)[0]
    if answers and AnswerLog.of(answers).is_adjudication:
        raise CorefError(f"the {view} view is of a review, and this store is an adjudication's")
    if view == "metrics":
        return _explained(request, alignment)
    if VIEWS[view].subject == "results":
        results = Results.of_systems(alignment, singletons, chosen)
        if len(chosen) > 1:
            runs = Runs(alignment, singletons, chosen, only="methods")
            runs.complete(progress)
            results = EnsembleResults(runs, seed=0)
        return table_of_view(results, view, request.choices)
    if VIEWS[view].subject == "team" or (view == "agreement" and not alignment.key):
        return Team(alignment, singletons, chosen)
    if VIEWS[view].subject == "comparison":
        runs = Runs(alignment, singletons, chosen, only=view)
        if view == "agreement":
            runs.rank()
            return agreement_table(runs)
        runs.complete(progress)
        return _comparison_table(request, runs) if view in COMPARISON_TABLES else runs
    if view == "review":
        if not keys_of(alignment) and (request.choices.answers or request.choices.score):
            raise CorefError("answers and score apply to the review view only with a key")
        budget, systems = request.choices.budget, ReviewedSystems(alignment, chosen)
        return review_curves(alignment, systems, singletons, budget, answers)
    if answers is None:
        ensemble = Ensemble(alignment, request.settings, chosen, model)
    else:
        corpus = ReviewedCorpus(ReviewedSystems(alignment, chosen), AnswerLog.of(answers))
        ensemble = reviewed_ensemble(alignment, chosen, corpus, request.settings)
    document = alignment.find(request.document)
    if view == "scores":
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
    if request.view in EXPERIMENTS:
        return EXPERIMENTS[request.view](runs)
    results = EnsembleResults(runs, seed=0)
    if request.view == "methods":
        return methods_table(results)
    if request.view == "datasets":
        if not (tables := datasets_tables(results)):
            raise CorefError("the datasets view needs a key with a subfolder for each dataset")
        return tables[0]
    name = TUNED if request.view == "documents-tuned" else METHODS[request.settings.method].label
    for entry in results.ensembles:
        if entry.name == name:
            return documents_table(results, entry, request.choices.sort)
    raise CorefError(" ".join(results.notes))

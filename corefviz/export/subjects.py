"""Reading a request's inputs, and computing what its view shows."""

from corefviz.api.sources import load_ensemble
from corefviz.datasets.demo import demo, illustration
from corefviz.ensemble.corpus import Ensemble
from corefviz.ensemble.settings import METHOD_LABELS, require_ensemble
from corefviz.experiments.curves import load_curves
from corefviz.experiments.ensemble_runs import Runs
from corefviz.experiments.methods import TUNED, Methods
from corefviz.export.choices import COMPARISON_TABLES, VIEWS
from corefviz.export.rendering import Subject
from corefviz.export.request import Request
from corefviz.export.state_corpora import align_inputs
from corefviz.export.state_file import lone_state, read_state
from corefviz.figures.comparison_tables import (
    documents_table,
    errors_table,
    experiment_tables,
    methods_table,
)
from corefviz.figures.merge_tables import scores_table
from corefviz.figures.table import Table
from corefviz.figures.walk import Walk
from corefviz.formats.alignment import Alignment, align
from corefviz.formats.files import PathLike
from corefviz.model import CorefError
from corefviz.widgets.merge_screen import letter


def load_subject(request: Request, progress: bool = False) -> tuple[Subject, tuple[str, ...]]:
    """With the warnings of reading."""
    if request.curves is not None:
        return load_curves(request.curves), ()
    alignment = _alignment(request)
    return compute_subject(request, alignment, progress), alignment.notes


def compute_subject(request: Request, alignment: Alignment, progress: bool = False) -> Subject:
    names = alignment.system_names
    if unknown := [name for name in request.without if name not in names]:
        raise CorefError(f"there is no system named {unknown[0]}; there are {', '.join(names)}")
    chosen = [number for number, name in enumerate(names) if name not in request.without]
    if VIEWS[request.view].subject == "comparison":
        runs = Runs(alignment, request.settings.singletons, chosen, only=request.view)
        runs.complete(progress)
        return _comparison_table(request, runs) if request.view in COMPARISON_TABLES else runs
    ensemble = Ensemble(alignment, request.settings, chosen)
    document = alignment.find(request.document)
    if request.view == "scores":
        documents = alignment.documents if request.document is None else [document]
        return scores_table(ensemble, chosen, documents)
    letters = tuple(map(letter, chosen))
    return Walk(document.text, ensemble.trace(document), document.key, letters)


def _comparison_table(request: Request, runs: Runs) -> Table:
    if not request.view.startswith(("methods", "errors", "documents")):
        return next(table for table in experiment_tables(runs) if table.name == request.view)
    methods = Methods(runs, seed=0)
    if not request.view.startswith("documents"):
        return (methods_table if request.view == "methods" else errors_table)(methods)
    name = TUNED if request.view == "documents-tuned" else METHOD_LABELS[request.settings.method]
    for entry in methods.ensembles:
        if entry.name == name:
            return documents_table(methods, entry)
    raise CorefError(" ".join(methods.notes))


def _saved_alignment(path: PathLike, request: Request) -> Alignment:
    """Of the collections that the Merge tab had, the one with the document, or else the last."""
    if request.key is not None:
        raise CorefError(f"{path}: a saved state brings its own key")
    state = read_state(path)
    for inputs in [each.inputs for each in state.collections] or [state.inputs]:
        require_ensemble([each.corpus.name for each in inputs if each.is_system])
        alignment = align_inputs(inputs)
        if any(request.document in document.labels for document in alignment.documents):
            break
    if VIEWS[request.view].needs_key and not any(each.is_key for each in inputs):
        raise CorefError(f"{path}: the {request.view} view needs a key, and this state has none")
    return alignment


def _alignment(request: Request) -> Alignment:
    """The demo opens on its illustration, as the dashboard does, unless a view needs a corpus."""
    if path := lone_state(request.systems):
        return _saved_alignment(path, request)
    if request.systems is not None:
        return load_ensemble(request.systems, request.key)
    if request.document is None:
        is_illustration = VIEWS[request.view].subject == "document"
    else:
        is_illustration = any(text.label == request.document for text in illustration().key)
    data = illustration() if is_illustration else demo()
    return align(data.systems, data.key)

"""Reading what an export is of: files, a saved state, curves or the demo."""

from collections.abc import Sequence

from corefviz.annotation.answers import Answer
from corefviz.api.ensembles import read_model
from corefviz.api.reviewing import review_store
from corefviz.api.sources import load_ensemble, load_finding_key
from corefviz.datasets.demo import illustration, unequal_demo
from corefviz.ensemble.methods import SAVABLE_METHOD
from corefviz.experiments.curves import load_curves
from corefviz.export.choices import VIEWS
from corefviz.export.rendering import Subject
from corefviz.export.request import Request
from corefviz.export.subjects import compute_subject
from corefviz.formats.alignment import Alignment, align
from corefviz.formats.files.paths import PathLike
from corefviz.formats.roles import require_ensemble
from corefviz.model import CorefError
from corefviz.state.file import lone_state, placed, read_state
from corefviz.state.given_model import GivenModel, model_notes
from corefviz.state.records import read_answers, read_lists


def load_subject(request: Request, progress: bool = False) -> tuple[Subject, tuple[str, ...]]:
    """With the warnings of reading."""
    if request.curves is not None:
        return load_curves(request.curves), ()
    path = lone_state(request.systems)
    alignment, own = _saved_data(path, request) if path else (_alignment(request), None)
    alignment = alignment.matched_by(request.settings.rules)
    model = own.fitted if own and request.settings.method == SAVABLE_METHOD else None
    if request.model is not None:
        model = read_model(request.model)
    answers = None if request.store is None else _answers(request.store, alignment)
    subject = compute_subject(request, alignment, progress, model, answers)
    return subject, (*alignment.notes, *(model_notes(model, alignment) if model else ()))


def _answers(store: PathLike, alignment: Alignment) -> Sequence[Answer]:
    if not lone_state(store):
        return review_store(alignment, store).inspect().distinct
    records = read_state(store).selection.answers
    with placed(str(store)):
        return read_answers(records, alignment)


def _saved_data(path: PathLike, request: Request) -> tuple[Alignment, GivenModel | None]:
    """Of the collections that the Merge tab had, the chosen one if it serves, or else the next."""
    if request.key is not None:
        raise CorefError(f"{path}: a saved state brings its own key")
    state = read_state(path)
    with placed(str(path)):
        listed, collections = read_lists(state)
    if _takes_one_system(request) and listed.key and len(listed.systems) == 1:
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
    if request.systems is not None:
        read = load_finding_key if _takes_one_system(request) else load_ensemble
        return read(request.systems, request.key)
    if request.document is None:
        is_illustration = VIEWS[request.view].subject == "document"
    else:
        is_illustration = any(text.label == request.document for text in illustration().key)
    data = illustration() if is_illustration else unequal_demo()
    return align(data.systems, data.key)

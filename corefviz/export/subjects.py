"""Reading a request's inputs, and computing what its view shows."""

from tqdm import tqdm

from corefviz.api.sources import load_ensemble
from corefviz.datasets.demo import demo, illustration
from corefviz.ensemble.corpus import Ensemble
from corefviz.experiments.curves import load_curves
from corefviz.experiments.ensemble_runs import Runs
from corefviz.export.choices import VIEWS
from corefviz.export.rendering import Subject
from corefviz.export.request import Request
from corefviz.figures.merge_tables import scores_table
from corefviz.figures.walk import Walk
from corefviz.formats.alignment import Alignment, align
from corefviz.model import CorefError
from corefviz.widgets.merge_screen import letter


def load_subject(request: Request, progress: bool = False) -> tuple[Subject, tuple[str, ...]]:
    """With the warnings of reading."""
    if request.curves is not None:
        return load_curves(request.curves), ()
    alignment = _alignment(request)
    names = alignment.system_names
    if unknown := [name for name in request.without if name not in names]:
        raise CorefError(f"there is no system named {unknown[0]}; there are {', '.join(names)}")
    chosen = [number for number, name in enumerate(names) if name not in request.without]
    if VIEWS[request.view].subject == "comparison":
        runs = Runs(alignment, request.settings.singletons, chosen)
        return _completed(runs, progress), alignment.notes
    ensemble = Ensemble(alignment, request.settings, chosen)
    document = alignment.find(request.document)
    if request.view == "scores":
        documents = alignment.documents if request.document is None else [document]
        return scores_table(ensemble, chosen, documents), alignment.notes
    letters = tuple(map(letter, chosen))
    return Walk(document.text, ensemble.trace(document), document.key, letters), alignment.notes


def _completed(runs: Runs, progress: bool) -> Runs:
    try:
        with tqdm(desc="Comparing", total=100, unit="%", disable=not progress) as bar:
            for share in runs:
                bar.update(int(100 * share) - bar.n)
    finally:
        runs.cancel()
    return runs


def _alignment(request: Request) -> Alignment:
    """The demo opens on its illustration, as the dashboard does, unless a view needs a corpus."""
    if request.systems is not None:
        return load_ensemble(request.systems, request.key)
    if request.document is None:
        is_illustration = VIEWS[request.view].subject == "document"
    else:
        is_illustration = any(text.label == request.document for text in illustration().key)
    data = illustration() if is_illustration else demo()
    return align(data.systems, data.key)

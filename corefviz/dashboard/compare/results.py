"""A comparison as the page shows it."""

from corefviz.dashboard.compare.study import Status, Study
from corefviz.dashboard.ui.messages import Message
from corefviz.experiments.conclusion import conclude, contender
from corefviz.experiments.methods import F1_SCORES, Kind, Methods
from corefviz.figures.theme import PALETTE
from corefviz.metrics.mistakes import MISTAKE_LABELS, Mistake
from corefviz.metrics.scores import METRIC_LABELS
from corefviz.model import MatchRules


class Contestant(Message):
    name: str
    kind: Kind


class Conclusion(Message):
    sentence: str
    contender: int
    """The entry that it speaks of."""
    entries: list[Contestant]
    """The rows of the methods and of the errors."""
    mistakes: list[Mistake]
    """The columns of the errors."""


class ComparedSystem(Message):
    name: str
    chosen: bool


class StudyScreen(Message):
    identity: str
    status: Status
    progress: float | None
    error: str
    collection: str
    singletons: str
    systems: list[ComparedSystem]
    documents: int
    lacks_key: bool
    notes: tuple[str, ...]
    schemes: list[str]
    """Where a system follows another annotation scheme than the key."""
    conclusion: Conclusion | None
    rules: MatchRules
    tables: list[str]
    """The names of those that are ready."""
    scores: dict[str, str]
    palette: list[str]


def study_screen(study: Study, collection: str) -> StudyScreen:
    runs, scope = study.runs, study.scope
    return StudyScreen(
        identity=study.identity,
        status=study.status,
        progress=study.progress,
        error=study.error,
        collection=collection,
        singletons=scope.singletons,
        systems=[ComparedSystem(name, name not in scope.left_out) for name in study.names],
        documents=len(runs.documents) if runs else 0,
        lacks_key=bool(runs and not runs.has_key),
        notes=runs.alignment.notes if runs else (),
        schemes=study.schemes,
        conclusion=_conclusion(study.methods) if study.methods else None,
        rules=study.scope.rules,
        tables=list(study.tables),
        scores={score: METRIC_LABELS[score] for score in F1_SCORES},
        palette=list(PALETTE),
    )


def _conclusion(methods: Methods) -> Conclusion:
    rival = contender(methods.ensembles)
    return Conclusion(
        conclude(
            methods.best,
            methods.ensembles,
            methods.runs.singletons,
            methods.runs.alignment.rules.match,
        ),
        next(n for n, entry in enumerate(methods.entries) if entry is rival),
        [Contestant(entry.label, entry.kind) for entry in methods.entries],
        list(MISTAKE_LABELS),
    )

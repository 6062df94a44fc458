"""A comparison as the page shows it."""

from corefviz.app.compare.study import Status, Study
from corefviz.experiments.comparison import conclusion_of
from corefviz.experiments.results import Kind
from corefviz.figures.theme import PALETTE
from corefviz.metrics.mistakes import MISTAKE_LABELS, Mistake
from corefviz.metrics.scores import F1_SCORES, METRIC_LABELS
from corefviz.model import MatchRules
from corefviz.web.messages import Message


class ShownEntry(Message):
    name: str
    kind: Kind


class Conclusion(Message):
    sentence: str
    contender: int
    """The entry that it speaks of."""
    entries: list[ShownEntry]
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
    finding: str
    notes: tuple[str, ...]
    schemes: list[str]
    """Where a system follows another annotation scheme than the key."""
    conclusion: Conclusion | None
    is_lone: bool
    """One system, and so no ensemble."""
    baselines: list[str]
    splits: dict[str, str]
    rules: MatchRules
    tables: list[str]
    """The names of those that are ready."""
    scores: dict[str, str]
    palette: list[str]


def study_screen(study: Study, is_one_of_many: bool) -> StudyScreen:
    scope = study.scope
    return StudyScreen(
        identity=study.identity,
        status=study.status,
        progress=study.progress,
        error=study.error,
        collection=scope.collection.title if is_one_of_many else "",
        singletons=scope.singletons,
        systems=[ComparedSystem(name, name not in scope.left_out) for name in study.names],
        documents=study.documents,
        lacks_key=study.lacks_key,
        finding=study.finding,
        notes=study.notes,
        schemes=study.schemes,
        conclusion=_conclusion(study),
        is_lone=bool(scope.lone_list),
        baselines=[each.label for each in study.results.usable] if study.results else [],
        splits=study.splits,
        rules=study.scope.rules,
        tables=list(study.tables),
        scores={score: METRIC_LABELS[score] for score in F1_SCORES},
        palette=list(PALETTE),
    )


def _conclusion(study: Study) -> Conclusion | None:
    results = study.results
    if not (results and (study.methods or study.scope.lone_list)):
        return None
    return Conclusion(
        conclusion_of(results),
        results.entries.index(results.leader or results.best),
        [ShownEntry(each.label, each.kind) for each in results.entries],
        list(MISTAKE_LABELS),
    )

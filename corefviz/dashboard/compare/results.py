"""A comparison as the page shows it."""

from corefviz.dashboard.compare.study import Status, Study
from corefviz.dashboard.ui.messages import Message
from corefviz.experiments.conclusion import conclude, contender
from corefviz.experiments.methods import F1_SCORES, Entry, Kind, Methods
from corefviz.figures.theme import PALETTE
from corefviz.metrics.mistakes import MISTAKE_LABELS, MISTAKE_MEANINGS, Mistake
from corefviz.metrics.scores import METRIC_LABELS
from corefviz.model import Document, Entity, MatchRules, Span

_EXAMPLES_A_PAGE = 20
_CONTEXT_TOKENS = 7
_MOST_PARTS, _MOST_OTHERS = 6, 5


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


class ExamplePart(Message):
    """The first mention among the words around it, and a few of the others."""

    words: list[str]
    span: Span
    is_cut: tuple[bool, bool]
    others: list[str]
    size: int


class Example(Message):
    document: str
    parts: list[ExamplePart]
    part_count: int
    spans: list[Span]
    """The mentions to mark in the document: those that each part begins with."""


class ExamplePage(Message):
    meaning: str
    page: int
    first: int
    total: int
    examples: list[Example]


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
        conclude(methods.best, methods.ensembles, methods.runs.singletons),
        next(n for n, entry in enumerate(methods.entries) if entry is rival),
        [Contestant(entry.label, entry.kind) for entry in methods.entries],
        list(MISTAKE_LABELS),
    )


def example_page(methods: Methods, entry: Entry, kind: Mistake, page: int) -> ExamplePage:
    runs = methods.runs
    found = [(number, parts) for number, own, parts in methods.mistakes(entry) if own == kind]
    page = min(page, max(0, len(found) - 1) // _EXAMPLES_A_PAGE)
    first = page * _EXAMPLES_A_PAGE
    examples = [
        Example(
            runs.labels[number],
            [_part(runs.documents[number].text, part) for part in parts[:_MOST_PARTS]],
            len(parts),
            [part[0] for part in parts],
        )
        for number, parts in found[first : first + _EXAMPLES_A_PAGE]
    ]
    return ExamplePage(MISTAKE_MEANINGS[kind], page, first, len(found), examples)


def _part(text: Document, part: Entity) -> ExamplePart:
    (first, last), *others = part
    start, stop = max(0, first - _CONTEXT_TOKENS), last + 1 + _CONTEXT_TOKENS
    return ExamplePart(
        [word or f"#{token}" for token, word in enumerate(text.words[start:stop], start)],
        (first - start, last - start),
        (start > 0, stop < len(text.words)),
        [text.text(span).strip() or f"#{span[0]}" for span in others[:_MOST_OTHERS]],
        len(part),
    )

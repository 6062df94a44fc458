"""What the Data tab shows."""

from collections.abc import Mapping, Set
from typing import Any

from corefviz.app.ui.jobs import Job
from corefviz.app.workspace import Shown, Workspace
from corefviz.datasets.corpora import CORPORA, PublicCorpus
from corefviz.formats.parsing import limits
from corefviz.formats.registry import READABLE_LABELS
from corefviz.model import CorefError, EntityScope
from corefviz.state.inputs import Input, Inputs
from corefviz.web.messages import Message


class InputRow(Message):
    identity: str
    name: str
    source: str
    is_system: bool
    is_key: bool
    is_doubtful: bool
    is_ours: bool
    """An output of our resolvers."""
    has_gold: bool
    """Beside its predictions."""


class ModelLine(Message):
    source: str
    systems: tuple[str, ...]
    problem: str
    """Why it does not fit the list's systems."""


class TaskLine(Message):
    topic: str
    label: str
    progress: float | None
    awaits_chunks: bool


class CorpusCard(Message):
    name: str
    title: str
    summary: str
    licence: str
    credit: str
    homepage: str
    parts: list[str]
    """The names that it goes by, once it is downloaded."""


class DataScreen(Message):
    inputs: list[InputRow]
    model: ModelLine | None
    scope: EntityScope
    singletons: str
    """The policy, on which the notes about schemes depend."""
    can_resolve: bool
    tasks: list[TaskLine]
    is_checking: bool
    errors: tuple[str, ...]
    problem: str
    """Why the list's documents cannot be lined up."""
    report: str | None
    """Changes whenever the report does."""
    can_merge: bool
    is_lone: bool
    """There is just one system, which the Entities tab shows."""
    shown: Shown
    texts_opened: int
    """Grows when plain text has been resolved, and the Merge tab has it on show."""
    corpora: list[CorpusCard]
    formats: list[str]
    most_megabytes: int


def data_screen(
    workspace: Workspace, tasks: Mapping[str, Job[Any]], uploading: Set[str], texts_opened: int
) -> DataScreen:
    inputs, checked = workspace.inputs, workspace.checked
    return DataScreen(
        inputs=[_row(item, inputs) for item in inputs.items],
        model=_model_line(inputs),
        scope=inputs.scope,
        singletons=workspace.merging.selection.settings["singletons"],
        can_resolve=inputs.resolvable is not None,
        tasks=[
            TaskLine(topic, job.label, job.progress, topic in uploading)
            for topic, job in tasks.items()
        ],
        is_checking=workspace.is_checking,
        errors=workspace.errors,
        problem=checked.problem,
        report=checked.identity if checked.alignment else None,
        can_merge=checked.can_merge,
        is_lone=checked.is_lone,
        shown=workspace.shown,
        texts_opened=texts_opened,
        corpora=list(map(_card, CORPORA.values())),
        formats=list(READABLE_LABELS.values()),
        most_megabytes=limits.MOST_BYTES // 10**6,
    )


def _row(item: Input, inputs: Inputs) -> InputRow:
    source = item.corpus.source or "Python"
    if key := inputs.find(item.resolved_from):
        source = (
            f"Ours: learned from the demo's texts, given the mentions of {key.name}"
            if item.is_given_mentions
            else f"Ours, run on {key.name}"
        )
    elif item.resolver:
        source = f"Ours, small and for English, run on your {_texts(item)}"
    return InputRow(
        item.identity,
        item.name,
        source,
        is_system=item.is_system,
        is_key=item is inputs.key,
        is_doubtful=item.is_doubtful,
        is_ours=bool(item.resolved_from or item.resolver),
        has_gold=item.corpus.has_gold,
    )


def _texts(item: Input) -> str:
    return "text" if len(item.corpus) == 1 else f"{len(item.corpus):,} texts"


def _model_line(inputs: Inputs) -> ModelLine | None:
    if not (model := inputs.model):
        return None
    problem = ""
    try:
        model.fitted.check_names([item.name for item in inputs.systems])
    except CorefError as error:
        problem = str(error)
    return ModelLine(model.source, model.fitted.names, problem)


def _card(corpus: PublicCorpus) -> CorpusCard:
    names = [f"{corpus.name}/{split}" for split in corpus.splits] or [corpus.name]
    facts = (corpus.name, corpus.title, corpus.summary, corpus.licence, corpus.credit)
    return CorpusCard(*facts, corpus.homepage, names if corpus.is_downloaded else [])

"""All the merging and scoring of a comparison, shared among worker processes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import product

from tqdm import tqdm

from corefviz.ensemble.combiner import make_folds
from corefviz.ensemble.corpus import Ensemble
from corefviz.ensemble.registry import METHODS, PAPERS_METHOD
from corefviz.experiments.ensemble_plan import (
    Recipe,
    Systems,
    method_recipes,
    plan,
    swept_recipes,
    thresholds_of,
)
from corefviz.experiments.tuning import Response, Sweep, mela_of, score_response
from corefviz.formats.alignment import AlignedDocument, Alignment
from corefviz.formats.roles import require_ensemble
from corefviz.jobs.parallel_steps import ParallelSteps
from corefviz.jobs.workers import EVERY_CORE, Workers
from corefviz.model import (
    SINGLETON_POLICIES,
    CorefError,
    Document,
    Original,
    Partition,
    Singletons,
    check_choice,
)
from corefviz.model.progress import SHARE_BAR


@dataclass(frozen=True)
class _Task:
    number: int
    recipe: Recipe
    documents: tuple[int, ...]


@dataclass(frozen=True)
class _TaskResult:
    task: _Task
    sweeps: Sequence[Sweep] = ()
    refusal: str = ""


class _Worker:
    def __init__(
        self,
        alignment: Alignment,
        documents: list[AlignedDocument],
        ranked: Systems,
        singletons: Singletons,
    ) -> None:
        # The files themselves would be most of what a worker is sent.
        light = {id(document): _without_lines(document) for document in alignment.documents}
        self._alignment = replace(alignment, documents=tuple(light.values()), corpora=())
        self._documents = [light[id(document)] for document in documents]
        self._ranked, self._singletons = ranked, singletons
        self._ensembles: dict[Recipe, Ensemble] = {}

    def step(self, task: _Task) -> tuple[_TaskResult, None]:
        documents = [self._documents[number] for number in task.documents]
        try:
            return _TaskResult(task, [self._sweep(task.recipe, each) for each in documents]), None
        except CorefError as error:
            # The paper's tables cannot do without its method.
            if task.recipe.method == PAPERS_METHOD:
                raise
            return _TaskResult(task, refusal=str(error)), None

    def _sweep(self, recipe: Recipe, document: AlignedDocument) -> Sweep:
        if recipe not in self._ensembles:
            settings = recipe.settings(self._singletons)
            self._ensembles[recipe] = Ensemble(self._alignment, settings, recipe.systems)

        is_method = recipe in method_recipes(self._ranked)

        @cache
        def respond(entities: Partition) -> Response:
            response = score_response(document, entities, self._singletons)
            return response if is_method else Response(response.counts)

        thresholds = thresholds_of(recipe, self._ranked)
        outcomes = self._ensembles[recipe].outcomes(document, thresholds)
        return {t: respond(o.entities) for t, o in zip(thresholds, outcomes, strict=True)}


def _without_lines(document: AlignedDocument) -> AlignedDocument:
    """Its copies also share one tuple of words."""

    def light(copy: Document) -> Document:
        words = document.text.words if copy.words == document.text.words else copy.words
        return replace(copy, words=words, original=copy.original and Original(copy.original.format))

    return replace(document, copies=tuple(copy and light(copy) for copy in document.copies))


_WORDS_IN_A_TASK = 20_000
"""Sending fewer at a time would cost much of what merging them does."""


class Runs:
    """Iterate once to fill it in; each step gives the share that is done.

    With `only` as "methods" or "sweep", nothing is computed that this one table does not need.
    """

    def __init__(
        self,
        alignment: Alignment,
        singletons: Singletons,
        systems: Sequence[int] | None = None,
        workers: Workers = EVERY_CORE,
        only: str = "",
    ) -> None:
        self._only = only
        self.alignment, self.singletons, self._workers = alignment, singletons, workers
        self.names = alignment.system_names
        chosen = range(len(self.names)) if systems is None else systems
        self.ranked: Systems = tuple(sorted(chosen, key=self.names.__getitem__))
        """By name, until a key has ranked them."""
        require_ensemble([self.names[k] for k in self.ranked])
        check_choice("singletons", singletons, SINGLETON_POLICIES)
        keyed = [document for document in alignment.documents if document.key is not None]
        if not keyed:
            raise CorefError("a comparison needs a key")
        # Sorted, so that the order of no file can reach the resampling.
        self.documents = sorted(keyed, key=lambda d: d.labels[0])
        self.labels = [document.labels[0] for document in self.documents]
        self.folds = make_folds(self.labels)
        self.singles: dict[int, list[Response]] = {}
        self.refusals: dict[Recipe, str] = {}
        self.has_methods = False
        """The methods come first, and can be read while the rest goes on."""
        self._sweeps: dict[Recipe, dict[int, Sweep]] = defaultdict(dict)
        self._steps: ParallelSteps[_Task, _TaskResult] | None = None
        self._is_cancelled = False

    def sweeps(self, recipe: Recipe) -> list[Sweep]:
        """By document."""
        return [self._sweeps[recipe][number] for number in range(len(self.documents))]

    def complete(self, progress: bool) -> None:
        """Run everything, and wait for it."""
        with tqdm(desc="Comparing", total=100, bar_format=SHARE_BAR, disable=not progress) as bar:
            try:
                for share in self:
                    bar.update(int(100 * share) - bar.n)
            finally:
                self.cancel()

    def cancel(self) -> None:
        self._is_cancelled = True
        if self._steps:
            self._steps.cancel()

    def __iter__(self) -> Iterator[float]:
        self.rank()
        tasks = self._tasks(wanted := self._wanted())
        worker = _Worker(self.alignment, self.documents, self.ranked, self.singletons)
        self._steps = ParallelSteps(worker.step, tasks, lambda task: (task.number,), self._workers)
        if self._is_cancelled:
            return
        methods = method_recipes(self.ranked)
        wants_methods = all(recipe in wanted for recipe in methods)
        awaited = {task for task in tasks if task.recipe in methods}
        left = total = sum(map(self._effort, tasks))
        for done in self._steps:
            self._record(done)
            awaited.discard(done.task)
            left -= self._effort(done.task)
            self.has_methods = wants_methods and not awaited
            yield 1 - left / total

    def rank(self) -> None:
        """Score the systems, unless that has been done."""
        for k in sorted(set(self.ranked) - self.singles.keys()):
            if self._is_cancelled:
                return
            self.singles[k] = [
                score_response(d, d.systems[k], self.singletons) for d in self.documents
            ]

        def rank_key(k: int) -> tuple[float, list[Partition]]:
            return -mela_of(self.singles[k]), [r.entities for r in self.singles[k]]

        self.ranked = tuple(sorted(self.ranked, key=rank_key))

    def _wanted(self) -> list[Recipe]:
        if self._only == "sweep":
            return [*swept_recipes(self.ranked)]
        if self._only == "methods":
            return [*method_recipes(self.ranked)]
        return [*plan(self.ranked)]

    def _tasks(self, recipes: list[Recipe]) -> list[_Task]:
        """Learning from the key is most of such a method's work, so one worker does all of it."""
        batches, start = defaultdict[int, tuple[int, ...]](tuple), 0
        for number, document in enumerate(self.documents):
            batches[start // _WORDS_IN_A_TASK] += (number,)
            start += len(document.text.words)
        whole = tuple(range(len(self.documents)))
        learned = [recipe for recipe in recipes if METHODS[recipe.method].needs_key]
        work = [(each, whole) for each in learned]
        work += product([each for each in recipes if each not in learned], batches.values())
        return [_Task(number, *each) for number, each in enumerate(work)]

    def _effort(self, task: _Task) -> int:
        return len(task.documents) * len(task.recipe.systems)

    def _record(self, done: _TaskResult) -> None:
        recipe = done.task.recipe
        if done.refusal:
            # The same one, in whatever order they arrive.
            self.refusals[recipe] = min(done.refusal, self.refusals.get(recipe, done.refusal))
        else:
            self._sweeps[recipe].update(zip(done.task.documents, done.sweeps, strict=True))

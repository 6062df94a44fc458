"""The active-learning experiment: every series, several times over, on all cores."""

from collections.abc import Generator, Iterator

from tqdm.auto import tqdm

from corefviz.active.oracle import Oracle
from corefviz.active.settings import LearnSettings
from corefviz.active.simulation import RunState, Simulation
from corefviz.active.trace import Round
from corefviz.experiments.curves import in_order
from corefviz.jobs.parallel_steps import ParallelSteps
from corefviz.jobs.workers import EVERY_CORE, Workers
from corefviz.model import CorefError, Corpus
from corefviz.resolvers.links import WINDOW


class LearningJob:
    """Iterate once to run it. Rounds arrive run by run, with a run's curves growing together."""

    def __init__(
        self,
        train: Corpus,
        test: Corpus,
        settings: LearnSettings,
        *,
        workers: Workers = EVERY_CORE,
        explain: bool = False,
    ) -> None:
        self.settings = settings
        self.pool_size = require_both_classes(train).link_count
        _require_coreference(test, "to test on")
        self.budget = min(settings.budget, self.pool_size)
        self.notes = tuple(self._notes(train, test, settings))
        starts = [
            RunState(run, series)
            for run in range(1, settings.runs + 1)
            for series in range(len(settings.series))
        ]
        self._steps = ParallelSteps(
            Simulation(train, test, settings, explain).advance,
            starts,
            lambda progress: (progress.run, progress.next_point, progress.series),
            workers,
        )

    def __iter__(self) -> Iterator[Round]:
        return iter(self._steps)

    def cancel(self) -> None:
        self._steps.cancel()

    def _notes(self, train: Corpus, test: Corpus, settings: LearnSettings) -> Iterator[str]:
        if settings.budget > self.pool_size:
            yield (
                f"the budget of {settings.budget:,} links is larger than the pool; "
                f"each run ends when all {self.pool_size:,} links are labelled"
            )
        trained_on = {document.words for document in train if any(document.words)}
        if shared := [document.label for document in test if document.words in trained_on]:
            yield (
                f"{len(shared)} of the {len(test)} test documents, such as {shared[0]}, "
                "are training documents too, so the scores are too high"
            )
        for corpus in (train, test):
            if not any(any(document.words) for document in corpus):
                yield f"{corpus.origin}: it has no words, so the features can tell only distances"


def require_both_classes(train: Corpus) -> Oracle:
    oracle = _require_coreference(train, "to learn from")
    if oracle.coreferent_count == oracle.link_count:
        raise CorefError(
            f"{train.origin}: every link in it is coreferent, and learning needs both classes"
        )
    return oracle


def _require_coreference(corpus: Corpus, purpose: str) -> Oracle:
    oracle = Oracle.from_key(corpus) if len(corpus) else None
    if oracle is None or not oracle.coreferent_count:
        raise CorefError(
            f"{corpus.origin}: it has no coreferent link {purpose}: "
            f"no mention shares an entity with one of the {WINDOW} before it"
        )
    return oracle


class Recording:
    def __init__(self, job: LearningJob) -> None:
        self._job, self._settings = job, job.settings
        self._curve_count = len(job.settings.strategies) * job.settings.runs
        self._arrived: list[Round] = []

    @property
    def rounds(self) -> list[Round]:
        """In an order that does not depend on which worker was quicker."""
        return in_order(self._arrived, self._settings.strategies)

    def run(self, progress: bool) -> Generator[Round, None, None]:
        labelled: dict[tuple[str, int], int] = {}
        total = self._curve_count * self._job.budget
        with tqdm(
            total=total, desc="Labelling", unit=" links", unit_scale=True, disable=not progress
        ) as bar:
            try:
                for point in self._job:
                    self._arrived.append(point)
                    bar.update(point.links - labelled.get((point.strategy, point.run), 0))
                    labelled[point.strategy, point.run] = point.links
                    yield point
            finally:
                self._job.cancel()

    def completeness(self) -> str:
        begun = len({(point.strategy, point.run) for point in self._arrived})
        whole = sum(point.links == self._job.budget for point in self._arrived)
        return (
            f"{whole} of {self._curve_count} runs are complete, "
            f"and {begun - whole} more stop before the budget"
        )

    def notes(self) -> Iterator[str]:
        """Says where a curve stops measuring its strategy alone."""
        for name in self._settings.strategies:
            filled = [p for p in self._arrived if p.strategy == name and p.chosen_by == "fallback"]
            if filled:
                yield (
                    f"{name} had too few links to offer in {len(filled):,} of its rounds, first at "
                    f"{min(p.links for p in filled):,} links; links left of random mentions "
                    "filled them"
                )

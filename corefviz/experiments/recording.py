"""Runs an experiment to its end, and keeps what has arrived if it does not get there."""

from collections.abc import Generator, Iterator

from tqdm.auto import tqdm

from corefviz.active.settings import LearnSettings
from corefviz.active.trace import Round
from corefviz.experiments.curves import in_order
from corefviz.experiments.learning import LearningJob


class Recording:
    def __init__(self, job: LearningJob, settings: LearnSettings) -> None:
        self._job, self._settings = job, settings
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

    @property
    def _curve_count(self) -> int:
        return len(self._settings.strategies) * self._settings.runs

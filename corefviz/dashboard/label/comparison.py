"""The Learn tab's curves, where they were scored on the test key of the person who labels."""

from collections.abc import Callable
from functools import cache

from corefviz.dashboard.learn.state import Experiment, LearnState
from corefviz.figures.curve_table import Curve, average_curves
from corefviz.model import CorefError, Corpus


class SimulatedCurves:
    def __init__(self, learning: LearnState) -> None:
        self._learning = learning
        self._latest: tuple[Experiment, Callable[[], object]] | None = None
        self._drawn: tuple[object, list[Curve]] = None, []
        learning.observe(self._notice)

    def on(self, key: Corpus | None) -> list[Curve]:
        """A loaded file does not say what it was scored on, so its curves never count."""
        if key is None or not self._latest:
            return []
        experiment, scored_on = self._latest
        rounds = list(experiment.rounds)
        if self._drawn[0] != (inputs := (experiment.identity, len(rounds), key)):
            is_alike = experiment.status != "loaded" and scored_on() == _contents(key)
            self._drawn = inputs, average_curves(rounds) if is_alike else []
        return self._drawn[1]

    def _notice(self) -> None:
        """The form is that of an experiment only at the moment when the experiment appears."""
        experiment, form = self._learning.experiment, self._learning.form
        if not experiment or (self._latest and self._latest[0] is experiment):
            return
        choice = self._learning.corpora.get(form["corpus"])

        @cache
        def scored_on() -> object:
            try:
                return choice and _contents(choice.load(form)[1])
            except CorefError:
                return None

        self._latest = experiment, scored_on


def _contents(key: Corpus) -> object:
    return sorted((document.words, document.entities) for document in key)

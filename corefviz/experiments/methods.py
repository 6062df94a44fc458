"""Every way to combine the systems, measured against the best of them alone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from corefviz.ensemble.registry import METHODS, PAPERS_METHOD
from corefviz.experiments.ensemble_plan import DEFAULT_THRESHOLD, Recipe, method_recipes
from corefviz.experiments.ensemble_runs import Runs
from corefviz.experiments.ensemble_tasks import Response, mela_of
from corefviz.experiments.labels import system_labels
from corefviz.experiments.results import Kind
from corefviz.experiments.tuning import at_thresholds, held_out_thresholds, oracle
from corefviz.formats.alignment import Alignment
from corefviz.jobs.workers import Workers
from corefviz.metrics.scores import MELA_PARTS, METRIC_LABELS, score_counts, signature
from corefviz.metrics.significance import (
    SIGNIFICANCE,
    DocumentCounts,
    bootstrap_interval,
    holm,
    randomisation_test,
)
from corefviz.model import CorefError, Singletons, check_count

F1_SCORES = (*MELA_PARTS, "mela")
_TUNED = "{}, tuned"
TUNED = _TUNED.format(METHODS[PAPERS_METHOD].label)
ORACLE = "Oracle"
VOTING = "Ensemble, {} votes"
_HEADS = ("Document", "Gain", "Threshold")
"""Beside them, the best system heads a column."""


@dataclass(frozen=True)
class Entry:
    kind: Kind
    name: str
    responses: Sequence[Response]
    recipe: Recipe | None = None
    thresholds: Sequence[float] = ()
    """An ensemble's, by document."""
    gain: float | None = None
    """In MELA over the best single system, which has none."""
    interval: tuple[float, float] | None = None
    p: float | None = None
    """Corrected among the entries of its kind."""
    raw_p: float | None = None
    alias: str = ""
    """A system's, since its name may be another entry's too."""

    @property
    def label(self) -> str:
        return self.alias or self.name

    @property
    def is_significant(self) -> bool:
        return self.p is not None and self.p < SIGNIFICANCE

    @cached_property
    def scores(self) -> dict[str, float]:
        return scores_of(self.responses)

    @cached_property
    def document_scores(self) -> list[float]:
        return [mela_of([response]) for response in self.responses]


def labels_of(runs: Runs) -> tuple[str, ...]:
    """The systems' names in every table of a comparison."""
    methods = [method.label for method in METHODS.values()]
    voting = map(VOTING.format, METRIC_LABELS.values())
    return system_labels(
        runs.names, [*methods, *map(_TUNED.format, methods), *voting, ORACLE, *_HEADS]
    )


def scores_of(responses: Sequence[Response]) -> dict[str, float]:
    counts = [response.counts for response in responses]
    muc = score_counts(counts, "muc")
    links = {"muc_recall": muc.recall or 0.0, "muc_precision": muc.precision or 0.0}
    return links | {metric: score_counts(counts, metric).f1 for metric in F1_SCORES}


class Methods:
    """Needs `runs.has_methods`. The entries are the systems by rank, the ensembles, the oracle."""

    def __init__(self, runs: Runs, seed: int) -> None:
        self.runs, self.seed = runs, seed
        self.signature = signature(singletons=runs.singletons, **runs.alignment.signed, seed=seed)
        labels = labels_of(runs)
        self.best, *others = (
            Entry("system", runs.names[k], runs.singles[k], alias=labels[k]) for k in runs.ranked
        )
        self.ensembles = self._tested(list(self._ensembles()))
        bound = Entry("oracle", ORACLE, oracle([runs.singles[k] for k in runs.ranked]))
        self.entries = [self.best, *self._tested(others), *self.ensembles, self._measured(bound)]

    @property
    def notes(self) -> list[str]:
        """What was left out, and why."""
        runs = self.runs
        notes = [
            f"{METHODS[recipe.method].label} is left out: {runs.refusals[recipe].rstrip('.')}."
            for recipe in method_recipes(runs.ranked)
            if recipe in runs.refusals
        ]
        for k in runs.ranked:
            if lacking := sum(not document.present[k] for document in runs.documents):
                notes.append(
                    f"{labels_of(runs)[k]} lacks {lacking:,} of the documents, and is scored there "
                    "as finding nothing."
                )
        if len(runs.documents) == 1:
            notes.append("Intervals and held-out tuning are left out: they need a second document.")
        return notes

    def _ensembles(self) -> Iterator[Entry]:
        runs = self.runs
        for recipe in method_recipes(runs.ranked):
            if recipe in runs.refusals:
                continue
            sweeps, label = runs.sweeps(recipe), METHODS[recipe.method].label
            variants = {label: [DEFAULT_THRESHOLD] * len(sweeps)}
            if len(sweeps[0]) > 1 and len(sweeps) > 1:
                variants[_TUNED.format(label)] = held_out_thresholds(sweeps, runs.folds)
            for name, thresholds in variants.items():
                yield Entry("ensemble", name, at_thresholds(sweeps, thresholds), recipe, thresholds)

    def _measured(self, entry: Entry) -> Entry:
        gain = entry.scores["mela"] - self.best.scores["mela"]
        if len(entry.responses) == 1:
            return replace(entry, gain=gain)
        interval = bootstrap_interval(_counts(entry), _counts(self.best), self.seed)
        return replace(entry, gain=gain, interval=interval)

    def _tested(self, family: list[Entry]) -> list[Entry]:
        raw = [randomisation_test(_counts(e), _counts(self.best), self.seed) for e in family]
        tests = zip(family, holm(raw), raw, strict=True)
        return [replace(self._measured(entry), p=p, raw_p=own) for entry, p, own in tests]


def compare_methods(
    alignment: Alignment,
    singletons: Singletons,
    seed: int,
    workers: Workers,
    progress: bool,
    only: str = "",
) -> Methods:
    check_count("seed", seed, 0)
    runs = Runs(alignment, singletons, workers=workers, only=only)
    if not runs.has_key:
        raise CorefError("a comparison needs a key")
    runs.complete(progress)
    return Methods(runs, seed)


def _counts(entry: Entry) -> list[DocumentCounts]:
    return [response.counts for response in entry.responses]

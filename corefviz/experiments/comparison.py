"""Every way to combine the systems, measured against the best of them, and the conclusion."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from corefviz.ensemble.registry import METHODS, PAPERS_METHOD
from corefviz.experiments.ensemble_plan import method_recipes
from corefviz.experiments.ensemble_runs import Runs
from corefviz.experiments.labels import POLICY_WORDS, system_labels
from corefviz.experiments.results import Entry, Gain, Kind, Results
from corefviz.experiments.tuning import (
    DEFAULT_THRESHOLD,
    Response,
    at_thresholds,
    held_out_thresholds,
    oracle,
)
from corefviz.formats.alignment import Alignment
from corefviz.jobs.workers import Workers
from corefviz.metrics.scores import F1_SCORES, METRIC_LABELS
from corefviz.metrics.significance import CONFIDENCE, SIGNIFICANCE, fewest_documents
from corefviz.model import Singletons, check_count

_TUNED = "{}, tuned"
TUNED = _TUNED.format(METHODS[PAPERS_METHOD].label)
ORACLE = "Oracle"
VOTING = "Ensemble, {} votes"

_SMALLEST_GAIN = 0.00005
"""Anything less is printed as 0.00."""
_HEADS = ("Document", "Gain", "Threshold")
"""Beside them, the best system heads a column."""


def labels_of(runs: Runs) -> tuple[str, ...]:
    """The systems' names in every table of a comparison."""
    methods = [method.label for method in METHODS.values()]
    voting = map(VOTING.format, METRIC_LABELS.values())
    return system_labels(
        runs.names, [*methods, *map(_TUNED.format, methods), *voting, ORACLE, *_HEADS]
    )


def ranked_systems(runs: Runs) -> Results:
    """The systems alone, which can be shown before any ensemble."""
    runs.rank()
    names = {k: runs.names[k] for k in sorted(runs.ranked)}
    systems = [_entry("system", name, name, runs.singles[k]) for k, name in names.items()]
    return Results(runs.alignment, runs.documents, runs.singletons, systems)


class EnsembleResults(Results):
    """Needs `runs.has_methods`. The entries are the systems by rank, the ensembles, the oracle."""

    leader: Entry

    def __init__(self, runs: Runs, seed: int) -> None:
        self.runs, labels = runs, labels_of(runs)
        systems = [_entry("system", runs.names[k], labels[k], runs.singles[k]) for k in runs.ranked]
        self.ensembles = list(self._ensembles())
        bound = _entry("oracle", ORACLE, ORACLE, oracle([runs.singles[k] for k in runs.ranked]))
        entries = [*systems, *self.ensembles, bound]
        super().__init__(runs.alignment, runs.documents, runs.singletons, entries, seed)
        gains = self.gains(self.best, "mela")
        self.ensemble_gains = [gain for gain in gains if gain.entry.kind == "ensemble"]
        self.leader = _leading(self.ensemble_gains).entry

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
        if self.unit_count == 1:
            notes.append(
                f"Intervals and held-out tuning are left out: they need a second {self.unit}."
            )
        elif len(runs.documents) == 1:
            notes.append("Held-out tuning is left out: it needs --scope topic.")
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
                entry = _entry("ensemble", name, name, at_thresholds(sweeps, thresholds))
                yield replace(entry, recipe=recipe, thresholds=thresholds)


def _entry(kind: Kind, name: str, label: str, responses: Sequence[Response]) -> Entry:
    counts = {F1_SCORES: [response.counts for response in responses]}
    return Entry(kind, name, label, [response.entities for response in responses], counts)


def compare_methods(
    alignment: Alignment,
    singletons: Singletons,
    seed: int,
    workers: Workers,
    progress: bool,
    only: str = "",
) -> EnsembleResults:
    check_count("seed", seed, 0)
    runs = Runs(alignment, singletons, workers=workers, only=only)
    runs.complete(progress)
    return EnsembleResults(runs, seed)


def _leading(gains: Sequence[Gain]) -> Gain:
    """The best ensemble's, where a gain that is significant beats a larger one that is not."""
    return max(gains, key=lambda each: (each.is_significant and each.gain > 0, each.gain))


def conclusion_of(results: Results) -> str:
    """One sentence: what to use, by how much it wins, and how sure that is."""
    best, level = results.best.label, results.score(results.best, "mela").f1
    policy, match = POLICY_WORDS[results.singletons], results.alignment.rules.match
    if not isinstance(results, EnsembleResults):
        return (
            f"{best} scores {100 * level:.2f} MELA with {policy}. "
            "With a second system, there would be ensembles to compare."
        )
    policy += f" and {match} match" * (match != "exact")
    return conclude(best, level, results.ensemble_gains, results.unit_count, policy, results.unit)


def conclude(
    best: str,
    level: float,
    gains: Sequence[Gain],
    documents: int,
    policy: str,
    unit: str = "document",
) -> str:
    """`gains` are the ensembles' over the best system, whose MELA is `level`."""
    rival = _leading(gains)
    size, name = f"{100 * abs(rival.gain):.2f}", f"“{rival.entry.name}”"
    needed = fewest_documents(len(gains), SIGNIFICANCE)
    too_few = f"{documents} {unit}s are" if documents > 1 else f"one {unit} is"
    too_few += " too few to tell whether that is chance"
    if rival.gain < _SMALLEST_GAIN:
        opening = f"Use {best} alone: no method beats its {100 * level:.2f} MELA with {policy}"
        if rival.gain > -_SMALLEST_GAIN:
            return f"{opening}, and the nearest, {name}, only equals it."
        opening += f", and the nearest, {name}, is {size} lower"
        if documents < needed:
            return f"{opening}, though {too_few}."
        verdict = "a significant loss" if rival.is_significant else "which may be chance"
        return f"{opening}, {verdict} {_evidence(rival, documents, unit)}."
    lead = (
        f"{100 * rival.score:.2f} MELA with {policy}, {size} above the best single system, {best}"
    )
    if documents < needed:
        return f"{name} leads at {lead}, but {too_few}."
    evidence = _evidence(rival, documents, unit)
    if rival.is_significant:
        return f"Use {name}: it scores {lead}, and the gain is significant {evidence}."
    return f"{name} is the best bet at {lead}, but the gain may be chance {evidence}."


def _evidence(gain: Gain, documents: int, unit: str) -> str:
    if gain.interval is None or gain.p is None:
        raise ValueError(f"{gain.entry.name} has not been tested")
    low, high = (f"{100 * end:+.2f}".replace("-", "−") for end in gain.interval)
    p = "p < 0.001" if gain.p < 0.001 else f"p = {gain.p:.3f}"
    return f"({CONFIDENCE:.0%} interval {low} to {high}, corrected {p}, {documents:,} {unit}s)"

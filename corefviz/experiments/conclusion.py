"""A comparison in one sentence: what to use, by how much it wins, and how sure that is."""

from collections.abc import Sequence

from corefviz.experiments.methods import Entry, Methods
from corefviz.experiments.results import Results
from corefviz.metrics.significance import CONFIDENCE, SIGNIFICANCE, fewest_documents
from corefviz.model import Match, Singletons

POLICY_WORDS: dict[Singletons, str] = {"keep": "singletons kept", "drop": "singletons dropped"}

_SMALLEST_GAIN = 0.00005
"""Anything less is printed as 0.00."""


def contender(ensembles: Sequence[Entry]) -> Entry:
    """The best ensemble, where a gain that is significant beats a larger one that is not."""
    return max(ensembles, key=lambda e: (e.is_significant and _gain(e) > 0, _gain(e)))


def results_of(methods: Methods) -> Results:
    return Results.of_methods(methods, contender(methods.ensembles).label)


def conclusion_of(methods: Methods) -> str:
    runs = methods.runs
    return conclude(methods.best, methods.ensembles, runs.singletons, runs.alignment.rules.match)


def lone_conclusion(results: Results) -> str:
    own, policy = results.best, POLICY_WORDS[results.singletons]
    return (
        f"{own.label} scores {100 * results.score(own, 'mela').f1:.2f} MELA with {policy}. "
        "With a second system, there would be ensembles to compare."
    )


def conclude(
    best: Entry, ensembles: Sequence[Entry], singletons: Singletons, match: Match = "exact"
) -> str:
    rival, documents = contender(ensembles), len(best.responses)
    gain, policy = _gain(rival), POLICY_WORDS[singletons]
    policy += f" and {match} match" * (match != "exact")
    size, name = f"{100 * abs(gain):.2f}", f"“{rival.name}”"
    needed = fewest_documents(len(ensembles), SIGNIFICANCE)
    too_few = f"{documents} documents are" if documents > 1 else "one document is"
    too_few += " too few to tell whether that is chance"
    if gain < _SMALLEST_GAIN:
        opening = f"Use {best.label} alone: no method beats its {_mela(best)} MELA with {policy}"
        if gain > -_SMALLEST_GAIN:
            return f"{opening}, and the nearest, {name}, only equals it."
        opening += f", and the nearest, {name}, is {size} lower"
        if documents < needed:
            return f"{opening}, though {too_few}."
        verdict = "a significant loss" if rival.is_significant else "which may be chance"
        return f"{opening}, {verdict} {_evidence(rival)}."
    lead = f"{_mela(rival)} MELA with {policy}, {size} above the best single system, {best.label}"
    if documents < needed:
        return f"{name} leads at {lead}, but {too_few}."
    if rival.is_significant:
        return f"Use {name}: it scores {lead}, and the gain is significant {_evidence(rival)}."
    return f"{name} is the best bet at {lead}, but the gain may be chance {_evidence(rival)}."


def _gain(entry: Entry) -> float:
    return entry.gain or 0.0


def _mela(entry: Entry) -> str:
    return f"{100 * entry.scores['mela']:.2f}"


def _evidence(entry: Entry) -> str:
    if entry.interval is None or entry.p is None:
        raise ValueError(f"{entry.name} has not been tested")
    low, high = (f"{100 * end:+.2f}".replace("-", "−") for end in entry.interval)
    p = "p < 0.001" if entry.p < 0.001 else f"p = {entry.p:.3f}"
    p = f"corrected {p}"
    return f"({CONFIDENCE:.0%} interval {low} to {high}, {p}, {len(entry.responses):,} documents)"

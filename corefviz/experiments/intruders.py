"""Voters that add no knowledge to an ensemble, and what they do to each method's score."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import isqrt
from random import Random
from statistics import fmean
from typing import Literal

from corefviz.ensemble.combiner import make_folds
from corefviz.ensemble.corpus import Ensemble
from corefviz.ensemble.profiles import profile_systems
from corefviz.ensemble.registry import PAPERS_METHOD
from corefviz.ensemble.settings import MergeSettings
from corefviz.experiments.ensemble_plan import Recipe, thresholds_of
from corefviz.experiments.labels import POLICY_WORDS
from corefviz.experiments.tuning import (
    DEFAULT_THRESHOLD,
    Sweep,
    at_threshold,
    at_thresholds,
    best_threshold,
    held_out_thresholds,
    mela_of,
    score_response,
)
from corefviz.formats.alignment import AlignedDocument, Alignment
from corefviz.model import Document, Singletons

IntruderKind = Literal["clone", "random", "apart", "lump"]
WEAK_LABELS: dict[IntruderKind, str] = {
    "random": "random",
    "apart": "all singletons",
    "lump": "one big entity",
}


@dataclass(frozen=True)
class Intruder:
    kind: IntruderKind
    original: int = 0
    """The system that a clone copies."""
    number: int = 1
    """Among its like. It seeds a random system."""

    def label(self, names: Sequence[str]) -> str:
        return WEAK_LABELS.get(self.kind) or f"clone of {names[self.original]}"

    def name(self, names: Sequence[str]) -> str:
        return self.label(names) + (f" ({self.number})" if self.number > 1 else "")

    def output(self, document: AlignedDocument) -> Document | None:
        """A weak system takes the mentions that several systems found, so only its links hurt."""
        if self.kind == "clone":
            return document.copies[self.original]
        found = Counter(span for system in document.systems for group in system for span in group)
        spans = sorted(span for span, count in found.items() if count > 1)
        if self.kind == "apart":
            return document.text.with_entities([span] for span in spans)
        entities: list[list[tuple[int, int]]] = [
            [] for _ in range(1 if self.kind == "lump" else 1 + 2 * isqrt(len(spans)))
        ]
        chance = Random(f"{self.number} {document.labels[0]}")
        for span in spans:
            chance.choice(entities).append(span)
        return document.text.with_entities(entities)


def with_intruders(alignment: Alignment, intruders: Sequence[Intruder]) -> Alignment:
    """The key's documents, with the intruders as the last systems."""
    names = alignment.system_names
    documents = (
        replace(document, copies=(*document.copies, *(i.output(document) for i in intruders)))
        for document in alignment.documents
        if document.key is not None
    )
    return replace(
        alignment,
        system_names=(*names, *(intruder.name(names) for intruder in intruders)),
        documents=tuple(documents),
    )


Checkpoint = Callable[[], None]
"""Called before each document. It may raise, to abandon the work."""


@dataclass(frozen=True)
class EqualVotes:
    """Each score is MELA."""

    alone: tuple[float, ...]
    """By system."""
    sweep: dict[float, float]
    """By threshold."""
    best_threshold: float
    tuned: float
    """With each document at the threshold that is best on the other folds."""


@dataclass(frozen=True)
class LearnedVotes:
    score: float
    trust: tuple[tuple[float, float], ...]
    """By system: the weights of its links and of its mentions, as means over the folds.

    Exact copies have equal shares of their one vote.
    """


def try_equal_votes(
    alignment: Alignment, singletons: Singletons, checkpoint: Checkpoint
) -> EqualVotes:
    """Here and below, the key has every document of the alignment."""
    documents, systems = alignment.documents, tuple(range(len(alignment.system_names)))
    ensemble = Ensemble(alignment, MergeSettings(method=PAPERS_METHOD, singletons=singletons))
    thresholds = thresholds_of(Recipe(systems), systems)
    sweeps: list[Sweep] = []
    for document in documents:
        checkpoint()
        outcomes = ensemble.outcomes(document, thresholds)
        responses = (score_response(document, each.entities, singletons) for each in outcomes)
        sweeps.append(dict(zip(thresholds, responses, strict=True)))
    return EqualVotes(
        tuple(
            mela_of([score_response(d, d.systems[k], singletons) for d in documents])
            for k in systems
        ),
        {threshold: mela_of(at_threshold(sweeps, threshold)) for threshold in thresholds},
        best_threshold(sweeps),
        mela_of(at_thresholds(sweeps, held_out_thresholds(sweeps, _folds(alignment)))),
    )


def try_auto_votes(alignment: Alignment, singletons: Singletons, checkpoint: Checkpoint) -> float:
    """The key only scores it."""
    ensemble = Ensemble(alignment, MergeSettings(method="auto", singletons=singletons))
    responses = []
    for document in alignment.documents:
        checkpoint()
        responses.append(score_response(document, ensemble.outcome(document).entities, singletons))
    return mela_of(responses)


def try_learned_votes(
    alignment: Alignment, singletons: Singletons, checkpoint: Checkpoint
) -> LearnedVotes:
    ensemble = Ensemble(alignment, MergeSettings(method="learned", singletons=singletons))
    responses, by_fold = [], {}
    for document, fold in zip(alignment.documents, _folds(alignment), strict=True):
        checkpoint()
        responses.append(score_response(document, ensemble.outcome(document).entities, singletons))
        if fold not in by_fold:
            by_fold[fold] = ensemble.trace(document).trust or ()
    by_name = dict(zip(alignment.system_names, zip(*by_fold.values(), strict=True), strict=True))
    shared = (
        [each for name in (profile.name, *profile.copies) for each in by_name[name]]
        for profile in profile_systems(alignment)
    )
    trust = ((fmean(t.link for t in own), fmean(t.mention for t in own)) for own in shared)
    return LearnedVotes(mela_of(responses), tuple(trust))


def what_happened(
    names: Sequence[str],
    added: Sequence[str],
    equal: tuple[EqualVotes, EqualVotes],
    weighed: Mapping[str, tuple[float, float]],
    singletons: Singletons,
) -> str:
    """Each pair is before and after. `added` has a label for each intruder.

    `weighed` has the other methods' scores, by labels that are plural.
    """
    before, after = equal
    top = max(before.alone)
    best = f"{names[before.alone.index(top)]} alone scores {_points(top)}"
    default = before.sweep[DEFAULT_THRESHOLD], after.sweep[DEFAULT_THRESHOLD]
    if not added:
        scores = f"equal votes score {_points(default[0])}"
        scores += "".join(f", {name.lower()} {_points(s[0])}" for name, s in weighed.items())
        return f"With {POLICY_WORDS[singletons]}, {scores}, and {best}. Now add a bad voter."
    cast = [f"{count} × {label}" if count > 1 else label for label, count in Counter(added).items()]
    old, new = (f"{votes.best_threshold:g}".replace("-", "−") for votes in equal)
    move = f"stays at {new}" if old == new else f"moves from {old} to {new}"
    clauses = [
        f"equal votes {_describe_change(*default)}",
        f"the best threshold in hindsight {move}, and gives {_points(max(after.sweep.values()))}",
        *(f"{name.lower()} {_describe_change(*pair)}" for name, pair in weighed.items()),
        best,
    ]
    return f"With {' + '.join(cast)} added, {'; '.join(clauses)}."


def _describe_change(before: float, after: float) -> str:
    if _points(before) == _points(after):
        return f"stay at {_points(after)}"
    return f"{'rise' if after > before else 'fall'} from {_points(before)} to {_points(after)}"


def _points(score: float) -> str:
    return f"{100 * score:.1f}"


def _folds(alignment: Alignment) -> list[int]:
    return make_folds([document.labels[0] for document in alignment.documents])

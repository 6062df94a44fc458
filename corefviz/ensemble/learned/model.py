"""Fitting the weights and the two cut-offs to a key."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.ndimage import gaussian_filter1d

from corefviz.ensemble.entities import Floats
from corefviz.ensemble.learned.antecedents import LINKS, find_antecedents
from corefviz.ensemble.learned.choices import Bools, Layout, Options, fit
from corefviz.ensemble.learned.judge import Judgement
from corefviz.ensemble.learned.screening import links_beat_chance
from corefviz.ensemble.learned.spans import SPANS, Evidence
from corefviz.ensemble.learned.variants import unite_variants
from corefviz.metrics.scores import score_corpus
from corefviz.model import Partition, Singletons, entity_numbers

_HEAD_START = 4
"""In log-odds: how far the best system is trusted before any evidence."""
_BLIND_TRUST = 20
"""Enough to copy a system exactly."""
_LEAST_MENTION_GAIN = 0.01
"""In mention F1: what a system must add to take part, if its links are no better than chance."""
_LEAST_GAIN = 0.005
"""In MELA: what the ensemble must add to the best system, even on the documents that it saw."""
_CUT_OFFS = np.arange(-2.5, 1.6, 0.25)
"""In log-odds."""
_USUAL_CUT_OFF = -0.75
_SMOOTHING_STEPS = 3


@dataclass(frozen=True)
class Model:
    voters: tuple[int, ...]
    """The systems that take part, to which the weights belong."""
    span_weights: Floats
    link_weights: Floats
    link_cut: float
    mention_cut: float

    def judge(self, evidence: Evidence) -> Judgement:
        spans = evidence.spans(self.voters)
        mentions = unite_variants(spans, self.span_weights)
        return Judgement.of(spans, mentions, find_antecedents(spans, mentions), self.link_weights)


class Training:
    """Documents with their keys, and the systems that may take part."""

    def __init__(
        self,
        examples: Sequence[tuple[Evidence, Partition]],
        systems: Sequence[int],
        singletons: Singletons,
    ) -> None:
        self._documents = [evidence for evidence, _ in examples]
        self._keys = [key for _, key in examples]
        self._golds = [entity_numbers(key) for key in self._keys]
        self._singletons = singletons
        self._outputs = {k: [d.systems[k] for d in self._documents] for k in systems}
        self._scores = {k: self._mela(output) for k, output in self._outputs.items()}
        self._best = max(systems, key=self._scores.__getitem__)

    def fit(self) -> Model:
        voters = self._voters()
        span_weights = self._fit_spans(voters)
        prepared, labelled = [], []
        for document, gold in zip(self._documents, self._golds, strict=True):
            spans = document.spans(voters)
            mentions = unite_variants(spans, span_weights)
            antecedents = find_antecedents(spans, mentions)
            entity = np.array([gold.get(spans.spans[p], -1 - p) for p in mentions.places.tolist()])
            options = antecedents.options
            labelled.append((options, entity[antecedents.earlier] == entity[options.chooser]))
            prepared.append((spans, mentions, antecedents))
        link_weights = self._fit(LINKS, labelled, voters)
        judgements = [Judgement.of(*each, link_weights) for each in prepared]

        def score(link_cut: float, mention_cut: float) -> float:
            return self._mela([each.entities(link_cut, mention_cut) for each in judgements])

        link_cut, mention_cut = _best_cut(lambda cut: score(cut, _USUAL_CUT_OFF)), _USUAL_CUT_OFF
        if self._singletons == "keep":
            mention_cut = _best_cut(lambda cut: score(link_cut, cut))
        if score(link_cut, mention_cut) < self._scores[self._best] + _LEAST_GAIN:
            copies = self._copies(self._best)
            trust = np.full(len(copies), _BLIND_TRUST / len(copies))
            return Model(copies, SPANS.trusting(trust), LINKS.trusting(trust), 0, 0)
        return Model(voters, span_weights, link_weights, link_cut, mention_cut)

    def _voters(self) -> tuple[int, ...]:
        """Leaving a useless system out, rather than weighing it at nearly 0, adds no noise."""
        skilled = tuple(
            k
            for k, output in self._outputs.items()
            if links_beat_chance(zip(self._keys, output, strict=True))
            or k in self._copies(self._best)
        )
        if len(skilled) == len(self._outputs):
            return skilled
        bar = self._mention_f1(skilled) + _LEAST_MENTION_GAIN
        return tuple(
            k for k in self._outputs if k in skilled or self._mention_f1((*skilled, k)) > bar
        )

    def _mention_f1(self, voters: tuple[int, ...]) -> float:
        weights = self._fit_spans(voters)
        right, total = 0, sum(map(len, self._golds))
        for options, is_gold in self._labelled_spans(voters):
            is_kept = options.probabilities(weights) > 0.5
            right += int((is_kept & is_gold).sum())
            total += int(is_kept.sum())
        return 2 * right / max(1, total)

    def _fit_spans(self, voters: tuple[int, ...]) -> Floats:
        return self._fit(SPANS, self._labelled_spans(voters), voters)

    def _labelled_spans(self, voters: tuple[int, ...]) -> list[tuple[Options, Bools]]:
        found = (document.spans(voters) for document in self._documents)
        return [
            (spans.options, np.array([span in gold for span in spans.spans], dtype=bool))
            for spans, gold in zip(found, self._golds, strict=True)
        ]

    def _fit(
        self, layout: Layout, labelled: list[tuple[Options, Bools]], voters: tuple[int, ...]
    ) -> Floats:
        """Copies share the prior of one system, so that together they count as one."""
        shares = np.array([1 / len(self._copies(k)) for k in voters])
        head_start = _HEAD_START * shares * np.isin(voters, self._copies(self._best))
        return fit(labelled, layout.trusting(head_start), layout.spreads(np.sqrt(shares)))

    def _copies(self, system: int) -> tuple[int, ...]:
        return tuple(k for k, output in self._outputs.items() if output == self._outputs[system])

    def _mela(self, responses: Sequence[Partition]) -> float:
        pairs = zip(self._keys, responses, strict=True)
        return score_corpus(pairs, self._singletons, ["mela"])["mela"].f1


def _best_cut(score: Callable[[float], float]) -> float:
    """Smoothing keeps a lucky peak from winning; ties go to the usual cut-off."""
    tried = _CUT_OFFS[::2]
    scores = np.interp(_CUT_OFFS, tried, list(map(score, tried)))
    scores = gaussian_filter1d(scores, _SMOOTHING_STEPS, mode="nearest")
    return float(_CUT_OFFS[np.argmax(scores - 1e-9 * abs(_CUT_OFFS - _USUAL_CUT_OFF))])

"""Learning whom to trust from a key, starting from the estimate that needs none."""

from collections.abc import Callable, Sequence
from functools import cached_property
from math import sqrt

import numpy as np
from scipy.ndimage import gaussian_filter1d

from corefviz.ensemble.entities import Floats
from corefviz.ensemble.trust.adapting import SMALL_KEY
from corefviz.ensemble.trust.antecedents import LINKS
from corefviz.ensemble.trust.choices import Labelled, Layout, fit
from corefviz.ensemble.trust.estimate import MENTION_CUT, Estimate
from corefviz.ensemble.trust.evidence import Voters
from corefviz.ensemble.trust.examples import KeyedDocument
from corefviz.ensemble.trust.judge import Judgement
from corefviz.ensemble.trust.model import NO_SINGLETONS, Model
from corefviz.ensemble.trust.screening import links_beat_chance
from corefviz.ensemble.trust.spans import SPANS
from corefviz.metrics.scores import score_counts
from corefviz.model import Partition, Singletons, singleton_share

_NARROWEST, _WIDEST, _SPREAD_PER_MENTION = 0.01, 1.5, 1.2e-4
"""The deviation of a weight's prior grows with the key, so a small one changes little."""
_SPREAD_PER_SHORTFALL = 10
"""And with the MELA by which the estimate surely loses to the best system."""
_WIDEST_FOR_WORDS = 0.55
_BLIND_TRUST = 20
"""Enough to copy a system exactly."""
_LEAST_MENTION_GAIN = 0.01
"""In mention F1: what a system must add to take part, if its links are no better than chance."""
_SHIFTS = np.arange(-2, 2.1, 0.25)
"""Of a cut-off from the estimated one, in log-odds."""
_SMOOTHING_STEPS = 3
_SHIFT_COST = 60
"""A shift of 1 must gain so much MELA, divided by the number of the key's mentions."""
_LEAST_SINGLETON_SHARE = 0.05
_LUCK = 0.02
"""In MELA: by so much a worse copy may beat its original on the key."""


class Training:
    def __init__(
        self,
        documents: Sequence[KeyedDocument],
        systems: Voters,
        singletons: Singletons,
        estimate: Callable[[Voters], Estimate],
    ) -> None:
        self._documents, self._singletons, self._estimate = documents, singletons, estimate
        self._keys = [document.key for document in documents]
        self._size = sum(len(entity) for key in self._keys for entity in key)
        self._outputs = {k: [d.evidence.systems[k] for d in documents] for k in systems}
        self._scores = {k: self._mela(output) for k, output in self._outputs.items()}
        self._best = max(systems, key=self._scores.__getitem__)

    def fit(self) -> Model:
        if not self._size:
            return self._estimate(tuple(self._outputs)).model()
        voters = self._voters()
        start = self._estimate(voters).model(voters)
        # Of a system that only the key has brought in, the estimate knows nothing.
        is_foreseen = set(voters) <= set(self._estimate(tuple(self._outputs)).voters)
        width = self._spread if is_foreseen else _WIDEST
        span_weights = self._fit_spans(voters, width)
        prepared = [d.evidence.prepare(voters, span_weights) for d in self._documents]
        labelled = list(map(KeyedDocument.labelled_links, self._documents, prepared))
        link_weights = self._fit(LINKS, labelled, start.link_weights, voters, width)
        judgements = [Judgement.of(*each, link_weights) for each in prepared]

        def score(link_cut: float, mention_cut: float) -> float:
            return self._mela([each.entities(link_cut, mention_cut) for each in judgements])

        has_singletons = singleton_share(self._keys) > _LEAST_SINGLETON_SHARE
        mention_cut = MENTION_CUT if has_singletons else NO_SINGLETONS
        link_cut = self._best_cut(lambda cut: score(cut, mention_cut), start.link_cut)
        if has_singletons and self._singletons == "keep":
            mention_cut = self._best_cut(lambda cut: score(link_cut, cut), mention_cut)
        if self._surely_best >= score(link_cut, mention_cut):
            copies = self._copies(self._best)
            trust = np.full(len(copies), _BLIND_TRUST / len(copies))
            return Model(copies, SPANS.trusting(trust), LINKS.trusting(trust), 0, 0)
        small = start if self._size < SMALL_KEY else None
        return Model(voters, span_weights, link_weights, link_cut, mention_cut, small, self._size)

    @cached_property
    def _surely_best(self) -> float:
        """The best system's score, less what a small key owes to luck."""
        best = self._scores[self._best]
        return best - 2 * sqrt(best * (1 - best) / self._size)

    @cached_property
    def _spread(self) -> float:
        if _SPREAD_PER_MENTION * self._size >= _WIDEST:
            return _WIDEST
        model = self._estimate(tuple(self._outputs)).model()
        score = self._mela([document.response(model) for document in self._documents])
        shortfall = max(0, self._surely_best - score)
        widening = _SPREAD_PER_MENTION * self._size + _SPREAD_PER_SHORTFALL * shortfall
        return min(_NARROWEST + widening, _WIDEST)

    def _voters(self) -> Voters:
        """Leaving a useless system out, rather than weighing it at nearly 0, adds no noise."""
        estimate = self._estimate(tuple(self._outputs))
        worse = {
            k
            for k, other in estimate.degraded.items()
            if self._scores[k] <= self._scores[other] + _LUCK
        }
        open_to = [k for k in self._outputs if estimate.originals[k] not in worse]
        skilled = tuple(
            k
            for k in open_to
            if k in estimate.voters
            or links_beat_chance(zip(self._keys, self._outputs[k], strict=True), by=3)
        )
        if len(skilled) == len(open_to):
            return skilled
        bar = self._mention_f1(skilled) + _LEAST_MENTION_GAIN
        return tuple(k for k in open_to if k in skilled or self._mention_f1((*skilled, k)) > bar)

    def _mention_f1(self, voters: Voters) -> float:
        """Under the widest prior, or a system would gain by merely widening it."""
        weights, right, total = self._fit_spans(voters, _WIDEST), 0, self._size
        for options, is_gold in (d.labelled_spans(voters) for d in self._documents):
            is_kept = options.probabilities(weights) > 0.5
            right += int((is_kept & is_gold).sum())
            total += int(is_kept.sum())
        return 2 * right / total

    def _fit_spans(self, voters: Voters, width: float) -> Floats:
        labelled = [document.labelled_spans(voters) for document in self._documents]
        start = self._estimate(voters).model(voters).span_weights
        return self._fit(SPANS, labelled, start, voters, width)

    def _fit(
        self, layout: Layout, labelled: list[Labelled], start: Floats, voters: Voters, width: float
    ) -> Floats:
        """Exact copies share the prior of one system, so that together they count as one."""
        shares = np.array([1 / len(self._copies(k)) for k in voters])
        votes = np.outer(width * np.sqrt(shares), np.ones(layout.votes))
        words = min(2.5 * width, _WIDEST_FOR_WORDS)
        spread = layout.joined(votes, np.full(layout.context + 1, width), words)
        return fit(labelled, start, spread)

    def _copies(self, system: int) -> Voters:
        return tuple(k for k, output in self._outputs.items() if output == self._outputs[system])

    def _mela(self, responses: Sequence[Partition]) -> float:
        pairs = zip(self._documents, responses, strict=True)
        return score_counts([d.counts(own, self._singletons) for d, own in pairs], "mela").f1

    def _best_cut(self, score: Callable[[float], float], estimated: float) -> float:
        """Smoothing keeps a lucky peak from winning."""
        tried = _SHIFTS[::2]
        scores = np.interp(_SHIFTS, tried, [score(estimated + shift) for shift in tried.tolist()])
        scores = gaussian_filter1d(scores, _SMOOTHING_STEPS, mode="nearest")
        return estimated + float(_SHIFTS[np.argmax(scores - _SHIFT_COST / self._size * _SHIFTS**2)])

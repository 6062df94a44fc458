"""Finding out whether the person leaves out the mentions that corefer with nothing."""

from collections.abc import Iterator, Mapping
from math import log

import numpy as np
from scipy.special import logit

from corefviz.ensemble.trust.model import Model
from corefviz.ensemble.trust.spans import Spans, group_sizes
from corefviz.labelling.ledger import Ledger
from corefviz.model import Span
from corefviz.reviewing.scheme import said_of_spans

_LINKED_AFTER_ALL = 0.25
"""Of the true mentions that no system links. Only these count in a scheme without singletons."""
_SUREST = 0.8
_DISMISSED, _RULED_OUT, _PROVED = -2.5, 6, 9
"""In log-odds. Dropping singletons that are wanted would cost twenty points."""


class SingletonTest:
    """Its witnesses are the spans that no system links, and that `auto` takes for mentions."""

    def __init__(self, start: Model, documents: Mapping[str, Spans]) -> None:
        self._expected: dict[tuple[str, Span], float] = {}
        for label, spans in sorted(documents.items()):
            beliefs = spans.options.probabilities(start.span_weights)
            is_unlinked = (group_sizes(spans.groups) <= 1).all(axis=1)
            for place in np.flatnonzero(is_unlinked & (logit(beliefs) > start.mention_cut)):
                self._expected[label, spans.spans[place]] = min(_SUREST, beliefs[place])
        self._likeliest = [place for place, chance in self._expected.items() if chance > 0.6]

    def rules_out(self, ledger: Ledger) -> bool:
        return self._log_odds(ledger) > _RULED_OUT

    def probes(self, ledger: Ledger, seed: int) -> Iterator[tuple[str, Span]]:
        """While it is in doubt: the witnesses that would tell most, in random order."""
        if _DISMISSED < self._log_odds(ledger) < _PROVED:
            for place in np.random.default_rng([seed, 3]).permutation(len(self._likeliest)):
                label, span = self._likeliest[place]
                if span not in ledger.about(label).asked:
                    yield label, span

    def _log_odds(self, ledger: Ledger) -> float:
        ratios = [
            _LINKED_AFTER_ALL if is_mention else (1 - _LINKED_AFTER_ALL * chance) / (1 - chance)
            for label, known in ledger.inferences.items()
            for span, is_mention in said_of_spans(known).items()
            if (chance := self._expected.get((label, span)))
        ]
        return sum(map(log, sorted(ratios)))

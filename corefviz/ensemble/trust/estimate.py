"""Whom to trust, judged without a key from the systems' outputs and the words."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import permutations
from math import ceil

import numpy as np
from scipy.special import logit

from corefviz.ensemble.entities import Floats
from corefviz.ensemble.trust.agreement import Agreement
from corefviz.ensemble.trust.antecedents import LINKS
from corefviz.ensemble.trust.choices import Layout
from corefviz.ensemble.trust.evidence import Evidence, Voters
from corefviz.ensemble.trust.model import NO_SINGLETONS, Model
from corefviz.ensemble.trust.network import mean_of, run, weigh
from corefviz.ensemble.trust.screening import is_degraded_copy, links_beat_chance
from corefviz.ensemble.trust.spans import SPANS
from corefviz.metrics.scores import score_corpus
from corefviz.model import Partition, writes_singletons

MENTION_CUT = -0.4
"""In log-odds."""
_LINK_CUTS = (0.4, 0.65, 0.9), (0.12, 0.33, 0.45)
"""Estimated scores, and how likely a link must then be. A link raises an F1 if it is likelier than
half that F1; weak systems miss so many links that an even lower bar pays."""
_SAMPLE_TOKENS, _SHORTEST_EXCERPT = 30_000, 2500
FEWEST_TO_JUDGE = 40
"""With fewer mentions, a system can equal another or miss every link by luck."""
_LEAST_PAIRS_OVER_CHANCE = 3


class Estimate:
    """Exact copies vote as one. Silence, noise, and copies that only add noise do not vote."""

    def __init__(self, documents: Sequence[Evidence], systems: Voters) -> None:
        self.systems, self._documents = systems, _sample(documents)
        self._outputs = {k: [d.systems[k] for d in self._documents] for k in systems}
        self.originals = {k: self._original(k) for k in systems}
        """For each system, the first with just the same output."""
        self.distinct = tuple(dict.fromkeys(self.originals.values()))
        self._agreements: dict[Voters, Agreement] = {}
        self._models: dict[Voters, Model] = {}
        self.agreement = self._agreement_of(self.distinct)
        is_judged = any(map(self._is_judgeable, systems))
        self.silent = tuple(k for k in systems if is_judged and not any(self._outputs[k]))
        """Those that mark no mention, where another marks many."""
        speaking = tuple(k for k in self.distinct if k not in self.silent)
        self._skilled = tuple(filter(self._is_skilled, speaking)) or speaking
        self.degraded = self._find_degraded()
        """For each worse copy, the system that it is one of."""
        self._judged = tuple(k for k in self._skilled if k not in self.degraded)
        self.voters = tuple(k for k in systems if self.originals[k] in self._judged)

    def place(self, system: int) -> int:
        """In the arrays of `agreement`."""
        return self.distinct.index(self.originals[system])

    def source(self, system: int) -> int:
        """The system that it is an exact or a worse copy of, or itself."""
        system = self.originals[system]
        return self.source(self.degraded[system]) if system in self.degraded else system

    def mela_between(self, one: int, other: int) -> float:
        pairs = zip(self._outputs[one], self._outputs[other], strict=True)
        return score_corpus(pairs, "drop", ["mela"])["mela"].f1

    @cached_property
    def scores(self) -> dict[int, float]:
        """The likely MELA, with singletons dropped, of each system that is not noise."""
        scores = self._scores_among(self._judged)
        with_copies = self._scores_among(self._skilled)
        for copy, source in reversed(self.degraded.items()):
            scores[copy] = min(with_copies[copy], scores[source])
        return {k: scores[own] for k, own in self.originals.items() if own in scores}

    def model(self, voters: Voters | None = None) -> Model:
        """A system that is made to vote though it seems to be noise has weights of 0."""
        voters = voters or self.voters
        if voters not in self._models:
            self._models[voters] = self._model(voters)
        return self._models[voters]

    def _model(self, voters: Voters) -> Model:
        outputs = [self._outputs[k] for k in self.voters]
        mentions = [[{m for e in own for m in e} for own in output] for output in outputs]
        are_given = all(own == mentions[0] for own in mentions)
        best = max(self._scores_among(self._judged).values())
        mention_cut = MENTION_CUT if any(map(writes_singletons, outputs)) else NO_SINGLETONS
        return Model(
            voters,
            self._weights("spans", SPANS, voters),
            self._weights("links", LINKS, voters),
            float(logit(np.interp(best, *_LINK_CUTS))),
            -NO_SINGLETONS if are_given else mention_cut,
        )

    def _scores_among(self, systems: Voters) -> dict[int, float]:
        scores, _ = mean_of(run, "scores", self._agreement_of(systems).graph)
        return dict(zip(systems, np.clip(scores[:, 0], 0.05, 0.95).tolist(), strict=True))

    def _weights(self, network: str, layout: Layout, voters: Voters) -> Floats:
        votes, context = mean_of(weigh, network, self._agreement_of(self._judged).graph)
        by_system = dict(zip(self._judged, votes, strict=True))
        none = np.zeros(layout.votes)
        rows = [
            by_system.get(self.originals[k], none) / self._count_equal(k, voters) for k in voters
        ]
        return layout.joined(np.array(rows), context)

    def _agreement_of(self, systems: Voters) -> Agreement:
        if systems not in self._agreements:
            self._agreements[systems] = Agreement([d.spans(systems) for d in self._documents])
        return self._agreements[systems]

    def _find_degraded(self) -> dict[int, int]:
        agreement, found = self._agreement_of(self._skilled), dict[int, int]()
        for (one, copy), (other, source) in permutations(enumerate(self._skilled), 2):
            is_open = copy not in found and source not in found and self._is_judgeable(copy)
            if is_open and is_degraded_copy(agreement, one, other):
                found[copy] = source
        return found

    def _count_equal(self, system: int, voters: Voters) -> int:
        return sum(self.originals[k] == self.originals[system] for k in voters)

    def _is_judgeable(self, system: int) -> bool:
        return sum(len(e) for own in self._outputs[system] for e in own) >= FEWEST_TO_JUDGE

    def _original(self, system: int) -> int:
        equal = (k for k, output in self._outputs.items() if output == self._outputs[system])
        return next(equal) if self._is_judgeable(system) else system

    def _is_skilled(self, system: int) -> bool:
        """Repeated words, or a system that is no copy of it, bear its links out."""
        output, copying = self._outputs[system], self.agreement.copying[self.place(system)]
        others = (self._outputs[k] for k, c in zip(self.distinct, copying, strict=True) if c < 0.5)
        repeats = (_by_words(d, system) for d in self._documents)
        return not self._is_judgeable(system) or any(
            links_beat_chance(zip(witness, output, strict=True), _LEAST_PAIRS_OVER_CHANCE)
            for witness in (*others, repeats)
        )


def _sample(documents: Sequence[Evidence]) -> list[Evidence]:
    """The beginnings of evenly spread documents. More would not change the estimate."""
    if sum(len(document.words) for document in documents) <= _SAMPLE_TOKENS:
        return list(documents)
    length = max(_SHORTEST_EXCERPT, _SAMPLE_TOKENS // len(documents))
    tokens = sum(min(len(document.words), length) for document in documents)
    chosen = documents[:: ceil(tokens / _SAMPLE_TOKENS)]
    return [document.excerpt(_from_first_mention(document, length)) for document in chosen]


def _from_first_mention(document: Evidence, length: int) -> range:
    first = min((system[0][0][0] for system in document.systems if system), default=0)
    return range(first, first + length)


def _by_words(document: Evidence, system: int) -> Partition:
    """Its mentions, grouped by their last words. Those without words stay alone."""
    groups = defaultdict(list)
    for span in sorted(span for entity in document.systems[system] for span in entity):
        groups[document.words[span[1]].casefold() or span].append(span)
    return tuple(map(tuple, groups.values()))

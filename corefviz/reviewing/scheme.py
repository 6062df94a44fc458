"""Finding out whether the person marks only some entities, as one of the systems does."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import log
from statistics import fmean, median

import numpy as np

from corefviz.ensemble.trust.evidence import Voters
from corefviz.formats.alignment import AlignedDocument
from corefviz.labelling.inference import Inference
from corefviz.labelling.ledger import Ledger
from corefviz.model import Span
from corefviz.reviewing.parts import Part, Parts

_TIMES_FEWER = 2
"""A system may be selective if the others typically have so many times its entities."""
_WANTED_BY_ALL, _WANTED_IF_SMALL, _WANTED_IF_LARGE = 0.8, 0.12, 0.5
"""How often an entity that it lacks is wanted: if the person marks all entities, and if not."""
_DISMISSED, _FOLLOWED, _PROVED = -3, 4, 7
"""In log-odds."""
_DENIED_ANYWAY, _LEAST_ODDS = 0.3, 0.05
"""A branch's link may be denied just because one of its two mentions is misplaced."""


class Selection:
    """One system's choice of entities, which may or may not be the person's."""

    def __init__(self, documents: Sequence[AlignedDocument], lead: int, others: Voters) -> None:
        self.lead, self._others = lead, others
        second = max(others, key=lambda k: sum(len(e) > 1 for d in documents for e in d.systems[k]))
        self.parts = {d.labels[0]: Parts(d, lead, second) for d in documents}
        sizes = [len(entity) for d in documents for entity in d.systems[lead]]
        self.mean_size, self._median_size = fmean(sizes), median(sizes)

    def log_odds(self, ledger: Ledger) -> float:
        """Each entity that the lead lacks counts once, however often it was asked about.

        So it hardly matters how the questions were chosen.
        """
        verdicts = defaultdict(list)
        for label, parts in sorted(self.parts.items()):
            for span, is_mention in sorted(said_of_spans(ledger.about(label)).items()):
                if self._is_witness(parts, span):
                    verdicts[parts.of[span]].append(is_mention)
        return sum(self._weight(part, fmean(own)) for part, own in verdicts.items())

    def agreement(self, ledger: Ledger) -> Counter[tuple[bool, bool]]:
        """How many answered spans the lead has or lacks, that are mentions or not."""
        return Counter(
            (span in parts.entity_of[self.lead], span in known.confirmed)
            for label, parts in self.parts.items()
            for known in [ledger.about(label)]
            for span in known.confirmed | known.struck
        )

    def odds_of_a_split(self, ledger: Ledger) -> float:
        """That a branch is another entity than its core, judged by those that were asked about."""
        verdicts = defaultdict(list)
        for label, parts in sorted(self.parts.items()):
            for (one, other), corefers in sorted(ledger.about(label).answered.items()):
                if {one, other} <= parts.typical and parts.of[one].core is parts.of[other]:
                    verdicts[parts.of[one]].append(not corefers)
        denied = (1 + sum(map(fmean, verdicts.values()))) / (2 + len(verdicts))
        return max(_LEAST_ODDS, min(1, (denied - _DENIED_ANYWAY) / (1 - denied)))

    def probes(self, ledger: Ledger, seed: int) -> Iterator[tuple[str, Span]]:
        """While it is in doubt: a mention of each entity that would tell, in random order."""
        if not _DISMISSED < self.log_odds(ledger) < _PROVED:
            return
        lacked = [
            (label, part)
            for label, parts in sorted(self.parts.items())
            for part in parts.all
            if part.is_outside
        ]
        for place in np.random.default_rng([seed, 2]).permutation(len(lacked)).tolist():
            label, part = lacked[place]
            witnesses = [s for s in part.typical if self._is_witness(self.parts[label], s)]
            if witnesses and ledger.about(label).asked.isdisjoint(part.mentions):
                yield label, witnesses[-1]

    def _is_witness(self, parts: Parts, span: Span) -> bool:
        """The lead lacks its entity, though most other systems link it."""
        if span not in parts.of or not parts.of[span].is_outside:
            return False
        finders = (k for k in self._others if span in parts.entity_of[k])
        linkers = sum(len(parts.systems[k][parts.entity_of[k][span]]) > 1 for k in finders)
        return linkers > len(self._others) / 2

    def _weight(self, part: Part, wanted: float) -> float:
        chance = _WANTED_IF_LARGE if len(part.mentions) > self._median_size else _WANTED_IF_SMALL
        if_so, if_not = log(chance / _WANTED_BY_ALL), log((1 - chance) / (1 - _WANTED_BY_ALL))
        return wanted * if_so + (1 - wanted) * if_not


def selections(documents: Sequence[AlignedDocument], systems: Voters) -> Iterator[Selection]:
    """Those of the systems with far fewer entities than the rest."""
    counts = {k: sum(len(e) > 1 for d in documents for e in d.systems[k]) for k in systems}
    for lead in systems:
        others = tuple(k for k in systems if k != lead)
        if others and 0 < _TIMES_FEWER * counts[lead] <= median(counts[k] for k in others):
            yield Selection(documents, lead, others)


def followed(candidates: Sequence[Selection], ledger: Ledger) -> Selection | None:
    """Of those that the answers bear out, the one that agrees with most of them."""
    tables = {c: c.agreement(ledger) for c in candidates if c.log_odds(ledger) > _FOLLOWED}
    precise = (c for c, table in tables.items() if table[True, True] >= table[True, False])
    return max(precise, key=lambda c: tables[c][True, True] + tables[c][False, False], default=None)


def said_of_spans(known: Inference) -> Mapping[Span, bool]:
    """Whether each asked span stands for a mention, be it with another boundary."""
    answers = known.answers.values()
    linked = {answer.question.mention: True for answer in answers if answer.kind == "links"}
    return linked | {a.chosen: False for a in answers if a.kind == "not a mention" and a.chosen}

"""One document, if the person marks only some entities. Every answer holds in its entities."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property

import numpy as np

from corefviz.ensemble.entities import Floats
from corefviz.ensemble.trust.evidence import Evidence
from corefviz.ensemble.trust.judge import Judgement
from corefviz.ensemble.trust.model import Model
from corefviz.labelling.inference import Inference
from corefviz.model import Partition, Span, entity_numbers
from corefviz.reviewing.fates import Fates
from corefviz.reviewing.parts import Part

_WHOLE_ENTITY = 20
"""A smaller part is seldom all of one."""
_WORTH_OF_A_MENTION = 1e-3
_STRETCHES = 5


class SelectiveDocument:
    def __init__(
        self, fates: Fates, mean_size: float, evidence: Evidence, model: Model, known: Inference
    ) -> None:
        """`mean_size` is that of the lead's entities in all documents."""
        self.model, self.known, self._evidence = model, known, evidence
        self._fates, self._parts, self._mean_size = fates, fates.parts, mean_size
        self.mentions = self._parts.spans
        self._entity_of_part = {p: f.entity for p, f in self._fates.of.items() if f.entity}

    @cached_property
    def judgement(self) -> Judgement:
        """The lead's own links."""
        return self.model.judge(self._evidence)

    @cached_property
    def entities(self) -> Partition:
        homes: dict[Span, Hashable] = {
            span: entity for part, entity in self._entity_of_part.items() for span in part.mentions
        }
        answers = self.known.answers.values()
        for span, boundary in sorted((a.question.mention, a.mention) for a in answers):
            if span in homes:
                homes.setdefault(boundary, homes[span])
        for span in self.known.struck:
            homes.pop(span, None)
        self._obey(homes)
        members = defaultdict(list)
        for span, entity in homes.items():
            members[entity].append(span)
        return tuple(sorted(tuple(sorted(own)) for own in members.values()))

    @cached_property
    def entity_of(self) -> dict[Span, int]:
        return entity_numbers(self.entities)

    def likeliest(self, span: Span) -> list[Span]:
        """A typical mention of each entity, the likeliest first."""
        found: dict[Part, Span] = {}
        for part in self._akin([span]):
            if part is not self._parts.of.get(span) and (count := bisect_left(part.typical, span)):
                found.setdefault(self._entity_of_part[part], part.typical[count - 1])
        return list(found.values())

    def reach(self, span: Span) -> int:
        """How many mentions share their fate with this one, if answers about it can decide that."""
        return len(self._parts.of[span].mentions) if span in self._parts.typical else 1

    def worth(self) -> Floats:
        """One mention stands for each part. After those come the ones that some systems lack."""
        parts, worth = self._parts, dict[Span, float]()
        for part, fate in self._fates.of.items():
            size, is_core = len(part.mentions), not (part.core or part.is_outside)
            stake = 1 if is_core else min(1, size / _WHOLE_ENTITY)
            if fate.entity:
                worth |= {span: _WORTH_OF_A_MENTION / parts.finders[span] for span in part.mentions}
            if span := next((s for s in _spread(part.typical) if s not in self.known.asked), None):
                worth[span] = fate.doubt * (stake + size / self._mean_size)
        return np.array([worth.get(span, 0) for span in self.mentions])

    def _obey(self, homes: dict[Span, Hashable]) -> None:
        """Each answered group takes the likeliest entity that no answer forbids.

        In such a scheme a mention is hardly ever alone, so a new entity is the last resort.
        """
        known, grouping = self.known, self.known.grouping
        named = known.confirmed.union(*(link for link, _ in known.said)) - known.struck
        groups = defaultdict(list)
        for span in sorted(named):
            groups[grouping.name(span)].append(span)

        def precedence(name: Span) -> tuple[int, int, bool, Span]:
            first, rivals = groups[name][0], grouping.apart.get(name, ())
            clashes = sum(
                homes.get(groups[r][0]) is homes.get(first) for r in rivals if r in groups
            )
            return -len(groups[name]), clashes, first not in known.confirmed, first

        def choices(spans: list[Span]) -> Iterator[Hashable]:
            typical_first = sorted(spans, key=lambda span: span not in self._parts.typical)
            held = Counter(homes[span] for span in typical_first if span in homes)
            yield from (entity for entity, _ in held.most_common())
            if spans[0] in known.confirmed:
                yield from (self._entity_of_part[part] for part in self._akin(spans))
                yield spans[0]

        taken: dict[Span, Hashable] = {}
        for name in sorted(groups, key=precedence):
            barred = {taken.get(rival) for rival in grouping.apart.get(name, ())}
            taken[name] = next((e for e in choices(groups[name]) if e not in barred), None)
            for span in groups[name]:
                homes.pop(span, None)
                if taken[name]:
                    homes[span] = taken[name]

    def _akin(self, spans: Sequence[Span]) -> list[Part]:
        """The parts in the ensemble, by how much the systems and the names tie these to them."""
        parts, ties = self._parts, defaultdict[Part | None, float](float)
        for system, entity_of in enumerate(parts.entity_of):
            for number in sorted({entity_of[span] for span in spans if span in entity_of}):
                for part, share in parts.shares(system, number).items():
                    ties[part] += share
        own = parts.of.get(spans[0])
        votes = self._fates.votes(own) if own else {}

        def kinship(part: Part) -> tuple[bool, float]:
            is_namesake = bool(own and own.name and own.name == part.name)
            said = votes.get(self._entity_of_part[part], 0)
            is_home = own is not None and part is own.core
            return is_home, ties[part] + is_namesake + said

        return sorted(self._entity_of_part, key=kinship, reverse=True)


def _spread(spans: Sequence[Span]) -> Iterator[Span]:
    """From the end, which has the most antecedents, and far apart, so that they share no fault."""
    stride = max(1, len(spans) // _STRETCHES)
    return (span for start in range(stride) for span in spans[-1 - start :: -stride])

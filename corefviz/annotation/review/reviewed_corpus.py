"""The systems under review, and their ensemble after some answers. Neither has a key."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np

from corefviz.annotation.answer_log import AnswerLog
from corefviz.annotation.constraints import Constraints
from corefviz.ensemble.trace import system_entities
from corefviz.formats.alignment import AlignedDocument, Alignment
from corefviz.model import (
    Partition,
    Shaped,
    Singletons,
    Span,
    apply_singleton_policy,
    entity_numbers,
)
from corefviz.model.grouping import Link
from corefviz.reliability.fitting import Labelled, examples_of, fit, fit_trust, labels_from_key
from corefviz.reliability.hyperparameters import DEFAULTS, Hyperparameters
from corefviz.reliability.labels import NO_LABELS, Labels
from corefviz.reliability.mentions import Candidates
from corefviz.reliability.resolution import Resolution
from corefviz.reliability.schemes import Scheme, possible_schemes, prior_given
from corefviz.reliability.voters import CorpusVoters
from corefviz.reliability.weights import Model


def plain(spans: Iterable[Span]) -> list[Span]:
    """A question and a store give a mention by its two ends, so they pass by zeros and gaps."""
    return [span for span in spans if not isinstance(span, Shaped)]


def precedes(earlier: Span, span: Span) -> bool:
    """Only such a mention is offered: one that shares words with the span reads as the span."""
    return earlier[1] < span[0]


def _nearest_antecedents(entity: Sequence[Span]) -> Iterator[tuple[Span, Span]]:
    for place, span in enumerate(entity):
        earlier = (entity[n] for n in reversed(range(place)) if precedes(entity[n], span))
        if nearest := next(earlier, None):
            yield span, nearest


class Lesson(NamedTuple):
    """What the model learns from one document."""

    verdicts: Labels
    """On spans, by answers and in the passages of edits. They show the annotation scheme."""
    answers: Labelled
    edits: Labelled | None


class Outputs:
    """The systems' outputs on one document. No answer changes their boundary variants."""

    def __init__(self, document: AlignedDocument, start: Resolution) -> None:
        self.document, self.start, self.variants = document, start, start.variants
        self.mentions = plain(s for s in start.candidates.spans.spans if s not in self.variants)
        """Those that a random question can be about."""
        self._lesson: tuple[Constraints, Lesson] | None = None
        self._passages: dict[tuple[Span, Partition], Labels] = {}

    @cached_property
    def entity_of(self) -> list[dict[Span, int]]:
        """By system."""
        return list(map(entity_numbers, self.document.systems))

    @cached_property
    def entity_with_variants(self) -> list[dict[Span, int]]:
        return system_entities(self.document.systems, self.start.lenders)

    @cached_property
    def spans(self) -> list[Span]:
        """Those that any system found, sorted."""
        return sorted(set().union(*self.entity_of))

    @cached_property
    def antecedents(self) -> list[dict[Span, Span]]:
        """By system: each plain mention's nearest that precedes it."""
        united = (
            [plain(sorted({self.variants.get(s, s) for s in entity})) for entity in system]
            for system in self.document.systems
        )
        return [dict(chain.from_iterable(map(_nearest_antecedents, system))) for system in united]

    def lesson(self, known: Constraints) -> Lesson:
        """The last is kept, as an answer changes that of one document only."""
        if (last := self._lesson) and last[0] is known:
            return last[1]
        asked = known.without_edits
        lesson = Lesson(known, examples_of(self.start, asked, are_answers=True), None)
        if known.edits:
            seen = self._seen(known)
            judged, linked = {**seen.judged, **asked.judged}, known.linked | seen.linked
            lesson = lesson._replace(
                verdicts=Labels(judged, linked=linked, boundaries=known.boundaries),
                edits=examples_of(self.start, seen, are_answers=False),
            )
        self._lesson = known, lesson
        return lesson

    def _seen(self, known: Constraints) -> Labels:
        """An edit teaches by its passage and one link, however many mentions it is about."""
        judged, links, linked = dict[Span, bool](), dict[Link, bool](), set[Span]()
        for edit in known.edits:
            if edit.passage:
                own = self._passage_labels(edit.passage, edit.seen)
                judged |= {span: own.judged[span] for span in plain(own.judged)}
                links.update(own.links)
                linked |= own.linked
            links.update(((one, other), corefers) for one, other, corefers in edit.links[:1])
        # What was said outright overrules what was only let stand.
        judged |= {span: known.judged[span] for span in judged.keys() & known.judged.keys()}
        said = ((link, known.grouping.corefer(*link)) for link in links)
        links |= {link: corefers for link, corefers in said if corefers is not None}
        return Labels(judged, list(links.items()), linked=linked)

    def _passage_labels(self, passage: Span, seen: Partition) -> Labels:
        if (passage, seen) not in self._passages:
            tokens = range(passage[0], passage[1] + 1)
            self._passages[passage, seen] = labels_from_key(self.start, seen, tokens)
        return self._passages[passage, seen]


class ReviewedSystems:
    """Their outputs as `auto` weighs them. It is made once, as no answer changes it."""

    def __init__(
        self,
        alignment: Alignment,
        chosen: Sequence[int] | None = None,
        hyperparameters: Hyperparameters = DEFAULTS,
    ) -> None:
        chosen = range(len(alignment.system_names)) if chosen is None else chosen
        self.names = tuple(alignment.system_names[k] for k in chosen)
        everything = (replace(d.with_systems(chosen), key=None) for d in alignment.documents)
        documents = {d.labels[0]: d for d in everything if any(d.present)}
        corpus = CorpusVoters(documents.values(), self.names, hyperparameters)
        self.prior = Model.prior(len(self.names), hyperparameters)
        self.outputs = {
            label: Outputs(document, Resolution(Candidates(label, corpus), self.prior))
            for label, document in documents.items()
        }
        """By label, in the order of the documents."""

    @cached_property
    def schemes(self) -> list[Scheme]:
        starts = [self.outputs[label].start for label in sorted(self.outputs)]
        return possible_schemes(starts) if len(self.names) > 1 else []


class ReviewedCorpus:
    """The ensemble after some answers. It depends on them alone, and not on their order."""

    def __init__(self, systems: ReviewedSystems, log: AnswerLog) -> None:
        self.systems, self.log = systems, log
        answered = sorted(log.constraints.keys() & systems.outputs.keys())
        self.known = {label: log.about(label) for label in answered}
        teaching = self.known if len(systems.names) > 1 else {}
        lessons = {label: systems.outputs[label].lesson(own) for label, own in teaching.items()}
        self.verdicts = {label: own.verdicts for label, own in lessons.items()}
        self.model = systems.prior
        if lessons:
            prior = prior_given(systems.prior, systems.schemes, self.verdicts)
            prior = fit_trust(prior, [own.edits for own in lessons.values() if own.edits])
            self.model = fit(prior, [own.answers for own in lessons.values()])
        self._documents: dict[str, Resolution] = {}

    def after(self, log: AnswerLog) -> "ReviewedCorpus":
        return ReviewedCorpus(self.systems, log)

    def __getitem__(self, label: str) -> Resolution:
        if label not in self._documents:
            start = self.systems.outputs[label].start
            labels = self.known.get(label, NO_LABELS)
            if self.model is self.systems.prior and labels is NO_LABELS:
                return start
            self._documents[label] = Resolution(start.candidates, self.model, labels)
        return self._documents[label]

    @property
    def labels(self) -> Collection[str]:
        return self.systems.outputs.keys()

    def resolved(self, label: str, known: Constraints) -> Partition:
        """With these weights, under answers that may be newer."""
        if known.answers == self.log.about(label).answers:
            return self[label].entities
        return Resolution(self.systems.outputs[label].start.candidates, self.model, known).entities

    def found(self, label: str) -> Collection[Span]:
        return self.systems.outputs[label].start.candidates.spans.places

    def outputs(self, label: str) -> Outputs:
        return self.systems.outputs[label]

    def aligned(self, label: str) -> AlignedDocument:
        return self.systems.outputs[label].document

    def entities(self, singletons: Singletons) -> Mapping[str, Partition]:
        """By label, in the order of the documents."""
        labels = self.systems.outputs
        return {label: apply_singleton_policy(self[label].entities, singletons) for label in labels}

    @property
    def trust(self) -> list[tuple[float, float]]:
        """Each system's weights on joins and on mentions, in the mean over its documents."""
        voters = [own.start.candidates.voters.numbers for own in self.systems.outputs.values()]
        sums = sum(n * np.array(self.model.trust(own)) for own, n in Counter(voters).items())
        counts = np.bincount(list(chain(*voters)), minlength=len(self.systems.names))
        return list(map(tuple, (sums / np.maximum(counts, 1)[:, None]).tolist()))

"""The reviewed ensemble of a corpus, and the questions worth asking next. It has no key."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from corefviz.ensemble.settings import require_ensemble
from corefviz.ensemble.trust.estimate import Estimate
from corefviz.ensemble.trust.evidence import Prepared, Voters
from corefviz.ensemble.trust.weighing import evidence_of, shared_by, voters_on
from corefviz.formats.alignment import Alignment
from corefviz.labelling.answers import Question
from corefviz.labelling.ledger import Ledger
from corefviz.model import Partition, Singletons, apply_singleton_policy, check_choice
from corefviz.review.document import Reviewed
from corefviz.review.learning import learn
from corefviz.review.strategies import STRATEGIES

_RANDOM_EVERY = 5
"""Every so many questions one is drawn at random, which finds errors that all systems share."""


@dataclass(frozen=True)
class Asking:
    question: Question
    is_random: bool


class Reviewer:
    """Documents that the same systems have share a model, which starts as `auto`'s."""

    def __init__(self, alignment: Alignment, singletons: Singletons) -> None:
        names, self.singletons = alignment.system_names, singletons
        require_ensemble(names)
        documents = [document for document in alignment.documents if any(document.present)]
        self._systems = {d.labels[0]: voters_on(d, names) for d in documents}
        self._starts = {
            systems: Estimate(
                list(map(evidence_of, shared_by(documents, systems))), systems
            ).model()
            for systems in set(self._systems.values())
        }
        self.models = dict(self._starts)
        self._prepared: dict[Voters, dict[str, Prepared]] = {own: {} for own in self._starts}
        for document in documents:
            systems = self._systems[document.labels[0]]
            start = self._starts[systems]
            prepared = evidence_of(document).prepare(start.voters, start.span_weights)
            self._prepared[systems][document.labels[0]] = prepared
        self._reviewed: dict[str, Reviewed] = {}

    def retrain(self, ledger: Ledger) -> None:
        for systems, start in self._starts.items():
            self.models[systems] = learn(start, self._prepared[systems], ledger.inferences)

    def reviewed(self, label: str, ledger: Ledger) -> Reviewed:
        systems = self._systems[label]
        model, known, last = self.models[systems], ledger.about(label), self._reviewed.get(label)
        if not last or last.model is not model or last.known is not known:
            self._reviewed[label] = Reviewed(self._prepared[systems][label].spans, model, known)
        return self._reviewed[label]

    def entities(self, ledger: Ledger) -> dict[str, Partition]:
        """By label, in the order of the documents."""
        return {
            label: apply_singleton_policy(self.reviewed(label, ledger).entities, self.singletons)
            for label in self._systems
        }

    def questions(
        self, ledger: Ledger, strategy: str, random: np.random.Generator
    ) -> Iterator[Asking]:
        """The best first, among the mentions that have not been asked about."""
        check_choice("strategy", strategy, tuple(STRATEGIES))
        labels = sorted(self._systems)
        documents = [self.reviewed(label, ledger) for label in labels]
        worth = np.concatenate([STRATEGIES[strategy](d, self.singletons) for d in documents])
        starts = np.cumsum([0, *(len(document.mentions) for document in documents)])
        shuffled = random.permutation(len(worth))
        ranked = iter(shuffled[np.argsort(-worth[shuffled], kind="stable")].tolist())
        drawn = iter(random.permutation(len(worth)).tolist())
        asked = {(a.question.document, a.question.mention) for a in ledger.answers.values()}
        count = len(ledger.answers)
        while True:
            is_drawn = (count + 1) % _RANDOM_EVERY == 0
            if (place := next(drawn if is_drawn else ranked, None)) is None:
                return
            number = int(np.searchsorted(starts, place, side="right")) - 1
            label, document, mention = labels[number], documents[number], place - starts[number]
            span = document.mentions[mention]
            if (label, span) not in asked and span not in document.known.struck:
                asked.add((label, span))
                count += 1
                question = Question(label, span, document.candidates(mention))
                yield Asking(question, is_drawn or not worth.any())

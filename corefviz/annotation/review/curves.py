"""How a review's ensemble changes with its answers, and how it scores if there is a key."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import zip_longest

from corefviz.annotation.answer_log import AnswerLog
from corefviz.annotation.answers import Answer
from corefviz.annotation.review.changes import changes
from corefviz.annotation.review.points import SCORES, ReviewCurves, ReviewPoint
from corefviz.annotation.review.reviewed_corpus import ReviewedCorpus, ReviewedSystems
from corefviz.annotation.review.simulation import ReviewRound, keys_of, round_size, simulate
from corefviz.annotation.review.strategies import STRATEGIES
from corefviz.formats.alignment import Alignment
from corefviz.metrics.scores import score_corpus
from corefviz.model import CorefError, Partition, Singletons


class Scorer:
    def __init__(self, alignment: Alignment, singletons: Singletons) -> None:
        self._alignment, self._keys, self.singletons = alignment, keys_of(alignment), singletons

    def scores(self, entities: Mapping[str, Partition]) -> dict[str, float]:
        pairs = [(key, entities.get(label, ())) for label, key in self._keys.items()]
        scores = score_corpus(pairs, self.singletons, SCORES) if pairs else {}
        return {name: score.f1 for name, score in scores.items()}

    def systems(self, names: Iterable[str]) -> dict[str, dict[str, float]]:
        """The scores of these systems, or nothing without a key."""
        documents, places = self._alignment.documents, self._alignment.system_names
        return {
            name: self.scores({d.labels[0]: d.systems[places.index(name)] for d in documents})
            for name in names
            if self._keys
        }

    def point(
        self, answers: int, before: Mapping[str, Partition], after: Mapping[str, Partition]
    ) -> ReviewPoint:
        return ReviewPoint(answers, sum(1 for _ in changes(before, after)), self.scores(after))

    def along(self, rounds: Iterable[ReviewRound]) -> Iterator[tuple[ReviewRound, ReviewPoint]]:
        before = None
        for each in rounds:
            yield each, self.point(each.answers, before or each.entities, each.entities)
            before = each.entities


class AnswersCurve:
    """It has a point for each whole round of answers, and is the same after a reload."""

    def __init__(self, systems: ReviewedSystems, scorer: Scorer) -> None:
        self._systems, self._scorer = systems, scorer
        self.points: list[ReviewPoint] = []
        self._answers: Sequence[Answer] = ()
        """Those of the last point."""
        self._entities: Mapping[str, Partition] | None = None

    def advance(self, answers: Sequence[Answer]) -> bool:
        """Drop the points of answers that were taken back, or add one. False if it is complete."""
        valid = [p for p in self.points if answers[: p.answers] == self._answers[: p.answers]]
        if len(valid) < len(self.points):
            self.points, self._entities = valid, None
            return True
        last = valid[-1].answers if valid else 0
        count = last + round_size(last) if valid else 0
        if count > len(answers):
            return False
        before = self._entities or self._after(answers[:last])
        self._answers = answers[:count]
        self._entities = self._after(self._answers) if count else before
        self.points = [*valid, self._scorer.point(count, before, self._entities)]
        return True

    def up_to(self, corpus: ReviewedCorpus) -> list[ReviewPoint]:
        """The points of a complete curve, and with a key one more for the unfinished round."""
        last, count = self.points[-1].answers, len(corpus.log.given)
        if count <= last or not self.points[-1].scores:
            return self.points
        before = self._entities or self._after(self._answers[:last])
        after = corpus.entities(self._scorer.singletons)
        return [*self.points, self._scorer.point(count, before, after)]

    def _after(self, answers: Sequence[Answer]) -> Mapping[str, Partition]:
        corpus = ReviewedCorpus(self._systems, AnswerLog.of(answers))
        return corpus.entities(self._scorer.singletons)


def simulated_curves(
    alignment: Alignment, systems: ReviewedSystems, singletons: Singletons, budget: int
) -> Iterator[ReviewCurves]:
    """The curves of every strategy so far, as they grow side by side. They need a key."""
    scorer = Scorer(alignment, singletons)
    levels = scorer.systems(systems.names)
    curves: dict[str, Sequence[ReviewPoint]] = dict.fromkeys(STRATEGIES, ())
    runs = (simulate(alignment, budget, name, singletons, systems=systems) for name in curves)
    for steps in zip_longest(*map(scorer.along, runs)):
        grown = zip(curves.items(), steps, strict=True)
        curves = {name: (*own, step[1]) if step else own for (name, own), step in grown}
        yield ReviewCurves(curves, levels, singletons, alignment.rules, alignment.signed_key)


def review_curves(
    alignment: Alignment,
    systems: ReviewedSystems,
    singletons: Singletons,
    budget: int,
    answers: Sequence[Answer] | None,
) -> ReviewCurves:
    """A person's curve, and with a key those of the strategies."""
    curves = ReviewCurves({}, {}, singletons, alignment.rules)
    if keys_of(alignment):
        *_, curves = simulated_curves(alignment, systems, singletons, budget)
    elif not answers:
        raise CorefError("a review's curves need a key, or a store of answers")
    if not (log := AnswerLog.of(answers or ())).given:
        return curves
    own = AnswersCurve(systems, Scorer(alignment, singletons))
    while own.advance(log.given):
        pass
    return curves.beside(own.up_to(ReviewedCorpus(systems, log)))

"""How a review's ensemble changes with its answers, and how it scores if there is a key."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from corefviz.formats.alignment import Alignment
from corefviz.labelling.answers import Answer, StoreEntry
from corefviz.labelling.ledger import Ledger
from corefviz.metrics.scores import MELA_PARTS, score_corpus
from corefviz.model import Partition, Singletons
from corefviz.reviewing.changes import changes
from corefviz.reviewing.committee import Committee, ReviewedCorpus
from corefviz.reviewing.simulation import ReviewRound, keys_of, round_size

SCORES = (*MELA_PARTS, "mela")
PERSON = "answers"
"""The name of a person's curve, beside those of the strategies."""
SETTLED_ANSWERS, SETTLED_CHANGES = 30, 3
"""When so many answers have changed no more mentions than this, more are unlikely to help."""


@dataclass(frozen=True)
class ReviewPoint:
    answers: int
    changed: int
    """Mentions, since the point before."""
    scores: Mapping[str, float]
    """F1; empty without a key."""


@dataclass(frozen=True)
class ReviewCurves:
    curves: Mapping[str, Sequence[ReviewPoint]]
    """By strategy, and a person's."""
    systems: Mapping[str, Mapping[str, float]]
    """Each one's scores, by its name."""
    singletons: Singletons


class Scorer:
    def __init__(self, alignment: Alignment, singletons: Singletons) -> None:
        self._alignment, self._keys, self.singletons = alignment, keys_of(alignment), singletons

    def scores(self, entities: Mapping[str, Partition]) -> dict[str, float]:
        pairs = [(key, entities.get(label, ())) for label, key in self._keys.items()]
        scores = score_corpus(pairs, self.singletons, SCORES) if pairs else {}
        return {name: score.f1 for name, score in scores.items()}

    def systems(self, names: Iterable[str]) -> dict[str, dict[str, float]]:
        documents, places = self._alignment.documents, self._alignment.system_names
        return {
            name: self.scores({d.labels[0]: d.systems[places.index(name)] for d in documents})
            for name in names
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


class PersonsCurve:
    """It has a point for each whole round of answers, and is the same after a reload."""

    def __init__(self, committee: Committee, scorer: Scorer) -> None:
        self._committee, self._scorer = committee, scorer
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
        self._answers, self._entities = (
            answers[:count],
            self._after(answers[:count]) if count else before,
        )
        self.points = [*valid, self._scorer.point(count, before, self._entities)]
        return True

    def _after(self, answers: Sequence[Answer]) -> Mapping[str, Partition]:
        ledger = Ledger([StoreEntry("", answer) for answer in answers])
        return ReviewedCorpus(self._committee, ledger).entities(self._scorer.singletons)


def has_settled(points: Sequence[ReviewPoint]) -> bool:
    if not points or points[-1].answers < SETTLED_ANSWERS:
        return False
    recent = (p.changed for p in points if p.answers > points[-1].answers - SETTLED_ANSWERS)
    return sum(recent) <= SETTLED_CHANGES

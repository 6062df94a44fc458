"""The learning curve of a person's labelling. All of it follows from the answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from corefviz.active.pool import Pool
from corefviz.annotation.answers import Answer
from corefviz.annotation.label.learner import Learner
from corefviz.model import Corpus
from corefviz.resolvers.linkers.pair_model import THRESHOLD, PairModel

Mentions = NDArray[np.intp]
_SMALLEST_STEP = 10


@dataclass(frozen=True)
class ProgressPoint:
    answers: int
    links: int
    """That these answers label: a neighbourhood has several."""
    change: float | None
    """The share of mentions that the learner resolves otherwise than at the point before."""
    score: float | None
    """The mean of the MUC, B³ and CEAF-e F1 on the test key, singletons kept."""


class LearningProgress:
    """After a reload, or a change to an early answer, it catches up a point at a time."""

    def __init__(self, learner: Learner, key: Corpus | None) -> None:
        self._learner, self._key = learner, key
        self._made: list[tuple[Sequence[Answer], ProgressPoint, Mentions]] = []

    @property
    def points(self) -> list[ProgressPoint]:
        return [point for _, point, _ in self._made]

    def advance(self, answers: Sequence[Answer]) -> bool:
        """Drop the points that no longer hold, or else add one. False if there was no need."""
        valid = [made for made in self._made if made[0] == answers[: made[1].answers]]
        if len(valid) < len(self._made):
            self._made = valid
            return True
        count = _next_point(valid[-1][1].answers) if valid else 0
        if count > len(answers):
            return False
        seen = answers[:count]
        model = self._learner.model(seen)
        antecedents = _antecedents(self._learner.pool, model)
        change = _change(valid[-1][2], antecedents) if model.has_learned else None
        point = ProgressPoint(count, len(_links(seen)), change, self.score(model))
        self._made = [*valid, (seen, point, antecedents)]
        return True

    def score(self, model: PairModel) -> float | None:
        return None if self._key is None else self._test_pool.scores(model, self._key)["mela"]

    @cached_property
    def _test_pool(self) -> Pool:
        assert self._key is not None
        return Pool(self._key)


def _links(answers: Sequence[Answer]) -> set[object]:
    """The distinct links that were labelled, as two tabs may have been asked about one."""
    return {(a.question.document, a.question.mention, span) for a in answers for span, _ in a.links}


def _next_point(answers: int) -> int:
    """About a tenth further on, at a round number."""
    return answers + _SMALLEST_STEP * max(1, answers // _SMALLEST_STEP**2)


def _antecedents(pool: Pool, model: PairModel) -> Mentions:
    """Each mention's best antecedent, or else the mention itself."""
    grid = np.zeros(pool.is_link.shape)
    grid[pool.is_link] = model.probabilities(pool.rows)[pool.row_of[pool.is_link]]
    steps_back = np.where(grid.max(axis=1) > THRESHOLD, grid.argmax(axis=1) + 1, 0)
    antecedents: Mentions = np.arange(len(grid)) - steps_back
    return antecedents


def _change(before: Mentions, after: Mentions) -> float:
    """The share of mentions whose antecedent is now in another entity."""
    return float(np.mean(_leaves_entity(before, after) | _leaves_entity(after, before)))


def _leaves_entity(antecedents: Mentions, others: Mentions) -> NDArray[np.bool_]:
    first = antecedents
    while not np.array_equal(first[first], first):
        first = first[first]
    return np.not_equal(first[others], first)

"""Label's questioner: active learning's strategies and resolver, fed with a person's answers."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from corefviz.active.pool import Grid, Pool
from corefviz.active.settings import LearnSettings
from corefviz.active.strategies import LABELLING_DEFAULT, LABELLING_STRATEGIES
from corefviz.active.strategy import LabelledPool, Strategy
from corefviz.annotation.answer_log import AnswerLog
from corefviz.annotation.answers import Answer, Question
from corefviz.annotation.constraints import Constraints
from corefviz.annotation.label.assignment import Assignment
from corefviz.annotation.session import Session
from corefviz.model import Document, Span
from corefviz.model.grouping import Link
from corefviz.resolvers.features.attributes import describe_mentions
from corefviz.resolvers.features.constructions import Construction
from corefviz.resolvers.features.rows import SpeakerMatch, link_features
from corefviz.resolvers.features.salience import SalienceRank
from corefviz.resolvers.features.strings import StringMatch
from corefviz.resolvers.linkers.pair_model import THRESHOLD, PairModel, Rows
from corefviz.resolvers.links import WINDOW, candidate_links

_MOST_OFFERED = 9
_LEAST_OF_EACH_LABEL = 25
_LONGEST_COLD_START = 200
_PRESUMED_NEGATIVES = 40
_SMALLEST_BATCH, _ANSWERS_PER_BATCH = 5, 20
_SPARE_QUESTIONS = 200
"""For the time that retraining takes, and for those that other answers settle."""
_LIKELY, _POSSIBLE, _UNLIKELY = 0.5, 0.3, 0.01
_ANSWERS_WORTH_THE_RULE = 250
_LEAST_SHARE_TO_OVERRULE = 1 - THRESHOLD / _LIKELY
"""With less, the learner cannot reject a link that the rule finds likely."""


class RuleOfThumb(PairModel):
    """It tells which links are likely while there is too little to learn from."""

    def __init__(self, text: Document) -> None:
        """Any text will do: it only serves to list the features."""
        self._names = list(link_features(describe_mentions(text, ()), candidate_links(0)))

    def probabilities(self, rows: Rows) -> NDArray[np.float64]:
        feature = dict(zip(self._names, rows.T, strict=True))
        is_likely = (
            (feature["best_match"] > 0) & (feature["string_match"] >= StringMatch.PART_OF_NAME)
            | (feature["salience"] >= SalienceRank.AHEAD)
            | (feature["voice"] >= SpeakerMatch.NAMED)
            | (feature["construction"] >= Construction.PREDICATION)
        )
        signs = ("string_match", "salience", "construction", "voice")
        is_possible = np.any([feature[name] > 0 for name in signs], axis=0)
        return np.select([is_likely, is_possible], [_LIKELY, _POSSIBLE], _UNLIKELY)


class BlendedModel(PairModel):
    """A weighted mean of the learner and the rule, in which the learner gains with each answer.

    After a few dozen answers a forest has seen few kinds of link, yet is sure about all of them.
    Left alone, it then often does worse than the rule.
    """

    def __init__(self, learned: PairModel, rule: RuleOfThumb, answers: int) -> None:
        self._learned, self._rule = learned, rule
        self._share = answers / (answers + _ANSWERS_WORTH_THE_RULE)
        self.has_learned = self._share > _LEAST_SHARE_TO_OVERRULE

    def probabilities(self, rows: Rows) -> NDArray[np.float64]:
        presumed = self._rule.probabilities(rows)
        return presumed + self._share * (self._learned.probabilities(rows) - presumed)


@dataclass(frozen=True)
class _PersonsPool(LabelledPool):
    """Unlike in a simulation, a link may be closed without having been labelled."""

    is_open: Grid
    cold_start_rule: PairModel | None

    @cached_property
    def unlabelled(self) -> Grid:
        return self.is_open

    @cached_property
    def model(self) -> PairModel:
        return self.cold_start_rule or super().model


class Learner:
    def __init__(self, assignment: Assignment, seed: int = 0) -> None:
        self.assignment, texts = assignment, assignment.texts
        # By name, so that the order of the files decides nothing.
        self._texts = replace(texts, documents=tuple(sorted(texts, key=lambda text: text.label)))
        self._seed = seed
        self._rule = RuleOfThumb(self._texts.documents[0])

    @cached_property
    def pool(self) -> Pool:
        return Pool(self._texts)

    def model(self, answers: Sequence[Answer]) -> BlendedModel:
        """A forest and the rule, whatever chose the questions. It depends on the answers alone."""
        known = self._labelled_pool(answers, self.pool, self.pool.is_link, LABELLING_DEFAULT, 0)
        forest = replace(known, cold_start_rule=None).model if len(known.links) else self._rule
        return BlendedModel(forest, self._rule, sum(bool(answer.links) for answer in answers))

    def batch_size(self, entries: int) -> int:
        return max(_SMALLEST_BATCH, entries // _ANSWERS_PER_BATCH)

    def still_open(self, known: Constraints, question: Question) -> Question | None:
        offered = tuple(known.open_antecedents(question.mention, question.offered))
        return Question(question.document, question.mention, offered) if offered else None

    def questions(self, log: AnswerLog) -> list[Question]:
        """The most wanted first. Empty only if no link is open."""
        is_link, is_open = self._grids(log)
        if not is_open.any():
            return []
        strategy = LABELLING_STRATEGIES[self.assignment.strategy]
        count = self.batch_size(len(log.entries)) + _SPARE_QUESTIONS
        pool = self._pool_with(is_link)
        known = self._labelled_pool(log.given, pool, is_open, strategy, self._seed)
        if known.cold_start_rule:
            strategy = LABELLING_DEFAULT
        size = _MOST_OFFERED if strategy.asks_neighborhoods else 1
        links = strategy.select(known, size * count).links
        if not len(links):
            # The strategy has run dry, so turn to each mention's most probable open link.
            strategy, known = LABELLING_DEFAULT, replace(known, pool=self._pool_with(is_open))
            links = strategy.select(known, count).links
        if not strategy.asks_neighborhoods:
            return [self._question([link]) for link in links.tolist()]
        neighborhoods = (list(own) for _, own in groupby(links.tolist(), lambda n: n // WINDOW))
        # The last link is the one that the committee believes in.
        return [self._question([*own[:-1][: _MOST_OFFERED - 1], own[-1]]) for own in neighborhoods]

    @cached_property
    def _presumed_negatives(self) -> list[int]:
        """A few with nothing in their favour. Shown only likely links, a model would join all."""
        is_unlikely = self._rule.probabilities(self.pool.rows) == _UNLIKELY
        links = np.flatnonzero(self.pool.is_link)
        links = links[is_unlikely[self.pool.row_of.ravel()[links]]]
        drawn = np.random.default_rng(0).choice(links, min(_PRESUMED_NEGATIVES, len(links)), False)
        return list(drawn.tolist())

    @cached_property
    def _mention_numbers(self) -> dict[str, dict[Span, int]]:
        return {
            each.text.label: {span: n for n, span in enumerate(each.spans, each.mentions.start)}
            for each in self.pool.documents
        }

    def _link_numbers(self, document: str, links: Iterable[Link]) -> dict[Link, int]:
        """Each link's place in a grid, without those beyond the window."""
        places, numbers = self._mention_numbers[document], {}
        for link in links:
            later, earlier = places[link[0]], places[link[1]]
            if later - earlier <= WINDOW:
                numbers[link] = later * WINDOW + later - earlier - 1
        return numbers

    def _grids(self, log: AnswerLog) -> tuple[Grid, Grid]:
        """The links between true mentions, and those of them that may still be asked about."""
        is_link, is_closed = self.pool.is_link.copy(), np.zeros_like(self.pool.is_link)
        for label, known in log.constraints.items():
            closed = self._link_numbers(label, (*known.settled(), *known.skipped_links()))
            is_closed.ravel()[list(closed.values())] = True
            for span in known.non_mentions:
                mention = self._mention_numbers[label][span]
                is_link[mention] = False
                np.fill_diagonal(is_link[mention + 1 : mention + 1 + WINDOW], False)
        return is_link, is_link & ~is_closed

    def _pool_with(self, is_link: Grid) -> Pool:
        narrowed = copy(self.pool)
        narrowed.is_link = is_link
        return narrowed

    def _labelled_pool(
        self, answers: Sequence[Answer], pool: Pool, is_open: Grid, strategy: Strategy, seed: int
    ) -> _PersonsPool:
        labels: dict[int, bool] = {}
        for label, known in AnswerLog.of(map(_as_asked, answers)).constraints.items():
            settled = known.settled()
            for link, number in self._link_numbers(label, settled).items():
                labels[number] = settled[link]
        yeses = sum(labels.values())
        is_lopsided = min(yeses, len(labels) - yeses) < _LEAST_OF_EACH_LABEL
        is_cold = is_lopsided and len(answers) < _LONGEST_COLD_START
        labels = dict.fromkeys(self._presumed_negatives, False) | labels
        return _PersonsPool(
            pool,
            np.array(list(labels), dtype=np.intp),
            np.array(list(labels.values()), dtype=np.bool_),
            strategy.learner,
            LearnSettings.committee,
            (seed,),
            is_open,
            self._rule if is_cold else None,
        )

    def _question(self, links: list[int]) -> Question:
        document, mention, _ = self.pool.locate(links[0])
        offered = tuple(self.pool.locate(link)[2] for link in links)
        return Question(document.text.label, mention, offered)


def label_session(assignment: Assignment, seed: int = 0) -> Session[Learner]:
    return Session(assignment.store, assignment.store.open(), Learner(assignment, seed))


def _as_asked(answer: Answer) -> Answer:
    """Without an antecedent that the person went and found.

    Such links are all coreferent, and mostly without a sign of it, so they mislead the learner.
    """
    was_found = answer.kind == "links" and answer.chosen not in answer.question.offered
    return replace(answer, chosen=None) if was_found else answer

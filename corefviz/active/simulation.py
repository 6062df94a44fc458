"""Active learning with a key as the oracle, one round at a time.

A round depends only on the settings and on the links labelled before it. So any process can take
any run's next round, and a run with a smaller budget is the beginning of one with a larger.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from corefviz.active.oracle import Oracle
from corefviz.active.pool import LinkNumbers, Pool, links_of
from corefviz.active.settings import LearnSettings, Series, learner_name, round_end
from corefviz.active.strategies import fall_back
from corefviz.active.strategy import ChosenLinks, LabelledPool, vote_entropy
from corefviz.active.trace import AskedLink, Round, RoundQuestion
from corefviz.metrics.scores import MELA_PARTS
from corefviz.model import Corpus, Span
from corefviz.resolvers.linkers.pair_model import PairModel
from corefviz.resolvers.links import WINDOW

_MOST_CONTEXT = 60
"""Words on either side, for files that mark no sentences."""


@dataclass(frozen=True)
class RunState:
    """A run between two rounds."""

    run: int
    series: int
    links: LinkNumbers | None = None
    """In the order of asking. A whole neighbourhood may reach past `next_point`."""
    next_point: int = 0
    """How many of the links the next point of the curve learns from."""
    chosen_by: str = "seed"
    question: RoundQuestion | None = None


class Simulation:
    """Cheap to make and to send: the features are computed on first use."""

    def __init__(
        self, train: Corpus, test: Corpus, settings: LearnSettings, explains: bool = False
    ) -> None:
        self._train, self._test, self._settings, self._explains = train, test, settings, explains

    @cached_property
    def pool(self) -> Pool:
        return Pool(self._train)

    @cached_property
    def oracle(self) -> Oracle:
        return Oracle.from_key(self._train)

    @cached_property
    def _test_pool(self) -> Pool:
        return Pool(self._test)

    @property
    def _budget(self) -> int:
        return min(self._settings.budget, self.oracle.link_count)

    def advance(self, state: RunState) -> tuple[Round, RunState | None]:
        """Score the next point of the curve, and ask for the labels of the one after."""
        if state.links is None:
            state = self._seed(state)
        assert state.links is not None
        series, point = self._settings.series[state.series], state.next_point
        known = self._labelled_pool(state, state.links[:point])
        scores = self._test_pool.scores(known.model, self._test)
        result = Round(
            series.name,
            learner_name(series.learner),
            state.run,
            point,
            int(known.answers.sum()),
            **{metric: scores[metric] for metric in MELA_PARTS},
            mean=scores["mela"],
            chosen_by=state.chosen_by,
            question=state.question,
        )
        if point == self._budget:
            return result, None
        following = self._first_point(point, self._round_end(series, point))
        if len(state.links) < following:
            if len(state.links) > point:
                known = self._labelled_pool(state, state.links)
            state = self._select(state, known)
        return result, replace(state, next_point=following)

    def _seed(self, state: RunState) -> RunState:
        """A run's seed set is the same for all strategies that start from its kind."""
        rng = np.random.default_rng([self._settings.seed, state.run])
        if self._settings.series[state.series].strategy.seeds_with_neighborhoods:
            links = self.oracle.seed_neighborhoods(rng)
            first = links_of(links[0] // WINDOW, self.oracle.gold_npool)
            choice = ChosenLinks(links, first_neighborhood=first)
        else:
            choice = ChosenLinks(self.oracle.seed_links(rng))
        seeded = self._ask(state, self._labelled_pool(state, choice.links[:0]), choice, "seed")
        return replace(seeded, next_point=self._first_point(0, len(choice.links)))

    def _select(self, state: RunState, known: LabelledPool) -> RunState:
        series = self._settings.series[state.series]
        count = self._round_end(series, len(known.links)) - len(known.links)
        choice = series.strategy.select(known, count)
        if len(choice.links) >= count:
            return self._ask(state, known, choice, "strategy")
        rest = fall_back(known, count - len(choice.links), choice.links)
        links = np.concatenate([choice.links, rest.links])
        filled = replace(choice, links=links) if len(choice.links) else rest
        return self._ask(state, known, filled, "fallback")

    def _ask(self, state: RunState, known: LabelledPool, choice: ChosenLinks, by: str) -> RunState:
        asked = choice.links[: self._budget - len(known.links)]
        return replace(
            state,
            links=np.concatenate([known.links, asked]),
            chosen_by=by,
            question=_explained(choice, known, asked, self.oracle) if self._explains else None,
        )

    def _labelled_pool(self, state: RunState, links: LinkNumbers) -> LabelledPool:
        settings = self._settings
        series = settings.series[state.series]
        return LabelledPool(
            self.pool,
            links,
            self.oracle.ask(links),
            series.learner,
            settings.committee,
            (settings.seed, state.run),
            oracle=self.oracle if series.strategy.needs_gold else None,
        )

    def _round_end(self, series: Series, labelled: int) -> int:
        pool_size = self.oracle.link_count
        return min(round_end(labelled, series.strategy, pool_size, self._settings.batch), pool_size)

    def _first_point(self, after: int, round_ends_at: int) -> int:
        wanted = (*self._settings.table_budgets, self._budget, round_ends_at)
        return min(links for links in wanted if links > after)


def _explained(
    choice: ChosenLinks, known: LabelledPool, asked: LinkNumbers, oracle: Oracle
) -> RoundQuestion:
    """A round's first choice, with its text and votes. Only `asked` and known links are shown."""
    shown = choice.links[:1] if choice.first_neighborhood is None else choice.first_neighborhood
    # `np.isin` is slow to start, and these are a few links.
    is_asked, is_known = ((shown[:, None] == own).any(axis=1) for own in (asked, known.links))
    shown, is_asked = shown[is_asked | is_known], is_asked[is_asked | is_known]
    document, anaphor, _ = known.pool.locate(int(shown[0]))
    antecedents = [known.pool.locate(link)[2] for link in shown.tolist()]
    text, (firsts, lasts) = document.text, zip(anaphor, *antecedents, strict=True)
    tokens = text.whole_sentences(min(firsts), max(lasts) + 1, _MOST_CONTEXT)
    excerpt = slice(tokens.start, tokens.stop)

    def within(span: Span) -> Span:
        return span[0] - excerpt.start, span[1] - excerpt.start

    rows, judge, nothing = known.pool.features(shown), choice.judge, [None] * len(shown)
    votes = judge.votes(rows) if judge else np.zeros((0, len(shown)), dtype=np.bool_)
    links = map(
        AskedLink,
        map(within, antecedents),
        oracle.ask(shown).tolist(),
        is_asked.tolist(),
        map(tuple, votes.T.tolist()),
        vote_entropy(votes).tolist() if len(votes) else nothing,
        judge.probabilities(rows).tolist() if isinstance(judge, PairModel) else nothing,
    )
    return RoundQuestion(
        text.label,
        text.words[excerpt],
        text.spaced and text.spaced[excerpt],
        within(anaphor),
        tuple(links),
        None if choice.utilities is None else float(choice.utilities[0]),
    )

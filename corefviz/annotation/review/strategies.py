"""The strategies of a review, which rate how useful a question about each span would be."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence, Set
from typing import NamedTuple

import numpy as np
import scipy  # Its submodules load on first use.

from corefviz.annotation.review.reviewed_corpus import precedes
from corefviz.model import Singletons, Span
from corefviz.model.arrays import Bools, Floats, Ints
from corefviz.reliability.clustering import Join
from corefviz.reliability.resolution import Resolution

MOST_CANDIDATES = 5
_WEIGHT_OF_A_SPAN, _WEIGHT_OF_SIMILAR_SPANS = 0.6, 3
"""In a question's utility, where a join has the weight 1."""
_WEIGHT_OF_AN_ENTITY = 0.2
"""The cost of a missing or spurious entity, in mean entity sizes. CEAF-e counts each once."""
_LARGE_ENTITY = 4
"""From this size on, an entity is asked about through a typical mention."""
_MOST_LOG_ODDS = 6


class Utilities(NamedTuple):
    utility: Floats
    """By candidate span."""
    antecedents: Mapping[Span, list[Span]]
    """The earlier mentions that would settle a span's doubtful joins, the most useful first."""


Strategy = Callable[[Resolution, Set[Span], Singletons, float], Utilities]
"""It is also given the spans that have been asked about, and the mean size of an entity."""


def disagreement(
    document: Resolution, asked: Set[Span], singletons: Singletons, mean_size: float
) -> Utilities:
    """The likely cost of the present decisions: highest where the weighed votes are split."""
    places, mentions = document.candidates.spans.places, document.mentions
    utility = _utility_of_spans(document, asked, singletons, mean_size)
    joins = [*document.search.made, *document.search.refused]
    chances = scipy.special.expit(np.array([join.total for join in joins]))
    sizes = np.array([min(join.sizes) for join in joins])
    values = np.minimum(chances, 1 - chances) / 2 * _error_costs(sizes, document, mean_size)
    # A question tells nothing of a join if one of its two spans turns out to be no mention.
    are_mentions = np.append(
        scipy.special.expit(document.log_odds), np.ones(len(mentions) - len(places))
    )
    pairs = np.array([join.pair for join in joins], dtype=np.int64).reshape(-1, 2)
    values *= are_mentions[pairs[:, 0]] * are_mentions[pairs[:, 1]] ** 2
    antecedents: dict[Span, list[Span]] = defaultdict(list)
    for number in np.argsort(-values, kind="stable").tolist():
        pair = _pair_to_ask(document, joins[number], asked)
        earlier, later = sorted(mentions[m].span for m in pair)
        can_be_asked = later in places and precedes(earlier, later)
        if can_be_asked and len(antecedents[later]) < MOST_CANDIDATES:
            utility[places[later]] += values[number]
            antecedents[later].append(earlier)
    return Utilities(utility, antecedents)


STRATEGIES: dict[str, Strategy | None] = {"disagreement": disagreement, "random": None}
"""Without utilities, every question is drawn at random."""


def _error_costs(sizes: Ints, document: Resolution, mean_size: float | Floats) -> Floats:
    """The cost of being wrong about entities of these sizes."""
    is_entity = sizes >= document.model.smallest_entity
    costs: Floats = np.sqrt(sizes) + _WEIGHT_OF_AN_ENTITY * mean_size * is_entity
    return costs


def _utility_of_spans(
    document: Resolution, asked: Set[Span], singletons: Singletons, mean_size: float
) -> Floats:
    """Each span stands for itself. One also stands for its entity, and one for spans like it."""
    candidates, table = document.candidates, document.candidates.spans
    entity = np.array([document.entity_of.get(span, -1) for span in table.spans], dtype=np.int64)
    is_kept, rows = entity >= 0, np.arange(len(table))
    is_asked = np.isin(rows, [table.places.get(span, -1) for span in asked])
    # A span that is left out goes with the rest of its largest entity in any system.
    voter = candidates.sizes.argmax(axis=1)
    outside = -1 - table.groups[rows, voter] * table.groups.shape[1] - voter
    entities = _Classes(np.where(is_kept, entity, outside), is_asked)
    size, size_in_system = entities.sizes, candidates.sizes[rows, voter]
    log_odds = np.where(size == 1, document.log_odds_alone, document.log_odds)

    def expected_cost(log_odds: Floats) -> Floats:
        chances, cut = scipy.special.expit(log_odds), document.model.hyperparameters.mention_cut
        costs: Floats = np.where(is_kept, cut * (1 - chances), (1 - cut) * chances)
        return costs

    # Its spans share their errors, so a whole entity is less sure than each of them seems.
    total = entities.sums(np.clip(log_odds, -_MOST_LOG_ODDS, _MOST_LOG_ODDS))
    mean = total / size / np.sqrt(1 + (size > 2))
    # And the smaller it is, the likelier that it is not wanted, whatever the votes.
    mean = np.minimum(mean, 1 + np.log(size))
    costs = _error_costs(size, document, mean_size * (is_kept | (2 * size > size_in_system))) - 1
    of_entity = expected_cost(mean) * costs / (1 + entities.asked) ** 2
    # An answer where the systems oppose each other teaches which to trust on all such spans.
    alike = _Classes(table.found, is_asked)
    of_span = expected_cost(log_odds)
    opposed = np.minimum(table.found.mean(axis=1), candidates.opposition) * of_span
    of_alike = alike.sums(opposed * ~is_asked) / np.sqrt(alike.sizes) / (1 + alike.asked)
    utility: Floats = _WEIGHT_OF_A_SPAN * (
        of_span * scipy.special.expit(log_odds)
        + entities.for_one(of_entity, preferring=~table.is_short_word)
    )
    utility += _WEIGHT_OF_SIMILAR_SPANS * alike.for_one(of_alike, preferring=opposed)
    if singletons == "drop":
        utility *= (size > 1) | (~is_kept & (size_in_system > 1))
    utility[[table.places[span] for span in document.variants]] = 0
    return utility


class _Classes:
    """Spans with equal rows, of which one question tells about all. Arrays are by span."""

    def __init__(self, rows: Ints | Bools, is_asked: Bools) -> None:
        _, numbers, sizes = np.unique(rows, axis=0, return_inverse=True, return_counts=True)
        self._numbers, self._is_asked = numbers.ravel(), is_asked
        self.sizes: Ints = sizes[self._numbers]
        self.asked = self.sums(is_asked.astype(float))

    def sums(self, values: Floats) -> Floats:
        return np.bincount(self._numbers, values)[self._numbers].astype(float)

    def for_one(self, values: Floats, preferring: Floats | Bools) -> Floats:
        """0 for all but one span of each class, which is still to be asked about if any is."""
        order = np.lexsort((preferring, ~self._is_asked, self._numbers))
        chosen = order[np.flatnonzero(np.diff(self._numbers[order], append=-1))]
        own = np.zeros(len(values))
        own[chosen] = values[chosen]
        return own


def _pair_to_ask(document: Resolution, join: Join, asked: Set[Span]) -> Sequence[int]:
    if min(join.sizes) < _LARGE_ENTITY:
        return join.pair

    def typical(members: Sequence[int]) -> list[int]:
        """The last that has its commonest name, if one is still to be asked about."""
        own = document.mentions
        names = Counter(filter(None, (own[m].phrase.name for m in members)))
        [(name, _)] = names.most_common(1) or [("", 0)]
        named = (m for m in members if own[m].phrase.name == name and own[m].span not in asked)
        return sorted(named)[-1:]

    pair = [mention for side in join.sides for mention in typical(side)]
    return pair if len(pair) == 2 else join.pair

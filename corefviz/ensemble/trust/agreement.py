"""What the systems' outputs show of each system, and of each pair of them, without a key.

A link is a mention with the one before it in its entity, so links are counted as MUC counts them.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import combinations

import numpy as np
from scipy.special import expit, logit

from corefviz.ensemble.entities import Floats, Ints
from corefviz.ensemble.trust.choices import Bools
from corefviz.ensemble.trust.network import Graph
from corefviz.ensemble.trust.phrases import MISSING
from corefviz.ensemble.trust.span_table import SpanTable
from corefviz.ensemble.trust.spans import Spans, group_sizes, predecessors

_PRIOR_COUNT = 2
"""A rate is drawn towards one half, as if by so many more cases."""
_MOST = 0.8
_COPY_SIMILARITY, _COPY_WIDTH = 0.76, 0.04
"""Around this similarity, two systems go from counting as two to counting as one."""


class Agreement:
    """Arrays are by system, or by a system and the one that it is held against."""

    def __init__(self, documents: Sequence[Spans]) -> None:
        table = self._table = SpanTable.of(documents)
        self._found = table.groups != MISSING
        self._sizes = group_sizes(table.groups)
        self._antecedents = np.column_stack(list(map(predecessors, table.groups.T)))
        self._refers_back = self._antecedents != MISSING
        self.mentions: Ints = self._found.sum(axis=0)
        self.links: Ints = self._refers_back.sum(axis=0)
        self.singletons: Ints = (self._sizes == 1).sum(axis=0)
        self.entities: Ints = self.mentions - self.links
        self.common_mentions = _together(self._found, self._found)
        self.links_on_common, self.common_links = self._count_links()

    @cached_property
    def similarity(self) -> Floats:
        """The F1 of one system's links against the other's, or of its mentions if that is lower."""
        links, mentions = (
            (2 * common + 1) / (np.add.outer(own, own) + 1)
            for common, own in ((self.common_links, self.links), self._linked_mentions())
        )
        similarity: Floats = np.minimum(links, mentions)
        return similarity

    @cached_property
    def copying(self) -> Floats:
        """From 0 for a system of its own to 1 for a copy."""
        copying: Floats = expit((self.similarity - _COPY_SIMILARITY) / _COPY_WIDTH)
        np.fill_diagonal(copying, 1)
        return copying

    @cached_property
    def shares(self) -> Floats:
        """Near copies split one vote."""
        shares: Floats = 1 / self.copying.sum(axis=1)
        return shares

    def lone_shares(self) -> Floats:
        """Of each system's mentions, those that no other found."""
        return _rate(self._found.sum(axis=1, keepdims=True) == 1, self._found)

    def boundary_shares(self) -> Floats:
        """Of each system's mentions, those that most others have with another boundary."""
        rivalled = self._table.has_rival_instead @ self.attention.T
        return _rate(rivalled > 0.5, self._found)

    def minority_share(self) -> float:
        """Of the mentions that several systems found, those that most systems lack."""
        finders = self._found.sum(axis=1)
        finders = finders[finders > 1]
        return float((2 * finders < self._found.shape[1]).sum() / max(1, len(finders)))

    def borne_out(self, one: int, other: int) -> list[tuple[int, float]]:
        """For the links of the first alone, of the second alone, and of both: how many there are,
        and the share that a repeated word or an unrelated system bears out."""
        agrees, words = self._agrees, self._table.last_word
        is_unrelated = np.maximum(self.copying[one], self.copying[other]) < 0.5

        def tally(system: int, is_wanted: Bools) -> tuple[int, float]:
            repeats = (words[self._antecedents[:, system]] == words) & (words != MISSING)
            is_borne_out = repeats | agrees[:, system, is_unrelated].any(axis=1)
            return int(is_wanted.sum()), is_borne_out[is_wanted].sum() / max(1, is_wanted.sum())

        return [
            tally(one, self._refers_back[:, one] & ~agrees[:, one, other]),
            tally(other, self._refers_back[:, other] & ~agrees[:, other, one]),
            tally(one, agrees[:, one, other]),
        ]

    @cached_property
    def graph(self) -> Graph:
        shares, attention = self.shares[:, None], self.attention[..., None]
        return Graph(self._of_systems(), self._of_pairs(), shares, attention)

    def _of_systems(self) -> Floats:
        """What depends on the language or the genre is given against the mean of the systems."""
        table, found, refers_back = self._table, self._found, self._refers_back
        pronoun, nominal = table.is_pronoun[:, None], ~table.is_pronoun[:, None]
        distance = np.log1p(np.arange(len(found))[:, None] - self._antecedents)
        singleton_share = self.singletons / np.maximum(self.entities, 1)
        relative = np.column_stack(
            [
                np.log1p(self.mentions),
                np.log1p(self.links),
                singleton_share,
                _mean(np.log1p(np.diff(table.ends)), found),
                _mean(np.log(np.maximum(self._sizes, 1)), self._sizes > 1),
                _mean(distance, refers_back & pronoun),
                _mean(distance, refers_back & nominal),
                3 * _rate(self._echoes, refers_back & pronoun),
                3 * _rate(self._echoes, refers_back & nominal),
                3 * _rate(refers_back, found.any(axis=1, keepdims=True) & pronoun),
                3 * self._repeats_last(table.is_pronoun),
                3 * self._repeats_last(table.is_name),
                5 * _rate(table.ends_oddly[:, None], found),
                9 * _rate(table.ends[:, :1] <= table.ends[self._antecedents, 1], refers_back),
                3 * self._repeats_linked(table.is_name),
                3 * self._repeats_linked(~table.is_name & ~table.is_pronoun),
            ]
        )
        consensus = self._against_consensus()
        relative = np.column_stack([relative, consensus])
        relative -= self.shares @ relative / self.shares.sum()
        everyone = np.ones(len(self.shares))
        absolute = [
            singleton_share,
            np.minimum(singleton_share / 0.2, 1),
            np.log(self.shares),
            everyone * np.log(self.shares.sum()),
            everyone * (table.text != MISSING).any(),
            # From a few hundred links on, the rates are as good as exact.
            everyone * 5 / np.sqrt(25 + self.links.mean()),
        ]
        return np.column_stack([np.clip(2 * relative, -3, 3), consensus / 2, *absolute])

    def _of_pairs(self) -> Floats:
        table, found, refers_back = self._table, self._found, self._refers_back
        agrees = self._agrees
        both_refer = _together(refers_back, refers_back)
        alone = refers_back[..., None] & ~agrees
        echoes, pronoun = self._echoes[..., None], table.is_pronoun[:, None, None]
        rates = [
            _smoothed(self.common_mentions, self.mentions[:, None]),
            _smoothed(_together(self._sizes > 1, found), (self._sizes > 1).sum(axis=0)[:, None]),
            _smoothed(_together(self._sizes == 1, found), self.singletons[:, None]),
            _smoothed(_together(found, table.has_rival_instead), self.mentions[:, None]),
            _smoothed(self.common_links, self.links_on_common),
            _smoothed(self.common_links, self.links[:, None]),
            _smoothed(agrees.sum(axis=0), both_refer),
            _smoothed(both_refer, _together(refers_back, found)),
            0.5 + _rate(echoes, alone & pronoun) - _rate(echoes, agrees & pronoun),
            0.5 + _rate(echoes, alone & ~pronoun) - _rate(echoes, agrees & ~pronoun),
        ]
        both_ways = [*rates, *(rate.T for rate in rates), self.similarity, self.copying]
        centred: Floats = 4 * np.stack(both_ways, axis=-1) - 2
        return centred

    @cached_property
    def attention(self) -> Floats:
        """How much each system is judged by each other: hardly at all by its own copies."""
        weights = self.shares * (1.05 - self.copying)
        attention: Floats = weights / weights.sum(axis=1, keepdims=True)
        return attention

    @cached_property
    def _agrees(self) -> Bools:
        """By span and two systems: the first links it back, and the second has that link."""
        groups = self._table.groups
        agrees: Bools = groups[self._antecedents] == groups[:, None]
        agrees &= self._refers_back[..., None] & self._found[:, None]
        return agrees

    def _against_consensus(self) -> Floats:
        """In log-odds: how seldom a system misses what the others agree on, or stands alone."""
        agrees, found, attention = self._agrees, self._found, self.attention
        support = agrees.astype(np.float32) @ attention.T.astype(np.float32)
        settled = (support > _MOST) * attention.T
        finders, refers_back = found @ attention.T, self._refers_back
        rates = [
            _smoothed((settled * agrees).sum(axis=(0, 1)), settled.sum(axis=(0, 1))),
            _rate(np.diagonal(support, axis1=1, axis2=2) > 1 - _MOST, refers_back),
            _rate(~refers_back, found & (refers_back @ attention.T < 1 - _MOST)),
            _rate(found, finders > _MOST),
            _rate(finders > 1 - _MOST, found),
        ]
        log_odds: Floats = logit(np.clip(np.column_stack(rates), 0.01, 0.99))
        return log_odds

    def _repeats_last(self, is_wanted: Bools) -> Floats:
        """How often a pronoun or a name has the word of the last one in its entity."""
        words, groups = self._table.last_word, self._table.groups
        last = np.column_stack(
            [predecessors(np.where(is_wanted, own, MISSING)) for own in groups.T]
        )
        return _rate(words[last] == words[:, None], last != MISSING)

    @cached_property
    def _echoes(self) -> Bools:
        """By span and system: an earlier mention of its entity ends in the same word."""
        words, groups = self._table.last_word[:, None], self._table.groups
        labels = np.where(self._found & (words != MISSING), groups * (len(words) + 1) + words, -1)
        echoes: Bools = np.column_stack(list(map(predecessors, labels.T))) != MISSING
        return echoes

    def _repeats_linked(self, is_wanted: Bools) -> Floats:
        """How often a system links a span to the last one with the same words."""
        groups = self._table.groups
        repeated = predecessors(np.where(is_wanted, self._table.text, MISSING))
        return _rate(self._found & (groups == groups[repeated]), (repeated != MISSING)[:, None])

    def _linked_mentions(self) -> tuple[Floats, Ints]:
        is_linked = self._sizes > 1
        return _together(is_linked, is_linked), is_linked.sum(axis=0)

    def _count_links(self) -> tuple[Floats, Floats]:
        """Among the mentions that both have: the first system's links, and those that both make."""
        groups = self._table.groups
        own, common = np.diag(self.links).astype(float), np.diag(self.links).astype(float)
        for k, j in combinations(range(groups.shape[1]), 2):
            one, other = groups[self._found[:, k] & self._found[:, j]][:, [k, j]].T
            own[k, j], own[j, k] = (len(side) - len(np.unique(side)) for side in (one, other))
            pairs = np.unique(one * (other.max(initial=0) + 1) + other)
            common[k, j] = common[j, k] = len(one) - len(pairs)
        return own, common


def _together(one: Bools, other: Bools) -> Floats:
    counts: Floats = one.T.astype(float) @ other.astype(float)
    return counts


def _smoothed(part: Floats | Ints, whole: Floats | Ints) -> Floats:
    rate: Floats = (part + _PRIOR_COUNT / 2) / (whole + _PRIOR_COUNT)
    return rate


def _rate(holds: Bools, among: Bools) -> Floats:
    return _smoothed((holds & among).sum(axis=0), among.sum(axis=0))


def _mean(values: Floats, among: Bools) -> Floats:
    mean: Floats = ((values * among).sum(axis=0) + 1) / (among.sum(axis=0) + 1)
    return mean

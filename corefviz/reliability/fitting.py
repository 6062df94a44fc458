"""The weights that are likeliest after some labels, be they answers or a key.

docs/model.md has the equation. A pair of mentions is an example of a join between two entities of
one mention. In a review, a link's cost is multiplied by the probabilities of its two spans.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array
from threadpoolctl import ThreadpoolController

from corefviz.model.arrays import Floats
from corefviz.reliability.examples import Examples, Labelled
from corefviz.reliability.hyperparameters import Hyperparameters
from corefviz.reliability.weights import (
    JOIN_CONTEXT,
    JOIN_VOTES,
    MENTION_CONTEXT,
    MENTION_VOTES,
    STAND_INS,
    UNWEIGHED_VOTE,
    Model,
    Sparse,
    Weights,
)

_DECIMALS = 4
"""So that a saved model is short, and yet the very same."""
_LARGEST_LOG = 20
"""It keeps the search from steps that overflow."""


def fit(prior: Model, documents: Sequence[Labelled]) -> Model:
    """The mode of the posterior.

    Each parameter is a departure from the prior in units of its scale, and so is standard normal.
    """
    from scipy.optimize import minimize

    if not any(len(d.mentions.is_true) or len(d.joins.is_true) for d in documents):
        return prior
    h, system_count = prior.hyperparameters, len(prior.joins.votes)
    of_spans, of_joins, labels = zip(*documents, strict=True)
    parts = (
        _Regression(prior.mentions, MENTION_VOTES, MENTION_CONTEXT, of_spans, h),
        _Regression(prior.joins, JOIN_VOTES, JOIN_CONTEXT, of_joins, h),
    )
    # The two regressions share a factor for each system: in all documents, and then in each.
    by_row = [h.shared_scale, *(h.document_scale * (label is not None) for label in labels)]
    scales = np.array(by_row)[:, None]
    cuts = np.cumsum([len(scales) * system_count, parts[0].size])

    def unpacked(parameters: Floats) -> tuple[Floats, list[Floats]]:
        shared, *own = np.split(parameters, cuts)
        return shared.reshape(-1, system_count) * scales, own

    def loss(parameters: Floats) -> tuple[float, Floats]:
        logs, own = unpacked(parameters)
        factors = _exp(logs[0] + logs[1:])
        results = (part.loss(factors, each) for part, each in zip(parts, own, strict=True))
        losses, by_factor, by_own = zip(*results, strict=True)
        by_log = np.add(*by_factor)
        by_shared = scales * np.vstack([by_log.sum(axis=0), by_log])
        slopes = np.concatenate([by_shared.ravel(), *by_own])
        return sum(losses) + float(parameters @ parameters) / 2, slopes + parameters

    # These matrices are small, and on a busy machine BLAS's threads make a fit far slower.
    with _thread_pools().limit(limits=1, user_api="blas"):
        start = np.zeros(cuts[-1] + parts[1].size)
        logs, own = unpacked(minimize(loss, start, jac=True, method="L-BFGS-B", tol=1e-7).x)
    mentions, joins = (p.weights(_exp(logs[0]), each) for p, each in zip(parts, own, strict=True))
    factors = _exp(logs[1:]).round(_DECIMALS)
    by_document = {k: row for k, row in zip(labels, factors, strict=True) if k is not None}
    return replace(prior, mentions=mentions, joins=joins, by_document=by_document)


_thread_pools = cache(ThreadpoolController)


class _Regression:
    """Its parameters are of all the votes, each system, kind and vote, and each other feature."""

    def __init__(
        self,
        prior: Weights,
        kinds: Sequence[str],
        context: Sequence[str],
        documents: Sequence[Examples],
        h: Hyperparameters,
    ) -> None:
        self._prior = prior
        self._is_scaled = np.not_equal(context, "other names")
        self._is_weighed = np.not_equal(kinds, UNWEIGHED_VOTE)
        # By system, kind and row: with the long axis last, the products are several times faster.
        self._votes = np.concatenate([own.votes for own in documents]).transpose(1, 2, 0).copy()
        self._context = np.concatenate([own.context for own in documents])
        self._features, self._sparse = _matrix(row for own in documents for row in own.sparse)
        self._transposed = csr_array(self._sparse.T)
        is_true = np.concatenate([own.is_true for own in documents])
        self._signs = np.where(is_true, 1, -1)
        self._costs = np.concatenate([np.where(own.is_true, own.cost, 1) for own in documents])
        self._counts = [len(own.is_true) for own in documents]
        cells = np.ones(len(is_true)), np.arange(len(is_true)), np.cumsum([0, *self._counts])
        self._by_document = csr_array(cells, shape=(len(documents), len(is_true)))
        sizes = [1, *prior.votes.shape, prior.votes.size]
        self._scales = np.concatenate(
            [
                np.repeat([h.overall_scale, h.system_scale, h.kind_scale, h.vote_scale], sizes),
                [h.context_scale * (name not in STAND_INS) for name in context],
                [h.word_scale if isinstance(f, int) else h.entity_scale for f in self._features],
            ]
        )
        self.size = len(self._scales)
        self._parts = [
            slice(*ends) for ends in pairwise([0, *accumulate([*sizes, len(context)]), None])
        ]

    def loss(self, factors: Floats, own: Floats) -> tuple[float, Floats, Floats]:
        """The negative log-likelihood, and its slopes by the factors' logarithms and by `own`.

        `factors` are by document and system.
        """
        votes, context, sparse = self._unpacked(own)
        factor, is_weighed = np.repeat(factors.T, self._counts, axis=1), self._is_weighed
        cast = np.stack([votes * is_weighed, votes * ~is_weighed], axis=1) @ self._votes
        weighed = cast[:, 0] * factor
        log_odds = (weighed + cast[:, 1]).sum(axis=0)
        margins = self._signs * (log_odds + self._context @ context + self._sparse @ sparse)
        losses = np.log1p(np.exp(-np.abs(margins))) - np.minimum(margins, 0)
        slopes = -self._costs * self._signs * np.exp(-margins - losses)
        if_weighed = (self._votes @ (slopes * factor)[..., None])[..., 0]
        by_vote = votes * np.where(is_weighed, if_weighed, self._votes @ slopes)
        by_context = slopes @ self._context
        by_overall = by_vote.sum() + by_context @ (self._prior.context * self._is_scaled) * _exp(
            own[0] * self._scales[0]
        )
        by_own: list[ArrayLike] = [
            [by_overall],
            by_vote @ is_weighed,
            by_vote.sum(axis=0),
            by_vote.ravel(),
        ]
        by_own += [by_context, self._transposed @ slopes]
        return (
            float(self._costs @ losses),
            self._by_document @ (slopes * weighed).T,
            self._scales * np.concatenate(by_own),
        )

    def weights(self, factors: Floats, own: Floats) -> Weights:
        votes, context, sparse = self._unpacked(own)
        values = dict(zip(self._features, sparse.round(_DECIMALS).tolist(), strict=True))
        return Weights(
            (votes * factors[:, None] ** self._is_weighed).round(_DECIMALS),
            context.round(_DECIMALS),
            values,
        )

    def _unpacked(self, own: Floats) -> tuple[Floats, Floats, Floats]:
        scaled = own * self._scales
        overall, system, kind, vote, context, sparse = (scaled[part] for part in self._parts)
        logs = overall + np.outer(system, self._is_weighed) + kind + vote.reshape(-1, len(kind))
        return (
            self._prior.votes * _exp(logs),
            self._prior.context * _exp(overall * self._is_scaled) + context,
            sparse,
        )


def _exp(logs: Floats) -> Floats:
    factors: Floats = np.exp(np.minimum(logs, _LARGEST_LOG))
    return factors


def _matrix(rows: Iterable[Mapping[Sparse, float]]) -> tuple[list[Sparse], csr_array]:
    """The features that occur, and their values."""
    columns: dict[Sparse, int] = {}
    values, indices, starts = list[float](), list[int](), [0]
    for row in rows:
        values += row.values()
        indices += [columns.setdefault(feature, len(columns)) for feature in row]
        starts.append(len(values))
    cells = np.array(values, dtype=float), np.array(indices, dtype=np.int64), starts
    return list(columns), csr_array(cells, shape=(len(starts) - 1, len(columns)))

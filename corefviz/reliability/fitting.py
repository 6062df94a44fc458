"""Labels as examples, and the weights that are likeliest after them, be they answers or a key."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
import scipy  # Its submodules load on first use, so applying a saved model waits for none.
from threadpoolctl import ThreadpoolController

from corefviz.model import Partition, entity_numbers
from corefviz.model.arrays import Bools, Floats
from corefviz.reliability.entities import pair_counts, vote_features
from corefviz.reliability.hyperparameters import Hyperparameters
from corefviz.reliability.labels import Labels
from corefviz.reliability.resolution import Resolution
from corefviz.reliability.weights import (
    JOIN_CONTEXT,
    JOIN_VOTES,
    MENTION_CONTEXT,
    MENTION_VOTES,
    PRIOR_ONLY_CONTEXT,
    UNWEIGHED_VOTE,
    Model,
    Sparse,
    Weights,
)

_KEY_REACH = 2
"""Like a question, a key judges a mention against its nearest antecedents in each system."""

_DECIMALS = 4
"""So that a saved model is short, and yet the very same."""
_LARGEST_LOG = 20
"""It keeps the search from steps that overflow."""
_thread_pools = cache(ThreadpoolController)


@dataclass(frozen=True)
class Examples:
    """A row for each label."""

    votes: Floats
    """By row, system and kind."""
    context: Floats
    sparse: Sequence[Mapping[Sparse, float]]
    is_true: Bools
    cost: float | Floats
    """What a true one counts for, beside a false one."""


class Labelled(NamedTuple):
    """One document's examples."""

    mentions: Examples
    joins: Examples
    label: str | None
    """That of the document, if it is to have weights of its own."""


def labels_from_key(start: Resolution, key: Partition, tokens: range, stride: int = 1) -> Labels:
    """As if each question about these tokens had been answered, or one in `stride`."""
    gold, spans = entity_numbers(key), start.candidates.spans.spans
    firsts = start.candidates.spans.ends[:, 0]
    inside = np.flatnonzero((firsts >= tokens.start) & (firsts < tokens.stop)).tolist()
    judged = {spans[n]: spans[n] in gold for n in inside[::stride]}
    # Of rival boundaries, the key's is the one to link.
    replaced = {kept for variant, kept in start.variants.items() if variant in gold}
    wrong = replaced.union(start.variants).difference(gold)
    kept = [n for n in inside if spans[n] not in wrong]
    proposals = zip(*start.proposals_among(np.array(kept, dtype=np.int64), _KEY_REACH), strict=True)
    pairs = ((spans[later], spans[earlier]) for earlier, later in proposals)
    links = [(pair, gold[pair[0]] == gold.get(pair[1])) for pair in pairs if judged.get(pair[0])]
    linked = {span for span in judged if span in gold and len(key[gold[span]]) > 1}
    return Labels(judged, links, linked=linked)


def examples_of(start: Resolution, labels: Labels, *, are_answers: bool) -> Labelled:
    """`start` is the document with no labels, so the features never depend on them.

    With answers, the document and its entities get weights of their own. A key's document is never
    resolved by what it taught, so it needs none.
    """
    candidates, places = start.candidates, start.candidates.spans.places
    voters, system_count = candidates.voters, len(candidates.evidence.systems)
    h = start.model.hyperparameters
    cost = h.miss_cost if are_answers else h.key_miss_cost

    def of_all_systems(votes: Floats) -> Floats:
        padded = np.zeros((len(votes), system_count, votes.shape[-1]))
        padded[:, list(voters.numbers)] = votes
        return padded

    rows = sorted(places[span] for span in labels.judged if span in places)
    sparse = list(map(candidates.word_features, rows))
    if are_answers:
        for features, row in zip(sparse, rows, strict=True):
            features |= candidates.entity_features(row)
    are_mentions = np.array([labels.judged[candidates.spans.spans[row]] for row in rows], bool)
    mentions = Examples(
        of_all_systems(candidates.votes[rows]), candidates.context[rows], sparse, are_mentions, cost
    )

    said = sorted(
        {(places[a], places[b], yes) for (a, b), yes in labels.links if a in places and b in places}
    )
    alone = start.clustering([place] for place in {place for a, b, _ in said for place in (a, b)})
    pairs = [(alone.entity_of[one], alone.entity_of[other]) for one, other, _ in said]
    counts = np.reshape(
        [pair_counts(*pair) for pair in pairs], (len(pairs), 2, len(voters.numbers))
    )
    votes = vote_features(counts[:, 0], counts[:, 1], np.ones(len(pairs), int), voters.excuses)
    lacking = (counts[:, 1] == 0).sum(axis=1).tolist()
    context = [alone.context(*pair, n) for pair, n in zip(pairs, lacking, strict=True)]
    # A link is judged only once its span is a mention, and so is likelier than the join would be.
    chances = scipy.special.expit(start.log_odds) if are_answers else np.ones(len(places))
    joins = Examples(
        of_all_systems(votes),
        np.reshape(context, (-1, len(JOIN_CONTEXT))),
        [{}] * len(said),
        np.array([corefers for _, _, corefers in said], dtype=bool),
        cost * np.array([chances[one] * chances[other] for one, other, _ in said]),
    )
    return Labelled(mentions, joins, candidates.label if are_answers else None)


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


def fit_trust(prior: Model, documents: Sequence[Labelled]) -> Model:
    """Votes only pass from one system to another.

    It is for labels from where the model erred. Other weights would learn that it mostly does.
    """
    h = prior.hyperparameters
    fixed = replace(h, overall_scale=0, kind_scale=0, vote_scale=0, context_scale=0, word_scale=0)
    if (fitted := fit(start := replace(prior, hyperparameters=fixed), documents)) is start:
        return prior

    def factors(before: Weights, after: Weights) -> Floats:
        old, new = before.votes[:, 0], after.votes[:, 0]
        shares: Floats = new / new.sum() / (old / old.sum())
        return shares.round(_DECIMALS)

    is_weighed = np.not_equal(JOIN_VOTES, UNWEIGHED_VOTE)
    return replace(
        prior,
        mentions=prior.mentions.scaled(factors(prior.mentions, fitted.mentions)),
        joins=prior.joins.scaled(factors(prior.joins, fitted.joins), is_weighed),
    )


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
        self._transposed = scipy.sparse.csr_array(self._sparse.T)
        is_true = np.concatenate([own.is_true for own in documents])
        self._signs = np.where(is_true, 1, -1)
        self._costs = np.concatenate([np.where(own.is_true, own.cost, 1) for own in documents])
        self._counts = [len(own.is_true) for own in documents]
        cells = np.ones(len(is_true)), np.arange(len(is_true)), np.cumsum([0, *self._counts])
        self._by_document = scipy.sparse.csr_array(cells, shape=(len(documents), len(is_true)))
        sizes = [1, *prior.votes.shape, prior.votes.size]
        self._scales = np.concatenate(
            [
                np.repeat([h.overall_scale, h.system_scale, h.kind_scale, h.vote_scale], sizes),
                [h.context_scale * (name not in PRIOR_ONLY_CONTEXT) for name in context],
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
        overall = _exp(own[0] * self._scales[0])
        by_overall = by_vote.sum() + by_context @ (self._prior.context * self._is_scaled) * overall
        by_votes = by_vote @ is_weighed, by_vote.sum(axis=0), by_vote.ravel()
        by_own = np.hstack([by_overall, *by_votes, by_context, self._transposed @ slopes])
        by_factor = self._by_document @ (slopes * weighed).T
        return float(self._costs @ losses), by_factor, self._scales * by_own

    def weights(self, factors: Floats, own: Floats) -> Weights:
        votes, context, sparse = self._unpacked(own)
        values = dict(zip(self._features, sparse.round(_DECIMALS).tolist(), strict=True))
        scaled = votes * factors[:, None] ** self._is_weighed
        return Weights(scaled.round(_DECIMALS), context.round(_DECIMALS), values)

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


def _matrix(
    rows: Iterable[Mapping[Sparse, float]],
) -> tuple[list[Sparse], "scipy.sparse.csr_array"]:
    """The features that occur, and their values."""
    columns: dict[Sparse, int] = {}
    values, indices, starts = list[float](), list[int](), [0]
    for row in rows:
        values += row.values()
        indices += [columns.setdefault(feature, len(columns)) for feature in row]
        starts.append(len(values))
    cells = np.array(values, dtype=float), np.array(indices, dtype=np.int64), starts
    return list(columns), scipy.sparse.csr_array(cells, shape=(len(starts) - 1, len(columns)))

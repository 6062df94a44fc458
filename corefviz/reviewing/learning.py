"""What answers teach about whom to trust, for the places that were never asked about."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from operator import itemgetter

import numpy as np
from scipy.optimize import minimize

from corefviz.ensemble.entities import Floats
from corefviz.ensemble.trust.antecedents import LINKS
from corefviz.ensemble.trust.choices import (
    Labelled,
    Layout,
    concatenated,
    fit,
    one_thread,
    surprise,
)
from corefviz.ensemble.trust.evidence import Prepared
from corefviz.ensemble.trust.model import Model
from corefviz.ensemble.trust.spans import SPANS
from corefviz.labelling.inference import Inference

_SPREADS = (0.1, 0.3, 1.0, 3.0)
"""The deviations that the weights' prior may have. The answers tell which, so a good estimate
hardly moves, and one of the wrong scheme is soon given up."""
_COST_OF_WIDENING = 3
"""In log-likelihood, for each step up."""
_COST_OF_FOLLOWING = 4
_EVIDENCE_OF_TAKING_OVER = 20
"""Beyond that cost. With less, the followed system has only a share in the weights."""
_SPREAD_OF_FOLLOWING = 0.1
"""The questions seek out the followed system's errors, so a wider one would unlearn too much."""
_WIDEST_FOR_WORDS = 0.4
_SOFTENINGS = (1, 0.5)
"""A system that follows the scheme still errs, most of all where questions are asked."""


def learn(start: Model, documents: Mapping[str, Prepared], known: Mapping[str, Inference]) -> Model:
    """`documents` are prepared under `start`, so the features never depend on the answers."""
    answered = [(documents[label], known[label]) for label in sorted(known) if label in documents]
    spans = [labelled for each in answered for labelled in _labelled_spans(*each)]
    links = [labelled for each in answered for labelled in _labelled_links(*each)]
    if not any(len(is_mention) for _, is_mention in spans):
        return start
    on_spans, on_links = concatenated(spans), concatenated(links)

    def weighed(prior: Model) -> tuple[float, Model, float, float]:
        spreads, scales = (_SPREADS, (1,)) if prior is start else (_SPREADS[1:2], _SOFTENINGS)
        (one, span_spread), (other, link_spread) = (
            max(_likeliest_spread(labelled, scale * weights, spreads) for scale in scales)
            for labelled, weights in (
                (on_spans, prior.span_weights),
                (on_links, prior.link_weights),
            )
        )
        return (
            one + other - _COST_OF_FOLLOWING * (prior is not start),
            prior,
            span_spread,
            link_spread,
        )

    def fitted(prior: Model, span_spread: float, link_spread: float) -> Model:
        return replace(
            prior,
            span_weights=_fit(SPANS, on_spans, prior.span_weights, span_spread),
            link_weights=_fit(LINKS, on_links, prior.link_weights, link_spread),
        )

    rivals = (following(start, place) for place in range(len(start.voters)))
    with one_thread():
        evidence, _, span_spread, link_spread = weighed(start)
        rival_evidence, rival, *_ = max(map(weighed, rivals), key=itemgetter(0))
    # One lucky answer must not swing the whole corpus, so the rival takes over by degrees.
    share = min(max((rival_evidence - evidence) / _EVIDENCE_OF_TAKING_OVER, 0), 1)
    model = fitted(start, span_spread, link_spread)
    if not share:
        return model
    return _between(model, fitted(rival, _SPREAD_OF_FOLLOWING, _SPREAD_OF_FOLLOWING), share)


def _between(one: Model, other: Model, share: float) -> Model:
    return replace(
        one,
        span_weights=(1 - share) * one.span_weights + share * other.span_weights,
        link_weights=(1 - share) * one.link_weights + share * other.link_weights,
        link_cut=(1 - share) * one.link_cut + share * other.link_cut,
    )


def following(start: Model, place: int) -> Model:
    """The rival belief that one system alone follows the person's scheme."""
    is_followed = np.arange(len(start.voters)) == place
    weights = SPANS.trusting(5.0 * is_followed), LINKS.trusting(9.0 * is_followed)
    return Model(start.voters, *weights, 0, start.mention_cut)


def _asked(known: Inference) -> set[tuple[int, int]]:
    return {a.mention for a in known.answers.values() if a.kind == "links"} | known.struck


def _labelled_spans(document: Prepared, known: Inference) -> Iterator[Labelled]:
    """Antecedents do not count, as only those that are mentions would."""
    spans = document.spans
    rows = np.array(sorted(spans.places[s] for s in _asked(known) if s in spans.places), np.int64)
    is_mention = [spans.spans[row] not in known.struck for row in rows.tolist()]
    yield spans.options.only(rows, rows), np.array(is_mention, dtype=bool)


def _labelled_links(document: Prepared, known: Inference) -> Iterator[Labelled]:
    spans, mentions, antecedents = document
    asked = [spans.places[span] for span in _asked(known) if span in spans.places]
    choosers = np.flatnonzero(np.isin(mentions.places, asked))
    rows, verdicts = [], []
    for row in np.flatnonzero(np.isin(antecedents.options.chooser, choosers)).tolist():
        pair = antecedents.earlier[row], antecedents.options.chooser[row]
        earlier, later = (spans.spans[mentions.places[mention]] for mention in pair)
        verdict = False if later in known.struck else known.grouping.corefer(earlier, later)
        if verdict is not None:
            rows.append(row)
            verdicts.append(verdict)
    yield antecedents.options.only(np.array(rows, np.int64), choosers), np.array(verdicts, bool)


def _fit(layout: Layout, labelled: Labelled, start: Floats, spread: float) -> Floats:
    votes, context, _ = layout.split(np.full(len(start), spread))
    return fit([labelled], start, layout.joined(votes, context, min(2 * spread, _WIDEST_FOR_WORDS)))


def _likeliest_spread(
    labelled: Labelled, start: Floats, spreads: Sequence[float]
) -> tuple[float, float]:
    """Its log-evidence, and the spread."""
    return max(
        (_log_evidence(labelled, start, spread) - _COST_OF_WIDENING * step, spread)
        for step, spread in enumerate(spreads)
    )


def _log_evidence(labelled: Labelled, start: Floats, spread: float) -> float:
    """How likely the answers were under this prior, by Laplace's method and without the words."""
    options, is_right = labelled
    base, features = options.scores(start), options.features.astype(float) * spread

    def loss(shift: Floats) -> tuple[float, Floats]:
        total, slopes = surprise(base + features @ shift, options.chooser, is_right)
        return total + float(shift @ shift) / 2, slopes @ features + shift

    found = minimize(loss, np.zeros(features.shape[1]), jac=True, method="L-BFGS-B", tol=1e-3)
    weighted = options.softmax(base + features @ found.x)[:, None] * features
    means = np.zeros((options.chooser_count, features.shape[1]))
    np.add.at(means, options.chooser, weighted)
    curvature = np.eye(features.shape[1]) + weighted.T @ features - means.T @ means
    return float(-found.fun - np.linalg.slogdet(curvature)[1] / 2)

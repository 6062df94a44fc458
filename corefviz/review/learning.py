"""What answers teach about whom to trust, for the places that were never asked about."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from corefviz.ensemble.entities import Floats
from corefviz.ensemble.trust.antecedents import LINKS
from corefviz.ensemble.trust.choices import Labelled, Layout, concatenated, fit, surprise
from corefviz.ensemble.trust.evidence import Prepared
from corefviz.ensemble.trust.model import Model
from corefviz.ensemble.trust.spans import SPANS
from corefviz.labelling.inference import Inference

_SPREADS = (0.1, 0.3, 1.0, 3.0)
"""The deviations that the weights' prior may have. The answers tell which, so a good estimate
hardly moves, and one of the wrong scheme is soon given up."""
_COST_OF_WIDENING = 1.5
"""In log-likelihood, for each step up."""
_WIDEST_FOR_WORDS = 0.4


def learn(start: Model, documents: Mapping[str, Prepared], known: Mapping[str, Inference]) -> Model:
    """`documents` are prepared under `start`, so the features never depend on the answers."""
    answered = [(documents[label], known[label]) for label in sorted(known) if label in documents]
    spans = [labelled for each in answered for labelled in _labelled_spans(*each)]
    links = [labelled for each in answered for labelled in _labelled_links(*each)]
    return replace(
        start,
        span_weights=_fit(SPANS, spans, start.span_weights),
        link_weights=_fit(LINKS, links, start.link_weights),
    )


def _asked(known: Inference) -> set[tuple[int, int]]:
    return {a.question.mention for a in known.answers.values() if a.kind != "skip"} | known.struck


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


def _fit(layout: Layout, labelled: Sequence[Labelled], start: Floats) -> Floats:
    if not any(len(is_right) for _, is_right in labelled):
        return start
    whole = concatenated(labelled)
    width = _likeliest_spread(whole, start)
    votes, context, _ = layout.split(np.full(len(start), width))
    return fit([whole], start, layout.joined(votes, context, min(2 * width, _WIDEST_FOR_WORDS)))


def _likeliest_spread(labelled: Labelled, start: Floats) -> float:
    """By the evidence for each, with the loss taken as quadratic around the estimate."""
    options, is_right = labelled
    scores, features = options.scores(start), options.features.astype(float)
    slope = surprise(scores, options.chooser, is_right)[1] @ features
    weighted = options.softmax(scores)[:, None] * features
    means = np.zeros((options.chooser_count, features.shape[1]))
    np.add.at(means, options.chooser, weighted)
    curvatures, axes = np.linalg.eigh(weighted.T @ features - means.T @ means)
    curvatures, slopes = np.maximum(curvatures, 0), slope @ axes

    def evidence(step: int) -> float:
        variance = _SPREADS[step] ** 2
        gain = slopes**2 / (curvatures + 1 / variance) - np.log1p(variance * curvatures)
        return float(gain.sum() / 2 - _COST_OF_WIDENING * step)

    return _SPREADS[max(range(len(_SPREADS)), key=evidence)]

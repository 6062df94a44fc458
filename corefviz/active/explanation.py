"""A round's first choice, with the text and the votes that explain it."""

from bisect import bisect_right

import numpy as np

from corefviz.active.committee import vote_entropy
from corefviz.active.knowledge import ChosenLinks, Knowledge
from corefviz.active.oracle import Oracle
from corefviz.active.pool import LinkNumbers
from corefviz.active.trace import AskedLink, RoundQuestion
from corefviz.model import Document, Span
from corefviz.resolvers.pair_model import PairModel

_MOST_CONTEXT = 60
"""Words on either side, for files that mark no sentences."""


def explain(
    choice: ChosenLinks, known: Knowledge, asked: LinkNumbers, oracle: Oracle
) -> RoundQuestion:
    """`asked` are the chosen links that the budget allowed; no other new one is shown."""
    shown = choice.links[:1] if choice.first_neighborhood is None else choice.first_neighborhood
    # `np.isin` is slow to start, and these are a few links.
    is_asked, is_known = ((shown[:, None] == own).any(axis=1) for own in (asked, known.links))
    shown, is_asked = shown[is_asked | is_known], is_asked[is_asked | is_known]
    document, anaphor, _ = known.pool.locate(int(shown[0]))
    antecedents = [known.pool.locate(link)[2] for link in shown.tolist()]
    excerpt = _sentences_around(document.text, [anaphor, *antecedents])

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
    text = document.text
    return RoundQuestion(
        text.label,
        text.words[excerpt],
        text.spaced and text.spaced[excerpt],
        within(anaphor),
        tuple(links),
        None if choice.utilities is None else float(choice.utilities[0]),
    )


def _sentences_around(text: Document, spans: list[Span]) -> slice:
    first, last = min(span[0] for span in spans), max(span[1] for span in spans)
    bounds = (*text.sentence_starts, len(text.words))
    start, stop = bounds[bisect_right(bounds, first) - 1], bounds[bisect_right(bounds, last)]
    return slice(max(start, first - _MOST_CONTEXT), min(stop, last + 1 + _MOST_CONTEXT))

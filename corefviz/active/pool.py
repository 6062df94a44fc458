"""Every link that could be labelled, with its features and without its label."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from corefviz.metrics.scores import MELA_PARTS, score_corpus
from corefviz.model import Corpus, Document, Span
from corefviz.resolvers.features.rows import FeatureRows, find_candidates
from corefviz.resolvers.linkers.pair_model import THRESHOLD, PairModel
from corefviz.resolvers.links import WINDOW, Links, best_first

LinkNumbers = NDArray[np.intp]
"""Places in a flattened grid."""
Grid = NDArray[np.bool_]
"""A row for each mention of the corpus, and a column for each mention before it, nearest first."""


@dataclass(frozen=True)
class PoolDocument:
    text: Document
    """Without entities."""
    spans: tuple[Span, ...]
    links: Links
    mentions: slice
    """Its rows in a grid."""


class Pool:
    """Many links have equal features, so a model predicts `rows`, and `row_of` spreads that."""

    def __init__(self, corpus: Corpus) -> None:
        self.documents: list[PoolDocument] = []
        features, first = [], 0
        for document in corpus:
            found = find_candidates(document)
            mentions = slice(first, first + len(found.spans))
            text = document.unannotated().with_entities(())
            self.documents.append(PoolDocument(text, found.spans, found.links, mentions))
            features.append(found.rows)
            first = mentions.stop
        self.is_link = link_grid([len(document.spans) for document in self.documents])
        distinct, numbers = _distinct_rows(np.concatenate(features))
        self.rows = distinct.astype(np.float32)
        self.row_of = np.zeros(self.is_link.shape, dtype=np.intp)
        self.row_of[self.is_link] = numbers

    def features(self, links: LinkNumbers) -> NDArray[np.float32]:
        return self.rows[self.row_of.ravel()[links]]

    def probabilities(self, model: PairModel) -> Iterator[tuple[PoolDocument, NDArray[np.float64]]]:
        """Each document, with the probabilities of its links."""
        of_rows = model.probabilities(self.rows)
        for each in self.documents:
            yield each, of_rows[self.row_of[each.mentions][self.is_link[each.mentions]]]

    def scores(self, model: PairModel, key: Corpus) -> dict[str, float]:
        """The F1 of MELA and its parts on the corpus that this pool was made from."""
        responses = (
            best_first(each.spans, each.links, probabilities, THRESHOLD)
            for each, probabilities in self.probabilities(model)
        )
        pairs = zip((document.entities for document in key), responses, strict=True)
        scores = score_corpus(pairs, "keep", (*MELA_PARTS, "mela"))
        return {metric: score.f1 for metric, score in scores.items()}

    def locate(self, link: int) -> tuple[PoolDocument, Span, Span]:
        """A link's document, anaphor and antecedent."""
        mention, skipped = divmod(link, WINDOW)
        document = self.documents[
            bisect_right(self.documents, mention, key=lambda each: each.mentions.stop)
        ]
        anaphor = mention - document.mentions.start
        return document, document.spans[anaphor], document.spans[anaphor - skipped - 1]


def link_grid(mention_counts: list[int]) -> Grid:
    """The cells that are links: a document's first mentions have too few before them."""
    earlier = np.concatenate([np.arange(count) for count in mention_counts])
    return earlier[:, None] > np.arange(WINDOW)


def neighborhood_pool(is_coreferent: Grid) -> Grid:
    """The N-pool: each mention's links, as far back as its nearest coreferent one."""
    depth = np.where(is_coreferent.any(axis=1), is_coreferent.argmax(axis=1) + 1, 0)
    return depth[:, None] > np.arange(WINDOW)


def links_of(mention: int, grid: Grid) -> LinkNumbers:
    return mention * WINDOW + np.flatnonzero(grid[mention])


def _distinct_rows(rows: FeatureRows) -> tuple[FeatureRows, NDArray[np.intp]]:
    """Like `np.unique(axis=0)`, but many times faster for reading each row as one number."""
    keys, bound = np.zeros(len(rows), dtype=np.int64), 1
    for column in np.ascontiguousarray(rows.T):
        levels = int(column.max(initial=0)) + 1
        if bound * levels > np.iinfo(np.int64).max:
            keys, bound = np.unique(keys, return_inverse=True)[1], len(rows)
        keys, bound = keys * levels + column, bound * levels
    _, first, numbers = np.unique(keys, return_index=True, return_inverse=True)
    return rows[first], numbers

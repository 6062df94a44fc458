"""A document's given mentions, prepared for a learned resolver."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from corefviz.model import Corpus, Document, Span
from corefviz.resolvers.attributes import describe_mentions
from corefviz.resolvers.features import FeatureRows, feature_rows
from corefviz.resolvers.links import Links, candidate_links, link_labels


@dataclass(frozen=True)
class Candidates:
    """All that a learned resolver sees of a document. Nothing here tells the grouping."""

    spans: tuple[Span, ...]
    links: Links
    rows: FeatureRows


@dataclass(frozen=True)
class TrainingExample:
    candidates: Candidates
    is_coreferent: NDArray[np.bool_]


def find_candidates(document: Document) -> Candidates:
    return candidates_among(document, document.mentions)


def candidates_among(document: Document, spans: Iterable[Span]) -> Candidates:
    mentions = describe_mentions(document, spans)
    links = candidate_links(len(mentions))
    return Candidates(mentions.spans, links, feature_rows(mentions, links))


def training_examples(key: Corpus) -> list[TrainingExample]:
    """One example for each document that has a link to learn from."""
    examples = []
    for document in key:
        candidates = find_candidates(document)
        if len(candidates.links):
            labels = link_labels(candidates.spans, candidates.links, document.entities)
            examples.append(TrainingExample(candidates, labels))
    return examples

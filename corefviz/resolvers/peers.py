"""Three resolvers of about equal strength. Each has its own way to find mentions, and to link them.

`python -m benchmarks.demo --fit` writes the weights that ship with them.

Of several pairings of finders with linkers, these gave the best ensemble in cross-validation on the
demo's training texts.
"""

import gzip
import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from corefviz.model import Corpus, Document, Partition
from corefviz.resolvers.features.rows import candidates_among, training_examples
from corefviz.resolvers.finders.classifiers import BracketTagger, SpanClassifier
from corefviz.resolvers.finders.phrases import find_phrases
from corefviz.resolvers.linkers.entity_ranker import EntityRanker
from corefviz.resolvers.linkers.mention_ranker import MentionRanker
from corefviz.resolvers.linkers.rules import link_by_sieves

WEIGHTS_FILE = Path(__file__).with_name("peers.json.gz")
NAMES = ("span-sieve", "tag-ranker", "rule-entity")


@dataclass(frozen=True)
class Peers:
    spans: SpanClassifier
    brackets: BracketTagger
    mentions: MentionRanker
    entities: EntityRanker

    @classmethod
    def fit(cls, train: Corpus) -> "Peers":
        ranker = MentionRanker.fit(training_examples(train))
        return cls(
            SpanClassifier.fit(train), BracketTagger.fit(train), ranker, EntityRanker.fit(train)
        )

    @classmethod
    def shipped(cls) -> "Peers":
        """As fitted on the demo's training texts, which takes too long to wait for."""
        weights = json.loads(gzip.decompress(WEIGHTS_FILE.read_bytes()))
        return cls(
            SpanClassifier(weights["spans"]),
            BracketTagger(weights["brackets"]),
            MentionRanker(np.array(weights["mentions"])),
            EntityRanker(weights["entities"]),
        )

    def run(self, texts: Corpus) -> tuple[Corpus, ...]:
        """They see the words, and none of the mentions."""
        return tuple(
            Corpus(name, tuple(text.unannotated().with_entities(resolve(text)) for text in texts))
            for name, resolve in zip(NAMES, self.resolvers, strict=True)
        )

    @property
    def resolvers(self) -> tuple[Callable[[Document], Partition], ...]:
        """In the order of `NAMES`."""
        return (
            lambda text: link_by_sieves(text, self.spans.find(text)),
            lambda text: self.mentions.resolve(candidates_among(text, self.brackets.find(text))),
            lambda text: self.entities.resolve(text, find_phrases(text)),
        )

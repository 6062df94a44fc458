"""A document with its key, and all that an imitated resolver may find or link in it."""

from dataclasses import dataclass

import numpy as np

from corefviz.model import Corpus, entity_numbers
from corefviz.resolvers.attributes import describe_mentions
from corefviz.resolvers.chunks import find_chunks
from corefviz.resolvers.examples import Candidates, TrainingExample, training_examples
from corefviz.resolvers.features import ANAPHOR_KIND_COLUMN, feature_rows
from corefviz.resolvers.links import candidate_links
from corefviz.resolvers.mention_ranker import MentionRanker
from corefviz.resolvers.phrases import find_phrases
from corefviz.resolvers.rule_sieve import resolve_by_sieves
from corefviz.resolvers.string_match import resolve_by_string_match

WINDOW = 150
LIKELY_CANDIDATES, GOLD_CANDIDATES = 18, 5
BOUNDARY_ERRORS = 5


@dataclass
class Passage:
    """Arrays have a row for each span: the key's, and the phrases that the key lacks."""

    document: object
    spans: list
    entity: np.ndarray
    """The key's, or -1."""
    kind: np.ndarray
    candidates: np.ndarray
    """Earlier spans, or -1."""
    scores: np.ndarray
    """By ranker, span and candidate. Above 0, the ranker would rather link than not."""
    misplaced: list
    """For each span, what each kind of boundary error makes of it."""
    real: dict
    """Outputs of real resolvers, by name."""


class Ranker:
    """Our mention ranker, blind to some features, so that each one makes errors of its own."""

    def __init__(self, examples, blindness, random):
        self.sees = (random.random(examples[0].candidates.rows.shape[1]) >= blindness).astype("u1")
        self.sees[ANAPHOR_KIND_COLUMN] = 1
        seen = [(each.candidates, each.is_coreferent) for each in examples]
        self.model = MentionRanker(
            [
                TrainingExample(Candidates(c.spans, c.links, c.rows * self.sees), gold)
                for c, gold in seen
            ]
        )

    def scores(self, rows):
        return self.model.scores(rows * self.sees)


def train_rankers(own, foreign, seed=0):
    """On documents of the corpus that they will resolve, and on some of another."""
    random = np.random.default_rng(seed)
    own, foreign = (training_examples(Corpus("train", each)) for each in (own, foreign))
    plans = (own, 0), (foreign, 0), (own[::2], 0.3), (own[1::2], 0.5), (own[:1], 0.2)
    return [Ranker(examples, blindness, random) for examples, blindness in plans]


def prepare(document, rankers, real=None):
    gold, chunks = entity_numbers(document.entities), find_chunks(document)
    starts, ends = ({span[side] for span in gold} for side in (0, 1))
    phrases = {*chunks, *find_phrases(document)}
    spurious = {(a, b) for a, b in phrases if a not in starts or b not in ends}
    mentions = describe_mentions(document, {*gold, *spurious})
    entity = np.array([gold.get(span, -1) for span in mentions.spans])
    links = candidate_links(len(mentions), WINDOW)
    rows = feature_rows(mentions, links)
    scores = np.full((len(rankers), len(mentions), WINDOW), -np.inf, dtype=np.float32)
    scores[:, links.anaphor, links.anaphor - links.antecedent - 1] = [
        r.scores(rows) for r in rankers
    ]
    gaps = np.argsort(-scores.max(axis=0), axis=1)[:, :LIKELY_CANDIDATES] + 1
    gaps = np.column_stack([gaps, _gold_gaps(entity)])
    candidates = np.maximum(np.arange(len(entity))[:, None] - gaps, -1)
    chosen = np.take_along_axis(scores, np.minimum(gaps, WINDOW)[None] - 1, axis=2)
    chosen = np.where(gaps > WINDOW, -4, np.maximum(chosen, -8))
    ours = {"string-match": resolve_by_string_match, "rule-sieve": resolve_by_sieves}
    real = (real or {}) | {name: resolve(document) for name, resolve in ours.items()}
    chunk_ends = dict(sorted(chunks))
    misplaced = [_misplaced(span, chunk_ends, document) for span in mentions.spans]
    spans = list(mentions.spans)
    return Passage(document, spans, entity, mentions.kind, candidates, chosen, misplaced, real)


def _gold_gaps(entity):
    gaps = np.full((len(entity), GOLD_CANDIDATES), len(entity) + 1)
    for span in np.flatnonzero(entity >= 0):
        found = span - np.flatnonzero(entity[:span] == entity[span])[::-1][:GOLD_CANDIDATES]
        gaps[span, : len(found)] = found
    return gaps


def _misplaced(span, chunk_ends, document):
    """Cut at its head, without its first word, its head alone, a word longer, or much longer."""
    first, last = span
    head = min(chunk_ends.get(first, last), last)
    stop = next(sentence.stop for sentence in document.sentences if last in sentence) - 1
    longer = [(first, min(last + more, stop)) for more in (1, 4)]
    return [(first, head), (min(first + 1, last), last), (head, head), *longer]

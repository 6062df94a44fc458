"""The demo's four unequal systems."""

from collections.abc import Iterable

from corefviz.model import CorefError, Corpus, Document, Partition
from corefviz.resolvers.features.rows import find_candidates, training_examples
from corefviz.resolvers.linkers.mention_ranker import MentionRanker
from corefviz.resolvers.linkers.pair_model import PairModel
from corefviz.resolvers.linkers.rules import resolve_by_sieves, resolve_by_string_match


def run_resolvers(train: Corpus, texts: Corpus) -> tuple[Corpus, ...]:
    """Four outputs on `texts`. The last two learn from `train` and are given the spans."""
    examples = training_examples(train)
    if not examples:
        raise CorefError(f"{train.origin}: training needs a document with at least two mentions")
    candidates = [find_candidates(document) for document in texts]
    outputs: dict[str, Iterable[Partition]] = {
        "string-match": map(resolve_by_string_match, texts),
        "rule-sieve": map(resolve_by_sieves, texts),
        "pair-tree": map(PairModel.from_examples(examples, "tree").resolve, candidates),
        "mention-ranker": map(MentionRanker.fit(examples).resolve, candidates),
    }
    return tuple(
        Corpus(
            name, tuple(map(Document.with_entities, map(Document.unannotated, texts), partitions))
        )
        for name, partitions in outputs.items()
    )

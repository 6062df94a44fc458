"""A baseline resolver: link repeated heads, and each pronoun to the nearest mention that fits."""

import numpy as np

from corefviz.model import Document, Partition
from corefviz.resolvers.attributes import describe_mentions
from corefviz.resolvers.chunks import find_chunks
from corefviz.resolvers.links import best_first, candidate_links
from corefviz.resolvers.pairs import MentionPairs
from corefviz.resolvers.salience import pronoun_rivals
from corefviz.resolvers.syntax import Kind
from corefviz.resolvers.wording import StringMatch


def resolve_by_string_match(document: Document) -> Partition:
    mentions = describe_mentions(document, find_chunks(document))
    links = candidate_links(len(mentions))
    pairs = MentionPairs(mentions, links)
    kind, match = pairs.kind, pairs.string_match
    # The first rule whose condition holds decides a link.
    conditions, verdicts = zip(
        (kind <= Kind.WE, (match == StringMatch.EXACT) & pairs.same(mentions.speaker)),
        (pairs.is_pronoun, pronoun_rivals(pairs)),
        (kind <= Kind.POSSESSED, (match >= StringMatch.CONFLICT) & pairs.inflects_alike),
        strict=True,
    )
    accepted = np.select(conditions, verdicts, default=False)
    return best_first(mentions.spans, links, accepted.astype(np.float64), threshold=0)

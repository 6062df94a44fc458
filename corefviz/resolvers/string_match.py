"""A baseline resolver: link repeated heads, and each pronoun to the nearest mention that fits."""

import numpy as np

from corefviz.model import Document, Partition
from corefviz.resolvers.attributes import describe_mentions
from corefviz.resolvers.chunks import find_chunks
from corefviz.resolvers.clustering import best_first
from corefviz.resolvers.features import StringMatch, link_features
from corefviz.resolvers.links import candidate_links
from corefviz.resolvers.syntax import Kind


def resolve_by_string_match(document: Document) -> Partition:
    mentions = describe_mentions(document, find_chunks(document))
    links = candidate_links(len(mentions))
    features = link_features(mentions, links)
    kind, match = features["anaphor_kind"], features["string_match"]
    both_names = (kind == Kind.NAME) & (features["antecedent_kind"] == Kind.NAME)
    # The first rule whose condition holds decides a link.
    conditions, verdicts = zip(
        (kind <= Kind.WE, (match == StringMatch.EXACT) & (features["same_speaker"] == 1)),
        (kind <= Kind.THEY, features["nearer_rivals"] == 0),
        (both_names, match >= StringMatch.SOME_WORD),
        (kind != Kind.INDEFINITE, match >= StringMatch.HEAD),
        strict=True,
    )
    accepted = np.select(conditions, verdicts, default=False)
    return best_first(mentions.spans, links, accepted.astype(np.float64), threshold=0)

"""A rule of thumb, which stands in for the learner until there is something to learn from."""

import numpy as np
from numpy.typing import NDArray

from corefviz.model import Document
from corefviz.resolvers.attributes import describe_mentions
from corefviz.resolvers.constructions import Construction
from corefviz.resolvers.features import SpeakerMatch, link_features
from corefviz.resolvers.links import candidate_links
from corefviz.resolvers.pair_model import PairModel, Rows
from corefviz.resolvers.salience import SalienceRank
from corefviz.resolvers.wording import StringMatch

_LIKELY, _POSSIBLE, UNLIKELY = 0.5, 0.3, 0.01


class LikelyLinks(PairModel):
    def __init__(self, text: Document) -> None:
        """Any text will do: it only serves to list the features."""
        self._names = list(link_features(describe_mentions(text, ()), candidate_links(0)))

    def probabilities(self, rows: Rows) -> NDArray[np.float64]:
        feature = dict(zip(self._names, rows.T, strict=True))
        is_likely = (
            (feature["best_match"] > 0) & (feature["string_match"] >= StringMatch.PART_OF_NAME)
            | (feature["salience"] >= SalienceRank.AHEAD)
            | (feature["voice"] >= SpeakerMatch.NAMED)
            | (feature["construction"] >= Construction.PREDICATION)
        )
        signs = ("string_match", "salience", "construction", "voice")
        is_possible = np.any([feature[name] > 0 for name in signs], axis=0)
        return np.select([is_likely, is_possible], [_LIKELY, _POSSIBLE], UNLIKELY)

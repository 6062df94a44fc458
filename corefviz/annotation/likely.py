"""A rule of thumb, which gives way to the learner as there comes to be more to learn from."""

import numpy as np
from numpy.typing import NDArray

from corefviz.model import Document
from corefviz.resolvers.attributes import describe_mentions
from corefviz.resolvers.constructions import Construction
from corefviz.resolvers.features import SpeakerMatch, link_features
from corefviz.resolvers.learners import THRESHOLD
from corefviz.resolvers.links import candidate_links
from corefviz.resolvers.pair_model import PairModel, Rows
from corefviz.resolvers.salience import SalienceRank
from corefviz.resolvers.wording import StringMatch

_LIKELY, _POSSIBLE, UNLIKELY = 0.5, 0.3, 0.01
_ANSWERS_WORTH_THE_RULE = 250
_SHARE_THAT_TELLS = 1 - THRESHOLD / _LIKELY
"""With less, the learner cannot reject a link that the rule finds likely."""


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


class TemperedModel(PairModel):
    """A weighted mean of the learner and the rule, in which the learner gains with each answer.

    After a few dozen answers a forest has seen few kinds of link, yet is sure about all of them.
    Left alone, it then often does worse than the rule.
    """

    def __init__(self, learned: PairModel, rule: LikelyLinks, answers: int) -> None:
        self._learned, self._rule = learned, rule
        self._share = answers / (answers + _ANSWERS_WORTH_THE_RULE)
        self.has_learned = self._share > _SHARE_THAT_TELLS

    def probabilities(self, rows: Rows) -> NDArray[np.float64]:
        presumed = self._rule.probabilities(rows)
        return presumed + self._share * (self._learned.probabilities(rows) - presumed)

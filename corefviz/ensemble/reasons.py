"""A vote in words, to follow its system's name. `{left}` and `{right}` stand for quoted mentions.

The words begin with what the entity table shows of the system. A reader expects a link to count in
favour, a parting against, and a lack for nothing; where the sign says otherwise, so do the words.
"""

from corefviz.ensemble.settings import NO_CHANGE
from corefviz.ensemble.trace import Merge, Vote

EFFECTS = {1: "counts in favour", -1: "counts against", 0: "counts for nothing"}


def sign(value: float) -> int:
    return 1 if value > NO_CHANGE else -1 if value < -NO_CHANGE else 0


def expected_sign(vote: Vote) -> int:
    return 1 if vote.links else -1 if vote.has_left and vote.has_right else 0


def stance(vote: Vote, merge: Merge) -> str:
    """Votes on two mentions say so, as the system may well link the rest of the two entities."""
    if vote.links:
        return "links these two mentions" if merge.witness else "links them"
    if vote.has_left and vote.has_right:
        return "keeps these two mentions apart" if merge.witness else "keeps them apart"
    if vote.has_left or vote.has_right:
        return "did not find {right}" if vote.has_left else "did not find {left}"
    return "did not find {left} or {right}" if merge.witness else "found neither"


def plain_reason(vote: Vote, merge: Merge) -> str:
    words, actual = stance(vote, merge), sign(vote.value)
    return words if actual == expected_sign(vote) else f"{words}, which {EFFECTS[actual]}"

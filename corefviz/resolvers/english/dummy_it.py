"""The "it" that stands for nothing before it."""

from collections.abc import Sequence

from corefviz.resolvers.english import word_set
from corefviz.resolvers.english.function_words import COPULAS
from corefviz.resolvers.english.verbs import WEATHER_VERBS
from corefviz.resolvers.english.word_classes import WordClass

_RAISING_VERBS = word_set("seems seemed appears appeared turns turned")
_CLAUSE_MARKERS = word_set("to that whether")


def is_pleonastic(at: int, words: Sequence[str], classes: Sequence[WordClass]) -> bool:
    """As in "it rained", "it seems that" and "it is hard to say"."""
    ahead = words[at + 1 : at + 6]
    if not WEATHER_VERBS.isdisjoint(ahead[:3]):
        return True
    if not ahead or ahead[0] not in COPULAS | _RAISING_VERBS | {"'s"}:
        return False
    if ahead[0] in _RAISING_VERBS:
        return "that" in ahead[:3]
    return any(
        word in _CLAUSE_MARKERS and classes[at + offset] is WordClass.ADJECTIVE
        for offset, word in enumerate(ahead)
    )

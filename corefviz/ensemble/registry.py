"""The ensemble methods by name. Each has an entry here, and a module in `methods`."""

from dataclasses import dataclass

_SETTINGS_OF_ALL = ("method", "threshold", "singletons", "match", "zeros", "mentions", "scope")
_BY_METRIC = ("metric", "votes", "up", "down", "weights", "lone", "nested")


@dataclass(frozen=True)
class Method:
    """What menus, flags and saved states need to know, without loading the method's code."""

    label: str
    location: str
    """Where its `Combiner` is, as module:class."""
    own_settings: tuple[str, ...] = ()
    """The fields of `MergeSettings` that it reads, besides those that all methods do."""
    needs_key: bool = False
    varies_with_libraries: bool = False
    """It fits weights numerically, so another version of numpy or scipy may give another trace."""
    summary: str = ""

    def uses(self, setting: str) -> bool:
        return setting in _SETTINGS_OF_ALL or setting in self.own_settings


METHODS = {
    "paper": Method(
        "Equal votes",
        "corefviz.ensemble.methods.paper:CollaborativePartitioning",
        _BY_METRIC,
        summary="The paper's method: each system votes on each merge",
    ),
    "majority": Method(
        "Majority",
        "corefviz.ensemble.methods.majority:Majority",
        ("weights",),
        summary="The links that most systems give",
    ),
    "cspa": Method(
        "CSPA",
        "corefviz.ensemble.methods.cspa:Cspa",
        ("weights",),
        summary="Clusters of the mentions that systems often link",
    ),
    "auto": Method(
        "Auto",
        "corefviz.ensemble.methods.auto:Auto",
        varies_with_libraries=True,
        summary="A vote of the systems and the words, without a key",
    ),
    "learned": Method(
        "Learned",
        "corefviz.ensemble.methods.learned:Learned",
        needs_key=True,
        varies_with_libraries=True,
        summary="Learns whom to trust from a key, or merges by a saved model",
    ),
}
PAPERS_METHOD = "paper"
"""The subject of the paper's experiments, and what the demo opens on."""
KEYLESS_METHOD = "auto"
"""The default, and what a review starts from."""
SAVABLE_METHOD = "learned"

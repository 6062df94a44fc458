"""The demo under every registered method, computed once for all the tests that read it."""

from functools import cache

from corefviz.datasets.demo import unequal_demo
from corefviz.ensemble.corpus import Ensemble
from corefviz.ensemble.registry import METHODS
from corefviz.ensemble.settings import MergeSettings
from corefviz.figures.merging.replay import Replay
from corefviz.figures.wording import letter
from corefviz.formats.alignment import align

EVERY_SETUP = [
    *({"method": name} for name in METHODS),
    *({"method": name, "votes": "continuous"} for name in METHODS if METHODS[name].uses("votes")),
]


@cache
def _alignment():
    demo = unequal_demo()
    return align(list(demo.systems), demo.key)


@cache
def demo_ensemble(voters=None, **chosen):
    alignment = _alignment()
    systems = range(len(alignment.system_names))[:voters]
    return Ensemble(alignment, MergeSettings(**chosen), systems), alignment


@cache
def demo_replays(**chosen):
    """Of the first two documents."""
    ensemble, alignment = demo_ensemble(**chosen)
    letters = tuple(map(letter, range(len(ensemble.names))))
    return [Replay(d.text, ensemble.trace(d), d.key, letters) for d in alignment.documents[:2]]

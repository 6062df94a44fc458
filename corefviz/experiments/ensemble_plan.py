"""Which ensembles a comparison needs. Systems are given by number, the best first."""

from dataclasses import dataclass
from itertools import pairwise
from typing import get_args

from corefviz.ensemble.settings import METHOD_LABELS, MergeSettings, Method, Similarity
from corefviz.model import Singletons

Systems = tuple[int, ...]

TIER = 3
SIZE_VOTES: Similarity = "muc"
"""As in the paper's Table 6."""
TIER_VOTES: tuple[Similarity, ...] = ("mela", "muc")
SIMILARITIES: tuple[Similarity, ...] = get_args(Similarity)
DEFAULT_THRESHOLD = MergeSettings().threshold


@dataclass(frozen=True)
class Recipe:
    """One ensemble. Equal recipes are computed once, whichever tables show them."""

    systems: Systems
    method: Method = "paper"
    metric: Similarity = "mela"

    def settings(self, singletons: Singletons) -> MergeSettings:
        return MergeSettings(method=self.method, metric=self.metric, singletons=singletons)


def method_recipes(ranked: Systems) -> list[Recipe]:
    return [Recipe(ranked, method) for method in METHOD_LABELS]


def swept_recipes(ranked: Systems) -> list[Recipe]:
    return [*(Recipe(top, metric=SIZE_VOTES) for top in tops(ranked)), Recipe(ranked)]


def plan(ranked: Systems) -> dict[Recipe, tuple[float, ...]]:
    """The thresholds of each ensemble, with the methods first."""
    recipes = [
        *method_recipes(ranked),
        *(Recipe(top, metric=metric) for top in (ranked[:TIER], ranked) for metric in SIMILARITIES),
        *(Recipe(tier, metric=metric) for tier in tiers(ranked) for metric in TIER_VOTES),
    ]
    swept = {recipe: _thresholds(len(recipe.systems)) for recipe in swept_recipes(ranked)}
    return dict.fromkeys(recipes, (DEFAULT_THRESHOLD,)) | swept


def tiers(ranked: Systems) -> list[Systems]:
    """Threes. Two left over make a tier, and one left over joins the last."""
    bounds = [*range(0, len(ranked) - 1, TIER), len(ranked)]
    return [ranked[start:stop] for start, stop in pairwise(bounds)]


def tops(ranked: Systems) -> list[Systems]:
    """The best few, growing by three systems or, up to six in all, by one."""
    sizes = range(TIER, len(ranked), TIER) if len(ranked) > 2 * TIER else range(2, len(ranked))
    return [*(ranked[:size] for size in sizes), ranked]


def _thresholds(voters: int) -> tuple[float, ...]:
    """From one that stops only a unanimous no, to one that passes only a unanimous yes."""
    votes = MergeSettings()
    return tuple(range(int(votes.down * voters), int(votes.up * voters)))

"""Which ensembles a comparison needs. Systems are given by number, the best first."""

from dataclasses import dataclass
from itertools import pairwise
from typing import get_args

from corefviz.ensemble.combiner import combiner_of
from corefviz.ensemble.registry import METHODS, PAPERS_METHOD
from corefviz.ensemble.settings import MergeSettings, Similarity
from corefviz.experiments.tuning import DEFAULT_THRESHOLD
from corefviz.model import Singletons

Systems = tuple[int, ...]

TIER = 3
SIZE_VOTES: Similarity = "muc"
"""As in the paper's Table 6."""
TIER_VOTES: tuple[Similarity, ...] = ("mela", "muc")
SIMILARITIES: tuple[Similarity, ...] = get_args(Similarity)


@dataclass(frozen=True)
class Recipe:
    """One ensemble. Equal recipes are computed once, whichever tables show them."""

    systems: Systems
    method: str = PAPERS_METHOD
    metric: Similarity = "mela"

    def settings(self, singletons: Singletons) -> MergeSettings:
        return MergeSettings(method=self.method, metric=self.metric, singletons=singletons)


def method_recipes(ranked: Systems) -> list[Recipe]:
    return [Recipe(ranked, method) for method in METHODS]


def swept_recipes(ranked: Systems) -> list[Recipe]:
    return [*(Recipe(top, metric=SIZE_VOTES) for top in tops(ranked)), Recipe(ranked)]


def plan(ranked: Systems) -> list[Recipe]:
    """With the methods first."""
    recipes = [
        *method_recipes(ranked),
        *(Recipe(top, metric=metric) for top in (ranked[:TIER], ranked) for metric in SIMILARITIES),
        *(Recipe(tier, metric=metric) for tier in tiers(ranked) for metric in TIER_VOTES),
        *swept_recipes(ranked),
    ]
    return list(dict.fromkeys(recipes))


def thresholds_of(recipe: Recipe, ranked: Systems) -> tuple[float, ...]:
    """This loads the method's code, which only workers need."""
    is_tuned = recipe in (*swept_recipes(ranked), *method_recipes(ranked))
    tuned = combiner_of(METHODS[recipe.method]).thresholds_to_tune(len(recipe.systems))
    return tuned if is_tuned and tuned else (DEFAULT_THRESHOLD,)


def tiers(ranked: Systems) -> list[Systems]:
    """Threes. Two left over make a tier, and one left over joins the last."""
    bounds = [*range(0, len(ranked) - 1, TIER), len(ranked)]
    return [ranked[start:stop] for start, stop in pairwise(bounds)]


def tops(ranked: Systems) -> list[Systems]:
    """The best few, growing by three systems or, up to six in all, by one."""
    sizes = range(TIER, len(ranked), TIER) if len(ranked) > 2 * TIER else range(2, len(ranked))
    return [*(ranked[:size] for size in sizes), ranked]


def size_label(systems: Systems, ranked: Systems) -> str:
    return f"{'All' if systems == ranked else 'Top'} {len(systems)}"

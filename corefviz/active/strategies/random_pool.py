"""Random sampling from the whole pool: what labelling without active learning gives."""

import numpy as np

from corefviz.active.knowledge import ChosenLinks, Knowledge
from corefviz.active.pool import Grid
from corefviz.active.strategy import CurveStyle, Strategy


def select_randomly(known: Knowledge, count: int, among: Grid | None = None) -> ChosenLinks:
    offered = np.flatnonzero(known.unlabelled if among is None else known.unlabelled & among)
    return ChosenLinks(known.rng.choice(offered, min(count, len(offered)), replace=False))


STRATEGY = Strategy(
    name="random",
    label="Random, whole pool",
    select=select_randomly,
    style=CurveStyle("Random", "grey", "2 3", legend_place=6),
    reason="Drawn at random from all pairs of mentions. Most of those are an easy no.",
    # Tells what the forest gives from what best-antecedent sampling gives.
    controls={"forest": CurveStyle("Random, forest", "sky blue", "2 2 6 2", legend_place=7)},
    is_preselected=True,
)

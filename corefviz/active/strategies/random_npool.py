"""The paper's baseline: random sampling from the N-pool that the key defines."""

from corefviz.active.knowledge import ChosenLinks, Knowledge
from corefviz.active.strategies.random_pool import select_randomly
from corefviz.active.strategy import CurveStyle, Strategy


def select_from_gold_npool(known: Knowledge, count: int) -> ChosenLinks:
    assert known.oracle is not None
    return select_randomly(known, count, among=known.oracle.gold_npool)


STRATEGY = Strategy(
    name="random-npool",
    label="Random, gold N-pool",
    select=select_from_gold_npool,
    style=CurveStyle("N-pool", "orange", "5 3", legend_place=5),
    reason="Drawn at random from the links between each mention and its nearest true antecedent. "
    "Only a simulation knows those.",
    needs_gold=True,
)

"""How much a question about each mention is worth."""

from collections.abc import Callable

import numpy as np
from scipy.special import expit, logit

from corefviz.ensemble.entities import Floats
from corefviz.ensemble.trust.model import NO_SINGLETONS
from corefviz.model import Singletons
from corefviz.reviewing.committee import Reviewed
from corefviz.reviewing.selective import SelectiveDocument

_WORTH_OF_A_SPAN = 0.5
"""Against that of one link."""
_REACH = 0.5
"""A link that carries n mentions is worth n to this power."""
_LOWEST_BAR = 0.2
MOST_CANDIDATES = 5


def disagreement(document: Reviewed, singletons: Singletons) -> Floats:
    """The likely cost of the present decisions: highest where the weighed votes are split."""
    if isinstance(document, SelectiveDocument):
        return document.worth()
    judgement, model = document.judgement, document.model
    earlier, later = judgement.links()
    chances, bar = expit(judgement.log_odds), expit(model.link_cut)
    is_made = chances > bar
    carried, entity = np.ones(len(document.mentions)), np.arange(len(document.mentions))
    made = [
        link for link, own in zip(zip(earlier, later, strict=True), is_made, strict=True) if own
    ]
    for antecedent, mention in reversed(made):
        carried[antecedent] += carried[mention]
    for antecedent, mention in made:
        entity[mention] = entity[antecedent]
    others = carried[entity[earlier]] - is_made * carried[later]
    worth = np.zeros(len(carried))
    worth[later] = _regret(chances, bar) * np.minimum(carried[later], others) ** _REACH
    # The answer also judges each other candidate, and so checks more of the entity.
    options = np.bincount(judgement.antecedents.options.chooser, minlength=len(worth))
    worth *= np.sqrt(np.minimum(options, MOST_CANDIDATES))
    if singletons == "keep" and model.mention_cut < NO_SINGLETONS:
        stays = logit(document.beliefs) > model.mention_cut
        worth += _WORTH_OF_A_SPAN * np.where(
            stays, 0.4 * (1 - document.beliefs), 0.6 * document.beliefs
        )
    return worth


def _regret(chances: Floats, bar: float) -> Floats:
    """Of deciding by the cut-off, which is where a wrong yes and a wrong no cost the same."""
    bar = max(bar, _LOWEST_BAR)
    return np.minimum(bar * (1 - chances), (1 - bar) * chances)


STRATEGIES: dict[str, Callable[[Reviewed, Singletons], Floats] | None] = {
    "disagreement": disagreement,
    "random": None,
}
"""Without a measure of worth, every question is drawn at random."""

"""The weights of the reliability model, as a DataFrame."""

from __future__ import annotations

from typing import Any

import pandas as pd

from corefviz.annotation.review.reviewed_corpus import ReviewedCorpus, ReviewedSystems
from corefviz.annotation.review.reviewed_ensemble import reviewed_ensemble
from corefviz.api.ensembles import make_ensemble, notes_of
from corefviz.api.reviewing import review_store
from corefviz.api.sources import Source, Sources, load_ensemble, warn
from corefviz.ensemble.registry import KEYLESS_METHOD, SAVABLE_METHOD
from corefviz.formats.files.paths import PathLike
from corefviz.model import CorefError, EntityScope, MatchRules


def weights(
    systems: Sources,
    *,
    key: Source | None = None,
    model: PathLike | None = None,
    store: PathLike | None = None,
    scope: EntityScope = "auto",
) -> pd.DataFrame:
    """The weights of `auto`, or those after a key, in a saved model or after a review.

    Args:
        systems: A list of outputs, each a path, a `Corpus` or lists of spans.
        key: Gold annotation, to learn from as the method `learned` does.
        model: A file that `merge` wrote for `save_model`.
        store: The answers of a review. A key then only gives the texts, as for `reviewed`.
        scope: How far an entity reaches: its "document", its "topic" or the "corpus".

    Returns:
        A DataFrame with the columns `decision`, `system`, `feature` and `weight`, in log-odds.
        A feature that is no vote has no system. The manual's page on the model defines each.

    Example:
        >>> linked, apart = [[(0, 0), (2, 2)]], [[(0, 0)], [(2, 2)]]
        >>> table = corefviz.weights([linked, apart])
        >>> table.query("feature == 'links them'")["weight"].tolist()
        [3.0, 3.0]
    """
    if model is not None and store is not None:
        raise CorefError("give a model or a store of answers, but not both")
    alignment = load_ensemble(systems, key, MatchRules(scope=scope))
    is_learned = model is not None or (key is not None and store is None)
    given: dict[str, Any] = {"method": SAVABLE_METHOD if is_learned else KEYLESS_METHOD}
    ensemble = make_ensemble(alignment, given, model)
    warn(notes_of(alignment, ensemble))
    if store is not None:
        log = review_store(alignment, store).inspect()
        corpus = ReviewedCorpus(ReviewedSystems(alignment), log)
        everyone = range(len(alignment.system_names))
        ensemble = reviewed_ensemble(alignment, everyone, corpus, ensemble.settings)
    table = pd.DataFrame(
        ensemble.weight_rows(), columns=["decision", "system", "feature", "weight"]
    )
    table.attrs["signature"] = ensemble.settings.signature()
    return table

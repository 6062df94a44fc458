"""The mention-pair resolver, and active learning for it."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any

import pandas as pd

from corefviz.active.settings import (
    LearnSettings,
    as_budgets,
    check_learner,
    learner_name,
)
from corefviz.api.sources import Sources, join, warn
from corefviz.experiments.curves import curves_frame, format_curves, load_curves
from corefviz.experiments.learning import LearningJob, Recording, require_both_classes
from corefviz.experiments.table_one import default_budgets, table_one
from corefviz.formats.files import PathLike
from corefviz.formats.saving import write_text
from corefviz.jobs.workers import Workers
from corefviz.model import CorefError, Corpus, check_count
from corefviz.resolvers.examples import find_candidates, training_examples
from corefviz.resolvers.pair_model import PairModel


def resolve(train: Sources, texts: Sources, *, learner: Any = "forest", seed: int = 0) -> Corpus:
    """Learn from all the links of `train`, and group the mentions of `texts` anew."""
    check_learner(learner)
    check_count("seed", seed, 0)
    key, unresolved = join(train), join(texts)
    warn([*key.notes, *unresolved.notes])
    require_both_classes(key)
    model = PairModel.from_examples(training_examples(key), learner, seed)
    documents = (text.with_entities(model.resolve(find_candidates(text))) for text in unresolved)
    return Corpus(learner_name(learner), tuple(documents))


def learn(
    train: Sources,
    test: Sources,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = False,
    **settings: Any,
) -> pd.DataFrame:
    """Simulate active learning. An interruption returns what has finished, with a warning."""
    chosen, pool, held_out = LearnSettings(**settings), join(train), join(test)
    job = LearningJob(pool, held_out, chosen, workers=Workers(jobs, scheduler))
    warn([*pool.notes, *held_out.notes, *job.notes])
    recording = Recording(job, chosen)
    try:
        for _ in recording.run(progress):
            pass
    except KeyboardInterrupt:
        if not recording.rounds:
            raise
        warn([f"interrupted; {recording.completeness()}"])
    warn(recording.notes())
    curves = curves_frame(recording.rounds, chosen.signature())
    curves.attrs["at"] = chosen.at
    return curves


def learning_table(
    curves: pd.DataFrame | PathLike, *, at: int | Sequence[int] | None = None
) -> pd.DataFrame:
    """The paper's Table 1, indexed by strategy, links and metric."""
    loaded = load_curves(curves)
    planned = curves.attrs.get("at", ()) if isinstance(curves, pd.DataFrame) else ()
    budgets = default_budgets(loaded.rounds, planned) if at is None else as_budgets(at)
    _check_budgets(budgets, (point.links for point in loaded.rounds))
    rows = [
        asdict(cell) | {"significant": cell.significant}
        for cell in table_one(loaded.rounds, budgets)
    ]
    table = pd.DataFrame(rows).set_index(["strategy", "links", "metric"])
    table.attrs["signature"] = loaded.signature
    return table


def write_curves(curves: pd.DataFrame, path: PathLike) -> None:
    """Write the CSV of `corefviz learn`, which the Learn tab replays."""
    loaded = load_curves(curves)
    write_text(path, format_curves(loaded.rounds, loaded.signature))


def _check_budgets(budgets: Sequence[int], scored: Iterable[int]) -> None:
    points = set(scored)
    if not budgets:
        raise CorefError("at: name at least one number of links")
    for links in budgets:
        if links not in points:
            nearest = min(points, key=lambda point: abs(point - links))
            raise CorefError(f"at: no curve has a point at {links:,} links; try {nearest:,}")

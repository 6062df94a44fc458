"""The mention-pair resolver, and active learning for it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import pandas as pd

from corefviz.active.settings import LearnSettings, as_budgets, check_learner, learner_name
from corefviz.api.outputs import check_csv_output
from corefviz.api.sources import Sources, join, warn
from corefviz.experiments.budget_scores import check_budgets, default_budgets, table_one
from corefviz.experiments.curves import curves_frame, format_curves, load_curves
from corefviz.experiments.learning import LearningJob, Recording, require_both_classes
from corefviz.formats.files.paths import PathLike
from corefviz.formats.files.saving import write_text
from corefviz.jobs.workers import Workers
from corefviz.model import Corpus, check_count
from corefviz.resolvers.features.rows import find_candidates, training_examples
from corefviz.resolvers.linkers.pair_model import PairModel


def resolve(train: Sources, texts: Sources, *, learner: Any = "forest", seed: int = 0) -> Corpus:
    """Train the mention-pair resolver on all links, and group other documents' mentions.

    Args:
        train: Annotated documents to learn from: a path or a `Corpus`, or a list of them.
        texts: Documents whose mentions are marked; their entities are ignored.
        learner: "tree", "forest" or a scikit-learn classifier.
        seed: Decides every random choice.

    Returns:
        A `Corpus` with the mentions of `texts`, grouped anew.

    Example:
        >>> first, second, *_ = corefviz.demo().key
        >>> train, test = corefviz.Corpus("train", [first]), corefviz.Corpus("test", [second])
        >>> [resolved] = corefviz.resolve(train, test, learner="tree")
        >>> resolved.mentions == second.mentions
        True
    """
    check_learner(learner)
    check_count("seed", seed, 0)
    key, unresolved = join(train), join(texts)
    warn([*key.notes, *unresolved.notes])
    require_both_classes(key)
    model = PairModel.from_examples(training_examples(key), learner, seed)
    bare = (text.unannotated() for text in unresolved)
    documents = (text.with_entities(model.resolve(find_candidates(text))) for text in bare)
    return Corpus(learner_name(learner), tuple(documents))


def learn(
    train: Sources,
    test: Sources,
    *,
    strategies: str | Sequence[str] = (),
    learner: Any = None,
    budget: int = LearnSettings.budget,
    runs: int = LearnSettings.runs,
    seed: int = LearnSettings.seed,
    committee: int = LearnSettings.committee,
    batch: int | None = None,
    at: Sequence[int] = (),
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = False,
) -> pd.DataFrame:
    """Simulate active learning. An interruption returns what has finished, with a warning.

    Args:
        train: The pool and its oracle: a path or a `Corpus`, or a list of them.
        test: The key to score each round on, in the same forms.
        strategies: Names that `corefviz learn --strategy` takes; by default all.
        learner: "tree", "forest" or a scikit-learn classifier; by default each strategy's own.
        budget: How many links each run labels.
        runs: How many runs each strategy gets, each from another seed set.
        seed: Decides every random choice.
        committee: How many members vote on a link.
        batch: How many links a round labels; by default it follows the size of the pool.
        at: The budgets that `learning_table` reports. Runs are also scored at these.
        jobs: How many processes; by default one a core.
        scheduler: The address of a Dask cluster to use instead.
        progress: Whether to show a progress bar.

    Returns:
        The learning curves, as a DataFrame with a row for each round of each run.

    Example:
        >>> first, second, *_ = corefviz.demo().key
        >>> train, test = corefviz.Corpus("train", [first]), corefviz.Corpus("test", [second])
        >>> curves = corefviz.learn(train, test, strategies="link", budget=250, runs=1, jobs=1)
        >>> curves["links"].tolist()
        [200, 225, 250]
    """
    chosen = LearnSettings(strategies, learner, committee, batch, budget, runs, seed, at)
    pool, held_out = join(train), join(test)
    job = LearningJob(pool, held_out, chosen, workers=Workers(jobs, scheduler))
    warn([*pool.notes, *held_out.notes, *job.notes])
    recording = Recording(job)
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
    """Table 1 of Laws et al. (2012): mean scores at chosen budgets, with a sign test.

    Args:
        curves: The DataFrame of `learn`, or the path of its CSV.
        at: One number of links or several; by default those that `learn` was given, or else 2,000,
            20,000 and the last, as far as every strategy has come.

    Returns:
        A DataFrame of `f1`, `sd`, `runs`, `learner`, `baseline`, `p` and `significant`, indexed by
        strategy, links and metric.

    Example:
        >>> table = corefviz.learning_table("curves.csv")
        >>> table["f1"].unstack().columns.tolist()
        ['bcub', 'ceafe', 'mean', 'muc']
    """
    loaded = load_curves(curves)
    planned = curves.attrs.get("at", ()) if isinstance(curves, pd.DataFrame) else ()
    budgets = default_budgets(loaded.rounds, planned) if at is None else as_budgets(at)
    check_budgets(budgets, loaded.rounds)
    cells = table_one(loaded.rounds, budgets)
    table = pd.DataFrame(asdict(cell) | {"significant": cell.significant} for cell in cells)
    table = table.drop(columns="paired_runs").set_index(["strategy", "links", "metric"])
    table.attrs["signature"] = loaded.signature
    return table


def write_curves(curves: pd.DataFrame, path: PathLike) -> None:
    """Write the CSV of `corefviz learn`, which the Learn tab replays.

    Args:
        curves: The DataFrame of `learn`, or some of its rows.
        path: The file to write.

    Returns:
        Nothing.

    Example:
        >>> import pandas as pd
        >>> corefviz.write_curves(pd.read_csv("curves.csv").query("run == 1"), "first.csv")
        >>> set(pd.read_csv("first.csv")["run"])
        {1}
    """
    check_csv_output(path)
    loaded = load_curves(curves)
    write_text(path, format_curves(loaded.rounds, loaded.signature))

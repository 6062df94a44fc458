"""Adjudication without the dashboard: the log of decisions, and a simulated adjudicator."""

from __future__ import annotations

import getpass
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from corefviz.annotation.adjudication.adjudicator import AdjudicatedCorpus
from corefviz.annotation.adjudication.decision_log import COLUMNS, log_rows
from corefviz.annotation.adjudication.simulation import decisions_by
from corefviz.annotation.answer_log import AnswerLog
from corefviz.annotation.answers import Answer, StoreEntry
from corefviz.annotation.edits import LONGEST_NAME
from corefviz.annotation.review.curves import Scorer
from corefviz.annotation.review.reviewed_corpus import ReviewedCorpus
from corefviz.annotation.review.simulation import keys_of
from corefviz.api.reviewing import SimulatedReview, as_corpus, review_store
from corefviz.api.sources import Source, Sources, load_ensemble, warn
from corefviz.ensemble.settings import CHOICES
from corefviz.figures.tables.files import as_frame
from corefviz.figures.tables.table import Table, plain_table
from corefviz.figures.wording import counted
from corefviz.formats.alignment import Alignment
from corefviz.formats.files.paths import PathLike
from corefviz.metrics.scores import signature
from corefviz.model import CorefError, EntityScope, Match, MatchRules, Singletons, check_choice

if TYPE_CHECKING:
    import pandas as pd

_POINTS = 10
"""On the curve of a simulation."""


def decisions(
    annotators: Sources,
    store: PathLike,
    *,
    key: Source | None = None,
    singletons: Singletons = "keep",
    match: Match = "exact",
    scope: EntityScope = "auto",
) -> pd.DataFrame:
    """List the decisions of an adjudication, as `corefviz review --log` does.

    Args:
        annotators: A list of their annotations, or a project that holds them all.
        store: The file in which `review` or `editing` has kept the decisions.
        key: Only if the documents have their names or words from it. Its annotation is not used.
        singletons: "drop" removes them from every annotation first.
        match: When two spans are the same mention: "exact", by their "head", or "partial".
        scope: How far an entity reaches: its "document", its "topic" or the "corpus".

    Returns:
        A DataFrame with a row for each decision: its `entry`, `time` and `adjudicator`; its
        `document`, `first` and `last` token and `words`; the `decision`, its `antecedent` and any
        `comment`; and a column for each annotator, with what they had.

    Example:
        >>> team = [{"d": [[(0, 0), (2, 2)]]}, {"d": [[(0, 0)], [(2, 2)]]}]
        >>> with corefviz.editing(team, "decisions.sqlite", adjudicate=True) as work:
        ...     work.answer(work.question(), [0])
        >>> corefviz.decisions(team, "decisions.sqlite")[["first", "decision"]].values.tolist()
        [[2, 'same entity']]
    """
    check_choice("singletons", singletons, CHOICES["singletons"])
    alignment = load_ensemble(annotators, key, MatchRules(match, scope=scope))
    warn(alignment.notes)
    log = review_store(alignment, store).inspect()
    return as_frame(log_table(alignment, log, singletons), index=0)


def log_table(alignment: Alignment, log: AnswerLog, singletons: Singletons) -> Table:
    corpus = AdjudicatedCorpus.of(alignment.documents, log, singletons)
    return decisions_table(corpus, alignment.system_names, singletons, alignment.rules)


def decisions_table(
    corpus: AdjudicatedCorpus, names: Sequence[str], singletons: Singletons, rules: MatchRules
) -> Table:
    columns = [*COLUMNS, *(f"{name} (annotator)" if name in COLUMNS else name for name in names)]
    signed = signature(answers=len(corpus.log.given), singletons=singletons, **rules.signed)
    return plain_table("decisions", columns, log_rows(corpus, len(names)), signed)


def undecided(corpus: AdjudicatedCorpus | ReviewedCorpus) -> list[str]:
    """A warning, if disputes are open."""
    counts = corpus.counts(corpus.log).values() if isinstance(corpus, AdjudicatedCorpus) else ()
    disputes, flagged = sum(map(sum, counts)), sum(flagged for _, flagged in counts)
    told = f"the majority stands in for {counted(disputes, 'dispute')} not yet decided"
    return [told + f", {flagged:,} of them flagged" * bool(flagged)] * bool(disputes)


def adjudicator_name(given: str | None) -> str:
    """By default the name under which the person is logged in."""
    if given is None:
        with suppress(OSError, KeyError):
            return getpass.getuser()
        return "adjudicator"
    if not (given.strip() and given.isprintable() and len(given) <= LONGEST_NAME):
        raise CorefError("the adjudicator must be a name on one line")
    return given.strip()


def simulated_adjudication(
    alignment: Alignment, answers: int, singletons: Singletons
) -> SimulatedReview:
    corpus = AdjudicatedCorpus.of(alignment.documents, AnswerLog(), singletons)
    given, scorer = decisions_by(keys_of(alignment), corpus, answers), Scorer(alignment, singletons)
    points, before = [], corpus.entities(singletons)
    for made in sorted({len(given) * step // _POINTS for step in range(_POINTS + 1)}):
        log = corpus.log.adding(
            [StoreEntry.of(each) for each in given[len(corpus.log.entries) : made]]
        )
        corpus = corpus.after(log)
        points.append(scorer.point(made, before, after := corpus.entities(singletons)))
        before = after
    questions = list(_questions(given, corpus))
    return SimulatedReview(as_corpus(alignment, before), points, questions, [])


def _questions(
    answers: Sequence[Answer], corpus: AdjudicatedCorpus
) -> Iterator[tuple[str | int, ...]]:
    for answer in answers:
        label, span = answer.question.document, answer.question.mention
        counts = len(answer.question.offered), len(answer.confirmed)
        yield label, *span, *counts, corpus.aligned(label).text.text(span), answer.kind, "dispute"

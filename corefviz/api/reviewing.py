"""Guided review without the dashboard: what a store of answers gives, and a simulated person."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tqdm import tqdm

from corefviz.annotation.adjudication.adjudicator import AdjudicatedCorpus, Adjudicator
from corefviz.annotation.answer_log import AnswerLog
from corefviz.annotation.answers import Answer
from corefviz.annotation.review.curves import Scorer
from corefviz.annotation.review.points import DEFAULT_STRATEGY, ReviewPoint
from corefviz.annotation.review.questioner import ReviewQuestioner
from corefviz.annotation.review.reviewed_corpus import ReviewedCorpus, ReviewedSystems
from corefviz.annotation.review.simulation import ReviewRound, simulate
from corefviz.annotation.review.strategies import STRATEGIES
from corefviz.annotation.rows import ReviewRows, texts_of
from corefviz.annotation.store import Store, store_path
from corefviz.api.sources import Source, Sources, load_ensemble, load_voters, warn
from corefviz.ensemble.corpus import ENSEMBLE
from corefviz.ensemble.settings import CHOICES
from corefviz.formats.alignment import AlignedDocument, Alignment
from corefviz.formats.files.paths import PathLike
from corefviz.model import (
    Corpus,
    Document,
    EntityScope,
    Match,
    MatchRules,
    Mentions,
    Partition,
    Singletons,
    Zeros,
    check_choice,
)
from corefviz.state.file import lone_state, placed, read_state, shaped
from corefviz.state.records import read_answers
from corefviz.state.schema import LoneEdits

if TYPE_CHECKING:
    import pandas as pd

QUESTION_COLUMNS = (
    *("document", "first", "last", "candidates", "coreferent"),
    *("words", "answer", "chosen_by"),
)
_NO_ANSWERS = AnswerLog()


def reviewed(
    systems: Sources,
    store: PathLike,
    *,
    key: Source | None = None,
    singletons: Singletons = "keep",
    match: Match = "exact",
    zeros: Zeros = "dependent",
    adjudicate: bool = False,
    scope: EntityScope = "auto",
) -> Corpus:
    """Merge systems by the answers and edits in a store, and by what those teach.

    Args:
        systems: One output or several, each a path, a `Corpus` or lists of spans.
        store: The file in which `review` or `editing` has kept the answers.
        key: The one that `review` was given, if the documents have their names or words from it.
            Its annotation is not used.
        singletons: "drop" removes the entities of one mention.
        match: How mentions must agree, in the votes and the scores: "exact", "head" or "partial".
        zeros: "dependent" matches zeros by their dependencies, and "linear" by their places.
        adjudicate: Keep what all systems agree on, and learn nothing. A store that holds an
            adjudicator's decisions is always read so.
        scope: How far an entity reaches: its "document", its "topic" or the "corpus".

    Returns:
        The merged `Corpus`, in which every answer holds, with the names and comments.

    Example:
        >>> one = corefviz.read("texts.txt")
        >>> other = corefviz.Corpus("other", [text.with_entities([]) for text in one])
        >>> story = corefviz.reviewed([one, other], "review.sqlite")["orchard"]
        >>> [story.text(mention) for mention in story.entities[0]]
        ['Mara', 'She', 'her']
    """
    check_choice("singletons", singletons, CHOICES["singletons"])
    alignment = load_voters(systems, key, MatchRules(match, zeros, scope=scope))
    warn(alignment.notes)
    log = review_store(alignment, store).inspect()
    corpus = corpus_after(alignment, log, singletons, adjudicate=adjudicate)
    return as_corpus(alignment, corpus.entities(singletons), log)


def corpus_after(
    alignment: Alignment,
    log: AnswerLog,
    singletons: Singletons,
    chosen: Sequence[int] | None = None,
    adjudicate: bool = False,
) -> ReviewedCorpus | AdjudicatedCorpus:
    if not (adjudicate or log.is_adjudication):
        return ReviewedCorpus(ReviewedSystems(alignment, chosen), log)
    own = (d if chosen is None else d.with_systems(chosen) for d in alignment.documents)
    return AdjudicatedCorpus.of(own, log, singletons)


def questioner_of(
    corpus: ReviewedCorpus | AdjudicatedCorpus, strategy: str, singletons: Singletons
) -> ReviewQuestioner | Adjudicator:
    if isinstance(corpus, AdjudicatedCorpus):
        return Adjudicator(corpus)
    return ReviewQuestioner(corpus, strategy, singletons)


def simulate_review(
    systems: Sources,
    key: Source,
    answers: int,
    *,
    strategy: str = DEFAULT_STRATEGY,
    singletons: Singletons = "keep",
    match: Match = "exact",
    zeros: Zeros = "dependent",
    mentions: Mentions = "all",
    seed: int = 0,
    scope: EntityScope = "auto",
) -> tuple[Corpus, pd.DataFrame, pd.DataFrame]:
    """Review an ensemble with a key in the place of a person.

    Args:
        systems: A list of outputs, each a path, a `Corpus` or lists of spans.
        key: Gold annotation. It answers the questions and scores the result, and no more.
        answers: How many questions to ask.
        strategy: What chooses them: "disagreement" or "random".
        singletons: "drop" removes the entities of one mention, from the result and its scores.
        match: How mentions must agree, in the votes and the scores: "exact", "head" or "partial".
        zeros: "dependent" matches zeros by their dependencies, and "linear" by their places.
        mentions: "key" scores only the mentions that the key has.
        seed: For the questions that are drawn at random.
        scope: How far an entity reaches: its "document", its "topic" or the "corpus".

    Returns:
        The merged `Corpus`, a DataFrame of its scores after each round, and one of the questions.

    Example:
        >>> linked, apart = [[(0, 0), (2, 2)]], [[(0, 0)], [(2, 2)]]
        >>> merged, curve, questions = corefviz.simulate_review([linked, apart, apart], linked, 2)
        >>> curve["mela"].tolist()[-1]
        1.0
    """
    import pandas as pd

    check_choice("singletons", singletons, CHOICES["singletons"])
    alignment = load_ensemble(systems, key, MatchRules(match, zeros, mentions, scope=scope))
    run = run_simulation(alignment, answers, strategy, singletons, seed)
    warn([*alignment.notes, *run.notes])
    rows = [{"answers": p.answers, "changed": p.changed, **p.scores} for p in run.points]
    curve = pd.DataFrame(rows)
    curve.insert(0, "strategy", strategy)
    return run.corpus, curve, pd.DataFrame(run.questions, columns=QUESTION_COLUMNS)


@dataclass(frozen=True)
class SimulatedReview:
    corpus: Corpus
    points: list[ReviewPoint]
    questions: list[tuple[str | int, ...]]
    """With the `QUESTION_COLUMNS`. Tokens count from 0 through the document."""
    notes: list[str]


def run_simulation(
    alignment: Alignment,
    answers: int,
    strategy: str,
    singletons: Singletons,
    seed: int,
    progress: bool = False,
) -> SimulatedReview:
    check_choice("strategy", strategy, tuple(STRATEGIES))
    rounds = simulate(alignment, answers, strategy, singletons, seed)
    texts, points, questions = texts_of(alignment), [], list[tuple[str | int, ...]]()
    with tqdm(desc="Reviewing", total=answers, unit=" answers", disable=not progress) as bar:
        for last, point in Scorer(alignment, singletons).along(rounds):
            points.append(point)
            questions += _questions(last, texts)
            bar.update(len(last.asked))
    ended = f"after {last.answers:,} answers there was nothing left to ask"
    notes = [ended] * (last.answers < answers)
    return SimulatedReview(as_corpus(alignment, last.entities), points, questions, notes)


def review_store(alignment: Alignment, store: PathLike) -> Store:
    return Store(store_path(store, alignment.corpora), ReviewRows(texts_of(alignment)))


def stored_answers(store: PathLike, alignment: Alignment) -> Sequence[Answer]:
    """Those of a store, or of a saved state."""
    if not lone_state(store):
        return review_store(alignment, store).inspect().distinct
    state = read_state(store)
    with placed(str(store)):
        lone = shaped(state.work.get("Entities"), LoneEdits | None, "work.Entities")
        return read_answers((lone or state.selection).answers, alignment)


def as_corpus(
    alignment: Alignment, entities: Mapping[str, Partition], log: AnswerLog = _NO_ANSWERS
) -> Corpus:
    """With the names and comments of the files and of the log."""

    def merged(document: AlignedDocument) -> Document:
        known, own = log.about(document.labels[0]), entities.get(document.labels[0], ())
        return document.annotated(own, names=known.names, comments=known.comments)

    found = (document for document in alignment.documents if any(document.present))
    return Corpus(ENSEMBLE, tuple(map(merged, found)))


def _questions(done: ReviewRound, texts: Corpus) -> Iterator[tuple[str | int, ...]]:
    for chosen, answer in done.asked:
        label, span = chosen.question.document, chosen.question.mention
        counts = len(chosen.question.offered), len(answer.confirmed)
        chooser = "random" if chosen.is_random else DEFAULT_STRATEGY
        yield label, *span, *counts, texts[label].text(span), answer.kind, chooser

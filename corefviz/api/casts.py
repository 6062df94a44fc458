"""Who is in each text: the entities of one system, an ensemble or a review, with their names."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from corefviz.annotation.answer_log import AnswerLog
from corefviz.annotation.answers import Answer
from corefviz.api.reviewing import corpus_after, stored_answers
from corefviz.api.sources import Source, Sources, load_voters, warn
from corefviz.ensemble.registry import KEYLESS_METHOD
from corefviz.ensemble.settings import CHOICES
from corefviz.figures.cast import Cast, cast_table, mentions_table
from corefviz.figures.tables.files import as_frame
from corefviz.figures.wording import counted
from corefviz.formats.alignment import AlignedDocument, Alignment
from corefviz.formats.files.paths import PathLike
from corefviz.metrics.scores import signature
from corefviz.model import (
    CorefError,
    EntityScope,
    Match,
    MatchRules,
    Singletons,
    Zeros,
    apply_singleton_policy,
    check_choice,
)

if TYPE_CHECKING:
    import pandas as pd


def entities(
    systems: Sources,
    *,
    store: PathLike | None = None,
    document: str | None = None,
    key: Source | None = None,
    singletons: Singletons = "keep",
    match: Match = "exact",
    zeros: Zeros = "dependent",
    scope: EntityScope = "auto",
) -> pd.DataFrame:
    """List the entities of each document with their names, the largest first.

    Args:
        systems: One output or several, each a path, a `Corpus` or lists of spans. Several are
            merged by `auto`.
        store: The file of your edits and answers, which then hold in the result.
        document: A document's label; by default all are listed.
        key: Only if the documents have their names or words from it. Its annotation is not used.
        singletons: "drop" leaves out the entities of one mention.
        match: How mentions must agree in the votes: "exact", "head" or "partial".
        zeros: "dependent" matches zeros by their dependencies, and "linear" by their places.
        scope: How far an entity reaches: its "document", its "topic" or the "corpus".

    Returns:
        A DataFrame with a row for each entity: its `document`, its number as `entity`, its `name`,
        the count of its `mentions`, its `aliases`, its `first` and `last` token, its `type` and
        the `comments` on its mentions.

    Example:
        >>> story = corefviz.Document("story", "Mara said she would".split(), [[(0, 0), (2, 2)]])
        >>> table = corefviz.entities(corefviz.Corpus("mine", [story]))
        >>> table[["name", "mentions"]].to_numpy().tolist()
        [['Mara', 2]]
    """
    casts, notes = load_casts(
        systems, store, document, key, singletons, MatchRules(match, zeros, scope=scope)
    )
    warn(notes)
    return as_frame(cast_table(casts, [cast.members for cast in casts]), index=0)


def mentions(
    systems: Sources,
    *,
    store: PathLike | None = None,
    document: str | None = None,
    key: Source | None = None,
    singletons: Singletons = "keep",
    match: Match = "exact",
    zeros: Zeros = "dependent",
    scope: EntityScope = "auto",
) -> pd.DataFrame:
    """List every mention with its entity, its offsets and its words, in the order of the text.

    Args:
        systems: As for `entities`, which numbers and names the entities alike.
        store: The file of your edits and answers, which then hold in the result.
        document: A document's label; by default all are listed.
        key: Only if the documents have their names or words from it. Its annotation is not used.
        singletons: "drop" leaves out the entities of one mention.
        match: How mentions must agree in the votes: "exact", "head" or "partial".
        zeros: "dependent" matches zeros by their dependencies, and "linear" by their places.
        scope: How far an entity reaches: its "document", its "topic" or the "corpus".

    Returns:
        A DataFrame with a row for each mention: its `document`, its `entity` and that one's `name`,
        its `first` and `last` token, its characters from `start` up to `end`, its `words`, its
        `kind` ("name", "pronoun" or "other"), its `sentence` and any `comment`.

    Example:
        >>> story = corefviz.Document("story", "Mara said she would".split(), [[(0, 0), (2, 2)]])
        >>> table = corefviz.mentions(corefviz.Corpus("mine", [story]))
        >>> table[["name", "first", "start", "words"]].to_numpy().tolist()
        [['Mara', 0, 0, 'Mara'], ['Mara', 2, 10, 'she']]
    """
    casts, notes = load_casts(
        systems, store, document, key, singletons, MatchRules(match, zeros, scope=scope)
    )
    warn(notes)
    return as_frame(mentions_table(casts, [cast.members for cast in casts]), index=0)


def load_casts(
    systems: Sources,
    store: PathLike | None,
    label: str | None,
    key: Source | None,
    singletons: Singletons,
    rules: MatchRules,
) -> tuple[list[Cast], tuple[str, ...]]:
    """With the warnings of reading."""
    check_choice("singletons", singletons, CHOICES["singletons"])
    alignment = load_voters(systems, key, rules)
    found = [document for document in alignment.documents if any(document.present)]
    documents = found if label is None else [alignment.find(label)]
    answers = () if store is None else stored_answers(store, alignment)
    chosen = range(len(alignment.system_names))
    return casts_of(alignment, documents, chosen, answers, singletons), alignment.notes


def casts_of(
    alignment: Alignment,
    documents: Sequence[AlignedDocument],
    chosen: Sequence[int],
    answers: Sequence[Answer],
    singletons: Singletons,
) -> list[Cast]:
    """The entities that the Entities tab shows for the `chosen` systems."""
    if not chosen:
        raise CorefError("every system is left out; keep at least one")
    log = AnswerLog.of(answers)
    corpus = corpus_after(alignment, log, singletons, chosen)
    *others, last = (alignment.system_names[k] for k in chosen)
    source = f"the ensemble of {', '.join(others)} and {last}" if others else last
    corrected = f", after {counted(len(answers), 'edit or answer', 'edits and answers')}"
    origin = f"The entities are those of {source}{corrected * bool(answers)}."
    method = {"method": "adjudicated" if log.is_adjudication else KEYLESS_METHOD} if others else {}
    signed = signature(
        **method, answers=len(answers), singletons=singletons, **alignment.rules.signed
    )

    def cast(document: AlignedDocument) -> Cast:
        label = document.labels[0]
        if not any(document.present[k] for k in chosen):
            raise CorefError(f"no system has the document {label}")
        known = log.about(label)
        own = apply_singleton_policy(corpus.resolved(label, known), singletons)
        named = corpus.aligned(label).annotated(own, names=known.names, comments=known.comments)
        return Cast(named, origin, signed)

    return list(map(cast, documents))

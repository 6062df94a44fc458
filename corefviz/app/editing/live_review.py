"""A review that is open: its session, its store, and the cast of each document."""

import hashlib
import os
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any
from uuid import uuid4

from msgspec.structs import replace

from corefviz.annotation.adjudication.adjudicator import AdjudicatedCorpus, Adjudicator
from corefviz.annotation.answer_log import AnswerLog
from corefviz.annotation.answers import Answer, Author
from corefviz.annotation.editor import Editor
from corefviz.annotation.review.curves import AnswersCurve, Scorer
from corefviz.annotation.review.points import ReviewPoint
from corefviz.annotation.review.questioner import ReviewQuestioner
from corefviz.annotation.review.reviewed_corpus import ReviewedCorpus
from corefviz.annotation.rows import texts_of
from corefviz.annotation.session import Session
from corefviz.annotation.store import store_path
from corefviz.api.adjudicating import adjudicator_name, decisions_table, undecided
from corefviz.api.reviewing import as_corpus, corpus_after, questioner_of, review_store
from corefviz.app.editing.document_cast import DocumentCast
from corefviz.app.editing.messages import ReviewChoice
from corefviz.app.scratch import scratch_folder
from corefviz.app.selection import Scope
from corefviz.app.ui.answering.answering import ExportedFile, LiveSession, switching_often
from corefviz.app.ui.jobs import Job
from corefviz.figures.tables.files import format_csv
from corefviz.formats.alignment import Alignment
from corefviz.formats.files.paths import expand_home
from corefviz.formats.files.saving import is_protected
from corefviz.formats.files.writing import choose_format, file_name, format_corpus
from corefviz.formats.registry import ONE_FILE_LABELS
from corefviz.model import CorefError, Span, check_choice, summarise
from corefviz.model.progress import pause
from corefviz.web.messages import without_collecting

_CALM_SECONDS = 1.5
"""While no question is on show, learning waits so long for the person to pause."""
_EDIT_SECONDS = 0.25


class LiveReview(LiveSession[ReviewQuestioner | Adjudicator]):
    def __init__(
        self, scope: Scope, choice: ReviewChoice, carried: Sequence[Answer], is_usual: bool
    ) -> None:
        """An empty store takes the answers that were `carried` here, as by a saved state.

        The texts' usual store is not made until there is something new to keep in it.
        """
        alignment = scope.collection.alignment
        folder = _usual_folder(alignment) if is_usual else scratch_folder()
        path = choice.store or _store_in(folder, alignment, carried)
        self.scope, self.identity, self._carried = scope, uuid4().hex, carried
        self.is_temporary = not (choice.store or is_usual)
        adjudicator = adjudicator_name(choice.author or None)
        self.is_asking = False
        """A question is on show."""
        store = review_store(alignment, path)
        self._is_made = not is_usual or os.path.lexists(store.path)
        log = store.open() if self._is_made else AnswerLog.of(carried)
        adjudicates = (
            choice.adjudicate or (log if log.entries else AnswerLog.of(carried)).is_adjudication
        )
        self.choice = replace(
            choice, store="" if self.is_temporary else path, adjudicate=adjudicates
        )
        corpus = (
            corpus_after(alignment, log, scope.singletons, scope.voters, adjudicate=True)
            if adjudicates
            else ReviewedCorpus(scope.systems, log)
        )
        questioner = questioner_of(corpus, choice.strategy, scope.singletons)
        super().__init__(Session(store, log, questioner))
        if isinstance(questioner, Adjudicator):
            self.session.author = Author(adjudicator, adjudicates=True)
            # Now, as the first screen needs all disputes while it holds the lock.
            questioner.corpus.counts(log)
        self._carry()
        self.editor = Editor(self.session)
        self.format = choose_format(as_corpus(alignment, {}), "")
        self.points: list[ReviewPoint] = []
        self._drawn: ReviewedCorpus | None = None
        self._casts: dict[str, DocumentCast] = {}
        self._held_until = 0.0

    @property
    def is_on_disk(self) -> bool:
        return self._is_made and not self.is_temporary

    @property
    def version(self) -> str:
        """It changes whenever the entities may have."""
        logs = self.session.log, self.questioner.corpus.log
        return " ".join((self.identity, *(str(len(log.entries)) for log in logs)))

    @cached_property
    def _curve(self) -> AnswersCurve:
        scope = self.scope
        return AnswersCurve(scope.systems, Scorer(scope.collection.alignment, scope.singletons))

    def writable(self) -> Session[ReviewQuestioner | Adjudicator]:
        if not self._is_made:
            self.session.log = self.session.store.open()
            self._is_made = True
            self._carry()
        return self.session

    def cast(self, label: str) -> DocumentCast:
        if label not in (corpus := self.questioner.corpus).labels:
            raise CorefError(f"there is no document named {label!r}")
        if label not in self._casts:
            self._casts[label] = DocumentCast(self.editor, label, corpus.aligned(label))
        return self._casts[label]

    def visit(self, label: str, dispute: Span | None) -> None:
        self.cast(label)
        if isinstance(self.questioner, Adjudicator):
            self.questioner.first, self.questioner.revisited = label, dispute
            self.session.start_afresh()

    def exporting_log(self) -> Callable[[Job[Any]], ExportedFile]:
        log, warnings = self._latest_log()
        corpus, names = self.questioner.corpus, [each.name for each in self.scope.lettered]
        if not isinstance(corpus, AdjudicatedCorpus):
            raise CorefError("only an adjudication has a log of decisions")

        def work(job: Job[Any]) -> ExportedFile:
            table = decisions_table(
                corpus.after(log), names, self.scope.singletons, self.scope.rules
            )
            return ExportedFile.of("decisions.csv", format_csv([table]).encode(), warnings)

        return work

    def exporting(self, format_name: str) -> Callable[[Job[Any]], ExportedFile]:
        """The work of writing the corpus, with all the answers that there are now."""
        check_choice("format", format_name, tuple(ONE_FILE_LABELS))
        (log, warnings), alignment = self._latest_log(), self.scope.collection.alignment

        def work(job: Job[Any]) -> ExportedFile:
            corpus = self.questioner.corpus.after(log)
            entities = corpus.entities(self.scope.singletons)
            written = alignment.as_written(as_corpus(alignment, entities, log), format_name)
            stem = "adjudicated" if self.choice.adjudicate else "reviewed"
            name = file_name(stem, format_name, len(written))
            content, _, notes = format_corpus(written, format_name, name)
            return ExportedFile.of(
                name, content, (*warnings, *undecided(corpus), *summarise(notes))
            )

        return work

    def _latest_log(self) -> tuple[AnswerLog, tuple[str, ...]]:
        """With a warning, if the store is out of reach."""
        try:
            if self._is_made:
                self.session.refresh()
        except CorefError as error:
            return self.session.log, (f"It has the answers that this page has seen. {error}",)
        return self.session.log, ()

    def _carry(self) -> None:
        for answer in () if self.session.log.entries else self._carried:
            self.session.answer("", answer)

    def hold_learning(self) -> None:
        """An edit is on its way to the screen."""
        self._held_until = time.monotonic() + _EDIT_SECONDS

    def _wait_for_edit(self) -> None:
        while (seconds := self._held_until - time.monotonic()) > 0:
            time.sleep(seconds)

    def _learn(self, job: Job[Any]) -> None:
        pause.set(self._wait_for_edit)
        if self.is_asking:
            return super()._learn(job)
        seen, casts = self.session.log, dict(self._casts)
        if job.wait(lambda: self.is_asking or self.session.log is not seen, _CALM_SECONDS):
            return None
        with switching_often(), without_collecting():
            if has_learned := self.questioner.learn(seen, casts):
                for label in casts:
                    self.name_entities(label)
        if self._refresh(job) or has_learned:
            job.report(None)
        return None

    def name_entities(self, label: str) -> None:
        """Ahead of a request, which holds the lock."""
        names, corpus = self.editor.names(label), self.questioner.corpus
        for entity in corpus.resolved(label, corpus.log.about(label)):
            names.of(entity)

    def _extend_curves(self) -> bool:
        corpus = self.questioner.corpus
        if corpus is self._drawn or self.scope.lone_list or not isinstance(corpus, ReviewedCorpus):
            return False
        if not self._curve.advance(corpus.log.given):
            self.points, self._drawn = self._curve.up_to(corpus), corpus
        return True


def _usual_folder(alignment: Alignment) -> Path:
    """The current one, unless no store can be there."""
    with suppress(CorefError):
        if not is_protected(store_path("store", alignment.corpora).absolute().parent):
            return Path()
    return Path("~")


def _store_in(folder: Path, alignment: Alignment, carried: Sequence[Answer]) -> str:
    """The same for the same texts, unless it would displace answers that were given elsewhere."""

    def named(*content: object) -> str:
        digest = hashlib.sha256(repr(content).encode()).hexdigest()
        return (folder / f"answers-{digest[:8]}.sqlite").as_posix()

    texts = [(text.label, text.words) for text in texts_of(alignment)]
    if not (carried and expand_home(usual := named(texts)).exists()):
        return named(texts)
    entries = review_store(alignment, usual).inspect().entries
    is_foreign = entries and not {entry.answer for entry in entries}.issuperset(carried)
    return named(texts, carried) if is_foreign else usual

"""A review that is open: its session, its store, and the cast of each document."""

import hashlib
import os
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any
from uuid import uuid4

from corefviz.annotation.answer_log import AnswerLog
from corefviz.annotation.answers import Answer
from corefviz.annotation.editor import Editor
from corefviz.annotation.review.curves import AnswersCurve, Scorer
from corefviz.annotation.review.points import ReviewPoint
from corefviz.annotation.review.questioner import ReviewQuestioner
from corefviz.annotation.review.reviewed_corpus import ReviewedCorpus
from corefviz.annotation.rows import texts_of
from corefviz.annotation.session import Session
from corefviz.annotation.store import store_path
from corefviz.api.reviewing import as_corpus, review_store
from corefviz.app.editing.document_cast import DocumentCast
from corefviz.app.editing.messages import ReviewChoice
from corefviz.app.scratch import scratch_folder
from corefviz.app.selection import Scope
from corefviz.app.ui.answering.answering import ExportedText, LiveSession, switching_often
from corefviz.app.ui.jobs import Job
from corefviz.formats.alignment import Alignment
from corefviz.formats.files.paths import expand_home
from corefviz.formats.files.saving import is_protected
from corefviz.formats.files.writing import choose_format, file_name, format_corpus
from corefviz.formats.registry import ONE_FILE_LABELS
from corefviz.model import CorefError, check_choice, summarise
from corefviz.model.progress import pause
from corefviz.web.messages import without_collecting

_CALM_SECONDS = 1.5
"""While no question is on show, learning waits so long for the person to pause."""
_EDIT_SECONDS = 0.25


class LiveReview(LiveSession[ReviewQuestioner]):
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
        self.choice = ReviewChoice("" if self.is_temporary else path, choice.strategy)
        self.is_asking = False
        """A question is on show."""
        store = review_store(alignment, path)
        self._is_made = not is_usual or os.path.lexists(store.path)
        log = store.open() if self._is_made else AnswerLog.of(carried)
        corpus = ReviewedCorpus(scope.systems, log)
        questioner = ReviewQuestioner(corpus, choice.strategy, scope.singletons)
        super().__init__(Session(store, log, questioner))
        self._carry()
        self.editor = Editor(self.session)
        self.format = choose_format(as_corpus(alignment, {}), "")
        self.points: list[ReviewPoint] = []
        self._curve = AnswersCurve(scope.systems, Scorer(alignment, scope.singletons))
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

    def writable(self) -> Session[ReviewQuestioner]:
        if not self._is_made:
            self.session.log = self.session.store.open()
            self._is_made = True
            self._carry()
        return self.session

    def cast(self, label: str) -> DocumentCast:
        if label not in (outputs := self.questioner.systems.outputs):
            raise CorefError(f"there is no document named {label!r}")
        if label not in self._casts:
            self._casts[label] = DocumentCast(self.editor, label, outputs[label].document)
        return self._casts[label]

    def exporting(self, format_name: str) -> Callable[[Job[Any]], ExportedText]:
        """The work of writing the corpus, with all the answers that there are now."""
        check_choice("format", format_name, tuple(ONE_FILE_LABELS))
        warnings = []
        try:
            if self._is_made:
                self.session.refresh()
        except CorefError as error:
            warnings.append(f"It has the answers that this page has seen. {error}")
        log, alignment = self.session.log, self.scope.collection.alignment

        def work(job: Job[Any]) -> ExportedText:
            entities = ReviewedCorpus(self.questioner.systems, log).entities(self.scope.singletons)
            written = alignment.as_written(as_corpus(alignment, entities, log), format_name)
            name = file_name("reviewed", format_name)
            text, _, notes = format_corpus(written, format_name, name)
            return ExportedText(name, text, (*warnings, *summarise(notes)))

        return work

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
        names = self.editor.names(label)
        for entity in self.questioner.corpus[label].entities:
            names.of(entity)

    def _extend_curves(self) -> bool:
        corpus = self.questioner.corpus
        if corpus is self._drawn or self.scope.lone_list:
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

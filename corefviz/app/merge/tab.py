"""The Merge tab: a trace for each selection, which the page steps through by itself."""

import time
from collections.abc import Iterable, Mapping
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypedDict

import msgspec
from msgspec import field

from corefviz.annotation.answer_log import AnswerLog
from corefviz.app.exports import Exportable
from corefviz.app.merge.exports import merge_exports
from corefviz.app.merge.messages import REVIEWED, MergeMenu, MergeView, merge_menu
from corefviz.app.selection import Merging
from corefviz.app.tab import Host, Tab
from corefviz.app.ui.answering.quotes import QuotedAnswer, quoted_answer
from corefviz.app.ui.channel import request
from corefviz.app.ui.jobs import Job, describe
from corefviz.ensemble.registry import KEYLESS_METHOD, METHODS
from corefviz.ensemble.settings import threshold_scale
from corefviz.ensemble.trace import Trace
from corefviz.figures.merging.replay import Replay
from corefviz.figures.wording import letter
from corefviz.model import CorefError, MatchRules, Span
from corefviz.model.progress import listening
from corefviz.web.messages import Message, without_collecting
from corefviz.web.stepper.messages import (
    Ballot,
    Scores,
    TraceMessage,
    ballot_message,
    scores_message,
    trace_message,
)

_LONG_TEXT_WORDS = 5000
"""Beyond this, the tab says at once what it is merging, and leaves the scores for later."""
_QUIET_SECONDS = 0.5
"""A shorter text is spoken of only after so long."""


class SelectionChanges(TypedDict, total=False):
    collection: int
    document: str
    left_out: list[str]
    weights: dict[str, int | float]
    settings: dict[str, str | int | float]


class Underway(Message):
    """A merge that takes a while."""

    words: int
    warnings: list[str]
    share: float | None
    """That is done, if the method tells."""


class MergeScreen(Message):
    edition: int
    menu: MergeMenu | None = None
    is_computing: bool = False
    underway: Underway | None = None
    trace: TraceMessage | None = None
    error: str = ""
    threshold: float = 0
    scale: str = ""
    """A threshold that is set on this screen holds only while the scale is this one."""
    denials: list[QuotedAnswer] = field(default_factory=list)
    """The answers that keep mentions of this document apart, in reading order."""


class MergeTab(Tab):
    name = "Merge"
    view_type = MergeView
    _screen: MergeScreen

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        merging = self._merging = self.workspace.merging
        self._job: Job[Any] | None = None
        self._scoring: Job[Scores] | None = None
        if _long_text(merging) or _warnings(merging):
            self._start()
        else:
            self._keep(*_traced(merging))

    def screen(self) -> MergeScreen:
        merging = self.workspace.merging
        threshold = merging.selection.settings["threshold"]
        return msgspec.structs.replace(self._screen, threshold=threshold, scale=_scale(merging))

    def replay(self) -> Replay | None:
        """What is on screen, at the slider's threshold and with the systems' letters."""
        if not (replay := self.workspace.replay):
            return None
        threshold = self._merging.selection.settings["threshold"]
        trace = replace(replay.trace, settings=replace(replay.trace.settings, threshold=threshold))
        return replace(replay, trace=trace, letters=tuple(map(letter, self._merging.voters)))

    def follow(self) -> None:
        earlier, self._merging = self._merging, self.workspace.merging
        if earlier != self._merging:
            self._start()

    @request
    def choose(self, edition: int, changes: SelectionChanges) -> None:
        chosen: dict[str, Any] = dict(changes)
        MatchRules.among(changes.get("settings", {}))
        if changes.get("settings", {}).get("method") == REVIEWED:
            chosen |= {"settings": {"method": KEYLESS_METHOD}, "is_reviewed": True}
        self.workspace.select(edition, **chosen)

    @request
    def catch_up(self) -> None:
        """With a review's answers."""
        self.follow()

    @request
    def set_threshold(self, threshold: int | float, scale: str) -> None:
        """It needs no new screen, as one trace serves every threshold."""
        merging = self._merging
        if scale == _scale(merging):
            selection = merging.selection.changed(settings={"threshold": threshold})
            self._merging = replace(merging, selection=selection)
            self.workspace.select(merging.edition, settings={"threshold": threshold})

    @request
    def ballot(self, step: int, one: int, other: int) -> Job[Ballot] | None:
        if (trace := self._trace) is None:
            return None
        return self.jobs.start(lambda _: ballot_message(trace, step, one, other))

    @request
    def scores(self) -> Job[Scores] | None:
        """Those that the trace came without. They are computed once."""
        trace, told = self._trace, self._screen.trace
        if not self._scoring and trace and told and told.gold and not told.gold.curve:
            key = self._merging.document.key or ()
            work = without_collecting()(lambda _: scores_message(trace, key))
            self._scoring = self.jobs.start(work)
        return self._scoring

    @request
    def prepare(self) -> None:
        """The first screen is up and steps by itself, so the other documents can be made."""
        collections = self._merging.collections
        self.jobs.start(lambda _: [each.alignment for each in collections], topic=self.prepare)

    def exports(self, view: MergeView) -> Iterable[Exportable]:
        return merge_exports(self._merging, view, self.replay(), self.workspace.shown == "demo")

    def summary(self, view: MergeView) -> str:
        return "" if view.step is None else f"Step {view.step:,}"

    @classmethod
    def check(cls, view: MergeView, work: Any, merging: Merging) -> None:
        if not merging.refusal:
            view.check_words(len(merging.document.text.words))
        # Another numpy may learn a little otherwise, which must not lock anyone out.
        may_vary = METHODS[merging.selection.settings["method"]].varies_with_libraries
        if not view.step or merging.refusal or may_vary:
            return
        try:
            trace = merging.trace()
        except CorefError:
            # Settings that were refused reopen beside their message.
            return
        Replay(merging.document.text, trace, None, ()).check_step(view.step)

    def _start(self) -> None:
        merging = self._merging

        def work(job: Job[Any]) -> tuple[MergeScreen, Trace | None]:
            start, warnings = time.monotonic(), list[str]()

            def show_progress(share: float | None = None) -> None:
                menu = self._screen.menu or merge_menu(merging)
                underway = Underway(len(merging.document.text.words), warnings, share)
                with job.commit():
                    self._screen = MergeScreen(merging.edition, menu, True, underway)
                    self.redraw_soon()

            def progress(share: float) -> None:
                job.check()
                if self._screen.underway or time.monotonic() - start > _QUIET_SECONDS:
                    show_progress(share)

            if _long_text(merging):
                show_progress()
            with listening(progress):
                if warnings := _warnings(merging):
                    show_progress()
                return _traced(merging)

        if self._job:
            self._job.cancel()
        self._show(MergeScreen(merging.edition, is_computing=True))
        # Learning cannot be stopped, so the next job waits for it, unless it is by another method.
        self._job = self.jobs.start(
            work,
            topic=(self, merging.edition, merging.selection.settings["method"]),
            then=lambda traced: self._show(*traced),
            failed=lambda error: self._show(MergeScreen(merging.edition, error=error)),
        )

    def _show(self, screen: MergeScreen, trace: Trace | None = None) -> None:
        self.jobs.cancel(self.redraw_soon)
        self._keep(screen, trace)
        self.redraw()

    def _keep(self, screen: MergeScreen, trace: Trace | None) -> None:
        self._screen, self._trace, self._scoring = screen, trace, None
        self.workspace.replay = None
        if trace:
            document = self._merging.document
            self.workspace.replay = Replay(
                document.text, trace, document.key, (), document.key_text
            )


def _scale(merging: Merging) -> str:
    return f"{merging.edition} {threshold_scale(merging.selection.settings)}"


def _long_text(merging: Merging) -> bool:
    return not merging.refusal and len(merging.document.text.words) > _LONG_TEXT_WORDS


def _warnings(merging: Merging) -> list[str]:
    """A fault here is met again in the trace, which shows it."""
    with suppress(Exception):
        return [] if merging.refusal else merging.ensemble().warnings(merging.document)
    return []


def _traced(merging: Merging) -> tuple[MergeScreen, Trace | None]:
    """After any fault the menu is still there, to choose something else."""
    if merging.refusal:
        return MergeScreen(merging.edition, error=merging.refusal), None
    menu, document = merge_menu(merging), merging.document
    try:
        trace = merging.trace()
        with without_collecting():
            has_scores, names = not _long_text(merging), _given_names(merging, trace)
            message = trace_message(
                document.text, trace, document.key, document.key_text, has_scores, names
            )
    except CancelledError:
        raise
    except Exception as error:
        return MergeScreen(merging.edition, menu, error=describe(error)), None
    return MergeScreen(merging.edition, menu, trace=message, denials=_denials(merging)), trace


def _given_names(merging: Merging, trace: Trace) -> Mapping[Span, str]:
    """A file's name holds for all of its entity, and a person's for the mention that was named."""
    document, selection = merging.document, merging.selection
    log = AnswerLog.of(selection.answers if selection.is_reviewed else ())
    own = log.about(document.labels[0]).names
    if not any(copy and copy.mention_layers.names for copy in document.copies):
        return own
    named = document.annotated(trace.outcome().entities, merging.voters, names=own)
    return named.mention_layers.names


def _denials(merging: Merging) -> list[QuotedAnswer]:
    document, selection = merging.document, merging.selection
    answers = selection.answers if selection.is_reviewed else ()
    own = (a for a in answers if a.rejected and a.question.document == document.labels[0])
    ordered = sorted(own, key=lambda answer: answer.mention)
    return [quoted_answer(document.text, *each) for each in enumerate(ordered, 1)]

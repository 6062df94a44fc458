"""The Merge tab: a trace for each selection, which the page steps through by itself."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, TypedDict

import msgspec
from msgspec import field

from corefviz.dashboard.merge.menu import REVIEWED, MergeMenu, merge_menu
from corefviz.dashboard.merge.offers import merge_offers
from corefviz.dashboard.offers import Offer
from corefviz.dashboard.selection import Merging
from corefviz.dashboard.tab import Count, Host, Tab, View
from corefviz.dashboard.ui.answering.quotes import QuotedAnswer, quoted_answer
from corefviz.dashboard.ui.chart.view import ChartView
from corefviz.dashboard.ui.jobs import Job, describe
from corefviz.dashboard.ui.messages import Message, request, without_collecting
from corefviz.dashboard.ui.stepper.messages import Ballot, TraceMessage
from corefviz.dashboard.ui.stepper.replay import ballot_message, trace_message
from corefviz.ensemble.methods import KEYLESS_METHOD, METHODS
from corefviz.ensemble.settings import threshold_scale
from corefviz.ensemble.trace import Trace
from corefviz.figures.replay import Replay
from corefviz.model import CorefError, MatchRules

_LONG_TEXT_WORDS = 5000
"""Beyond this, the tab says what it is merging before it starts."""


class SelectionChanges(TypedDict, total=False):
    collection: int
    document: str
    left_out: list[str]
    weights: dict[str, int | float]
    settings: dict[str, str | int | float]


class MergeView(View):
    step: Count | None = None
    """By default, the first merge worth a look."""
    predicting: bool = False
    chart: ChartView = field(default_factory=ChartView)


class MergeScreen(Message):
    edition: int
    menu: MergeMenu | None = None
    is_computing: bool = False
    long_text: int = 0
    """The number of words, while a long document is being merged."""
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

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        merging = self._merging = self.workspace.merging
        self._job: Job[Any] | None = None
        if _long_text(merging):
            self._start()
        else:
            self._screen, self._trace = _traced(merging)

    def screen(self) -> MergeScreen:
        merging = self.workspace.merging
        threshold = merging.selection.settings["threshold"]
        return msgspec.structs.replace(self._screen, threshold=threshold, scale=_scale(merging))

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
    def prepare(self) -> None:
        """The first screen is up and steps by itself, so the other documents can be made."""
        collections = self._merging.collections
        self.jobs.start(lambda _: [each.alignment for each in collections], topic=self.prepare)

    def offers(self, view: MergeView) -> Iterable[Offer]:
        return merge_offers(self._merging, view.step or 0, self._trace, view.chart.hidden)

    def summary(self, view: MergeView) -> str:
        return "" if view.step is None else f"Step {view.step:,}"

    @classmethod
    def check(cls, view: MergeView, work: Any, merging: Merging) -> None:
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
            if words := _long_text(merging):
                menu = merge_menu(merging.collections, merging.selection)
                with job.commit():
                    self._show(MergeScreen(merging.edition, menu, True, words))
            return _traced(merging)

        if self._job:
            self._job.cancel()
        self._show(MergeScreen(merging.edition, is_computing=True))
        # A search cannot be stopped, so the next waits for it, unless it is by another method.
        self._job = self.jobs.start(
            work,
            topic=(self, merging.edition, merging.selection.settings["method"]),
            then=lambda traced: self._show(*traced),
            failed=lambda error: self._show(MergeScreen(merging.edition, error=error)),
        )

    def _show(self, screen: MergeScreen, trace: Trace | None = None) -> None:
        self._screen, self._trace = screen, trace
        self.redraw()


def _scale(merging: Merging) -> str:
    return f"{merging.edition} {threshold_scale(merging.selection.settings)}"


def _long_text(merging: Merging) -> int:
    words = 0 if merging.refusal else len(merging.document.text.words)
    return words if words > _LONG_TEXT_WORDS else 0


def _traced(merging: Merging) -> tuple[MergeScreen, Trace | None]:
    """After any fault the menu is still there, to choose something else."""
    if merging.refusal:
        return MergeScreen(merging.edition, error=merging.refusal), None
    menu, document = merge_menu(merging.collections, merging.selection), merging.document
    try:
        trace = merging.trace()
        with without_collecting():
            message = trace_message(document.text, trace, document.key, document.key_text)
    except Exception as error:
        return MergeScreen(merging.edition, menu, error=describe(error)), None
    return MergeScreen(merging.edition, menu, trace=message, denials=_denials(merging)), trace


def _denials(merging: Merging) -> list[QuotedAnswer]:
    document, selection = merging.document, merging.selection
    answers = selection.answers if selection.is_reviewed else ()
    own = (a for a in answers if a.rejected and a.question.document == document.labels[0])
    ordered = sorted(own, key=lambda answer: answer.mention)
    return [quoted_answer(document.text, *each) for each in enumerate(ordered, 1)]

"""The Teach tab: how the scores work, and breaking the ensemble."""

from collections.abc import Iterable
from typing import Literal

from msgspec import field

from corefviz.app.exports import Drawing, Exportable, ExportTask
from corefviz.app.selection import Merging
from corefviz.app.tab import Host, Tab, View
from corefviz.app.teach.break_lesson import (
    BreakTrials,
    break_screen,
    break_table,
    lesson_documents,
)
from corefviz.app.ui.channel import request
from corefviz.app.ui.jobs import Job
from corefviz.datasets import metric_examples
from corefviz.experiments.intruders import Intruder, IntruderKind
from corefviz.figures import metrics
from corefviz.figures.tables.table import Table
from corefviz.figures.views import FIGURES, TABLES
from corefviz.figures.wording import counted
from corefviz.metrics.explanation import explain
from corefviz.metrics.scores import signature
from corefviz.model import CorefError, Singletons, Span
from corefviz.state.schema import Count, Stored
from corefviz.web.chart.messages import ChartView
from corefviz.web.messages import Message
from corefviz.web.teach.breaking import MOST_INTRUDERS, BreakScreen
from corefviz.web.teach.metric_lesson import (
    Explained,
    ExplainedStep,
    Presets,
    distinct_mentions,
    explain_step,
    explained,
    presets,
)


class Grouped(View):
    """Each mention's entity on each side, or -1."""

    key: tuple[int, ...] = ()
    response: tuple[int, ...] = ()


class TeachView(View):
    lesson: str = ""
    example: Count | Literal["step"] = 0
    """One of the presets, or the Merge tab's step."""
    singletons: Singletons | None = None
    """If not the example's own."""
    moves: tuple[Grouped, ...] = ()
    """What each of the student's moves has made of the preset."""
    against: str = "gold"
    """What the step is scored against, if not a system's letter."""
    threshold: int = 0
    """The student's own, in breaking the ensemble."""
    sweep: ChartView = field(default_factory=ChartView)


class StoredIntruder(Stored):
    kind: Literal["clone", "random", "apart", "lump"]
    original: Count
    number: Count


class StoredBreaking(Stored):
    singletons: Literal["keep", "drop"]
    intruders: tuple[StoredIntruder, ...]


class TeachScreen(Message):
    edition: int
    breaking: BreakScreen | None
    error: str


class TeachTab(Tab):
    name = "Teach"
    view_type, work_type = TeachView, StoredBreaking

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.breaking: BreakTrials | None = None
        self._edition, self._error = self.workspace.merging.edition, ""

    def screen(self) -> TeachScreen:
        return TeachScreen(
            self._edition, break_screen(self.breaking) if self.breaking else None, self._error
        )

    def follow(self) -> None:
        """Other data starts afresh. Another way of matching keeps the added voters."""
        merging, old = self.workspace.merging, self.breaking
        if self._edition != merging.edition:
            self.jobs.cancel(self)
            self._edition, self.breaking = merging.edition, None
            self.redraw()
        elif old and old.merging.selection.rules != merging.selection.rules:
            self.jobs.cancel(self)
            self.breaking = BreakTrials(merging, old.singletons, old.intruders)
            self.redraw()

    @request
    def presets(self) -> Presets:
        return presets(metric_examples.passage(), metric_examples.KEY, metric_examples.PRESETS)

    @request
    def explain(
        self,
        mentions: list[Span],
        now: Grouped,
        before: Grouped,
        singletons: Singletons,
        twins: bool,
        focus: list[int],
    ) -> Job[Explained]:
        mentions = distinct_mentions(mentions)

        def work(_: Job[Explained]) -> Explained:
            present, earlier = (
                explain(
                    metric_examples.partition_of(mentions, each.key),
                    metric_examples.partition_of(mentions, each.response),
                    singletons,
                    twins,
                )
                for each in (now, before)
            )
            return explained(present, earlier, mentions, focus)

        return self.jobs.start(work)

    @request
    def explain_step(
        self, now: list[int], before: list[int], singletons: Singletons, focus: list[int]
    ) -> Job[ExplainedStep] | None:
        """Against the key. There is no answer about a trace that has been replaced."""
        replay = self.workspace.replay
        if not replay or len(now) != len(replay.trace.mentions) + len(replay.missed):
            return None
        return self.jobs.start(lambda _: explain_step(replay, now, before, singletons, focus))

    @request
    def begin_breaking(self) -> None:
        """Nothing runs before this."""
        merging = self.workspace.merging
        singletons = merging.selection.settings["singletons"]
        self.breaking = self.breaking or BreakTrials(merging, singletons)
        self._go_on()

    @request
    def add_intruder(self, kind: IntruderKind, original: int = 0) -> None:
        if self.breaking:
            self.breaking.add(kind, original)
            self._go_on()

    @request
    def remove_intruders(self, intruders: list[Intruder]) -> None:
        if breaking := self.breaking:
            breaking.intruders = tuple(i for i in breaking.intruders if i not in intruders)
            self._go_on()

    @request
    def break_with(self, singletons: Singletons) -> None:
        if self.breaking:
            self.breaking.singletons = singletons
            self._go_on()

    def exports(self, view: TeachView) -> Iterable[Exportable]:
        breaking = self.breaking

        def prepare(task: ExportTask) -> Table:
            assert breaking
            with task.job.commit():
                self._go_on()
            task.job.wait(lambda: not self.jobs.running(self))
            if breaking.awaited:
                raise CorefError(self._error or "The data has changed. Open this dialog again.")
            return break_table(breaking, view.threshold)

        obstacle = "" if breaking else "Open the lesson “Break the ensemble” first."
        is_awaited = bool(breaking and breaking.awaited)
        exportables = [
            _scores_figure(view),
            Exportable("breaking", "Break the ensemble", TABLES, prepare, obstacle, (), is_awaited),
        ]
        # The dialog opens on the first.
        return exportables if view.lesson == "scores" else exportables[::-1]

    def save(self) -> StoredBreaking | None:
        if not self.breaking:
            return None
        intruders = (StoredIntruder(**vars(each)) for each in self.breaking.intruders)
        return StoredBreaking(self.breaking.singletons, tuple(intruders))

    def summary(self, view: TeachView) -> str:
        moves, added = len(view.moves), len(self.breaking.intruders if self.breaking else ())
        told = f"Its lesson, {counted(moves, 'move')} and {counted(added, 'added voter')}"
        return told if moves or added else ""

    @classmethod
    def check(cls, view: TeachView, work: StoredBreaking | None, merging: Merging) -> None:
        if view.example != "step" and view.example >= len(metric_examples.PRESETS):
            raise CorefError(f"there is no example {view.example}")
        count = len(metric_examples.passage().mentions)
        for side in (side for move in view.moves for side in (move.key, move.response)):
            if len(side) != count or not all(-1 <= entity < count for entity in side):
                raise CorefError(f"a move must put each of {count} mentions in one entity or none")
        if work and work.intruders:
            voters = len(lesson_documents(merging)[1].system_names)
            if len(work.intruders) > MOST_INTRUDERS:
                raise CorefError(f"at most {MOST_INTRUDERS} voters can be added")
            if any(each.original >= voters for each in work.intruders):
                raise CorefError(f"a clone must be of one of the {voters} systems")

    def restore(self, work: StoredBreaking | None) -> None:
        if work:
            intruders = tuple(Intruder(i.kind, i.original, i.number) for i in work.intruders)
            self.breaking = BreakTrials(self.workspace.merging, work.singletons, intruders)

    def _go_on(self) -> None:
        if self.breaking and self.breaking.awaited and not self.jobs.running(self):
            self._error = ""
            work = self.breaking.work
            self.jobs.start(
                work, topic=self, then=self._ended, failed=self._fail, changed=self.redraw
            )
        self.redraw()

    def _ended(self, _: None) -> None:
        """A request may have come since the job last looked."""
        if self.breaking and self.breaking.awaited:
            self.jobs.cancel(self)
            self._go_on()

    def _fail(self, error: str) -> None:
        self._error = error


def _scores_figure(view: TeachView) -> Exportable:
    def prepare(_: ExportTask) -> Drawing:
        assert view.example != "step"
        text, preset = metric_examples.passage(), [*metric_examples.PRESETS.values()][view.example]
        if view.moves:
            name, sides = "Your grouping", [view.moves[-1].key, view.moves[-1].response]
        else:
            given = metric_examples.KEY, preset.response
            name, sides = preset.title, [tuple(metric_examples.groups(side)) for side in given]
        key, response = (metric_examples.partition_of(text.mentions, side) for side in sides)
        policy = view.singletons or "keep"
        signed = signature(singletons=policy)
        return Drawing("metrics", metrics.Explained(text, key, response, policy, name, signed))

    obstacle = "Pick one of the lesson's examples first." * (view.example == "step")
    return Exportable("metrics", "How the scores work", FIGURES, prepare, obstacle)

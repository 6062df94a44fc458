"""The Review tab. It does nothing until the page asks, and then follows the Merge tab's systems."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated, Any

from msgspec import Meta, field

from corefviz.annotation.answers import Answer, Kind, Question
from corefviz.annotation.review.points import DEFAULT_STRATEGY
from corefviz.app.exports import Exportable
from corefviz.app.review.curves import SimulatedCurves, review_exports
from corefviz.app.review.messages import Excerpt, ReviewChoice, ReviewScreen
from corefviz.app.selection import Merging, Scope
from corefviz.app.tab import Host, Tab, View
from corefviz.app.ui.answering.answering import Answering, ExportedText, WriteResult
from corefviz.app.ui.channel import request
from corefviz.app.ui.jobs import Job
from corefviz.figures.wording import counted
from corefviz.formats.registry import ONE_FILE_LABELS
from corefviz.model import CorefError, Span, check_choice
from corefviz.web.chart.messages import ChartView

if TYPE_CHECKING:
    from corefviz.app.review.reviewing import Reviewing

_PAUSE_WHILE_ASKING = 0.25
"""A screen of what was learned would hold up the next question of a quick person."""


class ReviewView(View):
    format: str = ""
    """To export as, if not that of the files."""
    chart: ChartView = field(default_factory=ChartView)


class ReviewTab(Tab, Answering["Reviewing"]):
    name = "Review"
    view_type, work_type = ReviewView, ReviewChoice
    without_session = "choose where to keep the answers first"
    live: "Reviewing | None"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.choice = ReviewChoice("", DEFAULT_STRATEGY)
        self.is_chosen = False
        """By the user. Until then, only the demo is reviewed, in a temporary store."""
        self._curves: SimulatedCurves | None = None
        self._scope = self.workspace.merging.scope
        self._is_begun = False
        self._answered: set[str] = set()
        """The titles of the collections whose review goes on, unasked, when they come back."""

    def screen(self) -> ReviewScreen:
        reviewing, curves = self.live, self._curves
        return ReviewScreen(
            _strategies() if self._is_begun else (),
            ONE_FILE_LABELS,
            self.refusal if self._scope else self.workspace.merging.refusal,
            self._scope is not None,
            self.choice,
            sum(answer.counts for answer in self.workspace.merging.selection.answers),
            self._is_begun,
            not self._is_begun or self.jobs.running(self.choose) is not None,
            reviewing.screen() if reviewing else None,
            curves.screen(reviewing) if curves else None,
        )

    def follow(self) -> None:
        if self._scope != (scope := self.workspace.merging.scope):
            for topic in (self.choose, self.live, self.simulate):
                self.jobs.cancel(topic)
            self._scope, self.live, self._curves = scope, None, None
            self.refusal, self._is_begun = "", False
            self.redraw()

    @request
    def begin(self) -> Job[None] | None:
        """The user's own files wait for a store of the user's choosing."""
        job, scope, self._is_begun = self.jobs.running(self.choose), self._scope, True
        if scope and not (job or self.live or self.refusal):
            is_demo = self.workspace.shown == "demo"
            if self.is_chosen or (is_demo and not self.choice.store):
                job = self._open(scope, self.choice)
        self.redraw()
        return job

    @request
    def choose(self, choice: ReviewChoice) -> Job[None]:
        if not self._scope:
            raise CorefError(self.workspace.merging.refusal)
        return self._open(self._scope, ReviewChoice(choice.store.strip(), choice.strategy))

    @request
    def simulate(self) -> None:
        """The curves are on show."""
        if self._curves or not (scope := self._scope):
            return
        if scope.collection.title in self._answered:
            self.begin()
        document = self.workspace.merging.selection.document
        documents = scope.collection.holding(document).alignment.documents
        run = self._curves = SimulatedCurves(scope, any(d.key is not None for d in documents))
        if run.is_running:
            self.jobs.start(
                run.work,
                topic=self.simulate,
                then=run.end,
                failed=run.end,
                changed=self.redraw_soon,
            )
        self.redraw()

    @request
    def answer(
        self,
        tab: str,
        retracts: list[int],
        question: Question,
        kind: Kind,
        coreferent: list[Span],
        boundary: Span | None,
    ) -> WriteResult:
        """The page names the question that it showed, so the answer can meet no other."""
        # A candidate may have been both ticked and pointed at, or be the true boundary.
        others = [span for span in dict.fromkeys(coreferent) if span != boundary]
        answer = {
            "links": question.linking(others, boundary),
            "not a mention": Answer(question, kind, question.mention),
            "skip": Answer(question, kind),
            "apart": Answer(question, kind, rejected=question.offered),
        }[kind]
        return self._write(lambda session: session.answer(tab, answer, retracts))

    @request
    def excerpt(self, question: Question, reach: Annotated[int, Meta(ge=1, le=1000)]) -> Excerpt:
        return self._live.excerpt(question, reach)

    @request
    def export(self, format_name: str) -> Job[ExportedText]:
        reviewing = self._live
        notes = []
        try:
            reviewing.session.refresh()
        except CorefError as error:
            notes.append(f"It has the answers that this page has seen. {error}")
        log = reviewing.session.log
        return self.jobs.start(lambda _: reviewing.exported(log, format_name, notes))

    def redraw(self) -> None:
        """Whatever changes the answers ends here."""
        if self.live and self.live.scope.is_on(self.workspace.merging):
            self.workspace.set_answers(answers := tuple(self.live.session.log.distinct))
            self._answered.update([self.live.scope.collection.title] if answers else ())
        is_asking = self.live and self.live.session.question
        self.shortest_pause = _PAUSE_WHILE_ASKING if is_asking else Tab.shortest_pause
        super().redraw()

    def exports(self, view: ReviewView) -> Iterable[Exportable]:
        answers = self.workspace.merging.selection.answers
        return review_exports(self._scope, answers, view.chart.hidden) if self._scope else ()

    def save(self) -> ReviewChoice | None:
        return self.choice if self.is_chosen else None

    def summary(self, view: ReviewView) -> str:
        count = len(self.workspace.merging.selection.answers)
        return counted(count, "answer") if count else ""

    def at_stake(self, opening: Job[Any]) -> Iterable[str]:
        if (answers := self.workspace.merging.selection.answers) and not self.choice.store:
            yield f"Discard {counted(len(answers), 'answer')} of a review that has no store."

    @classmethod
    def check(cls, view: ReviewView, work: ReviewChoice | None, merging: Merging) -> None:
        if work:
            check_choice("strategy", work.strategy, _strategies())

    def restore(self, work: ReviewChoice | None) -> None:
        """A store that a file names is opened only once the user has seen its path."""
        self.choice, self.is_chosen = work or ReviewChoice("", DEFAULT_STRATEGY), False
        self._answered.clear()
        self.redraw()

    def _open(self, scope: Scope, choice: ReviewChoice) -> Job[None]:
        carried, is_asked = self.workspace.merging.selection.answers, choice is not self.choice
        is_resumed = scope.collection.title in self._answered

        def work(job: Job[Any]) -> None:
            from corefviz.app.review.reviewing import Reviewing

            check_choice("strategy", choice.strategy, _strategies())
            reviewing = Reviewing(scope, choice, carried)
            with job.commit():
                self.choice = choice
                self.is_chosen |= is_asked
                self._start(reviewing)
                self.redraw()
                if is_resumed and self.workspace.merging.selection.answers != carried:
                    self.workspace.notify()

        def refuse(error: str) -> None:
            self.refusal = "" if self.live else error

        return self.jobs.start(work, topic=self.choose, failed=refuse, changed=self.redraw)


def _strategies() -> tuple[str, ...]:
    """Like all that a review computes with, they take a second to import."""
    from corefviz.annotation.review.strategies import STRATEGIES

    return tuple(STRATEGIES)

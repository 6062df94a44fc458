"""The Review tab: the shared review's questions, and curves of what answers are worth."""

from collections.abc import Iterable
from typing import Annotated, Any

from msgspec import Meta, field

from corefviz.annotation.answers import Answer, Kind, Question
from corefviz.annotation.session import Questioner, Session
from corefviz.app.editing.editing import Editing
from corefviz.app.editing.messages import EditResult, ReviewChoice
from corefviz.app.editing.shared_review import strategies
from corefviz.app.exports import Exportable
from corefviz.app.review.curves import SimulatedCurves, review_exports
from corefviz.app.review.messages import Excerpt, ReviewScreen, ReviewSessionScreen
from corefviz.app.selection import Merging
from corefviz.app.tab import Host, Tab, View
from corefviz.app.ui.answering.answering import Answering, ExportedFile, WriteResult
from corefviz.app.ui.channel import request
from corefviz.app.ui.jobs import Job
from corefviz.figures.wording import counted
from corefviz.formats.registry import ONE_FILE_LABELS
from corefviz.model import Span, check_choice
from corefviz.web.chart.messages import ChartView

_PAUSE_WHILE_ASKING = 0.25
"""A screen of what was learned would hold up the next question of a quick person."""
_LONE_SYSTEM = (
    "A review asks where systems disagree, so it needs at least two. "
    "The Entities tab can correct one."
)


class ReviewView(View):
    format: str = ""
    """To export as, if not that of the files."""
    chart: ChartView = field(default_factory=ChartView)


class ReviewTab(Tab, Answering, Editing):
    name = "Review"
    view_type, work_type = ReviewView, ReviewChoice

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.review = host.review
        self.review.tabs.append(self)
        self._curves: SimulatedCurves | None = None
        self._scope = self.workspace.merging.scope
        """That of the curves, which are of the demo while the user has only one system."""

    def screen(self) -> ReviewScreen:
        review, curves, is_lone = self.review, self._curves, self.review.is_lone
        live = None if is_lone else review.live
        refusal = review.refusal if review.scope else self.workspace.merging.refusal
        return ReviewScreen(
            strategies() if review.is_begun else (),
            ONE_FILE_LABELS,
            _LONE_SYSTEM if is_lone else refusal,
            review.scope is not None and not is_lone,
            review.choice,
            live.choice.store if live else "",
            sum(answer.counts for answer in review.answers),
            review.is_begun,
            review.is_opening,
            None if is_lone else self._session_screen(),
            curves.screen(live) if curves else None,
        )

    def follow(self) -> None:
        if self._scope != (scope := self.workspace.merging.scope):
            self.jobs.cancel(self.simulate)
            self._scope, self._curves = scope, None
            self.redraw()

    @request
    def begin(self) -> Job[None] | None:
        job = self.review.begin()
        self.review.ask(True)
        self.redraw()
        return job

    @request
    def simulate(self) -> None:
        """The curves are on show."""
        if self._curves or not (scope := self._scope):
            return
        self.review.resume()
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
        written = self._write(lambda session: session.answer(tab, answer, retracts))
        if self.review.opened.choice.adjudicate and not written.contradiction:
            self.visit(question.document, None)
        return written

    @request
    def visit(self, document: str, mention: Span | None) -> None:
        """An adjudication goes on in this document, with this dispute or its first."""
        self.review.opened.visit(document, mention)
        self.redraw()

    @request
    def accept_majority(self, tab: str, document: str) -> EditResult:
        result = self._edit(lambda editor: editor.accept_majority(tab, document))
        self.visit(document, None)
        return result

    @request
    def export_log(self) -> Job[ExportedFile]:
        return self.jobs.start(self.review.opened.exporting_log())

    @request
    def excerpt(self, question: Question, reach: Annotated[int, Meta(ge=1, le=1000)]) -> Excerpt:
        from corefviz.app.review.excerpt import excerpt_of

        return excerpt_of(self.review.opened, question, reach)

    def redraw(self) -> None:
        self.review.publish()
        is_asking = (live := self.review.live) and live.session.question
        self.shortest_pause = _PAUSE_WHILE_ASKING if is_asking else Tab.shortest_pause
        super().redraw()

    def exports(self, view: ReviewView) -> Iterable[Exportable]:
        selection = self.workspace.merging.selection
        answers = () if selection.is_adjudicated else selection.answers
        return review_exports(self._scope, answers, view.chart.hidden) if self._scope else ()

    def save(self) -> ReviewChoice | None:
        return self.review.kept

    def summary(self, view: ReviewView) -> str:
        count = len(self.workspace.merging.selection.answers)
        return counted(count, "answer") if count else ""

    def at_stake(self, opening: Job[Any]) -> Iterable[str]:
        kept = self.review.kept or self.review.choice
        if (answers := self.review.answers) and not kept.store:
            yield f"Discard {counted(len(answers), 'answer')} of a review that has no store."

    @classmethod
    def check(cls, view: ReviewView, work: ReviewChoice | None, merging: Merging) -> None:
        if work:
            check_choice("strategy", work.strategy, strategies())

    def restore(self, work: ReviewChoice | None) -> None:
        self.review.restore(work)
        self.redraw()

    def _writable(self) -> Session[Questioner]:
        return self.review.opened.writable()

    def _session_screen(self) -> ReviewSessionScreen | None:
        """The form comes first, unless there is a store that the user knows of."""
        live = self.review.live
        if not (live and (live.is_temporary or live.is_on_disk)):
            return None
        from corefviz.app.review.session_screen import session_screen

        return session_screen(live)

"""The Entities tab. The page is sent a text once, and after that only the entities that change."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from corefviz.app.editing.editing import Editing
from corefviz.app.editing.messages import Mention
from corefviz.app.entities.messages import (
    CastNews,
    EntitiesScreen,
    EntitiesSession,
    Profile,
    SuggestedEdit,
    WholeText,
)
from corefviz.app.exports import Exportable
from corefviz.app.tab import Host, Tab, View
from corefviz.app.ui.answering.answering import switching_often
from corefviz.app.ui.channel import request
from corefviz.app.ui.jobs import Job
from corefviz.figures.wording import counted
from corefviz.formats.registry import ONE_FILE_LABELS
from corefviz.model import CorefError
from corefviz.state.records import answer_record, read_answers
from corefviz.state.schema import LoneEdits
from corefviz.web.messages import without_collecting

Report = TypeVar("Report")


class EntitiesView(View):
    document: str = ""
    mention: Mention | None = None
    """Of the chosen entity."""
    token: int = 0
    """The first in view."""
    format: str = ""
    """To export as, if not that of the files."""


class EntitiesTab(Tab, Editing):
    name = "Entities"
    view_type, work_type = EntitiesView, LoneEdits

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.review = host.review
        self.review.tabs.append(self)

    def screen(self) -> EntitiesScreen:
        review, merging, session = self.review, self.workspace.merging, None
        if live := review.live:
            session = EntitiesSession(
                live.identity,
                live.version,
                list(live.questioner.corpus.labels),
                merging.selection.document or "",
                live.scope.lettered,
                str(live.session.store.path.absolute()),
                live.is_temporary,
                live.format,
                live.failure,
            )
        return EntitiesScreen(
            ONE_FILE_LABELS,
            review.refusal if review.scope else merging.refusal,
            review.scope is not None,
            review.choice,
            review.is_begun,
            review.is_opening,
            session,
        )

    @request
    def begin(self) -> Job[None] | None:
        job = self.review.begin()
        self.review.ask(False)
        self.redraw()
        return job

    @request
    def leave(self) -> None:
        self.review.ask(not self.review.is_lone)

    @request
    def text(self, document: str) -> Job[WholeText]:
        from corefviz.app.entities.reports import whole_text

        live = self.review.opened
        cast = live.cast(document)

        def work() -> WholeText:
            live.name_entities(document)
            return whole_text(cast)

        return self._report(self.text, work)

    @request
    def cast(self, document: str, identity: str, known: list[int]) -> CastNews | None:
        """`known` has the numbers of the entities that the page got from that session."""
        from corefviz.app.entities.reports import news

        live = self.review.live
        if not live or live.identity != identity:
            return None
        return news(live.cast(document).now(), known, live.version)

    @request
    def profile(self, document: str, number: int) -> Job[Profile] | None:
        from corefviz.app.entities.reports import profile_of

        cast = self.review.opened.cast(document)
        state = cast.now()
        member = next((each for each in state.members if each.number == number), None)
        return member and self._report(self.profile, lambda: profile_of(cast, state, member))

    @request
    def suggest(self, document: str) -> Job[list[SuggestedEdit]]:
        from corefviz.app.entities.reports import suggested_edits

        cast = self.review.opened.cast(document)
        state = cast.now()
        return self._report(self.suggest, lambda: suggested_edits(cast, state))

    def exports(self, view: EntitiesView) -> Iterable[Exportable]:
        live = self.review.live
        if not live or view.document not in live.questioner.corpus.labels:
            return ()
        from corefviz.app.entities.exports import cast_exports

        return cast_exports(live, view.document)

    def save(self) -> LoneEdits | None:
        answers = self.review.lone_answers
        return LoneEdits(tuple(map(answer_record, answers))) if answers else None

    def summary(self, view: EntitiesView) -> str:
        count = len(self.review.lone_answers)
        return counted(count, "edit") if count else ""

    def restore(self, work: LoneEdits | None) -> None:
        if work and (scope := self.review.scope) and scope.lone_list:
            try:
                self.review.lone_answers = read_answers(work.answers, scope.collection.alignment)
            except CorefError as error:
                self.review.refusal = f"The saved state's edits are damaged: {error}"
        self.redraw()

    def _report(self, topic: object, make: Callable[[], Report]) -> Job[Report]:
        def work(_: Job[Any]) -> Report:
            with switching_often(), without_collecting():
                return make()

        return self.jobs.start(work, topic=topic)

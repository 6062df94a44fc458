"""The one review of a dashboard. It does nothing until a tab asks, and then follows the systems."""

import re
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from corefviz.annotation.answers import Answer
from corefviz.annotation.review.points import DEFAULT_STRATEGY
from corefviz.app.editing.messages import ReviewChoice
from corefviz.app.selection import Scope, lone_scope
from corefviz.app.ui.channel import Component
from corefviz.app.ui.jobs import Job
from corefviz.app.workspace import Workspace
from corefviz.model import CorefError, check_choice
from corefviz.web.messages import without_collecting

if TYPE_CHECKING:
    from corefviz.app.editing.live_review import LiveReview

_USUAL_STORE = re.compile(r"(~/)?answers-[0-9a-f]{8}\.sqlite")


class SharedReview:
    """Until the user chooses a store, the demo has a temporary one and other texts their usual."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.jobs = workspace, workspace.jobs
        self.scope = self._wanted_scope()
        self.choice = ReviewChoice("", DEFAULT_STRATEGY)
        self.is_chosen = False
        """By the user, who has thus seen the path."""
        self.is_begun = False
        """For these systems."""
        self.live: LiveReview | None = None
        self.refusal = ""
        """Why no session could be opened."""
        self.lone_answers: tuple[Answer, ...] = ()
        """A lone system is not merged, so the selection does not have its answers."""
        self.tabs: list[Component] = []
        self._is_asking = True
        self._answered: set[str] = set()
        """The titles of the collections whose review goes on, unasked, when they come back."""
        workspace.observers.append(self._follow)

    @property
    def opened(self) -> "LiveReview":
        if not self.live:
            raise CorefError("choose where to keep the answers first")
        return self.live

    @property
    def is_opening(self) -> bool:
        return not self.is_begun or self.jobs.running(self) is not None

    @property
    def is_lone(self) -> bool:
        """There is just one system, which can be edited but not asked about."""
        return bool(self.scope and self.scope.lone_list)

    @property
    def answers(self) -> tuple[Answer, ...]:
        return self.lone_answers if self.is_lone else self.workspace.merging.selection.answers

    @property
    def kept(self) -> ReviewChoice | None:
        """Where the answers are, if that is worth saving."""
        if self.is_chosen:
            return replace(self.choice, author="")
        return self.live.choice if self.live and self.live.is_on_disk else None

    def begin(self) -> Job[None] | None:
        """A store that a file names is opened only once the user has seen its path."""
        job, self.is_begun = self.jobs.running(self), True
        is_due = self.scope and not (job or self.live or self.refusal)
        if is_due and (self.is_chosen or not self.choice.store):
            job = self._open(self.choice, self.is_chosen)
        return job

    def ask(self, is_asking: bool) -> None:
        """Whether the open tab shows questions, which makes learning urgent."""
        self._is_asking = is_asking
        if self.live:
            self.live.is_asking = is_asking

    def resume(self) -> None:
        if self.scope and self.scope.collection.title in self._answered:
            self.begin()

    def choose(self, choice: ReviewChoice) -> Job[None]:
        return self._open(replace(choice, store=choice.store.strip()), True)

    def restore(self, choice: ReviewChoice | None) -> None:
        choice = choice or ReviewChoice("", DEFAULT_STRATEGY)
        store = "" if _USUAL_STORE.fullmatch(choice.store) else choice.store
        self.choice, self.is_chosen = replace(choice, store=store, author=""), False
        self._answered.clear()

    def publish(self) -> None:
        """Whatever changes the answers ends here."""
        if not (live := self.live):
            return
        answers = tuple(live.session.log.distinct)
        if live.scope.lone_list:
            self.lone_answers = answers
        elif live.scope.is_on(self.workspace.merging):
            self.workspace.set_answers(answers)
            self._answered.update([live.scope.collection.title] if answers else ())

    def _wanted_scope(self) -> Scope | None:
        merging = self.workspace.merging
        return lone_scope(merging, self.workspace.checked) or merging.scope

    def _follow(self) -> None:
        if self.scope != (scope := self._wanted_scope()):
            for topic in (self, self.live):
                self.jobs.cancel(topic)
            self.scope, self.live, self.lone_answers = scope, None, ()
            self.refusal, self.is_begun = "", False
            self._redraw()

    def _open(self, choice: ReviewChoice, is_chosen: bool) -> Job[None]:
        if not (scope := self.scope):
            raise CorefError(self.workspace.merging.refusal)
        carried, is_resumed = self.answers, scope.collection.title in self._answered
        if self.live and self.live.choice.adjudicate and not choice.adjudicate:
            carried = ()
        is_demo = self.workspace.shown == "demo" and not scope.lone_list

        @without_collecting()
        def work(job: Job[Any]) -> None:
            from corefviz.app.editing.live_review import LiveReview

            check_choice("strategy", choice.strategy, strategies())
            live = LiveReview(scope, choice, carried, is_usual=not (is_chosen or is_demo))
            with job.commit():
                self.jobs.cancel(self.live)
                self.live, self.refusal = live, ""
                self.choice = replace(choice, adjudicate=live.choice.adjudicate)
                self.is_chosen = is_chosen
                self.ask(self._is_asking)
                live.start(self.jobs, self._learned)
                self.publish()
                if is_resumed and self.answers != carried:
                    self.workspace.notify()

        def refuse(error: str) -> None:
            self.refusal = "" if self.live else error

        return self.jobs.start(work, topic=self, failed=refuse, changed=self._redraw)

    def _learned(self) -> None:
        self.publish()
        for tab in self.tabs:
            tab.redraw_soon()

    def _redraw(self) -> None:
        for tab in self.tabs:
            tab.redraw()


def strategies() -> tuple[str, ...]:
    """Like all that a review computes with, they take a second to import."""
    from corefviz.annotation.review.strategies import STRATEGIES

    return tuple(STRATEGIES)

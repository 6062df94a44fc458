"""The one owner of the inputs and the selection. Tabs change them here, and observe them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from corefviz.active.trace import Round
from corefviz.annotation.answers import Answer
from corefviz.annotation.rows import carried_over, texts_of
from corefviz.app.selection import (
    Collection,
    Merging,
    Selection,
    demo_collections,
    demo_selection,
    own_collection,
    scoring_among,
)
from corefviz.app.ui.jobs import Job, Jobs
from corefviz.ensemble.registry import KEYLESS_METHOD, SAVABLE_METHOD
from corefviz.figures.merging.replay import Replay
from corefviz.model import Corpus
from corefviz.state.inputs import Checked, Inputs, check

Shown = Literal["list", "earlier", "demo", "nothing"]
"""What is being merged: the list of inputs, an earlier list, the demo, or nothing."""


@dataclass(frozen=True, eq=False)
class SharedCurves:
    """Learning curves that one tab makes, for others to compare with."""

    rounds: Sequence[Round]
    """They grow while it runs."""
    test_key: Callable[[], Corpus | None]
    """What they were scored on. Reading it can be slow."""


class Workspace:
    """Merging follows the list of inputs, but only ever to data that can be merged."""

    def __init__(self, checked: Checked, merging: Merging, errors: Sequence[str] = ()) -> None:
        self.jobs = Jobs()
        self.inputs = checked.inputs
        self.checked = checked
        """While `is_checking`, of an earlier list."""
        self.merging = merging
        self.shown: Shown = "nothing" if merging.refusal else "demo"
        if self.inputs.items and not merging.refusal:
            self.shown = "list"
        self.errors = tuple(errors)
        """Why inputs could not be read or changed."""
        self.simulation: SharedCurves | None = None
        self.replay: Replay | None = None
        """What the Merge tab steps through, for others to explain."""
        self.observers: list[Callable[[], None]] = []
        self._merged = Inputs() if merging.refusal else self.inputs
        """The list that was last merged."""
        self._set_aside = Selection()
        """While the demo is shown, the settings for the user's list, until that is emptied."""

    @property
    def is_checking(self) -> bool:
        return self.jobs.running(self) is not None

    def notify(self) -> None:
        for observer in self.observers:
            observer()

    def select(self, edition: int, **changes: Any) -> None:
        """Change fields of the selection, unless that was meant for earlier data."""
        if edition == self.merging.edition:
            selection = self.merging.selection.changed(**changes)
            self.merging = replace(self.merging, selection=selection)
            self.notify()

    def set_answers(self, answers: tuple[Answer, ...]) -> None:
        """No observer is told, as merging anew would hold up the next question."""
        self.merging = replace(self.merging, selection=self.merging.selection.answered(answers))

    def set_errors(self, *errors: str) -> None:
        self.errors = errors
        self.notify()

    def add_error(self, error: str) -> None:
        self.set_errors(*self.errors, error)

    def set_inputs(self, inputs: Inputs, to_show: Shown | None = "list") -> None:
        """They are checked in the background, and then `to_show` is merged if it can be."""
        earlier, self.inputs = self.checked, inputs

        def work(job: Job[Any]) -> Checked:
            checked = earlier if inputs is earlier.inputs else check(inputs)
            job.check()
            return checked

        self.jobs.start(
            work,
            topic=self,
            then=lambda checked: self._take(checked, to_show),
            failed=self.add_error,
            changed=self.notify,
        )
        self.notify()

    def restore(self, checked: Checked, shown: Shown, merging: Merging) -> None:
        self.jobs.cancel(self)
        self.inputs, self.checked, self.shown = checked.inputs, checked, shown
        self._merged = checked.inputs if shown == "list" else Inputs()
        self._set_aside = Selection()
        self.merging = replace(merging, edition=self.merging.edition + 1)
        self.set_errors()

    def _take(self, checked: Checked, to_show: Shown | None) -> None:
        if checked is not self.checked and self.shown == "list":
            self.shown = "earlier"
        was_lone, self.checked = self.checked.has_lone_system, checked
        if was_lone and self.shown == "demo":
            self._set_aside = _scored_as(self._set_aside, self.merging.selection)
        if to_show and not checked.inputs.items:
            to_show = "demo"
        if to_show == "demo" != self.shown:
            self._set_aside = Selection(settings=self._without_model().settings)
            self._show("demo", demo_collections(), demo_selection(), Inputs())
        elif to_show == "list" != self.shown and checked.alignment and checked.can_merge:
            own = own_collection(checked.alignment, checked.caption, checked.inputs.model)
            self._show("list", [own], self._selection_on(own, checked.inputs), checked.inputs)
        if not checked.inputs.items:
            self._set_aside = Selection()
        elif checked.has_lone_system and self.shown == "demo":
            # Compare scores a lone system by the selection, which it shares with the demo.
            selection = _scored_as(self.merging.selection, self._set_aside)
            self.merging = replace(self.merging, selection=selection)

    def _show(
        self, shown: Shown, collections: Sequence[Collection], selection: Selection, inputs: Inputs
    ) -> None:
        self.merging = Merging(tuple(collections), selection, edition=self.merging.edition + 1)
        self.shown, self._merged = shown, inputs

    def _selection_on(self, collection: Collection, inputs: Inputs) -> Selection:
        """What was chosen on the user's files stays if it can, and nothing of the demo's does."""
        old = self.merging.selection if inputs.model else self._without_model()
        old = self._set_aside if self.shown == "demo" else old
        names = {item.identity: item.name for item in inputs.systems}
        renamed = {i.name: names[i.identity] for i in self._merged.systems if i.identity in names}
        left_out = [renamed[name] for name in old.left_out if name in renamed]
        answers = self._answers_on(collection) if old.answers else ()
        selection = Selection(
            document=old.document if old.document in collection.labels else None,
            left_out=left_out if len(names) - len(left_out) >= 2 else (),
            weights={renamed[name]: w for name, w in old.weights.items() if name in renamed},
            settings=old.settings,
            answers=answers,
            is_reviewed=old.is_reviewed and bool(answers),
        )
        if inputs.model and inputs.model is not self._merged.model:
            return selection.changed(settings=inputs.model.settings)
        return selection

    def _without_model(self) -> Selection:
        """The method that a model brought goes with it."""
        selection = self.merging.selection
        if self._merged.model and selection.settings["method"] == SAVABLE_METHOD:
            return selection.changed(settings={"method": KEYLESS_METHOD})
        return selection

    def _answers_on(self, collection: Collection) -> tuple[Answer, ...]:
        """The review's answers so far, if the collection has their texts."""
        old = self.merging.collections[self.merging.selection.collection]
        answers = self.merging.selection.answers
        return carried_over(answers, texts_of(old.alignment), texts_of(collection.alignment))


def _scored_as(selection: Selection, other: Selection) -> Selection:
    return selection.changed(settings=scoring_among(other.settings))

"""The one owner of the inputs and the selection. Tabs change them here, and observe them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from corefviz.active.trace import Round
from corefviz.dashboard.advice import advised
from corefviz.dashboard.inputs import Checked, Inputs, check
from corefviz.dashboard.selection import (
    Collection,
    Merging,
    Selection,
    demo_collections,
    own_collection,
)
from corefviz.dashboard.ui.jobs import Job, Jobs
from corefviz.ensemble.methods import SAVABLE_METHOD
from corefviz.ensemble.settings import MergeSettings
from corefviz.labelling.answers import Answer
from corefviz.model import Corpus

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
        self.observers: list[Callable[[], None]] = []
        self._merged = Inputs() if merging.refusal else self.inputs
        """The list that was last merged."""

    @property
    def is_checking(self) -> bool:
        return self.jobs.running(self) is not None

    def tell(self) -> None:
        for observer in self.observers:
            observer()

    def select(self, edition: int, **changes: Any) -> None:
        """Change fields of the selection, unless that was meant for earlier data."""
        if edition == self.merging.edition:
            selection = self.merging.selection.changed(**changes)
            self.merging = replace(self.merging, selection=selection)
            self.tell()

    def set_answers(self, answers: tuple[Answer, ...]) -> None:
        """No observer is told, as merging anew would hold up the next question."""
        self.merging = replace(self.merging, selection=self.merging.selection.answered(answers))

    def set_errors(self, *errors: str) -> None:
        self.errors = errors
        self.tell()

    def add_error(self, error: str) -> None:
        self.set_errors(*self.errors, error)

    def set_inputs(self, inputs: Inputs, to_show: Shown | None = "list") -> None:
        """They are checked in the background, and then `to_show` is merged if it can be."""
        earlier, self.inputs = self.checked, inputs
        needs_advice = self.merging.selection.awaits_advice or self._merged.model is not None

        def work(job: Job[Any]) -> Checked:
            checked = earlier if inputs is earlier.inputs else check(inputs)
            job.check()
            if needs_advice and to_show == "list" and checked.profiles:
                # Now, so that none of this is left to do under the lock.
                checked.profiles.advice(MergeSettings())
            return checked

        self.jobs.start(
            work,
            topic=self,
            then=lambda checked: self._take(checked, to_show),
            failed=self.add_error,
            changed=self.tell,
        )
        self.tell()

    def restore(self, checked: Checked, shown: Shown, merging: Merging) -> None:
        self.jobs.cancel(self)
        self.inputs, self.checked, self.shown = checked.inputs, checked, shown
        self._merged = checked.inputs if shown == "list" else Inputs()
        self.merging = replace(merging, edition=self.merging.edition + 1)
        self.set_errors()

    def _take(self, checked: Checked, to_show: Shown | None) -> None:
        if checked is not self.checked and self.shown == "list":
            self.shown = "earlier"
        self.checked = checked
        if to_show and not checked.inputs.items:
            to_show = "demo"
        if to_show == "demo" != self.shown:
            self._show("demo", demo_collections(), Checked(Inputs()))
        elif to_show == "list" != self.shown and checked.alignment and checked.can_merge:
            own = own_collection(checked.alignment, checked.caption, checked.inputs.model)
            self._show("list", [own], checked)

    def _show(self, shown: Shown, collections: Sequence[Collection], checked: Checked) -> None:
        """The settings stay, as do the document, ticks, weights and answers if they can."""
        inputs = checked.inputs
        old, names = self.merging.selection, {item.identity: item.name for item in inputs.systems}
        renamed = {i.name: names[i.identity] for i in self._merged.systems if i.identity in names}
        left_out = [renamed[name] for name in old.left_out if name in renamed]
        answers = self._answers_on(collections[0]) if shown == "list" else ()
        selection = Selection(
            document=old.document if old.document in collections[0].labels else None,
            left_out=left_out if len(names) - len(left_out) >= 2 else (),
            weights={renamed[name]: w for name, w in old.weights.items() if name in renamed},
            settings=old.settings,
            is_method_open=old.is_method_open if answers else old.awaits_advice,
            answers=answers,
            is_reviewed=old.is_reviewed and bool(answers),
        )
        if inputs.model and inputs.model is not self._merged.model:
            selection = selection.changed(settings=inputs.model.settings)
        elif self._merged.model and not inputs.model and old.settings["method"] == SAVABLE_METHOD:
            selection = replace(selection, is_method_open=True)
        selection = advised(selection, checked)
        self.merging = Merging(tuple(collections), selection, edition=self.merging.edition + 1)
        self.shown, self._merged = shown, inputs

    def _answers_on(self, collection: Collection) -> tuple[Answer, ...]:
        """The review's answers so far, if the collection has their texts."""
        if not (answers := self.merging.selection.answers):
            return ()
        from corefviz.labelling.review_rows import carried_over
        from corefviz.reviewing.committee import texts_of

        old = self.merging.collections[self.merging.selection.collection]
        return carried_over(answers, texts_of(old.alignment), texts_of(collection.alignment))

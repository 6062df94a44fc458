"""The dashboard at one moment, as a saved state and in words."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from corefviz.api.export_request import plain_number
from corefviz.app.selection import Collection
from corefviz.app.tab import PageView, Tab
from corefviz.app.workspace import Workspace
from corefviz.figures.wording import counted
from corefviz.state.file import format_state, parse_state, placed
from corefviz.state.inputs import Inputs, inputs_of
from corefviz.state.records import InputWriter, answer_record, model_record, read_lists
from corefviz.state.schema import (
    FORMAT,
    VERSION,
    SavedState,
    StoredCollection,
    StoredSelection,
)


class Snapshot:
    """Making one is quick, and needs the lock. The rest is slow, and does not."""

    def __init__(self, workspace: Workspace, tabs: Sequence[Tab], page: PageView) -> None:
        self.checked, self.shown = workspace.checked, workspace.shown
        self.merging, self.page = workspace.merging, page
        self._work = {tab.name: work for tab in tabs if (work := tab.save())}
        self.review_store: str = getattr(self._work.get("Review"), "store", "")
        """Unless it is a temporary one."""
        self._summaries = {f"{tab.name} tab": tab.summary(page.views[tab.name]) for tab in tabs}

    @cached_property
    def state_file(self) -> bytes:
        writer = InputWriter()
        state = SavedState(
            FORMAT,
            VERSION,
            self.page.tab,
            self.page.views,
            self._selection(),
            self.shown,
            writer.records(self.checked.inputs),
            [
                StoredCollection(
                    each.title,
                    each.caption,
                    writer.records(self._inputs(each)),
                    model_record(each.model),
                    each.alignment.wanted_scope,
                )
                for each in (() if self.shown == "list" else self.merging.collections)
            ],
            writer.texts,
            self._work,
            model_record(self.checked.inputs.model),
            self.checked.inputs.scope,
        )
        content = format_state(state)
        # Data made in Python can be odd, and it is better to hear of that now than on reopening.
        written = parse_state(content.decode(), "this cannot be saved")
        with placed("this cannot be saved"):
            read_lists(written)
        return content

    def summary(self) -> dict[str, str]:
        """What the state file holds."""
        merging, lines = self.merging, {"Opens on": f"The {self.page.tab} tab"}
        if merging.collections:
            names = merging.collection.alignment.system_names
            count = sum(len(each.labels) for each in merging.collections)
            lines["Data"] = f"{counted(count, 'document')}, with all their words and entities"
            lines["Systems"] = ", ".join(
                name + " (left out)" * (name in merging.selection.left_out) for name in names
            )
            lines["Document"] = merging.document.labels[0]
            settings = self._selection().settings.items()
            lines["Settings"] = ", ".join(f"{name}:\xa0{value}" for name, value in settings)
        if model := self.checked.inputs.model:
            lines["Model"] = model.source
        return lines | {name: text for name, text in self._summaries.items() if text}

    def _selection(self) -> StoredSelection:
        merging, selection = self.merging, self.merging.selection
        names = merging.collection.alignment.system_names if merging.collections else ()
        settings = selection.settings.items()
        return StoredSelection(
            selection.collection,
            merging.document.labels[0] if names else None,
            [name for name in names if name in selection.left_out],
            {name: plain_number(selection.weights.get(name, 1)) for name in names},
            {name: plain_number(v) if isinstance(v, float) else v for name, v in settings},
            tuple(map(answer_record, selection.answers)),
            selection.is_reviewed,
        )

    def _inputs(self, collection: Collection) -> Inputs:
        inputs = inputs_of(collection.alignment)
        if self.shown != "demo":
            return inputs
        # Where corefviz is installed is nobody else's business.
        items = (replace(i, corpus=replace(i.corpus, source="", files={})) for i in inputs.items)
        return replace(inputs, items=tuple(items))

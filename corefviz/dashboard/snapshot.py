"""The dashboard at one moment, from which the Export dialog makes everything that it offers."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

from corefviz.dashboard.compare.state import Study
from corefviz.dashboard.data.state import DataState
from corefviz.dashboard.inputs import Inputs
from corefviz.dashboard.learn.state import Experiment
from corefviz.dashboard.reading import inputs_of
from corefviz.dashboard.sharing.state_corpora import Record, SavedInput
from corefviz.dashboard.sharing.state_file import (
    SavedCollection,
    SavedState,
    format_state,
    parse_state,
)
from corefviz.dashboard.teach.break_state import Bench
from corefviz.dashboard.workspace import Collection
from corefviz.ensemble.settings import MergeSettings
from corefviz.export.request import plain_number
from corefviz.figures.wording import counted

_EXPERIMENT = ("status", "caption", "signature", "budget", "notes", "strategies", "planned_runs")


class Snapshot:
    """`page` is what only the browser knows; static/export_types.js describes it."""

    def __init__(
        self,
        page: Mapping[str, Any],
        data: DataState,
        experiment: Experiment | None,
        study: Study | None,
        bench: Bench | None,
    ) -> None:
        self.page, self.study, self.bench = page, study, bench
        self.checked, self.shown, self.merging = data.settled(page["threshold"])
        self.experiment = None
        self.is_learning = experiment is not None and experiment.status == "running"
        if experiment and experiment.rounds:
            # A run that goes on is saved as far as it has come.
            status = "cancelled" if self.is_learning else experiment.status
            self.experiment = replace(experiment, status=status, rounds=list(experiment.rounds))

    @cached_property
    def state_file(self) -> bytes:
        collections = () if self.shown == "list" else self.merging.collections
        experiment = self.experiment
        kept = experiment and {name: getattr(experiment, name) for name in (*_EXPERIMENT, "rounds")}
        form = self.page["form"]
        state = SavedState(
            self.page["view"],
            self._selection(),
            self.shown,
            _saved(self.checked.inputs),
            tuple(map(self._collection, collections)),
            # The form holds a count that was left blank as an empty string.
            {
                n: None if v == "" and n not in ("train", "test") else v
                for n, v in sorted(form.items())
            },
            kept or None,
        )
        content = format_state(state)
        # Data made in Python can be odd, and it is better to hear of that now than on reopening.
        parse_state(content.decode(), "this cannot be saved")
        return content

    def summary(self) -> dict[str, str]:
        """What the state file holds, in words."""
        view, merging, experiment = self.page["view"], self.merging, self.experiment
        lines = {"Opens on": f"The {view['tab']} tab"}
        if merging.collections:
            names = merging.collection.alignment.system_names
            count = sum(len(each.labels) for each in merging.collections)
            lines["Data"] = f"{counted(count, 'document')}, with all their words and entities"
            lines["Systems"] = ", ".join(
                name + " (left out)" * (name in merging.selection.left_out) for name in names
            )
            lines["Document"] = f"{merging.document.labels[0]}, at step {view['step']:,}"
            saved = self._selection()["settings"]
            names = tuple(name for name in vars(MergeSettings()) if name in saved)
            lines["Settings"] = ", ".join(f"{name}:\xa0{saved[name]}" for name in names)
        if self.checked.inputs.items:
            lines["Data tab"] = ", ".join(item.name for item in self.checked.inputs.items)
        rounds = counted(len(experiment.rounds), "round") if experiment else "no curves"
        lines["Learn tab"] = f"Its settings, and {rounds}" + " so far" * self.is_learning
        if view["tab"] == "Label":
            lines["Not included"] = "Your answers: their store keeps them, and the tab exports them"
        return lines

    def _selection(self) -> Record:
        merging, selection = self.merging, self.merging.selection
        names = merging.collection.alignment.system_names if merging.collections else ()
        settings = sorted(selection.settings.items())
        return {
            "collection": selection.collection,
            "document": merging.document.labels[0] if names else None,
            "left_out": [name for name in names if name in selection.left_out],
            "weights": {name: plain_number(selection.weights.get(name, 1)) for name in names},
            "settings": {n: v if isinstance(v, str) else plain_number(v) for n, v in settings},
        }

    def _collection(self, collection: Collection) -> SavedCollection:
        inputs = _saved(inputs_of(collection.alignment))
        if self.shown == "demo":
            # Where corefviz is installed is nobody else's business.
            inputs = tuple(
                replace(i, corpus=replace(i.corpus, source="", files={})) for i in inputs
            )
        return SavedCollection(collection.title, collection.caption, inputs)


def _saved(inputs: Inputs) -> tuple[SavedInput, ...]:
    places = {item.identity: place for place, item in enumerate(inputs.items)}
    return tuple(
        SavedInput(
            item.corpus,
            item.is_system,
            item is inputs.key,
            places.get(item.resolved_from),
            item.is_given_mentions,
        )
        for item in inputs.items
    )

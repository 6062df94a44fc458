"""Makes what the Export dialog offers."""

from base64 import b64encode
from collections.abc import Iterable
from dataclasses import replace
from functools import cache, partial
from typing import TYPE_CHECKING

from corefviz.app.exports import DataFile, Drawing, Exportable, ExportTask, Fitting, WholeCorpus
from corefviz.app.sharing.command_inputs import (
    STATE_FILE,
    WITH_ANSWERS,
    CommandInputs,
    command_inputs,
)
from corefviz.app.sharing.ensemble_files import Merged, export_corpus, export_model, merge_all
from corefviz.app.sharing.messages import Exported, ExportRecipe
from corefviz.app.sharing.snapshot import Snapshot
from corefviz.figures.tables.table import Table
from corefviz.figures.views import WIDTHS
from corefviz.figures.wording import counted
from corefviz.metrics.scores import signature
from corefviz.model import CorefError
from corefviz.state.schema import FORMAT, VERSION
from corefviz.web.table.messages import result_table

if TYPE_CHECKING:
    from corefviz.figures.rendering import Rendered

_PREVIEW_PIXELS, _PREVIEW_ROWS = 1700, 150


class Exporter:
    """All that one opening of the dialog makes is of the moment when it was opened."""

    def __init__(self, snapshot: Snapshot, exportables: Iterable[Exportable]) -> None:
        self._snapshot = snapshot
        self._exportables = {each.name: each for each in exportables}
        self._command_inputs = cache(partial(command_inputs, snapshot))
        self._files: dict[str, bytes] = {}
        self._merged: Merged | None = None
        """Kept, so that another format needs no merging."""

    def make(self, name: str, task: ExportTask) -> Exported:
        from corefviz.api.exporting import render
        from corefviz.figures.rendering import render_table

        if (exportable := self._exportables[name]).obstacle:
            raise CorefError(exportable.obstacle)
        file, prepared = f"{name}.{task.kind}", exportable.prepare(task)
        if isinstance(prepared, Table):
            recipe = ExportRecipe("No command writes this table.")
            return _exported(file, render_table(prepared, task.kind), recipe)
        if isinstance(prepared, Drawing):
            rendered = render(prepared.view, prepared.subject, task.kind, task.choices)
            return _exported(file, rendered, ExportRecipe("No command draws this example."))
        if isinstance(prepared, WholeCorpus):
            self._merged = self._merged or merge_all(prepared.merging, task.job.check)
            return export_corpus(self._merged, task.kind, self._snapshot)
        if isinstance(prepared, Fitting):
            inputs = self._command_inputs(prepared.merging.collection, None)
            return export_model(prepared.merging, inputs)
        if isinstance(data := prepared.data, DataFile):
            self._files[data.name] = data.content
            inputs = CommandInputs(remark=data.remark, needs=data.name)
        elif prepared.has_answers:
            inputs = WITH_ANSWERS
        else:
            inputs = self._command_inputs(data, prepared.model)
        request = inputs.given_to(prepared.request)
        call = f"import corefviz; {request.call(file)}"
        recipe = ExportRecipe(inputs.remark, request.command(file), call, inputs.needs)
        rendered = render(request.view, prepared.subject, task.kind, request.choices)
        return _exported(file, rendered, recipe)

    def state(self) -> Exported:
        recipe = ExportRecipe(
            "Either reopens it, as does dropping it on the Data tab.",
            f"corefviz serve --state {STATE_FILE}",
            f"import corefviz; corefviz.dashboard(state={STATE_FILE!r})",
        )
        return Exported(
            STATE_FILE,
            b64encode(self._snapshot.state_file).decode(),
            signature(format=FORMAT, version=VERSION),
            recipe,
            summary=self._snapshot.summary(),
            purpose="One file that reopens this dashboard on any machine, without your files.",
        )

    def needed(self, file: str) -> bytes:
        """A file that a command reads."""
        return self._snapshot.state_file if file == STATE_FILE else self._files[file]


def _exported(file: str, rendered: "Rendered", recipe: ExportRecipe) -> Exported:
    content, drawn = b64encode(rendered.content).decode(), rendered.drawn
    exported = Exported(file, content, rendered.signature, recipe, rendered.notes)
    if isinstance(drawn, Table):
        is_long = len(drawn.rows) > _PREVIEW_ROWS
        first = replace(drawn, groups=(drawn.rows[:_PREVIEW_ROWS],)) if is_long else drawn
        exported.table = result_table(first)
        exported.size = counted(len(drawn.rows), "row")
        exported.size += f", the first {_PREVIEW_ROWS} shown" * is_long
    elif drawn:
        inches = drawn.get_figwidth()
        dpi = _PREVIEW_PIXELS / max(inches, drawn.get_figheight() / 3)
        exported.picture = b64encode(drawn.as_bytes("png", dpi=dpi)).decode()
        exported.width = min(WIDTHS, key=lambda name: abs(WIDTHS[name] - 2.54 * inches))
        exported.size = f"{2.54 * inches:.1f} × {2.54 * drawn.get_figheight():.1f} cm"
    return exported

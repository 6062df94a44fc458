"""The Export dialog: what the open tab offers, and saving and opening the whole state."""

from collections.abc import Sequence
from typing import Any

import msgspec

from corefviz.app.exports import NO_KEY, Exportable, ExportTask
from corefviz.app.sharing.exporting import Exporter
from corefviz.app.sharing.messages import Exported, ExportEntry, ReopeningQuestion
from corefviz.app.sharing.snapshot import Snapshot
from corefviz.app.tab import Host, PageView, Tab
from corefviz.app.ui.channel import Component, request
from corefviz.app.ui.jobs import Job
from corefviz.figures.views import Choices
from corefviz.formats.files.reading import decode
from corefviz.formats.parsing import limits
from corefviz.formats.registry import ONE_FILE_LABELS

_STATE = ExportEntry("state", "Saved state", ("json",))


def _entry(exportable: Exportable) -> ExportEntry:
    return ExportEntry(
        exportable.name,
        exportable.label,
        exportable.kinds,
        exportable.obstacle,
        tuple(exportable.fields),
        exportable.is_awaited,
        exportable.obstacle == NO_KEY,
        ONE_FILE_LABELS if exportable.kinds[0] in ONE_FILE_LABELS else None,
    )


class ExportDialog(Component):
    name = "Export"

    def __init__(self, host: Host, tabs: Sequence[Tab]) -> None:
        super().__init__(host.workspace.jobs)
        self._host, self._tabs = host, {tab.name: tab for tab in tabs}
        self._openings: dict[str, Exporter] = {}
        self._arriving = bytearray()
        self._asked: tuple[ReopeningQuestion, Job[Any]] | None = None

    def screen(self) -> ReopeningQuestion | None:
        return self._asked[0] if self._asked else None

    def confirm(self, source: str, job: Job[Any]) -> None:
        """Wait for the user's yes, if a saved state would cost work. A no cancels the job."""
        with job.commit():
            if not (losses := [loss for tab in self._tabs.values() for loss in tab.at_stake(job)]):
                return
            self.answer(False)
            asked = self._asked = ReopeningQuestion(source, losses), job
            job.on_cancel(lambda: self.answer(False) if self._asked is asked else None)
            self.redraw()
        job.wait(lambda: self._asked is not asked)

    @request
    def answer(self, is_sure: bool) -> None:
        if asked := self._asked:
            self._asked = None
            if not is_sure:
                asked[1].cancel()
            self.redraw()

    @request
    def begin(self, opening: str, page: PageView) -> list[ExportEntry]:
        tabs = self._tabs
        views = {name: msgspec.convert(page.views[name], tabs[name].view_type) for name in tabs}
        snapshot = Snapshot(self._host.workspace, list(tabs.values()), PageView(page.tab, views))
        exportables = list(tabs[page.tab].exports(views[page.tab]))
        self._openings[opening] = Exporter(snapshot, exportables)
        return [*map(_entry, exportables), _STATE]

    @request
    def make(self, opening: str, name: str, kind: str, options: dict[str, str]) -> Job[Exported]:
        exporter = self._openings[opening]
        given: dict[str, Any] = {option: text for option, text in options.items() if text.strip()}

        def work(job: Job[Any]) -> Exported:
            if name == _STATE.name:
                return exporter.state()
            return exporter.make(name, ExportTask(kind, Choices(**given), job))

        return self.jobs.start(work, topic=exporter)

    @request
    def needed(self, opening: str, file: str) -> Job[bytes]:
        exporter = self._openings[opening]
        return self.jobs.start(lambda _: exporter.needed(file))

    @request
    def end(self, opening: str) -> None:
        self.jobs.cancel(self._openings.pop(opening, None))

    @request
    def receive_state(self, chunk: bytes, start: int, size: int, name: str) -> Job[bool] | None:
        """A state comes in chunks, and is opened after the last, which tells if it was."""
        limits.check_size(size, name)
        self._arriving[start:] = chunk
        if len(self._arriving) < size:
            return None
        content, self._arriving = bytes(self._arriving), bytearray()

        def work(job: Job[bool]) -> bool:
            self._host.reopen(decode(content, name), name, job)
            return True

        return self.jobs.start(work, topic=self)

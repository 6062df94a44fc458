"""The Data tab: reading, uploading and downloading inputs, and editing their list."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any, Literal
from uuid import uuid4

from corefviz.app.data.reading import (
    Reader,
    StateText,
    Upload,
    UploadItem,
    read_inputs,
    read_typed_path,
)
from corefviz.app.data.report import (
    ProfilesScreen,
    ReportScreen,
    notes_of,
    profiles_screen,
    report_screen,
    report_table,
)
from corefviz.app.data.resolving import PlainTexts, ResolvedTexts, resolve_key
from corefviz.app.data.screen import DataScreen, data_screen
from corefviz.app.exports import Exportable, ExportTask
from corefviz.app.tab import Host, Tab, View
from corefviz.app.ui.channel import request
from corefviz.app.ui.jobs import Job
from corefviz.datasets.corpora import CORPORA
from corefviz.figures.tables.table import Table
from corefviz.figures.views import TABLES
from corefviz.model import CorefError, EntityScope, listed
from corefviz.state.given_model import GivenModel
from corefviz.state.inputs import Inputs


class DataTab(Tab):
    name = "Data"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._tasks: dict[str, Job[Any]] = {}
        """By topic."""
        self._uploads: dict[str, Upload] = {}
        self._texts_opened = 0

    def screen(self) -> DataScreen:
        uploading = {topic for topic, upload in self._uploads.items() if not upload.is_whole}
        return data_screen(self.workspace, self._tasks, uploading, self._texts_opened)

    def follow(self) -> None:
        self.redraw_soon()

    @request
    def add_path(self, path: str) -> None:
        self._start(
            f"Reading {path}", lambda job: self._add(job, [(path, partial(read_typed_path, path))])
        )

    @request
    def begin_upload(self, items: list[UploadItem]) -> str | None:
        """The topic under which to send the chunks, or none if the files are refused."""
        try:
            upload = Upload(items)
        except CorefError as error:
            self.workspace.set_errors(str(error))
            return None
        topic = self._start("Uploading", lambda job: self._add(job, upload.readers(job)))
        self._uploads[topic] = upload
        return topic

    @request
    def receive(self, topic: str, chunk: bytes) -> bool:
        """Whether the upload is still wanted."""
        if upload := self._uploads.get(topic):
            upload.receive(chunk)
        return upload is not None

    @request
    def resolve(self) -> None:
        if not (key := self.workspace.inputs.resolvable):
            return

        def work(job: Job[Any]) -> None:
            outputs = resolve_key(key, job)
            with job.commit():
                inputs = self.workspace.inputs
                now = inputs.find(key.identity)
                if now and now.corpus.documents is key.corpus.documents:
                    keyed = inputs if inputs.key else inputs.keyed(key.identity)
                    self.workspace.set_inputs(keyed.adding_all(outputs))

        self._start(f"Running our resolvers on {key.name}", work, "resolvers")

    @request
    def download(self, name: str, mirror: str) -> None:
        def work(job: Job[Any]) -> None:
            from corefviz.datasets.downloads import fetch_files

            total = len(corpus.checksums)
            advice = "type the copy's folder beside “Local copy or mirror”."
            source = mirror.strip() or None
            files = fetch_files(corpus, source, advice, lambda news: job.report(job.progress, news))
            for done, _ in enumerate(files, 1):
                job.report(done / total, f"Downloading {corpus.title}, {done} of {total} files")
            with job.commit():
                self.workspace.notify()

        corpus = CORPORA[name]
        self._start(f"Downloading {corpus.title}", work, name)

    @request
    def use_as_key(self, name: str) -> None:
        def work(job: Job[Any]) -> None:
            [key] = read_inputs(name)
            with job.commit():
                self.workspace.set_inputs(self.workspace.inputs.adding_key(key))

        self._start(f"Reading {name}", work)

    @request
    def cancel(self, topic: str) -> None:
        self.jobs.cancel((self, topic))

    @request
    def rename(self, identity: str, name: str) -> None:
        self._edit(lambda inputs: inputs.renamed(identity, name))

    @request
    def choose_key(self, identity: str | None) -> None:
        self._edit(lambda inputs: inputs.keyed(identity))

    @request
    def set_voting(self, identity: str, is_system: bool) -> None:
        self._edit(lambda inputs: inputs.voting(identity, is_system))

    @request
    def remove(self, identity: str) -> None:
        self._edit(lambda inputs: inputs.removing(identity))

    @request
    def remove_model(self) -> None:
        self._edit(lambda inputs: replace(inputs, model=None))

    @request
    def choose_scope(self, scope: EntityScope) -> None:
        self._edit(lambda inputs: replace(inputs, scope=scope))

    @request
    def remove_all(self) -> None:
        self._edit(lambda _: Inputs())

    @request
    def show(self, what: Literal["list", "demo"]) -> None:
        """In the Merge tab."""
        self.workspace.set_inputs(self.workspace.inputs, what)

    @request
    def dismiss(self) -> None:
        self.workspace.set_errors()

    @request
    def report(self) -> ReportScreen | None:
        alignment = self.workspace.checked.alignment
        return report_screen(alignment) if alignment else None

    @request
    def profiles(self) -> Job[ProfilesScreen]:
        checked, settings = self.workspace.checked, self.workspace.merging.selection.settings
        return self.jobs.start(
            lambda _: profiles_screen(checked, settings["singletons"]), topic=self.profiles
        )

    @request
    def notes(self, kind: str, skip: int) -> list[tuple[str, str]]:
        alignment = self.workspace.checked.alignment
        return notes_of(alignment, kind, skip) if alignment else []

    def exports(self, view: View) -> Iterable[Exportable]:
        checked = self.workspace.checked

        def prepare(_: ExportTask) -> Table:
            assert checked.alignment
            return report_table(checked.alignment)

        obstacle = "" if checked.alignment else checked.problem or "Add a system or a key first."
        return [Exportable("report", "Load report", TABLES, prepare, obstacle)]

    def summary(self, view: View) -> str:
        return ", ".join(item.name for item in self.workspace.checked.inputs.items)

    def at_stake(self, opening: Job[Any]) -> Iterable[str]:
        yield from (f"Cancel “{job.label}”." for job in self._tasks.values() if job is not opening)
        if made := [item.name for item in self.workspace.inputs.items if item.is_made_here]:
            yield f"Discard what was pasted or resolved in the Data tab: {listed(made)}."

    def restore(self, work: None) -> None:
        """Whatever is under way was meant for the list that has been replaced."""
        for topic in list(self._tasks):
            self.cancel(topic)

    def _edit(self, change: Callable[[Inputs], Inputs]) -> None:
        self.workspace.set_errors()
        try:
            self.workspace.set_inputs(change(self.workspace.inputs))
        except CorefError as error:
            self.workspace.set_errors(str(error))

    def _start(self, label: str, work: Callable[[Job[Any]], None], topic: str = "") -> str:
        """One that is under way on the same topic goes on."""

        def changed() -> None:
            self._tasks = {name: job for name, job in self._tasks.items() if job.is_running}
            self._uploads = {name: u for name, u in self._uploads.items() if name in self._tasks}
            self.redraw_soon()

        topic, failed = topic or uuid4().hex, self.workspace.add_error
        if topic not in self._tasks:
            self._tasks[topic] = self.jobs.start(
                work, topic=(self, topic), label=label, failed=failed, changed=changed
            )
            self.workspace.set_errors()
        return topic

    def _add(self, job: Job[Any], readers: Iterable[tuple[str, Reader]]) -> None:
        """What can be read joins the list, but after a failure the Merge tab is left alone."""
        read, has_failed = [], False
        for name, reader in readers:
            job.report(None, f"Reading {name}")
            try:
                read.append(reader())
            except CorefError as error:
                has_failed = True
                with job.commit():
                    self.workspace.add_error(str(error))
        for state in (each for each in read if isinstance(each, StateText)):
            if len(read) > 1 or has_failed:
                raise CorefError(f"{state.source}: a saved state replaces all; open it alone")
            self.host.reopen(state.text, state.source, job)
        news = [item for each in read if isinstance(each, list) for item in each]
        models = [each for each in read if isinstance(each, GivenModel)]
        if len(models) > 1:
            raise CorefError(f"{listed([m.source for m in models])} are models; add only one")
        texts = [each for each in read if isinstance(each, PlainTexts)]
        resolved = ResolvedTexts.of(texts, job) if texts else None
        if news or models or resolved:
            with job.commit():
                added = self.workspace.inputs.adding_all(news)
                added = replace(added, model=models[0]) if models else added
                added, label = resolved.added_to(added) if resolved else (added, "")
                self.workspace.set_inputs(added, None if has_failed else "list")
            if label and not has_failed:
                self._open(label, job)

    def _open(self, label: str, job: Job[Any]) -> None:
        """In the Merge tab, once that has taken the list."""
        workspace = self.workspace
        job.report(None, "Lining up the outputs")
        job.wait(lambda: not workspace.is_checking)
        with job.commit():
            if workspace.shown == "list":
                if label in workspace.merging.collections[0].labels:
                    workspace.select(workspace.merging.edition, document=label)
                self._texts_opened += 1

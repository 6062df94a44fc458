"""The Data tab's list and its slow work, and what the other tabs get from them."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from threading import Lock, RLock, Thread

from corefviz.dashboard.checking import Checked, check
from corefviz.dashboard.data.own_resolvers import resolve_key
from corefviz.dashboard.data.uploads import Parcel, Reader, Upload
from corefviz.dashboard.inputs import Input, Inputs
from corefviz.dashboard.learn.corpora import corpus_choices
from corefviz.dashboard.learn.state import LearnState
from corefviz.dashboard.observable import Observable
from corefviz.dashboard.reading import read_path
from corefviz.dashboard.reopening import Reopened, reopen_path
from corefviz.dashboard.sharing.state_file import lone_state
from corefviz.dashboard.tasks import CancelledError, Task
from corefviz.dashboard.workspace import DashboardState, demo_collections, own_collection
from corefviz.datasets.corpora import CORPORA
from corefviz.model import CorefError


class DataState(Observable):
    """No method waits for slow work, and observers may be called from any thread.

    The Merge tab follows the list, but only ever to data that it can merge.
    """

    def __init__(
        self,
        merging: DashboardState,
        learning: LearnState,
        checked: Checked,
        errors: Sequence[str] = (),
    ) -> None:
        super().__init__()
        self.inputs, self.checked = checked.inputs, checked
        self.shown = "nothing" if merging.refusal else "list" if self.inputs.items else "demo"
        """What the Merge tab has: one of these, or else an `earlier` list."""
        self.errors = tuple(errors)
        self.tasks: dict[str, Task] = {}
        self.checks_due = 0
        self.reopen: Callable[[Reopened], None] = self.restore
        """Takes a saved state that came in place of an input."""
        self._merging, self._learning = merging, learning
        self._to_show = ""
        self._uploads: dict[str, Upload] = {}
        self._lock, self._checking = RLock(), Lock()

    def edit(self, change: Callable[[Inputs], Inputs]) -> None:
        self.errors = ()
        try:
            self._change(change)
        except CorefError as error:
            self._fail(error)

    def show(self, what: str) -> None:
        """Give the Merge tab the `list` or the `demo`."""
        self._change(lambda inputs: inputs, what)

    def dismiss(self) -> None:
        self.errors = ()
        self._tell()

    def add_path(self, path: str) -> None:
        def read() -> Input | Reopened:
            state = lone_state(path.strip().strip("\"'"))
            return reopen_path(state) if state else read_path(path)

        self._start(f"Reading {path}", lambda task: self._add(task, [(path, read)]))

    def begin_upload(self, parcels: Sequence[Parcel]) -> str | None:
        """The identity under which to send the chunks, or none if the files are refused."""
        self.errors = ()
        try:
            upload = Upload(parcels)
        except CorefError as error:
            self._fail(error)
            return None
        with self._lock:
            identity = self._start("Uploading", lambda task: self._add(task, upload.readers(task)))
            self._uploads[identity] = upload
        return identity

    def receive(self, chunk: bytes | memoryview = b"", *, task: str) -> bool:
        """Whether the upload is still wanted."""
        if upload := self._uploads.get(task):
            upload.receive(chunk)
        return upload is not None

    def resolve(self) -> None:
        def work(key: Input, task: Task) -> None:
            outputs = resolve_key(key, task)

            def adding(inputs: Inputs) -> Inputs:
                now = inputs.find(key.identity)
                if not now or now.corpus.documents is not key.corpus.documents:
                    return inputs
                return (inputs if inputs.key else inputs.keyed(key.identity)).adding_all(outputs)

            self._change(adding)

        if key := self.inputs.resolvable:
            self._start(f"Running our resolvers on {key.name}", partial(work, key), "resolvers")

    def download(self, name: str, mirror: str) -> None:
        def work(task: Task) -> None:
            from corefviz.datasets.downloads import fetch_files

            total = len(corpus.checksums)
            advice = "type the copy's folder beside “Local copy or mirror”."
            for done, _ in enumerate(fetch_files(corpus, mirror.strip() or None, advice), 1):
                task.report(f"Downloading {corpus.title}, {done} of {total} files", done / total)
            self._offer_corpora()

        corpus = CORPORA[name]
        self._start(f"Downloading {corpus.title}", work, name)

    def use_as_key(self, name: str) -> None:
        def work(task: Task) -> None:
            key = read_path(name)
            task.stop_if_cancelled()
            self._change(lambda inputs: inputs.adding_key(key))

        self._start(f"Reading {name}", work)

    def cancel(self, task: str) -> None:
        if cancelled := self._forget(task):
            cancelled.cancel()

    def close(self) -> None:
        for task in list(self.tasks):
            self.cancel(task)

    def settled(self, threshold: float) -> tuple[Checked, str, DashboardState]:
        """The list, `shown` and a copy of the Merge tab's state, as they belong together."""
        with self._checking:
            return self.checked, self.shown, self._merging.at_threshold(threshold)

    def restore(self, state: Reopened) -> None:
        """Whatever is under way was meant for the list that this replaces."""
        self.close()
        with self._checking:
            with self._lock:
                self.inputs, self.checked = state.checked.inputs, state.checked
                self.shown, self._to_show, self.errors = state.saved.shown, "", ()
            self._offer_corpora()
            merging = state.merging
            self._merging.restore(merging.collections, merging.selection, merging.refusal)
        self._tell()

    def _start(self, label: str, work: Callable[[Task], None], topic: str = "") -> str:
        def run() -> None:
            try:
                work(task)
            except CancelledError:
                pass
            except Exception as error:  # Nobody would see this thread's traceback.
                if not task.is_cancelled:
                    self._fail(error)
            self._forget(task.identity)

        with self._lock:
            for other in self.tasks.values():
                if topic and other.topic == topic:
                    return other.identity
            task = Task(label, self._tell, topic)
            self.tasks, self.errors = {**self.tasks, task.identity: task}, ()
        self._tell()
        Thread(target=run, daemon=True).start()
        return task.identity

    def _forget(self, identity: str) -> Task | None:
        with self._lock:
            task = self.tasks.get(identity)
            self.tasks = {name: other for name, other in self.tasks.items() if other is not task}
            self._uploads.pop(identity, None)
        self._tell()
        return task

    def _add(self, task: Task, readers: Iterable[tuple[str, Reader]]) -> None:
        """What can be read joins the list, but after a failure the Merge tab is left alone."""
        read, has_failed = [], False
        for name, reader in readers:
            task.report(f"Reading {name}")
            try:
                read.append(reader())
            except CorefError as error:
                task.stop_if_cancelled()
                has_failed = True
                self._fail(error)
        task.stop_if_cancelled()
        news = [each for each in read if isinstance(each, Input)]
        for state in (each for each in read if isinstance(each, Reopened)):
            if len(read) > 1 or has_failed:
                raise CorefError(f"{state.source}: a saved state replaces all; open it alone")
            self.reopen(state)
        if news:
            self._change(lambda inputs: inputs.adding_all(news), "" if has_failed else "list")

    def _change(self, change: Callable[[Inputs], Inputs], to_show: str = "list") -> None:
        with self._lock:
            self.inputs = change(self.inputs)
            self._to_show = to_show
            self.checks_due += 1
        self._tell()
        Thread(target=self._follow, daemon=True).start()

    def _follow(self) -> None:
        """Whichever of these threads goes first serves the latest list."""
        with self._checking:
            with self._lock:
                inputs, to_show = self.inputs, self._to_show
            try:
                if inputs is not self.checked.inputs:
                    self.checked = check(inputs)
                    self.shown = "earlier" if self.shown == "list" else self.shown
                self._offer_corpora()
                self._hand_over("demo" if to_show and not inputs.items else to_show)
            except Exception as error:  # As in `_start`.
                self._fail(error)
            with self._lock:
                self.checks_due -= 1
        self._tell()

    def _offer_corpora(self) -> None:
        with self._lock:
            key = self.inputs.key
            self._learning.offer(corpus_choices(key.corpus if key else None))

    def _hand_over(self, what: str) -> None:
        checked = self.checked
        if what == "demo" != self.shown:
            self._merging.show(demo_collections())
            self.shown = what
        elif what == "list" != self.shown and checked.alignment and checked.can_merge:
            self._merging.show([own_collection(checked.alignment, checked.caption)])
            self.shown = what

    def _fail(self, error: Exception) -> None:
        with self._lock:
            self.errors += (str(error) if isinstance(error, CorefError) else repr(error),)
        self._tell()

"""The Label tab. It does nothing until it is opened."""

from collections.abc import Callable
from secrets import randbits
from typing import Any

from msgspec import field

from corefviz.active.strategies import LABELLING_DEFAULT, LABELLING_STRATEGIES
from corefviz.annotation.answers import Answer, Kind, Question
from corefviz.annotation.label.assignment import Assignment
from corefviz.annotation.label.labelled_corpus import resolve_texts
from corefviz.annotation.label.learner import label_session
from corefviz.annotation.session import Questioner, Session
from corefviz.api.labelling import assign
from corefviz.app.label.labelling import DEMO, Labelling, LabelSessionScreen, Passage
from corefviz.app.scratch import scratch_folder
from corefviz.app.selection import Merging
from corefviz.app.tab import Host, Tab, View
from corefviz.app.ui.answering.answering import Answering, ExportedFile, WriteResult
from corefviz.app.ui.channel import request
from corefviz.app.ui.jobs import Job
from corefviz.datasets.demo import demo_texts
from corefviz.formats.files.writing import file_name, format_corpus
from corefviz.formats.registry import ONE_FILE_LABELS
from corefviz.model import CorefError, Corpus, Span, check_choice, summarise
from corefviz.state.schema import Stored
from corefviz.web.chart.messages import ChartView
from corefviz.web.messages import Message


class LabelChoice(Message):
    """The texts and the key go by their names among what is loaded."""

    texts: str
    key: str
    store: str
    strategy: str


_NO_CHOICE = LabelChoice("", "", "", LABELLING_DEFAULT.name)


class LabelView(View):
    format: str = ""
    """To export as, if not that of the files."""
    changes: ChartView = field(default_factory=ChartView)
    scores: ChartView = field(default_factory=ChartView)


class StoredChoice(Stored):
    """The texts and the key by the inputs' names. Without texts, the demo.

    What the dashboard was opened on has an empty name.
    """

    texts: str | None
    key: str | None
    store: str
    strategy: str


class LabelScreen(Message):
    loaded: dict[str, str]
    strategies: dict[str, str]
    formats: dict[str, str]
    refusal: str
    """Why what the dashboard was opened on cannot be labelled."""
    choice: LabelChoice
    """The session's, or else what the form begins with."""
    is_opening: bool
    session: LabelSessionScreen | None


class LabelTab(Tab, Answering):
    name = "Label"
    view_type, work_type = LabelView, StoredChoice

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.given: Assignment | None = None
        """What the dashboard was opened on."""
        self.live: Labelling | None = None
        self.refusal = ""
        """Why no session could be opened."""
        self._choice = _NO_CHOICE
        self._inputs = self.workspace.inputs
        self._is_begun = False

    def screen(self) -> LabelScreen:
        return LabelScreen(
            {identity: corpus.name for identity, corpus in self._loaded().items()},
            {name: strategy.label for name, strategy in LABELLING_STRATEGIES.items()},
            ONE_FILE_LABELS,
            self.refusal,
            self._choice,
            not self._is_begun or self.jobs.running(self.choose) is not None,
            self.live.screen() if self.live else None,
        )

    def follow(self) -> None:
        if self._inputs is not self.workspace.inputs:
            self._inputs = self.workspace.inputs
            self.redraw()

    @request
    def begin(self) -> Job[None] | None:
        """The user's own files wait for a store of the user's choosing."""
        is_due = not (self.live or self.refusal or self.jobs.running(self.choose))
        job, given, self._is_begun = None, self.given, True
        if is_due and given and not self._choice.texts:
            choice = LabelChoice("texts", "key", str(given.path), given.strategy)
            job = self._open(choice, lambda: given, self._refuse)
        elif is_due and (self._choice.texts == DEMO or not (self._choice.texts or self._loaded())):
            job = self.choose(LabelChoice(DEMO, "", "", self._choice.strategy))
        self.redraw()
        return job

    @request
    def choose(self, choice: LabelChoice) -> Job[None]:
        loaded = self._loaded()

        def assignment() -> Assignment:
            if choice.texts == DEMO:
                path = scratch_folder() / "demo.sqlite"
                return assign(demo_texts("train"), path, demo_texts("test"), choice.strategy)
            if choice.texts not in loaded or (choice.key and choice.key not in loaded):
                raise CorefError("that input is no longer in the Data tab")
            texts, key = loaded[choice.texts], loaded.get(choice.key)
            return assign(texts, choice.store.strip(), key, choice.strategy)

        return self._open(choice, assignment)

    @request
    def answer(
        self, tab: str, retracts: list[int], question: Question, kind: Kind, chosen: Span | None
    ) -> WriteResult:
        """The page names the question that it showed, so the answer can meet no other."""
        answer = question.answered(chosen) if kind == "links" else Answer(question, kind, chosen)
        return self._write(lambda session: session.answer(tab, answer, retracts))

    @request
    def passage(self, question: Question, before: int) -> Passage:
        return self._live.passage(question, before)

    @request
    def export(self, format_name: str) -> Job[ExportedFile]:
        """The corpus in a format, or for `csv` the table of links."""
        session = self._live.session
        session.refresh()
        log = session.log

        def work(_job: Job[Any]) -> ExportedFile:
            from corefviz.figures.annotation import links_csv

            resolved = resolve_texts(session.questioner, log)
            corpus = resolved.corpus
            if format_name == "csv":
                return ExportedFile.of(f"{corpus.name}-links.csv", links_csv(resolved).encode())
            check_choice("format", format_name, tuple(ONE_FILE_LABELS))
            name = file_name(corpus.name, format_name, len(corpus))
            content, _, notes = format_corpus(corpus, format_name, name)
            return ExportedFile.of(name, content, summarise(notes))

        return self.jobs.start(work)

    def save(self) -> StoredChoice | None:
        choice, names = self._choice, {i.identity: i.name for i in self.workspace.inputs.items}
        if choice.texts == DEMO:
            return StoredChoice(None, None, "", choice.strategy)
        texts, key = names.get(choice.texts, ""), names.get(choice.key, "") if choice.key else None
        return StoredChoice(texts, key, choice.store, choice.strategy) if choice.texts else None

    def summary(self, view: LabelView) -> str:
        told = "Its settings. Your answers are not included: their store keeps them"
        return told if self.live else ""

    @classmethod
    def check(cls, view: LabelView, work: StoredChoice | None, merging: Merging) -> None:
        if work:
            check_choice("strategy", work.strategy, tuple(LABELLING_STRATEGIES))

    def restore(self, work: StoredChoice | None) -> None:
        """A store that a file names is opened only once the user has seen its path."""
        self.jobs.cancel(self.choose)
        self.jobs.cancel(self.live)
        self._choice = _NO_CHOICE
        if work:
            identities = {item.name: item.identity for item in self.workspace.inputs.items}
            texts = DEMO if work.texts is None else identities.get(work.texts, "texts")
            key = "" if work.key is None else identities.get(work.key, "key")
            self._choice = LabelChoice(texts, key, work.store, work.strategy)
        self.live, self.refusal, self._is_begun = None, "", False
        self.redraw()

    def _loaded(self) -> dict[str, Corpus]:
        """What the tab was opened on, and the Data tab's inputs by their identities."""
        given = {"texts": self.given.texts, "key": self.given.key} if self.given else {}
        inputs = {item.identity: item.corpus for item in self.workspace.inputs.items}
        return inputs | {name: corpus for name, corpus in given.items() if corpus}

    def _open(
        self,
        choice: LabelChoice,
        assignment: Callable[[], Assignment],
        failed: Callable[[str], None] | None = None,
    ) -> Job[None]:
        def work(job: Job[Any]) -> None:
            # Each tab draws its own questions, so that two do not ask the same.
            session = label_session(assignment(), seed=randbits(32))
            live = Labelling(session, choice.texts == DEMO, self.workspace)
            with job.commit():
                self._choice = choice
                self.jobs.cancel(self.live)
                self.live, self.refusal = live, ""
                live.start(self.jobs, self.redraw_soon)

        return self.jobs.start(work, topic=self.choose, failed=failed, changed=self.redraw)

    @property
    def _live(self) -> Labelling:
        if not self.live:
            raise CorefError("choose what to label first")
        return self.live

    def _writable(self) -> Session[Questioner]:
        return self._live.session

    def _refuse(self, refusal: str) -> None:
        self.refusal = refusal

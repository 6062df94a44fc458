"""What the Label tab works on, and the thread that learns while the person answers."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from threading import Event, Thread

from corefviz.api.assigning import assign
from corefviz.dashboard.data.state import DataState
from corefviz.dashboard.label.comparison import SimulatedCurves
from corefviz.dashboard.learn.state import LearnState
from corefviz.dashboard.observable import Observable
from corefviz.dashboard.server.launch import scratch_folder
from corefviz.datasets.demo import demo_texts
from corefviz.figures.curve_table import Curve
from corefviz.labelling.assignment import STRATEGIES, Assignment
from corefviz.labelling.progress import LearningProgress
from corefviz.labelling.session import Session
from corefviz.model import CorefError, Corpus

DEMO = "demo"
_LOOK_AROUND_SECONDS = 1
_USUAL_TURN_SECONDS, _SHORT_TURN_SECONDS = sys.getswitchinterval(), 0.0005


@dataclass
class Sitting:
    session: Session
    progress: LearningProgress
    texts: str
    key: str
    """Both by their names in `LabelState.loaded`."""
    simulated: list[Curve] = field(default_factory=list)
    failure: str = ""
    """Why the learning has stopped."""
    wake: Event = field(default_factory=Event)


class LabelState(Observable):
    """It does nothing until the tab is opened. Observers may be called from any thread."""

    def __init__(
        self, data: DataState, learning: LearnState, to_label: Assignment | CorefError | None
    ) -> None:
        super().__init__()
        self.sitting: Sitting | None = None
        self.refusal = str(to_label) if isinstance(to_label, CorefError) else ""
        """Why the documents or the store that were last asked for cannot be used."""
        self._data, self._to_label = data, to_label
        self._simulated = SimulatedCurves(learning)

    @property
    def loaded(self) -> dict[str, Corpus]:
        """What the tab was opened on, and the Data tab's inputs by their identities."""
        first = self._to_label
        given = {"texts": first.texts, "key": first.key} if isinstance(first, Assignment) else {}
        inputs = {item.identity: item.corpus for item in self._data.inputs.items}
        return inputs | {name: corpus for name, corpus in given.items() if corpus}

    @property
    def session(self) -> Session:
        if not self.sitting:
            raise CorefError("choose what to label first")
        return self.sitting.session

    def begin(self) -> None:
        """The user's own files wait for a store of the user's choosing."""
        to_label = self._to_label
        if self.sitting or self.refusal:
            return
        if isinstance(to_label, Assignment):
            self._sit(lambda: to_label, "texts", "key")
        elif not self.loaded:
            self.choose(DEMO, "", "", STRATEGIES[0])

    def choose(self, texts: str, store: str, key: str, strategy: str) -> None:
        def assignment() -> Assignment:
            if texts == DEMO:
                path = scratch_folder() / "demo.sqlite"
                return assign(demo_texts("train"), path, demo_texts("test"), strategy)
            loaded = self.loaded
            if texts not in loaded or (key and key not in loaded):
                raise CorefError("that input is no longer in the Data tab")
            return assign(loaded[texts], store.strip(), loaded.get(key), strategy)

        self._sit(assignment, texts, key)

    def close(self) -> None:
        self.sitting = None

    def _sit(self, assignment: Callable[[], Assignment], texts: str, key: str) -> None:
        try:
            # Each tab draws its own questions, so that two do not ask the same.
            session = Session(assignment(), seed=None)
        except CorefError as error:
            self.refusal = str(error)
            return
        progress = LearningProgress(session.learner, session.assignment.key)
        self.sitting, self.refusal = Sitting(session, progress, texts, key), ""
        Thread(target=self._work, args=[self.sitting], daemon=True).start()

    def _work(self, sitting: Sitting) -> None:
        try:
            while self.sitting is sitting:
                sitting.wake.clear()
                with _giving_way():
                    has_news = self._step(sitting) | self._look_around(sitting)
                if has_news:
                    self._tell()
                else:
                    sitting.wake.wait(_LOOK_AROUND_SECONDS)
        except Exception as error:  # Nobody would see this thread's traceback.
            sitting.failure = f"The learning has stopped: {error!r}. Your answers are saved."
            self._tell()

    def _step(self, sitting: Sitting) -> bool:
        """Questions come before the curves. False if there is nothing to do."""
        if sitting.session.needs_training:
            sitting.session.retrain()
            return True
        return sitting.progress.advance(sitting.session.ledger.given)

    def _look_around(self, sitting: Sitting) -> bool:
        """Whether the Learn tab or another browser tab has news."""
        before, sitting.simulated = (
            sitting.simulated,
            self._simulated.on(sitting.session.assignment.key),
        )
        # If the store is out of reach, the next answer will say so.
        with suppress(CorefError):
            if sitting.session.refresh():
                return True
        return before != sitting.simulated


@contextmanager
def _giving_way() -> Iterator[None]:
    """An answer waits for Python's lock dozens of times, each as long as this thread's turn."""
    sys.setswitchinterval(_SHORT_TURN_SECONDS)
    try:
        yield
    finally:
        sys.setswitchinterval(_USUAL_TURN_SECONDS)

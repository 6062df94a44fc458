"""An experiment of the Learn tab: its corpus, its settings as typed, and its rounds so far."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from uuid import uuid4

from msgspec.structs import asdict

from corefviz.active.settings import LearnSettings
from corefviz.active.strategies import PRESELECTED
from corefviz.active.trace import Round
from corefviz.api.sources import Source, join
from corefviz.app.tab import View
from corefviz.datasets.corpora import CORPORA, PublicCorpus
from corefviz.datasets.demo import demo_texts
from corefviz.experiments.curves import Curves, format_curves, in_order, signature_so_far
from corefviz.experiments.learning import LearningJob
from corefviz.jobs.workers import Workers
from corefviz.model import CorefError, Corpus
from corefviz.web.curves.messages import Status

_TEST_EVERY = 4
_HELD_OUT = "with its documents 1, 5, 9, … held out"


@dataclass(frozen=True)
class CorpusChoice:
    title: str
    caption: str
    load: Callable[[str, str], tuple[Corpus, Corpus]]
    """From the two paths in the tab's form to the training and the test documents."""


def corpus_choices(key: Corpus | None = None) -> dict[str, CorpusChoice]:
    """The first is the default. A key is offered if it has two documents or more."""
    choices = {}
    if key is not None and len(key) >= 2:
        choices["key"] = CorpusChoice("Your key", f"Your key, {_HELD_OUT}", lambda *_: _split(key))
    choices["demo"] = CorpusChoice(
        "Demo texts",
        "Model-labelled demo texts",
        lambda *_: (demo_texts("train"), demo_texts("test")),
    )
    choices |= {name: _public(corpus) for name, corpus in CORPORA.items() if corpus.is_downloaded}
    return choices | {"paths": CorpusChoice("Other files…", "Your files", _read_paths)}


def _public(corpus: PublicCorpus) -> CorpusChoice:
    title, folder = corpus.title, corpus.folder
    if not corpus.splits:
        return CorpusChoice(title, f"{title}, {_HELD_OUT}", lambda *_: _split(folder))
    caption = f"{title}, in its official split"
    return CorpusChoice(title, caption, lambda *_: (join(folder / "train"), join(folder / "test")))


def _split(source: Source) -> tuple[Corpus, Corpus]:
    key = join(source)
    train = tuple(document for n, document in enumerate(key) if n % _TEST_EVERY)
    test = key.documents[::_TEST_EVERY]
    return replace(key, documents=train), replace(key, documents=test, repairs=())


def _read_paths(train: str, test: str) -> tuple[Corpus, Corpus]:
    train, test = train.strip(), test.strip()
    if not train or not test:
        raise CorefError("give a file or a folder to train on, and another to test on")
    return join(train), join(test)


Typed = int | float | str | None
"""A count, or whatever stands in its field."""


class LearnForm(View):
    corpus: str = ""
    train: str = ""
    test: str = ""
    strategies: tuple[str, ...] = PRESELECTED
    learner: str | None = None
    committee: Typed = 10
    batch: Typed = None
    budget: Typed = 2000
    runs: Typed = 3
    seed: Typed = 0


@dataclass(eq=False)
class Experiment:
    status: Status
    caption: str
    signature: str
    budget: int
    rounds: list[Round] = field(default_factory=list)
    notes: tuple[str, ...] = ()
    strategies: Sequence[str] = ()
    planned_runs: int = 0
    """Of all series together."""
    form: LearnForm | None = None
    """What it was started with."""
    identity: str = field(default_factory=lambda: uuid4().hex)

    def curves(self) -> Curves:
        """As far as they have come."""
        signature = signature_so_far(self.signature, self.rounds, self.strategies)
        return Curves(tuple(self.rounds), signature)

    def as_csv(self) -> str:
        return format_curves(in_order(self.rounds, self.strategies), self.curves().signature)

    @property
    def progress(self) -> float:
        reached = {(one.strategy, one.run): one.links for one in self.rounds}
        return min(1, sum(reached.values()) / (self.budget * (self.planned_runs or len(reached))))

    def end(self, status: Status) -> None:
        if self.status == "running":
            self.status = status


def plan(choice: CorpusChoice, form: LearnForm) -> tuple[Experiment, LearningJob]:
    if not form.strategies:
        raise CorefError("pick at least one strategy")
    values = {
        name: v for name, v in asdict(form).items() if name not in ("corpus", "train", "test")
    }
    settings = LearnSettings(**values)
    train, test = choice.load(form.train, form.test)
    # One core is left to the browser, so that stepping stays smooth.
    job = LearningJob(
        train, test, settings, workers=Workers(max(1, (os.cpu_count() or 1) - 1)), explain=True
    )
    caption = (
        f"{choice.caption}: {len(train):,} to train on ({job.pool_size:,} links to ask about) "
        f"and {len(test):,} to test on"
    )
    experiment = Experiment(
        "running",
        caption,
        settings.signature(),
        job.budget,
        notes=tuple(dict.fromkeys((*train.notes, *test.notes, *job.notes))),
        strategies=settings.strategies,
        planned_runs=settings.runs * len(settings.series),
        form=form,
    )
    return experiment, job

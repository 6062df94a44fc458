"""The Learn tab, and its panel on the Merge tab. Curves that are replaced can be had back."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from typing import Any

from msgspec import field

from corefviz.active.settings import LEARNERS, series_label
from corefviz.active.strategies import SERIES_STYLES
from corefviz.active.trace import SCORE_LABELS, Round
from corefviz.app.exports import Exportable
from corefviz.app.learn.experiment import Experiment, LearnForm, corpus_choices, plan
from corefviz.app.learn.exports import learn_exports
from corefviz.app.learn.stored import StoredExperiment, check_rounds, restored, stored
from corefviz.app.selection import Merging
from corefviz.app.tab import Host, Tab, View
from corefviz.app.ui.channel import request
from corefviz.app.ui.jobs import Job
from corefviz.app.workspace import SharedCurves
from corefviz.experiments.curves import parse_curves
from corefviz.experiments.learning import LearningJob
from corefviz.figures.theme import BAND_OPACITY
from corefviz.figures.wording import counted
from corefviz.formats.files.reading import decode
from corefviz.model import CorefError, Corpus, check_choice
from corefviz.state.schema import Count
from corefviz.web.chart.messages import ChartView
from corefviz.web.curves.messages import ShownExperiment, shown_curves
from corefviz.web.messages import Message
from corefviz.web.table.messages import ResultTable, result_table


class LearnView(View):
    form: LearnForm | None = None
    links: Count | None = None
    """The cursor, unless it has only been playing by itself."""
    series: str = ""
    """The one that stands out."""
    chart: ChartView = field(default_factory=ChartView)
    run: Count = 1
    folded: bool | None = None
    """The panel on the Merge tab. By default it is, until there are curves."""
    docked: bool = False
    """The Merge tab's dock shows these curves."""
    shows_table: bool = False
    """Table 1 stands in place of the questions."""


class LearnMenu(Message):
    corpora: dict[str, str]
    strategies: dict[str, str]
    learners: list[str]
    scores: dict[str, str]
    band_opacity: float


class LearnScreen(Message):
    menu: LearnMenu
    form: LearnForm
    """As last started."""
    is_preparing: bool
    is_demonstration: bool
    """The run started by itself, so nobody minds if it ends."""
    error: str
    experiment: ShownExperiment | None
    earlier: dict[str, str]
    """The other experiments' descriptions by their identities, the latest first."""


class LearnTab(Tab):
    name = "Learn"
    view_type, work_type = LearnView, StoredExperiment
    shortest_pause = 0.6

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.corpora = corpus_choices(self._key())
        self.form = LearnForm(corpus=next(iter(self.corpora)))
        self.experiment: Experiment | None = None
        self.error = ""
        self._kept: list[Experiment] = []
        """Those that have been shown."""
        self._is_demonstration = False

    def screen(self) -> LearnScreen:
        menu = LearnMenu(
            {name: choice.title for name, choice in self.corpora.items()},
            {name: series_label(name, name.partition(":")[2]) for name in SERIES_STYLES},
            list(LEARNERS),
            SCORE_LABELS,
            BAND_OPACITY,
        )
        earlier = {
            each.identity: f"{number}. {_describe(each)}"
            for number, each in reversed(list(enumerate(self._kept, 1)))
            if each is not self.experiment
        }
        is_preparing = self.jobs.running(self.start) is not None
        shown = _shown(self.experiment) if self.experiment else None
        return LearnScreen(
            menu, self.form, is_preparing, self._is_demonstration, self.error, shown, earlier
        )

    def follow(self) -> None:
        """The experiment on show goes on, whatever its corpus."""
        earlier, self.corpora = self.corpora, corpus_choices(self._key())
        if list(earlier) != list(self.corpora):
            self.redraw()

    def demonstrate(self) -> None:
        self.start(self.form)
        self._is_demonstration = True

    @request
    def start(self, form: LearnForm) -> None:
        """The experiment on show goes on until the new one is sure to run."""
        corpora, self.form, self.error, self._is_demonstration = self.corpora, form, "", False

        def prepare(_: Job[Any]) -> tuple[Experiment, LearningJob]:
            check_choice("the corpus", form.corpus, tuple(corpora))
            return plan(corpora[form.corpus], form)

        self.jobs.start(
            prepare,
            topic=self.start,
            then=lambda planned: self._run(*planned),
            failed=self._fail,
            changed=self.redraw,
        )
        self.redraw()

    @request
    def cancel(self) -> None:
        self.jobs.cancel(self.start)
        self._stop()
        self.redraw()

    @request
    def load(self, content: bytes, name: str) -> None:
        curves = parse_curves(decode(content, name), name)
        rounds = list(curves.rounds)
        budget = max(one.links for one in rounds)
        self._replace(Experiment("loaded", f"Loaded from {name}", curves.signature, budget, rounds))

    @request
    def go_back(self, identity: str) -> None:
        found = [each for each in self._kept if each.identity == identity]
        if not found:
            raise CorefError("those curves are no longer there")
        self._replace(found[0])

    @request
    def csv(self) -> str:
        return self.experiment.as_csv() if self.experiment else ""

    @request
    def table(self) -> Job[ResultTable] | None:
        """Table 1, of the curves so far."""
        if not (self.experiment and self.experiment.rounds):
            return None
        curves = self.experiment.curves()

        def work(_: Job[ResultTable]) -> ResultTable:
            from corefviz.figures.learning import budgets_table

            return result_table(budgets_table(curves, ()))

        return self.jobs.start(work, topic=self.table)

    @request
    def rounds(self, identity: str, name: str, learner: str, run: int, skip: int) -> list[Round]:
        """There are none if another experiment has taken the place of this one."""
        shown = self.experiment
        rounds = shown.rounds if shown and shown.identity == identity else []
        own = [r for r in rounds if (r.strategy, r.learner, r.run) == (name, learner, run)]
        return sorted(own, key=lambda one: one.links)[skip:]

    def exports(self, view: LearnView) -> Iterable[Exportable]:
        return learn_exports(self.experiment, view.chart.hidden, view.series)

    def save(self) -> StoredExperiment | None:
        return stored(self.experiment) if self.experiment and self.experiment.rounds else None

    def summary(self, view: LearnView) -> str:
        if not (self.experiment and self.experiment.rounds):
            return "Its settings, and no curves"
        rounds = counted(len(self.experiment.rounds), "round")
        return f"Its settings, and {rounds}" + " so far" * (self.experiment.status == "running")

    def at_stake(self, opening: Job[Any]) -> Iterable[str]:
        is_running = self.experiment and self.experiment.status == "running"
        if (is_running or self.jobs.running(self.start)) and not self._is_demonstration:
            yield "End the run in the Learn tab. Its curves so far stay under “Earlier curves”."

    @classmethod
    def check(cls, view: LearnView, work: StoredExperiment | None, merging: Merging) -> None:
        for name in view.form.strategies if view.form else ():
            check_choice("a strategy", name, tuple(SERIES_STYLES))
        if work:
            check_rounds(work)

    def restore(self, work: StoredExperiment | None) -> None:
        self._replace(restored(work) if work else None)

    def _run(self, experiment: Experiment, rounds: LearningJob) -> None:
        def gather(job: Job[Any]) -> None:
            job.on_cancel(rounds.cancel)
            try:
                for one in rounds:
                    with job.commit():
                        experiment.rounds.append(one)
                        self.redraw_soon()
            finally:
                rounds.cancel()

        def finish(_: None) -> None:
            experiment.end("finished")
            self.redraw()

        def fail(error: str) -> None:
            experiment.end("failed")
            self._fail(error)

        self._show(experiment)
        self.jobs.start(
            gather, topic=experiment, then=finish, failed=fail, changed=self.redraw_soon
        )

    def _fail(self, error: str) -> None:
        self.error = error

    def _stop(self) -> None:
        if self.experiment:
            self.experiment.end("cancelled")
            self.jobs.cancel(self.experiment)

    def _replace(self, experiment: Experiment | None) -> None:
        self.jobs.cancel(self.start)
        self._show(experiment)
        self.redraw()

    def _show(self, experiment: Experiment | None) -> None:
        self._stop()
        self._kept = [each for each in self._kept if each.rounds]
        self._kept += [experiment] if experiment and experiment not in self._kept else []
        self.experiment, self.error = experiment, ""
        self.workspace.simulation = self._simulation(experiment) if experiment else None

    def _simulation(self, experiment: Experiment) -> SharedCurves | None:
        """A loaded file does not say what it was scored on."""
        form = experiment.form
        if experiment.status == "loaded" or not form or form.corpus not in self.corpora:
            return None
        choice = self.corpora[form.corpus]

        @cache
        def test_key() -> Corpus | None:
            with suppress(CorefError):
                return choice.load(form.train, form.test)[1]
            return None

        return SharedCurves(experiment.rounds, test_key)

    def _key(self) -> Corpus | None:
        key = self.workspace.inputs.key
        return key.corpus if key else None


def _describe(experiment: Experiment) -> str:
    facts = [counted(experiment.budget, "link")]
    if form := experiment.form:
        is_whole = experiment.status == "finished"
        status = experiment.status + f" at {int(100 * experiment.progress)}%" * (not is_whole)
        facts += [f"runs {form.runs}", f"seed {form.seed}", status]
    return f"{experiment.caption} ({', '.join(facts)})"


def _shown(experiment: Experiment) -> ShownExperiment:
    computed = {
        "curves": shown_curves(experiment.rounds),
        "unscored_note": experiment.curves().unscored_note,
    }
    fields: dict[str, Any] = vars(experiment) | computed | {"progress": experiment.progress}
    return ShownExperiment(*(fields[name] for name in ShownExperiment.__struct_fields__))

"""The Compare tab. Work starts only while it is open, and stops when the selection moves on."""

from collections.abc import Iterable
from concurrent.futures import CancelledError
from typing import Any

from corefviz.app.compare.examples import ErrorExamples, ExamplePage, ExamplePassage
from corefviz.app.compare.exports import compare_exports
from corefviz.app.compare.jump import Landing, changes_for, landing, own_settings
from corefviz.app.compare.places import PlacesPage, place_passage, places_page
from corefviz.app.compare.screen import StudyScreen, study_screen
from corefviz.app.compare.study import Study, compared_scope
from corefviz.app.compare.view import CompareView, PlaceFilter, Splitting
from corefviz.app.exports import Exportable
from corefviz.app.selection import Merging, Scope, Selection
from corefviz.app.tab import Host, Tab
from corefviz.app.ui.channel import request
from corefviz.app.ui.jobs import Job
from corefviz.experiments.results import Results
from corefviz.figures.comparison import documents_table
from corefviz.figures.results_section import breakdown_table, errors_table, gains_table
from corefviz.figures.team import TEAM_TABLES
from corefviz.figures.views import SORTINGS
from corefviz.formats.files.reading import decode
from corefviz.metrics.mistakes import Mistake
from corefviz.metrics.scores import F1_SCORES
from corefviz.model import Match, Mentions, Singletons, Zeros, check_choice
from corefviz.web.messages import Message
from corefviz.web.table.messages import ResultTable, result_table

_MOST_KEPT = 12


class Breakdown(Message):
    scores: ResultTable
    errors: ResultTable
    notes: list[str]


class CompareScreen(Message):
    refusal: str
    study: StudyScreen | None


class CompareTab(Tab):
    """A request names its study, and is cancelled if another has taken its place."""

    name = "Compare"
    view_type = CompareView
    shortest_pause = 0.25

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.study: Study | None = None
        """Never one of another selection."""
        self._studies: dict[Scope, Study] = {}
        self._is_open = False
        self._own_selection = Selection()
        """The user's, from before a jump or a series of them."""
        self._landed: object = None

    def screen(self) -> CompareScreen:
        merging, study = self.workspace.merging, self.study
        if not study:
            return CompareScreen(merging.refusal, None)
        is_one_of_many = len(merging.collections) > 1 and not study.scope.lone_list
        return CompareScreen("", study_screen(study, is_one_of_many))

    def follow(self) -> None:
        merging, old = self.workspace.merging, self.study
        scope = compared_scope(merging, self.workspace.checked)
        if old and old.scope != scope and old.status == "running":
            self.cancel()
            del self._studies[old.scope]
        kept = [each for each in self._studies if each.edition == merging.edition]
        self._studies = {each: self._studies[each] for each in kept[-_MOST_KEPT:]}
        if scope and scope not in self._studies and self._is_open:
            study = self._studies[scope] = Study(scope)
            self.jobs.start(
                study.work,
                topic=study,
                then=lambda _: study.end("done"),
                failed=lambda error: study.end("failed", error),
                changed=self.redraw_soon,
            )
        self.study = self._studies.get(scope) if scope else None
        if self.study is not old or not self.study:
            self.redraw()

    @request
    def set_open(self, is_open: bool) -> None:
        self._is_open = is_open
        self.follow()

    @request
    def cancel(self) -> None:
        if self.study:
            self.study.end("cancelled")
            self.jobs.cancel(self.study)

    @request
    def restart(self) -> None:
        if self.study and self.study.status in ("cancelled", "failed"):
            del self._studies[self.study.scope]
            self.follow()

    @request
    def choose_systems(self, study: str, left_out: list[str]) -> None:
        """This moves the Merge tab to the compared documents."""
        if not (scope := self._named(study).scope).lone_list:
            self.workspace.select(scope.edition, collection=scope.number, left_out=left_out)

    @request
    def choose_singletons(self, study: str, singletons: Singletons) -> None:
        self.workspace.select(self._named(study).scope.edition, settings={"singletons": singletons})

    @request
    def choose_matching(self, study: str, match: Match, zeros: Zeros, mentions: Mentions) -> None:
        rules = {"match": match, "zeros": zeros, "mentions": mentions}
        self.workspace.select(self._named(study).scope.edition, settings=rules)

    @request
    def table(self, study: str, name: str) -> ResultTable:
        return result_table(self._named(study).tables[name])

    @request
    def documents(self, study: str, entry: str, sort: str) -> ResultTable | None:
        if not (own := self._named(study)).methods:
            return None
        ensemble = own.entry(entry, only_ensembles=True)
        return result_table(documents_table(own.methods, ensemble, sort))

    @request
    def gains(self, study: str, baseline: str, metric: str) -> Job[ResultTable]:
        results, name = self._results(study), self._named(study).baseline(baseline)
        return self.jobs.start(
            lambda _: result_table(gains_table(results, name, metric)), topic=self.gains
        )

    @request
    def breakdown(
        self, study: str, splitting: Splitting, baseline: str, metric: str
    ) -> Job[Breakdown]:
        results, name = self._results(study), self._named(study).baseline(baseline)

        def work(_: Job[Breakdown]) -> Breakdown:
            split = splitting.of(results) or results.split("size")
            tables = breakdown_table(results, split, metric, name), errors_table(results, split)
            return Breakdown(result_table(tables[0]), result_table(tables[1]), list(split.notes))

        return self.jobs.start(work, topic=self.breakdown)

    @request
    def read_groups(self, study: str, content: bytes, name: str) -> Splitting:
        results, splitting = self._results(study), Splitting(name, decode(content, name))
        splitting.of(results)
        return splitting

    @request
    def examples(
        self, study: str, entry: str, kind: Mistake, page: int, splitting: Splitting, group: str
    ) -> Job[ExamplePage]:
        errors = self._errors(study, entry, kind, splitting)
        return self.jobs.start(lambda _: errors.page(page, group), topic=self.examples)

    @request
    def passage(
        self,
        study: str,
        entry: str,
        kind: Mistake,
        example: int,
        part: int,
        splitting: Splitting,
        group: str,
    ) -> Job[ExamplePassage]:
        errors = self._errors(study, entry, kind, splitting)
        return self.jobs.start(lambda _: errors.passage(example, part, group), topic=self.passage)

    @request
    def team_table(self, study: str, name: str) -> Job[ResultTable]:
        check_choice("table", name, tuple(TEAM_TABLES))
        own = self._named(study)
        return self.jobs.start(
            lambda _: result_table(TEAM_TABLES[name](own.team, False)), topic=self.team_table
        )

    @request
    def places(self, study: str, wanted: PlaceFilter) -> Job[PlacesPage]:
        own = self._named(study)
        return self.jobs.start(lambda _: places_page(own.team, wanted), topic=self.places)

    @request
    def place_passage(self, study: str, wanted: PlaceFilter, number: int) -> Job[ExamplePassage]:
        own = self._named(study)
        return self.jobs.start(
            lambda _: place_passage(own.team, wanted, number), topic=self.passage
        )

    @request
    def jump(self, study: str, entry: str, document: str, as_scored: bool) -> Landing | None:
        """Show an entry's result on a document in the Merge tab."""
        if not (own := self._named(study)).methods:
            return None
        workspace, chosen = self.workspace, own.entry(entry)
        if _settings_of(workspace.merging) != self._landed:
            self._own_selection = workspace.merging.selection
        changes = changes_for(own, chosen, document, self._own_selection, as_scored)
        workspace.select(own.scope.edition, **changes)
        self._landed = _settings_of(workspace.merging)
        return landing(own, chosen, self._own_selection, workspace.merging)

    @request
    def undo_jump(self) -> None:
        """The document stays."""
        merging = self.workspace.merging
        changes = own_settings(self._own_selection, merging.selection.collection)
        self.workspace.select(merging.edition, **changes)

    def exports(self, view: CompareView) -> Iterable[Exportable]:
        return compare_exports(self.study, view) if self.study else ()

    def summary(self, view: CompareView) -> str:
        return f"The section “{view.section}” with its choices" if self.study else ""

    def at_stake(self, opening: Job[Any]) -> Iterable[str]:
        if self.study and self.study.status == "running":
            yield "End the comparison that is under way in the Compare tab."

    @classmethod
    def check(cls, view: CompareView, work: Any, merging: Merging) -> None:
        check_choice("table", view.team_table, tuple(TEAM_TABLES))
        check_choice("sort", view.sort, SORTINGS)
        check_choice("score", view.score, F1_SCORES)
        check_choice("metric", view.metric, F1_SCORES)

    def _named(self, identity: str) -> Study:
        if not self.study or self.study.identity != identity:
            raise CancelledError
        return self.study

    def _results(self, study: str) -> Results:
        if not (results := self._named(study).results):
            raise CancelledError
        return results

    def _errors(self, study: str, entry: str, kind: Mistake, splitting: Splitting) -> ErrorExamples:
        own, results = self._named(study), self._results(study)
        return ErrorExamples(results, own.scope.voters, own.entry(entry), kind, splitting)


def _settings_of(merging: Merging) -> object:
    selection = merging.selection
    return merging.edition, selection.collection, selection.settings, selection.weights

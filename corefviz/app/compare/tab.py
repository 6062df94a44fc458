"""The Compare tab. Work starts only while it is open, and stops when the selection moves on."""

from collections.abc import Callable, Hashable, Iterable
from functools import partial
from typing import Any, TypeVar

from corefviz.app.compare.examples import (
    ExamplePage,
    ExamplePassage,
    example_page,
    example_passage,
)
from corefviz.app.compare.jump import Landing, changes_for, landing, own_settings
from corefviz.app.compare.offers import compare_offers
from corefviz.app.compare.screen import StudyScreen, study_screen
from corefviz.app.compare.study import Scope, Study, scope_of
from corefviz.app.compare.view import CompareView, Splitting
from corefviz.app.exports import Exportable
from corefviz.app.selection import Merging, Selection, own_collection
from corefviz.app.tab import Host, Tab
from corefviz.app.ui.channel import request
from corefviz.app.ui.jobs import Job
from corefviz.figures.comparison import documents_table
from corefviz.figures.results_section import breakdown_table, errors_table, gains_table
from corefviz.figures.views import SORTINGS
from corefviz.formats.files.reading import decode
from corefviz.metrics.mistakes import Mistake
from corefviz.metrics.scores import F1_SCORES
from corefviz.model import Match, Mentions, Singletons, Zeros, check_choice
from corefviz.web.messages import Message
from corefviz.web.table.messages import ResultTable, result_table

_MOST_KEPT = 12

Found = TypeVar("Found")


class Breakdown(Message):
    scores: ResultTable
    errors: ResultTable
    notes: list[str]


class CompareScreen(Message):
    refusal: str
    study: StudyScreen | None


class CompareTab(Tab):
    """A request names its study, and gets None if another has taken its place."""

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
        return CompareScreen("", study_screen(study, study.collection.title * is_one_of_many))

    def follow(self) -> None:
        merging, old = self.workspace.merging, self.study
        checked = self.workspace.checked
        scope = scope_of(merging, checked)
        if old and old.scope != scope and old.status == "running":
            self.cancel()
            del self._studies[old.scope]
        kept = [each for each in self._studies if each.edition == merging.edition]
        self._studies = {each: self._studies[each] for each in kept[-_MOST_KEPT:]}
        if scope and scope not in self._studies and self._is_open:
            collection = (
                own_collection(checked.alignment)
                if scope.lone_list and checked.alignment
                else merging.collections[scope.collection]
            )
            study = self._studies[scope] = Study(scope, collection)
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
        if (own := self._named(study)) and not own.scope.lone_list:
            scope = own.scope
            self.workspace.select(scope.edition, collection=scope.collection, left_out=left_out)

    @request
    def choose_singletons(self, study: str, singletons: Singletons) -> None:
        if own := self._named(study):
            self.workspace.select(own.scope.edition, settings={"singletons": singletons})

    @request
    def choose_matching(self, study: str, match: Match, zeros: Zeros, mentions: Mentions) -> None:
        if own := self._named(study):
            rules = {"match": match, "zeros": zeros, "mentions": mentions}
            self.workspace.select(own.scope.edition, settings=rules)

    @request
    def table(self, study: str, name: str) -> ResultTable | None:
        return result_table(own.tables[name]) if (own := self._named(study)) else None

    @request
    def documents(self, study: str, entry: str, sort: str) -> ResultTable | None:
        if not ((own := self._named(study)) and own.methods):
            return None
        ensemble = own.entry(entry, only_ensembles=True)
        return result_table(documents_table(own.methods, ensemble, sort))

    @request
    def gains(self, study: str, baseline: str, metric: str) -> Job[ResultTable] | None:
        if not ((own := self._named(study)) and (results := own.results)):
            return None
        name = own.baseline(baseline)
        return self.jobs.start(
            lambda _: result_table(gains_table(results, name, metric)), topic=self.gains
        )

    @request
    def breakdown(
        self, study: str, splitting: Splitting, baseline: str, metric: str
    ) -> Job[Breakdown] | None:
        if not ((own := self._named(study)) and (results := own.results)):
            return None
        name = own.baseline(baseline)

        def work(_: Job[Breakdown]) -> Breakdown:
            split = splitting.of(results) or results.split("size")
            tables = breakdown_table(results, split, metric, name), errors_table(results, split)
            return Breakdown(result_table(tables[0]), result_table(tables[1]), list(split.notes))

        return self.jobs.start(work, topic=self.breakdown)

    @request
    def read_groups(self, study: str, content: bytes, name: str) -> Splitting | None:
        if not ((own := self._named(study)) and own.results):
            return None
        splitting = Splitting(name, decode(content, name))
        splitting.of(own.results)
        return splitting

    @request
    def examples(
        self, study: str, entry: str, kind: Mistake, page: int, splitting: Splitting, group: str
    ) -> Job[ExamplePage] | None:
        find = partial(example_page, kind=kind, page=page, group=group)
        return self._among_errors(study, entry, splitting, find, self.examples)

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
    ) -> Job[ExamplePassage] | None:
        find = partial(example_passage, kind=kind, example=example, part=part, group=group)
        return self._among_errors(study, entry, splitting, find, self.passage)

    def _among_errors(
        self,
        study: str,
        entry: str,
        splitting: Splitting,
        find: Callable[..., Found],
        topic: Hashable,
    ) -> Job[Found] | None:
        if not ((own := self._named(study)) and (results := own.results)):
            return None
        chosen = own.entry(entry)

        def work(_: Job[Found]) -> Found:
            return find(results, own.voters, chosen, split=splitting.of(results))

        return self.jobs.start(work, topic=topic)

    @request
    def jump(self, study: str, entry: str, document: str, as_scored: bool) -> Landing | None:
        """Show an entry's result on a document in the Merge tab."""
        if not ((own := self._named(study)) and own.methods):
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
        if not self.study:
            return ()
        return compare_offers(self.study, view)

    def summary(self, view: CompareView) -> str:
        return f"The section “{view.section}” with its choices" if self.study else ""

    def at_stake(self, opening: Job[Any]) -> Iterable[str]:
        if self.study and self.study.status == "running":
            yield "End the comparison that is under way in the Compare tab."

    @classmethod
    def check(cls, view: CompareView, work: Any, merging: Merging) -> None:
        check_choice("sort", view.sort, SORTINGS)
        check_choice("score", view.score, F1_SCORES)
        check_choice("metric", view.metric, F1_SCORES)

    def _named(self, identity: str) -> Study | None:
        return self.study if self.study and self.study.identity == identity else None


def _settings_of(merging: Merging) -> object:
    selection = merging.selection
    return merging.edition, selection.collection, selection.settings, selection.weights

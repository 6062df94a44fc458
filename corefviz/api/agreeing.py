"""The public call `agreement`, and the files that it and `corefviz agree` write."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any

from corefviz.api.sources import Sources, load_annotators, warn
from corefviz.experiments.agreement import Team
from corefviz.figures import team as tables
from corefviz.figures.tables.files import as_frame, format_csv, format_tables
from corefviz.figures.tables.table import Table
from corefviz.figures.views import FIGURES, VIEWS, Choices, check_view, kind_of
from corefviz.formats.files.paths import PathLike, expand_home, names_a_folder
from corefviz.formats.files.saving import write_folder, write_text
from corefviz.model import CorefError, EntityScope, Match, MatchRules, Singletons, check_choice

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


class TeamAgreement:
    """Scores are fractions of 1, and missing where they are undefined.

    The tables of scores have the chosen singleton policy, but for `overall`, which has both.
    """

    def __init__(self, team: Team) -> None:
        self._team, self.signature = team, team.signature

    def __repr__(self) -> str:
        return tables.finding(self._team)

    @property
    def alpha(self) -> float | None:
        """Krippendorff's, with the MASI distance."""
        return self._team.chosen.alpha

    @property
    def sentence(self) -> str:
        """The results with their definitions, for a paper."""
        return tables.sentence(self._team)

    @cached_property
    def overall(self) -> pd.DataFrame:
        """Alpha, and each metric's mean F1 over the pairs, with the ends of its interval."""
        return _as_numbers(tables.overall_table(self._team, True))

    @cached_property
    def pairs(self) -> pd.DataFrame:
        """F1 between each two annotators who share a document, on those that they share."""
        return self._chosen(tables.pairs_table(self._team, True))

    @cached_property
    def annotators(self) -> pd.DataFrame:
        """F1 of each against the consensus of the others."""
        return self._chosen(tables.annotators_table(self._team, True))

    @cached_property
    def documents(self) -> pd.DataFrame:
        """Alpha and the mean F1 of each document that two annotators have."""
        return self._chosen(tables.documents_table(self._team, True))

    @cached_property
    def details(self) -> pd.DataFrame:
        """F1 of each pair on each document; with an empty `second`, of one against the others."""
        return self._chosen(tables.details_table(self._team))

    @cached_property
    def issues(self) -> pd.DataFrame:
        """How many places have each kind of disagreement, by kind of mention."""
        return as_frame(tables.issues_table(self._team, True))

    def places(self, *annotators: str) -> pd.DataFrame:
        """Where everyone disagrees; or those named; or, for one name, they and the others."""
        team = self._team
        spots = team.chosen.spots_of(team.numbers(annotators), range(len(team.documents)))
        return as_frame(tables.places_table(team, spots), index=0)

    def figure(self, **options: Any) -> Figure:
        """The pairs' heat map. The options are `width` and `font`."""
        from corefviz.figures.rendering import draw

        check_view("agreement", FIGURES[0], choices := Choices(**options))
        drawn = draw("agreement", self._team, choices)
        warn(drawn.notes)
        return drawn

    def save(self, path: PathLike) -> None:
        """Write the tables, or the figure; or, with a closing slash, all of them into a folder."""
        check_agreement_output(path, [each.source or None for each in self._team.alignment.corpora])
        warn(write_agreement(self._team, path))

    def _chosen(self, table: Table) -> pd.DataFrame:
        frame = _as_numbers(table)
        is_chosen = frame.index.get_level_values("singletons") == self._team.singletons
        return frame[is_chosen].droplevel("singletons")


def _as_numbers(table: Table) -> pd.DataFrame:
    """Or else a column with nothing defined would hold None."""
    scores = (column.name for column in table.columns if column.style == "score" or column.decimals)
    return as_frame(table).astype(dict.fromkeys(scores, float))


def agreement(
    annotators: Sources,
    *,
    singletons: Singletons = "keep",
    match: Match = "exact",
    without: Iterable[str] = (),
    seed: int = 0,
    scope: EntityScope = "auto",
) -> TeamAgreement:
    """How far annotators agree, and where they do not. It needs no key.

    Args:
        annotators: A list of their annotations, each a path, a `Corpus` or lists of spans; or a
            project that holds them all. Each may have only some of the documents.
        singletons: "keep", or "drop" to remove them from every annotation first.
        match: When two spans are the same mention: "exact", by their "head", or "partial".
        without: The names of annotators to leave out.
        seed: Decides the resampling behind the intervals.
        scope: How far an entity reaches: its "document", its "topic" or the "corpus".

    Returns:
        An object with `.alpha` and a `.sentence` for a paper; the DataFrames `.overall`, `.pairs`,
        `.annotators`, `.documents`, `.details`, `.issues` and `.places()`; and `.figure()` and
        `.save(path)`.

    Example:
        >>> ana, ben = [[(0, 0), (2, 2), (4, 4)]], [[(0, 0), (2, 2)], [(4, 4)]]
        >>> found = corefviz.agreement([ana, ben])
        >>> found.places()[["first", "issue"]].values.tolist()
        [[4, 'entity']]
    """
    team = load_team(annotators, singletons, MatchRules(match, scope=scope), without, seed)
    warn(team.notes)
    return TeamAgreement(team)


def load_team(
    annotators: Sources,
    singletons: Singletons,
    rules: MatchRules,
    without: Iterable[str],
    seed: int,
) -> Team:
    alignment = load_annotators(annotators, rules)
    names, left_out = alignment.system_names, [without] if isinstance(without, str) else [*without]
    for name in left_out:
        check_choice("without", name, names)
    return Team(alignment, singletons, [k for k, n in enumerate(names) if n not in left_out], seed)


def check_agreement_output(output: PathLike, inputs: Iterable[object]) -> None:
    # Here, so that a command that writes nothing does not wait for it.
    from corefviz.api.result_files import check_results_output

    check_results_output(output, inputs)


def write_agreement(team: Team, output: PathLike) -> list[str]:
    """Gives warnings."""
    is_folder = names_a_folder(output)
    kind = "tex" if is_folder else kind_of(output)
    content: str | bytes
    if kind in FIGURES:
        content, notes = _drawn(team, kind)
        write_text(output, content)
        return notes
    made = [make for view, make in tables.TEAM_TABLES.items() if "tex" in VIEWS[view].kinds]
    main = [make(team, kind == "csv") for make in made]
    content, notes = format_tables(main, kind)
    if not is_folder:
        write_text(output, content)
        return notes
    full = [make(team, True) for make in tables.TEAM_TABLES.values()]
    files: dict[str, str | bytes] = {f"{each.name}.csv": format_csv([each]) for each in full}
    files |= {f"{each.name}.tex": format_tables([each], "tex")[0] for each in main}
    files["agreement.txt"] = f"{tables.sentence(team)}\n\n{team.signature}\n"
    folder, outdated = expand_home(output), []
    try:
        files["agreement.pdf"], remarks = _drawn(team, "pdf")
    except CorefError as error:
        remarks, outdated = [f"it is left out, as {error}"], [*folder.glob("agreement.pdf")]
    if aside := write_folder(folder, {folder / name: files[name] for name in files}, outdated):
        remarks.append(f"that of an earlier run moved to {aside}")
    return [*notes, *(f"agreement.pdf: {remark}" for remark in remarks)]


def _drawn(team: Team, kind: str) -> tuple[bytes, list[str]]:
    from corefviz.figures.rendering import render_print

    rendered = render_print("agreement", team, kind, Choices())
    return rendered.content, list(rendered.notes)

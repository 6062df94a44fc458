"""What is picked on the Compare tab."""

from msgspec import field

from corefviz.app.tab import View
from corefviz.experiments.results import Results
from corefviz.experiments.splits import SPLITS, Split
from corefviz.metrics.disagreements import Issue
from corefviz.metrics.mistakes import Mistake
from corefviz.state.schema import Count
from corefviz.web.chart.messages import ChartView


class Splitting(View):
    by: str = ""
    """The name of a split, or of a CSV file of groups."""
    groups: str | None = None
    """The text of that file."""

    def of(self, results: Results) -> Split | None:
        # A name from a page or a saved state must not be opened as a path.
        is_known = self.by in SPLITS or self.groups is not None
        return results.split(self.by, self.groups) if is_known else None


class PlaceFilter(View):
    """Which places of disagreement are shown. What is left empty means all."""

    annotators: tuple[str, ...] = ()
    """Two, or one against the others' consensus."""
    document: str = ""
    kind: str = ""
    issue: Issue | None = None
    page: Count = 0


class CompareView(View):
    """An entry is named, and by default is the ensemble that the conclusion speaks of."""

    section: str = "Methods"
    ensemble: str = ""
    """Whose scores by document are shown."""
    sort: str = "-gain"
    entry: str = ""
    """Whose errors are shown."""
    mistake: Mistake = "split"
    page: Count = 0
    score: str = "mela"
    """Of the threshold sweep."""
    sweep: ChartView = field(default_factory=ChartView)
    baseline: str = ""
    """By default the best system."""
    metric: str = "mela"
    """Of the gains and the breakdown."""
    splitting: Splitting = field(default_factory=Splitting)
    """Of the breakdown, and of the examples of errors."""
    group: str = ""
    """The class whose errors are shown, if not all are."""
    team_table: str = "agreement-overall"
    places: PlaceFilter = field(default_factory=PlaceFilter)

    def __post_init__(self) -> None:
        # As states of versions 1 and 2 call it.
        self.section = self.section.replace("Agreement and oracle", "Oracle")

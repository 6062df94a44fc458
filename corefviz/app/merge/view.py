"""Where the user is in the Merge tab."""

from msgspec import field

from corefviz.app.tab import View
from corefviz.model import CorefError
from corefviz.state.schema import Count
from corefviz.web.chart.view import ChartView
from corefviz.web.stepper.messages import Place, Pointed


class MergeView(View):
    step: Count | None = None
    """By default, the first merge worth a look."""
    predicting: bool = False
    chart: ChartView = field(default_factory=ChartView)
    place: Place | None = None
    """By default, where the step takes the panes."""
    pointed: Pointed | None = None

    def check_words(self, count: int) -> None:
        spans = [span[:2] for span in self.pointed.spans] if self.pointed else []
        for first, last in spans + ([(self.place.first, self.place.last)] if self.place else []):
            if not first <= last < max(1, count):
                raise CorefError(f"{first, last} is not a span of the document's {count:,} words")

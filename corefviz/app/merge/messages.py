"""The Merge tab's menu of choices, and its stored view."""

from msgspec import field

from corefviz.app.selection import Merging
from corefviz.app.tab import View
from corefviz.ensemble.registry import KEYLESS_METHOD, METHODS
from corefviz.figures.wording import counted
from corefviz.model import CorefError
from corefviz.state.given_model import model_notes
from corefviz.state.schema import Count
from corefviz.web.chart.messages import ChartView
from corefviz.web.messages import Message
from corefviz.web.stepper.messages import Place, Pointed, Voter, voters_of

REVIEWED = "reviewed"
"""Among the methods on offer, once there are answers."""


class DocumentGroup(Message):
    title: str
    labels: tuple[str, ...]


class MethodChoice(Message):
    name: str
    label: str
    summary: str
    own_settings: tuple[str, ...]


class MergeMenu(Message):
    collections: list[DocumentGroup]
    collection: int
    document: str
    caption: str
    notes: tuple[str, ...]
    systems: list[Voter]
    methods: list[MethodChoice]
    settings: dict[str, str | float]
    model: str
    """The file of the one in use."""
    takes_answers: bool
    """Its merges can be marked wrong."""


def merge_menu(merging: Merging) -> MergeMenu:
    selection, alignment, model = merging.selection, merging.part.alignment, merging.model
    methods = [
        MethodChoice(name, m.label, m.summary, m.own_settings) for name, m in METHODS.items()
    ]
    if selection.answers and not selection.is_adjudicated:
        count = sum(answer.counts for answer in selection.answers)
        summary = "Auto, after the answers that were given in Review."
        methods.append(MethodChoice(REVIEWED, f"Reviewed, {counted(count, 'answer')}", summary, ()))
    return MergeMenu(
        collections=[DocumentGroup(each.title, each.labels) for each in merging.collections],
        collection=selection.collection,
        document=merging.document.labels[0],
        caption=merging.collection.caption,
        notes=(*alignment.notes, *(model_notes(model.fitted, alignment) if model else ())),
        systems=voters_of(alignment.system_names, selection.weights, selection.left_out),
        methods=methods,
        settings={**selection.settings, **({"method": REVIEWED} if selection.is_reviewed else {})},
        model=model.source if model else "",
        takes_answers=selection.settings["method"] == KEYLESS_METHOD
        and not selection.is_adjudicated,
    )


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

"""The lesson on the scores, as a figure for print."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from corefviz.app.exports import Drawing, Exportable, ExportTask
from corefviz.datasets import metric_examples
from corefviz.figures.metrics import Explained
from corefviz.figures.views import FIGURES
from corefviz.metrics.scores import signature
from corefviz.model import Singletons

if TYPE_CHECKING:
    from corefviz.app.teach.tab import Grouped


def metrics_offer(
    example: int | Literal["step"], moves: Sequence["Grouped"], singletons: Singletons | None
) -> Exportable:
    def prepare(_: ExportTask) -> Drawing:
        assert example != "step"
        text, preset, policy = (
            metric_examples.passage(),
            [*metric_examples.PRESETS.values()][example],
            singletons,
        )
        sides = (
            (moves[-1].key, moves[-1].response)
            if moves
            else (
                metric_examples.groups(metric_examples.KEY),
                metric_examples.groups(preset.response),
            )
        )
        key, response = (metric_examples.partition_of(text.mentions, side) for side in sides)
        name, policy = "Your grouping" if moves else preset.title, policy or "keep"
        signed = signature(singletons=policy)
        return Drawing("metrics", Explained(text, key, response, policy, name, signed))

    obstacle = "Pick one of the lesson's examples first." * (example == "step")
    return Exportable("metrics", "How the scores work", FIGURES, prepare, obstacle)

"""What the Learn tab can export."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial

from corefviz.active.trace import SCORE_LABELS
from corefviz.api.export_request import Request
from corefviz.app.exports import DataFile, Exportable, ExportField, ExportTask, Reproducible
from corefviz.app.learn.experiment import Experiment
from corefviz.experiments.curves import Curves, parse_curves
from corefviz.figures.views import FIGURES, PAGES, TABLES


def learn_exports(
    live: Experiment | None, hidden: Sequence[str], picked: str
) -> Iterator[Exportable]:
    """The page knows a series by its name and its learner, as JSON."""
    experiment = replace(live, rounds=list(live.rounds)) if live and live.rounds else None

    @cache
    def written() -> tuple[Curves, DataFile]:
        """The figures are drawn from the file, as the command's are."""
        assert experiment
        content = experiment.as_csv().encode(errors="backslashreplace")
        extent = "as far as they had come" if experiment.status == "running" else "on screen"
        remark = f"Both read the curves {extent} from this file:"
        return parse_curves(content.decode(), "curves"), DataFile("curves.csv", content, remark)

    def prepare(task: ExportTask, score: str | None = None) -> Reproducible:
        curves, file = written()
        choices = replace(task.choices, score=score)
        if task.kind not in TABLES:
            assert experiment
            series = dict.fromkeys((one.strategy, one.learner) for one in experiment.rounds)
            names = {json.dumps(s, ensure_ascii=False, separators=(",", ":")): s[0] for s in series}
            hide = tuple(names[key] for key in hidden if key in names)
            choices = replace(choices, hide=hide, pick=names.get(picked))
        return Reproducible(
            Request(view="learning", curves=file.name, choices=choices), curves, file
        )

    obstacle = "" if experiment else "There are no curves yet. Press Start, or load some."
    yield Exportable("learning", "Four panels", FIGURES, prepare, obstacle)
    for score, label in SCORE_LABELS.items():
        alone = partial(prepare, score=score)
        yield Exportable(f"learning-{score}", f"{label} alone", FIGURES, alone, obstacle)
    budgets = ExportField("at", "Links", "auto, or 50,200")
    yield Exportable("learning-table", "Table 1", TABLES, prepare, obstacle, [budgets])
    yield Exportable("learning-page", "Animated page", PAGES, prepare, obstacle)

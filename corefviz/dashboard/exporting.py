"""Makes what the Export dialog offers. Importing this loads matplotlib."""

from base64 import b64encode
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

from corefviz.dashboard.compare.results import tell_methods, tell_table
from corefviz.dashboard.compare.state import Study
from corefviz.dashboard.export_offers import STATE, Offer
from corefviz.dashboard.export_sources import CURVES_FILE, STATE_FILE, Naming, name_data
from corefviz.dashboard.export_tables import breaking_table, report_table
from corefviz.dashboard.sharing.calls import render
from corefviz.dashboard.sharing.state_schema import FORMAT, VERSION
from corefviz.dashboard.snapshot import Snapshot
from corefviz.ensemble.settings import MergeSettings
from corefviz.experiments.curves import parse_curves
from corefviz.experiments.methods import TUNED
from corefviz.export.choices import FIGURES, VIEWS, WIDTHS, Choices
from corefviz.export.printing import PrintFigure
from corefviz.export.rendering import Rendered, Subject, render_table
from corefviz.export.request import Request
from corefviz.export.subjects import compute_subject
from corefviz.figures.table import Table
from corefviz.figures.wording import counted
from corefviz.metrics.scores import signature
from corefviz.model import CorefError

Wait = Callable[[Callable[[], object]], None]
"""Returns once the condition holds, and raises if the result is no longer wanted."""

_PREVIEW_PIXELS, _PREVIEW_ROWS = 1700, 150


class Exporter:
    """Keeps what it has computed for one snapshot, so that another format comes at once."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._subjects: dict[object, Subject] = {}

    def make(
        self, offer: Offer, kind: str, options: Mapping[str, Any], wait: Wait
    ) -> dict[str, Any]:
        """As static/export_types.js describes it."""
        if offer.obstacle:
            raise CorefError(offer.obstacle)
        file = STATE_FILE if offer.view == STATE else f"{offer.name}.{kind}"
        if offer.view not in VIEWS:
            rendered, recipe = self._beside_the_views(offer.view, kind, wait)
            return _told(file, rendered) | recipe
        given = {name: value for name, value in options.items() if value.strip()}
        request = Request(view=offer.view, choices=Choices(**given, **offer.fixed))
        if offer.view == "learning":
            request, subject, naming = self._of_curves(request)
        elif VIEWS[offer.view].subject == "comparison":
            request, subject, naming = self._of_comparison(request, kind, wait)
        else:
            request, subject, naming = self._of_merging(request, offer.name == "all-scores")
        request = replace(request, systems=naming.systems, key=naming.key)
        return _told(file, render(request.view, subject, kind, request.choices)) | {
            "command": request.command(file),
            "call": f"import corefviz; {request.call(file)}",
            "remark": naming.remark,
            "needs": naming.needs,
        }

    def needed(self, file: str) -> bytes:
        """A file that a command reads."""
        experiment = self._snapshot.experiment
        if file == CURVES_FILE and experiment:
            return experiment.as_csv().encode(errors="backslashreplace")
        return self._snapshot.state_file

    @cached_property
    def _naming(self) -> Naming:
        snapshot = self._snapshot
        study = snapshot.study if snapshot.page["view"]["tab"] == "Compare" else None
        return name_data(snapshot, (study or snapshot.merging).collection)

    def _of_merging(self, request: Request, is_whole: bool) -> tuple[Request, Subject, Naming]:
        merging = self._snapshot.merging
        alignment = merging.collection.alignment
        request = replace(
            request,
            document=None if is_whole else merging.document.labels[0],
            without=[name for name in alignment.system_names if name in merging.selection.left_out],
            settings=merging.merge_settings(),
        )
        topic = request.view == "scores", is_whole
        if topic not in self._subjects:
            self._subjects[topic] = compute_subject(request, alignment)
        return request, self._subjects[topic], self._naming

    def _of_comparison(
        self, request: Request, kind: str, wait: Wait
    ) -> tuple[Request, Subject, Naming]:
        study, name = self._snapshot.study, request.view
        assert study
        awaited = "methods" if name == "documents" else name
        wait(lambda: (awaited in study.tables and study.methods) or study.status != "running")
        if awaited not in study.tables or not study.runs:
            raise CorefError(study.error or "The comparison was cancelled before it came to this.")
        settings, entry = MergeSettings(singletons=study.subject.singletons), self._entry(study)
        if name == "documents" and study.methods:
            chosen = study.methods.entries[entry]
            request = replace(request, view="documents-tuned" if chosen.name == TUNED else name)
            settings = replace(settings, method=chosen.recipe.method if chosen.recipe else "paper")
        without = [each for each in study.names if each in study.subject.left_out]
        subject = study.runs if kind in FIGURES else study.table(name, entry)
        return replace(request, without=without, settings=settings), subject, self._naming

    def _entry(self, study: Study) -> int:
        """The ensemble of the Documents section, or the one that it would open on."""
        shown: int | None = self._snapshot.page["entry"]
        if shown is None and study.methods:
            return int(tell_methods(study.methods)["contender"])
        return shown or 0

    def _of_curves(self, request: Request) -> tuple[Request, Subject, Naming]:
        if CURVES_FILE not in self._subjects:
            self._subjects[CURVES_FILE] = parse_curves(self.needed(CURVES_FILE).decode(), "curves")
        extent = "as far as they had come" if self._snapshot.is_learning else "on screen"
        naming = Naming(remark=f"Both read the curves {extent} from this file:", needs=CURVES_FILE)
        return replace(request, curves=CURVES_FILE), self._subjects[CURVES_FILE], naming

    def _beside_the_views(
        self, view: str, kind: str, wait: Wait
    ) -> tuple[Rendered, dict[str, Any]]:
        snapshot = self._snapshot
        if view == STATE:
            return Rendered(snapshot.state_file, signature(format=FORMAT, version=VERSION)), {
                "summary": snapshot.summary(),
                "command": f"corefviz serve --state {STATE_FILE}",
                "call": f"import corefviz; corefviz.dashboard(state={STATE_FILE!r})",
                "remark": "Either reopens it, as does dropping it on the Data tab.",
            }
        if view == "breaking" and (bench := snapshot.bench):
            wait(lambda: not bench.awaited)
            table = breaking_table(bench)
        else:
            assert snapshot.checked.alignment
            table = report_table(snapshot.checked.alignment)
        return render_table(table, kind), {"remark": "No command writes this table."}


def _told(file: str, rendered: Rendered) -> dict[str, Any]:
    told: dict[str, Any] = {
        "file": file,
        "content": b64encode(rendered.content).decode(),
        "signature": rendered.signature,
        "notes": rendered.notes,
    }
    drawn = rendered.drawn
    if isinstance(drawn, PrintFigure):
        inches = drawn.get_figwidth()
        width = min(WIDTHS, key=lambda name: abs(WIDTHS[name] - 2.54 * inches))
        picture = drawn.as_bytes(
            "png", dpi=_PREVIEW_PIXELS / max(inches, drawn.get_figheight() / 3)
        )
        size = f"{2.54 * inches:.1f} × {2.54 * drawn.get_figheight():.1f} cm"
        told |= {"picture": b64encode(picture).decode(), "width": width, "size": size}
    elif isinstance(drawn, Table):
        is_long = len(drawn.rows) > _PREVIEW_ROWS
        first = replace(drawn, groups=(drawn.rows[:_PREVIEW_ROWS],)) if is_long else drawn
        size = counted(len(drawn.rows), "row") + f", the first {_PREVIEW_ROWS} shown" * is_long
        told |= {"table": tell_table(first), "size": size}
    return told

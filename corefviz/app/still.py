"""A picture of a notebook's dashboard, which stands in for it wherever there is no kernel."""

from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress
from html import escape
from typing import Any

from IPython.display import DisplayHandle, display

from corefviz.app.label.tab import LabelTab
from corefviz.app.shell import Shell
from corefviz.app.ui.jobs import Job
from corefviz.ensemble.evaluation import mela
from corefviz.figures.merging.replay import Replay
from corefviz.figures.views import Choices
from corefviz.figures.wording import counted, describe_settings
from corefviz.model import CorefError

_REST_SECONDS = 1.5
# The live widget hides the picture, and the picture hides JupyterLab's "model not found".
_HTML = """<style>
body:has([data-cv-view="{view}"]) :is(.cv-{view}, .jp-OutputArea-child:has(.cv-{view})),
.jp-OutputArea-child:has(+ .jp-OutputArea-child .cv-{view}):not(:has(.cv-app)) {{ display: none; }}
</style><div class="cv-{view}">{picture}<p>{lines}</p></div>"""
_PICTURE = '<img alt="{title}" width="{width}" src="data:image/png;base64,{png}">'
_LAST_LINE = "This is a still of the corefviz dashboard. Run the cell to use it."


class Still:
    def __init__(
        self, shell: Shell, view: str, shown: Callable[[], tuple[Replay | None, int | None]]
    ) -> None:
        """`shown` gives the merges on screen, and the step."""
        self._shell, self._view, self._shown = shell, view, shown
        self._output: DisplayHandle | None = None

    def display(self) -> None:
        self._output = display(self._bundle(), raw=True, display_id=f"cv-{self._view}")

    def refresh(self) -> None:
        """Once the view has come to rest, as drawing would hold up the next step."""

        def work(job: Job[None]) -> None:
            job.wait(lambda: False, _REST_SECONDS)
            bundle = self._bundle()
            job.check()
            if self._output:
                self._output.update(bundle, raw=True)

        if self._output:
            with self._shell.jobs.lock:
                self._shell.jobs.start(work, topic=self)

    def _bundle(self) -> dict[str, Any]:
        from corefviz.figures.rendering import draw

        with self._shell.jobs.lock:
            (replay, step), refusal = self._shown(), self._shell.workspace.merging.refusal
            if (checked := self._shell.workspace.checked).is_lone:
                refusal = f"System: {checked.inputs.systems[0].name}."
            is_labelling = self._shell.screen().opening.tab == LabelTab.name
        lines, picture, bundle = [refusal], "", {}
        if replay and not is_labelling:
            lines = _summary(replay)
            # The words still tell what there was, if a passage is too crowded to draw.
            with suppress(CorefError):
                steps = () if step is None else (min(step, replay.last),)
                choices = Choices(step=steps, width="page", all_entities=True, no_note=True)
                figure = draw("text", replay, choices)
                bundle["image/png"] = png = b64encode(figure.as_bytes("png", dpi=200)).decode()
                width = round(130 * figure.get_figwidth())
                picture = _PICTURE.format(title=escape(replay.text.label), width=width, png=png)
        lines = [*filter(None, lines), _LAST_LINE]
        told = _HTML.format(view=self._view, picture=picture, lines="<br>".join(map(escape, lines)))
        return bundle | {"text/html": told, "text/plain": "\n".join(lines)}


def _summary(replay: Replay) -> list[str]:
    trace, entities = replay.trace, replay.trace.outcome().entities
    lines = [f"Systems: {replay.system_key}", f"Method: {describe_settings(trace.settings)}"]
    if (key := replay.key) is None:
        sizes = (
            counted(sum(map(len, entities)), "mention"),
            counted(len(entities), "entity", "entities"),
        )
        return [*lines, f"The ensemble of “{replay.text.label}” has {' in '.join(sizes)}."]
    named = zip(["ensemble", *replay.letters], [entities, *trace.systems], strict=True)
    scores = (
        f"{name} {100 * mela(key, own, trace.settings.singletons):.1f}" for name, own in named
    )
    return [*lines, f"MELA on “{replay.text.label}”: {', '.join(scores)}."]

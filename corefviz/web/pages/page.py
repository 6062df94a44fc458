"""One HTML file that needs neither Python nor a network: our modules, and their data."""

from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import Any

from corefviz.active.trace import SCORE_LABELS
from corefviz.datasets.teaching import ClassMaterial
from corefviz.experiments.budget_scores import describe_runs
from corefviz.experiments.curves import Curves
from corefviz.figures.learning import curves_signature
from corefviz.figures.merging.excerpts import named_tokens
from corefviz.figures.merging.replay import Replay
from corefviz.figures.rendering import Rendered, Subject
from corefviz.figures.theme import BAND_OPACITY
from corefviz.figures.views import Choices
from corefviz.figures.wording import describe_method, without_common_start
from corefviz.web.assets import WEB, page_script, styles
from corefviz.web.curves.messages import ShownExperiment, shown_curves
from corefviz.web.messages import to_json
from corefviz.web.stepper.messages import Voter, trace_message

_HERE = Path(__file__).parent
_SCORE_DECIMALS = 6
_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; \
script-src 'unsafe-inline' blob:; style-src 'unsafe-inline'">
<meta name="generator" content="{signature}">
<link rel="icon" href="data:,">
<title>{title} · corefviz</title>
<style>
{style}</style>
</head>
<body>
<noscript>This page needs JavaScript.</noscript>
{body}<script type="application/json" id="cv-data">{data}</script>
<script type="module">
{script}</script>
</body>
</html>
"""


def render_page(subject: Subject, choices: Choices) -> Rendered:
    if isinstance(subject, ClassMaterial):
        return _class_page(subject)
    if isinstance(subject, Replay):
        text = merge_page(subject, choices.only_step, choices.words)
        signature = subject.trace.settings.signature()
    else:
        assert isinstance(subject, Curves)
        text, signature = learning_page(subject, choices), curves_signature(subject)
    return Rendered(text.encode(errors="backslashreplace"), signature)


def merge_page(replay: Replay, step: int | None, words: Sequence[int] = ()) -> str:
    """Without a step it opens where the Merge tab does, at the first disputed merge."""
    if step is not None:
        replay.check_step(step)
    settings = replay.trace.settings
    names = replay.trace.system_names
    voters = zip(
        names,
        without_common_start(names),
        replay.letters,
        settings.weights_for(len(names)),
        strict=True,
    )
    systems = [Voter(*voter, chosen=True) for voter in voters]
    menu = {"document": replay.text.label, "systems": systems, "settings": vars(settings)}
    data = {
        "menu": menu,
        "trace": trace_message(replay.text, replay.trace, replay.key, replay.key_text),
        "threshold": settings.threshold,
        "step": step,
        "word": named_tokens(replay, words)[0] if words else None,
        "method": describe_method(settings),
    }
    return _page("merge_page.js", replay.text.label, settings.signature(), data)


def learning_page(loaded: Curves, choices: Choices) -> str:
    curves = shown_curves(loaded.rounds)
    choices.check_lines([curve.name for curve in curves])
    for band in (band for curve in curves for band in curve.scores.values()):
        for values in vars(band).values():
            values[:] = (round(value, _SCORE_DECIMALS) for value in values)
    caption = describe_runs(runs for curve in curves for runs in curve.runs)
    budget = max(2, *(point.links for point in loaded.rounds))
    experiment = ShownExperiment(
        "page", "loaded", caption, "", budget, (), 1, curves, loaded.unscored_note
    )
    data = {"experiment": experiment, "scores": SCORE_LABELS, "bandOpacity": BAND_OPACITY}
    data |= {"hide": choices.hide, "pick": choices.pick}
    return _page("learning_page.js", "Learning curves", curves_signature(loaded), data)


def _class_page(material: ClassMaterial) -> Rendered:
    from corefviz.web.pages.class_page import class_content

    (prose, data, notes), signature = class_content(material), material.settings.signature()
    text = _page(
        "class_page.js", "A class on coreference", signature, data, prose, ["teach", "pages"]
    )
    return Rendered(text.encode(errors="backslashreplace"), signature, notes)


def _page(
    entry: str,
    title: str,
    signature: str,
    data: dict[str, Any],
    body: str = "",
    sheets: Sequence[str] = ("pages/page.css",),
) -> str:
    parts = ["", "chart", "stepper", "curves", *sheets]
    told = to_json(data | {"signature": signature})
    return _PAGE.format(
        title=escape(title),
        signature=escape(signature),
        style=styles(*(WEB / part for part in parts)),
        body=body,
        # A word could end the element, or begin a comment in it.
        data=told.replace("<", "\\u003c"),
        script=page_script(_HERE / entry),
    )

"""The content of a class page.

Every choice that a student can make of systems, metric or clones is computed here, by the methods
themselves. Each result is compressed alone, so that the page unpacks only what it shows.
"""

import gzip
import re
from base64 import b64encode
from collections.abc import Callable
from dataclasses import replace
from hashlib import sha256
from itertools import combinations
from math import comb
from pathlib import Path
from typing import Any

from corefviz.active.settings import LearnSettings
from corefviz.active.strategies import PRESELECTED
from corefviz.active.trace import SCORE_LABELS
from corefviz.datasets import metric_examples
from corefviz.datasets.demo import demo, demo_texts
from corefviz.datasets.teaching import ClassDocuments, ClassMaterial
from corefviz.ensemble.corpus import Ensemble
from corefviz.ensemble.methods.paper import possible_votes
from corefviz.ensemble.settings import CHOICES, MergeSettings
from corefviz.experiments.curves import in_order
from corefviz.experiments.intruders import (
    EqualVotes,
    Intruder,
    try_auto_votes,
    try_equal_votes,
    try_learned_votes,
    with_intruders,
)
from corefviz.experiments.learning import LearningJob
from corefviz.figures.theme import BAND_OPACITY
from corefviz.formats.alignment import AlignedDocument, Alignment, align
from corefviz.jobs.workers import Workers
from corefviz.metrics.scores import METRIC_LABELS
from corefviz.web.curves.messages import ExplainedExperiment, ShownExperiment, shown_curves
from corefviz.web.messages import Message, to_json
from corefviz.web.stepper.messages import Voter, trace_message, voters_of
from corefviz.web.teach.breaking import Result, results_screen
from corefviz.web.teach.metric_lesson import Presets, presets

_PROSE = Path(__file__).with_name("class_page.html")
_PART = re.compile(r'^<(section|li) [^>]*data-part="(\w+)".*?</\1>\n', re.DOTALL | re.MULTILINE)
_ROOM_FOR_TRACES = 2_500_000
"""In bytes. With the rest, the page then stays under 3 MB."""
_MOST_TEAMS = 26
"""All that five systems can form."""
_MOST_CLONES, _MOST_CLONED = 3, 5
_LEARNING = LearnSettings(PRESELECTED, budget=2000, runs=3)


class SteppedDocument(Message):
    label: str
    group: str
    systems: list[Voter]
    traces: dict[str, dict[str, str]]
    """Packed, by the voters' letters with commas between, and then by the metric."""


class PossibleVote(Message):
    links: bool
    has_left: bool
    has_right: bool
    sign: float
    """Of the change in the metric."""
    value: float
    reason: str


class VotingPart(Message):
    documents: list[SteppedDocument]
    metrics: dict[str, str]
    settings: dict[str, str | float]
    votes: list[PossibleVote]
    identity: str
    """Of these traces, so that a tally is not mistaken for another page's."""


class BreakingPart(Message):
    names: list[str]
    screens: list[list[str]]
    """Packed, by the system that is cloned, and then by the number of clones."""
    material: str


def class_content(material: ClassMaterial) -> tuple[str, dict[str, Any], tuple[str, ...]]:
    """The prose, each part's data, and the warnings."""
    notes = list(material.notes)
    makers: dict[str, Callable[[], object]] = {
        "metrics": lambda: _metrics(material, notes),
        "voting": lambda: _voting(material, notes),
        "breaking": lambda: _breaking(material),
        "learning": lambda: _packed(_learning()),
    }
    data = {part: makers[part]() for part in material.parts}
    prose = _PART.sub(lambda found: found[0] * (found[2] in data), _PROSE.read_text("utf-8"))
    return prose, data, tuple(notes)


def _packed(message: object) -> str:
    return b64encode(gzip.compress(to_json(message).encode(), 6, mtime=0)).decode()


def _metrics(material: ClassMaterial, notes: list[str]) -> Presets:
    if not (own := material.passage):
        return presets(metric_examples.passage(), metric_examples.KEY, metric_examples.PRESETS)
    text, key, examples = metric_examples.examples_on(own)
    if len(key) < len(own.mentions):
        notes.append(
            f"the metrics are shown on {len(key)} of the {len(own.mentions):,} mentions of "
            f"{own.label}: the first that hold no other"
        )
    return presets(text, key, examples)


def _voting(material: ClassMaterial, notes: list[str]) -> VotingPart:
    settings, documents, size = material.settings, list[SteppedDocument](), 0
    wanted = [(group, each) for group in material.stepped for each in group.alignment.documents]
    for group, document in wanted:
        stepped = _stepped(group, document, settings)
        own = sum(len(trace) for team in stepped.traces.values() for trace in team.values())
        if documents and size + own > _ROOM_FOR_TRACES and not material.is_chosen:
            break
        documents.append(stepped)
        size += own
    shown = sum(each.group == material.stepped[-1].title for each in documents)
    if shown < material.own_count and not material.is_chosen:
        count = f"{shown} of the {material.own_count:,} documents"
        notes.append(f"to stay small, the page has {count}; choose others with --document")
    if size > _ROOM_FOR_TRACES:
        notes.append("the page may be over 3 MB; fewer documents or systems make it smaller")
    votes = [
        PossibleVote(v.links, v.has_left, v.has_right, v.change, v.value, reason)
        for v, reason in possible_votes(settings)
    ]
    return VotingPart(
        documents,
        {metric: METRIC_LABELS[metric] for metric in CHOICES["metric"]},
        {name: value for name, value in vars(settings).items() if value is not None},
        votes,
        sha256(to_json(documents).encode()).hexdigest()[:16],
    )


def _stepped(
    group: ClassDocuments, document: AlignedDocument, settings: MergeSettings
) -> SteppedDocument:
    alone, traces = replace(group.alignment, documents=(document,)), {}
    systems = voters_of(alone.system_names, {}, ())

    def trace(team: tuple[int, ...], metric: Any) -> str:
        traced = Ensemble(alone, replace(settings, metric=metric), team).trace(document)
        return _packed(trace_message(document.text, traced, document.key, document.key_text))

    for team in _teams(len(systems)):
        letters = ",".join(systems[k].letter for k in team)
        traces[letters] = {metric: trace(team, metric) for metric in CHOICES["metric"]}
    return SteppedDocument(document.labels[0], group.title, systems, traces)


def _teams(count: int) -> list[tuple[int, ...]]:
    """Any one system can be left out, and as many more as there is room for."""
    teams: list[tuple[int, ...]] = []
    for size in range(count, 1, -1):
        if size < count - 1 and len(teams) + comb(count, size) > _MOST_TEAMS:
            break
        teams += combinations(range(count), size)
    return teams


def _breaking(material: ClassMaterial) -> BreakingPart:
    alignment: Alignment = material.broken or align(demo().systems, demo().key)
    names, singletons = alignment.system_names, material.settings.singletons

    def results(clones: list[Intruder]) -> list[Result]:
        joined = with_intruders(alignment, clones)
        methods = try_equal_votes, try_auto_votes, try_learned_votes
        return [method(joined, singletons, lambda: None) for method in methods]

    before = results([])

    def screen(original: int, count: int) -> str:
        clones = [Intruder("clone", original, number + 1) for number in range(count)]
        pairs = zip(before, results(clones) if clones else before, strict=True)
        both = [result for pair in pairs for result in pair]
        return _packed(results_screen(alignment, clones, singletons, both, not material.broken))

    assert isinstance(before[0], EqualVotes)
    scores = before[0].alone
    cloned = sorted(range(len(names)), key=scores.__getitem__)[:_MOST_CLONED]
    texts = "of the teacher's documents" if material.broken else "model-labelled demo texts"
    return BreakingPart(
        [f"{names[k]} ({100 * scores[k]:.1f})" for k in cloned],
        [[screen(k, count) for count in range(_MOST_CLONES + 1)] for k in cloned],
        f"{len(names)} systems, scored on {len(alignment.documents)} {texts}",
    )


def _learning() -> ExplainedExperiment:
    """The curves are of all the runs, and the questions are those of the first."""
    train, test = demo_texts("train"), demo_texts("test")
    job = LearningJob(train, test, _LEARNING, workers=Workers(1), explain=True)
    rounds = in_order(list(job), _LEARNING.strategies)
    curves = [replace(each, lengths={1: each.lengths[1]}) for each in shown_curves(rounds)]
    caption = (
        f"{len(train)} model-labelled texts with {job.pool_size:,} links to ask about, and "
        f"{len(test)} others to test on"
    )
    experiment = ShownExperiment(
        "class", "finished", caption, _LEARNING.signature(), job.budget, (), 1, curves, ""
    )
    firsts = [one for one in rounds if one.run == 1]
    return ExplainedExperiment(experiment, firsts, SCORE_LABELS, BAND_OPACITY)

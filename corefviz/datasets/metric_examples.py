"""A tiny key, and responses to it that show what each metric rewards."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

from corefviz.formats.filetypes.markup import parse_markup
from corefviz.formats.parsing.format import InputFile
from corefviz.formats.parsing.mentions import Repairs
from corefviz.metrics.scores import F1_SCORES, MELA_PARTS, score_corpus
from corefviz.model import CorefError, Document, Partition, Span, entity_numbers, make_partition

_PASSAGE = (
    "[Nora] found [a kite] on [the beach]. [It] was windy, so [she] called [Sam]. "
    "[He] held [the red thing] while [the girl] ran, and [it] rose over [the pier]. [Nora] cheered."
)
# A grouping has a character for each mention of the passage: its entity, or - if it is left out.
KEY = "123-14421251"
_HONEST = "123214464251"
_ABSENT, _MARKS = "-", "123456789abc"


@dataclass(frozen=True)
class Preset:
    title: str
    response: str
    moral: str
    """A template. `now` and `was` hold the scores of `response` and of `rival`, out of 100."""
    rival: str = _HONEST
    rival_title: str = "the honest attempt"


PRESETS = {
    "honest": Preset(
        "An honest attempt",
        _HONEST,
        "The same three slips leave MUC at {now[muc]}, B³ at {now[bcub]} and CEAF-e at "
        "{now[ceafe]}: one counts links, one mentions and one entities.",
    ),
    "lump": Preset(
        "One big entity",
        "111-11111111",
        "Linking everything lifts MUC from the honest attempt's {was[muc]} to {now[muc]}, as few "
        "links join it all. CEAF-e can align it only once, and falls to {now[ceafe]}.",
    ),
    "apart": Preset(
        "All singletons",
        "123-64789a5b",
        "Linking nothing earns B³ a precision of {now[bcub precision]} and an F1 of {now[bcub]}. "
        "MUC finds no link, and gives {now[muc]}.",
    ),
    "timid": Preset(
        "Drop the hard mentions",
        "123-144--251",
        "Leaving out the three mentions that it got wrong resolves nothing more, yet lifts the "
        "honest attempt's MELA from {was[mela]} to {now[mela]}.",
    ),
    "padded": Preset(
        "Add easy singletons",
        _HONEST,
        "Just listing “the beach” and “the pier” lifts CEAF-e from {was[ceafe]} to {now[ceafe]} "
        "and MELA from {was[mela]} to {now[mela]}, with no new link. Now drop singletons.",
        rival="12-2144642-1",
        rival_title="leaving them out",
    ),
    "blunder": Preset(
        "One link, a big blunder",
        "113-14411151",
        "Taking Nora for the kite costs MUC no more than taking the beach for the pier: "
        "{now[muc]} for both. B³ sees the difference, {now[bcub]} against {was[bcub]}.",
        rival="123-14421231",
        rival_title="the small blunder",
    ),
    "perfect": Preset(
        "A perfect response",
        KEY,
        "All three give {now[mela]}. Which single move costs each of them most?",
        rival=KEY,
    ),
}


@cache
def passage() -> Document:
    """Its mentions are all that a grouping can hold."""
    [document] = parse_markup(InputFile(_PASSAGE, "The kite", Repairs("the passage")))
    return document


def examples_on(text: Document) -> tuple[Document, str, dict[str, Preset]]:
    """The opening of an annotated text, its key, and the responses that suit any key.

    Only as many mentions fit as our own passage has, and none that holds or crosses another.
    """
    kept: list[Span] = []
    for span in sorted(text.mentions, key=lambda span: (span[1], -span[0])):
        if len(kept) < len(KEY) and type(span) is tuple and (not kept or kept[-1][1] < span[0]):
            kept.append(span)
    entities = make_partition(filter(None, ([m for m in e if m in kept] for e in text.entities)))
    if len(entities) == len(kept):
        raise CorefError(f"{text.label}: none of its first {len(KEY)} mentions are linked")
    end = next((start for start in text.sentence_starts if start > kept[-1][1]), len(text.words))
    starts = tuple(start for start in text.sentence_starts if start < end)
    opening = Document(text.name, text.words[:end], entities, starts)
    numbers = entity_numbers(entities)
    key = "".join(_MARKS[numbers[span]] for span in kept)
    scores = "MUC gives {now[muc]}, B³ {now[bcub]} and CEAF-e {now[ceafe]}."
    responses = {
        "perfect": replace(PRESETS["perfect"], response=key, rival=key),
        "lump": Preset("One big entity", "1" * len(key), f"For linking everything, {scores}"),
        "apart": Preset("All singletons", _MARKS[: len(key)], f"For linking nothing, {scores}"),
    }
    rival = {"rival": key, "rival_title": "a perfect response"}
    return opening, key, {name: replace(each, **rival) for name, each in responses.items()}


def groups(grouping: str) -> list[int]:
    """Each mention's entity, from 0, or -1."""
    return [-1 if mark == _ABSENT else int(mark, 36) - 1 for mark in grouping]


def partition_of(spans: Sequence[Sequence[int]], numbers: Sequence[int]) -> Partition:
    entities: dict[int, list[Sequence[int]]] = {}
    for span, number in zip(spans, numbers, strict=True):
        if number >= 0:
            entities.setdefault(number, []).append(span)
    return make_partition(entities.values())


def points(grouping: str, text: Document, gold: str) -> dict[str, float]:
    """A response's F1 scores and precisions out of 100, with singletons kept."""
    key, response = (partition_of(text.mentions, groups(side)) for side in (gold, grouping))
    scores = score_corpus([(key, response)], "keep", F1_SCORES)
    precisions = {f"{m} precision": 100 * (scores[m].precision or 0) for m in MELA_PARTS}
    return {metric: 100 * score.f1 for metric, score in scores.items()} | precisions


def moral(preset: Preset, text: Document, key: str) -> str:
    now, was = (
        {name: f"{value:.1f}" for name, value in points(grouping, text, key).items()}
        for grouping in (preset.response, preset.rival)
    )
    return preset.moral.format(now=now, was=was)

"""A review's curves, as the screen and print draw them."""

from dataclasses import dataclass
from itertools import pairwise

from corefviz.annotation.review.points import PERSON, ReviewCurves
from corefviz.figures.theme import COLOURS, INK
from corefviz.metrics.scores import signature

_LOOKS = {PERSON: ("You", INK, ""), "random": ("Random", COLOURS["vermilion"], "6 3")}


@dataclass(frozen=True)
class ReviewLine:
    name: str
    label: str
    colour: str
    dashes: str
    points: list[tuple[int, float]]
    """By answers: the score or, without a key, the mentions that each answer changed."""


def review_signature(curves: ReviewCurves) -> str:
    return signature(
        singletons=curves.singletons, **vars(curves.rules), **curves.signed_key, seed=0
    )


def singletons_note(curves: ReviewCurves) -> str:
    return f"Singletons are {'kept' if curves.singletons == 'keep' else 'dropped'}."


def review_lines(curves: ReviewCurves, score: str = "mela") -> list[ReviewLine]:
    lines = []
    for name, own in curves.curves.items():
        if curves.is_scored:
            points = [(point.answers, point.scores[score]) for point in own]
        else:
            points = [(b.answers, b.changed / (b.answers - a.answers)) for a, b in pairwise(own)]
        looks = _LOOKS.get(name, (name.capitalize(), COLOURS["blue"], ""))
        lines += [ReviewLine(name, *looks, points)] if points else []
    return lines

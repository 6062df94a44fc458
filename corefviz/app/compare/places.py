"""The places where annotators disagree, behind each number of the section on agreement."""

from collections.abc import Sequence
from itertools import groupby

from corefviz.app.compare.examples import (
    EXAMPLES_A_PAGE,
    ExamplePart,
    ExamplePassage,
    example_part,
    passage_around,
)
from corefviz.app.compare.view import PlaceFilter
from corefviz.experiments.agreement import Spot, Team
from corefviz.figures.shown_text import ShownText
from corefviz.figures.team import readings_of, tally, text_of, wording_of
from corefviz.metrics.disagreements import ISSUE_LABELS, ISSUE_RULES, Issue
from corefviz.web.messages import Message


class Opinion(Message):
    annotators: list[str]
    words: str
    mention: ExamplePart | None
    """That which the words lead up to."""


class DisputedPlace(Message):
    document: str
    is_right_to_left: bool
    mention: ExamplePart
    opinions: list[Opinion]


class PlacesPage(Message):
    counts: list[tuple[str, str, dict[Issue, int]]]
    """For each kind of mention: its name, its label, and how many places have each issue."""
    issues: dict[Issue, str]
    rules: str
    agreed: int
    page: int
    first: int
    total: int
    places: list[DisputedPlace]


def places_page(team: Team, wanted: PlaceFilter) -> PlacesPage:
    spots = _spots(team, wanted)
    found = _disputed(spots, wanted)
    page = min(wanted.page, max(0, len(found) - 1) // EXAMPLES_A_PAGE)
    first, places = page * EXAMPLES_A_PAGE, []
    for _, own in groupby(found[first : first + EXAMPLES_A_PAGE], lambda s: s.document.label):
        shown = text_of(together := list(own))
        places += [_place(team, spot, shown) for spot in together]
    counts = [(kind, team.kinds[kind], own) for kind, own in tally(team, spots).items()]
    agreed = sum(not spot.place.issue for spot in spots)
    return PlacesPage(counts, ISSUE_LABELS, ISSUE_RULES, agreed, page, first, len(found), places)


def place_passage(team: Team, wanted: PlaceFilter, number: int) -> ExamplePassage:
    """The place comes first among its parts, and then the mention of each opinion."""
    spot = _disputed(_spots(team, wanted), wanted)[number]
    said = (wording_of(spot, reading)[1] for reading in readings_of(team, spot))
    parts = [(spot.place.span,), *((span,) if span else () for span in said)]
    return passage_around(text_of([spot]), parts, 0)


def _spots(team: Team, wanted: PlaceFilter) -> Sequence[Spot]:
    """Names that the team lacks are passed over, as they may be from another selection."""
    who = [k for k in team.annotators if team.names[k] in wanted.annotators]
    labels = [document.label for document in team.documents]
    if wanted.document in labels:
        return team.chosen.spots_of(who, [labels.index(wanted.document)])
    return team.chosen.spots_of(who, range(len(labels))) if who else team.chosen.spots


def _disputed(spots: Sequence[Spot], wanted: PlaceFilter) -> list[Spot]:
    issued = (s for s in spots if s.place.issue and wanted.issue in (None, s.place.issue))
    return [spot for spot in issued if not wanted.kind or spot.kind == wanted.kind]


def _place(team: Team, spot: Spot, shown: ShownText) -> DisputedPlace:
    opinions = []
    for reading, names in readings_of(team, spot).items():
        words, span = wording_of(spot, reading)
        other = example_part(shown, (span,)) if span and span != spot.place.span else None
        opinions.append(Opinion(names, words + " it" * (span == spot.place.span), other))
    mention = example_part(shown, (spot.place.span,))
    return DisputedPlace(spot.document.label, shown.is_right_to_left, mention, opinions)

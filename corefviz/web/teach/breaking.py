"""What added voters do to each method, as the browser gets it."""

from collections.abc import Sequence

from corefviz.experiments.intruders import (
    WEAK_LABELS,
    EqualVotes,
    Intruder,
    IntruderKind,
    LearnedVotes,
    what_happened,
)
from corefviz.formats.alignment import Alignment
from corefviz.model import Singletons
from corefviz.web.messages import Message

MOST_INTRUDERS = 8

Result = EqualVotes | float | LearnedVotes


class BreakVoter(Message):
    name: str
    intruder: Intruder | None = None


class EqualScores(Message):
    alone: tuple[float, ...]
    """By voter."""
    sweep: list[tuple[float, float]]
    """Each threshold with its score."""
    best_threshold: float
    tuned: float


class BreakScreen(Message):
    """Each pair is before and after, with None for what is not yet known."""

    documents: int
    is_stand_in: bool
    singletons: Singletons
    weak: list[tuple[IntruderKind, str]]
    has_room: bool
    voters: list[BreakVoter]
    equal: list[EqualScores | None]
    weighed: list[tuple[str, list[float | None]]]
    """Each method that weighs the voters, with its scores."""
    learned: list[LearnedVotes | None]
    is_busy: bool
    refusals: list[str]
    sentence: str


def results_screen(
    alignment: Alignment,
    intruders: Sequence[Intruder],
    singletons: Singletons,
    results: Sequence[Result | str | None],
    is_stand_in: bool,
) -> BreakScreen:
    """`results` are of equal votes, auto and the learned method, each before and after."""
    names = alignment.system_names
    equal = [r if isinstance(r, EqualVotes) else None for r in results[:2]]
    learned = [r if isinstance(r, LearnedVotes) else None for r in results[4:]]
    weighed = {
        "Auto's votes (no key)": [r if isinstance(r, float) else None for r in results[2:4]],
        "Learned weights": [votes.score if votes else None for votes in learned],
    }
    sentence = ""
    if equal[0] and equal[1] and None not in results:
        sentence = what_happened(
            names,
            [intruder.label(names) for intruder in intruders],
            (equal[0], equal[1]),
            {name: (a, b) for name, (a, b) in weighed.items() if a is not None and b is not None},
            singletons,
        )
    return BreakScreen(
        documents=len(alignment.documents),
        is_stand_in=is_stand_in,
        singletons=singletons,
        weak=list(WEAK_LABELS.items()),
        has_room=len(intruders) < MOST_INTRUDERS,
        voters=[*map(BreakVoter, names), *(BreakVoter(i.name(names), i) for i in intruders)],
        equal=[
            EqualScores(v.alone, [*v.sweep.items()], v.best_threshold, v.tuned) if v else None
            for v in equal
        ],
        weighed=[*weighed.items()],
        learned=learned,
        is_busy=None in results,
        refusals=list(dict.fromkeys(r for r in results if isinstance(r, str))),
        sentence=sentence,
    )

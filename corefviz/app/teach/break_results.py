"""The results of breaking the ensemble, for the screen and as a table."""

from corefviz.app.teach.break_trials import MOST_INTRUDERS, BreakTrials
from corefviz.experiments.breaking import EqualVotes, LearnedVotes, what_happened
from corefviz.experiments.conclusion import POLICY_WORDS
from corefviz.experiments.ensemble_plan import DEFAULT_THRESHOLD
from corefviz.experiments.intruders import WEAK_LABELS, Intruder, IntruderKind
from corefviz.figures.table import Column, Table, make_rows
from corefviz.figures.wording import counted
from corefviz.metrics.scores import signature
from corefviz.model import CorefError, Singletons
from corefviz.web.messages import Message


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


def break_screen(breaking: BreakTrials) -> BreakScreen | None:
    if not breaking.alignment:
        return None
    names, intruders = breaking.alignment.system_names, breaking.intruders
    results = [breaking.results.get(trial) for trial in breaking.trials]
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
            breaking.singletons,
        )
    return BreakScreen(
        documents=len(breaking.alignment.documents),
        is_stand_in=breaking.is_stand_in,
        singletons=breaking.singletons,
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


def break_table(breaking: BreakTrials, threshold: float) -> Table:
    """Its trials must be done. `threshold` is the student's own."""
    screen = break_screen(breaking)
    assert screen
    equal = [each for each in screen.equal if each]
    if len(equal) < 2:
        raise CorefError(screen.refusals[0])
    sweeps = [dict(votes.sweep) for votes in equal]
    own = f"Equal votes, threshold {threshold:g}".replace("-", "−")
    lines: dict[str, list[float | None]] = {
        "Equal votes, default threshold": [sweep[DEFAULT_THRESHOLD] for sweep in sweeps],
        **({own: [s.get(threshold) for s in sweeps]} if threshold != DEFAULT_THRESHOLD else {}),
        "Equal votes, tuned on other documents": [votes.tuned for votes in equal],
        **dict(screen.weighed),
    }
    added = ", ".join(voter.name for voter in screen.voters if voter.intruder)
    return Table(
        "breaking",
        f"MELA on {counted(screen.documents, 'document')} with {POLICY_WORDS[screen.singletons]}",
        (Column("Method", "text"), Column("Before"), Column("After")),
        (make_rows((name, *scores) for name, scores in lines.items()),),
        (f"After adding {added}." if added else "No voter has been added.", *screen.refusals),
        signature(singletons=screen.singletons, **breaking.merging.selection.rules.signed),
    )

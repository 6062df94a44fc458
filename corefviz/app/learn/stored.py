"""An experiment in a saved state."""

from dataclasses import asdict, replace
from typing import Annotated, Literal

import msgspec

from corefviz.active.trace import Round
from corefviz.app.learn.experiment import Experiment, LearnForm
from corefviz.model import CorefError
from corefviz.state.file import placed
from corefviz.state.schema import Count, Number, Stored

Fraction = Annotated[float, msgspec.Meta(ge=0, le=1)]
Positive = Annotated[int, msgspec.Meta(ge=1, le=10**15)]


class StoredLink(Stored):
    antecedent: tuple[Count, Count]
    is_coreferent: bool
    is_new: bool
    votes: tuple[bool, ...]
    entropy: Number | None
    probability: Number | None


class StoredQuestion(Stored):
    document: str
    words: tuple[str, ...]
    spaced: tuple[bool, ...] | None
    anaphor: tuple[Count, Count]
    links: Annotated[tuple[StoredLink, ...], msgspec.Meta(min_length=1)]
    utility: Number | None


class StoredRound(Stored):
    strategy: Annotated[str, msgspec.Meta(pattern=r"\S")]
    learner: str
    run: Count
    links: Positive
    coreferent: Count | None
    muc: Fraction
    bcub: Fraction
    ceafe: Fraction
    mean: Fraction
    chosen_by: str
    question: StoredQuestion | None


class StoredExperiment(Stored):
    status: Literal["finished", "cancelled", "failed", "loaded"]
    caption: str
    signature: str
    budget: Positive
    notes: tuple[str, ...]
    strategies: tuple[str, ...]
    planned_runs: Count
    form: LearnForm | None
    rounds: Annotated[list[StoredRound], msgspec.Meta(min_length=1)]


def stored(experiment: Experiment) -> StoredExperiment:
    """A run that goes on is saved as far as it has come."""
    fields = vars(experiment) | {"rounds": list(map(asdict, experiment.rounds))}
    fields["status"] = "cancelled" if experiment.status == "running" else experiment.status
    del fields["identity"]
    return msgspec.convert(fields, StoredExperiment)


def restored(record: StoredExperiment) -> Experiment:
    rounds = msgspec.convert(record.rounds, list[Round], from_attributes=True)
    return replace(Experiment(**msgspec.structs.asdict(record)), rounds=rounds)


def check_rounds(record: StoredExperiment) -> None:
    seen: dict[tuple[str, int, int], StoredRound] = {}
    for number, one in enumerate(record.rounds):
        with placed(f"rounds[{number}]"):
            if one.question:
                _check_question(one.question)
            if (one.coreferent or 0) > one.links:
                raise CorefError(f"{one.coreferent} of {one.links} links cannot be coreferent")
            if seen.setdefault((one.strategy, one.run, one.links), one) is not one:
                raise CorefError("an earlier round has the same strategy, run and links")


def _check_question(question: StoredQuestion) -> None:
    length = len(question.words)
    for span in (question.anaphor, *(link.antecedent for link in question.links)):
        if not span[0] <= span[1] < length:
            raise CorefError(f"{span} is not a span of its {length} words")
    if question.spaced is not None and len(question.spaced) != length:
        raise CorefError(f"it has {length} words but {len(question.spaced)} values in spaced")

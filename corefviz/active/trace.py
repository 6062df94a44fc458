"""What happened in each round of a simulated run, as plain data."""

from dataclasses import dataclass

from corefviz.model import Span

SCORE_LABELS = {"muc": "MUC", "bcub": "B³", "ceafe": "CEAF-e", "mean": "MELA"}
"""The released files of curves have MELA under the name `mean`."""


@dataclass(frozen=True)
class AskedLink:
    antecedent: Span
    is_coreferent: bool
    """The oracle's answer."""
    is_new: bool
    """False if an earlier round had already labelled it."""
    votes: tuple[bool, ...] = ()
    """Whether each member of the committee, or tree of the forest, took it for coreferent."""
    entropy: float | None = None
    """Of the votes, in bits."""
    probability: float | None = None
    """The learner's, for the strategies that choose by it."""


@dataclass(frozen=True)
class RoundQuestion:
    """A round's first choice: a neighbourhood, or one link. Spans count in `words`."""

    document: str
    words: tuple[str, ...]
    """The whole sentences from the furthest antecedent to the anaphor."""
    spaced: tuple[bool, ...] | None
    anaphor: Span
    links: tuple[AskedLink, ...]
    """From the nearest antecedent back."""
    utility: float | None
    """What the strategy ranked or weighted it by; None for a seed set or a random choice."""


@dataclass(frozen=True)
class Round:
    """One point of a learning curve. Scores are F1 on the test documents, as fractions of 1."""

    strategy: str
    """The name of its series, such as `link` or `random:forest`."""
    learner: str
    run: int
    links: int
    """The distinct links labelled so far, the seed set included."""
    coreferent: int | None
    """How many of them are coreferent. None if a loaded file does not say."""
    muc: float
    bcub: float
    ceafe: float
    mean: float
    chosen_by: str
    """`seed`, `strategy`, or `fallback` if the strategy could not fill the round."""
    question: RoundQuestion | None = None

"""What a selection strategy declares about itself. `strategies/` holds one in each file."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from corefviz.active.knowledge import ChosenLinks, Knowledge


@dataclass(frozen=True)
class CurveStyle:
    """How a learning curve is drawn, on screen and in print."""

    short_label: str
    """Short enough to stand beside the line."""
    colour: str
    """A name from the theme's `COLOURS`."""
    dashes: str
    """As SVG gives them; empty for a solid line."""
    legend_place: int


@dataclass(frozen=True, kw_only=True)
class Strategy:
    name: str
    label: str
    select: Callable[[Knowledge, int], ChosenLinks]
    """Chooses about that many unlabelled links, and draws only from `Knowledge.rng`."""
    style: CurveStyle
    reason: str
    """Why a question was asked, for someone who has not read the paper.

    The page fills in `{bits}` from the utility, and `{chance}` and `{committee}` from the judge.
    """
    tie_reason: str = ""
    """In place of `reason` when the best utility is 0."""
    learner: str = "tree"
    """Unless the user names one."""
    controls: Mapping[str, CurveStyle] = field(default_factory=dict)
    """Other learners with which a default experiment runs it too."""
    needs_gold: bool = False
    """Only then is it given `Knowledge.oracle`, and a person cannot label with it."""
    seeds_with_neighborhoods: bool = False
    asks_neighborhoods: bool = False
    """A person is then shown each mention's chosen links as one question."""
    batch_share: Fraction = Fraction(1)
    """Of the usual number of links in a round."""
    is_preselected: bool = False
    """In the Learn tab's form."""

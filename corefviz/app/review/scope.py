"""What a review is of: the systems that the Merge tab has chosen."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from corefviz.app.selection import Collection, Merging
from corefviz.model import MatchRules, Singletons
from corefviz.web.stepper.messages import Voter, voters_of

if TYPE_CHECKING:
    from corefviz.annotation.review.reviewed_corpus import ReviewedSystems


@dataclass(frozen=True)
class Scope:
    place: tuple[int, int]
    """The edition, and the collection's number."""
    left_out: frozenset[str]
    singletons: Singletons
    rules: MatchRules
    collection: Collection = field(compare=False)

    @property
    def voters(self) -> tuple[int, ...]:
        names = self.collection.alignment.system_names
        return tuple(place for place, name in enumerate(names) if name not in self.left_out)

    @property
    def lettered(self) -> list[Voter]:
        """The systems, with the letters that they have in the Merge tab."""
        every = voters_of(self.collection.alignment.system_names, {}, ())
        return [every[place] for place in self.voters]

    @property
    def systems(self) -> "ReviewedSystems":
        return self.collection.reviewed_systems(self.voters)


def place_of(merging: Merging) -> tuple[int, int]:
    return merging.edition, merging.selection.collection


def scope_of(merging: Merging) -> Scope | None:
    if merging.refusal:
        return None
    left_out, settings = frozenset(merging.selection.left_out), merging.selection.settings
    return Scope(
        place_of(merging),
        left_out,
        settings["singletons"],
        merging.selection.rules,
        merging.collection,
    )

"""From links between mentions to merges between entities."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from corefviz.ensemble.trace import RUNNERS_UP, Merge, Step, Vote
from corefviz.model import Span


@dataclass(frozen=True)
class VotedLink:
    """One edge of a forest. The votes are on its two mentions."""

    earlier: Span
    later: Span
    total: float
    votes: tuple[Vote, ...] = ()
    terms: tuple[tuple[str, float], ...] = ()


class _Forest:
    """The links best first and then in text order, and the entities that those taken have made."""

    def __init__(self, links: Sequence[VotedLink]) -> None:
        self.ranked = sorted(links, key=lambda link: (-link.total, link.later, link.earlier))
        self.joined: dict[Span, Span] = {}

    def first_of(self, mention: Span) -> Span:
        joined = self.joined
        while mention in joined:
            joined[mention] = joined.get(joined[mention], joined[mention])
            mention = joined[mention]
        return mention

    def step(self, link: VotedLink) -> Step:
        left, right = sorted((self.first_of(link.earlier), self.first_of(link.later)))
        return Step(left, right, link.total)


def steps_along(links: Sequence[VotedLink]) -> Iterator[Step]:
    """The merges that the links make, best first. No link may close a cycle."""
    forest = _Forest(links)
    for step in map(forest.step, forest.ranked):
        yield step
        forest.joined[step.right] = step.left


def merges_along(links: Sequence[VotedLink]) -> Iterator[Merge]:
    """The same steps, with their votes."""
    forest = _Forest(links)
    for made, link in enumerate(forest.ranked):
        winner, *runners_up = map(forest.step, forest.ranked[made : made + 1 + RUNNERS_UP])
        witness, votes = (link.earlier, link.later), link.votes
        if forest.first_of(link.earlier) != winner.left:
            witness, votes = (link.later, link.earlier), tuple(map(Vote.mirrored, votes))
        yield Merge(
            winner.left,
            winner.right,
            link.total,
            votes,
            runners_up=tuple(runners_up),
            witness=witness,
            prior=sum(value for _, value in link.terms),
            terms=link.terms,
        )
        forest.joined[winner.right] = winner.left

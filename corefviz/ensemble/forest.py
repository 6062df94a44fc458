"""From links between mentions to merges between entities."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from corefviz.ensemble.trace import RUNNERS_UP, Merge, Step, Vote
from corefviz.model import Span


@dataclass(frozen=True)
class Link:
    """One edge of a forest. The votes are on its two mentions."""

    earlier: Span
    later: Span
    total: float
    votes: tuple[Vote, ...]
    prior: float = 0


def merges_along(links: Sequence[Link]) -> Iterator[Merge]:
    """Take the links best first, and then in text order. None may close a cycle."""
    ranked = sorted(links, key=lambda link: (-link.total, link.later, link.earlier))
    joined: dict[Span, Span] = {}

    def first_of(mention: Span) -> Span:
        while mention in joined:
            joined[mention] = joined.get(joined[mention], joined[mention])
            mention = joined[mention]
        return mention

    def step(link: Link) -> Step:
        left, right = sorted((first_of(link.earlier), first_of(link.later)))
        return Step(left, right, link.total)

    for made, link in enumerate(ranked):
        winner, *runners_up = map(step, ranked[made : made + 1 + RUNNERS_UP])
        witness, votes = (link.earlier, link.later), link.votes
        if first_of(link.earlier) != winner.left:
            witness, votes = (link.later, link.earlier), tuple(map(Vote.mirrored, votes))
        yield Merge(
            winner.left,
            winner.right,
            link.total,
            votes,
            runners_up=tuple(runners_up),
            witness=witness,
            prior=link.prior,
        )
        joined[winner.right] = winner.left

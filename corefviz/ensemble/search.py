"""The greedy search: which two entities merge next, until no system links any two."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from corefviz.ensemble.entities import Entities, EntityPairs, Floats
from corefviz.ensemble.mentions import MentionTable
from corefviz.ensemble.queues import CachedQueue, Candidate, FreshQueue
from corefviz.ensemble.settings import MergeSettings
from corefviz.ensemble.similarity import Similarities
from corefviz.ensemble.trace import Step, Vote
from corefviz.ensemble.voting import Voting
from corefviz.model import CorefError, Partition

MOST_MENTIONS_RESCORED = 2000
"""Fresh and continuous votes revisit every candidate at every step."""


class BestCandidates(NamedTuple):
    winner: Candidate
    runners_up: list[Candidate]


class Search:
    """Iterate over it once, for the merges in order. The threshold plays no part in that order."""

    def __init__(
        self, systems: Sequence[Partition], settings: MergeSettings, runners_up: int = 0
    ) -> None:
        weights = settings.weights_for(len(systems))
        # One order for any order of the systems: every sum then rounds the same way.
        self.order = sorted(range(len(systems)), key=lambda k: (systems[k], weights[k]))
        self.table = MentionTable([systems[k] for k in self.order])
        self.weights = [weights[k] for k in self.order]
        self.settings = settings
        self._wanted = 1 + runners_up
        if settings.votes != "cached" and len(self.table) > MOST_MENTIONS_RESCORED:
            raise CorefError(
                f"{settings.votes} votes take at most {MOST_MENTIONS_RESCORED:,} mentions a "
                f"document, and this one has {len(self.table):,}; use cached votes"
            )

    def start(self) -> tuple[Similarities, Voting]:
        """The all-singleton partition."""
        similarities = Similarities(self.table, self.settings.metric)
        return similarities, Voting(similarities, self.settings, self.weights)

    def as_step(self, candidate: Candidate) -> Step:
        spans = self.table.spans
        return Step(spans[candidate.left_first], spans[candidate.right_first], candidate.total)

    def as_votes(
        self, entities: Entities, pair: EntityPairs, values: Floats, changes: Floats
    ) -> tuple[Vote, ...]:
        """The votes on one pair, in the order in which the systems were given."""
        has_left, has_right = entities.squares[:, pair.left], entities.squares[:, pair.right]
        columns = values, changes, pair.shared > 0, has_left > 0, has_right > 0
        votes = map(Vote, *(column[:, 0].tolist() for column in columns))
        by_system = dict(zip(self.order, votes, strict=True))
        return tuple(by_system[k] for k in range(len(by_system)))

    def __iter__(self) -> Iterator[BestCandidates]:
        return self._continuous() if self.settings.votes == "continuous" else self._binary()

    def _continuous(self) -> Iterator[BestCandidates]:
        similarities, voting = self.start()
        queue = FreshQueue(similarities.entities, voting)
        queue.enter(list(similarities.entities.cells))
        while ranked := queue.best(self._wanted):
            winner = ranked[0]
            yield BestCandidates(winner, ranked[1:])
            queue.leave(winner.left, winner.right)
            merged, stepped_in = similarities.merge([winner.left, winner.right])
            queue.enter([merged, *stepped_in])

    def _binary(self) -> Iterator[BestCandidates]:
        """No merge of a block's piece can outrank finishing the block, so pieces stay unscored.

        An unfinished block waits as its next merge, and enters the queue when it is whole.
        """
        similarities, voting = self.start()
        entities, table = similarities.entities, self.table
        is_cached = self.settings.votes == "cached"
        queue = (CachedQueue if is_cached else FreshQueue)(entities, voting)
        queue.enter([block[0] for block in table.blocks if len(block) == 1])
        blocks = deque(
            sorted(
                (Candidate.of(entities, voting.block_total(table.finders(b[0])), *b[:2]), b[2:])
                for b in table.blocks
                if len(b) > 1
            )
        )
        while ranked := sorted(
            queue.best(self._wanted) + [waiting for waiting, _ in islice(blocks, self._wanted)]
        ):
            winner, *runners_up = ranked[: self._wanted]
            yield BestCandidates(winner, runners_up)
            parts, rest = [winner.left, winner.right], []
            if winner.across_blocks:
                queue.leave(*parts)
            else:
                rest = blocks.popleft()[1]
            if is_cached:
                # Cached totals stand still, so nothing can interrupt the block.
                for grown, mention in enumerate(rest, len(table) + entities.merges):
                    yield BestCandidates(_extend(winner, grown, mention), runners_up)
                parts, rest = parts + rest, []
            merged, _ = similarities.merge(parts)
            if rest:
                blocks.appendleft((_extend(winner, merged, rest[0]), rest[1:]))
            else:
                queue.enter([merged])


def _extend(merge: Candidate, grown: int, mention: int) -> Candidate:
    """The next merge within the same block."""
    return merge._replace(left=grown, right=mention, right_first=mention)

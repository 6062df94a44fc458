"""A resolution as one join after another, each with the votes on its two entities."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from heapq import heappop, heappush
from itertools import pairwise
from math import inf
from operator import attrgetter, mul
from typing import Literal, NamedTuple

import numpy as np

from corefviz.model import Span
from corefviz.model.arrays import Floats
from corefviz.reliability.clustering import DECIMALS, Clustering, Pair
from corefviz.reliability.entities import EntityCounts, pair_counts, vote_features
from corefviz.reliability.resolution import Resolution

RUNNERS_UP = 3


class Ballot(NamedTuple):
    """The votes on one join. Lists are by voter, and the two sides are in text order."""

    firsts: tuple[Span, Span]
    sizes: tuple[int, int]
    has: tuple[Sequence[int], Sequence[int]]
    """How many mentions of each side."""
    linked: Sequence[int]
    """How many pairs."""
    weights: Floats
    """By voter and kind of vote."""
    context: Sequence[float]
    """What each feature of the words adds to the total."""
    total: float
    cause: Literal["votes", "block", "answer"] = "votes"
    pair: tuple[Span, Span] | None = None
    """The mentions that a person linked, one of each side."""
    runners_up: Sequence["Ballot"] = ()


def ballot_on(clustering: Clustering, larger: EntityCounts, smaller: EntityCounts) -> Ballot:
    linked, held = pair_counts(larger, smaller)
    weights = clustering.weights_at(max(larger.first, smaller.first))
    features = clustering.context(larger, smaller, held.count(0))
    left, right = sorted((larger, smaller), key=attrgetter("first_span"))
    return Ballot(
        (left.first_span, right.first_span),
        (left.size, right.size),
        (left.has, right.has),
        linked,
        weights.votes,
        list(map(mul, weights.context, features)),
        round(clustering.total(larger, smaller), DECIMALS),
    )


def vote_values(ballots: Sequence[Ballot], excuses: Floats) -> Floats:
    """What each voter adds to the total of each ballot."""
    shape = len(ballots), len(excuses)
    linked = np.reshape([ballot.linked for ballot in ballots], shape)
    held = np.reshape([ballot.has for ballot in ballots], (shape[0], 2, shape[1])).prod(axis=1)
    pairs = np.array([ballot.sizes[0] * ballot.sizes[1] for ballot in ballots])
    features = vote_features(linked, held, pairs, excuses)
    weights = np.reshape([ballot.weights for ballot in ballots], features.shape)
    values: Floats = (features * weights).sum(axis=2)
    return values + 0.0


def history(resolution: Resolution) -> Iterator[Ballot]:
    """The joins that give the resolution's entities, and then those of lower thresholds."""
    final, answers = resolution.search.clustering, resolution.answers
    linked = {mention for group in answers.groups.values() if len(group) > 1 for mention in group}
    blocks: dict[object, list[int]] = defaultdict(list)
    for number, block in enumerate(resolution.blocks):
        for mention in block:
            part = mention if mention in linked else (number, final.entity_of[mention])
            blocks[part].append(mention)
    clustering = resolution.clustering(blocks.values())

    def replayed(pairs: Iterable[Pair]) -> Iterator[tuple[Pair, Ballot]]:
        for pair in pairs:
            larger, smaller = clustering.by_size(pair)
            if larger is not smaller:
                yield pair, ballot_on(clustering, larger, smaller)
                clustering.join(pair, 0)

    within_groups = (pair for group in answers.groups.values() for pair in pairwise(group))
    for pair, ballot in replayed([*answers.confirmed, *within_groups]):
        spans = sorted(resolution.mentions[mention].span for mention in pair)
        yield ballot._replace(cause="answer", pair=(spans[0], spans[1]))
    yield from _within_blocks(resolution, clustering, blocks.values())
    made = [join.pair for join in resolution.search.made]
    if answers.groups:
        # Answers have moved mentions, so some joins no longer hold, and others are missing.
        rejoined = (pair for block in resolution.blocks for pair in pairwise(block))
        made = [(a, b) for a, b in (*rejoined, *made) if final.entity_of[a] is final.entity_of[b]]
        made += (pair for entity in final.entities for pair in pairwise(sorted(entity.members)))
    ballots = (ballot for _, ballot in replayed(made))
    yield from _best_first([b if b.total > 0 else b._replace(cause="answer") for b in ballots])
    further = resolution.clustering(entity.members for entity in final.entities)
    joins, _ = further.run(resolution.pairs, partial(resolution.weigh, further), -inf)
    yield from _best_first([ballot for _, ballot in replayed(join.pair for join in joins)])


def _best_first(ballots: Sequence[Ballot]) -> Iterator[Ballot]:
    """The same joins: at each step the best whose two entities exist, with the next best."""
    waits_for, follower, latest = [0] * len(ballots), dict[int, int](), dict[Span, int]()
    for number, ballot in enumerate(ballots):
        for first in ballot.firsts:
            if first in latest:
                waits_for[number] += 1
                follower[latest[first]] = number
        latest[ballot.firsts[0]] = number

    def rank(number: int) -> tuple[bool, float, tuple[Span, Span], int]:
        ballot = ballots[number]
        return ballot.cause != "answer", -ballot.total, ballot.firsts, number

    line = sorted(rank(number) for number, count in enumerate(waits_for) if not count)
    while line:
        *_, number = heappop(line)
        # The best few of a heap are among its first.
        next_best = sorted(line[: 2**RUNNERS_UP])[:RUNNERS_UP]
        yield ballots[number]._replace(runners_up=[ballots[each[-1]] for each in next_best])
        if (after := follower.get(number)) is not None:
            waits_for[after] -= 1
            if not waits_for[after]:
                heappush(line, rank(after))


def _within_blocks(
    resolution: Resolution, clustering: Clustering, blocks: Iterable[list[int]]
) -> Iterator[Ballot]:
    """The joins that make the blocks, in text order. All voters agree, so the words have no say."""
    mentions, voters = resolution.mentions, len(resolution.candidates.voters.numbers)
    steps = sorted(
        (mention, block[0], size) for block in blocks for size, mention in enumerate(block) if size
    )
    one = (1,) * voters
    for mention, first, size in steps:
        weights = clustering.weights_at(mention)
        counts = (size,) * voters
        yield Ballot(
            (mentions[first].span, mentions[mention].span),
            (size, 1),
            (counts, one),
            counts,
            weights.votes,
            (),
            weights.unanimous,
            "block",
        )

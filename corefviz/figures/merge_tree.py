"""Each entity as a tree of merges, with a row for each mention."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from corefviz.ensemble.trace import Merge
from corefviz.figures.entity_table import entity_groups
from corefviz.figures.excerpts import choose_rows, describe_rows, named_rows
from corefviz.figures.replay import Frame, Replay
from corefviz.model import CorefError, Span

_MOST_ADDED = 2


@dataclass(frozen=True)
class Branch:
    """A mention, and the merge that joins the entity that it heads to an earlier one."""

    mention: Span
    step: int
    merge: Merge | None
    """None for the first mention of a tree."""


@dataclass(frozen=True)
class Tree:
    number: int
    branches: tuple[Branch, ...]
    """Each after the one that it joins, in an order in which no lines cross."""
    hidden: int


def merge_trees(replay: Replay, frame: Frame, entities: Sequence[int]) -> tuple[list[Tree], str]:
    """These entities in full, or else an excerpt; and the sentence that says so."""
    whole = [group for group in entity_groups(replay, frame) if group.number]
    if not whole:
        raise CorefError(f"there is no tree: nothing is merged in {replay.text.label} at this step")
    groups = named_rows(replay, whole, entities, ()) if entities else choose_rows(frame, whole)
    made = enumerate(replay.trace.merges[: frame.made], 1)
    joins = {merge.right: Branch(merge.right, step, merge) for step, merge in made}
    trees, shown = [], []
    for group in groups:
        branches = _branches([row.mention for row in group.rows], joins)
        trees.append(Tree(group.number, branches, len(group.rows) + group.hidden - len(branches)))
        shown.append((group.number, len(branches)))
    return trees, describe_rows(shown, whole, "merged mentions")


def _branches(mentions: Sequence[Span], joins: dict[Span, Branch]) -> tuple[Branch, ...]:
    """With the mentions between these and the root, as far as there is room for them."""
    children: dict[Span, set[Span]] = defaultdict(set)
    kept: set[Span] = set()
    for mention in mentions:
        path = [mention]
        while path[-1] in joins and (merge := joins[path[-1]].merge):
            path.append(merge.left)
        root = path[-1]
        for parent, child in pairwise(reversed(path)):
            if child not in kept and len(kept) + 1 >= len(mentions) + _MOST_ADDED:
                break
            kept.add(child)
            children[parent].add(child)
    branches, waiting = [], [Branch(root, 0, None)]
    while waiting:
        branches.append(waiting.pop())
        joining = (joins[child] for child in children[branches[-1].mention])
        waiting += sorted(joining, key=lambda branch: -branch.step)
    return tuple(branches)

"""The merge tree: how each entity grew, and beside each merge how the systems voted."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from corefviz.ensemble.evaluation import verdicts
from corefviz.ensemble.trace import Merge
from corefviz.figures.drawing.chips import Chip, badge, chip_width, draw_centred, draw_chip, flow
from corefviz.figures.drawing.sheet import LINE, Sheet
from corefviz.figures.merging.excerpts import choose_rows, describe_rows, entity_groups, named_rows
from corefviz.figures.merging.replay import Frame, Replay
from corefviz.figures.merging.step_drawing import MentionColumn, entity_look, vote_colour
from corefviz.figures.theme import BAD, BODY, DOUBT, GOOD, INK, MUTED, PAPER
from corefviz.figures.views import Choices
from corefviz.figures.wording import fixed_amount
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
    trees = []
    for group in groups:
        branches = _branches([row.mention for row in group.rows], joins)
        trees.append(Tree(group.number, branches, len(group.rows) + group.hidden - len(branches)))
    shown = [(tree.number, len(tree.branches)) for tree in trees]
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


_NARROWEST_MENTIONS, _NARROWEST_TREE = 60, 26
_VERDICTS = {
    "right": Chip("✓", colour=GOOD),
    "partly": Chip("≈", bold=True, colour=DOUBT),
    "wrong": Chip("✕", colour=BAD),
}
_AGREED: dict[str, Any] = {"marker": "o", "markersize": 3, "markeredgewidth": 0, "weight": 0}
_DISPUTED: dict[str, Any] = {
    **{"marker": "D", "markersize": 3.2, "markeredgewidth": 0.7, "weight": 0},
    **{"markerfacecolor": PAPER, "markeredgecolor": INK},
}

_VoteColumn = tuple[Chip, dict[Branch, Chip]]
"""Its heading, and its entry for each merge."""


def tree_figure(replay: Replay, choices: Choices) -> Sheet:
    frame = replay.frame(choices.only_step)
    trees, excerpt = merge_trees(replay, frame, choices.entities)
    for width in [choices.width] if choices.width else ["column", "page"]:
        sheet = Sheet(width, choices)
        drawing = _Drawing(sheet, replay, frame, trees)
        if drawing.has_votes:
            break
    flow(sheet, [[Chip(frame.title, size=BODY, bold=True)]])
    sheet.rule(0.8)
    drawing.head()
    sheet.rule(0.4)
    for tree in trees:
        drawing.tree(tree)
    sheet.rule(0.8)
    legend = [[Chip(line=_AGREED), Chip("merge")], [Chip(line=_DISPUTED), Chip("disputed")]]
    if replay.key is not None:
        legend += [[chip, Chip(label)] for label, chip in _VERDICTS.items()]
    flow(sheet, legend)
    voters = replay.system_key if drawing.has_votes else "There is no room for each system's vote."
    signs = replay.shown.legend(branch.mention for tree in trees for branch in tree.branches)
    return sheet.finish(replay.remarks(excerpt, signs, voters), replay.trace.settings.signature())


class _Drawing:
    """A tree's merges go from left to right in their order, evenly spaced."""

    def __init__(self, sheet: Sheet, replay: Replay, frame: Frame, trees: Sequence[Tree]) -> None:
        self.sheet, padding = sheet, 9 if sheet.is_wide and len(replay.letters) < 7 else 3
        branches = [branch for tree in trees for branch in tree.branches]
        tag = max(chip_width(sheet, _tag(tree)) for tree in trees) + padding
        step, *votes, total = _columns(replay, branches)
        gold = _verdicts(replay, branches)
        for columns in ([step, *votes, total, *gold], [step, total, *gold]):
            widths = [
                padding + max(chip_width(sheet, chip) for chip in (head, *cells.values()))
                for head, cells in columns
            ]
            room = sheet.width - sum(widths) - tag
            if room >= _NARROWEST_MENTIONS + _NARROWEST_TREE:
                break
        self.has_votes = len(columns) > 2 + len(gold)
        self.mentions = MentionColumn(sheet, replay, frame, [b.mention for b in branches])
        self.mentions.narrow_to(max(_NARROWEST_MENTIONS, (0.55 if sheet.is_wide else 0.7) * room))
        self.left, self.right = self.mentions.width + 1, room
        self.spacing = (self.right - self.left) / max(len(tree.branches) for tree in trees)
        centres = [sheet.width - sum(widths[k:]) + (w + padding) / 2 for k, w in enumerate(widths)]
        self.columns = list(zip(centres, columns, strict=True))

    def head(self) -> None:
        middle = self.sheet.advance(LINE)
        self.mentions.head(middle)
        for centre, (head, _) in self.columns:
            draw_centred(self.sheet, head, centre, middle)

    def tree(self, tree: Tree) -> None:
        sheet, colour = self.sheet, entity_look(tree.number).edge
        stroke: dict[str, Any] = {"colour": colour, "weight": 0.9, "solid_joinstyle": "round"}
        sheet.advance(1.5)
        middles = {branch.mention: sheet.advance(LINE) for branch in tree.branches}
        for rank, branch in enumerate(sorted(tree.branches, key=lambda branch: branch.step)):
            x, y = self.left + rank * self.spacing, middles[branch.mention]
            self.mentions.draw(branch.mention, y)
            if not branch.merge:
                sheet.line((self.left, y), (self.right - 0.5, y), **stroke)
                draw_chip(sheet, _tag(tree), self.right, y)
                continue
            sheet.line((self.left, y), (x, y), (x, middles[branch.merge.left]), **stroke)
            node = _DISPUTED if branch.merge.disputed else _AGREED
            sheet.line((x, y), colour=colour, zorder=2.5, **node)
            for centre, (_, cells) in self.columns:
                if branch in cells:
                    draw_centred(sheet, cells[branch], centre, y)
        self.mentions.more(tree.hidden)
        sheet.advance(1.5)


def _tag(tree: Tree) -> Chip:
    return Chip(str(tree.number), entity_look(tree.number, 0.45), bold=True)


def _columns(replay: Replay, branches: Sequence[Branch]) -> list[_VoteColumn]:
    """The step, each system's vote, and the total."""
    merges = {branch: branch.merge for branch in branches if branch.merge}

    answered = {b: Chip("answer") for b, merge in merges.items() if merge.is_answered}
    voted = {branch: merge for branch, merge in merges.items() if branch not in answered}

    decimals = replay.decimals(voted.values())

    def vote(value: float) -> Chip:
        return Chip(
            fixed_amount(value, decimals, is_signed=True), bold=value < 0, colour=vote_colour(value)
        )

    votes = [
        (badge(letter), {b: vote(merge.votes[k].value) for b, merge in voted.items()})
        for k, letter in enumerate(replay.letters)
    ]
    if any(merge.prior for merge in voted.values()):
        votes.append((Chip("Words"), {b: vote(merge.prior) for b, merge in voted.items()}))
    steps = {branch: Chip(f"{branch.step:,}", colour=MUTED) for branch in merges}
    totals = {branch: Chip(fixed_amount(merge.total, decimals)) for branch, merge in voted.items()}
    return [(Chip("Step"), steps), *votes, (Chip("Total"), totals | answered)]


def _verdicts(replay: Replay, branches: Sequence[Branch]) -> list[_VoteColumn]:
    if replay.key is None:
        return []
    labels = [verdict.label for verdict in verdicts(replay.trace, replay.key)]
    return [(Chip("Gold"), {b: _VERDICTS[labels[b.step - 1]] for b in branches if b.merge})]

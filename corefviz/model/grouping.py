"""What follows from verdicts on links: yes and yes give yes; yes and no give no."""

from collections import defaultdict
from collections.abc import Sequence

from corefviz.model.partition import Span

Link = tuple[Span, Span]
"""A mention and an earlier one."""


class Grouping:
    """Groups of mentions, each named by one of them, and the groups that must stay apart."""

    def __init__(
        self, links: Sequence[tuple[Link, bool]], groups: Sequence[Sequence[Span]] = ()
    ) -> None:
        """It starts from the `groups`, which share no mention."""
        self._name: dict[Span, Span] = {span: group[0] for group in groups for span in group}
        self.members: dict[Span, list[Span]] = {group[0]: list(group) for group in groups}
        self.apart: dict[Span, set[Span]] = defaultdict(set)
        for link, corefers in links:
            if corefers:
                self.join(*link)
        for link, corefers in links:
            if not corefers:
                one, other = map(self.name, link)
                self.apart[one].add(other)
                self.apart[other].add(one)

    def name(self, span: Span) -> Span:
        return self._name.get(span, span)

    def group(self, name: Span) -> list[Span]:
        return self.members.get(name, [name])

    def corefer(self, one: Span, other: Span) -> bool | None:
        """None if it is still open."""
        one, other = self.name(one), self.name(other)
        return True if one == other else False if other in self.apart.get(one, ()) else None

    def join(self, one: Span, other: Span) -> None:
        small, large = sorted(map(self.name, (one, other)), key=lambda name: len(self.group(name)))
        if small == large:
            return
        moved = self.members.pop(small, [small])
        self._name.update(dict.fromkeys(moved, large))
        self.members.setdefault(large, [large]).extend(moved)
        for rival in self.apart.pop(small, ()):
            self.apart[rival].remove(small)
            self.apart[rival].add(large)
            self.apart[large].add(rival)

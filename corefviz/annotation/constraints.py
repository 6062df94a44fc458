"""The constraints that follow from the answers on one document."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import combinations, product

from corefviz.annotation.answers import Answer
from corefviz.model import Span, in_reading_order
from corefviz.model.grouping import Link
from corefviz.reliability.labels import Labels


class Constraints(Labels):
    """The reliability model obeys and learns from them as it does from a key's labels.

    A span that is not a mention has no links, but what was inferred through it stands.
    """

    def __init__(self, answers: Mapping[int, Answer]) -> None:
        """The answers are given by the numbers of their entries."""
        self.answers, given = answers, answers.values()
        non_mentions = {answer.non_mention for answer in given if answer.non_mention}
        linking = [answer for answer in given if answer.kind == "links"]
        # An antecedent is not judged, as only those that are mentions would be.
        judged = {answer.mention for answer in linking} | non_mentions
        links = [((a.mention, span), corefers) for a in given for span, corefers in a.links]
        linked = {span for link, corefers in links if corefers for span in link}
        corrected = sorted((a.question.mention, a.mention) for a in given if a.boundary)
        super().__init__(
            judged={span: span not in non_mentions for span in judged},
            links=links,
            confirmed=(judged | linked) - non_mentions,
            linked=linked,
            boundaries={span: extent for span, extent in corrected if extent not in non_mentions},
        )

    @cached_property
    def skipped(self) -> set[Link]:
        skips = (answer.question for answer in self.answers.values() if answer.kind == "skip")
        return {(skip.mention, span) for skip in skips for span in skip.offered}

    @cached_property
    def asked(self) -> set[Span]:
        return {a.question.mention for a in self.answers.values() if a.kind != "apart"}

    def corefer(self, one: Span, other: Span) -> bool | None:
        """None if no answer has settled it."""
        are_mentions = self.non_mentions.isdisjoint((one, other))
        return self.grouping.corefer(one, other) if are_mentions else False

    def open_antecedents(self, mention: Span, offered: Iterable[Span]) -> list[Span]:
        """Those whose links are neither settled nor skipped, with only the first of any group."""
        by_group: dict[Span, Span] = {}
        for span in offered:
            if self.corefer(mention, span) is None and not self.is_skipped(mention, span):
                by_group.setdefault(self.grouping.name(span), span)
        return list(by_group.values())

    def is_skipped(self, one: Span, other: Span) -> bool:
        """Whether this link, or another between the same two groups, was skipped."""
        return frozenset(map(self.grouping.name, (one, other))) in self._skipped_groups

    def skipped_links(self) -> Iterator[Link]:
        for names in self._skipped_groups:
            pairs = product(*map(self._mentions_of, names)) if len(names) > 1 else ()
            yield from ((later, earlier) for earlier, later in map(in_reading_order, pairs))

    @cached_property
    def _skipped_groups(self) -> set[frozenset[Span]]:
        return {frozenset(map(self.grouping.name, link)) for link in self.skipped}

    @cached_property
    def answered(self) -> dict[Link, bool]:
        return {
            link: corefers for link, corefers in self.links if self.non_mentions.isdisjoint(link)
        }

    def holds(self, answer: Answer) -> bool:
        """Whether all that it says has been said."""
        mention = answer.mention
        if answer.kind == "skip":
            skipped = ((mention, span) in self.skipped for span in answer.question.offered)
            return mention in self.asked and all(skipped)
        if answer.non_mention and answer.non_mention not in self.non_mentions:
            return False
        said = [((mention, span), corefers) in self.links for span, corefers in answer.links]
        return all(said) and (answer.kind != "links" or bool(said) or mention in self.confirmed)

    def inferred(self) -> Iterator[tuple[Link, bool]]:
        groups = map(self._mentions_of, self.grouping.members)
        same = (pair for group in groups for pair in combinations(group, 2))
        different = (pair for one, other in self._groups_apart() for pair in product(one, other))
        for pairs, corefers in ((same, True), (different, False)):
            for earlier, later in map(in_reading_order, pairs):
                if (later, earlier) not in self.answered:
                    yield (later, earlier), corefers

    def settled(self) -> dict[Link, bool]:
        return self.answered | dict(self.inferred())

    @cached_property
    def inferred_count(self) -> int:
        sizes = (len(self._mentions_of(name)) for name in self.grouping.members)
        known = sum(size * (size - 1) // 2 for size in sizes)
        return known + sum(len(a) * len(b) for a, b in self._groups_apart()) - len(self.answered)

    @cached_property
    def contradiction(self) -> tuple[int, ...]:
        """The fewest answers that cannot all be right: a no, and then a chain of yeses."""
        chains = (
            self._chain(number, span)
            for number, answer in self.answers.items()
            for span in answer.rejected
            if self.grouping.corefer(answer.mention, span)
        )
        return min(chains, key=len, default=())

    def _chain(self, denial: int, rejected: Span) -> tuple[int, ...]:
        """Breadth first. The denying answer's own yes costs nothing more."""
        neighbours: dict[Span, list[tuple[Span, int]]] = defaultdict(list)
        for number, answer in self.answers.items():
            for span in answer.confirmed:
                neighbours[span].append((answer.mention, number))
                neighbours[answer.mention].append((span, number))
        start = self.answers[denial]
        chains: dict[Span, tuple[int, ...]] = dict.fromkeys(
            (start.mention, *start.confirmed), (denial,)
        )
        waiting = deque(chains)
        while rejected not in chains:
            here = waiting.popleft()
            for span, number in neighbours[here]:
                if span not in chains:
                    chains[span] = (*chains[here], number)
                    waiting.append(span)
        return chains[rejected]

    def _mentions_of(self, name: Span) -> list[Span]:
        return [span for span in self.grouping.group(name) if span not in self.non_mentions]

    def _groups_apart(self) -> Iterator[tuple[list[Span], list[Span]]]:
        for name, rivals in self.grouping.apart.items():
            for rival in rivals:
                if name < rival:
                    yield self._mentions_of(name), self._mentions_of(rival)

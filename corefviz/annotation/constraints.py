"""What follows from the answers on one document."""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import combinations, product

from corefviz.annotation.answers import Answer, Question
from corefviz.model import Span, in_reading_order
from corefviz.model.grouping import Grouping, Link


class Constraints:
    """A span that is not a mention has no links, but what was inferred through it stands."""

    def __init__(self, answers: Mapping[int, Answer]) -> None:
        """The answers are given by the numbers of their entries."""
        self.answers = answers
        self.said = [
            ((answer.mention, span), corefers)
            for answer in answers.values()
            for span, corefers in answer.links
        ]
        self.grouping = Grouping(self.said)
        self.struck = {answer.struck for answer in answers.values() if answer.struck}
        skips = (answer.question for answer in answers.values() if answer.kind == "skip")
        self.skipped = {(skip.mention, span) for skip in skips for span in skip.offered}

    @cached_property
    def confirmed(self) -> set[Span]:
        """The spans that an answer takes for mentions."""
        linking = (answer for answer in self.answers.values() if answer.kind == "links")
        return {span for a in linking for span in (a.mention, *a.confirmed)} - self.struck

    @cached_property
    def boundaries(self) -> dict[Span, Span]:
        """The true extent of each span that an answer has corrected."""
        pairs = sorted((a.question.mention, a.mention) for a in self.answers.values() if a.boundary)
        return {span: boundary for span, boundary in pairs if boundary not in self.struck}

    @cached_property
    def asked(self) -> set[Span]:
        return {a.question.mention for a in self.answers.values() if a.kind != "apart"}

    def is_skipped(self, one: Span, other: Span) -> bool:
        """Whether this link, or another between the same two groups, was."""
        return frozenset(map(self.grouping.name, (one, other))) in self._skipped_groups

    def skipped_links(self) -> Iterator[Link]:
        for names in self._skipped_groups:
            pairs = product(*map(self._real, names)) if len(names) > 1 else ()
            yield from ((later, earlier) for earlier, later in map(in_reading_order, pairs))

    @cached_property
    def _skipped_groups(self) -> set[frozenset[Span]]:
        return {frozenset(map(self.grouping.name, link)) for link in self.skipped}

    @cached_property
    def answered(self) -> dict[Link, bool]:
        return {link: corefers for link, corefers in self.said if self.struck.isdisjoint(link)}

    def holds(self, answer: Answer) -> bool:
        """Whether all that it says has been said."""
        mention = answer.mention
        if answer.kind == "skip":
            skipped = ((mention, span) in self.skipped for span in answer.question.offered)
            return mention in self.asked and all(skipped)
        if answer.struck and answer.struck not in self.struck:
            return False
        said = [((mention, span), corefers) in self.said for span, corefers in answer.links]
        return all(said) and (answer.kind != "links" or bool(said) or mention in self.confirmed)

    def inferred(self) -> Iterator[tuple[Link, bool]]:
        same = (
            pair for name in self.grouping.members for pair in combinations(self._real(name), 2)
        )
        different = (pair for one, other in self._rivals() for pair in product(one, other))
        for pairs, corefers in ((same, True), (different, False)):
            for earlier, later in map(in_reading_order, pairs):
                if (later, earlier) not in self.answered:
                    yield (later, earlier), corefers

    @cached_property
    def inferred_count(self) -> int:
        sizes = (len(self._real(name)) for name in self.grouping.members)
        known = sum(size * (size - 1) // 2 for size in sizes)
        return known + sum(len(a) * len(b) for a, b in self._rivals()) - len(self.answered)

    def still_open(self, question: Question) -> Question | None:
        """Without what is known or skipped, and with only the nearest of any one group."""
        mention, nearest = question.mention, dict[Span, Span]()
        for span in question.offered:
            is_closed = span in self.struck or self.is_skipped(mention, span)
            if not is_closed and self.grouping.corefer(mention, span) is None:
                nearest.setdefault(self.grouping.name(span), span)
        is_open = nearest and mention not in self.struck
        return Question(question.document, mention, tuple(nearest.values())) if is_open else None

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

    def _real(self, name: Span) -> list[Span]:
        return [span for span in self.grouping.group(name) if span not in self.struck]

    def _rivals(self) -> Iterator[tuple[list[Span], list[Span]]]:
        for name, rivals in self.grouping.apart.items():
            yield from ((self._real(name), self._real(rival)) for rival in rivals if name < rival)

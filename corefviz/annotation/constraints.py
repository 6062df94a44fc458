"""The constraints that follow from the answers on one document."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import combinations, product

from corefviz.annotation.answers import Answer, Edit
from corefviz.model import Span, in_reading_order
from corefviz.model.grouping import Link
from corefviz.reliability.labels import Labels


class Constraints(Labels):
    """The reliability model obeys and learns from them as it does from a key's labels.

    A span that is not a mention has no links, but what was inferred through it stands.
    """

    def __init__(self, answers: Mapping[int, Answer]) -> None:
        """The answers are given by the numbers of their entries."""
        self.answers = answers
        self.said: dict[Link, list[tuple[bool, int]]] = defaultdict(list)
        """The verdicts on each link, with their entries."""
        self._names: dict[Span, str] = {}
        self.comments: dict[Span, str] = {}
        self.dismissed: set[frozenset[Span]] = set()
        self.holders: dict[Span, object] = {}
        """The entity that each held mention was put in."""
        self.unfounded: list[int] = []
        """The edits that add to a held entity which no edit in force has made."""
        self._judged: dict[Span, tuple[bool, int]] = {}
        self._corrected: list[tuple[Span, Span]] = []
        for number, answer in answers.items():
            self._take(number, answer)
        judged = {span: is_mention for span, (is_mention, _) in self._judged.items()}
        non_mentions = {span for span, is_mention in judged.items() if not is_mention}
        links = [(link, corefers) for link, own in self.said.items() for corefers, _ in own]
        linked = {span for link, corefers in links if corefers for span in link}
        edited = {link: own[-1][0] for link, own in self.said.items() if answers[own[-1][1]].edit}
        super().__init__(
            judged=judged,
            links=links,
            confirmed=(judged.keys() | linked) - non_mentions,
            linked=linked,
            boundaries={
                span: extent
                for span, extent in sorted(self._corrected)
                if span in non_mentions and extent not in non_mentions
            },
            edited=edited,
            names={s: name for s, name in self._names.items() if s not in non_mentions},
        )

    def _take(self, number: int, answer: Answer) -> None:
        """The order of answers does not matter, but an edit overrules what came before it."""
        for span, corefers in answer.links:
            self.said[answer.mention, span].append((corefers, number))
        # An antecedent is not judged, as only those that are mentions would be.
        if answer.kind == "links":
            self._judged.setdefault(answer.mention, (True, number))
        if answer.non_mention:
            self._judged[answer.non_mention] = False, number
            self.holders.pop(answer.non_mention, None)
        if extent := answer.chosen if answer.kind == "boundary" else answer.boundary:
            self._corrected.append((answer.question.mention, extent))
        if not (edit := answer.edit):
            return
        self._judged |= dict.fromkeys(edit.mentions, (True, number))
        self._judged |= dict.fromkeys(edit.non_mentions, (False, number))
        for link in edit.withdrawn:
            self.said.pop(link, None)
        for mention, anchor, corefers in edit.links:
            self.said[mention, anchor].append((corefers, number))
        for span in edit.released:
            self.holders.pop(span, None)
        for member, spans in edit.held:
            if member and member not in self.holders:
                self.unfounded.append(number)
            holder = self.holders.setdefault(member, object()) if member else object()
            self.holders.update(dict.fromkeys(spans, holder))
        for span in edit.non_mentions:
            self.holders.pop(span, None)
        for texts, changes in ((self._names, edit.names), (self.comments, edit.comments)):
            for span, text in changes:
                texts.pop(span, None)
                texts.update({span: text} if text else {})
        self.dismissed.update(map(frozenset, edit.dismissed))

    def overruled_by(self, answer: Answer) -> list[Answer]:
        """The answers that this edit would replace, wholly or in part. The latest come first."""
        edit = answer.edit or Edit()
        numbers = {number for link in edit.withdrawn for _, number in self.said[link]}
        for spans, verdict in ((edit.mentions, True), (edit.non_mentions, False)):
            earlier = (self._judged[span] for span in spans if span in self._judged)
            numbers.update(number for is_mention, number in earlier if is_mention != verdict)
        lost = {self.names.get(span) for span, _ in edit.names} - {name for _, name in edit.names}
        renames = {a.text: n for n, a in self.answers.items() if a.kind == "rename"}
        numbers.update(number for name, number in renames.items() if name in lost)
        return [self.answers[number] for number in sorted(numbers, reverse=True)]

    @cached_property
    def held(self) -> Sequence[Sequence[Span]]:
        """Nobody has looked at each held mention, so an answer about one takes it out."""
        holders, grouping = self.holders, self.grouping
        by_edits = {span for link in self.edited for span in link}
        linked = {span for link in self.said for span in link if span in holders}
        homes, freed = dict[Span, object](), set(self.non_mentions)
        for span in sorted(linked, key=lambda s: (s not in by_edits, s in self.asked, s)):
            name, holder = grouping.name(span), holders[span]
            is_barred = any(homes.get(rival) is holder for rival in grouping.apart.get(name, ()))
            if is_barred or homes.setdefault(name, holder) is not holder:
                freed.add(span)
        entities = defaultdict(list)
        for span, holder in holders.items():
            if span not in freed:
                entities[holder].append(span)
        return list(entities.values())

    @cached_property
    def edits(self) -> list[Edit]:
        return [answer.edit for answer in self.answers.values() if answer.edit]

    @cached_property
    def without_edits(self) -> Labels:
        """What the answers to questions say, as far as no edit has overruled it."""
        if not self.edits:
            return self
        judged = {s: own for s, (own, n) in self._judged.items() if not self.answers[n].edit}
        return Labels(judged, [each for each in self.links if each[0] not in self.edited])

    @cached_property
    def placed(self) -> set[Span]:
        """The mentions that edits have put in their entities. Nobody is asked about them."""
        return self.holders.keys() | self.moved.keys() | self.names.keys()

    @cached_property
    def flagged(self) -> dict[Span, int]:
        """The spans that were skipped, with their entries."""
        return {a.question.mention: n for n, a in self.answers.items() if a.kind == "skip"}

    @cached_property
    def skipped(self) -> set[Link]:
        skips = (answer.question for answer in self.answers.values() if answer.kind == "skip")
        return {(skip.mention, span) for skip in skips for span in skip.offered}

    @cached_property
    def asked(self) -> set[Span]:
        answers = self.answers.values()
        return {a.question.mention for a in answers if a.kind != "apart" and not a.edit}

    def decided_by(self, span: Span) -> int | None:
        """The entry that says whether it is a mention."""
        return self._judged[span][1] if span in self._judged else None

    def corefer(self, one: Span, other: Span) -> bool | None:
        """None if no answer has settled it."""
        are_mentions = self.non_mentions.isdisjoint((one, other))
        return self.grouping.corefer(one, other) if are_mentions else False

    def open_antecedents(self, mention: Span, offered: Iterable[Span]) -> list[Span]:
        """Those whose links are neither settled nor skipped, with only the first of any group."""
        by_group: dict[object, Span] = {}
        for span in offered:
            if self.corefer(mention, span) is None and not self.is_skipped(mention, span):
                by_group.setdefault(self.holders.get(span) or self.grouping.name(span), span)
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
        if answer.edit:
            return False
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
            self._chain(number, *link)
            for link, verdicts in self.said.items()
            for corefers, number in verdicts
            if not corefers and self.grouping.corefer(*link)
        )
        return min(chains, key=lambda chain: (len(chain), chain[0]), default=())

    def _chain(self, denial: int, mention: Span, rejected: Span) -> tuple[int, ...]:
        """Breadth first. The denying answer's own yes costs nothing more."""
        neighbours: dict[Span, list[tuple[Span, int]]] = defaultdict(list)
        for (one, other), verdicts in self.said.items():
            for number in (number for corefers, number in verdicts if corefers):
                neighbours[one].append((other, number))
                neighbours[other].append((one, number))
        own = (span for span, number in neighbours[mention] if number == denial)
        chains: dict[Span, tuple[int, ...]] = dict.fromkeys((mention, *own), (denial,))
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

"""What decisions and edits leave of one document's disputes, and the entities that follow."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import Self

from corefviz.annotation.adjudication.disputes import Decision, Dispute, Opinion, Place
from corefviz.annotation.answers import Answer
from corefviz.annotation.constraints import Constraints
from corefviz.model import Partition, Shaped, Span, make_partition
from corefviz.model.grouping import Grouping

Decider = Callable[[Dispute], Decision | None]


class Settlement:
    """It goes through the places in text order, and lets `decide` have each dispute that is open.

    A dispute is settled once the decisions so far have made its antecedents one entity. Decisions
    link places, and so take along what all annotators link to them. An edit takes only its own
    mentions, so it leaves their places where they are, and puts the mentions in other ones.
    """

    def __init__(self, known: Constraints) -> None:
        self.open: dict[Span, Dispute] = {}
        self.mentions = {*known.confirmed, *known.names}
        self.judged = 0
        self.sided: Counter[int] = Counter()
        """How many disputes were answered, and in how many of them each annotator was right."""
        self._known, self._grouping = known, Grouping(())
        self._decided: dict[Span, bool] = {}
        """Whether each span is a mention, by the decisions alone."""
        self._put_in: dict[Span, Span] = {}
        """The place that an edit has put a mention in. Those of new entities are made up."""
        self._latest: dict[object, Span] = {}
        """The last place of each annotator's entity, and of each that they all agree on."""
        for number, answer in known.answers.items():
            self._take(answer, (-number, 0))
        self.mentions |= self._put_in.keys() - known.non_mentions

    def through(self, places: Sequence[Place], decide: Decider | None = None) -> Self:
        """Without `decide`, the majority has them."""
        for place in places:
            self._settle(place, decide)
        return self

    @property
    def entities(self) -> Partition:
        members = defaultdict(list)
        for span in self.mentions:
            members[self.entity_of(span)].append(span)
        return make_partition(members.values())

    def entity_of(self, span: Span) -> Span:
        """A name for it, until the next link."""
        return self._grouping.name(self._put_in.get(span, span))

    def places_with(self, span: Span) -> list[Span]:
        return self._grouping.group(self.entity_of(span))

    def _link(self, span: Span, other: Span) -> None:
        self._grouping.join(span, self.entity_of(other))

    def _take(self, answer: Answer, new_place: Span) -> None:
        kind, edit = answer.kind, answer.edit
        if not edit:
            self._decided |= {answer.mention: True} if kind == "links" else {}
            self._decided |= {answer.non_mention: False} if answer.non_mention else {}
            for antecedent in answer.confirmed:
                self._link(self.entity_of(answer.mention), antecedent)
        elif kind in ("majority", "join"):
            if kind == "majority":
                self._decided |= dict.fromkeys(edit.mentions, True)
                self._decided |= dict.fromkeys(edit.non_mentions, False)
            for span, other, _ in edit.links if kind == "majority" else edit.links[:1]:
                self._link(self.entity_of(span), other)
        elif kind == "boundary":
            self._put_in[edit.mentions[0]] = self.entity_of(edit.non_mentions[0])
        elif kind in ("add", "move") and answer.chosen:
            self._put_in |= {span: self.entity_of(to) for span, to, _ in edit.links[: edit.size]}
        elif kind in ("add", "split") and edit.held:
            self._put_in |= dict.fromkeys(edit.held[0][1], new_place)

    def _settle(self, place: Place, decide: Decider | None) -> None:
        of_places, known = self._dispute(place), self._known
        dispute = self._of_mentions(of_places)
        is_agreed = len(set(dispute.opinions)) == 1
        is_edited = any(s in self._put_in or s in known.non_mentions for s in place.spans)
        kept: Span | None
        if not self._decided.keys().isdisjoint(place.spans):
            kept = next((span for span in place.spans if self._decided.get(span)), None)
            if not (is_agreed or known.asked.isdisjoint(place.spans)):
                self._note_sides(dispute, kept)
        elif decide and dispute.can_be_asked and not (is_agreed or is_edited):
            if not (decision := decide(dispute)):
                self.open[dispute.span] = dispute
            kept, antecedents = decision or Decision(dispute.span)
            kept = next((span for span in place.spans if span in self.mentions), kept)
            for antecedent in antecedents if kept else ():
                self._link(kept or dispute.span, antecedent)
        else:
            kept, antecedents = of_places.majority()
            kept = next((span for span in place.spans if span in self.mentions), kept)
            for antecedent in antecedents if kept else ():
                self._grouping.join(kept or dispute.span, antecedent)
        if not kept:
            # An edit may have put other mentions there.
            for antecedent in of_places.likeliest_entity():
                self._grouping.join(dispute.span, antecedent)
            return
        if not is_edited:
            self.mentions.add(kept)
        for key in filter(None, (*_by_annotator(place), place.entities)):
            if not (isinstance(kept, Shaped) and key in self._latest):
                self._latest[key] = kept

    def _dispute(self, place: Place) -> Dispute:
        shared = self._latest.get(place.entities) if None not in place.entities else None
        latest = (*map(self._latest.get, _by_annotator(place)), shared)
        name = self._grouping.name
        nearest = {name(span): span for span in sorted(filter(None, latest))}
        *own, shared = (span and nearest[name(span)] for span in latest)
        said = zip(place.marked, own, strict=True)
        return Dispute(place, tuple(span and Opinion(span, other) for span, other in said), shared)

    def _of_mentions(self, dispute: Dispute) -> Dispute:
        """Edits may have taken the mentions out of the antecedents' places."""
        shown = {span: self._shown(span, dispute.place) for span in dispute.candidates}
        if all(span is own for span, own in shown.items()):
            return dispute
        opinions = (
            own and own._replace(antecedent=own.antecedent and shown[own.antecedent])
            for own in dispute.opinions
        )
        return Dispute(dispute.place, tuple(opinions), dispute.shared and shown[dispute.shared])

    def _shown(self, earlier: Span, place: Place) -> Span | None:
        """A mention of the entity that an earlier place is in, if that has any left."""
        if earlier in self.mentions and earlier not in self._put_in:
            return earlier
        entity, first = self._grouping.name(earlier), place.spans[0]
        own = [s for s in self.mentions if self.entity_of(s) == entity and s not in place.spans]
        return max((s for s in own if s < first), default=min(own, default=None))

    def _note_sides(self, dispute: Dispute, kept: Span | None) -> None:
        entity = kept and self._grouping.name(kept)
        linked = [span for span in dispute.candidates if self.entity_of(span) == entity]
        right = [kept and Opinion(kept, span) for span in linked] or [kept and Opinion(kept, None)]
        self.judged += 1
        self.sided.update(k for k, own in enumerate(dispute.opinions) if own in right)


def _by_annotator(place: Place) -> list[tuple[str, int, int] | None]:
    return [None if own is None else ("own", k, own) for k, own in enumerate(place.entities)]

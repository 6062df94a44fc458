"""From what a person does to a document's entities to the edit that records it, and back."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, count

from corefviz.annotation.answers import Answer, Edit, EditKind, Question
from corefviz.annotation.constraints import Constraints
from corefviz.cast.names import Names
from corefviz.model import CorefError, Entity, Partition, Span, entity_numbers
from corefviz.model.grouping import Link

LONGEST_NAME, LONGEST_COMMENT = 200, 10_000
_PASSAGE_TOKENS = 20
_NEW = -1
"""The number of the entity that an edit makes."""

Places = Mapping[Span, int | None]
"""The number of each mention's entity after an edit; None if it is a mention no longer."""


@dataclass(frozen=True, eq=False)
class EditedEntities:
    """A document as its reviewer sees it."""

    entities: Partition
    known: Constraints

    @cached_property
    def entity_of(self) -> dict[Span, int]:
        return entity_numbers(self.entities)

    @property
    def names(self) -> Mapping[Span, str]:
        return self.known.names

    @property
    def comments(self) -> Mapping[Span, str]:
        return self.known.comments

    @property
    def dismissed(self) -> set[frozenset[Span]]:
        return self.known.dismissed

    def after(self, edits: Iterable[Edit]) -> Partition:
        """With just what the edits say, and nothing that could be learned from them."""
        before, fresh = self.entity_of, count(len(self.entities))
        places: dict[Span, int | None] = {}

        def place(span: Span) -> int:
            if (number := places.get(span, before.get(span))) is None:
                number = places[span] = next(fresh)
            return number

        for edit in edits:
            for span in edit.mentions:
                place(span)
            for anchor, spans in edit.held:
                places |= dict.fromkeys(spans, place(anchor) if anchor else next(fresh))
            places |= {span: place(anchor) for span, anchor, corefers in edit.links if corefers}
            places |= dict.fromkeys(edit.non_mentions)
        changed = {*map(before.get, places), *places.values()}
        members: dict[int | None, list[Span]] = defaultdict(list)
        for span, number in places.items():
            members[number].append(span)
        members.pop(None, None)
        kept = []
        for number, entity in enumerate(self.entities):
            if number in changed:
                members[number] += (span for span in entity if span not in places)
            else:
                kept.append(entity)
        return tuple(sorted([*kept, *(tuple(sorted(own)) for own in members.values() if own)]))


class Draft:
    """Each method gives an edit of these entities, or None if it would change nothing."""

    def __init__(self, shown: EditedEntities, names: Names, revived: Sequence[Span] = ()) -> None:
        """The `revived` spans are no mentions now, but the edit takes them for ones."""
        if revived:
            shown = replace(shown, entities=(*shown.entities, *((span,) for span in revived)))
        self._text, self._names, self._known = names.text, names, shown.known
        self._entities, self._entity_of = shown.entities, shown.entity_of
        self._revived = revived

    def add(self, span: Span, to: Span | None) -> Answer | None:
        if span in self._entity_of:
            if to:
                return self.move([span], to)
            is_known = span in self._known.confirmed
            return None if is_known else self._made("add", span, Edit(mentions=(span,)))
        edit = replace(self._putting([span], to), mentions=(span,))
        return self._made("add", span, edit, {span: self._number(to) if to else _NEW}, to)

    def remove(self, spans: Sequence[Span]) -> Answer | None:
        gone = self._known.non_mentions
        if not (places := {s: None for s in spans if self._number(s) >= 0 and s not in gone}):
            return None
        edit = Edit(len(places), non_mentions=tuple(places))
        return self._made("remove", next(iter(places)), edit, places)

    def set_boundary(self, span: Span, extent: Span) -> Answer | None:
        number, known = self._number(span), self._known
        if extent == span:
            return None
        if self._entity_of.get(extent, number) != number:
            raise CorefError(f"{self._quoted(extent)} is a mention of another entity already")
        rest = self._rest(number, {span: None, extent: None})
        edit = self._putting([extent], self._anchor(rest) if rest else None)
        edit = replace(edit, mentions=(extent,), non_mentions=(span,))
        if comment := known.comments.get(span):
            edit = replace(edit, comments=((span, ""), (extent, comment)))
        if name := known.names.get(span):
            edit = replace(edit, names=((span, ""), (extent, name)))
        return self._made("boundary", span, edit, {span: None, extent: number}, extent)

    def move(self, spans: Sequence[Span], to: Span) -> Answer | None:
        target = self._number(to)
        if not (places := {span: target for span in spans if self._number(span) != target}):
            return None
        edit, anchors = self._putting(list(places), to), self._anchors_left(places)
        left = ((span, anchors.get(self._number(span))) for span in places)
        edit = replace(edit, links=(*edit.links, *((s, a, False) for s, a in left if a)))
        if self._named(target):
            emptied = {*map(self._number, places)} - anchors.keys()
            edit = replace(edit, names=tuple((s, "") for n in emptied for s in self._named(n)))
        return self._made("move", next(iter(places)), edit, places, to)

    def join(self, span: Span, other: Span) -> Answer | None:
        numbers = {self._number(span): None, self._number(other): None}
        if len(numbers) == 1:
            return None
        larger, smaller = sorted(numbers, key=lambda number: -len(self._entities[number]))
        both = (*self._entities[larger], *self._entities[smaller])
        edit = Edit(len(both), links=((span, other, True),), held=self._holding(both))
        if self._named(larger):
            edit = replace(edit, names=tuple((named, "") for named in self._named(smaller)))
        return self._made("join", span, edit, dict.fromkeys(self._entities[smaller], larger), other)

    def split(self, spans: Sequence[Span]) -> Answer:
        places = {span: _NEW for span in sorted(spans) if self._number(span) >= 0}
        anchor, anchors = self._anchor(list(places)), self._anchors_left(places)
        if not anchors and len({*map(self._number, places)}) == 1:
            raise CorefError("these are all of the entity's mentions, so none would be left")
        rests = (self._holding(self._rest(number, places)) for number in anchors)
        edit = Edit(
            len(places),
            links=tuple((anchor, left, False) for left in anchors.values()),
            held=((None, tuple(places)), *chain.from_iterable(rests)),
        )
        return self._made("split", anchor, edit, places, next(iter(anchors.values()), None))

    def rename(self, span: Span, name: str) -> Answer | None:
        if not (name := " ".join(_checked("a name", name, LONGEST_NAME).split())):
            raise CorefError("a name cannot be empty")
        named = self._named(self._number(span))
        if named and self._known.names[named[-1]] == name:
            return None
        names = (*((each, "") for each in named), (span, name))
        return self._made("rename", span, Edit(names=names))

    def comment(self, span: Span, comment: str) -> Answer | None:
        """An empty one takes away the one before."""
        comment = _checked("a comment", comment, LONGEST_COMMENT).strip()
        if comment == self._known.comments.get(span, ""):
            return None
        return self._answer("comment", span, Edit(comments=((span, comment),)))

    def dismiss(self, span: Span, other: Span) -> Answer | None:
        if frozenset((span, other)) in self._known.dismissed:
            return None
        return self._answer("dismiss", span, Edit(dismissed=((span, other),)), other)

    def _putting(self, spans: Sequence[Span], to: Span | None) -> Edit:
        """Into the entity of `to`, which the model goes on deciding about unless it is held."""
        if to is None:
            return Edit(len(spans), held=((None, tuple(spans)),))
        edit = Edit(len(spans), links=tuple((span, to, True) for span in spans))
        entity = self._entities[self._number(to)]
        if holder := next((s for s in (to, *entity) if s in self._held and s not in spans), None):
            return replace(edit, held=((holder, tuple(spans)),))
        return replace(edit, released=tuple(span for span in spans if span in self._held))

    def _holding(self, entity: Sequence[Span]) -> tuple[tuple[Span | None, tuple[Span, ...]], ...]:
        """It lists only what is not held with the first mention, as there may be thousands."""
        if (holder := self._held.get(entity[0])) is None:
            return ((None, tuple(entity)),)
        others = tuple(span for span in entity if self._held.get(span) != holder)
        return ((entity[0], others),) if others else ()

    def _made(
        self,
        kind: EditKind,
        span: Span,
        edit: Edit,
        places: Places | None = None,
        other: Span | None = None,
    ) -> Answer:
        """The edit overrules all that was said against the mentions' new places."""
        known = self._known
        places = {**{each: self._number(each) for each in self._revived}, **(places or {})}
        heirs = self._heirs(places)
        withdrawn, links = dict.fromkeys(self._contradicted(places)), list(edit.links)
        for mention, anchor in known.moved.items():
            if anchor in heirs and mention in self._entity_of and mention not in places:
                withdrawn[mention, anchor] = None
                links += [(mention, heirs[anchor], True)] * (mention != heirs[anchor])
        renamed = {each for each, _ in edit.names}
        whole = replace(
            edit,
            mentions=(
                *edit.mentions,
                *(each for each in self._revived if places[each] is not None),
            ),
            withdrawn=tuple(withdrawn),
            links=tuple(links),
            held=(*edit.held, *self._unmoored(heirs, places, edit)),
            # Those that answers have freed would otherwise be held with each other.
            released=(*edit.released, *sorted(known.holders.keys() - self._held.keys())),
            names=(*self._names_left(known.names.keys() - renamed, places, heirs), *edit.names),
        )
        if kind != "rename":
            last = max(span[0], other[0]) if other and kind == "boundary" else span[0]
            whole = self._with_passage(whole, last, places)
        return self._answer(kind, span, whole, other)

    def _with_passage(self, edit: Edit, last: int, places: Places) -> Edit:
        """Edits are all about errors. What was let stand nearby keeps them in proportion."""
        first, entities = max(0, last - _PASSAGE_TOKENS), defaultdict[int, list[Span]](list)
        for own in sorted({s for s in chain(self._entity_of, places) if first <= s[0] <= last}):
            if (number := places.get(own, self._entity_of.get(own))) is not None:
                entities[number] += [own] * (type(own) is tuple)
        seen = tuple(tuple(own) for own in entities.values() if own)
        return replace(edit, passage=(first, last), seen=seen)

    def _heirs(self, places: Places) -> dict[Span, Span]:
        """A mention that stood for the entity which it leaves hands that on to another."""
        standing = {*self._known.names, *self._known.moved.values()} & self._entity_of.keys()
        leaving = {s: n for s, n in places.items() if n != self._entity_of.get(s)}
        rests = {s: self._rest(self._entity_of[s], leaving) for s in standing & leaving.keys()}
        # One that was itself put there ties the others to nothing.
        return {
            span: self._anchor([each for each in rest if each not in self._known.moved] or rest)
            for span, rest in rests.items()
            if rest
        }

    def _unmoored(
        self, heirs: Mapping[Span, Span], places: Places, edit: Edit
    ) -> Iterator[tuple[None, Entity]]:
        """An entity that is left with only what edits put there is held, as no system has it."""
        held = {*self._held, *chain.from_iterable(spans for _, spans in edit.held)}
        for heir in sorted({*heirs.values()} & self._known.moved.keys() - held):
            number = self._entity_of[heir]
            staying = (span for span, own in places.items() if own == number)
            yield None, (*self._rest(number, places), *staying)

    def _names_left(
        self, named: Iterable[Span], places: Places, heirs: Mapping[Span, Span]
    ) -> Iterator[tuple[Span, str]]:
        """A name stays with the larger part of its entity, unless that part is removed."""
        for span in sorted(places.keys() & named):
            if span in heirs:
                number = self._entity_of[span]
                is_most = 2 * len(self._rest(number, places)) >= len(self._entities[number])
                if is_most or places[span] != _NEW:
                    yield from ((span, ""), (heirs[span], self._known.names[span]))
            elif places[span] is None:
                yield span, ""

    def _contradicted(self, places: Places) -> Iterator[Link]:
        """A span that is no mention is where those that it links are, if they stay together."""
        grouping, said = self._known.grouping, self._known.said

        def entity_after(span: Span) -> int | None:
            return places[span] if span in places else self._entity_of.get(span)

        def place(span: Span) -> object:
            if (number := entity_after(span)) is not None:
                return number
            homes = {*map(entity_after, grouping.group(name := grouping.name(span)))} - {None}
            return homes.pop() if len(homes) == 1 else span if homes else ("nowhere", name)

        touched = {grouping.name(span) for link in said for span in link if span in places}
        for link, verdicts in said.items():
            is_touched = not touched.isdisjoint(map(grouping.name, link))
            if is_touched and (place(link[0]) == place(link[1])) != verdicts[-1][0]:
                yield link

    @cached_property
    def _held(self) -> dict[Span, int]:
        return {span: n for n, entity in enumerate(self._known.held) for span in entity}

    def _rest(self, number: int, leaving: Places) -> list[Span]:
        return [span for span in self._entities[number] if span not in leaving]

    def _anchors_left(self, leaving: Places) -> dict[int, Span]:
        """A mention for each entity that these leave, if any stays in it."""
        rests = {n: self._rest(n, leaving) for n in dict.fromkeys(map(self._number, leaving))}
        return {number: self._anchor(rest) for number, rest in rests.items() if rest}

    def _anchor(self, entity: Entity | list[Span]) -> Span:
        return self._names.of(entity).mention

    def _named(self, number: int) -> list[Span]:
        return [span for span in self._known.names if self._entity_of.get(span) == number]

    def _number(self, span: Span) -> int:
        if span not in self._entity_of:
            raise CorefError(f"{self._quoted(span)} is not a mention; add it first")
        return self._entity_of[span]

    def _quoted(self, span: Span) -> str:
        return f"{self._text.label}: the span {tuple(span)}, {self._text.text(span)[:60]!r},"

    def _answer(self, kind: EditKind, span: Span, edit: Edit, other: Span | None = None) -> Answer:
        question = Question(self._text.label, (span[0], span[1]), ())
        return Answer(question, kind, other and (other[0], other[1]), edit=edit)


def _checked(what: str, text: str, longest: int) -> str:
    if not isinstance(text, str):
        raise CorefError(f"{what} must be text, not {type(text).__name__}")
    if len(text) > longest:
        raise CorefError(
            f"{what} can have up to {longest:,} characters, and this has {len(text):,}"
        )
    if any(
        unicodedata.category(letter) in ("Cc", "Cs") and not letter.isspace() for letter in text
    ):
        raise CorefError(f"{what} cannot have control characters")
    return text

"""What annotators disagree about, place by place. A place has one kind of disagreement at most."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import Literal, NamedTuple

from corefviz.metrics.agreement import finders_of
from corefviz.model import Partition, Span, entity_numbers, is_wordless

Issue = Literal["mention", "boundaries", "entity"]

ISSUE_LABELS: dict[Issue, str] = {
    "mention": "Whether it is a mention",
    "boundaries": "Its boundaries",
    "entity": "Its entity",
}
ISSUE_RULES = (
    "A place is a span, with any that overlap it and that other annotators have instead. It counts "
    "once: under mention if someone has none of them, under boundaries if they differ, and under "
    "entity if two annotators differ on its nearest antecedent among the places that both have."
)


class Reading(NamedTuple):
    span: Span
    antecedent: Span | None


class Place(NamedTuple):
    span: Span
    """The one that most annotators have."""
    issue: Issue | None
    readings: tuple[Reading | None, ...]
    """Each annotator's, if they disagree; None for one who has no mention there."""


def find_places(partitions: Sequence[Partition]) -> list[Place]:
    """Those that are agreed on too, in text order."""
    finders = finders_of(partitions)
    names = rivals_united(finders, len(partitions))
    own_spans, entities = [], []
    for numbers in map(entity_numbers, partitions):
        own_spans.append({names.get(span, span): span for span in numbers})
        entities.append({place: numbers[span] for place, span in own_spans[-1].items()})
    spans = sorted(finders.keys() - names.keys())
    antecedents = [_antecedents([span for span in spans if span in own], own) for own in entities]
    unlike = set[Span]()
    for (one, ours), (other, theirs) in combinations(zip(entities, antecedents, strict=True), 2):
        if one.keys() != other.keys():
            common = [span for span in spans if span in one and span in other]
            ours, theirs = _antecedents(common, one), _antecedents(common, other)
        unlike.update(span for span, _ in ours.items() ^ theirs.items())

    def place(span: Span) -> Place:
        marked = [own.get(span) for own in own_spans]
        issue: Issue
        if None in marked:
            issue = "mention"
        elif len(set(marked)) > 1:
            issue = "boundaries"
        elif span in unlike:
            issue = "entity"
        else:
            return Place(span, None, ())
        readings = (
            own and Reading(own, own_spans[k][before[span]] if span in before else None)
            for k, (own, before) in enumerate(zip(marked, antecedents, strict=True))
        )
        return Place(span, issue, tuple(readings))

    return list(map(place, spans))


def _antecedents(spans: Sequence[Span], entities: Mapping[Span, int]) -> dict[Span, Span]:
    latest, found = dict[int, Span](), {}
    for span in spans:
        if (entity := entities[span]) in latest:
            found[span] = latest[entity]
        latest[entity] = span
    return found


def rivals_united(finders: Mapping[Span, set[int]], annotators: int) -> dict[Span, Span]:
    """From a span to the rival that stands for its place. The closest overlaps unite first."""
    doubted = sorted(
        s for s, own in finders.items() if len(own) < annotators and not is_wordless(s)
    )
    groups = {span: [span] for span in doubted}
    for _, one, other in sorted(_overlaps(doubted)):
        united = groups[one] + groups[other]
        voices = [annotator for span in united for annotator in finders[span]]
        if len(set(voices)) == len(voices):
            groups |= dict.fromkeys(united, united)
    names = {
        span: min(group, key=lambda each: (-len(finders[each]), each[0] - each[1], each))
        for span, group in groups.items()
    }
    return {span: name for span, name in names.items() if name != span}


def _overlaps(spans: Sequence[Span]) -> Iterator[tuple[float, Span, Span]]:
    """Each pair of these sorted spans that overlap, after their Jaccard distance."""
    unclosed = list[Span]()
    for span in spans:
        unclosed = [earlier for earlier in unclosed if earlier[1] >= span[0]]
        for earlier in unclosed:
            inner, outer = sorted((earlier[1], span[1]))
            yield 1 - (inner - span[0] + 1) / (outer - earlier[0] + 1), earlier, span
        unclosed.append(span)

"""Telling when a low score comes from another annotation scheme, and not from mistakes."""

from collections.abc import Iterable, Iterator, Sequence

from corefviz.formats.alignment import Alignment
from corefviz.metrics.mention_matching import comparable
from corefviz.model import Partition, Singletons, Span, listed, singleton_share, writes_singletons

_FEWEST_MENTIONS = 100
_HARDLY_ANY_SINGLETONS = 0.05
_OTHER_BOUNDARIES = 0.25
"""The share of a system's mentions that the key has with one other boundary."""
_COVERED, _UNMARKED = 0.7, 0.3
"""A system finds this much of the key, while the key lacks this much of what it links."""

_Pairs = Sequence[tuple[Partition, Partition]]


def scheme_notes(
    alignment: Alignment, singletons: Singletons, systems: Iterable[int] | None = None
) -> list[str]:
    """One for each kind of difference, naming all the systems that show it."""
    names: dict[str, list[str]] = {}
    for k in range(len(alignment.system_names)) if systems is None else systems:
        shared = (d for d in alignment.documents if d.present[k])
        pairs = [comparable(d.key, d.systems[k], "keep") for d in shared if d.key is not None]
        for difference in _differences(pairs, singletons):
            names.setdefault(difference, []).append(alignment.system_names[k])
    return [
        f"{listed(own)} follow{'s' * (len(own) == 1)} another scheme than the key: {difference}"
        for difference, own in names.items()
    ]


def _differences(pairs: _Pairs, singletons: Singletons) -> Iterator[str]:
    keys, responses = [key for key, _ in pairs], [response for _, response in pairs]
    if (
        min(sum(len(e) for each in side for e in each) for side in (keys, responses))
        < _FEWEST_MENTIONS
    ):
        return
    if singletons == "keep":
        remedy = "drop singletons to compare the links alone"
        if writes_singletons(keys) and singleton_share(responses) < _HARDLY_ANY_SINGLETONS:
            yield f"the key's singletons are not written, and count as missed; {remedy}"
        if writes_singletons(responses) and singleton_share(keys) < _HARDLY_ANY_SINGLETONS:
            yield f"singletons are written that the key leaves out, and count as wrong; {remedy}"
    counts = zip(*(_counts(*pair) for pair in pairs), strict=True)
    linked, shifted, unmarked, in_key, covered = map(sum, counts)
    if shifted > _OTHER_BOUNDARIES * linked:
        yield "over a quarter of the linked mentions have other boundaries, and so count as wrong"
    if unmarked > _UNMARKED * linked and covered > _COVERED * in_key:
        remedy = "score the key's mentions only to leave them out"
        yield f"the key seems to mark only some entities, and the others count as wrong; {remedy}"


def _counts(key: Partition, response: Partition) -> tuple[int, int, int, int, int]:
    """The response's linked mentions; those with another boundary; those in entities that the key
    wholly lacks; the key's linked mentions; and those of them that were found."""
    gold, found = ({span for entity in side for span in entity} for side in (key, response))
    starts, ends = ({span[side] for span in gold - found} for side in (0, 1))

    def is_shifted(span: Span) -> bool:
        return span not in gold and (span[0] in starts or span[1] in ends)

    linked, wanted = ([e for e in side if len(e) > 1] for side in (response, key))
    return (
        sum(map(len, linked)),
        sum(is_shifted(span) for entity in linked for span in entity),
        sum(len(entity) for entity in linked if gold.isdisjoint(entity)),
        sum(map(len, wanted)),
        sum(len(found.intersection(entity)) for entity in wanted),
    )

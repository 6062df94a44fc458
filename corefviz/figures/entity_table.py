"""The paper's Table 2 at one step, as web/stepper/table_layout.js arranges it."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from corefviz.figures.replay import Frame, Replay
from corefviz.metrics.mention_matching import key_on
from corefviz.model import Span, entity_numbers

VARIANT = "≈"
"""Marks a mention that a system found with other boundaries."""


@dataclass(frozen=True)
class Place:
    """Where one system, or the key, puts a mention."""

    label: str
    """Empty if it lacks the mention."""
    differs: bool
    """Apart from most of the ensemble's entity."""


@dataclass(frozen=True)
class MentionRow:
    mention: Span
    places: tuple[Place, ...]
    """The systems', then the key's."""
    own: str
    """The entity's number, "alone" or "removed"; empty if no system found the mention."""


@dataclass(frozen=True)
class Group:
    """An entity, or with number 0 the mentions that are in none."""

    number: int
    heading: str
    rows: tuple[MentionRow, ...]
    hidden: int = 0
    """How many more rows an excerpt leaves out."""


def entity_groups(replay: Replay, frame: Frame) -> list[Group]:
    columns = dict(zip(replay.letters, replay.trace.system_entities(), strict=True))
    exact = zip(replay.letters, map(entity_numbers, replay.trace.systems), strict=True)
    approximate = {(m, letter) for letter, own in exact for m in columns[letter].keys() - own}
    if replay.key is not None:
        columns["g"] = entity_numbers(key_on(replay.key, replay.trace.mentions))

    def group(number: int, heading: str, members: Sequence[Span]) -> Group:
        chiefs = {letter: _commonest(members, found) for letter, found in columns.items()}

        def place(mention: Span, letter: str) -> Place:
            entity = columns[letter].get(mention)
            if entity is None:
                return Place("", False)
            label = f"{VARIANT * ((mention, letter) in approximate)}{letter}{entity + 1}"
            return Place(label, number > 0 and entity != chiefs[letter])

        rows = (MentionRow(m, tuple(place(m, c) for c in columns), _own(frame, m)) for m in members)
        return Group(number, heading, tuple(rows))

    entities: dict[int, list[Span]] = defaultdict(list)
    refused: dict[int, list[Span]] = defaultdict(list)
    # The two mentions that were voted on meet at the seam between their entities.
    witness = frame.merge.witness if frame.merge else None
    shifts = {witness[0]: 1, witness[1]: -1} if witness else {}
    for mention in sorted(
        frame.numbers, key=lambda m: (frame.sides.get(m, 0), shifts.get(m, 0), m)
    ):
        if frame.is_refused and mention in frame.sides:
            refused[frame.sides[mention]].append(mention)
        else:
            entities[frame.numbers[mention]].append(mention)
    alone = entities.pop(0, [])
    missed = sorted(columns.get("g", {}).keys() - frame.numbers.keys())
    groups = [
        *(group(number, "", members) for number, members in sorted(entities.items())),
        *(
            group(frame.numbers[members[0]], "The merge that was refused" * (side == 1), members)
            for side, members in refused.items()
        ),
        group(0, "Not merged", alone),
        group(0, "In the key, but found by no system", missed),
    ]
    return [each for each in groups if each.rows]


def _own(frame: Frame, mention: Span) -> str:
    if mention not in frame.numbers:
        return ""
    return "removed" if mention in frame.removed else str(frame.numbers[mention] or "alone")


def _commonest(members: Sequence[Span], entities: Mapping[Span, int]) -> int:
    """Of equally common entities, the first to get there."""
    counts, best = Counter[int](), -1
    for entity in (entities[mention] for mention in members if mention in entities):
        counts[entity] += 1
        best = entity if counts[entity] > counts[best] else best
    return best

"""The rows of the entity table at one step, and which rows and words of a long document to show.

The rows are those of the paper's Table 2, as web/stepper/table_layout.js arranges them.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from math import ceil

from corefviz.figures.merging.replay import Frame, Replay
from corefviz.figures.wording import ranges
from corefviz.metrics.mention_matching import key_on
from corefviz.model import CorefError, Span, entity_numbers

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
        commonest = {letter: _commonest(members, found) for letter, found in columns.items()}

        def place(mention: Span, letter: str) -> Place:
            entity = columns[letter].get(mention)
            if entity is None:
                return Place("", False)
            label = f"{VARIANT * ((mention, letter) in approximate)}{letter}{entity + 1}"
            return Place(label, number > 0 and entity != commonest[letter])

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


_LONGEST_PASSAGE = 60
_MOST_ROWS = 32
_ROWS_IN_FOCUS, _ROWS_ELSEWHERE, _FEWEST_ROWS = 10, 6, 3


def anchors(frame: Frame) -> list[Span]:
    """The mentions that an excerpt of this step must have."""
    return list(frame.merge.named_by[::-1]) if frame.merge else sorted(frame.going)[:1]


def choose_tokens(replay: Replay, around: Sequence[Span], most: int) -> list[int]:
    """Whole sentences where they are short enough: those of the anchors, then the nearest."""
    passages = _passages(replay, min(_LONGEST_PASSAGE, most // 2))
    starts = [first for first, _ in around] or [0]
    sources = set(map(replay.text.source_at, starts))
    if around:
        passages = (own for own in passages if replay.text.source_at(own[0]) in sources)

    def distance(passage: range) -> int:
        return min(max(passage[0] - start, start - passage[-1], 0) for start in starts)

    chosen: list[int] = []
    for passage in sorted(passages, key=distance):
        if distance(passage) and len(chosen) + len(passage) > most:
            break
        chosen += passage
    return sorted(chosen)


def sentences_at(replay: Replay, spans: Sequence[Span]) -> list[int]:
    """The tokens of the sentences that these spans touch, or of parts of long ones."""
    passages = _passages(replay, _LONGEST_PASSAGE)
    touched = (p for p in passages if any(a <= p[-1] and p[0] <= b for a, b in spans))
    return [token for passage in touched for token in passage]


def named_tokens(replay: Replay, words: Sequence[int]) -> list[int]:
    """People count words from 1."""
    count = len(replay.text.words)
    if min(words) < 1 or max(words) > count:
        raise CorefError(f"words: {replay.text.label} has words 1 to {count}")
    return sorted({word - 1 for word in words})


def describe_tokens(replay: Replay, tokens: Sequence[int]) -> str:
    count = len(replay.text.words)
    return f"Words {ranges(t + 1 for t in tokens)} of {count:,}." if len(tokens) < count else ""


def named_rows(
    replay: Replay, groups: Sequence[Group], entities: Sequence[int], words: Sequence[int]
) -> list[Group]:
    """The rows of these entities that begin within these words. Empty means any."""
    known = sorted({group.number for group in groups} - {0})
    if unknown := sorted(set(entities) - set(known)):
        listed = f"there are {ranges(known)}" if known else "nothing is merged yet"
        raise CorefError(f"entities: there is no entity {unknown[0]} at this step; {listed}")
    tokens = set(named_tokens(replay, words)) if words else range(len(replay.text.words))
    kept = (
        _with_rows(group, [row for row in group.rows if row.mention[0] in tokens])
        for group in groups
        if not entities or group.number in entities
    )
    return [group for group in kept if group.rows]


def choose_rows(frame: Frame, groups: Sequence[Group]) -> list[Group]:
    """All, or a sample: of the step's own entities, then of large ones that many systems found."""
    if sum(len(group.rows) for group in groups) <= _MOST_ROWS:
        return list(groups)

    def is_in_focus(group: Group) -> bool:
        return any(frame.in_focus(row.mention) for row in group.rows)

    def rank(place: int) -> tuple[bool, bool, int]:
        group = groups[place]
        staying = (row for row in group.rows if row.mention not in frame.removed)
        found = sum(sum(bool(place.label) for place in row.places) ** 2 for row in staying)
        return not is_in_focus(group), not group.number, -found

    chosen, room = {}, _MOST_ROWS
    for place in sorted(range(len(groups)), key=rank):
        if room <= _FEWEST_ROWS:
            break
        group = groups[place]
        share = _ROWS_IN_FOCUS if is_in_focus(group) else _ROWS_ELSEWHERE if group.number else room
        chosen[place] = _with_rows(group, _sample(frame, group.rows, min(share, room - 1)))
        room -= len(chosen[place].rows) + bool(chosen[place].hidden)
    return [chosen[place] for place in sorted(chosen)]


def _with_rows(group: Group, rows: Sequence[MentionRow]) -> Group:
    return replace(group, rows=tuple(rows), hidden=group.hidden + len(group.rows) - len(rows))


def select_rows(
    replay: Replay,
    frame: Frame,
    entities: Sequence[int],
    words: Sequence[int],
    shorten: bool = True,
) -> tuple[list[Group], str]:
    """The entity table's rows, and the sentence that tells of those left out."""
    groups = whole = entity_groups(replay, frame)
    if entities or words:
        groups = named_rows(replay, whole, entities, words)
    elif shorten:
        groups = choose_rows(frame, whole)
    return groups, describe_rows([(group.number, len(group.rows)) for group in groups], whole)


def describe_rows(
    shown: Sequence[tuple[int, int]], whole: Sequence[Group], noun: str = "mentions"
) -> str:
    """`shown` has each group's number, and how many of its rows there are."""
    some, count = sum(rows for _, rows in shown), sum(len(group.rows) for group in whole)
    numbered = sum(number > 0 for number, _ in shown)
    origin = f", from {numbered:,} of {sum(g.number > 0 for g in whole):,} entities"
    return f"Excerpt: {some:,} of {count:,} {noun}{origin * bool(numbered)}." * (some < count)


def _passages(replay: Replay, longest: int) -> Iterator[range]:
    """The sentences, with each one that is too long cut into even parts."""
    for sentence in replay.text.sentences:
        size = ceil(len(sentence) / ceil(len(sentence) / longest))
        yield from (sentence[start : start + size] for start in range(0, len(sentence), size))


def _sample(frame: Frame, rows: Sequence[MentionRow], count: int) -> list[MentionRow]:
    """The anchors, then one row for each way that the systems treat a mention, commonest first."""
    kinds = [(frame.sides.get(row.mention), row.own, row.places) for row in rows]
    sizes, seen, needed, ranks = Counter(kinds), Counter[object](), anchors(frame), []
    for row, kind in zip(rows, kinds, strict=True):
        is_gone, is_going = row.mention in frame.removed, row.mention in frame.going
        ranks.append(
            (row.mention not in needed, is_gone and not is_going, seen[kind], -sizes[kind])
        )
        seen[kind] += 1
    return [rows[at] for at in sorted(sorted(range(len(rows)), key=ranks.__getitem__)[:count])]

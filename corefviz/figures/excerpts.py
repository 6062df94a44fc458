"""Which part of a long document a figure shows, and the sentence that says so."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from corefviz.figures.entity_table import Group, MentionRow, entity_groups
from corefviz.figures.replay import Frame, Replay
from corefviz.figures.wording import ranges
from corefviz.model import CorefError, Span

_LONGEST_PASSAGE = 60
_MOST_ROWS = 32
_ROWS_IN_FOCUS, _ROWS_ELSEWHERE, _FEWEST_ROWS = 10, 6, 3


def anchors(frame: Frame) -> list[Span]:
    """The mentions that an excerpt of this step must have."""
    return list(frame.merge.named_by[::-1]) if frame.merge else sorted(frame.going)[:1]


def choose_tokens(replay: Replay, around: Sequence[Span], most: int) -> list[int]:
    """Whole sentences where they are short enough: those of the anchors, then the nearest."""
    longest = min(_LONGEST_PASSAGE, most // 2)
    passages = [piece for sentence in replay.text.sentences for piece in _pieces(sentence, longest)]
    starts = [first for first, _ in around] or [0]

    def distance(passage: range) -> int:
        return min(max(passage[0] - start, start - passage[-1], 0) for start in starts)

    chosen: list[int] = []
    for passage in sorted(passages, key=distance):
        if distance(passage) and len(chosen) + len(passage) > most:
            break
        chosen += passage
    return sorted(chosen)


def sentences_at(replay: Replay, stretches: Sequence[Span]) -> list[int]:
    """The tokens of the sentences that these stretches touch, or of parts of long ones."""
    passages = (
        p for sentence in replay.text.sentences for p in _pieces(sentence, _LONGEST_PASSAGE)
    )
    touched = (p for p in passages if any(a <= p[-1] and p[0] <= b for a, b in stretches))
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
        keeping(group, [row for row in group.rows if row.mention[0] in tokens])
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
        chosen[place] = keeping(group, _sample(frame, group.rows, min(share, room - 1)))
        room -= len(chosen[place].rows) + bool(chosen[place].hidden)
    return [chosen[place] for place in sorted(chosen)]


def keeping(group: Group, rows: Sequence[MentionRow]) -> Group:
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


def _pieces(sentence: range, longest: int) -> list[range]:
    size = ceil(len(sentence) / ceil(len(sentence) / longest))
    return [sentence[start : start + size] for start in range(0, len(sentence), size)]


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

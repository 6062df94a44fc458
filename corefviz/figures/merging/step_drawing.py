"""What the figures of a step share: a mention's look, the headline, and the column of mentions."""

import re
from collections.abc import Sequence
from dataclasses import replace

from corefviz.figures.drawing.chips import Chip, badge, chip_width, flow
from corefviz.figures.drawing.direction import directed, in_drawing_order
from corefviz.figures.drawing.sheet import LINE, BoxStyle, Sheet
from corefviz.figures.merging.replay import Frame, Replay
from corefviz.figures.theme import (
    BAD,
    BODY,
    FAINT,
    GOOD,
    INK,
    MUTED,
    PAPER,
    SMALL,
    entity_colour,
    mix,
)
from corefviz.figures.wording import counted, fixed_amount
from corefviz.model import Span

ALONE = BoxStyle(edge=FAINT)
GOING = BoxStyle(mix(BAD, 0.1), BAD, 0.9, (0.9, 1.1))
_SIDE_DASHES = {1: (), 2: (2.2, 1.3)}
_LONGEST_NAME, _NARROW = 110, 180


def entity_look(number: int, strength: float = 0.2) -> BoxStyle:
    colour = entity_colour(number)
    return BoxStyle(mix(colour, strength), mix(colour, 0.88, INK))


def ring(frame: Frame, mention: Span) -> BoxStyle:
    """Solid for the earlier entity of a merge, and dashed for the later."""
    weight = 1.3 if mention in frame.voted_on else 0.5 if frame.voted_on else 0.9
    return BoxStyle(edge=INK, weight=weight, dashes=_SIDE_DASHES[frame.sides[mention]])


def mention_look(frame: Frame, mention: Span) -> BoxStyle:
    number = frame.numbers[mention]
    if mention in frame.going:
        return GOING
    if mention in frame.sides:
        fill = entity_look(number, 0.42).fill if number else PAPER
        return replace(ring(frame, mention), fill=fill)
    return entity_look(number) if number else ALONE


def vote_colour(value: float) -> str:
    return GOOD if value > 0 else BAD if value < 0 else MUTED


def draw_headline(
    sheet: Sheet, replay: Replay, frame: Frame, left: float, width: float, decimals: int
) -> None:
    """The step's name and, for a merge, its two entities and the votes."""
    title = Chip(frame.title, size=BODY, bold=True)
    if not frame.merge:
        fits = chip_width(sheet, title) <= width
        parts = [title] if fits else [replace(title, text=word) for word in frame.title.split()]
        flow(sheet, [*([part] for part in parts), *_summary(frame)], left, width)
        return
    merge, (earlier, later) = frame.merge, frame.merge.named_by
    mores = {side: more for side in (1, 2) if (more := frame.others(side))}
    room = width - 22 - sum(sheet.type.width(more, SMALL) + 3 for more in mores.values())
    phrases = {1: replay.phrase(earlier), 2: replay.phrase(later)}

    def entity(mention: Span, side: int) -> list[Chip]:
        other = sheet.type.width(phrases[3 - side][:_LONGEST_NAME], SMALL)
        most = min(_LONGEST_NAME, max(room / 2, room - other))
        words = sheet.type.fit(phrases[side], most, SMALL)
        text = directed(words, replay.shown.reads_right_to_left(mention))
        more = [Chip(mores[side], colour=MUTED)] if side in mores else []
        return [Chip(text, mention_look(frame, mention)), *more]

    def vote(voter: Chip, value: float) -> list[Chip]:
        return [
            voter,
            Chip(
                fixed_amount(value, decimals, is_signed=True), bold=True, colour=vote_colour(value)
            ),
        ]

    pair = [*entity(earlier, 1), Chip("+"), *entity(later, 2)]
    # In a narrow panel always on two lines, so that neighbours line up.
    for line in [[[title], pair]] if width > _NARROW else [[[title]], [pair]]:
        flow(sheet, line, left, width)
    voters = zip(replay.letters, merge.votes, strict=True)
    votes = [vote(badge(letter), own.value) for letter, own in voters]
    votes += (vote(Chip(name), value) for name, value in merge.terms)
    if frame.voted_on:
        votes.insert(0, [Chip("On the two in bold outline:", colour=MUTED)])
    total = Chip(replay.decision(merge.total, not frame.is_refused, merge.is_answered, decimals))
    flow(sheet, [[total]] if merge.is_answered else [*votes, [total]], left, width)


def _summary(frame: Frame) -> list[list[Chip]]:
    if frame.going:
        return [[Chip(f"{len(frame.going):,} removed", GOING)]]
    staying = [number for mention, number in frame.numbers.items() if mention not in frame.removed]
    facts = [counted(len(staying), "mention")]
    if frame.removed:
        facts.append(f"{len(frame.removed):,} more removed")
    return [[Chip(", ".join(facts), colour=MUTED)]]


_NAME_PADDING, _WORD_SPACE = 2.0, 2.0
_LONGEST_MEASURED = 80


class MentionColumn:
    def __init__(
        self, sheet: Sheet, replay: Replay, frame: Frame, mentions: Sequence[Span]
    ) -> None:
        self.sheet, self.replay, self.frame = sheet, replay, frame
        last = max((first + 1 for first, _ in mentions), default=1)
        self.indent = sheet.type.width(str(last), SMALL) + 2 * _NAME_PADDING
        widths = (
            sheet.type.width(replay.phrase(m)[:_LONGEST_MEASURED]) + self._for_bold(m)
            for m in mentions
        )
        self.width = (
            self.indent + max([sheet.type.width("… 100 more"), *widths]) + 2 * _NAME_PADDING
        )

    def narrow_to(self, width: float) -> None:
        self.width = min(self.width, width)

    def head(self, middle: float) -> None:
        self._number("#", middle)
        self.sheet.text(self.indent, middle, "Mention", SMALL)

    def draw(self, mention: Span, middle: float) -> None:
        sheet, frame, left = self.sheet, self.frame, self.indent
        self._number(str(mention[0] + 1), middle)
        right = left
        for space, words, is_head in self._runs(mention):
            colour = MUTED if mention in frame.removed else INK
            sheet.text(right + space, middle, words, bold=is_head, color=colour)
            right += space + sheet.type.width(words, bold=is_head)
        if frame.in_focus(mention):
            look = GOING if mention in frame.going else ring(frame, mention)
            sheet.box(left - _NAME_PADDING, right + _NAME_PADDING, middle, LINE - 1.4, look)
        elif mention in frame.removed:
            sheet.line((left, middle + 0.4), (right, middle + 0.4), colour=MUTED, weight=0.4)

    def more(self, count: int) -> None:
        if count:
            middle = self.sheet.advance(8.5)
            self.sheet.text(self.indent, middle, f"… {count:,} more", SMALL, color=MUTED)

    def _number(self, text: str, middle: float) -> None:
        right = self.indent - 2 * _NAME_PADDING
        self.sheet.text(right, middle, text, SMALL, color=MUTED, ha="right")

    def _for_bold(self, mention: Span) -> float:
        head = self.replay.shown.parts(mention)[1]
        return self.sheet.type.width(head, bold=True) - self.sheet.type.width(head)

    def _runs(self, mention: Span) -> list[tuple[float, str, bool]]:
        """As much as fits, from the left: the space before each, and whether it is the head."""
        shown, room = self.replay.shown, self.width - self.indent - _NAME_PADDING
        before, head, after = shown.parts(mention)
        is_right_to_left = shown.reads_right_to_left(mention)
        kept = self.sheet.type.fit(before + head + after, room - self._for_bold(mention))
        start, stop = len(before), len(before + head)
        if not head or not kept.startswith(before + head[0]):
            return [(0, directed(kept, is_right_to_left), False)]
        parts = (kept[:start], False), (kept[start:stop], True), (kept[stop:], False)
        words, spaces, heads, space = [], [], [], 0.0
        for part, is_head in parts:
            for word in filter(None, re.split("( )", part)):
                if word != " ":
                    words.append(word)
                    spaces.append(space)
                    heads.append(is_head)
                space = _WORD_SPACE * (word == " ")
        order = in_drawing_order(words, spaces, is_right_to_left)
        gaps = [placed.space for placed in order]
        if is_right_to_left:
            order, gaps = order[::-1], [0, *gaps[:0:-1]]
        return [(gap, each.text, heads[each.number]) for gap, each in zip(gaps, order, strict=True)]

"""The left column of the entity table and of the tree: each mention, after its word's number."""

import re
from collections.abc import Sequence

from corefviz.export.direction import directed, in_drawing_order
from corefviz.export.printing import SMALL
from corefviz.export.sheet import LINE, Sheet
from corefviz.export.step_parts import GOING, ring
from corefviz.figures.replay import Frame, Replay
from corefviz.figures.theme import INK, MUTED
from corefviz.model import Span

_PADDING, _SPACE = 2.0, 2.0
_LONGEST_MEASURED = 80


class MentionColumn:
    def __init__(
        self, sheet: Sheet, replay: Replay, frame: Frame, mentions: Sequence[Span]
    ) -> None:
        self.sheet, self.replay, self.frame = sheet, replay, frame
        last = max((first + 1 for first, _ in mentions), default=1)
        self.indent = sheet.type.width(str(last), SMALL) + 2 * _PADDING
        widths = (
            sheet.type.width(replay.phrase(m)[:_LONGEST_MEASURED]) + self._for_bold(m)
            for m in mentions
        )
        self.width = self.indent + max([sheet.type.width("… 100 more"), *widths]) + 2 * _PADDING

    def narrow_to(self, width: float) -> None:
        self.width = min(self.width, width)

    def head(self, middle: float) -> None:
        self.sheet.text(self.indent - 2 * _PADDING, middle, "#", SMALL, color=MUTED, ha="right")
        self.sheet.text(self.indent, middle, "Mention", SMALL)

    def draw(self, mention: Span, middle: float) -> None:
        sheet, frame, left = self.sheet, self.frame, self.indent
        sheet.text(left - 2 * _PADDING, middle, str(mention[0] + 1), SMALL, color=MUTED, ha="right")
        right = left
        for space, words, is_head in self._runs(mention):
            colour = MUTED if mention in frame.removed else INK
            sheet.text(right + space, middle, words, bold=is_head, color=colour)
            right += space + sheet.type.width(words, bold=is_head)
        if frame.in_focus(mention):
            look = GOING if mention in frame.going else ring(frame, mention)
            sheet.box(left - _PADDING, right + _PADDING, middle, LINE - 1.4, look)
        elif mention in frame.removed:
            sheet.line((left, middle + 0.4), (right, middle + 0.4), colour=MUTED, weight=0.4)

    def more(self, count: int) -> None:
        if count:
            middle = self.sheet.advance(8.5)
            self.sheet.text(self.indent, middle, f"… {count:,} more", SMALL, color=MUTED)

    def _for_bold(self, mention: Span) -> float:
        head = self.replay.shown.parts(mention)[1]
        return self.sheet.type.width(head, bold=True) - self.sheet.type.width(head)

    def _runs(self, mention: Span) -> list[tuple[float, str, bool]]:
        """As much as fits, from the left: the space before each, and whether it is the head."""
        shown, room = self.replay.shown, self.width - self.indent - _PADDING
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
                space = _SPACE * (word == " ")
        order = in_drawing_order(words, spaces, is_right_to_left)
        gaps = [placed.space for placed in order]
        if is_right_to_left:
            order, gaps = order[::-1], [0, *gaps[:0:-1]]
        return [(gap, each.text, heads[each.number]) for gap, each in zip(gaps, order, strict=True)]

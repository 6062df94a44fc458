"""The left column of the entity table and of the tree: each mention, after its word's number."""

from collections.abc import Sequence

from corefviz.export.printing import SMALL
from corefviz.export.sheet import LINE, Sheet
from corefviz.export.step_parts import GOING, ring
from corefviz.figures.replay import Frame, Replay
from corefviz.figures.theme import INK, MUTED
from corefviz.model import Span

_PADDING = 2.0
_LONGEST_MEASURED = 80


class MentionColumn:
    def __init__(
        self, sheet: Sheet, replay: Replay, frame: Frame, mentions: Sequence[Span]
    ) -> None:
        self.sheet, self.replay, self.frame = sheet, replay, frame
        last = max((first + 1 for first, _ in mentions), default=1)
        self.indent = sheet.type.width(str(last), SMALL) + 2 * _PADDING
        phrases = ["… 100 more", *(replay.phrase(m)[:_LONGEST_MEASURED] for m in mentions)]
        self.width = self.indent + max(map(sheet.type.width, phrases)) + 2 * _PADDING

    def narrow_to(self, width: float) -> None:
        self.width = min(self.width, width)

    def head(self, middle: float) -> None:
        self.sheet.text(self.indent - 2 * _PADDING, middle, "#", SMALL, color=MUTED, ha="right")
        self.sheet.text(self.indent, middle, "Mention", SMALL)

    def draw(self, mention: Span, middle: float) -> None:
        sheet, frame, left = self.sheet, self.frame, self.indent
        sheet.text(left - 2 * _PADDING, middle, str(mention[0] + 1), SMALL, color=MUTED, ha="right")
        words = sheet.type.fit(self.replay.phrase(mention), self.width - left - _PADDING)
        right = left + sheet.type.width(words)
        sheet.text(left, middle, words, color=MUTED if mention in frame.removed else INK)
        if frame.in_focus(mention):
            look = GOING if mention in frame.going else ring(frame, mention)
            sheet.box(left - _PADDING, right + _PADDING, middle, LINE - 1.4, look)
        elif mention in frame.removed:
            sheet.line((left, middle + 0.4), (right, middle + 0.4), colour=MUTED, weight=0.4)

    def more(self, count: int) -> None:
        if count:
            middle = self.sheet.advance(8.5)
            self.sheet.text(self.indent, middle, f"… {count:,} more", SMALL, color=MUTED)

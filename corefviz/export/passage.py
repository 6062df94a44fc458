"""Setting words in lines, with their mentions as nested boxes."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from unicodedata import bidirectional

from corefviz.export.printing import SMALL
from corefviz.export.sheet import Sheet, mix
from corefviz.export.step_parts import mention_look
from corefviz.figures.replay import Frame, Replay
from corefviz.figures.theme import INK, MUTED, entity_colour
from corefviz.figures.wording import runs
from corefviz.model import CorefError, Span

_SIZE = 8.5
_SPACE, _PADDING, _MARGIN, _BEFORE_NUMBER = 2.3, 1.5, 0.5, 0.7
_BOX_HEIGHT, _PER_NESTING, _LEADING, _DEEPEST = 10.4, 2.6, 2.4, 3
_SHORT, _FULLNESS = 4, 0.74
_GAP = -1
"""Stands among the tokens where words are left out."""


@dataclass
class _Word:
    token: int
    text: str
    space: float
    """Before it. A line can break only where there is some."""
    opens: list[Span] = field(default_factory=list)
    closes: list[Span] = field(default_factory=list)
    room: float = 0
    """Its width with its brackets, in the widest of the peers."""


class PrintedText:
    def __init__(
        self, sheet: Sheet, replay: Replay, frame: Frame, left: float, width: float
    ) -> None:
        self.sheet, self.replay, self.frame, self.left, self.width = (
            sheet,
            replay,
            frame,
            left,
            width,
        )
        directions = (bidirectional(c) for word in replay.text.words[:200] for c in word)
        strong = [direction != "L" for direction in directions if direction in ("L", "R", "AL")]
        self.is_right_to_left = 2 * sum(strong) > len(strong)

    def draw(self, tokens: Sequence[int], peers: Sequence[Frame]) -> list[Span]:
        """Gives the mentions that it showed. Its lines break as those of its peers do."""
        frames = peers or [self.frame]
        others = [PrintedText(self.sheet, self.replay, frame, 0, self.width) for frame in frames]
        mentions, theirs = self._mentions(tokens), [other._mentions(tokens) for other in others]
        lengths = (
            map(other._length, other._words(tokens, shown))
            for other, shown in zip(others, theirs, strict=True)
        )
        words = self._words(tokens, mentions)
        for word, *each in zip(words, *lengths, strict=True):
            word.room = max(each)
        everyone = sorted({mention for shown in theirs for mention in shown}, key=_outer_first)
        for line in self._lines(words, everyone):
            deepest = max(_nesting(line, everyone).values(), default=0)
            middle = self.sheet.advance(_BOX_HEIGHT + _PER_NESTING * deepest + _LEADING)
            self._draw_line(line, _nesting(line, mentions), middle)
        return mentions

    def _mentions(self, tokens: Sequence[int]) -> list[Span]:
        frame, shown = self.frame, set(tokens)
        touched = (m for m in frame.numbers if m[0] in shown or m[1] in shown)
        present = (m for m in touched if m not in frame.removed or m in frame.going)
        return sorted(present, key=_outer_first)

    def _words(self, tokens: Sequence[int], mentions: Sequence[Span]) -> list[_Word]:
        opens, closes = defaultdict(list), defaultdict[int, list[Span]](list)
        for mention in mentions:
            opens[mention[0]].append(mention)
            closes[mention[1]].insert(0, mention)
        words: list[_Word] = []
        for stretch in runs(tokens):
            if words:
                words.append(_Word(_GAP, "[…]", _SPACE))
            for token in stretch:
                is_spaced = self.replay.spaced[token] or token == stretch[0]
                word = _Word(token, "", _SPACE * is_spaced, opens[token], closes[token])
                room = self.width - self._length(word)
                if room < _SIZE:
                    raise CorefError(f"too many mentions meet at word {token + 1} to fit a line")
                word.text = self.sheet.type.fit(self.replay.word(token), room, _SIZE)
                words.append(word)
        return words

    def _label(self, mention: Span) -> str:
        return "" if mention in self.frame.removed else str(self.frame.numbers[mention] or "")

    def _label_width(self, mention: Span) -> float:
        label = self._label(mention)
        return _BEFORE_NUMBER + self.sheet.type.width(label, SMALL, True) if label else 0

    def _length(self, word: _Word) -> float:
        edges = (_PADDING + _MARGIN) * (len(word.opens) + len(word.closes))
        labels = sum(map(self._label_width, word.closes))
        return self.sheet.type.width(word.text, _SIZE) + edges + labels

    def _lines(self, words: Sequence[_Word], mentions: Sequence[Span]) -> list[list[_Word]]:
        lines: list[list[_Word]] = [[]]
        inside = {
            token
            for first, last in mentions
            if last - first < _SHORT
            for token in range(first + 1, last + 1)
        }

        def length(line: Sequence[_Word]) -> float:
            return sum(word.space + word.room for word in line) - line[0].space

        for word in words:
            line = lines[-1]
            line.append(word)
            if len(line) > 1 and length(line) > self.width:
                spaces = [k for k in range(1, len(line)) if line[k].space]
                breaks = [k for k in spaces if length(line[k:]) <= self.width]
                # A short mention stays whole, unless that leaves the line too empty.
                whole = [k for k in breaks if line[k].token not in inside]
                tidy = [k for k in whole if length(line[:k]) >= _FULLNESS * self.width]
                at = max(tidy or breaks, default=len(line) - 1)
                lines[-1:] = line[:at], line[at:]
            if word.token == _GAP:
                lines.append([])
        return [line for line in lines if line]

    def _draw_line(self, line: Sequence[_Word], nesting: dict[Span, int], middle: float) -> None:
        sheet, tokens, here = self.sheet, [word.token for word in line], list(reversed(nesting))
        align = "right" if self.is_right_to_left else "left"
        starts: dict[Span, float] = {}
        ends: dict[Span, float] = {}
        x = -line[0].space
        for word in line:
            x += word.space
            for mention in here:
                if mention[0] < word.token <= mention[1]:
                    starts.setdefault(mention, x - 0.6)
            for mention in word.opens:
                starts[mention] = x + _MARGIN
                x += _MARGIN + _PADDING
            colour = MUTED if word.token == _GAP else INK
            sheet.text(self._at(x), middle, word.text, _SIZE, color=colour, ha=align)
            x += sheet.type.width(word.text, _SIZE)
            for mention in word.closes:
                if label := self._label(mention):
                    colour = mix(entity_colour(int(label)), 0.45, INK)
                    place = self._at(x + _BEFORE_NUMBER), middle + 1.7
                    sheet.text(*place, label, SMALL, True, color=colour, ha=align)
                ends[mention] = x + self._label_width(mention) + _PADDING
                x = ends[mention] + _MARGIN
            ends |= {m: x + 0.6 for m in here if m[0] <= word.token < m[1]}
        for mention in here:
            edges = self._at(starts[mention]), self._at(ends[mention])
            closed = mention[0] in tokens, mention[1] in tokens
            height = _BOX_HEIGHT + _PER_NESTING * nesting[mention]
            closed = (closed[1], closed[0]) if self.is_right_to_left else closed
            look = mention_look(self.frame, mention)
            sheet.box(min(edges), max(edges), middle, height, look, closed)

    def _at(self, x: float) -> float:
        return self.left + (self.width - x if self.is_right_to_left else x)


def _outer_first(mention: Span) -> Span:
    return mention[0], -mention[1]


def _nesting(line: Sequence[_Word], mentions: Sequence[Span]) -> dict[Span, int]:
    """How many boxes deep each mention of a line is filled, the inner ones first."""
    nesting: dict[Span, int] = {}
    for first, last in reversed(mentions):
        if any(first <= word.token <= last for word in line):
            inner = (depth + 1 for other, depth in nesting.items() if other[0] <= last)
            nesting[first, last] = min(_DEEPEST, max(inner, default=0))
    return nesting

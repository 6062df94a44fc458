"""The text with its mentions as nested boxes, at one step or at several side by side."""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, field
from math import ceil
from typing import NamedTuple
from unicodedata import east_asian_width

from corefviz.figures.drawing.direction import in_drawing_order
from corefviz.figures.drawing.sheet import LINE, Sheet
from corefviz.figures.merging.excerpts import anchors, choose_tokens, describe_tokens, named_tokens
from corefviz.figures.merging.replay import Frame, Replay
from corefviz.figures.merging.step_drawing import draw_headline, mention_look
from corefviz.figures.theme import ACCENT, FAINT, INK, MUTED, SMALL, entity_colour, mix
from corefviz.figures.views import Choices
from corefviz.figures.wording import runs
from corefviz.model import CorefError, Span, is_wordless

_SIZE = 8.5
_SPACE, _PADDING, _MARGIN, _BEFORE_NUMBER = 2.3, 1.5, 0.5, 0.7
_BOX_HEIGHT, _PER_NESTING, _LEADING, _DEEPEST = 10.4, 2.6, 2.4, 3
_SHORT, _FULLNESS = 4, 0.74
_OMITTED = -1
"""Stands among the tokens where words are left out."""
_HEADING = -2
"""Likewise, for the name of a joined text's document."""


class _Segment(NamedTuple):
    """A mention, a piece of one, or the gap between two pieces."""

    first: int
    last: int
    mention: Span
    is_gap: bool = False


@dataclass
class _Word:
    token: int
    text: str
    space: float
    """Before it."""
    is_head: bool = False
    opens: list[_Segment] = field(default_factory=list)
    closes: list[_Segment] = field(default_factory=list)
    room: float = 0
    """Its width with its brackets, in the widest of the peers."""

    @property
    def may_begin_line(self) -> bool:
        """Chinese has no spaces, and breaks before any character but a mark."""
        is_wide = self.text[:1].isalpha() and east_asian_width(self.text[0]) == "W"
        return bool(self.space) or is_wide


@dataclass
class _Box:
    """The words of a segment that lie side by side in one line."""

    segment: _Segment
    places: range
    opens: bool
    closes: bool
    start: float = 0
    end: float = 0


class PrintedText:
    def __init__(
        self,
        sheet: Sheet,
        replay: Replay,
        frame: Frame,
        left: float,
        width: float,
        concerned: Set[Span],
    ) -> None:
        """Only the entities of the `concerned` mentions have boxes, or all if there are none."""
        self.concerned = concerned
        self.sheet, self.replay, self.frame = sheet, replay, frame
        self.left, self.width, self.shown = left, width, replay.shown
        self.sentence_starts = set(self.shown.document.sentence_starts)

    def draw(self, chosen_words: Sequence[int], peers: Sequence[Frame]) -> list[Span]:
        """Gives the mentions that it showed. Its lines break as those of its peers do."""
        frames, tokens = peers or [self.frame], self.shown.tokens_of(chosen_words)
        others = [
            PrintedText(self.sheet, self.replay, frame, 0, self.width, self.concerned)
            for frame in frames
        ]
        ours, theirs = self._segments(tokens), [other._segments(tokens) for other in others]
        lengths = (
            map(other._length, other._words(tokens, shown))
            for other, shown in zip(others, theirs, strict=True)
        )
        words = self._words(tokens, ours)
        for word, *each in zip(words, *lengths, strict=True):
            word.room = max(each)
        everyone = sorted({segment for shown in theirs for segment in shown}, key=_outer_first)
        for line in self._lines(words, everyone):
            if line[0].token == _HEADING:
                at = self.left, self.sheet.advance(LINE + 1) + 1
                self.sheet.text(*at, line[0].text, SMALL, True, color=ACCENT)
                continue
            deepest = max(_nesting(line, everyone).values(), default=0)
            middle = self.sheet.advance(_BOX_HEIGHT + _PER_NESTING * deepest + _LEADING)
            self._draw_line(line, _nesting(line, ours), middle)
        return list(dict.fromkeys(segment.mention for segment in ours))

    def _segments(self, tokens: Sequence[int]) -> list[_Segment]:
        frame, chosen, found = self.frame, set(tokens), list[_Segment]()
        entities = {frame.numbers[mention] for mention in self.concerned} - {0}
        for mention, number in frame.numbers.items():
            is_wanted = not self.concerned or mention in self.concerned or number in entities
            if not is_wanted or (mention in frame.removed and mention not in frame.going):
                continue
            shape = self.shown.shape(mention)
            if any(first in chosen or last in chosen for first, last in shape.pieces):
                found += (_Segment(*piece, mention) for piece in shape.pieces)
                found += (_Segment(*gap, mention, is_gap=True) for gap in shape.gaps)
        return sorted(found, key=_outer_first)

    def _words(self, tokens: Sequence[int], segments: Sequence[_Segment]) -> list[_Word]:
        opens, closes = defaultdict(list), defaultdict[int, list[_Segment]](list)
        for piece in (segment for segment in segments if not segment.is_gap):
            opens[piece.first].append(piece)
            closes[piece.last].insert(0, piece)
        heads = {self.shown.shape(segment.mention).head for segment in segments}
        words: list[_Word] = []
        text, source = self.shown.document, ""
        for run in runs(tokens):
            if words and text.source_name(run[0]) == source:
                words.append(_Word(_OMITTED, "[…]", _SPACE))
            for token in run:
                if source != (source := text.source_name(token)):
                    name = self.sheet.type.fit(source, self.width, SMALL, True, is_name=True)
                    words.append(_Word(_HEADING, name, 0))
                space = _SPACE * (self.shown.spaced[token] or token == run[0])
                word = _Word(token, "", space, token in heads, opens[token], closes[token])
                room = self.width - self._length(word)
                if room < _SIZE:
                    number = word.opens[0].mention[0] if word.opens else word.closes[0].mention[1]
                    raise CorefError(f"too many mentions meet at word {number + 1} to fit a line")
                word.text = self.sheet.type.fit(self.shown.word(token), room, _SIZE, word.is_head)
                words.append(word)
        return words

    def _label(self, piece: _Segment) -> str:
        mention = piece.mention
        return "" if mention in self.frame.removed else str(self.frame.numbers[mention] or "")

    def _label_width(self, piece: _Segment) -> float:
        label = self._label(piece)
        return _BEFORE_NUMBER + self.sheet.type.width(label, SMALL, True) if label else 0

    def _length(self, word: _Word) -> float:
        edges = (_PADDING + _MARGIN) * (len(word.opens) + len(word.closes))
        labels = sum(map(self._label_width, word.closes))
        return self.sheet.type.width(word.text, _SIZE, word.is_head) + edges + labels

    def _lines(self, words: Sequence[_Word], segments: Sequence[_Segment]) -> list[list[_Word]]:
        lines: list[list[_Word]] = [[]]
        inside = {
            token
            for first, last, _, is_gap in segments
            if last - first < _SHORT and not is_gap
            for token in range(first + 1, last + 1)
        }

        def length(line: Sequence[_Word]) -> float:
            return sum(word.space + word.room for word in line) - line[0].space

        for word in words:
            if word.token == _HEADING:
                lines += [word], []
                continue
            line = lines[-1]
            line.append(word)
            if len(line) > 1 and length(line) > self.width:
                spaces = [k for k in range(1, len(line)) if line[k].may_begin_line]
                breaks = [k for k in spaces if length(line[k:]) <= self.width]
                # A short mention stays whole, unless that leaves the line too empty.
                whole = [k for k in breaks if line[k].token not in inside]
                tidy = [k for k in whole if length(line[:k]) >= _FULLNESS * self.width]
                at = max(tidy or breaks, default=len(line) - 1)
                lines[-1:] = line[:at], line[at:]
            if word.token == _OMITTED:
                lines.append([])
        return [line for line in lines if line]

    def _draw_line(
        self, line: Sequence[_Word], nesting: dict[_Segment, int], middle: float
    ) -> None:
        sheet, is_right_to_left = self.sheet, self.shown.is_right_to_left
        starts = [k for k, word in enumerate(line) if word.token in self.sentence_starts]
        texts, spaces = [word.text for word in line], [word.space for word in line]
        order = in_drawing_order(texts, spaces, is_right_to_left, starts)
        boxes = list(_boxes([line[placed.number].token for placed in order], nesting))
        align, x = "right" if is_right_to_left else "left", -order[0].space
        for place, (number, space, text) in enumerate(order):
            x += space
            for box in (box for box in boxes if box.places[0] == place):
                box.start = x - (space if box.segment.is_gap and place else 0.6)
                if box.opens:
                    box.start, x = x + _MARGIN, x + _MARGIN + _PADDING
            word = line[number]
            colour = MUTED if word.token == _OMITTED else INK
            sheet.text(self._at(x), middle, text, _SIZE, word.is_head, color=colour, ha=align)
            x += sheet.type.width(text, _SIZE, word.is_head)
            for box in (box for box in reversed(boxes) if box.places[-1] == place):
                box.end = x + 0.6
                if box.closes:
                    if label := self._label(box.segment):
                        colour = mix(entity_colour(int(label)), 0.45, INK)
                        at = self._at(x + _BEFORE_NUMBER), middle + 1.7
                        sheet.text(*at, label, SMALL, True, color=colour, ha=align)
                    box.end = x + self._label_width(box.segment) + _PADDING
                    x = box.end + _MARGIN
                elif box.segment.is_gap and place + 1 < len(order):
                    box.end = x + order[place + 1].space
        for box in boxes:
            self._draw_box(box, middle, _BOX_HEIGHT + _PER_NESTING * nesting[box.segment])

    def _draw_box(self, box: _Box, middle: float, height: float) -> None:
        """The pieces of one mention stand open towards each other, and a dotted line joins them."""
        (first, last, mention, is_gap), sheet = box.segment, self.sheet
        left, right = sorted((self._at(box.start), self._at(box.end)))
        look = mention_look(self.frame, mention)
        if is_gap:
            ends = (left, middle + height / 2), (right, middle + height / 2)
            sheet.line(*ends, colour=look.edge, weight=0.8, dashes=(0.8, 1))
            return
        start, end = self.shown.shape(mention).extent
        closed = box.opens and first == start, box.closes and last == end
        closed = (closed[1], closed[0]) if self.shown.is_right_to_left else closed
        sheet.box(left, right, middle, height, look, closed)

    def _at(self, x: float) -> float:
        return self.left + (self.width - x if self.shown.is_right_to_left else x)


def _boxes(tokens: Sequence[int], nesting: dict[_Segment, int]) -> Iterator[_Box]:
    """The outer ones first. Where the direction changes within a segment, it may take several."""
    for segment in reversed(nesting):
        first, last, _, is_gap = segment
        own = runs(place for place, token in enumerate(tokens) if first <= token <= last)
        opens, closes = (end in tokens and not is_gap for end in (first, last))
        for places in own:
            yield _Box(segment, places, opens and places == own[0], closes and places == own[-1])


def _outer_first(segment: _Segment) -> tuple[int, int, bool, Span]:
    return segment.first, -segment.last, not segment.is_gap, segment.mention


def _nesting(line: Sequence[_Word], segments: Sequence[_Segment]) -> dict[_Segment, int]:
    """How many boxes deep each segment of a line is filled, the inner ones first."""
    nesting: dict[_Segment, int] = {}
    for segment in reversed(segments):
        if any(segment.first <= word.token <= segment.last for word in line):
            inner = (depth + 1 for other, depth in nesting.items() if other.first <= segment.last)
            nesting[segment] = min(_DEEPEST, max(inner, default=0))
    return nesting


_WORDS = {"column": 130, "page": 280}
_WORDS_IN_A_PANEL = {"column": 50, "page": 85}
_MOST_ABREAST, _MOST_STEPS = 3, 24
_GUTTER = 12


def text_figure(replay: Replay, choices: Choices) -> Sheet:
    width, frame = choices.width or "column", replay.frame(choices.only_step)
    return _panels(Sheet(width, choices), replay, [frame], choices, _WORDS[width])


def strip_figure(replay: Replay, choices: Choices) -> Sheet:
    if len(choices.step) > _MOST_STEPS:
        raise CorefError(f"a strip has at most {_MOST_STEPS} steps; got {len(choices.step):,}")
    width = choices.width or "page"
    most = _WORDS_IN_A_PANEL[width]
    frames = [replay.frame(step) for step in choices.step or _default_steps(replay, most)]
    return _panels(Sheet(width, choices), replay, frames, choices, most)


def _default_steps(replay: Replay, most_words: int) -> list[int | None]:
    """The first disputed merge, a later one within its excerpt, and the result."""
    merges = dict(enumerate(replay.trace.merges[: replay.cut], 1))
    first = next((step for step, merge in merges.items() if merge.disputed), ceil(replay.cut / 2))
    tokens = set(choose_tokens(replay, anchors(replay.frame(first)), most_words))
    later = [
        (merge.disputed, step)
        for step, merge in merges.items()
        if step > first and all(start in tokens for start, _ in merge.named_by)
    ]
    return [*sorted({first, max(later, default=(False, 0))[1]}), None]


def _panels(
    sheet: Sheet, replay: Replay, frames: Sequence[Frame], choices: Choices, most_words: int
) -> Sheet:
    rows = ceil(len(frames) / (_MOST_ABREAST if sheet.is_wide else 1))
    abreast = ceil(len(frames) / rows)
    width = (sheet.width - _GUTTER * (abreast - 1)) / abreast
    lefts = [place * (width + _GUTTER) for place in range(abreast)]
    excerpts = _excerpts(replay, frames, choices, most_words)
    is_shared = all(tokens == excerpts[0] for tokens in excerpts)
    drawn: list[Span] = []
    has_alone, decimals = False, replay.decimals(frame.merge for frame in frames)
    focus = (mention for frame in frames for mention in (*frame.sides, *frame.going))
    concerned = set(() if choices.all_entities else focus)
    for first in range(0, len(frames), abreast):
        row = list(zip(lefts, frames[first:], excerpts[first:], strict=False))
        top, bottoms = sheet.y + 6 * bool(first), []
        for left, frame, _ in row:
            sheet.y = top
            draw_headline(sheet, replay, frame, left, width, decimals)
            bottoms.append(sheet.y + 2)
        top = max(bottoms)
        for left, frame, tokens in row:
            sheet.line((left, top), (left + width, top), colour=FAINT)
            sheet.y = top + 2
            shown = PrintedText(sheet, replay, frame, left, width, concerned).draw(
                tokens, frames if is_shared else ()
            )
            drawn += shown
            has_alone |= not all(frame.numbers[mention] for mention in shown)
            remark = "" if is_shared or choices.no_note else describe_tokens(replay, tokens)
            for line in sheet.type.wrap(remark, width, SMALL):
                sheet.text(left, sheet.advance(9), line, SMALL, color=MUTED, gid="note")
            bottoms.append(sheet.y)
        sheet.y = max(bottoms)
    words = {word for excerpt in excerpts for word in excerpt}
    unboxed = filter(is_wordless, (mention for mention in replay.missed if mention[0] in words))
    remarks = replay.remarks(
        describe_tokens(replay, excerpts[0]) * is_shared,
        "Other entities are not marked." * bool(concerned),
        "Numbers name entities" + ("; a box without one is a singleton." if has_alone else "."),
        replay.shown.legend([*drawn, *unboxed], gap="a dotted line spans a mention's gap"),
        *replay.explanations(frames),
        replay.system_key * any(frame.merge for frame in frames),
    )
    return sheet.finish(remarks, replay.trace.settings.signature())


def _excerpts(
    replay: Replay, frames: Sequence[Frame], choices: Choices, most: int
) -> list[list[int]]:
    """A step shows the same words as the one before, unless it happens elsewhere."""
    if choices.words:
        return [named_tokens(replay, choices.words)] * len(frames)
    tokens = choose_tokens(replay, next(filter(None, map(anchors, frames)), []), most)
    excerpts = []
    for around in map(anchors, frames):
        if any(first not in tokens for first, _ in around):
            tokens = choose_tokens(replay, around, most)
        excerpts.append(tokens)
    return excerpts

"""The highlighted text at one step, and at several side by side."""

from collections.abc import Sequence
from math import ceil

from corefviz.export.choices import Choices
from corefviz.export.passage import PrintedText
from corefviz.export.printing import SMALL, PrintFigure
from corefviz.export.sheet import Sheet
from corefviz.export.step_parts import draw_headline
from corefviz.figures.excerpts import anchors, choose_tokens, describe_tokens, named_tokens
from corefviz.figures.replay import Frame, Replay
from corefviz.figures.theme import FAINT, MUTED
from corefviz.model import CorefError, Span, is_wordless

_WORDS = {"column": 130, "page": 280}
_WORDS_IN_A_PANEL = {"column": 50, "page": 85}
_MOST_ABREAST, _MOST_STEPS = 3, 24
_GUTTER = 12


def text_figure(replay: Replay, choices: Choices) -> PrintFigure:
    width, frame = choices.width or "column", replay.frame(choices.only_step)
    return _panels(Sheet(width, choices.font), replay, [frame], choices, _WORDS[width])


def strip_figure(replay: Replay, choices: Choices) -> PrintFigure:
    if len(choices.step) > _MOST_STEPS:
        raise CorefError(f"a strip has at most {_MOST_STEPS} steps; got {len(choices.step):,}")
    width = choices.width or "page"
    most = _WORDS_IN_A_PANEL[width]
    frames = [replay.frame(step) for step in choices.step or _telling_steps(replay, most)]
    return _panels(Sheet(width, choices.font), replay, frames, choices, most)


def _telling_steps(replay: Replay, most_words: int) -> list[int | None]:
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
) -> PrintFigure:
    rows = ceil(len(frames) / (_MOST_ABREAST if sheet.is_wide else 1))
    abreast = ceil(len(frames) / rows)
    width = (sheet.width - _GUTTER * (abreast - 1)) / abreast
    lefts = [place * (width + _GUTTER) for place in range(abreast)]
    excerpts = _excerpts(replay, frames, choices, most_words)
    is_shared = all(tokens == excerpts[0] for tokens in excerpts)
    drawn: list[Span] = []
    has_alone = False
    for first in range(0, len(frames), abreast):
        row = list(zip(lefts, frames[first:], excerpts[first:], strict=False))
        top, bottoms = sheet.y + 6 * bool(first), []
        for left, frame, _ in row:
            sheet.y = top
            draw_headline(sheet, replay, frame, left, width)
            bottoms.append(sheet.y + 2)
        top = max(bottoms)
        for left, frame, tokens in row:
            sheet.line((left, top), (left + width, top), colour=FAINT)
            sheet.y = top + 2
            shown = PrintedText(sheet, replay, frame, left, width).draw(
                tokens, frames if is_shared else ()
            )
            drawn += shown
            has_alone |= not all(frame.numbers[mention] for mention in shown)
            remark = "" if is_shared else describe_tokens(replay, tokens)
            for line in sheet.type.wrap(remark, width, SMALL):
                sheet.text(left, sheet.advance(9), line, SMALL, color=MUTED, gid="note")
            bottoms.append(sheet.y)
        sheet.y = max(bottoms)
    words = {word for excerpt in excerpts for word in excerpt}
    unboxed = filter(is_wordless, (mention for mention in replay.missed if mention[0] in words))
    remarks = replay.remarks(
        describe_tokens(replay, excerpts[0]) * is_shared,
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

"""The examples of an entry's errors, each with the mentions to mark in the Merge tab."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from corefviz.app.compare.view import Splitting
from corefviz.experiments.results import Entry, Results
from corefviz.figures.shown_text import ShownText, mention_name, show_text
from corefviz.formats.alignment import AlignedDocument
from corefviz.metrics.mention_matching import names_among
from corefviz.metrics.mistakes import MISTAKE_MEANINGS, Mistake
from corefviz.model import Entity, Key, Output, Partition, Span
from corefviz.model.nodes import mention_of, pieces_of
from corefviz.web.messages import Message

EXAMPLES_A_PAGE = 20
_CONTEXT_TOKENS, _PASSAGE_TOKENS = 7, 2000
_MOST_PARTS, _MOST_OTHERS = 6, 5


class ExamplePart(Message):
    """The first mention among the words around it, and a few of the others."""

    words: list[str]
    spaced: tuple[bool, ...] | None
    pieces: list[Span]
    head: int | None
    is_cut: tuple[bool, bool]
    others: list[str]
    size: int


class Example(Message):
    document: str
    is_right_to_left: bool
    parts: list[ExamplePart]
    part_count: int
    spans: list[tuple[int, int, str]]
    """The mention that each part begins with, as the Merge tab knows it: its ends and its name."""


class ExamplePage(Message):
    meaning: str
    page: int
    first: int
    total: int
    examples: list[Example]
    groups: list[tuple[str, int]]
    """How many there are in each class of the split."""
    group: str
    """The one that they are from, if not from all."""


class ExamplePassage(Message):
    words: list[str]
    spaced: tuple[bool, ...] | None
    marks: list[tuple[int, int, int]]
    """The ends and the part of each of the error's mentions, the longest first."""
    focus: int
    is_cut: tuple[bool, bool]


@dataclass(frozen=True)
class ErrorExamples:
    """An entry's errors of one kind. Finding them is slow."""

    results: Results
    voters: Sequence[int]
    entry: Entry
    kind: Mistake
    splitting: Splitting

    def page(self, page: int, group: str) -> ExamplePage:
        split = self.splitting.of(self.results)
        errors = [each for each in self.results.errors(self.entry, split) if each.kind == self.kind]
        counts = Counter(error.group for error in errors)
        groups = [(name, counts[name]) for name in (split.classes if split else ()) if counts[name]]
        group = group if counts[group] else ""
        found = [each for each in errors if group in ("", each.group)]
        page = min(page, max(0, len(found) - 1) // EXAMPLES_A_PAGE)
        first = page * EXAMPLES_A_PAGE
        chosen, examples = found[first : first + EXAMPLES_A_PAGE], []
        for number in dict.fromkeys(error.document for error in chosen):
            mistakes = [_as_written(error.parts) for error in chosen if error.document == number]
            shown, names = self._text(number, mistakes)
            for parts in mistakes:
                marked = (names.get(part[0], part[0]) for part in parts)
                examples.append(
                    Example(
                        self.results.documents[number].labels[0],
                        shown.is_right_to_left,
                        [example_part(shown, part) for part in parts[:_MOST_PARTS]],
                        len(parts),
                        [(span[0], span[1], mention_name(span)) for span in marked],
                    )
                )
        meaning = MISTAKE_MEANINGS[self.kind]
        return ExamplePage(meaning, page, first, len(found), examples, groups, group)

    def passage(self, example: int, part: int, group: str) -> ExamplePassage:
        """The text around one part of an error. `example` counts as `ExamplePage.first` does."""
        errors = self.results.errors(self.entry, self.splitting.of(self.results))
        error = [e for e in errors if e.kind == self.kind and group in ("", e.group)][example]
        parts = _as_written(error.parts)
        shown, _ = self._text(error.document, [parts])
        return passage_around(shown, parts, part)

    def _text(
        self, number: int, mistakes: Iterable[Partition]
    ) -> tuple[ShownText, dict[Span, Span]]:
        document = self.results.documents[number].with_systems(self.voters)
        mentions = [mention for parts in mistakes for part in parts for mention in part]
        if self.kind == "spurious":
            return _of_response(document, self.entry.responses[number], mentions)
        return _of_key(document, mentions)


def passage_around(shown: ShownText, parts: Sequence[Entity], part: int) -> ExamplePassage:
    text, (first, last) = shown.document, shown.shape(parts[part][0]).extent
    start = max(0, first - _PASSAGE_TOKENS)
    stop = min(len(text.words), last + 1 + _PASSAGE_TOKENS)
    marks = [
        (max(a, start) - start, min(b, stop - 1) - start, place)
        for place, own in enumerate(parts)
        for mention in own
        for a, b in shown.shape(mention).pieces
        if b >= start and a < stop
    ]
    return ExamplePassage(
        list(map(shown.word, range(start, stop))),
        text.spaced and text.spaced[start:stop],
        sorted(marks, key=lambda mark: mark[0] - mark[1]),
        first - start,
        (start > 0, stop < len(text.words)),
    )


def _as_written(parts: Partition) -> Partition:
    """Scoring renames a mention that has the span of one that it does not match."""
    return tuple(tuple(mention_of(pieces_of(mention)) for mention in part) for part in parts)


def _of_key(
    document: AlignedDocument, mentions: Iterable[Span]
) -> tuple[ShownText, dict[Span, Span]]:
    """The key's text, and the name of each mention among those that are voted on."""
    key = document.key or ()
    if not isinstance(key, Key):
        return show_text(document.key_text or document.text, mentions), {}
    voted = sorted({span for system in document.systems for own in system for span in own})
    heads = key.heads if key.rules.match == "head" else None
    return show_text(key.heads.document, mentions, heads), names_among(key, voted)


def _of_response(
    document: AlignedDocument, response: Partition, mentions: Iterable[Span]
) -> tuple[ShownText, dict[Span, Span]]:
    """A system is scored as it was written, but votes with the common zeros and boundaries."""
    key = document.key
    if not isinstance(key, Key):
        return show_text(document.text, mentions), {}
    heads, names = key.ensemble_heads, {}
    if isinstance(response, Output):
        heads, written = response.heads, Key(response.heads.document.entities)
        written.rules = replace(key.rules, zeros="dependent")
        written.heads, written.ensemble_heads = heads, key.ensemble_heads
        names = names_among(written, (span for own in response for span in own))
    return show_text(heads.document, mentions, heads if key.rules.match == "head" else None), names


def example_part(shown: ShownText, part: Entity) -> ExamplePart:
    shape, text = shown.shape(part[0]), shown.document
    first, last = shape.extent
    start, stop = max(0, first - _CONTEXT_TOKENS), min(len(text.words), last + 1 + _CONTEXT_TOKENS)
    return ExamplePart(
        list(map(shown.word, range(start, stop))),
        text.spaced and text.spaced[start:stop],
        [(a - start, b - start) for a, b in shape.pieces],
        None if shape.head is None else shape.head - start,
        (start > 0, stop < len(text.words)),
        list(map(shown.phrase, part[1 : 1 + _MOST_OTHERS])),
        len(part),
    )

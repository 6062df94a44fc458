"""A review's entries as rows of a store of version 2.

They count letters and not tokens, so the answers outlast a change of systems or of the key.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import get_args

from corefviz.annotation.answers import Answer, Kind, StoreEntry
from corefviz.annotation.rows import Rows
from corefviz.formats.texts.spelling import Spelling, has_words
from corefviz.model import CorefError, Corpus, Document, Span


class InsideTokenError(CorefError):
    """A stored span, which is sound, cannot be put on these tokens."""


class _Letters:
    """Where the text is unknown, each token counts as one letter."""

    def __init__(self, text: Document) -> None:
        count = len(text.words)
        self.content: str | int = count
        self.starts: Sequence[int] = range(count)
        self.ends: Sequence[int] = range(1, count + 1)
        if has_words(text):
            spelling = Spelling(text)
            self.content, self.starts, self.ends = spelling.letters, spelling.starts, spelling.ends


class ReviewRows(Rows):
    version, command, fingerprinted = 2, "review", "words"
    span_columns = (*Rows.span_columns, "also", "boundary")
    kinds = get_args(Kind)
    advice = "; give the files that it was begun with, or name another path"

    def __init__(self, texts: Corpus) -> None:
        self._letters = {text.label: _Letters(text) for text in texts}
        super().__init__(texts)

    def adopt_names(self, stored: Mapping[str, str]) -> dict[str, str]:
        """A document that goes by another name now is known by its text, unless that repeats."""
        names, labels = defaultdict(list), defaultdict(list)
        for name in stored.keys() - self.fingerprints.keys():
            names[stored[name]].append(name)
        for label in self.fingerprints.keys() - stored.keys():
            labels[self.fingerprints[label]].append(label)
        earlier = {
            own[0]: names[text][0]
            for text, own in labels.items()
            if len(own) == len(names[text]) == 1
        }
        self._labels = {earlier.get(label, label): label for label in self.fingerprints}
        return {name: self.fingerprints[label] for name, label in self._labels.items()}

    def _content(self, text: Document) -> object:
        return [self._letters[text.label].content]

    def _written(self, label: str, span: Span) -> list[int]:
        """Two more numbers count the tokens without a letter at each end, such as line breaks."""
        own, (first, last) = self._letters[label], span
        start, end = own.starts[first], own.ends[last]
        blanks = [bisect_right(own.starts, start) - 1 - first, last - bisect_left(own.ends, end)]
        return [start, end, *blanks * any(blanks)]

    def _read(self, label: str, ends: list[int]) -> Span:
        own, (start, end, *blanks) = self._letters[label], ends
        before, after = blanks or (0, 0)
        if not 0 <= start <= end <= own.ends[-1]:
            raise ValueError(ends)
        firsts = range(bisect_left(own.starts, start), bisect_right(own.starts, start))
        lasts = range(bisect_left(own.ends, end), bisect_right(own.ends, end))
        if not (firsts and lasts):
            words = Spelling(self._texts[label]).quote(start, end)
            raise InsideTokenError(
                f"is about a part of {words} in {label}, which none of these systems has as a "
                "mention; give the system that found it too"
            )
        return max(firsts[0], firsts[-1] - before), min(lasts[-1], lasts[0] + after)

    def _check_spans(self, answer: Answer) -> None:
        question, text = answer.question, self._texts.get(answer.question.document)
        linked = [span for span, _ in answer.links]
        spans = (question.mention, answer.mention, *question.offered, *linked)
        is_inside = text and all(0 <= first <= last < len(text.words) for first, last in spans)
        is_struck = answer.kind == "not a mention" or answer.boundary
        is_sound = answer.struck == (question.mention if is_struck else None)
        if (
            not (is_inside and is_sound)
            or answer.mention in linked
            or answer.boundary == question.mention
        ):
            raise CorefError(f"the answer is not about spans of {question.document}")


def carried_over(answers: Iterable[Answer], old: Corpus, new: Corpus) -> tuple[Answer, ...]:
    """On the new tokens and names. Nothing, if any of them is not about these texts."""
    before, now = ReviewRows(old), ReviewRows(new)
    found = now.adopt_names(before.fingerprints)
    carried = []
    for answer in answers:
        name = answer.question.document
        if found.get(name) != before.fingerprints[name]:
            return ()
        try:
            carried.append(now.entry(1, *before.row_of(StoreEntry("", answer))).answer)
        except CorefError:
            return ()
    return tuple(filter(None, carried))

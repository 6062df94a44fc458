"""What the learned mention finders see of a text: each word and its guessed class."""

from collections.abc import Iterator
from dataclasses import dataclass

from corefviz.model import Document, Span
from corefviz.resolvers.english import plain
from corefviz.resolvers.english.dummy_it import is_pleonastic
from corefviz.resolvers.english.pronouns import POSSESSIVES
from corefviz.resolvers.english.word_classes import guess_word_classes

EDGE = "edge"
_MARGIN = (EDGE, EDGE)


@dataclass(frozen=True)
class Sentence:
    """Two edges follow the tokens, so an index may run two past either end."""

    offset: int
    length: int
    words: tuple[str, ...]
    tags: tuple[str, ...]

    def own(self, spans: tuple[Span, ...]) -> set[Span]:
        """Those that lie in it, counted from its first token."""
        shifted = ((start - self.offset, end - self.offset) for start, end in spans)
        return {(start, end) for start, end in shifted if start >= 0 and end < self.length}


def tagged_sentences(document: Document) -> Iterator[Sentence]:
    words, classes = [plain(word) for word in document.words], guess_word_classes(document)
    tags = [each.name.lower() for each in classes]
    for at, word in enumerate(words):
        if word in POSSESSIVES:
            tags[at] = "her" if word == "her" else "possessive"
        elif word == "it" and is_pleonastic(at, words, classes):
            tags[at] = "dummy"
        elif word in ("of", ","):
            tags[at] = word
    for sentence in document.sentences:
        part = slice(sentence.start, sentence.stop)
        yield Sentence(
            sentence.start, len(sentence), (*words[part], *_MARGIN), (*tags[part], *_MARGIN)
        )

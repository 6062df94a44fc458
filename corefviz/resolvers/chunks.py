"""A simple mention finder: pronouns, capitalised runs and short determiner-led phrases."""

from corefviz.model import Document, Span
from corefviz.resolvers.english import plain
from corefviz.resolvers.english.pronouns import POSSESSIVES
from corefviz.resolvers.english.word_classes import CONTENT, NOUNS, WordClass, guess_word_classes


def find_chunks(document: Document) -> list[Span]:
    """No chunk reaches past its head noun, and only a possessive pronoun lies inside another."""
    classes = guess_word_classes(document)
    chunks: set[Span] = set()
    for sentence in document.sentences:
        covered = -1
        for start in sentence:
            if classes[start] is WordClass.PRONOUN:
                chunks.add((start, start))
            if start <= covered:
                continue
            if classes[start] is WordClass.NAME:
                allowed = frozenset({WordClass.NAME})
            elif (
                classes[start] in (WordClass.DETERMINER, WordClass.NUMERAL)
                or plain(document.words[start]) in POSSESSIVES
            ):
                allowed = CONTENT
            else:
                continue
            end = start
            while end + 1 < sentence.stop and classes[end + 1] in allowed:
                end += 1
            while end >= start and classes[end] not in NOUNS:
                end -= 1
            if end >= start:
                chunks.add((start, end))
                covered = end
    return sorted(chunks)

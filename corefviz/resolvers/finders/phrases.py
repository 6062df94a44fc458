"""Two mention finders that go by rules: one for short chunks, and one for whole phrases."""

from collections.abc import Iterator, Sequence

from corefviz.model import Document, Span
from corefviz.resolvers.english import plain, word_set
from corefviz.resolvers.english.function_words import DEMONSTRATIVES
from corefviz.resolvers.english.pronouns import POSSESSIVES, RECIPROCALS
from corefviz.resolvers.english.word_classes import (
    CONTENT,
    NOUNS,
    WordClass,
    guess_word_classes,
    is_pleonastic,
)

_IDIOMS = word_set("of_course at_home in_fact for_example in_front on_time in_order in_advance")
_STANDALONE_NOUNS = word_set("today tonight tomorrow yesterday")


def find_chunks(document: Document) -> list[Span]:
    """Pronouns, runs of capitalised words, and short phrases that begin with a determiner.

    No chunk reaches past its head noun, and only a possessive pronoun lies inside another.
    """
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


def find_phrases(document: Document) -> list[Span]:
    """Also bare nouns, and phrases that have possessors and of-phrases inside."""
    words = [plain(word) for word in document.words]
    classes = guess_word_classes(document)
    phrases: set[Span] = set()
    for sentence in document.sentences:
        part = slice(sentence.start, sentence.stop)
        for start, end in _sentence_phrases(words[part], classes[part]):
            phrases.add((sentence.start + start, sentence.start + end))
    return sorted(phrases)


def _sentence_phrases(words: Sequence[str], classes: Sequence[WordClass]) -> Iterator[Span]:
    outer: list[Span] = []
    start = 0
    while start < len(words):
        layers = _phrase_at(start, words, classes)
        if layers:
            yield from layers[:-1]
            outer.append(layers[-1])
        start = layers[-1][1] + 1 if layers else start + 1
    # From the right, so that a chain of of-phrases nests.
    end_of_phrase_at: dict[int, int] = {}
    for start, end in reversed(outer):
        takes_of = classes[end] is not WordClass.PRONOUN and "of" in words[end + 1 : end + 2]
        end_of_phrase_at[start] = end_of_phrase_at.get(end + 2, end) if takes_of else end
    yield from end_of_phrase_at.items()


def _phrase_at(start: int, words: Sequence[str], classes: Sequence[WordClass]) -> list[Span]:
    """The possessors that begin here, shortest first, and then the whole phrase."""
    word = words[start]
    if tuple(words[start : start + 2]) in RECIPROCALS:
        return [(start, start + 1)]
    if "_".join(words[max(start - 1, 0) : start + 1]) in _IDIOMS:
        return []
    layers = []
    position = start
    if classes[start] is WordClass.PRONOUN:
        if word not in POSSESSIVES:
            return [] if word == "it" and is_pleonastic(start, words, classes) else [(start, start)]
        layers.append((start, start))
        position += 1
    else:
        while position < len(words) and classes[position] is WordClass.DETERMINER:
            position += 1
    while (head := _head_from(position, words, classes)) is not None:
        is_possessor = WordClass.POSSESSIVE_MARK in classes[head + 1 : head + 2]
        layers.append((start, head + is_possessor))
        if not is_possessor:
            break
        position = head + 2
    if not layers and word in DEMONSTRATIVES and classes[start] is WordClass.DETERMINER:
        stands_alone = {WordClass.VERB, WordClass.PUNCTUATION}.issuperset(
            classes[start + 1 : start + 2]
        )
        return [(start, start)] if stands_alone else []
    return layers


def _head_from(start: int, words: Sequence[str], classes: Sequence[WordClass]) -> int | None:
    """The last word of a run of modifiers and then nouns; a numeral if there is no noun."""
    head = None
    for at in range(start, len(classes)):
        after_noun = head is not None and classes[head] is WordClass.NOUN
        if classes[at] not in CONTENT or (after_noun and classes[at] is not WordClass.NOUN):
            break
        if head is not None and words[at] in _STANDALONE_NOUNS:
            break
        if classes[at] is not WordClass.ADJECTIVE:
            head = at
    return head

"""Who is speaking to whom: turns such as "Ann: ..." and quotations with "said Ann"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from corefviz.model import Document, Span
from corefviz.resolvers.english import plain, word_set
from corefviz.resolvers.english.content_words import SPEECH_VERBS
from corefviz.resolvers.english.function_words import QUOTATION_MARKS, SENTENCE_ENDS
from corefviz.resolvers.english.pronouns import PRONOUNS

NARRATOR = 0
READER = 1
NOBODY = -1
_LONGEST_TURN_LABEL = 4
_OPENING_OF_TURN = 30
_SIGNS_OF_TALK = word_set("I We we my me you You ?")
_LONGEST_ATTRIBUTION = 8
_LONGEST_TERM = 4
"""Fewer words than this in quotation marks are named, not spoken."""
_OPENING_MARKS = word_set("“ ``")
_CLOSING_MARKS = word_set("” ''")
_NAME_PART = re.compile(r"[A-Z]?[^\W\d_A-Z]+")
"""The parts of "AnnLee" and of "Ann_Lee"."""


@dataclass(frozen=True)
class Dialogue:
    """Voices are numbered. One person may have several, where only a pronoun says who spoke."""

    speaker: list[int]
    """The voice that says each token."""
    addressee: list[int]
    """The voice that each token is said to."""
    named_voices: dict[Span, int]
    """The mentions that say who is speaking."""


def find_dialogue(document: Document, spans: Sequence[Span]) -> Dialogue:
    words = [plain(word) for word in document.words]
    dialogue = Dialogue([NARRATOR] * len(words), [READER] * len(words), {})
    voice_numbers: dict[object, int] = {"i": NARRATOR}
    for passages in (_turns(document, set(spans)), _quotations(words, spans)):
        spoken: list[tuple[range, int]] = []
        for tokens, label in passages:
            if label is not None:
                name = words[label[1]]
                identity = label if name in PRONOUNS and name != "i" else name
                voice = voice_numbers.setdefault(identity, READER + len(voice_numbers))
                dialogue.named_voices[label] = voice
            elif len(spoken) > 1:
                # Unlabelled quotations alternate between two speakers.
                voice = spoken[-2][1]
            else:
                voice = voice_numbers.setdefault(tokens, READER + len(voice_numbers))
            spoken.append((tokens, voice))
        _mark_passages(spoken, dialogue)
    _mark_given_voices(document, spans, dialogue)
    return dialogue


def _mark_given_voices(document: Document, spans: Sequence[Span], dialogue: Dialogue) -> None:
    """The file's own speakers and addressees overrule our guesses."""
    speakers, addressees = document.layers.speakers, document.layers.addressees
    first_free = 1 + max([READER, *dialogue.speaker, *dialogue.named_voices.values()])
    names = [name for name in dict.fromkeys((*speakers, *addressees)) if name]
    voices = {name: first_free + number for number, name in enumerate(names)}
    guessed = list(dialogue.speaker)
    turns = [
        (list(tokens), voices[name])
        for name, tokens in groupby(range(len(speakers)), speakers.__getitem__)
        if name
    ]
    # One speaker throughout is an author, who may well quote others.
    if len(voices) > 1 or "" in speakers:
        _mark_passages(turns, dialogue)
    for at, name in enumerate(addressees):
        if name:
            dialogue.addressee[at] = voices[name]
    for span, voice in dialogue.named_voices.items():
        if guessed[span[0]] == voice:
            dialogue.named_voices[span] = dialogue.speaker[span[0]]
    voice_of_name = {
        parts[-1].lower(): voice
        for name, voice in voices.items()
        if (parts := _NAME_PART.findall(name))
    }
    for span in spans:
        last = document.words[span[1]]
        is_name = all(word[:1].isupper() for word in document.words[span[0] : span[1] + 1])
        if is_name and last.lower() in voice_of_name:
            dialogue.named_voices[span] = voice_of_name[last.lower()]


def _mark_passages(spoken: Sequence[tuple[Sequence[int], int]], dialogue: Dialogue) -> None:
    """Each speaker answers the one before; the first addresses the second."""
    if not spoken:
        return
    current = spoken[0][1]
    addressee = next((voice for _, voice in spoken if voice != current), NOBODY)
    for tokens, voice in spoken:
        if voice != current:
            addressee, current = current, voice
        for token in tokens:
            dialogue.speaker[token] = voice
            dialogue.addressee[token] = addressee


def _turns(document: Document, spans: set[Span]) -> Iterator[tuple[range, Span | None]]:
    labels = [
        (sentence.start, colon - 1)
        for sentence in document.sentences
        for colon in sentence[1 : _LONGEST_TURN_LABEL + 1]
        if document.words[colon] == ":"
        and document.words[colon - 1][:1].isupper()
        and (sentence.start, colon - 1) in spans
    ]
    starts = pairwise([*(start for start, _ in labels), len(document.words)])
    turns = [(range(*bounds), label) for bounds, label in zip(starts, labels, strict=True)]
    # Headings such as "Opening hours:" look the same, but nobody says "I" or "you" after them.
    spoken = sum(
        not _SIGNS_OF_TALK.isdisjoint(document.words[tokens.start : tokens.stop][:_OPENING_OF_TURN])
        for tokens, _ in turns
    )
    if len(turns) > 1 and 2 * spoken >= len(turns):
        yield from turns


def _quotations(words: Sequence[str], spans: Sequence[Span]) -> Iterator[tuple[range, Span | None]]:
    starting_at = {span[0]: span for span in sorted(spans)}
    ending_at = {span[1]: span for span in sorted(spans, reverse=True)}
    quotations = list(_quoted_passages(words))
    gap_start, label = 0, None
    for quotation, following in pairwise([*quotations, range(len(words), len(words))]):
        after = range(quotation.stop, min(following.start, quotation.stop + _LONGEST_ATTRIBUTION))
        before = range(_sentence_start(words, gap_start, quotation.start), quotation.start)
        is_interrupted = before.start == gap_start and len(before) > 0 and label is not None
        found = None
        if words[quotation.stop - 2] != ".":
            found = _attributed_speaker(words, after, starting_at, ending_at)
        if found is None and is_interrupted:
            found = label
        label = found
        if found is None:
            # Failing "she said", the speaker is the subject of the sentence before.
            found = _attributed_speaker(words, before, starting_at, ending_at) or next(
                (starting_at[at] for at in before if at in starting_at), None
            )
        yield quotation, found
        gap_start = quotation.stop


def _quoted_passages(words: Sequence[str]) -> Iterator[range]:
    opening = None
    for at, word in enumerate(words):
        if word not in QUOTATION_MARKS:
            continue
        # A speech of several paragraphs opens each of them, and closes only the last.
        if opening is not None and word not in _OPENING_MARKS:
            if at - opening > _LONGEST_TERM or not words[at - 1].isalnum():
                yield range(opening, at + 1)
            opening = None
        elif opening is None and word not in _CLOSING_MARKS:
            opening = at


def _sentence_start(words: Sequence[str], earliest: int, end: int) -> int:
    start = max(end - 1, earliest)
    while start > earliest and words[start - 1] not in SENTENCE_ENDS:
        start -= 1
    return start


def _attributed_speaker(
    words: Sequence[str], tokens: range, starting_at: dict[int, Span], ending_at: dict[int, Span]
) -> Span | None:
    """Ann, in "Ann said" and in "said Ann"."""
    for at in tokens:
        if words[at] in SENTENCE_ENDS:
            break
        if words[at] in SPEECH_VERBS or (at - tokens.start < 3 and words[at].endswith("ed")):
            subject = ending_at.get(at - 1) or starting_at.get(tokens.start)
            return starting_at.get(at + 1) if at == tokens.start else subject
    return None

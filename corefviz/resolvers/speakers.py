"""Who is speaking to whom: turns such as "Ann: ..." and quotations with "said Ann"."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from corefviz.model import Document, Span
from corefviz.resolvers.english.function_words import QUOTATION_MARKS, SENTENCE_ENDS
from corefviz.resolvers.english.pronouns import PRONOUNS
from corefviz.resolvers.english.spelling import plain
from corefviz.resolvers.english.verbs import SPEECH_VERBS

NARRATOR = 0
READER = 1
NOBODY = -1
_LONGEST_TURN_LABEL = 4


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
    return dialogue


def _mark_passages(spoken: Sequence[tuple[range, int]], dialogue: Dialogue) -> None:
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
    end_of_text = (len(document.words), len(document.words))
    for label, following in pairwise([*labels, end_of_text]):
        yield range(label[0], following[0]), label


def _quotations(words: Sequence[str], spans: Sequence[Span]) -> Iterator[tuple[range, Span | None]]:
    marks = [at for at, word in enumerate(words) if word in QUOTATION_MARKS]
    starting_at = {span[0]: span for span in sorted(spans)}
    gap_start = 0
    for opening, closing in zip(marks[::2], marks[1::2], strict=False):
        label = None
        if words[closing - 1] != "." and not SPEECH_VERBS.isdisjoint(
            words[closing + 1 : closing + 5]
        ):
            label = starting_at.get(closing + 1) or starting_at.get(closing + 2)
        if label is None and gap_start < opening:
            # Failing "she said", the speaker is the subject of the sentence before.
            start = opening - 1
            while start > gap_start and words[start - 1] not in SENTENCE_ENDS:
                start -= 1
            label = next(
                (starting_at[at] for at in range(start, opening) if at in starting_at), None
            )
        yield range(opening, closing + 1), label
        gap_start = closing + 1

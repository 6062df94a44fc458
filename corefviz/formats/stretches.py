"""What the formats share that count characters and have no tokens."""

from corefviz.formats.prose import spell_out
from corefviz.model import CharRange, Document, RawText, Span
from corefviz.model.nodes import pieces_of


def raw_text_of(document: Document) -> RawText:
    """The text as it was typed, or else its words with a sentence on each line."""
    if document.raw:
        return document.raw
    gaps = [" " * is_spaced for is_spaced in document.spaced or [True] * len(document.words)]
    for sentence in document.sentences:
        gaps[sentence.start] = "\n" * bool(sentence.start)
    return spell_out(zip(gaps, document.words, strict=True), after="\n")


def visible_pieces(raw: RawText, span: Span) -> tuple[CharRange, ...]:
    """Without the spaces at their edges. Only a mention with gaps has several, and a blank none."""
    pieces = []
    for (first, _), (last, _) in pieces_of(span):
        start, end = raw.char_range((first, last))
        if (text := raw.text[start:end]).strip():
            pieces.append((end - len(text.lstrip()), start + len(text.rstrip())))
    return tuple(pieces)


def without_own_characters(document: Document) -> set[Span]:
    """The mentions that are blank, or written just as an earlier one is."""
    raw = raw_text_of(document)
    owners = {visible_pieces(raw, span): span for span in reversed(document.mentions)}
    return set(document.mentions) - {span for pieces, span in owners.items() if pieces}

"""Copies whose tokens are each other's, place by place."""

from corefviz.formats.texts.spelling import fold, has_words, is_mask
from corefviz.model import Document


def has_same_tokens(ours: Document, theirs: Document) -> bool:
    if ours.words == theirs.words:
        return True
    if not (has_words(ours) and has_words(theirs)):
        return misfit(ours, theirs, "") is None
    return len(ours.words) == len(theirs.words) and all(
        a == b or fold(a) == fold(b) or _hides(a, b) or _hides(b, a)
        for a, b in zip(ours.words, theirs.words, strict=True)
    )


def _hides(mask: str, word: str) -> bool:
    return is_mask(mask) and not mask.isspace() and not word.isspace()


def misfit(ours: Document, theirs: Document, reference: str) -> str | None:
    """Why a copy without words cannot be matched by position."""
    length, own = len(ours.words), len(theirs.words)
    if theirs.is_open_ended and own > length and not ours.is_open_ended:
        return (
            f"has a mention that ends at token {own - 1}, but only {length} tokens in {reference}"
        )
    if theirs.is_open_ended or own == length or (ours.is_open_ended and own > length):
        return None
    where = f"at token {min(length, own)}, where the shorter ends"
    if len(ours.sentences) > 1 < len(theirs.sentences):
        for number, (a, b) in enumerate(zip(ours.sentences, theirs.sentences, strict=False), 1):
            if len(a) != len(b):
                lengths = f"{len(b)} tokens against {len(a)}"
                where = f"in sentence {number}, from token {a.start}, which has {lengths}"
                break
    return f"has {own} tokens, but {length} in {reference}; they part {where}"

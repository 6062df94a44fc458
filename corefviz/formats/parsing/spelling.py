"""A document's letters, spelled so that every tokeniser's copy of one text gives the same."""

import re
from bisect import bisect_left, bisect_right
from functools import cached_property
from itertools import accumulate, pairwise
from unicodedata import category, normalize

from corefviz.formats.parsing.prose import ESCAPE, UNSPACED
from corefviz.model import CharRange, Document, Span

Copies = dict[int, Document]
"""One document, by the position of each corpus that has it."""

_ESCAPES = {
    **dict(zip(["-LRB-", "-RRB-", "-LSB-", "-RSB-", "-LCB-", "-RCB-"], "()[]{}", strict=True)),
    **{"&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&apos;": "'"},
    **{"\\/": "/", "\\*": "*", '\\"': '"', "/.": ".", "/?": "?", "/-": "-"},
}
_ESCAPES |= {escape.lower(): plain for escape, plain in _ESCAPES.items()}
_ESCAPE = re.compile(ESCAPE)
_PLAIN = str.maketrans(
    dict.fromkeys("`‘’‚‛‹›\u00b4\u02bc", "'")  # noqa: RUF001
    | dict.fromkeys('"“”„‟«»', "''")
    | dict.fromkeys("\u2010\u2011\u2012–−", "-")
    | dict.fromkeys("—\u2015", "--")
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0f\ufeff", "")
    | {"\u2044": "/"}
)
_MASK = re.compile(r"\s*|_+|\[WORD\]|\[UNK\]|<unk>", re.IGNORECASE)
_UNSPACED = re.compile(f"[{UNSPACED}]")
_LONGEST_QUOTE = 60


def fold(word: str) -> str:
    """Without spaces and escapes, and with one form of each accent, quote and dash.

    A review's store counts these letters, so a change here needs a new version of it.
    """
    if word.isascii() and word.isalnum():
        return word
    plain = _ESCAPE.sub(lambda escape: _ESCAPES.get(escape[0], escape[0]), word)
    return "".join(normalize("NFKD", plain.translate(_PLAIN)).translate(_PLAIN).split())


def is_mask(word: str) -> bool:
    return _MASK.fullmatch(word) is not None


def has_words(document: Document) -> bool:
    """Not if they are left out, or hidden for a licence's sake by a mask or by one filler."""
    words = document.words
    is_filler = len(words) > 5 and words[0] == words[-1] and len(set(words)) == 1
    return not is_filler and any(words) and not all(map(is_mask, words))


class Spelling:
    """*Letters* are all that is left of the words when folded, punctuation too."""

    def __init__(self, document: Document, as_written: bool = False) -> None:
        """`as_written` spells `de le` as the `du` that the text has, which both then cover."""
        self.document = document
        forms = {word: fold(word) for word in set(document.words)}
        pieces = [forms[word] for word in document.words]
        self._shared = document.raw.shared if as_written and document.raw else ()
        for token in self._shared:
            assert document.raw
            pieces[token] = ""
            if token - 1 not in self._shared:
                pieces[token - 1] = fold(document.raw.text[slice(*document.raw.offsets[token])])
        self.cased = "".join(pieces)
        self.letters = self.cased.lower().replace("ς", "σ")  # noqa: RUF001
        self.ends = list(accumulate(map(len, pieces)))
        self.starts = [0, *self.ends[:-1]]
        for token in sorted(self._shared):
            self.starts[token] = self.starts[token - 1]

    @cached_property
    def _token_edges(self) -> frozenset[int]:
        return frozenset((0, *self.ends))

    @cached_property
    def sentence_edges(self) -> frozenset[int]:
        return frozenset(self.starts[token] for token in self.document.sentence_starts)

    def is_edge(self, at: int) -> bool:
        """Of a token or, inside one, of a run of letters and digits."""
        if at in self._token_edges:
            return True
        return category(self.letters[at])[0] != "M" and not is_inside_a_word(self.letters, at)

    def runs(self, start: int, end: int) -> list[CharRange]:
        """These letters, split at each edge."""
        inner = filter(self.is_edge, range(start + 1, end))
        return list(pairwise((start, *inner, end))) if start < end else []

    def char_range(self, span: Span) -> CharRange:
        return self.starts[span[0]], self.ends[span[1]]

    def span(self, start: int, end: int) -> Span:
        """The tokens that these letters touch."""
        return bisect_right(self.ends, start), bisect_left(self.starts, end) - 1

    def character(self, token: int, letter: int) -> int | None:
        """Where in the token's word a letter begins, or None if the word cannot be cut there."""
        if token in self._shared or token + 1 in self._shared:
            return None
        return cut_at(self.document.words[token], letter - self.starts[token])

    def quote(self, start: int, end: int) -> str:
        first, last = self.span(start, end)
        return quoted(self.document.text((first, min(last, first + _LONGEST_QUOTE))))

    def sentence(self, letter: int) -> int:
        """Counted from 1."""
        return bisect_right(self.document.sentence_starts, bisect_right(self.ends, letter))


def cut_at(word: str, letters: int) -> int | None:
    """How many characters spell the first so many letters. None inside a character or an escape."""
    whole = fold(word)
    cuts = (at for at in range(1, len(word)) if fold(word[:at]) == whole[:letters])
    return next((at for at in cuts if fold(word[at:]) == whole[letters:]), None)


def is_inside_a_word(text: str, at: int) -> bool:
    return 0 < at < len(text) and _joins(text[at - 1]) and _joins(text[at])


def quoted(text: str) -> str:
    return repr(text if len(text) <= _LONGEST_QUOTE else f"{text[: _LONGEST_QUOTE - 3]}...")


def _joins(letter: str) -> bool:
    return category(letter)[0] in "LMN" and not _UNSPACED.match(letter)


def has_same_tokens(ours: Document, theirs: Document) -> bool:
    if ours.words == theirs.words:
        return True
    if not (has_words(ours) and has_words(theirs)):
        return position_mismatch(ours, theirs, "") is None
    return len(ours.words) == len(theirs.words) and all(
        a == b or fold(a) == fold(b) or _hides(a, b) or _hides(b, a)
        for a, b in zip(ours.words, theirs.words, strict=True)
    )


def _hides(mask: str, word: str) -> bool:
    return is_mask(mask) and not mask.isspace() and not word.isspace()


def position_mismatch(ours: Document, theirs: Document, reference: str) -> str | None:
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

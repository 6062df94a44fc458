"""How CoNLL-U's words were written: the spaces between them, and the tokens that hold several."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from corefviz.formats.conllu.stanza_chains import offsets_in
from corefviz.formats.prose import spaces, spell_out
from corefviz.model import RawText


class Form(NamedTuple):
    text: str
    misc: str


Multiword = Mapping[int, tuple[int, Form]]
"""By its first word: each multiword token's length and form."""


def spacing(words: Sequence[Form], multiword: Multiword) -> tuple[bool, ...]:
    joined = {at + 1 for at, word in enumerate(words) if "SpaceAfter=No" in word.misc}
    for at, (length, whole) in multiword.items():
        if _is_run_together(whole, words[at : at + length]):
            joined.update(range(at + 1, min(at + length, len(words))))
        if "SpaceAfter=No" in whole.misc:
            joined.add(at + length)
    return tuple(at > 0 and at not in joined for at in range(len(words)))


def has_offsets(words: Sequence[Form], multiword: Multiword) -> bool:
    return offsets_in((multiword[0][1] if 0 in multiword else words[0]).misc) is not None


def raw_text(words: Sequence[Form], multiword: Multiword) -> RawText | None:
    """Only where it tells more than the words and their spacing do."""
    is_plain = all(
        _is_run_together(form, words[at : at + n]) for at, (n, form) in multiword.items()
    )
    if is_plain and not has_offsets(words, multiword):
        return None
    return spell_out(_pieces(words, multiword))


def _pieces(words: Sequence[Form], multiword: Multiword) -> Iterator[tuple[str | None, str]]:
    spaced = spacing(words, multiword)
    at = end = 0
    while at < len(words):
        length, whole = multiword.get(at, (1, words[at]))
        parts, offsets = words[at : at + length], offsets_in(whole.misc)
        gap = spaces(end, offsets[0]) if offsets else " " * spaced[at]
        is_apart = _is_run_together(whole, parts)
        yield gap, parts[0].text if is_apart else whole.text
        yield from (("" if is_apart else None, part.text) for part in parts[1:])
        at, end = at + length, offsets[1] if offsets else 0


def _is_run_together(whole: Form, parts: Sequence[Form]) -> bool:
    """As "ferry's" is, and Spanish "del" is not."""
    return whole.text == "".join(part.text for part in parts)

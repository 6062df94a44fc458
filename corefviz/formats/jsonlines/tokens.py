"""The words of a JSON record, and how its numbers count them. Faults are ValueErrors."""

from collections.abc import Mapping
from itertools import accumulate, chain, pairwise
from typing import Any, TypeGuard

from corefviz.formats import limits
from corefviz.formats.span_lists import inclusive_span
from corefviz.model import ROOT, Layers, Span, make_layer

Record = Mapping[str, Any]

WORD_FIELDS = ("cased_words", "sentences", "tokens", "document", "words")
_MARKERS = frozenset({"[CLS]", "[SEP]", "[PAD]", "<s>", "</s>", "<pad>"})
_UNKNOWN_PIECES = frozenset({"[UNK]", "<unk>"})
_BLANKS = ("", "-", "_", "[SPL]")


class Tokens:
    """A record's *pieces* are its words or, with a `subtoken_map`, its wordpieces."""

    def __init__(self, record: Record) -> None:
        self._record = record
        field = next((name for name in WORD_FIELDS if isinstance(record.get(name), list)), None)
        self.has_words = field is not None
        sentences = _sentences(record[field], field) if field else []
        pieces = list(chain.from_iterable(sentences))
        self._piece_count = len(pieces)
        self._word_of: list[int] | None = None
        if record.get("subtoken_map") is None:
            self.words = tuple(pieces)
            starts = list(accumulate(map(len, sentences)))
        else:
            self._join_pieces(pieces)
            # These "sentences" are the model's segments.
            starts = []
        if numbers := self._per_word("sentence_map", int) or self._per_word("sent_id", int):
            starts = [at for at, (a, b) in enumerate(pairwise(numbers), 1) if a != b]
        self.sentence_starts = tuple(start for start in starts if start < len(self.words))

    def span(self, first: int, last: int) -> Span:
        """From pieces to words, both ends included."""
        if not self.has_words:
            return inclusive_span(first, last)
        first, last = inclusive_span(first, last, self._piece_count)
        return (self._word_of[first], self._word_of[last]) if self._word_of else (first, last)

    def pieces(self, span: Span) -> Span:
        """From words to pieces."""
        if self._word_of is None:
            return span
        inside = [pieces for pieces in self._pieces_of[span[0] : span[1] + 1] if pieces]
        return (inside[0][0], inside[-1][-1]) if inside else (-1, -1)

    def layers(self) -> Layers:
        """A field that does not fit the words is not used."""

        def layer(*fields: str) -> tuple[str, ...]:
            found = next(filter(None, (self._per_word(field, str) for field in fields)), ())
            return make_layer(found, _BLANKS)

        heads = [ROOT if at is None else at for at in self._per_word("head", int | None)]
        fits = all(ROOT <= at < len(heads) for at in heads)
        return Layers(
            tags=layer("pos"),
            heads=tuple(heads) if fits else (),
            relations=layer("deprel"),
            speakers=layer("speakers", "speaker"),
        )

    def _join_pieces(self, pieces: list[str]) -> None:
        word_of = self._word_of = _subtoken_map(self._record["subtoken_map"])
        if not self.has_words:
            pieces, self.has_words, self._piece_count = [""] * len(word_of), True, len(word_of)
        if len(word_of) != len(pieces):
            raise ValueError(f"subtoken_map has {len(word_of)} entries for {len(pieces)} pieces")
        self._pieces_of: list[list[int]] = [[] for _ in range(word_of[-1] + 1 if word_of else 0)]
        for at, piece in enumerate(pieces):
            if piece not in _MARKERS:
                self._pieces_of[word_of[at]].append(at)
        whole = self._record.get("tokens")
        if _is_list_of(whole, str) and len(whole) == len(self._pieces_of):
            self.words = tuple(whole)
        else:
            self.words = tuple(_word([pieces[at] for at in own]) for own in self._pieces_of)

    def _per_word(self, field: str, kind: Any) -> list[Any]:
        values = self._record.get(field)
        if _is_list_of(values, list):
            values = list(chain.from_iterable(values))
        if not values or not _is_list_of(values, kind) or len(values) != self._piece_count:
            return []
        if self._word_of is None:
            return values
        # A word without a piece of its own goes with the word before.
        firsts = accumulate((own[0] if own else 0 for own in self._pieces_of), max)
        return [values[at] for at in firsts]


def _is_list_of(value: Any, kind: Any) -> TypeGuard[list[Any]]:
    return isinstance(value, list) and all(issubclass(t, kind) for t in set(map(type, value)))


def _sentences(value: list[Any], field: str) -> list[list[str]]:
    sentences = value if _is_list_of(value, list) else [value]
    if not all(_is_list_of(sentence, str) for sentence in sentences):
        raise ValueError(f"{field} is not a list of words, or of sentences that are such lists")
    if field == "sentences" and sentences is not value and any(" " in text for text in value):
        raise ValueError("each of the sentences must be a list of words")
    return sentences


def _subtoken_map(value: Any) -> list[int]:
    if _is_list_of(value, list):
        value = list(chain.from_iterable(value))
    if not _is_list_of(value, int) or any(a > b for a, b in pairwise([0, *value])):
        raise ValueError("subtoken_map is not a list of word numbers that never falls")
    if value and value[-1] >= min(limits.MOST_TOKENS, 10 * len(value)):
        raise ValueError(f"subtoken_map counts to word {value[-1]}, with {len(value)} pieces")
    return list(map(int, value))


def _word(pieces: list[str]) -> str:
    """Blank if the model's vocabulary lost part of it."""
    if not pieces or not _UNKNOWN_PIECES.isdisjoint(pieces):
        return ""
    return pieces[0].lstrip("▁Ġ") + "".join(piece.removeprefix("##") for piece in pieces[1:])

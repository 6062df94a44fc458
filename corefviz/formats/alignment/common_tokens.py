"""Putting all the copies of a document on one copy's tokens, the *reference's*."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from corefviz.formats.alignment.by_text import is_llm_output
from corefviz.formats.alignment.splitting import MovedNodes, Reach, SplitText, reach_of
from corefviz.formats.alignment.text_comparison import Comparison, compare
from corefviz.formats.parsing.spelling import (
    Copies,
    Spelling,
    cut_at,
    has_same_tokens,
    has_words,
    position_mismatch,
    quoted,
)
from corefviz.model import CorefError, Document, Heads, Note, Original, RawText, Shaped, Span
from corefviz.model.nodes import words_in

_NEARLY_WHOLE = 0.9
_FEWEST_SENTENCES = 3
"""So many sentences of equal lengths show the same tokens, even in another script."""


class CommonText:
    """`copies` all have the same tokens, and `notes` say what that took."""

    def __init__(self, copies: Copies, origins: Sequence[str], key: int) -> None:
        self._given, self._origins, self._key = copies, origins, key
        self._spellings = {at: Spelling(copy) for at, copy in copies.items() if has_words(copy)}
        self._base = self._choose_reference()
        self._reference, self._origin = copies[self._base], origins[self._base]
        self._comparisons: dict[int, Comparison | None] = {}
        self._carried: dict[tuple[int, Span], Reach] = {}
        self.notes: list[Note] = []
        reaches = {position: self._reaches(position) for position in copies}
        text = SplitText(
            replace(self._reference, raw=self._original_text()),
            (reach for each in reaches.values() for entity in each for reach in entity),
        )
        self.copies = {at: self._on(text, at, entities) for at, entities in reaches.items()}

    def _choose_reference(self) -> int:
        """The key, or a copy that no language model retyped, that is whole, and that most share."""
        if self._key in self._spellings:
            return self._key
        key = self._given.get(self._key)
        texts = Counter(spelling.letters for spelling in self._spellings.values())
        longest = max(map(len, texts))

        def merit(position: int) -> tuple[bool, bool, bool, int]:
            copy, letters = self._given[position], self._spellings[position].letters
            fits_key = key is not None and has_same_tokens(copy, key)
            is_whole = len(letters) >= _NEARLY_WHOLE * longest
            return fits_key, not is_llm_output(copy), is_whole, texts[letters]

        return max(self._spellings, key=merit)

    def _comparison(self, position: int) -> Comparison | None:
        """None where the tokens match by position."""
        if position not in self._comparisons:
            copy = self._given[position]
            if has_same_tokens(self._reference, copy):
                self._comparisons[position] = None
            elif position in self._spellings:
                self._comparisons[position] = self._compare(position)
            else:
                self._comparisons[position] = self._comparison(self._copy_with_words(position))
        return self._comparisons[position]

    def _copy_with_words(self, position: int) -> int:
        copy = self._given[position]
        for other in self._spellings:
            if not copy.is_open_ended and has_same_tokens(self._given[other], copy):
                return other
        raise self._error(position, position_mismatch(self._reference, copy, self._origin))

    def _compare(self, position: int) -> Comparison | None:
        ours, theirs, origin = self._reference, self._given[position], self._origin
        best = compare(self._spellings[self._base], self._spellings[position])
        if best.is_same_text:
            for kind, change in best.changes(origin):
                self._note(position, kind, change)
            return best
        own, other = (each.quote(0, len(each.letters)) for each in (best.theirs, best.ours))
        beginnings = f"it begins {own}, and {origin} begins {other}"
        if len(ours.sentences) < _FEWEST_SENTENCES or ours.sentences != theirs.sentences:
            raise self._error(position, f"is another text: {beginnings}")
        self._note(position, "different words", f"is matched by position, though {beginnings}")
        return None

    def _reaches(self, position: int) -> list[list[Reach]]:
        copy, comparison = self._given[position], self._comparison(position)
        if comparison is None:
            if copy.is_open_ended and len({s.document.words for s in self._spellings.values()}) > 1:
                tokens = f"the tokens of {self._origin}"
                self._note(position, "no words", f"has no words, and is taken to count {tokens}")
            return [list(map(reach_of, entity)) for entity in copy.entities]
        # A mention may take in tokens without a letter, such as line breaks, or half of `du`.
        own = {comparison.ours.char_range(span): span for span in self._reference.mentions}
        taken: set[Reach] = set()
        entities: list[list[Reach]] = [[] for _ in copy.entities]
        for entity, spans in zip(entities, copy.entities, strict=True):
            for span in (span for span in spans if not isinstance(span, Shaped)):
                reach = self._carry(position, comparison, span, own)
                if reach in taken:
                    self._lose(position, span, "falls on another")
                elif reach:
                    taken.add(reach)
                    entity.append(reach)
                    self._carried[position, span] = reach
        if self._base == self._key and (inside := sum(bool(a[1] or b[1]) for a, b in taken)):
            tokens = f"a token of {self._origin}, which is split there"
            counted = "1 mention that ends" if inside == 1 else f"{inside:,} mentions that end"
            self._note(position, "split token", f"has {counted} inside {tokens}")
        return entities

    def _carry(
        self, position: int, comparison: Comparison, span: Span, own: dict[Span, Span]
    ) -> Reach | None:
        ours, origin = comparison.ours, self._origin
        carried = comparison.carry(span)
        if carried is None:
            self._lose(position, span, f"is not in {origin}")
            return None
        (start, end), is_exact = carried
        first, last = own.get((start, end)) or ours.span(start, end)
        begins, ends = reach_of((first, last))
        if start > ours.starts[first]:
            cut = ours.character(first, start)
            begins, is_exact = (first, cut or 0), is_exact and bool(cut)
        if end < ours.ends[last]:
            cut = ours.character(last, end)
            ends, is_exact = (last, cut) if cut else ends, is_exact and bool(cut)
        if not is_exact:
            words = ours.quote(start, end)
            self._note_mention(position, span, "moved mention", f"is taken for {words} of {origin}")
        return begins, ends

    def _original_text(self) -> RawText | None:
        """The reference's, or that of a copy which has the same letters and knows the spaces."""
        best = self._reference.raw
        for position, comparison in self._comparisons.items():
            raw = self._given[position].raw
            if raw and (not best or (best.is_rebuilt and not raw.is_rebuilt)):
                best = (_placed_in(raw, comparison) if comparison else raw) or best
        return best

    def _on(self, text: SplitText, position: int, entities: list[list[Reach]]) -> Document:
        copy, common = self._given[position], text.document
        if not text.is_split and self._comparisons[position] is None:
            return replace(copy, raw=common.raw) if len(copy.words) == len(common.words) else copy
        if self._comparisons[position] is None:
            placed = text.carried(copy)
        else:
            plain = [list(map(text.span, entity)) for entity in entities]
            placed = self._with_shaped(text, position, plain)
        return replace(
            placed,
            name=copy.name,
            part=copy.part,
            is_named=copy.is_named,
            sections=placed.sections or (() if copy.is_joined else copy.sections),
            spaced=common.raw.spaced if common.raw else common.spaced,
            original=copy.original and Original(copy.original.format),
        )

    def _with_shaped(self, text: SplitText, position: int, plain: list[list[Span]]) -> Document:
        """Zeros and gaps go word by word, and split no token."""
        copy, comparison = self._given[position], self._comparisons[position]
        assert comparison

        def tokens_of(token: int) -> Span | None:
            # In a file that was cut short, an empty node may depend on a word that never came.
            carried = comparison.carry((token, token)) if token < len(copy.words) else None
            return carried and text.span(reach_of(comparison.ours.span(*carried[0])))

        moved = MovedNodes(tokens_of)
        taken = {span for entity in plain for span in entity}
        places = {
            span: text.span(reach)
            for span in copy.mentions
            if (reach := self._carried.get((position, span)))
        }
        for entity, spans in zip(plain, copy.entities, strict=True):
            for span in spans:
                if not isinstance(span, Shaped):
                    continue
                if (placed := moved.mention(span)) and placed not in taken:
                    taken.add(placed)
                    entity.append(placed)
                    places[span] = placed
                    if not _keeps_its_letters(span, comparison):
                        outcome = f"is taken for whole words of {self._origin}"
                        self._note_mention(position, span, "moved mention", outcome)
                else:
                    self._lose(position, span, "has no place here")
        layers = moved.layers(copy, places, Heads(text.document))
        ids = {places[span]: own for span, own in copy.entity_ids.items() if span in places}
        return replace(text.document.with_entities(plain), mention_layers=layers, entity_ids=ids)

    def _lose(self, position: int, span: Span, cause: str) -> None:
        self._note_mention(position, span, "lost mention", f"{cause}, and is left out")

    def _note_mention(self, position: int, span: Span, kind: str, outcome: str) -> None:
        comparison = self._comparisons[position]
        assert comparison
        theirs = comparison.theirs
        mention = f"{quoted(theirs.document.text(span))} at token {span[0]}"
        self._note(position, kind, f"has the mention {mention}, which {outcome}")

    def _note(self, position: int, kind: str, message: str) -> None:
        label = self._given[position].label
        self.notes.append(Note(kind, self._origins[position], f"document {label} {message}"))

    def _error(self, position: int, message: str | None) -> CorefError:
        label = self._given[position].label
        return CorefError(f"{self._origins[position]}: document {label} {message}")


def _keeps_its_letters(span: Shaped, comparison: Comparison) -> bool:
    ours, pieces = comparison.ours, filter(None, map(words_in, span.pieces))
    carried = (comparison.carry((words[0], words[-1])) for words in pieces)
    return all(own and own[1] and ours.char_range(ours.span(*own[0])) == own[0] for own in carried)


def _placed_in(raw: RawText, comparison: Comparison) -> RawText | None:
    """Our tokens, in their text."""
    ours, theirs = comparison.ours, comparison.theirs
    if comparison.gaps:
        return None

    def offset(token: int, letter: int) -> int | None:
        start, end = raw.offsets[token]
        if letter in (theirs.starts[token], theirs.ends[token]):
            return start if letter == theirs.starts[token] else end
        inside = cut_at(raw.text[start:end], letter - theirs.starts[token])
        return inside and start + inside

    offsets = [(0, 0)]
    for letters in zip(ours.starts, ours.ends, strict=True):
        if letters[0] == letters[1]:
            offsets.append((offsets[-1][1],) * 2)
            continue
        start, end = map(offset, theirs.span(*letters), letters)
        if start is None or end is None:
            return None
        offsets.append((end - len(raw.text[start:end].lstrip()), end))
    return replace(raw, offsets=tuple(offsets[1:]))

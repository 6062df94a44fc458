"""jsonlines, as e2e-coref, SpanBERT, wl-coref and Maverick write it: a record for each document.

Its spans count tokens. A document is written in the record that it came in, or else in one that
e2e-coref reads.
"""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, chain, pairwise
from typing import Any, TypeGuard

from msgspec import Struct, convert
from msgspec.structs import asdict

from corefviz.formats.parsing import limits
from corefviz.formats.parsing.format import Format, InputFile, Sign, Writer
from corefviz.formats.parsing.json_annotation import (
    annotation_fields,
    annotation_of,
    read_annotation,
)
from corefviz.formats.parsing.json_fields import (
    DERIVED_FIELDS,
    ENTITY_FIELDS,
    entity_fields,
    has_exclusive_ends,
    is_prediction,
    no_entities_in,
    with_known_fields,
)
from corefviz.formats.parsing.json_records import (
    Entry,
    Record,
    looks_like_json,
    name_and_part,
    read_records,
)
from corefviz.formats.parsing.mentions import MentionCollector
from corefviz.formats.parsing.prose import find_words
from corefviz.formats.parsing.span_lists import (
    add_pairs,
    inclusive_span,
    numbered_pairs,
    unseen_words,
)
from corefviz.model import ROOT, Document, Layers, Original, Partition, Section, Span, make_layer

WORD_FIELDS = ("cased_words", "sentences", "tokens", "document", "words")
_MARKERS = frozenset({"[CLS]", "[SEP]", "[PAD]", "<s>", "</s>", "<pad>"})
_UNKNOWN_PIECES = frozenset({"[UNK]", "<unk>"})
_BLANKS = ("", "-", "_", "[SPL]")
SOURCES = "source_documents"
"""Our own field, for a text that was joined from several."""


class _Source(Struct):
    name: str
    start: int
    topic: str = ""
    subtopic: str = ""
    part: int = 0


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


_OF_THE_TEXT = re.compile(
    r"text|content|^(doc(ument)?|body|passage|story|sent(ence)?s?|input|raw|data)$", re.IGNORECASE
)


def parse_jsonlines(file: InputFile) -> list[Document]:
    def read(file: InputFile, entry: Entry, name: str) -> Document:
        written = entry.written or json.dumps(entry.record)
        return _document(file, entry, name, Original("jsonlines", lines=(written,)))

    return read_records(file, read, with_known_fields)


def parse_dialect(
    file: InputFile, translate: Callable[[Entry], Iterable[Record]]
) -> list[Document]:
    """`translate` gives a record's documents as jsonlines has them, or raises a ValueError."""

    def translated(given: list[Entry], file: InputFile) -> list[Entry]:
        found = []
        for entry in given:
            name = name_and_part(entry.record)[0] or file.default_name
            with file.repairs.faults_in(name, entry.line):
                found += [Entry(record, entry.line) for record in translate(entry)]
        return with_known_fields(found, file)

    return read_records(file, _document, translated)


def _document(
    file: InputFile, entry: Entry, name: str, original: Original | None = None
) -> Document:
    record = entry.record
    field, gold_field = entity_fields(record)
    if field is None:
        raise no_entities_in(record)
    tokens, text = Tokens(record), record.get("text")
    if not tokens.has_words and record.keys() & {"text", "clusters_strings"}:
        raise ValueError("there is no list of words, so its spans may count letters")
    if not tokens.has_words and (other := _text_field(record)):
        raise ValueError(
            f"no words were found, though {other:.60} seems to hold them; give them as a list "
            "under tokens or, if the spans count characters, as a string under text"
        )

    def mentions_in(field: str, is_annotated: bool) -> MentionCollector:
        mentions, shift = MentionCollector(name, file.repairs), has_exclusive_ends(record, field)
        clusters = [] if record[field] is None else record[field]
        pairs = list(numbered_pairs(clusters, name, file.repairs, entry.line))
        said = read_annotation(entry, field, pairs, file.repairs) if is_annotated else {}
        add_pairs(mentions, pairs, entry.line, lambda a, b: tokens.span(a, b - shift), said)
        return mentions

    mentions = mentions_in(field, True)
    entities = mentions.partition()
    if field == "clusters_token_offsets" and "subtoken_map" not in record:
        _check_strings(record, tokens.words, entities)
    gold = mentions_in(gold_field, False).partition() if gold_field else None
    sections = _sections(record, len(tokens.words)) if tokens.has_words else ()
    return Document(
        name,
        tokens.words if tokens.has_words else unseen_words(entities, gold or ()),
        entities,
        (
            *tokens.sentence_starts,
            *(each.start for each in sections if each.start < len(tokens.words)),
        ),
        layers=tokens.layers(),
        mention_layers=mentions.annotation(),
        gold=gold,
        is_open_ended=not tokens.has_words,
        original=original,
        raw=find_words(text, tokens.words) if isinstance(text, str) else None,
        sections=sections,
        entity_ids=mentions.entity_ids() if isinstance(record[field], dict) else {},
    )


def _sections(record: Record, length: int) -> tuple[Section, ...]:
    given = convert(record.get(SOURCES) or [], list[_Source])
    starts = [each.start for each in given]
    if given and (starts[0] or starts != sorted(starts) or starts[-1] > length):
        raise ValueError(f"the starts in {SOURCES} must rise from 0, within the words")
    return tuple(Section(**asdict(each)) for each in given)


def _text_field(record: Record) -> str | None:
    """One that holds running text, itself or one level down."""
    for name, value in record.items():
        inner = value.items() if isinstance(value, dict) else [(name, value)]
        if any(
            _OF_THE_TEXT.search(n) and isinstance(v, str) and v.count(" ") > 1 for n, v in inner
        ):
            return name
    return None


def _check_strings(record: Record, words: Sequence[str], entities: Partition) -> None:
    """Maverick also spells out its mentions, which shows if the numbers count something else."""
    strings = record.get("clusters_token_text")
    if not (any(words) and isinstance(strings, list)):
        return
    said = {"".join(str(s).split()) for own in strings if isinstance(own, list) for s in own}
    spans = [span for entity in entities for span in entity]
    odd = [(a, b) for a, b in spans if "".join("".join(words[a : b + 1]).split()) not in said]
    if said and 2 * len(odd) > len(spans):
        first, last = odd[0]
        raise ValueError(
            f"[{first}, {last}] is {' '.join(words[first : last + 1])!r:.60}, which "
            "clusters_token_text lacks; spans must count tokens from 0, the last one included"
        )


def jsonlines_lines(documents: Sequence[Document]) -> Iterator[str]:
    records = list(map(_record, documents))
    has_predictions = any(map(is_prediction, records))
    for document, record in zip(documents, records, strict=True):
        for name in _outdated(record):
            del record[name]
        field = entity_fields(record)[0] or "clusters"
        if has_predictions and not is_prediction(record):
            # In such a file, plain clusters would be taken for gold.
            record.pop(field, None)
            field = ENTITY_FIELDS[0]
        tokens, shift = Tokens(record), has_exclusive_ends(record, field)
        pieces = {span: tokens.pieces(span) for span in document.mentions}
        pairs = {span: (a, b + shift) for span, (a, b) in pieces.items() if a >= 0}
        record[field] = [[pairs[s] for s in entity if s in pairs] for entity in document.entities]
        record |= annotation_of(document, field, pairs)
        yield json.dumps(record, ensure_ascii=False)


def jsonlines_losses(document: Document) -> str | None:
    record = _record(document)
    # What these said is in the document, unless it was of no use.
    renewed = annotation_fields(entity_fields(record)[0] or "clusters")
    is_read = document.mention_layers.is_annotated
    filled = [n for n in _outdated(record) if record[n] and not (is_read and n in renewed)]
    return "the fields " + ", ".join(filled) if filled else None


def _outdated(record: dict[str, Any]) -> list[str]:
    kept = entity_fields(record)
    return [name for name in DERIVED_FIELDS + ENTITY_FIELDS if name in record and name not in kept]


def _record(document: Document) -> dict[str, Any]:
    original = document.original_in("jsonlines")
    if original and original.lines:
        return dict(json.loads(original.lines[0]))

    def by_sentence(layer: tuple[str, ...]) -> list[list[str]]:
        return [list(layer[sentence.start : sentence.stop]) for sentence in document.sentences]

    # e2e-coref's key alone would not say where the name ends and the part begins.
    record: dict[str, Any] = {
        "doc_key": f"{document.name}_{document.part}",
        "document_id": document.name,
        "part_id": document.part,
    }
    if not document.is_open_ended:
        record["sentences"] = by_sentence(document.words)
        # e2e-coref cannot do without them.
        speakers = document.layers.speakers or ("",) * len(document.words)
        record["speakers"] = by_sentence(tuple(name or "-" for name in speakers))
    if document.raw and not document.raw.is_rebuilt:
        record["text"] = document.raw.text
    if document.is_joined:
        record[SOURCES] = [section._asdict() for section in document.sections]
    return record


FORMAT = Format(
    name="jsonlines",
    label="jsonlines",
    signs={Sign.OPENING: looks_like_json},
    read=parse_jsonlines,
    writer=Writer(
        (".jsonlines", ".jsonl", ".json"),
        jsonlines_lines,
        cannot_hold=lambda _: set(),
        outdates=jsonlines_losses,
    ),
    has_fields=True,
)

"""Reading jsonlines as e2e-coref, SpanBERT, wl-coref and Maverick write it: a record a document."""

import json
import re
from collections.abc import Callable, Iterable, Sequence

from corefviz.formats.fields import (
    entity_fields,
    has_exclusive_ends,
    no_entities_in,
    with_known_fields,
)
from corefviz.formats.format import InputFile
from corefviz.formats.jsonlines.tokens import Tokens
from corefviz.formats.prose import find_words
from corefviz.formats.records import Entry, Record, entries, faults_in, read_entries
from corefviz.formats.span_lists import collect_spans, unseen_words
from corefviz.model import Document, Original, Partition

_OF_THE_TEXT = re.compile(
    r"text|content|^(doc(ument)?|body|passage|story|sent(ence)?s?|input|raw|data)$", re.IGNORECASE
)


def parse_jsonlines(file: InputFile) -> list[Document]:
    def read(entry: Entry, name: str) -> Document:
        written = entry.written or json.dumps(entry.record)
        return _document(entry, name, file, Original("jsonlines", lines=(written,)))

    found = list(entries(file.text, file.repairs.source))
    return read_entries(file, with_known_fields(found, file), read)


def parse_dialect(
    file: InputFile, translate: Callable[[Entry], Iterable[Record]]
) -> list[Document]:
    """`translate` gives a record's documents as jsonlines has them, or raises a ValueError."""
    found = []
    for entry in entries(file.text, file.repairs.source):
        with faults_in(entry, file):
            found += [Entry(record, entry.line) for record in translate(entry)]
    found = with_known_fields(found, file)
    return read_entries(file, found, lambda entry, name: _document(entry, name, file, None))


def _document(entry: Entry, name: str, file: InputFile, original: Original | None) -> Document:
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

    def entities_in(field: str) -> Partition:
        shift = has_exclusive_ends(record, field)
        clusters = [] if record[field] is None else record[field]
        return collect_spans(
            clusters, name, file.repairs, entry.line, lambda a, b: tokens.span(a, b - shift)
        )

    entities = entities_in(field)
    if field == "clusters_token_offsets" and "subtoken_map" not in record:
        _check_strings(record, tokens.words, entities)
    gold = entities_in(gold_field) if gold_field else None
    return Document(
        name,
        tokens.words if tokens.has_words else unseen_words(entities, gold or ()),
        entities,
        tokens.sentence_starts,
        layers=tokens.layers(),
        gold=gold,
        is_open_ended=not tokens.has_words,
        original=original,
        raw=find_words(text, tokens.words) if isinstance(text, str) else None,
    )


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

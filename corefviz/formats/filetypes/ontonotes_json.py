"""OntoNotes as Hugging Face serves it: a record holds all the parts of a document."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from msgspec import Struct, convert

from corefviz.formats.filetypes.jsonlines import parse_dialect
from corefviz.formats.parsing.format import Format, Sign
from corefviz.formats.parsing.json_fields import looks_like_entities
from corefviz.formats.parsing.json_records import Entry, Record, first_record_shows


class _Sentence(Struct):
    words: list[str]
    coref_spans: list[tuple[int | str | None, int, int]]
    """The entity, and the first and last token within the sentence."""
    part_id: int = 0
    speaker: str | None = None


class _Record(Struct):
    sentences: list[_Sentence]
    document_id: str = ""


def _translate(entry: Entry) -> Iterator[Record]:
    whole = convert(entry.record, _Record)
    others = {name: value for name, value in entry.record.items() if looks_like_entities(value)}
    parts = [(part, list(own)) for part, own in groupby(whole.sentences, lambda s: s.part_id)]
    if others and len(parts) > 1:
        raise ValueError(f"{next(iter(others))} does not say which of the parts it counts in")
    for part, sentences in parts:
        entities, start = defaultdict(list), 0
        for sentence in sentences:
            for entity, first, last in sentence.coref_spans:
                if not 0 <= first <= last < len(sentence.words):
                    raise ValueError(f"the mention {[entity, first, last]} is not in its sentence")
                entities[str(entity)].append([start + first, start + last])
            start += len(sentence.words)
        yield others | {
            "document_id": whole.document_id,
            "part_id": part,
            "sentences": [sentence.words for sentence in sentences],
            "speakers": [[each.speaker or "-"] * len(each.words) for each in sentences],
            "clusters": entities,
        }


FORMAT = Format(
    name="ontonotes-json",
    label="OntoNotes JSON",
    signs={
        Sign.DIALECT: first_record_shows(
            "coref_spans", lambda r: r["sentences"][0]["words"] is not None
        )
    },
    read=lambda file: parse_dialect(file, _translate),
)

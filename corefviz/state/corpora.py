"""The inputs of a saved state, to and from their records. A text is stored once for all."""

from collections.abc import Sequence
from dataclasses import replace

from msgspec.structs import asdict

from corefviz.formats.parsing import limits
from corefviz.formats.registry import READABLE_LABELS
from corefviz.model import CorefError, Corpus, Document, Layers, Note, RawText, check_choice
from corefviz.model.document import Original
from corefviz.state.file import placed
from corefviz.state.given_model import GivenModel
from corefviz.state.inputs import Input, Inputs
from corefviz.state.mentions import mentions_record, plain_entities, with_mentions
from corefviz.state.schema import (
    SavedState,
    StoredDocument,
    StoredInput,
    StoredLayers,
    StoredModel,
    StoredNote,
    StoredRawText,
    StoredText,
)


class InputWriter:
    def __init__(self) -> None:
        self.texts: list[StoredText] = []
        self._numbers: dict[tuple[object, ...], int] = {}

    def records(self, inputs: Inputs) -> list[StoredInput]:
        places = {item.identity: place for place, item in enumerate(inputs.items)}
        return [
            StoredInput(
                name=item.name,
                is_system=item.is_system,
                is_key=item is inputs.key,
                resolved_from=places.get(item.resolved_from),
                is_given_mentions=item.is_given_mentions,
                source=item.corpus.source,
                files=dict(item.corpus.files),
                repairs=[StoredNote(**vars(note)) for note in item.corpus.repairs],
                documents=list(map(self._document, item.corpus)),
                is_doubtful=item.is_doubtful,
                resolver=item.resolver,
            )
            for item in inputs.items
        ]

    def _document(self, document: Document) -> StoredDocument:
        text = document.words, document.sentence_starts, document.spaced
        number = self._numbers.setdefault((*text, document.layers, document.raw), len(self.texts))
        if number == len(self.texts):
            raw = StoredRawText(**vars(document.raw)) if document.raw else None
            self.texts.append(StoredText(*text, StoredLayers(**vars(document.layers)), raw))
        return StoredDocument(
            document.name,
            document.part,
            number,
            plain_entities(document),
            document.gold,
            document.is_open_ended,
            document.format,
            document.is_named,
            mentions_record(document),
        )


def read_lists(state: SavedState) -> tuple[Inputs, list[Inputs]]:
    """The Data tab's, and each collection's."""
    texts = [_text(number, record) for number, record in enumerate(state.texts)]
    return _with_model(_inputs(state.inputs, texts, "inputs"), state.model), [
        _with_model(_inputs(each.inputs, texts, f"collections[{number}].inputs"), each.model)
        for number, each in enumerate(state.collections)
    ]


def model_record(model: GivenModel | None) -> StoredModel | None:
    return StoredModel(model.source, model.text) if model else None


def _with_model(inputs: Inputs, record: StoredModel | None) -> Inputs:
    return replace(inputs, model=GivenModel.parse(record.text, record.source)) if record else inputs


def _text(number: int, record: StoredText) -> Document:
    length, layers = len(record.words), asdict(record.layers)
    with placed(f"texts[{number}]"):
        for name, values in (layers | {"spaced": record.spaced}).items():
            if values and len(values) != length:
                raise CorefError(f"it has {length} words but {len(values)} values in {name}")
        if max([0, *record.sentence_starts, *(head + 1 for head in record.layers.heads)]) > length:
            raise CorefError(f"a sentence start or a head lies past its {length} words")
        raw = RawText(**asdict(record.raw)) if record.raw else None
        if raw and [a <= b <= len(raw.text) for a, b in raw.offsets] != [True] * length:
            raise CorefError(f"the offsets do not place its {length} words in its text")
    starts, spaced = record.sentence_starts, record.spaced or None
    return Document(
        "", record.words, sentence_starts=starts, spaced=spaced, layers=Layers(**layers), raw=raw
    )


def _inputs(records: Sequence[StoredInput], texts: Sequence[Document], place: str) -> Inputs:
    if sum(record.is_key for record in records) > 1:
        raise CorefError(f"{place}: more than one is the key")
    items: list[Input] = []
    for number, record in enumerate(records):
        with placed(f"{place}[{number}]"):
            if any(record.name == other.name for other in items):
                raise CorefError(f"another input is named {record.name} already")
            if (record.resolved_from or 0) >= len(records):
                raise CorefError(f"resolved_from names no input; there are {len(records)}")
            corpus = Corpus(
                record.name,
                tuple(_document(each, texts) for each in record.documents),
                record.source,
                repairs=tuple(Note(**asdict(note)) for note in record.repairs),
                files=record.files,
            )
        roles = {name: getattr(record, name) for name in ("is_given_mentions", "is_doubtful")}
        items.append(Input(corpus, record.is_system, resolver=record.resolver, **roles))
    pairs = list(zip(items, records, strict=True))
    linked = (
        item
        if record.resolved_from is None
        else replace(item, resolved_from=items[record.resolved_from].identity)
        for item, record in pairs
    )
    return Inputs(tuple(linked), next((item.identity for item, r in pairs if r.is_key), None))


def _document(record: StoredDocument, texts: Sequence[Document]) -> Document:
    if record.text >= len(texts):
        raise CorefError(f"document {record.name}: there is no text {record.text}")
    if record.format is not None:
        check_choice(f"the format of document {record.name}", record.format, tuple(READABLE_LABELS))
    document = replace(
        texts[record.text],
        name=record.name,
        part=record.part,
        is_open_ended=record.is_open_ended,
        is_named=record.is_named,
        original=Original(record.format) if record.format else None,
    )
    document = with_mentions(document, record.entities, record.mentions)
    _check_limits(document, "entities")
    if record.gold is None:
        return document
    as_key = document.with_entities(record.gold)
    _check_limits(as_key, "gold")
    return replace(document, gold=as_key.entities)


def _check_limits(document: Document, field: str) -> None:
    mentions = document.mentions
    limits.check_mention_count(len(mentions), field, document.label)
    limits.check_depth(limits.deepest(mentions)[0], field, document.label)

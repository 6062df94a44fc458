"""Inputs and answers, to and from their records in a saved state."""

import operator
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, starmap
from typing import Any

from msgspec.structs import asdict, astuple

from corefviz.annotation.answer_log import AnswerLog
from corefviz.annotation.answers import Answer, Author, Question, StoreEntry
from corefviz.annotation.rows import ReviewRows, edit_record, read_edit, texts_of
from corefviz.formats.alignment import Alignment
from corefviz.formats.parsing import limits
from corefviz.formats.registry import READABLE_LABELS
from corefviz.model import (
    ROOT,
    CorefError,
    Corpus,
    Document,
    EmptyNode,
    Layers,
    MentionLayers,
    Note,
    RawText,
    Relation,
    Section,
    Shaped,
    Span,
    check_choice,
)
from corefviz.model.document import Original
from corefviz.model.nodes import mention_of
from corefviz.state.file import placed
from corefviz.state.given_model import GivenModel
from corefviz.state.inputs import Input, Inputs
from corefviz.state.schema import (
    Entities,
    SavedState,
    StoredAnnotation,
    StoredAnswer,
    StoredCollection,
    StoredDocument,
    StoredEmptyNode,
    StoredInput,
    StoredLayers,
    StoredMentions,
    StoredModel,
    StoredNote,
    StoredRawText,
    StoredText,
)


class InputWriter:
    """A text is stored once, however many inputs have it."""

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
                annotator=item.corpus.annotator,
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
            _plain_entities(document),
            document.gold,
            document.is_open_ended,
            document.format,
            document.is_named,
            _mentions_record(document),
            tuple(map(tuple, document.sections)),  # type: ignore[arg-type]
            tuple(
                document.entity_ids.get(own[0], "")
                for own in document.entities
                if document.entity_ids
            ),
        )


def read_lists(state: SavedState) -> tuple[Inputs, list[Inputs]]:
    """The Data tab's, and each collection's."""
    texts = [_text(number, record) for number, record in enumerate(state.texts)]
    return _inputs(state, texts, "inputs"), [
        _inputs(each, texts, f"collections[{number}].inputs")
        for number, each in enumerate(state.collections)
    ]


def model_record(model: GivenModel | None) -> StoredModel | None:
    return StoredModel(model.source, model.text) if model else None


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


def _inputs(saved: SavedState | StoredCollection, texts: Sequence[Document], place: str) -> Inputs:
    records = saved.inputs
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
                annotator=record.annotator,
            )
        roles = {name: getattr(record, name) for name in ("is_given_mentions", "is_doubtful")}
        items.append(Input(corpus, record.is_system, resolver=record.resolver, **roles))
    key = None
    for number, record in enumerate(records):
        if record.is_key:
            key = items[number].identity
        if record.resolved_from is not None:
            origin = items[record.resolved_from].identity
            items[number] = replace(items[number], resolved_from=origin)
    model = GivenModel.parse(saved.model.text, saved.model.source) if saved.model else None
    return Inputs(tuple(items), key, model, saved.scope)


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
    document = _with_mentions(document, record.entities, record.mentions)
    _check_limits(document, "entities")
    starts = [start for _, start, *_ in record.sections]
    if starts and (starts[0] or starts != sorted(starts) or starts[-1] > len(document.words)):
        raise CorefError(f"document {record.name}: its sections do not lie within its text")
    named = zip(document.entities, record.entity_ids, strict=False)
    document = replace(
        document,
        sections=tuple(starmap(Section, record.sections)),
        entity_ids={span: own for entity, own in named if own for span in entity},
    )
    if record.gold is None:
        return document
    as_key = document.with_entities(record.gold)
    _check_limits(as_key, "gold")
    return replace(document, gold=as_key.entities)


def _check_limits(document: Document, field: str) -> None:
    mentions = document.mentions
    limits.check_mention_count(len(mentions), field, document.label)
    limits.check_depth(limits.deepest(mentions)[0], field, document.label)


def _plain_entities(document: Document) -> Entities:
    if not document.shaped_mentions:
        return document.entities
    return tuple(tuple((first, last) for first, last in entity) for entity in document.entities)


def _mentions_record(document: Document) -> StoredMentions | None:
    layers, spans = document.mention_layers, list(chain(*document.entities))
    if layers == MentionLayers() and not document.shaped_mentions:
        return None
    empty = sorted((layers.empty_nodes or {}).items())
    return StoredMentions(
        [span.pieces if isinstance(span, Shaped) else None for span in spans],
        list(map(layers.heads.get, spans)),
        [layers.types.get(span, "") for span in spans],
        None if layers.empty_nodes is None else [StoredEmptyNode(n, **vars(e)) for n, e in empty],
        _annotation_records(layers, spans),
        [layers.ids.get(span, "") for span in spans if layers.ids],
    )


def _annotation_records(layers: MentionLayers, spans: list[Span]) -> list[StoredAnnotation]:
    numbers = {span: number for number, span in enumerate(spans)}
    records = (
        StoredAnnotation(
            number,
            layers.names.get(span, ""),
            layers.comments.get(span, ""),
            dict(layers.attributes.get(span, {})),
            tuple((k, numbers[to]) for k, to in layers.relations.get(span, ()) if to in numbers),
        )
        for span, number in numbers.items()
    )
    return [record for record in records if any(astuple(record)[1:])]


def _with_mentions(text: Document, entities: Entities, record: StoredMentions | None) -> Document:
    if record is None:
        return replace(text, entities=entities)
    plain, stored = list(chain(*entities)), record.empty_nodes or ()
    if {len(record.pieces), len(record.heads), len(record.types)} != {len(plain)}:
        raise CorefError(f"document {text.label}: mentions must tell of {len(plain)} of them")
    empty = {each.node: EmptyNode(each.dependencies, each.columns) for each in stored}
    pieces = list(chain(*filter(None, record.pieces)))
    nodes = [*empty, *filter(None, record.heads), *chain(*pieces)]
    is_sound = all(ROOT < n[0] < len(text.words) and (not n[1] or n in empty) for n in nodes)
    if not is_sound or any(end < start for start, end in pieces):
        raise CorefError(
            f"document {text.label}: a head or a piece of a mention is not in its text"
        )
    spans = [
        mention_of(own) if own else span for span, own in zip(plain, record.pieces, strict=True)
    ]
    said = record.annotation
    if any(n >= len(spans) for s in said for n in (s.mention, *(to for _, to in s.relations))):
        raise CorefError(f"document {text.label}: its annotation counts past its last mention")
    layers = MentionLayers(
        {span: head for span, head in zip(spans, record.heads, strict=True) if head},
        {span: kind for span, kind in zip(spans, record.types, strict=True) if kind},
        None if record.empty_nodes is None else empty,
        {spans[each.mention]: each.name for each in said if each.name},
        {spans[each.mention]: each.comment for each in said if each.comment},
        {spans[each.mention]: each.attributes for each in said if each.attributes},
        {
            spans[each.mention]: tuple(Relation(kind, spans[to]) for kind, to in each.relations)
            for each in said
            if each.relations
        },
        {span: own for span, own in zip(spans, record.ids, strict=False) if own},
    )
    in_turn = iter(spans)
    shaped = tuple(tuple(next(in_turn) for _ in entity) for entity in entities)
    return replace(text, entities=shaped, mention_layers=layers)


def answer_record(answer: Answer) -> StoredAnswer:
    edit = answer.edit and edit_record(answer.edit, list)
    author = tuple(answer.author) if answer.author and any(answer.author) else None
    fields: dict[str, Any] = vars(answer.question) | vars(answer) | {"edit": edit, "author": author}
    return StoredAnswer(*(fields[name] for name in StoredAnswer.__struct_fields__))


def read_answers(records: Iterable[StoredAnswer], alignment: Alignment) -> tuple[Answer, ...]:
    """They pass the checks of a store."""
    if not (records := list(records)):
        return ()
    rows = ReviewRows(texts_of(alignment))
    answers = tuple(_read_answer(record, rows.texts) for record in records)
    for number, answer in enumerate(answers, 1):
        rows.checked(number, StoreEntry.of(answer))
    if chain := AnswerLog.of(answers).contradiction:
        raise CorefError(f"answers {', '.join(map(str, chain))} contradict each other")
    return answers


def _read_answer(record: StoredAnswer, texts: Corpus) -> Answer:
    def span_of(ends: list[int]) -> Span:
        first, last = map(operator.index, ends)
        if not 0 <= first <= last < len(texts[record.document].words):
            raise ValueError(ends)
        return first, last

    try:
        edit = None if record.edit is None else read_edit(record.edit, span_of)
    except (LookupError, TypeError, ValueError):
        raise CorefError(f"an edit of {record.document} makes no sense") from None
    question = Question(record.document, record.mention, record.offered)
    said = record.kind, record.chosen, record.rejected, record.also, record.boundary
    return Answer(question, *said, edit, record.author and Author(*record.author))

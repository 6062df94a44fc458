"""The inputs of a saved state, to and from their records. A text is stored once for all."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from corefviz.formats import limits
from corefviz.formats.alignment import Alignment, align
from corefviz.model import CorefError, Corpus, Document, Layers, Note
from corefviz.model.document import Original

Record = dict[str, Any]


@dataclass(frozen=True)
class SavedInput:
    corpus: Corpus
    is_system: bool
    is_key: bool
    resolved_from: int | None
    """For an output of our resolvers, the place in the list of the key that they ran on."""
    is_given_mentions: bool


def align_inputs(inputs: Sequence[SavedInput]) -> Alignment:
    key = next((each.corpus for each in inputs if each.is_key), None)
    return align([each.corpus for each in inputs if each.is_system], key)


@contextmanager
def placed(place: str) -> Iterator[None]:
    try:
        yield
    except CorefError as error:
        raise CorefError(f"{place}: {error}") from None


def as_tuples(record: Record) -> Record:
    return {name: tuple(v) if isinstance(v, list) else v for name, v in record.items()}


class InputWriter:
    def __init__(self) -> None:
        self.texts: list[Record] = []
        self._numbers: dict[tuple[object, ...], int] = {}

    def records(self, inputs: Sequence[SavedInput]) -> list[Record]:
        return [
            {
                "name": each.corpus.name,
                **{role: value for role, value in vars(each).items() if role != "corpus"},
                "source": each.corpus.source,
                "files": dict(each.corpus.files),
                "repairs": list(map(vars, each.corpus.repairs)),
                "documents": list(map(self._document, each.corpus)),
            }
            for each in inputs
        ]

    def _document(self, document: Document) -> Record:
        text = {name: getattr(document, name) for name in ("words", "sentence_starts", "spaced")}
        number = self._numbers.setdefault((*text.values(), document.layers), len(self.texts))
        if number == len(self.texts):
            self.texts.append(text | {"layers": vars(document.layers)})
        return {
            "name": document.name,
            "part": document.part,
            "text": number,
            "entities": document.entities,
            "gold": document.gold,
            "is_open_ended": document.is_open_ended,
            "format": document.original and document.original.format,
        }


def read_texts(records: Sequence[Record]) -> list[Document]:
    texts = []
    for number, record in enumerate(records):
        length, layers = len(record["words"]), record["layers"]
        with placed(f"texts[{number}]"):
            for name, values in (layers | {"spaced": record["spaced"]}).items():
                if values and len(values) != length:
                    raise CorefError(f"it has {length} words but {len(values)} values in {name}")
            furthest = max([0, *record["sentence_starts"], *(h + 1 for h in layers["heads"])])
            if furthest > length:
                raise CorefError(f"a sentence start or a head lies past its {length} words")
        spaced = tuple(record["spaced"] or ()) or None
        fields: Record = record | {"spaced": spaced, "layers": Layers(**as_tuples(layers))}
        texts.append(Document("", **fields))
    return texts


def read_inputs(
    records: Sequence[Record], texts: Sequence[Document], place: str
) -> tuple[SavedInput, ...]:
    if sum(record["is_key"] for record in records) > 1:
        raise CorefError(f"{place}: more than one is the key")
    inputs: list[SavedInput] = []
    for number, record in enumerate(records):
        with placed(f"{place}[{number}]"):
            if any(record["name"] == other.corpus.name for other in inputs):
                raise CorefError(f"another input is named {record['name']} already")
            if (record["resolved_from"] or 0) >= len(records):
                raise CorefError(f"resolved_from names no input; there are {len(records)}")
            corpus = Corpus(
                record["name"],
                tuple(_document(each, texts) for each in record["documents"]),
                record["source"],
                repairs=tuple(Note(**note) for note in record["repairs"]),
                files=as_tuples(record["files"]),
            )
        roles = (record[r] for r in ("is_system", "is_key", "resolved_from", "is_given_mentions"))
        inputs.append(SavedInput(corpus, *roles))
    return tuple(inputs)


def _document(record: Record, texts: Sequence[Document]) -> Document:
    name, gold = record["name"], record["gold"]
    if record["text"] >= len(texts):
        raise CorefError(f"document {name}: there is no text {record['text']}")
    document = replace(
        texts[record["text"]],
        **{field: record[field] for field in ("name", "part", "entities", "is_open_ended")},
        original=record["format"] and Original(record["format"]),
    )
    _check_limits(document, "entities")
    if gold is None:
        return document
    as_key = document.with_entities(gold)
    _check_limits(as_key, "gold")
    return replace(document, gold=as_key.entities)


def _check_limits(document: Document, field: str) -> None:
    mentions = document.mentions
    limits.check_mention_count(len(mentions), field, document.label)
    limits.check_depth(limits.deepest(mentions)[0], field, document.label)

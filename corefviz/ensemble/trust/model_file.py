"""A fitted ensemble as JSON. Version 1 fixes the weights' order and meaning, and these types."""

import json
from typing import Annotated, Literal

import msgspec
import numpy as np

from corefviz.ensemble.entities import Floats
from corefviz.ensemble.trust.adapting import SMALL_KEY
from corefviz.ensemble.trust.antecedents import LINKS
from corefviz.ensemble.trust.choices import WORD_COLUMNS, Layout
from corefviz.ensemble.trust.model import Model
from corefviz.ensemble.trust.saved import SavedModel
from corefviz.ensemble.trust.spans import SPANS
from corefviz.model import CorefError

FORMAT, VERSION = "corefviz model", 1

_Number = Annotated[float, msgspec.Meta(ge=-1e6, le=1e6)]
_Place = Annotated[int, msgspec.Meta(ge=0)]
_Some = msgspec.Meta(min_length=1)


class _Part(msgspec.Struct, forbid_unknown_fields=True):
    pass


class _Weights(_Part):
    votes: list[list[_Number]]
    """A row for each voter."""
    context: list[_Number]
    word_columns: list[Annotated[int, msgspec.Meta(ge=0, lt=WORD_COLUMNS)]]
    words: list[_Number]


class _Fitted(_Part):
    voters: Annotated[list[str], _Some]
    link_cut: _Number
    mention_cut: _Number
    spans: _Weights
    links: _Weights
    key_mentions: _Place = 0
    estimated: "_Fitted | None" = None


class _ModelFile(_Part):
    format: str
    version: int
    systems: Annotated[list[str], _Some]
    singletons: Literal["keep", "drop"]
    threshold: float
    new_documents: Annotated[list[tuple[list[str], _Place]], _Some]
    """The systems that have a document, and the number of its model."""
    key_documents: list[tuple[int, Annotated[list[tuple[_Place, _Place]], _Some]]]
    """A checksum, and the first token and the number of each of the document's models."""
    models: list[_Fitted]


def format_model(saved: SavedModel) -> str:
    numbers: dict[Model, int] = {}

    def number(model: Model) -> int:
        return numbers.setdefault(model, len(numbers))

    def stored(model: Model) -> _Fitted:
        weights = _stored(SPANS, model.span_weights), _stored(LINKS, model.link_weights)
        voters = [saved.names[k] for k in model.voters]
        estimated = stored(model.estimated) if model.estimated else None
        return _Fitted(
            voters, model.link_cut, model.mention_cut, *weights, model.key_mentions, estimated
        )

    new = [(sorted(saved.names[k] for k in own), number(m)) for own, m in saved.for_new.items()]
    keyed = [(n, [(start, number(m)) for start, m in own]) for n, own in saved.for_keyed.items()]
    settings = saved.singletons, saved.threshold
    whole = _ModelFile(
        FORMAT, VERSION, list(saved.names), *settings, new, keyed, list(map(stored, numbers))
    )
    fields = msgspec.to_builtins(whole).items()
    lines = (f'"{name}": {json.dumps(value, separators=(",", ":"))}' for name, value in fields)
    return "{\n" + ",\n".join(lines) + "\n}\n"


def parse_model(text: str, source: str) -> SavedModel:
    try:
        record = json.loads(text)
    except (ValueError, RecursionError) as error:
        place = f", line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise CorefError(
            f"{source}{place}: this is no model, or one that is damaged or cut short"
        ) from error
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise CorefError(f'{source}: this is no model of corefviz, whose "format" is "{FORMAT}"')
    if record.get("version", VERSION) != VERSION:
        raise CorefError(
            f"{source}: this model has version {record['version']!r}, and this corefviz reads "
            f"only version {VERSION}"
        )
    try:
        return _restored(msgspec.convert(record, _ModelFile), source)
    except (msgspec.ValidationError, ValueError) as error:
        raise CorefError(f"{source}: the model is damaged ({error}); fit it again") from error


def _restored(stored: _ModelFile, source: str) -> SavedModel:
    names = tuple(stored.systems)

    def systems(own: list[str]) -> tuple[int, ...]:
        _require(
            len(set(own)) == len(own) and set(own) <= set(names), "a system is unknown or repeated"
        )
        return tuple(map(names.index, own))

    def model(number: int) -> Model:
        _require(number < len(models), f"it lacks model {number}")
        return models[number]

    def restored(each: _Fitted) -> Model:
        if each.estimated:
            fits = each.estimated.voters == each.voters and 0 < each.key_mentions < SMALL_KEY
            _require(fits, "an estimate does not fit its model")
        return Model(
            systems(each.voters),
            _weights(SPANS, each.spans, len(each.voters)),
            _weights(LINKS, each.links, len(each.voters)),
            each.link_cut,
            each.mention_cut,
            restored(each.estimated) if each.estimated else None,
            each.key_mentions,
        )

    models = list(map(restored, stored.models))
    _require(bool(np.isfinite(stored.threshold)), "its threshold is no number")
    for _, stretches in stored.key_documents:
        starts = [start for start, _ in stretches]
        _require(starts == sorted({0, *starts}), "a document's stretches are out of order")
    return SavedModel(
        tuple(names[k] for k in systems(stored.systems)),
        stored.singletons,
        stored.threshold,
        {frozenset(systems(own)): model(number) for own, number in stored.new_documents},
        {n: [(start, model(number)) for start, number in own] for n, own in stored.key_documents},
        source,
    )


def _stored(layout: Layout, weights: Floats) -> _Weights:
    votes, context, words = layout.split(weights)
    columns = np.flatnonzero(words)
    return _Weights(votes.tolist(), context.tolist(), columns.tolist(), words[columns].tolist())


def _weights(layout: Layout, stored: _Weights, voters: int) -> Floats:
    sizes = [*map(len, stored.votes), len(stored.context), len(stored.words)]
    expected = [*[layout.votes] * voters, layout.context + 1, len(stored.word_columns)]
    _require(sizes == expected, "it has too few or too many weights")
    weights = layout.joined(np.array(stored.votes), np.array(stored.context))
    weights[-WORD_COLUMNS:][stored.word_columns] = stored.words
    return weights


def _require(holds: bool, fault: str) -> None:
    if not holds:
        raise ValueError(fault)

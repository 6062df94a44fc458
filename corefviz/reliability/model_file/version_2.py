"""The file of a saved model of version 2, which is the one that is written."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

import msgspec
import numpy as np

from corefviz.reliability.model_file.saved import (
    FORMAT,
    SOME,
    KeyDocuments,
    Number,
    SavedModel,
    Stored,
    digest_of,
    require,
)
from corefviz.reliability.weights import (
    JOIN_CONTEXT,
    JOIN_VOTES,
    MENTION_CONTEXT,
    MENTION_VOTES,
    Model,
    Sparse,
    Weights,
)

FEATURES = {
    "mentions": (
        {"links it", "has it alone", "lacks it", "lacks it, excused"}
        | {"has a longer rival", "has a shorter rival"},
        {"constant", "alone", "entity size", "length", "short word", "name", "repeated"}
        | {"rare singletons", "disputed length", "overlooked"},
    ),
    "joins": (
        {"links them", "keeps them apart", "lacks one"},
        {"the same short words", "the same words", "other words"}
        | {"a chain of pronouns", "other names", "nesting"},
    ),
}
"""The names of each regression's votes and context in such a file. They never change."""

_Weight = Annotated[float, msgspec.Meta(ge=0, le=1e12)]


class _Weights(Stored):
    votes: dict[str, list[_Weight]]
    """By kind, a weight for each system."""
    context: dict[str, Number]
    words: dict[Annotated[int, msgspec.Meta(ge=0, lt=2**14)], Number]


class _Model(Stored):
    mentions: _Weights
    joins: _Weights
    smallest_entity: Annotated[int, msgspec.Meta(ge=1)]
    lead: str | None


class _File(Stored):
    format: str
    version: int
    systems: Annotated[list[str], SOME]
    singletons: Literal["keep", "drop"]
    threshold: float
    key_documents: KeyDocuments
    models: Annotated[list[_Model], SOME]
    """The first was fitted on the whole key."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Version2(SavedModel):
    models: Sequence[Model]
    """The first was fitted on the whole key. Their systems are in the order of `names`."""

    @classmethod
    def read(cls, record: object, source: str) -> "Version2":
        stored = msgspec.convert(record, _File, str_keys=True)
        saved = cls(
            names=tuple(stored.systems),
            singletons=stored.singletons,
            threshold=stored.threshold,
            key_documents=stored.key_documents,
            source=source,
            models=[_restored(model, stored.systems) for model in stored.models],
        )
        saved.check(len(saved.models))
        return saved

    def stored(self) -> Stored:
        models = [_stored(model, self.names) for model in self.models]
        settings = self.singletons, self.threshold
        return _File(FORMAT, 2, list(self.names), *settings, self.key_documents, models)

    @property
    def digest(self) -> str:
        return model_digest(self.models[0], self.names)


def model_digest(model: Model, names: Sequence[str]) -> str:
    """A short hash of the weights, which is the same for any order of the systems."""
    order = sorted(range(len(names)), key=names.__getitem__)
    return digest_of(_stored(model.of_systems(order), sorted(names)))


def _stored(model: Model, names: Sequence[str]) -> _Model:
    def stored(weights: Weights, votes: Sequence[str], context: Sequence[str]) -> _Weights:
        return _Weights(
            dict(zip(votes, weights.votes.T.tolist(), strict=True)),
            dict(zip(context, (weights.context + 0.0).tolist(), strict=True)),
            weights.words,
        )

    return _Model(
        stored(model.mentions, MENTION_VOTES, MENTION_CONTEXT),
        stored(model.joins, JOIN_VOTES, JOIN_CONTEXT),
        model.smallest_entity,
        None if model.lead is None else names[model.lead],
    )


def _restored(stored: _Model, names: Sequence[str]) -> Model:
    def restored(own: _Weights, votes: Sequence[str], context: Sequence[str]) -> Weights:
        by_kind = np.array([own.votes[kind] for kind in votes])
        words: dict[Sparse, float] = dict(own.words.items())
        return Weights(by_kind.T, np.array([own.context[name] for name in context]), words)

    require(stored.lead in (None, *names), "a system is unknown or repeated")
    for regression, features in FEATURES.items():
        weights = getattr(stored, regression)
        are_named = (weights.votes.keys(), weights.context.keys()) == features
        are_whole = all(len(row) == len(names) for row in weights.votes.values())
        require(are_named and are_whole, "it has too few or too many weights")
    return Model(
        restored(stored.mentions, MENTION_VOTES, MENTION_CONTEXT),
        restored(stored.joins, JOIN_VOTES, JOIN_CONTEXT),
        smallest_entity=stored.smallest_entity,
        lead=None if stored.lead is None else names.index(stored.lead),
    )

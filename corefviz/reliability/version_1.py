"""The file of a saved model of version 1. It is frozen, like the features in `version_1_links`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

import msgspec

from corefviz.formats.alignment import AlignedDocument
from corefviz.reliability.corpus import present_in
from corefviz.reliability.saved import (
    SOME,
    KeyDocuments,
    Number,
    Place,
    SavedModel,
    Sections,
    Stored,
    WeightRow,
    checksum,
    digest_of,
    require,
)

_RIVALS = [
    f"a {size} span with the same {end}"
    for end in ("end", "start")
    for size in ("shorter", "longer")
]
_SPAN_VOTES = (
    *("has it", "links it"),
    *(f"has {rival} {how}" for how in ("instead", "as well") for rival in _RIVALS),
)
_SPAN_CONTEXT = (
    *("constant", "1 word", "2 words", "3 to 5 words", "6 to 11 words", "12 words or more"),
    *("short word", "name", "repeated"),
)
_LINK_VOTES = ("links them", "keeps them apart", "steps between", "refers back", "takes it as new")
_LINK_CONTEXT = (
    *("constant", "distance", "overlap", "earlier is a mention", "later is a mention"),
    *("one short word", "one short word, distance", "the earlier is short"),
    *("two short words", "two short words, distance", "the same short word"),
    *("no short word", "the same words", "the same last word", "two names", "the same name"),
    *("shared words, of the shorter", "shared words, of both"),
)


class OldWeights(Stored):
    votes: list[list[Number]]
    """A row for each voter."""
    context: list[Number]
    word_columns: list[Annotated[int, msgspec.Meta(ge=0, lt=2**14)]]
    words: list[Number]


class OldModel(Stored):
    voters: Annotated[list[str], SOME]
    link_cut: Number
    mention_cut: Number
    spans: OldWeights
    links: OldWeights
    key_mentions: Place = 0
    estimated: "OldModel | None" = None
    """What a small key's model was fitted from. Only the model itself is applied."""


class _File(Stored):
    format: str
    version: int
    systems: Annotated[list[str], SOME]
    singletons: Literal["keep", "drop"]
    threshold: float
    new_documents: Annotated[list[tuple[list[str], Place]], SOME]
    """The systems that have a document, and the number of its model."""
    key_documents: KeyDocuments
    models: list[OldModel]


@dataclass(frozen=True, eq=False, kw_only=True)
class Version1(SavedModel):
    file: _File

    @classmethod
    def read(cls, record: object, source: str) -> "Version1":
        file = msgspec.convert(record, _File)
        saved = cls(
            names=tuple(file.systems),
            singletons=file.singletons,
            threshold=file.threshold,
            key_documents=file.key_documents,
            source=source,
            file=file,
        )
        saved.check(len(file.models))
        for _, number in file.new_documents:
            require(number < len(file.models), f"it lacks model {number}")
        for own in (*(own for own, _ in file.new_documents), *(m.voters for m in file.models)):
            is_known = len(set(own)) == len(own) and set(own) <= set(file.systems)
            require(is_known, "a system is unknown or repeated")
        for model in file.models:
            for _, weights, votes, context in _parts(model):
                sizes = [*map(len, weights.votes), len(weights.context), len(weights.words)]
                wanted = [
                    *[len(votes)] * len(model.voters),
                    len(context),
                    len(weights.word_columns),
                ]
                require(sizes == wanted, "it has too few or too many weights")
        return saved

    def stored(self) -> Stored:
        return self.file

    @property
    def digest(self) -> str:
        return digest_of([self.file.models[number] for _, number in self.file.new_documents])

    def weight_rows(self) -> Iterator[WeightRow]:
        model = self.file.models[self.file.new_documents[0][1]]
        for decision, weights, votes, context in _parts(model):
            for voter, row in zip(model.voters, weights.votes, strict=True):
                yield from ((decision, voter, *each) for each in zip(votes, row, strict=True))
            words = (f"word {column}" for column in weights.word_columns)
            named = zip((*context, *words), (*weights.context, *weights.words), strict=True)
            yield from ((decision, "", *each) for each in named)

    def sections(self, document: AlignedDocument, names: Sequence[str]) -> Sections:
        """Empty if it has no model for the systems that have the document."""
        present = {names[k] for k in present_in(document, names)}
        for_new = [(0, number) for own, number in self.file.new_documents if set(own) == present]
        return dict(self.key_documents).get(checksum(document, names), for_new[:1])

    def notes(self, documents: Sequence[AlignedDocument], names: Sequence[str]) -> list[str]:
        self.check_names(names)
        unfitted = [d for d in documents if any(d.present) and not self.sections(d, names)]
        return [
            f"{self.source} was not fitted on just the systems that have {unfitted[0].labels[0]}, "
            f"so such documents ({len(unfitted):,}) are merged as by the auto method"
            for _ in unfitted[:1]
        ]


def _parts(model: OldModel) -> list[tuple[str, OldWeights, Sequence[str], Sequence[str]]]:
    return [
        ("mention", model.spans, _SPAN_VOTES, _SPAN_CONTEXT),
        ("link", model.links, _LINK_VOTES, _LINK_CONTEXT),
    ]

"""What a person is to label, and where the answers go."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from corefviz.active.strategies import LABELLING_DEFAULT, LABELLING_STRATEGIES
from corefviz.annotation.rows import LabelRows
from corefviz.annotation.store import Store
from corefviz.model import CorefError, Corpus, check_choice


@dataclass(frozen=True)
class Assignment:
    texts: Corpus
    """Its grouping is forgotten at once: each mention becomes an entity of its own."""
    path: Path
    """That of the store."""
    key: Corpus | None = None
    """Other documents, on which to score what has been learned."""
    strategy: str = LABELLING_DEFAULT.name

    def __post_init__(self) -> None:
        check_choice("strategy", self.strategy, tuple(LABELLING_STRATEGIES))
        if not any(document.entities for document in self.texts):
            raise CorefError(
                f"{self.texts.origin}: no mention is marked in it, so there is nothing to label"
            )
        if self.key is not None and not any(document.entities for document in self.key):
            raise CorefError(f"{self.key.origin}: the test key has no mentions")
        ungrouped = (
            t.unannotated().with_entities([span] for span in t.mentions) for t in self.texts
        )
        object.__setattr__(self, "texts", replace(self.texts, documents=tuple(ungrouped)))

    @cached_property
    def store(self) -> Store:
        return Store(self.path, LabelRows(self.texts))

    @cached_property
    def notes(self) -> tuple[str, ...]:
        if self.key is None:
            return self.texts.notes
        labelled = {text.words for text in self.texts}
        shared = sum(document.words in labelled for document in self.key)
        warning = (
            f"{self.key.origin}: {shared} of the test key's documents are being labelled too, "
            "so the scores are too high"
        )
        return tuple(dict.fromkeys([*self.texts.notes, *self.key.notes, *[warning] * bool(shared)]))

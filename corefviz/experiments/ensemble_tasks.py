"""What a worker process does for a comparison: merge some documents, and score them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations

from corefviz.ensemble.corpus import Ensemble
from corefviz.ensemble.registry import PAPERS_METHOD
from corefviz.experiments.ensemble_plan import Recipe, Systems, method_recipes, thresholds_of
from corefviz.formats.alignment import AlignedDocument, Alignment
from corefviz.metrics.scores import count_document, score_counts
from corefviz.metrics.significance import DocumentCounts
from corefviz.model import CorefError, Document, Original, Partition, Singletons


@dataclass(frozen=True)
class Response:
    """To one document."""

    counts: DocumentCounts
    entities: Partition = ()
    """Kept only where mistakes are looked for."""


Sweep = dict[float, Response]
"""By threshold."""
PairCounts = dict[frozenset[int], DocumentCounts]


@dataclass(frozen=True)
class DocumentTask:
    number: int
    recipe: Recipe | None
    """Without one, score the systems against each other."""
    documents: tuple[int, ...]


@dataclass(frozen=True)
class Done:
    task: DocumentTask
    sweeps: Sequence[Sweep] = ()
    pairs: Sequence[PairCounts] = ()
    refusal: str = ""


def mela_of(responses: Sequence[Response]) -> float:
    return score_counts([response.counts for response in responses], "mela").f1


class Worker:
    def __init__(
        self,
        alignment: Alignment,
        documents: list[AlignedDocument],
        ranked: Systems,
        singletons: Singletons,
    ) -> None:
        # The files themselves would be most of what a worker is sent.
        light = {id(document): _without_lines(document) for document in alignment.documents}
        self._alignment = replace(alignment, documents=tuple(light.values()), corpora=())
        self._documents = [light[id(document)] for document in documents]
        self._ranked, self._singletons = ranked, singletons
        self._ensembles: dict[Recipe, Ensemble] = {}

    def step(self, task: DocumentTask) -> tuple[Done, None]:
        documents = [self._documents[number] for number in task.documents]
        if task.recipe is None:
            return Done(task, pairs=[self._pairs(each.systems) for each in documents]), None
        try:
            return Done(task, [self._sweep(task.recipe, each) for each in documents]), None
        except CorefError as error:
            # The paper's tables cannot do without its method.
            if task.recipe.method == PAPERS_METHOD:
                raise
            return Done(task, refusal=str(error)), None

    def _pairs(self, systems: Sequence[Partition]) -> PairCounts:
        """MELA is symmetric, as long as the same system is the key in every document."""
        return {
            frozenset((a, b)): count_document(systems[a], systems[b], self._singletons, ["mela"])
            for a, b in combinations(self._ranked, 2)
        }

    def _sweep(self, recipe: Recipe, document: AlignedDocument) -> Sweep:
        if recipe not in self._ensembles:
            settings = recipe.settings(self._singletons)
            self._ensembles[recipe] = Ensemble(self._alignment, settings, recipe.systems)

        is_method = recipe in method_recipes(self._ranked)

        @cache
        def respond(entities: Partition) -> Response:
            response = score_response(document, entities, self._singletons)
            return response if is_method else Response(response.counts)

        thresholds = thresholds_of(recipe, self._ranked)
        outcomes = self._ensembles[recipe].outcomes(document, thresholds)
        return {t: respond(o.entities) for t, o in zip(thresholds, outcomes, strict=True)}


def _without_lines(document: AlignedDocument) -> AlignedDocument:
    """Its copies also share one tuple of words."""

    def light(copy: Document) -> Document:
        words = document.text.words if copy.words == document.text.words else copy.words
        return replace(copy, words=words, original=copy.original and Original(copy.original.format))

    return replace(document, copies=tuple(copy and light(copy) for copy in document.copies))


def score_response(
    document: AlignedDocument, entities: Partition, singletons: Singletons
) -> Response:
    return Response(count_document(document.key or (), entities, singletons, ["mela"]), entities)

"""The systems under review, as `auto` weighs them and as answers do. Neither has a key."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

from corefviz.ensemble.settings import require_ensemble
from corefviz.ensemble.trace import system_entities
from corefviz.ensemble.trust.estimate import Estimate
from corefviz.ensemble.trust.evidence import Voters
from corefviz.ensemble.trust.explanation import trust_in
from corefviz.ensemble.trust.model import NO_SINGLETONS, Model
from corefviz.ensemble.trust.weighing import evidence_of, shared_by, voters_on
from corefviz.formats.alignment import AlignedDocument, Alignment
from corefviz.labelling.ledger import Ledger
from corefviz.model import (
    Corpus,
    Partition,
    Shaped,
    Singletons,
    Span,
    apply_singleton_policy,
    entity_numbers,
)
from corefviz.reviewing.document import ReviewedDocument
from corefviz.reviewing.fates import Fates
from corefviz.reviewing.learning import following, learn
from corefviz.reviewing.scheme import Selection, followed, selections
from corefviz.reviewing.selective import SelectiveDocument
from corefviz.reviewing.singletons import SingletonTest

Reviewed = ReviewedDocument | SelectiveDocument


def plain(spans: Iterable[Span]) -> list[Span]:
    """A question and a store give a mention by its two ends, so they pass by zeros and gaps."""
    return [span for span in spans if not isinstance(span, Shaped)]


class Outputs:
    """The systems' outputs on one document. No answer changes their boundary variants."""

    def __init__(self, document: AlignedDocument, start: Model) -> None:
        self.document, self.evidence = document, evidence_of(document)
        self.prepared = spans, mentions, _ = self.evidence.prepare(start.voters, start.span_weights)
        self.mentions = plain(spans.spans[place] for place in mentions.places.tolist())
        """Those that can be asked about."""
        self.variants = {spans.spans[v]: spans.spans[kept] for v, kept in mentions.variants.items()}

    @cached_property
    def entity_of(self) -> list[dict[Span, int]]:
        """By system."""
        return list(map(entity_numbers, self.document.systems))

    @cached_property
    def entity_with_variants(self) -> list[dict[Span, int]]:
        return system_entities(self.document.systems, self.variants)

    @cached_property
    def spans(self) -> list[Span]:
        """Those that any system found, sorted."""
        return sorted(set().union(*self.entity_of))

    @cached_property
    def antecedents(self) -> list[dict[Span, Span]]:
        """By system: each plain mention's nearest."""
        united = (
            [plain(sorted({self.variants.get(s, s) for s in entity})) for entity in system]
            for system in self.document.systems
        )
        return [{b: a for entity in system for a, b in pairwise(entity)} for system in united]


class Committee:
    """Documents that the same systems have share a model, which starts as `auto`'s."""

    def __init__(self, alignment: Alignment, systems: Sequence[int] | None = None) -> None:
        chosen = range(len(alignment.system_names)) if systems is None else systems
        self.names = tuple(alignment.system_names[k] for k in chosen)
        require_ensemble(self.names)
        everything = (replace(d.with_systems(chosen), key=None) for d in alignment.documents)
        documents = [document for document in everything if any(document.present)]
        self.voters = {d.labels[0]: voters_on(d, self.names) for d in documents}
        """By label, in the order of the documents."""
        self.starts = {
            own: Estimate(list(map(evidence_of, shared_by(documents, own))), own).model()
            for own in set(self.voters.values())
        }
        self.outputs = {
            d.labels[0]: Outputs(d, self.starts[self.voters[d.labels[0]]]) for d in documents
        }
        self.selections: dict[Voters, list[Selection]] = {}
        self.singleton_tests: dict[Voters, SingletonTest] = {}
        for own, start in sorted(self.starts.items()):
            shared = [d for d in documents if self.voters[d.labels[0]] == own]
            spans = {d.labels[0]: self.outputs[d.labels[0]].prepared.spans for d in shared}
            self.selections[own] = list(selections(shared, own))
            self.singleton_tests[own] = SingletonTest(start, spans)


class ReviewedCorpus:
    """The ensemble after some answers. It depends on them alone, and not on their order."""

    def __init__(self, committee: Committee, ledger: Ledger) -> None:
        self.committee, self.ledger = committee, ledger
        self._documents: dict[str, Reviewed] = {}
        self._followed: dict[str, tuple[Selection, float]] = {}
        self._models = {}
        self.drops_singletons = False
        """Because the answers show that they are not wanted."""
        for systems, start in committee.starts.items():
            if selection := followed(committee.selections[systems], ledger):
                odds = selection.odds_of_a_split(ledger)
                self._followed |= dict.fromkeys(selection.parts, (selection, odds))
                self._models[systems] = following(replace(start, voters=(selection.lead,)), 0)
                continue
            labels = (label for label, own in committee.voters.items() if own == systems)
            prepared = {label: committee.outputs[label].prepared for label in labels}
            model = learn(start, prepared, ledger.inferences)
            if committee.singleton_tests[systems].rules_out(ledger):
                model, self.drops_singletons = replace(model, mention_cut=NO_SINGLETONS), True
            self._models[systems] = model

    def __getitem__(self, label: str) -> Reviewed:
        if label not in self._documents:
            self._documents[label] = self._reviewed(label)
        return self._documents[label]

    @property
    def leads(self) -> set[int]:
        """The systems that are followed because the person, like them, marks only some entities."""
        return {selection.lead for selection, _ in self._followed.values()}

    def entities(self, singletons: Singletons) -> Mapping[str, Partition]:
        """By label, in the order of the documents."""
        labels = self.committee.outputs
        return {label: apply_singleton_policy(self[label].entities, singletons) for label in labels}

    @property
    def trust(self) -> list[tuple[float, float]]:
        """Each system's weights on links and on mentions, in the model of the most documents."""
        [(systems, _)] = Counter(self.committee.voters.values()).most_common(1)
        return trust_in(self._models[systems], len(self.committee.names))

    def _reviewed(self, label: str) -> Reviewed:
        outputs, known = self.committee.outputs[label], self.ledger.about(label)
        model = self._models[self.committee.voters[label]]
        if label in self._followed:
            selection, odds = self._followed[label]
            fates = Fates(selection.parts[label], known, odds)
            return SelectiveDocument(fates, selection.mean_size, outputs.evidence, model, known)
        return ReviewedDocument(outputs.prepared.spans, model, known)


def texts_of(alignment: Alignment) -> Corpus:
    """The documents that a review's store is about, by their labels."""
    found = (document for document in alignment.documents if any(document.present))
    bare = (replace(d.text.with_entities(()), name=d.labels[0], part=0) for d in found)
    return Corpus("review", tuple(bare))

"""The learned ensemble, which gives each document a model that never saw its gold."""

from collections.abc import Iterable, Iterator, Sequence

from corefviz.ensemble.ballots import tally_in_trace
from corefviz.ensemble.combiner import Combiner, Description, Tally
from corefviz.ensemble.corpus import make_folds
from corefviz.ensemble.learned.explanation import DOUBTFUL, VARIANT, explain
from corefviz.ensemble.learned.model import Model, Training
from corefviz.ensemble.learned.spans import Evidence
from corefviz.ensemble.reasons import EFFECTS, expected_sign, sign, stance
from corefviz.ensemble.settings import MergeSettings
from corefviz.ensemble.trace import Merge, Trace, Vote
from corefviz.formats.alignment import AlignedDocument
from corefviz.model import CorefError, Entity, entity_numbers

_LEAST_COMPLETE_SHARE = 1 / 3


class Learned(Combiner):
    """Fits each model when a document first needs it."""

    def __init__(
        self, documents: Sequence[AlignedDocument], names: Sequence[str], settings: MergeSettings
    ) -> None:
        super().__init__(documents, names, settings)
        known = sorted(
            (d for d in documents if d.key is not None and any(d.present)),
            key=lambda d: d.labels[0],
        )
        if len(known) == 1:
            raise CorefError(
                "the learned method needs a key of at least two documents, as it never learns "
                f"from the document that it merges; this key has only {known[0].labels[0]}"
            )
        labels = [document.labels[0] for document in known]
        self._known = known
        self.folds = dict(zip(labels, make_folds(labels), strict=True))
        self._evidence = {d.labels[0]: Evidence(d.text.words, d.systems) for d in known}
        self._models: dict[tuple[int | None, tuple[bool, ...]], Model] = {}

    def trace(self, document: AlignedDocument) -> Trace:
        label = document.labels[0]
        wanted = self.folds.get(label), document.present
        if wanted not in self._models:
            self._models[wanted] = self._fit(*wanted)
        evidence = self._evidence.get(label) or Evidence(document.text.words, document.systems)
        return explain(self._models[wanted], evidence, self.names, self.settings)

    @staticmethod
    def describe(settings: MergeSettings) -> Description:
        return Description(
            introduction=(
                "Each mention's likeliest link is made, the surest first. These weights, in "
                "log-odds, come from the key's other documents.",
            ),
            rules=(VARIANT, *[DOUBTFUL] * (settings.singletons == "keep")),
            totals="graded",
            prior="words, distance, rival links and the cut-off",
            threshold="A link is made if its log-odds beat the learned cut-off by more than this",
            exhausted="Each mention's likeliest link has been made.",
            no_candidate="neither is the other's likeliest link",
        )

    @staticmethod
    def tally(trace: Trace, step: int, left: Entity, right: Entity) -> Tally:
        return tally_in_trace(trace, step, left, right)

    @staticmethod
    def reasons(trace: Trace, merges: Iterable[Merge]) -> Iterator[list[str]]:
        """The model also hears whether a system gives the later mention any antecedent."""
        exact, entities = list(map(entity_numbers, trace.systems)), trace.system_entities()
        kept = trace.clean_up.variants
        firsts = [[min(kept.get(m, m) for m in e) for e in system] for system in trace.systems]

        def reason(merge: Merge, k: int) -> str:
            (left, right), own = merge.named_by, entities[k]
            one, other, later = own.get(left), own.get(right), max(left, right)
            links = one is not None and one == other
            vote = Vote(merge.votes[k].value, 0, links, one is not None, other is not None)
            words, actual = stance(vote, merge), sign(vote.value)
            if links and not (left in exact[k] and right in exact[k]):
                words += " with other boundaries"
            if actual == expected_sign(vote):
                return words
            if not actual:
                return f"{words}, but its word {EFFECTS[0]} here"
            if links or later not in own:
                return f"{words}, but the key taught that such a link {EFFECTS[actual]}"
            quote = "{left}" if later == left else "{right}"
            if firsts[k][own[later]] < later:
                return f"{words}, but says that {quote} refers back, which {EFFECTS[actual]}"
            return f"{words} and takes {quote} as new; the key taught that this {EFFECTS[actual]}"

        return ([reason(merge, k) for k in range(len(exact))] for merge in merges)

    def _fit(self, held_out: int | None, present: tuple[bool, ...]) -> Model:
        """A system that lacks the document is left out, or its silence would count as a no."""
        # By name, so that sums round the same way for any order of the systems.
        by_name = sorted(range(len(present)), key=self.names.__getitem__)
        systems = [k for k in by_name if present[k]] or by_name
        usable = [
            d
            for d in self._known
            if self.folds[d.labels[0]] != held_out and any(d.present[k] for k in systems)
        ]
        # So is its silence in training, unless that leaves too little to learn from.
        complete = [d for d in usable if all(d.present[k] for k in systems)]
        is_enough = len(complete) >= _LEAST_COMPLETE_SHARE * len(usable)
        examples = [
            (self._evidence[d.labels[0]], d.key or ()) for d in (complete if is_enough else usable)
        ]
        return Training(examples, systems, self.settings.singletons).fit()

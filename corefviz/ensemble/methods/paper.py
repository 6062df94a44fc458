"""Collaborative partitioning: each system votes by how a merge changes a metric against it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from corefviz.ensemble.ballots import stances, tally_of
from corefviz.ensemble.cleanup import Rule
from corefviz.ensemble.collaborate import merge_partitions, trace_merges
from corefviz.ensemble.combiner import BEST_FIRST, Combiner, Description, Tally
from corefviz.ensemble.methods import KEYLESS_METHOD
from corefviz.ensemble.reasons import EFFECTS, stance
from corefviz.ensemble.settings import NO_CHANGE, MergeSettings, in_full
from corefviz.ensemble.trace import Merge, Outcome, Trace, Vote, join
from corefviz.ensemble.waiting import cause_of_wait
from corefviz.formats.alignment import AlignedDocument
from corefviz.metrics.scores import METRIC_LABELS, score_corpus
from corefviz.model import CorefError, Document, Entity, Partition

_LONE = Rule(
    "lone",
    "mentions that only one system found",
    "Only mentions that several systems found stay.",
    "only in {finder}",
)
_LONE_UNLESS_PAIRED = replace(
    _LONE,
    explanation="Such a mention stays only if its own system links it to exactly one mention that "
    "several systems found.",
    reason="only in {finder}, which links it to {partners} that others found",
)
_NESTED = Rule(
    "nested",
    "nested mentions in one entity",
    "The one that most systems found stays, or the shorter on a tie.",
    "gives way to {instead}",
)


class CollaborativePartitioning(Combiner):
    def trace(self, document: AlignedDocument) -> Trace:
        with _naming(document.text):
            return trace_merges(document.systems, self.names, self.settings_for(document))

    def outcomes(self, document: AlignedDocument, thresholds: Sequence[float]) -> list[Outcome]:
        with _naming(document.text):
            return merge_partitions(document.systems, self.settings_for(document), thresholds)

    def warnings(self, document: AlignedDocument) -> list[str]:
        cause = cause_of_wait(document.systems, self.settings)
        remedy = f"the {KEYLESS_METHOD} method is quicker"
        return [f"document {document.text.label} may take minutes: {cause}; {remedy}"] * bool(cause)

    def settings_for(self, document: AlignedDocument) -> MergeSettings:
        """A system that lacks the document cannot second a mention."""
        return self.settings if sum(document.present) > 1 else replace(self.settings, lone="keep")

    @staticmethod
    def describe(settings: MergeSettings) -> Description:
        metric, is_continuous = METRIC_LABELS[settings.metric], settings.is_continuous
        votes = "Weighted votes" if len(set(settings.weights or ())) > 1 else settings.entry.label
        rule = (
            f"Its vote is the change in {metric} against its own output, as a fraction of 1."
            if is_continuous
            else f"It votes +{in_full(settings.up)} if the merge raises {metric} against its own "
            f"output and {in_full(settings.down, '−')} if that falls, and abstains if it lacks one "
            "of the two."
        )
        lone = {"paper": [_LONE_UNLESS_PAIRED], "remove": [_LONE], "keep": []}[settings.lone]
        return Description(
            title=f"{votes} by {metric}{' (continuous)' * is_continuous}",
            introduction=(
                f"Each system votes on every merge of two entities that some system links. {rule}",
                BEST_FIRST,
            ),
            rules=(*lone, *[_NESTED] * (settings.nested != "keep")),
            totals="changes" if is_continuous else "counts",
            metric=metric,
        )

    @staticmethod
    def tally(trace: Trace, step: int, left: Entity, right: Entity) -> Tally:
        scored_after = _scored_after(trace, step, left, right)
        changes = _changes(trace, scored_after, left, right)
        weights = trace.settings.weights_for(len(changes))
        ballots = zip(stances(trace, left, right), changes, weights, strict=True)
        values = [_cast(trace.settings, own, change) * w + 0.0 for own, change, w in ballots]
        counted = tally_of(trace, left, right, values)
        votes = (replace(v, change=c) for v, c in zip(counted.merge.votes, changes, strict=True))
        merge = replace(counted.merge, votes=tuple(votes), scored_after=scored_after)
        return replace(counted, merge=merge)

    @staticmethod
    def reasons(trace: Trace, merges: Iterable[Merge]) -> Iterator[list[str]]:
        return ([_reason(vote, merge) for vote in merge.votes] for merge in merges)

    @staticmethod
    def thresholds_to_tune(voters: int) -> tuple[float, ...]:
        """From one that stops only a unanimous no, to one that passes only a unanimous yes."""
        votes = MergeSettings()
        return tuple(range(int(votes.down * voters), int(votes.up * voters)))


def _cast(settings: MergeSettings, own: Vote, change: float) -> float:
    if settings.is_continuous:
        return change
    if not (change and own.has_left and own.has_right):
        return 0.0
    return settings.up if change > 0 else settings.down


def _reason(vote: Vote, merge: Merge) -> str:
    """A vote follows the metric, which can go against what the system itself says of the pair."""
    value, has_both = vote.value, vote.has_left and vote.has_right
    if vote.links and value > NO_CHANGE:
        return "links them, so the merge agrees with it"
    words = stance(vote, merge)
    if abs(value) <= NO_CHANGE:
        if not has_both:
            return f"{words}, so it abstains"
        if vote.change:
            return f"{words}, which {EFFECTS[0]}"
        return f"{words}, but the merge leaves the score as it is"
    if not has_both:
        return f"{words}, but the score {'rises' if value > 0 else 'falls'} all the same"
    if vote.links:
        return "links some of their mentions, but on balance the merge departs from it"
    if value < 0:
        return "keeps them apart, so the merge departs from it"
    return "keeps them apart, yet CEAF-e rewards having one entity fewer"


@contextmanager
def _naming(document: Document) -> Iterator[None]:
    """The search sees only partitions, so its refusals lack the document's name."""
    try:
        yield
    except CorefError as error:
        raise CorefError(f"document {document.label}: {error}") from error


def _scored_after(trace: Trace, step: int, left: Entity, right: Entity) -> int:
    if trace.settings.votes != "cached":
        return step
    grown = (n for n, m in enumerate(trace.merges[:step], 1) if m.left in (left[0], right[0]))
    return max(grown, default=0)


def _changes(trace: Trace, step: int, left: Entity, right: Entity) -> list[float]:
    made = [(merge.left, merge.right) for merge in trace.merges[:step]]
    before, after = (join(trace.mentions, made + more) for more in ([], [(left[0], right[0])]))
    changes = (
        _similarity(after, system, trace.settings) - _similarity(before, system, trace.settings)
        for system in trace.systems
    )
    return [change if abs(change) > NO_CHANGE else 0.0 for change in changes]


def _similarity(partition: Partition, system: Partition, settings: MergeSettings) -> float:
    """With the paper's dummy twin beside each mention."""
    key, response = (
        tuple((*entity, *((~first, last) for first, last in entity)) for entity in side)
        for side in (system, partition)
    )
    return score_corpus([(key, response)], "keep", [settings.metric])[settings.metric].f1

"""Collaborative partitioning: each system votes by how a merge changes a metric against it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import chain, filterfalse, product
from math import inf

from corefviz.ensemble.cleanup import CleanUp, Removal, Rule, always
from corefviz.ensemble.combiner import (
    BEST_FIRST,
    Combiner,
    Description,
    Tally,
    rules_in_force,
    stances,
    tally_of,
)
from corefviz.ensemble.reasons import EFFECTS, stance
from corefviz.ensemble.registry import KEYLESS_METHOD
from corefviz.ensemble.search import Search
from corefviz.ensemble.settings import NO_CHANGE, MergeSettings, in_full
from corefviz.ensemble.trace import Merge, Outcome, Step, Trace, Vote, outcomes_of, partitions_after
from corefviz.formats.alignment import AlignedDocument
from corefviz.metrics.scores import METRIC_LABELS, score_corpus
from corefviz.model import CorefError, Document, Entity, Partition, Shaped, Span, lies_within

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

# A search with so many takes some ten seconds, and so gets a warning.
_MANY_CACHED_VOTES = 2e7
_MANY_REPEATED_VOTES = 3e9
_MANY_KINDS = {"ceafe": 15_000, "mela": 60_000}


class CollaborativePartitioning(Combiner):
    def trace(self, document: AlignedDocument) -> Trace:
        with _errors_naming(document.text):
            return trace_merges(document.systems, self.names, self.settings_for(document))

    def outcomes(self, document: AlignedDocument, thresholds: Sequence[float]) -> list[Outcome]:
        with _errors_naming(document.text):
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
        votes = [
            replace(own, value=_vote_value(trace.settings, own, change) * w + 0.0, change=change)
            for own, change, w in zip(stances(trace, left, right), changes, weights, strict=True)
        ]
        counted = tally_of(trace, left, right, [vote.value for vote in votes])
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


def possible_votes(settings: MergeSettings) -> Iterator[tuple[Vote, str]]:
    """Each binary vote that a system can cast, with its reason. A change is only a sign."""
    either = False, True
    for links, has_left, has_right, change in product(either, either, either, (-1, 0, 1)):
        own = Vote(0.0, change, links, has_left, has_right)
        vote = replace(own, value=_vote_value(settings, own, change))
        yield vote, _reason(vote, Merge((0, 0), (1, 1), 0, (vote,), runners_up=()))


def _vote_value(settings: MergeSettings, own: Vote, change: float) -> float:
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
def _errors_naming(document: Document) -> Iterator[None]:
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
    steps: list[Step] = [*trace.merges[:step], Step(left[0], right[0], 0)]
    (_, before), (_, after) = partitions_after(trace.mentions, steps, [len(steps) - 1, len(steps)])
    changes = (
        _similarity(after, system, trace.settings) - _similarity(before, system, trace.settings)
        for system in trace.systems
    )
    return [change if abs(change) > NO_CHANGE else 0.0 for change in changes]


def _similarity(partition: Partition, system: Partition, settings: MergeSettings) -> float:
    """The metric against a system, with the paper's dummy twin beside each mention."""
    key, response = (
        tuple((*entity, *((~first, last) for first, last in entity)) for entity in side)
        for side in (system, partition)
    )
    return score_corpus([(key, response)], "keep", [settings.metric])[settings.metric].f1


def merge_partitions(
    systems: Sequence[Partition], settings: MergeSettings, thresholds: Sequence[float]
) -> list[Outcome]:
    """The same results as `trace_merges(...).outcome`, without the work of explaining them."""
    search = Search(systems, settings)
    steps = search.steps(min(thresholds))
    return outcomes_of(search.spans, steps, _clean_up(systems, settings), thresholds)


def trace_merges(
    systems: Sequence[Partition], names: Sequence[str], settings: MergeSettings
) -> Trace:
    search = Search(systems, settings)
    spans, merges = tuple(search.spans), tuple(search.merges())
    clean_up = _clean_up(systems, settings)
    return Trace(tuple(names), tuple(systems), settings, spans, merges, clean_up)


def cause_of_wait(systems: Sequence[Partition], settings: MergeSettings) -> str:
    """Why the search will take long, judged before it starts; empty if it will not."""
    sizes = [len(entity) for system in systems for entity in system]
    is_cached = settings.votes == "cached"
    votes_a_pair = len(systems) * (1 if is_cached else max(sum(map(len, s)) for s in systems))
    many = _MANY_CACHED_VOTES if is_cached else _MANY_REPEATED_VOTES
    many_kinds = _MANY_KINDS.get(settings.metric, inf)
    if sum(sizes) <= many_kinds and sum(n * n for n in sizes) * votes_a_pair <= many:
        return ""
    kinds, pairs = Search(systems, settings).extent()
    if pairs * votes_a_pair > many:
        again = "" if is_cached else f", and {settings.votes} votes go through them at every step"
        return f"the systems propose up to {pairs:,} merges{again}"
    if kinds > many_kinds:
        return "it is very long, and CEAF-e's votes can gather stray mentions in one huge entity"
    return ""


def _clean_up(systems: Sequence[Partition], settings: MergeSettings) -> CleanUp:
    """A mention is lone if one system found it, and popular if several did."""
    groups = [group for system in systems for group in system]
    popularity = Counter(chain.from_iterable(groups))
    found_once, lone = {span for span, count in popularity.items() if count == 1}, list[Removal]()
    for group in filterfalse(found_once.isdisjoint, groups):
        own = [span for span in group if span in found_once]
        popular = len(group) - len(own)
        if popular != 1 or settings.lone == "remove":
            lone += (Removal(span, _LONE.name, popular_partners=popular) for span in own)
    nested = partial(_nested_in, _nested_pairs(popularity), popularity)
    return CleanUp(rules_in_force(settings), {_LONE.name: always(lone), _NESTED.name: nested})


def _nested_in(
    nested_with: Mapping[Span, list[Span]], popularity: Counter[Span], partition: Partition
) -> Iterable[Removal]:
    """Best first, a mention stays unless it is nested with one that has stayed."""

    def rank(span: Span) -> tuple[int, int, int]:
        return -popularity[span], span[1] - span[0], span[0]

    for entity in partition:
        if len(entity) == 1 or len(nested := nested_with.keys() & entity) < 2:
            continue
        kept = set[Span]()
        for span in sorted((s for s in nested if not nested.isdisjoint(nested_with[s])), key=rank):
            if rivals := kept.intersection(nested_with[span]):
                yield Removal(span, _NESTED.name, kept_instead=min(rivals, key=rank))
            else:
                kept.add(span)


def _nested_pairs(spans: Iterable[Span]) -> dict[Span, list[Span]]:
    """For each span, those that contain it or lie inside it."""
    nested: dict[Span, list[Span]] = {}
    around: list[Span] = []
    for span in sorted(spans, key=lambda s: (s[0], -s[1])):
        around = [outer for outer in around if outer[1] >= span[0]]
        for outer in around:
            if outer[1] >= span[1] and _are_nested(span, outer):
                nested.setdefault(span, []).append(outer)
                nested.setdefault(outer, []).append(span)
        around.append(span)
    return nested


def _are_nested(one: Span, other: Span) -> bool:
    """Whether one contains the other, gaps and all, given that their ends are nested."""
    if not (isinstance(one, Shaped) or isinstance(other, Shaped)):
        return True
    return lies_within(one, other) or lies_within(other, one)

"""The reliability model with no labels, as a method. `learned` and a review build on it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain
from math import fsum, inf
from typing import ClassVar

from corefviz.ensemble.cleanup import CleanUp, Removal, Remover, Rule, always
from corefviz.ensemble.combiner import Combiner, Description, Tally, rules_in_force, unscored_tally
from corefviz.ensemble.reasons import EFFECTS, sign, stance
from corefviz.ensemble.settings import MergeSettings
from corefviz.ensemble.trace import Merge, Outcome, Step, Trace, Trust, Vote, outcomes_of
from corefviz.formats.alignment import AlignedDocument
from corefviz.model import Entity, Partition, Span, entity_numbers
from corefviz.model.arrays import expit
from corefviz.reliability.history import Ballot, ballot_on, history, vote_values
from corefviz.reliability.hyperparameters import DEFAULTS, Hyperparameters
from corefviz.reliability.labels import NO_LABELS
from corefviz.reliability.mentions import Candidates
from corefviz.reliability.resolution import Resolution
from corefviz.reliability.voters import CorpusVoters
from corefviz.reliability.weights import JOIN_CONTEXT, Model, WeightRow

ANSWERED = Rule(
    "answered",
    "not mentions",
    "The answers say that these spans are not mentions, or have another boundary.",
)
VARIANT = Rule(
    "variant",
    "boundary variants",
    "Of spans that stand for one mention, the likeliest stays.",
    "gives way to {instead}",
)
DOUBTFUL = Rule(
    "doubtful",
    "doubtful mentions",
    "A span stays only if it is likely enough to be a mention. One that joined no entity must be "
    "likely as a singleton.",
    "is {support} likely",
)
_SMALLEST_TERM = 0.005
"""A smaller part of what the words add is not worth naming."""


class Auto(Combiner):
    origin: ClassVar[str] = "With no key and no answers, the systems have equal weights."
    """A sentence on where the weights come from."""
    hyperparameters: ClassVar[Hyperparameters] = DEFAULTS

    def __init__(
        self, documents: Sequence[AlignedDocument], names: Sequence[str], settings: MergeSettings
    ) -> None:
        super().__init__(documents, names, settings)
        self._voters = CorpusVoters(documents, names, self.hyperparameters)
        self.model = Model.prior(len(names), self.hyperparameters)
        """The weights for documents that have no labels. A subclass puts in fitted ones."""

    def resolution(self, document: AlignedDocument) -> Resolution:
        return Resolution(Candidates(document.labels[0], self._voters), self.model)

    def weight_rows(self) -> Iterable[WeightRow]:
        return self.model.weight_rows(self.names)

    def trace(self, document: AlignedDocument) -> Trace:
        resolution = self.resolution(document)
        voters = resolution.candidates.voters.numbers
        return Trace(
            self.names,
            document.systems,
            self.settings,
            _all_spans(resolution),
            tuple(_merges(resolution, list(history(resolution)))),
            _clean_up(resolution, self.settings),
            tuple(Trust(*each) for each in resolution.model.trust(voters)),
            partial(_weigh_pair, resolution),
        )

    def outcomes(self, document: AlignedDocument, thresholds: Sequence[float]) -> list[Outcome]:
        resolution = self.resolution(document)
        spans = _all_spans(resolution)
        clean_up = _clean_up(resolution, self.settings)
        if any(thresholds) or resolution.labels is not NO_LABELS:
            ballots = list(history(resolution))
            return outcomes_of(spans, _merges(resolution, ballots), clean_up, thresholds)
        # At a threshold of 0 the resolution has the entities already.
        entities = resolution.joined
        merges = sum(len(entity) - 1 for entity in entities)
        unjoined = set(spans).difference(chain.from_iterable(entities))
        kept, removals = clean_up.apply(tuple(sorted([*entities, *((span,) for span in unjoined)])))
        outcome = Outcome(
            merges, "threshold" if resolution.search.refused else "no candidates", removals, kept
        )
        return [outcome] * len(thresholds)

    @classmethod
    def describe(cls, settings: MergeSettings) -> Description:
        return Description(
            introduction=(
                "Those that every system links merge first. Then the systems and the words vote on "
                f"whole entities, and the likeliest merge is made. {cls.origin}",
            ),
            rules=(VARIANT, DOUBTFUL),
            totals="graded",
            threshold="A merge is made while its total, in log-odds, is above this",
            exhausted="No two of the remaining entities may merge.",
            no_candidate="not in line at this step",
        )

    @staticmethod
    def tally(trace: Trace, step: int, left: Entity, right: Entity) -> Tally:
        if trace.weigh and (weighed := trace.weigh(left, right)):
            merge, is_allowed = weighed
            # Blocks come first, and a pair is weighed only when its turn comes.
            best = trace.merges[step].total if step < len(trace.merges) else -inf
            return Tally(merge, is_allowed and merge.total <= best)
        return unscored_tally(trace, left, right)

    @staticmethod
    def reasons(trace: Trace, merges: Iterable[Merge]) -> Iterator[list[str]]:
        exact = list(map(entity_numbers, trace.systems))

        def reason(merge: Merge, vote: Vote, k: int) -> str:
            has_both = all(mention in exact[k] for mention in merge.named_by)
            return _reason(vote, merge, has_variant=vote.pairs == 1 and not has_both)

        return ([reason(m, vote, k) for k, vote in enumerate(m.votes)] for m in merges)


def _all_spans(resolution: Resolution) -> tuple[Span, ...]:
    systems, labels = resolution.candidates.evidence.systems, resolution.labels
    found = {span for system in systems for entity in system for span in entity}
    return tuple(sorted(found.union(labels.required, labels.non_mentions)))


def _merges(resolution: Resolution, ballots: Sequence[Ballot]) -> Iterator[Merge]:
    voters, system_count = resolution.candidates.voters, len(resolution.candidates.evidence.systems)
    values = vote_values(ballots, voters.excuses).tolist()
    for number, ballot in enumerate(ballots):
        is_answered = ballot.cause == "answer"
        votes = [Vote(0.0, 0.0, False, False, False, is_left_out=True)] * system_count
        pairs = ballot.sizes[0] * ballot.sizes[1]
        for k, value, linked, left, right in zip(
            voters.numbers, values[number], ballot.linked, *ballot.has, strict=True
        ):
            links = value > 0 or (not value and 2 * linked > left * right)
            counts = linked, left * right - linked, pairs
            votes[k] = Vote(0.0 if is_answered else value, 0.0, links, left > 0, right > 0, *counts)
        context = () if is_answered else ballot.context
        terms = zip(JOIN_CONTEXT, context, strict=False)
        yield Merge(
            *ballot.firsts,
            ballot.total,
            tuple(votes),
            runners_up=tuple(Step(*each.firsts, each.total) for each in ballot.runners_up),
            within_block=ballot.cause == "block",
            witness=ballot.pair,
            prior=fsum(context),
            terms=tuple((name, value) for name, value in terms if abs(value) >= _SMALLEST_TERM),
            is_answered=is_answered,
        )


def _weigh_pair(resolution: Resolution, left: Entity, right: Entity) -> tuple[Merge, bool] | None:
    """The votes, and whether the two may merge; None if one of them is no likely mention."""
    numbers = {resolution.mentions[number].span: number for number in resolution.kept}
    if not numbers.keys() >= {*left, *right}:
        return None
    clustering = resolution.clustering([numbers[span] for span in side] for side in (left, right))
    larger, smaller = clustering.by_size((numbers[left[0]], numbers[right[0]]))
    ballot = ballot_on(clustering, larger, smaller)
    members = {*larger.members, *smaller.members}
    if any(members.issubset(block) for block in resolution.blocks):
        total = clustering.weights_at(max(larger.first, smaller.first)).unanimous
        ballot = ballot._replace(context=(), total=total, cause="block")
    is_allowed = resolution.weigh(clustering, larger, smaller) is not None
    return next(_merges(resolution, [ballot])), is_allowed and any(ballot.linked)


def _clean_up(resolution: Resolution, settings: MergeSettings) -> CleanUp:
    non_mentions = resolution.labels.non_mentions
    variants = {v: kept for v, kept in resolution.variants.items() if v not in non_mentions}
    removers: Mapping[str, Remover] = {
        ANSWERED.name: always(Removal(span, ANSWERED.name) for span in non_mentions),
        VARIANT.name: variant_remover(variants),
        DOUBTFUL.name: partial(_doubtful, resolution),
    }
    return CleanUp(rules_in_force(settings), removers, resolution.lenders)


def variant_remover(variants: Mapping[Span, Span]) -> Remover:
    return always(Removal(span, VARIANT.name, kept_instead=kept) for span, kept in variants.items())


def _doubtful(resolution: Resolution, partition: Partition) -> Iterator[Removal]:
    """A span has no probability if the scheme rules it out, or if only systems left out have it."""
    places, mentions = resolution.candidates.spans.places, resolution.mentions
    kept = {mentions[number].span for number in resolution.kept}
    chances, if_alone = expit([resolution.log_odds, resolution.log_odds_alone]).tolist()
    for entity in partition:
        if entity[0] not in kept:
            support = chances[places[entity[0]]] if entity[0] in places else 0
            yield Removal(entity[0], DOUBTFUL.name, support=support)
        elif not resolution.is_wanted(entity):
            is_possible = len(entity) >= resolution.model_at(entity[0]).smallest_entity
            support = if_alone[places[entity[0]]] if is_possible else 0
            yield from (Removal(span, DOUBTFUL.name, support=support) for span in entity)


def _reason(vote: Vote, merge: Merge, *, has_variant: bool) -> str:
    """For a vote that counts the pairs of a mention from each entity."""
    held = vote.linked + vote.parted
    if vote.is_left_out:
        return "has no vote"
    if not held:
        lack = stance(vote, merge)
        excuse = f"; as it seldom writes singletons, that {EFFECTS[-1]}"
        return lack + excuse if sign(vote.value) else lack
    pairs = f"of their {vote.pairs:,} pairs"
    if vote.linked and vote.parted:
        return f"links {vote.linked:,} {pairs}, and keeps {vote.parted:,} apart"
    if held < vote.pairs:
        verb = "links" if vote.linked else "keeps apart"
        return f"{verb} {held:,} {pairs}, and lacks the rest"
    words = "links them" if vote.linked else "keeps them apart"
    return f"{words} with other boundaries" if has_variant and vote.linked else words

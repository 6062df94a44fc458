"""What the model makes of one document, under any answers about it."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import compress
from typing import NamedTuple

import numpy as np

from corefviz.model import Partition, Span, entity_numbers
from corefviz.model.arrays import Floats, Ints, logit
from corefviz.reliability.clustering import DECIMALS, Clustering, Join, JoinWeights, Pair
from corefviz.reliability.entities import EntityCounts, Mention, votes_of
from corefviz.reliability.labels import NO_LABELS, Answers, Labels
from corefviz.reliability.mentions import Candidates, choose_boundaries
from corefviz.reliability.spans import MISSING, neighbours
from corefviz.reliability.weights import Model

_MOST_PROPOSALS, _LIKELY_PROPOSALS = 8, 3
"""For each mention. They bound the work on dozens of systems, and on large entities."""
_NEARBY_MENTIONS = 30
"""A fragment may join the entity of any of so many mentions before it."""


class Joins(NamedTuple):
    clustering: Clustering
    made: list[Join]
    refused: list[Join]
    """The candidates that were left."""


class Resolution:
    """Mentions are numbered as the candidates are. After those come any that only answers have."""

    def __init__(
        self,
        candidates: Candidates,
        model: Model,
        labels: Labels = NO_LABELS,
        later: Sequence[tuple[int, Model]] = (),
    ) -> None:
        """Each of the `later` models takes over from its token on."""
        self.candidates, self.labels, table = candidates, labels, candidates.spans
        self._models_by_token = [
            (token, own.on(candidates.label, candidates.voters.numbers))
            for token, own in ((0, model), *later)
        ]
        self.model = self._models_by_token[0][1]
        self._models_by_mention = [
            (int(np.searchsorted(table.ends[:, 0], t)), own) for t, own in self._models_by_token
        ]
        self._is_lone = len(candidates.evidence.systems) == 1
        """A lone system has none to be weighed against, so only answers change its output."""
        self.cut = -np.inf if self._is_lone else float(logit(model.hyperparameters.mention_cut))
        self.log_odds, self.log_odds_alone = self._weigh_spans()
        """That each candidate is a mention; and that it is one, should it join no entity."""
        is_kept = self.log_odds > self.cut
        corrected = {
            table.places[span]: table.places[extent]
            for span, extent in labels.boundaries.items()
            if span in table.places and extent in table.places
        }
        self.groups, variants, lenders = choose_boundaries(
            candidates, self.log_odds, is_kept, corrected
        )
        is_kept[list(variants)] = False
        self.variants = {table.spans[v]: table.spans[kept] for v, kept in variants.items()}
        self.lenders = {table.spans[v]: table.spans[variants[v]] for v in lenders}
        """Those variants whose links count for the span that stands for them."""
        self._united = sorted({*variants, *variants.values()})
        self._places = np.flatnonzero(is_kept)
        self._unknown = sorted(
            span for span in labels.required if span not in table.places and type(span) is tuple
        )
        self.kept: list[int] = self._places.tolist()
        """The mentions that may join."""
        self.kept += range(len(table), len(table) + len(self._unknown))

    @cached_property
    def mentions(self) -> list[Mention]:
        """Each has the links of its variants."""
        mentions, phrase = list(self.candidates.mentions), self.candidates.spans.words.phrase
        united = votes_of(self.groups[self._united])
        for place, (groups, has) in zip(self._united, united, strict=True):
            mentions[place] = mentions[place]._replace(groups=groups, has=has)
        nobody = (0,) * self.groups.shape[1]
        return mentions + [Mention(s, (), nobody, False, phrase(s), ()) for s in self._unknown]

    @cached_property
    def blocks(self) -> list[list[int]]:
        """The mentions that every voter links start as one entity, and any other alone."""
        blocks: dict[object, list[int]] = defaultdict(list)
        for number in self.kept:
            mention = self.mentions[number]
            blocks[mention.groups if mention.is_unanimous else number].append(number)
        return list(blocks.values())

    @cached_property
    def proposals(self) -> list[tuple[Ints, Ints]]:
        """The pairs that make their entities candidates: the likely ones, and the rest."""
        earlier, later = self.proposals_among(self._places, self.model.hyperparameters.reach)
        ours, theirs = self.groups[earlier], self.groups[later]
        are_held = (ours != MISSING) & (theirs != MISSING)
        linking = (are_held & (ours == theirs)).sum(axis=1)
        parting = are_held.sum(axis=1) - linking
        are_unanimous = self.candidates.is_unanimous[later] & self.candidates.is_unanimous[earlier]
        is_open = ~are_unanimous | (parting > 0)
        rank = np.arange(len(later)) - np.searchsorted(later, later)
        is_likely = (linking >= parting) & (rank < _LIKELY_PROPOSALS)
        return [(earlier[own], later[own]) for own in (is_open & is_likely, is_open & ~is_likely)]

    @cached_property
    def pairs(self) -> list[Pair]:
        earlier, later = np.concatenate(self.proposals, axis=1).tolist()
        return list(zip(earlier, later, strict=True))

    def proposals_among(self, places: Ints, reach: int) -> tuple[Ints, Ints]:
        """For each of these spans in turn, the earlier ones that most voters link it to."""
        groups, count = self.groups[places].T, max(1, len(places))
        apart = groups * len(groups) + np.arange(len(groups))[:, None]
        labels = np.where(groups == MISSING, MISSING, apart).ravel()
        pairs = neighbours(labels, reach) % count
        codes, votes = np.unique(pairs[1] * count + pairs[0], return_counts=True)
        later, earlier = np.divmod(codes, count)
        order = np.lexsort((-earlier, -votes, later))
        order = order[np.arange(len(order)) - np.searchsorted(later, later) < _MOST_PROPOSALS]
        return places[earlier[order]], places[later[order]]

    @cached_property
    def answers(self) -> Answers:
        return Answers(self.labels, self.mentions, self.kept, self.model.hyperparameters)

    def clustering(self, entities: Iterable[Sequence[int]]) -> Clustering:
        candidates, mentions = self.candidates, self.mentions
        changed = {*self._united, *range(len(candidates.spans), len(mentions))}
        own = (
            candidates.alone(e[0])
            if len(e) == 1 and e[0] not in changed
            else EntityCounts(e, mentions)
            for e in entities
        )
        weights = [
            (start, JoinWeights(m.joins, candidates.voters)) for start, m in self._models_by_mention
        ]
        return Clustering(mentions, own, weights)

    @cached_property
    def search(self) -> Joins:
        """Answers first count as votes on whole entities, and are then obeyed one by one."""
        answers = self.answers
        starts = answers.edited(self.blocks)
        clustering = self.clustering(starts)

        def weigh(larger: EntityCounts, smaller: EntityCounts) -> float | None:
            if answers.parts(clustering, larger, smaller):
                return None
            said = answers.vote(clustering, larger, smaller) if answers.groups else 0
            total = clustering.total(larger, smaller) + said
            return None if total > 0 >= said and self._is_vetoed(larger, smaller) else total

        likely, others = (self._between(starts, *pairs) for pairs in self.proposals)
        made, refused = clustering.run([*answers.confirmed, *likely], weigh, then=others)
        if entities := answers.obeyed(clustering):
            clustering = self.clustering(entities)
            more, refused = clustering.run(self.pairs, partial(self.weigh, clustering))
            made += more
        if settled := self._settle_fragments(clustering):
            more, refused = clustering.run(self.pairs, partial(self.weigh, clustering))
            made += [*settled, *more]
        return Joins(clustering, made, refused)

    def weigh(
        self, clustering: Clustering, larger: EntityCounts, smaller: EntityCounts
    ) -> float | None:
        """The total of a join, if it may be made, in a clustering that obeys the answers."""
        if self.answers.forbid(clustering, larger, smaller):
            return None
        total = clustering.total(larger, smaller)
        return None if total > 0 and self._is_vetoed(larger, smaller) else total

    @cached_property
    def joined(self) -> Partition:
        """The entities of the mentions that were kept, wanted or not."""
        mentions, found = self.mentions, self.search.clustering.entities
        return tuple(sorted(tuple(sorted([mentions[m].span for m in e.members])) for e in found))

    @cached_property
    def entities(self) -> Partition:
        return tuple(filter(self.is_wanted, self.joined))

    @cached_property
    def entity_of(self) -> dict[Span, int]:
        return entity_numbers(self.entities)

    def model_at(self, span: Span) -> Model:
        return next(own for token, own in reversed(self._models_by_token) if token <= span[0])

    def is_wanted(self, entity: Sequence[Span]) -> bool:
        """Whether an entity stays, given that its spans are likely to be mentions, and corefer."""
        if len(entity) < self.model_at(entity[0]).smallest_entity:
            return not self.labels.required.isdisjoint(entity)
        return len(entity) > 1 or entity[0] not in self._doubtful_alone

    @cached_property
    def _doubtful_alone(self) -> set[Span]:
        return set(compress(self.candidates.spans.spans, self.log_odds_alone <= self.cut))

    def _weigh_spans(self) -> tuple[Floats, Floats]:
        candidates, places = self.candidates, self.candidates.spans.places
        log_odds, change = np.empty((2, len(places)))
        for start, model in self._models_by_mention:
            log_odds[start:] = candidates.log_odds(model.mentions)[start:]
            change[start:] = candidates.change_if_alone(model.mentions)[start:]
        log_odds[[places[span] for span in self.labels.non_mentions if span in places]] = -np.inf
        log_odds[[places[span] for span in self.labels.required if span in places]] = np.inf
        return log_odds.round(DECIMALS), (log_odds + change).round(DECIMALS)

    def _between(self, blocks: Iterable[list[int]], earlier: Ints, later: Ints) -> list[Pair]:
        """The first of the pairs between each two. Large blocks have thousands."""
        block = np.arange(len(self.mentions))
        for members in blocks:
            if len(members) > 1:
                block[members] = members[0]
        low, high = np.sort([block[earlier], block[later]], axis=0)
        firsts = np.sort(np.unique(low * len(block) + high, return_index=True)[1])
        return list(zip(earlier[firsts].tolist(), later[firsts].tolist(), strict=True))

    def _is_vetoed(self, larger: EntityCounts, smaller: EntityCounts) -> bool:
        """What every voter keeps apart stays apart, unless the labels follow one's scheme."""
        if self._is_lone or self.answers.is_held(larger) or self.answers.is_held(smaller):
            return True
        model = self.model_at(max(larger.first_span, smaller.first_span))
        return model.lead is None and larger.is_parted_by_all(smaller)

    def _settle_fragments(self, clustering: Clustering) -> list[Join]:
        """What the scheme does not let stand alone joins the likeliest entity that it may."""
        entity_of, made = clustering.entity_of, list[Join]()
        if not (fragments := {e: list[int]() for e in self._fragments(clustering)}):
            return made
        for earlier, later in self.pairs:
            fragments.get(entity_of[earlier], []).append(later)
            fragments.get(entity_of[later], []).append(earlier)
        for own, linked in fragments.items():
            here = bisect_left(self.kept, own.first)
            nearby = self.kept[max(0, here - _NEARBY_MENTIONS) : here]
            others = {entity_of[other]: other for other in (*nearby, *linked)}
            totals = [
                (round(clustering.total(entity, own), DECIMALS), other)
                for entity, other in others.items()
                if entity not in fragments
                and entity.size >= max(own.size + 1, self.model.smallest_entity)
                and not self.answers.forbid(clustering, entity, own)
                and not self.answers.is_held(entity)
            ]
            if totals:
                total, other = max(totals)
                made.append(clustering.join((min(other, own.first), max(other, own.first)), total))
        return made

    def _fragments(self, clustering: Clustering) -> Iterator[EntityCounts]:
        """A confirmed entity that is too small, or a nearly nameless part of one of the lead's."""
        table, voters = self.candidates.spans, self.candidates.voters.numbers
        has_scheme = any(
            own.smallest_entity > 1 or own.lead is not None for _, own in self._models_by_mention
        )
        for entity in clustering.entities if has_scheme else ():
            if self.answers.is_held(entity):
                continue
            model = self.model_at(entity.first_span)
            spans = (self.mentions[member].span for member in entity.members)
            if entity.size < model.smallest_entity and not self.labels.confirmed.isdisjoint(spans):
                yield entity
            elif model.lead is not None and entity.name_count < model.hyperparameters.fewest_names:
                lead = voters.index(model.lead)
                sizes = [self.candidates.sizes[m, lead] for m in entity.members if m < len(table)]
                if sizes and np.median(sizes) > 2 * entity.size:
                    yield entity

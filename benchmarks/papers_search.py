"""The search as the paper runs it: every pair, its vote cache, and a full rescoring for each."""

from itertools import combinations

from corefviz.metrics.scores import score_corpus
from corefviz.model import entity_numbers, make_partition


def with_twins(partition):
    return [(*entity, *((~first, last) for first, last in entity)) for entity in partition]


def search(systems):
    """The entities before clean-up. Candidates and ties are ours, so that the results compare."""
    keys, numbers = list(map(with_twins, systems)), list(map(entity_numbers, systems))
    entities, totals = [(span,) for span in sorted(set().union(*numbers))], {}

    def similarities(partition):
        response = with_twins(partition)
        return [score_corpus([(key, response)], "keep", ["mela"])["mela"].f1 for key in keys]

    def merged(pair):
        return sorted([e for e in entities if e not in pair] + [tuple(sorted(pair[0] + pair[1]))])

    def total(pair, before):
        votes, is_linked = 0, False
        for own, old, new in zip(numbers, before, similarities(merged(pair)), strict=True):
            left, right = ({own[span] for span in side if span in own} for side in pair)
            is_linked |= bool(left & right)
            if left and right and abs(new - old) > 1e-12:
                votes += 2 if new > old else -1
        blocks = {tuple(own.get(span) for own in numbers) for span in pair[0] + pair[1]}
        return votes if is_linked else 0, len(blocks) == 1

    while len(entities) > 1:
        before, pairs = similarities(entities), list(combinations(entities, 2))
        totals |= {pair: total(pair, before) for pair in pairs if pair not in totals}
        best = max(pairs, key=totals.__getitem__)
        if totals[best][0] <= 0:
            break
        entities = merged(best)
    return make_partition(entities)

"""What to ask next, and which antecedents to offer."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, islice
from typing import Literal

import numpy as np

from corefviz.annotation.answers import Question
from corefviz.annotation.constraints import Constraints
from corefviz.annotation.review.reviewed_corpus import (
    Outputs,
    ReviewedCorpus,
    ReviewedSystems,
    plain,
    precedes,
)
from corefviz.annotation.review.strategies import MOST_CANDIDATES, STRATEGIES, Utilities
from corefviz.model import Shaped, Singletons, Span, check_choice
from corefviz.reliability.resolution import Resolution

_RANDOM_EVERY = 5
"""Every so many questions one is drawn at random, which finds errors that all systems share."""
_DISMISSED, _MARGIN = -1.5, 4
"""In log-odds. A scheme is probed until it falls below the one, or passes its bar by the other."""
_FIRST_PROBES, _FURTHER_PROBES = 3, 6
_SAME_WORDS_WITHIN, _NEARBY = 200, 12
"""In spans."""

Probe = Literal["entities", "singletons"]
"""Whether the person wants all of these is what a question may be meant to find out."""


@dataclass(frozen=True)
class ChosenQuestion:
    question: Question
    is_random: bool
    probe: Probe | None = None


def questions(
    corpus: ReviewedCorpus, strategy: str, singletons: Singletons, seed: int
) -> Iterator[ChosenQuestion]:
    """The best first, among the spans that have not been asked about."""
    check_choice("strategy", strategy, tuple(STRATEGIES))
    systems, log, utilities_of = corpus.systems, corpus.log, STRATEGIES[strategy]
    drawn = random_order(systems, seed)
    ranked: Iterator[tuple[str, Span]] = iter(())
    utilities: dict[str, Utilities] = {}
    probes = dict(_probes(corpus, singletons, seed)) if utilities_of else {}
    if utilities_of:
        documents = {label: corpus[label] for label in sorted(systems.outputs)}
        sizes = [len(entity) for document in documents.values() for entity in document.entities]
        mean_size = sum(sizes) / max(1, len(sizes))
        for label, document in documents.items():
            utilities[label] = utilities_of(document, log.about(label).asked, singletons, mean_size)
        utility = np.concatenate([own.utility for own in utilities.values()])
        spans = {label: own.candidates.spans.spans for label, own in documents.items()}
        ranked = chain(probes, _in_order(spans, np.argsort(-utility, kind="stable")))
    count, asked = len(log.answers), set[tuple[str, Span]]()
    while True:
        chosen = next(ranked, None) if (count + 1) % _RANDOM_EVERY else None
        if not (place := chosen or next(drawn, None) or next(ranked, None)):
            return
        label, span = place
        doubted = utilities[label].antecedents.get(span, []) if utilities else []
        proposed = proposals(systems.outputs[label], span)
        # A system's accuracy can be judged only if its own antecedent is on offer.
        first = [*doubted, *proposed] if chosen else [*proposed, *doubted]
        offered = (*first, *_other_candidates(corpus[label], span))
        question = still_open(log.about(label), Question(label, span, offered))
        if question and place not in asked:
            asked.add(place)
            count += 1
            yield ChosenQuestion(question, chosen is None, probes.get(place))


def random_order(systems: ReviewedSystems, seed: int) -> Iterator[tuple[str, Span]]:
    """No answer changes it, so its first spans are a fair sample, however they came to be asked."""
    mentions = {label: systems.outputs[label].mentions for label in sorted(systems.outputs)}
    order = np.random.default_rng(seed).permutation(sum(map(len, mentions.values())))
    return _in_order(mentions, order)


def proposals(outputs: Outputs, span: Span) -> list[Span]:
    """The systems' nearest antecedents, the most popular first."""
    votes = Counter(own[span] for own in outputs.antecedents if span in own)
    return sorted(votes, key=lambda earlier: (votes[earlier], earlier))[::-1][:MOST_CANDIDATES]


def still_open(known: Constraints, question: Question) -> Question | None:
    """With the first few candidates that no answer has settled, put nearest first."""
    span = question.mention
    is_settled = span in known.asked or span in known.non_mentions or span in known.placed
    if is_settled or isinstance(span, Shaped):
        return None
    earlier = (each for each in plain(question.offered) if precedes(each, span))
    offered = known.open_antecedents(span, earlier)
    if not offered and span in known.confirmed:
        return None
    nearest_first = sorted(offered[:MOST_CANDIDATES], reverse=True)
    return Question(question.document, span, tuple(nearest_first))


def _other_candidates(document: Resolution, span: Span) -> list[Span]:
    """The start of its entity, which checks the whole chain. Then, for links that no system makes,
    the entities with a word in common, and the nearest."""
    table, entity_of = document.candidates.spans, document.entity_of
    place, own = bisect_left(table.spans, span), table.words.phrase(span)
    earlier = range(place - 1, max(0, place - _SAME_WORDS_WITHIN) - 1, -1)
    kept = [(table.spans[n], table.phrases[n]) for n in earlier if table.spans[n] in entity_of]
    words = {own.short_word, *own.content} - {""}
    alike = (s for s, phrase in kept if not words.isdisjoint((phrase.short_word, *phrase.content)))
    nearest: dict[int, Span] = {}
    for other in chain(alike, (s for s, _ in kept[:_NEARBY])):
        if precedes(other, span):
            nearest.setdefault(entity_of[other], other)
    first = document.entities[entity_of[span]][0] if span in entity_of else span
    return [first, *nearest.values()]


def _probes(
    corpus: ReviewedCorpus, singletons: Singletons, seed: int
) -> Iterator[tuple[tuple[str, Span], Probe]]:
    """A few questions on the likeliest scheme that is in doubt, since so much hangs on that."""
    model, log = corpus.model, corpus.log
    odds = {scheme: scheme.log_odds(corpus.verdicts) for scheme in corpus.systems.schemes}
    # A promising lead comes first, as following it also settles the singletons.
    for scheme in sorted(odds, key=lambda own: (own.lead is None or odds[own] <= 0, -odds[own])):
        is_moot = scheme.lead is None and (singletons == "drop" or model.lead is not None)
        if is_moot or not _DISMISSED < odds[scheme] < scheme.bar(model.hyperparameters) + _MARGIN:
            continue
        order = np.random.default_rng([seed, 2]).permutation(len(scheme.omissions)).tolist()
        omitted = map(scheme.omissions.__getitem__, order)
        unasked = ((k, e[-1]) for k, e in omitted if log.about(k).asked.isdisjoint(e))
        probe: Probe = "singletons" if scheme.lead is None else "entities"
        if places := list(islice(unasked, _FURTHER_PROBES if odds[scheme] > 0 else _FIRST_PROBES)):
            yield from ((place, probe) for place in places)
            return


def _in_order(spans: Mapping[str, list[Span]], places: Iterable[int]) -> Iterator[tuple[str, Span]]:
    """`places` count through all the documents."""
    labels, starts = list(spans), np.cumsum([0, *map(len, spans.values())])
    for place in places:
        number = int(np.searchsorted(starts, place, side="right")) - 1
        yield labels[number], spans[labels[number]][place - starts[number]]

"""What to ask next, and which antecedents to offer."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import Literal

import numpy as np

from corefviz.labelling.answers import Question
from corefviz.labelling.inference import Inference
from corefviz.model import Shaped, Singletons, Span, check_choice
from corefviz.reviewing.committee import Committee, Outputs, ReviewedCorpus, plain
from corefviz.reviewing.strategies import MOST_CANDIDATES, STRATEGIES

_RANDOM_EVERY = 5
"""Every so many questions one is drawn at random, which finds errors that all systems share."""
_PROBES_OF_A_SELECTION, _PROBES_OF_SINGLETONS = 6, 3

Probe = Literal["entities", "singletons"]
"""Whether the person wants all of these is what a question may be meant to find out."""


@dataclass(frozen=True)
class Asking:
    question: Question
    is_random: bool
    probe: Probe | None = None


def questions(
    corpus: ReviewedCorpus, strategy: str, singletons: Singletons, seed: int
) -> Iterator[Asking]:
    """The best first, among the spans that have not been asked about."""
    check_choice("strategy", strategy, tuple(STRATEGIES))
    committee, ledger, worth_of = corpus.committee, corpus.ledger, STRATEGIES[strategy]
    drawn = random_order(committee, seed)
    ranked: Iterator[tuple[str, Span]] = iter(())
    probes = dict(_probes(corpus, singletons, seed)) if worth_of else {}
    if worth_of:
        labels = sorted(committee.outputs)
        worth = np.concatenate([worth_of(corpus[label], singletons) for label in labels])
        mentions = {each: corpus[each].mentions for each in labels}
        by_worth = _in_order(mentions, np.argsort(-worth, kind="stable"))
        ranked = chain(probes, by_worth)
    count, asked = len(ledger.answers), set[tuple[str, Span]]()
    while True:
        chosen = next(ranked, None) if (count + 1) % _RANDOM_EVERY else None
        if not (place := chosen or next(drawn, None) or next(ranked, None)):
            return
        label, span = place
        offered = [*proposals(committee.outputs[label], span), *corpus[label].likeliest(span)]
        question = still_open(ledger.about(label), Question(label, span, tuple(offered)))
        if question and place not in asked:
            asked.add(place)
            count += 1
            yield Asking(question, chosen is None, probes.get(place))


def random_order(committee: Committee, seed: int) -> Iterator[tuple[str, Span]]:
    """No answer changes it, so its first spans are a fair sample, however they came to be asked."""
    mentions = {label: committee.outputs[label].mentions for label in sorted(committee.outputs)}
    order = np.random.default_rng(seed).permutation(sum(map(len, mentions.values())))
    return _in_order(mentions, order)


def proposals(outputs: Outputs, span: Span) -> list[Span]:
    """The systems' nearest antecedents, the most popular first. Every question offers them."""
    votes = Counter(own[span] for own in outputs.antecedents if span in own)
    return sorted(votes, key=lambda earlier: (votes[earlier], earlier))[::-1][:MOST_CANDIDATES]


def still_open(known: Inference, question: Question) -> Question | None:
    """With the first few candidates that no answer has settled, put nearest first."""
    span, offered = question.mention, dict[Span, Span]()
    if span in known.asked or span in known.struck or isinstance(span, Shaped):
        return None
    for earlier in plain(question.offered):
        if verdict(known, span, earlier) is None and not known.is_skipped(span, earlier):
            offered.setdefault(known.grouping.name(earlier), earlier)
    if not offered and span in known.confirmed:
        return None
    nearest_first = sorted(list(offered.values())[:MOST_CANDIDATES], reverse=True)
    return Question(question.document, span, tuple(nearest_first))


def verdict(known: Inference, one: Span, other: Span) -> bool | None:
    return known.grouping.corefer(one, other) if known.struck.isdisjoint((one, other)) else False


def _probes(
    corpus: ReviewedCorpus, singletons: Singletons, seed: int
) -> Iterator[tuple[tuple[str, Span], Probe]]:
    """A few questions on each doubt about the person's scheme, since so much hangs on that."""
    for selection in chain.from_iterable(corpus.committee.selections.values()):
        places = islice(selection.probes(corpus.ledger, seed), _PROBES_OF_A_SELECTION)
        yield from ((place, "entities") for place in places)
    if singletons == "keep" and not corpus.leads:
        for test in corpus.committee.singleton_tests.values():
            places = islice(test.probes(corpus.ledger, seed), _PROBES_OF_SINGLETONS)
            yield from ((place, "singletons") for place in places)


def _in_order(spans: dict[str, list[Span]], places: Iterable[int]) -> Iterator[tuple[str, Span]]:
    """`places` count through all the documents."""
    labels, starts = list(spans), np.cumsum([0, *map(len, spans.values())])
    for place in places:
        number = int(np.searchsorted(starts, place, side="right")) - 1
        yield labels[number], spans[labels[number]][place - starts[number]]

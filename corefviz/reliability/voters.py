"""Which systems vote on a document, and what their outputs show of them with no labels."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property, reduce
from itertools import compress
from math import comb

import numpy as np

from corefviz.formats.alignment import AlignedDocument
from corefviz.metrics.counts import Overlaps, count_pairs
from corefviz.model import Partition
from corefviz.model.arrays import Floats
from corefviz.reliability.hyperparameters import DEFAULTS, Hyperparameters
from corefviz.reliability.spans import Spans, Words

Systems = tuple[int, ...]
"""Some of them, by their numbers."""

_LEAST_AGREEMENT = 0.1
_HIGHEST_OVERLOOKED_CHANCE = 0.9


class Evidence:
    """All that the model sees of a document."""

    def __init__(
        self, words: Sequence[str], systems: Sequence[Partition], present: Systems
    ) -> None:
        """Of exact copies, the first among those `present` votes."""
        self._words, self.systems, self.present = words, systems, present
        self._spans: dict[Systems, Spans] = {}

    @cached_property
    def words(self) -> Words:
        return Words(self._words)

    def spans(self, voters: Systems) -> Spans:
        if voters not in self._spans:
            self._spans[voters] = Spans(self.words, [self.systems[k] for k in voters])
        return self._spans[voters]


class Voters:
    """Those of some systems that vote. They are judged on the documents that all of them have."""

    def __init__(
        self, systems: Systems, corpus: Sequence[Evidence], hyperparameters: Hyperparameters
    ) -> None:
        self.hyperparameters = hyperparameters
        self._documents = [d for d in corpus if set(systems).issubset(d.present)]
        self._outputs = {k: [d.systems[k] for d in self._documents] for k in systems}
        self._sizes = {k: [len(e) for own in self._outputs[k] for e in own] for k in systems}
        self.originals = {k: self._original(k) for k in systems}
        """For each system, the first with just the same output."""
        distinct = tuple(dict.fromkeys(self.originals.values()))
        self.noise = self._find_noise(distinct)
        """Those that mark nothing, or link at random."""
        self.numbers = tuple(k for k in distinct if k not in self.noise)
        """Those that are neither copies nor noise."""

    @cached_property
    def singleton_shares(self) -> Floats:
        """By voter, among its entities. On a few entities they are drawn towards a quarter."""
        sizes = map(self._sizes.__getitem__, self.numbers)
        return np.array([(own.count(1) + 1 / 2) / (len(own) + 2) for own in sizes])

    @cached_property
    def writes_singletons(self) -> Floats:
        """By voter, from 0 to 1."""
        return np.minimum(self.singleton_shares / self.hyperparameters.singleton_writer, 1)

    @cached_property
    def excuses(self) -> Floats:
        """By voter: how far it writes fewer singletons than another does."""
        excuses: Floats = self.writes_singletons.max() - self.writes_singletons
        return excuses

    @cached_property
    def overlooked(self) -> Floats:
        """By a span's number of finders: how likely it is to be a mention that the others missed.

        This is capture and recapture. A voter's recall is its share of the spans that most others
        found. If voters miss independently, their recalls give the number of true mentions to
        expect with so few finders. Any more than that are taken for false.
        """
        found = np.concatenate([d.spans(self.numbers).found for d in self._documents])
        size = len(self.numbers)
        finders, is_majority = found.sum(axis=1), np.arange(size + 1) > size / 2
        are_known = finders[:, None] - found > (size - 1) / 2
        recalls = (found & are_known).sum(axis=0) / np.maximum(are_known.sum(axis=0), 1)
        chances = reduce(np.convolve, ([1 - recall, recall] for recall in recalls), np.ones(1))
        observed = np.bincount(finders, minlength=size + 1)
        if size < 3 or not chances[is_majority].any():
            return np.zeros(size + 1)
        expected = chances * observed[is_majority].sum() / chances[is_majority].sum()
        return np.where(
            is_majority, 0, np.minimum(expected / (observed + 2), _HIGHEST_OVERLOOKED_CHANCE)
        )

    def _original(self, system: int) -> int:
        """The first system with this output, unless it is so short that they may just agree."""
        equal = (k for k, output in self._outputs.items() if output == self._outputs[system])
        is_long = sum(self._sizes[system]) >= self.hyperparameters.copy_mentions
        return next(equal) if is_long else system

    def _find_noise(self, systems: Systems) -> Systems:
        """Those that none agrees with, if others agree among themselves. Of two, either may err."""
        enough = self.hyperparameters.noise_links

        def is_borne_out(system: int) -> bool | None:
            """None if there is too little to tell."""
            verdict = None
            for other in systems:
                if other != system:
                    agreement, links = _agreement_above_chance(
                        self._outputs[other], self._outputs[system]
                    )
                    if agreement > _LEAST_AGREEMENT:
                        return True
                    verdict = False if links >= enough else verdict
            return verdict

        verdicts = list(map(is_borne_out, systems))
        is_busy = any(sum(sizes) >= enough for sizes in self._sizes.values())
        are_noise = (
            (verdict is False and any(verdicts)) or (is_busy and not self._sizes[system])
            for system, verdict in zip(systems, verdicts, strict=True)
        )
        return tuple(compress(systems, are_noise))


def _agreement_above_chance(
    keys: Sequence[Partition], responses: Sequence[Partition]
) -> tuple[float, int]:
    """On the mentions that both have: how far they agree, and the key's number of links.

    Agreement is the precision or the recall of pairs of mentions, whichever is better, on a scale
    where shuffling the mentions among the response's entities gives 0 and perfection 1.
    """
    right = in_key = in_response = links = 0
    expected = 0.0
    for key, response in zip(keys, responses, strict=True):
        shared = Overlaps.between(key, response).shared
        by_key, by_response = Counter[int](), Counter[int]()
        for (k, r), count in shared.items():
            by_key[k] += count
            by_response[r] += count
        key_pairs, response_pairs = count_pairs(by_key.values()), count_pairs(by_response.values())
        expected += key_pairs * response_pairs / max(1, comb(by_key.total(), 2))
        right += count_pairs(shared.values())
        in_key += key_pairs
        in_response += response_pairs
        links += by_key.total() - len(by_key)
    return (right - expected) / max(1, min(in_key, in_response) - expected), links


class CorpusVoters:
    """The voters on each document of a corpus, found when it first needs them. No key is read."""

    def __init__(
        self,
        documents: Iterable[AlignedDocument],
        names: Sequence[str],
        hyperparameters: Hyperparameters = DEFAULTS,
    ) -> None:
        self._hyperparameters = hyperparameters
        self.documents = {
            d.labels[0]: Evidence(d.text.known_words, d.systems, present_in(d, names))
            for d in documents
        }
        self._voters: dict[Systems, Voters] = {}

    def of(self, label: str) -> Voters:
        systems = self.documents[label].present
        if systems not in self._voters:
            corpus = list(self.documents.values())
            self._voters[systems] = Voters(systems, corpus, self._hyperparameters)
        return self._voters[systems]


def present_in(document: AlignedDocument, names: Sequence[str]) -> Systems:
    """The systems that have the document, by name so that sums round alike in any order."""
    by_name = sorted(range(len(names)), key=names.__getitem__)
    return tuple(k for k in by_name if document.present[k]) or (by_name[0],)

"""The reliability model after a key, either fitted now or read from a saved model."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import pairwise
from math import ceil, fsum
from typing import NamedTuple

import numpy as np
import scipy

from corefviz.ensemble.cleanup import CleanUp, Removal, Remover
from corefviz.ensemble.combiner import Combiner, Tally, make_folds, rules_in_force, unscored_tally
from corefviz.ensemble.forest import VotedLink, merges_along
from corefviz.ensemble.methods.auto import DOUBTFUL, VARIANT, Auto, variant_remover
from corefviz.ensemble.settings import MergeSettings, with_model
from corefviz.ensemble.trace import Outcome, Trace, Vote, system_entities
from corefviz.formats.alignment import AlignedDocument
from corefviz.metrics.mention_matching import key_on
from corefviz.model import Entity, Partition, Span
from corefviz.reliability.fitting import Labelled, examples_of, fit, labels_from_key
from corefviz.reliability.labels import NO_LABELS, Labels
from corefviz.reliability.mentions import Candidates
from corefviz.reliability.model_file.saved import SavedModel, Sections, checksum
from corefviz.reliability.model_file.version_1 import Version1, judge
from corefviz.reliability.model_file.version_2 import Version2, model_digest
from corefviz.reliability.resolution import Resolution
from corefviz.reliability.schemes import Scheme, possible_schemes, prior_given
from corefviz.reliability.spans import Spans, Words
from corefviz.reliability.voters import CorpusVoters
from corefviz.reliability.weights import Model, WeightRow

_MOST_SPANS = 12_000
"""Of a larger key, evenly spread spans are learned from. More would hardly change the weights."""
_SECTIONS = 3
"""A key of one document is cut into so many folds."""


class _AfterKey(Auto):
    """It merges the key's own documents by models that never saw their gold.

    Model 0 is fitted on the whole key, and each later one without one fold.
    """

    origin = "The weights come from a key, but never from the gold of what they judge."

    def __init__(
        self,
        documents: Sequence[AlignedDocument],
        names: Sequence[str],
        settings: MergeSettings,
        sections: Mapping[str, Sections],
    ) -> None:
        """`sections` are those of the key's documents, by label."""
        # The two sets are kept apart, so that new documents get the same result without the key's.
        new = [d for d in documents if d.labels[0] not in sections]
        super().__init__(new, names, settings)
        by_label = {d.labels[0]: d for d in documents}
        self._keyed = {label: by_label[label] for label in sorted(sections)}
        self._key_voters = CorpusVoters(self._keyed.values(), names, self.hyperparameters)
        self._sections = sections
        self._candidates: dict[str, Candidates] = {}

    @abstractmethod
    def _model(self, number: int) -> Model: ...

    def resolution(self, document: AlignedDocument) -> Resolution:
        if (label := document.labels[0]) not in self._keyed:
            return super().resolution(document)
        (_, first), *later = ((start, self._model(n)) for start, n in self._sections[label])
        return Resolution(self._key_candidates(label), first, later=later)

    def _key_candidates(self, label: str) -> Candidates:
        if label not in self._candidates:
            self._candidates[label] = Candidates(label, self._key_voters)
        return self._candidates[label]


class _KeySection(NamedTuple):
    """What the key says of one document, or of one section of it."""

    held_out_from: int
    """The number of the model that must not see it."""
    label: str
    labels: Labels
    examples: Labelled


class Learned(_AfterKey):
    """It fits the model of a fold when a document first needs it."""

    def __init__(
        self, documents: Sequence[AlignedDocument], names: Sequence[str], settings: MergeSettings
    ) -> None:
        keyed = {d.labels[0]: d for d in documents if d.key is not None and any(d.present)}
        folds = dict(zip(keyed, make_folds(list(keyed)), strict=True))
        sections = {
            label: [(0, 1 + fold)] if len(keyed) > 1 else _thirds(keyed[label])
            for label, fold in folds.items()
        }
        super().__init__(documents, names, settings, sections)
        self.folds, self._prior = folds, self.model
        self._models: dict[int, Model] = {}
        self.model = self._model(0)
        self.settings = with_model(settings, model_digest(self.model, names))

    def saved(self) -> SavedModel:
        last = max(number for own in self._sections.values() for _, number in own)
        known = [(checksum(d, self.names), self._sections[k]) for k, d in self._keyed.items()]
        return Version2(
            names=self.names,
            singletons=self.settings.singletons,
            threshold=self.settings.threshold,
            key_documents=known,
            models=list(map(self._model, range(last + 1))),
        )

    @staticmethod
    def tally(trace: Trace, step: int, left: Entity, right: Entity) -> Tally:
        """A model of version 1 cannot weigh two entities: it has only the links in its trace."""
        if trace.weigh:
            return Auto.tally(trace, step, left, right)
        ours, theirs = set(left), set(right)
        for merge in trace.merges[step:]:
            one, other = merge.named_by
            if one in theirs and other in ours:
                votes = tuple(map(Vote.mirrored, merge.votes))
                merge = replace(merge, witness=(other, one), votes=votes)
            elif one not in ours or other not in theirs:
                continue
            return Tally(replace(merge, left=left[0], right=right[0], runners_up=()), True)
        return unscored_tally(trace, left, right)

    def _model(self, number: int) -> Model:
        if number not in self._models:
            seen = [section for section in self._key_sections if section.held_out_from != number]
            labels: dict[str, Labels] = {}
            for section in seen:
                before, own = labels.get(section.label, NO_LABELS), section.labels
                judged, linked = {**before.judged, **own.judged}, before.linked | own.linked
                labels[section.label] = Labels(judged, linked=linked)
            prior = prior_given(self._prior, self._schemes, labels)
            self._models[number] = fit(prior, [section.examples for section in seen])
        return self._models[number]

    @cached_property
    def _starts(self) -> dict[str, Resolution]:
        """The key's documents as resolved with no labels."""
        return {k: Resolution(self._key_candidates(k), self._prior) for k in self._keyed}

    @cached_property
    def _schemes(self) -> list[Scheme]:
        return possible_schemes(list(self._starts.values()))

    @cached_property
    def _key_sections(self) -> list[_KeySection]:
        span_count = sum(len(start.candidates.spans) for start in self._starts.values())
        stride, found = max(1, ceil(span_count / _MOST_SPANS)), []
        for label, start in self._starts.items():
            document = self._keyed[label]
            key = key_on(document.key or (), start.candidates.spans.spans)
            for tokens, number in _with_tokens(self._sections[label], document):
                labels = labels_from_key(start, key, tokens, stride)
                examples = examples_of(start, labels, are_answers=False)
                found.append(_KeySection(number, label, labels, examples))
        return found


def _thirds(document: AlignedDocument) -> Sections:
    """Sections that begin where no system's span goes on, each with a model of its own."""
    length = len(document.text.words)
    depth = np.zeros(length + 2, dtype=np.int64)
    for first, last in (span for system in document.systems for e in system for span in e):
        depth[first + 1] += 1
        depth[last + 1] -= 1
    free = np.flatnonzero(depth[: length + 1].cumsum() == 0)
    cuts = free[np.searchsorted(free, np.linspace(0, length, _SECTIONS + 1))].tolist()
    starts = sorted({0, *(cut for cut in cuts if cut < length)})
    return [(start, number) for number, start in enumerate(starts, 1)]


def _with_tokens(sections: Sections, document: AlignedDocument) -> list[tuple[range, int]]:
    bounds = pairwise([*sections, (len(document.text.words), 0)])
    return [(range(start, stop), number) for (start, number), (stop, _) in bounds]


def combiner_for(saved: SavedModel) -> Callable[..., Combiner]:
    """It takes what any method's combiner does, and merges by the saved model."""
    if isinstance(saved, Version1):
        return partial(_FromVersion1, saved)
    assert isinstance(saved, Version2)
    return partial(_FromVersion2, saved)


class _FromVersion2(_AfterKey):
    def __init__(
        self,
        saved: Version2,
        documents: Sequence[AlignedDocument],
        names: Sequence[str],
        settings: MergeSettings,
    ) -> None:
        known, order = dict(saved.key_documents), list(map(saved.names.index, names))
        sections = {d.labels[0]: own for d in documents if (own := known.get(checksum(d, names)))}
        super().__init__(documents, names, settings, sections)
        self._models = [model.of_systems(order) for model in saved.models]
        self.model = self._models[0]

    def _model(self, number: int) -> Model:
        return self._models[number]


class _FromVersion1(Auto):
    """Such a model links pairs of mentions. Where it has no weights, `auto` takes over."""

    def __init__(
        self,
        saved: Version1,
        documents: Sequence[AlignedDocument],
        names: Sequence[str],
        settings: MergeSettings,
    ) -> None:
        super().__init__(documents, names, settings)
        self._saved = saved

    def weight_rows(self) -> Iterable[WeightRow]:
        return self._saved.weight_rows()

    def outcomes(self, document: AlignedDocument, thresholds: Sequence[float]) -> list[Outcome]:
        return self.trace(document).outcomes(thresholds)

    def trace(self, document: AlignedDocument) -> Trace:
        if not (sections := self._saved.sections(document, self.names)):
            return super().trace(document)
        spans = sorted({span for system in document.systems for e in system for span in e})
        words, doubtful = Words(document.text.known_words), dict.fromkeys(spans, 0.0)
        variants: dict[Span, Span] = {}
        chosen: list[tuple[Span, Span, float, dict[int, float]]] = []
        for tokens, number in _with_tokens(sections, document):
            model = self._saved.file.models[number]
            voters = list(map(self.names.index, model.voters))
            found = judge(Spans(words, [document.systems[k] for k in voters]), model)
            variants |= {span: kept for span, kept in found.variants.items() if span[0] in tokens}
            for span, chance in found.chances.items():
                if span[0] in tokens:
                    doubtful[span] = chance
                    if scipy.special.logit(chance) > model.mention_cut:
                        del doubtful[span]
            chosen += (
                (earlier, later, total, dict(zip(voters, values, strict=True)))
                for earlier, later, total, values in found.links
                if later[0] in tokens
            )
        entities = system_entities(document.systems, variants)

        def votes(earlier: Span, later: Span, values: dict[int, float]) -> Iterator[Vote]:
            """A part of the total that goes against what its system says is not shown as a vote."""
            for k, own in enumerate(entities):
                has_both, value = earlier in own and later in own, values.get(k, 0.0)
                links = has_both and own[earlier] == own[later]
                value = max(0.0, value) if links else min(0.0, value) * has_both + 0.0
                counts = int(links), int(has_both and not links), 1
                yield Vote(value, 0, links, earlier in own, later in own, *counts, k not in values)

        links = []
        for earlier, later, total, values in chosen:
            cast = tuple(votes(earlier := variants.get(earlier, earlier), later, values))
            rest = "words, distance and rival links", total - fsum(vote.value for vote in cast)
            links.append(VotedLink(earlier, later, total, cast, (rest,)))
        if_alone: Remover = partial(_doubtful_alone, doubtful)
        removers = {VARIANT.name: variant_remover(variants), DOUBTFUL.name: if_alone}
        clean_up = CleanUp(rules_in_force(self.settings), removers, variants)
        merges = tuple(merges_along(links))
        return Trace(self.names, document.systems, self.settings, tuple(spans), merges, clean_up)


def _doubtful_alone(doubtful: Mapping[Span, float], partition: Partition) -> Iterator[Removal]:
    """A doubtful span is spared if it was merged."""
    spans = (entity[0] for entity in partition if len(entity) == 1 and entity[0] in doubtful)
    return (Removal(span, DOUBTFUL.name, support=doubtful[span]) for span in spans)

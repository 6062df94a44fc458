"""Drawing an ensemble: its documents, its key's scheme, and its systems."""

from dataclasses import dataclass, replace

import numpy as np

from benchmarks.ensembles.imitations import NARROW_SCHEME, Imitation, inexact_copy, partition_of
from benchmarks.ensembles.passages import BOUNDARY_ERRORS
from benchmarks.inputs import first_tokens
from corefviz.ensemble.corpus import Ensemble
from corefviz.ensemble.settings import MergeSettings
from corefviz.formats.alignment import align
from corefviz.metrics.scores import score_corpus
from corefviz.model import Corpus, Document
from corefviz.resolvers.syntax import Kind

SETTINGS = ("given mentions", "all write singletons", "none writes singletons", "mixed", "real")


@dataclass
class Drawn:
    setting: str
    words: list
    """By document, as are the keys."""
    keys: list
    outputs: list
    """By system and document."""

    def mela(self, output, singletons):
        pairs = zip(self.keys, output, strict=True)
        return 100 * score_corpus(pairs, singletons, ["mela"])["mela"].f1

    def best(self, singletons):
        return max(self.mela(output, singletons) for output in self.outputs)

    def alignment(self, keyed=0):
        """The first `keyed` documents have their key."""

        def corpus(name, output):
            documents = enumerate(zip(self.words, output, strict=False))
            return Corpus(name, [Document(f"{n:03}", *each) for n, each in documents])

        systems = [corpus(f"system {k}", output) for k, output in enumerate(self.outputs)]
        return align(systems, corpus("key", self.keys[:keyed]) if keyed else None)

    def merged(self, keyed=0, **settings):
        alignment = self.alignment(keyed)
        ensemble = Ensemble(alignment, MergeSettings(**settings))
        return [ensemble.outcome(document).entities for document in alignment.documents]


def draw(corpora, seed, document_counts=(1, 2, 4, 6, 6)):
    """`corpora` holds lists of passages. Those of the last have third-party outputs."""
    random = np.random.default_rng(seed)
    setting = SETTINGS[seed % len(SETTINGS)]
    corpus = corpora[-1] if setting == "real" else corpora[random.integers(len(corpora) - 1)]
    passages = [
        corpus[n] for n in random.permutation(len(corpus))[: random.choice(document_counts)]
    ]
    is_narrow = setting != "real" and random.random() < 0.4
    entities = [_narrowed(p) if is_narrow else p.entity for p in passages]
    count = random.choice([2, 3, 3, 3, 4, 4, 5, 5, 6, 7])
    real = random.permutation(sorted(passages[0].real)).tolist()
    real = real[: {"real": count, "mixed": random.integers(3)}.get(setting, 0)]
    outputs = [[p.real[name] for p in passages] for name in real]
    for imitation in _imitations(setting, count - len(real), is_narrow, random):
        pairs = enumerate(zip(passages, entities, strict=True))
        outputs.append([imitation.resolve(*pair, number) for number, pair in pairs])
    if random.random() < 0.3:
        original = outputs[random.integers(len(outputs))]
        dropped, moved = np.maximum(random.uniform(-0.3, 1, 2), 0) ** 2 / 5
        dropped *= setting != "given mentions"
        for _ in range(random.integers(1, 4)):
            outputs.append([inexact_copy(own, dropped, moved, random) for own in original])
    words = [p.document.words for p in passages]
    if random.random() < 0.1:
        words = [("",) * len(own) for own in words]
    keys = [
        partition_of({span: e for span, e in zip(p.spans, own.tolist(), strict=True) if e >= 0})
        for p, own in zip(passages, entities, strict=True)
    ]
    if len(passages) == 1 and random.random() < 0.5:
        length = random.integers(40, 300)
        keys, *outputs = (first_tokens(each, length) for each in (keys, *outputs))
    return Drawn(setting, words, keys, outputs)


def _narrowed(passage):
    """Indefinite mentions that refer back become singletons."""
    entity = passage.entity.copy()
    is_cut = np.isin(passage.kind, NARROW_SCHEME) & (entity >= 0)
    is_cut[np.unique(entity, return_index=True)[1]] = False
    entity[is_cut] = entity.max() + 1 + np.arange(is_cut.sum())
    return entity


def _imitations(setting, count, is_narrow, random):
    """The field's level is drawn first, from the rule-based systems' to the neural ones'."""
    level = random.uniform(0, 0.5 if setting == "real" else 1)
    spread, common = random.uniform(0.05, 0.5), random.uniform(0.05, 0.55)
    noise = random.uniform(0.6, 2)
    field_seed, convention, systems = random.integers(2**31), random.integers(BOUNDARY_ERRORS), []
    while len(systems) < count:
        quality = np.clip(level + random.normal(0, spread), -0.3, 1.2)
        eagerness = random.normal(0, 1 - 0.5 * quality) + random.normal(0, 1, len(Kind))
        if quality < 0.4 and random.random() < 0.25:
            eagerness -= random.uniform(1, 5)
        if is_narrow != (random.random() < 0.2):
            eagerness[list(NARROW_SCHEME)] -= 4
        flaw = np.clip(1.1 - quality + random.normal(0, 0.15), 0.08, 1.3)
        follows_another = random.random() < 0.15
        # Systems that use one parser, or one convention, share their wrong boundaries.
        another = convention if random.random() < 0.5 else random.integers(BOUNDARY_ERRORS)
        system = Imitation(
            seeds=(field_seed, *random.integers(2**31, size=2)),
            mixture=(common, 0.95 - common, 0.05),
            ranker=random.integers(5),
            insight=(4 + noise) * max(quality - 0.15, 0),
            noise=noise * random.uniform(0.6, 1.2) + 3 * max(0.2 - quality, 0) * random.random(),
            eagerness=tuple(eagerness),
            missed=flaw * random.uniform(0.03, 0.3),
            spurious=min(flaw * random.uniform(0.05, 1) ** 1.5, 0.95),
            misplaced=random.uniform(0.3, 1) if follows_another else flaw * random.uniform(0, 0.25),
            boundary_error=another if follows_another else None,
            writes_singletons=setting == SETTINGS[1]
            or (setting != SETTINGS[2] and random.random() < 0.4),
        )
        if setting == "given mentions":
            system = replace(system, missed=0, spurious=0, misplaced=0, writes_singletons=True)
        elif systems and random.random() < 0.15:
            # A family whose members link in different ways.
            finding = ("seeds", "missed", "spurious", "misplaced", "boundary_error")
            system = replace(system, **{name: getattr(systems[-1], name) for name in finding})
        systems.append(system)
        if len(systems) > 1 or count > 3:
            systems += [system.variation(random) for _ in range(random.choice([0] * 8 + [1, 2]))]
    return systems[:count]

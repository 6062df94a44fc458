"""Fits the networks behind `auto` on drawn ensembles, and writes them into the package."""

import gc
import json
import warnings

import numpy as np

import corefviz
from benchmarks.ensembles.corpora import passages
from benchmarks.ensembles.descent import descend
from benchmarks.ensembles.drawing import draw
from corefviz.ensemble.trust.agreement import Agreement
from corefviz.ensemble.trust.antecedents import LINKS
from corefviz.ensemble.trust.choices import concatenated, surprise
from corefviz.ensemble.trust.evidence import Evidence
from corefviz.ensemble.trust.examples import KeyedDocument
from corefviz.ensemble.trust.network import NETWORKS, run, weigh
from corefviz.ensemble.trust.spans import SPANS

ENSEMBLES, EPOCHS, FITS = 3000, 20, 3


class Case:
    def __init__(self, drawn):
        self.voters = tuple(range(len(drawn.outputs)))
        documents = zip(drawn.words, drawn.keys, *drawn.outputs, strict=True)
        self.examples = [KeyedDocument(Evidence(words, own), key) for words, key, *own in documents]
        self.graph = Agreement([e.evidence.spans(self.voters) for e in self.examples]).graph
        self.scores = [drawn.mela(output, "drop") for output in drawn.outputs]


def fit_choices(cases, layout, label, seed):
    """Each ensemble counts alike, but for the smallest."""
    packed = []
    for options, is_right in (concatenated(label(case)) for case in cases):
        packed.append((options.features, options.chooser, is_right, options.chooser_count + 200))

    def slopes(n, votes, context):
        features, chooser, is_right, size = packed[n]
        if not len(chooser):
            return 0, 0, 0
        scores = features @ np.concatenate([votes.ravel(), context], dtype=np.float32)
        loss, by_score = surprise(scores.astype(float), chooser, is_right)
        slope = by_score.astype(np.float32) @ features / size
        return loss / size, slope[: votes.size].reshape(votes.shape), slope[votes.size :]

    sizes = layout.votes + 1, layout.context + 1
    return descend(weigh, [case.graph for case in cases], slopes, sizes, EPOCHS, seed)


def fit_scores(cases, seed):
    """Each system's MELA, with singletons dropped."""

    def slopes(n, scores, _):
        errors = scores[:, 0] - np.divide(cases[n].scores, 100)
        # How the systems compare matters more than the level of them all.
        errors += 3 * (errors - errors.mean())
        return abs(errors).mean(), errors[:, None] / len(errors), 0

    return descend(run, [case.graph for case in cases], slopes, (1, 0), 3 * EPOCHS, seed)


def fit(cases, seed):
    spans = fit_choices(
        cases, SPANS, lambda c: [e.labelled_spans(c.voters) for e in c.examples], seed
    )

    def labelled_links(case):
        weights = SPANS.joined(*weigh(spans, case.graph))
        return [e.labelled_links(e.evidence.prepare(case.voters, weights)) for e in case.examples]

    links = fit_choices(cases, LINKS, labelled_links, seed)
    return {"spans": spans, "links": links, "scores": fit_scores(cases, seed)}


def write(fits):
    networks = {
        network: [{name: v.round(3).tolist() for name, v in fit[network].items()} for fit in fits]
        for network in fits[0]
    }
    NETWORKS.write_text(json.dumps(networks, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    warnings.simplefilter("ignore", corefviz.CorefWarning)
    gc.disable()
    corpora = passages("fit")
    drawn = [Case(draw(corpora, n)) for n in range(ENSEMBLES)]
    write([fit(drawn, seed) for seed in range(FITS)])

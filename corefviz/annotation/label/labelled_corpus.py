"""The documents as the answers and the learner resolve them. No prediction overrules an answer."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from corefviz.active.pool import PoolDocument
from corefviz.annotation.answer_log import AnswerLog
from corefviz.annotation.constraints import Constraints
from corefviz.annotation.label.learner import Learner
from corefviz.model import Corpus, Document, Span
from corefviz.model.grouping import Grouping, Link
from corefviz.resolvers.linkers.pair_model import THRESHOLD

LINK_COLUMNS = (
    "document",
    *("anaphor", "anaphor_first", "anaphor_last"),
    *("antecedent", "antecedent_first", "antecedent_last"),
    *("coreferent", "source", "probability"),
)
LinkRow = tuple[str | float | None, ...]


@dataclass(frozen=True)
class LabelledCorpus:
    corpus: Corpus
    links: list[LinkRow]
    """With the LINK_COLUMNS. Only a predicted link has a probability."""


def resolve_texts(learner: Learner, log: AnswerLog) -> LabelledCorpus:
    assignment, model = learner.assignment, learner.model(log.given)
    scored = {each.text.label: (each, own) for each, own in learner.pool.probabilities(model)}
    documents, links = [], list[LinkRow]()
    for text in assignment.texts:
        known = log.about(text.label)
        grouping = Grouping(known.links)
        predicted = _predict(*scored[text.label], known, grouping)
        entities = defaultdict(list)
        for span in set(text.mentions) - known.non_mentions:
            entities[grouping.name(span)].append(span)
        documents.append(text.with_entities(entities.values()))
        links += _rows(text, known, predicted)
    return LabelledCorpus(Corpus(assignment.path.stem, tuple(documents)), links)


def _predict(
    document: PoolDocument, scores: NDArray[np.float64], known: Constraints, grouping: Grouping
) -> dict[Link, float]:
    """Best first, among the mentions that the answers give no antecedent. Joins their groups."""
    spans, links = document.spans, document.links
    firsts = {
        grouping.name(span): span for span in reversed(spans) if span not in known.non_mentions
    }
    seeking = set(firsts.values())
    passed = np.flatnonzero(scores > THRESHOLD)
    # Links run from the nearest antecedent back, so the nearest wins a tie.
    best_first = passed[np.argsort(-scores[passed], kind="stable")]
    predicted = {}
    for place in best_first.tolist():
        mention, earlier = link = spans[links.anaphor[place]], spans[links.antecedent[place]]
        if (
            mention in seeking
            and earlier not in known.non_mentions
            and grouping.corefer(*link) is None
        ):
            grouping.join(*link)
            seeking.remove(mention)
            predicted[link] = float(scores[place])
    return predicted


def _rows(text: Document, known: Constraints, predicted: dict[Link, float]) -> Iterator[LinkRow]:
    def cells(span: Span) -> LinkRow:
        return text.text(span), *span

    marked = [
        *((link, corefers, "answered") for link, corefers in known.answered.items()),
        *((link, corefers, "inferred") for link, corefers in known.inferred()),
        *((link, True, "predicted") for link in predicted),
    ]
    for link, corefers, source in sorted(marked):
        yield text.label, *cells(link[0]), *cells(link[1]), corefers, source, predicted.get(link)

"""Random partitions for Hypothesis, and a short way to write fixed ones."""

from hypothesis import strategies as st

from corefviz.ensemble.corpus import Ensemble
from corefviz.ensemble.settings import MergeSettings
from corefviz.formats.alignment import align
from corefviz.model import Corpus, Document, make_partition

_SPANS = [(first, first + more) for first in range(15) for more in range(4)]


def letters(text):
    """'ab c' is two entities; each letter is a one-token mention."""
    return make_partition([(ord(x) - 97, ord(x) - 97) for x in group] for group in text.split())


def _partition(labels, spans):
    entities = {}
    for span, label in zip(spans, labels, strict=True):
        if label is not None:
            entities.setdefault(label, []).append(span)
    return make_partition(entities.values())


@st.composite
def partitions(draw, fewest=2, most=4, most_mentions=10):
    """Several systems' outputs: noisy copies of one grouping, so that blocks and disputes occur."""
    # A seeded generator is many times quicker than a draw for each mention.
    random = draw(st.randoms(use_true_random=True))
    spans = random.sample(_SPANS, draw(st.integers(1, most_mentions)))
    labels, count = random.randint(2, 6), random.randint(fewest, most)
    common = [random.randrange(labels) for _ in spans]

    def noisy(label):
        return random.choice([label, label, random.randrange(labels), None])

    return [_partition(map(noisy, common), spans) for _ in range(count)]


def ensemble_of(systems, key=None, **settings):
    """An ensemble of partitions of one text without words, and that document."""
    words = [""] * (1 + max((last for s in systems for e in s for _, last in e), default=0))
    corpora = [Corpus(str(k), [Document("text", words, s)]) for k, s in enumerate(systems)]
    alignment = align(
        corpora, None if key is None else Corpus("key", [Document("text", words, key)])
    )
    return Ensemble(
        alignment, MergeSettings(**{"method": "paper"} | settings)
    ), alignment.documents[0]

"""Made-up systems of known quality, for the tests of comparing."""

import random

from corefviz import Corpus, Document

WORDS = [f"w{token}" for token in range(24)]


def noisy_corpus(name, noise, documents=9):
    """With this probability a mention moves to a random entity; with a third of it, it is lost."""
    draw = random.Random(name)

    def document(number):
        labels = [
            draw.randrange(7) if draw.random() < noise else token * (number + 2) // 3 % 5
            for token in range(len(WORDS))
        ]
        found = [token for token in range(len(WORDS)) if draw.random() >= noise / 3]
        entities = [[(t, t) for t in found if labels[t] == entity] for entity in range(7)]
        return Document(f"text {number}", WORDS, entities)

    return Corpus(name, map(document, range(documents)))

"""Made-up systems on one document of a given number of mentions, which strain the search."""

from random import Random

from corefviz.model import make_partition


def grouped(labels):
    """From the label of each mention, by its token."""
    entities = {}
    for token, label in labels.items():
        entities.setdefault(label, []).append((token, token))
    return make_partition(entities.values())


def noisy_copies(count, entity_size=5):
    """Four copies of a key, each with 5% of its mentions dropped and 15% moved."""
    random, entities = Random(0), max(2, count // entity_size)
    key = [random.randrange(entities) if count > entity_size else 0 for _ in range(count)]
    return [
        grouped(
            {
                token: random.randrange(entities) if luck < 0.2 else label
                for token, label in enumerate(key)
                if (luck := random.random()) >= 0.05
            }
        )
        for _ in range(4)
    ]


def all_or_nothing(count):
    """Two systems that put every mention in one entity, and one of singletons."""
    together = grouped(dict.fromkeys(range(count), 0))
    return [together, together, grouped({token: token for token in range(count)})]


def unrelated(count, entities=55):
    """Four partitions, drawn at random."""
    random = Random(0)
    return [grouped({t: random.randrange(entities) for t in range(count)}) for _ in range(4)]


def one_beside_pairs(count):
    """One entity of every mention, beside entities of two: each two of those are a candidate."""
    return [grouped(dict.fromkeys(range(count), 0)), grouped({t: t // 2 for t in range(count)})]

"""A made-up corpus whose events cross documents, in each layout that tools write."""

import json
from itertools import groupby
from random import Random
from typing import NamedTuple

from corefviz.formats.registry import MENTION_LISTS

VERBS = ("quake", "fire", "arrest", "trial", "launch", "crash", "vote", "strike")


class Event(NamedTuple):
    topic: int
    document: str
    sentence: int
    word: str
    cluster: int

    @property
    def id(self):
        return f"{self.document}_{self.sentence}"


def events(noise=0.0, seed=0, topics=7, documents=3, sentences=4):
    """Each sentence is "The WORD happened .", and WORD is its mention. A few links cross topics."""
    truth, random, found = Random(0), Random(seed), []
    for topic in range(topics):
        for document in range(documents):
            for sentence in range(sentences):
                kind = wrong = truth.randrange(len(VERBS))
                home = topic
                if random.random() < noise:
                    wrong = random.randrange(2 * len(VERBS))
                    home = random.choice([topic] * 9 + [random.randrange(topics)])
                name = f"{topic + 1}_{document + 1}ecb.xml"
                found.append(Event(topic + 1, name, sentence, VERBS[kind], 16 * home + wrong))
    numbers = {}
    return [e._replace(cluster=numbers.setdefault(e.cluster, len(numbers))) for e in found]


def by_document(found):
    return [list(own) for _, own in groupby(found, lambda each: each.document)]


def _rows(own, place):
    for each in own:
        for n, word in enumerate(("The", each.word, "happened", ".")):
            yield "\t".join(
                map(str, [*place(each, n), word, f"({each.cluster})" if n == 1 else "-"])
            )
        yield ""


def one_block(found):
    def place(each, n):
        return each.topic, f"{each.topic}ecb", each.document, each.sentence, 4 * each.sentence + n

    return "\n".join(["#begin document test_events", *_rows(found, place), "#end document"])


def blocks(found):
    return "\n".join(
        line
        for own in by_document(found)
        for line in (
            f"#begin document ({own[0].document}); part 000",
            *_rows(own, lambda each, n: (each.document, 0, n)),
            "#end document",
        )
    )


def id_map(found):
    return json.dumps({each.id: each.cluster for each in found}, indent=1)


def id_lists(found):
    clusters = {}
    for each in found:
        clusters.setdefault(each.cluster, []).append(each.id)
    return json.dumps(list(clusters.values()))


def table(found, separator=","):
    rows = [("mention_id", "cluster_id"), *((each.id, f"c{each.cluster}") for each in found)]
    return "\n".join(map(separator.join, rows))


def records(found):
    return json.dumps(
        [
            {
                **{"doc_id": each.document, "mention_id": each.id, "sent_id": each.sentence},
                **{"tokens_number": [1], "tokens_str": each.word, "coref_chain": each.cluster},
            }
            for each in found
        ],
        indent=1,
    )


def as_one_document(found, scope="corpus"):
    """The reference: lists of spans, which know nothing of documents."""
    entities = {}
    for at, each in enumerate(found):
        unit = {"corpus": "", "topic": each.topic, "document": each.document}[scope]
        entities.setdefault((unit, each.cluster), []).append((at, at))
    return list(entities.values())


# Formats that give back one text for a corpus, or no text; test_across_documents.py covers them.
OF_WHOLE_CORPORA = {*MENTION_LISTS, "conll-corpus"}

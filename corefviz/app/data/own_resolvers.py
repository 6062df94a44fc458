"""Our resolvers as the systems, for someone who has only a key."""

from concurrent.futures import CancelledError
from dataclasses import replace
from typing import Any

from corefviz.app.ui.jobs import Job
from corefviz.datasets.demo import demo_texts
from corefviz.model import CorefError, Corpus, Document, Partition
from corefviz.state.inputs import Input


def resolve_key(key: Input, job: Job[Any]) -> list[Input]:
    """In another process, which can be cancelled and leaves the kernel free."""
    from corefviz.jobs.chains import Chains

    texts = key.corpus.as_key()
    if not any(any(document.words) for document in texts):
        raise CorefError(f"{texts.origin}: it has no words, which our resolvers need")
    chains = Chains(_outputs, [(unseen_training_texts(texts), texts)], lambda _: ())
    job.on_cancel(chains.cancel)
    job.check()
    for outputs in list(chains):
        return [_input(key, name, partitions) for name, partitions in outputs.items()]
    raise CancelledError


def unseen_training_texts(texts: Corpus) -> Corpus:
    """The demo's training texts, less any that are among those to be resolved."""
    train, resolved = demo_texts("train"), set(map(_spelling, texts))
    unseen = tuple(document for document in train if _spelling(document) not in resolved)
    if not unseen:
        raise CorefError(
            f"{texts.origin}: it holds all the texts that our resolvers learn from, so their "
            "scores on it would mean nothing"
        )
    return replace(train, documents=unseen)


def _spelling(document: Document) -> str:
    """The same, however the text was cut into tokens."""
    return "".join(document.words).casefold()


def _outputs(corpora: tuple[Corpus, Corpus]) -> tuple[dict[str, list[Partition]], None]:
    from corefviz.resolvers.peers import Peers

    train, texts = corpora
    peers = Peers.shipped() if len(train) == len(demo_texts("train")) else Peers.fit(train)
    return {c.name: [document.entities for document in c] for c in peers.run(texts)}, None


def _input(key: Input, name: str, partitions: list[Partition]) -> Input:
    documents = tuple(
        replace(text, entities=entities, gold=None, original=None)
        for text, entities in zip(key.corpus, partitions, strict=True)
    )
    return Input(Corpus(name, documents), resolved_from=key.identity)

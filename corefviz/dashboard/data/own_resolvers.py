"""Our resolvers as the systems, for someone who has only a key."""

from dataclasses import replace

from corefviz.dashboard.inputs import Input
from corefviz.dashboard.tasks import CancelledError, Task
from corefviz.datasets.demo import demo_texts
from corefviz.model import CorefError, Corpus, Document, Partition

_LEARNED = ("pair-tree", "mention-ranker")
CAPTION = (
    f"Our resolvers {' and '.join(_LEARNED)} learned from the demo's texts, "
    "and are given the key's mentions."
)


def resolve_key(key: Input, task: Task) -> list[Input]:
    """In another process, which can be cancelled and leaves the kernel free."""
    from corefviz.jobs.chains import Chains

    texts = key.corpus.as_key()
    if not any(any(document.words) for document in texts):
        raise CorefError(f"{texts.origin}: it has no words, which our resolvers need")
    job = Chains(_outputs, [(unseen_training_texts(texts), texts)], lambda _: ())
    task.interrupt = job.cancel
    task.stop_if_cancelled()
    for outputs in list(job):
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
    from corefviz.resolvers.systems import run_resolvers

    return {c.name: [document.entities for document in c] for c in run_resolvers(*corpora)}, None


def _input(key: Input, name: str, partitions: list[Partition]) -> Input:
    documents = tuple(
        replace(text, entities=entities, gold=None, original=None)
        for text, entities in zip(key.corpus, partitions, strict=True)
    )
    return Input(
        Corpus(name, documents), resolved_from=key.identity, is_given_mentions=name in _LEARNED
    )

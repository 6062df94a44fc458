"""Runs our resolvers, for someone who has only a text or only a key."""

from collections.abc import Sequence
from concurrent.futures import CancelledError
from dataclasses import dataclass, replace
from typing import Any

from corefviz.app.ui.jobs import Job
from corefviz.datasets.demo import demo_texts
from corefviz.formats.files.plain_text import is_plain
from corefviz.formats.files.reading import File
from corefviz.model import CorefError, Corpus, Document, Note, Partition
from corefviz.resolvers.plain_text.passages import Passage, plain_passage, plain_passages
from corefviz.resolvers.plain_text.resolving import resolve_passages, with_distinct_names
from corefviz.state.inputs import Input, Inputs

_WORDS_IN_A_NAME = 5
_LONGEST_NAME = 40


@dataclass(frozen=True)
class PlainTexts:
    """What came in place of an input."""

    passages: Sequence[Passage]

    @classmethod
    def of_files(cls, files: Sequence[File]) -> "PlainTexts | None":
        passages = plain_passages(files)
        return cls(passages) if passages else None

    @classmethod
    def pasted(cls, text: str, source: str) -> "PlainTexts | None":
        """It goes by its first words."""
        if not is_plain(text):
            return None
        opening = text.strip().partition("\n")[0].split()[:_WORDS_IN_A_NAME]
        name = " ".join(opening)[:_LONGEST_NAME].strip("# ")
        return cls([plain_passage(name or source, text, source)])


@dataclass(frozen=True)
class ResolvedTexts:
    outputs: Sequence[Corpus]
    notes: Sequence[Note]

    @classmethod
    def of(cls, texts: Sequence[PlainTexts], job: Job[Any]) -> "ResolvedTexts":
        passages = [passage for each in texts for passage in each.passages]
        what = passages[0].source if len(passages) == 1 else f"{len(passages):,} texts"
        label = f"Running our resolvers on {what}"
        return cls(*resolve_passages(passages, lambda share: job.report(share, label)))

    def added_to(self, inputs: Inputs) -> tuple[Inputs, str]:
        """With the label of the first new document. Each resolver stays one system."""
        earlier = {item.resolver: item for item in inputs.items if item.resolver}
        held = max((item.corpus.documents for item in earlier.values()), key=len, default=())
        names = _names(held, self.outputs[0].documents)
        notes = (*(note for item in earlier.values() for note in item.corpus.repairs), *self.notes)
        for output in self.outputs:
            item = earlier.get(output.name) or Input(Corpus(output.name, ()), resolver=output.name)
            documents = {document.label: document for document in item.corpus}
            for name, document in zip(names, output, strict=True):
                documents[name] = replace(document, name=name)
            # One of the three carries the warnings, which are about the text.
            own = tuple(dict.fromkeys(notes)) if output is self.outputs[0] else ()
            corpus = Corpus(item.name, tuple(documents.values()), repairs=own)
            put = inputs.replacing if output.name in earlier else inputs.appending
            inputs = put(replace(item, corpus=corpus))
        return inputs, names[0]


def _names(held: Sequence[Document], news: Sequence[Document]) -> list[str]:
    """A text that comes again keeps its name, and another text never takes it."""
    by_text = {document.words: document for document in held}
    for document in news:
        by_text.setdefault(document.words, document)
    named = {
        document.words: document.name for document in with_distinct_names(list(by_text.values()))
    }
    return [named[document.words] for document in news]


def resolve_key(key: Input, job: Job[Any]) -> list[Input]:
    """In another process, which can be cancelled and leaves the kernel free."""
    from corefviz.jobs.parallel_steps import ParallelSteps

    texts = key.corpus.as_key()
    if not any(any(document.words) for document in texts):
        raise CorefError(f"{texts.origin}: it has no words, which our resolvers need")
    steps = ParallelSteps(_outputs, [(unseen_training_texts(texts), texts)], lambda _: ())
    job.on_cancel(steps.cancel)
    job.check()
    for outputs in list(steps):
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
        replace(text.unannotated(), entities=entities, gold=None, original=None)
        for text, entities in zip(key.corpus, partitions, strict=True)
    )
    return Input(Corpus(name, documents), resolved_from=key.identity)

"""Our resolvers as the systems, for someone who has only a text."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from corefviz.app.ui.jobs import Job
from corefviz.formats.files.plain_text import is_plain
from corefviz.formats.files.reading import File
from corefviz.model import Corpus, Document, Note
from corefviz.resolvers.plain_text.passages import Passage, plain_passage
from corefviz.resolvers.plain_text.reading import plain_passages
from corefviz.resolvers.plain_text.resolving import named_apart, resolve_passages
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
    named = {document.words: document.name for document in named_apart(list(by_text.values()))}
    return [named[document.words] for document in news]

"""The ways to split results, by name."""

from collections.abc import Sequence
from dataclasses import dataclass

from corefviz.experiments import mention_classes as classes
from corefviz.experiments.groups import by_folder, by_genre, by_table
from corefviz.experiments.mention_classes import Classify
from corefviz.formats.alignment import AlignedDocument, Alignment
from corefviz.formats.files.paths import PathLike, expand_home
from corefviz.formats.files.reading import read_text
from corefviz.model import CorefError, Partition, Span

_OF_MENTIONS: dict[str, tuple[str, tuple[str, ...], Classify]] = {
    "kind": ("kind of mention", classes.KINDS, classes.kinds),
    "size": ("entity size", classes.SIZES, classes.sizes),
    "distance": ("distance to the antecedent", classes.DISTANCES, classes.distances),
}
SPLITS = {
    "genre": "genre",
    "folder": "folder",
    "document": "document",
    **{name: title for name, (title, *_) in _OF_MENTIONS.items()},
}
"""Their titles."""


@dataclass(frozen=True)
class Split:
    name: str
    title: str
    classes: tuple[str, ...]
    groups: Sequence[str] = ()
    """By document, unless it is mentions that are split."""
    classify: Classify | None = None
    notes: Sequence[str] = ()
    """Warnings."""

    def of(self, number: int, document: AlignedDocument, side: Partition) -> dict[Span, str]:
        if self.classify:
            return self.classify(document, side)
        return {span: self.groups[number] for entity in side for span in entity}


def make_split(
    by: PathLike,
    alignment: Alignment,
    documents: Sequence[AlignedDocument],
    text: str | None = None,
) -> Split:
    """`by` is one of `SPLITS`, or else names a CSV file, whose `text` may be given."""
    name, notes = str(by), list[str]()
    if name in _OF_MENTIONS and text is None:
        if name == "kind" and not any(any(document.text.words) for document in documents):
            raise CorefError("the kinds of mentions cannot be told, as no file has words")
        title, own, classify = _OF_MENTIONS[name]
        return Split(name, title, own, classify=classify)
    if text is not None or name not in SPLITS:
        if text is None and not expand_home(by).exists():
            raise CorefError(f"{name} is no CSV file of groups, and none of {', '.join(SPLITS)}")
        groups, notes = by_table(
            documents, read_text(expand_home(by)) if text is None else text, name
        )
        name = "group"
    elif name == "genre":
        groups = by_genre(documents)
    elif name == "folder":
        groups = by_folder(documents, alignment.corpora[-1])
    else:
        groups = [document.labels[0] for document in documents]
    return Split(name, name, tuple(sorted(set(groups))), groups, notes=notes)

"""Gathering the documents of a class page: the teacher's, the demo's, and a passage."""

from collections.abc import Sequence
from dataclasses import replace

from corefviz.api.export_request import Request
from corefviz.datasets.demo import demo, illustration
from corefviz.datasets.teaching import ClassDocuments, ClassMaterial
from corefviz.figures.views import CLASS_PARTS
from corefviz.figures.wording import counted
from corefviz.formats.alignment import AlignedDocument, Alignment, align
from corefviz.formats.files.corpora import read_corpus
from corefviz.formats.files.paths import expand_home
from corefviz.formats.files.plain_text import plain_texts
from corefviz.formats.files.reading import files_at
from corefviz.formats.roles import require_ensemble
from corefviz.model import CorefError, check_choice

_MOST_WORDS = 5000
_USUAL_DOCUMENTS = 4
_MOST_BROKEN = 12


def class_material(request: Request, own: Alignment | None) -> ClassMaterial:
    """Without the teacher's `own` systems, it is the demo's."""
    choices, rules = request.choices, request.settings.rules
    parts = tuple(part for part in CLASS_PARTS if part in (choices.parts or CLASS_PARTS))
    groups = {"Documents": own} if own else _demo()
    for name in request.without:
        check_choice("without", name, [n for each in groups.values() for n in each.system_names])
    groups = {t: _without(each.matched_by(rules), request.without) for t, each in groups.items()}
    named = [*filter(None, [request.document]), *choices.documents]
    if named and "voting" not in parts:
        raise CorefError("documents are for the voting part, which is left out")
    stepped, notes, passage = list[ClassDocuments](), list[str](), None
    if choices.passage is not None:
        resolved, remarks = _resolved(choices.passage)
        _check_length(resolved.documents)
        stepped.append(ClassDocuments("Your passage", resolved.matched_by(rules)))
        passage = resolved.key.documents[0] if resolved.key else None
        notes += remarks
        if "voting" not in parts and not (passage and "metrics" in parts):
            raise CorefError("a passage is for the voting part or, if it has entities, the metrics")
    if "voting" in parts:
        stepped += _named(groups, named) if named else _usual(groups)
        if not stepped:
            raise CorefError(f"a class page needs a document of at most {_MOST_WORDS:,} words")
    broken = _to_break(groups["Documents"]) if own else None
    return ClassMaterial(
        parts,
        request.settings,
        tuple(stepped),
        bool(named),
        broken,
        passage,
        tuple(notes),
        len(own.documents) if own else 0,
    )


def _demo() -> dict[str, Alignment]:
    every = {"Made-up outputs": illustration(), "Three real resolvers": demo()}
    return {title: align(data.systems, data.key) for title, data in every.items()}


def _without(alignment: Alignment, left_out: Sequence[str]) -> Alignment:
    voters = {k: name for k, name in enumerate(alignment.system_names) if name not in left_out}
    require_ensemble(list(voters.values()))
    documents = (document.with_systems(list(voters)) for document in alignment.documents)
    present = tuple(document for document in documents if any(document.present))
    return replace(alignment, system_names=tuple(voters.values()), documents=present)


def _resolved(path: str) -> tuple[Alignment, tuple[str, ...]]:
    """Our resolvers' outputs on a text, with the warnings. Any annotation is their key."""
    from corefviz.api.resolving import resolve_texts

    outputs, notes = resolve_texts([path], progress=False)
    place = expand_home(path)
    key = None if plain_texts(files_at(place)) else read_corpus(place, names_from_files=True)
    return align(outputs, key), notes


def _short(alignment: Alignment) -> list[AlignedDocument]:
    return [each for each in alignment.documents if len(each.text.words) <= _MOST_WORDS]


def _usual(groups: dict[str, Alignment]) -> list[ClassDocuments]:
    firsts = {title: tuple(_short(each)[:_USUAL_DOCUMENTS]) for title, each in groups.items()}
    return [
        ClassDocuments(t, replace(groups[t], documents=own)) for t, own in firsts.items() if own
    ]


def _named(groups: dict[str, Alignment], given: Sequence[str]) -> list[ClassDocuments]:
    """Several names may be given as one, with commas."""
    known = [label for each in groups.values() for d in each.documents for label in d.labels]
    labels = [n.strip() for text in given for n in ([text] if text in known else text.split(","))]
    if unknown := [label for label in labels if label not in known]:
        list(groups.values())[-1].find(unknown[0])
    chosen = []
    for title, each in groups.items():
        found = {d.labels[0]: d for label in labels for d in each.documents if label in d.labels}
        _check_length(list(found.values()))
        if found:
            chosen.append(ClassDocuments(title, replace(each, documents=tuple(found.values()))))
    return chosen


def _check_length(documents: Sequence[AlignedDocument]) -> None:
    for document in documents:
        if (words := len(document.text.words)) > _MOST_WORDS:
            raise CorefError(
                f"{document.text.label} has {counted(words, 'word')}, and a class page takes "
                f"documents of at most {_MOST_WORDS:,}; the walk view has no such limit"
            )


def _to_break(alignment: Alignment) -> Alignment | None:
    """Tuning and learning need two documents with a key."""
    keyed = tuple(document for document in _short(alignment) if document.key is not None)
    return replace(alignment, documents=keyed[:_MOST_BROKEN]) if len(keyed) > 1 else None

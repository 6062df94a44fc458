"""The datasets of a key that is a folder, which shared tasks score one by one."""

from collections.abc import Sequence
from os.path import commonprefix
from pathlib import PurePath

from corefviz.formats.alignment import AlignedDocument, Alignment
from corefviz.model import Corpus

MACRO = "Macro average"


def datasets_of(alignment: Alignment, keyed: Sequence[AlignedDocument]) -> dict[str, list[int]]:
    """The places of each one's documents. Nothing, unless there are two or more."""
    names, found = _dataset_names(alignment.corpora[-1]), dict[str, list[int]]()
    for place, document in enumerate(keyed):
        if not (name := document.key_text and names.get(document.key_text.label)):
            return {}
        found.setdefault(name, []).append(place)
    return dict(sorted(found.items())) if len(found) > 1 else {}


def _dataset_names(key: Corpus) -> dict[str, str]:
    """By label: its subfolder or, as CorefUD has a file for each dataset, such a file."""
    paths = {file: PurePath(file).parts for file in key.files}
    depth = len(commonprefix(list(paths.values())))  # noqa: RUF071 (by whole parts)
    if all(len(parts) > depth + 1 for parts in paths.values()):
        names = {file: parts[depth] for file, parts in paths.items()}
    elif all(d.format == "conllu" for d in key) and all(own[1:] for own in key.files.values()):
        names = {file: PurePath(file).stem for file in paths}
    else:
        return {}
    return {label: names[file] for file, labels in key.files.items() for label in labels}

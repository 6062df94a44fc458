"""Whether an output may be written, which is asked before the work starts."""

import os
from collections.abc import Iterable
from pathlib import Path

from corefviz.datasets.corpora import locate
from corefviz.formats.files.paths import (
    PathLike,
    check_kind,
    expand_home,
    names_a_folder,
    other_kind,
    split_field,
    split_name,
)
from corefviz.formats.files.saving import check_writable
from corefviz.formats.files.writing import check_corpus_path
from corefviz.model import CorefError


def is_stdout(output: PathLike) -> bool:
    return output in ("-", "/dev/stdout")


def check_output(output: PathLike, inputs: Iterable[object], is_folder: bool = False) -> None:
    """Only the inputs that are paths count."""
    if is_stdout(output):
        return
    target = Path(os.path.realpath(expand_home(output)))
    try:
        exists = target.exists()
    except OSError as error:
        raise CorefError(f"{output}: cannot write it: {error.strerror}") from error
    if not is_folder and (target.is_dir() or names_a_folder(output)):
        raise CorefError(f"{output}: this is a folder; name a file to write")
    if is_folder and exists and not target.is_dir():
        raise CorefError(f"{output}: this is a file, and a closing slash asks for a folder")
    if not target.parent.is_dir():
        raise CorefError(f"{output}: cannot write it: there is no folder {Path(output).parent}")
    for source in (each for each in inputs if isinstance(each, str | os.PathLike)):
        place = split_field(locate(split_name(source)[1]))[0].resolve()
        if target.is_relative_to(place) or (is_folder and place.parent == target):
            raise CorefError(f"{output}: writing there would change the input {source}")
    check_writable(output)


def check_corpus_output(output: PathLike, inputs: Iterable[object], wanted: str | None) -> None:
    check_output(output, inputs, names_a_folder(output))
    check_corpus_path(output, wanted)


def check_csv_output(output: PathLike, inputs: Iterable[object] = ()) -> None:
    check_output(output, inputs)
    check_kind(output, "a table in CSV", [".csv"])


def check_model_output(output: PathLike, inputs: Iterable[object]) -> None:
    check_output(output, inputs)
    check_kind(output, "a model in JSON", [".json"])


def check_folder_name(output: PathLike) -> None:
    """For a command that always writes a folder, and so needs no closing slash."""
    is_meant = names_a_folder(output) or os.path.lexists(expand_home(output))
    if not is_meant and (suffix := other_kind(output, ())):
        raise CorefError(f"{output}: this would be a folder, and no {suffix} file; name a folder")


def check_apart(path: PathLike, others: Iterable[PathLike], what: str) -> None:
    """In a folder of documents, it would be read as one of them."""
    place = expand_home(path).resolve()
    for other in others:
        if is_stdout(path) or place.is_relative_to(expand_home(other).resolve()):
            raise CorefError(f"{path}: {what} needs a file of its own, apart from {other}")

"""Whether an output may be written, which is asked before the work starts."""

import os
from collections.abc import Iterable
from pathlib import Path

from corefviz.datasets.corpora import locate
from corefviz.formats.files import PathLike, expand_home, split_field
from corefviz.model import CorefError


def is_stdout(output: PathLike) -> bool:
    return output in ("-", "/dev/stdout")


def check_output(output: PathLike, inputs: Iterable[object], is_folder: bool = False) -> None:
    """Only the inputs that are paths count."""
    if is_stdout(output):
        return
    target = expand_home(output).resolve()
    try:
        exists = target.exists()
    except OSError as error:
        raise CorefError(f"{output}: cannot write it: {error.strerror}") from error
    if target.is_dir() and not is_folder:
        raise CorefError(f"{output}: this is a folder; name a file to write")
    if is_folder and exists and not target.is_dir():
        raise CorefError(f"{output}: this is a file, and a closing slash asks for a folder")
    if not target.parent.is_dir():
        raise CorefError(f"{output}: cannot write it: there is no folder {Path(output).parent}")
    for source in (each for each in inputs if isinstance(each, str | os.PathLike)):
        place = split_field(locate(source))[0].resolve()
        if target.is_relative_to(place) or (is_folder and place.parent == target):
            raise CorefError(f"{output}: writing there would change the input {source}")

"""The file that a command writes."""

import sys
from contextlib import AbstractContextManager, redirect_stdout
from pathlib import Path

from corefviz.formats.files import write_text
from corefviz.model import CorefError


def is_stdout(output: str) -> bool:
    return output in ("-", "/dev/stdout")


def check_output(output: str, inputs: list[str]) -> None:
    """Refuse now what would fail, or destroy an input, after the work is done."""
    if is_stdout(output):
        return
    target = Path(output).expanduser().resolve()
    if target.is_dir():
        raise CorefError(f"{output}: this is a folder; name a file to write")
    if not target.parent.is_dir():
        raise CorefError(f"{output}: cannot write it: there is no folder {Path(output).parent}")
    for source in inputs:
        if target.is_relative_to(Path(source).expanduser().resolve()):
            raise CorefError(f"{output}: writing there would change the input {source}")


def write_output(output: str, text: str) -> None:
    if is_stdout(output):
        sys.stdout.buffer.write(text.encode())
    else:
        write_text(output, text)


def reporting(output: str) -> AbstractContextManager[object]:
    """Sends what is printed to standard error, if the file takes standard output."""
    return redirect_stdout(sys.stderr if is_stdout(output) else sys.stdout)

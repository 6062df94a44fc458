"""The file that a command writes."""

import sys
from contextlib import AbstractContextManager, redirect_stdout
from pathlib import Path

from corefviz.cli.report import print_warnings
from corefviz.datasets.corpora import locate
from corefviz.formats.files import expand_home
from corefviz.formats.saving import write_text
from corefviz.formats.writing import choose_format, format_corpus, write_corpus
from corefviz.model import CorefError, Corpus, summarise


def is_stdout(output: str) -> bool:
    return output in ("-", "/dev/stdout")


def check_output(output: str, inputs: list[str], is_folder: bool = False) -> None:
    """Refuse now what would fail, or destroy an input, after the work is done."""
    if is_stdout(output):
        return
    target = expand_home(output).resolve()
    if target.is_dir() and not is_folder:
        raise CorefError(f"{output}: this is a folder; name a file to write")
    if is_folder and target.exists() and not target.is_dir():
        raise CorefError(f"{output}: this is a file, and a closing slash asks for a folder")
    if not target.parent.is_dir():
        raise CorefError(f"{output}: cannot write it: there is no folder {Path(output).parent}")
    for source in inputs:
        place = locate(source).resolve()
        if target.is_relative_to(place) or (is_folder and place.parent == target):
            raise CorefError(f"{output}: writing there would change the input {source}")


def write_output(output: str, text: str) -> None:
    if is_stdout(output):
        sys.stdout.buffer.write(text.encode())
    else:
        write_text(output, text)


def write_corpus_output(corpus: Corpus, output: str, wanted: str | None) -> Corpus:
    """Returns the corpus as the format could hold it."""
    if is_stdout(output):
        text, written, notes = format_corpus(corpus, choose_format(corpus, "", wanted), output)
        write_output(output, text)
    else:
        written, notes = write_corpus(corpus, output, wanted)
    print_warnings(summarise(notes))
    return written


def reporting(output: str) -> AbstractContextManager[object]:
    """Sends what is printed to standard error, if the file takes standard output."""
    return redirect_stdout(sys.stderr if is_stdout(output) else sys.stdout)

"""The file that a command writes."""

import sys
from contextlib import AbstractContextManager, redirect_stdout

from corefviz.api.outputs import is_stdout
from corefviz.cli.report import print_warnings
from corefviz.formats.saving import write_text
from corefviz.formats.writing import choose_format, format_corpus, write_corpus
from corefviz.model import Corpus, summarise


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

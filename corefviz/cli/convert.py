"""corefviz convert"""

from argparse import Namespace

from corefviz.api.outputs import check_corpus_output
from corefviz.api.sources import load
from corefviz.cli.output import (
    print_warnings,
    reporting,
    write_corpus_output,
    write_ensemble_output,
)


def run(arguments: Namespace) -> None:
    check_corpus_output(arguments.output, [arguments.path, arguments.key], arguments.format)
    [corpus] = load(arguments.path).corpora
    corpus = corpus.as_key() if arguments.gold else corpus
    if arguments.key is None:
        print_warnings(corpus.notes)
        written = write_corpus_output(corpus, arguments.output, arguments.format)
    else:
        alignment = load([corpus], arguments.key)
        print_warnings(alignment.notes)
        written = write_ensemble_output(
            alignment.system_corpus(0), alignment, arguments.output, arguments.format
        )
    mentions = sum(len(document.mentions) for document in written)
    with reporting(arguments.output):
        print(f"Wrote {arguments.output} (documents: {len(written):,}, mentions: {mentions:,})")

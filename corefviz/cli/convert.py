"""corefviz convert"""

from argparse import ArgumentParser, Namespace

from corefviz.api.sources import check_output, load
from corefviz.cli.arguments.shared import add_corpus_output
from corefviz.cli.output import print_warnings, reporting, write_corpus_output
from corefviz.formats.writing import names_a_folder


def convert_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("path", metavar="PATH")
    add_corpus_output(parser)
    parser.add_argument(
        "--gold",
        action="store_true",
        help="where records hold gold and a prediction, take the gold",
    )


def run(arguments: Namespace) -> None:
    check_output(arguments.output, [arguments.path], names_a_folder(arguments.output))
    [corpus] = load(arguments.path).corpora
    corpus = corpus.as_key() if arguments.gold else corpus
    print_warnings(corpus.notes)
    written = write_corpus_output(corpus, arguments.output, arguments.format)
    mentions = sum(len(document.mentions) for document in written)
    with reporting(arguments.output):
        print(f"Wrote {arguments.output} (documents: {len(written):,}, mentions: {mentions:,})")

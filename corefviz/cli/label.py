"""corefviz label"""

from argparse import Namespace
from collections import Counter

from corefviz.annotation.label.labelled_corpus import LINK_COLUMNS, resolve_texts
from corefviz.annotation.label.learner import Learner
from corefviz.api.labelling import assign
from corefviz.api.outputs import check_corpus_output, check_csv_output, is_stdout
from corefviz.cli.output import print_warnings, reporting, write_corpus_output, write_output
from corefviz.cli.serve import start_server
from corefviz.formats.files.paths import expand_home
from corefviz.model import CorefError


def run(arguments: Namespace) -> None:
    if "" in (arguments.output, arguments.links):
        raise CorefError("-o and --links need the name of a file")
    if arguments.format and not arguments.output:
        raise CorefError("--format is that of the file which -o names")
    (_export if arguments.output or arguments.links else _serve)(arguments)


def _serve(arguments: Namespace) -> None:
    # Bad files and a bad store are refused here, before there is a server to stop.
    assignment = assign(arguments.files, arguments.store, arguments.key, arguments.strategy)
    print_warnings(assignment.notes)
    assignment.store.open()
    labelling = {"store": arguments.store, "strategy": assignment.strategy}
    start_server(arguments.files, arguments, ("label", labelling))


def _export(arguments: Namespace) -> None:
    from corefviz.figures.annotation import links_csv

    for flag in ("key", "strategy", "port"):
        if getattr(arguments, flag) is not None:
            raise CorefError(f"--{flag} is for labelling; -o and --links only export")
    targets = [target for target in (arguments.output, arguments.links) if target]
    corpus_place, *others = (expand_home(target).resolve() for target in targets)
    if any(place.is_relative_to(corpus_place) for place in others):
        raise CorefError("-o and --links must name different files, and not one inside the other")
    inputs = [*arguments.files, arguments.store]
    if arguments.output:
        check_corpus_output(arguments.output, inputs, arguments.format)
    if arguments.links:
        check_csv_output(arguments.links, inputs)
    assignment = assign(arguments.files, arguments.store)
    print_warnings(assignment.notes)
    resolved = resolve_texts(Learner(assignment), assignment.store.inspect())
    if arguments.output:
        write_corpus_output(resolved.corpus, arguments.output, arguments.format)
    if arguments.links:
        write_output(arguments.links, links_csv(resolved))
    sources = Counter(row[LINK_COLUMNS.index("source")] for row in resolved.links)
    counts = ", ".join(f"{s}: {sources[s]:,}" for s in ("answered", "inferred", "predicted"))
    with reporting(max(targets, key=is_stdout)):
        print(f"Wrote {' and '.join(targets)} (links {counts})")

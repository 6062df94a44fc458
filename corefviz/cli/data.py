"""corefviz data"""

from argparse import Namespace

from corefviz.datasets.corpora import CORPORA, PublicCorpus
from corefviz.datasets.downloads import describe, download
from corefviz.model import CorefError, check_choice


def run(arguments: Namespace) -> None:
    if arguments.action == "get" and not arguments.names:
        raise CorefError(f"name a corpus to get: {' or '.join(CORPORA)}")
    for name in arguments.names or CORPORA:
        check_choice("the corpus", name, tuple(CORPORA))
    for name in arguments.names or CORPORA:
        if arguments.action == "get":
            download(name, source=arguments.source)
        else:
            print(describe(CORPORA[name]))
        print(f"  {_status(CORPORA[name])}")


def _status(corpus: PublicCorpus) -> str:
    if not corpus.is_downloaded:
        return f"Not downloaded; run: corefviz data get {corpus.name}"
    names = ", ".join([corpus.name, *(f"{corpus.name}/{split}" for split in corpus.splits)])
    return f"It is in {corpus.folder}. In place of a path, write: {names}"

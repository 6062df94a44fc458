"""corefviz label"""

from argparse import Namespace

from corefviz.api.labelling import labelled


def run(arguments: Namespace) -> None:
    labelled(arguments.files, arguments.store)

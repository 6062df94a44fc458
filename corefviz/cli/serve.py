"""corefviz serve"""

from argparse import Namespace

from corefviz.api.sources import load, load_ensemble
from corefviz.cli.report import print_warnings


def run(arguments: Namespace) -> None:
    if arguments.systems or arguments.key:
        # Bad files are refused here, before there is a server to stop.
        check = load_ensemble if arguments.systems else load
        print_warnings(check(arguments.systems, arguments.key).notes)

    from corefviz.app.server import serve

    serve(arguments.systems, arguments.key, arguments.port, not arguments.no_browser)

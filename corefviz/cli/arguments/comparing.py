"""The arguments of compare."""

import argparse

from corefviz.cli.arguments.shared import add_choice, add_workers


def compare_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("key", metavar="KEY")
    parser.add_argument("systems", nargs="+", metavar="SYSTEM")
    add_choice(parser, "singletons", "in every score, and in what is tuned")
    parser.add_argument(
        "-o", "--output", metavar="OUT", help="also write the tables, as .tex, .csv or .md"
    )
    parser.add_argument(
        "--seed", type=int, default=0, metavar="N", help="of the resampling (default: %(default)s)"
    )
    add_workers(parser, "one a core")

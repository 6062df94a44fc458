"""The arguments of check, convert and data."""

import argparse

from corefviz.cli.arguments.shared import add_corpus_output


def check_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("systems", nargs="+", metavar="SYSTEM")
    parser.add_argument("--key", help="match the systems' documents with this one's")
    parser.add_argument("--all", action="store_true", help="list every file and every repair")


def convert_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", metavar="PATH")
    add_corpus_output(parser)
    parser.add_argument(
        "--gold",
        action="store_true",
        help="where records hold gold and a prediction, take the gold",
    )


def data_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("action", nargs="?", choices=["list", "get"], default="list")
    parser.add_argument("names", nargs="*", metavar="NAME", help="gum or litbank")
    parser.add_argument(
        "--from", dest="source", metavar="FOLDER", help="a local copy, or the URL of a mirror"
    )

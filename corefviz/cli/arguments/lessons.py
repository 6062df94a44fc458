"""The arguments of lessons."""

import argparse


def lessons_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        nargs="?",
        default="corefviz-lessons",
        metavar="FOLDER",
        help="made if it is missing; no file in it is overwritten (default: %(default)s)",
    )

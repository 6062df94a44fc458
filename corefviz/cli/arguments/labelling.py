"""The arguments of label."""

import argparse

from corefviz.active.strategies import LABELLING_DEFAULT, LABELLING_STRATEGIES
from corefviz.formats.registry import WRITABLE_LABELS


def label_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="texts with marked mentions; their entities are ignored",
    )
    parser.add_argument(
        "--store", required=True, metavar="PATH", help="the file of answers; labelling makes it"
    )
    asking = parser.add_argument_group("labelling")
    asking.add_argument("--key", metavar="TEST_KEY", help="other documents, to score progress on")
    asking.add_argument(
        "--strategy", choices=LABELLING_STRATEGIES, help=f"default: {LABELLING_DEFAULT.name}"
    )
    asking.add_argument("--port", type=int, metavar="N", help="default: the first free from 8866")
    asking.add_argument("--no-browser", action="store_true", help="only print the URL")
    exporting = parser.add_argument_group("exporting, which starts no server")
    exporting.add_argument(
        "-o",
        "--output",
        metavar="OUT",
        help="the resolved corpus: a file, with a closing slash a folder, or - for standard output",
    )
    exporting.add_argument(
        "--format", choices=WRITABLE_LABELS, help="default: by the extension, or the first input's"
    )
    exporting.add_argument(
        "--links", metavar="LINKS.csv", help="each link, as answered, inferred or predicted"
    )

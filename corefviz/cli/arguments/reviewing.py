"""The arguments of review."""

import argparse

from corefviz.annotation.review.points import DEFAULT_STRATEGY
from corefviz.annotation.review.strategies import STRATEGIES
from corefviz.cli.arguments.shared import add_choice, add_matching, add_systems
from corefviz.formats.registry import WRITABLE_LABELS


def review_arguments(parser: argparse.ArgumentParser) -> None:
    add_systems(parser)
    parser.add_argument("--key", help="scores the result, and gives a simulation its answers")
    parser.add_argument(
        "--strategy",
        choices=STRATEGIES,
        help=f"chooses the questions (default: {DEFAULT_STRATEGY})",
    )
    add_choice(parser, "singletons", "drop removes them from the output and the scores")
    add_matching(parser)
    parser.add_argument(
        "-o",
        "--output",
        metavar="OUT",
        help="the reviewed corpus: a file, with a closing slash a folder, or - for standard "
        "output. Nothing is asked unless you add --port or --no-browser; it is then written when "
        "the server stops",
    )
    parser.add_argument(
        "--format", choices=WRITABLE_LABELS, help="default: by the extension, or the first input's"
    )
    person = parser.add_argument_group("a person answers")
    person.add_argument(
        "--store", metavar="PATH", help="the file of answers; the first review makes it"
    )
    person.add_argument("--port", type=int, metavar="N", help="default: the first free from 8866")
    person.add_argument("--no-browser", action="store_true", help="only print the URL")
    key = parser.add_argument_group("the key answers")
    key.add_argument("--simulate", type=int, metavar="ANSWERS", help="how many answers to simulate")
    key.add_argument("--seed", type=int, metavar="N", help="default: 0")
    key.add_argument("--curves", metavar="CURVES.csv", help="write the scores after each round")
    key.add_argument("--questions", metavar="QUESTIONS.csv", help="write what was asked")

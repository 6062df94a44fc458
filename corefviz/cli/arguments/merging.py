"""The arguments of serve, score and merge."""

import argparse

from corefviz.cli.arguments.shared import (
    add_choice,
    add_corpus_output,
    add_key,
    add_matching,
    add_results,
    add_systems,
    add_workers,
)
from corefviz.ensemble.registry import KEYLESS_METHOD, METHODS, PAPERS_METHOD
from corefviz.ensemble.settings import MergeSettings

_NEED_KEY = " or ".join(name for name, method in METHODS.items() if method.needs_key)
_PAPERS_FLAGS = ", ".join(f"--{name}" for name in METHODS[PAPERS_METHOD].own_settings)


def serve_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("systems", nargs="*", metavar="SYSTEM", help="none for the built-in demo")
    parser.add_argument("--key", help="gold annotation, to score each step against")
    parser.add_argument("--state", metavar="PATH", help="reopen a state that the dashboard saved")
    parser.add_argument("--model", metavar="MODEL.json", help="merge by a saved model, with no key")
    parser.add_argument("--port", type=int, metavar="N", help="default: the first free from 8866")
    parser.add_argument("--no-browser", action="store_true", help="only print the URL")


def score_arguments(parser: argparse.ArgumentParser) -> None:
    add_key(parser)
    add_systems(parser)
    add_choice(parser, "singletons", "drop removes them from both sides")
    add_matching(parser)
    parser.add_argument("--per-document", action="store_true", help="also score each document")
    parser.add_argument("--json", action="store_true", help="print unrounded fractions as JSON")
    add_results(parser)


def merge_arguments(parser: argparse.ArgumentParser) -> None:
    add_systems(parser)
    add_corpus_output(parser)
    parser.add_argument(
        "--key", help=f"score the result against this; --method {_NEED_KEY} learns from it"
    )
    add_merge_settings(parser)
    parser.add_argument(
        "--save-model", metavar="MODEL.json", help=f"save the weights of --method {_NEED_KEY}"
    )
    parser.add_argument("--model", metavar="MODEL.json", help="merge by a saved model, with no key")
    add_workers(parser, "1")


def add_merge_settings(parser: argparse.ArgumentParser) -> None:
    add_choice(
        parser,
        "method",
        f"{KEYLESS_METHOD} is a vote of the systems and the words, with no key; {_NEED_KEY} learns "
        f"their weights from --key; {PAPERS_METHOD} votes by a metric, and is selected by any of "
        f"{_PAPERS_FLAGS}; the others are baselines",
    )
    add_choice(parser, "metric", "the similarity that systems vote by")
    add_choice(
        parser,
        "votes",
        "for or against, taken once (cached) or at each step (fresh); or the metric's change",
    )
    for flag, metavar, summary in (
        ("threshold", "T", "merge while the best total of votes is above this"),
        ("up", "V", "the binary vote for a merge"),
        ("down", "V", "the binary vote against it"),
    ):
        default = getattr(MergeSettings(), flag)
        summary = f"{summary} (default: {default})"
        parser.add_argument(f"--{flag}", type=_number, metavar=metavar, help=summary)
    parser.add_argument(
        "--weights", type=_weights, metavar="W,W,...", help="a factor on each system's votes"
    )
    add_choice(parser, "lone", "clean-up of mentions that only one system found")
    add_choice(parser, "nested", "clean-up of nested mentions in one entity")
    add_choice(parser, "singletons", "drop removes them from the output and the scores")
    add_matching(parser)
    # Which were given decides the method, and a model brings its own.
    parser.set_defaults(**dict.fromkeys(vars(MergeSettings())))


def _number(text: str) -> float:
    """One that is copied from the screen or from a figure has a real minus sign."""
    try:
        return float(text.replace("−", "-"))
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number such as 0.5") from None


def _weights(text: str) -> tuple[float, ...]:
    try:
        return tuple(map(float, text.split(",")))
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a list such as 1,1,0.5") from None

"""Flags that several commands take."""

import argparse

from corefviz.ensemble.settings import CHOICES, MergeSettings
from corefviz.formats.registry import WRITABLE_LABELS
from corefviz.metrics.scores import METRICS


def add_key(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("key", metavar="KEY", help="gold annotation: a file or a folder")


def add_systems(parser: argparse.ArgumentParser) -> None:
    summary = "one resolver's output: a file or a folder"
    parser.add_argument("systems", nargs="+", metavar="SYSTEM", help=summary)


def add_corpus_output(parser: argparse.ArgumentParser) -> None:
    add_output(parser, "OUT", "a file, or with a closing slash a folder")
    parser.add_argument(
        "--format", choices=WRITABLE_LABELS, help="default: by the extension, or the first input's"
    )


def add_output(parser: argparse.ArgumentParser, metavar: str, summary: str) -> None:
    summary = f"{summary}; - for standard output"
    parser.add_argument("-o", "--output", required=True, metavar=metavar, help=summary)


def add_choice(parser: argparse.ArgumentParser, setting: str, summary: str) -> None:
    default = getattr(MergeSettings(), setting)
    summary = f"{summary} (default: {default})"
    parser.add_argument(f"--{setting}", choices=CHOICES[setting], default=default, help=summary)


def add_matching(parser: argparse.ArgumentParser) -> None:
    add_choice(parser, "match", "how a mention must agree with the key's")
    add_choice(parser, "zeros", "match zeros by their dependencies, or by their places")
    add_choice(parser, "mentions", "which mentions to score: all, or only those that the key has")


def add_results(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("for a paper")
    group.add_argument("--baseline", metavar="NAME", help="test each gain over this system")
    group.add_argument(
        "--metric", choices=METRICS, help="of the gains and of groups of documents (default: mela)"
    )
    group.add_argument(
        "--by",
        action="append",
        default=[],
        metavar="SPLIT",
        help="genre, folder, document, kind, size, distance or GROUPS.csv; repeatable",
    )
    group.add_argument("--errors", action="store_true", help="count errors, also in each split")
    group.add_argument(
        "--seed", type=int, default=0, metavar="N", help="of the resampling (default: %(default)s)"
    )
    group.add_argument(
        "-o",
        "--output",
        metavar="OUT",
        help="the tables as .tex, .csv or .md; a figure as .pdf, .svg or .png; or, with a closing "
        "slash, a folder with every table and figure",
    )


def add_workers(parser: argparse.ArgumentParser, default: str) -> None:
    parser.add_argument("--jobs", type=int, metavar="N", help=f"processes (default: {default})")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="a Dask cluster to use instead")

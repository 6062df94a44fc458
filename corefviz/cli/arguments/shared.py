"""Flags that several commands take."""

import argparse

from corefviz.ensemble.settings import CHOICES, MergeSettings
from corefviz.formats.registry import WRITABLE_LABELS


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


def add_workers(parser: argparse.ArgumentParser, default: str) -> None:
    parser.add_argument("--jobs", type=int, metavar="N", help=f"processes (default: {default})")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="a Dask cluster to use instead")

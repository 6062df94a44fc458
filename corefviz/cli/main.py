"""Arguments in, exit status out. Each command's module loads only when it runs."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from io import TextIOWrapper

from corefviz.cli.arguments.comparing import compare_arguments
from corefviz.cli.arguments.exporting import export_arguments
from corefviz.cli.arguments.files import check_arguments, convert_arguments, data_arguments
from corefviz.cli.arguments.labelling import label_arguments
from corefviz.cli.arguments.learning import learn_arguments
from corefviz.cli.arguments.lessons import lessons_arguments
from corefviz.cli.arguments.merging import merge_arguments, score_arguments, serve_arguments
from corefviz.formats.parsing import FORMAT_LABELS
from corefviz.model import CorefError
from corefviz.version import __version__

_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    arguments = _parse(list(sys.argv[1:] if argv is None else argv))
    try:
        import_module(f"corefviz.cli.{arguments.command}").run(arguments)
        sys.stdout.flush()
    except CorefError as error:
        print(f"corefviz: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # The reader, such as `head`, has had enough; Python would complain again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


def _parse(argv: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="corefviz",
        description="Combine, score and explore coreference resolvers. "
        "Without a command, open the dashboard on the built-in demo.",
        epilog="A KEY, SYSTEM or PATH is a file, a folder of files, or a downloaded corpus such "
        f"as gum/test. The formats are {', '.join(FORMAT_LABELS.values())}.",
    )
    parser.add_argument("--version", action="version", version=f"corefviz {__version__}")
    subparsers = parser.add_subparsers(dest="command", required=True)
    commands = {}
    for name, summary, add_arguments in (
        ("serve", "open the dashboard", serve_arguments),
        ("score", "score systems against a key", score_arguments),
        ("merge", "combine systems into one", merge_arguments),
        ("compare", "find the best way to combine systems, and test its gain", compare_arguments),
        ("learn", "simulate active learning, and write its curves", learn_arguments),
        ("label", "answer the learner's questions, or export the result", label_arguments),
        ("export", "write a figure, a table or a standalone page", export_arguments),
        ("lessons", "copy the lesson notebooks into a folder", lessons_arguments),
        ("check", "report what files hold, and what reading them repairs", check_arguments),
        ("convert", "write a key or system in another format", convert_arguments),
        ("data", "list or download public corpora", data_arguments),
    ):
        # An abbreviation that works today could turn ambiguous when a flag is added.
        commands[name] = subparsers.add_parser(
            name, help=summary, description=summary, allow_abbrev=False
        )
        add_arguments(commands[name])
    if not argv or argv[0].partition("=")[0] in ("--port", "--no-browser"):
        argv = ["serve", *argv]
    if argv[0] not in commands:
        return parser.parse_args(argv)
    return commands[argv[0]].parse_intermixed_args(argv[1:], argparse.Namespace(command=argv[0]))

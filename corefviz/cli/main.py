"""Arguments in, exit status out. Each command's module loads only when it runs."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module

from corefviz.cli.standard_output import checked_stdout
from corefviz.cli.wildcards import expanded
from corefviz.formats.registry import READABLE_LABELS
from corefviz.jobs.garbage import collect_seldom
from corefviz.model import CorefError
from corefviz.version import __version__

_INTERRUPTED = 130
_COMMANDS = {
    "serve": "open the dashboard",
    "score": "score systems against a key",
    "merge": "combine systems into one",
    "compare": "find the best way to combine systems, and test its gain",
    "agree": "measure how far annotators agree, and find where they do not",
    "learn": "simulate active learning, and write its curves",
    "label": "train a resolver by answering its questions, or export its result",
    "resolve": "run our three small English resolvers on plain text",
    "review": "improve the ensemble by answering questions where the systems disagree",
    "entities": "list who and what is in each text, with names and counts",
    "export": "write a figure, a table or a standalone page",
    "lessons": "copy the lesson notebooks into a folder",
    "check": "judge systems without a key, and report what reading their files repairs",
    "convert": "write a key or system in another format",
    "data": "list or download public corpora",
}
"""Each has a module with `run`, and a function `<command>_arguments` in `arguments.py`."""


def main(argv: Sequence[str] | None = None) -> int:
    collect_seldom()
    try:
        with checked_stdout():
            arguments = _parse(list(sys.argv[1:] if argv is None else argv))
            import_module(f"corefviz.cli.{arguments.command}").run(arguments)
    except CorefError as error:
        print(f"corefviz: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        return 1  # That of standard error, so there is nobody to tell.
    return 0


def _parse(argv: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="corefviz",
        description="Combine, score and explore coreference resolvers. "
        "Without a command, open the dashboard on the built-in demo.",
        epilog="A SYSTEM is a resolver's output, and a KEY is gold annotation. Each is a file, a "
        "folder of files, or a downloaded corpus such as gum/test. "
        f"The formats are {', '.join(READABLE_LABELS.values())}.",
    )
    parser.add_argument("--version", action="version", version=f"corefviz {__version__}")
    subparsers = parser.add_subparsers(dest="command", required=True)
    commands = {
        # An abbreviation that works today could turn ambiguous when a flag is added.
        name: subparsers.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        for name, summary in _COMMANDS.items()
    }
    if not argv or argv[0].partition("=")[0] in ("--port", "--no-browser", "--base-url"):
        argv = ["serve", *argv]
    if argv[0] not in commands:
        return parser.parse_args(argv)
    name, *rest = argv
    getattr(import_module("corefviz.cli.arguments"), f"{name}_arguments")(commands[name])
    rest = list(expanded(rest, commands[name], name))
    return commands[name].parse_intermixed_args(rest, argparse.Namespace(command=name))

"""Arguments in, exit status out. Each command's module loads only when it runs."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from io import TextIOWrapper

from corefviz.active.settings import LEARNERS, STRATEGY_LABELS, LearnSettings
from corefviz.ensemble.settings import CHOICES, MergeSettings
from corefviz.formats.parsing import FORMAT_LABELS
from corefviz.model import CorefError
from corefviz.version import __version__

_INTERRUPTED = 130
_DEFAULTS = MergeSettings()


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
        ("serve", "open the dashboard", _serve_arguments),
        ("score", "score systems against a key", _score_arguments),
        ("merge", "combine systems by collaborative partitioning", _merge_arguments),
        ("learn", "simulate active learning, and write its curves", _learn_arguments),
        ("check", "report what files hold, and what reading them repairs", _check_arguments),
        ("convert", "write a key or system in another format", _convert_arguments),
        ("data", "list or download public corpora", _data_arguments),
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


def _serve_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("systems", nargs="*", metavar="SYSTEM", help="none for the built-in demo")
    parser.add_argument("--key", help="gold annotation, to score each step against")
    parser.add_argument("--port", type=int, metavar="N", help="default: the first free from 8866")
    parser.add_argument("--no-browser", action="store_true", help="only print the URL")


def _score_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("key", metavar="KEY")
    parser.add_argument("systems", nargs="+", metavar="SYSTEM")
    _add_choice(parser, "singletons", "drop removes them from both sides")
    parser.add_argument("--per-document", action="store_true", help="also score each document")
    parser.add_argument("--json", action="store_true", help="print unrounded fractions as JSON")


def _merge_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("systems", nargs="+", metavar="SYSTEM")
    _add_corpus_output(parser)
    parser.add_argument("--key", help="score the systems and the result against this")
    parser.add_argument("--method", choices=["paper"], default="paper")
    _add_choice(parser, "metric", "the similarity that systems vote by")
    _add_choice(parser, "votes", "binary and taken once, binary and retaken, or the change itself")
    for flag, metavar, summary in (
        ("threshold", "T", "merge while the best total is greater"),
        ("up", "V", "the binary vote for a merge"),
        ("down", "V", "the binary vote against it"),
    ):
        default, summary = getattr(_DEFAULTS, flag), f"{summary} (default: %(default)s)"
        parser.add_argument(f"--{flag}", type=float, default=default, metavar=metavar, help=summary)
    parser.add_argument("--weights", type=_weights, metavar="W,W,...", help="one for each system")
    _add_choice(parser, "lone", "clean-up of mentions that only one system found")
    _add_choice(parser, "nested", "clean-up of nested mentions in one entity")
    _add_choice(parser, "singletons", "drop removes them from the output and the scores")


def _learn_arguments(parser: argparse.ArgumentParser) -> None:
    defaults = LearnSettings()
    for flag, summary in (("train", "the pool, and its oracle"), ("test", "the key to score on")):
        parser.add_argument(
            f"--{flag}", nargs="+", action="extend", required=True, metavar="PATH", help=summary
        )
    _add_output(parser, "CURVES.csv", "a row for each round")
    parser.add_argument(
        "--strategy",
        dest="strategies",
        action="append",
        default=[],
        metavar="NAME",
        help=f"{', '.join(STRATEGY_LABELS)}; repeat it for several. A name may have a learner of "
        "its own, as in random:forest (default: all six, and that one)",
    )
    parser.add_argument(
        "--learner", choices=LEARNERS, help="default: forest for antecedent, tree for the others"
    )
    for flag, metavar, summary in (
        ("budget", "LINKS", "how many to label in each run (default: %(default)s)"),
        ("runs", "N", "each from another seed set (default: %(default)s)"),
        ("seed", "N", "of all random choices (default: %(default)s)"),
        ("committee", "N", "its members (default: %(default)s)"),
        ("batch", "LINKS", "how many a round adds (default: by the pool's size)"),
    ):
        default = getattr(defaults, flag)
        parser.add_argument(f"--{flag}", type=int, default=default, metavar=metavar, help=summary)
    parser.add_argument(
        "--at",
        type=int,
        nargs="+",
        action="extend",
        default=[],
        metavar="LINKS",
        help="the table's budgets (default: 2000, 20000 and the budget)",
    )
    parser.add_argument("--jobs", type=int, metavar="N", help="processes (default: one a core)")


def _check_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("systems", nargs="+", metavar="SYSTEM")
    parser.add_argument("--key", help="match the systems' documents with this one's")
    parser.add_argument("--all", action="store_true", help="list every file and every repair")


def _convert_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", metavar="PATH")
    _add_corpus_output(parser)
    parser.add_argument(
        "--gold",
        action="store_true",
        help="where records hold gold and a prediction, take the gold",
    )


def _data_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("action", nargs="?", choices=["list", "get"], default="list")
    parser.add_argument("names", nargs="*", metavar="NAME", help="gum or litbank")
    parser.add_argument(
        "--from", dest="source", metavar="FOLDER", help="a local copy, or the URL of a mirror"
    )


def _add_corpus_output(parser: argparse.ArgumentParser) -> None:
    _add_output(parser, "OUT", "a file, or with a closing slash a folder")
    parser.add_argument(
        "--format", choices=FORMAT_LABELS, help="default: by the extension, or the first input's"
    )


def _add_output(parser: argparse.ArgumentParser, metavar: str, summary: str) -> None:
    summary = f"{summary}; - for standard output"
    parser.add_argument("-o", "--output", required=True, metavar=metavar, help=summary)


def _add_choice(parser: argparse.ArgumentParser, setting: str, summary: str) -> None:
    parser.add_argument(
        f"--{setting}",
        choices=CHOICES[setting],
        default=getattr(_DEFAULTS, setting),
        help=f"{summary} (default: %(default)s)",
    )


def _weights(text: str) -> tuple[float, ...]:
    try:
        return tuple(map(float, text.split(",")))
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a list such as 1,1,0.5") from None

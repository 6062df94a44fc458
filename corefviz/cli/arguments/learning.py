"""The arguments of learn."""

import argparse

from corefviz.active.settings import LEARNERS, STRATEGY_LABELS, LearnSettings
from corefviz.cli.arguments.shared import add_output, add_workers


def learn_arguments(parser: argparse.ArgumentParser) -> None:
    defaults = LearnSettings()
    for flag, summary in (("train", "the pool, and its oracle"), ("test", "the key to score on")):
        parser.add_argument(
            f"--{flag}", nargs="+", action="extend", required=True, metavar="PATH", help=summary
        )
    add_output(parser, "CURVES.csv", "a row for each round")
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
    add_workers(parser, "one a core")

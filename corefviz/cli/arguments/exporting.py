"""The arguments of export."""

import argparse

from corefviz.cli.arguments.merging import add_merge_settings
from corefviz.figures.views import KINDS, VIEWS, WIDTHS


def export_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("systems", nargs="*", metavar="SYSTEM", help="none for the built-in demo")
    endings = ", ".join(f".{kind}" for kind in KINDS)
    parser.add_argument("-o", "--output", required=True, metavar="OUT", help=f"ends in {endings}")
    parser.add_argument(
        "--view",
        choices=VIEWS,
        metavar="NAME",
        help=f"{', '.join(VIEWS)} (default: walk for a page, text for a figure, entities for a "
        "table, strip for several steps, learning for curves)",
    )
    parser.add_argument("--width", choices=WIDTHS, help="of an ACL paper: 7.7 or 16 cm")
    for flag, metavar, summary in (
        ("key", "KEY", "gold annotation, to show beside the systems"),
        ("model", "MODEL.json", "merge by a saved model"),
        ("store", "ANSWERS.sqlite", "merge by the answers of a review, or of a saved state"),
        ("document", "NAME", "default: the first"),
        ("curves", "CURVES.csv", "learning curves, in place of systems"),
        ("score", "NAME", "the one to show, such as bcub"),
        ("sort", "COLUMN", "of the documents' table, such as gain; --sort=-gain for falling"),
        ("baseline", "NAME", "the system that gains are over; by default the best"),
        ("by", "SPLIT", "genre, folder, document, kind, size, distance or GROUPS.csv"),
        ("pick", "NAME", "the learning curve that stands out, or the system to explain"),
        ("font", "NAME", "an installed font, for a script that ours lack"),
    ):
        parser.add_argument(f"--{flag}", metavar=metavar, help=summary)
    for flag, metavar, summary in (
        (
            "step",
            "N",
            "as in the Merge tab; several, as in 3,7-9, for a strip (default: the result)",
        ),
        ("words", "N-N", "the excerpt, counted from 1, as in 1-80,200-240"),
        ("entities", "N,N", "the excerpt, by the entities' numbers"),
        ("hide", "NAME", "leave this line out of a chart; repeatable"),
        ("at", "LINKS", "the budgets of the curves' table, as in 500,2000"),
    ):
        parser.add_argument(f"--{flag}", action="append", metavar=metavar, help=summary)
    parser.add_argument("--answers", metavar="N", help="how many the review view simulates")
    parser.add_argument(
        "--without", action="append", metavar="NAME", help="leave this system out; repeatable"
    )
    add_merge_settings(parser)

"""corefviz check"""

from argparse import ArgumentParser, Namespace

from corefviz.api.sources import load
from corefviz.cli.output import print_table
from corefviz.formats.report import Contents, load_report
from corefviz.model import summarise


def check_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("systems", nargs="+", metavar="SYSTEM")
    parser.add_argument("--key", help="match the systems' documents with this one's")
    parser.add_argument("--all", action="store_true", help="list every file and every repair")


def run(arguments: Namespace) -> None:
    report = load_report(load(arguments.systems, arguments.key))
    rows = [["Read", "Format", "Documents", "Tokens", "Mentions", "Entities"]]
    for each in report.inputs:
        rows.append(_row(each.total.source + (" (key)" if each.is_key else ""), each.total))
        if arguments.all and [file.source for file in each.files] != [each.total.source]:
            rows += [_row(f"  {file.source}", file) for file in each.files]
    print_table(rows)
    for heading, notes in (
        ("Matched under another name", report.renamings),
        ("Repairs", report.repairs),
    ):
        if notes:
            print(f"\n{heading}: {len(notes):,}")
            for line in notes if arguments.all else summarise(notes):
                print(f"  {line}")
    if not report.repairs:
        print("\nNothing needed repair.")


def _row(label: str, contents: Contents) -> list[str]:
    counts = (contents.documents, contents.tokens, contents.mentions, contents.entities)
    return [label, contents.format, *(f"{count:,}" for count in counts)]

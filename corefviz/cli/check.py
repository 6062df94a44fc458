"""corefviz check"""

from argparse import ArgumentParser, Namespace
from textwrap import fill

from corefviz.api.sources import load
from corefviz.cli.arguments.shared import add_systems
from corefviz.cli.output import print_table
from corefviz.ensemble.profiles import RELIABILITY, Profiles
from corefviz.ensemble.settings import MergeSettings
from corefviz.formats.report import Contents, load_report
from corefviz.metrics.schemes import scheme_notes
from corefviz.model import summarise

_WIDTH = 100


def check_arguments(parser: ArgumentParser) -> None:
    add_systems(parser)
    parser.add_argument("--key", help="match the systems' documents with this one's")
    parser.add_argument("--all", action="store_true", help="list every file and every repair")


def run(arguments: Namespace) -> None:
    alignment = load(arguments.systems, arguments.key)
    report = load_report(alignment)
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
    if len(alignment.system_names) > 1:
        _print_profiles(Profiles(alignment))
    for note in scheme_notes(alignment, "keep"):
        print(f"\n{fill(note, _WIDTH)}.")


def _print_profiles(profiles: Profiles) -> None:
    rows = [["System", "Mentions", "Singletons", "Estimated reliability"]]
    for each in profiles.systems:
        reliability = "unknown" if each.reliability is None else f"{100 * each.reliability:.0f}"
        rows.append([each.name, f"{each.mentions:,}", f"{each.singleton_share:.0%}", reliability])
    print()
    print_table(rows)
    for each in profiles.systems:
        if each.remarks:
            print(f"{each.name}: {'; '.join(each.remarks)}.")
    method, reason = profiles.advice(MergeSettings())
    for text in (RELIABILITY, f"{reason} Merge with --method {method}."):
        print(f"\n{fill(text, _WIDTH, break_on_hyphens=False)}")


def _row(label: str, contents: Contents) -> list[str]:
    counts = (contents.documents, contents.tokens, contents.mentions, contents.entities)
    return [label, contents.format, *(f"{count:,}" for count in counts)]

"""corefviz check"""

from argparse import Namespace
from textwrap import fill

from corefviz.api.sources import load_finding_key
from corefviz.cli.output import WIDTH, print_table
from corefviz.ensemble.profiles import ADVICE, Profile, profile_systems
from corefviz.formats.alignment.aligned import MISSING
from corefviz.formats.alignment.report import Contents, load_report
from corefviz.metrics.schemes import scheme_notes
from corefviz.model import MatchRules, summarise


def run(arguments: Namespace) -> None:
    alignment = load_finding_key(
        arguments.systems, arguments.key, MatchRules.among(vars(arguments))
    )
    rows = [["Read", "Format", "Documents", "Tokens", "Mentions", "Entities"]]
    for each in load_report(alignment):
        rows.append(_row(each.total.source + (" (key)" if each.is_key else ""), each.total))
        if arguments.all and [file.source for file in each.files] != [each.total.source]:
            rows += [_row(f"  {file.source}", file) for file in each.files]
    print_table(rows)
    # With no key to score against, a missing document costs nothing, and a team has many.
    gaps = [note for note in alignment.repairs if note.kind == MISSING and not alignment.key]
    repairs = [note for note in alignment.repairs if note.kind != MISSING or alignment.key]
    for heading, notes in (
        ("Matched under another name", alignment.renamings),
        ("Missing documents", gaps),
        ("Repairs", repairs),
    ):
        if notes:
            print(f"\n{heading}: {len(notes):,}")
            for line in notes if arguments.all else summarise(notes):
                print(f"  {line}")
    if not repairs:
        print("\nNothing needed repair.")
    if len(alignment.system_names) > 1:
        _print_profiles(profile_systems(alignment))
    for note in scheme_notes(alignment, "keep"):
        print(f"\n{fill(note, WIDTH)}.")


def _print_profiles(profiles: list[Profile]) -> None:
    rows = [
        [p.name, f"{p.documents:,}", f"{p.mentions:,}", f"{p.singleton_share:.0%}"]
        for p in profiles
    ]
    print()
    print_table([["System", "Documents", "Mentions", "Singletons"], *rows])
    for each in profiles:
        if each.remarks:
            print(f"{each.name}: {'; '.join(each.remarks)}.")
    print(f"\n{fill(f'Singletons are a share of the entities. {ADVICE}', WIDTH)}")
    print("  corefviz review SYSTEM... --store answers.sqlite")
    print("To measure how far they agree, each pair on the documents that both have:")
    print("  corefviz agree SYSTEM...")


def _row(label: str, contents: Contents) -> list[str]:
    counts = (contents.documents, contents.tokens, contents.mentions, contents.entities)
    return [label, contents.format, *(f"{count:,}" for count in counts)]

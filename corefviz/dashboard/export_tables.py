"""The tables of the Teach and Data tabs, which only the dashboard exports."""

from dataclasses import astuple

from corefviz.dashboard.teach.break_state import Bench
from corefviz.experiments.breaking import EqualVotes, LearnedVotes
from corefviz.experiments.conclusion import POLICY_WORDS
from corefviz.experiments.ensemble_plan import DEFAULT_THRESHOLD
from corefviz.figures.table import Column, Table, make_rows
from corefviz.figures.wording import counted
from corefviz.formats.alignment import Alignment
from corefviz.formats.report import load_report
from corefviz.metrics.scores import signature
from corefviz.model import CorefError


def report_table(alignment: Alignment) -> Table:
    columns = (
        *(Column(label, "text") for label in ("Input", "Role", "Format")),
        *(Column(label, "count") for label in ("Documents", "Tokens", "Mentions", "Entities")),
    )
    rows = make_rows(
        (each.name, "key" if each.is_key else "system", *astuple(each.total)[1:])
        for each in load_report(alignment).inputs
    )
    notes = (
        "Singletons are counted.",
        f"Reading gave {counted(len(alignment.repairs), 'warning')}.",
    )
    return Table("report", "Load report", columns, (rows,), notes, signature(singletons="keep"))


def breaking_table(bench: Bench) -> Table:
    """Its trials must be done."""
    assert bench.alignment
    results = [bench.results[trial] for trial in bench.trials]
    equal = [each for each in results if isinstance(each, EqualVotes)]
    learned = [each.score for each in results if isinstance(each, LearnedVotes)]
    refusals = list(dict.fromkeys(each for each in results if isinstance(each, str)))
    if len(equal) < 2:
        raise CorefError(refusals[0])
    lines = {
        "Equal votes, default threshold": [votes.sweep[DEFAULT_THRESHOLD] for votes in equal],
        "Equal votes, tuned on other documents": [votes.tuned for votes in equal],
        "Learned weights": learned if len(learned) == 2 else [None, None],
    }
    added = ", ".join(each.name(bench.alignment.system_names) for each in bench.intruders)
    return Table(
        "breaking",
        f"MELA on {counted(len(bench.alignment.documents), 'document')} with "
        f"{POLICY_WORDS[bench.singletons]}",
        (Column("Method", "text"), Column("Before"), Column("After")),
        (make_rows((name, *scores) for name, scores in lines.items()),),
        (f"After adding {added}." if added else "No voter has been added.", *refusals),
        signature(singletons=bench.singletons),
    )

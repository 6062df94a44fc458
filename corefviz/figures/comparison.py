"""A comparison's results as Tables."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from corefviz.experiments import paper_tables
from corefviz.experiments.conclusion import contender
from corefviz.experiments.ensemble_runs import Runs
from corefviz.experiments.methods import F1_SCORES, Entry, Methods
from corefviz.experiments.paper_tables import Line, sweep
from corefviz.experiments.results import Results
from corefviz.figures.results_section import (
    GAIN_COLUMNS,
    HELD_OUT,
    NAME,
    datasets_tables,
    errors_table,
    significance_notes,
)
from corefviz.figures.tables.table import Cell, Column, Row, Table, Value, make_rows, with_best
from corefviz.figures.views import in_order
from corefviz.figures.wording import policy
from corefviz.metrics.scores import METRIC_LABELS, signature

SCORE_HEADS = {"muc_recall": "MUC R", "muc_precision": "MUC P"} | {
    metric: METRIC_LABELS[metric] for metric in F1_SCORES
}

_SOURCE = "Uryupina and Moschitti (2017)"
_METHOD = f"Collaborative partitioning, after {_SOURCE}"
_RANKED = "The systems are ranked on these same documents."
_ORACLE = "The oracle looks at the key to pick the best system for each document."


def summary_tables(methods: Methods, results: Results) -> list[Table]:
    """Those that sum the comparison up, and fit a terminal."""
    tables = [methods_table(methods), *datasets_tables(results), *experiment_tables(methods.runs)]
    return [*tables, errors_table(results)]


def long_tables(methods: Methods) -> list[Table]:
    return [documents_table(methods, contender(methods.ensembles)), sweep_table(methods.runs)]


def methods_table(methods: Methods) -> Table:
    columns = (
        NAME,
        *(Column(SCORE_HEADS[metric]) for metric in F1_SCORES),
        *GAIN_COLUMNS,
    )
    rows = make_rows(
        (
            entry.label,
            *(entry.scores[metric] for metric in F1_SCORES),
            Cell(entry.gain, mark="†" if entry.is_significant else ""),
            *(entry.interval or (None, None)),
            entry.raw_p,
            entry.p,
        )
        for entry in methods.entries
    )
    notes = (
        f"Gain is in MELA over {methods.best.label}, the best single system on these documents.",
        *significance_notes([entry.kind for entry in methods.entries if entry.p is not None]),
        HELD_OUT,
        _ORACLE,
        *methods.notes,
    )
    groups = _by_kind(methods, rows, columns)
    title = _titled("Systems and ensembles", methods.runs)
    return Table("methods", title, columns, groups, notes, methods.signature)


def documents_table(methods: Methods, entry: Entry, sort: str | None = None) -> Table:
    """An ensemble against the best single system."""
    columns = (
        Column("Document", "text"),
        *(Column(methods.best.label), Column(entry.label), Column("Gain", "gain")),
        Column("Threshold", "number"),
    )
    scores = methods.best.document_scores, entry.document_scores
    rows = make_rows(
        (label, theirs, ours, ours - theirs, threshold)
        for label, theirs, ours, threshold in zip(
            methods.runs.labels, *scores, entry.thresholds, strict=True
        )
    )
    notes = ["The overall score sums the counts of all documents, so it is not the mean of these."]
    ordered = tuple(in_order(rows, sort)) if sort else rows
    return table_of(methods.runs, "documents", "MELA by document", columns, [ordered], notes)


def agreement_table(runs: Runs) -> Table:
    """The columns are numbered like the rows, as names would not fit."""
    found = paper_tables.agreement(runs)
    numbers = [f"({number})" for number in range(1, len(found.names) + 1)]
    columns = (NAME, *map(Column, [*(["Key"] if found.key else []), *numbers]))
    rows = make_rows(
        (f"{numbers[k]} {name}", *(found.key or [])[k : k + 1], *found.between[k])
        for k, name in enumerate(found.names)
    )
    notes = [
        "MELA of each system against each other one.",
        "Systems that agree little have most to offer each other; near copies outvote the rest.",
    ]
    return table_of(runs, "agreement", "Agreement", columns, [rows], notes)


def experiment_tables(runs: Runs) -> list[Table]:
    """The paper's, as far as they can be made without a key."""
    if not runs.has_key:
        return [agreement_table(runs)]
    similarity = [f"{_METHOD}, with equal votes and threshold 0.", _RANKED]
    tiers = [
        f"{_METHOD}, with threshold 0. A tier has three systems; two left "
        "over make a tier, and one joins the last.",
        _RANKED,
    ]
    sizes = [
        f"{_METHOD}, with MUC votes. Thresholds are tuned for MELA.",
        "Held out, each document takes the best threshold of the other folds."
        if len(runs.documents) > 1
        else "Held-out tuning is left out: it needs a second document.",
        "Tuned on test sees the documents that it is scored on, as in that work.",
        _RANKED,
    ]
    oracle = [_ORACLE, f"Equal votes are by MELA, after {_SOURCE}.", _RANKED]
    return [
        agreement_table(runs),
        _lines(runs, "similarity", "Ensembles by metric", paper_tables.by_similarity, similarity),
        _lines(runs, "tiers", "Ensembles by tier", paper_tables.by_tier, tiers),
        _lines(runs, "sizes", "Ensembles by size", paper_tables.by_size, sizes),
        _lines(runs, "oracle", "Picking against merging", paper_tables.against_oracle, oracle),
    ]


def _titled(subject: str, runs: Runs) -> str:
    count = len(runs.documents)
    scoring = policy(runs.singletons, runs.alignment.rules)
    return f"{subject}, on {count:,} document{'s' * (count > 1)} with {scoring}"


def table_of(
    runs: Runs,
    name: str,
    subject: str,
    columns: Sequence[Column],
    groups: Iterable[tuple[Row, ...]],
    notes: Iterable[str],
) -> Table:
    signed = signature(singletons=runs.singletons, **runs.alignment.signed)
    title = _titled(subject, runs)
    return Table(name, title, tuple(columns), tuple(groups), tuple(notes), signed)


def _grouped(rows: Sequence[Row], keys: Iterable[str]) -> tuple[tuple[Row, ...], ...]:
    groups = groupby(zip(keys, rows, strict=True), lambda pair: pair[0])
    return tuple(tuple(row for _, row in group) for _, group in groups)


def _by_kind(
    methods: Methods, rows: Sequence[Row], columns: Sequence[Column]
) -> tuple[tuple[Row, ...], ...]:
    """The last row is the oracle, which cannot be used and so is never the best."""
    flagged = (*with_best(rows[:-1], columns), rows[-1])
    return _grouped(flagged, (entry.kind for entry in methods.entries))


def _lines(
    runs: Runs, name: str, subject: str, find: Callable[[Runs], Iterable[Line]], notes: list[str]
) -> Table:
    lines = list(find(runs))
    # The paper gives MUC's recall and precision wherever MUC votes.
    scores = list(SCORE_HEADS) if name in ("tiers", "sizes") else F1_SCORES
    columns = [Column("Group", "text"), NAME, *(Column(SCORE_HEADS[s]) for s in scores)]
    columns += [Column("Threshold", "number")] if name == "sizes" else []

    def cells(line: Line) -> list[Value]:
        return [line.group, line.name, *(line.scores[s] for s in scores), _span(line.thresholds)]

    rows = make_rows(cells(line)[: len(columns)] for line in lines)
    keys = [line.group for line in lines]
    if name == "oracle":
        return table_of(
            runs, name, subject, columns, _grouped(with_best(rows, columns), keys), notes
        )
    bold = (with_best(g, columns) if len(g) > 1 else g for g in _grouped(rows, keys))
    return table_of(runs, name, subject, columns, bold, [*notes, "Each group has its own best."])


def _span(thresholds: Sequence[float]) -> Value:
    if len(thresholds) > 1:
        return f"{thresholds[0]:g} to {thresholds[-1]:g}".replace("-", "−")
    return thresholds[0] if thresholds else None


def sweep_table(runs: Runs) -> Table:
    """A group of rows is one curve, and its best cells are the peaks."""
    columns = (
        *(Column("Ensemble", "text"), Column("Votes", "text"), Column("Threshold", "number")),
        *map(Column, SCORE_HEADS.values()),
    )
    curves = (
        make_rows(
            (p.ensemble, p.votes, p.threshold, *map(p.scores.get, SCORE_HEADS)) for p in curve
        )
        for _, curve in groupby(sweep(runs), lambda point: (point.ensemble, point.votes))
    )
    notes = [
        "Merging goes on while the best total is above the threshold.",
        "A peak is tuned on test, so it promises more than new documents will give.",
    ]
    groups = (with_best(rows, columns) for rows in curves)
    return table_of(runs, "sweep", "Threshold sweep", columns, groups, notes)

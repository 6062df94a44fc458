"""The tables of a paper's results section."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import groupby

from corefviz.experiments.results import Contestant, Results
from corefviz.experiments.splits import Split
from corefviz.figures.table import Cell, Column, Row, Table, Value, make_rows, with_best
from corefviz.figures.wording import counted, policy
from corefviz.metrics.mistakes import MISTAKE_LABELS, MISTAKE_MEANINGS
from corefviz.metrics.scores import MELA_PARTS, METRIC_LABELS
from corefviz.metrics.significance import CONFIDENCE, RESAMPLES, SIGNIFICANCE
from corefviz.model import CorefError, Span

NAME = Column("System", "text")
GAIN_COLUMNS = (
    *(Column(label, "gain") for label in ("Gain", "Low", "High")),
    Column("Raw p", "p"),
    Column("Holm p", "p", name="p"),
)
HELD_OUT = "What is tuned or learned is scored on documents that it did not see."
_PARTS = {"R": "recall", "P": "precision", "F1": "f1"}
_USUAL_SPLITS = ("genre", "folder", "kind", "size", "distance")
_CONTEXT_WORDS = 7
_RULES = {
    "kind": "A mention's kind is its head's part of speech or, without tags and heads, is guessed "
    "from its words as in English.",
    "size": "Recall goes by the size of the key's entity, and precision by that of the output's.",
    "distance": "The antecedent is the nearest earlier mention: the key's for recall, and the "
    "output's for precision.",
}


def standard_table(results: Results) -> Table:
    columns = [NAME]
    for label in map(METRIC_LABELS.__getitem__, MELA_PARTS):
        columns += [Column(f"{label} {part}", group=label) for part in _PARTS]
    columns.append(Column("CoNLL"))

    def cells(each: Contestant) -> list[Value]:
        scores = (vars(results.score(each, metric)) for metric in MELA_PARTS)
        parts = (score[part] for score in scores for part in _PARTS.values())
        return [each.label, *parts, results.score(each, "mela").f1]

    rows = make_rows(map(cells, results.usable))
    note = (
        "Recall, precision and F1 of MUC (Vilain et al., 1995), B³ (Bagga and Baldwin, 1998) and "
        "CEAF-e (Luo, 2005). The CoNLL score is the mean of the three F1 scores."
    )
    groups = _by_kind(results.usable, _bold(rows, columns))
    return _table(
        results, "standard", "Coreference scores", columns, groups, [note, *_held_out(results)]
    )


def datasets_tables(results: Results) -> list[Table]:
    """One, if the key has several datasets. They are its rows, as there may be dozens."""
    if not results.by_dataset:
        return []
    columns = (Column("Dataset", "text"), *(Column(each.label) for each in results.contestants))
    usable = len(results.usable)

    def row(name: str, scores: Sequence[float]) -> Row:
        best = _bold(make_rows([score] for score in scores[:usable]), columns[1:2])
        return Cell(name), *(cell for (cell,) in best), *map(Cell, scores[usable:])

    rows = tuple(row(name, scores) for name, scores in results.by_dataset.items())
    notes = ["The macro average weighs all datasets alike, as in the CRAC shared tasks."]
    if usable < len(results.contestants):
        notes.insert(0, "Bold is the best on a dataset, leaving the oracle aside.")
    return [_table(results, "datasets", "MELA by dataset", columns, [rows[:-1], rows[-1:]], notes)]


def gains_table(results: Results, baseline: str | None, metric: str) -> Table:
    base = results.named(baseline)
    gains, label = results.gains(base, metric), METRIC_LABELS[metric]
    rows: list[list[Cell | Value]] = [[base.label, results.score(base, metric).f1, *[None] * 5]]
    for each, gain, interval, raw_p, p in gains:
        marked, score = Cell(gain, mark="†" * (p < SIGNIFICANCE)), results.score(each, metric).f1
        rows.append([each.label, score, marked, *(interval or (None, None)), raw_p, p])
    notes = [
        f"Gain is in {metric_in_words(metric)} over {base.label}.",
        *significance_notes([gain.contestant.kind for gain in gains]),
        *_held_out(results),
    ]
    first, *others = make_rows(rows)
    groups = [(first,), *_by_kind([gain.contestant for gain in gains], others)]
    columns = (NAME, Column(label), *GAIN_COLUMNS)
    signed = f"{results.signature}|seed:{results.seed}"
    return _table(results, "gains", "Gains over a baseline", columns, groups, notes, signed)


def significance_notes(kinds: Sequence[str]) -> list[str]:
    """`kinds` has that of each contestant that was tested."""
    families = " and, separately, ".join(
        f"the {counted(kinds.count(kind), kind)}" for kind in dict.fromkeys(kinds)
    )
    return [
        f"Low and High bound the gain's {CONFIDENCE:.0%} bootstrap interval.",
        f"Raw p is by a two-sided randomisation test over documents, with up to {RESAMPLES:,} "
        f"swaps. Holm p is corrected (Holm, 1979) for {families} compared with the "
        f"baseline; † marks Holm p < {SIGNIFICANCE}.",
    ]


def breakdown_table(results: Results, split: Split, metric: str, baseline: str | None) -> Table:
    """With the gain of the leading ensemble or, given a baseline, of each other contestant."""
    base, leader = results.named(baseline), results.leader
    shown = [each for each in results.usable if each.kind == "system" or each in (leader, base)]
    rivals = [each for each in ([leader] if leader else shown * bool(baseline)) if each is not base]
    columns = [
        Column(split.title.capitalize().replace("Distance to the antecedent", "Distance"), "text"),
        Column("Mentions" if split.classify else "Documents", "count"),
        *(Column(each.label) for each in shown),
        *(_gain_column(each.label if len(rivals) > 1 else "") for each in rivals),
    ]
    shares, metric = results.breakdown(split, shown, metric), "bcub" if split.classify else metric
    scores = {name: (own.size, [each.f1 for each in own.scores]) for name, own in shares.items()}
    whole = sum(size for size, _ in scores.values()), [results.score(e, metric).f1 for e in shown]

    def cells(name: str, size: int, own: list[float]) -> list[Cell | Value]:
        best = columns[2].format(max(own)) if len(own) > 1 else None
        gains = (own[shown.index(each)] - own[shown.index(base)] for each in rivals)
        return [name, size, *(Cell(f1, columns[2].format(f1) == best) for f1 in own), *gains]

    groups = [
        make_rows(cells(n, *own) for n, own in scores.items()),
        make_rows([cells("All", *whole)]),
    ]
    notes = [_RULES.get(split.name, "Each row is scored as a corpus of its own.")]
    if split.classify:
        notes.insert(
            0, "Each row is B³ F1 over the mentions of its class, and counts those of the key."
        )
    if rivals:
        whose = f"that of {rivals[0].label} " * (len(rivals) == 1)
        notes.append(f"Gain is {whose}over {base.label}.")
    subject = f"{METRIC_LABELS[metric]} by {split.title}"
    return _table(results, f"by-{split.name}", subject, columns, groups, notes)


def _gain_column(whose: str) -> Column:
    return Column(f"Gain of {whose}", "gain", group="Gain of") if whose else Column("Gain", "gain")


def errors_table(results: Results, split: Split | None = None) -> Table:
    counts = [Column(label, "count") for label in MISTAKE_LABELS.values()]
    notes = list(MISTAKE_MEANINGS.values())
    if split is None:
        columns, every = (NAME, *counts), results.contestants
        rows = make_rows((e.label, *results.error_counts(e)[""].values()) for e in every)
        usable = len(results.usable)
        flagged = (*_bold(rows[:usable], columns, lowest=True), *rows[usable:])
        return _table(results, "errors", "Errors", columns, _by_kind(every, flagged), notes)
    shown = [each for each in results.usable if each.kind == "system" or each is results.leader]
    found = {each.label: results.error_counts(each, split) for each in shown}
    names = [n for n in split.classes if any(any(own[n].values()) for own in found.values())]
    groups = (
        make_rows((label, name, *own[name].values()) for name in names or split.classes)
        for label, own in found.items()
    )
    if split.classify:
        notes.append("An entity is classed by the mention at which its second part begins.")
    heads = (NAME, Column(split.name.capitalize(), "text"), *counts)
    return _table(
        results, f"errors-by-{split.name}", f"Errors by {split.title}", heads, groups, notes
    )


def examples_table(results: Results, split: Split | None = None) -> Table:
    """Every error, with the words around the mention that it is classed by."""

    def place(number: int, span: Span) -> list[Value]:
        text, (first, last) = results.documents[number].text, span
        before = text.words[max(0, first - _CONTEXT_WORDS) : first]
        after = text.words[last + 1 : last + 1 + _CONTEXT_WORDS]
        label = results.documents[number].labels[0]
        return [label, first, last, " ".join(before), text.text(span), " ".join(after)]

    rows = make_rows(
        [each.label, kind, *[group] * bool(split), *place(number, parts[:2][-1][0]), len(parts)]
        for each in results.usable
        for number, kind, parts, group in results.errors(each, split)
    )
    names = ["system", "error", *([split.name] if split else []), "document", "first", "last"]
    columns = [Column(name, "text") for name in (*names, "before", "words", "after", "parts")]
    return _table(results, "examples", "Examples of errors", columns, [rows], [])


def usual_splits(results: Results) -> list[Split]:
    """Those that these files allow, and that part them."""
    splits = []
    for name in _USUAL_SPLITS:
        with suppress(CorefError):
            splits.append(results.split(name))
    return [split for split in splits if len(split.classes) > 1]


def metric_in_words(metric: str) -> str:
    """The standard table has MELA under the name that most papers use."""
    return METRIC_LABELS[metric] + " (the CoNLL score)" * (metric == "mela")


def _held_out(results: Results) -> list[str]:
    return [HELD_OUT] if results.leader else []


def _bold(rows: Sequence[Row], columns: Sequence[Column], lowest: bool = False) -> Sequence[Row]:
    return with_best(rows, columns, lowest) if len(rows) > 1 else rows


def _by_kind(contestants: Sequence[Contestant], rows: Sequence[Row]) -> list[tuple[Row, ...]]:
    groups = groupby(zip(contestants, rows, strict=True), lambda pair: pair[0].kind)
    return [tuple(row for _, row in group) for _, group in groups]


def _table(
    results: Results,
    name: str,
    subject: str,
    columns: Iterable[Column],
    groups: Iterable[tuple[Row, ...]],
    notes: Iterable[str],
    signature: str = "",
) -> Table:
    scoring = policy(results.singletons, results.alignment.rules)
    title = f"{subject}, on {counted(len(results.documents), 'document')} with {scoring}"
    signature = signature or results.signature
    return Table(name, title, tuple(columns), tuple(groups), tuple(notes), signature)

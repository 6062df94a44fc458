"""The tables of a paper's results section, and the figures that are drawn from them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from corefviz.experiments.results import Entry, Gain, Results
from corefviz.experiments.splits import LINKS, Split
from corefviz.figures.drawing.charts import BOTTOM_MARGIN, plot, round_ticks, series_marker
from corefviz.figures.drawing.chips import Chip, grid
from corefviz.figures.drawing.sheet import LINE, Sheet, line_options
from corefviz.figures.tables.table import (
    SYSTEM,
    Cell,
    Column,
    Row,
    Table,
    Value,
    grouped,
    make_rows,
    metric_column,
    system_column,
    with_best,
)
from corefviz.figures.theme import ACCENT, BODY, FAINT, INK, MUTED, PALETTE, PAPER, RULE, SMALL
from corefviz.figures.views import Choices
from corefviz.figures.wording import counted, policy
from corefviz.metrics.mistakes import MISTAKE_LABELS, MISTAKE_MEANINGS
from corefviz.metrics.scores import MELA_PARTS, METRIC_LABELS, score_counts, signature
from corefviz.metrics.significance import CONFIDENCE, RESAMPLES, SIGNIFICANCE
from corefviz.model import CorefError, Span

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from corefviz.experiments.ensemble_runs import Runs

GAIN_COLUMNS = (
    *(Column(label, "gain") for label in ("Gain", "Low", "High")),
    Column("Raw p", "p"),
    Column("Holm p", "p", name="p"),
)
HELD_OUT = "What is tuned or learned is scored on documents that it did not see."
_USUAL_SPLITS = ("genre", "folder", "kind", "size", "distance")
_ACROSS_DOCUMENTS = ("topic", "subtopic", LINKS)
_CONTEXT_WORDS = 7
_RULES = {
    "kind": "A mention's kind is its head's part of speech or, without tags and heads, is guessed "
    "from its words as in English.",
    LINKS: "Each row is F1 over the pairs of mentions that corefer, and counts those of the key.",
    "size": "Recall goes by the size of the key's entity, and precision by that of the output's.",
    "distance": "The antecedent is the nearest earlier mention: the key's for recall, and the "
    "output's for precision.",
}


def standard_table(results: Results) -> Table:
    columns = [SYSTEM]
    for metric in MELA_PARTS:
        label = METRIC_LABELS[metric]
        own = (metric_column(f"{metric}_{part}") for part in ("recall", "precision"))
        columns += [replace(c, group=label) for c in (*own, Column(f"{label} F1", name=metric))]
    columns.append(metric_column("mela"))

    def cells(each: Entry) -> list[Value]:
        scores = (results.score(each, metric) for metric in MELA_PARTS)
        parts = (part for score in scores for part in (score.recall, score.precision, score.f1))
        return [each.label, *parts, results.score(each, "mela").f1]

    rows = make_rows(map(cells, results.usable))
    note = (
        "Recall, precision and F1 of MUC (Vilain et al., 1995), B³ (Bagga and Baldwin, 1998) and "
        "CEAF-e (Luo, 2005). MELA is the mean of the three F1 scores."
    )
    groups = grouped(_bold(rows, columns), (each.kind for each in results.usable))
    notes = [note, *_held_out(results)]
    return scored_table(results, "standard", "Coreference scores", columns, groups, notes)


def datasets_tables(results: Results) -> list[Table]:
    """One, if the key has several datasets. They are its rows, as there may be dozens."""
    if not results.by_dataset:
        return []
    columns = (Column("Dataset", "text"), *(system_column(each.label) for each in results.entries))
    usable = len(results.usable)
    rows = make_rows(
        [name, *_bold_in_row(scores[:usable]), *scores[usable:]]
        for name, scores in results.by_dataset.items()
    )
    notes = ["The macro average weighs all datasets alike, as in the CRAC shared tasks."]
    if usable < len(results.entries):
        notes.insert(0, "Bold is the best on a dataset, leaving the oracle aside.")
    groups = rows[:-1], rows[-1:]
    return [scored_table(results, "datasets", "MELA by dataset", columns, groups, notes)]


def gains_table(results: Results, baseline: str | None, metric: str) -> Table:
    base = results.named(baseline)
    gains = results.gains(base, metric)
    kinds = [gain.entry.kind for gain in gains]
    first = make_rows([[base.label, results.score(base, metric).f1, *gain_cells(None)]])
    others = make_rows([gain.entry.label, gain.score, *gain_cells(gain)] for gain in gains)
    notes = [
        f"Gain is in {METRIC_LABELS[metric]} over {base.label}.",
        *significance_notes(results, kinds),
        *_held_out(results),
    ]
    columns = (SYSTEM, metric_column(metric), *GAIN_COLUMNS)
    groups = (first, *grouped(others, kinds))
    table = scored_table(results, "gains", "Gains over a baseline", columns, groups, notes)
    return replace(table, signature=results.seeded_signature)


def gain_cells(gain: Gain | None) -> list[Cell | Value]:
    """For the `GAIN_COLUMNS`. The baseline has no gain."""
    if gain is None:
        return [None] * len(GAIN_COLUMNS)
    marked = Cell(gain.gain, mark="†" * gain.is_significant)
    return [marked, *(gain.interval or (None, None)), gain.raw_p, gain.p]


def significance_notes(results: Results, kinds: Sequence[str]) -> list[str]:
    """`kinds` has that of each entry that was tested."""
    families = " and, separately, ".join(
        f"the {counted(kinds.count(kind), kind)}" for kind in dict.fromkeys(kinds)
    )
    units, is_by_topic = counted(results.unit_count, results.unit), results.unit == "topic"
    interval = f"Low and High bound the gain's {CONFIDENCE:.0%} bootstrap interval"
    interval += f", from resampling the {units}." if is_by_topic else "."
    if not results.can_test:
        too_few = f"There is no p, as {units} would be too few to resample."
        return [interval] * (results.unit_count > 1) + [too_few]
    return [
        interval,
        f"Raw p is by a two-sided randomisation test over {results.unit}s, with up to "
        f"{RESAMPLES:,} swaps. Holm p is corrected (Holm, 1979) for {families} compared with the "
        f"baseline; † marks Holm p < {SIGNIFICANCE}.",
    ]


def breakdown_table(results: Results, split: Split, metric: str, baseline: str | None) -> Table:
    """With the gain of the leading ensemble or, given a baseline, of each other entry."""
    base, leader = results.named(baseline), results.leader
    shown = [each for each in results.usable if each.kind == "system" or each in (leader, base)]
    rivals = [each for each in ([leader] if leader else shown * bool(baseline)) if each is not base]
    heading = split.title.capitalize().replace("Distance to the antecedent", "Distance")
    is_of_links = split.name == LINKS
    things = "Links" if is_of_links else "Mentions" if split.classify else "Documents"
    columns = [
        Column("Reach" if is_of_links else heading, "text", "reach" if is_of_links else split.name),
        Column(things, "count"),
        *(system_column(each.label) for each in shown),
        *(_gain_column(each.label if len(rivals) > 1 else "") for each in rivals),
    ]
    shares, metric = results.breakdown(split, shown, metric), "bcub" if split.classify else metric
    metric = "coreference_links" if is_of_links else metric
    scores = {name: (own.size, [each.f1 for each in own.scores]) for name, own in shares.items()}
    whole = (
        sum(size for size, _ in scores.values()),
        [score_counts(results.counts(e, metric), metric).f1 for e in shown],
    )

    def cells(name: str, size: int, own: list[float]) -> list[Cell | Value]:
        gains = (own[shown.index(each)] - own[shown.index(base)] for each in rivals)
        return [name, size, *_bold_in_row(own), *gains]

    groups = [
        make_rows(cells(n, *own) for n, own in scores.items()),
        make_rows([cells("All", *whole)]),
    ]
    notes = [_RULES.get(split.name, "Each row is scored as a corpus of its own.")]
    if split.classify and not is_of_links:
        by_class = "Each row is B³ F1 over the mentions of its class, and counts those of the key."
        notes.insert(0, by_class)
    if rivals:
        whose = f"that of {rivals[0].label} " * (len(rivals) == 1)
        notes.append(f"Gain is {whose}over {base.label}.")
    subject = f"{METRIC_LABELS.get(metric, 'F1 of links')} by {split.title}"
    return scored_table(results, f"by-{split.name}", subject, columns, groups, notes)


def _gain_column(whose: str) -> Column:
    if not whose:
        return GAIN_COLUMNS[0]
    return Column(f"Gain of {whose}", "gain", f"gain_of_{whose}", "Gain of")


def errors_table(results: Results, split: Split | None = None) -> Table:
    counts = [Column(label, "count", name) for name, label in MISTAKE_LABELS.items()]
    notes = list(MISTAKE_MEANINGS.values())
    if split is None:
        columns, every = (SYSTEM, *counts), results.entries
        rows = make_rows((e.label, *results.error_counts(e)[""].values()) for e in every)
        usable = len(results.usable)
        flagged = (*_bold(rows[:usable], columns, lowest=True), *rows[usable:])
        by_kind = grouped(flagged, (each.kind for each in every))
        return scored_table(results, "errors", "Errors", columns, by_kind, notes)
    shown = [each for each in results.usable if each.kind == "system" or each is results.leader]
    found = {each.label: results.error_counts(each, split) for each in shown}
    names = [n for n in split.classes if any(any(own[n].values()) for own in found.values())]
    groups = (
        make_rows((label, name, *own[name].values()) for name in names or split.classes)
        for label, own in found.items()
    )
    if split.classify:
        notes.append("An entity is classed by the mention at which its second part begins.")
    heads = (SYSTEM, Column(split.name.capitalize(), "text"), *counts)
    return scored_table(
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
    return scored_table(results, "examples", "Examples of errors", columns, [rows], [])


def table_of_view(
    results: Results, view: str, choices: Choices, split: Split | None = None
) -> Table:
    metric = choices.score or "mela"
    if view == "standard":
        return standard_table(results)
    if view == "gains":
        return gains_table(results, choices.baseline, metric)
    if view == "errors":
        return errors_table(results, split or (results.split(choices.by) if choices.by else None))
    split = split or results.split(choices.by or "kind")
    return breakdown_table(results, split, metric, choices.baseline)


def split_tables(
    results: Results, splits: Sequence[Split], metric: str, baseline: str | None, has_errors: bool
) -> list[Table]:
    tables = [breakdown_table(results, split, metric, baseline) for split in splits]
    return tables + [errors_table(results, split) for split in splits if has_errors]


def with_all_others(
    results: Results, tables: Sequence[Table], metric: str, baseline: str | None
) -> list[Table]:
    """These tables, and then all that nobody asked for."""
    rest = [gains_table(results, baseline, metric)] if len(results.usable) > 1 else []
    rest.append(errors_table(results))
    rest += split_tables(results, usual_splits(results), metric, baseline, has_errors=True)
    names = {table.name for table in tables}
    return [*tables, *(table for table in rest if table.name not in names)]


def usual_splits(results: Results) -> list[Split]:
    """Those that these files allow, and that part them."""
    splits = []
    for name in (*_ACROSS_DOCUMENTS * (results.unit == "topic"), *_USUAL_SPLITS):
        with suppress(CorefError):
            splits.append(results.split(name))
    return [split for split in splits if len(split.classes) > 1]


def _held_out(results: Results) -> list[str]:
    return [HELD_OUT] if results.leader else []


def _bold(rows: Sequence[Row], columns: Sequence[Column], lowest: bool = False) -> Sequence[Row]:
    return with_best(rows, columns, lowest) if len(rows) > 1 else rows


def _bold_in_row(scores: Sequence[float]) -> list[Cell]:
    return [cell for (cell,) in _bold(make_rows([score] for score in scores), [Column("")])]


def scored_table(
    scored: Results | Runs,
    name: str,
    subject: str,
    columns: Iterable[Column],
    groups: Iterable[tuple[Row, ...]],
    notes: Iterable[str],
) -> Table:
    """Its title and signature say what was scored, and how."""
    scoring = policy(scored.singletons, scored.alignment.rules)
    count = sum(len(document.text.sources) for document in scored.documents)
    title = f"{subject}, on {counted(count, 'document')} with {scoring}"
    signed = signature(singletons=scored.singletons, **scored.alignment.signed)
    return Table(name, title, tuple(columns), tuple(groups), tuple(notes), signed)


_GROUP_GAP, _GAP = 4, 5
_WIDEST_NAME = 0.36


def gains_figure(table: Table, choices: Choices) -> Sheet:
    sheet = Sheet(choices.width or "column", choices)
    place = next(k for k, column in enumerate(table.columns) if column.style == "gain")
    texts = [table.texts(row)[place] or "baseline" for row in table.rows]
    right = sheet.width - max(sheet.type.width(text, SMALL) for text in texts) - _GAP
    across = f"Gain in {table.columns[place - 1].label}"
    axes, middles = _beside_names(sheet, table, right, across)
    axes.axvline(0, color=MUTED, linewidth=0.6)
    for row, text, middle in zip(table.rows, texts, middles, strict=True):
        gain, low, high = (100 * cell.number for cell in row[place : place + 3])
        colour = MUTED if row[place].value is None else ACCENT
        if row[place + 1].value is not None:
            axes.plot([low, high], [middle] * 2, **line_options(colour, 1.1))
        face = colour if row[place].mark else PAPER
        axes.plot(gain, middle, "o", color=colour, markerfacecolor=face, markersize=4, mew=0.9)
        sheet.text(sheet.width, middle, text, SMALL, bool(row[place].mark), ha="right")
    axes.margins(x=0.05)
    key = f"Bars are {CONFIDENCE:.0%} bootstrap intervals, "
    key += f"and filled points have Holm p\xa0<\xa0{SIGNIFICANCE}."
    oracle = [note for note in table.notes if note.startswith("The oracle")]
    return sheet.finish([_scope(table), table.notes[0], key, *oracle], table.signature)


def breakdown_figure(table: Table, choices: Choices) -> Sheet:
    sheet = Sheet(choices.width or "column", choices)
    places = [k for k, column in enumerate(table.columns) if column.style == "score"]
    has_one_gain = [column.style for column in table.columns].count("gain") == 1
    gains = [table.texts(row)[-1] for row in table.rows if has_one_gain]
    margin = max((sheet.type.width(text, SMALL) + _GAP for text in gains), default=3)
    if gains:
        sheet.text(sheet.width, sheet.advance(LINE), "Gain", SMALL, True, ha="right")
    axes, middles = _beside_names(sheet, table, sheet.width - margin, table.title.partition(",")[0])
    for text, middle in zip(gains, middles, strict=False):
        sheet.text(sheet.width, middle, text, SMALL, ha="right")
    legend = []
    for row, middle in zip(table.rows, middles, strict=True):
        scores = [100 * row[place].number for place in places]
        axes.plot([min(scores), max(scores)], [middle] * 2, **line_options(FAINT, 0.6))
    for number, place in enumerate(places):
        look = series_marker(number)
        plot(axes, [100 * row[place].number for row in table.rows], middles, look)
        name = sheet.type.fit(table.columns[place].label, 0.6 * sheet.width, SMALL, is_name=True)
        legend.append([Chip(line=look), Chip(name)])
    grid(sheet, legend)
    return sheet.finish([_scope(table), *table.notes[-1:] * has_one_gain], table.signature)


def errors_figure(table: Table, choices: Choices) -> Sheet:
    """A column of bars for each class of error, each with its own scale."""
    sheet = Sheet(choices.width or "column", choices)
    places = [k for k, column in enumerate(table.columns) if column.style == "count"]
    name = places[0] - 1
    left = _name_width(sheet, table.rows, name) + _GAP
    width = (sheet.width - left + _GAP) / len(places)
    for line in range(2):
        middle = sheet.advance(8.5)
        for number, place in enumerate(places):
            word = table.columns[place].label.split()[line]
            sheet.text(left + number * width, middle, word, SMALL, not line)
    most = [max(1, *(row[place].number for row in table.rows)) for place in places]
    for group in table.groups:
        middle = sheet.advance(_GROUP_GAP)
        sheet.line((0, middle), (sheet.width, middle), colour=RULE)
        if name:
            title = sheet.type.fit(str(group[0][0].value), sheet.width, SMALL, True, is_name=True)
            sheet.text(0, sheet.advance(LINE), title, SMALL, True)
        for row in group:
            middle = _name(sheet, row[name], left - _GAP)
            for number, place in enumerate(places):
                start, text = left + number * width, table.texts(row)[place]
                room = width - _GAP - sheet.type.width(f"{most[number]:,.0f}", SMALL) - 1.5
                end = start + room * row[place].number / most[number]
                look: dict[str, Any] = {"weight": 6, "solid_capstyle": "butt"}
                sheet.line((start, middle), (end, middle), colour=PALETTE[number], **look)
                sheet.text(end + 1.5, middle, text, SMALL, row[place].is_best, color=INK)
    return sheet.finish([f"{table.title}.", "Each column has its own scale."], table.signature)


def _scope(table: Table) -> str:
    scope = table.title.partition(", ")[2]
    return f"{scope[0].upper()}{scope[1:]}."


def _beside_names(
    sheet: Sheet, table: Table, right: float, across: str
) -> tuple[Axes, list[float]]:
    """Axes whose y is the sheet's, and the middle of each row. `across` labels their x."""
    left = _name_width(sheet, table.rows, 0) + _GAP
    top, middles = sheet.y, []
    for group in table.groups:
        sheet.advance(_GROUP_GAP / 2)
        middles += [_name(sheet, row[0], left - _GAP) for row in group]
        sheet.advance(_GROUP_GAP / 2)
    axes = sheet.axes(left, top, right - left, sheet.y - top)
    axes.set_ylim(sheet.y, top)
    axes.set_yticks([])
    axes.spines["left"].set_visible(False)
    axes.grid(axis="x")
    round_ticks(axes, "x", 8 if sheet.is_wide else 6)
    axes.set_xlabel(across, fontproperties=sheet.type.font(BODY))
    sheet.advance(BOTTOM_MARGIN)
    return axes, middles


def _name_width(sheet: Sheet, rows: Sequence[Row], place: int) -> float:
    widest = max(sheet.type.width(str(row[place].value), SMALL) for row in rows)
    return min(widest + 0.5, _WIDEST_NAME * sheet.width)


def _name(sheet: Sheet, cell: Cell, width: float) -> float:
    middle = sheet.advance(LINE)
    sheet.text(0, middle, sheet.type.fit(str(cell.value), width, SMALL, is_name=True), SMALL)
    return middle

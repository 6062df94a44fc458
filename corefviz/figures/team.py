"""The tables of a team's agreement, and the sentence that states it for a paper.

A table to read has the chosen singleton policy and the main measures. A full one, for a CSV file or
a DataFrame, has both policies and every measure with its interval.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Literal

from corefviz.experiments.agreement import MEASURES, RESAMPLES, Measures, Spot, Team
from corefviz.experiments.labels import POLICY_WORDS
from corefviz.figures.agreement import UNDEFINED, matrix_table
from corefviz.figures.shown_text import ShownText, show_text
from corefviz.figures.tables.table import Column, Table, Value, make_rows
from corefviz.figures.wording import counted, policy
from corefviz.metrics.disagreements import ISSUE_LABELS, ISSUE_RULES, Issue, Reading
from corefviz.metrics.scores import METRIC_LABELS
from corefviz.metrics.significance import CONFIDENCE
from corefviz.model import EXACT, Singletons, Span

MEASURE_LABELS = {name: METRIC_LABELS.get(name, "α") for name in MEASURES}
CONSENSUS = "the others"
CONSENSUS_RULE = (
    "The consensus of the others has the spans that more than half of those on a document marked, "
    "joined by the links that more than half of them gave."
)
_SCORES = MEASURES[1:]
_MAIN = ("mentions", "muc", "bcub", "ceafe", "mela")
_ENDS = ("low", "high")
_INTERVAL = f"{CONFIDENCE:.0%} bootstrap interval"
CONTEXT_WORDS = 7
_MATCHES = {
    "exact": "Mentions match if their boundaries are the same.",
    "head": "Mentions match if their heads are the same.",
    "partial": "A mention matches one that holds it, if it has that one's head.",
}

_Rows = Callable[[Singletons], Iterable[tuple[list[Value], Measures]]]
"""Under a policy: the first cells of each row, and its measures."""


def measure_column(measure: str, end: str = "") -> Column:
    label, name = end.capitalize() or MEASURE_LABELS[measure], f"{measure}_{end}".strip("_")
    column = Column(label, name=name, missing=UNDEFINED)
    return replace(column, style="number", decimals=3) if measure == "alpha" else column


def sentence(team: Team) -> str:
    """The results, with their definitions."""
    kept, dropped = (team.policies[each].overall for each in POLICY_WORDS)
    sizes = [len(document.annotations) for document in team.documents]
    if not sizes:
        return "No two annotators share a document, so their agreement is undefined."
    each = " to ".join(map(str, sorted({min(sizes), max(sizes)})))
    documents = counted(sum(len(own.aligned.text.sources) for own in team.documents), "document")
    people = counted(sum(map(bool, team.own.values())), "annotator")
    scope = f"On {documents}, each with {each} of {people}"
    if min(sizes) == len(team.annotators):
        scope = f"On {documents} with {people}"
    unit = kept["alpha"].unit or kept["mela"].unit
    return " ".join(
        [
            f"{scope}, Krippendorff’s α with the MASI distance (Passonneau, 2006) is",
            f"{quoted(kept, 'alpha')} with singletons and {quoted(dropped, 'alpha')} without.",
            "The pairwise CoNLL score (MELA, the mean F1 of MUC, B³ and CEAF-e) is",
            f"{quoted(kept, 'mela')} with singletons and {quoted(dropped, 'mela')} without,",
            f"and the F1 of mentions is {quoted(kept, 'mentions')} and",
            f"{quoted(dropped, 'mentions')}.",
            "The items of α are the spans that at least two annotators marked, and a value is the",
            "set of the other items in the span’s entity; observed and expected disagreement are",
            "computed in each document, and weighted by its number of values.",
            "Two annotators are compared on the documents that both have, and a mean over pairs is",
            "weighted by those.",
            _MATCHES[team.alignment.rules.match],
            f"Brackets give {_INTERVAL}s, from {RESAMPLES:,} resamples of {unit}s." * bool(unit),
        ]
    ).strip()


def finding(team: Team) -> str:
    """The results in one line."""
    kept, dropped = (team.policies[each].overall for each in POLICY_WORDS)
    mela = (measure_column("mela").format(own["mela"].value) for own in (kept, dropped))
    return (
        f"Krippendorff’s α is {quoted(team.chosen.overall, 'alpha')}. Pairs agree at "
        f"{next(mela)} MELA with singletons, and {next(mela)} without."
    )


def quoted(measures: Measures, name: str) -> str:
    value, low, high = map(measure_column(name).format, measures[name][:3])
    if measures[name].value is None:
        return "undefined"
    return f"{value} [{low}, {high}]" if measures[name].unit else value


def overall_table(team: Team, is_full: bool = False) -> Table:
    if is_full:
        columns = [Column("Singletons", "text"), Column("Measure", "text")]
        columns += [*map(Column, ("Value", "Low", "High")), Column("Unit", "number")]
        rows: Iterable[Sequence[Value]] = (
            [singletons, name, *own.overall[name]]
            for singletons, own in team.policies.items()
            for name in MEASURES
        )
    else:
        columns = [Column("Measure", "text")]
        columns += [Column(words.capitalize(), "number") for words in POLICY_WORDS.values()]
        rows = (
            [label, *(quoted(own.overall, name) for own in team.policies.values())]
            for name, label in MEASURE_LABELS.items()
        )
    table = _table(team, "overall", "", columns, rows, [sentence(team)])
    return replace(table, title="Agreement between annotators")


def pairs_table(team: Team, is_full: bool = False) -> Table:
    def rows(singletons: Singletons) -> Iterator[tuple[list[Value], Measures]]:
        for pair, measures in team.policies[singletons].pairs.items():
            yield [*(team.names[k] for k in pair), len(team.shared[pair])], measures

    heads = Column("First", "text"), Column("Second", "text"), Column("Documents", "count")
    notes = ["F1 on the documents that both have."]
    if apart := len(team.apart):
        notes.append(f"This leaves out {counted(apart, 'pair')} with no document in common.")
    return _measured(team, "pairs", "Pairs of annotators", heads, rows, notes, is_full)


def annotators_table(team: Team, is_full: bool = False) -> Table:
    def rows(singletons: Singletons) -> Iterator[tuple[list[Value], Measures]]:
        for k, measures in team.policies[singletons].annotators.items():
            yield [team.names[k], len(team.own[k])], measures

    heads = Column("Annotator", "text"), Column("Documents", "count")
    subject = "Each annotator against the others"
    return _measured(team, "annotators", subject, heads, rows, [CONSENSUS_RULE], is_full)


def documents_table(team: Team, is_full: bool = False) -> Table:
    def rows(singletons: Singletons) -> Iterator[tuple[list[Value], Measures]]:
        for each, own in zip(team.documents, team.policies[singletons].documents, strict=True):
            yield [each.label, len(each.annotations)], own

    heads = Column("Document", "text"), Column("Annotators", "count")
    notes = ["F1 is the mean over a document's pairs of annotators."]
    return _measured(team, "documents", "By document", heads, rows, notes, is_full, "alpha")


def _measured(
    team: Team,
    name: Literal["pairs", "annotators", "documents"],
    subject: str,
    heads: Sequence[Column],
    rows: _Rows,
    notes: Sequence[str],
    is_full: bool,
    main: str = "mela",
) -> Table:
    """The `main` measure has an interval: MELA's is over documents, and alpha's over mentions."""
    unit = "mentions" if main == "alpha" else "documents"
    if is_full:
        bounded = ("alpha",) if main == "alpha" else _SCORES
        fields = [(each, end) for each in bounded for end in ("", *_ENDS)]
        fields += [(each, "") for each in _SCORES if each not in bounded]
    else:
        fields = [(each, "") for each in _MAIN if each != main]
        fields += [(main, end) for end in ("", *_ENDS)]
    columns = [*heads, *(measure_column(*field) for field in fields)]

    def cells(singletons: Singletons) -> Iterator[list[Value]]:
        for start, own in rows(singletons):
            yield [*start, *(getattr(own[each], end or "value") for each, end in fields)]

    if is_full:
        every = [[each, *row, unit[:-1]] for each in POLICY_WORDS for row in cells(each)]
        columns = [Column("Singletons", "text"), *columns, Column("Unit", "number")]
        return _table(team, name, subject, columns, every, notes)
    other: Singletons = "drop" if team.singletons == "keep" else "keep"
    label = POLICY_WORDS[other].split()[1].capitalize()
    columns.append(replace(measure_column(main), label=label, name=f"{main}_{other}"))
    beside = team.policies[other].main_scores(name)
    every = [[*row, value] for row, value in zip(cells(team.singletons), beside, strict=True)]
    shown = MEASURE_LABELS[main]
    notes = [*notes, f"Low and High are the {_INTERVAL} of {shown}, over {unit}."]
    notes.append(f"{label} is {shown} with {POLICY_WORDS[other]}.")
    notes += [f"{UNDEFINED} is undefined."] * any(None in row for row in every)
    return _table(team, name, subject, columns, every, notes)


def details_table(team: Team) -> Table:
    """Each pair, and each annotator against the others, on each document."""
    rows = list[list[Value]]()
    for singletons, own in team.policies.items():
        for number, document in enumerate(team.documents):
            pairs, alone = own.pairs_by_document[number], own.annotators_by_document[number]
            sides = [(team.names[a], team.names[b], f1) for (a, b), f1 in pairs.items()]
            sides += [(team.names[k], "", f1) for k, f1 in alone.items()]
            rows += [[singletons, document.label, *ab, *map(f1.get, _SCORES)] for *ab, f1 in sides]
    columns = [Column(label, "text") for label in ("Singletons", "Document", "First", "Second")]
    notes = ["Where there is no second annotator, the first is compared with the others."]
    columns += map(measure_column, _SCORES)
    return _table(team, "details", "Each comparison by document", columns, rows, notes)


def tally(team: Team, spots: Sequence[Spot]) -> dict[str, dict[Issue, int]]:
    """For each kind of mention: how many places have each issue."""
    counts = Counter((spot.kind, spot.place.issue) for spot in spots if spot.place.issue)
    return {kind: {issue: counts[kind, issue] for issue in ISSUE_LABELS} for kind in team.kinds}


def issues_table(team: Team, is_full: bool = False) -> Table:
    spots = team.chosen.spots
    counts = {kind: [*own.values()] for kind, own in tally(team, spots).items()}
    rows: list[list[Value]]
    if is_full:
        places = Counter(spot.kind for spot in spots)
        rows = [[kind, *own, places[kind]] for kind, own in counts.items()]
    else:
        named = {team.kinds[kind]: own for kind, own in counts.items()}
        named["All"] = [sum(column) for column in zip(*counts.values(), strict=True)]
        rows = [[label, *own, sum(own)] for label, own in named.items()]
    labels = (*map(str.capitalize, ISSUE_LABELS), "Places" if is_full else "All")
    columns = [Column("Kind", "text"), *(Column(label, "count") for label in labels)]
    notes = [f"Out of {counted(len(spots), 'place')}.", ISSUE_RULES]
    return _table(team, "issues", "What they disagree about", columns, rows, notes)


def places_table(team: Team, spots: Sequence[Spot]) -> Table:
    rows = list[list[Value]]()
    for _, own in groupby((s for s in spots if s.place.issue), lambda spot: spot.document.label):
        shown = text_of(disputed := list(own))
        for spot in disputed:
            first, last = shown.shape(spot.place.span).extent
            before = range(max(0, first - CONTEXT_WORDS), first)
            after = range(last + 1, min(len(shown.document.words), last + 1 + CONTEXT_WORDS))
            start, end = (" ".join(map(shown.word, each)) for each in (before, after))
            said = "; ".join(
                f"{', '.join(names)}: {_said(shown, spot, reading)}"
                for reading, names in readings_of(team, spot).items()
            )
            where = spot.document.label, *spot.place.span, spot.place.issue, spot.kind
            rows.append([*where, start, shown.phrase(spot.place.span), end, said])
    labels = ("Document", "First", "Last", "Issue", "Kind", "Before", "Words", "After", "Readings")
    columns = [Column(each, "count" if each in ("First", "Last") else "text") for each in labels]
    return _table(team, "places", "Places of disagreement", columns, rows, [ISSUE_RULES])


def text_of(spots: Sequence[Spot]) -> ShownText:
    """They are of one document."""
    readings = (reading for spot in spots for reading in spot.place.readings if reading)
    spans = {span for reading in readings for span in reading if span}
    return show_text(spots[0].document.aligned.text, spans)


def readings_of(team: Team, spot: Spot) -> dict[Reading | None, list[str]]:
    """Who has each, with its antecedent only if that is the issue. The commonest comes first."""
    found: dict[Reading | None, list[str]] = {}
    for side, reading in zip(spot.sides, spot.place.readings, strict=True):
        own = reading if spot.place.issue == "entity" else reading and Reading(reading.span, None)
        found.setdefault(own, []).append(CONSENSUS if side is None else team.names[side])
    return dict(sorted(found.items(), key=lambda each: -len(each[1])))


def wording_of(spot: Spot, reading: Reading | None) -> tuple[str, Span | None]:
    """What it says, and the mention that goes on from there."""
    if reading is None:
        return "no mention", None
    if spot.place.issue != "entity":
        return "marks", reading.span
    return "the same as" if reading.antecedent else "a new entity", reading.antecedent


def _said(shown: ShownText, spot: Spot, reading: Reading | None) -> str:
    words, span = wording_of(spot, reading)
    return f"{words} “{shown.phrase(span)}” ({span[0]}-{span[1]})" if span else words


def team_matrix(team: Team) -> Table:
    documents = [document.aligned for document in team.documents]
    return matrix_table(team.alignment, documents, team.annotators, team.singletons, team.names)


TEAM_TABLES: dict[str, Callable[[Team, bool], Table]] = {
    "agreement-overall": overall_table,
    "agreement": lambda team, _: team_matrix(team),
    "agreement-pairs": pairs_table,
    "agreement-annotators": annotators_table,
    "agreement-documents": documents_table,
    "agreement-issues": issues_table,
    "agreement-details": lambda team, _: details_table(team),
    "agreement-places": lambda team, _: places_table(team, team.chosen.spots),
}
"""By view. The second argument asks for the full one."""


def _table(
    team: Team,
    name: str,
    subject: str,
    columns: Iterable[Column],
    rows: Iterable[Iterable[Value]],
    notes: Iterable[str],
) -> Table:
    title, groups = _title(team, subject), (make_rows(rows),)
    return Table(f"agreement-{name}", title, tuple(columns), groups, tuple(notes), team.signature)


def _title(team: Team, subject: str) -> str:
    scoring = policy(team.singletons, replace(team.alignment.rules, zeros=EXACT.zeros))
    return f"{subject}, on {counted(len(team.documents), 'document')} with {scoring}"

"""The cast of a text: tables of its entities and mentions, and a strip for each over the text."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cached_property
from itertools import count, groupby, pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from corefviz.cast.names import Names, Naming
from corefviz.figures.drawing.charts import BOTTOM_MARGIN, round_ticks
from corefviz.figures.drawing.sheet import LINE, Sheet
from corefviz.figures.tables.table import Column, Style, Table, Value, make_rows
from corefviz.figures.theme import BODY, FAINT, MUTED, SMALL, entity_colour
from corefviz.figures.views import Choices
from corefviz.figures.wording import counted, runs
from corefviz.formats.parsing.prose import raw_text_of
from corefviz.model import CorefError, Document, Entity, Shaped
from corefviz.model.layers import value_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_DRAWN = 10
_ALIASES_PRINTED = 3
_ROW, _GAP = 15.0, 4.0
_THINNEST_BAR, _LOWEST_BAR = 1.2, 1.0
_NARROWEST_SOURCE = 12
"""In points."""


class Member(NamedTuple):
    number: int
    """From 1, the largest first."""
    entity: Entity
    naming: Naming


@dataclass(frozen=True)
class Cast:
    document: Document
    origin: str
    """Whose entities they are, as a sentence."""
    signature: str

    @cached_property
    def names(self) -> Names:
        return Names(self.document)

    @cached_property
    def members(self) -> list[Member]:
        ranked = sorted(self.document.entities, key=lambda entity: (-len(entity), entity[0]))
        return [Member(n, entity, self.names.of(entity)) for n, entity in enumerate(ranked, 1)]

    def chosen(self, choices: Choices) -> list[Member]:
        """Those that are named, in that order, and then those that are numbered."""
        for number in choices.entities:
            if not 1 <= number <= len(self.members):
                has = counted(len(self.members), "entity", "entities")
                raise CorefError(f"there is no entity {number}: {self.document.label} has {has}")
        numbers = [*(self._called(name).number for name in choices.name), *choices.entities]
        return [self.members[number - 1] for number in dict.fromkeys(numbers)]

    def _called(self, name: str) -> Member:
        """The largest with that name or, failing that, the one that has it most as an alias."""
        wanted = " ".join(name.casefold().split())
        for member in self.members:
            if member.naming.name.casefold() == wanted:
                return member
        uses = Counter[int]()
        for member in self.members:
            for alias in member.naming.aliases:
                if alias.text.casefold() == wanted:
                    uses[member.number] += alias.count
        if uses:
            return self.members[uses.most_common(1)[0][0] - 1]
        near = get_close_matches(name, [member.naming.name for member in self.members], 1)
        hint = f"did you mean {near[0]}?" if near else "`corefviz entities` lists them"
        raise CorefError(f"{self.document.label} has no entity named {name}; {hint}")


def _columns(text: str, numbers: str) -> tuple[Column, ...]:
    styles: dict[str, Style] = dict.fromkeys(numbers.split(), "count")
    return tuple(Column(label, styles.get(label, "text")) for label in text.split())


_ENTITY_COLUMNS = _columns(
    "Document Entity Name Mentions Aliases First Last Type Comments", "Entity Mentions First Last"
)
_MENTION_COLUMNS = _columns(
    "Document Entity Name First Last Start End Words Kind Sentence Comment",
    "Entity First Last Start End Sentence",
)
_ONLY_AS_DATA = ("start", "end", "kind", "sentence")


def cast_table(
    casts: Sequence[Cast], chosen: Sequence[Sequence[Member]], for_print: bool = False
) -> Table:
    """`chosen` has the members to list of each cast."""

    is_joined = any(cast.document.is_joined for cast in casts)

    def row(cast: Cast, member: Member) -> list[Value]:
        (number, entity, naming), layers = member, cast.document.mention_layers
        aliases = _few([alias.text for alias in naming.aliases], for_print)
        sources = list(dict.fromkeys(cast.document.source_name(span[0]) for span in entity))
        comments = filter(None, map(layers.comments.get, entity))
        return [
            *(cast.document.label, number, naming.name, len(entity), "; ".join(aliases)),
            *(entity[0][0], max(span[1] for span in entity)),
            *(value_of(entity, layers.types), "\n".join(dict.fromkeys(comments))),
            *["; ".join(_few(sources, for_print))] * is_joined,
        ]

    rows = [[row(cast, member) for member in own] for cast, own in zip(casts, chosen, strict=True)]
    table = _table(
        "entities", _ENTITY_COLUMNS + _columns("Documents", "") * is_joined, casts, chosen, rows
    )
    return _for_print(table, casts, ("first", "last")) if for_print else table


def _few(names: list[str], for_print: bool) -> list[str]:
    return [*names[:_ALIASES_PRINTED], "…"] if for_print and names[_ALIASES_PRINTED:] else names


def mentions_table(
    casts: Sequence[Cast], chosen: Sequence[Sequence[Member]], for_print: bool = False
) -> Table:
    """In the order of the text."""
    columns = _MENTION_COLUMNS
    if any(cast.document.is_joined or cast.document.mention_layers.ids for cast in casts):
        columns += _columns("Source Id", "")
    every = (_mention_rows(cast, own) for cast, own in zip(casts, chosen, strict=True))
    rows = [[row[: len(columns)] for row in own] for own in every]
    table = _table("mentions", columns, casts, chosen, rows)
    return _for_print(table, casts, _ONLY_AS_DATA) if for_print else table


def _mention_rows(cast: Cast, members: Sequence[Member]) -> Iterator[list[Value]]:
    document, raw = cast.document, raw_text_of(cast.document)
    owners = {span: member for member in members for span in member.entity}
    spans = sorted(owners)
    sentences = np.searchsorted(document.sentence_starts, [span[0] for span in spans], "right")
    for span, sentence in zip(spans, sentences.tolist(), strict=True):
        start, end = raw.char_range(span)
        words = document.text(span) if isinstance(span, Shaped) else raw.text[start:end]
        yield [
            *(document.label, owners[span].number, owners[span].naming.name),
            *(span[0], span[1], start, end, words, cast.names.kind(span), sentence - 1),
            document.mention_layers.comments.get(span, ""),
            *(document.source_name(span[0]), document.mention_layers.ids.get(span, "")),
        ]


def _table(
    name: str,
    columns: tuple[Column, ...],
    casts: Sequence[Cast],
    chosen: Sequence[Sequence[Member]],
    rows: Sequence[Sequence[Sequence[Value]]],
) -> Table:
    subject = f"“{casts[0].document.label}”" if len(casts) == 1 else f"{len(casts):,} documents"
    listed, total = sum(map(len, chosen)), sum(len(cast.members) for cast in casts)
    notes = (casts[0].origin, *[f"It lists {listed:,} of {total:,} entities."] * (listed < total))
    groups = tuple(make_rows(own) for own in rows if own)
    return Table(name, f"{name.title()} of {subject}", columns, groups, notes, casts[0].signature)


def _for_print(table: Table, casts: Sequence[Cast], left_out: Sequence[str]) -> Table:
    """Without the columns that are empty, or that the title tells."""
    hidden, rows = {*left_out, *["document"] * (len(casts) == 1)}, table.rows
    kept = [
        place
        for place, column in enumerate(table.columns)
        if column.name not in hidden and not (rows and all(r[place].value == "" for r in rows))
    ]
    groups = tuple(tuple(tuple(row[k] for k in kept) for row in own) for own in table.groups)
    return replace(table, columns=tuple(table.columns[k] for k in kept), groups=groups)


def cast_figure(cast: Cast, choices: Choices) -> Sheet:
    label, words = cast.document.label, _passage(cast.document, choices.words)
    starts = {
        member.number: [span[0] for span in member.entity if span[0] in words]
        for member in cast.members
    }
    present = sorted(
        (m for m in cast.members if starts[m.number]), key=lambda m: -len(starts[m[0]])
    )
    if not present:
        raise CorefError(f"{label} has no mention{' in those words' * bool(choices.words)} to draw")
    repeated = [member for member in present if len(starts[member.number]) > 1]
    members = cast.chosen(choices) or (repeated or present)[:_DRAWN]
    sheet = Sheet(choices.width or "page", choices)
    rows = [(member, starts[member.number]) for member in members]
    scale = _draw_strips(sheet, rows, words, cast.document)
    which = f"{len(members):,} of {counted(len(present), 'entity', 'entities')}"
    which += "" if choices.name or choices.entities else ", the most mentioned"
    remarks = [f"From “{label}”: {which}." if len(members) < len(present) else f"From “{label}”."]
    return sheet.finish([*remarks, scale, cast.origin], cast.signature)


def _passage(document: Document, numbers: Sequence[int]) -> range:
    """Its tokens, from the numbers of words as a user counts them."""
    total = len(document.words)
    if not numbers:
        return range(total)
    if min(numbers) < 1 or max(numbers) > total:
        raise CorefError(f"words: {document.label} has words 1 to {total:,}")
    if len(runs(sorted(numbers))) > 1:
        raise CorefError("words: the cast view shows one passage, as in 1-5000")
    return range(min(numbers) - 1, max(numbers))


def _mark_sources(sheet: Sheet, axes: "Axes", text: Document, words: range, width: float) -> str:
    """In place of the words' numbers, if they fit: a joined text's documents, or else topics."""
    places = (
        range(text.source_at(words[0]), text.source_at(words[-1]) + 1) if text.is_joined else ()
    )
    for unit, field in ("Document", "label"), ("Topic", "topic"):
        groups = groupby(places, lambda place: getattr(text.sections[place], field))  # noqa: B023
        starts = [(name, max(words.start, text.sections[next(own)].start)) for name, own in groups]
        edges = [*(start for _, start in starts), words.stop]
        room = [width * (b - a) / len(words) for a, b in pairwise(edges)]
        if starts and all(name for name, _ in starts) and min(room) > _NARROWEST_SOURCE:
            names = (
                sheet.type.fit(n, r - 1, SMALL, is_name=True)
                for (n, _), r in zip(starts, room, strict=True)
            )
            axes.set_xticks(
                [(a + b) / 2 for a, b in pairwise(edges)],
                list(names),
                fontproperties=sheet.type.font(SMALL),
                parse_math=False,
            )
            axes.set_xticks([edge + 0.5 for edge in edges[1:-1]], minor=True)
            axes.grid(False)
            axes.grid(axis="x", which="minor")
            axes.tick_params(axis="x", which="major", length=0)
            return unit
    return ""


def _draw_strips(
    sheet: Sheet, rows: Sequence[tuple[Member, list[int]]], words: range, text: Document
) -> str:
    """Gives the sentences that explain them."""
    namesakes = Counter(member.naming.name for member, _ in rows)
    labels = [
        sheet.type.fit(member.naming.name, 0.34 * sheet.width)
        + f" ({member.number})" * (namesakes[member.naming.name] > 1)
        for member, _ in rows
    ]
    left = max(map(sheet.type.width, labels)) + _GAP
    totals = [
        f"{len(starts):,}" + f" in {len({*map(text.source_at, starts)}):,}" * text.is_joined
        for _, starts in rows
    ]
    width = sheet.width - left - max(map(sheet.type.width, totals)) - 2 * _GAP
    sizes = (factor * 10**power for power in count() for factor in (1, 2, 5))
    size = next(size for size in sizes if size * width >= _THINNEST_BAR * len(words))
    edges = np.array([*words[::size], words.stop])
    counts = [np.histogram(starts, edges)[0] for _, starts in rows]
    tallest = max(1, *(int(own.max()) for own in counts))
    sheet.text(
        sheet.width,
        sheet.advance(LINE - 2),
        "Mentions" + " in documents" * text.is_joined,
        SMALL,
        color=MUTED,
        ha="right",
    )
    height = len(rows) * _ROW + 2
    axes = sheet.axes(left, sheet.y, width, height)
    for place, (total, label, own) in enumerate(zip(totals, labels, counts, strict=True)):
        middle, floor = sheet.advance(_ROW) + 3, height - (place + 1) * _ROW
        sheet.text(left - _GAP, middle, label, ha="right")
        sheet.text(sheet.width, middle, total, ha="right")
        bars = np.where(own, np.maximum((_ROW - 2.5) * own / tallest, _LOWEST_BAR), 0)
        colour = entity_colour(place + 1)
        axes.axhline(floor, color=FAINT, linewidth=0.3, zorder=0.9)
        axes.stairs(floor + bars, edges + 0.5, baseline=floor, fill=True, color=colour, linewidth=0)
    sheet.advance(2 + BOTTOM_MARGIN)
    axes.set(xlim=(words.start, words.stop + 0.5), ylim=(0, height), yticks=[])
    axes.spines["left"].set_visible(False)
    axes.grid(axis="x")
    round_ticks(axes, "x", 8 if sheet.is_wide else 5, integer=True)
    axes.xaxis.set_major_formatter("{x:,.0f}")
    across = _mark_sources(sheet, axes, text, words, width) or "Word of the text"
    axes.set_xlabel(across, fontproperties=sheet.type.font(BODY))
    scale = f"A bar counts the mentions that start in {counted(size, 'word')}, up to {tallest:,}."
    numbering = " Entities of one name have their numbers in brackets."
    return (scale if tallest > 1 else "Each bar is a mention.") + numbering * (
        len(namesakes) < len(rows)
    )

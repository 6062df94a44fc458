"""The entity table: a row for each mention and a column for each system, as a table and drawn."""

from collections.abc import Sequence
from itertools import groupby

from corefviz.figures.drawing.chips import Chip, badge, draw_centred, flow
from corefviz.figures.drawing.sheet import LINE, BoxStyle, Sheet
from corefviz.figures.merging.excerpts import VARIANT, Group, MentionRow, Place, select_rows
from corefviz.figures.merging.replay import Frame, Replay
from corefviz.figures.merging.step_drawing import ALONE, MentionColumn, draw_headline, entity_look
from corefviz.figures.tables.table import Cell, Column, Table, Value, make_rows
from corefviz.figures.theme import INK, MUTED, PAPER, SMALL
from corefviz.figures.views import Choices
from corefviz.model import CorefError

_DIFFERS = BoxStyle(PAPER, INK, hatched=True)
_ABSENT = "·"
_BETWEEN = 2.0
_NARROWEST_MENTIONS, _OWN_WIDTH = 62, 33


def entities_table(
    replay: Replay, frame: Frame, groups: Sequence[Group], excerpt: str, shorten: bool
) -> Table:
    count, shown = len(replay.letters), replay.shown
    mentions = [row.mention for group in groups for row in group.rows]
    has_heads = any(shown.shape(mention).head is not None for mention in mentions)
    columns = (
        Column("Word", "count"),
        Column("Mention", "text"),
        *[Column("Head", "text")] * has_heads,
        *replay.system_columns("text"),
        *(Column(head, "text") for head in ["Ensemble", *["Gold"] * (replay.key is not None)]),
    )

    def cells(row: MentionRow) -> list[Cell | Value]:
        # A tilde, as pdfLaTeX lacks the screen's sign.
        places = [Cell(p.label.replace(VARIANT, "~"), mark="*" * p.differs) for p in row.places]
        words = [replay.phrase(row.mention, shorten), *[shown.head(row.mention)] * has_heads]
        return [row.mention[0] + 1, *words, *places[:count], row.own, *places[count:]]

    letter, label = replay.letters[0], replay.text.label
    notes = replay.table_notes(
        f"{letter}1 is entity 1 of system {letter}, * disagrees with the ensemble, and a blank is "
        "a mention not found.",
        "~ marks other boundaries." * bool(replay.trace.clean_up.variants),
        shown.legend(mentions, bold=False),
        excerpt,
    )
    title = f"Entities of “{label}”: {frame.title.lower()}"
    rows = tuple(make_rows(map(cells, group.rows)) for group in groups)
    return Table("entities", title, columns, rows, notes, replay.trace.settings.signature(), label)


def entity_figure(replay: Replay, choices: Choices) -> Sheet:
    frame = replay.frame(choices.only_step)
    groups, excerpt = select_rows(replay, frame, choices.entities, choices.words)
    for width in [choices.width] if choices.width else ["column", "page"]:
        table = _Table(Sheet(width, choices), replay, frame, groups)
        if table.fits:
            return table.draw(excerpt)
    remedy = "page width" if width == "column" else "fewer systems, or a .csv file"
    raise CorefError(f"{len(replay.letters)} systems do not fit the {width} width; choose {remedy}")


class _Table:
    def __init__(self, sheet: Sheet, replay: Replay, frame: Frame, groups: Sequence[Group]) -> None:
        self.sheet, self.replay, self.frame, self.groups = sheet, replay, frame, groups
        self.rows = [row for group in groups for row in group.rows]
        self.mentions = MentionColumn(sheet, replay, frame, [row.mention for row in self.rows])
        labels = {place.label for row in self.rows for place in row.places} | {"Gold"}
        least = max(sheet.type.width(label, SMALL, True) for label in labels) + 2 + _BETWEEN
        count = len(replay.letters) + (replay.key is not None)
        room = sheet.width - _OWN_WIDTH
        self.fits = count * least + _NARROWEST_MENTIONS <= room
        self.mentions.narrow_to(min(room - count * least, 0.44 * sheet.width))
        share = (sheet.width - self.mentions.width) / (count + 1)
        own = max(share, _OWN_WIDTH)
        self.cell = (sheet.width - self.mentions.width - own) / count
        self.columns, left = [], self.mentions.width
        for column in range(count + 1):
            width = own if column == len(replay.letters) else self.cell
            self.columns.append((left + _BETWEEN, left + width))
            left += width
        self.own = self.columns.pop(len(replay.letters))

    def draw(self, excerpt: str) -> Sheet:
        sheet, replay = self.sheet, self.replay
        draw_headline(
            sheet, replay, self.frame, 0, sheet.width, replay.decimals([self.frame.merge])
        )
        sheet.rule(0.8)
        has_names = self._head()
        sheet.rule(0.4)
        for group in self.groups:
            self._group(group)
        sheet.rule(0.8)
        letter, places = replay.letters[0], [place for row in self.rows for place in row.places]
        legend = [[Chip(f"{letter}1", ALONE), Chip(f"entity 1 of {letter}")]]
        if any(place.differs for place in places):
            legend.append([Chip(look=_DIFFERS), Chip("disagrees with the ensemble")])
        if any(VARIANT in place.label for place in places):
            legend.append([Chip(VARIANT), Chip("other boundaries")])
        if not all(place.label for place in places):
            legend.append([Chip(_ABSENT, bold=True), Chip("not found")])
        flow(sheet, legend)
        explanations = replay.explanations([self.frame])
        signs = replay.shown.legend(row.mention for row in self.rows)
        remarks = replay.remarks(
            excerpt, signs, *explanations, "" if has_names else replay.system_key
        )
        return sheet.finish(remarks, replay.trace.settings.signature())

    def _head(self) -> bool:
        """Says whether the systems' names had room."""
        sheet, names = self.sheet, self.replay.trace.system_names
        has_names = all(sheet.type.width(name, SMALL) <= self.cell - _BETWEEN for name in names)
        top = sheet.advance(LINE)
        middle = sheet.advance(8.5) if has_names else top
        self.mentions.head(middle)
        for letter, name, edges in zip(self.replay.letters, names, self.columns, strict=False):
            draw_centred(sheet, badge(letter), sum(edges) / 2, top)
            if has_names:
                sheet.text(sum(edges) / 2, middle, name, SMALL, ha="center")
        sheet.text(sum(self.own) / 2, middle, "Ensemble", SMALL, True, ha="center")
        if self.replay.key is not None:
            sheet.text(sum(self.columns[-1]) / 2, middle, "Gold", SMALL, ha="center")
        return has_names

    def _group(self, group: Group) -> None:
        sheet = self.sheet
        if group.heading:
            sheet.text(0, sheet.advance(LINE), group.heading, SMALL, True, color=MUTED)
        sheet.advance(1)
        middles = {row: sheet.advance(LINE) for row in group.rows}
        for row, middle in middles.items():
            self.mentions.draw(row.mention, middle)
        for column, edges in enumerate(self.columns):
            places = {row: row.places[column] for row in group.rows}
            self._cells(group, edges, places, middles, 0.2)
        own = {row: Place(row.own, False) for row in group.rows}
        self._cells(group, self.own, own, middles, 0.45)
        self.mentions.more(group.hidden)
        sheet.advance(1)

    def _cells(
        self,
        group: Group,
        edges: tuple[float, float],
        places: dict[MentionRow, Place],
        middles: dict[MentionRow, float],
        strength: float,
    ) -> None:
        """Neighbouring rows of one entity fuse, as in the paper."""
        sheet, centre, is_own = self.sheet, sum(edges) / 2, edges == self.own

        def is_boxed(label: str) -> bool:
            return label.isdigit() if is_own else bool(label)

        def fusing(row: MentionRow) -> object:
            return places[row] if group.number and is_boxed(places[row].label) else row

        for _, fused in groupby(group.rows, fusing):
            rows = list(fused)
            place, middle = places[rows[0]], (middles[rows[0]] + middles[rows[-1]]) / 2
            if not is_boxed(place.label):
                label = place.label or _ABSENT
                sheet.text(centre, middle, label, SMALL, not place.label, color=MUTED, ha="center")
                continue
            agreeing = entity_look(group.number, strength) if group.number else ALONE
            sheet.box(
                *edges, middle, len(rows) * LINE - 1.4, _DIFFERS if place.differs else agreeing
            )
            sheet.text(centre, middle, place.label, SMALL, is_own or place.differs, ha="center")

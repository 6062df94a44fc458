"""A table as booktabs floats that fit an ACL page, and any text as LaTeX that needs no package.

Without graphicx nothing can be scaled. So a table takes the first layout that it fits; failing
all, it wraps its text, swaps its rows and columns, or numbers its headings. What still does not fit
continues in further floats.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from math import ceil, inf
from unicodedata import category, normalize

from corefviz.figures.tables.table import Cell, Column, Row, Table

# In points. A character's width is generous, to cover bold type and Computer Modern.
_COLUMN, _PAGE, _PADDING = 219, 455, 4
_CHARACTER_EMS = 0.56
_LONGEST_IN_A_CELL, _LONGEST_IN_A_CAPTION = 14, 24
"""Words that stay whole."""
_MOST_LINES = 42
_NARROWEST_TEXT, _NARROWEST_NUMBER = 14, 9


@dataclass(frozen=True)
class _Layout:
    environment: str
    size: str
    font: int
    room: int

    def holds(self, lengths: Sequence[int]) -> bool:
        return self.points(sum(lengths)) + 2 * _PADDING * len(lengths) <= self.room

    def points(self, characters: int) -> float:
        return characters * _CHARACTER_EMS * self.font


_LAYOUTS = (
    _Layout("table", "small", 10, _COLUMN),
    _Layout("table", "footnotesize", 9, _COLUMN),
    _Layout("table*", "small", 10, _PAGE),
    _Layout("table*", "footnotesize", 9, _PAGE),
)
_SMALLEST = _Layout("table*", "scriptsize", 8, _PAGE)
"""Only to spare a table a second float."""


def _paired(characters: str, names: str) -> dict[str, str]:
    return dict(zip(characters, names.split(), strict=True))


_MATHS = _paired(
    "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ",
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma "
    "tau upsilon phi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega",
) | _paired("†‡∅×±≤≥≈→·", "dagger ddagger emptyset times pm leq geq approx rightarrow cdot")
_COMMANDS = {
    "\\": "textbackslash",
    "~": "textasciitilde",
    "^": "textasciicircum",
    "`": "textasciigrave",
    "<": "textless",
    ">": "textgreater",
    "|": "textbar",
    "…": "ldots",
    "–": "textendash",
    "—": "textemdash",
    "‘": "textquoteleft",
    "’": "textquoteright",
    "“": "textquotedblleft",
    "”": "textquotedblright",
    "£": "pounds",
    **_paired("ßøØłŁæÆœŒ", "ss o O l L ae AE oe OE"),
}
_SPECIAL = {
    **{character: f"\\{character}" for character in "#$%&_{}"},
    # After the end of a row, these would be read as its options.
    **{character: f"{{{character}}}" for character in "[]*"},
    **{character: f"\\{name}{{}}" for character, name in _COMMANDS.items()},
    **{character: f"$\\{name}$" for character, name in _MATHS.items()},
    '"': r"\texttt{\char34}",
    "−": "$-$",
    "„": ",,",
    "²": r"\textsuperscript{2}",
    "³": r"\textsuperscript{3}",
}
_ACCENTS = _paired(
    "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327",
    "` ' ^ ~ = u . \" r H v d c",
)
_LIGATURE = re.compile(r"([-',])(?=\1)")
_JOINT = re.compile(r"(?<=[-_/.:])(?=[^\W\d_])")
_BREAK = r"\allowbreak{}"


def latex_table(table: Table) -> str:
    shapes = filter(None, (table, _transposed(table), _numbered(table)))
    table = next((shape for shape in shapes if _fits(shape)), table)
    lengths, (layout, widths) = _lengths(table), _laid_out(table)
    if not layout.holds(widths):
        # It continues in another float anyway, so the names need not be cramped.
        widths[0] = min(lengths[0], 2 * _NARROWEST_TEXT)
    parts = [
        _tabular(table, rows, {place: widths[place] for place in places}, layout)
        for places in _column_runs(widths, layout)
        for rows in _pages(table, widths)
    ]
    return "\n".join(_float(table, part, number, layout) for number, part in enumerate(parts))


def _laid_out(table: Table) -> tuple[_Layout, list[int]]:
    lengths = _lengths(table)
    layout = next((each for each in _LAYOUTS if each.holds(lengths)), _LAYOUTS[-1])
    widths = _narrowed(table, lengths, layout)
    if not layout.holds(widths) and _SMALLEST.holds(tight := _narrowed(table, lengths, _SMALLEST)):
        return _SMALLEST, tight
    return layout, widths


def _fits(table: Table) -> bool:
    layout, widths = _laid_out(table)
    return layout.holds(widths)


def _transposed(table: Table) -> Table | None:
    """With a row for each column, if they all hold scores."""
    first, *others = table.columns
    if first.style != "text" or any(column.style != "score" for column in others):
        return None
    columns = (Column("", "text"), *(Column(table.texts(row)[0]) for row in table.rows))
    rows = ((Cell(c.label), *(row[k] for row in table.rows)) for k, c in enumerate(others, 1))
    return replace(table, columns=columns, groups=(tuple(rows),))


def _numbered(table: Table) -> Table:
    """With numbers for the names above its scores and gains, which the caption explains."""
    named = [column for column in table.columns if column.style in ("score", "gain")]
    names = dict.fromkeys(_own_label(c) for c in named if c.style == "score" or c.group)
    numbers = {name: f"({number})" for number, name in enumerate(names, 1)}
    columns = (
        replace(c, label=f"{c.group} {numbers[_own_label(c)]}".lstrip())
        if c in named and _own_label(c) in numbers
        else c
        for c in table.columns
    )
    key = "; ".join(f"{number} {name}" for name, number in numbers.items())
    return replace(table, columns=tuple(columns), notes=(*table.notes, f"Columns: {key}."))


def _lengths(table: Table) -> list[int]:
    body = [[t + c.mark for t, c in zip(table.texts(r), r, strict=True)] for r in table.rows]
    header = list(map(_own_label, table.columns))
    return [max(map(printed_length, texts)) for texts in zip(header, *body, strict=True)]


def _own_label(column: Column) -> str:
    return column.label.removeprefix(f"{column.group} " * bool(column.group))


def _group_lines(groups: Sequence[str]) -> list[str]:
    cells, rules, start = [], [], 1
    for group, members in groupby(groups):
        count = len(list(members))
        cells.append(f"\\multicolumn{{{count}}}{{c}}{{{latex_text(group)}}}")
        rules += [f"\\cmidrule(lr){{{start}-{start + count - 1}}}"] * bool(group)
        start += count
    return [" & ".join(cells) + r" \\", "".join(rules)] if rules else []


def _narrowed(table: Table, lengths: list[int], layout: _Layout) -> list[int]:
    """Take from the widest column until the table fits, or none can spare more."""
    least = list(map(_narrowest, table.columns))
    widths = list(lengths)
    while not layout.holds(widths):
        spare = [place for place, width in enumerate(widths) if width > least[place]]
        if not spare:
            break
        widths[max(spare, key=lambda place: widths[place] / least[place])] -= 1
    return widths


def _narrowest(column: Column) -> int:
    """It must hold the longest word of its heading."""
    if column.style == "text":
        return _NARROWEST_TEXT
    word = max(map(printed_length, re.split(r"[ -]", _own_label(column))))
    return max(_NARROWEST_NUMBER, min(word, _LONGEST_IN_A_CELL))


def _column_runs(widths: list[int], layout: _Layout) -> list[list[int]]:
    """Each repeats the first column. They are as even as can be, so that no column stands alone."""
    others = range(1, len(widths))
    for count in range(1, len(widths) + 1):
        ends = [len(others) * part // count for part in range(count + 1)]
        runs = [[0, *others[start:stop]] for start, stop in pairwise(ends)]
        if count >= len(others) or all(layout.holds([widths[p] for p in run]) for run in runs):
            break
    return runs


def _pages(table: Table, widths: list[int]) -> list[list[Row | None]]:
    """None stands for a rule."""
    pages: list[list[Row | None]] = [[]]
    used = 0
    for group in table.groups:
        for number, row in enumerate(group):
            cells = zip(table.texts(row), widths, strict=True)
            lines = max(1, *(ceil(printed_length(text) / max(1, width)) for text, width in cells))
            if used and used + lines > _MOST_LINES:
                pages.append([])
                used = 0
            pages[-1] += [None, row] if used and not number else [row]
            used += lines
    return pages


def _tabular(table: Table, rows: list[Row | None], widths: dict[int, int], layout: _Layout) -> str:
    marked = {place for row in table.rows for place in widths if row[place].mark}

    def typeset(text: str, cell: Cell, place: int, edge: str) -> str:
        is_text, wraps = table.columns[place].style == "text", printed_length(text) > widths[place]
        code = latex_text(text, _LONGEST_IN_A_CELL) if wraps else latex_text(text)
        code = f"\\textbf{{{code}}}" if cell.is_best else code
        mark = f"\\textsuperscript{{{latex_text(cell.mark)}}}" if cell.mark else ""
        # A mark hangs in the margin, so that the digits stay in line.
        code += f"\\rlap{{{mark}}}" if mark and not is_text else mark
        if wraps:
            width, side = layout.points(widths[place]), "right" if is_text else "left"
            return f"\\parbox[{edge}]{{{width:.0f}pt}}{{\\ragged{side}\\strut {code}\\strut}}"
        return code

    def line(texts: Sequence[str], cells: Sequence[Cell], edge: str = "t") -> str:
        return " & ".join(typeset(texts[k], cells[k], k, edge) for k in widths) + r" \\"

    def side(place: int) -> str:
        if table.columns[place].style == "text":
            return "l"
        return r"r@{\hspace{11pt}}" if place in marked else "r"

    labels = list(map(_own_label, table.columns))
    return "\n".join(
        [
            f"\\begin{{tabular}}{{{''.join(map(side, widths))}}}",
            r"\toprule",
            *_group_lines([table.columns[place].group for place in widths]),
            line(labels, list(map(Cell, labels)), "b"),
            r"\midrule",
            *(r"\midrule" if row is None else line(table.texts(row), row) for row in rows),
            r"\bottomrule",
            r"\end{tabular}",
        ]
    )


def _float(table: Table, tabular: str, number: int, layout: _Layout) -> str:
    title = table.title.removesuffix(".")
    caption = f"{title}, continued." if number else " ".join([f"{title}.", *table.notes])
    # Or else TeX would take the abbreviation for the end of a sentence.
    caption = latex_text(caption, _LONGEST_IN_A_CAPTION).replace("et al. ", "et al.\\ ")
    label = re.sub(r"[^A-Za-z0-9]+", "-", table.name) + (f"-{number + 1}" if number else "")
    return "\n".join(
        [
            *([f"% {' '.join(table.signature.split())}"] if table.signature else []),
            f"\\begin{{{layout.environment}}}[tp]",
            f"\\centering\\{layout.size}\\setlength{{\\tabcolsep}}{{{_PADDING}pt}}",
            tabular,
            f"\\caption{{{caption}}}",
            f"\\label{{tab:{label}}}",
            f"\\end{{{layout.environment}}}\n",
        ]
    )


def latex_text(text: str, room: float = inf) -> str:
    """A word longer than `room` may break at its punctuation or, failing that, anywhere."""

    def part(letters: str) -> str:
        return (_BREAK * (len(letters) > room)).join(map(_character, letters))

    def word(letters: str) -> str:
        return _BREAK.join(map(part, _JOINT.split(letters) if len(letters) > room else [letters]))

    return _LIGATURE.sub(r"\1{}", " ".join(map(word, normalize("NFC", text).split())))


def printed_length(text: str) -> int:
    """Roughly, in digits, under pdfLaTeX."""
    printed = "".join(_code_point(c) if "(U+" in _character(c) else c for c in text)
    return ceil(
        sum(1.4 if c.isupper() or c in "+−<%mw" else 0.6 if c in " .," else 1 for c in printed)
    )


def beyond_pdflatex(code: str) -> list[str]:
    """The characters for which this LaTeX has pdfLaTeX print a code point."""
    return list(dict.fromkeys(re.findall(r"\\Umathchar (.)\\else", code)))


def _character(character: str) -> str:
    if character in _SPECIAL:
        return _SPECIAL[character]
    if character.isascii() and character.isprintable():
        return character
    base, *marks = list(normalize("NFD", character))
    if base.isascii() and base.isalpha() and all(mark in _ACCENTS for mark in marks):
        for mark in marks:
            base = f"\\{_ACCENTS[mark]}{{{base}}}"
        return base
    if category(character).startswith("C"):
        return _code_point(character)
    # XeLaTeX and LuaLaTeX set the character itself; pdfLaTeX would stop at it.
    return f"\\ifdefined\\Umathchar {character}\\else{_code_point(character)}\\fi{{}}"


def _code_point(character: str) -> str:
    return f"(U+{ord(character):04X})"

"""Undoing what a spreadsheet adds when it saves rows: quotation marks, commas or semicolons."""

import csv
import re
from itertools import islice

from corefviz.formats.filetypes.conll.columns import is_coreference_only

# A cell never starts with a space, so the word " and its lemma " are not taken for a pair.
_CELL = re.compile(r'(?<!\S)"(?! )((?:[^"\t\n]|"")*+)"(?!\S)')
_NO_WORD = re.compile(r'[",; ]|^[-_]$|^#\s*begin|^\(\d|\d\)$')
_NUMBERS = re.compile(r"[,;]\d++[,;]\d++[,;]")
"""The part and the token's number. The name before them may hold spaces, or begin with #."""
_ROW = re.compile(
    rf'^(?!"?[ \t]*+#(?!.*{_NUMBERS.pattern}))(?:[^\S\n]|[,;"])*+[^\n]++', re.MULTILINE
)
_COMMENT = re.compile(r"#(\s|begin|end)", re.IGNORECASE)
_SAMPLE_ROWS = 20


def plain_rows(text: str) -> str:
    """With the same lines, so that messages name the file's own."""
    rows = [row[0].strip() for row in islice(_ROW.finditer(text), _SAMPLE_ROWS)]
    if 2 * sum(map(_has_plain_columns, rows)) < len(rows):
        for separator in ";,":
            if all(separator in row for row in rows):
                return "\n".join(_with_tabs(line, separator) for line in text.split("\n"))
    return _unquoted(text)


def _has_plain_columns(row: str) -> bool:
    if "\t" in row or " " not in row:
        return "\t" in row
    return not _NUMBERS.search(row) or is_coreference_only(row.split()[-1:])


def _with_tabs(line: str, separator: str) -> str:
    is_comment = _COMMENT.match(line) and not _NUMBERS.search(line)
    if is_comment or len(line) > csv.field_size_limit():
        return line.rstrip(separator)
    return "\t".join(next(csv.reader([line], delimiter=separator)))


def _unquoted(text: str) -> str:
    """Unchanged if the marks may be the text's own: a spreadsheet leaves none of them bare."""
    if '"' not in text or '"' in _CELL.sub("", text):
        return text
    if not any(_NO_WORD.search(cell[1]) for cell in _CELL.finditer(text)):
        return text
    return _CELL.sub(lambda cell: cell[1].replace('""', '"'), text)

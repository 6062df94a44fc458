"""CoNLL-2012, the format of OntoNotes and of the reference scorer."""

from corefviz.formats.conll.reader import looks_like_conll, parse_conll
from corefviz.formats.conll.writer import conll_doubts, conll_lines
from corefviz.formats.format import Format, Sign, Writer

FORMAT = Format(
    name="conll",
    label="CoNLL-2012",
    signs={Sign.LINE: looks_like_conll},
    read=parse_conll,
    writer=Writer((".conll",), conll_lines, doubts=conll_doubts),
)

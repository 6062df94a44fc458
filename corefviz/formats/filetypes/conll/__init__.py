"""CoNLL-2012, the format of OntoNotes and of the reference scorer, and SemEval-2010.

One reader takes both, and tells them apart by their columns, document by document.
"""

from corefviz.formats.filetypes.conll.reader import BEGIN, parse_conll
from corefviz.formats.filetypes.conll.writer import conll_doubts, conll_lines, semeval_lines
from corefviz.formats.parsing.format import Format, Sign, Writer

FORMAT = Format(
    name="conll",
    label="CoNLL-2012",
    signs={Sign.LINE: BEGIN.search},
    read=parse_conll,
    writer=Writer((".conll",), conll_lines, doubts=conll_doubts),
)


SEMEVAL_FORMAT = Format(
    name="semeval",
    label="SemEval-2010",
    signs={},
    read=parse_conll,
    # People call these files .conll too.
    writer=Writer((".semeval", ".conll"), semeval_lines, doubts=conll_doubts),
)

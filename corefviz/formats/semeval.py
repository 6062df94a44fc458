"""SemEval-2010. CoNLL-2012's reader tells it by its columns, document by document."""

from corefviz.formats.conll.reader import parse_conll
from corefviz.formats.conll.writer import conll_doubts, semeval_lines
from corefviz.formats.format import Format, Writer

FORMAT = Format(
    name="semeval",
    label="SemEval-2010",
    signs={},
    read=parse_conll,
    # People call these files .conll too.
    writer=Writer((".semeval", ".conll"), semeval_lines, doubts=conll_doubts),
)

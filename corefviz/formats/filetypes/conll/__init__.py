"""CoNLL-2012, the format of OntoNotes and of the reference scorer, and SemEval-2010.

One reader takes both, and tells them apart by their columns, document by document.
"""

from corefviz.formats.filetypes.conll.reader import BEGIN, parse_conll
from corefviz.formats.filetypes.conll.writer import (
    as_they_came,
    by_document,
    conll_doubts,
    conll_lines,
    in_one_block,
    semeval_lines,
)
from corefviz.formats.parsing.format import Format, Sign, Writer

FORMAT = Format(
    name="conll",
    label="CoNLL-2012",
    signs={Sign.LINE: BEGIN.search},
    read=parse_conll,
    writer=Writer((".conll",), conll_lines, doubts=conll_doubts, regroup=as_they_came),
)
LAYOUTS = tuple(
    Format(
        name=f"conll-{name}",
        label=f"CoNLL, {label}",
        signs={},
        read=parse_conll,
        writer=Writer((".conll",), conll_lines, doubts=conll_doubts, regroup=regroup),
    )
    for name, label, regroup in (
        ("corpus", "all in one block", in_one_block),
        ("documents", "ids across blocks", by_document),
    )
)
"""For entities across documents."""


SEMEVAL_FORMAT = Format(
    name="semeval",
    label="SemEval-2010",
    signs={},
    read=parse_conll,
    # People call these files .conll too.
    writer=Writer(
        (".semeval", ".conll"),
        semeval_lines,
        doubts=conll_doubts,
        regroup=lambda documents: (
            by_document(documents) if any(d.is_joined for d in documents) else documents
        ),
    ),
)

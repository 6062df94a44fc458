"""CoNLL-U, with CorefUD's `Entity=`."""

from corefviz.formats.filetypes.conllu.reader import looks_like_conllu, parse_conllu
from corefviz.formats.filetypes.conllu.writer import (
    conllu_cannot_hold,
    conllu_doubts,
    conllu_lines,
    conllu_losses,
    on_lines_of_key,
)
from corefviz.formats.parsing.format import Format, Sign, Writer

FORMAT = Format(
    name="conllu",
    label="CoNLL-U",
    signs={Sign.LINE: looks_like_conllu},
    read=parse_conllu,
    writer=Writer(
        (".conllu",),
        conllu_lines,
        cannot_hold=conllu_cannot_hold,
        outdates=conllu_losses,
        doubts=conllu_doubts,
        holds_nodes=True,
        on_key=on_lines_of_key,
        lines_after=conllu_lines,
    ),
)

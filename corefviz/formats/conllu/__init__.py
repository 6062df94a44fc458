"""CoNLL-U, with CorefUD's `Entity=`."""

from corefviz.formats.conllu.reader import looks_like_conllu, parse_conllu
from corefviz.formats.conllu.writer import conllu_lines, conllu_losses
from corefviz.formats.format import Format, Sign, Writer

FORMAT = Format(
    name="conllu",
    label="CoNLL-U",
    hint="ten columns",
    signs={Sign.LINE: looks_like_conllu},
    read=parse_conllu,
    writer=Writer((".conllu",), conllu_lines, outdates=conllu_losses),
)

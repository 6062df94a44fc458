"""CoNLL-U, with CorefUD's `Entity=`."""

from corefviz.formats.filetypes.conllu import reader, writer
from corefviz.formats.parsing.format import Format, Sign, Writer

FORMAT = Format(
    name="conllu",
    label="CoNLL-U",
    signs={Sign.LINE: reader.TYPICAL_LINE.search},
    read=reader.parse_conllu,
    writer=Writer(
        (".conllu",),
        writer.conllu_lines,
        cannot_hold=writer.conllu_cannot_hold,
        outdates=writer.conllu_losses,
        doubts=writer.conllu_doubts,
        holds_nodes=True,
        on_key=writer.on_lines_of_key,
        lines_after=writer.conllu_lines,
    ),
)

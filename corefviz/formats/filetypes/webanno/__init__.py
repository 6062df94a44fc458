"""WebAnno TSV 3, which INCEpTION reads and writes too."""

from corefviz.formats.filetypes.webanno import reader, writer
from corefviz.formats.parsing.format import Format, Sign, Writer
from corefviz.formats.parsing.prose import without_own_characters

FORMAT = Format(
    name="webanno",
    label="WebAnno TSV",
    signs={Sign.DECLARATION: reader.DECLARATION.match},
    read=reader.parse_webanno,
    writer=Writer(
        (".tsv",),
        writer.webanno_lines,
        cannot_hold=without_own_characters,
        holds_tokens=False,
        holds_one_document=True,
    ),
    has_fields=True,
)

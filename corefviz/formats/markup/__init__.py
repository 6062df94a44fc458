"""Our inline markup, for texts that people type."""

from corefviz.formats.brackets import crossing
from corefviz.formats.format import Format, Sign, Writer
from corefviz.formats.markup.reader import declares_markup, may_be_markup, parse_markup
from corefviz.formats.markup.writer import markup_lines

FORMAT = Format(
    name="markup",
    label="inline markup",
    signs={Sign.DECLARATION: declares_markup, Sign.GUESS: may_be_markup},
    read=parse_markup,
    writer=Writer(
        (".markup",),
        markup_lines,
        cannot_hold=lambda document: crossing(document.mentions, may_touch=False),
    ),
)

"""The table of links as a file, for the Label tab and the command alike."""

from corefviz.annotation.label.labelled_corpus import LINK_COLUMNS, LabelledCorpus
from corefviz.export.tables import format_csv
from corefviz.figures.table import Column, Table, make_rows
from corefviz.metrics.scores import signature


def links_csv(resolution: LabelledCorpus) -> str:
    columns = tuple(Column(name, "text") for name in LINK_COLUMNS)
    rows = make_rows(resolution.links)
    table = Table("links", "Links", columns, (rows,), signature=signature(singletons="keep"))
    return format_csv([table])

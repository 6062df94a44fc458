"""The table of an ensemble's merges and votes."""

from collections.abc import Sequence
from dataclasses import replace

from corefviz.ensemble.evaluation import verdicts
from corefviz.figures.merging.replay import Replay
from corefviz.figures.tables.table import Cell, Column, Row, Table, Value, make_rows
from corefviz.model import CorefError

_MOST_PRINTED_MERGES = 30


def merges_table(replay: Replay, steps: Sequence[int], shorten: bool) -> Table:
    """By default the merges that are made, and then the one that is refused."""
    merges = replay.trace.merges[: replay.cut + 1]
    if outside := [step for step in steps if not 1 <= step <= len(merges)]:
        raise CorefError(
            f"step {outside[0]} is out of range: "
            f"{replay.text.label} has votes at steps 1 to {len(merges)}"
        )
    chosen, excerpt = steps or range(1, len(merges) + 1), ""
    if shorten and not steps and len(merges) > _MOST_PRINTED_MERGES:
        disputed_first = sorted(chosen, key=lambda step: not merges[step - 1].disputed)
        chosen = sorted(disputed_first[:_MOST_PRINTED_MERGES])
        excerpt = f"Excerpt: {len(chosen)} of {len(merges):,} steps, the disputed ones first."
    has_prior = any(merge.prior for merge in merges if not merge.is_answered)
    gold = [] if replay.key is None else [each.label for each in verdicts(replay.trace, replay.key)]

    def row(step: int) -> list[Cell | Value]:
        merge = merges[step - 1]
        parts = [*(vote.value for vote in merge.votes), *[merge.prior] * has_prior]
        return [
            Cell(step, mark="*" * merge.disputed),
            *(replay.phrase(mention, shorten) for mention in merge.named_by),
            *(None if merge.is_answered else part for part in (*parts, merge.total)),
            "no" if step > replay.cut else "answered" if merge.is_answered else "yes",
            *gold[step - 1 : step],
        ]

    columns: tuple[Column, ...] = (
        *(Column("Step", "count"), Column("Earlier", "text"), Column("Later", "text")),
        *replay.system_columns("number"),
        *(Column(head, "number") for head in [*["Words"] * has_prior, "Total"]),
        *(Column(head, "text") for head in ["Made", *["Gold"] * (replay.key is not None)]),
    )
    rows = make_rows(map(row, chosen))
    if shorten:
        columns = _with_even_decimals(columns, rows, replay.method.decimals)
    name = "the mention voted on" if any(m.witness for m in merges) else "its first mention"
    named = [mention for step in chosen for mention in merges[step - 1].named_by]
    notes = replay.table_notes(
        f"Each entity is named by {name}, and * marks a disputed merge.",
        replay.shown.legend(named, bold=False),
        excerpt,
    )
    label, signed = replay.text.label, replay.trace.settings.signature()
    return Table("merges", f"Merges and votes in “{label}”", columns, (rows,), notes, signed, label)


def _with_even_decimals(
    columns: Sequence[Column], rows: Sequence[Row], most: int
) -> tuple[Column, ...]:
    """All numbers get as many as the longest needs, so that their points line up."""
    numbers = (cell.value for row in rows for cell in row if isinstance(cell.value, float))
    decimals = max((len(f"{n:.{most}f}".partition(".")[2].rstrip("0")) for n in numbers), default=0)
    return tuple(replace(c, decimals=decimals) if c.style == "number" else c for c in columns)

"""What had to be repaired or left out, with its place."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

_MOST_NOTES_OF_A_KIND, _MOST_LISTED = 5, 8


@dataclass(frozen=True)
class Note:
    kind: str
    source: str
    message: str
    line: int | None = None

    @property
    def place(self) -> str:
        return self.source if self.line is None else f"{self.source}, line {self.line}"

    def __str__(self) -> str:
        return f"{self.place}: {self.message}"


def summarise(notes: Iterable[Note]) -> tuple[str, ...]:
    """The first few notes of each kind and a count of the rest, so that no kind hides another."""
    by_kind: dict[str, list[Note]] = defaultdict(list)
    for note in notes:
        by_kind[note.kind].append(note)
    lines: list[str] = []
    for alike in by_kind.values():
        lines += map(str, alike[:_MOST_NOTES_OF_A_KIND])
        if rest := alike[_MOST_NOTES_OF_A_KIND:]:
            sources = {note.source for note in rest}
            where = rest[0].source if len(sources) == 1 else f"{len(sources):,} files"
            lines.append(f"{where}: {len(rest):,} more like the last")
    return tuple(lines)


def listed(names: Sequence[str]) -> str:
    """As in "a, b and c"."""
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def first_few(names: Collection[str]) -> str:
    shown = [f"{name:.60}" for name in sorted(names)[:_MOST_LISTED]]
    return listed(shown + [f"{len(names) - len(shown):,} more"] * (len(names) > len(shown)))

"""Systems' names, where they stand beside rows, columns and curves of our own."""

from collections.abc import Iterable, Sequence


def system_labels(names: Sequence[str], ours: Iterable[str]) -> tuple[str, ...]:
    """A name that reads like one of `ours` says that it is a system's."""
    reserved = {label.casefold() for label in ours}

    def label(name: str) -> str:
        if name.casefold() not in reserved:
            return name
        while (name := f"{name} (system)") in names:
            pass
        return name

    return tuple(map(label, names))

"""Labels for tables and figures: of the singleton policies, and of systems beside our own rows."""

from collections.abc import Iterable, Sequence

from corefviz.model import Singletons

POLICY_WORDS: dict[Singletons, str] = {"keep": "singletons kept", "drop": "singletons dropped"}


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

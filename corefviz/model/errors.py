"""What we tell users when their input is wrong or had to be repaired."""

from collections.abc import Sequence

_MOST_NOTES_OF_A_KIND = 5


class CorefError(ValueError):
    """Input or settings that cannot be used. The message names the cause and the place."""


class CorefWarning(UserWarning):
    """Input that was usable only after a repair, or output that lost something."""


def check_choice(setting: str, value: object, choices: Sequence[str]) -> None:
    if value not in choices:
        raise CorefError(f"{setting} must be one of {', '.join(choices)}; got {value!r}")


def summarise(notes: Sequence[str], where: str) -> list[str]:
    """The first few notes of one kind, and a count of the rest."""
    shown = list(notes[:_MOST_NOTES_OF_A_KIND])
    if len(notes) > len(shown):
        shown.append(f"{where}: {len(notes) - len(shown)} more like the last")
    return shown

"""How the Merge tab names the systems."""

import re
from collections.abc import Sequence
from os.path import commonprefix

_LONGEST_PLAIN_NAME = 16


def without_common_start(names: Sequence[str]) -> list[str]:
    """Long names get cut off on screen, so they begin at the word where they differ."""
    shared = re.sub(r"[^\W_]*$", "", commonprefix(list(names)))  # noqa: RUF071 (not paths)
    if not shared or shared in names or max(map(len, names)) <= _LONGEST_PLAIN_NAME:
        return list(names)
    return [f"…{name.removeprefix(shared)}" for name in names]


def letter(number: int) -> str:
    """A to Z, then AA, AB and so on."""
    rounds, last = divmod(number, 26)
    return (letter(rounds - 1) if rounds else "") + chr(ord("A") + last)

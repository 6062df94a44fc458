"""What we tell users when their input is wrong or had to be repaired."""

from collections.abc import Sequence
from numbers import Integral


class CorefError(ValueError):
    """Input or settings that cannot be used. The message names the cause and the place.

    Example:
        >>> try:
        ...     corefviz.Document("story", ["Hello"], [[(0, 3)]])
        ... except corefviz.CorefError as error:
        ...     print(error)
        document story: (0, 3) is not a span of its 1 tokens
    """


class CorefWarning(UserWarning):
    """Input that was usable only after a repair, or output that lost something.

    Example:
        >>> import warnings
        >>> with warnings.catch_warnings(record=True, action="always") as caught:
        ...     corpus = corefviz.read([[(0, 0), (2, 2)], [(2, 2)]])
        >>> caught[0].category is corefviz.CorefWarning
        True
    """


def check_choice(setting: str, value: object, choices: Sequence[str]) -> None:
    if value not in choices:
        raise CorefError(f"{setting} must be one of {', '.join(choices)}; got {value!r}")


def check_count(setting: str, value: object, least: int) -> None:
    if not isinstance(value, Integral) or int(value) < least:
        raise CorefError(f"{setting} must be a whole number, {least} or more; got {value!r}")

"""Names, tokens and numbers as readable text; the last two as in web/wording.js."""

import re
from collections.abc import Iterable, Sequence
from decimal import ROUND_HALF_UP, Decimal
from itertools import groupby
from os.path import commonprefix
from unicodedata import category, normalize

from corefviz.ensemble.combiner import describe
from corefviz.ensemble.settings import NO_CHANGE, MergeSettings, in_full
from corefviz.experiments.labels import POLICY_WORDS
from corefviz.model import Document, MatchRules, Singletons
from corefviz.model.spacing import spaces_before

_MOST_DECIMALS = 15
_MOST_LISTED = 5
_LONGEST_PLAIN_NAME = 16


def spacing(text: Document) -> tuple[bool, ...]:
    """Whether a space comes before each token, as it would in print."""
    return spaces_before(text.words, set(text.sentence_starts))


def plain(value: float, digits: int) -> str:
    """With a real minus sign, and no more digits than it takes."""
    rounded = round(value) if abs(value) >= 10**digits else float(f"{value:.{digits}g}")
    return f"{rounded + 0:.15g}".replace("-", "−")


def amount(value: float, decimals: int) -> str:
    """A vote or a total. A fraction has these decimals, or more to show two digits."""
    size = abs(value)
    if abs(size - round(size)) <= NO_CHANGE:
        return str(round(value)).replace("-", "−")
    while size < float(f"1e{1 - decimals}"):
        decimals += 1
    return fixed_amount(value, decimals)


def shared_decimals(values: Iterable[float], decimals: int) -> int:
    """None if all are whole. Else these, or up to two more so that no value looks like 0."""
    sizes = [abs(value) for value in values if abs(value - round(value)) > NO_CHANGE]
    if not sizes:
        return 0
    return next((n for n in (decimals, decimals + 1) if round(min(sizes), n)), decimals + 2)


def fixed_amount(value: float, decimals: int, is_signed: bool = False) -> str:
    # Halves round up, as in JavaScript.
    rounded = Decimal(abs(value)).quantize(Decimal(10) ** -decimals, ROUND_HALF_UP)
    return f"{'−' * (value < -NO_CHANGE)}{'+' * (is_signed and value > NO_CHANGE)}{rounded:f}"


def signed_amount(value: float, decimals: int) -> str:
    return "+" * (value > NO_CHANGE) + amount(value, decimals)


def amount_beside(total: float, threshold: float, is_greater: bool, decimals: int) -> str:
    """With more decimals if rounding would put the total on the wrong side of the threshold."""
    for shown in (amount(total, more) for more in range(decimals, _MOST_DECIMALS)):
        if (float(shown.replace("−", "-")) > threshold) == is_greater:
            return shown
    return amount(total, decimals)


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def runs(numbers: Iterable[int]) -> list[range]:
    """The runs of consecutive numbers."""
    places = groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    groups = ([number for _, number in pairs] for _, pairs in places)
    return [range(run[0], run[-1] + 1) for run in groups]


def ranges(numbers: Iterable[int], dash: str = "–", comma: str = ", ") -> str:
    return comma.join(f"{r[0]}{dash}{r[-1]}" if len(r) > 1 else f"{r[0]}" for r in runs(numbers))


def policy(singletons: Singletons, rules: MatchRules) -> str:
    """The singleton policy, and the rules of matching that are not the defaults."""
    match = f", {rules.match} match" * (rules.match != "exact")
    zeros = ", zeros matched by place" * (rules.zeros == "linear")
    mentions = ", on the key's mentions only" * (rules.mentions == "key")
    scope = {"topic": ", within topics", "corpus": ", across documents"}.get(rules.scope, "")
    return POLICY_WORDS[singletons] + match + zeros + mentions + scope


def describe_method(settings: MergeSettings) -> str:
    return describe(settings).title or settings.entry.label


def describe_settings(settings: MergeSettings) -> str:
    threshold = in_full(settings.threshold, "−")
    scoring = policy(settings.singletons, settings.rules)
    return f"{describe_method(settings)}, threshold\xa0{threshold}, {scoring}."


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


def one_line(text: str) -> str:
    """Control characters would break a line, or an SVG file."""
    return "".join(" " if category(c) in ("Cc", "Cs") else c for c in normalize("NFC", text))


def some_of(characters: Sequence[str]) -> str:
    return " ".join(characters[:_MOST_LISTED]) + " …" * (len(characters) > _MOST_LISTED)

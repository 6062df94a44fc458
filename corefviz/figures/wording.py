"""Tokens and numbers as readable text, by the rules of static/wording.js."""

import re
from collections.abc import Iterable
from itertools import groupby

from corefviz.ensemble.settings import METHOD_LABELS, MergeSettings
from corefviz.metrics.scores import METRIC_LABELS
from corefviz.model import Document

_CLINGS_LEFT = re.compile(r"[,.;:!?%)\]}”’]+|n['’]t|['’](s|m|d|re|ve|ll)?", re.IGNORECASE)
_CLINGS_RIGHT = re.compile(r"[(\[{“‘$£€]")


def spacing(text: Document) -> tuple[bool, ...]:
    """Whether a space comes before each token, as it would in print."""
    spaced, starts = [], set(text.sentence_starts)
    in_quote = clings = False
    for token, word in enumerate(text.words):
        in_quote = (in_quote and token not in starts) != (word == '"')
        closes = word == '"' and not in_quote
        spaced.append(not (clings or closes or _CLINGS_LEFT.fullmatch(word)))
        clings = bool(_CLINGS_RIGHT.fullmatch(word)) or (word == '"' and in_quote)
    return tuple(spaced)


def plain(value: float, digits: int) -> str:
    """With a real minus sign, and no more digits than it takes."""
    rounded = round(value) if abs(value) >= 10**digits else float(f"{value:.{digits}g}")
    return f"{rounded + 0:.15g}".replace("-", "−")


def amount(value: float, settings: MergeSettings, digits: int = 4) -> str:
    """A vote, a total or a threshold. Continuous ones are in points."""
    is_in_points = settings.method == "paper" and settings.votes == "continuous"
    return plain(100 * value if is_in_points else value, digits)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def runs(numbers: Iterable[int]) -> list[range]:
    """The stretches of consecutive numbers."""
    places = groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    stretches = ([number for _, number in pairs] for _, pairs in places)
    return [range(stretch[0], stretch[-1] + 1) for stretch in stretches]


def ranges(numbers: Iterable[int], dash: str = "–", comma: str = ", ") -> str:
    return comma.join(f"{r[0]}{dash}{r[-1]}" if len(r) > 1 else f"{r[0]}" for r in runs(numbers))


def policy(singletons: str) -> str:
    return f"singletons {'kept' if singletons == 'keep' else 'dropped'}"


def describe_method(settings: MergeSettings) -> str:
    if settings.method != "paper":
        return METHOD_LABELS[settings.method]
    is_weighted = len(set(settings.weights or ())) > 1
    votes = "Weighted votes" if is_weighted else METHOD_LABELS[settings.method]
    unit = " (continuous, in points)" * (settings.votes == "continuous")
    return f"{votes} by {METRIC_LABELS[settings.metric]}{unit}"


def describe_settings(settings: MergeSettings) -> str:
    threshold = amount(settings.threshold, settings)
    return f"{describe_method(settings)}, threshold\xa0{threshold}, {policy(settings.singletons)}."

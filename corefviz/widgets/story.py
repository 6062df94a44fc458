"""A trace with everything that the browser needs to replay it at any threshold.

static/types.js describes the result. Mentions are given by their number in `mentions`.
"""

from math import ceil, floor
from typing import Any

from corefviz.ensemble.cleanup import Removal
from corefviz.ensemble.review import mela, score_curve, verdicts
from corefviz.ensemble.trace import Merge, Trace
from corefviz.figures.theme import PALETTE
from corefviz.metrics.scores import METRIC_LABELS
from corefviz.model import Document, Partition, Span, entity_numbers

_MOST_WHOLE_THRESHOLDS = 60


def tell_story(text: Document, trace: Trace, key: Partition | None) -> dict[str, Any]:
    missed = sorted(entity_numbers(key or ()).keys() - set(trace.mentions))
    spans = [*trace.mentions, *missed]
    numbers = {span: number for number, span in enumerate(spans)}
    thresholds = _thresholds(trace)
    cuts = [trace.cut(threshold) for threshold in thresholds]
    return {
        "words": text.words,
        "spaced": text.spaced,
        "sentenceStarts": text.sentence_starts,
        "mentions": spans,
        "foundCount": len(trace.mentions),
        "groups": [_groups(system, spans) for system in trace.systems],
        "merges": [_merge(merge, numbers) for merge in trace.merges],
        "thresholds": list(zip(thresholds, cuts, strict=True)),
        "cleanUps": _clean_ups(trace, cuts, key, numbers),
        "gold": None if key is None else _gold(trace, key, spans),
        "metric": METRIC_LABELS[trace.settings.metric],
        "palette": PALETTE,
    }


def _groups(partition: Partition, spans: list[Span]) -> list[int]:
    found = entity_numbers(partition)
    return [found.get(span, -1) for span in spans]


def _merge(merge: Merge, numbers: dict[Span, int]) -> dict[str, Any]:
    return {
        "left": numbers[merge.left],
        "right": numbers[merge.right],
        "total": merge.total,
        "votes": [(v.value, v.change, v.links, v.has_left, v.has_right) for v in merge.votes],
        "withinBlock": merge.within_block,
        "disputed": merge.disputed,
        "scoredAfter": merge.scored_after,
        "runnersUp": [(numbers[r.left], numbers[r.right], r.total) for r in merge.runners_up],
    }


def _thresholds(trace: Trace) -> list[float]:
    """The slider's stops: one for each cut and, with binary votes, whole numbers between."""
    lows = [trace.merges[cut].total for cut in trace.cuts[:-1]]
    stops = {0.0, trace.settings.threshold, *lows}
    if lows and trace.settings.votes == "continuous":
        stops.add(min(0, 2 * lows[-1]) if lows[-1] else -0.001)
    elif lows:
        whole = range(ceil(lows[-1]) - 1, floor(lows[0]) + 1)
        stops.update(whole if len(whole) <= _MOST_WHOLE_THRESHOLDS else whole[:1])
    return sorted(stops)


def _clean_ups(
    trace: Trace, cuts: list[int], key: Partition | None, numbers: dict[Span, int]
) -> dict[int, list[dict[str, Any]]]:
    def detail(removal: Removal) -> int | None:
        return numbers[removal.kept_instead] if removal.kept_instead else removal.popular_partners

    return {
        cut: [
            {
                "rule": rule,
                "removals": [(numbers[removal.mention], detail(removal)) for removal in removals],
                "score": None if key is None else mela(key, left, trace.settings.singletons),
            }
            for rule, removals, left in trace.clean_up.stages(trace.partition(cut))
        ]
        for cut in dict.fromkeys(cuts)
    }


def _gold(trace: Trace, key: Partition, spans: list[Span]) -> dict[str, Any]:
    return {
        "groups": _groups(key, spans),
        "verdicts": [(v.label, v.right_links, v.links) for v in verdicts(trace, key)],
        "curve": list(score_curve(trace, key).items()),
        "systemScores": [mela(key, system, trace.settings.singletons) for system in trace.systems],
    }

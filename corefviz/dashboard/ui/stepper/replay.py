"""A trace with everything that the browser needs to replay it at any threshold.

static/types.js describes the result. Mentions are given by their number in `mentions`.
"""

from collections.abc import Container, Mapping, Sequence
from typing import Any

from corefviz.dashboard.ui.messages import Message
from corefviz.ensemble.cleanup import Removal, rules_in_force
from corefviz.ensemble.review import mela, partitions_at, score_curve, threshold_stops, verdicts
from corefviz.ensemble.running_score import RunningMela
from corefviz.ensemble.trace import Merge, Trace
from corefviz.figures.system_names import letter, without_common_start
from corefviz.figures.theme import PALETTE
from corefviz.metrics.scores import METRIC_LABELS
from corefviz.model import Document, Partition, Span, entity_numbers


class Voter(Message):
    name: str
    short: str
    letter: str
    weight: float
    chosen: bool


def voters_of(
    names: Sequence[str], weights: Mapping[str, float], left_out: Container[str]
) -> list[Voter]:
    return [
        Voter(name, short, letter(k), weights.get(name, 1), name not in left_out)
        for k, (name, short) in enumerate(zip(names, without_common_start(names), strict=True))
    ]


def trace_message(text: Document, trace: Trace, key: Partition | None) -> dict[str, Any]:
    missed = sorted(entity_numbers(key or ()).keys() - set(trace.mentions))
    spans = [*trace.mentions, *missed]
    numbers = {span: number for number, span in enumerate(spans)}
    thresholds = threshold_stops(trace)
    cuts = [trace.cut(threshold) for threshold in thresholds]
    return {
        "words": text.words,
        "spaced": text.spaced,
        "sentenceStarts": text.sentence_starts,
        "mentions": spans,
        "foundCount": len(trace.mentions),
        "groups": [_groups(system, spans) for system in trace.systems],
        "merges": [tell_merge(merge, numbers) for merge in trace.merges],
        "thresholds": list(zip(thresholds, cuts, strict=True)),
        "cleanUps": _clean_ups(trace, cuts, key, numbers),
        "gold": None if key is None else _gold(trace, key, spans),
        "metric": METRIC_LABELS[trace.settings.metric],
        "trust": trace.trust and [(each.link, each.mention) for each in trace.trust],
        "palette": PALETTE,
    }


def _groups(partition: Partition, spans: list[Span]) -> list[int]:
    found = entity_numbers(partition)
    return [found.get(span, -1) for span in spans]


def tell_merge(merge: Merge, numbers: dict[Span, int]) -> dict[str, Any]:
    return {
        "left": numbers[merge.left],
        "right": numbers[merge.right],
        "total": merge.total,
        "votes": [(v.value, v.change, v.links, v.has_left, v.has_right) for v in merge.votes],
        "withinBlock": merge.within_block,
        "disputed": merge.disputed,
        "scoredAfter": merge.scored_after,
        "witness": merge.witness and [numbers[mention] for mention in merge.witness],
        "prior": merge.prior,
        "runnersUp": [(numbers[r.left], numbers[r.right], r.total) for r in merge.runners_up],
    }


def _clean_ups(
    trace: Trace, cuts: list[int], key: Partition | None, numbers: dict[Span, int]
) -> dict[int, list[dict[str, Any]]]:
    def detail(removal: Removal) -> float | None:
        if removal.kept_instead:
            return numbers[removal.kept_instead]
        return removal.popular_partners if removal.support is None else round(removal.support, 3)

    scorers = {
        rule: RunningMela(key, trace.settings.singletons, len(trace.mentions))
        for rule in rules_in_force(trace.settings)
        if key is not None
    }
    return {
        cut: [
            {
                "rule": rule.name,
                "removals": [(numbers[removal.mention], detail(removal)) for removal in removals],
                "score": None if key is None else scorers[rule].score(left),
            }
            for rule, removals, left in trace.clean_up.stages(partition)
        ]
        for cut, partition in partitions_at(trace, cuts)
    }


def _gold(trace: Trace, key: Partition, spans: list[Span]) -> dict[str, Any]:
    return {
        "groups": _groups(key, spans),
        "verdicts": [(v.label, v.right_links, v.links) for v in verdicts(trace, key)],
        "curve": list(score_curve(trace, key).items()),
        "systemScores": [mela(key, system, trace.settings.singletons) for system in trace.systems],
    }

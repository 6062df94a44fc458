"""What a response got wrong on one document. The singleton policy applies to both sides first."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal

from corefviz.metrics.mention_matching import comparable
from corefviz.model import Partition, Singletons, Span, entity_numbers

Mistake = Literal["missed", "spurious", "split", "conflated"]

MISTAKE_LABELS: dict[Mistake, str] = {
    "missed": "Missed mentions",
    "spurious": "Spurious mentions",
    "split": "Split entities",
    "conflated": "Conflated entities",
}
MISTAKE_MEANINGS: dict[Mistake, str] = {
    "missed": "A missed mention is in the key and not in the output.",
    "spurious": "A spurious mention is in the output and not in the key.",
    "split": "A split entity of the key has mentions in several entities of the output.",
    "conflated": "A conflated entity of the output has mentions of several entities of the key.",
}


def find_mistakes(
    key: Partition, response: Partition, singletons: Singletons
) -> dict[Mistake, list[Partition]]:
    """Each is given as its parts: one mention alone, or an entity as the other side divides it."""
    key, response = comparable(key, response, singletons)
    in_key, in_response = entity_numbers(key), entity_numbers(response)
    return {
        "missed": [((span,),) for span in sorted(in_key.keys() - in_response.keys())],
        "spurious": [((span,),) for span in sorted(in_response.keys() - in_key.keys())],
        "split": list(_divided(key, in_response)),
        "conflated": list(_divided(response, in_key)),
    }


def _divided(entities: Partition, other_side: dict[Span, int]) -> Iterator[Partition]:
    for entity in entities:
        parts: dict[int, list[Span]] = defaultdict(list)
        for span in entity:
            if span in other_side:
                parts[other_side[span]].append(span)
        if len(parts) > 1:
            yield tuple(map(tuple, parts.values()))

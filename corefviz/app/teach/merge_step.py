"""A step of the Merge tab against the key, with its mentions matched as the scorer matches them."""

from collections.abc import Sequence
from itertools import chain

from corefviz.app.teach.metric_lesson import Explained, explained
from corefviz.datasets.metric_examples import partition_of
from corefviz.figures.replay import Replay
from corefviz.metrics.explanation import explain
from corefviz.metrics.mention_matching import comparable, names_among
from corefviz.model import (
    Key,
    Partition,
    Shaped,
    Singletons,
    Span,
    apply_singleton_policy,
    entity_numbers,
)
from corefviz.model.nodes import pieces_of
from corefviz.web.messages import Message


class ExplainedStep(Message):
    """Which mentions match depends on which the ensemble has, so each step has its own key."""

    explained: Explained
    key: list[int]
    """Each mention's entity, or -1."""
    unmatched: dict[int, str]
    """The words of the key's mentions that are numbered after those of the trace."""


def explain_step(
    replay: Replay,
    now: Sequence[int],
    before: Sequence[int],
    singletons: Singletons,
    focus: Sequence[int],
) -> ExplainedStep:
    """`now` and `before` have the ensemble's entity for each mention of the trace, or -1."""
    key, spans = replay.key or (), [*replay.trace.mentions, *replay.missed]
    response, earlier = (partition_of(spans, groups) for groups in (now, before))
    gold, scored = comparable(key, response, singletons)
    own = _own_spans(key, response, scored, singletons)
    taken, names, unmatched = set(own.values()), {}, {}
    for span, name in names_among(key, replay.trace.mentions).items():
        names[span] = own.get(span, name)
        if span not in own and name in taken:
            unmatched[len(spans)] = (replay.key_text or replay.text).text(span)
            names[span] = Shaped(pieces_of(span), copy=len(spans) + 1)
            spans.append(names[span])
    present = explain(_renamed(gold, names), _renamed(scored, own))
    entities = entity_numbers(_renamed(key, names))
    return ExplainedStep(
        explained(present, explain(*comparable(key, earlier, singletons)), spans, focus),
        [entities.get(span, -1) for span in spans],
        unmatched,
    )


def _own_spans(
    key: Partition, response: Partition, scored: Partition, singletons: Singletons
) -> dict[Span, Span]:
    """From each mention as it is scored back to the response's."""
    if isinstance(key, Key) and key.rules.mentions == "key":
        names = names_among(key, chain(*response))
        return {span: names[span] for span in chain(*scored)}
    kept = apply_singleton_policy(response, singletons)
    return dict(zip(chain(*scored), chain(*kept), strict=True))


def _renamed(partition: Partition, names: dict[Span, Span]) -> Partition:
    return tuple(tuple(names[span] for span in entity) for entity in partition)

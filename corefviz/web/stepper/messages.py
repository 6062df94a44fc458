"""A trace as the browser gets it, with all that it needs to replay it at any threshold.

A mention is given by its number in `TraceMessage.mentions`.
"""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from itertools import count
from typing import Annotated, Any, Literal

from msgspec import Meta, field

from corefviz.cast.names import Names
from corefviz.ensemble.cleanup import Removal, Rule
from corefviz.ensemble.combiner import describe, tally, vote_reasons
from corefviz.ensemble.evaluation import (
    RunningMela,
    mela,
    score_curve,
    threshold_stops,
    verdicts,
)
from corefviz.ensemble.reasons import stance
from corefviz.ensemble.settings import MergeSettings, in_full
from corefviz.ensemble.trace import Merge, Trace
from corefviz.figures.merging.replay import Replay
from corefviz.figures.shown_text import ShownText, mention_name
from corefviz.figures.theme import PALETTE
from corefviz.figures.wording import letter, without_common_start
from corefviz.metrics.mention_matching import key_on
from corefviz.model import Document, Partition, Span, entity_numbers
from corefviz.web.messages import Message

_Whole = Annotated[int, Meta(ge=0, le=10**15)]


class Voter(Message):
    name: str
    short: str
    letter: str
    weight: float
    chosen: bool


class MethodWords(Message):
    """The fields that have no note here are those of the method's `Description`."""

    introduction: tuple[str, ...]
    metric: str
    threshold: str
    exhausted: str
    no_candidate: str
    decimals: int
    is_continuous: bool
    uses_weights: bool


class MergeMessage(Message, gc=False):
    """Each entity is given by its first mention."""

    left: int
    right: int
    total: float
    votes: list[tuple[float, float | None, int]]
    """The value, the change in the metric if that counted, and the number of the reason."""
    within_block: bool
    disputed: bool
    scored_after: int | None
    witness: tuple[int, int] | None
    """The mentions that the votes are on."""
    prior: float
    """The part of the total that is no system's vote."""
    terms: tuple[tuple[str, float], ...]
    """What that is made of: each feature of the words, and what it adds."""
    runners_up: list[tuple[int, int, float]]
    """The left, the right and the total."""
    answered: bool
    """A person decided it."""


class Stage(Message):
    """What one rule of the clean-up does at one cut."""

    rule: Rule
    removals: list[tuple[int, float | None]]
    """A mention, and the number for the rule's reason: partners, a mention, or support."""
    score: float | None


class Gold(Message):
    groups: list[int]
    verdicts: list[tuple[Literal["right", "partly", "wrong"], int, int]]
    """For each merge: its label, how many of its new links are right, and how many there are."""
    curve: list[tuple[int, float]]
    """The score by number of merges. It is empty if the `Scores` are yet to come."""
    system_scores: list[float]


class Scores(Message):
    """The slow part of a long document's trace."""

    curve: list[tuple[int, float]]
    stages: dict[int, list[float | None]]
    """By cut, for each rule of the clean-up."""


class Shapes(Message):
    """What a plain text from left to right has none of. The tables are by mention."""

    empties: tuple[int, ...] = ()
    """The tokens that are empty nodes, and no words of the document."""
    pieces: dict[int, tuple[tuple[int, int], ...]] = field(default_factory=dict)
    """Of those with gaps."""
    heads: dict[int, int] = field(default_factory=dict)
    names: dict[int, str] = field(default_factory=dict)
    """Of those that their first and last word do not identify."""
    is_right_to_left: bool = False
    sources: dict[int, str] = field(default_factory=dict)
    """Of a joined text: the name of the document that begins with each of these sentences."""


class SceneMessage(Message, kw_only=True):
    """What the text pane and the entity table need."""

    words: tuple[str, ...]
    spaced: tuple[bool, ...] | None
    """Whether a space was typed before each word, if that is known."""
    sentence_starts: tuple[int, ...]
    mentions: list[tuple[int, int]]
    found_count: int
    """The mentions after this many have no box unless they are marked, such as the key's alone."""
    groups: list[list[int]]
    """By system and mention: the system's entity, or -1."""
    variants: list[tuple[int, int]]
    """A span that only differs from a mention in its boundaries, and that mention."""
    palette: tuple[str, ...]
    shapes: Shapes = field(default_factory=Shapes)


class TraceMessage(SceneMessage):
    merges: list[MergeMessage]
    names: list[str]
    """Each name of an entity, once. It is empty for those that have only pronouns."""
    pronouns: list[int]
    merge_names: list[int]
    """For each merge, the place in `names` of the entity that it makes."""
    reasons: list[str]
    """Each wording of a vote, once. `{left}` and `{right}` stand for the merge's mentions."""
    thresholds: list[tuple[float, int, str]]
    """The slider's stops: the threshold, its cut, and the threshold as it is shown."""
    clean_ups: dict[int, list[Stage]]
    """By cut."""
    gold: Gold | None
    method: MethodWords
    trust: list[tuple[float, float]] | None
    """Each system's weights on links and on mentions."""


class Ballot(Message):
    """The votes on a pair that a student picked."""

    merge: MergeMessage
    reasons: list[str]
    is_candidate: bool
    is_scored: bool


class Place(Message, forbid_unknown_fields=True):
    """Where the panes are scrolled to. It is stored, as is `Pointed`."""

    first: _Whole
    last: _Whole
    """The document's words in view, counted from 0."""
    table: _Whole
    """In pixels."""


class Pointed(Message, forbid_unknown_fields=True):
    """The mentions that another view has sent the user to."""

    spans: Annotated[tuple[tuple[_Whole, _Whole, str], ...], Meta(min_length=1)]
    """Each one's first and last word, and any name that it has in `Shapes`."""
    system: str | None
    """Whose column is marked, if not the ensemble's."""
    finding: str
    """What there is to see."""


def voters_of(
    names: Sequence[str], weights: Mapping[str, float], left_out: Container[str]
) -> list[Voter]:
    return [
        Voter(name, short, letter(k), weights.get(name, 1), name not in left_out)
        for k, (name, short) in enumerate(zip(names, without_common_start(names), strict=True))
    ]


def _scene_fields(shown: ShownText, mentions: list[Span]) -> dict[str, Any]:
    """The fields of a `SceneMessage` that hold the text and where its mentions are."""
    text, extents = shown.document, list(mentions)
    shapes = Shapes(shown.empties, is_right_to_left=shown.is_right_to_left, sources=shown.sources)
    for number, mention in enumerate(mentions if shown.shapes else ()):
        if shape := shown.shapes.get(mention):
            extents[number] = shape.extent
            if len(shape.pieces) > 1:
                shapes.pieces[number] = shape.pieces
            if shape.head is not None:
                shapes.heads[number] = shape.head
            if name := mention_name(mention):
                shapes.names[number] = name
    told = {"words": text.words, "spaced": text.spaced, "sentence_starts": text.sentence_starts}
    return told | {"mentions": extents, "shapes": shapes}


def trace_message(
    text: Document,
    trace: Trace,
    key: Partition | None,
    key_text: Document | None = None,
    has_scores: bool = True,
    given_names: Mapping[Span, str] | None = None,
) -> TraceMessage:
    replay = Replay(text, trace, key, (), key_text)
    spans = [*trace.mentions, *replay.missed]
    numbers = {span: number for number, span in enumerate(spans)}
    cuts = trace.cuts_at(stops := threshold_stops(trace))
    worded = vote_reasons(trace, trace.merges)
    merges, reasons = _merges(trace.settings, trace.merges, worded, numbers)
    names = defaultdict[str, int](count().__next__)
    reader = Names(text)
    grown = reader.growing(((m.left, m.right) for m in trace.merges), given_names or {})
    merge_names = [names[name] for name in grown]
    return TraceMessage(
        **_scene_fields(replay.shown, spans),
        found_count=len(trace.mentions),
        groups=[_groups(system, spans) for system in trace.systems],
        variants=[(numbers[v], numbers[kept]) for v, kept in trace.clean_up.variants.items()],
        merges=merges,
        names=list(names),
        pronouns=[n for n, span in enumerate(trace.mentions) if reader.kind(span) == "pronoun"],
        merge_names=merge_names,
        reasons=reasons,
        thresholds=[(t, cut, in_full(t, "−")) for t, cut in zip(stops, cuts, strict=True)],
        clean_ups=_clean_ups(trace, cuts, key if has_scores else None, numbers),
        gold=None if key is None else _gold(trace, key, spans, has_scores),
        method=_method_words(trace.settings),
        trust=[(each.link, each.mention) for each in trace.trust] if trace.trust else None,
        palette=PALETTE,
    )


def scores_message(trace: Trace, key: Partition) -> Scores:
    numbers = {span: number for number, span in enumerate(trace.mentions)}
    clean_ups = _clean_ups(trace, trace.cuts_at(threshold_stops(trace)), key, numbers)
    stages = {cut: [stage.score for stage in own] for cut, own in clean_ups.items()}
    return Scores(list(score_curve(trace, key).items()), stages)


def ballot_message(trace: Trace, step: int, one: int, other: int) -> Ballot:
    """The votes on merging these mentions' entities after `step` merges."""
    counted = tally(trace, step, trace.mentions[one], trace.mentions[other])
    merge, numbers = counted.merge, {span: number for number, span in enumerate(trace.mentions)}
    worded: Iterable[list[str]] = (
        vote_reasons(trace, [merge])
        if counted.is_scored
        else [[stance(vote, merge) for vote in merge.votes]]
    )
    (told,), reasons = _merges(trace.settings, [merge], worded, numbers)
    return Ballot(told, reasons, counted.is_candidate, counted.is_scored)


def _method_words(settings: MergeSettings) -> MethodWords:
    description = describe(settings)
    return MethodWords(
        introduction=description.introduction,
        metric=description.metric,
        threshold=description.threshold,
        exhausted=description.exhausted,
        no_candidate=description.no_candidate,
        decimals=description.decimals,
        is_continuous=settings.is_continuous,
        uses_weights=settings.entry.uses("weights"),
    )


def _groups(partition: Partition, spans: list[Span]) -> list[int]:
    found = entity_numbers(partition)
    return [found.get(span, -1) for span in spans]


def _merges(
    settings: MergeSettings,
    merges: Sequence[Merge],
    worded: Iterable[list[str]],
    numbers: dict[Span, int],
) -> tuple[list[MergeMessage], list[str]]:
    """With the reasons that their votes refer to. A novel has only a dozen different ones."""
    reasons = defaultdict[str, int](count().__next__)
    has_metric, none_abstains = bool(describe(settings).metric), settings.is_continuous
    answered = {(merge.left, merge.right) for merge in merges if merge.is_answered}
    told = [
        MergeMessage(
            numbers[merge.left],
            numbers[merge.right],
            merge.total,
            [
                (
                    v.value,
                    v.change
                    if none_abstains or (has_metric and v.has_left and v.has_right)
                    else None,
                    reasons[words],
                )
                for v, words in zip(merge.votes, own, strict=True)
            ],
            merge.within_block,
            merge.disputed,
            merge.scored_after,
            merge.witness and (numbers[merge.witness[0]], numbers[merge.witness[1]]),
            merge.prior,
            merge.terms,
            [
                (numbers[r.left], numbers[r.right], r.total)
                for r in merge.runners_up
                if not merge.is_answered and (r.left, r.right) not in answered
            ],
            merge.is_answered,
        )
        for merge, own in zip(merges, worded, strict=True)
    ]
    return told, list(reasons)


def _clean_ups(
    trace: Trace, cuts: list[int], key: Partition | None, numbers: dict[Span, int]
) -> dict[int, list[Stage]]:
    def detail(removal: Removal) -> float | None:
        if removal.kept_instead:
            return numbers[removal.kept_instead]
        return removal.popular_partners if removal.support is None else round(removal.support, 3)

    scorers = {
        rule: RunningMela(key, trace.settings.singletons, len(trace.mentions))
        for rule in trace.clean_up.rules
        if key is not None
    }
    return {
        cut: [
            Stage(
                rule,
                [(numbers[removal.mention], detail(removal)) for removal in removals],
                None if key is None else scorers[rule].score(left),
            )
            for rule, removals, left in trace.clean_up.stages(partition)
        ]
        for cut, partition in trace.partitions_at(cuts)
    }


def _gold(trace: Trace, key: Partition, spans: list[Span], has_scores: bool) -> Gold:
    return Gold(
        groups=_groups(key_on(key, trace.mentions), spans),
        verdicts=[(v.label, v.right_links, v.links) for v in verdicts(trace, key)],
        curve=list(score_curve(trace, key).items()) if has_scores else [],
        system_scores=[mela(key, system, trace.settings.singletons) for system in trace.systems],
    )

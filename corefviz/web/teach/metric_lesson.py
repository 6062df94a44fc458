"""The lesson on the scores: its examples and the Merge tab's step, explained to fit a screen.

Mentions are given by their number in `spans`.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

from msgspec.structs import replace

from corefviz.datasets import metric_examples
from corefviz.datasets.metric_examples import Preset, partition_of
from corefviz.figures.merging.replay import Replay
from corefviz.figures.theme import PALETTE
from corefviz.figures.wording import spacing
from corefviz.metrics.explanation import ExplainedEntity, Explanation, Piece, Term, explain, summed
from corefviz.metrics.mention_matching import comparable, names_among
from corefviz.metrics.scores import MELA_PARTS
from corefviz.model import (
    Document,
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

_MOST_ROWS = 12
_MOST_ENTITIES = 5
_TIGHTEST_FOLD = 3


class PresetGroups(Message):
    title: str
    response: list[int]
    rival: list[int]
    rival_title: str
    moral: str


class Presets(Message):
    words: tuple[str, ...]
    spaced: tuple[bool, ...]
    mentions: tuple[Span, ...]
    key: list[int]
    palette: list[str]
    presets: list[PresetGroups]


class AccountRow(Message):
    mention: int
    count: int
    """How many mentions the row stands for."""
    shared: int
    """How many of its entity's mentions the other side puts with it."""
    is_linked: bool
    """The other side puts it with the row above."""
    pieces: int | None = None
    """If its mentions are not together on the other side."""
    credit: float | None = None
    """Their B³ fractions, summed."""


class Mate(Message):
    first: int
    size: int
    shared: int


class DrawnAccount(Message):
    """An entity, named by its first mention."""

    first: int
    size: int
    terms: dict[str, Term]
    mate: Mate | None
    rows: list[AccountRow]


class Accounts(Message):
    entities: list[DrawnAccount]
    rest_count: int
    rest: dict[str, Term]
    sums: dict[str, Term]


class ChangedScore(Message):
    """MELA has 0 for its recall and precision."""

    recall: float
    precision: float
    f1: float
    change: float


class Explained(Message):
    key: Accounts
    response: Accounts
    scores: dict[str, ChangedScore]


def presets(text: Document, key: str, examples: Mapping[str, Preset]) -> Presets:
    groups = [
        PresetGroups(
            preset.title,
            metric_examples.groups(preset.response),
            metric_examples.groups(preset.rival),
            preset.rival_title,
            metric_examples.moral(preset, text, key),
        )
        for preset in examples.values()
    ]
    spaced, gold = text.spaced or spacing(text), metric_examples.groups(key)
    return Presets(text.words, spaced, text.mentions, gold, list(PALETTE), groups)


def distinct_mentions(spans: Sequence[Span]) -> list[Span]:
    """The page gives each mention's ends, which two mentions share if they differ in a gap."""
    firsts: dict[Span, int] = {}
    return [
        span if firsts.setdefault(span, number) == number else Shaped(pieces_of(span), copy=number)
        for number, span in enumerate(spans)
    ]


def explained(
    now: Explanation, before: Explanation, spans: Sequence[Span], focus: Sequence[int]
) -> Explained:
    """A long document is drawn only around the mentions in `focus`; its sums are always whole."""
    sides = now.key, now.response
    is_whole = all(map(_fits, sides))
    wanted = {spans[mention] for mention in focus}
    keys, responses = [list(range(len(s))) for s in sides] if is_whole else _around(now, wanted)
    numbers = {span: number for number, span in enumerate(spans)}

    def side(
        accounts: tuple[ExplainedEntity, ...], drawn: list[int], others: tuple[ExplainedEntity, ...]
    ) -> Accounts:
        rest = tuple(account for n, account in enumerate(accounts) if n not in drawn)
        for fold in range(_MOST_ROWS, _TIGHTEST_FOLD - 1, -1):
            rows = {n: _rows(accounts[n], numbers, wanted, fold) for n in drawn}
            if sum(map(len, rows.values())) <= _MOST_ROWS:
                break
        entities = [
            DrawnAccount(
                numbers[accounts[n].pieces[0].mentions[0]],
                accounts[n].size,
                accounts[n].terms,
                _mate(accounts[n], others, numbers),
                rows[n],
            )
            for n in drawn
        ]
        sums = (
            {metric: summed(some, metric) for metric in MELA_PARTS} for some in (rest, accounts)
        )
        return Accounts(entities, len(rest), *sums)

    earlier = before.scores()
    scores = {
        metric: ChangedScore(
            s.recall or 0, s.precision or 0, s.f1, round(s.f1 - earlier[metric].f1, 12)
        )
        for metric, s in now.scores().items()
    }
    return Explained(
        side(now.key, keys, now.response), side(now.response, responses, now.key), scores
    )


def _around(explanation: Explanation, wanted: set[Span]) -> tuple[list[int], list[int]]:
    """The entities of the wanted mentions, then those that they overlap most; else the largest."""
    key, response = explanation.key, explanation.response

    def holders(side: tuple[ExplainedEntity, ...]) -> list[int]:
        return [
            number
            for number, account in enumerate(side)
            if any(not wanted.isdisjoint(piece.mentions) for piece in account.pieces)
        ]

    def widened(chosen: list[int], accounts: list[ExplainedEntity]) -> list[int]:
        pieces = sorted((p for a in accounts for p in a.pieces), key=lambda p: -p.shared)
        found = [*chosen[:2], *(a.mate for a in accounts), *chosen, *(p.other for p in pieces)]
        return [number for number in dict.fromkeys(found) if number is not None][:_MOST_ENTITIES]

    keys, responses = holders(key), holders(response)
    if not keys and not responses:
        keys = sorted(range(len(key)), key=lambda number: -key[number].size)[:2]
    keys = widened(keys, [response[r] for r in responses[:2]])
    responses = widened(responses, [key[k] for k in keys])
    # Any room that is left goes to the nearest entities that fit whole.
    here = max(wanted, default=(0, 0))[0]
    gaps = [min(abs(s[0] - here) for p in account.pieces for s in p.mentions) for account in key]
    for k in sorted(range(len(key)), key=gaps.__getitem__)[:_MOST_ROWS]:
        overlapped = (piece.other for piece in key[k].pieces if piece.other is not None)
        more = list(dict.fromkeys([*keys, k])), list(dict.fromkeys([*responses, *overlapped]))
        if _fits(key[n] for n in more[0]) and _fits(response[n] for n in more[1]):
            keys, responses = more
    return keys, responses


def _fits(accounts: Iterable[ExplainedEntity]) -> bool:
    return sum(account.size for account in accounts) <= _MOST_ROWS


def _mate(
    account: ExplainedEntity, others: tuple[ExplainedEntity, ...], numbers: dict[Span, int]
) -> Mate | None:
    if account.mate is None:
        return None
    mate = others[account.mate]
    shared = next(piece.shared for piece in account.pieces if piece.other == account.mate)
    return Mate(numbers[mate.pieces[0].mentions[0]], mate.size, shared)


def _rows(
    account: ExplainedEntity, numbers: dict[Span, int], wanted: set[Span], fold: int
) -> list[AccountRow]:
    """At most `fold` pieces of at most `fold` rows. The last of each may stand for the rest."""

    def row(piece: Piece, place: int, spans: Sequence[Span]) -> AccountRow:
        return AccountRow(numbers[spans[0]], len(spans), piece.shared, place > 0)

    pieces, folded = list(account.pieces), list[Piece]()
    if len(pieces) > fold:
        pieces.sort(key=lambda piece: (wanted.isdisjoint(piece.mentions), -piece.shared))
        pieces, folded = pieces[: fold - 1], pieces[fold - 1 :]
    rows = []
    for piece in pieces:
        parts: list[Sequence[Span]] = [[span] for span in piece.mentions]
        if len(parts) > fold:
            spans = sorted(piece.mentions, key=lambda span: span not in wanted)
            parts = [*([span] for span in spans[: fold - 1]), spans[fold - 1 :]]
        rows += [row(piece, place, part) for place, part in enumerate(parts)]
    if folded:
        spans = [span for piece in folded for span in piece.mentions]
        credit = sum(piece.shared**2 for piece in folded) / account.size
        rows.append(replace(row(folded[0], 0, spans), pieces=len(folded), credit=credit))
    return rows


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

"""One document's merges, step by step. A test holds web/stepper/replay.js to the same."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from corefviz.ensemble.cleanup import Removal, Rule
from corefviz.ensemble.combiner import Description, describe, vote_reasons
from corefviz.ensemble.reasons import expected_sign, sign
from corefviz.ensemble.settings import in_full
from corefviz.ensemble.trace import Merge, Trace
from corefviz.figures.shown_text import ShownText, show_text
from corefviz.figures.tables.table import Column, Style
from corefviz.figures.wording import (
    amount_beside,
    describe_settings,
    fixed_amount,
    shared_decimals,
    signed_amount,
)
from corefviz.metrics.mention_matching import names_among
from corefviz.model import CorefError, Document, Heads, Output, Partition, Span

_LONGEST_PRINTED_MENTION = 22


@dataclass(frozen=True)
class Frame:
    title: str
    made: int
    """How many merges have been made."""
    merge: Merge | None
    """The one on show."""
    is_refused: bool
    numbers: Mapping[Span, int] = field(repr=False)
    """Each mention's entity, or 0 if it is alone."""
    sides: Mapping[Span, int] = field(repr=False)
    """1 or 2 for the mentions of the two entities on show."""
    removed: frozenset[Span] = field(repr=False)
    going: frozenset[Span] = field(repr=False)
    """Those that this very step removes."""
    rule: Rule | None
    """The one of the clean-up that this very step applies."""

    def in_focus(self, mention: Span) -> bool:
        return mention in self.sides or mention in self.going

    @property
    def voted_on(self) -> tuple[Span, ...]:
        """The two mentions that the votes are on, if they are not all of their entities."""
        return self.merge.witness or () if self.merge and len(self.sides) > 2 else ()

    def others(self, side: int) -> str:
        """What follows the mention that names one of the two entities."""
        count = sum(own == side for own in self.sides.values()) - 1
        return f"and {count:,} more" if count else ""


@dataclass(frozen=True)
class Replay:
    """Step 0 is the start. Then come the merges, the stop, and each rule of the clean-up."""

    text: Document
    trace: Trace
    key: Partition | None
    letters: tuple[str, ...]
    """One for each system of the trace."""
    key_text: Document | None = None
    """For the empty nodes and heads of the mentions that only the key has."""

    @cached_property
    def method(self) -> Description:
        return describe(self.trace.settings)

    @cached_property
    def cut(self) -> int:
        return self.trace.cut(self.trace.settings.threshold)

    @cached_property
    def stages(self) -> list[tuple[Rule, list[Removal]]]:
        stages = self.trace.clean_up.stages(self.trace.partition(self.cut))
        return [(rule, removals) for rule, removals, _ in stages]

    @property
    def last(self) -> int:
        return self.cut + 1 + len(self.stages)

    @property
    def opening(self) -> int:
        """The first merge worth a look."""
        made = enumerate(self.trace.merges[: self.cut], 1)
        return next((step for step, merge in made if merge.disputed), min(1, self.cut))

    @cached_property
    def missed(self) -> dict[Span, Span]:
        """The mentions that only the key has, in order, each with the key's own span."""
        found = set(self.trace.mentions) if self.key else ()
        names = names_among(self.key or (), self.trace.mentions)
        return dict(sorted((name, own) for own, name in names.items() if name not in found))

    @cached_property
    def shown(self) -> ShownText:
        heads = None
        if self.trace.settings.match == "head":
            copies = (s.heads.document for s in self.trace.systems if isinstance(s, Output))
            heads = Heads(self.text, *filter(None, [self.key_text]), *copies)
        return show_text(self.text, self.trace.mentions, heads, self.missed, self.key_text)

    def phrase(self, mention: Span, shorten: bool = False) -> str:
        words = self.shown.phrase(mention)
        is_long = shorten and len(words) > _LONGEST_PRINTED_MENTION
        return f"{words[: _LONGEST_PRINTED_MENTION - 1].rstrip()}…" if is_long else words

    def system_columns(self, style: Style) -> list[Column]:
        named = zip(self.letters, self.trace.system_names, strict=True)
        return [Column(letter, style, f"{letter}: {name}") for letter, name in named]

    def decimals(self, merges: Iterable[Merge | None]) -> int:
        """For all the votes of one figure."""
        voted = [merge for merge in merges if merge and not merge.is_answered]
        values = [vote.value for merge in voted for vote in merge.votes]
        values += (value for merge in voted for _, value in merge.terms)
        return shared_decimals(values, self.method.decimals)

    def vote(self, value: float) -> str:
        return signed_amount(value, self.method.decimals)

    def decision(
        self, total: float, is_made: bool, is_answered: bool = False, decimals: int | None = None
    ) -> str:
        """The total has these `decimals`, unless that would put it on the wrong side."""
        if is_answered:
            return "a person's answer: merged"
        threshold = self.trace.settings.threshold
        ours = amount_beside(total, threshold, is_made, self.method.decimals)
        if decimals is not None and (round(total, decimals) > threshold) == is_made:
            ours = fixed_amount(total, decimals)
        relation, outcome = (">", "merged") if is_made else ("≤", "the search stops")
        return f"total {ours} {relation} {in_full(threshold, '−')}: {outcome}"

    def reasons(self, merge: Merge) -> list[str]:
        """Each system's vote in words."""
        phrases = [self.phrase(mention) for mention in merge.named_by]
        quotes = [f"“{phrase}”" for phrase in phrases]
        if phrases[0].lower() == phrases[1].lower():
            order = (
                "the earlier" if m == min(merge.named_by) else "the later" for m in merge.named_by
            )
            quotes = [f"{which} {quote}" for which, quote in zip(order, quotes, strict=True)]
        (worded,) = vote_reasons(self.trace, [merge])
        return [words.format(left=quotes[0], right=quotes[1]) for words in worded]

    def explanations(self, frames: Iterable[Frame]) -> Iterator[str]:
        """What a figure cannot show of these steps: a rule, or the reason for an odd vote."""
        for frame in frames:
            if frame.rule:
                yield frame.rule.explanation
            if (merge := frame.merge) and not merge.is_answered:
                told = zip(self.letters, merge.votes, self.reasons(merge), strict=True)
                odd = [f"{who} {why}" for who, v, why in told if sign(v.value) != expected_sign(v)]
                if odd:
                    yield f"{frame.title}: {'; '.join(odd)}."

    @property
    def system_key(self) -> str:
        names = zip(self.letters, self.trace.system_names, strict=True)
        return "; ".join(f"{letter}:\xa0{name}" for letter, name in names) + "."

    def remarks(self, *middle: str) -> list[str]:
        """What stands under a figure: the document, these sentences, and the settings."""
        return [f"From “{self.text.label}”.", *middle, describe_settings(self.trace.settings)]

    def table_notes(self, *first: str) -> tuple[str, ...]:
        """What stands under a table: these sentences, the systems' letters, and the settings."""
        return *filter(None, first), self.system_key, describe_settings(self.trace.settings)

    def check_step(self, step: int) -> None:
        if not 0 <= step <= self.last:
            raise CorefError(
                f"step {step} is out of range: {self.text.label} has steps 0 to {self.last} "
                f"({self.cut} merges, the stop, then the clean-up)"
            )

    def frame(self, step: int | None = None) -> Frame:
        """Without a step, the result: the last step, with nothing singled out."""
        position = self.last if step is None else step
        self.check_step(position)
        made, merges = min(position, self.cut), self.trace.merges
        stages = self.stages[: max(0, position - self.cut - 1)]
        done = [frozenset(removal.mention for removal in removals) for _, removals in stages]
        is_shown = step is not None and 0 < step <= min(self.cut + 1, len(merges))
        pair = self.trace.merged_entities(position - 1) if is_shown else ()
        return Frame(
            self._title(step),
            made,
            merges[position - 1] if is_shown else None,
            is_shown and position > self.cut,
            self._numbers(made),
            {mention: side for side, entity in enumerate(pair, 1) for mention in entity},
            frozenset().union(*done),
            done[-1] if done and step is not None else frozenset(),
            stages[-1][0] if stages and step is not None else None,
        )

    def _numbers(self, made: int) -> dict[Span, int]:
        """The larger part of a merge hands on its number."""
        numbers = dict.fromkeys(self.trace.mentions, 0)
        sizes, born = dict.fromkeys(numbers, 1), 0
        for merge in self.trace.merges[:made]:
            number = numbers[max(merge.left, merge.right, key=sizes.__getitem__)]
            born += not number
            numbers[merge.left] = number or born
            sizes[merge.left] += sizes[merge.right]
        return {m: numbers[entity[0]] for entity in self.trace.partition(made) for m in entity}

    def _title(self, step: int | None) -> str:
        if step is None:
            return "Result"
        if step <= self.cut:
            return f"Merge {step:,} of {self.cut:,}" if step else "Start"
        if step == self.cut + 1:
            return f"Stop after {self.cut:,}"
        return f"Clean-up: {self.stages[step - self.cut - 2][0].title}"

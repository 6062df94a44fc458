"""What the systems' outputs say of the systems, and whether equal votes suit them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from corefviz.ensemble.methods import KEYLESS_METHOD, PAPERS_METHOD
from corefviz.ensemble.settings import MergeSettings
from corefviz.ensemble.trust.estimate import FEWEST_TO_JUDGE, Estimate
from corefviz.ensemble.trust.weighing import evidence_of, shared_by
from corefviz.formats.alignment import Alignment
from corefviz.model import listed, singleton_share, writes_singletons

RELIABILITY = (
    "Singletons are a share of the entities. Reliability is a rough guess, made without a key, at "
    "the MELA score with singletons dropped."
)
_COPY_DISAGREEMENT = 0.5
"""Near copies differ by less than this part of what the better of them gets wrong."""
_LEAST_COPY_SIMILARITY = 0.75
_OTHER_BOUNDARIES = 0.2
"""The share of a system's mentions that most others have with another boundary."""
_FEWEST_FOR_A_MAJORITY = 3
_NOTABLE_LEAD = 0.08
"""In estimated MELA, of the best system over the mean of the others."""
_NOTABLE_LONE_SHARE = 0.25
_NOTABLE_MINORITY_SHARE = 0.15


@dataclass(frozen=True)
class Profile:
    name: str
    mentions: int
    singleton_share: float
    """Of its entities."""
    writes_singletons: bool
    copies: tuple[str, ...]
    """The systems that it is a near copy of, as they are of it."""
    other_boundaries: bool
    is_noise: bool
    reliability: float | None
    """Its likely MELA with singletons dropped; None if there is too little to judge by."""

    @property
    def remarks(self) -> list[str]:
        return [
            *["it marks no mention"] * (not self.mentions),
            *["its links look like noise"] * self.is_noise,
            *[f"a near copy of {listed(self.copies)}"] * bool(self.copies),
            *["other boundaries than most"] * self.other_boundaries,
        ]


class Profiles:
    """The key is never read."""

    def __init__(self, alignment: Alignment, systems: Sequence[int] | None = None) -> None:
        chosen = range(len(alignment.system_names)) if systems is None else systems
        self._names = [alignment.system_names[k] for k in chosen]
        self._documents = [document.with_systems(chosen) for document in alignment.documents]
        by_name = tuple(sorted(range(len(chosen)), key=self._names.__getitem__))
        shared = shared_by(self._documents, by_name) or self._documents
        self._estimate = Estimate(list(map(evidence_of, shared)), by_name)
        sizes = self._estimate.agreement.mentions
        self.can_judge = len(chosen) > 1 and bool(sizes.max() >= FEWEST_TO_JUDGE)

    @cached_property
    def systems(self) -> list[Profile]:
        return list(map(self._profile, range(len(self._names))))

    def cause_of_loss(self, settings: MergeSettings) -> str:
        """Why the paper's method will probably lose to the best system, if it will."""
        return next(self._causes(settings), "") if self.can_judge else ""

    def advice(self, settings: MergeSettings) -> tuple[str, str]:
        """The method that suits the systems, and a sentence that says why."""
        if cause := self.cause_of_loss(settings):
            return KEYLESS_METHOD, f"Equal votes will probably lose, as {cause}."
        if not self.can_judge:
            return PAPERS_METHOD, "There is too little here to judge the systems by."
        if len(self._estimate.distinct) == 1:
            return PAPERS_METHOD, "The systems agree throughout, so an ensemble has little to gain."
        return PAPERS_METHOD, "The systems are comparable, so equal votes suit them."

    def _profile(self, system: int) -> Profile:
        estimate, outputs = self._estimate, [d.systems[system] for d in self._documents]
        is_left_out = self.can_judge and system not in estimate.scores
        place, agreement = estimate.place(system), estimate.agreement
        opinions = len({estimate.originals[k] for k in estimate.scores}) if self.can_judge else 0
        return Profile(
            self._names[system],
            sum(len(entity) for output in outputs for entity in output),
            singleton_share(outputs),
            writes_singletons(outputs),
            tuple(name for k, name in enumerate(self._names) if self._are_copies(system, k)),
            opinions >= _FEWEST_FOR_A_MAJORITY
            and not is_left_out
            and bool(agreement.boundary_shares()[place] > _OTHER_BOUNDARIES),
            is_left_out and system not in estimate.silent,
            # A system that is alone has none to be held against.
            estimate.scores.get(system, 0.0) if opinions > 1 or is_left_out else None,
        )

    def _are_copies(self, one: int, other: int) -> bool:
        estimate = self._estimate
        if one == other or not self.can_judge or {one, other} & {*estimate.silent}:
            return False
        if estimate.source(one) == estimate.source(other):
            return True
        wrong = 1 - max(estimate.scores.get(one, 0), estimate.scores.get(other, 0))
        bar = max(_LEAST_COPY_SIMILARITY, 1 - _COPY_DISAGREEMENT * wrong)
        # Counting links is quick, but is blind to how large entities are split.
        links = estimate.agreement.similarity[estimate.place(one), estimate.place(other)]
        return bool(links > bar) and estimate.mela_between(*sorted((one, other))) > bar

    def _causes(self, settings: MergeSettings) -> Iterator[str]:
        """Weights are taken as the user's own answer to unequal systems."""
        profiles, agreement = self.systems, self._estimate.agreement
        best = max(profiles, key=lambda profile: profile.reliability or 0)
        if settings.weights is None and (silent := [p.name for p in profiles if not p.mentions]):
            yield f"no mention is marked in {listed(silent)}"
        writers = [p for p in profiles if p.writes_singletons and not p.is_noise]
        if settings.singletons == "keep" and settings.lone != "keep" and len(writers) == 1:
            system = profiles.index(writers[0])
            lone = agreement.lone_shares()[self._estimate.place(system)]
            if lone > _NOTABLE_LONE_SHARE and not writers[0].copies:
                yield (
                    f"only {writers[0].name} writes singletons, and the clean-up removes most of "
                    f"the {lone:.0%} of its mentions that it alone found"
                )
        if len(profiles) == 2 and settings.lone != "keep":
            lone = agreement.lone_shares().max()
            if len(self._estimate.distinct) == 2 and lone > _NOTABLE_MINORITY_SHARE:
                yield "there are two systems, and the clean-up removes most mentions that one lacks"
        if settings.weights is not None:
            return
        if noise := [profile.name for profile in profiles if profile.is_noise]:
            yield f"the links of {listed(noise)} look like noise"
        for profile in profiles:
            family = [p for p in profiles if p is profile or p.name in profile.copies]
            behind = (best.reliability or 0) - max(p.reliability or 0 for p in family)
            if profile.copies and behind > _NOTABLE_LEAD / 4:
                names = listed([p.name for p in family])
                yield f"{names} are near copies, and so one opinion votes several times"
        others = [p for p in profiles if p is not best and p.name not in best.copies]
        lead = (best.reliability or 0) - fmean([p.reliability or 0 for p in others or [best]])
        if lead > _NOTABLE_LEAD:
            yield f"the systems differ in quality: {best.name} seems well ahead"
        minority = agreement.minority_share()
        if (
            settings.singletons == "keep"
            and len(writers) > 1
            and minority > _NOTABLE_MINORITY_SHARE
        ):
            yield (
                f"the systems disagree on mentions: most of them lack {minority:.0%} of those that "
                "the clean-up keeps"
            )

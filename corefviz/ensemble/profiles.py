"""What the systems' outputs show of the systems. Nothing here guesses at their quality."""

from collections import Counter
from dataclasses import dataclass

from corefviz.formats.alignment import Alignment
from corefviz.model import listed, singleton_share, writes_singletons
from corefviz.reliability.mentions import Candidates
from corefviz.reliability.voters import CorpusVoters, Voters
from corefviz.reliability.weights import MENTION_VOTES

ADVICE = (
    "Outputs alone cannot tell which system is best: one that disagrees with the rest may be the "
    "worst, or the only one that is right. A review of 25 answers usually can."
)
_OTHER_BOUNDARIES_SHARE = 0.2
"""The share of a system's mentions that most others have with another boundary."""
_FEWEST_FOR_A_MAJORITY, _FEWEST_MENTIONS = 3, 40


@dataclass(frozen=True)
class Profile:
    name: str
    documents: int
    mentions: int
    singleton_share: float
    """Of its entities."""
    writes_singletons: bool
    copies: tuple[str, ...]
    """The systems with just the same output wherever both have a document. They share one vote."""
    other_boundaries: bool
    is_noise: bool
    """It marks nothing or links at random, and has no vote."""

    @property
    def remarks(self) -> list[str]:
        return [
            *["it marks no mention"] * (not self.mentions),
            *["its links are no better than chance, so it has no vote"]
            * (self.is_noise and self.mentions > 0),
            *[f"the same as {listed(self.copies)}, so they count once"] * bool(self.copies),
            *["other boundaries than most"] * self.other_boundaries,
        ]


def profile_systems(alignment: Alignment) -> list[Profile]:
    """Each is judged on its own documents, beside the systems that it shares most of them with."""
    names = alignment.system_names
    documents = [document for document in alignment.documents if any(document.present)]
    corpus = CorpusVoters(documents, names)
    rivalled, judged = Counter[int](), Counter[int]()
    kinds = [MENTION_VOTES.index(f"has a {size} rival") for size in ("longer", "shorter")]
    for candidates in (Candidates(document.labels[0], corpus) for document in documents):
        if len(voters := candidates.voters.numbers) >= _FEWEST_FOR_A_MAJORITY:
            against = -candidates.votes[..., kinds].sum(axis=(1, 2)) * len(voters)
            found = candidates.spans.found
            judged.update(dict(zip(voters, found.sum(axis=0).tolist(), strict=True)))
            outvoted = found[against.round() > (len(voters) - 1) / 2]
            rivalled.update(dict(zip(voters, outvoted.sum(axis=0).tolist(), strict=True)))

    def profile(system: int) -> Profile:
        own = [document for document in documents if document.present[system]]
        outputs = [document.systems[system] for document in own]
        groups = Counter[Voters](corpus.of(document.labels[0]) for document in own)
        are_same = {
            (k, first == each.originals[system])
            for each in groups
            for k, first in each.originals.items()
        }
        copies = (k for k, _ in are_same if k != system and (k, False) not in are_same)
        is_judged = judged[system] >= _FEWEST_MENTIONS
        return Profile(
            names[system],
            sum(len(document.text.sources) for document in own),
            sum(len(entity) for output in outputs for entity in output),
            singleton_share(outputs),
            writes_singletons(outputs),
            tuple(sorted(names[k] for k in copies)),
            is_judged and rivalled[system] > _OTHER_BOUNDARIES_SHARE * judged[system],
            any(each.originals[system] in each.noise for each, _ in groups.most_common(1)),
        )

    return list(map(profile, range(len(names))))

"""How often each system is right, judged on the spans that were drawn at random."""

from dataclasses import dataclass

import scipy  # Its submodules load on first use.

from corefviz.annotation.answer_log import AnswerLog
from corefviz.annotation.constraints import Constraints
from corefviz.annotation.review.questions import proposals, random_order
from corefviz.annotation.review.reviewed_corpus import Outputs, ReviewedSystems
from corefviz.model import Singletons, Span

CONFIDENCE = 0.95


@dataclass(frozen=True)
class Accuracy:
    right: int
    judged: int

    @property
    def share(self) -> float | None:
        return self.right / self.judged if self.judged else None

    @property
    def interval(self) -> tuple[float, float]:
        """Jeffreys', which covers as often as it claims even in small samples."""
        tail, wrong = (1 - CONFIDENCE) / 2, self.judged - self.right
        low, high = scipy.special.betaincinv(
            self.right + 0.5, wrong + 0.5, [tail, 1 - tail]
        ).tolist()
        return low if self.right else 0.0, high if wrong else 1.0


def accuracies(
    systems: ReviewedSystems, log: AnswerLog, singletons: Singletons, seed: int
) -> list[Accuracy]:
    """By system.

    The sample ends at the first span still to be asked: those settled beyond it are no fair sample.
    """
    marks = []
    for label, span in random_order(systems, seed):
        outputs, known = systems.outputs[label], log.about(label)
        verdicts = {earlier: known.corefer(span, earlier) for earlier in proposals(outputs, span)}
        is_settled = span in known.non_mentions or span in known.confirmed
        if is_settled and None not in verdicts.values():
            marks.append(_marks(outputs, known, span, verdicts, singletons))
        elif span in known.asked or span in known.placed:
            continue
        elif not any(known.is_skipped(span, earlier) for earlier in verdicts):
            break
    columns = ([own[k] for own in marks] for k in range(len(systems.names)))
    return [Accuracy(own.count(True), len(own) - own.count(None)) for own in columns]


def _marks(
    outputs: Outputs,
    known: Constraints,
    span: Span,
    verdicts: dict[Span, bool | None],
    singletons: Singletons,
) -> list[bool | None]:
    """Whether each system is right; None if it lacks the document or its link was not offered."""

    def is_right(system: int) -> bool | None:
        if not outputs.document.present[system]:
            return None
        is_found = span in outputs.entity_of[system]
        if singletons == "keep" and is_found == (span in known.non_mentions):
            return False
        antecedent = outputs.antecedents[system].get(span) if is_found else None
        return verdicts.get(antecedent) if antecedent else not any(verdicts.values())

    return list(map(is_right, range(len(outputs.document.present))))

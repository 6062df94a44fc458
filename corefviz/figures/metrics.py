"""Where MUC, B³ and CEAF-e come from: what each entity adds to recall and to precision."""

from collections.abc import Sequence
from dataclasses import dataclass

from corefviz.experiments.labels import POLICY_WORDS
from corefviz.figures.drawing.chips import Chip, flow
from corefviz.figures.drawing.sheet import LINE, BoxStyle, Sheet
from corefviz.figures.theme import FAINT, MUTED, SMALL, entity_colour, mix
from corefviz.figures.views import Choices
from corefviz.figures.wording import counted
from corefviz.metrics.explanation import ExplainedEntity, Term, explain, summed
from corefviz.metrics.mention_matching import comparable
from corefviz.metrics.scores import MELA_PARTS, METRIC_LABELS
from corefviz.model import Document, Partition, Singletons


@dataclass(frozen=True)
class Explained:
    text: Document
    key: Partition
    response: Partition
    singletons: Singletons
    name: str
    """The response's."""
    signature: str


_MOST_ENTITIES, _MOST_PIECES, _MOST_MENTIONS = 8, 5, 3
_LABEL_WIDTH = 13


def metric_figure(shown: Explained, choices: Choices) -> Sheet:
    explanation = explain(*comparable(shown.key, shown.response, shown.singletons))
    sheet, scores = Sheet(choices.width or "column", choices), explanation.scores()
    totals = (
        summed(side, m) for side in (explanation.key, explanation.response) for m in MELA_PARTS
    )
    column = max(27, *(sheet.type.width(_fraction(term), SMALL, True) + 6 for term in totals))

    def cells(middle: float, label: str, texts: Sequence[str], bold: bool = False) -> None:
        sheet.text(0, middle, label, SMALL, bold)
        for place, text in enumerate(reversed(texts)):
            sheet.text(sheet.width - place * column, middle, text, SMALL, bold, ha="right")

    for title, part, letters, accounts in (
        ("Key", "recall", "KR", explanation.key),
        ("Response", "precision", "RK", explanation.response),
    ):
        sheet.rule(0.7)
        cells(sheet.advance(LINE), title, [METRIC_LABELS[m] for m in MELA_PARTS], True)
        largest = sorted(range(len(accounts)), key=lambda n: -accounts[n].size)
        drawn = sorted(largest[:_MOST_ENTITIES])
        room = sheet.width - len(MELA_PARTS) * column - _LABEL_WIDTH
        for number in drawn:
            terms = [_fraction(accounts[number].terms[metric]) for metric in MELA_PARTS]
            cells(sheet.y + (LINE + 1) / 2, f"{letters[0]}{number + 1}", terms)
            pieces = _pieces(sheet, shown, accounts[number], letters[1], room)
            flow(sheet, pieces, _LABEL_WIDTH + 2, room)
        if rest := tuple(own for number, own in enumerate(accounts) if number not in drawn):
            label = counted(len(rest), "smaller entity", "smaller entities")
            cells(sheet.advance(LINE), label, [_fraction(summed(rest, m)) for m in MELA_PARTS])
        sheet.rule(0.3)
        cells(sheet.advance(LINE), "Sum", [_fraction(summed(accounts, m)) for m in MELA_PARTS])
        shares = [f"{100 * vars(scores[metric])[part]:.1f}" for metric in MELA_PARTS]
        cells(sheet.advance(LINE), part.capitalize(), shares, True)
    sheet.rule(0.7)
    f1 = [f"{100 * scores[metric].f1:.1f}" for metric in MELA_PARTS]
    cells(sheet.advance(LINE), f"F1, with a mean of {100 * scores['mela'].f1:.1f}", f1, True)
    remarks = [
        f"{shown.name}, with {POLICY_WORDS[shown.singletons]}.",
        "Each box is what the other side keeps together, and is dashed if that lacks the mention.",
        "MUC counts the links that survive, B³ each mention's share of its entity, and CEAF-e the "
        "similarity to the one aligned entity.",
    ]
    return sheet.finish(remarks, shown.signature)


def _pieces(
    sheet: Sheet, shown: Explained, account: ExplainedEntity, letter: str, room: float
) -> list[list[Chip]]:
    largest = sorted(account.pieces, key=lambda piece: -piece.shared)[:_MOST_PIECES]
    entries = []
    for piece in (piece for piece in account.pieces if piece in largest):
        more = len(piece.mentions) - _MOST_MENTIONS
        tail, look = f" +{more}" * (more > 0), BoxStyle(edge=FAINT, dashes=(1.5, 1))
        if piece.other is not None:
            colour = entity_colour(piece.other + 1)
            tail += f"  {letter}{piece.other + 1}"
            look = BoxStyle(mix(colour, 0.2), colour)
        words = ", ".join(map(shown.text.text, piece.mentions[:_MOST_MENTIONS]))
        text = sheet.type.fit(words, room - 6 - sheet.type.width(tail, SMALL), SMALL) + tail
        entries.append([Chip(text, look)])
    hidden = len(account.pieces) - len(largest)
    return entries + [[Chip(f"and {counted(hidden, 'more part')}", colour=MUTED)]] * bool(hidden)


def _fraction(term: Term) -> str:
    return f"{round(term.earned, 2):g}/{term.possible}" if term.possible else "–"

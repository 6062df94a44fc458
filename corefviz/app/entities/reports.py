"""What the page is told of a document's cast. All but `news` is slow, and needs no lock."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import groupby

from msgspec.structs import asdict

from corefviz.app.editing.document_cast import CastState, DocumentCast, Member, as_mention
from corefviz.app.entities.messages import (
    CastEntity,
    CastNews,
    Group,
    LikelyError,
    Profile,
    SuggestedEdit,
    SystemDivision,
    WholeText,
)
from corefviz.app.ui.answering.quotes import quote
from corefviz.cast.doubts import divisions, doubts
from corefviz.cast.names import Reading
from corefviz.cast.suggestions import suggestions
from corefviz.figures.shown_text import show_text
from corefviz.figures.theme import PALETTE
from corefviz.model import Span

_ALIASES_SHOWN, _ERRORS_SHOWN, _SUGGESTIONS_SHOWN = 60, 40, 200
_KINDS = ("name", "other", "pronoun")


def whole_text(cast: DocumentCast) -> WholeText:
    shown = show_text(cast.document.text, cast.shaped.values())
    text = shown.document
    pieces = {name: shown.shape(span).pieces for name, span in cast.shaped.items()}
    return WholeText(
        text.words,
        text.spaced,
        text.sentence_starts,
        shown.empties,
        pieces,
        shown.is_right_to_left,
        PALETTE,
        shown.sources,
    )


def news(state: CastState, known: Collection[int], version: str) -> CastNews:
    had = set(known)
    come = [
        CastEntity(**asdict(choice), number=number, mentions=list(map(as_mention, entity)))
        for number, entity, choice in state.members
        if number not in had
    ]
    gone = had.difference(member.number for member in state.members)
    comments = [(as_mention(span), text) for span, text in state.comments.items()]
    return CastNews(version, list(gone), come, comments)


def profile_of(cast: DocumentCast, state: CastState, member: Member) -> Profile:
    entity, text = member.entity, cast.document.text
    place_of = {span: place for place, span in enumerate(entity)}

    def places(spans: Iterable[Span]) -> list[int]:
        return [place_of[span] for span in spans]

    readings = defaultdict[Reading, list[int]](list)
    for place, span in enumerate(entity):
        readings[cast.names.read(span)].append(place)
    common = sorted(readings, key=lambda reading: -len(readings[reading]))[:_ALIASES_SHOWN]
    common.sort(key=lambda reading: _KINDS.index(reading.kind))
    sources = groupby(range(len(entity)), lambda place: text.source_name(entity[place][0]))
    doubted = doubts(cast.evidence, entity, state.shown.known.corefer)
    return Profile(
        member.number,
        [Group(reading.text, readings[reading]) for reading in common if reading.text],
        [Group(name, [*own]) for name, own in sources if name],
        [
            SystemDivision(
                [Group(part.name, places(part.spans)) for part in parts],
                [part.others for part in parts],
                places(lacking),
            )
            for parts, lacking in divisions(cast.evidence, entity)
        ],
        [
            LikelyError(place_of[doubt.span], quote(text, doubt.span), doubt.reason)
            for doubt in doubted[:_ERRORS_SHOWN]
        ],
        len(doubted),
    )


def suggested_edits(cast: DocumentCast, state: CastState) -> list[SuggestedEdit]:
    shown, text = state.shown, cast.document.text
    corefer = shown.known.corefer
    found = suggestions(cast.evidence, shown.entities, corefer, shown.dismissed, shown.names)
    return [
        SuggestedEdit(
            each.kind == "join",
            each.title,
            each.reason,
            (as_mention(each.pair[0]), as_mention(each.pair[1])),
            (quote(text, each.pair[0]), quote(text, each.pair[1])),
            list(map(as_mention, each.spans)),
            each.into and as_mention(each.into),
        )
        for each in found[:_SUGGESTIONS_SHOWN]
    ]

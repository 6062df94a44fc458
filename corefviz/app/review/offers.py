"""What the Export dialog offers on the Review tab."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from corefviz.annotation.review.points import SHOWN_ANSWERS, ReviewCurves
from corefviz.app.offers import Offer, OfferField, Order, Reproducible
from corefviz.app.review.scope import Scope
from corefviz.app.selection import Merging
from corefviz.ensemble.settings import MergeSettings
from corefviz.export.choices import FIGURES, TABLES
from corefviz.export.request import Request

_NOTHING_YET = "Without a key, the curve is of your answers. Give ten or more."


def review_offers(merging: Merging, scope: Scope, hidden: Sequence[str]) -> Iterator[Offer]:
    alignment, answers = scope.collection.alignment, merging.selection.answers
    has_key = any(document.key is not None for document in alignment.documents)

    @cache
    def curves(budget: int) -> ReviewCurves:
        from corefviz.annotation.review.curves import review_curves

        return review_curves(alignment, scope.committee, scope.singletons, budget, answers)

    def prepare(order: Order) -> Reproducible:
        drawn, choices = curves(order.choices.budget), order.choices
        if order.kind in FIGURES:
            choices = replace(
                choices, hide=tuple(n for n in (*drawn.curves, *drawn.systems) if n in hidden)
            )
        request = Request(
            view="review",
            without=[name for name in alignment.system_names if name in merging.selection.left_out],
            settings=MergeSettings(singletons=scope.singletons, **vars(scope.rules)),
            choices=choices,
        )
        return Reproducible(request, drawn, scope.collection, has_answers=bool(answers))

    obstacle = "" if has_key or answers else _NOTHING_YET
    fields = [OfferField("answers", "Answers", f"to simulate: {SHOWN_ANSWERS}")] * has_key
    yield Offer("review", "Curves", FIGURES, prepare, obstacle, fields)
    yield Offer("review-table", "Table of the curves", TABLES, prepare, obstacle, fields)

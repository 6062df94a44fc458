"""The documents and systems that the dashboard has, and which of them the user has picked."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, partial
from typing import TYPE_CHECKING, Any

from corefviz.annotation.answer_log import AnswerLog
from corefviz.annotation.answers import Answer
from corefviz.datasets.demo import (
    Demo,
    demo,
    demo_texts,
    illustration,
    peers_on_first,
    unequal_demo,
)
from corefviz.ensemble.corpus import Ensemble
from corefviz.ensemble.registry import KEYLESS_METHOD, PAPERS_METHOD, SAVABLE_METHOD
from corefviz.ensemble.settings import MergeSettings, settings_in_use, threshold_scale
from corefviz.ensemble.trace import Trace
from corefviz.formats.alignment import AlignedDocument, Alignment, align
from corefviz.formats.roles import require_ensemble
from corefviz.model import EXACT, MATCH_CHOICES, EntityScope, MatchRules, Singletons
from corefviz.state.given_model import GivenModel
from corefviz.state.inputs import Checked
from corefviz.web.stepper.messages import Voter, voters_of

if TYPE_CHECKING:
    from corefviz.annotation.review.reviewed_corpus import ReviewedSystems

_ENSEMBLES_KEPT, _REVIEWS_KEPT = 8, 2


def shared_settings(settings: MergeSettings) -> dict[str, Any]:
    """All but the weights and the scope, which belong to particular systems."""
    return {n: value for n, value in vars(settings).items() if n not in ("weights", "scope")}


def scoring_among(settings: Mapping[str, Any]) -> dict[str, Any]:
    """Those that mean something even for one system."""
    names = {"singletons", *MATCH_CHOICES} - {"scope"}
    return {name: settings[name] for name in names if name in settings}


@dataclass(frozen=True)
class Collection:
    """Documents that share their systems. The systems' outputs are made on first use."""

    title: str
    caption: str
    labels: tuple[str, ...]
    load: Callable[[], Alignment]
    model: GivenModel | None = None
    head: "Collection | None" = None
    """Its first document alone, so that the first screen need not wait for the rest."""
    entity_scope: EntityScope = "auto"

    def copy(self) -> "Collection":
        """Without what it has computed."""
        return replace(self, head=self.head and self.head.copy())

    def matched_by(self, rules: MatchRules) -> "Collection":
        if rules != EXACT and rules not in self._by_rules:
            self._by_rules[rules] = replace(
                self, load=lambda: self.alignment.matched_by(rules), head=None
            )
        return self._by_rules.get(rules, self)

    @cached_property
    def _by_rules(self) -> dict[MatchRules, "Collection"]:
        return {}

    def holding(self, document: str | None) -> "Collection":
        """The quickest to make that has this document."""
        return self.head if self.head and document in (None, *self.head.labels) else self

    @cached_property
    def alignment(self) -> Alignment:
        return self.load()

    @cached_property
    def ensemble(self) -> Callable[[MergeSettings, tuple[int, ...]], Ensemble]:
        @lru_cache(_ENSEMBLES_KEPT)
        def make(settings: MergeSettings, voters: tuple[int, ...]) -> Ensemble:
            model = self.model_for(settings.method)
            return Ensemble(self.alignment, settings, voters, model.fitted if model else None)

        return make

    @cached_property
    def reviewed_systems(self) -> Callable[[tuple[int, ...]], "ReviewedSystems"]:
        from corefviz.annotation.review.reviewed_corpus import ReviewedSystems

        return lru_cache(_REVIEWS_KEPT)(partial(ReviewedSystems, self.alignment))

    @cached_property
    def reviewed(self) -> Callable[[MergeSettings, tuple[int, ...], tuple[Answer, ...]], Ensemble]:
        from corefviz.annotation.review.reviewed_corpus import ReviewedCorpus
        from corefviz.annotation.review.reviewed_ensemble import reviewed_ensemble

        @lru_cache(1)
        def make(
            settings: MergeSettings, voters: tuple[int, ...], answers: tuple[Answer, ...]
        ) -> Ensemble:
            corpus = ReviewedCorpus(self.reviewed_systems(voters), AnswerLog.of(answers))
            return reviewed_ensemble(self.alignment, voters, corpus, settings)

        return make

    def model_for(self, method: str) -> GivenModel | None:
        return self.model if method == SAVABLE_METHOD else None


@dataclass(frozen=True)
class Selection:
    collection: int = 0
    document: str | None = None
    left_out: Sequence[str] = ()
    weights: Mapping[str, float] = field(default_factory=dict)
    """By system name, so that a weight survives its system being switched off and on."""
    settings: Mapping[str, Any] = field(default_factory=lambda: shared_settings(MergeSettings()))
    """All other fields of `MergeSettings`, unchecked: a bad one stays beside its message."""
    answers: tuple[Answer, ...] = ()
    """Those of the collection's review."""
    is_reviewed: bool = False
    """They count. The method is then the one that a review starts from."""

    @property
    def rules(self) -> MatchRules:
        return MatchRules.among(self.settings)

    @property
    def is_adjudicated(self) -> bool:
        """Such answers settle disputes, and make no merges to step through."""
        return any(answer.author and answer.author.adjudicates for answer in self.answers)

    def answered(self, answers: tuple[Answer, ...]) -> "Selection":
        """New answers are meant to be seen."""
        if (new := replace(self, answers=answers, is_reviewed=False)).is_adjudicated or not answers:
            return new
        if answers == self.answers:
            return self
        return self.changed(settings={"method": KEYLESS_METHOD}, answers=answers, is_reviewed=True)

    def changed(self, **changes: Any) -> "Selection":
        """`settings` holds only the changed settings."""
        given = changes.get("settings", {})
        settings = {**self.settings, **given}
        if threshold_scale(settings) != threshold_scale(self.settings):
            settings["threshold"] = given.get("threshold", MergeSettings().threshold)
        kept = (
            self if changes.get("collection", self.collection) == self.collection else Selection()
        )
        implied = {"is_reviewed": kept.is_reviewed and "method" not in given}
        return replace(kept, **{**implied, **changes, "settings": settings})


@dataclass(frozen=True)
class Scope:
    """The part of a selection that a review or a comparison depends on."""

    edition: int
    number: int
    """The collection's."""
    left_out: frozenset[str]
    singletons: Singletons
    rules: MatchRules
    collection: Collection = field(compare=False)
    lone_list: str = ""
    """The identity of the list of inputs, if it has one system, and so is not merged."""

    def is_on(self, merging: "Merging") -> bool:
        """Whether its collection is still the chosen one."""
        return (self.edition, self.number) == (merging.edition, merging.selection.collection)

    @property
    def voters(self) -> list[int]:
        names = self.collection.alignment.system_names
        return [place for place, name in enumerate(names) if name not in self.left_out]

    @property
    def without(self) -> list[str]:
        """Those that are left out, in the systems' order."""
        return [name for name in self.collection.alignment.system_names if name in self.left_out]

    @property
    def lettered(self) -> list[Voter]:
        """The voters, with the letters that they have in the Merge tab."""
        every = voters_of(self.collection.alignment.system_names, {}, ())
        return [every[place] for place in self.voters]

    @property
    def systems(self) -> "ReviewedSystems":
        return self.collection.reviewed_systems(tuple(self.voters))


@dataclass(frozen=True)
class Merging:
    """The collections with a selection in them. It never changes, so a job can keep it."""

    collections: tuple[Collection, ...] = ()
    selection: Selection = field(default_factory=Selection)
    refusal: str = ""
    """Why there are no collections."""
    edition: int = 0
    """Counts the times that the collections were replaced."""

    @property
    def collection(self) -> Collection:
        return self.collections[self.selection.collection].matched_by(self.selection.rules)

    @property
    def scope(self) -> Scope | None:
        if self.refusal:
            return None
        number, left_out = self.selection.collection, frozenset(self.selection.left_out)
        singletons = self.selection.settings["singletons"]
        rules = replace(self.selection.rules, scope=self.collection.entity_scope)
        return Scope(self.edition, number, left_out, singletons, rules, self.collection)

    @property
    def document(self) -> AlignedDocument:
        return self.part.alignment.find(self.selection.document or self.part.labels[0])

    @property
    def part(self) -> Collection:
        """The least of the collection that must be made to show the chosen document."""
        return self.collection.holding(self.selection.document)

    @property
    def voters(self) -> list[int]:
        names = self.part.alignment.system_names
        return [k for k, name in enumerate(names) if name not in self.selection.left_out]

    def merge_settings(self) -> MergeSettings:
        """Those of the selection that its method uses."""
        names = [self.part.alignment.system_names[k] for k in self.voters]
        require_ensemble(names)
        weights = tuple(self.selection.weights.get(name, 1) for name in names)
        chosen = {**self.selection.settings, "weights": None if set(weights) == {1} else weights}
        return settings_in_use(chosen | {"scope": self.collection.entity_scope})

    @property
    def model(self) -> GivenModel | None:
        """The one in use."""
        return self.collection.model_for(self.selection.settings["method"])

    def ensemble(self) -> Ensemble:
        """At threshold 0. The last few are kept, with what they have learned."""
        settings = replace(self.merge_settings(), threshold=0)
        if self.selection.is_reviewed:
            return self.collection.reviewed(settings, tuple(self.voters), self.selection.answers)
        # Unlike some methods, the paper's looks at no other document.
        collection = self.part if settings.method == PAPERS_METHOD else self.collection
        return collection.ensemble(settings, tuple(self.voters))

    def settings_as_run(self) -> MergeSettings:
        """With what the ensemble adds to its signature."""
        return replace(self.ensemble().settings, threshold=self.merge_settings().threshold)

    def trace(self) -> Trace:
        """Of the chosen document."""
        trace, threshold = self.ensemble().trace(self.document), self.merge_settings().threshold
        return replace(trace, settings=replace(trace.settings, threshold=threshold))


def lone_scope(merging: Merging, checked: Checked) -> Scope | None:
    """That of a list with just one system, which is not merged."""
    if not (checked.alignment and checked.is_lone):
        return None
    singletons, rules = merging.selection.settings["singletons"], merging.selection.rules
    own = own_collection(checked.alignment).matched_by(rules)
    rules = replace(rules, scope=own.entity_scope)
    return Scope(merging.edition, 0, frozenset(), singletons, rules, own, checked.identity)


def demo_selection() -> Selection:
    return Selection(settings=shared_settings(MergeSettings(method=PAPERS_METHOD)))


def demo_collections() -> list[Collection]:
    labels = tuple(document.label for document in demo_texts("test"))
    peers = Collection(
        "Three peers",
        "Three real resolvers of about equal strength, on an unseen, model-labelled text.",
        labels,
        lambda: _aligned(demo()),
    )
    head = replace(peers, labels=labels[:1], load=lambda: _aligned(peers_on_first(1)))
    return [replace(peers, head=head), *exportable_collections()]


def exportable_collections() -> list[Collection]:
    """The parts of the demo that an export with no systems is of."""
    return [
        Collection(
            "Illustration",
            "An illustration: three outputs written to show every rule. "
            "Pick a demo text for real resolvers.",
            tuple(document.label for document in illustration().key),
            lambda: _aligned(illustration()),
        ),
        Collection(
            "When equal votes fail",
            "Unequal voters: C and D are given the mentions. Over these texts equal votes trail D. "
            "So does Auto, with no key; Learned does not.",
            tuple(document.label for document in demo_texts("test")),
            lambda: _aligned(unequal_demo()),
        ),
    ]


def _aligned(data: Demo) -> Alignment:
    return align(data.systems, data.key)


def own_collection(
    alignment: Alignment, caption: str = "", model: GivenModel | None = None
) -> Collection:
    labels = tuple(document.labels[0] for document in alignment.documents if any(document.present))
    return Collection(
        "Documents", caption, labels, lambda: alignment, model, entity_scope=alignment.rules.scope
    )

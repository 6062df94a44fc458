"""The list of inputs: what has been read, under which names, and which of it is the key."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from typing import TYPE_CHECKING
from uuid import uuid4

from corefviz.formats.alignment import Alignment, align
from corefviz.formats.roles import is_copy, is_named_as_key, may_be_key, noting_its_vote, role_name
from corefviz.model import CorefError, Corpus, EntityScope
from corefviz.resolvers.plain_text import CAVEAT, NOT_ENGLISH
from corefviz.state.given_model import GivenModel

if TYPE_CHECKING:
    from corefviz.ensemble.profiles import Profile


@dataclass(frozen=True)
class Input:
    corpus: Corpus
    is_system: bool = True
    path: str = ""
    """Where it was read, unless it was sent or computed."""
    resolved_from: str = ""
    """For an output of our resolvers, the identity of the key that they ran on."""
    is_given_mentions: bool = False
    resolver: str = ""
    """For an output on plain text, which of our resolvers made it."""
    uploaded_as: str = ""
    """For an upload, the name that a command would give its file."""
    is_doubtful: bool = False
    """It may be a key, so it does not vote until the user has said what it is."""
    identity: str = field(default_factory=lambda: uuid4().hex)

    @classmethod
    def of(cls, corpus: Corpus) -> "Input":
        return cls(corpus, path=corpus.source and os.path.realpath(corpus.source))

    @property
    def name(self) -> str:
        return self.corpus.name

    def named(self, name: str) -> "Input":
        return replace(self, corpus=replace(self.corpus, name=name))

    @property
    def is_made_here(self) -> bool:
        """So no file of the user's holds it."""
        is_pasted = self.corpus.source == "pasted" and not (self.path or self.uploaded_as)
        return bool(is_pasted or self.resolver or self.resolved_from)


@dataclass(frozen=True, eq=False)
class Inputs:
    """Each edit gives a new list. One that names an input which has gone changes nothing."""

    items: tuple[Input, ...] = ()
    key_identity: str | None = None
    model: GivenModel | None = None
    scope: EntityScope = "auto"

    @property
    def key(self) -> Input | None:
        return self.find(self.key_identity)

    @property
    def systems(self) -> list[Input]:
        return [item for item in self.items if item.is_system]

    @property
    def resolvable(self) -> Input | None:
        """What our resolvers would run on: the key, or the only input. They run on it once."""
        gold = self.items[0] if len(self.items) == 1 else self.key
        is_done = gold and any(item.resolved_from == gold.identity for item in self.items)
        return None if is_done or any(item.resolver for item in self.items) else gold

    def find(self, identity: str | None) -> Input | None:
        return next((item for item in self.items if item.identity == identity), None)

    def adding(self, new: Input) -> "Inputs":
        """A path that is read again keeps its place, name and role."""
        if old := self._read_from(new.path):
            fresh = replace(old, corpus=replace(new.corpus, name=old.name))
            return self._without_outputs_on(old.identity).replacing(fresh)
        return self.appending(new)

    def appending(self, new: Input) -> "Inputs":
        """Its name, and how messages refer to it, become unlike any other's."""
        others = [
            item.corpus.source for item in self.items if not new.path or item.path != new.path
        ]
        source = new.corpus.source and _distinct(new.corpus.source, others)
        name = _distinct(new.name, [item.name for item in self.items])
        added = replace(new, corpus=_from_source(new.corpus, source)).named(name)
        return replace(self, items=(*self.items, added))

    def adding_key(self, new: Input) -> "Inputs":
        added = self._without_outputs_on(self.key_identity).adding(new)
        return added.keyed((added._read_from(new.path) or added.items[-1]).identity)

    def adding_all(self, news: Iterable[Input]) -> "Inputs":
        """The key is guessed only beyond doubt, by its name or by the gold that it holds."""
        added = self
        for new in news:
            added = added.adding(new)
        fresh = [item for item in added.items if not self.find(item.identity)]
        unnamed = [item for item in fresh if not item.corpus.is_renamed]
        corpora = [item.corpus for item in added.items]
        names = [(item, role_name(item.corpus, corpora)) for item in unnamed]
        added = added._doubting(item for item, name in names if may_be_key(name))
        named = [item for item, name in names if is_named_as_key(name)]
        # A file made to be the key comes before the gold that a system's file carries along.
        if len(named) == 1 and (not self.key or self.key.corpus.has_gold):
            return added.keyed(named[0].identity)
        holder = next((item for item in fresh if item.corpus.has_gold), None)
        if holder and not self.key:
            return added.keyed(holder.identity)
        return added._doubting(added._copies_of_key(unnamed))

    def keyed(self, identity: str | None) -> "Inputs":
        """The former key stays as it is. The new one votes on only if it holds predictions too."""
        key, keyed = self.find(identity), replace(self, key_identity=identity)
        if not key:
            return keyed
        keyed = keyed.voting(identity, key.is_system and key.corpus.has_gold)
        return keyed._doubting(keyed._copies_of_key(keyed.systems))

    def _copies_of_key(self, items: Iterable[Input]) -> list[Input]:
        key = self.key
        given = (i for i in items if i.corpus.source and not i.corpus.is_renamed and i is not key)
        return [item for item in given if key and is_copy(item.corpus, key.corpus)]

    def _doubting(self, items: Iterable[Input]) -> "Inputs":
        doubted = self
        for item in items:
            if not item.corpus.has_gold:
                doubted = doubted.replacing(replace(item, is_system=False, is_doubtful=True))
        return doubted

    def voting(self, identity: str | None, is_system: bool) -> "Inputs":
        item = self.find(identity)
        return (
            self.replacing(replace(item, is_system=is_system, is_doubtful=False)) if item else self
        )

    def renamed(self, identity: str, name: str) -> "Inputs":
        item, name = self.find(identity), name.strip()
        if not name:
            raise CorefError("a name cannot be empty")
        if any(other.name == name and other is not item for other in self.items):
            raise CorefError(f"another input is named {name} already")
        return self.replacing(item.named(name)) if item else self

    def removing(self, identity: str) -> "Inputs":
        rest = self._without_outputs_on(identity).items
        return replace(self, items=tuple(item for item in rest if item.identity != identity))

    def aligned(self) -> Alignment:
        key = self.key
        systems = [noting_its_vote(i.corpus) if i is key else i.corpus for i in self.systems]
        return align(systems, key.corpus if key else None, scope=self.scope)

    def _read_from(self, path: str) -> Input | None:
        return next((item for item in self.items if path and item.path == path), None)

    def replacing(self, new: Input) -> "Inputs":
        items = (new if item.identity == new.identity else item for item in self.items)
        return replace(self, items=tuple(items))

    def _without_outputs_on(self, identity: str | None) -> "Inputs":
        return replace(self, items=tuple(i for i in self.items if i.resolved_from != identity))


def inputs_of(alignment: Alignment) -> Inputs:
    names = alignment.system_names
    systems = [replace(c, name=name) for name, c in zip(names, alignment.corpora, strict=False)]
    inputs = Inputs(scope=alignment.wanted_scope)
    for corpus in systems:
        inputs = inputs.appending(Input.of(corpus))
    if (key := alignment.key) is None:
        return inputs
    gold = replace(Input.of(key), is_system=False)
    for item in inputs.items:
        if item.path == gold.path and item.corpus.as_key().documents == key.as_key().documents:
            return replace(inputs, key_identity=item.identity)
    return replace(inputs.appending(gold), key_identity=gold.identity)


@dataclass(frozen=True)
class Checked:
    """A list with its documents lined up, or else why they cannot be."""

    inputs: Inputs
    alignment: Alignment | None = None
    problem: str = ""
    identity: str = field(default_factory=lambda: uuid4().hex)

    @property
    def can_merge(self) -> bool:
        return self.alignment is not None and len(self.alignment.system_names) >= 2

    @property
    def is_lone(self) -> bool:
        return self.alignment is not None and len(self.alignment.system_names) == 1

    @property
    def has_lone_system(self) -> bool:
        """And a key, so that it can be scored."""
        return bool(self.alignment and self.inputs.key and len(self.inputs.systems) == 1)

    @cached_property
    def profiles(self) -> "list[Profile]":
        """Slow on first use."""
        if not (self.alignment and self.can_merge):
            return []
        from corefviz.ensemble.profiles import profile_systems

        return profile_systems(self.alignment)

    @property
    def caption(self) -> str:
        if ours := [item for item in self.inputs.systems if item.resolver]:
            foreign = (n.message for i in ours for n in i.corpus.repairs if n.kind == NOT_ENGLISH)
            return next(foreign, CAVEAT)
        names = " and ".join(item.name for item in self.inputs.systems if item.is_given_mentions)
        told = "learned from the demo's texts, and are given the key's mentions."
        return f"Our resolvers {names} {told}" if names else ""


def check(inputs: Inputs) -> Checked:
    try:
        return Checked(inputs, inputs.aligned() if inputs.key or inputs.systems else None)
    except CorefError as error:
        return Checked(inputs, problem=str(error))


def _distinct(name: str, taken: list[str]) -> str:
    names = (f"{name} ({n})" if n > 1 else name for n in count(1))
    return next(each for each in names if each not in taken)


def _from_source(corpus: Corpus, source: str) -> Corpus:
    """The same, with all its messages naming another file or folder."""
    if source == corpus.source:
        return corpus

    def moved(place: str) -> str:
        is_inside = place.startswith(corpus.source)
        return source + place.removeprefix(corpus.source) if is_inside else place

    return replace(
        corpus,
        source=source,
        files={moved(file): labels for file, labels in corpus.files.items()},
        repairs=tuple(replace(note, source=moved(note.source)) for note in corpus.repairs),
    )

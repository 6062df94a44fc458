"""The Data tab's list: what has been read, under which names, and which of it is the key."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import count
from uuid import uuid4

from corefviz.formats.alignment import Alignment, align
from corefviz.model import CorefError, Corpus

_NAMED_AS_KEY = re.compile(r"(?<![a-z])(key|gold)(?![a-z])", re.IGNORECASE)


@dataclass(frozen=True)
class Input:
    corpus: Corpus
    is_system: bool = True
    path: str = ""
    """Where it was read, unless it was sent or computed."""
    resolved_from: str = ""
    """For an output of our resolvers, the identity of the key that they ran on."""
    is_given_mentions: bool = False
    uploaded_as: str = ""
    """For an upload, the name that a command would give its file."""
    identity: str = field(default_factory=lambda: uuid4().hex)

    @property
    def name(self) -> str:
        return self.corpus.name

    def named(self, name: str) -> "Input":
        return replace(self, corpus=replace(self.corpus, name=name))


@dataclass(frozen=True, eq=False)
class Inputs:
    """Each edit gives a new list. One that names an input which has gone changes nothing."""

    items: tuple[Input, ...] = ()
    key_identity: str | None = None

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
        return None if is_done else gold

    def find(self, identity: str | None) -> Input | None:
        return next((item for item in self.items if item.identity == identity), None)

    def adding(self, new: Input) -> "Inputs":
        """A path that is read again keeps its place, name and role."""
        if old := self._read_from(new.path):
            fresh = replace(old, corpus=replace(new.corpus, name=old.name))
            return self._without_outputs_on(old.identity)._replacing(fresh)
        return self.appending(new)

    def appending(self, new: Input) -> "Inputs":
        taken = {item.name for item in self.items}
        names = (f"{new.name} ({n})" if n > 1 else new.name for n in count(1))
        free = next(name for name in names if name not in taken)
        return replace(self, items=(*self.items, new.named(free)))

    def adding_key(self, new: Input) -> "Inputs":
        """The former key stays in the list, and casts no votes that it did not cast before."""
        added = self._without_outputs_on(self.key_identity).adding(new)
        key = added._read_from(new.path) or added.items[-1]
        return replace(added, key_identity=key.identity).voting(key.identity, key.corpus.has_gold)

    def adding_all(self, news: Iterable[Input]) -> "Inputs":
        """Where there is no key yet, guess it: by its name, or else by the gold that it holds."""
        added = self
        for new in news:
            added = added.adding(new)
        fresh = added.items[len(self.items) :]
        guesses = [item for item in fresh if _NAMED_AS_KEY.search(item.name)]
        guesses += [item for item in fresh if item.corpus.has_gold]
        return added.keyed(guesses[0].identity) if guesses and not self.key else added

    def keyed(self, identity: str | None) -> "Inputs":
        """The former key becomes a system, and the new one stops being one unless it is both."""
        key = self.find(identity)
        freed = replace(self.voting(self.key_identity, True), key_identity=identity)
        return freed.voting(identity, key.corpus.has_gold) if key else freed

    def voting(self, identity: str | None, is_system: bool) -> "Inputs":
        item = self.find(identity)
        return self._replacing(replace(item, is_system=is_system)) if item else self

    def renamed(self, identity: str, name: str) -> "Inputs":
        item, name = self.find(identity), name.strip()
        if not name:
            raise CorefError("a name cannot be empty")
        if any(other.name == name and other is not item for other in self.items):
            raise CorefError(f"another input is named {name} already")
        return self._replacing(item.named(name)) if item else self

    def removing(self, identity: str) -> "Inputs":
        rest = self._without_outputs_on(identity).items
        return replace(self, items=tuple(item for item in rest if item.identity != identity))

    def aligned(self) -> Alignment:
        key = self.key
        alignment = align([item.corpus for item in self.systems], key.corpus if key else None)
        return alignment.noting_voting_key([key.corpus] if key and key.is_system else [])

    def _read_from(self, path: str) -> Input | None:
        return next((item for item in self.items if path and item.path == path), None)

    def _replacing(self, new: Input) -> "Inputs":
        items = (new if item.identity == new.identity else item for item in self.items)
        return replace(self, items=tuple(items))

    def _without_outputs_on(self, identity: str | None) -> "Inputs":
        return replace(self, items=tuple(i for i in self.items if i.resolved_from != identity))

"""What both tabs' pages are told of entities and of edits."""

from typing import Literal

from corefviz.app.ui.answering.quotes import QuotedAnswer
from corefviz.state.schema import Stored
from corefviz.web.messages import Message

Mention = tuple[int, int, str]
"""Its first and last word and, for a zero or a mention with gaps, what tells it from others."""
Gesture = Literal[
    "add",
    "remove",
    "boundary",
    "move",
    "join",
    "split",
    "splitName",
    "rename",
    "comment",
    "dismiss",
]


class ReviewChoice(Stored):
    store: str
    """Without a path, a temporary one."""
    strategy: str
    adjudicate: bool = False
    author: str = ""
    """The adjudicator, if not whoever is logged in."""


class EntityChoice(Message):
    name: str
    aliases: list[str]
    """The commonest few."""
    mention: Mention
    """The one that stands for it."""
    size: int
    is_named: bool
    """Otherwise it has only pronouns, or no words."""


class EditResult(Message):
    subject: QuotedAnswer | None
    """What was done, undone or redone. None if nothing changed."""
    replaced: list[QuotedAnswer]
    """The first few of the earlier answers that it overrules."""
    replaced_count: int

"""What every tab is. Its folder holds a subclass, `tab.js` and any CSS; frontend.py lists it."""

from collections.abc import Iterable
from typing import Any, ClassVar, Protocol

from corefviz.app.editing.shared_review import SharedReview
from corefviz.app.exports import Exportable
from corefviz.app.selection import Merging
from corefviz.app.ui.channel import Component
from corefviz.app.ui.jobs import Job
from corefviz.app.workspace import Workspace
from corefviz.state.schema import Stored
from corefviz.web.messages import Message


class View(Message, forbid_unknown_fields=True):
    """What only the page knows of a tab. It is stored too, and every field has a default."""


class PageView(Message):
    tab: str
    """The open one."""
    views: dict[str, Any]
    """By tab."""


class Host(Protocol):
    """What the dashboard does for its tabs."""

    workspace: Workspace
    review: SharedReview

    def reopen(self, text: str, source: str, job: Job[Any]) -> None:
        """Put a saved state in place of everything, unless it or the user refuses."""


class Tab(Component):
    """Its methods are called under the lock, and leave slow work to `jobs`."""

    view_type: ClassVar[type[View]] = View
    work_type: ClassVar[type[Stored]] = Stored
    """What a saved state holds of the tab beside its view."""

    def __init__(self, host: Host) -> None:
        super().__init__(host.workspace.jobs)
        self.host, self.workspace = host, host.workspace
        self.workspace.observers.append(self.follow)

    def follow(self) -> None:
        """Something in the workspace has changed."""

    def exports(self, view: Any) -> Iterable[Exportable]:
        return ()

    def save(self) -> Stored | None:
        return None

    def summary(self, view: Any) -> str:
        """What a saved state holds of the tab, in words, if that is worth saying."""
        return ""

    def at_stake(self, opening: Job[Any]) -> Iterable[str]:
        """What opening a saved state would do to running or unsaved work, as imperatives."""
        return ()

    @classmethod
    def check(cls, view: Any, work: Any, merging: Merging) -> None:
        """Refuse what the types cannot, before anything is replaced. This holds no lock."""

    def restore(self, work: Any) -> None:
        """The workspace is the saved one by now. `work` is None if the state has none."""

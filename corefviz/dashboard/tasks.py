"""Slow work of the Data tab, as its thread and the screen share it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from uuid import uuid4


class CancelledError(Exception):
    """Unwinds the thread of a task that was cancelled."""


@dataclass
class Task:
    label: str
    tell: Callable[[], None]
    topic: str = ""
    """Only one task of a topic runs at a time."""
    progress: float | None = None
    is_cancelled: bool = False
    interrupt: Callable[[], None] = lambda: None
    """Wakes the thread from whatever it waits for."""
    identity: str = field(default_factory=lambda: uuid4().hex)

    def report(self, label: str, progress: float | None = None) -> None:
        self.stop_if_cancelled()
        self.label, self.progress = label, progress
        self.tell()

    def stop_if_cancelled(self) -> None:
        if self.is_cancelled:
            raise CancelledError

    def cancel(self) -> None:
        self.is_cancelled = True
        self.interrupt()

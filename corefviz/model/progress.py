"""Long work within one document tells how far it has come, and lets more urgent work go first."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

SHARE_BAR = "{l_bar}{bar}| {elapsed}<{remaining}"
"""For tqdm, where only the share that is done means anything."""

_listener: ContextVar[Callable[[float], object] | None] = ContextVar("listener", default=None)
pause: ContextVar[Callable[[], object] | None] = ContextVar("pause", default=None)
"""It is called very often, and returns when the work may go on."""


def report(share: float) -> None:
    if listener := _listener.get():
        listener(share)


@contextmanager
def listening(listener: Callable[[float], object]) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
